// Makes a Type 2 charstring safe for stb_truetype to run (Adobe Technical Note 5177). stb caps no subroutine's work,
// overflows on a bad INDEX, and knows neither accents nor arithmetic. So it gets a flat copy: drawing operators alone.
#pragma once

#include "cff_structures.hpp"
#include "charstring_arithmetic.hpp"
#include "stb.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// A glyph that is two others, named by their codes in the standard encoding: the old `seac` operator.
struct Accented {
    std::int32_t base = -1; ///< negative if the glyph is not one
    std::int32_t accent = 0;
    Point accent_offset;
};

/// Serves for one charstring.
class CharstringFlattener {
public:
    CharstringFlattener(const CffIndex& global, const CffIndex& local, stb::Decoder& decoder, Budget& budget)
        : global_(global), local_(local), decoder_(decoder), budget_(budget) {}

    /// Leaves size() bytes in the decoder's input.
    Fault flatten(Bytes charstring) {
        stack_ = decoder_.input(longest_command);
        // Drawing may begin without a move, as in FreeType.
        write_operand(stack_, 0);
        count_ = 1;
        keep(horizontal_move);
        if (const Fault fault = run(charstring, 0)) return fault;
        *stack_ = end_char;
        return nullptr;
    }

    [[nodiscard]] std::size_t size() const { return kept_ + 1; }
    [[nodiscard]] const Accented& accented() const { return accented_; }

private:
    enum : std::uint8_t {
        horizontal_stems = 1,
        vertical_stems = 3,
        call_local = 10,
        return_to_caller = 11,
        escape = 12,
        end_char = 14,
        masked_horizontal_stems = 18,
        hint_mask = 19,
        counter_mask = 20,
        horizontal_move = 22,
        masked_vertical_stems = 23,
        operand_16_bits = 28,
        call_global = 29,
        operand_fixed = 255,
    };
    /// The copy has every operand as a 16.16 number, which spares stb a branch that it would often mispredict.
    static constexpr int operand_bytes = 5;
    static constexpr std::size_t steps_per_call = 8;
    static constexpr int stack_size = CharstringCalculator::stack_size;
    static constexpr std::size_t longest_command = operand_bytes * stack_size + 2;
    static_assert(limits::charstring_operands < 60000, "each moves the pen up to 2^15, and stb takes it as an int");
    static constexpr Fault cut_short = "its charstring is cut short";

    /// The end of the bytes counts as a return, or as the end of the glyph.
    GLYPHCACHE_NOINLINE Fault run(Bytes code, int depth) {
        if (!budget_.spend_steps(code.size() + steps_per_call)) return Budget::no_steps;
        const std::uint8_t* next = code.begin();
        while (!ended_) {
            if (const Fault fault = copy_operands(next, code.end())) return fault;
            if (next == code.end()) break;
            const std::uint8_t operation = *next++;
            Fault fault = nullptr;
            switch (operation) {
            case call_local:
            case call_global: fault = call(operation == call_local ? local_ : global_, depth); break;
            case return_to_caller: return nullptr;
            case horizontal_stems:
            case vertical_stems:
            case masked_horizontal_stems:
            case masked_vertical_stems: drop_stems(); break;
            case hint_mask:
            case counter_mask:
                drop_stems();
                if (code.end() - next < (stems_ + 7) / 8) return cut_short;
                next += (stems_ + 7) / 8;
                break;
            case escape: fault = next == code.end() ? cut_short : run_escaped(*next++); break;
            case end_char: end_glyph(); break;
            default: fault = keep(operation);
            }
            if (fault) return fault;
        }
        return nullptr;
    }

    /// Up to the next operator.
    Fault copy_operands(const std::uint8_t*& from, const std::uint8_t* end) {
        const std::uint8_t* next = from;
        std::uint8_t* const stack = stack_;
        int count = count_;
        for (; next != end && (*next >= 32 || *next == operand_16_bits); ++count) {
            if (count == stack_size) return CharstringCalculator::overflow;
            const int first = *next++;
            std::uint32_t fixed = 0;
            if (GLYPHCACHE_UNLIKELY(first == operand_fixed || first == operand_16_bits)) {
                const int length = first == operand_fixed ? 4 : 2;
                if (end - next < length) return cut_short;
                for (int i = 0; i < length; ++i) fixed |= std::uint32_t{*next++} << (24 - 8 * i);
            } else {
                const int further = first >= 247 ? 1 : 0;
                if (end - next < further) return cut_short;
                next += further;
                fixed = static_cast<std::uint32_t>(short_cff_integer(first, next[-1])) << 16;
            }
            write_operand(stack + operand_bytes * count, fixed);
        }
        from = next;
        count_ = count;
        return nullptr;
    }

    static void write_operand(std::uint8_t* to, std::uint32_t fixed) {
        to[0] = operand_fixed;
        const std::uint8_t bytes[] = {static_cast<std::uint8_t>(fixed >> 24), static_cast<std::uint8_t>(fixed >> 16),
                                      static_cast<std::uint8_t>(fixed >> 8), static_cast<std::uint8_t>(fixed)};
        std::memcpy(to + 1, bytes, sizeof bytes);
    }

    [[nodiscard]] Reader operand(int index) const { return Reader({stack_ + operand_bytes * index + 1, 4}); }
    [[nodiscard]] std::int32_t whole_operand(int index) const { return operand(index).i16(0); }
    [[nodiscard]] GLYPHCACHE_COLD double real_operand(int index) const {
        return static_cast<std::int32_t>(operand(index).u32(0)) / 65536.0;
    }

    Fault call(const CffIndex& subroutines, int depth) {
        if (depth == limits::glyph_nesting)
            return "its subroutines nest deeper than limits::glyph_nesting, or in a circle";
        const std::int32_t bias = subroutines.size() < 1240 ? 107 : subroutines.size() < 33900 ? 1131 : 32768;
        Bytes code;
        if (count_ == 0 || !subroutines.get(static_cast<std::uint32_t>(whole_operand(--count_) + bias), code))
            return "its charstring calls a subroutine that the font lacks";
        return run(code, depth + 1);
    }

    void drop_stems() {
        stems_ += count_ / 2;
        count_ = 0;
    }

    /// Ends a drawing command, whose operands are in place. Whether they suit it is for stb to say.
    Fault keep(std::uint8_t operation, bool is_escaped = false) {
        if (count_ == 0) return nullptr;
        std::uint8_t* end = stack_ + operand_bytes * count_;
        if (is_escaped) *end++ = escape;
        *end++ = operation;
        kept_ += static_cast<std::size_t>(end - stack_);
        count_ = 0;
        if (kept_ > operand_bytes * limits::charstring_operands)
            return "it has more operands than limits::charstring_operands allows";
        stack_ = decoder_.input(kept_ + longest_command) + kept_;
        return nullptr;
    }

    GLYPHCACHE_COLD Fault run_escaped(std::uint8_t code) {
        const bool is_dot_section = code == 0;
        const bool is_flex = code >= 34 && code <= 37;
        if (is_flex) return keep(code, true);
        if (!is_dot_section) return calculate(code);
        count_ = 0;
        return nullptr;
    }

    GLYPHCACHE_COLD Fault calculate(std::uint8_t code) {
        if (!budget_.spend_steps(2 * static_cast<std::size_t>(count_) + steps_per_call)) return Budget::no_steps;
        CharstringCalculator::Stack values = {};
        for (int i = 0; i < count_; ++i) values[i] = real_operand(i);
        if (const Fault fault = calculator_.apply(code, values, count_)) return fault;
        for (int i = 0; i < count_; ++i) {
            const auto fixed = static_cast<std::int32_t>(values[i] * 65536);
            write_operand(stack_ + operand_bytes * i, static_cast<std::uint32_t>(fixed));
        }
        return nullptr;
    }

    void end_glyph() {
        ended_ = true;
        if (count_ < 4) return;
        const Point offset{static_cast<float>(real_operand(count_ - 4)), static_cast<float>(real_operand(count_ - 3))};
        accented_ = {whole_operand(count_ - 2) & 0xFFFF, whole_operand(count_ - 1), offset};
    }

    const CffIndex& global_;
    const CffIndex& local_;
    stb::Decoder& decoder_;
    Budget& budget_;
    std::size_t kept_ = 0;
    std::uint8_t* stack_ = nullptr; ///< the operands wait in the copy, after the commands kept so far
    int count_ = 0;
    int stems_ = 0;
    bool ended_ = false;
    CharstringCalculator calculator_;
    Accented accented_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

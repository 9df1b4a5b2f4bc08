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
        // Drawing may begin without a move, as in FreeType.
        flat_ = decoder_.input(2 + longest_command);
        flat_[0] = operand_zero;
        flat_[1] = horizontal_move;
        starts_[0] = 2;
        if (const Fault fault = run(charstring, 0)) return fault;
        flat_[starts_[0]++] = end_char;
        return nullptr;
    }

    [[nodiscard]] std::size_t size() const { return starts_[0]; }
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
        operand_zero = 139,
        operand_fixed = 255,
    };
    static constexpr int stack_size = CharstringCalculator::stack_size;
    static constexpr std::size_t longest_command = 5 * stack_size + 2;
    /// Three bytes move the pen by at most 2^15, so within this many it stays in the range of stb's ints.
    static constexpr std::size_t longest_copy = std::size_t{1} << 17;
    static constexpr Fault cut_short = "its charstring is cut short";

    /// The end of the bytes counts as a return, or as the end of the glyph.
    GLYPHCACHE_NOINLINE Fault run(Bytes code, int depth) {
        if (!budget_.spend_steps(code.size() + 1)) return Budget::no_steps;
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

    /// Up to the next operator. Operands of one and two bytes alternate at random, so they share a path.
    Fault copy_operands(const std::uint8_t*& from, const std::uint8_t* end) {
        const std::uint8_t* next = from;
        std::uint8_t* flat = flat_;
        int count = count_;
        std::size_t at = starts_[count];
        while (next != end && (*next >= 32 || *next == operand_16_bits)) {
            const std::uint8_t first = *next;
            std::size_t length = first >= 247 ? 2 : 1;
            if (GLYPHCACHE_UNLIKELY(first == operand_fixed || first == operand_16_bits))
                length = first == operand_fixed ? 5 : 3;
            if (length > static_cast<std::size_t>(end - next)) return cut_short;
            if (count == stack_size) return CharstringCalculator::overflow;
            flat[at] = first;
            flat[at + length - 1] = next[length - 1];
            for (std::size_t i = 1; GLYPHCACHE_UNLIKELY(i + 1 < length); ++i) flat[at + i] = next[i];
            next += length;
            starts_[++count] = at += length;
        }
        from = next;
        count_ = count;
        return nullptr;
    }

    /// As a 16.16 number.
    [[nodiscard]] GLYPHCACHE_NOINLINE std::int32_t operand(int index) const {
        const Reader bytes({flat_ + starts_[index], starts_[index + 1] - starts_[index]});
        return bytes.u8(0) == operand_fixed ? static_cast<std::int32_t>(bytes.u32(1)) : read_cff_integer(bytes) * 65536;
    }

    Fault call(const CffIndex& subroutines, int depth) {
        if (depth == limits::glyph_nesting)
            return "its subroutines nest deeper than limits::glyph_nesting, or in a circle";
        const std::int32_t bias = subroutines.size() < 1240 ? 107 : subroutines.size() < 33900 ? 1131 : 32768;
        Bytes code;
        if (count_ == 0 || !subroutines.get(static_cast<std::uint32_t>(operand(--count_) / 65536 + bias), code))
            return "its charstring calls a subroutine that the font lacks";
        return run(code, depth + 1);
    }

    void drop_stems() {
        stems_ += count_ / 2;
        count_ = 0;
    }

    /// Ends a drawing command, whose operands are in place. Whether they suit it is for stb to say.
    Fault keep(std::uint8_t operation) {
        if (count_ == 0) return nullptr;
        flat_[starts_[count_]] = operation;
        starts_[0] = starts_[count_] + 1;
        count_ = 0;
        if (size() > longest_copy) return Budget::no_points;
        flat_ = decoder_.input(size() + longest_command);
        return nullptr;
    }

    GLYPHCACHE_COLD Fault run_escaped(std::uint8_t code) {
        const bool is_dot_section = code == 0;
        const bool is_flex = code >= 34 && code <= 37;
        if (is_dot_section) {
            count_ = 0;
            return nullptr;
        }
        if (!is_flex) return calculate(code);
        if (count_ != 0) flat_[starts_[count_]++] = escape;
        return keep(code);
    }

    GLYPHCACHE_COLD Fault calculate(std::uint8_t code) {
        if (!budget_.spend_steps(static_cast<std::size_t>(count_))) return Budget::no_steps;
        CharstringCalculator calculator;
        for (; calculator.count < count_; ++calculator.count)
            calculator.stack[calculator.count] = operand(calculator.count) / 65536.0;
        if (has_storage_) std::memcpy(calculator.storage, storage_, sizeof storage_);
        if (const Fault fault = calculator.apply(code)) return fault;
        std::memcpy(storage_, calculator.storage, sizeof storage_);
        has_storage_ = true;
        for (count_ = 0; count_ < calculator.count; ++count_) {
            const auto fixed = static_cast<std::uint32_t>(static_cast<std::int32_t>(calculator.stack[count_] * 65536));
            std::uint8_t* bytes = flat_ + starts_[count_];
            bytes[0] = operand_fixed;
            for (int i = 1; i <= 4; ++i) bytes[i] = static_cast<std::uint8_t>(fixed >> (32 - 8 * i));
            starts_[count_ + 1] = starts_[count_] + 5;
        }
        return nullptr;
    }

    void end_glyph() {
        ended_ = true;
        if (count_ < 4) return;
        accented_ = {
            operand(count_ - 2) / 65536 & 0xFFFF,
            operand(count_ - 1) / 65536,
            {static_cast<float>(operand(count_ - 4)) / 65536, static_cast<float>(operand(count_ - 3)) / 65536}};
    }

    const CffIndex& global_;
    const CffIndex& local_;
    stb::Decoder& decoder_;
    Budget& budget_;
    std::uint8_t* flat_ = nullptr;
    // The operand stack is the tail of the copy: operand i lies from starts_[i] to starts_[i + 1].
    std::size_t starts_[stack_size + 1];
    int count_ = 0;
    int stems_ = 0;
    bool ended_ = false;
    bool has_storage_ = false;
    double storage_[CharstringCalculator::storage_size];
    Accented accented_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

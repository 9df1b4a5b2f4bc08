// Counts what a CFF or CFF2 charstring would cost before FreeType runs it. FreeType stops only after twenty million
// steps, which subroutines can ask for in a hundred bytes. See Adobe Technical Notes 5176 and 5177, and OpenType's
// CFF2.
#pragma once

#include "cff_structures.hpp"

namespace glyphcache {
inline namespace v0 {
namespace freetype_detail {

/// Follows calls, and of the rest only as much as tells an operator from an operand or a hint mask.
class CharstringCost {
public:
    /// FreeType has accepted `table`, which must outlive this.
    void open(Bytes table) {
        table_ = table;
        is_cff2_ = number_at(table, 0, 1) == 2;
        const std::uint64_t header = number_at(table, 2, 1);
        const CffIndex top_dicts = index_at(index_at(header).end());
        const Bytes top = is_cff2_ ? part_of(table, header, header + field(table, 3)) : top_dicts[0];
        global_ = index_at(is_cff2_ ? header + top.size() : index_at(top_dicts.end()).end());
        charstrings_ = index_at(DictEntry(top, DictEntry::charstrings).last);
        choices_ = DictEntry(top, DictEntry::font_dict_choice).last;
        variation_store_ = DictEntry(top, DictEntry::variation_store).last + 2;
        const CffIndex dicts = index_at(DictEntry(top, DictEntry::font_dicts).last);
        for (std::uint32_t i = 0; i < dicts.count() && i < 256; ++i) add_subfont(dicts[i]);
        if (subfonts_.empty()) add_subfont(top);
    }

    /// Takes the glyph's cost from `steps`. False if they don't suffice, or the cost cannot be told.
    bool spend(GlyphId glyph, std::size_t& steps) {
        if (charstrings_.count() == 0) return true;
        const std::size_t steps_before = steps;
        bool is_accented = false;
        if (!walk(glyph, steps, is_accented)) return false;
        if (!is_accented) return true;
        // Its two parts are named through the charset. Assuming the costliest glyphs spares reading that.
        if (costliest_ == 0) costliest_ = find_costliest(steps_before);
        return take(2 * costliest_, steps);
    }

private:
    static constexpr std::size_t steps_per_call = 8;
    static constexpr std::size_t stack_size = 513;
    static constexpr std::int32_t computed = 0x40000000; // in place of an operand's value

    struct Subfont {
        CffIndex subroutines;
        std::uint64_t variation_index = 0;
    };

    struct Walk {
        Subfont subfont;
        std::size_t steps = 0;
        std::size_t count = 0; // of operands
        std::size_t stems = 0;
        bool has_ended = false;
    };

    static bool take(std::size_t count, std::size_t& left) {
        if (count > left) return false;
        left -= count;
        return true;
    }

    [[nodiscard]] CffIndex index_at(std::uint64_t start) const { return {table_, start, is_cff2_}; }

    void add_subfont(Bytes dict) {
        const DictEntry place(dict, DictEntry::private_dict);
        const Bytes private_dict = part_of(table_, place.last, place.last + place.before_last);
        const std::uint64_t subroutines = DictEntry(private_dict, DictEntry::subroutines).last;
        subfonts_.push_back({index_at(subroutines == 0 ? 0 : place.last + subroutines),
                             DictEntry(private_dict, DictEntry::variation_index).last});
    }

    /// FDSelect lists each glyph (format 0), or ranges of them by their first (formats 3 and 4).
    [[nodiscard]] const Subfont& subfont_of(GlyphId glyph) const {
        if (subfonts_.size() == 1) return subfonts_[0];
        const std::uint32_t format = number_at(table_, choices_, 1);
        std::uint32_t choice = number_at(table_, choices_ + 1 + glyph, 1);
        if (format != 0) {
            const unsigned glyph_bytes = format == 4 ? 4 : 2;
            const auto range = [&](std::uint64_t i) {
                return choices_ + 1 + glyph_bytes + i * (glyph_bytes + glyph_bytes / 2);
            };
            std::uint64_t low = 0;
            for (std::uint64_t high = number_at(table_, choices_ + 1, glyph_bytes); high > low + 1;) {
                const std::uint64_t middle = (low + high) / 2;
                (number_at(table_, range(middle), glyph_bytes) <= glyph ? low : high) = middle;
            }
            choice = number_at(table_, range(low) + glyph_bytes, glyph_bytes / 2);
        }
        return choice < subfonts_.size() ? subfonts_[choice] : subfonts_.back();
    }

    bool walk(GlyphId glyph, std::size_t& steps, bool& is_accented) {
        Walk state{subfont_of(glyph), steps};
        const bool is_affordable = run(charstrings_[glyph], 0, state);
        steps = state.steps;
        is_accented = state.has_ended && state.count >= 4;
        return is_affordable;
    }

    /// Past `most` if any glyph is, or if all together run far more than the table holds.
    std::size_t find_costliest(std::size_t most) {
        std::size_t costliest = 1;
        std::size_t all_steps = most + 16 * table_.size();
        for (GlyphId glyph = 0; glyph < charstrings_.count(); ++glyph) {
            std::size_t steps = most;
            bool is_accented = false;
            if (!walk(glyph, steps, is_accented) || !take(most - steps, all_steps)) return limits::glyph_steps;
            if (most - steps > costliest) costliest = most - steps;
        }
        return costliest;
    }

    bool run(Bytes code, int depth, Walk& state) {
        if (depth > limits::glyph_nesting || !take(code.size() + steps_per_call, state.steps)) return false;
        for (std::size_t at = 0; at < code.size() && !state.has_ended;) {
            std::int32_t value = 0;
            if (code[at] == 255) {
                value = static_cast<std::int16_t>(field(code, at + 1));
                at += 5;
            } else if (!read_integer(code, at, value)) {
                const std::uint8_t operation = code[at++];
                if (operation == 11 && !is_cff2_) return true;
                if (!operate(operation, code, at, depth, state)) return false;
                continue;
            }
            if (state.count == stack_size) return false;
            stack_[state.count++] = value;
        }
        return true;
    }

    bool operate(std::uint8_t operation, Bytes code, std::size_t& at, int depth, Walk& state) {
        switch (operation) {
        case 10: return call(state.subfont.subroutines, depth, state);
        case 29: return call(global_, depth, state);
        case 1: // the four kinds of stem
        case 3:
        case 18:
        case 23: state.stems += state.count / 2; break;
        case 19: // the two kinds of mask
        case 20:
            state.stems += state.count / 2;
            at += (state.stems + 7) / 8;
            break;
        case 14:
            state.has_ended = !is_cff2_;
            if (state.has_ended) return true;
            break;
        case 15:
            if (state.count != 0) state.subfont.variation_index = static_cast<std::uint32_t>(stack_[state.count - 1]);
            break;
        case 16:
            if (is_cff2_) return blend(state);
            break;
        case 12: {
            // Arithmetic could compute any call, so it passes only where there is nothing to call.
            const std::uint32_t escaped = number_at(code, at++, 1);
            const bool is_arithmetic = escaped != 0 && escaped < 34;
            if (is_arithmetic && (global_.count() != 0 || state.subfont.subroutines.count() != 0)) return false;
            break;
        }
        default: break;
        }
        state.count = 0;
        return true;
    }

    bool call(const CffIndex& subroutines, int depth, Walk& state) {
        if (state.count == 0 || stack_[state.count - 1] == computed) return false;
        const std::int32_t bias = subroutines.count() < 1240 ? 107 : subroutines.count() < 33900 ? 1131 : 32768;
        return run(subroutines[static_cast<std::uint32_t>(stack_[--state.count] + bias)], depth + 1, state);
    }

    /// Replaces values, and a delta of each for every region, by their blends.
    bool blend(Walk& state) {
        if (state.count == 0) return false;
        const std::uint64_t data = long_field(table_, variation_store_ + 8 + 4 * state.subfont.variation_index);
        const std::uint64_t regions = field(table_, variation_store_ + data + 4);
        const std::uint64_t values = static_cast<std::uint32_t>(stack_[--state.count]);
        if (values * (regions + 1) > state.count || !take(static_cast<std::size_t>(values), state.steps)) return false;
        state.count -= static_cast<std::size_t>(values * regions);
        for (std::size_t i = 1; i <= values; ++i) stack_[state.count - i] = computed;
        return true;
    }

    Bytes table_;
    bool is_cff2_ = false;
    CffIndex charstrings_;
    CffIndex global_;
    std::uint64_t choices_ = 0;
    std::uint64_t variation_store_ = 0;
    std::vector<Subfont> subfonts_;
    std::size_t costliest_ = 0; // once it has been needed
    std::int32_t stack_[stack_size] = {};
};

} // namespace freetype_detail
} // namespace v0
} // namespace glyphcache

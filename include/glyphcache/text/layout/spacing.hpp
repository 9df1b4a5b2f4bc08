// Turns a font's advances and kerning into pixels, as one style wants them.
#pragma once

#include "layout.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

class Spacing {
public:
    GLYPHCACHE_NOINLINE Spacing(Registry& fonts, const StyleValues& values)
        : style(&values), table(&fonts.characters(values.font)), unit_(pixels_per_em_unit(values.size)) {
        for (char32_t digit = '0'; digit <= '9' && values.equal_digits; ++digit)
            digit_width_ = greater(digit_width_, pixels(table->find(digit).advance));
    }

    [[nodiscard]] double pixels(Em length) const {
        return GLYPHCACHE_UNLIKELY(style->advance_grid > 0) ? on_grid(length * unit_) : length * unit_;
    }
    [[nodiscard]] Point shift(const Em (&offset)[2]) const {
        return {static_cast<float>(offset[0] * unit_), static_cast<float>(offset[1] * unit_)};
    }
    [[nodiscard]] bool is_fixed_digit(char32_t codepoint) const {
        return style->equal_digits && codepoint >= '0' && codepoint <= '9';
    }

    /// Gives a visible item its glyph and its width.
    void fill(Item& item, char32_t codepoint, std::size_t link, GlyphId glyph, Em advance) const {
        item.face = static_cast<std::uint16_t>(table->chain()[link].index);
        item.glyph = glyph;
        item.advance = pixels(advance);
        if (item.is(Item::starts_cluster)) item.gap = static_cast<double>(style->letter_spacing);
        if (GLYPHCACHE_LIKELY(!is_fixed_digit(codepoint)) || !item.is(Item::starts_cluster)) return;
        item.shift.x = static_cast<float>((digit_width_ - item.advance) / 2);
        item.advance = digit_width_;
    }

    /// The same with a character that the text doesn't hold, such as a hyphen.
    GLYPHCACHE_NOINLINE void fill(Item& item, char32_t codepoint) const {
        const Character character = table->find(codepoint);
        item.add(Item::visible);
        fill(item, codepoint, character.link, character.glyph, character.advance);
    }

    const StyleValues* style;
    CharacterTable* table;

private:
    [[nodiscard]] GLYPHCACHE_NOINLINE double on_grid(double length) const {
        const double grid = greater(static_cast<double>(style->advance_grid), 1e-6);
        return std::floor(length / grid + 0.5) * grid;
    }

    double unit_;
    double digit_width_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The heights that a font's letters share, and the pixel rows that they get at one size.
#pragma once

#include "../../api/source.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Flat letters end at `flat`, and round ones overshoot that as far as `round`. Like all else, y points down.
struct Zone {
    float flat = 0;
    float round = 0;
    float row = 0; ///< where `flat` goes, once the zone is in pixels
    bool is_top = false;
    bool exists = false;
};

struct Zones {
    enum Name { baseline, x_height, cap_height, ascender, digit_height, descender, count };
    Zone each[count];

    /// In font units, from the letters of Latin, or else of Cyrillic, Greek or Hebrew. `scratch` is left with junk.
    static Zones measure(Source& source, const FontInfo& info, Artwork& scratch) {
        const auto zone = [&](bool is_top, std::u32string_view flats, std::u32string_view rounds) {
            const auto first_end = [&](std::u32string_view letters, float& end) {
                for (const char32_t letter : letters) {
                    const GlyphId glyph = source.glyph_id(letter);
                    scratch.clear();
                    if (glyph == 0 || glyph >= info.glyph_count || !source.describe(glyph, 64, scratch) ||
                        scratch.path().empty())
                        continue;
                    end = is_top ? scratch.path().bounds().top : scratch.path().bounds().bottom;
                    return is_finite(end);
                }
                return false;
            };
            Zone found;
            found.is_top = is_top;
            found.exists = first_end(flats, found.flat);
            // What lies further out, or further in, is no overshoot.
            const bool has_round = first_end(rounds, found.round);
            const float overshoot = is_top ? found.flat - found.round : found.round - found.flat;
            if (!has_round || !within(overshoot, 0, info.units_per_em / 25)) found.round = found.flat;
            return found;
        };
        Zones zones{{zone(false, U"H\u041D\u0397\u05DD", U"O\u041E\u039F\u05E1"),
                     zone(true, U"x\u043D\u03C0\u05DD", U"o\u043E\u03BF\u05E1"),
                     zone(true, U"H\u041D\u0397", U"O\u041E\u039F"), zone(true, U"l", U"f"), zone(true, U"7", U"0"),
                     zone(false, U"p\u0440\u03C1\u05DF", U"g")}};
        if (!zones.each[baseline].exists) zones.each[baseline] = {0, info.units_per_em / 80, 0, false, true};
        return zones;
    }

    /// Small letters read better too tall than too short, so the x-height is mostly rounded up. The taller zones grow
    /// with it by half as much, and stay above it.
    [[nodiscard]] Zones in_pixels(float per_unit) const {
        Zones scaled = *this;
        for (Zone& zone : scaled.each) {
            zone.flat *= per_unit;
            zone.round *= per_unit;
            zone.row = std::floor(zone.flat + 0.5F);
        }
        const Zone& base = scaled.each[baseline];
        Zone& lower = scaled.each[x_height];
        const float own = base.flat - lower.flat;
        if (!lower.exists || own < 2) return scaled;
        const float fitted = std::floor(own + 0.7F);
        lower.row = base.row - fitted;
        for (const Name name : {cap_height, ascender, digit_height}) {
            Zone& tall = scaled.each[name];
            const float height = base.flat - tall.flat;
            const float least = fitted + (height > own + 0.5F ? 1 : 0);
            tall.row = base.row - greater(std::floor(height * (1 + fitted / own) / 2 + 0.5F), least);
        }
        // Digits that are nearly as high as the capitals stay so.
        const Zone& capitals = scaled.each[cap_height];
        Zone& digits = scaled.each[digit_height];
        if (capitals.exists && magnitude(digits.flat - capitals.flat) < 0.4F) digits.row = capitals.row;
        return scaled;
    }
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Advances, side bearings and the distances down a line. stb_truetype reads an advance as signed, and knows neither
// USE_TYPO_METRICS nor any height but the line's.
#pragma once

#include "directory.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class HorizontalMetrics {
public:
    GLYPHCACHE_COLD Fault open(Reader hmtx, std::uint32_t advance_count, std::uint32_t glyph_count) {
        hmtx_ = hmtx;
        advance_count_ = advance_count;
        if (hmtx.empty()) return "is missing";
        if (advance_count == 0) return "has no advances, according to 'hhea'";
        return hmtx.has(0, 4 * lesser<std::uint64_t>(advance_count, glyph_count) - 2)
                   ? nullptr
                   : "has fewer advances than 'hhea' says";
    }

    /// The last advance serves all further glyphs.
    [[nodiscard]] std::uint32_t advance(GlyphId glyph) const {
        return hmtx_.u16(4 * lesser<std::uint64_t>(glyph, advance_count_ - 1));
    }
    [[nodiscard]] std::int32_t left_bearing(std::uint64_t glyph) const {
        return hmtx_.i16(glyph < advance_count_ ? 4 * glyph + 2 : 2 * (advance_count_ + glyph));
    }

private:
    Reader hmtx_;
    std::uint32_t advance_count_ = 0;
};

GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline float read_units(Reader table, std::uint64_t offset) {
    return static_cast<float>(table.i16(offset));
}

/// From the `head` table, with y turned down.
GLYPHCACHE_COLD inline Box read_font_bounds(Reader head) {
    return {read_units(head, 36), -read_units(head, 42), read_units(head, 40), -read_units(head, 38)};
}

/// Chooses among a font's three sets of line metrics as FreeType does. Heights that it doesn't state are 0.
GLYPHCACHE_COLD inline FontMetrics read_font_metrics(const Directory& directory) {
    const Reader hhea = directory.table("hhea");
    const Reader os2 = directory.table("OS/2");
    const Reader post = directory.table("post");
    const bool prefers_typographic = (os2.u16(62) & 0x80U) != 0;
    const bool has_typographic = os2.u32(68) != 0;
    // Both hold an ascender, a descender and a line gap.
    const Reader line = has_typographic && (prefers_typographic || hhea.u32(4) == 0) ? os2.from(68) : hhea.from(4);

    FontMetrics metrics;
    if (line.u32(0) != 0) {
        metrics.ascent = read_units(line, 0);
        metrics.descent = read_units(line, 2);
        metrics.line_gap = read_units(line, 4);
    } else if (os2.u32(74) != 0) {
        metrics.ascent = read_units(os2, 74);
        metrics.descent = read_units(os2, 76);
    } else {
        const Box bounds = read_font_bounds(directory.table("head"));
        metrics.ascent = bounds.top;
        metrics.descent = bounds.bottom;
    }
    // Fonts get these signs wrong, so HarfBuzz ignores them too.
    metrics.ascent = greater(metrics.ascent, -metrics.ascent);
    metrics.descent = greater(metrics.descent, -metrics.descent);
    if (os2.u16(0) >= 2) {
        metrics.x_height = read_units(os2, 86);
        metrics.cap_height = read_units(os2, 88);
    }
    metrics.underline_offset = -read_units(post, 8);
    metrics.underline_thickness = greater(read_units(post, 10), 0.0F);
    metrics.strike_offset = -read_units(os2, 28);
    metrics.strike_thickness = greater(read_units(os2, 26), 0.0F);
    return metrics;
}

/// From `OS/2`, or failing that `head`, and then from those of `info.axes` that say more.
GLYPHCACHE_COLD inline void read_weight_and_slant(const Directory& directory, FontInfo& info) {
    const Reader os2 = directory.table("OS/2");
    const std::uint32_t mac_style = directory.table("head").u16(44);
    const std::uint32_t stated = os2.u16(4);
    // Old fonts count weights from 1 to 9.
    info.weight = static_cast<float>(stated == 0   ? 400 + 300 * (mac_style & 1)
                                     : stated < 10 ? 100 * stated
                                                   : lesser(stated, 1000U));
    bool stated_italic = os2.size() >= 64 ? (os2.u16(62) & 0x201) != 0 : (mac_style & 2) != 0;
    for (const VariationAxis& axis : info.axes) {
        // Apple's first variable fonts have weights near 1, which are not those of CSS.
        if (axis.tag == make_tag("wght") && axis.highest >= 10) info.weight = clamped(axis.value, 1.0F, 1000.0F);
        if (axis.tag != make_tag("ital") && axis.tag != make_tag("slnt")) continue;
        // The flag describes the default instance, so it yields to an axis that leans there.
        stated_italic &= axis.default_value == 0;
        info.italic |= axis.tag == make_tag("ital") ? axis.value >= 0.5F : axis.value != 0;
    }
    info.italic |= stated_italic;
}

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

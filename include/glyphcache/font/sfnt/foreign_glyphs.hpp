// Glyphs in formats that this source cannot draw, so that they are refused with a way out instead of left blank.
#pragma once

#include "directory.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// Each answer is null, or a format's name and what to do about it.
class ForeignGlyphs {
public:
    GLYPHCACHE_COLD void open(const Directory& directory) {
        const Reader svg = directory.table("SVG ");
        const Reader sbix = directory.table("sbix");
        documents_ = svg.from(svg.u32(2));
        if (sbix.u32(4) != 0) apple_strike_ = sbix.from(sbix.u32(4 + 4 * std::uint64_t{sbix.u32(4)}));

        if (!directory.table("EBDT").empty() || !directory.table("bdat").empty()) in_font_ = ebdt_format;
        if (!svg.empty()) in_font_ = svg_format;
        if (!sbix.empty()) in_font_ = sbix_format;
        if (!directory.table("CFF2").empty()) in_font_ = cff2_format;
    }

    [[nodiscard]] const char* in_font() const { return in_font_; }

    [[nodiscard]] GLYPHCACHE_COLD const char* of_glyph(GlyphId glyph) const {
        const Reader range = last_record_up_to(glyph, 2, documents_.from(2), documents_.u16(0), 12);
        if (!range.empty() && glyph <= range.u16(2)) return svg_format;
        const Reader offsets = apple_strike_.part(4 + 4 * std::uint64_t{glyph}, 8);
        return offsets.u32(4) > offsets.u32(0) ? sbix_format : nullptr;
    }

private:
    static constexpr const char* ebdt_format = "EBDT bitmaps: load the font through ext/freetype.hpp";
    static constexpr const char* sbix_format = "sbix bitmaps: load the font through ext/freetype.hpp";
    static constexpr const char* cff2_format = "CFF2 outlines: load the font through ext/freetype.hpp";
    static constexpr const char* svg_format =
        "SVG documents: use a COLR or CBDT build of the font, or paint them in a Source of your own";

    const char* in_font_ = nullptr;
    Reader documents_;
    Reader apple_strike_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

// Which characters the built-in source for consoles has, and how its glyphs are numbered.
#pragma once

#include "../../api/codepoint_range.hpp"
#include "../../api/source.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A character in a cell so many device pixels wide.
struct BoxGlyph {
    static constexpr GlyphId ids_for_a_width = 1024;
    static constexpr CodepointRange ranges[] = {
        {0x2500, 0x259F}, {0x2801, 0x28FF}, {0xE0A0, 0xE0A3}, {0xE0B0, 0xE0BF}, {0x1FB00, 0x1FB3B}};
    static constexpr char32_t blank_braille = 0x2800;

    /// These join nothing, so a font's own are better if it has them.
    static bool is_symbol(char32_t codepoint) { return codepoint >= 0xE0A0 && codepoint <= 0xE0A3; }

    /// 0 if the source lacks the character.
    [[nodiscard]] GlyphId id() const {
        GlyphId first = ids_for_a_width * static_cast<GlyphId>(width);
        for (const CodepointRange range : ranges) {
            if (codepoint >= range.first && codepoint <= range.last) return first + (codepoint - range.first);
            first += range.last - range.first + 1;
        }
        return 0;
    }

    static BoxGlyph of_id(GlyphId id) {
        const CodepointRange* range = ranges;
        GlyphId index = id % ids_for_a_width;
        for (; index > range->last - range->first; ++range) index -= range->last - range->first + 1;
        return {range->first + index, static_cast<int>(id / ids_for_a_width)};
    }

    char32_t codepoint;
    int width;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The fast path through layout. Most text is UTF-8 in one style with no wrapping, and each of its characters is a
// glyph that follows the last by a step that can be looked up. That needs no items and no lines.
#pragma once

#include "../font/characters.hpp"
#include "style.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline bool may_be_plain(const RichText& rich, const StyleValues& style) {
    return style.unusual == 0 && rich.text.unit_bytes() == 1 && rich.spans.empty() &&
           rich.text.size() <= limits::text_units && within(style.opacity, 0, 1);
}

inline constexpr Em no_plain_kerning = -0x7FFFFFFF;

GLYPHCACHE_NOINLINE inline Em plain_kerning(CharacterTable& table, std::uint32_t left_index,
                                            std::uint32_t right_index) {
    const Character& left = table[left_index];
    const Character& right = table[right_index];
    if (left.link != right.link) return 0;
    const PairAdjustment& pair =
        table.link_of(left).face->pair(left.glyph, right.glyph, CharacterTable::script_of_pair(left, right));
    return pair.plain ? pair.advance : no_plain_kerning;
}

/// Calls `visitor.glyph(character index, pen)` and `visitor.end_line(width)`, with lengths in Em. It gives up, and
/// returns false, at the first character that needs the general layout, or when `glyph` returns false.
template <class Visitor>
GLYPHCACHE_INLINE bool walk_plain_text(CharacterTable& table, TextView text, Visitor& visitor) {
    constexpr std::uint32_t ascii = CharacterTable::ascii;
    constexpr std::uint32_t line_start = CharacterTable::line_start;
    const auto* at = static_cast<const std::uint8_t*>(text.data());
    const std::uint8_t* const end = at + text.size();
    Em* const steps = table.ascii_steps();
    std::size_t previous = line_start;
    std::int64_t pen = 0; // of the previous character
    for (;;) {
        if (previous < ascii) {
            for (; at != end && *at < ascii && steps[previous * ascii + *at] != 0; ++at) {
                pen += steps[previous * ascii + *at];
                previous = *at;
                if (GLYPHCACHE_UNLIKELY(!visitor.ascii_glyph(previous, pen))) return false;
            }
        }
        if (GLYPHCACHE_UNLIKELY(at == end || *at == '\n')) {
            visitor.end_line(pen + table[previous].advance);
            if (at == end) return true;
            ++at;
            pen = 0;
            previous = line_start;
            continue;
        }
        const Decoded decoded = decode_utf8(at, static_cast<std::size_t>(end - at));
        at += decoded.length;
        const std::uint32_t index = table.index_of(decoded.codepoint);
        if (GLYPHCACHE_UNLIKELY(!table[index].plain)) return false;
        Em step = table[previous].advance;
        if (table[previous].starts_pair) {
            const Em kerning = plain_kerning(table, static_cast<std::uint32_t>(previous), index);
            if (kerning == no_plain_kerning) return false;
            step += kerning;
        }
        if ((previous | index) < ascii) steps[previous * ascii + index] = step;
        pen += step;
        previous = index;
        if (GLYPHCACHE_UNLIKELY(!visitor.glyph(index, pen))) return false;
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

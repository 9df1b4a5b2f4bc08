// The fast path through layout. Most text is UTF-8 in one style with no wrapping, and each of its characters is a
// glyph that follows the last by a step that can be looked up. That needs no items and no lines.
#pragma once

#include "../font/characters.hpp"
#include "style.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline bool may_be_plain(const RichText& rich, const StyleValues& style) {
    return style.unusual >> static_cast<unsigned>(Option::underline) == 0 && rich.text.unit_bytes() == 1 &&
           rich.spans.empty() && rich.text.size() <= limits::text_units;
}

/// CharacterTable::no_step if the pair needs the general layout.
GLYPHCACHE_NOINLINE inline Em kerned_step(CharacterTable& table, std::size_t left_index, std::size_t right_index) {
    const Character& left = table[left_index];
    const Character& right = table[right_index];
    if (!table.link_of(left).face->may_start_pair(left.glyph)) table.note_starts_no_pair(left_index);
    if (!left.starts_pair || left.link != right.link) return left.advance;
    const PairAdjustment& pair =
        table.link_of(left).face->pair(left.glyph, right.glyph, CharacterTable::script_of_pair(left, right));
    return pair.plain ? left.advance + pair.advance : CharacterTable::no_step;
}

/// Calls `visitor.glyph(character index, pen)`, `visitor.new_line(width)` and at last `visitor.end(width)`, with
/// lengths in Em. It gives up, and returns false, at the first character that needs the general layout, or when
/// the visitor returns false.
template <class Visitor>
GLYPHCACHE_INLINE bool walk_plain_text(CharacterTable& table, TextView text, Visitor& visitor) {
    constexpr std::size_t ascii = CharacterTable::ascii;
    const auto* at = static_cast<const std::uint8_t*>(text.data());
    const std::uint8_t* const end = at + text.size();
    Em* const steps = table.ascii_steps();
    std::size_t previous = CharacterTable::line_start;
    std::int64_t pen = 0; // of the previous character
    for (;;) {
        if (previous < ascii) {
            for (; at != end && *at < ascii && steps[previous * ascii + *at] != CharacterTable::no_step; ++at) {
                pen += steps[previous * ascii + *at];
                previous = *at;
                if (GLYPHCACHE_UNLIKELY(!visitor.ascii_glyph(previous, pen))) return false;
            }
        }
        // Scripts of three bytes a character, CJK among them, have a loop that calls nothing and so spills nothing.
        const CharacterTable::Finder finder = table.finder();
        if (end - at > 3 && !finder[previous].starts_pair) {
            const std::uint8_t* const last_start = end - 4;
            for (Em step = finder[previous].advance; at <= last_start; at += 3) {
                const std::size_t index = finder.index_of_three_bytes(at);
                if (GLYPHCACHE_UNLIKELY(!finder[index].unkerned)) break;
                pen += std::exchange(step, finder[index].advance);
                previous = index;
                if (GLYPHCACHE_UNLIKELY(!visitor.glyph(index, pen))) return false;
            }
        }
        if (at == end) {
            visitor.end(pen + table[previous].advance);
            return true;
        }
        if (*at == '\n') {
            visitor.new_line(pen + table[previous].advance);
            ++at;
            pen = 0;
            previous = CharacterTable::line_start;
            continue;
        }
        const Decoded decoded = decode_utf8(at, static_cast<std::size_t>(end - at));
        at += decoded.length;
        const std::size_t index = table.index_of(decoded.codepoint);
        const Em step = table[previous].starts_pair ? kerned_step(table, previous, index) : table[previous].advance;
        if (GLYPHCACHE_UNLIKELY(!table[index].plain || step == CharacterTable::no_step)) return false;
        if ((previous | index) < ascii) steps[previous * ascii + index] = step;
        pen += step;
        previous = index;
        if (GLYPHCACHE_UNLIKELY(!visitor.glyph(index, pen))) return false;
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

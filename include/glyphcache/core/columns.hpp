// How many columns of a console a grapheme cluster takes, after UAX #11 and UTS #51.
#pragma once

#include "../api/detail/maths.hpp"
#include "../api/text_view.hpp"
#include "grapheme_breaks.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Whether a mark is of the general category Mc. Those whose grapheme class is Extend have to be listed.
inline bool is_spacing_mark(char32_t codepoint, CharProperties properties) {
    if (properties.grapheme < GraphemeClass::non_joiner) return true;
    for (const char32_t listed :
         U"\u09BE\u09D7\u0B3E\u0B57\u0BBE\u0BD7\u0CC0\u0CC2\u0CC7\u0CC8\u0CCA\u0CCB\u0CD5\u0CD6\u0D3E\u0D57\u0DCF\u0DDF"
         U"\u1715\u1734\u1B35\u1B3B\u1B3D\u1B43\u1B44\u1BAA\u1BF2\u1BF3\u302E\u302F\uA953\uA9C0\U000111C0\U00011235"
         U"\U0001133E\U0001134D\U00011357\U000113B8\U000113C2\U000113C5\U000113C7\U000113C8\U000113C9\U000113CF"
         U"\U000114B0\U000114BD\U000115AF\U000116B6\U00011930\U0001193D\U00011F41\U00016FF0\U00016FF1\U0001D165"
         U"\U0001D166\U0001D16D\U0001D16E\U0001D16F\U0001D170\U0001D171\U0001D172") {
        if (codepoint == listed) return true;
    }
    return false;
}

/// Of a character alone. The Hangul fillers are ignorable and yet wide.
inline std::size_t columns_of_character(char32_t codepoint, CharProperties properties) {
    if (properties.mark() && !is_spacing_mark(codepoint, properties)) return 0;
    if (is_east_asian_wide(codepoint)) return 2;
    const bool is_control = properties.control() || properties.grapheme == GraphemeClass::control;
    return properties.ignorable() || is_control ? 0 : 1;
}

struct MeasuredCluster {
    std::size_t end;
    std::size_t columns;
};

/// Of the cluster that starts at `at`. Its characters add up to at most 2, and U+FE0F after an emoji counts as one.
inline MeasuredCluster measure_cluster(TextView text, std::size_t at) {
    constexpr char32_t emoji_selector = 0xFE0F;
    GraphemeBreaker clusters;
    std::size_t columns = 0;
    bool follows_emoji = false;
    for (std::size_t first = at, next = at; at < text.size(); at = next) {
        const char32_t codepoint = text.next(next);
        const CharProperties properties = properties_of(codepoint);
        if (clusters.starts_cluster(properties) && at != first) break;
        columns += codepoint == emoji_selector && follows_emoji ? 1 : columns_of_character(codepoint, properties);
        const bool is_on_keycap = codepoint == '#' || codepoint == '*' || (codepoint >= '0' && codepoint <= '9');
        follows_emoji = is_on_keycap || properties.grapheme == GraphemeClass::pictograph;
    }
    return {at, lesser<std::size_t>(columns, 2)};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

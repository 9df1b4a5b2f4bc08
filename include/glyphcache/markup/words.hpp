// The spaces, quotes and names inside a tag, in UTF-8.
#pragma once

#include "../api/detail/maths.hpp"
#include "../api/text_view.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

constexpr char lower_case(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte | 0x20) : byte; }
constexpr bool is_decimal_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_ascii_letter(char byte) { return lower_case(byte) >= 'a' && lower_case(byte) <= 'z'; }

inline bool same_name(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t at = 0; at < a.size(); ++at) {
        if (lower_case(a[at]) != lower_case(b[at])) return false;
    }
    return true;
}

/// U+0000 for the empty text.
inline Decoded first_character(std::string_view text) {
    if (text.empty()) return {0, 1};
    return decode_utf8(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
}

/// Editors add no-break spaces to French, and direction marks to Arabic and Hebrew, without showing them.
constexpr bool is_tag_space(char32_t c) {
    if (c < 0x80) return c == ' ' || c == '\t';
    return c == 0xA0 || c == 0x202F || c == 0x3000 || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x61C;
}

/// Any quote of a kind closes any other, since editors curl them in each language's own way.
enum class QuoteKind : std::uint8_t { none, single, twofold };

constexpr QuoteKind quote_kind(char32_t c) {
    if (c == '\'' || (c >= 0x2018 && c <= 0x201A)) return QuoteKind::single;
    const bool twofold = c == '"' || (c >= 0x201C && c <= 0x201E) || c == 0xAB || c == 0xBB;
    return twofold ? QuoteKind::twofold : QuoteKind::none;
}

/// Functions named `skip` and `take` remove what they read from the front of `rest`.
inline void skip_spaces(std::string_view& rest) {
    for (Decoded next = first_character(rest); is_tag_space(next.codepoint); next = first_character(rest))
        rest.remove_prefix(next.length);
}

/// With the spaces after it.
inline bool take_sign(std::string_view& rest, char sign) {
    if (rest.empty() || rest[0] != sign) return false;
    rest.remove_prefix(1);
    skip_spaces(rest);
    return true;
}

/// With the spaces after it. Any character past ASCII counts as a letter, so that a translated tag can be reported.
inline std::string_view take_name(std::string_view& rest) {
    std::size_t size = 0;
    while (size < rest.size()) {
        const char byte = rest[size];
        if (is_ascii_letter(byte) || is_decimal_digit(byte) || byte == '_' || byte == '-') {
            ++size;
            continue;
        }
        const Decoded next = first_character(rest.substr(size));
        if (next.codepoint < 0x80 || is_tag_space(next.codepoint)) break;
        size += next.length;
    }
    const std::string_view name = rest.substr(0, size);
    rest.remove_prefix(size);
    skip_spaces(rest);
    return name;
}

inline bool begins_with_letter(std::string_view name) {
    return !name.empty() && (is_ascii_letter(name[0]) || (name[0] & 0x80) != 0);
}

/// Without the characters at either end for which `is_edge` holds.
template <class TestFn> std::string_view trimmed(std::string_view text, TestFn is_edge) {
    while (!text.empty() && is_edge(first_character(text).codepoint)) text.remove_prefix(first_character(text).length);
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && text.size() - last < 4 && (text[last] & 0xC0) == 0x80) --last;
        const Decoded edge = first_character(text.substr(last));
        if (last + edge.length != text.size() || !is_edge(edge.codepoint)) break;
        text.remove_suffix(edge.length);
    }
    return text;
}
inline std::string_view trimmed(std::string_view text) {
    return trimmed(text, [](char32_t c) { return is_tag_space(c); });
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

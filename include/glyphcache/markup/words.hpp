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

/// What each byte can be in markup, so that one load answers the parser's commonest questions.
class ByteRoles {
public:
    enum Role : std::uint8_t {
        in_name = 1,        ///< an ASCII letter or digit, _ or -
        in_plain_value = 2, ///< those, and the signs of numbers and colours
        may_begin_space = 4,
        angle_bracket = 8, ///< the opening ones
        square_bracket = 16,
        brace = 32,
        hex_digit = 64,
    };

    constexpr ByteRoles() {
        for (char byte = '-'; byte <= 'z'; ++byte) {
            if (is_ascii_letter(byte) || is_decimal_digit(byte) || byte == '_' || byte == '-')
                add(byte, in_name | in_plain_value);
        }
        for (const char byte : std::string_view("#%+.")) add(byte, in_plain_value);
        for (const char byte : std::string_view(" \t\xC2\xD8\xE2\xE3")) add(byte, may_begin_space);
        for (const char byte : std::string_view("{}")) add(byte, brace);
        for (const char byte : std::string_view("0123456789abcdefABCDEF")) add(byte, hex_digit);
        add('<', angle_bracket);
        add('[', square_bracket);
    }

    [[nodiscard]] constexpr bool has(char byte, unsigned roles) const { return (of(byte) & roles) != 0; }
    /// The first byte from `at` on that has any of the roles, or else the text's end.
    [[nodiscard]] constexpr std::size_t find(std::string_view text, std::size_t at, unsigned roles) const {
        for (; at + 4 <= text.size(); at += 4) {
            if (((of(text[at]) | of(text[at + 1]) | of(text[at + 2]) | of(text[at + 3])) & roles) != 0) break;
        }
        while (at < text.size() && !has(text[at], roles)) ++at;
        return at;
    }
    /// How many bytes at the start of a text have the role.
    [[nodiscard]] constexpr std::size_t count_leading(std::string_view text, Role role) const {
        std::size_t count = 0;
        while (count < text.size() && has(text[count], role)) ++count;
        return count;
    }

private:
    [[nodiscard]] constexpr unsigned of(char byte) const { return roles_[static_cast<std::uint8_t>(byte)]; }
    constexpr void add(char byte, int roles) {
        roles_[static_cast<std::uint8_t>(byte)] |= static_cast<std::uint8_t>(roles);
    }

    std::uint8_t roles_[256] = {};
};
inline constexpr ByteRoles byte_roles;

GLYPHCACHE_INLINE bool same_name(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t at = 0; at < a.size(); ++at) {
        if (GLYPHCACHE_UNLIKELY(a[at] != b[at]) && lower_case(a[at]) != lower_case(b[at])) return false;
    }
    return true;
}

/// The row of a table whose `name`, which is in small letters, is this one. Null if there is none.
template <class Row, std::size_t count> const Row* find_named(const Row (&rows)[count], std::string_view name) {
    if (name.empty()) return nullptr;
    const char first = lower_case(name[0]);
    for (const Row& row : rows) {
        if (row.name[0] == first && same_name(row.name, name)) return &row;
    }
    return nullptr;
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

/// Any character past ASCII counts as a letter, so that a translated tag can be reported.
constexpr bool is_name_character(char32_t c) {
    return c < 0x80 ? byte_roles.has(static_cast<char>(c), ByteRoles::in_name) : !is_tag_space(c);
}

/// Any quote of a kind closes any other, since editors curl them in each language's own way.
enum class QuoteKind : std::uint8_t { none, single, twofold };

constexpr QuoteKind quote_kind(char32_t c) {
    if (c == '\'' || (c >= 0x2018 && c <= 0x201A)) return QuoteKind::single;
    const bool twofold = c == '"' || (c >= 0x201C && c <= 0x201E) || c == 0xAB || c == 0xBB;
    return twofold ? QuoteKind::twofold : QuoteKind::none;
}

/// The bytes at the start of a text that are characters for which `holds`.
GLYPHCACHE_NOINLINE inline std::size_t leading_bytes(std::string_view text, bool (*holds)(char32_t)) {
    std::size_t size = 0;
    for (Decoded next = first_character(text); holds(next.codepoint); next = first_character(text.substr(size)))
        size += next.length;
    return size;
}

/// Functions named `skip` and `take` remove what they read from the front of `rest`.
GLYPHCACHE_INLINE void skip_spaces(std::string_view& rest) {
    if (GLYPHCACHE_UNLIKELY(!rest.empty() && byte_roles.has(rest[0], ByteRoles::may_begin_space)))
        rest.remove_prefix(leading_bytes(rest, is_tag_space));
}

/// With the spaces after it.
GLYPHCACHE_INLINE bool take_sign(std::string_view& rest, char sign) {
    if (rest.empty() || rest[0] != sign) return false;
    rest.remove_prefix(1);
    skip_spaces(rest);
    return true;
}

/// With the spaces after it.
GLYPHCACHE_INLINE std::string_view take_name(std::string_view& rest) {
    std::size_t size = byte_roles.count_leading(rest, ByteRoles::in_name);
    if (GLYPHCACHE_UNLIKELY(size < rest.size() && (rest[size] & 0x80) != 0))
        size = leading_bytes(rest, is_name_character);
    const std::string_view name(rest.data(), size);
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

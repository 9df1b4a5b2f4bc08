// Decodes and encodes single characters of UTF-8 and UTF-16.
#pragma once

#include <cstddef>
#include <cstdint>

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline constexpr char32_t replacement_character = 0xFFFD;
inline constexpr char32_t last_codepoint = 0x10FFFF;

struct Decoded {
    char32_t codepoint;
    std::uint32_t length; // in code units, at least 1
};

constexpr bool is_surrogate(char32_t codepoint) { return (codepoint & ~0x7FFU) == 0xD800; }

/// Any number that is no codepoint counts as U+FFFD.
constexpr char32_t valid_codepoint(char32_t number) {
    return number <= last_codepoint && !is_surrogate(number) ? number : replacement_character;
}

/// Each maximal subpart of an ill-formed sequence gives one U+FFFD (Unicode 3.9, table 3-7).
inline Decoded decode_utf8(const std::uint8_t* text, std::size_t available) {
    const std::uint32_t lead = text[0];
    if (lead < 0x80) return {lead, 1};
    if (lead < 0xC2 || lead > 0xF4) return {replacement_character, 1};
    const std::uint32_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    std::uint32_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    std::uint32_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    char32_t codepoint = lead & (0x7FU >> length);
    for (std::uint32_t i = 1; i < length; ++i) {
        if (i == available || text[i] < low || text[i] > high) return {replacement_character, i};
        codepoint = codepoint << 6 | (text[i] & 0x3FU);
        low = 0x80;
        high = 0xBF;
    }
    return {codepoint, length};
}

/// `second` is 0 at the end of the text.
constexpr Decoded decode_utf16(char32_t first, char32_t second) {
    if (!is_surrogate(first)) return {first, 1};
    if (first >= 0xDC00 || second < 0xDC00 || second > 0xDFFF) return {replacement_character, 1};
    return {0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00), 2};
}

/// Writes up to four bytes, and returns how many.
inline std::size_t encode_utf8(char32_t codepoint, char* out) {
    const std::size_t length = codepoint < 0x80 ? 1 : codepoint < 0x800 ? 2 : codepoint < 0x10000 ? 3 : 4;
    for (std::size_t i = length - 1; i > 0; --i, codepoint >>= 6) out[i] = static_cast<char>(0x80 | (codepoint & 0x3F));
    out[0] = static_cast<char>(length == 1 ? codepoint : (0xFF00U >> length) | codepoint);
    return length;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

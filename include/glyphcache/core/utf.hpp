// Borrowed text in UTF-8, UTF-16 or UTF-32, and its decoding.
#pragma once

#include "config.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>
#include <utility>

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

template <class T>
inline constexpr bool is_character =
    std::is_same_v<T, char> || std::is_same_v<T, char16_t> || std::is_same_v<T, char32_t> ||
    std::is_same_v<T, wchar_t> || std::is_same_v<T, decltype(u8' ')>;

} // namespace detail

/// The size of the character type gives the encoding: UTF-8, UTF-16 or UTF-32. Every offset into a text counts its
/// code units, which in UTF-8 are bytes.
class TextView {
public:
    constexpr TextView() = default;
    template <class Char, class = std::enable_if_t<detail::is_character<Char>>>
    constexpr TextView(const Char* text, std::size_t size)
        : data_(text), size_(text ? size : 0), unit_bytes_(sizeof(Char)) {}
    /// Up to its terminating zero; null is the empty text.
    template <class Char, class = std::enable_if_t<detail::is_character<Char>>>
    constexpr TextView(const Char* text) : TextView(text, text ? std::char_traits<Char>::length(text) : 0) {}
    /// From any string or string view.
    template <class String, class = std::enable_if_t<detail::is_character<typename String::value_type>>>
    constexpr TextView(const String& text) : TextView(text.data(), text.size()) {}

    [[nodiscard]] constexpr const void* data() const { return data_; }
    [[nodiscard]] constexpr std::size_t size() const { return size_; }
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr std::size_t unit_bytes() const { return unit_bytes_; }

    /// The codepoint at `offset`, which is moved past it. An ill-formed piece gives U+FFFD.
    char32_t next(std::size_t& offset) const {
        GLYPHCACHE_ASSERT(offset < size_);
        const detail::Decoded decoded = decode(offset);
        offset += decoded.length;
        return decoded.codepoint;
    }

private:
    [[nodiscard]] const std::uint8_t* bytes() const { return static_cast<const std::uint8_t*>(data_); }

    template <class Unit> [[nodiscard]] char32_t unit(std::size_t offset) const {
        Unit value = 0;
        if (offset < size_) std::memcpy(&value, bytes() + offset * sizeof value, sizeof value);
        return value;
    }

    [[nodiscard]] detail::Decoded decode(std::size_t offset) const {
        if (unit_bytes_ == 1) return detail::decode_utf8(bytes() + offset, size_ - offset);
        if (unit_bytes_ == 2) return detail::decode_utf16(unit<char16_t>(offset), unit<char16_t>(offset + 1));
        const char32_t codepoint = unit<char32_t>(offset);
        const bool valid = codepoint <= detail::last_codepoint && !detail::is_surrogate(codepoint);
        return {valid ? codepoint : detail::replacement_character, 1};
    }

    const void* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t unit_bytes_ = 1;
};

} // namespace v0
} // namespace glyphcache

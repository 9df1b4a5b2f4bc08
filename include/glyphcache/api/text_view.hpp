// Borrowed text in UTF-8, UTF-16 or UTF-32.
#pragma once

#include "config.hpp"
#include "detail/utf.hpp"

#include <cstring>
#include <string_view>
#include <type_traits>

namespace glyphcache {
inline namespace v0 {
namespace detail {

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
        return {detail::valid_codepoint(unit<char32_t>(offset)), 1};
    }

    const void* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t unit_bytes_ = 1;
};

} // namespace v0
} // namespace glyphcache

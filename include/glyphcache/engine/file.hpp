// Defines what api/file.hpp declares.
#pragma once

#include "../api/file.hpp"
#include "../core/file.hpp"
#include "../font/sfnt/directory.hpp"
#include "../font/sfnt/macintosh.hpp"

namespace glyphcache {
inline namespace v0 {

GLYPHCACHE_API Result<void> FileBytes::read(TextView path) { return detail::read_file(path, bytes_); }

GLYPHCACHE_API Result<int> count_faces(Bytes bytes) { return detail::sfnt::faces_in(bytes); }

GLYPHCACHE_API int macintosh_byte(char32_t codepoint, std::uint32_t encoding, std::uint32_t language) {
    const char16_t* upper_half = detail::sfnt::macintosh_upper_half_of_map(encoding, language);
    if (!upper_half && codepoint >= 0x80) return -1;
    const std::uint32_t byte = detail::sfnt::to_macintosh(codepoint, upper_half);
    return byte == detail::sfnt::no_macintosh_byte ? -1 : static_cast<int>(byte);
}

} // namespace v0
} // namespace glyphcache

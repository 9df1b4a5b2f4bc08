// Four-letter names, as OpenType and ISO 15924 use them.
#pragma once

#include <cstdint>

namespace glyphcache {
inline namespace v0 {

/// The first letter is the most significant byte, as in HarfBuzz and FreeType.
using Tag = std::uint32_t;

constexpr Tag make_tag(const char (&letters)[5]) {
    Tag tag = 0;
    for (int i = 0; i < 4; ++i) tag = tag << 8 | static_cast<std::uint8_t>(letters[i]);
    return tag;
}

} // namespace v0
} // namespace glyphcache

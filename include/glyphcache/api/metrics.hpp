// What measuring a text gives.
#pragma once

#include "geometry.hpp"

#include <cstddef>

namespace glyphcache {
inline namespace v0 {

/// The room that a text takes, by advances and line boxes. For where its ink lies, see ink_bounds.
struct TextMetrics {
    float width = 0; ///< of the longest line, with its indent, and without the spaces that hang at a wrap
    float height = 0;
    std::size_t lines = 0;
    Box box;                  ///< around the lines, from the origin, after alignment and anchor
    float baseline = 0;       ///< of the first line, from the origin
    bool truncated = false;   ///< max_lines left text out
    bool word_broken = false; ///< a line ends inside a word, which was too long for it
};

} // namespace v0
} // namespace glyphcache

// A stretch of Unicode.
#pragma once

namespace glyphcache {
inline namespace v0 {

/// From `first` up to and including `last`.
struct CodepointRange {
    char32_t first = 0;
    char32_t last = 0;
};

} // namespace v0
} // namespace glyphcache

// Defines what api/composite.hpp declares.
#pragma once

#include "../raster/composite_corners.hpp"

namespace glyphcache {
inline namespace v0 {

GLYPHCACHE_API_INLINE void composite(const MutableImageView& target, const Box& destination, const ImageView& texture,
                                     const Box& source, Colour colour, const Rect& clip, Filter filter) {
    detail::composite_quad(target, destination, texture, source, colour, clip, filter);
}

GLYPHCACHE_API void composite(const MutableImageView& target, const Vertex (&corners)[4], const ImageView& texture,
                              const Rect& clip, Filter filter) {
    detail::composite_corners(target, corners, texture, clip, filter);
}

} // namespace v0
} // namespace glyphcache

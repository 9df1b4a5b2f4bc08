// Defines what api/composite.hpp declares.
#pragma once

#include "../raster/composite.hpp"

namespace glyphcache {
inline namespace v0 {

GLYPHCACHE_API_INLINE void composite(const MutableImageView& target, const Box& destination, const ImageView& texture,
                                     const Box& source, Colour colour, const Rect& clip, Filter filter) {
    detail::composite_quad(target, destination, texture, source, colour, clip, filter);
}

} // namespace v0
} // namespace glyphcache

// Blends part of one image over another, as a GPU draws a textured quad.
#pragma once

#include "image.hpp"
#include "vertex.hpp"

namespace glyphcache {
inline namespace v0 {

/// How a texture is read between the centres of its texels.
enum class Filter : std::uint8_t { linear, nearest };

/// Blends the `source` texels of `texture`, times `colour`, over the `destination` pixels of `target`, inside `clip`.
/// The formats may differ; `colour` is premultiplied if the texture is. A source with left past right, or top past
/// bottom, is flipped. Pixels are drawn whose centres lie in `destination`, so quads that share an edge leave no seam,
/// and one with a coordinate that is not finite draws nothing. The two pictures must not share memory.
void composite(const MutableImageView& target, const Box& destination, const ImageView& texture, const Box& source,
               Colour colour, const Rect& clip, Filter filter = Filter::linear);

/// The same for the triangles 0, 1, 2 and 0, 2, 3 of four corners, whose positions are in the target's pixels and whose
/// UVs are in texels.
void composite(const MutableImageView& target, const Vertex (&corners)[4], const ImageView& texture, const Rect& clip,
               Filter filter = Filter::linear);

} // namespace v0
} // namespace glyphcache

// The forms in which a batch holds its quads.
#pragma once

#include "field.hpp"
#include "quad.hpp"

namespace glyphcache {
inline namespace v0 {

struct Vertex {
    Point position; ///< in logical pixels
    Point uv;
    Colour colour; ///< premultiplied if its run's format is
};

/// A Vertex, and how the field that it shows is shaded.
struct FieldVertex {
    Point position;
    Point uv;
    Colour colour;
    FieldShading shading;
};

/// One whole quad, for instanced drawing.
struct Instance {
    Box box;
    Box uv;
    Colour colour;
};

/// Neighbouring quads of one page: one draw call.
struct Run {
    PageId page = 0;
    PixelFormat format = PixelFormat::rgba8;
    Size texture_size;
    std::size_t first = 0; ///< in quads
    std::size_t count = 0;

    /// Its part of a Batch's indices, or of a TriangleBatch's vertices.
    [[nodiscard]] std::size_t first_index() const { return 6 * first; }
    [[nodiscard]] std::size_t index_count() const { return 6 * count; }
};

} // namespace v0
} // namespace glyphcache

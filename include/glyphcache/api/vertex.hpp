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

/// A quad that may be turned, and have a colour at each corner. Draw it as the triangles 0, 1, 2 and 0, 2, 3, whichever
/// way they wind.
struct CornerQuad {
    PageId page = 0;
    PixelFormat format = PixelFormat::rgba8;
    Size texture_size;
    Vertex corners[4]; ///< clockwise from the top left, before it was turned

    /// Whether a Quad can say the same: it is a box of one colour.
    [[nodiscard]] bool is_upright() const {
        const auto is_box = [&](Point Vertex::*member) {
            const Point first = corners[0].*member;
            const Point last = corners[2].*member;
            return corners[1].*member == Point{last.x, first.y} && corners[3].*member == Point{first.x, last.y};
        };
        const Colour colour = corners[0].colour;
        return is_box(&Vertex::position) && is_box(&Vertex::uv) && corners[1].colour == colour &&
               corners[2].colour == colour && corners[3].colour == colour;
    }

    /// For one that is upright.
    [[nodiscard]] Quad quad() const {
        const Vertex& a = corners[0];
        const Vertex& b = corners[2];
        return {page,
                format,
                texture_size,
                {a.position.x, a.position.y, b.position.x, b.position.y},
                {a.uv.x, a.uv.y, b.uv.x, b.uv.y},
                a.colour};
    }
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

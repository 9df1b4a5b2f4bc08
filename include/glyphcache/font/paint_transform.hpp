// Scales, slants and moves a glyph's outline, with the boxes and gradients of any paints.
#pragma once

#include "../api/artwork.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Takes each point (x, y) to (scale (x + shear y) + shift.x, scale y + shift.y). `scale` is positive, and since y is
/// down an italic's `shear` is negative. A picture is left as it is.
GLYPHCACHE_COLD inline void transform_paints(Artwork& artwork, float scale, float shear, Point shift) {
    const auto place = [&](Point p) { return Point{scale * (p.x + shear * p.y) + shift.x, scale * p.y + shift.y}; };
    const auto place_box = [&](Box b) {
        const Point corners[] = {place({b.left, b.top}), place({b.right, b.top}), place({b.left, b.bottom}),
                                 place({b.right, b.bottom})};
        return b.empty() ? Box{} : bounds_of(corners);
    };
    for (Point& point : artwork.path().points()) point = place(point);
    for (Paint& node : paints_of(artwork).nodes) {
        node.ink = place_box(node.ink);
        node.outline_bounds = place_box(node.outline_bounds);
        Gradient& g = node.gradient;
        g.down = {(g.down.x - shear * g.across.x) / scale, (g.down.y - shear * g.across.y) / scale};
        g.across = {g.across.x / scale, g.across.y / scale};
        g.origin = {g.origin.x - shift.x * g.across.x - shift.y * g.down.x,
                    g.origin.y - shift.x * g.across.y - shift.y * g.down.y};
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

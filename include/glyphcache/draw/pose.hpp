// How one letter stands and is coloured, as the hook has left it.
#pragma once

#include "../api/detail/quad_buffer.hpp"
#include "../api/motion.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A transform about a point of its own, which keeps it exact however far that lies from (0, 0).
struct Placement {
    Transform transform;
    Point centre;

    /// Whether it only shifts.
    [[nodiscard]] bool is_shift() const { return transform.x_axis == Point{1, 0} && transform.y_axis == Point{0, 1}; }
    /// Whether it takes boxes to boxes, perhaps mirrored.
    [[nodiscard]] bool is_upright() const { return transform.x_axis.y == 0 && transform.y_axis.x == 0; }
    /// Whether it leaves nothing with an area.
    [[nodiscard]] bool is_flat() const {
        return transform.x_axis.x * transform.y_axis.y == transform.x_axis.y * transform.y_axis.x;
    }

    Point operator()(Point point) const {
        if (is_shift()) return {point.x + transform.shift.x, point.y + transform.shift.y};
        const Point from_centre = transform({point.x - centre.x, point.y - centre.y});
        return {centre.x + from_centre.x, centre.y + from_centre.y};
    }
    /// For one that is upright. A mirrored box has its left past its right, or its top past its bottom.
    Box operator()(Box box) const {
        const Point first = (*this)(Point{box.left, box.top});
        const Point last = (*this)(Point{box.right, box.bottom});
        return {first.x, first.y, last.x, last.y};
    }
};

/// Positions are in logical pixels, in the space of the origin and before the text's transform.
struct Pose {
    Placement placement;
    float left = 0; ///< the letter's room on its line
    float right = 0;
    float opacity = 1; ///< 0 hides it
    Colour colour;     ///< of its fill, if it is recoloured
    bool is_recoloured = false;
};

/// What drawing works in, kept so that a warm frame allocates nothing.
struct DrawMemory {
    explicit DrawMemory(const Allocator& allocator) : nearby_occluders(allocator), poses(allocator) {}

    Vector<Box> nearby_occluders;
    Vector<Pose> poses;         ///< by item
    Owned<QuadBuffer> unplaced; ///< a few quads of fields, on their way to the stage
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Spreads an outline: moves each edge outwards and rounds the corners. The result loops where it meets itself, and
// its winding numbers sort that out (Chen and McMains, "Polygon offsetting by computing winding numbers", 2005).
#pragma once

#include "polygon.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

class Offsetter {
public:
    /// `distance_px` is positive for the outside of clockwise contours, and negative for that of anticlockwise ones.
    Offsetter(float distance_px, Polygon& out) : radius_(distance_px * subpixels), out_(out) {
        // The chords of an arc stray from it by a fiftieth of a pixel at most.
        const float step = lesser(std::sqrt(0.16F / std::fabs(distance_px)), 0.75F);
        turn_ = {std::cos(step), std::copysign(std::sin(step), distance_px)};
    }

    GLYPHCACHE_NOINLINE Result<void> offset(const Polygon& polygon) {
        out_.reset(polygon.size());
        Side first;
        Side last;
        Corner start;
        bool open = false;
        for (const Edge& edge : polygon.edges()) {
            if (out_.overflowed()) break;
            const Point along{static_cast<float>(edge.to.x - edge.from.x), static_cast<float>(edge.to.y - edge.from.y)};
            const float length = std::sqrt(along.x * along.x + along.y * along.y);
            if (length == 0) continue;
            const Side side{{along.y / length, -along.x / length}, length};
            if (open) {
                join(edge.from, last, side);
            } else {
                first = side;
                start = edge.from;
                out_.move_to(beside(start, side.normal));
            }
            last = side;
            open = edge.to.x != start.x || edge.to.y != start.y;
            if (!open) join(start, last, first);
        }
        return out_.finish();
    }

private:
    struct Side {
        Point normal;
        float length = 0;
    };

    static float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

    [[nodiscard]] Point beside(Corner at, Point normal) const {
        return {static_cast<float>(at.x) + normal.x * radius_, static_cast<float>(at.y) + normal.y * radius_};
    }
    GLYPHCACHE_NOINLINE void line_beside(Corner at, Point normal) { out_.line_to(beside(at, normal)); }

    /// Ends the edge before the corner, and goes on to the start of the one after it.
    GLYPHCACHE_NOINLINE void join(Corner corner, Side before, Side after) {
        Point normal = before.normal;
        line_beside(corner, normal);
        const float opening = (normal.x * after.normal.y - normal.y * after.normal.x) * radius_;
        if (opening >= 0) {
            while (dot(normal, after.normal) < turn_.x - 1e-5F) {
                normal = {normal.x * turn_.x - normal.y * turn_.y, normal.x * turn_.y + normal.y * turn_.x};
                line_beside(corner, normal);
            }
        } else if (dot(normal, after.normal) < 0 || -2 * opening > lesser(before.length, after.length)) {
            // Going straight across cuts a triangle out, which only long enough edges cover again.
            line_beside(corner, {});
        }
        line_beside(corner, after.normal);
    }

    float radius_;
    Point turn_;
    Polygon& out_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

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
    Offsetter(float distance_px, std::size_t most_vertices, Polygon& out)
        : radius_(distance_px * subpixels), most_vertices_(most_vertices), out_(out) {
        // The chords of an arc stray from it by a fiftieth of a pixel at most.
        const float step = lesser(std::sqrt(0.16F / std::fabs(distance_px)), 0.75F);
        turn_ = {std::cos(step), std::copysign(std::sin(step), distance_px)};
    }

    /// Adds to the output, which has the same size. False if that would get too many vertices.
    [[nodiscard]] bool offset(const Polygon& polygon) {
        for (const Polygon::Contour contour : polygon.contours()) {
            Side last;
            for (std::size_t i = contour.end; i != contour.first && last.length == 0; --i)
                last = side_of(polygon, i - 1);
            for (std::size_t i = contour.first; i != contour.end; ++i) {
                const Side side = side_of(polygon, i);
                if (side.length == 0) continue;
                join(polygon.vertex(i), last, side);
                if (!within_limit_) return false;
                last = side;
            }
            out_.close_contour(radius_ > 0 ? Encloses::clockwise : Encloses::anticlockwise);
        }
        return true;
    }

private:
    struct Side {
        Point normal;
        float length = 0;
    };

    static float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

    static Side side_of(const Polygon& polygon, std::size_t edge) {
        const FixedPoint from = polygon.vertex(edge);
        const FixedPoint to = polygon.vertex(edge + 1);
        const Point along{static_cast<float>(to.x - from.x), static_cast<float>(to.y - from.y)};
        const float length = std::sqrt(dot(along, along));
        return length == 0 ? Side{} : Side{{along.y / length, -along.x / length}, length};
    }

    GLYPHCACHE_NOINLINE void add_beside(FixedPoint at, Point normal) {
        const std::size_t index = out_.vertex_count();
        within_limit_ = index < most_vertices_ && out_.extend(1);
        if (!within_limit_) return;
        out_.xs()[index] = clamped(at.x + static_cast<int>(normal.x * radius_), 0, out_.size().width * subpixels);
        out_.ys()[index] = clamped(at.y + static_cast<int>(normal.y * radius_), 0, out_.size().height * subpixels);
    }

    /// Ends the edge before the corner, and goes on to the start of the one after it.
    GLYPHCACHE_NOINLINE void join(FixedPoint corner, Side before, Side after) {
        Point normal = before.normal;
        add_beside(corner, normal);
        const float opening = (normal.x * after.normal.y - normal.y * after.normal.x) * radius_;
        if (opening >= 0) {
            while (dot(normal, after.normal) < turn_.x - 1e-5F) {
                normal = {normal.x * turn_.x - normal.y * turn_.y, normal.x * turn_.y + normal.y * turn_.x};
                add_beside(corner, normal);
            }
        } else if (dot(normal, after.normal) < 0 || -2 * opening > lesser(before.length, after.length)) {
            // Going straight across cuts a triangle out, which only long enough edges cover again.
            add_beside(corner, {});
        }
        add_beside(corner, after.normal);
    }

    float radius_;
    std::size_t most_vertices_;
    Point turn_;
    Polygon& out_;
    bool within_limit_ = true;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

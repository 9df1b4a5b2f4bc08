// Finds where an outline runs along one axis: the sides of its stems, and the flat tops and bottoms of its curves.
#pragma once

#include "../synthesis.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The stretches of an outline that lie on one line, with the ink on the same side. Lengths are device pixels.
struct InkEdge {
    float position; ///< across the edge
    float length;   ///< of all its stretches
    float from;     ///< along the edge, around all its stretches
    float to;
    bool begins_ink; ///< the ink is at greater positions: it is a top or a left side
};

class InkEdges {
public:
    /// An outline with more is an ornament, which fitting would not make easier to read.
    static constexpr std::size_t most = 64;

    enum class Along { x, y };

    /// Control points count as corners, since they lie level with the extreme of a curve. Stretches are one edge if
    /// they lie within `tolerance` of each other.
    InkEdges(Path& path, Along along, float tolerance) : tolerance_(tolerance) {
        const bool is_clockwise = twice_the_area(path) > 0;
        const auto turned = [&](Point point) { return along == Along::x ? point : Point{point.y, point.x}; };
        for_each_contour(path, [&](View<Point> points) {
            Point before = turned(points[points.size() - 1]);
            for (const Point point : points)
                add(std::exchange(before, turned(point)), turned(point), is_clockwise == (along == Along::x));
        });
    }

    [[nodiscard]] View<const InkEdge> all() const { return {edges_, count_ <= most ? count_ : 0}; }

private:
    static constexpr float steepest = 1.0F / 12;

    /// It runs along x. A stretch towards greater x begins the ink if `forward_begins`.
    void add(Point from, Point to, bool forward_begins) {
        const float length = magnitude(to.x - from.x);
        if (!(magnitude(to.y - from.y) < lesser(steepest * length, 2 * tolerance_)) || count_ > most) return;
        const InkEdge stretch{(from.y + to.y) / 2, length, lesser(from.x, to.x), greater(from.x, to.x),
                              (to.x > from.x) == forward_begins};
        for (InkEdge& edge : View<InkEdge>(edges_, count_)) {
            if (edge.begins_ink != stretch.begins_ink || magnitude(edge.position - stretch.position) > tolerance_)
                continue;
            edge.length += length;
            edge.position += (stretch.position - edge.position) * length / edge.length;
            edge.from = lesser(edge.from, stretch.from);
            edge.to = greater(edge.to, stretch.to);
            return;
        }
        if (count_++ < most) edges_[count_ - 1] = stretch;
    }

    InkEdge edges_[most] = {};
    std::size_t count_ = 0;
    float tolerance_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

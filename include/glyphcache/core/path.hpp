// An outline: closed contours of lines and Bézier curves, filled by the non-zero rule.
#pragma once

#include "geometry.hpp"
#include "vector.hpp"

namespace glyphcache {
inline namespace v0 {

class Path {
public:
    /// Takes one point, one, two and three in turn; the last is where the pen ends.
    enum class Verb : std::uint8_t { move, line, quadratic, cubic };

    Path() = default;
    explicit Path(const Allocator& allocator) : verbs_(allocator), points_(allocator) {}

    /// Begins a contour. Every contour closes itself with a line back to its start.
    void move_to(Point to) { add(Verb::move, to); }
    void line_to(Point to) { add(Verb::line, to); }
    void quadratic_to(Point control, Point to) {
        points_.push_back(control);
        add(Verb::quadratic, to);
    }
    void cubic_to(Point first_control, Point second_control, Point to) {
        points_.push_back(first_control);
        points_.push_back(second_control);
        add(Verb::cubic, to);
    }
    void add_rectangle(Box box) {
        move_to({box.left, box.top});
        line_to({box.right, box.top});
        line_to({box.right, box.bottom});
        line_to({box.left, box.bottom});
    }
    void clear() {
        verbs_.clear();
        points_.clear();
    }

    [[nodiscard]] bool empty() const { return verbs_.empty(); }
    [[nodiscard]] View<const Verb> verbs() const { return verbs_; }
    [[nodiscard]] View<const Point> points() const { return points_; }
    [[nodiscard]] View<Point> points() { return points_; }

    /// The box around all points, control points too.
    [[nodiscard]] Box bounds() const {
        if (points_.empty()) return {};
        Box box{points_[0].x, points_[0].y, points_[0].x, points_[0].y};
        for (const Point point : points_) {
            box = {detail::lesser(box.left, point.x), detail::lesser(box.top, point.y),
                   detail::greater(box.right, point.x), detail::greater(box.bottom, point.y)};
        }
        return box;
    }

private:
    void add(Verb verb, Point to) {
        GLYPHCACHE_ASSERT(verb == Verb::move || !verbs_.empty());
        verbs_.push_back(verb);
        points_.push_back(to);
    }

    detail::Vector<Verb> verbs_;
    detail::Vector<Point> points_;
};

} // namespace v0
} // namespace glyphcache

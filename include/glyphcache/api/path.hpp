// An outline: closed contours of lines and Bézier curves, filled by the non-zero rule.
#pragma once

#include "detail/vector.hpp"
#include "geometry.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

class PathWriter;

GLYPHCACHE_NOINLINE inline Box bounds_of(View<const Point> points) {
    if (points.empty()) return {};
    // Two points at a time, which compilers do in one vector.
    const Point first = points[0];
    float low[] = {first.x, first.y, first.x, first.y};
    float high[] = {first.x, first.y, first.x, first.y};
    for (std::size_t at = points.size() % 2; at < points.size(); at += 2) {
        float two[4];
        std::memcpy(two, points.data() + at, sizeof two);
        for (int i = 0; i < 4; ++i) low[i] = lesser(low[i], two[i]);
        for (int i = 0; i < 4; ++i) high[i] = greater(high[i], two[i]);
    }
    return {lesser(low[0], low[2]), lesser(low[1], low[3]), greater(high[0], high[2]), greater(high[1], high[3])};
}

} // namespace detail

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
    [[nodiscard]] Box bounds() const { return detail::bounds_of(points_); }

private:
    friend class detail::PathWriter;

    void add(Verb verb, Point to) {
        GLYPHCACHE_ASSERT(verb == Verb::move || !verbs_.empty());
        verbs_.push_back(verb);
        points_.push_back(to);
    }

    detail::Vector<Verb> verbs_;
    detail::Vector<Point> points_;
};

namespace detail {

/// Appends to a path through bare pointers, so that a decoder can write every point and then say, without a branch,
/// how many of them count.
class PathWriter {
public:
    PathWriter(Path& path, std::size_t most_verbs, std::size_t most_points) : path_(path) {
        path.verbs_.reserve(path.verbs_.size() + most_verbs);
        path.points_.reserve(path.points_.size() + most_points);
        verb = path.verbs_.end();
        point = path.points_.end();
    }
    PathWriter(const PathWriter&) = delete;
    PathWriter& operator=(const PathWriter&) = delete;
    ~PathWriter() {
        path_.verbs_.resize_unwritten(static_cast<std::size_t>(verb - path_.verbs_.data()));
        path_.points_.resize_unwritten(static_cast<std::size_t>(point - path_.points_.data()));
    }

    Path::Verb* verb = nullptr; ///< these two are where the next go
    Point* point = nullptr;

private:
    Path& path_;
};

} // namespace detail

} // namespace v0
} // namespace glyphcache

// Fits an outline that reaches past its picture to the rasteriser, which moves points outside onto the border.
#pragma once

#include "flatten.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Moving its points leaves a curve's coverage as it was if the curve lies wholly inside, or wholly beyond one side.
/// Any other is halved until its parts do, or are too short to matter.
class Trimmer {
public:
    explicit Trimmer(const Allocator& allocator) : path_(allocator) {}

    /// Changes `outline` to one that is valid until the next call. Returns how many pieces it looked at. That is more
    /// than `most_pieces` if it gave up.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE std::size_t trim(PlacedOutline& outline, Size size, std::size_t most_pieces) {
        path_.clear();
        picture_ = to_box({0, 0, size.width, size.height});
        pieces_ = 0;
        most_pieces_ = most_pieces;
        const Point* next = outline.points.data();
        const Point* start = next;
        // Each move but the first, and the end, stand for the line that closes the contour before.
        for (std::size_t at = 0; at <= outline.verbs.size() && !outline.verbs.empty(); ++at) {
            const std::size_t degree = at < outline.verbs.size() ? static_cast<std::size_t>(outline.verbs[at]) : 0;
            const auto placed = [&](const Point* p) {
                return Point{p->x * outline.scale + outline.offset.x, p->y * outline.scale + outline.offset.y};
            };
            if (at != 0) {
                Curve curve{{placed(next - 1), placed(start)}, greater<std::size_t>(degree, 1)};
                for (std::size_t i = 1; i <= degree; ++i) curve.points[i] = placed(next++);
                add(curve, 0);
            }
            if (degree == 0 && at < outline.verbs.size()) path_.move_to(placed(start = next++));
        }
        outline = {path_.verbs(), path_.points(), 1, {}};
        return pieces_;
    }

private:
    struct Curve {
        Point points[4];
        std::size_t degree;
    };

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void add(Curve curve, int depth) {
        if (++pieces_ > most_pieces_) return;
        Point* const p = curve.points;
        const Box box = bounds_of({p, curve.degree + 1});
        const Box shared = intersection(box, picture_);
        const bool is_inside = shared == box;
        if (is_inside && curve.degree == 3) return path_.cubic_to(p[1], p[2], p[3]);
        if (is_inside && curve.degree == 2) return path_.quadratic_to(p[1], p[2]);
        if (is_inside || shared.empty() || box.width() + box.height() < 0.125F || depth == 40)
            return path_.line_to(p[curve.degree]);
        // De Casteljau's steps, which leave the second half in place.
        Curve first = curve;
        for (std::size_t step = 1; step <= curve.degree; ++step) {
            for (std::size_t i = 0; i + step <= curve.degree; ++i)
                p[i] = {(p[i].x + p[i + 1].x) / 2, (p[i].y + p[i + 1].y) / 2};
            first.points[step] = p[0];
        }
        add(first, depth + 1);
        add(curve, depth + 1);
    }

    Path path_;
    Box picture_;
    std::size_t pieces_ = 0;
    std::size_t most_pieces_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

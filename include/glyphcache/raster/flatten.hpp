// Turns a path into a polygon. Lines and curves all take one way through, since a mispredicted branch costs more than
// the arithmetic that it would save.
#pragma once

#include "../api/path.hpp"
#include "floats.hpp"
#include "polygon.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Whole contours of a path, and their place in a picture: pixels are font units times `scale`, plus `offset`.
struct PlacedOutline {
    View<const Path::Verb> verbs;
    View<const Point> points;
    float scale = 1;
    Point offset;

    [[nodiscard]] PlacedOutline enlarged(int times) const {
        const auto factor = static_cast<float>(times);
        return {verbs, points, scale * factor, {offset.x * factor, offset.y * factor}};
    }
};

enum class EdgeLength : std::uint8_t {
    any,
    one_pixel, ///< at most, both across and down, but for level and upright lines
};

class Flattener {
public:
    /// A cubic polynomial, in subpixels, of a t from 0 to 1.
    struct Curve {
        float low[4];  // x and y of the constant term, and then of the linear one
        float high[4]; // the same for the square and the cube
        int edges;
        float height; // if it is upright; otherwise negative
        bool closes;
    };

    explicit Flattener(const Allocator& allocator) : placed_(allocator), curves_(allocator), tall_(allocator) {}

    /// Makes `polygon` the outline, in a picture of `size` that holds all its points. False if it is longer
    /// than `most_px`, or has too many vertices.
    [[nodiscard]] GLYPHCACHE_NOINLINE bool flatten(const PlacedOutline& outline, Size size, EdgeLength edge_length,
                                                   float most_px, Polygon& polygon) {
        polygon.reset(size);
        if (outline.verbs.size() > limits::outline_length) return false;
        // The larger the picture, the more of a pixel is lost to rounding.
        const int longest = subpixels - 2 - (greater(size.width, size.height) >> 6);
        place(outline, polygon.corner());
        // All curves are measured first, so that the loops over their edges don't wait to learn their lengths.
        const std::uint64_t vertices =
            measure(outline.verbs, edge_length == EdgeLength::any ? 0 : 1 / static_cast<float>(longest));
        if (length_px_ > most_px || !polygon.reserve(vertices)) return false;
        tall_.resize_unwritten(curves_.size());
        std::uint32_t* tall = tall_.data();
        int* const xs = polygon.xs();
        int* const ys = polygon.ys();
        std::size_t next = 0;
        for (const Curve& curve : curves_) {
            *tall = static_cast<std::uint32_t>(next);
            tall += curve.height > 0.5F * subpixels ? 1 : 0;
            next += write_vertices(curve, xs + next, ys + next);
            if (curve.closes) next = polygon.close_contour_at(next);
        }
        tall_.truncate(static_cast<std::size_t>(tall - tall_.data()));
        return true;
    }

    /// Lists every edge of the last outline that was left uncut although it is a pixel high or more, and maybe others.
    [[nodiscard]] View<const std::uint32_t> tall_edges() const { return tall_; }
    /// Of the last outline, with the lines that close its contours.
    [[nodiscard]] View<const Curve> curves() const { return curves_; }
    /// Of the last outline, roughly.
    [[nodiscard]] float length_px() const { return length_px_; }

private:
    /// Of a curve of any degree: its ends, and the points beside them, towards which it leaves them.
    struct Controls {
        const Point* start;
        const Point* after_start;
        const Point* before_end;
        const Point* end;
        float degree;
    };

    /// Fills placed_ with the outline's points, in subpixels and inside the picture.
    void place(const PlacedOutline& outline, Point corner) {
        const Floats scale = Floats::all(outline.scale * subpixels);
        const Floats offset = Floats::of(outline.offset, outline.offset) * Floats::all(subpixels);
        const Floats lowest = Floats::all(0.25F); // 0 once truncated, but no two points differ by next to nothing
        const Floats highest = Floats::of(corner, corner);
        const Point* const points = outline.points.data();
        const std::size_t count = outline.points.size();
        placed_.resize_unwritten(count + 1);
        Point* const placed = placed_.data();
        for (std::size_t i = 0; i < count; i += 2) {
            const Floats two = Floats::of(points[i], points[lesser(i + 1, count - 1)]);
            (two * scale + offset).finite_or_zero().at_least(lowest).at_most(highest).store(&placed[i].x);
        }
    }

    /// Fills curves_, and returns how many vertices they need at most. Vectors here hold x and y of two curves.
    std::uint64_t measure(View<const Path::Verb> verbs, float edges_per_subpixel) {
        curves_.resize_unwritten(verbs.size() + 1);
        const Path::Verb* verb = verbs.data();
        const Point* pen = placed_.data();
        const Point* start = pen;
        std::uint64_t vertices = 0;
        const auto take = [&](Curve& curve) {
            curve.closes = ++verb == verbs.end() || *verb == Path::Verb::move;
            const Point* const from = pen;
            if (GLYPHCACHE_UNLIKELY(curve.closes)) {
                vertices += Polygon::closing_vertices;
                const Point* const to = std::exchange(start, ++pen);
                return Controls{from, to, from, to, 1};
            }
            const int degree = static_cast<int>(*verb);
            pen += degree;
            return Controls{from, from + 1, pen - 1, pen, static_cast<float>(degree)};
        };
        Floats length = Floats::all(0);
        for (Curve* curve = curves_.data(); verb != verbs.end(); curve += 2) {
            const Controls a = take(curve[0]);
            const Controls b = verb != verbs.end() ? take(curve[1]) : Controls{a.end, a.end, a.end, a.end, 1};
            const Floats degree = Floats::all(a.degree).pick<0, 0, 0, 0>(Floats::all(b.degree));
            const Floats from = Floats::of(*a.start, *b.start);
            const Floats to = Floats::of(*a.end, *b.end);

            // The derivative of a cubic is a quadratic Bézier curve. These are its three controls.
            const Floats first = (Floats::of(*a.after_start, *b.after_start) - from) * degree;
            const Floats last = (to - Floats::of(*a.before_end, *b.before_end)) * degree;
            const Floats middle = (to - from) * Floats::all(3) - (first + last);
            const Floats square = middle - first;
            const Floats cube = (square + (middle - last)) * Floats::all(-1.0F / 3);
            from.pick<0, 1, 0, 1>(first).store(curve[0].low);
            from.pick<2, 3, 2, 3>(first).store(curve[1].low);
            square.pick<0, 1, 0, 1>(cube).store(curve[0].high);
            square.pick<2, 3, 2, 3>(cube).store(curve[1].high);

            // A chord strays by at most an eighth of the second derivative times the step squared (Wang's formula).
            constexpr float tolerance = 0.03F * subpixels;
            const Floats bend = square.magnitude().at_least((middle - last).magnitude());
            const Floats speed = first.magnitude().at_least(last.magnitude()).at_least(middle.magnitude());
            const Floats other_speed = shuffled<1, 0, 3, 2>(speed);
            length = length + speed.at_least(other_speed);
            Floats cuts =
                (bend * Floats::all(0.25F / tolerance)).root().at_least(speed * Floats::all(edges_per_subpixel));
            // What is level or upright, with no speed along one axis, needs no cutting up.
            cuts = cuts.at_most(other_speed * Floats::all(1e20F));
            cuts = cuts.at_least(shuffled<1, 0, 3, 2>(cuts));
            const Floats height = (to - from).magnitude() - other_speed * Floats::all(1e20F);
            curve[0].edges = 1 + static_cast<int>(cuts.first());
            curve[1].edges = 1 + static_cast<int>(repeated<2>(cuts).first());
            vertices += static_cast<unsigned>(curve[0].edges + curve[1].edges);
            curve[0].height = repeated<1>(height).first();
            curve[1].height = repeated<3>(height).first();
        }
        curves_.truncate(verbs.size());
        length_px_ = (length + repeated<2>(length)).first() / subpixels;
        return vertices;
    }

    /// Writes each edge's first vertex, and up to three more that mean nothing. Returns the number of edges.
    static std::size_t write_vertices(const Curve& curve, int* xs, int* ys) {
        const Floats low = Floats::load(curve.low);
        const Floats high = Floats::load(curve.high);
        const int edges = curve.edges;
        const Floats step = Floats::all(1 / static_cast<float>(edges));
        Floats index = Floats::of(0, 1, 2, 3);
        for (int i = 0; i < edges; i += 4, index = index + Floats::all(4)) {
            const Floats t = index * step;
            const Floats x =
                (repeated<2>(high) * t + repeated<0>(high)) * (t * t) + (repeated<2>(low) * t + repeated<0>(low));
            const Floats y =
                (repeated<3>(high) * t + repeated<1>(high)) * (t * t) + (repeated<3>(low) * t + repeated<1>(low));
            // Rounding can take a curve just outside its controls.
            x.at_least(Floats::all(0)).store_whole(xs + i);
            y.at_least(Floats::all(0)).store_whole(ys + i);
        }
        return static_cast<std::size_t>(edges);
    }

    Vector<Point> placed_;
    Vector<Curve> curves_;
    Vector<std::uint32_t> tall_;
    float length_px_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

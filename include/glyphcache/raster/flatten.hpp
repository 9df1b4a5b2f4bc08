// Turns a path into a polygon. Lines and curves all take one way through, since a mispredicted branch costs more than
// the arithmetic that it would save.
#pragma once

#include "../core/path.hpp"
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
    explicit Flattener(const Allocator& allocator) : curves_(allocator), tall_(allocator) {}

    /// Makes `polygon` the outline, in a picture of `size` that holds all its points. False past the limit.
    [[nodiscard]] GLYPHCACHE_NOINLINE bool flatten(const PlacedOutline& outline, Size size, EdgeLength edge_length,
                                                   Polygon& polygon) {
        polygon.reset(size);
        if (outline.verbs.size() > limits::outline_length) return false;
        // The larger the picture, the more of a pixel is lost to rounding.
        const int longest = subpixels - 2 - (greater(size.width, size.height) >> 6);
        // All curves are measured first, so that the loops over their edges don't wait to learn their lengths.
        measure(outline, polygon.corner(), edge_length == EdgeLength::any ? 0 : 1 / static_cast<float>(longest));
        if (length_px_ > static_cast<float>(limits::outline_length)) return false;
        tall_.resize_unwritten(curves_.size());
        std::uint32_t* const tall = tall_.data();
        std::size_t tall_count = 0;
        for (const Curve& curve : curves_) {
            const std::size_t first = polygon.vertex_count();
            if (!polygon.extend(static_cast<std::size_t>(curve.edges))) return false;
            write_vertices(curve, polygon.xs() + first, polygon.ys() + first);
            tall[tall_count] = static_cast<std::uint32_t>(first);
            tall_count += curve.tall ? 1 : 0;
            if (curve.closes) polygon.close_contour();
        }
        tall_.truncate(tall_count);
        return true;
    }

    /// Lists every edge of the last outline that was left uncut although it is a pixel high or more, and maybe others.
    [[nodiscard]] View<const std::uint32_t> tall_edges() const { return tall_; }
    /// Of the last outline, roughly.
    [[nodiscard]] float length_px() const { return length_px_; }

private:
    /// A cubic polynomial, in subpixels, of a t from 0 to 1.
    struct Curve {
        float low[4];  // x and y of the constant term, and then of the linear one
        float high[4]; // the same for the square and the cube
        float step;
        int edges;
        bool tall;
        bool closes;
    };

    /// Vectors here hold two points: the one that belongs to a curve's start, and the one that belongs to its end.
    void measure(const PlacedOutline& outline, Point corner, float edges_per_subpixel) {
        const Floats scale = Floats::all(outline.scale * subpixels);
        const Floats offset = Floats::of(outline.offset, outline.offset) * Floats::all(subpixels);
        const Floats lowest = Floats::all(0.25F); // 0 once truncated, but no two points differ by next to nothing
        const Floats highest = Floats::of(corner, corner);
        const auto place = [&](const Point& a, const Point& b) {
            return (Floats::of(a, b) * scale + offset).finite_or_zero().at_least(lowest).at_most(highest);
        };

        curves_.resize_unwritten(outline.verbs.size());
        const Path::Verb* verb = outline.verbs.data();
        const Point* pen = outline.points.data();
        const Point* start = pen;
        Floats length = Floats::all(0);
        for (Curve& curve : curves_) {
            const bool closes = ++verb == outline.verbs.end() || *verb == Path::Verb::move;
            const int degree = closes ? 1 : static_cast<int>(*verb);
            const Point* const second = closes ? start : pen + 1;
            const Floats behind = place(pen[0], pen[degree - 1]);
            const Floats ahead = place(second[0], second[degree - 1]);
            pen += degree;
            if (closes) start = pen;

            // The derivative of a cubic is a quadratic Bézier curve. These are its outer controls and its middle one.
            const Floats outer = (ahead - behind) * Floats::all(static_cast<float>(degree));
            const Floats chord = shuffled<2, 3, 2, 3>(ahead) - shuffled<0, 1, 0, 1>(behind);
            const Floats middle = chord * Floats::all(3) - (outer + shuffled<2, 3, 0, 1>(outer));
            const Floats bend = middle - outer;
            behind.pick<0, 1, 0, 1>(outer).store(curve.low);
            bend.pick<0, 1, 0, 1>((bend + shuffled<2, 3, 0, 1>(bend)) * Floats::all(-1.0F / 3)).store(curve.high);

            // A chord strays by at most an eighth of the second derivative times the step squared (Wang's formula).
            constexpr float tolerance = 0.03F * subpixels;
            const Floats for_bend = (bend.magnitude() * Floats::all(0.25F / tolerance)).root();
            Floats speed = outer.magnitude().at_least(middle.magnitude());
            speed = speed.at_least(shuffled<2, 3, 0, 1>(speed));
            length = length + speed.at_least(repeated<1>(speed));
            Floats edges = for_bend.at_least(speed * Floats::all(edges_per_subpixel));
            // What is level or upright, with no speed along one axis, needs no cutting up.
            edges =
                edges.at_least(shuffled<2, 3, 0, 1>(edges)).at_most(shuffled<1, 0, 1, 0>(speed) * Floats::all(1e20F));
            curve.edges = 1 + static_cast<int>(edges.at_least(repeated<1>(edges)).first());
            curve.step = 1 / static_cast<float>(curve.edges);
            const bool high = repeated<1>(chord).magnitude().first() > 0.5F * subpixels;
            curve.tall = high && curve.edges == 1;
            curve.closes = closes;
        }
        length_px_ = length.first() / subpixels;
    }

    /// Each edge's first vertex, and up to three more that mean nothing.
    static void write_vertices(const Curve& curve, int* xs, int* ys) {
        const Floats low = Floats::load(curve.low);
        const Floats high = Floats::load(curve.high);
        const Floats step = Floats::all(curve.step);
        const int edges = curve.edges;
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
    }

    Vector<Curve> curves_;
    Vector<std::uint32_t> tall_;
    float length_px_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

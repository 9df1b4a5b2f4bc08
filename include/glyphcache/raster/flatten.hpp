// Turns a path's curves into straight edges.
#pragma once

#include "../core/path.hpp"
#include "polygon.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Whole contours of a path, and their place in a picture: pixels are font units times `scale`, plus `offset`.
struct PlacedOutline {
    View<const Path::Verb> verbs;
    View<const Point> points;
    float scale = 1;
    Point offset;
};

constexpr std::size_t point_count(Path::Verb verb) { return greater<std::size_t>(static_cast<std::size_t>(verb), 1); }

/// Clamps to between 0 and `high` by the bits, which catches NaN even under -ffast-math.
inline float confine(float value, float high) {
    return bit_cast<float>(clamped(bit_cast<std::int32_t>(value), 0, bit_cast<std::int32_t>(high)));
}

/// One coordinate of a curve, as a polynomial in t.
struct Cubic {
    float t3 = 0;
    float t2 = 0;
    float t1 = 0;
    float t0 = 0;

    static Cubic from_controls(float a, float b, float c) { return {0, a - 2 * b + c, 2 * (b - a), a}; }
    static Cubic from_controls(float a, float b, float c, float d) {
        return {d - a + 3 * (b - c), 3 * (a - 2 * b + c), 3 * (b - a), a};
    }

    [[nodiscard]] float at(float t) const { return ((t3 * t + t2) * t + t1) * t + t0; }

    /// Chords all lie on a curve's inner side. Moved out by their mean distance from it, a twelfth of the second
    /// derivative times the step squared, they enclose the right area and can be fewer.
    [[nodiscard]] Cubic for_chords(float step) const {
        const float share = step * step * (1.0F / 6);
        return {t3, t2, t1 - 3 * t3 * share, t0 - t2 * share};
    }
};

/// Adds all of the curve but its last edge.
GLYPHCACHE_INLINE void add_chords(Cubic x, Cubic y, Polygon& polygon) {
    // A chord strays by at most an eighth of the second derivative times the step squared (Wang's formula), and a
    // cubic's is greatest at one end.
    constexpr float tolerance = 0.07F * subpixels;
    const Point at_end{x.t2 + 3 * x.t3, y.t2 + 3 * y.t3};
    const float bend = greater(x.t2 * x.t2 + y.t2 * y.t2, at_end.x * at_end.x + at_end.y * at_end.y);
    const int chords = 1 + static_cast<int>(std::sqrt(std::sqrt(bend) * (0.25F / tolerance)));
    const float step = 1 / static_cast<float>(chords);
    x = x.for_chords(step);
    y = y.for_chords(step);
    float t = step;
    for (int i = 1; i < chords; ++i, t += step) polygon.line_to({x.at(t), y.at(t)});
}

/// Makes `polygon` the outline, in a picture of `size` that holds all its points.
GLYPHCACHE_NOINLINE inline Result<void> flatten(const PlacedOutline& outline, Size size, Polygon& polygon) {
    polygon.reset(size);
    const float scale = outline.scale * subpixels;
    const Point offset{outline.offset.x * subpixels, outline.offset.y * subpixels};
    const Point corner = polygon.corner();
    const Point* next = outline.points.data();
    const auto take = [&] {
        const Point point = *next++;
        return Point{confine(point.x * scale + offset.x, corner.x), confine(point.y * scale + offset.y, corner.y)};
    };

    Point pen;
    for (const Path::Verb verb : outline.verbs) {
        if (polygon.overflowed()) break;
        const Point a = pen;
        const Point b = pen = take();
        if (verb == Path::Verb::move) {
            polygon.move_to(pen);
            continue;
        }
        if (verb != Path::Verb::line) {
            const Point c = pen = take();
            Cubic x = Cubic::from_controls(a.x, b.x, c.x);
            Cubic y = Cubic::from_controls(a.y, b.y, c.y);
            if (verb == Path::Verb::cubic) {
                pen = take();
                x = Cubic::from_controls(a.x, b.x, c.x, pen.x);
                y = Cubic::from_controls(a.y, b.y, c.y, pen.y);
            }
            add_chords(x, y, polygon);
        }
        polygon.line_to(pen);
    }
    return polygon.finish();
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The pixels of one cell, and the few ways in which the built-in characters mark them.
#pragma once

#include "../../api/image.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The pixels from `begin` up to `end`, along one side of a cell.
struct PixelRange {
    int begin;
    int end;

    /// In the middle of a side, or half a pixel before it.
    static PixelRange centred(int side, int length) {
        const int begin = greater(side - length, 0) / 2;
        return {begin, lesser(begin + length, side)};
    }
    /// From one cut to another, of a side in so many parts. Parts that meet share a cut, and an outer one has a pixel.
    static PixelRange of_parts(int side, int first, int end, int parts) {
        const auto cut = [&](int at) {
            const int nearest = (2 * side * at + parts) / (2 * parts);
            return at == 0 || at == parts ? nearest : clamped(nearest, 1, greater(side - 1, 1));
        };
        return {cut(first), cut(end)};
    }

    [[nodiscard]] int length() const { return end - begin; }
    [[nodiscard]] float middle() const { return static_cast<float>(begin + end) / 2; }
};

inline float distance_to_segment(Point point, Point from, Point to) {
    const Point along{to.x - from.x, to.y - from.y};
    const Point offset{point.x - from.x, point.y - from.y};
    const float squared = greater(along.x * along.x + along.y * along.y, 1e-6F);
    const float part = clamped((offset.x * along.x + offset.y * along.y) / squared, 0.0F, 1.0F);
    return std::hypot(offset.x - part * along.x, offset.y - part * along.y);
}

class Stencil {
public:
    /// `mask` is blank.
    explicit Stencil(MutableImageView mask) : mask_(mask) {}

    [[nodiscard]] int width() const { return mask_.width; }
    [[nodiscard]] int height() const { return mask_.height; }
    [[nodiscard]] Point extent() const { return {static_cast<float>(width()), static_cast<float>(height())}; }

    /// The thickness of a light line. It follows the height, so that a wide cell joins a narrow one.
    [[nodiscard]] int light() const { return greater(lesser((height() + 6) / 17, width() / 5), 1); }

    void fill(PixelRange across, PixelRange down, std::uint8_t level = 255) const {
        for (int y = greater(down.begin, 0); y < lesser(down.end, height()); ++y) {
            for (int x = greater(across.begin, 0); x < lesser(across.end, width()); ++x) *mask_.at(x, y) = level;
        }
    }

    /// Adds a shape. `distance(Point)` is how many pixels a point lies outside its edge, and negative within.
    template <class DistanceFn> void cover(DistanceFn distance) const {
        for (int y = 0; y < height(); ++y) {
            for (int x = 0; x < width(); ++x) {
                const float outside = distance(Point{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
                const int level = round_to_int(255 * clamped(0.5F - outside, 0.0F, 1.0F));
                *mask_.at(x, y) = greater(*mask_.at(x, y), static_cast<std::uint8_t>(level));
            }
        }
    }

    /// Adds a light line through the points.
    void stroke(View<const Point> points) const {
        const float half = static_cast<float>(light()) / 2;
        cover([&](Point pixel) {
            float nearest = 1e9F;
            for (std::size_t at = 1; at < points.size(); ++at)
                nearest = lesser(nearest, distance_to_segment(pixel, points[at - 1], points[at]));
            return nearest - half;
        });
    }
    void stroke(Point from, Point to) const {
        const Point ends[] = {from, to};
        stroke(ends);
    }

    void mirror() const {
        for (int y = 0; y < height(); ++y) {
            for (int x = 0; x < width() / 2; ++x) std::swap(*mask_.at(x, y), *mask_.at(width() - 1 - x, y));
        }
    }

private:
    MutableImageView mask_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The private-use characters of Powerline, from which prompts and status lines are built.
#pragma once

#include "stencil.hpp"

#include <initializer_list>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// How far a point lies outside half an ellipse that stands on the cell's left edge, to the first order.
inline float outside_half_ellipse(Point point, Point cell) {
    const Point unit{point.x / cell.x, 2 * point.y / cell.y - 1};
    const float radius = std::hypot(unit.x, unit.y);
    return (radius - 1) * radius / std::hypot(unit.x / cell.x, 2 * unit.y / cell.y);
}

/// U+E0B0 to U+E0BF. Each four are a solid shape on the left, its edge as a line, and then those two mirrored.
inline void paint_separator(const Stencil& cell, char32_t codepoint) {
    enum Shape : unsigned { arrow, half_circle, lower_corner, upper_corner };
    const unsigned shape = (codepoint - 0xE0B0) / 4;
    const bool is_line = (codepoint & 1U) != 0;
    const Point size = cell.extent();
    const float half = static_cast<float>(cell.light()) / 2;
    // From a slope that starts at the top left, and falls by `fall` across the cell.
    const auto above_slope = [&](float x, float y, float fall) {
        return (x * fall - y * size.x) / std::hypot(size.x, fall);
    };
    cell.cover([&](Point pixel) {
        const float rising = size.y - pixel.y;
        const float outside = shape == arrow ? above_slope(pixel.x, lesser(pixel.y, rising), size.y / 2)
                              : shape == half_circle
                                  ? outside_half_ellipse(pixel, size)
                                  : above_slope(pixel.x, shape == lower_corner ? pixel.y : rising, size.y);
        return is_line ? magnitude(outside + (shape == half_circle ? half : 0)) - half : outside;
    });
    if ((codepoint & 2U) != 0) cell.mirror();
}

/// U+E0A0 to U+E0A3: a branch, "LN" for a line's number, a padlock, and "CN" for a column's.
inline void paint_status_symbol(const Stencil& cell, char32_t codepoint) {
    // Points are in tenths of the width and twentieths of the height, and are moved to where a line is crisp.
    const auto crisp = [&](float at) {
        return std::floor(at + (cell.light() % 2 == 0 ? 0.5F : 0)) + (cell.light() % 2 == 0 ? 0 : 0.5F);
    };
    const auto line = [&](std::initializer_list<Point> on_grid) {
        Point points[6];
        std::size_t count = 0;
        for (const Point point : on_grid)
            points[count++] = {crisp(point.x * cell.extent().x / 10), crisp(point.y * cell.extent().y / 20)};
        cell.stroke({points, count});
    };
    if (codepoint == 0xE0A0) {
        line({{2.5F, 2}, {2.5F, 18}});
        line({{2.5F, 15}, {3.5F, 12.5F}, {6.5F, 10.5F}, {7.5F, 8.5F}, {7.5F, 4}});
        line({{5.5F, 6}, {7.5F, 4}, {9.4F, 6}});
    } else if (codepoint == 0xE0A2) {
        line({{2.5F, 9}, {2.5F, 5.5F}, {4, 4}, {6, 4}, {7.5F, 5.5F}, {7.5F, 9}});
        cell.fill(PixelRange::of_parts(cell.width(), 1, 9, 10), PixelRange::of_parts(cell.height(), 9, 16, 20));
        cell.fill(PixelRange::of_parts(cell.width(), 4, 6, 10), PixelRange::of_parts(cell.height(), 11, 14, 20), 0);
    } else {
        line({{codepoint == 0xE0A1 ? 1.5F : 5.5F, 2}, {1.5F, 2}, {1.5F, 9}, {5.5F, 9}});
        line({{4, 18}, {4, 11}, {8.5F, 18}, {8.5F, 11}});
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

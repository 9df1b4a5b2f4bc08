// Points and rectangles. y points down.
#pragma once

#include "detail/maths.hpp"

namespace glyphcache {
inline namespace v0 {

struct Point {
    float x = 0;
    float y = 0;
};

/// A size in whole texels or pixels.
struct Size {
    int width = 0;
    int height = 0;
};

/// A rectangle of whole texels or pixels.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr int right() const { return x + width; }
    [[nodiscard]] constexpr int bottom() const { return y + height; }
    [[nodiscard]] constexpr Size size() const { return {width, height}; }
    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
};

/// A rectangle with fractional edges.
struct Box {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    [[nodiscard]] constexpr float width() const { return right - left; }
    [[nodiscard]] constexpr float height() const { return bottom - top; }
    [[nodiscard]] constexpr bool empty() const { return !(left < right && top < bottom); }
};

constexpr bool operator==(Point a, Point b) { return a.x == b.x && a.y == b.y; }
constexpr bool operator!=(Point a, Point b) { return !(a == b); }
constexpr bool operator==(Size a, Size b) { return a.width == b.width && a.height == b.height; }
constexpr bool operator!=(Size a, Size b) { return !(a == b); }
constexpr bool operator==(Rect a, Rect b) { return a.x == b.x && a.y == b.y && a.size() == b.size(); }
constexpr bool operator!=(Rect a, Rect b) { return !(a == b); }
constexpr bool operator==(Box a, Box b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}
constexpr bool operator!=(Box a, Box b) { return !(a == b); }

/// What both cover; empty() if they don't meet.
constexpr Rect intersection(Rect a, Rect b) {
    const int x = detail::greater(a.x, b.x);
    const int y = detail::greater(a.y, b.y);
    return {x, y, detail::lesser(a.right(), b.right()) - x, detail::lesser(a.bottom(), b.bottom()) - y};
}
constexpr Box intersection(Box a, Box b) {
    return {detail::greater(a.left, b.left), detail::greater(a.top, b.top), detail::lesser(a.right, b.right),
            detail::lesser(a.bottom, b.bottom)};
}

/// The smallest rectangle around both. An empty one adds nothing.
constexpr Rect enclosing(Rect a, Rect b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    const int x = detail::lesser(a.x, b.x);
    const int y = detail::lesser(a.y, b.y);
    return {x, y, detail::greater(a.right(), b.right()) - x, detail::greater(a.bottom(), b.bottom()) - y};
}
constexpr Box enclosing(Box a, Box b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    return {detail::lesser(a.left, b.left), detail::lesser(a.top, b.top), detail::greater(a.right, b.right),
            detail::greater(a.bottom, b.bottom)};
}

constexpr Box moved(Box box, Point by) {
    return {box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}
constexpr Box scaled(Box box, float by) { return {box.left * by, box.top * by, box.right * by, box.bottom * by}; }
constexpr Box to_box(Rect rect) {
    return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.right()),
            static_cast<float>(rect.bottom())};
}

namespace detail {

constexpr std::int64_t area(Size size) { return std::int64_t{size.width} * size.height; }
constexpr bool fits(Size inner, Size outer) { return inner.width <= outer.width && inner.height <= outer.height; }
constexpr Rect grown(Rect rect, int by) {
    return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}
constexpr Box widened(Box box, float by) { return {box.left - by, box.top - by, box.right + by, box.bottom + by}; }

} // namespace detail
} // namespace v0
} // namespace glyphcache

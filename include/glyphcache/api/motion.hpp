// What moves, turns and recolours a text as it is drawn, while its layout stays the same.
#pragma once

#include "colour.hpp"
#include "geometry.hpp"

#include <cstddef>
#include <new>

namespace glyphcache {
inline namespace v0 {

/// An affine matrix: (x, y) goes to x times `x_axis`, plus y times `y_axis`, plus `shift`.
struct Transform {
    Point x_axis{1, 0};
    Point y_axis{0, 1};
    Point shift;

    /// Clockwise on the screen, since y points down.
    static Transform rotation(float radians);
    static constexpr Transform scaling(float both) { return scaling(both, both); }
    static constexpr Transform scaling(float x, float y) { return {{x, 0}, {0, y}, {}}; }
    static constexpr Transform translation(Point by) { return {{1, 0}, {0, 1}, by}; }

    constexpr Point operator()(Point point) const {
        return {x_axis.x * point.x + y_axis.x * point.y + shift.x, x_axis.y * point.x + y_axis.y * point.y + shift.y};
    }
};

/// Does `first`, and then `second`.
constexpr Transform operator*(const Transform& second, const Transform& first) {
    const Transform axes{second.x_axis, second.y_axis, {}};
    return {axes(first.x_axis), axes(first.y_axis), second(first.shift)};
}

/// The colours of a gradient, at the corners of a box.
struct CornerColours {
    Colour top_left;
    Colour top_right;
    Colour bottom_right;
    Colour bottom_left;

    static constexpr CornerColours vertical(Colour top, Colour bottom) { return {top, top, bottom, bottom}; }
    static constexpr CornerColours horizontal(Colour left, Colour right) { return {left, right, right, left}; }
};

/// The box that a gradient fills: each glyph's ink, or the box around the lines that measuring gives.
enum class Across : std::uint8_t { letter, text };

/// One grapheme cluster, as the hook of DrawOptions::each_letter sees it. It is scaled and then turned about its pivot,
/// and then shifted. Its shadow, glow, outline, marks and its part of an underline go with it.
struct Letter {
    static constexpr std::size_t no_span = ~std::size_t{0};

    // What the hook is told.
    std::size_t index = 0;      ///< as DrawOptions::reveal counts, so with spaces and line ends
    std::size_t offset = 0;     ///< in the text's code units
    std::size_t span = no_span; ///< its place among the text's spans
    std::size_t line = 0;
    Point pen;         ///< its left end on the baseline, from the origin
    float advance = 0; ///< its width

    // What the hook may change.
    Point shift;
    float angle = 0; ///< in radians, clockwise
    Point scale{1, 1};
    Point pivot;       ///< from the pen; at first the middle of its stretch of the baseline
    Colour colour;     ///< of its fill; at first its style's
    float opacity = 1; ///< of all its layers; clamped from 0 to 1
    bool hidden = false;
};

namespace detail {

/// It has no padding, so that it can be compared as bytes.
struct MotionValues {
    /// Whether what lies outside the clip matters.
    [[nodiscard]] bool needs_whole_text() const { return has_hook || (has_gradient && across == Across::text); }

    Transform transform;
    Colour tint;
    float opacity = 1;
    CornerColours gradient;
    Across across = Across::letter;
    bool has_gradient = false;
    bool has_hook = false;
    bool unused = false;
};

/// A copy of a small callable, so that options made from a lambda can be kept in a variable.
class LetterHook {
public:
    template <class HookFn> void assign(const HookFn& hook) {
        static_assert(std::is_trivially_copy_constructible_v<HookFn> && std::is_trivially_destructible_v<HookFn> &&
                          sizeof hook <= sizeof bytes_ && alignof(HookFn) <= alignof(double),
                      "this hook cannot be copied into the options: keep it in a variable, and pass that");
        new (bytes_) HookFn(hook);
        call_ = [](void* bytes, Letter& letter) { (*static_cast<HookFn*>(bytes))(letter); };
    }
    void operator()(Letter& letter) { call_(bytes_, letter); }

private:
    alignas(double) unsigned char bytes_[120];
    void (*call_)(void*, Letter&);
};

struct Motion {
    MotionValues values;
    LetterHook hook; ///< unwritten unless the values say that there is one
};

/// What draws text in motion. A program that names none in its options doesn't compile it.
struct MotionCode;
const MotionCode* motion_code();

} // namespace detail
} // namespace v0
} // namespace glyphcache

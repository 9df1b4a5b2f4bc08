// Decides what a clip and occluders hide.
#pragma once

#include "../api/detail/vector.hpp"
#include "../api/draw_options.hpp"
#include "../core/validate.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline constexpr Box everywhere{-3e38F, -3e38F, 3e38F, 3e38F};

/// Free of branches, so that many boxes are quick to check.
GLYPHCACHE_INLINE bool are_finite(View<const Box> boxes) {
    const auto carry = [](float edge) { return (bit_cast<std::uint32_t>(edge) & 0x7F800000U) + 0x00800000U; };
    std::uint32_t carries = 0;
    for (const Box& box : boxes) carries |= (carry(box.left) | carry(box.top)) | (carry(box.right) | carry(box.bottom));
    return carries >> 31 == 0;
}

GLYPHCACHE_NOINLINE inline bool are_valid_occluders(View<const Box> boxes) {
    return boxes.size() <= limits::occluders && are_finite(boxes);
}

GLYPHCACHE_INLINE bool is_valid_drawing(Point origin, const DrawValues& options) {
    return is_coordinate(origin.x) && is_coordinate(origin.y) && (!options.clipped || are_finite({&options.clip, 1})) &&
           (options.occluders.empty() || are_valid_occluders(options.occluders));
}

GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline Error invalid_drawing(Point origin, const DrawValues& options) {
    GLYPHCACHE_TRY(
        validate_numbers({as_coordinate("the origin's x", origin.x), as_coordinate("the origin's y", origin.y)}));
    if (options.occluders.size() > limits::occluders)
        return {Errc::limit_exceeded, "there are more than %zu occluders", limits::occluders};
    return {Errc::invalid_value, "an edge of %s is NaN or infinite",
            are_finite({&options.clip, 1}) ? "an occluder" : "the clip"};
}

/// Whether the occluders together hide all of a box. The first that meets it leaves up to four parts to the others.
GLYPHCACHE_NOINLINE inline bool is_covered(Box box, View<const Box> occluders) {
    for (std::size_t index = 0; index < occluders.size(); ++index) {
        const Box hidden = intersection(box, occluders[index]);
        if (hidden.empty()) continue;
        const Box parts[] = {{box.left, box.top, box.right, hidden.top},
                             {box.left, hidden.bottom, box.right, box.bottom},
                             {box.left, hidden.top, hidden.left, hidden.bottom},
                             {hidden.right, hidden.top, box.right, hidden.bottom}};
        for (const Box& part : parts) {
            if (!part.empty() && !is_covered(part, occluders.slice(index + 1, occluders.size() - index - 1)))
                return false;
        }
        return true;
    }
    return false;
}

/// Boxes are in logical pixels.
class Culling {
public:
    /// `nearby` is working memory.
    Culling(const DrawValues& options, Vector<Box>& nearby)
        : clip_(options.clipped ? options.clip : everywhere), occluders_(options.occluders), nearby_(nearby) {}

    [[nodiscard]] const Box& clip() const { return clip_; }
    [[nodiscard]] bool has_occluders() const { return !occluders_.empty(); }

    bool hides(Box box) {
        box = intersection(box, clip_);
        return box.empty() || (has_occluders() && is_covered(box, occluders_across(box.top, box.bottom)));
    }

    /// A box within the clip that no occluder meets, so that quads inside it need no more thought. It begins at or
    /// before `x`, and lies between `top` and `bottom`.
    GLYPHCACHE_NOINLINE Box clear_from(float x, float top, float bottom) {
        Box clear = intersection(clip_, {everywhere.left, top, everywhere.right, bottom});
        for (const Box& occluder : occluders_across(top, bottom)) {
            if (occluder.right <= x)
                clear.left = greater(clear.left, occluder.right);
            else
                clear.right = lesser(clear.right, occluder.left);
        }
        return clear;
    }

private:
    /// At least those that meet a band. Neighbouring glyphs ask for the same one, so the answer is kept.
    View<const Box> occluders_across(float top, float bottom) {
        if (top >= band_top_ && bottom <= band_bottom_) return nearby_;
        band_top_ = top;
        band_bottom_ = bottom;
        nearby_.resize_unwritten(occluders_.size());
        Box* next = nearby_.data();
        for (const Box& occluder : occluders_) {
            *next = occluder;
            next += static_cast<int>(occluder.top < bottom) & static_cast<int>(occluder.bottom > top);
        }
        nearby_.truncate(static_cast<std::size_t>(next - nearby_.data()));
        return nearby_;
    }

    Box clip_;
    View<const Box> occluders_;
    Vector<Box>& nearby_;
    float band_top_ = everywhere.bottom;
    float band_bottom_ = everywhere.top;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

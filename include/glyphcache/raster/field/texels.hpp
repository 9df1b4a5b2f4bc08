// Fields as pictures: copying one to a page, and making a mask of one that a font holds.
#pragma once

#include "../texel.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

template <class T> T middle_of(T a, T b, T c) { return greater(lesser(a, b), lesser(greater(a, b), c)); }

/// Writes every texel of `slot`, in a gutter that is far outside. Either may have one byte a texel or four.
GLYPHCACHE_COLD inline void store_field(ImageView field, MutableImageView slot, int gutter) {
    for (int y = 0; y < slot.height; ++y) std::memset(slot.row(y), 0, slot.row_bytes());
    const MutableImageView inner = slot.part({gutter, gutter, field.width, field.height});
    if (is_mask(field.format) == is_mask(slot.format)) return copy_pixels(field, inner);
    for (int y = 0; y < field.height; ++y) {
        for (int x = 0; x < field.width; ++x)
            std::memset(inner.at(x, y), field.at(x + 1, y)[-1], static_cast<std::size_t>(bytes_per_pixel(slot.format)));
    }
}

/// Fills `mask` with the coverage of a field of this range that is stretched over `box`.
GLYPHCACHE_COLD inline void cover_by_field(ImageView field, float range, Box box, bool unsmoothed,
                                           MutableImageView mask) {
    const float step_x = static_cast<float>(field.width) / box.width();
    const float step_y = static_cast<float>(field.height) / box.height();
    const float gain = unsmoothed ? 1e6F : greater(range / step_x, 1.0F);
    const auto level = [&](int x, int y, int channel) {
        const bool is_within = x >= 0 && y >= 0 && x < field.width && y < field.height;
        return is_within ? static_cast<float>(field.at(x, y)[is_mask(field.format) ? 0 : channel]) : 0;
    };
    for (int y = 0; y < mask.height; ++y) {
        for (int x = 0; x < mask.width; ++x) {
            const float u = clamped((static_cast<float>(x) + 0.5F - box.left) * step_x - 0.5F, -2.0F, 1e6F);
            const float v = clamped((static_cast<float>(y) + 0.5F - box.top) * step_y - 0.5F, -2.0F, 1e6F);
            const int left = floor_to_int(u);
            const int top = floor_to_int(v);
            float levels[3] = {};
            for (int i = 0; i < 12; ++i) {
                const Point at{static_cast<float>(left + i % 2), static_cast<float>(top + i / 2 % 2)};
                levels[i / 4] +=
                    level(left + i % 2, top + i / 2 % 2, i / 4) * (1 - magnitude(at.x - u)) * (1 - magnitude(at.y - v));
            }
            const float inside = middle_of(levels[0], levels[1], levels[2]) - 127.5F;
            *mask.at(x, y) = static_cast<std::uint8_t>(clamped(inside * gain + 128, 0.0F, 255.0F));
        }
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

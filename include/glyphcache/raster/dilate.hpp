// Spreads a picture's alpha, by handing each pixel's nearest ink on to its neighbours (Danielsson, "Euclidean distance
// mapping", 1980). The time does not depend on the distance.
#pragma once

#include "texel.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

class Dilator {
public:
    explicit Dilator(const Allocator& allocator) : nearest_(allocator) {}

    /// Covers all that lies within `distance_px` of the ink of `mask`, in a mask of the same size.
    GLYPHCACHE_COLD void dilate(ImageView mask, float distance_px, bool unsmoothed, MutableImageView result) {
        // A border without ink spares the sweeps any test of bounds.
        pitch_ = mask.width + 2;
        nearest_.assign(static_cast<std::size_t>(area({mask.width + 2, mask.height + 2})), {});
        for (int y = 0; y < mask.height; ++y) {
            for (int x = 0; x < mask.width; ++x) {
                const std::uint8_t level = mask.row(y)[x];
                if (level >= faintest_ink) *at(x, y) = {0, 0, level, inset(level) - 0.5F};
            }
        }
        for (int y = 0; y < mask.height; ++y) sweep(y, mask.width, -1);
        for (int y = mask.height - 1; y >= 0; --y) sweep(y, mask.width, 1);

        for (int y = 0; y < mask.height; ++y) {
            for (int x = 0; x < mask.width; ++x) {
                float coverage = clamped(distance_px + 0.5F - at(x, y)->distance, 0.0F, 1.0F);
                if (unsmoothed) coverage = coverage < 0.5F ? 0.0F : 1.0F;
                result.row(y)[x] = greater(static_cast<std::uint8_t>(round_to_int(coverage * 255)), mask.row(y)[x]);
            }
        }
    }

private:
    /// Fainter pixels are noise, which must not grow into solid blots.
    static constexpr std::uint8_t faintest_ink = 16;

    struct Ink {
        std::int16_t x = 0; // from the pixel that holds this
        std::int16_t y = 0;
        std::uint8_t level = 0;
        float distance = 1e9F;
    };

    /// Ink is a pixel's square, drawn back by as much as the pixel lacks of full coverage.
    static float inset(std::uint8_t level) { return static_cast<float>(255 - level) * (1.0F / 255); }

    Ink* at(int x, int y) { return nearest_.data() + (y + 1) * pitch_ + x + 1; }

    GLYPHCACHE_INLINE void take_if_nearer(Ink* own, int step_x, int step_y) const {
        const Ink& offered = own[step_y * pitch_ + step_x];
        if (offered.distance < own->distance) measure_and_take(own, offered, step_x, step_y);
    }

    GLYPHCACHE_NOINLINE static void measure_and_take(Ink* own, const Ink& offered, int step_x, int step_y) {
        const auto x = static_cast<std::int16_t>(offered.x + step_x);
        const auto y = static_cast<std::int16_t>(offered.y + step_y);
        const float across = greater(std::fabs(static_cast<float>(x)) - 0.5F, 0.0F);
        const float down = greater(std::fabs(static_cast<float>(y)) - 0.5F, 0.0F);
        const float distance = std::sqrt(across * across + down * down) + inset(offered.level);
        if (distance < own->distance) *own = {x, y, offered.level, distance};
    }

    void sweep(int y, int width, int towards_swept) {
        Ink* const row = at(0, y);
        for (int x = 0; x < width; ++x) {
            for (int step_x = -1; step_x <= 1; ++step_x) take_if_nearer(row + x, step_x, towards_swept);
            take_if_nearer(row + x, -1, 0);
        }
        for (int x = width - 1; x >= 0; --x) take_if_nearer(row + x, 1, 0);
    }

    Vector<Ink> nearest_;
    std::ptrdiff_t pitch_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

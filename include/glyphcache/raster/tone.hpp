// Changes to a mask's levels, pixel by pixel: gamma, and cutting a glyph out of its outline.
#pragma once

#include "texel.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Remembers its table for the last gamma.
class GammaCurve {
public:
    /// Raises the coverage of each pixel to 1 / gamma.
    GLYPHCACHE_NOINLINE void apply(MutableImageView mask, float gamma) {
        if (gamma != gamma_) compute(gamma);
        for (int y = 0; y < mask.height; ++y) {
            for (std::uint8_t& level : View<std::uint8_t>(mask.row(y), mask.row_bytes())) level = levels_[level];
        }
    }

private:
    GLYPHCACHE_COLD void compute(float gamma) {
        gamma_ = gamma;
        for (int i = 0; i < 256; ++i)
            levels_[i] =
                static_cast<std::uint8_t>(round_to_int(255 * std::pow(static_cast<float>(i) / 255, 1 / gamma)));
    }

    float gamma_ = 0;
    std::uint8_t levels_[256] = {};
};

/// Takes `glyph` out of its `spread` shape. A fill drawn over the ring thins it by the fill's own coverage once more,
/// so a plain difference would let a quarter of the ground through between the two. This makes up for a fill of nine
/// tenths opacity; making up for an opaque one would leave the ring's inner edge jagged.
GLYPHCACHE_NOINLINE inline void cut_out(ImageView glyph, MutableImageView spread) {
    for (int y = 0; y < glyph.height; ++y) {
        for (int x = 0; x < glyph.width; ++x) {
            const unsigned fill = glyph.row(y)[x];
            std::uint8_t& ring = spread.row(y)[x];
            if (fill != 0) ring = divide_to_byte((greater<unsigned>(ring, fill) - fill) * 2550, 2550 - 9 * fill);
        }
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

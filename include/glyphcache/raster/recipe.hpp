// How a glyph is to be painted, and the pixels that its picture then covers.
#pragma once

#include "../api/colour.hpp"
#include "../api/config.hpp"
#include "../api/field.hpp"
#include "../api/geometry.hpp"
#include "../api/limits.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Lengths are device pixels.
struct Recipe {
    float scale = 1;                   ///< device pixels per font unit
    float em = 0;                      ///< which sets the budget; 0 leaves that to the size of the picture
    float shift_x = 0;                 ///< the subpixel phase, from 0 up to 1
    float sigma = 0;                   ///< of the Gaussian blur
    float spread = 0;                  ///< a dilation before the blur; any at all implies `silhouette`
    float gamma = 1;                   ///< a mask's coverage is raised to 1 / gamma, before the blur
    bool hollow = false;               ///< with a spread: cut the glyph itself out
    bool square = false;               ///< with a spread: square corners in place of round ones
    bool unsmoothed = false;           ///< sample each pixel at its centre alone
    bool silhouette = false;           ///< layers and colour pictures give only their alpha, as a mask
    FieldKind field = FieldKind::none; ///< a distance field instead, whose range is twice the spread
    Colour text_colour;                ///< for layers that take the text's colour
};

/// Ink that reaches less far than this into a pixel is under half a level there, and is rounding error as a rule.
inline constexpr float pixel_tolerance = 1.0F / 512;

/// How far a blur reaches: beyond three sigmas not even a solid block gives half a level. Under a quarter of a pixel
/// it changes nothing by that much.
inline int blur_padding(float sigma) { return within(sigma, 0.25F, limits::sigma) ? ceil_to_int(3 * sigma) : 0; }

/// The whole pixels that `box` touches: at least one. For a box out of all reason, a rectangle too large for any use.
GLYPHCACHE_NOINLINE inline Rect touched_pixels(Box box) {
    constexpr int reach = 1 << 24;
    const float sides[] = {box.left, box.top, -box.right, -box.bottom};
    // Both loops are free of branches, so that compilers do the four sides at once. NaN has the highest bits of all.
    int unreasonable = 0;
    for (const float side : sides)
        unreasonable |= bit_cast<std::int32_t>(float{reach}) - (bit_cast<std::int32_t>(side) & 0x7FFFFFFF);
    if (unreasonable < 0) return {-reach, -reach, 2 * reach, 2 * reach};
    int whole[4];
    for (int i = 0; i < 4; ++i) whole[i] = floor_to_int(sides[i] + pixel_tolerance);
    return {whole[0], whole[1], greater(-whole[2] - whole[0], 1), greater(-whole[3] - whole[1], 1)};
}

/// The device pixels, from the pen, that the picture of this ink covers with all its effects; empty for empty ink.
inline Rect picture_rect(Box ink_units, const Recipe& recipe) {
    if (ink_units.empty()) return {};
    const Box ink = moved(scaled(ink_units, recipe.scale), {recipe.shift_x, 0});
    const float spread = recipe.spread;
    const Box shape{ink.left - spread, ink.top - spread, ink.right + spread, ink.bottom + spread};
    return grown(touched_pixels(shape), blur_padding(recipe.sigma));
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Puts a painted picture into its slot of a page, in the page's format and with its gutter.
#pragma once

#include "lanes.hpp"
#include "texel.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Writes `count` colour texels: the opaque `tint` with each level of coverage as its alpha.
inline void tint_coverage_scalar(const std::uint8_t* coverage, std::size_t count, Colour tint, bool premultiply,
                                 std::uint8_t* texels) {
    for (std::size_t x = 0; x < count; ++x) {
        const Colour texel = tint.with_alpha(coverage[x]);
        store_texel(texels + 4 * x, premultiply ? texel.premultiplied() : texel);
    }
}

inline namespace GLYPHCACHE_ISA {

inline void tint_coverage(const std::uint8_t* coverage, std::size_t count, Colour tint, bool premultiply,
                          std::uint8_t* texels) {
#ifdef GLYPHCACHE_LANES
    using namespace lanes;
    if (count >= 4) {
        const Lanes colour = splat32(bit_cast<std::uint32_t>(tint));
        for (std::size_t next = 0; next < count; next += 4) {
            const std::size_t x = lesser(next, count - 4);
            const Lanes levels = load_coverage(coverage + x);
            store(texels + 4 * x,
                  premultiply ? multiply_texels(levels, colour) : both(colour, either(levels, splat32(0xFFFFFFU))));
        }
        return;
    }
#endif
    tint_coverage_scalar(coverage, count, tint, premultiply, texels);
}

} // namespace GLYPHCACHE_ISA

/// Copies the alpha of `texels`, in any format, to a mask of the same size.
GLYPHCACHE_NOINLINE inline void extract_coverage(ImageView texels, MutableImageView a8) {
    const auto width = static_cast<std::size_t>(texels.width);
    const auto step = static_cast<std::size_t>(bytes_per_pixel(texels.format));
    for (int y = 0; y < texels.height; ++y) {
        const std::uint8_t* const from = texels.row(y) + step - 1;
        std::uint8_t* const to = a8.row(y);
        for (std::size_t x = 0; x < width; ++x) to[x] = from[x * step];
    }
}

/// store_picture from a mask to a mask, which is what most glyphs need. The rows are so short that calling memcpy for
/// each would take longer than the copying, so they go in overlapping pieces no wider than the picture, nor narrower
/// than the gutter.
template <std::size_t Piece> void store_mask(ImageView picture, MutableImageView slot, int gutter) {
    const std::size_t last = static_cast<std::size_t>(picture.width) - Piece;
    const std::size_t slot_width = slot.row_bytes();
    for (int y = 0; y < gutter; ++y) {
        std::memset(slot.row(y), 0, slot_width);
        std::memset(slot.row(slot.height - 1 - y), 0, slot_width);
    }
    for (int y = 0; y < picture.height; ++y) {
        const std::uint8_t* const from = picture.row(y);
        std::uint8_t* const to = slot.row(y + gutter);
        std::memset(to, 0, Piece);
        std::memset(to + slot_width - Piece, 0, Piece);
        for (std::size_t x = 0; x < last; x += Piece) std::memcpy(to + gutter + x, from + x, Piece);
        std::memcpy(to + gutter + last, from + last, Piece);
    }
}

/// Between colour pictures of one size. `tint` is in the order of the channels of `to`.
GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline void convert_colours(ImageView from, Colour tint, MutableImageView to) {
    const bool swap = is_bgra(from.format) != is_bgra(to.format);
    const bool converts = is_premultiplied(from.format) != is_premultiplied(to.format);
    for (int y = 0; y < from.height; ++y) {
        for (int x = 0; x < from.width; ++x) {
            Colour texel = swap_red_and_blue(load_texel(from.at(x, y), from.format), swap);
            if (converts) texel = is_premultiplied(to.format) ? texel.premultiplied() : unpremultiplied(texel);
            store_texel(to.at(x, y), multiply_colours(texel, tint));
        }
    }
}

/// Gives each transparent texel of a straight picture the mean colour of the ink around it, which is what a filter
/// will mix it with.
GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline void bleed_colours(MutableImageView picture) {
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            std::uint8_t* const texel = picture.at(x, y);
            if (texel[3] != 0) continue;
            const ImageView around =
                picture.part(intersection(grown({x, y, 1, 1}, 1), {0, 0, picture.width, picture.height}));
            unsigned sums[3] = {};
            unsigned weight = 0;
            for (int row = 0; row < around.height; ++row) {
                for (const std::uint8_t* other = around.row(row); other != around.at(around.width, row); other += 4) {
                    for (int i = 0; i < 3; ++i) sums[i] += unsigned{other[i]} * other[3];
                    weight += other[3];
                }
            }
            for (int i = 0; i < 3 && weight != 0; ++i) texel[i] = divide_to_byte(sums[i], weight);
        }
    }
}

/// Sets every texel in the outer `gutter` rows and columns of `slot`. A mask takes the alpha.
GLYPHCACHE_NOINLINE inline void fill_gutter(MutableImageView slot, int gutter, Colour texel) {
    const auto step = static_cast<std::size_t>(bytes_per_pixel(slot.format));
    const auto fill_line = [&](std::uint8_t* first, int count, std::size_t stride) {
        for (std::size_t at = 0; count > 0; --count, at += stride) {
            if (step == 1)
                first[at] = texel.a;
            else
                store_texel(first + at, texel);
        }
    };
    for (int ring = 0; ring < gutter; ++ring) {
        for (int side = 0; side < 2; ++side) {
            fill_line(slot.row(side == 0 ? ring : slot.height - 1 - ring), slot.width, step);
            fill_line(slot.at(side == 0 ? ring : slot.width - 1 - ring, 0), slot.height, slot.pitch);
        }
    }
}

GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline void repeat_into_gutter(MutableImageView slot, int gutter) {
    const auto step = static_cast<std::size_t>(bytes_per_pixel(slot.format));
    const int last_x = slot.width - 1 - gutter;
    const int last_y = slot.height - 1 - gutter;
    for (int y = gutter; y <= last_y; ++y) {
        for (int i = 1; i <= gutter; ++i) {
            std::memcpy(slot.at(gutter - i, y), slot.at(gutter, y), step);
            std::memcpy(slot.at(last_x + i, y), slot.at(last_x, y), step);
        }
    }
    for (int i = 1; i <= gutter; ++i) {
        std::memcpy(slot.row(gutter - i), slot.row(gutter), slot.row_bytes());
        std::memcpy(slot.row(last_y + i), slot.row(last_y), slot.row_bytes());
    }
}

/// Writes every texel of `slot`, which is larger than `picture` by `gutter` on each side: the picture times the colour
/// of `tint`, inside a gutter that is transparent or repeats the edge. A mask slot takes the alpha. In a straight
/// slot, transparent texels carry the colour of the ink beside them, so that filtering leaves no dark fringe.
GLYPHCACHE_NOINLINE inline void store_picture(ImageView picture, Colour tint, MutableImageView slot, int gutter,
                                              bool repeat_edge) {
    GLYPHCACHE_ASSERT(slot.width == picture.width + 2 * gutter && slot.height == picture.height + 2 * gutter);
    if (is_mask(picture.format) && is_mask(slot.format) && !repeat_edge && picture.width >= 4 && gutter <= 4)
        return picture.width >= 8 ? store_mask<8>(picture, slot, gutter) : store_mask<4>(picture, slot, gutter);

    const bool premultiply = is_premultiplied(slot.format);
    tint = swap_red_and_blue(tint.with_alpha(255), is_bgra(slot.format));
    fill_gutter(slot, gutter, premultiply ? Colour{0, 0, 0, 0} : tint.with_alpha(0));
    if (picture.empty()) return;

    const MutableImageView inner = slot.part({gutter, gutter, picture.width, picture.height});
    if (is_mask(slot.format)) {
        extract_coverage(picture, inner);
    } else if (is_mask(picture.format)) {
        const auto width = static_cast<std::size_t>(picture.width);
        for (int y = 0; y < picture.height; ++y) tint_coverage(picture.row(y), width, tint, premultiply, inner.row(y));
    } else {
        convert_colours(picture, tint, inner);
        if (!premultiply) bleed_colours(slot);
    }
    if (repeat_edge) repeat_into_gutter(slot, gutter);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

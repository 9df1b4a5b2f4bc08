// Turns a picture as an artist saved it into one that can be drawn: a mask if it can be, and colours if it must.
#pragma once

#include "../../api/picture_fonts.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A mask's texel is read as a grey, since that is what a greyscale file decodes to.
GLYPHCACHE_INLINE Colour texel_at(ImageView image, int x, int y) {
    const std::uint8_t* at = image.at(x, y);
    if (is_mask(image.format)) return {at[0], at[0], at[0], 255};
    return is_bgra(image.format) ? Colour{at[2], at[1], at[0], at[3]} : Colour{at[0], at[1], at[2], at[3]};
}

/// Rec. 709 weights, on the encoded values. A grey gives itself.
GLYPHCACHE_INLINE std::uint8_t luminance_of(Colour colour) {
    return static_cast<std::uint8_t>((54 * colour.r + 183 * colour.g + 19 * colour.b + 128) >> 8);
}

/// Makes `out` the picture of `paint(texel)`: A8 if all that shows of it is white, and otherwise RGBA.
template <class Paint> Result<void> repaint(ImageView from, bool premultiplied, Image& out, Paint paint) {
    bool all_white = true;
    for (int y = 0; y < from.height && all_white; ++y) {
        for (int x = 0; x < from.width; ++x) {
            const Colour colour = paint(texel_at(from, x, y));
            const Colour white = Colour{}.with_alpha(colour.a);
            if (colour.a != 0 && colour != (premultiplied ? white.premultiplied() : white)) all_white = false;
        }
    }
    const PixelFormat coloured = premultiplied ? PixelFormat::rgba8_premultiplied : PixelFormat::rgba8;
    GLYPHCACHE_TRY(out.reset(from.size(), all_white ? PixelFormat::a8 : coloured));
    for (int y = 0; y < from.height; ++y) {
        std::uint8_t* row = out.view().row(y);
        for (int x = 0; x < from.width; ++x) {
            const Colour colour = paint(texel_at(from, x, y));
            if (all_white)
                row[x] = colour.a;
            else
                std::memcpy(row + 4 * x, &colour, 4);
        }
    }
    return {};
}

inline Result<void> apply_transparency(ImageView from, Transparency transparency, Colour key, Image& out) {
    if (transparency == Transparency::alpha && is_mask(from.format)) transparency = Transparency::luminance;
    const bool premultiplied = is_premultiplied(from.format);
    const bool keeps_colours = transparency == Transparency::alpha || transparency == Transparency::colour_key;
    return repaint(from, premultiplied && keeps_colours, out, [=](Colour texel) {
        if (transparency == Transparency::colour_key && texel == key.with_alpha(texel.a)) return Colour{0, 0, 0, 0};
        if (keeps_colours) return texel;
        const std::uint8_t light = lesser(luminance_of(premultiplied ? texel : texel.premultiplied()), texel.a);
        const auto dark = static_cast<std::uint8_t>(texel.a - light);
        return Colour{}.with_alpha(transparency == Transparency::luminance ? light : dark);
    });
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

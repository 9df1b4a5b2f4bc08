// A textured rectangle: what every kind of drawing comes down to.
#pragma once

#include "page.hpp"

namespace glyphcache {
inline namespace v0 {

/// Draw it as texel times `colour`.
struct Quad {
    PageId page = 0;
    PixelFormat format = PixelFormat::rgba8;
    Size texture_size;
    Box box;       ///< in logical pixels
    Box uv;        ///< from 0 to 1 over the whole texture; in a flipped tile, left exceeds right or top bottom
    Colour colour; ///< premultiplied if the format is

    /// The texels that it shows, to the nearest whole one and never flipped, for blitters that take no UVs.
    /// Stretch them over destination(), which is of another size for an underline, a strike-through or a tile.
    [[nodiscard]] Rect source() const {
        const Box texels = in_texels();
        const Box whole = detail::widened(texels, has_margin(texels) ? -slack : 0);
        const int x = detail::round_to_int(whole.left);
        const int y = detail::round_to_int(whole.top);
        return {x, y, detail::round_to_int(whole.right) - x, detail::round_to_int(whole.bottom) - y};
    }

    /// Where source() goes. That is `box`, less the half texel by which a quad with smooth edges reaches into its
    /// gutter.
    [[nodiscard]] Box destination() const {
        const Box texels = in_texels();
        if (!has_margin(texels)) return box;
        const Point half{box.width() / texels.width() / 2, box.height() / texels.height() / 2};
        const auto margin = [](float edge, int side, float length) {
            return is_half(edge * static_cast<float>(side)) ? length : 0;
        };
        return {box.left + margin(uv.left, texture_size.width, half.x),
                box.top + margin(uv.top, texture_size.height, half.y),
                box.right - margin(uv.right, texture_size.width, half.x),
                box.bottom - margin(uv.bottom, texture_size.height, half.y)};
    }

private:
    static constexpr float slack = 1.0F / 128; // of a texel, for the rounding of UVs

    static bool is_half(float texels) {
        return detail::magnitude(texels - static_cast<float>(detail::floor_to_int(texels)) - 0.5F) < slack;
    }
    /// A clip, or the next piece of a bar, may have taken the margin of some sides.
    static bool has_margin(Box texels) {
        return !texels.empty() &&
               ((is_half(texels.left) && is_half(texels.right)) || (is_half(texels.top) && is_half(texels.bottom)));
    }
    [[nodiscard]] Box in_texels() const {
        const auto width = static_cast<float>(texture_size.width);
        const auto height = static_cast<float>(texture_size.height);
        return {detail::lesser(uv.left, uv.right) * width, detail::lesser(uv.top, uv.bottom) * height,
                detail::greater(uv.left, uv.right) * width, detail::greater(uv.top, uv.bottom) * height};
    }
};

namespace detail {
inline Box to_uv(Box texels, Size texture) {
    const auto width = static_cast<float>(texture.width);
    const auto height = static_cast<float>(texture.height);
    return {texels.left / width, texels.top / height, texels.right / width, texels.bottom / height};
}
} // namespace detail

} // namespace v0
} // namespace glyphcache

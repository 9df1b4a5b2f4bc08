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
    /// Stretch them over `box`, which is of another size for an underline, a strike-through or a tile.
    /// A quad with smooth edges ends halfway through texels. Each half is rounded down, so the size is still the box's.
    [[nodiscard]] Rect source() const {
        const auto width = static_cast<float>(texture_size.width);
        const auto height = static_cast<float>(texture_size.height);
        const auto whole = [](float texels) { return detail::round_to_int(texels - 1.0F / 128); };
        const int x = whole(detail::lesser(uv.left, uv.right) * width);
        const int y = whole(detail::lesser(uv.top, uv.bottom) * height);
        return {x, y, whole(detail::greater(uv.left, uv.right) * width) - x,
                whole(detail::greater(uv.top, uv.bottom) * height) - y};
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

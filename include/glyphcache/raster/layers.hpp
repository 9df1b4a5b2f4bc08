// Paints the coloured layers of a glyph over one another.
#pragma once

#include "../api/artwork.hpp"
#include "blend.hpp"
#include "rasteriser.hpp"
#include "recipe.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Where layers share an edge, blending their coverage lets what lies beneath show along it. That line is one pixel
/// wide, so a small glyph is painted this many times as large, and then shrunk.
inline int layer_oversampling(Size size) {
    const int side = greater(size.width, size.height);
    return side <= 64 ? 4 : (side <= 256 ? 2 : 1);
}

/// The pixels of a picture of `size` that the outline's points span.
inline Rect pixels_spanned(const PlacedOutline& outline, Size size) {
    const Box whole = to_box({0, 0, size.width, size.height});
    Box box{whole.right, whole.bottom, 0, 0};
    for (const Point point : outline.points) {
        const float x = confine(point.x * outline.scale + outline.offset.x, whole.right);
        const float y = confine(point.y * outline.scale + outline.offset.y, whole.bottom);
        box = {lesser(box.left, x), lesser(box.top, y), greater(box.right, x), greater(box.bottom, y)};
    }
    return box.empty() ? Rect{} : intersection(touched_pixels(box), {0, 0, size.width, size.height});
}

/// Writes all of `target`, which is premultiplied RGBA. `outline` is the whole path, of which `layers` are the parts.
GLYPHCACHE_COLD inline Result<void> paint_layers(const PlacedOutline& outline, View<const ColourLayer> layers,
                                                 const Recipe& recipe, Rasteriser& rasteriser, Canvas& scratch,
                                                 MutableImageView target) {
    std::memset(target.pixels, 0, target.pitch * static_cast<std::size_t>(target.height));
    std::size_t verb = 0;
    std::size_t point = 0;
    std::int64_t pixels = 0;
    std::int64_t length = 0;
    for (const ColourLayer& layer : layers) {
        PlacedOutline part = outline;
        part.verbs = outline.verbs.slice(verb, layer.verb_end - verb);
        std::size_t points = 0;
        for (const Path::Verb each : part.verbs) points += greater<std::size_t>(static_cast<std::size_t>(each), 1);
        part.points = outline.points.slice(point, points);
        verb = layer.verb_end;
        point += points;

        const Rect rect = pixels_spanned(part, target.size());
        if (rect.empty()) continue;
        part.offset = {part.offset.x - static_cast<float>(rect.x), part.offset.y - static_cast<float>(rect.y)};
        GLYPHCACHE_TRY(rasteriser.fill(part, rect.size(), recipe.unsmoothed, scratch));
        pixels += area(rect.size());
        length += static_cast<std::int64_t>(rasteriser.length_px());
        if (pixels > std::int64_t{limits::layer_pixels} || length > std::int64_t{limits::outline_length}) {
            return Error(Errc::limit_exceeded,
                         "a glyph's %zu layers are past the limit of %zu pixels of area or %zu of outline",
                         layers.size(), limits::layer_pixels, limits::outline_length);
        }
        const Colour colour = layer.takes_text_colour ? recipe.text_colour.with_alpha(layer.colour.a) : layer.colour;
        blend_mask(target.part(rect), scratch.view(), colour);
    }
    return {};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

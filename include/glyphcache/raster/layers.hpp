// Paints the coloured layers of a glyph over one another.
#pragma once

#include "../api/artwork.hpp"
#include "blend.hpp"
#include "rasteriser.hpp"
#include "recipe.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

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

/// Takes the layers of a whole path one after another.
class LayerParts {
public:
    explicit LayerParts(const PlacedOutline& whole) : whole_(whole) {}

    PlacedOutline next(const ColourLayer& layer) {
        PlacedOutline part = whole_;
        part.verbs = whole_.verbs.slice(verb_, layer.verb_end - verb_);
        std::size_t points = 0;
        for (const Path::Verb each : part.verbs) points += greater<std::size_t>(static_cast<std::size_t>(each), 1);
        part.points = whole_.points.slice(point_, points);
        verb_ = layer.verb_end;
        point_ += points;
        return part;
    }

private:
    PlacedOutline whole_;
    std::size_t verb_ = 0;
    std::size_t point_ = 0;
};

/// Where layers share an edge, blending their coverage lets what lies beneath show along it. That line is one pixel
/// wide, so a small glyph is painted this many times as large, and then shrunk, as far as its budget allows.
GLYPHCACHE_COLD inline Result<int> layer_oversampling(const PlacedOutline& outline, View<const ColourLayer> layers,
                                                      Size size, const PaintBudget& budget) {
    float pixels = 0;
    float length_px = 0; // from point to point
    LayerParts parts(outline);
    for (const ColourLayer& layer : layers) {
        const PlacedOutline part = parts.next(layer);
        pixels += static_cast<float>(area(pixels_spanned(part, size).size()));
        for (std::size_t i = 0; i < part.points.size(); ++i) {
            const Point from = part.points[i];
            const Point to = part.points[i + 1 < part.points.size() ? i + 1 : 0];
            length_px += greater(std::fabs(to.x - from.x), std::fabs(to.y - from.y)) * outline.scale;
        }
    }
    if (pixels > budget.layer_pixels()) {
        return Error(Errc::limit_exceeded,
                     "a glyph's %zu layers are past the limit of %g square em or %zu pixels of area", layers.size(),
                     double{limits::layer_square_ems}, limits::layer_pixels);
    }
    const int side = greater(size.width, size.height);
    int times = side <= 64 ? 4 : (side <= 256 ? 2 : 1);
    const auto is_affordable = [&](float factor) {
        return pixels * factor * factor <= budget.layer_pixels() && length_px * factor <= budget.length_px();
    };
    while (times > 1 && !is_affordable(static_cast<float>(times))) times /= 2;
    return times;
}

/// Writes all of `target`, which is premultiplied RGBA. `outline` is the whole path, of which `layers` are the parts.
GLYPHCACHE_COLD inline Result<void> paint_layers(const PlacedOutline& outline, View<const ColourLayer> layers,
                                                 const Recipe& recipe, PaintBudget& budget, Rasteriser& rasteriser,
                                                 Canvas& scratch, MutableImageView target) {
    std::memset(target.pixels, 0, target.pitch * static_cast<std::size_t>(target.height));
    LayerParts parts(outline);
    for (const ColourLayer& layer : layers) {
        PlacedOutline part = parts.next(layer);
        const Rect rect = pixels_spanned(part, target.size());
        if (rect.empty()) continue;
        part.offset = {part.offset.x - static_cast<float>(rect.x), part.offset.y - static_cast<float>(rect.y)};
        GLYPHCACHE_TRY(rasteriser.fill(part, rect.size(), recipe.unsmoothed, budget, scratch));
        const Colour colour = layer.takes_text_colour ? recipe.text_colour.with_alpha(layer.colour.a) : layer.colour;
        blend_mask(target.part(rect), scratch.view(), colour);
    }
    return {};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// A text's ink bounds, and its bitmap.
#pragma once

#include "../api/bitmap.hpp"
#include "../draw/stamper.hpp"
#include "composite.hpp"
#include "text_layout.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

inline Result<void> stamp_without_cache(Registry& fonts, const Layout& layout, float scale,
                                        Callback<void(const Stamp&)> found) {
    GLYPHCACHE_TRY(validate_scale(scale));
    Target target;
    target.scale = scale;
    target.mode = ColourMode::tinted;
    target.has_mask_page = target.has_colour_page = true;
    return Stamper::walk(fonts, layout, target, Stamper::Phases::as_placed, found);
}

/// In device pixels.
inline Result<Box> ink_of(FontsState& state, const Layout& layout, float scale) {
    Box ink;
    const auto gather = [&](const Stamp& stamp) {
        const Rect rect = state.picture_maker().rect_of(state.registry(), stamp.request);
        if (!rect.empty()) ink = enclosing(ink, stamp.box_of(rect));
    };
    GLYPHCACHE_TRY(stamp_without_cache(state.registry(), layout, scale, gather));
    return ink;
}

} // namespace detail

GLYPHCACHE_API Result<Box> ink_bounds(Fonts& fonts, const TextLayout& layout, float scale) {
    const detail::Visit visit(state_of(fonts).registry());
    GLYPHCACHE_TRY(visit);
    GLYPHCACHE_TRY(detail::validate_current(fonts, layout));
    const Result<Box> ink = ink_of(state_of(fonts), *layout_of(layout), scale);
    GLYPHCACHE_TRY(ink);
    return scaled(*ink, 1 / scale);
}

GLYPHCACHE_API Result<TextBitmap> render_bitmap(Fonts& fonts, const RichText& text, const Style& style, float scale) {
    using namespace detail;
    FontsState& state = state_of(fonts);
    const Visit visit(state.registry());
    GLYPHCACHE_TRY(visit);
    FontsState::Scratch scratch(state);
    GLYPHCACHE_TRY(scratch.lay_out(text, values_of(style)));
    const Result<Box> ink = ink_of(state, scratch.layout, scale);
    GLYPHCACHE_TRY(ink);
    const Box whole{std::floor(ink->left), std::floor(ink->top), std::ceil(ink->right), std::ceil(ink->bottom)};
    TextBitmap bitmap{Image(fonts.allocator()), {-whole.left, -whole.top}, scratch.layout.metrics};
    GLYPHCACHE_TRY(bitmap.image.reset(
        {static_cast<int>(lesser(whole.width(), 2e9F)), static_cast<int>(lesser(whole.height(), 2e9F))},
        PixelFormat::rgba8));

    const MutableImageView canvas = bitmap.image.view();
    const auto paint = [&](const Stamp& stamp) {
        const PaintedPicture painted = state.picture_maker().paint(state.registry(), stamp.request);
        if (painted.rect.empty()) return;
        const Colour colour = stamp.request.quad_colour(painted.own_colours, painted.pixels.format);
        stamp.for_each_piece(painted.rect, [&](Box on_device, Box in_picture) {
            composite(canvas, moved(on_device, bitmap.origin), painted.pixels, in_picture, colour,
                      {0, 0, canvas.width, canvas.height});
        });
    };
    GLYPHCACHE_TRY(stamp_without_cache(state.registry(), scratch.layout, scale, paint));
    state.finish_painting();
    return bitmap;
}

} // namespace v0
} // namespace glyphcache

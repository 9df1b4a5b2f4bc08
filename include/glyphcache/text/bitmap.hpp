// A text's ink: where it lies, and all of it as one picture. Neither needs a page.
#pragma once

#include "../cache/picture_maker.hpp"
#include "../engine/composite.hpp"
#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {

struct TextBitmap {
    Image image;  ///< straight RGBA8, just large enough for the ink and its effects
    Point origin; ///< the pixel of the image at which the text's origin lies; whole, and perhaps outside it
    TextMetrics metrics;
};

namespace detail {

struct PaintingMemory : Attachment::Base, PictureMaker {
    using PictureMaker::PictureMaker;
};

/// Gathers the boxes of marks and, once it has a canvas, paints them.
class InkSink final : public MarkSink {
public:
    explicit InkSink(Registry& fonts)
        : fonts_(fonts), pictures_(fonts.painting_memory.get<PaintingMemory>(fonts.allocator())) {}

    static Result<Position> walk(Registry& fonts, const Layout& layout, float scale, InkSink& sink) {
        GLYPHCACHE_TRY(validate_current(fonts, layout));
        GLYPHCACHE_TRY(validate_scale(scale));
        const DrawValues everything;
        return MarkWalk(fonts, layout, {scale, ColourMode::tinted, true, true}, {}, everything).run(sink);
    }

    bool add(const Mark& mark) override {
        if (!canvas.empty()) return paint(mark);
        const Rect rect = pictures_.rect_of(fonts_, mark.request);
        if (!rect.empty()) ink = enclosing(ink, mark.box_of(rect));
        return true;
    }

    Box ink;
    MutableImageView canvas;

private:
    bool paint(const Mark& mark) {
        const PaintedPicture painted = pictures_.paint(fonts_, mark.request);
        if (painted.rect.empty()) return true;
        const ImageView picture = painted.pixels;
        const Colour colour = mark.request.quad_colour(painted.own_colours, picture.format);
        const Point corner{-std::floor(ink.left), -std::floor(ink.top)};
        mark.for_each_piece(painted.rect, [&](Box on_device, Box in_picture) {
            composite(canvas, moved(on_device, corner), picture, in_picture, colour,
                      {0, 0, canvas.width, canvas.height});
        });
        return true;
    }

    Registry& fonts_;
    PictureMaker& pictures_;
};

} // namespace detail

/// The box around all quads, effects included, of a layout drawn at (0, 0) and the given display scale, in logical
/// pixels. Nothing is rasterised. It is empty for a text with no ink.
inline Result<Box> ink_bounds(Fonts& fonts, const TextLayout& layout, float scale = 1) {
    detail::Registry& registry = registry_of(fonts);
    const detail::Registry::Visit visit(registry);
    GLYPHCACHE_TRY(visit);
    detail::InkSink sink(registry);
    GLYPHCACHE_TRY(detail::InkSink::walk(registry, layout_of(layout), scale, sink));
    return scaled(sink.ink, 1 / scale);
}

/// Paints a text with its effects into a picture of its own, for a label that never changes.
inline Result<TextBitmap> render_bitmap(Fonts& fonts, const RichText& text, const Style& style, float scale = 1) {
    using namespace detail;
    Registry& registry = registry_of(fonts);
    const Registry::Visit visit(registry);
    GLYPHCACHE_TRY(visit);
    Typesetter& typesetter = Typesetter::of(registry);
    GLYPHCACHE_TRY(typesetter.lay_out(registry, text, values_of(style), typesetter.scratch));
    InkSink sink(registry);
    GLYPHCACHE_TRY(InkSink::walk(registry, typesetter.scratch, scale, sink));

    const Box ink{std::floor(sink.ink.left), std::floor(sink.ink.top), std::ceil(sink.ink.right),
                  std::ceil(sink.ink.bottom)};
    TextBitmap bitmap{Image(fonts.allocator()), {-ink.left, -ink.top}, typesetter.scratch.metrics};
    GLYPHCACHE_TRY(
        bitmap.image.reset({static_cast<int>(lesser(ink.width(), 2e9F)), static_cast<int>(lesser(ink.height(), 2e9F))},
                           PixelFormat::rgba8));
    sink.canvas = bitmap.image.view();
    GLYPHCACHE_TRY(InkSink::walk(registry, typesetter.scratch, scale, sink));
    return bitmap;
}

} // namespace v0
} // namespace glyphcache

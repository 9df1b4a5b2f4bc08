// Drawing a text, a layout, or a run of glyphs.
#pragma once

#include "emitter.hpp"
#include "layout/typesetter.hpp"
#include "sink.hpp"
#include "text_layout.hpp"

namespace glyphcache {
inline namespace v0 {

/// A glyph that some shaper of yours has placed: its id in the style's font, and its pen from the origin.
struct RunGlyph {
    GlyphId glyph = 0;
    Point position;
};

namespace detail {

GLYPHCACHE_NOINLINE inline Result<DrawReport> lay_out_and_emit(Registry& fonts, Store& store, QuadBuffer& out,
                                                               const RichText& text, Point origin,
                                                               const StyleValues& style, const DrawValues& options) {
    Typesetter& typesetter = Typesetter::of(fonts);
    GLYPHCACHE_TRY(typesetter.lay_out(fonts, text, style, typesetter.scratch));
    return emit_layout(fonts, store, out, typesetter.scratch, origin, options);
}

inline Result<void> validate_current(const Registry& fonts, const Layout& layout) {
    if (layout.is_current(fonts)) return {};
    return Error(Errc::stale_font,
                 "the layout is empty, is from another cache, or one of its fonts has changed: lay it out again");
}

/// The run as one line on the origin's baseline, with each glyph a cluster.
inline Result<void> lay_out_run(Registry& fonts, View<const RunGlyph> glyphs, StyleValues style, Layout& layout) {
    if (glyphs.size() > limits::text_units)
        return Error(Errc::limit_exceeded, "the run has more than %zu glyphs", limits::text_units);
    style.anchor = Anchor::baseline;
    style.underline = style.strike_through = false;
    GLYPHCACHE_TRY(Typesetter::of(fonts).lay_out(fonts, TextView(), style, layout));
    float furthest = 0;
    for (const RunGlyph& glyph : glyphs) {
        GLYPHCACHE_TRY(fonts.face(style.font).validate_id(glyph.glyph));
        GLYPHCACHE_TRY(validate_numbers(
            {as_coordinate("a glyph's x", glyph.position.x), as_coordinate("a glyph's y", glyph.position.y)}));
        const auto face = static_cast<std::uint16_t>(Registry::index_of(style.font));
        layout.items.push_back({static_cast<double>(glyph.position.x),
                                0,
                                0,
                                {0, glyph.position.y},
                                0,
                                glyph.glyph,
                                0,
                                face,
                                Item::visible | Item::starts_cluster});
        furthest = greater(furthest, std::fabs(glyph.position.y));
    }
    layout.lines[0].end_item = static_cast<std::uint32_t>(glyphs.size());
    layout.clusters = glyphs.size();
    layout.reach += static_cast<double>(furthest);
    return {};
}

} // namespace detail

/// Lays a text out and appends its quads to `sink`, in painter's order, rasterising what isn't cached.
/// `sink` is a batch of any form, or anything that can be called with a `const Quad&`. `origin` is the top left of the
/// first line's box, unless the style aligns or anchors otherwise. After an error, the sink has been given nothing.
template <class Sink>
Result<DrawReport> draw(Cache& cache, Sink&& sink, const RichText& text, Point origin, const Style& style,
                        const DrawOptions& options = {}) {
    using namespace detail;
    return draw_into(cache, sink, [&](Registry& fonts, Store& store, QuadBuffer& out) -> Result<DrawReport> {
        return lay_out_and_emit(fonts, store, out, text, origin, values_of(style), values_of(options));
    });
}

/// The same for a text that is laid out already. Going on from a cursor then costs only what is drawn.
template <class Sink>
Result<DrawReport> draw(Cache& cache, Sink&& sink, const TextLayout& layout, Point origin,
                        const DrawOptions& options = {}) {
    using namespace detail;
    return draw_into(cache, sink, [&](Registry& fonts, Store& store, QuadBuffer& out) -> Result<DrawReport> {
        GLYPHCACHE_TRY(validate_current(fonts, layout_of(layout)));
        return emit_layout(fonts, store, out, layout_of(layout), origin, values_of(options));
    });
}

/// The same for glyphs that are placed already. The style gives font, size, colour, effects and crispness.
template <class Sink>
Result<DrawReport> draw_glyphs(Cache& cache, Sink&& sink, View<const RunGlyph> glyphs, Point origin, const Style& style,
                               const DrawOptions& options = {}) {
    using namespace detail;
    return draw_into(cache, sink, [&](Registry& fonts, Store& store, QuadBuffer& out) -> Result<DrawReport> {
        Layout& layout = Typesetter::of(fonts).scratch;
        GLYPHCACHE_TRY(lay_out_run(fonts, glyphs, values_of(style), layout));
        return emit_layout(fonts, store, out, layout, origin, values_of(options));
    });
}

} // namespace v0
} // namespace glyphcache

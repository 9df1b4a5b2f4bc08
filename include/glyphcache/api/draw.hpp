// Drawing a text, a layout, or a run of glyphs.
#pragma once

#include "cache.hpp"
#include "detail/destination.hpp"
#include "draw_options.hpp"
#include "text_layout.hpp"

namespace glyphcache {
inline namespace v0 {

/// A glyph that some shaper of yours has placed: its id in the style's font, and its pen from the origin.
struct RunGlyph {
    GlyphId glyph = 0;
    Point position;
};

namespace detail {
Result<DrawReport> draw_text(Cache& cache, const Destination& to, const RichText& text, Point origin,
                             const Style& style, const DrawOptions& options);
Result<DrawReport> draw_field_text(Cache& cache, const Destination& to, const RichText& text, Point origin,
                                   const Style& style, const DrawOptions& options);
Result<DrawReport> draw_layout(Cache& cache, const Destination& to, const TextLayout& layout, Point origin,
                               const DrawOptions& options);
Result<DrawReport> draw_run(Cache& cache, const Destination& to, View<const RunGlyph> glyphs, Point origin,
                            const Style& style, const DrawOptions& options);
} // namespace detail

/// Lays a text out and appends its quads to `sink`, in painter's order, rasterising what isn't cached.
/// `sink` is a batch of any form, or anything that can be called with a `const Quad&` or a `const CornerQuad&`.
/// `origin` is the top left of the first line's box, unless the style aligns or anchors otherwise. After an error, the
/// sink has been given nothing.
template <class Sink>
Result<DrawReport> draw(Cache& cache, Sink&& sink, const RichText& text, Point origin, const Style& style,
                        const DrawOptions& options = {}) {
    if constexpr (std::is_base_of_v<FieldBatch, std::decay_t<Sink>>)
        return detail::draw_field_text(cache, detail::destination_of(sink), text, origin, style, options);
    else
        return detail::draw_text(cache, detail::destination_of(sink), text, origin, style, options);
}

/// The same for a text that is laid out already. Going on from a cursor then costs only what is drawn.
template <class Sink>
Result<DrawReport> draw(Cache& cache, Sink&& sink, const TextLayout& layout, Point origin,
                        const DrawOptions& options = {}) {
    return detail::draw_layout(cache, detail::destination_of(sink), layout, origin, options);
}

/// The same for glyphs that are placed already. The style gives font, size, colour, effects and crispness.
template <class Sink>
Result<DrawReport> draw_glyphs(Cache& cache, Sink&& sink, View<const RunGlyph> glyphs, Point origin, const Style& style,
                               const DrawOptions& options = {}) {
    return detail::draw_run(cache, detail::destination_of(sink), glyphs, origin, style, options);
}

} // namespace v0
} // namespace glyphcache

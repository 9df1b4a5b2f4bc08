// Step 1 of layout: a text and its spans become runs, each of one resolved style.
#pragma once

#include "field_reach.hpp"
#include "layout.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline Result<void> validate_text(const RichText& rich) {
    if (rich.text.size() > limits::text_units)
        return Error(Errc::limit_exceeded, "the text is longer than the limit of %zu code units", limits::text_units);
    if (rich.spans.size() > limits::spans)
        return Error(Errc::limit_exceeded, "the text has more than %zu spans", limits::spans);
    return {};
}

/// Returns whether they all differ from `base` in colour alone.
GLYPHCACHE_NOINLINE inline Result<bool> validate_spans(const Registry& fonts, const RichText& rich,
                                                       const StyleValues& base) {
    std::size_t reached = 0;
    const StyleValues* valid = &base;
    for (const Span& span : rich.spans) {
        if (span.begin < std::exchange(reached, span.end) || span.end < span.begin || span.end > rich.text.size()) {
            return Error(Errc::invalid_value,
                         "the span from %zu to %zu is backwards, overlaps the one before, or leaves the text",
                         span.begin, span.end);
        }
        const StyleValues& style = values_of(span.style);
        if (same_but_colour(style, *valid, valid->font)) continue;
        GLYPHCACHE_TRY(validate_style(fonts, style));
        valid = &style;
    }
    return valid == &base;
}

/// The index of a valid style among the layout's. Texts mostly go back and forth between a few, so only the first and
/// the latest are searched.
inline std::uint32_t resolve_span_style(Registry& fonts, const StyleValues& style, Layout& layout) {
    constexpr std::size_t searched = 6;
    if (layout.styles[0].serves(style)) return 0;
    const std::size_t count = layout.styles.size();
    for (std::size_t index = count - 1; index > 0 && index + searched >= count; --index) {
        if (layout.styles[index].serves(style)) return static_cast<std::uint32_t>(index);
    }
    const ResolvedStyle& added = layout.styles.push_back(ResolvedStyle(fonts, style));
    layout.style_reach = greater(layout.style_reach, added.reach);
    layout.tallest = greater(layout.tallest, magnitude(added.box.above));
    layout.layers |= added.layers;
    return static_cast<std::uint32_t>(count);
}

inline std::uint32_t style_of_span(Registry& fonts, const StyleValues& style, Layout& layout) {
    if (GLYPHCACHE_LIKELY(style.field.kind == FieldKind::none)) return resolve_span_style(fonts, style, layout);
    return resolve_span_style(fonts, with_range_for_effects(style, layout.styles[0].values), layout);
}

GLYPHCACHE_NOINLINE inline void add_span_runs(Registry& fonts, View<const Span> spans, bool only_colours,
                                              Layout& layout) {
    const auto narrow = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
    layout.runs.reserve(2 * spans.size() + 1);
    StyleRun* next = layout.runs.data();
    const Colour base_colour = layout.styles[0].values.colour;
    std::size_t reached = 0;
    for (std::size_t index = 0; index < spans.size(); ++index) {
        const Span& span = spans[index];
        if (span.begin != std::exchange(reached, span.end))
            *next++ = {narrow(span.begin), StyleRun::open, 0, 0, base_colour};
        const std::uint32_t style = only_colours ? 0 : style_of_span(fonts, values_of(span.style), layout);
        *next++ = {narrow(span.end), StyleRun::open, style, narrow(index + 1), span.style.colour()};
    }
    layout.runs.set_size(static_cast<std::size_t>(next - layout.runs.data()));
}

/// Empties the layout, and gives it its styles and runs. Bad input leaves it as it was.
inline Result<void> begin_layout(Registry& fonts, const RichText& rich, const StyleValues& style, Layout& layout) {
    GLYPHCACHE_TRY(validate_text(rich));
    // One label after another is in the same style, which then needs no checking or looking up.
    const bool same_style = layout.fonts_identity == fonts.identity() && layout.fonts_revision == fonts.revision() &&
                            layout.styles[0].serves(style);
    if (!same_style) GLYPHCACHE_TRY(validate_style(fonts, style));
    const Result<bool> only_colours = rich.spans.empty() ? true : validate_spans(fonts, rich, style);
    GLYPHCACHE_TRY(only_colours);

    layout.styles.truncate(same_style ? 1 : 0);
    if (!same_style) layout.styles.push_back(ResolvedStyle(fonts, style));
    ResolvedStyle& base = layout.styles[0];
    base.values.colour = style.colour;
    base.values.code = style.code;
    layout.style_reach = base.reach;
    layout.tallest = magnitude(base.box.above);
    layout.layers = base.layers;
    layout.longest_nudge = 0;
    layout.clusters = 0;
    layout.fonts_identity = 0;
    layout.items.clear();
    layout.nudges.clear();
    layout.levels.clear();
    layout.lines.clear();
    layout.runs.clear();
    if (!rich.spans.empty()) add_span_runs(fonts, rich.spans, *only_colours, layout);
    layout.runs.push_back({StyleRun::open, StyleRun::open, 0, 0, style.colour});
    return {};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

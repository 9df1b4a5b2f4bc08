// The drawing calls.
#pragma once

#include "../api/draw.hpp"
#include "../draw/label.hpp"
#include "../layout/placed_run.hpp"
#include "cache_state.hpp"
#include "text_layout.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

using AddQuads = Callback<Result<DrawReport>(const Easel&, QuadBuffer&)>;

/// A callable gets its quads afterwards, from a batch of ours.
GLYPHCACHE_NOINLINE inline Result<DrawReport> draw_for_callable(Cache& cache, const Destination& to,
                                                                AddQuads add_quads) {
    CacheState& state = state_of(cache);
    AnyBatch& batch = to.kernels->form == Form::instance ? state.batch_for_sinks() : state.batch_for_texts(false);
    Result<DrawReport> report = add_quads(state.easel(registry_of(cache), to.kernels), buffer_of(batch));
    to.deliver(to, batch);
    state.finish_with(buffer_of(batch));
    return report;
}

/// Runs `add_quads(easel, buffer)` under a Visit.
template <class AddFn>
GLYPHCACHE_INLINE Result<DrawReport> draw_into(Cache& cache, const Destination& to, AddFn add_quads) {
    const Visit visit(registry_of(cache));
    if (GLYPHCACHE_UNLIKELY(!visit)) return Visit::error();
    if (GLYPHCACHE_UNLIKELY(!to.batch)) return draw_for_callable(cache, to, AddFn(add_quads));
    return add_quads(state_of(cache).easel(registry_of(cache), to.kernels), buffer_of(*to.batch));
}

inline Result<DrawReport> add_layout(const Easel& easel, QuadBuffer& out, const Layout& layout, Point origin,
                                     const DrawValues& options, Vector<EntryId>* used = nullptr) {
    if (!is_valid_drawing(origin, options)) return invalid_drawing(origin, options);
    if (GLYPHCACHE_UNLIKELY(layout.has_fields()) && !easel.kernels->fields) return needs_field_batch();
    if (GLYPHCACHE_UNLIKELY(options.motion_code))
        return options.motion_code->add_layout(easel, out, layout, origin, options, used);
    if (GLYPHCACHE_UNLIKELY(easel.kernels->fields))
        return easel.kernels->fields->add_layout(easel, out, layout, origin, options, used);
    if (GLYPHCACHE_UNLIKELY(easel.add_effects) && layout.layers != 1U << fill_layer && !options.stops_when_full)
        return easel.add_effects(easel, out, layout, origin, options, used);
    Emitter emitter(easel, out, options, used);
    GLYPHCACHE_TRY(emitter.add_layout(layout, origin));
    return emitter.report();
}

/// For a text that has been edited, or that has a very long line.
GLYPHCACHE_NOINLINE inline Result<DrawReport> add_excerpt(FontsState& fonts, const Easel& easel, QuadBuffer& out,
                                                          KeptLayout& kept, Point origin, const DrawValues& options,
                                                          Vector<EntryId>* used) {
    if (!is_valid_drawing(origin, options)) return invalid_drawing(origin, options);
    if (!options.clipped || (options.motion_code && options.motion().values.has_hook))
        return add_layout(easel, out, whole_layout(kept), origin, options, used);
    const Overview overview = kept.overview();
    const double reach = overview.reach + 4 / double{easel.store.target().scale};
    const double margin = reach + overview.tallest;
    const Box clip = options.clip;
    const std::size_t first = kept.line_at_height(double{clip.top} - double{origin.y} - margin).number;
    const std::size_t last =
        greater(first, kept.line_at_height(double{clip.bottom} - double{origin.y} + margin).number);
    // A typewriter counts the clusters from the start of its line.
    const bool cuts_lines = options.reveal >= overview.clusters;
    bool pays = static_cast<bool>(kept.edited);
    for (std::size_t number = first; !pays && cuts_lines && number <= last; ++number)
        pays = PenIndex::is_long(kept.whole.layout.lines[number]);
    if (!pays) return add_layout(easel, out, kept.whole.layout, origin, options, used);

    const Extent window{double{clip.left} - double{origin.x} - reach, double{clip.right} - double{origin.x} + reach};
    FontsState::Scratch scratch(fonts);
    Excerpt::make(kept, first, last + 1, cuts_lines ? window : any_width, scratch.layout);
    return add_layout(easel, out, scratch.layout, origin, options, used);
}

GLYPHCACHE_INLINE Result<DrawReport> add_kept(FontsState& fonts, const Easel& easel, QuadBuffer& out, KeptLayout& kept,
                                              Point origin, const DrawValues& options,
                                              Vector<EntryId>* used = nullptr) {
    if (GLYPHCACHE_UNLIKELY(kept.edited || !kept.whole.pens.empty()))
        return add_excerpt(fonts, easel, out, kept, origin, options, used);
    return add_layout(easel, out, kept.whole.layout, origin, options, used);
}

/// The part of a text that a clip can show.
inline Demand demand_for(Point origin, const DrawValues& options, float scale) {
    Demand demand;
    if (!options.clipped || !is_valid_drawing(origin, options)) return demand;
    if (options.motion_code && options.motion().values.needs_whole_text()) return demand;
    const double slack = 4 / double{scale}; // for snapping
    demand.bottom = double{options.clip.bottom} - double{origin.y} + slack;
    if (options.counts()) return demand;
    demand.top = double{options.clip.top} - double{origin.y} - slack;
    demand.right = double{options.clip.right} - double{origin.x} + slack;
    return demand;
}

GLYPHCACHE_NOINLINE inline Result<DrawReport> lay_out_and_add(FontsState& fonts, const Easel& easel, QuadBuffer& out,
                                                              const RichText& text, Point origin,
                                                              const StyleValues& style, const DrawValues& options) {
    FontsState::Scratch scratch(fonts);
    GLYPHCACHE_TRY(scratch.lay_out(text, style, demand_for(origin, options, easel.store.target().scale)));
    return add_layout(easel, out, scratch.layout, origin, options);
}

/// The typesetter finishes each line at which the short cut stops, and the short cut goes on with the next.
GLYPHCACHE_NOINLINE inline Result<DrawReport> finish_label(FontsState& fonts, const Easel& easel, QuadBuffer& out,
                                                           Label& label, std::size_t first) {
    FontsState::Scratch scratch(fonts);
    Emitter emitter(easel, out, label.options);
    Demand demand = demand_for(label.origin, label.options, easel.store.target().scale);
    demand.rest = &label.at;
    do {
        // The label's style has been checked, and an unshaped line cannot fail otherwise.
        GLYPHCACHE_TRY(scratch.lay_out(label.view(), label.style, demand));
        GLYPHCACHE_TRY(emitter.add_layout(scratch.layout, label.origin, true));
        const Paragraph& finished = fonts.typesetter().last_paragraph();
        if (finished.is_last()) break;
        label.table = easel.tables.find_fill(easel.fonts, easel.store, label.style);
        label.at.paragraph_begin = finished.next;
        label.at.line_top += label.table->box.pitch(label.style.line_spacing);
    } while (!draw_label(easel, out, label));
    DrawReport report = emitter.report();
    report.quads = out.size() - first;
    return report;
}

/// Written in place, since copying what was just stored in small pieces stalls the processor.
GLYPHCACHE_INLINE Result<DrawReport> report_of(std::size_t quads) {
    Result<DrawReport> report{std::in_place};
    report->quads = quads;
    return report;
}

/// Takes the short cut if it can.
struct TextAdder {
    GLYPHCACHE_INLINE Result<DrawReport> operator()(const Easel& easel, QuadBuffer& out) const {
        if (GLYPHCACHE_LIKELY(is_label(text, style, origin, options))) {
            const Colour colour = faded(style.colour, style.opacity);
            QuadTable* table =
                GLYPHCACHE_LIKELY(colour.a != 0) ? easel.tables.find_fill(easel.fonts, easel.store, style) : nullptr;
            if (GLYPHCACHE_LIKELY(table) && stays_level(*table->characters, text.text)) {
                Label label(text.text, style, options, origin, colour, table);
                if (GLYPHCACHE_UNLIKELY((style.unusual & measured_label_options) != 0) && !place_label(label))
                    return lay_out_and_add(fonts, easel, out, text, origin, style, options);
                const std::size_t first = out.size();
                easel.store.note_handed_out();
                out.begin_layer();
                if (GLYPHCACHE_LIKELY(draw_label(easel, out, label))) return report_of(out.size() - first);
                return finish_label(fonts, easel, out, label, first);
            }
        }
        if (has_emphasis(style)) return style.code.add_emphasised(TextAdder(*this), easel, out);
        if (options.motion_code)
            return options.motion_code->add_text({fonts, text, origin, style, options}, easel, out);
        return lay_out_and_add(fonts, easel, out, text, origin, style, options);
    }

    FontsState& fonts;
    const RichText& text;
    Point origin;
    const StyleValues& style;
    const DrawValues& options;
};

GLYPHCACHE_API const Kernels* indexed_kernels() { return &kernels_of<Form::indexed>; }
GLYPHCACHE_API const Kernels* triangle_kernels() { return &kernels_of<Form::triangles>; }
GLYPHCACHE_API const Kernels* instance_kernels() { return &kernels_of<Form::instance>; }

GLYPHCACHE_API Result<DrawReport> draw_text(Cache& cache, const Destination& to, const RichText& text, Point origin,
                                            const Style& style, const DrawOptions& options) {
    return draw_into(cache, to, TextAdder{state_of(cache.fonts()), text, origin, values_of(style), values_of(options)});
}

GLYPHCACHE_API Result<DrawReport> draw_layout(Cache& cache, const Destination& to, const TextLayout& layout,
                                              Point origin, const DrawOptions& options) {
    return draw_into(cache, to, [&](const Easel& easel, QuadBuffer& out) -> Result<DrawReport> {
        GLYPHCACHE_TRY(validate_current(cache.fonts(), layout));
        return add_kept(state_of(cache.fonts()), easel, out, *kept_of(layout), origin, values_of(options));
    });
}

GLYPHCACHE_API Result<DrawReport> draw_run(Cache& cache, const Destination& to, View<const RunGlyph> glyphs,
                                           Point origin, const Style& style, const DrawOptions& options) {
    return draw_into(cache, to, [&](const Easel& easel, QuadBuffer& out) -> Result<DrawReport> {
        FontsState::Scratch scratch(state_of(cache.fonts()));
        GLYPHCACHE_TRY(lay_out_run(easel.fonts, glyphs, values_of(style), scratch.layout));
        return add_layout(easel, out, scratch.layout, origin, values_of(options));
    });
}

} // namespace detail

GLYPHCACHE_API Result<void> DrawReport::status() const {
    using detail::Fetched;
    if (dropped > too_large || !cursor.done())
        return left_out(Fetched::atlas_full, detail::greater<std::size_t>(dropped - too_large, 1), full_of_colours);
    if (too_large != 0) return left_out(Fetched::too_large, too_large);
    if (deferred != 0) return left_out(Fetched::over_budget, deferred);
    return {};
}

GLYPHCACHE_API Result<void> require_complete(const Result<DrawReport>& drawn) {
    return drawn ? drawn->status() : drawn.error();
}

} // namespace v0
} // namespace glyphcache

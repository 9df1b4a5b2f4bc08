// The code of distance fields, which only a FieldBatch or Style::field reaches.
#pragma once

#include "../draw/field_emitter.hpp"
#include "../draw/field_label.hpp"
#include "../draw/stamper.hpp"
#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A visitor of LayerWalk that names the pictures which a FieldEmitter would fetch.
class FieldStamper {
public:
    static Result<void> walk(Registry& fonts, Store& store, const Layout& layout, Callback<void(const Stamp&)> found) {
        FieldStamper stamper(fonts, store, found);
        const DrawValues options;
        GLYPHCACHE_TRY(LayerWalk<FieldStamper>(fonts, layout, store.target().scale, {}, options, stamper).run());
        return stamper.failure_;
    }

    static void begin_layer() {}

    Result<void> choose(const Brush& brush) {
        brush_ = brush;
        return is_plain() ? plain_.choose(brush) : field_brush().validate();
    }

    std::size_t add_glyphs(const Layout& layout, const GlyphStretch& stretch) {
        if (is_plain()) return plain_.add_glyphs(layout, stretch);
        for (std::size_t index = stretch.first; index < stretch.end; ++index) {
            const Item& item = layout.items[index];
            if (!item.visible() || fonts_.characters(brush_->font)[item.character()].is_bare_space()) continue;
            const Result<FieldSource> source = field_brush().source_of(item.character());
            if (!source) {
                failure_ = source.error();
                return index;
            }
            found_({source->request, {}, 0, index});
        }
        return stretch.end;
    }

    bool add_bar(const Bar& bar) {
        if (is_plain()) return plain_.add_bar(bar);
        Stamp stamp;
        static_cast<void>(field_brush().bar_of(bar, stamp));
        found_(stamp);
        return true;
    }

private:
    FieldStamper(Registry& fonts, Store& store, Callback<void(const Stamp&)> found)
        : fonts_(fonts), store_(store), found_(found), plain_(fonts, store.target(), Stamper::Phases::all, found) {}

    [[nodiscard]] bool is_plain() const { return brush_->field->kind == FieldKind::none; }
    [[nodiscard]] FieldBrush field_brush() const { return {fonts_, store_, *brush_}; }

    Registry& fonts_;
    Store& store_;
    Callback<void(const Stamp&)> found_;
    Stamper plain_;
    std::optional<Brush> brush_;
    Result<void> failure_;
};

inline Result<DrawReport> add_field_layout(const Easel& easel, QuadBuffer& out, const Layout& layout, Point origin,
                                           const DrawValues& options, Vector<EntryId>* used) {
    FieldEmitter emitter(easel, out, options, used);
    return emitter.add_layout(layout, origin, emitter);
}

GLYPHCACHE_API Result<void> field_picture(Painter& painter, const PaintInput& input) {
    return Painter::field(painter, input);
}

GLYPHCACHE_API const Kernels* field_kernels() {
    static constexpr FieldCode code{add_field_layout, FieldStamper::walk, draw_field_text};
    // Ordinary glyphs all take the Emitter's way for one at a time.
    static constexpr Kernels kernels{
        Form::field, [](Emitter&, const Item*, GlyphStretch& stretch) { return stretch.first; }, {}, &code};
    return &kernels;
}

GLYPHCACHE_API Result<DrawReport> draw_field_text(Cache& cache, const Destination& to, const RichText& text,
                                                  Point origin, const Style& style, const DrawOptions& options) {
    return draw_into(cache, to, [&](const Easel& easel, QuadBuffer& out) {
        const std::size_t first = out.size();
        if (draw_field_label(easel, out, text, origin, values_of(style), values_of(options)))
            return report_of(out.size() - first);
        return lay_out_and_add(state_of(cache.fonts()), easel, out, text, origin, values_of(style), values_of(options));
    });
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Step 4: turns placed glyphs into quads, fetching the pictures that aren't ready and trimming them to the clip.
#pragma once

#include "culling.hpp"
#include "layer_walk.hpp"
#include "quad_writer.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline void tally(Fetched fetched, DrawReport& report) {
    report.dropped += fetched.outcome == Fetched::atlas_full || fetched.outcome == Fetched::too_large;
    report.too_large += fetched.outcome == Fetched::too_large;
    report.deferred += fetched.outcome == Fetched::over_budget;
    report.damaged += fetched.damaged;
    report.full_of_colours |= fetched.full_of_colours;
}

struct Easel;
/// Adds all that valid options show of a layout. `used`, if given, gets the entry behind each quad.
using AddLayoutFn = Result<DrawReport> (*)(const Easel&, QuadBuffer&, const Layout&, Point origin, const DrawValues&,
                                           Vector<EntryId>* used);

/// What drawing works with. A Visit is held, and the store and the tables have followed the fonts.
struct Easel {
    Registry& fonts;
    Store& store;
    QuadTables& tables;
    Vector<Box>& nearby_occluders;
    AddLayoutFn add_effects; ///< for text with effects, while a budget or jobs can put pictures off; otherwise null
};

/// A visitor of LayerWalk. The kernel takes glyphs that are ready and wholly in view; any other is added out of line,
/// and the kernel goes on after it.
class Emitter {
public:
    /// The options are valid. `used`, if given, gets the entry behind each quad. With When::if_ready, it stops at the
    /// first picture that is not.
    Emitter(const Easel& easel, QuadBuffer& out, const DrawValues& options, Vector<EntryId>* used = nullptr,
            When when = When::now)
        : fonts_(easel.fonts), store_(easel.store), tables_(easel.tables), out_(out), options_(options), used_(used),
          culling_(options, easel.nearby_occluders), scale_(double{store_.target().scale}),
          to_logical_(1 / store_.target().scale), first_(out.size()), when_(when) {}

    /// Adds all that the options show of a layout. After an error, the batch is as it was when the emitter was made.
    GLYPHCACHE_NOINLINE Result<void> add_layout(const Layout& layout, Point origin, bool continues_layer = false) {
        if (!layout.items.empty()) GLYPHCACHE_TRY(store_.begin_drawing(fonts_));
        const Result<Position> reached =
            LayerWalk<Emitter>(fonts_, layout, store_.target().scale, origin, options_, *this).run(continues_layer);
        if (!reached) out_.truncate(first_);
        GLYPHCACHE_TRY(reached);
        report_.cursor = Cursor(*reached);
        return {};
    }

    [[nodiscard]] DrawReport report() const {
        DrawReport report = report_;
        report.quads = out_.size() - first_;
        return report;
    }

    /// With a cursor, the order must not depend on where the passes end.
    void begin_layer() { options_.stops_when_full ? out_.keep_order() : out_.begin_layer(); }

    GLYPHCACHE_INLINE Result<void> choose(const Brush& brush) {
        table_ = tables_.find(fonts_, store_, brush);
        if (GLYPHCACHE_UNLIKELY(!table_)) return Brush(brush).request(store_.target()).error();
        code_ = brush.code;
        colour_ = brush.colour;
        snapping_ = brush.snapping;
        return {};
    }

    GLYPHCACHE_INLINE std::size_t add_glyphs(const Layout& layout, GlyphStretch stretch) {
        const Form form = out_.form();
        const auto write = form == Form::indexed    ? &Emitter::write_ready<Form::indexed>
                           : form == Form::instance ? &Emitter::write_ready<Form::instance>
                                                    : &Emitter::write_ready<Form::triangles>;
        for (; stretch.first < stretch.end; ++stretch.first) {
            stretch.first = (this->*write)(layout.items.data(), stretch);
            if (stretch.first == stretch.end || !add_other(layout, stretch)) break;
        }
        return stretch.first;
    }

    GLYPHCACHE_NOINLINE bool add_bar(const Bar& bar) {
        const Stamp stamp = stamp_for(request(), snapping_, bar);
        if (options_.culls() && hides(stamp.box_of(store_.rect_of(fonts_, stamp.request)))) return true;
        const Fetched fetched = fetch(stamp.request);
        if (fetched.entry == 0) return !stops(fetched);
        Quad quad = store_.quad_of(fetched.entry, stamp.request);
        const Box texels = to_box(store_.texture_rect(fetched.entry));
        if (used_) used_->push_back(fetched.entry);
        stamp.for_each_piece(store_.picture_rect(fetched.entry), [&](Box on_device, Box in_picture) {
            quad.box = scaled(on_device, to_logical_);
            quad.uv = to_uv(moved(in_picture, {texels.left, texels.top}), quad.texture_size);
            add(quad);
        });
        return true;
    }

    // The steps of adding one picture, which grids of cells take too.

    [[nodiscard]] Culling& culling() { return culling_; }

    /// Every miss of every drawing call comes through here.
    GLYPHCACHE_NOINLINE Fetched fetch(const Request& wanted) {
        const Fetched fetched = store_.fetch(fonts_, wanted, when_);
        tables_.follow(store_);
        if (stops(fetched)) return fetched;
        store_.count(fetched);
        tally(fetched, report_);
        return fetched;
    }

    GLYPHCACHE_NOINLINE void add(Quad quad) {
        if (options_.clipped) {
            if (intersection(quad.box, options_.clip).empty()) return;
            trim(quad.box, quad.uv, options_.clip);
        }
        out_.add(quad);
    }

private:
    [[nodiscard]] bool stops(Fetched fetched) const {
        if (fetched.outcome == Fetched::over_budget) return when_ == When::if_ready;
        // A cursor that waited for room that pins hold would never get further.
        return options_.stops_when_full && fetched.outcome == Fetched::atlas_full && !store_.room().only_pins_stay();
    }
    bool hides(Box on_device) { return culling_.hides(scaled(on_device, to_logical_)); }
    [[nodiscard]] Request request() const { return table_->request.in_colour(colour_).with_code(*code_); }

    /// The kernel. Returns the first item that it did not take.
    template <Form F> GLYPHCACHE_NOINLINE std::size_t write_ready(const Item* items, const GlyphStretch& stretch) {
        const std::size_t count = stretch.end - stretch.first;
        const float baseline = snapping_.whole(stretch.baseline);
        const Edges clear =
            Edges::of(culling_.has_occluders() ? clear_of_occluders(items, stretch, baseline) : culling_.clip());
        if (used_) used_->reserve(used_->size() + count);
        EntryId* used = used_ ? used_->end() : nullptr;
        std::uint8_t* const start = out_.reserve(count);
        QuadWriter<F> writer(tables_, *table_, store_, colour_, to_logical_, start);
        writer.begin_line(baseline);

        const Snapping snapping = snapping_;
        const double scale = scale_;
        const double x = stretch.x;
        const std::uint64_t phases = table_->phases;
        const std::uint64_t cell_count = table_->cell_count;
        const Item* item = items + stretch.first;
        for (const Item* const end = item + count; item != end; ++item) {
            const DevicePen pen = snapping.pen(item->x() * scale + x);
            const std::uint64_t cell = item->glyph * phases + pen.phase;
            if (GLYPHCACHE_UNLIKELY(cell >= cell_count)) break;
            const ReadyQuad& quad = writer.quad_of(static_cast<std::size_t>(cell));
            if (GLYPHCACHE_UNLIKELY(!writer.takes(quad))) break;
            const Edges box = writer.box_of(quad, pen.x);
            if (GLYPHCACHE_UNLIKELY(!box.inside(clear))) {
                Box edges;
                box.store(reinterpret_cast<std::uint8_t*>(&edges));
                if (intersection(edges, culling_.clip()).empty()) continue;
                break;
            }
            if (used) *used++ = quad.entry;
            writer.write(quad, box);
        }

        if (used) used_->set_size(static_cast<std::size_t>(used - used_->data()));
        const std::size_t quads = writer.quads_since(start);
        out_.commit(quads, table_->texture);
        store_.count_hits(quads);
        return static_cast<std::size_t>(item - items);
    }

    GLYPHCACHE_NOINLINE Box clear_of_occluders(const Item* items, const GlyphStretch& stretch, float baseline) {
        return culling_.clear_from(static_cast<float>(items[stretch.first].x() * scale_ + stretch.x) * to_logical_,
                                   (baseline + table_->ink_top) * to_logical_,
                                   (baseline + table_->ink_bottom) * to_logical_);
    }

    /// Adds the stretch's first item. False if a cursor stops at it.
    GLYPHCACHE_NOINLINE bool add_other(const Layout& layout, const GlyphStretch& stretch) {
        const Item& item = layout.items[stretch.first];
        const Point shift = layout.shift_of(stretch.first);
        const DevicePen pen = snapping_.pen((item.x() + double{shift.x}) * scale_ + stretch.x);
        const Point at{pen.x, snapping_.whole(stretch.baseline + double{shift.y} * scale_)};
        const std::uint32_t place =
            tables_.quad_for(*table_, std::size_t{item.character()} * table_->phases + pen.phase);
        ReadyQuad quad = tables_.quads()[place];
        if (GLYPHCACHE_UNLIKELY(quad.finish == ReadyQuad::unfilled)) {
            Fetched fetched;
            if (item.visible() && !(*table_->characters)[item.character()].is_bare_space()) {
                const Request wanted =
                    request_for(request(), *table_->characters, item.character(), pen.phase, table_->phases);
                const Rect picture = options_.culls() ? store_.rect_of(fonts_, wanted) : Rect();
                if (!picture.empty() && hides(moved(to_box(picture), at))) return true;
                fetched = fetch(wanted);
            }
            quad = tables_.fill(*table_, place, store_, fetched);
            if (quad.shows == 0) return !stops(fetched);
        } else if (quad.shows == 0) {
            tables_.refinish_blank(*table_, place);
            return true;
        } else {
            if (options_.culls() && hides(moved(quad.box, at))) return true;
            store_.touch(quad.entry);
            store_.count_hits(1);
        }
        if (used_) used_->push_back(quad.entry);
        if (quad.finish != table_->finish) QuadTables::set_finish(*table_, store_, quad.finish);
        const Texture& texture = table_->texture;
        add({texture.page, texture.format, texture.size, scaled(moved(quad.box, at), to_logical_), quad.uv,
             table_->quad_colour(colour_)});
        return true;
    }

    Registry& fonts_;
    Store& store_;
    QuadTables& tables_;
    QuadBuffer& out_;
    const DrawValues& options_;
    Vector<EntryId>* used_;
    Culling culling_;
    double scale_;
    float to_logical_;
    std::size_t first_;
    When when_;
    DrawReport report_;
    QuadTable* table_ = nullptr; // these four are of the brush
    const EffectCode* code_ = nullptr;
    Colour colour_;
    Snapping snapping_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

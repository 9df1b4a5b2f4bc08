// Step 4: turns placed glyphs into quads, fetching the pictures that aren't ready and trimming them to the clip.
#pragma once

#include "../api/detail/callback.hpp"
#include "../api/draw.hpp"
#include "culling.hpp"
#include "layer_walk.hpp"
#include "page_sorter.hpp"
#include "pose.hpp"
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
struct FieldCode;
struct Label;
class Emitter;

/// The loops that write one form of quad. A call names those of its sink, so a program compiles only the forms that it
/// uses.
struct Kernels {
    Form form;
    std::size_t (*write_ready)(Emitter&, const Item*, GlyphStretch&);
    bool (*write_label[3])(const Easel&, QuadBuffer&, Label&); ///< by Care
    const FieldCode* fields = nullptr;                         ///< for a FieldBatch, which does without `write_label`
};

/// Adds all that valid options show of a layout. `used`, if given, gets the entry behind each quad.
using AddLayoutFn = Result<DrawReport> (*)(const Easel&, QuadBuffer&, const Layout&, Point origin, const DrawValues&,
                                           Vector<EntryId>* used);

/// What takes the place of the usual code for a FieldBatch, or for a layout that has fields.
struct FieldCode {
    AddLayoutFn add_layout;
    Result<void> (*stamp)(Registry&, Store&, const Layout&, Callback<void(const Stamp&)>);
    decltype(&draw_field_text) draw_text;
};

/// For a layout that has_fields().
GLYPHCACHE_COLD inline const Kernels* field_kernels_of(const Layout& layout) {
    const ResolvedStyle* style = layout.styles.begin();
    while ((style->layers & field_layers) == 0) ++style;
    return style->values.code.field_kernels();
}

GLYPHCACHE_COLD inline Error needs_field_batch() {
    return {Errc::invalid_value, "the text is drawn from distance fields, which only a FieldBatch can hold"};
}

struct TextAdder;
struct MotionCode {
    AddLayoutFn add_layout;
    Result<DrawReport> (*add_text)(const TextAdder&, const Easel&, QuadBuffer&);
};

GLYPHCACHE_COLD inline Error needs_corners() {
    return {Errc::unsupported_format,
            "this sink takes only upright quads of one colour: draw turned text and gradients "
            "into a Batch, a TriangleBatch, or a callable that takes a CornerQuad"};
}

/// What drawing works with. A Visit is held, and the store and the tables have followed the fonts.
struct Easel {
    Registry& fonts;
    Store& store;
    QuadTables& tables;
    DrawMemory& memory;
    PageSorter& page_sorter;
    const Kernels* kernels;  ///< for the batch; null if there is none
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
        : fonts_(easel.fonts), store_(easel.store), tables_(easel.tables), page_sorter_(easel.page_sorter),
          kernels_(easel.kernels), out_(out), options_(options), used_(used),
          culling_(options, easel.memory.nearby_occluders), scale_(double{store_.target().scale}),
          to_logical_(1 / store_.target().scale), first_(out.size()), when_(when) {}

    /// Adds all that the options show of a layout. After an error, the batch is as it was when the emitter was made.
    GLYPHCACHE_NOINLINE Result<void> add_layout(const Layout& layout, Point origin, bool continues_layer = false) {
        if (!layout.items.empty()) GLYPHCACHE_TRY(store_.begin_drawing(fonts_));
        const Result<Position> reached =
            LayerWalk<Emitter, true>(fonts_, layout, store_.target().scale, origin, options_, *this)
                .run(continues_layer);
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
        table_ = tables_.latest(BrushKey::of(brush), brush.colour);
        if (!table_) table_ = tables_.find(fonts_, store_, Brush(brush));
        if (GLYPHCACHE_UNLIKELY(!table_)) return Brush(brush).request(store_.target()).error();
        code_ = brush.code;
        colour_ = brush.colour;
        snapping_ = brush.snapping;
        return {};
    }

    [[nodiscard]] bool is_tinted() const { return table_->baked_bits == 0; }

    GLYPHCACHE_INLINE std::size_t add_glyphs(const Layout& layout, GlyphStretch stretch) {
        while (stretch.first < stretch.end) {
            stretch.first = kernels_->write_ready(*this, layout.items.data(), stretch);
            if (stretch.first == stretch.end || !add_others(layout, stretch)) break;
        }
        return stretch.first;
    }

    /// The kernel. Returns the first item that it did not take, and leaves the colour as that item's.
    template <Form F> static std::size_t write_ready(Emitter& self, const Item* items, GlyphStretch& stretch) {
        const bool is_usual = self.snapping_.phases == 1 && !self.used_ && !self.culling_.has_occluders();
        return is_usual ? self.write_items<F, true>(items, stretch) : self.write_items<F, false>(items, stretch);
    }

    GLYPHCACHE_NOINLINE bool add_bar(const Bar& bar) {
        const Stamp stamp = stamp_for(request(), snapping_, bar);
        if (options_.culls() && hides(widened(stamp.box_of(store_.rect_of(fonts_, stamp.request)), snapping_.margin())))
            return true;
        const Fetched fetched = fetch(stamp.request);
        if (fetched.entry == 0) return !stops(fetched);
        Quad quad = store_.quad_of(fetched.entry, stamp.request);
        const Box texels = to_box(store_.texture_rect(fetched.entry));
        if (used_) used_->push_back(fetched.entry);
        const auto add_piece = [&](Box on_device, Box in_picture) {
            quad.box = scaled(on_device, to_logical_);
            quad.uv = to_uv(moved(in_picture, {texels.left, texels.top}), quad.texture_size);
            add(quad);
        };
        stamp.for_each_piece(store_.picture_rect(fetched.entry), add_piece, snapping_.margin_on(store_.page(quad.page)),
                             {double{culling_.clip().left} * scale_, double{culling_.clip().right} * scale_});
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
        if (!options_.clipped || trim_to(options_.clip, quad.box, quad.uv)) out_.add(quad);
    }

    [[nodiscard]] bool stops(Fetched fetched) const {
        if (fetched.outcome == Fetched::over_budget) return when_ == When::if_ready;
        // A cursor that waited for room that pins hold would never get further.
        return options_.stops_when_full && fetched.outcome == Fetched::atlas_full && !store_.room().only_pins_stay();
    }

private:
    bool hides(Box on_device) { return culling_.hides(scaled(on_device, to_logical_)); }
    [[nodiscard]] Request request() const { return table_->request.in_colour(colour_).with_code(*code_); }

    /// Moves on to the run of the stretch's first item. Returns where that run or the stretch ends.
    GLYPHCACHE_INLINE std::size_t take_tint(GlyphStretch& stretch, std::size_t item) {
        if (GLYPHCACHE_LIKELY(!stretch.tints)) return stretch.end;
        while (stretch.tints->end_item <= item) ++stretch.tints;
        colour_ = stretch.tints->colour.with_alpha(colour_.a);
        return lesser<std::size_t>(stretch.end, stretch.tints->end_item);
    }

    template <Form F, bool IsUsual>
    GLYPHCACHE_INLINE std::size_t write_items(const Item* items, GlyphStretch& stretch) {
        const QuadTable& table = *table_;
        const Item* item = items + stretch.first;
        const Item* end = items + take_tint(stretch, stretch.first);
        const double first_x = item->x() * scale_ + stretch.x;
        if (GLYPHCACHE_UNLIKELY(!LiftedLine::may_start(first_x, stretch.baseline))) return stretch.first;
        const LiftedLine line(table, snapping_, first_x);
        Box clear_edges = clear_box(first_x, first_x, stretch.baseline);
        Bounds clear(Edges::of(clear_edges));

        const std::size_t count = stretch.end - stretch.first;
        if (!IsUsual && used_) used_->reserve(used_->size() + count);
        EntryId* used = !IsUsual && used_ ? used_->end() : nullptr;
        std::uint8_t* const start = out_.reserve(count);
        QuadWriter<F> writer(tables_, table, store_, colour_, start);
        writer.begin_line(line, stretch.baseline);
        const double scale = scale_;
        const auto phases = static_cast<std::uint64_t>(IsUsual ? 1 : snapping_.phases);
        const double x = phases != 0 ? (stretch.x - first_x) + line.start() : stretch.x;
        const std::uint64_t cell_count = table.cell_count;
        for (;; ++item) {
            if (GLYPHCACHE_UNLIKELY(item == end)) {
                if (item == items + stretch.end) break;
                end = items + take_tint(stretch, static_cast<std::size_t>(item - items));
                writer.set_colour(table, colour_);
            }
            const double pen = item->x() * scale + x;
            const std::uint64_t cell =
                phases > 1 ? item->glyph * phases + LiftedLine::phase_of(pen, phases) : item->glyph;
            if (GLYPHCACHE_UNLIKELY(cell >= cell_count)) break;
            const ReadyQuad& quad = writer.quad_of(static_cast<std::size_t>(cell));
            if (GLYPHCACHE_UNLIKELY(!writer.takes(quad))) break;
            Edges box = phases != 0 ? writer.snapped_box(quad, pen) : writer.unsnapped_box(quad, pen);
            Edges uv = Edges::of(quad.uv);
            if (GLYPHCACHE_UNLIKELY(!clear.holds(box))) {
                if (magnitude(pen - line.start()) >= LiftedLine::reach) break;
                if (!IsUsual && culling_.has_occluders()) {
                    Box edges;
                    box.store(&edges);
                    if (is_occluded(edges, first_x, stretch.baseline, clear_edges)) continue;
                    clear = Bounds(Edges::of(clear_edges));
                }
                if (!Bounds(Edges::of(culling_.clip())).trim(box, uv)) continue;
            }
            if (used) *used++ = quad.entry;
            writer.write(quad, box, uv);
        }

        writer.finish();
        if (used) used_->set_size(static_cast<std::size_t>(used - used_->data()));
        const std::size_t quads = static_cast<std::size_t>(writer.out() - start) / QuadWriter<F>::stride;
        out_.commit(quads, table.texture);
        store_.count_hits(quads);
        return static_cast<std::size_t>(item - items);
    }

    /// For a quad that is not inside `clear`, which is moved on once the line has passed it.
    GLYPHCACHE_NOINLINE bool is_occluded(const Box& box, double first_x, double baseline, Box& clear) {
        if (culling_.hides(box)) return true;
        if (box.left > clear.right) clear = clear_box(first_x, double{box.right} * scale_, baseline);
        return false;
    }

    /// Quads inside it need no more thought: they are within the clip, within the kernel's reach of a line that begins
    /// at `x`, and clear of the occluders around `from`. Both are on the device.
    GLYPHCACHE_INLINE Box clear_box(double x, double from, double baseline) {
        Box clear = culling_.clip();
        if (GLYPHCACHE_UNLIKELY(culling_.has_occluders())) {
            const float y = snapping_.whole(baseline);
            clear = culling_.clear_from(static_cast<float>(from) * to_logical_, (y + table_->ink_top) * to_logical_,
                                        (y + table_->ink_bottom) * to_logical_);
        }
        clear.left = greater(clear.left, static_cast<float>(x - LiftedLine::reach) * to_logical_);
        clear.right = lesser(clear.right, static_cast<float>(x + LiftedLine::reach) * to_logical_);
        return clear;
    }

    /// Adds the stretch's first item, which the kernel did not take, and perhaps more. False if a cursor stops at it.
    GLYPHCACHE_NOINLINE bool add_others(const Layout& layout, GlyphStretch& stretch) {
        const Item& item = layout.items[stretch.first];
        const Finish finish = item.glyph < table_->cell_count && table_->phases == 1
                                  ? tables_.cells(*table_)[item.glyph].finish
                                  : ReadyQuad::unfilled;
        // An emoji among letters is seldom followed by more, but a large alphabet changes page all the time.
        const bool changes_page = finish != table_->finish && (finish | table_->finish) % 2 == 0;
        if (changes_page && item.glyph >= Steps::ascii && !stretch.tints && !options_.stops_when_full) {
            stretch.first += add_by_page({&item, stretch.end - stretch.first}, stretch);
            return true;
        }
        if (!add_one(item, layout.shift_of(stretch.first), stretch)) return false;
        ++stretch.first;
        return true;
    }

    /// Returns how many of the items it has dealt with.
    GLYPHCACHE_NOINLINE std::size_t add_by_page(View<const Item> items, GlyphStretch stretch) {
        const auto is_hidden = [&](const Item& item, const ReadyQuad& quad) {
            return options_.culls() &&
                   hides(moved(table_->box_of(quad),
                               {snapping_.whole(item.x() * scale_ + stretch.x), snapping_.whole(stretch.baseline)}));
        };
        const std::size_t count = page_sorter_.sort(items, *table_, tables_.cells(*table_), is_hidden);
        stretch.first = 0;
        for (const PageSorter::Group group : page_sorter_.groups()) {
            QuadTables::set_finish(*table_, store_, group.finish);
            for (stretch.end = group.end; stretch.first < stretch.end;) {
                stretch.first = kernels_->write_ready(*this, page_sorter_.items(), stretch);
                if (stretch.first < stretch.end) add_one(page_sorter_.items()[stretch.first++], {}, stretch);
            }
        }
        return count;
    }

    /// What the kernel does, for any item. False if a cursor stops at it.
    GLYPHCACHE_NOINLINE bool add_one(const Item& item, Point shift, const GlyphStretch& stretch) {
        const DevicePen pen = snapping_.pen((item.x() + double{shift.x}) * scale_ + stretch.x);
        const Point at{pen.x, snapping_.whole(stretch.baseline + double{shift.y} * scale_)};
        const std::uint32_t place =
            tables_.place_of(*table_, std::size_t{item.character()} * table_->phases + pen.phase);
        ReadyQuad quad = tables_.quad_at(place);
        if (GLYPHCACHE_UNLIKELY(quad.finish == ReadyQuad::unfilled)) {
            Fetched fetched;
            if (item.visible() && !(*table_->characters)[item.character()].is_bare_space()) {
                const Request wanted =
                    request_for(request(), *table_->characters, item.character(), pen.phase, table_->phases);
                const Rect picture = options_.culls() ? store_.rect_of(fonts_, wanted) : Rect();
                if (!picture.empty() && hides(moved(widened(to_box(picture), snapping_.margin()), at))) return true;
                fetched = fetch(wanted);
            }
            quad = tables_.fill(*table_, place, store_, fetched);
            if (quad.shows == 0) return !stops(fetched);
        } else if (quad.shows == 0) {
            tables_.refinish_blank(*table_, place);
            return true;
        } else {
            if (options_.culls() && hides(moved(table_->box_of(quad), at))) return true;
            store_.touch(quad.entry);
            store_.count_hits(1);
        }
        if (used_) used_->push_back(quad.entry);
        if (quad.finish != table_->finish) QuadTables::set_finish(*table_, store_, quad.finish);
        const Texture& texture = table_->texture;
        add({texture.page, texture.format, texture.size, scaled(moved(table_->box_of(quad), at), to_logical_), quad.uv,
             bit_cast<Colour>(table_->quad_colour(colour_))});
        return true;
    }

    Registry& fonts_;
    Store& store_;
    QuadTables& tables_;
    PageSorter& page_sorter_;
    const Kernels* kernels_;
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

// Turns placed glyphs into the quads of a FieldBatch.
#pragma once

#include "emitter.hpp"
#include "field_writer.hpp"

#include <optional>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A visitor of LayerWalk. What is in a style without fields, it passes on to an Emitter.
class FieldEmitter {
public:
    /// The options are valid. `used`, if given, gets the entry behind each quad. For `zoom`, see FieldBrush.
    FieldEmitter(const Easel& easel, QuadBuffer& out, const DrawValues& options, Vector<EntryId>* used = nullptr,
                 float zoom = 1)
        : easel_(easel), out_(out), options_(options), used_(used), plain_(easel, out, options, used),
          to_logical_(1 / double{easel.store.target().scale}), zoom_(zoom), first_(out.size()) {}

    /// Walks the layout with `visitor`, which is this or passes its calls on to this. After an error, the batch is as
    /// it was.
    template <class Visitor> Result<DrawReport> add_layout(const Layout& layout, Point origin, Visitor& visitor) {
        if (!layout.items.empty()) GLYPHCACHE_TRY(easel_.store.begin_drawing(easel_.fonts));
        const Result<Position> reached =
            LayerWalk<Visitor>(easel_.fonts, layout, easel_.store.target().scale, origin, options_, visitor).run();
        if (!reached || !failure_) {
            out_.truncate(first_);
            return reached ? failure_.error() : reached.error();
        }
        DrawReport report = plain_.report();
        report.cursor = Cursor(*reached);
        return report;
    }

    /// For a caller that walks the layout itself.
    [[nodiscard]] const Result<void>& failure() const { return failure_; }
    [[nodiscard]] DrawReport report() const { return plain_.report(); }

    void begin_layer() { plain_.begin_layer(); }

    Result<void> choose(const Brush& brush) {
        brush_ = brush;
        table_ = nullptr;
        finish_ = no_finish;
        if (brush.field->kind == FieldKind::none) return plain_.choose(brush);
        if (brush.look.form.is(SpreadForm::square))
            return Error(Errc::invalid_value, "an outline that is drawn from a field cannot have square corners");
        FieldTables& tables = easel_.tables.fields();
        const FieldTable::Key key = FieldBrush::key_of(brush);
        table_ = tables.find(key, easel_.store.revision());
        if (GLYPHCACHE_LIKELY(table_)) return {};
        GLYPHCACHE_TRY(field_brush().validate());
        table_ = &tables.add(key, easel_.store.revision());
        return {};
    }

    std::size_t add_glyphs(const Layout& layout, GlyphStretch stretch) {
        if (!table_) return plain_.add_glyphs(layout, stretch);
        for (; stretch.first < stretch.end; ++stretch.first) {
            current_table(easel_.tables, table_);
            if (finish_ != no_finish && !plain_.culling().has_occluders())
                stretch.first = write_ready(layout.items.data(), stretch);
            if (stretch.first == stretch.end || !add_other(layout, stretch)) break;
        }
        return stretch.first;
    }

    /// What lies outside `part` may be left out.
    GLYPHCACHE_NOINLINE bool add_bar(const Bar& bar, Box part = everywhere) {
        if (!table_) return plain_.add_bar(bar);
        Stamp stamp;
        const FieldSource source = field_brush().bar_of(bar, stamp);
        const Point pen{static_cast<float>(bar.left * to_logical_), static_cast<float>(bar.top * to_logical_)};
        const auto placed = [&](Box texels) { return place(scaled(texels, 1 / source.em), pen); };
        if (options_.culls() &&
            plain_.culling().hides(placed(stamp.box_of(easel_.store.rect_of(easel_.fonts, source.request)))))
            return true;
        const Fetched fetched = plain_.fetch(source.request);
        if (fetched.entry == 0) return !plain_.stops(fetched);
        if (!set_finish(finish_of(source, fetched.entry))) return false;
        if (used_) used_->push_back(fetched.entry);
        const Box texels = to_box(easel_.store.texture_rect(fetched.entry));
        const auto add_piece = [&](Box piece, Box in_picture) {
            add(placed(piece), to_uv(moved(in_picture, {texels.left, texels.top}), texture().size));
        };
        const Box wanted = intersection(part, plain_.culling().clip());
        const double to_texels = double{source.em} / double{brush_->size};
        stamp.for_each_piece(
            easel_.store.picture_rect(fetched.entry), add_piece, 0,
            {(double{wanted.left} - double{pen.x}) * to_texels, (double{wanted.right} - double{pen.x}) * to_texels});
        return true;
    }

private:
    static constexpr std::uint32_t no_finish = FieldQuad::unfilled;

    [[nodiscard]] FieldBrush field_brush() const { return {easel_.fonts, easel_.store, *brush_, zoom_}; }
    [[nodiscard]] const Texture& texture() const { return table_->finishes[finish_].texture; }
    [[nodiscard]] Box place(Box ems, Point pen) const { return moved(scaled(ems, brush_->size), pen); }

    bool fail(const Error& error) {
        failure_ = error;
        return false;
    }

    /// Returns the first item that it did not take.
    std::size_t write_ready(const Item* items, const GlyphStretch& stretch) {
        // A clip may leave little of a long line.
        const std::size_t end = lesser(stretch.end, stretch.first + 1024);
        std::uint8_t* const start = out_.reserve(end - stretch.first + 1);
        FieldWriter writer(easel_.store, brush_->size, finish_, tail_, start);
        const FieldQuad* const quads = table_->quads.data();
        const std::size_t known = table_->quads.size();
        const double x = stretch.x * to_logical_;
        const auto y = static_cast<float>(stretch.baseline * to_logical_);
        const bool is_plain = !options_.clipped && !used_;
        std::size_t index = stretch.first;
        for (; index < end && items[index].glyph < known && writer.takes(quads[items[index].glyph]); ++index) {
            const FieldQuad& quad = quads[items[index].glyph];
            const Floats box = writer.box_of(quad, {static_cast<float>(items[index].x() + x), y});
            if (!is_plain && quad.shows != 0) {
                const auto whole = bit_cast<Box>(box);
                if (options_.clipped && intersection(whole, options_.clip) != whole) break;
                if (used_) used_->push_back(quad.entry);
            }
            writer.write(quad, box);
        }
        const std::size_t written = static_cast<std::size_t>(writer.out - start) / field_quad_bytes;
        out_.commit(written, texture());
        easel_.store.count_hits(written);
        return index;
    }

    /// Adds the stretch's first item. False to stop.
    GLYPHCACHE_NOINLINE bool add_other(const Layout& layout, const GlyphStretch& stretch) {
        const Item& item = layout.items[stretch.first];
        const Point shift = layout.shift_of(stretch.first);
        const Point pen{static_cast<float>(item.x() + stretch.x * to_logical_) + shift.x,
                        static_cast<float>(stretch.baseline * to_logical_) + shift.y};
        const CharacterId id = item.character();
        if (id >= table_->quads.size()) table_->quads.resize(std::size_t{id} + 1);
        FieldQuad quad = table_->quads[id];
        if (quad.finish == FieldQuad::picture) return add_picture(field_brush().picture_of(id), pen);
        if (quad.shows == 0) return true;
        if (quad.finish == FieldQuad::unfilled) return add_new(item, pen);
        if (options_.culls() && plain_.culling().hides(place(quad.box, pen))) return true;
        easel_.store.touch(quad.entry);
        easel_.store.count_hits(1);
        return add(quad, pen);
    }

    bool add_new(const Item& item, Point pen) {
        FieldQuad& kept = table_->quads[item.character()];
        if (!item.visible() || easel_.fonts.characters(brush_->font)[item.character()].is_bare_space()) {
            kept.shows = 0;
            return true;
        }
        const Result<FieldSource> source = field_brush().source_of(item.character(), kept.is_outline);
        if (!source || source->range == 0) {
            kept.finish = FieldQuad::picture;
            return add_picture(source, pen);
        }
        kept.is_outline = source->own_box.empty();
        if (is_hidden(*source, pen)) return true;
        const Fetched fetched = plain_.fetch(source->request);
        current_table(easel_.tables, table_);
        if (fetched.outcome == Fetched::blank && !fetched.damaged) kept.shows = 0;
        if (fetched.entry == 0) return !plain_.stops(fetched);
        const std::uint32_t finish = finish_of(*source, fetched.entry);
        const FieldQuad quad{
            source->box_of(easel_.store.picture_rect(fetched.entry)),
            to_uv(to_box(easel_.store.texture_rect(fetched.entry)), table_->finishes[finish].texture.size), finish,
            fetched.entry};
        if (!fetched.damaged) kept = quad; // a damaged glyph is reported each time
        return add(quad, pen);
    }

    bool add_picture(const Result<FieldSource>& source, Point pen) {
        if (!source) return fail(source.error());
        if (is_hidden(*source, pen)) return true;
        const Fetched fetched = plain_.fetch(source->request);
        if (fetched.entry == 0) return !plain_.stops(fetched);
        if (used_) used_->push_back(fetched.entry);
        Quad quad = easel_.store.quad_of(fetched.entry, source->request, 1 / source->em);
        quad.box = place(quad.box, pen);
        plain_.add(quad);
        return true;
    }

    bool is_hidden(const FieldSource& source, Point pen) {
        if (!options_.culls()) return false;
        const Rect picture = easel_.store.rect_of(easel_.fonts, source.request);
        return !picture.empty() && plain_.culling().hides(place(source.box_of(picture), pen));
    }

    std::uint32_t finish_of(const FieldSource& source, EntryId entry) {
        const PageId id = easel_.store.page_of(entry);
        const PageValues& page = easel_.store.page(id);
        return table_->place_of({{id, page.format, page.size}, source.range, source.range / source.em});
    }

    bool set_finish(std::uint32_t finish) {
        if (std::exchange(finish_, finish) == finish) return true;
        FieldShading shading;
        if (!FieldBrush::shade(*brush_, table_->finishes[finish], shading))
            return fail(FieldBrush::too_wide(*brush_, table_->finishes[finish]));
        tail_ = tail_for(brush_->colour, texture().format, shading);
        return true;
    }

    bool add(const FieldQuad& quad, Point pen) {
        if (!set_finish(quad.finish)) return false;
        if (used_) used_->push_back(quad.entry);
        add(place(quad.box, pen), quad.uv);
        return true;
    }

    void add(Box box, Box uv) {
        if (options_.clipped) {
            Edges trimmed_box = Edges::of(box);
            Edges trimmed_uv = Edges::of(uv);
            if (!Bounds(Edges::of(options_.clip)).trim(trimmed_box, trimmed_uv)) return;
            trimmed_box.store(&box);
            trimmed_uv.store(&uv);
        }
        write_field_quad(out_.reserve(1), box, uv, tail_.colour, tail_.shading);
        out_.commit(1, texture());
    }

    const Easel& easel_;
    QuadBuffer& out_;
    const DrawValues& options_;
    Vector<EntryId>* used_;
    Emitter plain_;
    double to_logical_;
    float zoom_;
    std::size_t first_;
    Result<void> failure_;
    std::optional<Brush> brush_;
    FieldTable* table_ = nullptr; // null unless the brush draws from fields
    std::uint32_t finish_ = no_finish;
    FieldTail tail_; // of that finish
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

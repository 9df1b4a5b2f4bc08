// One instance of a variable TrueType font: its outlines, advances and metrics.
#pragma once

#include "../named_instances.hpp"
#include "colr_deltas.hpp"
#include "gvar.hpp"
#include "sfnt_source.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// It reads the tables of the source that it was made from, whose bytes its own source shares.
class TrueTypeInstance final : public Variator {
public:
    GLYPHCACHE_COLD TrueTypeInstance(Source& original, Vector<VariationAxis> axes, const Allocator& allocator)
        : axes_(std::move(axes)), coordinates_(normalise(axes_, original.table(make_tag("avar")), allocator)),
          hvar_(table_of_version_1(original.table(make_tag("HVAR")))),
          mvar_(table_of_version_1(original.table(make_tag("MVAR")))),
          advance_deltas_(long_linked_table(hvar_, 4), coordinates_, allocator),
          paint_deltas_(Reader(original.table(make_tag("COLR"))), coordinates_, allocator), glyphs_(allocator),
          values_(allocator), name_(allocator), deltas_(allocator), moves_(allocator) {
        for (const VariationAxis& axis : axes_) values_.push_back({axis.tag, axis.value});
    }

    GLYPHCACHE_COLD Result<void> open(SfntSource& original) {
        metrics_ = original.horizontal_metrics();
        const Reader gvar(original.table(make_tag("gvar")));
        // A colour font may vary its paints alone.
        const bool needs_gvar = !original.table(make_tag("glyf")).empty() && original.table(make_tag("COLR")).empty() &&
                                !original.info().has_colour;
        if (gvar.empty() && needs_gvar && !axes_.empty()) return damaged_table("gvar", "is missing or cut short");
        if (const Fault fault = glyphs_.open(gvar, coordinates_)) return damaged_table("gvar", fault);
        for (NamedInstances known(original, name_.allocator()); name_.empty() && known.next();) {
            std::size_t same = 0;
            while (same < values_.size() && known.values()[same].value == values_[same].value) ++same;
            if (same == values_.size()) name_.append(known.name());
        }
        return {};
    }

    GLYPHCACHE_OPT_IN Fault move_points(GlyphId glyph, View<Point> points, Reader contour_ends, Pens& pens,
                                        Budget& budget) override {
        deltas_.assign(points.size() + GlyphDeltas::phantom_points, {});
        if (const Fault fault = glyphs_.add(glyph, points, contour_ends, deltas_, budget)) return fault;
        const Point* delta = deltas_.data();
        for (Point& point : points) {
            point = {point.x + delta->x, point.y + delta->y};
            ++delta;
        }
        move_pens(glyph, delta, pens);
        return nullptr;
    }

    GLYPHCACHE_OPT_IN Fault move_components(GlyphId glyph, Reader data, int depth, const Point*& moves, Pens& pens,
                                            Budget& budget) override {
        while (moves_.size() <= static_cast<std::size_t>(depth)) moves_.push_back(Vector<Point>(moves_.allocator()));
        Vector<Point>& deltas = moves_[static_cast<std::size_t>(depth)];
        const std::size_t count = TrueTypeOutlines::count_components(data);
        if (!budget.spend_steps(count)) return Budget::no_steps;
        deltas.assign(count + GlyphDeltas::phantom_points, {});
        if (const Fault fault = glyphs_.add(glyph, {}, {}, deltas, budget)) return fault;
        moves = deltas.data();
        move_pens(glyph, moves + count, pens);
        return nullptr;
    }

    GLYPHCACHE_OPT_IN float advance(GlyphId glyph, TrueTypeOutlines& outlines, Budget budget) override {
        auto units = static_cast<float>(metrics_.advance(glyph));
        if (!advance_deltas_.empty())
            units += advance_deltas_.whole_delta(delta_set_index(long_linked_table(hvar_, 8), glyph));
        else if (Pens pens; outlines.is_open() && !outlines.find_pens(glyph, pens, budget))
            units = pens.advance;
        return static_cast<float>(round_to_int(clamped(units, 0.0F, 65535.0F)));
    }

    GLYPHCACHE_COLD void adjust(FontInfo& info) override {
        info.axes = axes_;
        if (!name_.empty()) info.style = {name_.data(), name_.size()};
        static constexpr struct {
            Tag tag;
            float FontMetrics::*metric;
            float direction; // of the table's y, which points up
        } varying[] = {{make_tag("hasc"), &FontMetrics::ascent, 1},
                       {make_tag("hdsc"), &FontMetrics::descent, -1},
                       {make_tag("hlgp"), &FontMetrics::line_gap, 1},
                       {make_tag("cpht"), &FontMetrics::cap_height, 1},
                       {make_tag("xhgt"), &FontMetrics::x_height, 1},
                       {make_tag("undo"), &FontMetrics::underline_offset, -1},
                       {make_tag("unds"), &FontMetrics::underline_thickness, 1},
                       {make_tag("stro"), &FontMetrics::strike_offset, -1},
                       {make_tag("strs"), &FontMetrics::strike_thickness, 1}};
        const VariationStore store(linked_table(mvar_, 10), coordinates_, axes_.allocator());
        const Reader records = mvar_.from(12);
        const std::uint64_t record_bytes = mvar_.u16(6);
        for (const auto& entry : varying) {
            const std::uint32_t index =
                find_record(records, mvar_.u16(8), mvar_.u16(6), RecordKey::four_bytes, entry.tag);
            if (index == no_record) continue;
            info.metrics.*entry.metric += entry.direction * store.whole_delta(records.u32(index * record_bytes + 4));
        }
    }

    View<const Variation> variations() override { return values_; }
    const PaintDeltas* paint_deltas() override { return &paint_deltas_; }

private:
    void move_pens(GlyphId glyph, const Point* phantom_deltas, Pens& pens) const {
        pens.origin += phantom_deltas[0].x;
        pens.advance = static_cast<float>(metrics_.advance(glyph)) + phantom_deltas[1].x - phantom_deltas[0].x;
    }

    Vector<VariationAxis> axes_;
    Vector<std::int32_t> coordinates_;
    Reader hvar_;
    Reader mvar_;
    VariationStore advance_deltas_;
    InstancePaintDeltas paint_deltas_;
    HorizontalMetrics metrics_;
    GlyphDeltas glyphs_;
    Vector<Variation> values_;
    Vector<char> name_; // of the named instance that stands here, if one does
    Vector<Point> deltas_;
    Vector<Vector<Point>> moves_; // by depth
};

GLYPHCACHE_COLD inline Result<Owned<Source>> make_instance(SfntSource& original, View<const Variation> values) {
    const Allocator& allocator = original.allocator();
    Vector<VariationAxis> axes(allocator);
    axes.assign(original.info().axes);
    if (axes.size() > limits::font_axes) {
        return Error(Errc::limit_exceeded, "the font has %zu axes, and can be varied only with up to %zu", axes.size(),
                     limits::font_axes);
    }
    GLYPHCACHE_TRY(move_axes(axes, values));
    if (axes.empty()) return original.open_again({});
    auto instance = make_owned<TrueTypeInstance>(allocator, original, std::move(axes), allocator);
    GLYPHCACHE_TRY(instance->open(original));
    return original.open_again(std::move(instance));
}

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

// Version 1 of `COLR`: unfolds one glyph's graph of paints into a PaintTree.
#pragma once

#include "../../api/detail/callback.hpp"
#include "cpal.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// Appends a glyph's plain outline. The flag says whether it may be hinted, which a shape that is transformed may not.
using AppendOutline = Callback<Fault(GlyphId, bool, Path&, Budget&)>;

/// How an instance of a variable font changes paints. It is abstract so that only a program that makes instances
/// compiles it; see colr_deltas.hpp.
class PaintDeltas {
public:
    virtual ~PaintDeltas() = default;
    /// Adds the deltas from `first_index` on, one to each value. False if the budget runs out.
    virtual bool add(std::uint32_t first_index, View<float> values, Budget& budget) const = 0;
};

/// What a layer costs of the budget. Painting even the smallest one takes as long as decoding so many steps.
inline constexpr std::size_t steps_per_layer = 96;

/// The first fault ends the walk. A cycle is found as a graph that is too deep.
class PaintReader {
public:
    /// `deltas` is null at the default instance.
    PaintReader(Reader colr, const Palette& palette, const PaintDeltas* deltas, AppendOutline append_outline,
                Budget budget, Artwork& artwork)
        : colr_(colr), palette_(palette), deltas_(deltas), append_outline_(append_outline), budget_(budget),
          artwork_(artwork), tree_(paints_of(artwork)) {}

    /// The BaseGlyphList, or nothing in a table of version 0.
    static Reader glyph_list(Reader colr) { return colr.u16(0) != 0 ? list_at(colr, 14) : Reader(); }

    /// Leaves the artwork blank if the glyph has no paint.
    GLYPHCACHE_COLD Fault read(GlyphId glyph) {
        if (record_for(glyph).empty()) return nullptr;
        Matrix y_down;
        y_down.yy = -1;
        const Box ink = add_glyph(glyph, y_down);
        if (greater(ink.width(), ink.height()) >= limits::coordinate) fail("nothing bounds one of its fills");
        if (takes_text_colour_)
            artwork_.end_text_colour_layer();
        else
            artwork_.end_layer({});
        return fault_;
    }

private:
    static constexpr float f2dot14 = 1.0F / 16384;
    static constexpr float half_turn = 3.14159265F;
    static constexpr Box everywhere{-limits::coordinate, -limits::coordinate, limits::coordinate, limits::coordinate};
    static constexpr Fault cut_short = "one of its paints lies outside 'COLR'";

    /// Each format from 2 to 30 but `glyph` has a twin that varies, whose number is one higher.
    enum Format : std::uint32_t {
        layers = 1,
        solid = 2,
        linear = 4,
        radial = 6,
        sweep = 8,
        glyph_clip = 10,
        colour_glyph = 11,
        transform = 12,
        translate = 14,
        scale = 16,
        scale_uniformly = 20,
        rotate = 24,
        skew = 28,
        composite = 32,
    };

    GLYPHCACHE_NOINLINE static Reader list_at(Reader colr, std::uint32_t field) {
        return colr.u32(field) != 0 ? colr.from(colr.u32(field)) : Reader();
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE Reader record_for(GlyphId glyph) const {
        const Reader list = glyph_list(colr_);
        return record_of(glyph, list.from(4), list.u32(0), 6);
    }

    Box fail(Fault fault) {
        if (!fault_) fault_ = fault;
        return {};
    }
    GLYPHCACHE_NOINLINE bool spend(std::size_t steps) {
        if (!budget_.spend_steps(steps)) fail(Budget::no_steps);
        return !fault_;
    }

    /// Adds deltas to values that have been read, if they vary. `index_field` begins with their first index.
    GLYPHCACHE_NOINLINE void vary(bool varies, Reader index_field, View<float> values) {
        if (varies && deltas_ && !deltas_->add(index_field.u32(0), values, budget_)) fail(Budget::no_steps);
    }

    /// Reads the 16-bit fields with which `fields` begins. Bit N of `unsigned_fields` is for the Nth.
    GLYPHCACHE_NOINLINE void read_values(Reader fields, bool varies, View<float> values, unsigned unsigned_fields = 0) {
        if (!fields.has(0, 2 * values.size())) fail(cut_short);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::int32_t value = fields.i16(2 * i);
            values[i] = static_cast<float>((unsigned_fields >> i & 1) != 0 ? value & 0xFFFF : value);
        }
        vary(varies, fields.from(2 * values.size()), values);
    }

    GLYPHCACHE_NOINLINE std::size_t open_node(Paint::Kind kind) {
        tree_.nodes.push_back({}).kind = kind;
        return tree_.nodes.size() - 1;
    }
    GLYPHCACHE_NOINLINE Box close_node(std::size_t node, Box ink) {
        tree_.nodes[node].end = static_cast<std::uint32_t>(tree_.nodes.size());
        return tree_.nodes[node].ink = ink.empty() ? Box{} : ink;
    }

    // Each function whose name begins with `add` appends nodes, and returns the box of their ink.

    /// The paint that lies `offset` bytes into `parent`. A null offset, or a format of the future, paints nothing.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Box add(Reader parent, std::uint32_t offset, const Matrix& matrix) {
        if (offset == 0 || !spend(8)) return {};
        if (!parent.has(offset, 3)) return fail(cut_short);
        if (depth_ == limits::paint_nesting) return fail("its paints form a cycle, or go past limits::paint_nesting");
        ++depth_;
        const Reader paint = parent.from(offset);
        const std::uint32_t format = paint.u8(0);
        Box ink;
        if (format == layers)
            ink = add_layers(paint, matrix);
        else if (format >= solid && format < glyph_clip)
            ink = add_fill(paint, matrix);
        else if (format == glyph_clip)
            ink = add_clip(paint, matrix);
        else if (format == colour_glyph)
            ink = add_glyph(paint.u16(1), matrix);
        else if (format >= transform && format < composite)
            ink = add(paint, paint.u24(1), product(matrix, read_transform(paint)));
        else if (format == composite)
            ink = add_composite(paint, matrix);
        --depth_;
        return ink;
    }

    GLYPHCACHE_COLD Box add_layers(Reader paint, const Matrix& matrix) {
        const Reader list = list_at(colr_, 18);
        const std::uint64_t first = paint.u32(2);
        const std::uint64_t end = first + paint.u8(1);
        if (end > list.u32(0) || !list.has(4, 4 * end)) return end == first ? Box{} : fail(cut_short);
        Box ink;
        for (std::uint64_t at = first; at < end && spend(1); ++at)
            ink = enclosing(ink, add(list, list.u32(4 + 4 * at), matrix));
        return ink;
    }

    /// A whole colour glyph, inside its clip box if it has one.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Box add_glyph(GlyphId glyph, const Matrix& matrix) {
        const Reader record = record_for(glyph);
        if (record.empty()) return fail("it reuses a colour glyph that 'COLR' lacks");
        const std::size_t node = open_node(Paint::layers);
        const Box ink = add(glyph_list(colr_), record.u32(2), matrix);

        const Reader clips = list_at(colr_, 22);
        const Reader range = last_record_up_to(glyph, 2, clips.from(5), clips.u32(1), 7);
        if (range.u24(4) == 0 || glyph > range.u16(2) || !spend(steps_per_layer)) return close_node(node, ink);
        const Reader box = clips.from(range.u24(4));
        float sides[4];
        read_values(box.from(1), box.u8(0) == 2, sides);
        begin_outline(node);
        artwork_.path().add_rectangle({sides[0], -sides[3], sides[2], -sides[1]});
        const Box bounds = end_outline(node, matrix);
        const Box inside = intersection(ink, bounds);
        // Most clip boxes cut nothing off.
        if (inside != ink || matrix.xy != 0 || matrix.yx != 0) tree_.nodes[node].kind = Paint::clip;
        return close_node(node, inside);
    }

    GLYPHCACHE_COLD Box add_clip(Reader paint, const Matrix& matrix) {
        if (!spend(steps_per_layer)) return {};
        const std::size_t node = open_node(Paint::clip);
        begin_outline(node);
        fail(append_outline_(paint.u16(4), false, artwork_.path(), budget_));
        const Box bounds = end_outline(node, matrix);
        return close_node(node, intersection(bounds, add(paint, paint.u24(1), matrix)));
    }

    GLYPHCACHE_NOINLINE void begin_outline(std::size_t node) {
        tree_.nodes[node].verbs.first = static_cast<std::uint32_t>(artwork_.path().verbs().size());
        tree_.nodes[node].points.first = static_cast<std::uint32_t>(artwork_.path().points().size());
    }

    /// Gives the node what has been added to the path since begin_outline, transformed. Returns its bounds.
    GLYPHCACHE_NOINLINE Box end_outline(std::size_t node, Matrix matrix) {
        Paint& paint = tree_.nodes[node];
        paint.verbs.end = static_cast<std::uint32_t>(artwork_.path().verbs().size());
        paint.points.end = static_cast<std::uint32_t>(artwork_.path().points().size());
        const View<Point> points =
            artwork_.path().points().slice(paint.points.first, paint.points.end - paint.points.first);
        // Outlines come with y down already.
        matrix.xy = -matrix.xy;
        matrix.yy = -matrix.yy;
        if (!matrix.apply(points)) return fail(Matrix::too_far);
        return paint.outline_bounds = bounds_of(points);
    }

    GLYPHCACHE_COLD Box add_composite(Reader paint, const Matrix& matrix) {
        if (!spend(steps_per_layer)) return {};
        const std::size_t node = open_node(Paint::composite);
        const Box backdrop = add(paint, paint.u24(5), matrix);
        tree_.nodes[node].first_source = static_cast<std::uint32_t>(tree_.nodes.size());
        const Box source = add(paint, paint.u24(1), matrix);
        const auto mode = static_cast<CompositeMode>(paint.u8(4));
        tree_.nodes[node].mode = mode;
        // The Porter-Duff modes that leave nothing outside the source, or outside the backdrop, as a bit each.
        constexpr std::uint32_t within_source = 0b100'1110'0011;
        constexpr std::uint32_t within_backdrop = 0b011'0110'0101;
        Box ink = enclosing(backdrop, source);
        if (mode == CompositeMode::clear || mode > CompositeMode::luminosity) return close_node(node, {});
        if ((within_source >> paint.u8(4) & 1) != 0) ink = intersection(ink, source);
        if ((within_backdrop >> paint.u8(4) & 1) != 0) ink = intersection(ink, backdrop);
        return close_node(node, ink);
    }

    GLYPHCACHE_COLD Box add_fill(Reader paint, const Matrix& matrix) {
        if (!spend(16)) return {};
        const std::uint32_t format = paint.u8(0) & ~1U;
        const bool varies = paint.u8(0) != format;
        const std::size_t node = open_node(static_cast<Paint::Kind>(Paint::solid + (format - solid) / 2));
        Paint& fill = tree_.nodes[node];
        fill.stops.first = static_cast<std::uint32_t>(tree_.stops.size());
        bool shows = true;
        if (format == solid) {
            float alpha = 0;
            read_values(paint.from(3), varies, {&alpha, 1});
            push_stop(0, paint.u16(1), alpha);
        } else {
            const Reader line = paint.u24(1) != 0 ? paint.from(paint.u24(1)) : Reader();
            fill.extend = line.u8(0) <= 2 ? static_cast<Extend>(line.u8(0)) : Extend::pad;
            shows = read_stops(line, varies) && read_gradient(paint, matrix, fill);
        }
        fill.stops.end = static_cast<std::uint32_t>(tree_.stops.size());
        return close_node(node, shows ? everywhere : Box{});
    }

    GLYPHCACHE_NOINLINE void push_stop(float offset, std::uint32_t entry, float alpha) {
        ColourStop& stop = tree_.stops.push_back({offset * f2dot14, {}, false});
        fail(palette_.look_up(entry, stop));
        const float opacity = clamped(alpha * f2dot14, 0.0F, 1.0F);
        stop.colour.a = static_cast<std::uint8_t>(round_to_int(opacity * static_cast<float>(stop.colour.a)));
        takes_text_colour_ |= stop.takes_text_colour;
    }

    /// Stops of one offset keep their order. False if there are none.
    GLYPHCACHE_COLD bool read_stops(Reader line, bool varies) {
        const std::uint64_t stride = varies ? 10 : 6;
        const std::uint64_t count = line.u16(1);
        if (!line.has(3, count * stride)) fail(cut_short);
        for (std::uint64_t i = 0; i < count && spend(4); ++i) {
            const Reader stop = line.from(3 + i * stride);
            float values[] = {static_cast<float>(stop.i16(0)), static_cast<float>(stop.i16(4))};
            vary(varies, stop.from(6), values);
            push_stop(values[0], stop.u16(2), values[1]);
            ColourStop* at = &tree_.stops.back();
            for (std::uint64_t before = i; before > 0 && at[-1].offset > at->offset && spend(1); --before, --at)
                std::swap(at[-1], *at);
        }
        return count != 0 && !fault_;
    }

    /// False for a gradient that paints nothing, since it has no direction or has been squashed flat.
    GLYPHCACHE_COLD bool read_gradient(Reader paint, const Matrix& m, Paint& fill) {
        constexpr unsigned radii = 0b100100;
        float v[6] = {};
        read_values(paint.from(4), (paint.u8(0) & 1) != 0, {v, fill.kind == Paint::sweep ? 4U : 6U},
                    fill.kind == Paint::radial ? radii : 0);
        const float determinant = m.xx * m.yy - m.xy * m.yx;
        if (!within(magnitude(determinant), 1e-20F, 1e20F)) return false;
        Gradient& gradient = fill.gradient;
        gradient.across = {m.yy / determinant, -m.yx / determinant};
        gradient.down = {-m.xy / determinant, m.xx / determinant};
        gradient.origin = {-m.dx * gradient.across.x - m.dy * gradient.down.x - v[0],
                           -m.dx * gradient.across.y - m.dy * gradient.down.y - v[1]};
        if (fill.kind == Paint::sweep) {
            // Angles are stored in half turns, less one.
            gradient.start = (v[2] * f2dot14 + 1) / 2;
            gradient.span = (v[3] - v[2]) * f2dot14 / 2;
            return gradient.span != 0 || fill.extend == Extend::pad;
        }
        if (fill.kind == Paint::radial) {
            gradient.toward = {v[3] - v[0], v[4] - v[1]};
            gradient.start = v[2];
            gradient.span = v[5] - v[2];
            return true;
        }
        // The colour stays the same along the line from the first point to the third.
        const Point level{v[4] - v[0], v[5] - v[1]};
        const float cross = (v[2] - v[0]) * level.y - (v[3] - v[1]) * level.x;
        if (cross != 0) gradient.toward = {level.y / cross, -level.x / cross};
        return cross != 0;
    }

    GLYPHCACHE_COLD Matrix read_transform(Reader paint) {
        const bool varies = (paint.u8(0) & 1) != 0;
        const std::uint32_t format = paint.u8(0) & ~1U;
        float v[6] = {};
        if (format == transform) {
            const Reader affine = paint.from(paint.u24(4));
            if (!affine.has(0, 24)) fail(cut_short);
            for (std::size_t i = 0; i < 6; ++i) v[i] = static_cast<float>(static_cast<std::int32_t>(affine.u32(4 * i)));
            vary(varies, affine.from(24), v);
            for (float& value : v) value /= 65536;
            return {v[0], v[1], v[2], v[3], v[4], v[5]};
        }
        // From `scale` on, each has a twin about a centre, whose number is two higher and whose last fields give it.
        const std::uint32_t kind = format == translate ? format : format & ~2U;
        const std::size_t own_fields = kind == scale_uniformly || kind == rotate ? 1 : 2;
        read_values(paint.from(4), varies, {v, own_fields + (format - kind)});
        if (kind == translate) return {1, 0, 0, 1, v[0], v[1]};
        const float first = v[0] * f2dot14;
        const float last = v[own_fields - 1] * f2dot14;
        Matrix m{first, 0, 0, last, 0, 0};
        if (kind == skew) m = {1, std::tan(last * half_turn), -std::tan(first * half_turn), 1, 0, 0};
        if (kind == rotate) {
            m.xx = m.yy = std::cos(first * half_turn);
            m.yx = std::sin(first * half_turn);
            m.xy = -m.yx;
        }
        const Point centre{v[own_fields], v[own_fields + 1]};
        m.dx = centre.x - m.xx * centre.x - m.xy * centre.y;
        m.dy = centre.y - m.yx * centre.x - m.yy * centre.y;
        return m;
    }

    /// `inner` applies first.
    static Matrix product(const Matrix& m, const Matrix& inner) {
        return {m.xx * inner.xx + m.xy * inner.yx,        m.yx * inner.xx + m.yy * inner.yx,
                m.xx * inner.xy + m.xy * inner.yy,        m.yx * inner.xy + m.yy * inner.yy,
                m.xx * inner.dx + m.xy * inner.dy + m.dx, m.yx * inner.dx + m.yy * inner.dy + m.dy};
    }

    Reader colr_;
    const Palette& palette_;
    const PaintDeltas* deltas_;
    AppendOutline append_outline_;
    Budget budget_;
    Artwork& artwork_;
    PaintTree& tree_;
    Fault fault_ = nullptr;
    int depth_ = 0;
    bool takes_text_colour_ = false;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

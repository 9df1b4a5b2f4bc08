// The short cut for a transformed label that is warm: the tight loop of layout writes its corners with no items
// between.
#pragma once

#include "label.hpp"
#include "ladder.hpp"
#include "stage.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {
inline namespace GLYPHCACHE_ISA {

/// A visitor of walk_plain. Each of its Edges is two copies of a point on the screen.
template <Form F> struct TurnedLabelWriter {
    template <bool IsAscii> GLYPHCACHE_INLINE bool put(std::size_t, std::size_t id, Em step, const std::uint8_t*) {
        if (!IsAscii && GLYPHCACHE_UNLIKELY(id >= cell_count)) return false;
        const ReadyQuad& quad = writer.quad_of(id);
        if (GLYPHCACHE_UNLIKELY(!writer.takes(quad))) return false;
        pen = pen + Edges::at(static_cast<float>(step), static_cast<float>(step)) * unit;
        const Edges box = Edges::of(quad.smooth_box());
        const Edges downs = box.ys() * y_axis + (start + pen);
        const Edges acrosses = box.xs() * x_axis;
        writer.write_turned(quad, acrosses + downs, acrosses.swapped() + downs);
        pen = pen + letter_spacing;
        return true;
    }

    QuadWriter<F> writer;
    std::size_t cell_count;
    Edges x_axis; // these two are of a texel
    Edges y_axis;
    Edges unit;
    Edges letter_spacing;
    Edges start;
    Edges pen = Edges::at(0, 0); // from the start, so that its sums lose nothing far from (0, 0)
};

/// Draws one line whose pictures are all ready and on one page. Otherwise it returns false, having added nothing.
template <Form F>
GLYPHCACHE_INLINE bool write_turned_label(const Easel& easel, QuadBuffer& out, TextView text, Point origin,
                                          const StyleValues& style, const DrawValues& options) {
    const MotionValues& motion = options.motion().values;
    const Transform& transform = motion.transform;
    const Brush own = Brush::of_fill(style, style.colour);
    const float zoom =
        Ladder::zoom_of(Ladder::within_reach(Ladder::nearest_rung(transform), easel.store, own.size, own.look));
    Brush brush = Ladder::zoomed(own, zoom);
    brush.snapping.phases = 0;
    QuadTable* table = easel.tables.latest(BrushKey::of(brush), brush.colour);
    if (!table) table = easel.tables.find(easel.fonts, easel.store, Brush(brush));
    const Colour tint = tint_of(motion);
    if (GLYPHCACHE_UNLIKELY(!table || multiply_bytes(brush.colour.a, tint.a) == 0)) return false;
    if (!stays_level(*table->characters, text)) return false;

    const Edges x_axis = Edges::at(transform.x_axis.x, transform.x_axis.y);
    const Edges y_axis = Edges::at(transform.y_axis.x, transform.y_axis.y);
    const auto times = [](Edges axis, float length) { return axis * Edges::at(length, length); };
    const float unzoom = 1 / zoom;
    Point pen{0, static_cast<float>(table->box.above) * unzoom};
    if (GLYPHCACHE_UNLIKELY((style.unusual & measured_label_options) != 0)) {
        Label label(text, style, options, origin, brush.colour, table);
        if (!place_label(label)) return false;
        pen = {static_cast<float>(label.left) * unzoom, static_cast<float>(label.anchor + table->box.above) * unzoom};
    }
    pen = transform(pen);
    std::uint8_t* const first = out.reserve(text.size());
    TurnedLabelWriter<F> visitor{{easel.tables, *table, easel.store, brush.colour, first},
                                 table->cell_count,
                                 times(x_axis, table->to_logical * unzoom),
                                 times(y_axis, table->to_logical * unzoom),
                                 times(x_axis, static_cast<float>(table->unit) * unzoom),
                                 times(x_axis, style.letter_spacing),
                                 Edges::at(origin.x + pen.x, origin.y + pen.y)};
    if (tint != Colour()) visitor.writer.set_colour(tinted(visitor.writer.colour(), tint, table->texture.format));
    const auto* const begin = static_cast<const std::uint8_t*>(text.data());
    CharacterTable& characters = *table->characters;
    std::size_t previous = no_character;
    const std::uint8_t* const reached = walk_plain<std::uint8_t>(characters.directory(), characters.steps().known(),
                                                                 begin, begin + text.size(), previous, visitor);
    if (GLYPHCACHE_UNLIKELY(reached != begin + text.size())) return false;

    visitor.writer.finish();
    const std::size_t quads = static_cast<std::size_t>(visitor.writer.out() - first) / QuadWriter<F>::stride;
    easel.store.note_handed_out();
    easel.store.count_hits(quads);
    out.begin_layer();
    if (quads != 0 && !Placement{transform, {}}.is_upright()) out.note_corners();
    out.commit(quads, table->texture);
    return true;
}

} // namespace GLYPHCACHE_ISA

/// Whether the short cut may try a text whose motion is valid. A mirrored one is left to the stage.
GLYPHCACHE_INLINE bool is_turned_label(const RichText& text, const StyleValues& style, const DrawValues& options) {
    constexpr std::uint32_t known =
        bits_of(Option::letter_spacing, Option::unsmoothed, Option::gamma, Option::anchor, Option::align,
                Option::line_spacing, Option::tab_width, Option::phases, Option::snap);
    const MotionValues& motion = options.motion().values;
    const Placement placement{motion.transform, {}};
    const bool is_turned_or_zoomed =
        !placement.is_upright()
            ? !placement.is_flat()
            : motion.transform.x_axis.x > 0 && motion.transform.y_axis.y > 0 && !placement.is_shift();
    return is_turned_or_zoomed && !motion.has_hook && !motion.has_gradient && text.text.unit_bytes() == 1 &&
           text.spans.empty() && text.text.size() - 1 < 256 && !options.culls() && !options.counts() &&
           is_up_to(style.opacity, 1) && (style.unusual & ~known) == 0 && has_label_options(style) &&
           within(style.size, limits::smallest_text_size, limits::text_size / limits::largest_scale) &&
           bit_cast<std::uint32_t>(style.blur) == 0;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The short cut for labels: for unwrapped text in one style, the tight loop of layout feeds the kernel with no items
// between.
#pragma once

#include "../layout/plain_walk.hpp"
#include "../layout/typesetter.hpp"
#include "emitter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The options that the short cut knows, and those of them that need its careful form.
inline constexpr std::uint32_t careful_label_options =
    bits_of(Option::kerning, Option::equal_digits, Option::advance_grid, Option::phases, Option::snap);
/// It knows these only for a short text that it has measured; see place_label().
inline constexpr std::uint32_t measured_label_options =
    bits_of(Option::wrap, Option::align, Option::anchor, Option::max_lines);
inline constexpr std::uint32_t label_options =
    careful_label_options | measured_label_options |
    bits_of(Option::letter_spacing, Option::unsmoothed, Option::gamma, Option::line_spacing, Option::tab_width);

/// It checks the few numbers that finding a table does not prove valid, and leaves refusing a bad one to the
/// typesetter.
GLYPHCACHE_INLINE bool has_label_options(const StyleValues& style) {
    constexpr std::uint32_t numbers = bits_of(Option::letter_spacing, Option::advance_grid, Option::line_spacing,
                                              Option::tab_width, Option::phases, Option::wrap, Option::max_lines);
    if ((style.unusual & ~label_options) != 0) return false;
    return (style.unusual & numbers) == 0 ||
           (within(style.letter_spacing, -limits::text_size, limits::text_size) &&
            is_up_to(style.advance_grid, limits::text_size) && is_up_to(style.line_spacing, limits::line_spacing) &&
            is_up_to(style.tab_width, limits::tab_width) && style.phases >= 1 &&
            style.phases <= limits::subpixel_phases && is_up_to(style.wrap, limits::coordinate) &&
            style.max_lines >= 0);
}

GLYPHCACHE_INLINE bool is_label(const RichText& rich, const StyleValues& style, Point origin,
                                const DrawValues& options) {
    return GLYPHCACHE_LIKELY(rich.text.unit_bytes() == 1) && GLYPHCACHE_LIKELY(rich.spans.empty()) &&
           GLYPHCACHE_LIKELY(rich.text.size() - 1 < limits::text_units) &&
           GLYPHCACHE_LIKELY(options.occluders.empty()) && GLYPHCACHE_LIKELY(!options.counts_or_moves) &&
           GLYPHCACHE_LIKELY(is_up_to(style.opacity, 1)) && GLYPHCACHE_LIKELY(is_valid_drawing(origin, options)) &&
           GLYPHCACHE_LIKELY(has_label_options(style));
}

GLYPHCACHE_NOINLINE inline bool is_plain_and_level(const CharacterTable& table, TextView text) {
    for (std::size_t at = 0; at < text.size();) {
        const char32_t codepoint = text.next(at);
        const std::size_t id = table.directory().plain(codepoint);
        if (id != 0 ? table.link_of(table[id]).raises_line : codepoint != '\n') return false;
    }
    return true;
}

/// Whether it is known that no fallback raises a line of the text, as every short cut assumes.
GLYPHCACHE_INLINE bool stays_level(const CharacterTable& table, const TextView& text) {
    return GLYPHCACHE_LIKELY(!table.raises_lines()) || is_plain_and_level(table, text);
}

/// One text on its way through the short cut.
struct Label {
    GLYPHCACHE_INLINE Label(TextView utf8, const StyleValues& its_style, const DrawValues& its_options,
                            Point its_origin, Colour faded_colour, QuadTable* its_table)
        : text(static_cast<const std::uint8_t*>(utf8.data())), size(utf8.size()), style(its_style),
          options(its_options), origin(its_origin), colour(faded_colour), table(its_table) {}

    const std::uint8_t* text;
    std::size_t size;
    const StyleValues& style;
    const DrawValues& options;
    Point origin;
    Colour colour;
    QuadTable* table;
    Demand::Rest at; ///< where it has got to
    double left = 0; ///< these two are how far its alignment and its anchor move it
    double anchor = 0;

    /// Of its lines' starts, on the device.
    [[nodiscard]] double x() const { return (left + double{origin.x}) * table->scale; }
    [[nodiscard]] TextView view() const { return {reinterpret_cast<const char*>(text), size}; }
};

/// Works out where a label's alignment and anchor put it. False unless that is known without laying it out: it is one
/// short line of plain characters that fits with room to spare, or only its first baseline counts.
GLYPHCACHE_NOINLINE inline bool place_label(Label& label) {
    const StyleValues& style = label.style;
    const QuadTable& table = *label.table;
    label.anchor = anchor_shift(style.anchor, table.box.above, table.box.height());
    if ((style.unusual & measured_label_options) == bits_of(Option::anchor) && style.anchor == Anchor::baseline)
        return true;
    constexpr std::uint32_t spacing_options =
        bits_of(Option::kerning, Option::equal_digits, Option::advance_grid, Option::letter_spacing);
    if (label.size > 128 || (style.unusual & spacing_options) != 0) return false;
    const PlainLine line = add_up_plain(*table.characters, label.text, label.text + label.size);
    const double width = greater(static_cast<double>(line.width) * table.unit, 0.0);
    label.left = alignment_shift(style, width);
    return line.end == label.text + label.size && fits_line(width + double{style.size}, style.wrap);
}

/// Takes the last two characters before `offset` back, since what follows can change the last, and so its kerning with
/// the one before. `pen` is the last one's. Returns how many quads they had, and leaves the label at the first of them.
GLYPHCACHE_NOINLINE inline std::size_t step_back(const Easel& easel, Label& label, std::size_t offset, double pen,
                                                 double baseline) {
    const QuadTable& table = *label.table;
    CharacterTable& characters = *table.characters;
    const Spacing spacing = Spacing::of(label.style, characters);
    const Snapping snapping = Snapping::of(label.style);
    std::size_t quads = 0;
    std::size_t later = 0;
    for (int count = 0; count < 2 && offset > label.at.paragraph_begin; ++count) {
        const std::uint8_t* const end = label.text + offset;
        do --offset;
        while ((label.text[offset] & 0xC0) == 0x80);
        const std::size_t id = plain_at<std::uint8_t>(characters.directory(), label.text + offset, end).id;
        const Em advance = characters[id].advance;
        if (count != 0) pen -= spacing.distance(id, advance, later, characters.steps().known().between(id, later));
        later = id;

        const double shift = spacing.is_fixed_digit(id) ? double{spacing.digit_shift(advance)} : 0;
        const DevicePen at = snapping.pen((pen + shift) * table.scale + label.x());
        const ReadyQuad& quad = easel.tables.cells(table)[id * table.phases + at.phase];
        const Box box = scaled(moved(table.box_of(quad), {at.x, snapping.whole(baseline)}), table.to_logical);
        quads += quad.shows != 0 && !(label.options.clipped && intersection(box, label.options.clip).empty());
    }
    label.at.offset = offset;
    label.at.pen = offset == label.at.paragraph_begin ? 0 : pen;
    return quads;
}

/// Moves the label past the lines above the clip. False if none of the rest can be seen.
GLYPHCACHE_NOINLINE inline bool skip_unseen_lines(Label& label, double first_baseline) {
    const double reach = label.table->reach;
    const double pitch = label.table->box.pitch(label.style.line_spacing);
    const double y = first_baseline + double{label.origin.y};
    for (Paragraph skipped; y + label.at.line_top + reach < double{label.options.clip.top};
         label.at.line_top += pitch) {
        find_end(label.view(), label.at.paragraph_begin, skipped);
        if (skipped.is_last()) return false;
        label.at.paragraph_begin = skipped.next;
    }
    return y + label.at.line_top - reach <= double{label.options.clip.bottom};
}

/// What a form of the short cut knows, each with all that the one before does.
enum class Care { none, clip, all };

inline namespace GLYPHCACHE_ISA {

/// A visitor of walk_plain.
template <Form F, Care C> struct LabelWriter {
    template <bool IsAscii>
    GLYPHCACHE_INLINE bool put(std::size_t previous, std::size_t id, Em step, const std::uint8_t*) {
        double next = pen + (step * unit + letter_spacing);
        double drawn = next;
        std::size_t cell = id;
        if constexpr (C == Care::all) {
            if (spacing) {
                const Character* characters = &(*table.characters)[0];
                const Em left = characters[previous].advance;
                drawn = next = pen + (GLYPHCACHE_UNLIKELY(spacing->grid > 0)
                                          ? spacing->distance(previous, left, id, step) * table.scale
                                          : spacing->step(previous, left, id, step) * unit + letter_spacing);
                if (characters[id].advance != spacing->digit_width && spacing->is_fixed_digit(id))
                    drawn += double{spacing->digit_shift(characters[id].advance)} * table.scale;
            }
            if (phases > 1) cell = id * phases + LiftedLine::phase_of(drawn, phases);
        }
        if (!IsAscii && GLYPHCACHE_UNLIKELY(cell >= cell_count)) return false;
        const ReadyQuad& quad = writer.quad_of(cell);
        if (GLYPHCACHE_UNLIKELY(!writer.takes(quad))) return false;
        pen = next;
        Edges box = C == Care::all && phases == 0 ? writer.unsnapped_box(quad, drawn) : writer.snapped_box(quad, drawn);
        Edges uv = Edges::of(quad.uv);
        if (C == Care::none || GLYPHCACHE_LIKELY(clip.holds(box)) || clip.trim(box, uv)) writer.write(quad, box, uv);
        return true;
    }

    QuadWriter<F> writer;
    const QuadTable& table;
    std::size_t cell_count;
    double unit; // these three are on the device
    double letter_spacing;
    double pen;
    Bounds clip;
    const Spacing* spacing; // null unless it adjusts the font's steps
    std::size_t phases;
};

/// Draws lines from the start of the label's paragraph on. True if the text is done; otherwise the rest of the line
/// that it has reached is the typesetter's.
template <Form F, Care C> bool write_label(const Easel& easel, QuadBuffer& out, Label& label) {
    const QuadTable& table = *label.table;
    const StyleValues& style = label.style;
    CharacterTable& characters = *table.characters;
    const bool clipped = C != Care::none && label.options.clipped;
    const Snapping snapping = C == Care::all ? Snapping::of(style) : Snapping();
    Spacing spacing;
    if (C == Care::all) spacing = Spacing::of(style, characters);
    const Steps::Known steps = characters.steps().known();

    // A clip may leave little of a long text, so room is then reserved for a part of it at a time.
    const std::size_t room =
        lesser<std::size_t>(label.size - label.at.paragraph_begin, clipped ? 8192 : limits::text_units);
    std::uint8_t* const start = out.reserve(room);
    LabelWriter<F, C> visitor{{easel.tables, table, easel.store, label.colour, start},
                              table,
                              table.cell_count,
                              table.unit * table.scale,
                              double{style.letter_spacing} * table.scale,
                              0,
                              Bounds(Edges::of(clipped ? label.options.clip : everywhere)),
                              C == Care::all && spacing.adjusts() ? &spacing : nullptr,
                              static_cast<std::size_t>(snapping.phases)};
    constexpr std::size_t stride = QuadWriter<F>::stride;
    const double x = label.x();
    const double anchor = label.anchor;
    std::size_t quads = 0;
    bool done = true;
    for (;; label.at.line_top += table.box.pitch(style.line_spacing)) {
        if (clipped) {
            const double y = label.at.line_top + anchor + table.box.above + double{label.origin.y};
            const bool is_far =
                y + table.reach < double{label.options.clip.top} || y - table.reach > double{label.options.clip.bottom};
            if (GLYPHCACHE_UNLIKELY(is_far) && !skip_unseen_lines(label, anchor + table.box.above)) break;
        }
        const double baseline =
            ((label.at.line_top + anchor) + table.box.above) * table.scale + double{label.origin.y} * table.scale;
        const std::uint8_t* const end = label.text + label.size;
        const std::uint8_t* at = label.text + label.at.paragraph_begin;
        double width = 0;
        if (GLYPHCACHE_LIKELY(LiftedLine::may_start(x, baseline))) {
            const LiftedLine line(table, snapping, x);
            visitor.writer.begin_line(line, baseline);
            visitor.pen = line.start() - visitor.letter_spacing;
            std::size_t previous = no_character;
            const std::uint8_t* const stop =
                clipped ? at + lesser(static_cast<std::size_t>(end - at), room - quads) : end;
            at = walk_plain<std::uint8_t>(characters.directory(), steps, at, stop, previous, visitor);
            width = visitor.pen - line.start();
        }
        if (GLYPHCACHE_LIKELY(magnitude(width) < LiftedLine::reach))
            quads = static_cast<std::size_t>(visitor.writer.out() - start) / stride;
        else
            at = label.text + label.at.paragraph_begin;
        if (at == end) break;
        const bool is_crlf = *at == '\r' && end - at > 1 && at[1] == '\n';
        if (GLYPHCACHE_UNLIKELY(*at != '\n' && !is_crlf)) {
            quads -= step_back(easel, label, static_cast<std::size_t>(at - label.text), width / table.scale, baseline);
            done = false;
            break;
        }
        label.at.paragraph_begin = static_cast<std::size_t>(at - label.text) + (is_crlf ? 2 : 1);
    }
    visitor.writer.finish();
    out.commit(quads, table.texture);
    easel.store.count_hits(quads);
    return done;
}

template <Form F>
inline constexpr Kernels kernels_of{
    F, Emitter::write_ready<F>, {write_label<F, Care::none>, write_label<F, Care::clip>, write_label<F, Care::all>}};

} // namespace GLYPHCACHE_ISA

GLYPHCACHE_INLINE bool draw_label(const Easel& easel, QuadBuffer& out, Label& label) {
    const std::uint32_t careful = label.style.unusual & careful_label_options;
    const bool needs_all = GLYPHCACHE_UNLIKELY(careful != 0) &&
                           !(careful == bits_of(Option::equal_digits) && label.table->characters->has_equal_digits());
    const Care care = needs_all ? Care::all : label.options.clipped ? Care::clip : Care::none;
    return easel.kernels->write_label[static_cast<int>(care)](easel, out, label);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

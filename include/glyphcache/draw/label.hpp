// The one short cut: for unwrapped text in one style, the tight loop of layout feeds the kernel with no items between.
#pragma once

#include "../layout/plain_walk.hpp"
#include "../layout/typesetter.hpp"
#include "emitter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The options that the short cut knows, and those of them that need its careful form.
inline constexpr std::uint32_t careful_label_options = bits_of(
    Option::kerning, Option::letter_spacing, Option::equal_digits, Option::advance_grid, Option::phases, Option::snap);
inline constexpr std::uint32_t label_options =
    careful_label_options |
    bits_of(Option::unsmoothed, Option::gamma, Option::anchor, Option::line_spacing, Option::tab_width);

/// Whether it can take the text. It checks the few numbers that finding a table does not prove valid, and leaves the
/// refusal of a bad one to the typesetter.
GLYPHCACHE_INLINE bool is_label(const RichText& rich, const StyleValues& style, const DrawValues& options) {
    if (rich.text.unit_bytes() != 1 || !rich.spans.empty() || rich.text.size() - 1 >= limits::text_units ||
        !options.occluders.empty() || options.counts() || !is_up_to(style.opacity, 1))
        return false;
    return GLYPHCACHE_LIKELY(style.unusual == 0) ||
           ((style.unusual & ~label_options) == 0 &&
            (style.anchor == Anchor::top || style.anchor == Anchor::baseline) &&
            within(style.letter_spacing, -limits::text_size, limits::text_size) &&
            is_up_to(style.advance_grid, limits::text_size) && is_up_to(style.line_spacing, limits::line_spacing) &&
            is_up_to(style.tab_width, limits::tab_width) && style.phases >= 1 &&
            style.phases <= limits::subpixel_phases);
}

/// One text on its way through the short cut.
struct Label {
    TextView text;
    Point origin;
    const StyleValues& style;
    const DrawValues& options;
    Colour colour;
    QuadTable* table;
    Demand::Rest at = {}; ///< where it has got to
};

inline namespace GLYPHCACHE_ISA {

/// A visitor of walk_plain. The careful form also knows clips, and options for spacing and snapping.
template <Form F, bool IsCareful> struct LabelWriter {
    template <bool IsAscii>
    GLYPHCACHE_INLINE bool put(std::size_t previous, std::size_t id, Em step, const std::uint8_t*) {
        if constexpr (IsCareful) {
            double next = x + (step * spacing.unit + spacing.letter_spacing);
            double shift = 0;
            if (GLYPHCACHE_UNLIKELY(adjusts)) {
                next = x + distance(previous, id, step);
                if (spacing.is_fixed_digit(id)) shift = double{spacing.digit_shift(characters[id].advance)};
            }
            const DevicePen pen = snapping.pen((next + shift) * scale + line_x);
            const std::size_t cell = id * phases + pen.phase;
            if (!IsAscii && GLYPHCACHE_UNLIKELY(cell >= cell_count)) return false;
            const ReadyQuad& quad = writer.quad_of(cell);
            const Edges box = writer.box_of(quad, pen.x);
            if (GLYPHCACHE_UNLIKELY(!writer.takes(quad) || !box.inside(clip))) return false;
            x = next;
            writer.write(quad, box);
        } else {
            if (!IsAscii && GLYPHCACHE_UNLIKELY(id >= cell_count)) return false;
            const ReadyQuad& quad = writer.quad_of(id);
            if (GLYPHCACHE_UNLIKELY(!writer.takes(quad))) return false;
            ems += step;
            writer.write(quad, writer.box_of(quad, static_cast<float>(
                                                       floor_to_int64(static_cast<double>(ems) * scale + line_x))));
        }
        return true;
    }

    [[nodiscard]] GLYPHCACHE_INLINE double distance(std::size_t previous, std::size_t id, Em step) const {
        return spacing.distance(previous, characters[previous].advance, id, step);
    }

    QuadWriter<F> writer;
    std::size_t cell_count;
    double scale;  // from the pen's unit to the device
    double line_x; // on the device
    std::int64_t ems = 0;

    // These are the careful form's.
    double x = 0;
    Spacing spacing = {};
    bool adjusts = false;
    Snapping snapping = {};
    std::size_t phases = 1;
    const Character* characters = nullptr;
    Edges clip = {};
};

/// Takes the line's last two characters back, since what follows can change the last, and so its kerning with the one
/// before. Returns how many quads they had, and leaves the label at the first of them.
GLYPHCACHE_NOINLINE inline std::size_t step_back(Label& label, const QuadTables& tables, double scale,
                                                 std::size_t offset, double pen) {
    const auto* bytes = static_cast<const std::uint8_t*>(label.text.data());
    CharacterTable& characters = *label.table->characters;
    const Spacing spacing = Spacing::of(label.style, characters);
    const Snapping snapping{label.style.snap ? label.style.phases : 0};
    std::size_t quads = 0;
    std::size_t later = 0;
    for (int count = 0; count < 2 && offset > label.at.paragraph_begin; ++count) {
        const std::uint8_t* const end = bytes + offset;
        do --offset;
        while ((bytes[offset] & 0xC0) == 0x80);
        const std::size_t id = plain_at<std::uint8_t>(characters.directory(), bytes + offset, end).id;
        const Em advance = characters[id].advance;
        if (count != 0) pen -= spacing.distance(id, advance, later, characters.steps().known().between(id, later));
        const double shift = spacing.is_fixed_digit(id) ? double{spacing.digit_shift(advance)} : 0;
        const std::uint32_t phase = snapping.pen((pen + shift) * scale + double{label.origin.x} * scale).phase;
        quads += tables.quads()[tables.cells(*label.table)[id * label.table->phases + phase]].shows & 1U;
        later = id;
    }
    label.at.offset = offset;
    label.at.pen = offset == label.at.paragraph_begin ? 0 : pen;
    return quads;
}

/// Draws lines from the start of the label's paragraph on. True if the text is done; otherwise the rest of the line
/// that it has reached is the typesetter's.
template <Form F, bool IsCareful>
GLYPHCACHE_NOINLINE bool write_label(const Easel& easel, QuadBuffer& out, Label& label) {
    const QuadTable& table = *label.table;
    const StyleValues& style = label.style;
    CharacterTable& characters = *table.characters;
    const float device_scale = easel.store.target().scale;
    const double scale = double{device_scale};
    const auto* const bytes = static_cast<const std::uint8_t*>(label.text.data());
    const std::uint8_t* const end = bytes + label.text.size();
    const std::uint8_t* at = bytes + label.at.paragraph_begin;

    const Spacing spacing = IsCareful ? Spacing::of(style, characters) : Spacing();
    const Steps::Known steps = characters.steps().known();
    // With a clip, room is reserved for one stretch of the text at a time.
    const std::size_t room =
        IsCareful ? lesser<std::size_t>(static_cast<std::size_t>(end - at), 4096) : static_cast<std::size_t>(end - at);
    std::uint8_t* const start = out.reserve(room);
    LabelWriter<F, IsCareful> visitor{{easel.tables, table, easel.store, label.colour, 1 / device_scale, start},
                                      table.cell_count,
                                      IsCareful ? scale : table.unit * scale,
                                      double{label.origin.x} * scale + (IsCareful ? 0 : snap_offset)};
    Extent seen{-1e300, 1e300}; // the baselines whose lines may show
    if constexpr (IsCareful) {
        visitor.spacing = spacing;
        visitor.adjusts = spacing.adjusts();
        visitor.snapping = {style.snap ? style.phases : 0};
        visitor.phases = table.phases;
        visitor.characters = &characters[0];
        visitor.clip = Edges::of(label.options.clipped ? label.options.clip : everywhere);
        const double reach = double{characters.reach() * style.size + 5 * style.blur + 4 / device_scale};
        if (label.options.clipped)
            seen = {double{label.options.clip.top} - double{label.origin.y} - reach,
                    double{label.options.clip.bottom} - double{label.origin.y} + reach};
    }

    const double anchor = style.anchor == Anchor::baseline ? -table.box.above : 0;
    std::size_t taken_back = 0;
    bool done = false;
    for (;; label.at.line_top += table.box.height() * double{style.line_spacing}) {
        const double baseline = (label.at.line_top + anchor) + table.box.above;
        label.at.paragraph_begin = static_cast<std::size_t>(at - bytes);
        if (IsCareful && (baseline < seen.left || baseline > seen.right)) {
            Paragraph skipped;
            if (baseline < seen.left) find_end(label.text, label.at.paragraph_begin, skipped);
            if ((done = skipped.is_last())) break;
            at = bytes + skipped.next;
            continue;
        }
        visitor.writer.begin_line(visitor.snapping.whole(baseline * scale + double{label.origin.y} * scale));
        visitor.ems = 0;
        visitor.x = -spacing.letter_spacing;
        std::size_t previous = no_character;
        const std::uint8_t* const stop =
            IsCareful ? at + lesser(static_cast<std::size_t>(end - at), room - visitor.writer.quads_since(start)) : end;
        at = walk_plain<std::uint8_t>(characters.directory(), steps, at, stop, previous, visitor);
        if ((done = at == end)) break;
        const bool is_crlf = *at == '\r' && end - at > 1 && at[1] == '\n';
        if (*at != '\n' && !is_crlf) {
            taken_back = step_back(label, easel.tables, scale, static_cast<std::size_t>(at - bytes),
                                   IsCareful ? visitor.x : static_cast<double>(visitor.ems) * table.unit);
            break;
        }
        at += is_crlf ? 2 : 1;
    }
    const std::size_t quads = visitor.writer.quads_since(start) - taken_back;
    out.commit(quads, table.texture);
    easel.store.count_hits(quads);
    return done;
}

template <bool IsCareful>
GLYPHCACHE_INLINE bool write_label_in_form(const Easel& easel, QuadBuffer& out, Label& label) {
    if (out.form() == Form::indexed) return write_label<Form::indexed, IsCareful>(easel, out, label);
    if (out.form() == Form::instance) return write_label<Form::instance, IsCareful>(easel, out, label);
    return write_label<Form::triangles, IsCareful>(easel, out, label);
}

GLYPHCACHE_INLINE bool write_label(const Easel& easel, QuadBuffer& out, Label& label) {
    const bool is_careful = label.options.clipped || (label.style.unusual & careful_label_options) != 0;
    return is_careful ? write_label_in_form<true>(easel, out, label) : write_label_in_form<false>(easel, out, label);
}

} // namespace GLYPHCACHE_ISA

} // namespace detail
} // namespace v0
} // namespace glyphcache

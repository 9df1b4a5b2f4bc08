// The short cut for a line of text in one field style, all of whose glyphs are ready on one page.
#pragma once

#include "field_writer.hpp"
#include "label.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline namespace GLYPHCACHE_ISA {

/// A visitor of walk_plain.
struct FieldLabelWriter {
    template <bool IsAscii> GLYPHCACHE_INLINE bool put(std::size_t, std::size_t id, Em step, const std::uint8_t*) {
        if (GLYPHCACHE_UNLIKELY(id >= known || !writer.takes(quads[id]))) return false;
        pen += step * unit;
        const Floats x = Floats::all(static_cast<float>(pen));
        writer.write(quads[id], FieldWriter::load(quads[id].box) * writer.scale + (x * across + baseline));
        return true;
    }

    FieldWriter writer;
    Floats across; ///< 1 in the lanes of x
    Floats baseline;
    const FieldQuad* quads;
    std::size_t known;
    double unit;
    double pen;
};

/// False, with nothing drawn, unless it can draw the whole text.
GLYPHCACHE_INLINE bool draw_field_label(const Easel& easel, QuadBuffer& out, const RichText& rich, Point origin,
                                        const StyleValues& style, const DrawValues& options) {
    constexpr std::size_t longest = 256;
    const std::size_t size = rich.text.size();
    if (rich.text.unit_bytes() != 1 || !rich.spans.empty() || size - 1 >= longest || options.culls() ||
        options.counts_or_moves || style.unusual != bits_of(Option::field) ||
        bit_cast<std::uint32_t>(style.blur) != 0 || !is_up_to(style.opacity, 1) ||
        !within(style.size, limits::smallest_text_size, limits::text_size) || !is_valid_drawing(origin, options))
        return false;
    const Brush brush = Brush::of_fill(style, style.colour);
    FieldTable* const table =
        current_table(easel.tables, easel.tables.fields().find(FieldBrush::key_of(brush), easel.store.revision()));
    if (!table || !brush.shows()) return false;
    CharacterTable& characters = easel.fonts.characters(style.font);
    if (!stays_level(characters, rich.text)) return false;
    const auto* const text = static_cast<const std::uint8_t*>(rich.text.data());
    const std::size_t first = plain_at<std::uint8_t>(characters.directory(), text, text + size).id;
    if (first >= table->quads.size() || table->quads[first].finish >= table->finishes.size()) return false;

    const std::uint32_t place = table->quads[first].finish;
    const FieldFinish& finish = table->finishes[place];
    FieldShading shading;
    static_cast<void>(FieldBrush::shade(brush, finish, shading)); // there is no effect
    const Face& face = easel.fonts.face(style.font);
    const float y = origin.y + face.info().metrics.ascent * (style.size / face.info().units_per_em);
    std::uint8_t* const start = out.reserve(size + 1);
    FieldLabelWriter visitor{
        {easel.store, style.size, place, tail_for(brush.colour, finish.texture.format, shading), start},
        Floats::of(1, 0, 1, 0),
        Floats::of(0, y, 0, y),
        table->quads.data(),
        table->quads.size(),
        pixels_per_em_unit(style.size),
        double{origin.x}};
    std::size_t previous = no_character;
    if (walk_plain<std::uint8_t>(characters.directory(), characters.steps().known(), text, text + size, previous,
                                 visitor) != text + size)
        return false;
    const std::size_t quads = static_cast<std::size_t>(visitor.writer.out - start) / field_quad_bytes;
    easel.store.note_handed_out();
    easel.store.count_hits(quads);
    out.begin_layer();
    out.commit(quads, finish.texture);
    return true;
}

} // namespace GLYPHCACHE_ISA

} // namespace detail
} // namespace v0
} // namespace glyphcache

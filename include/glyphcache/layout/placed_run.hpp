// Makes a layout of glyphs that the user has placed.
#pragma once

#include "../api/draw.hpp"
#include "runs.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The run as one line on the origin's baseline, with each glyph a cluster.
inline Result<void> lay_out_run(Registry& fonts, View<const RunGlyph> glyphs, StyleValues style, Layout& layout) {
    if (glyphs.size() > limits::text_units)
        return Error(Errc::limit_exceeded, "the run has more than %zu glyphs", limits::text_units);
    style.underline = style.strike_through = false;
    style.decoration.background = Decoration().background;
    GLYPHCACHE_TRY(begin_layout(fonts, TextView(), style, layout));
    // The ids are those of the font itself, which stands second if a member of its family has the emphasis.
    CharacterTable& characters = *layout.styles[0].characters;
    const std::size_t link = characters.chain()[0].origin == Registry::index_of(style.font) ? 0 : 1;
    Line line;
    line.end_item = static_cast<std::uint32_t>(glyphs.size());
    // A level run needs no nudges, which are slower to draw.
    line.top = glyphs.empty() ? 0 : double{glyphs[0].position.y};
    for (const RunGlyph& glyph : glyphs) {
        const Point at = glyph.position;
        GLYPHCACHE_TRY(fonts.face(style.font).validate_id(glyph.glyph));
        if (!is_coordinate(at.x) || !is_coordinate(at.y))
            return validate_numbers({as_coordinate("a glyph's x", at.x), as_coordinate("a glyph's y", at.y)});
        const CharacterId id = characters.id_of_glyph(link, glyph.glyph);
        const auto offset = static_cast<std::uint32_t>(layout.items.size());
        layout.items.push_back({{}, id, offset, characters[id].advance}).set_x(double{at.x});
        if (double{at.y} != line.top) layout.nudge(layout.items.size() - 1, {0, at.y - glyphs[0].position.y});
    }
    layout.lines.push_back(line);
    layout.clusters = glyphs.size();
    layout.fonts_identity = fonts.identity();
    layout.fonts_revision = fonts.revision();
    return {};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Grids of cells: tilemaps and roguelikes. For a grid of text, see console.hpp.
#pragma once

#include "console.hpp"
#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {

enum class Flip : std::uint8_t { none, horizontal, vertical, both };

/// Empty unless made by tile() or character().
struct Cell {
    enum class Kind : std::uint8_t { empty, tile, character };

    /// The sheet's tile, counted from 0 along its rows. One that the sheet lacks shows the missing glyph.
    static constexpr Cell tile(std::uint32_t index, Colour colour = {}, Flip flip = Flip::none) {
        return {index, colour, Kind::tile, flip};
    }
    /// From the font or its fallbacks.
    static constexpr Cell character(char32_t codepoint, Colour colour = {}, Flip flip = Flip::none) {
        return {codepoint, colour, Kind::character, flip};
    }

    std::uint32_t value = 0;
    Colour colour;
    Kind kind = Kind::empty;
    Flip flip = Flip::none;
};

namespace detail {
struct CellGridValues {
    Font font;
    Size cells;
    Point cell_size;
    float font_size = 0;
    ColourMode mode = ColourMode::automatic;
};
} // namespace detail

/// The shape of a grid. A tile of a grid font fills its cell. Any other glyph is centred in its cell's width, on the
/// baseline of a line that is centred in its height.
class CellGrid : public detail::Options<CellGrid, detail::CellGridValues> {
public:
    /// Cells are 16 by 16 logical pixels unless set.
    CellGrid(Font font, int columns, int rows) { values_ = {font, {columns, rows}, {16, 16}}; }

    /// It may be any fraction, and change every frame: tiles are cached at their own size, and scaled by their quads.
    CellGrid& cell_size(float width, float height) { return set(values_.cell_size, {width, height}); }
    /// The em of glyphs that are not tiles; by default, that at which a line is as high as a cell.
    CellGrid& font_size(float em) { return set(values_.font_size, em); }
    CellGrid& colour_mode(ColourMode mode) { return set(values_.mode, mode); }
};

namespace detail {
Result<DrawReport> draw_grid(Cache& cache, const Destination& to, const CellGrid& grid, Point origin,
                             Callback<Cell(int, int)> cell_at, const DrawOptions& options);
} // namespace detail

/// Draws a grid whose top left corner lies at `origin`. `cell_at(int column, int row)` gives each Cell, from wherever
/// you keep your map. It is asked only for cells in or near the options' clip, so a large map costs what is seen of it.
template <class Sink, class CellFn>
Result<DrawReport> draw_cells(Cache& cache, Sink&& sink, const CellGrid& grid, Point origin, CellFn&& cell_at,
                              const DrawOptions& options = {}) {
    return detail::draw_grid(
        cache, detail::destination_of(sink), grid, origin,
        [&](int column, int row) -> Cell { return cell_at(column, row); }, options);
}

} // namespace v0
} // namespace glyphcache

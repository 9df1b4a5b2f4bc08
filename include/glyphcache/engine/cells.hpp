// Drawing a grid of cells.
#pragma once

#include "../draw/cells.hpp"
#include "console.hpp"
#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_API Result<DrawReport> draw_grid(Cache& cache, const Destination& to, const CellGrid& grid, Point origin,
                                            Callback<Cell(int, int)> cell_at, const DrawOptions& options) {
    return draw_into(cache, to, [&](const Easel& easel, QuadBuffer& out) -> Result<DrawReport> {
        if (values_of(options).motion_code)
            return Error(Errc::invalid_value, "a grid of cells takes no transform, opacity, tint, gradient or hook");
        CellPainter painter(easel, out, values_of(grid), origin, values_of(options));
        const Result<Rect> visible = painter.begin();
        GLYPHCACHE_TRY(visible);
        for (int row = visible->y; row < visible->bottom(); ++row) {
            for (int column = visible->x; column < visible->right(); ++column)
                painter.add(column, row, cell_at(column, row));
        }
        return painter.report();
    });
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

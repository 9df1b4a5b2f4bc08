// The loops that turn a warm row of a console into quads.
#pragma once

#include "table.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The cells of a row that may be in view. Lengths are device pixels.
struct ConsoleRow {
    [[nodiscard]] float x_of(std::size_t column) const {
        return static_cast<float>(left + static_cast<double>(static_cast<std::int32_t>(column)) * double{cell_width});
    }
    /// Whether the cell takes the next column too.
    [[nodiscard]] bool is_wide(std::size_t column) const {
        return GLYPHCACHE_UNLIKELY(cells[column].is_wide()) && column + 1 < columns;
    }

    const ConsoleCell* cells; ///< from column 0
    std::size_t first;        ///< never one that a wide cell covers
    std::size_t end;
    std::size_t columns; ///< of the grid
    double left;         ///< of column 0
    float top;
    float cell_width;
    float to_logical;
};

/// Cells of one colour, up to the next run's column.
struct ColourRun {
    std::uint32_t column;
    Colour colour;
};

struct FoundRuns {
    std::size_t count;
    unsigned flags; ///< all that any cell has
};

/// Writes the row's runs of `colour_of(values)`, and one more that only ends the last. It does not branch on colours.
template <class ColourFn> GLYPHCACHE_INLINE FoundRuns find_runs(ConsoleRow row, ColourRun* runs, ColourFn colour_of) {
    ColourRun* next = runs;
    unsigned flags = 0;
    std::uint32_t previous = ~bit_cast<std::uint32_t>(colour_of(values_of(row.cells[row.first])));
    std::size_t column = row.first;
    for (; column < row.end; ++column) {
        const ConsoleCellValues& cell = values_of(row.cells[column]);
        const Colour colour = colour_of(cell);
        flags |= cell.packed;
        const bool is_wide = row.is_wide(column);
        *next = {static_cast<std::uint32_t>(column), colour};
        next += std::exchange(previous, bit_cast<std::uint32_t>(colour)) != bit_cast<std::uint32_t>(colour);
        if (GLYPHCACHE_UNLIKELY(is_wide)) ++column;
    }
    next->column = static_cast<std::uint32_t>(column);
    return {static_cast<std::size_t>(next - runs), flags & ConsoleCellValues::all_flags};
}

/// What the quads of one call of a kernel share.
struct CellPass {
    Box bounds; ///< in logical pixels
    Texture texture;
};

inline namespace GLYPHCACHE_ISA {

template <Form F> class CellKernels {
public:
    /// Adds a rectangle from `top` to `bottom` for each run that is not transparent, cut to the bounds.
    static void fill(const ConsoleRow& row, View<const ColourRun> runs, float top, float bottom, Box solid_uv,
                     const CellPass& pass, QuadBuffer& out) {
        const Edges low = Edges::at(pass.bounds.left, pass.bounds.top);
        const Edges high = Edges::at(pass.bounds.right, pass.bounds.bottom);
        const Edges to_logical = Edges::at(row.to_logical, row.to_logical);
        const Edges uv = Edges::of(solid_uv);
        const bool premultiplies = is_premultiplied(pass.texture.format);
        std::uint8_t* const start = out.reserve(runs.size());
        std::uint8_t* to = start;
        Edges from = (Edges::at(row.x_of(runs[0].column), top) * to_logical).clamped(low, high);
        for (const ColourRun& run : runs) {
            const float right = row.x_of((&run)[1].column);
            const Edges until = (Edges::at(right, bottom) * to_logical).clamped(low, high);
            write(to, Edges::top_left(from, until), uv,
                  premultiplies ? word_of(run.colour.premultiplied()) : word_of(run.colour));
            to += stride * (std::size_t{run.colour.a != 0} & std::size_t{from.all_below(until)});
            from = (Edges::at(right, top) * to_logical).clamped(low, high);
        }
        out.commit(static_cast<std::size_t>(to - start) / stride, pass.texture);
    }

    /// Adds the cells from `column` on that are ready, of this finish and within the bounds. Returns the first that it
    /// did not take.
    static std::size_t write_ready(const ConsoleRow& row, std::size_t column, ConsoleTable& table, Finish finish,
                                   const CellPass& pass, Store& store, QuadBuffer& out) {
        const ConsoleTable::Directory directory = table.directory();
        const CellQuad* const quads = table.quads();
        const Bounds bounds(Edges::of(pass.bounds));
        const Edges to_logical = Edges::at(row.to_logical, row.to_logical);
        const Edges step = Edges::at(row.cell_width, 0);
        const bool premultiplies = is_premultiplied(pass.texture.format);
        std::uint32_t* const last_used = store.last_used();
        const std::uint32_t frame = store.frame();
        std::uint8_t* const start = out.reserve(row.end - column);
        std::uint8_t* to = start;
        Edges corner = Edges::at(row.x_of(column), row.top);
        std::size_t unnoted = 0; // as in QuadWriter
        const ConsoleCell* at = row.cells + column;
        for (const ConsoleCell* const end = row.cells + row.end; at != end; ++at, corner = corner + step) {
            const ConsoleCellValues& cell = values_of(*at);
            if (GLYPHCACHE_UNLIKELY(cell.content() >= ConsoleTable::Directory::end)) break;
            const unsigned flags = cell.flags();
            const CellQuad& quad = quads[directory.place_of(cell.content(), flags)];
            const std::uint32_t shows = quad.shows;
            if (GLYPHCACHE_UNLIKELY(((quad.finish ^ finish) & shows) != 0)) break;
            const Edges box = (Edges::of(quad.box) + corner) * to_logical;
            if (GLYPHCACHE_UNLIKELY(!bounds.holds(box))) break;
            std::uint32_t colour = word_of(cell.colour);
            if (GLYPHCACHE_UNLIKELY(cell.colour.a != 255)) {
                if (cell.colour.a == 0) break;
                if (premultiplies) colour = word_of(cell.colour.premultiplied());
            }
            if (GLYPHCACHE_UNLIKELY((flags & ConsoleCellValues::wide) != 0)) {
                if (at + 1 == end) break;
                ++at;
                corner = corner + step;
            }
            last_used[std::exchange(unnoted, quad.entry)] = frame;
            write(to, box, Edges::of(quad.uv), colour);
            to += shows & stride;
        }
        last_used[unnoted] = frame;
        const std::size_t count = static_cast<std::size_t>(to - start) / stride;
        out.commit(count, pass.texture);
        store.count_hits(count);
        return static_cast<std::size_t>(at - row.cells);
    }

private:
    static constexpr auto stride = static_cast<std::size_t>(F);

    /// g++ takes a Colour apart into bytes wherever one of them is tested, and joins them again for every quad.
    GLYPHCACHE_INLINE static std::uint32_t word_of(const Colour& colour) { return bit_cast<std::uint32_t>(colour); }

    GLYPHCACHE_INLINE static void write(std::uint8_t* to, Edges box, Edges uv, std::uint32_t colour) {
        const auto put = [&](Edges lanes) {
            lanes.store(to);
            std::memcpy(to + 16, &colour, sizeof colour);
            to += sizeof(Vertex);
        };
        if constexpr (F == Form::field) {
            write_field_quad(to, bit_cast<Box>(box), bit_cast<Box>(uv), bit_cast<Colour>(colour), {});
        } else if constexpr (F == Form::instance) {
            box.store(to);
            to += sizeof(Box);
            put(uv);
        } else {
            put(Edges::top_left(box, uv));
            put(Edges::top_right(box, uv));
            put(Edges::bottom_right(box, uv));
            if constexpr (F == Form::triangles) {
                put(Edges::top_left(box, uv));
                put(Edges::bottom_right(box, uv));
            }
            put(Edges::bottom_left(box, uv));
        }
    }
};

} // namespace GLYPHCACHE_ISA

/// The kernels for one form of quad.
struct ConsoleKernels {
    static ConsoleKernels of(Form form) {
        return form == Form::indexed     ? of<Form::indexed>()
               : form == Form::instance  ? of<Form::instance>()
               : form == Form::triangles ? of<Form::triangles>()
                                         : of<Form::field>();
    }
    template <Form F> static ConsoleKernels of() { return {&CellKernels<F>::fill, &CellKernels<F>::write_ready}; }

    decltype(&CellKernels<Form::indexed>::fill) fill;
    decltype(&CellKernels<Form::indexed>::write_ready) write_ready;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

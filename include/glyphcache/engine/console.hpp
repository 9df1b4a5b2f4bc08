// Defines what api/console.hpp declares.
#pragma once

#include "../core/columns.hpp"
#include "../draw/console/painter.hpp"
#include "../draw/console/view.hpp"
#include "../font/box_drawing/source.hpp"
#include "draw.hpp"
#include "families.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A table for each kind of console that was drawn lately, and the working memory of drawing one.
class ConsoleState final : public ConsoleMemory {
public:
    explicit ConsoleState(const Allocator& allocator)
        : layout(allocator), runs(allocator), cells_(allocator), kinds_(allocator) {}

    static ConsoleState& of(Cache& cache) {
        Owned<ConsoleMemory>& memory = state_of(cache).console_memory();
        if (!memory) memory = make_owned<ConsoleState>(cache.fonts().allocator(), cache.fonts().allocator());
        return static_cast<ConsoleState&>(*memory);
    }

    /// The built-in source as a hidden font, or an empty handle if the grid doesn't ask for it.
    Result<Font> boxes_for(Registry& fonts, const ConsoleGridValues& grid) {
        if (!grid.make_boxes) return Font();
        if (fonts.holds(boxes_)) return boxes_;
        Owned<Source> source = grid.make_boxes(fonts.allocator());
        const FontInfo info = source->info();
        boxes_ = fonts.add_hidden(
            make_owned<Face>(fonts.allocator(), std::move(source), info, fonts.next_serial(), fonts.allocator()));
        if (boxes_ != Font()) return boxes_;
        return Error(Errc::limit_exceeded, "%zu fonts are loaded already, and box drawing needs one", limits::fonts);
    }

    /// Valid until the next call. Tables that the store has made stale are used again first, and then the oldest.
    ConsoleTable& table_for(const ConsoleGridValues& grid, Size cell, const Store& store) {
        const StyleValues& style = values_of(grid.style);
        const bool has_boxes = grid.make_boxes != nullptr;
        const auto age = [&](const Kind& kind) {
            return kind.revision == store.revision() ? uses_ - kind.used : ~0ULL;
        };
        Kind* oldest = nullptr;
        for (Kind& kind : kinds_) {
            if (kind.revision == store.revision() && kind.cell == cell && kind.has_boxes == has_boxes &&
                same_but_colour(style, kind.style, kind.style.font)) {
                kind.used = ++uses_;
                return kind.table;
            }
            if (!oldest || age(kind) > age(*oldest)) oldest = &kind;
        }
        if (!oldest || (oldest->revision == store.revision() && kinds_.size() < limits::console_styles))
            oldest = &kinds_.push_back({ConsoleTable(kinds_.allocator())});
        oldest->table.clear();
        *oldest = {std::move(oldest->table), style, cell, has_boxes, store.revision(), ++uses_};
        return oldest->table;
    }

    struct Rows {
        const ConsoleCell* first; ///< column 0 of the first row that is seen
        std::size_t pitch;        ///< in cells
    };

    /// The rows last until the next call.
    Rows read(const ConsoleContent& content, Rect seen, int columns) {
        const auto count = [](int value) { return static_cast<std::size_t>(value); };
        if (!content.read_row) return {content.cells.data() + count(seen.y) * count(columns), count(columns)};
        const std::size_t pitch = count(seen.right());
        if (cells_.memory() > SpikeWatch::huge && cells_.capacity() > 4 * pitch * count(seen.height)) cells_.release();
        cells_.resize_unwritten(pitch * count(seen.height));
        for (int row = 0; row < seen.height; ++row)
            (*content.read_row)(seen.y + row, seen.right(), &cells_[count(row) * pitch]);
        return {cells_.data(), pitch};
    }

    Layout layout;
    Vector<ColourRun> runs;

private:
    struct Kind {
        ConsoleTable table;
        StyleValues style = {};
        Size cell = {};
        bool has_boxes = false;
        std::uint64_t revision = 0; // the store's
        std::uint64_t used = 0;
    };

    Vector<ConsoleCell> cells_;
    Vector<Kind> kinds_;
    std::uint64_t uses_ = 0;
    Font boxes_;
};

inline TextView cluster_between(TextView text, std::size_t begin, std::size_t end) {
    return text_view_of(static_cast<const char*>(text.data()) + begin * text.unit_bytes(), end - begin,
                        text.unit_bytes());
}

inline Result<void> validate_console(Size grid, Point origin, const ConsoleContent& content,
                                     const DrawValues& options) {
    if (!is_valid_drawing(origin, options)) return invalid_drawing(origin, options);
    if (options.counts() || options.motion_code)
        return Error(Errc::invalid_value, "a console's options may have only a clip and occluders");
    GLYPHCACHE_TRY(validate_count("the number of columns", grid.width, 0, limits::console_columns));
    GLYPHCACHE_TRY(validate_count("the number of rows", grid.height, 0, limits::grid_side));
    if (content.read_row || static_cast<std::uint64_t>(area(grid)) == content.cells.size()) return {};
    return Error(Errc::invalid_value, "a console of %dx%d was given %zu cells", grid.width, grid.height,
                 content.cells.size());
}

inline Result<void> paint_console(ConsolePainter& painter, const ConsoleView& view, ConsoleState::Rows rows) {
    const Rect seen = view.seen();
    const auto row = [&](int at) {
        return view.row(seen.y + at, rows.first + static_cast<std::size_t>(at) * rows.pitch);
    };
    painter.begin_layer();
    for (int at = 0; at < seen.height; ++at) painter.add_backgrounds(row(at));
    painter.begin_layer();
    for (int at = 0; at < seen.height; ++at) GLYPHCACHE_TRY(painter.add_text(row(at)));
    return {};
}

GLYPHCACHE_API Result<DrawReport> draw_console_cells(Cache& cache, const Destination& to, const ConsoleGrid& console,
                                                     Point origin, const ConsoleContent& content,
                                                     const DrawOptions& draw_options) {
    return draw_into(cache, to, [&](const Easel& easel, QuadBuffer& out) -> Result<DrawReport> {
        const ConsoleGridValues& grid = values_of(console);
        const DrawValues& options = values_of(draw_options);
        const float scale = easel.store.target().scale;
        GLYPHCACHE_TRY(validate_console(grid.cells, origin, content, options));
        const Result<CellGeometry> cell = CellGeometry::of(easel.fonts, grid, scale);
        GLYPHCACHE_TRY(cell);
        const ConsoleView view(grid.cells, cell->size, origin, options, scale);
        if (area({view.seen().right(), view.seen().height}) > static_cast<std::int64_t>(limits::console_cells)) {
            return Error(Errc::limit_exceeded, "%dx%d cells are in view, and the limit is %zu: give a clip",
                         view.seen().right(), view.seen().height, limits::console_cells);
        }

        ConsoleState& state = ConsoleState::of(cache);
        const Result<Font> boxes = state.boxes_for(easel.fonts, grid);
        GLYPHCACHE_TRY(boxes);
        CellFitter fitter(easel.fonts, easel.store, state_of(cache.fonts()).typesetter(), state.layout, grid.style,
                          *cell, *boxes);
        const Result<Request> plain = fitter.plain_request();
        GLYPHCACHE_TRY(plain);
        GLYPHCACHE_TRY(easel.store.begin_drawing(easel.fonts));

        ConsoleTable& table = state.table_for(grid, cell->size, easel.store);
        ConsolePainter painter(easel, out, options, *cell, table, fitter, *plain, state.runs);
        const std::size_t first = out.size();
        const Result<void> painted = paint_console(painter, view, state.read(content, view.seen(), grid.cells.width));
        if (painted) return painter.report();
        out.truncate(first);
        return painted.error();
    });
}

GLYPHCACHE_API Owned<Source> make_box_drawing_source(const Allocator& allocator) {
    return make_owned<BoxDrawingSource>(allocator, allocator);
}

} // namespace detail

GLYPHCACHE_API Result<Point> cell_size_of(Cache& cache, const ConsoleGrid& grid) {
    const detail::Visit visit(detail::registry_of(cache));
    GLYPHCACHE_TRY(visit);
    const float scale = state_of(cache).store().target().scale;
    const auto cell = detail::CellGeometry::of(detail::registry_of(cache), values_of(grid), scale);
    GLYPHCACHE_TRY(cell);
    return Point{static_cast<float>(cell->size.width) / scale, static_cast<float>(cell->size.height) / scale};
}

GLYPHCACHE_API TextView next_cluster(TextView text, std::size_t& offset) {
    if (offset >= text.size()) return {};
    const std::size_t begin = std::exchange(offset, detail::measure_cluster(text, offset).end);
    return detail::cluster_between(text, begin, offset);
}

GLYPHCACHE_API std::size_t columns_of(TextView text) {
    std::size_t columns = 0;
    for (detail::MeasuredCluster cluster{0, 0}; cluster.end < text.size(); columns += cluster.columns)
        cluster = detail::measure_cluster(text, cluster.end);
    return columns;
}

GLYPHCACHE_API PrintedCells print_cells(View<ConsoleCell> cells, TextView text, const ConsoleCell& pen) {
    const ConsoleCell blank = ConsoleCell().styled_as(pen); // the pen may be one of the cells
    PrintedCells done;
    while (done.units < text.size()) {
        const detail::MeasuredCluster cluster = detail::measure_cluster(text, done.units);
        if (cluster.columns > cells.size() - done.columns) break;
        const ConsoleCell cell(detail::cluster_between(text, done.units, cluster.end));
        if (cluster.columns != 0) cells[done.columns] = ConsoleCell(cell).styled_as(blank).wide(cluster.columns == 2);
        if (cluster.columns == 2) cells[done.columns + 1] = blank;
        done = {done.columns + cluster.columns, cluster.end};
    }
    return done;
}

} // namespace v0
} // namespace glyphcache

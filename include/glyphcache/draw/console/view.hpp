// Which cells of a console may be in view, and where its rows lie.
#pragma once

#include "../culling.hpp"
#include "kernels.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class ConsoleView {
public:
    /// A glyph may reach into the next cell, so one more is taken on each side of the clip.
    ConsoleView(Size grid, Size cell, Point origin, const DrawValues& options, float scale)
        : grid_(grid), cell_(cell), left_(static_cast<double>(snapped(double{origin.x} * double{scale}))),
          top_(static_cast<double>(snapped(double{origin.y} * double{scale}))), to_logical_(1 / scale) {
        const Box clip = options.clipped ? options.clip : everywhere;
        const auto index = [&](float edge, double start, int side, double more, int count) {
            const double cells = std::floor((double{edge} * double{scale} - start) / side) + more;
            return static_cast<int>(clamped(cells, 0.0, static_cast<double>(count)));
        };
        const int x = index(clip.left, left_, cell.width, -1, grid.width);
        const int y = index(clip.top, top_, cell.height, -1, grid.height);
        const Rect near_clip{x, y, index(clip.right, left_, cell.width, 2, grid.width) - x,
                             index(clip.bottom, top_, cell.height, 2, grid.height) - y};
        if (!clip.empty() && !near_clip.empty()) seen_ = near_clip;
    }

    /// The columns and rows to draw.
    [[nodiscard]] Rect seen() const { return seen_; }

    /// Rows are read from their start, since only that tells which half of a pair of wide cells is covered.
    [[nodiscard]] ConsoleRow row(int index, const ConsoleCell* cells) const {
        ConsoleRow row{cells,
                       0,
                       static_cast<std::size_t>(seen_.right()),
                       static_cast<std::size_t>(grid_.width),
                       left_,
                       static_cast<float>(top_ + static_cast<double>(index) * cell_.height),
                       static_cast<float>(cell_.width),
                       to_logical_};
        for (std::size_t next = 0; next <= static_cast<std::size_t>(seen_.x); next += row.is_wide(next) ? 2U : 1U)
            row.first = next;
        return row;
    }

private:
    Size grid_;
    Size cell_;
    double left_; // these two are in device pixels
    double top_;
    float to_logical_;
    Rect seen_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// A scene for tests of consoles.
#pragma once

#include "scene.hpp"

#include <cmath>

namespace test {

using Cells = std::vector<gc::ConsoleCell>;

inline std::string dejavu_mono() { return font_path("truetype/dejavu/DejaVuSansMono.ttf"); }
inline std::string free_mono() { return font_path("truetype/freefont/FreeMono.ttf"); }

/// As many cells as the text has columns.
inline Cells cells_of(gc::TextView text, const gc::ConsoleCell& pen = {}) {
    Cells cells(gc::columns_of(text));
    gc::print_cells(cells, text, pen);
    return cells;
}

inline gc::Colour pixel(const gc::Image& image, int x, int y) {
    const std::uint8_t* at = image.view().at(x, y);
    return {at[0], at[1], at[2], at[3]};
}

/// Around all pixels that are not transparent.
inline gc::Rect inked_part(const gc::Image& image) {
    int left = image.size().width;
    int top = image.size().height;
    int right = 0;
    int bottom = 0;
    const gc::ImageView view = image.view();
    for (int y = 0; y < view.height; ++y) {
        const std::uint8_t* row = view.row(y);
        for (int x = 0; x < view.width; ++x) {
            if (row[4 * x + 3] == 0) continue;
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + 1);
            bottom = y + 1;
        }
    }
    return right == 0 ? gc::Rect() : gc::Rect{left, top, right - left, bottom - top};
}

struct ConsoleScene : Scene {
    explicit ConsoleScene(const gc::Page& page = gc::Page(256, 256), const std::string& path = dejavu_mono(),
                          const gc::Allocator& allocator = {})
        : Scene(page, path, allocator) {}

    /// In device pixels.
    gc::Size cell_of(const gc::ConsoleGrid& grid) {
        const gc::Point cell = must(gc::cell_size_of(cache, grid));
        const auto whole = [&](float side) { return static_cast<int>(std::lround(side * cache.scale())); };
        return {whole(cell.x), whole(cell.y)};
    }

    /// Draws a whole frame, and returns a screen of this size.
    gc::Image show(const gc::ConsoleGrid& grid, const Cells& cells, gc::Size screen, gc::Point origin = {},
                   const gc::DrawOptions& options = {}) {
        must(gc::require_complete(gc::draw_console(cache, batch, grid, origin, cells, options)));
        return present(screen);
    }
};

} // namespace test

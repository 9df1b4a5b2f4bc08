#include "support/pictures.hpp"
#include "support/ruler_font.hpp"
#include "support/scene.hpp"
#include "support/text_properties.hpp"

namespace {

namespace gc = glyphcache;
using test::must;
using test::outcome;
using test::Quads;

struct Tiles : test::Scene {
    Tiles() : Scene(gc::Page(128, 128)) {}

    /// Three tiles of 2x2: solid, blank, and one with only its top left texel.
    gc::Font load_sheet() {
        const gc::Image pixels = test::mask_of({"##..#.", "##...."});
        return must(gc::load_grid(cache.fonts(), "", gc::GridFont({2, 2}).pixels(pixels.view()).first_codepoint('a')));
    }

    gc::Result<gc::DrawReport> fill(const gc::CellGrid& grid, gc::Point origin, gc::Cell cell,
                                    const gc::DrawOptions& options = {}) {
        const auto cell_at = [&](int, int) {
            ++visits;
            return cell;
        };
        return gc::draw_cells(cache, batch, grid, origin, cell_at, options);
    }

    gc::Font sheet = load_sheet();
    int visits = 0;
};

TEST_CASE_FIXTURE(Tiles, "cells show tiles by index or by character, each with its own flip") {
    const gc::Cell cells[] = {gc::Cell::tile(2),
                              {},
                              gc::Cell::tile(2, {}, gc::Flip::horizontal),
                              gc::Cell::character('c', {}, gc::Flip::vertical),
                              gc::Cell::character('a'),
                              gc::Cell::tile(2, {}, gc::Flip::both)};
    const auto cell_at = [&](int column, int row) { return cells[3 * row + column]; };
    CHECK(must(gc::draw_cells(cache, batch, gc::CellGrid(sheet, 3, 2).cell_size(2, 2), {}, cell_at)).quads == 5);
    CHECK(batch.runs().size() == 1);
    CHECK(test::drawing_of(present({6, 4}).view()) == "#....#/....../..##../#.##.#");
    CHECK(cache.statistics().rasterised == 2);
}

TEST_CASE_FIXTURE(Tiles, "each cell has its own colour, baked or tinted") {
    for (const gc::ColourMode mode : {gc::ColourMode::baked, gc::ColourMode::tinted}) {
        const gc::Colour colours[] = {{255, 0, 0}, {0, 40, 200, 128}};
        const auto cell_at = [&](int column, int) { return gc::Cell::tile(0, colours[column]); };
        must(gc::draw_cells(cache, batch, gc::CellGrid(sheet, 2, 1).cell_size(1, 1).colour_mode(mode), {}, cell_at));
        CHECK(test::difference(present({2, 1}).view(), test::picture_of(2, {colours[0], colours[1]}).view()) <= 1);
    }
}

TEST_CASE_FIXTURE(Tiles, "tiles show no seam, overlap or bleed at fractional scroll and zoom, from one picture") {
    cache.set_colour_mode(gc::ColourMode::tinted);
    constexpr gc::Colour half{0, 255, 0, 128};
    const gc::Image expected = test::picture_of(40, std::vector(1600, half));
    for (const gc::Filter filter : {gc::Filter::linear, gc::Filter::nearest}) {
        backend.set_filter(filter);
        for (const float zoom : {1.3F, 2.0F, 2.5F, 7.77F, 33.3F}) {
            for (const float scroll : {0.0F, 0.5F, 17.31F, 4000.9F}) {
                const auto grid = gc::CellGrid(sheet, 4096, 4096).cell_size(zoom, zoom * 1.1F);
                must(fill(grid, {-scroll, -scroll}, gc::Cell::tile(0, half), gc::DrawOptions().clip({0, 0, 40, 40})));
                CHECK(test::difference(present({40, 40}).view(), expected.view()) == 0);
            }
        }
    }
    CHECK(cache.statistics().rasterised == 1);
}

TEST_CASE_FIXTURE(Tiles, "a clip trims a flipped tile on the right side") {
    backend.set_filter(gc::Filter::nearest);
    must(fill(gc::CellGrid(sheet, 1, 1).cell_size(4, 4), {}, gc::Cell::tile(2, {}, gc::Flip::both),
              gc::DrawOptions().clip({1, 0, 4, 3})));
    CHECK(test::drawing_of(present({4, 4}).view()) == "..../..../..##/....");
}

TEST_CASE_FIXTURE(Tiles, "a map of 4096x4096 asks only for the cells in view") {
    const gc::CellGrid map(sheet, 4096, 4096);
    const gc::Box cover[] = {{0, 0, 320, 24}};
    const auto view = gc::DrawOptions().clip({0, 0, 320, 160}).occluders(cover);
    CHECK(must(fill(map, {-32008, -48008}, gc::Cell::tile(0), view)).quads == 21 * 9);
    CHECK(visits == 21 * 11);
    CHECK(must(fill(map, {-70000, 0}, gc::Cell::tile(0), view)).quads == 0);
    CHECK(visits == 21 * 11);
    CHECK(outcome(fill({sheet, 5000, 5000}, {}, {})) == "limit_exceeded");
}

TEST_CASE_FIXTURE(Tiles, "other glyphs are centred in their cells, and may reach into the view") {
    const auto grid = gc::CellGrid(test::add_ruler(cache.fonts()), 1, 1).cell_size(12, 16);
    const auto box_of = [&](const gc::CellGrid& in, gc::Cell cell, const gc::DrawOptions& options = {}) {
        batch.clear();
        must(fill(in, {100, 100}, cell, options));
        return Quads(batch).bounds();
    };
    CHECK(box_of(grid, gc::Cell::character('a')) == gc::Box{102, 102, 110, 112});
    CHECK(box_of(grid, gc::Cell::character('a', {}, gc::Flip::vertical)) == gc::Box{102, 104, 110, 114});
    CHECK(box_of(gc::CellGrid(grid).font_size(32), gc::Cell::character('i')) == gc::Box{104, 96, 108, 116});
    CHECK(box_of(grid, gc::Cell::character('W'), gc::DrawOptions().clip({113, 0, 200, 200})) ==
          gc::Box{113, 102, 115, 112});
    CHECK(box_of(grid, gc::Cell::character('\n')).empty());
}

TEST_CASE_FIXTURE(Tiles, "a tile or a character that the sheet lacks shows the missing glyph") {
    for (const gc::Cell cell :
         {gc::Cell::tile(3), gc::Cell::tile(~0U), gc::Cell::character('z'), gc::Cell::character(~0U)})
        CHECK(must(fill({sheet, 1, 1}, {}, cell)).quads == 1);
    CHECK(cache.statistics().glyphs == 1);
}

TEST_CASE_FIXTURE(Tiles, "a sheet that fails to load is reported, and its cells show the missing glyph") {
    const auto fail = [](gc::Image&) -> gc::Result<void> { return gc::Error(gc::Errc::file_unreadable, "gone"); };
    const gc::Font lazy = must(gc::load_grid(cache.fonts(), "", gc::GridFont({2, 2}).sheet_size({4, 2}), fail));
    const gc::DrawReport report = must(fill({lazy, 2, 1}, {}, gc::Cell::tile(1)));
    CHECK(report.quads == 2);
    CHECK(report.damaged == 2);
}

TEST_CASE_FIXTURE(Tiles, "every number of a grid is refused with nothing drawn, or gives finite quads") {
    for (const float n : test::hostile_numbers) {
        CAPTURE(n);
        for (const gc::Font in : {sheet, font}) {
            const auto check_drawing = [&](const gc::CellGrid& grid, gc::Point origin = {},
                                           gc::Box clip = {0, 0, 50, 50}) {
                const auto report =
                    fill(grid, origin, gc::Cell::character('a', {}, gc::Flip::both), gc::DrawOptions().clip(clip));
                CHECK((report ? std::isfinite(n) : batch.empty()));
                for (const gc::Quad& quad : Quads(batch).all)
                    CHECK(std::isfinite(quad.box.width() + quad.uv.width() + quad.uv.height()));
                batch.clear();
                cache.end_frame();
            };
            check_drawing(gc::CellGrid(in, 2, 2).cell_size(n, 8));
            check_drawing(gc::CellGrid(in, 2, 2).cell_size(8, n));
            check_drawing(gc::CellGrid(in, 2, 2).font_size(n));
            check_drawing({in, 2, 2}, {n, -n});
            check_drawing({in, 2, 2}, {}, {-n, -n, n, n});
        }
    }
    for (const int count : {std::numeric_limits<int>::min(), -1, 0, std::numeric_limits<int>::max()}) {
        CHECK(fill({sheet, count, 1}, {}, {}).ok() == (count == 0));
        CHECK(fill({sheet, 1, count}, {}, {}).ok() == (count == 0));
    }
    CHECK(outcome(fill({gc::Font(), 1, 1}, {}, {})) == "stale_font");
    CHECK(outcome(fill({sheet, 1, 1}, {}, {}, gc::DrawOptions().from({}))) == "invalid_value");
}

} // namespace

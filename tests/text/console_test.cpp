#include "support/console_scene.hpp"
#include "support/jobs.hpp"
#include "support/pictures.hpp"
#include "support/ruler_font.hpp"

#include <glyphcache/ext/stb_image.hpp>
#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include <glyphcache/ext/harfbuzz.hpp>
#endif

#include <limits>
#include <random>

namespace {

namespace gc = glyphcache;
using test::Cells;
using test::cells_of;
using test::ConsoleScene;
using test::fails_with;
using test::must;
using test::pixel;

constexpr gc::Colour red = gc::Colour::rgb(0xFF0000);
constexpr gc::Colour green = gc::Colour::rgb(0x00FF00);
constexpr gc::Colour blue = gc::Colour::rgb(0x0000FF);

bool same(const gc::Image& a, const gc::Image& b) { return test::difference(a.view(), b.view()) == 0; }

gc::Image cut_out(const gc::Image& screen) {
    gc::Image part;
    must(part.assign(screen.view().part(test::inked_part(screen))));
    return part;
}

void add_fallbacks(ConsoleScene& scene) {
    gc::Fonts& fonts = scene.cache.fonts();
    for (const std::string& path : {test::dejavu_sans(), test::noto_cjk(), test::noto_emoji()}) {
        const gc::Font font = test::load(fonts, path, gc::FontOptions().image_decoder(gc::decode_with_stb_image));
        must(fonts.add_fallback(scene.font, font));
    }
}

/// Its cells are 10x20, with the baseline at 14.
struct Ruled : ConsoleScene {
    Ruled() { font = test::add_ruler(cache.fonts()); }

    [[nodiscard]] gc::ConsoleGrid grid(int columns, int rows = 1) const { return {gc::Style(font, 16), columns, rows}; }

    std::vector<gc::Box> boxes_of(const gc::ConsoleGrid& shape, const Cells& cells, gc::Point origin = {}) {
        std::vector<gc::Box> boxes;
        must(gc::draw_console(
            cache, [&](const gc::Quad& quad) { boxes.push_back(quad.box); }, shape, origin, cells));
        return boxes;
    }
};
using Boxes = std::vector<gc::Box>;

/// A screen of 16x5 with some of everything, wide cells next to each other among it.
Cells medley(unsigned seed, bool has_emoji = false) {
    const char* const clusters[] = {"a", "g", "W", " ", "_", "é", "q\u0323\u0307", "漢", "│", "█", "\uE0B0", "😀"};
    const gc::Colour colours[] = {red, green, {255, 255, 255, 128}, {0, 0, 0, 0}};
    std::mt19937 random(seed);
    Cells cells(80);
    for (gc::ConsoleCell& cell : cells) {
        const auto one_in = [&](unsigned count) { return random() % count == 0; };
        cell = gc::ConsoleCell(clusters[random() % (has_emoji ? 12 : 11)]).colour(colours[random() % 4]);
        cell.background(one_in(2) ? blue : colours[2 + random() % 2]).wide(one_in(5)).bold(one_in(6));
        cell.italic(one_in(6)).strike_through(one_in(6));
        if (one_in(3)) cell.underline(gc::Underline().wavy(one_in(2)).colour(green));
    }
    return cells;
}
gc::ConsoleGrid medley_grid(gc::Font font) { return gc::ConsoleGrid(gc::Style(font, 10), 16, 5).box_drawing(); }
constexpr gc::Size medley_screen{100, 64};

TEST_CASE_FIXTURE(Ruled, "a cell is as wide as a zero and as high as a line, to the nearest device pixel") {
    CHECK(cell_of(grid(1)) == gc::Size{10, 20});
    CHECK(cell_of({gc::Style(font, 16).letter_spacing(2).line_spacing(1.5F), 1, 1}) == gc::Size{12, 30});
    CHECK(cell_of(grid(1).cell_size(0, 25)) == gc::Size{10, 25});
    must(cache.set_scale(1.25F));
    const gc::Point cell = must(gc::cell_size_of(cache, {gc::Style(font, 13), 1, 1})); // 10.16 by 20.31 on the device
    CHECK(cell == gc::Point{8, 16});
}

TEST_CASE_FIXTURE(Ruled, "glyphs are centred in their one or two columns, and never kerned") {
    CHECK(boxes_of(grid(3, 2), cells_of("AVi漢A"), {100.3F, 49.8F}) ==
          Boxes{{101, 54, 109, 64}, {111, 54, 119, 64}, {124, 54, 126, 64}, {103, 74, 117, 84}, {121, 74, 129, 84}});
}

TEST_CASE_FIXTURE(Ruled, "a wide cell hides the next one, but stays narrow in the last column") {
    const gc::ConsoleCell wide = gc::ConsoleCell(U'a').wide().background(red);
    CHECK(boxes_of(grid(3), {wide, gc::ConsoleCell(U'b').background(blue).underline().wide(), wide}) ==
          Boxes{{0, 0, 30, 20}, {6, 4, 14, 14}, {21, 4, 29, 14}});
}

TEST_CASE_FIXTURE(Ruled, "neighbours share a background and a line, which lie under all text") {
    Cells cells = cells_of("ab  c ", gc::ConsoleCell().background(red).underline());
    cells[2].background(blue).underline(false).strike_through();
    cells[5] = {};
    CHECK(boxes_of(grid(3, 2), cells) == Boxes{{0, 0, 20, 20},
                                               {20, 0, 30, 20},
                                               {0, 16, 20, 17},
                                               {20, 8, 30, 10},
                                               {0, 20, 20, 40},
                                               {0, 36, 20, 37},
                                               {1, 4, 9, 14},
                                               {11, 4, 19, 14},
                                               {11, 24, 19, 34}});
}

TEST_CASE("text, backgrounds and lines have their cells' colours, on every kind of page") {
    const std::pair<gc::PixelFormat, gc::ColourMode> kinds[] = {
        {gc::PixelFormat::a8, gc::ColourMode::automatic},
        {gc::PixelFormat::rgba8, gc::ColourMode::automatic},
        {gc::PixelFormat::rgba8, gc::ColourMode::baked},
        {gc::PixelFormat::rgba8_premultiplied, gc::ColourMode::automatic}};
    const gc::Colour faint{255, 0, 255, 128};
    const Cells cells{gc::ConsoleCell(U'a').colour(red).background(blue).underline(),
                      gc::ConsoleCell(U'a').colour(green).underline(gc::Underline().colour(red)).strike_through(),
                      gc::ConsoleCell(U'a').colour(faint), gc::ConsoleCell().background(faint)};
    for (const auto& kind : kinds) {
        ConsoleScene scene(gc::Page(64, 64).format(kind.first));
        const gc::Style style = gc::Style(test::add_ruler(scene.cache.fonts()), 16).colour_mode(kind.second);
        for (int frame = 0; frame < 2; ++frame) {
            const gc::Image screen = scene.show({style, 4, 1}, cells, {40, 20});
            CHECK(pixel(screen, 0, 0) == blue);
            CHECK(pixel(screen, 5, 5) == red);
            CHECK(pixel(screen, 5, 16) == red);
            CHECK(pixel(screen, 15, 5) == green);
            CHECK(pixel(screen, 15, 16) == red);
            CHECK(pixel(screen, 10, 8) == green);
            CHECK(pixel(screen, 25, 5) == faint);
            CHECK(pixel(screen, 39, 19) == faint);
        }
    }
}

TEST_CASE_FIXTURE(Ruled, "a wavy underline goes on from cell to cell, whatever their colours") {
    Cells cells(12, gc::ConsoleCell().underline(gc::Underline().wavy().colour(red)));
    cells[0] = cells[11] = {};
    cells[4].underline(gc::Underline().wavy()).colour(green);
    const gc::Image screen = show(grid(12), cells, {130, 30}, {5, 0});
    CHECK(test::inked_part(screen) == gc::Rect{15, 16, 100, 3});
    for (int x = 15; x < 115; ++x) {
        const int crest = pixel(screen, x, 16).a;
        if (x >= 21) CHECK(std::abs(crest - pixel(screen, x - 6, 16).a) <= 1);
        if (crest > 200) CHECK(pixel(screen, x, 18).a == 0);
        if (crest > 200) CHECK(pixel(screen, x, 16).with_alpha(255) == (x >= 45 && x < 55 ? green : red));
    }
    CHECK(test::ink(screen.view().part({15, 16, 100, 1})) > 25);
}

TEST_CASE("a fallback's glyph, and any that is too wide, stays inside its cell") {
    ConsoleScene scene;
    add_fallbacks(scene);
    for (const float scale : {1.0F, 1.25F}) {
        must(scene.cache.set_scale(scale));
        const gc::ConsoleGrid grid(gc::Style(scene.font, 13), 4, 3);
        const gc::Size cell = scene.cell_of(grid);
        for (const char* cluster : {"漢", "한", "😀", "🇯🇵", "⟺", "⸻", "Ⅷ", "ﬃ", "\U0010FFFD"}) {
            for (const int columns : {1, 2}) {
                INFO(std::string(cluster), " in ", columns, " at ", scale);
                Cells cells(12);
                cells[5] = gc::ConsoleCell(cluster).wide(columns == 2).bold(scale > 1).italic(scale > 1);
                const gc::Rect ink = test::inked_part(scene.show(grid, cells, {4 * cell.width, 3 * cell.height}));
                CHECK(gc::intersection(ink, {cell.width, cell.height, columns * cell.width, cell.height}) == ink);
                CHECK(2 * ink.width > cell.width);
            }
        }
    }
}

TEST_CASE_FIXTURE(ConsoleScene, "a letter looks as it does in text, in each weight, slant and look") {
    must(cache.fonts().join_family(
        font, test::load(cache.fonts(), test::font_path("truetype/dejavu/DejaVuSansMono-Bold.ttf"))));
    for (const float scale : {1.0F, 1.5F}) {
        must(cache.set_scale(scale));
        for (unsigned variant = 0; variant < 8; ++variant) {
            const bool bold = (variant & 1U) != 0;
            const bool italic = (variant & 2U) != 0;
            gc::Style style = gc::Style(font, 13).colour_mode(gc::ColourMode::tinted);
            if (variant >= 4) style.sharp(scale);
            const gc::Image in_cell =
                show({style, 1, 1}, {gc::ConsoleCell(U'g').bold(bold).italic(italic)}, {30, 40}, {6, 2});
            draw("g", {6, 2}, style.bold(bold).italic(italic));
            CHECK(same(cut_out(in_cell), cut_out(present({30, 40}))));
        }
    }
}

TEST_CASE_FIXTURE(ConsoleScene, "a cell shows a whole cluster, from any encoding") {
    add_fallbacks(*this);
    const gc::ConsoleGrid grid(gc::Style(font, 16), 4, 1);
    const gc::Image utf8 = show(grid, cells_of("e\u0301q\u0323👍🏽"), {40, 20});
    CHECK(same(utf8, show(grid, cells_of(u"éq\u0323👍🏽"), {40, 20})));
    CHECK(same(utf8, show(grid, cells_of(U"éq\u0323👍🏽"), {40, 20})));
    CHECK_FALSE(same(utf8, show(grid, cells_of("éq👍🏽"), {40, 20})));
    CHECK_FALSE(same(utf8, show(grid, cells_of("éq\u0323👍"), {40, 20})));
    // An emoji keeps its colours.
    CHECK(same(show(grid, cells_of("😀😀"), {40, 20}),
               show(grid, cells_of("😀😀", gc::ConsoleCell().colour(blue)), {40, 20})));
}

TEST_CASE_FIXTURE(ConsoleScene, "a mark that the font has no anchor for stands over its letter") {
    const gc::ConsoleGrid grid(gc::Style(font, 16), 1, 1);
    const gc::Rect letter = test::inked_part(show(grid, cells_of("="), {30, 30}));
    const gc::Rect marked = test::inked_part(show(grid, cells_of("=\u0301"), {30, 30}));
    CHECK(marked.x == letter.x);
    CHECK(marked.width == letter.width);
    CHECK(marked.y < letter.y);
}

#ifdef GLYPHCACHE_HAS_HARFBUZZ
TEST_CASE_FIXTURE(ConsoleScene, "with a shaper, a cluster is shaped as it is in text") {
    must(cache.fonts().add_fallback(font, test::load(cache.fonts(), test::noto("SansDevanagari"))));
    const gc::ShaperId shaper = must(cache.fonts().add_shaper(must(gc::make_harfbuzz({}))));
    const gc::Style style = gc::Style(font, 16).shaper(shaper).colour_mode(gc::ColourMode::tinted);
    for (const char* cluster : {"\u0915\u093F", "\u0915\u094D\u0937", "q\u0323\u0307"}) {
        const gc::Image in_cell =
            show(gc::ConsoleGrid(style, 2, 1).cell_size(0, 30), {gc::ConsoleCell(cluster).wide(), {}}, {40, 40});
        draw(cluster, {5, 5}, style);
        CHECK(same(cut_out(in_cell), cut_out(present({40, 40}))));
    }
}
#endif

TEST_CASE_FIXTURE(ConsoleScene, "controls show nothing, and broken or endless text stays in its cell") {
    const gc::ConsoleGrid grid(gc::Style(font, 16), 1, 1);
    for (const char32_t control : U"\t\n\r\x1B\x7F\u0085\u00AD\u200B\u2028\uFE0F")
        CHECK(must(gc::draw_console(cache, batch, grid, {}, Cells{gc::ConsoleCell(control)})).quads == 0);
    for (const char* blank : {"", "\r\n"})
        CHECK(must(gc::draw_console(cache, batch, grid, {}, Cells{gc::ConsoleCell(blank)})).quads == 0);

    const gc::Image replacement = show(grid, cells_of("\uFFFD"), {20, 20});
    for (const gc::ConsoleCell& broken :
         {gc::ConsoleCell("\xFF"), gc::ConsoleCell(0xD800), gc::ConsoleCell(0xFFFFFFFF)})
        CHECK(same(show(grid, {broken}, {20, 20}), replacement));

    const std::u32string endless = U"a" + std::u32string(100000, U'\u0308');
    const std::string words(1000, 'W');
    for (const gc::ConsoleCell& cell : {gc::ConsoleCell(endless), gc::ConsoleCell(words), gc::ConsoleCell("a\nb\tc")}) {
        CHECK(must(gc::draw_console(cache, batch, grid, {20, 20}, Cells{cell})).quads <=
              gc::limits::console_cell_characters);
        const gc::Rect ink = test::inked_part(present({50, 60}));
        if (!ink.empty()) CHECK(gc::intersection(ink, {15, 10, 20, 39}) == ink);
    }
}

TEST_CASE_FIXTURE(ConsoleScene, "what shapes a paragraph moves nothing in a cell") {
    const Cells cells = cells_of("aq\u0323W");
    const gc::Style plain(font, 16);
    const gc::Image expected = show({plain, 3, 1}, cells, {40, 30});
    for (const gc::Style& style :
         {gc::Style(plain).wrap(1).max_lines(1), gc::Style(plain).wrap(300).align(gc::Align::centre),
          gc::Style(plain).align(gc::Align::right).anchor(gc::Anchor::bottom), gc::Style(plain).first_line_indent(20),
          gc::Style(plain).baseline_shift(3), gc::Style(plain).colour({0, 0, 0, 0}).underline(),
          gc::Style(plain).even().snap(false)})
        CHECK(same(show({style, 3, 1}, cells, {40, 30}), expected));
}

TEST_CASE_FIXTURE(Ruled, "print_cells fills cells for as long as clusters fit, and says how far it got") {
    const std::string text = "a\t漢e\u0301漢b";
    Cells cells(5, gc::ConsoleCell(U'x').wide());
    const gc::PrintedCells printed =
        gc::print_cells(cells, text, gc::ConsoleCell(U'y').wide().colour(red).background(blue));
    CHECK(printed.columns == 4);
    CHECK(printed.units == text.rfind("漢"));
    for (std::size_t column = 0; column < 5; ++column) {
        CHECK(cells[column].is_wide() == (column == 1 || column == 4));
        CHECK((cells[column].colour() == red && cells[column].background() == blue) == (column < 4));
    }
    CHECK(boxes_of(grid(5), cells) ==
          Boxes{{0, 0, 40, 20}, {1, 4, 9, 14}, {13, 4, 27, 14}, {31, 4, 39, 14}, {41, 4, 49, 14}});
    CHECK(gc::print_cells({}, "a").units == 0);
    static_assert(!std::is_constructible_v<gc::ConsoleCell, std::string> && sizeof(gc::ConsoleCell) <= 24);
}

TEST_CASE("cold or warm, from an array or a callable and into any sink, a console is the same and is one run") {
    ConsoleScene scene;
    add_fallbacks(scene);
    const gc::ConsoleGrid grid = medley_grid(scene.font);
    const Cells cells = medley(1, true);
    const auto picture = [&](auto&& batch, auto&& content) {
        const gc::DrawReport report = must(gc::draw_console(scene.cache, batch, grid, {}, content));
        CHECK(report.quads == batch.quad_count());
        CHECK(batch.runs().size() == 1);
        gc::Image screen = test::blank_image(medley_screen, gc::PixelFormat::rgba8_premultiplied);
        CHECK(scene.backend.flush(scene.cache).complete());
        scene.backend.draw(screen.view(), batch);
        return screen;
    };
    const gc::Image cold = picture(gc::Batch(), cells);
    const auto check = [&](auto&& batch, auto&& content) {
        CHECK(test::difference(picture(batch, content).view(), cold.view()) <= 2);
    };
    check(gc::Batch(), cells);
    check(gc::TriangleBatch(), cells);
    check(gc::FieldBatch(), cells);
    check(gc::InstanceBatch(), [&](int column, int row) { return cells[static_cast<std::size_t>(16 * row + column)]; });
}

TEST_CASE("with emoji on a page of their own, a console is two runs") {
    ConsoleScene scene(gc::Page(256, 256).format(gc::PixelFormat::a8));
    must(scene.cache.add_page(gc::Page(128, 128)));
    add_fallbacks(scene);
    const Cells cells = cells_of("a😀b😀c😀d😀", gc::ConsoleCell().background(blue));
    for (int frame = 0; frame < 2; ++frame) {
        must(gc::draw_console(scene.cache, scene.batch, {gc::Style(scene.font, 16), 6, 2}, {}, cells));
        CHECK(scene.batch.runs().size() == 2);
        scene.present({1, 1});
    }
}

TEST_CASE_FIXTURE(ConsoleScene, "a clip cuts the picture and occluders hide it, and neither changes the rest") {
    const gc::ConsoleGrid grid = medley_grid(font);
    std::mt19937 random(5);
    for (unsigned seed = 0; seed < 6; ++seed) {
        const auto upto = [&](unsigned end) { return static_cast<int>(random() % end); };
        const gc::Rect part{upto(50), upto(30), 1 + upto(50), 1 + upto(34)};
        const gc::Box boxes[] = {gc::to_box(part)};
        const Cells cells = medley(seed);
        const gc::Image clipped = show(grid, cells, medley_screen, {}, gc::DrawOptions().clip(boxes[0]));
        const gc::Image whole = show(grid, cells, medley_screen);
        CHECK(test::difference(clipped.view().part(part), whole.view().part(part)) <= 1);
        CHECK(test::ink(clipped.view()) == test::ink(clipped.view().part(part)));

        const auto shown = [&](const gc::DrawOptions& options) {
            must(gc::draw_console(cache, batch, grid, {}, cells, options));
            return test::quads_of(batch).size();
        };
        shown(gc::DrawOptions().occluders(boxes));
        for (const gc::Quad& quad : test::quads_of(batch)) CHECK(gc::intersection(quad.box, boxes[0]) != quad.box);
        gc::Image hidden = present(medley_screen);
        for (int y = part.y; y < part.bottom(); ++y)
            std::copy_n(whole.view().at(part.x, y), 4 * part.width, hidden.view().at(part.x, y));
        CHECK(same(hidden, whole));
    }
}

TEST_CASE_FIXTURE(Ruled, "a long scrollback is asked only for the rows at its clip") {
    std::map<int, int> asked;
    const auto cell_at = [&](int /*column*/, int row) {
        ++asked[row];
        return gc::ConsoleCell(U'a');
    };
    const auto options = gc::DrawOptions().clip({0, 0, 30, 40});
    CHECK(must(gc::draw_console(cache, batch, grid(3, 1000000), {0, -20 * 500000.0F}, cell_at, options)).quads == 6);
    CHECK(test::quads_of(batch)[5].box == gc::Box{21, 24, 29, 34});
    CHECK(asked.begin()->first >= 499999);
    CHECK(asked.rbegin()->first <= 500003);
    for (const auto& row : asked) CHECK(row.second == 3);
}

TEST_CASE("a warm console allocates nothing, and paints nothing") {
    test::CountingHeap heap;
    ConsoleScene scene(gc::Page(256, 256), test::dejavu_mono(), heap.allocator());
    const Cells cells = medley(2);
    const auto frame = [&] {
        scene.show(medley_grid(scene.font), cells, {1, 1});
        const auto cell_at = [&](int column, int) { return cells[static_cast<std::size_t>(column)]; };
        must(gc::draw_console(scene.cache, scene.batch, {gc::Style(scene.font, 12).sharp(1), 80, 1}, {}, cell_at));
        scene.present({1, 1});
    };
    frame();
    const std::size_t allocations = heap.allocations;
    const auto painted = scene.cache.statistics().rasterised;
    frame();
    frame();
    CHECK(heap.allocations == allocations);
    CHECK(scene.cache.statistics().rasterised == painted);
}

TEST_CASE("a full atlas drops glyphs and says so, and one that must evict shows no stale ones") {
    ConsoleScene small(gc::Page(64, 64));
    ConsoleScene large;
    const auto letters = [](char32_t first, std::size_t count) {
        Cells cells;
        while (cells.size() < count) cells.push_back(gc::ConsoleCell(first++).background(blue));
        return cells;
    };
    const gc::DrawReport report =
        must(gc::draw_console(small.cache, small.batch, {gc::Style(small.font, 16), 90, 1}, {}, letters('!', 90)));
    CHECK(report.dropped > 0);
    CHECK(report.quads + report.dropped == 91);
    CHECK(pixel(small.present({900, 20}), 899, 0) == blue);

    for (char32_t frame = 0; frame < 40; ++frame) {
        const Cells cells = letters('!' + frame * 5 % 80, 8);
        CHECK(same(small.show({gc::Style(small.font, 16), 8, 1}, cells, {80, 20}),
                   large.show({gc::Style(large.font, 16), 8, 1}, cells, {80, 20})));
    }
    CHECK(small.cache.statistics().rasterised > large.cache.statistics().rasterised + 40);
}

TEST_CASE("under a budget or with jobs, a console arrives whole in later frames") {
    const Cells cells = medley(3);
    ConsoleScene plain;
    const gc::Image expected = plain.show(medley_grid(plain.font), cells, medley_screen);
    for (const bool jobs : {false, true}) {
        ConsoleScene scene;
        jobs ? scene.cache.use_jobs() : scene.cache.set_budget(8);
        int frames = 0;
        for (; !must(gc::draw_console(scene.cache, scene.batch, medley_grid(scene.font), {}, cells)).complete();
             ++frames) {
            REQUIRE(frames < 10);
            scene.present({1, 1});
            test::do_all_jobs(scene.cache);
        }
        CHECK(frames > 0);
        CHECK(same(scene.present(medley_screen), expected));
    }
}

TEST_CASE("a console follows its fonts, the display scale and a cleared cache") {
    const Cells cells = medley(4);
    const auto fresh = [&](const std::string& path, bool fallbacks, float scale) {
        ConsoleScene scene(gc::Page(256, 256), path);
        if (fallbacks) add_fallbacks(scene);
        must(scene.cache.set_scale(scale));
        return scene.show(medley_grid(scene.font), cells, medley_screen);
    };
    ConsoleScene scene;
    scene.font = must(scene.cache.fonts().load_file("mono", test::dejavu_mono()));
    const auto shown = [&] { return scene.show(medley_grid(scene.font), cells, medley_screen); };
    shown();
    must(scene.cache.fonts().load_file("mono", test::jetbrains_mono()));
    CHECK(same(shown(), fresh(test::jetbrains_mono(), false, 1)));
    add_fallbacks(scene);
    CHECK(same(shown(), fresh(test::jetbrains_mono(), true, 1)));
    must(scene.cache.set_scale(1.25F));
    const gc::Image scaled = fresh(test::jetbrains_mono(), true, 1.25F);
    CHECK(test::difference(shown().view(), scaled.view()) <= 1);
    scene.cache.clear();
    CHECK(test::difference(shown().view(), scaled.view()) <= 1);
}

TEST_CASE_FIXTURE(Ruled, "more styles than are remembered each keep their own glyphs") {
    for (int round = 0; round < 2; ++round) {
        for (std::size_t style = 0; style < gc::limits::console_styles + 3; ++style) {
            const auto more = static_cast<float>(style);
            CHECK(boxes_of(grid(1).cell_size(10 + 2 * more, 0), cells_of("a")) == Boxes{{1 + more, 4, 9 + more, 14}});
        }
    }
}

TEST_CASE_FIXTURE(Ruled, "more clusters than are remembered are forgotten in the middle of a console, unseen") {
    // Braille with a selector needs no layout, so it is the quickest. All but the first and last rows are hidden.
    constexpr int rows = static_cast<int>(gc::limits::console_clusters / 1000) + 3;
    std::u32string pairs;
    for (char32_t at = 0; at < 1000 * rows; ++at) pairs += {U'\u2800' + at % 256, U'\U000E0100' + at / 512};
    const auto cell_at = [&](int column, int row) {
        if (row == 0 || row == rows - 1) return gc::ConsoleCell(column == 0 ? U'a' : column == 1 ? U'i' : U' ');
        const int at = 1000 * row + column;
        return gc::ConsoleCell({&pairs[2 * static_cast<std::size_t>(at)], 2}).bold(at / 256 % 2 != 0);
    };
    constexpr float last = 20 * (rows - 1);
    const gc::Box hidden[] = {{0, 20, 10000, last}};
    must(gc::draw_console(cache, batch, grid(1000, rows).box_drawing(), {}, cell_at,
                          gc::DrawOptions().occluders(hidden)));
    const std::vector<gc::Quad> quads = test::quads_of(batch);
    REQUIRE(quads.size() == 4);
    CHECK(quads[2].box == gc::Box{1, last + 4, 9, last + 14});
    CHECK(quads[3].box == gc::Box{14, last + 4, 16, last + 14});
    CHECK(quads[3].uv == quads[1].uv);
}

TEST_CASE_FIXTURE(Ruled, "a bad console is refused with its cause, and draws nothing") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr gc::Errc invalid = gc::Errc::invalid_value;
    constexpr gc::Errc too_much = gc::Errc::limit_exceeded;
    const auto draw = [&](const gc::ConsoleGrid& shape, const gc::DrawOptions& options = {}, gc::Point origin = {}) {
        const auto cell_at = [](int, int) { return gc::ConsoleCell(U'a').background(red); };
        return gc::draw_console(cache, batch, shape, origin, cell_at, options);
    };
    CHECK(fails_with(gc::draw_console(cache, batch, grid(2, 2), {}, Cells(3)), invalid, "2x2 was given 3 cells"));
    CHECK(fails_with(draw(grid(-1)), invalid, "number of columns"));
    CHECK(fails_with(draw(grid(1, -1)), invalid, "number of rows"));
    CHECK(fails_with(draw(grid(gc::limits::console_columns + 1)), too_much, "number of columns"));
    CHECK(fails_with(draw(grid(10000, 10000)), too_much, "give a clip"));
    CHECK(fails_with(draw(grid(1).cell_size(nan, 0)), invalid, "a cell's width"));
    CHECK(fails_with(draw(grid(1).cell_size(0, -1)), invalid, "a cell's height"));
    CHECK(fails_with(draw(grid(1).cell_size(1024, 0)), too_much, "1024x20 device pixels"));
    CHECK(fails_with(draw(grid(1), {}, {nan, 0}), invalid, "the origin's x"));
    CHECK(fails_with(draw(grid(1), gc::DrawOptions().clip({0, 0, nan, 1})), invalid, "the clip"));
    CHECK(fails_with(draw(grid(1), gc::DrawOptions().reveal(1)), invalid, "only a clip and occluders"));
    CHECK(fails_with(draw(grid(1), gc::DrawOptions().opacity(0.5F)), invalid, "only a clip and occluders"));
    CHECK(fails_with(draw({gc::Style(font, 16).outline(gc::Outline(1)), 1, 1}), invalid, "no effect"));
    CHECK(fails_with(draw({gc::Style(font, 16).background(red), 1, 1}), invalid, "backgrounds"));
    CHECK(fails_with(draw({gc::Style(font, nan), 1, 1}), invalid, "the size"));
    CHECK_FALSE(draw({gc::Style(), 1, 1}));
    CHECK_FALSE(gc::cell_size_of(cache, {gc::Style(), 1, 1}));
    CHECK(must(draw(grid(0, 5))).quads == 0);
    CHECK(must(draw(grid(5, 0))).quads == 0);
    CHECK(batch.empty());

    const auto reenters = [&](int, int) {
        CHECK(test::outcome(draw(grid(1))) == "reentered");
        return gc::ConsoleCell();
    };
    CHECK(must(gc::draw_console(cache, batch, grid(1), {}, reenters)).quads == 0);

    gc::Cache pageless;
    const gc::ConsoleGrid one(gc::Style(test::add_ruler(pageless.fonts()), 16), 1, 1);
    CHECK(test::outcome(gc::draw_console(pageless, batch, one, {}, cells_of("a"))) == "no_page");
}

} // namespace

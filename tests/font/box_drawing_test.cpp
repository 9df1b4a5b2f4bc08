// The built-in characters of consoles. What each must show is read from its name in the Unicode Character Database.
#include "support/console_scene.hpp"
#include "support/pictures.hpp"
#include "support/unicode_data.hpp"

#include <array>

namespace {

namespace gc = glyphcache;
using test::Cells;
using test::must;

struct Boxes : test::ConsoleScene {
    Boxes() : ConsoleScene(gc::Page(512, 512).format(gc::PixelFormat::a8)) {}

    /// The character's alpha in a cell of this size, a string for each row: see drawing_of.
    std::vector<std::string> rows_of(char32_t codepoint, gc::Size cell) {
        const auto grid = gc::ConsoleGrid(gc::Style(font, 16), 1, 1)
                              .cell_size(static_cast<float>(cell.width), static_cast<float>(cell.height))
                              .box_drawing();
        std::istringstream drawing(test::drawing_of(show(grid, {gc::ConsoleCell(codepoint)}, cell).view()));
        std::vector<std::string> rows;
        for (std::string row; std::getline(drawing, row, '/');) rows.push_back(row);
        return rows;
    }

    /// The pixels along its left, top, right and bottom edges.
    std::array<std::string, 4> edges_of(char32_t codepoint, gc::Size cell) {
        const std::vector<std::string> rows = rows_of(codepoint, cell);
        std::array<std::string, 4> edges{"", rows.front(), "", rows.back()};
        for (const std::string& row : rows) {
            edges[0] += row.front();
            edges[2] += row.back();
        }
        return edges;
    }

    /// Whether a field of 5x3 full blocks is anything but a solid rectangle.
    bool has_seams(float size, bool built_in) {
        const auto grid = gc::ConsoleGrid(gc::Style(font, size), 5, 3).box_drawing(built_in);
        const gc::Size cell = cell_of(grid);
        const gc::Size field{5 * cell.width, 3 * cell.height};
        const gc::Image screen =
            show(grid, Cells(15, gc::ConsoleCell(U'█')), {field.width + 12, field.height + 12}, {3.3F, 2.6F});
        const gc::Rect inked = test::inked_part(screen);
        if (built_in) CHECK(gc::Size{inked.width, inked.height} == field);
        const gc::Rect inside{inked.x + 1, inked.y + 1, inked.width - 2, inked.height - 2};
        const gc::Rect tested = built_in ? inked : inside;
        return test::ink(screen.view().part(tested)) != tested.width * tested.height;
    }
};

/// The names of the characters from `first` to `last`.
std::map<char32_t, std::string> names_between(char32_t first, char32_t last) {
    std::map<char32_t, std::string> names;
    std::ifstream file = test::open_unicode_file("UnicodeData.txt");
    for (std::string line; std::getline(file, line);) {
        const auto codepoint = static_cast<char32_t>(std::strtoul(line.c_str(), nullptr, 16));
        if (codepoint > last) break;
        if (codepoint < first) continue;
        const std::size_t name = line.find(';') + 1;
        names[codepoint] = line.substr(name, line.find(';', name) - name);
    }
    REQUIRE(names.size() == last - first + 1);
    return names;
}

bool has(const std::string& text, const char* word) { return text.find(word) != std::string::npos; }

TEST_CASE("a field of full blocks has no seam, in 27 cases of font, size and scale") {
    int seams = 0;
    int seams_of_fonts = 0;
    for (const std::string& path : {test::dejavu_mono(), test::jetbrains_mono(), test::free_mono()}) {
        Boxes scene;
        scene.font = test::load(scene.cache.fonts(), path);
        for (const float scale : {1.0F, 1.25F, 1.5F}) {
            must(scene.cache.set_scale(scale));
            for (const float size : {12.0F, 13.0F, 16.0F}) {
                scene.backend.set_filter(gc::Filter::nearest);
                seams += scene.has_seams(size, true);
                scene.backend.set_filter(gc::Filter::linear);
                seams += scene.has_seams(size, true);
                seams_of_fonts += scene.has_seams(size, false);
            }
        }
    }
    CHECK(seams == 0);
    CHECK(seams_of_fonts > 0);
}

TEST_CASE_FIXTURE(Boxes, "blocks and backgrounds have no seam when their quads are stretched and filtered") {
    const auto grid = gc::ConsoleGrid(gc::Style(font, 13), 6, 3).box_drawing();
    Cells cells(18, gc::ConsoleCell(U'█'));
    for (std::size_t at = 0; at < cells.size(); at += 4) cells[at] = gc::ConsoleCell().background({});
    must(gc::draw_console(cache, batch, grid, {}, cells, gc::DrawOptions().clip({-1, -1, 43.4F, 41.7F})));
    REQUIRE(backend.flush(cache).complete());
    backend.set_scale(1.37F);
    gc::Image screen = test::blank_image({58, 56});
    backend.draw(screen.view(), batch);
    CHECK(test::ink(screen.view()) == 58 * 56);
}

/// The weights to the left, up, to the right and down, from a name such as "DOWN LIGHT AND RIGHT UP HEAVY".
std::array<std::string, 4> arms_in(const std::string& name) {
    const std::map<std::string, std::vector<std::size_t>> directions{
        {"LEFT", {0}}, {"UP", {1}}, {"RIGHT", {2}}, {"DOWN", {3}}, {"HORIZONTAL", {0, 2}}, {"VERTICAL", {1, 3}}};
    std::array<std::string, 4> arms;
    std::string weight;
    std::vector<std::size_t> named;
    for (const std::string& word : test::words_of(name + " AND")) {
        if (word == "LIGHT" || word == "SINGLE") weight = "LIGHT";
        if (word == "HEAVY" || word == "DOUBLE") weight = word;
        if (const auto found = directions.find(word); found != directions.end())
            named.insert(named.end(), found->second.begin(), found->second.end());
        if (word != "AND") continue;
        for (const std::size_t arm : named) arms[arm] = weight;
        named.clear();
    }
    return arms;
}

TEST_CASE_FIXTURE(Boxes, "each line meets the cell's edges where a straight one of its weight does" *
                             test::needs_unicode_data()) {
    const auto names = names_between(0x2500, 0x257F);
    for (const gc::Size cell : {gc::Size{7, 14}, gc::Size{8, 17}, gc::Size{15, 30}}) {
        const auto straight = [&](char32_t level, char32_t upright) {
            return std::array<std::string, 2>{edges_of(level, cell)[0], edges_of(upright, cell)[1]};
        };
        const std::map<std::string, std::array<std::string, 2>> profiles{{"", straight(' ', ' ')},
                                                                         {"LIGHT", straight(U'─', U'│')},
                                                                         {"HEAVY", straight(U'━', U'┃')},
                                                                         {"DOUBLE", straight(U'═', U'║')}};
        for (std::size_t side = 0; side < 2; ++side) {
            const auto thickness = [&](const char* weight) {
                const std::string& edge = profiles.at(weight)[side];
                return std::count(edge.begin(), edge.end(), '#');
            };
            CHECK(thickness("LIGHT") > 0);
            CHECK(thickness("HEAVY") > thickness("LIGHT"));
            CHECK(thickness("DOUBLE") == 2 * thickness("LIGHT"));
        }
        for (const auto& named : names) {
            if (has(named.second, "DASH") || has(named.second, "DIAGONAL")) continue;
            INFO(named.second, " in a cell ", cell.width, " wide");
            const auto arms = arms_in(named.second);
            const auto edges = edges_of(named.first, cell);
            for (std::size_t arm = 0; arm < 4; ++arm) CHECK(edges[arm] == profiles.at(arms[arm])[arm % 2]);
        }
    }
}

TEST_CASE_FIXTURE(Boxes, "double lines turn and cross as the code charts show") {
    using Rows = std::vector<std::string>;
    CHECK(rows_of(U'╔', {5, 5}) == Rows{".....", ".####", ".#...", ".#.##", ".#.#."});
    CHECK(rows_of(U'╬', {5, 5}) == Rows{".#.#.", "##.##", ".....", "##.##", ".#.#."});
    CHECK(rows_of(U'╟', {5, 5}) == Rows{".#.#.", ".#.#.", ".#.##", ".#.#.", ".#.#."});
    CHECK(rows_of(U'╪', {5, 5}) == Rows{"..#..", "#####", "..#..", "#####", "..#.."});
    CHECK(rows_of(U'╒', {5, 5}) == Rows{".....", "..###", "..#..", "..###", "..#.."});
    CHECK(rows_of(U'╌', {8, 1}) == Rows{"###.###."});
    CHECK(rows_of(U'┄', {9, 1}) == Rows{"##.##.##."});
    CHECK(rows_of(U'┊', {1, 8}) == Rows{"#", ".", "#", ".", "#", ".", "#", "."});
}

TEST_CASE_FIXTURE(Boxes, "a block fills the part of the cell that its name gives" * test::needs_unicode_data()) {
    const std::map<std::string, int> counts{{"ONE", 1}, {"THREE", 3}, {"FIVE", 5}, {"SEVEN", 7}};
    for (const auto& named : names_between(0x2580, 0x259F)) {
        const std::string& name = named.second;
        INFO(name);
        const test::Fields words = test::words_of(name);
        const auto mark_at = [&](int x, int y) {
            if (has(name, "SHADE")) return '+';
            if (words[0] == "QUADRANT")
                return has(name, (std::string(y < 4 ? "UPPER" : "LOWER") + (x < 4 ? " LEFT" : " RIGHT")).c_str()) ? '#'
                                                                                                                  : '.';
            const int eighths = words[0] == "FULL"   ? 8
                                : words[1] == "HALF" ? 4
                                                     : counts.at(words[1]) * (has(name, "QUARTER") ? 2 : 1);
            const int depth = words[0] == "LEFT" ? x : words[0] == "RIGHT" ? 7 - x : words[0] == "UPPER" ? y : 7 - y;
            return depth < eighths ? '#' : '.';
        };
        std::vector<std::string> expected(8);
        for (int at = 0; at < 64; ++at) expected[static_cast<std::size_t>(at / 8)] += mark_at(at % 8, at / 8);
        CHECK(rows_of(named.first, {8, 8}) == expected);
    }
}

TEST_CASE_FIXTURE(Boxes, "opposite halves share a cell of odd sides, with no gap and no overlap") {
    for (const char32_t* pair : {U"▀▄", U"▌▐", U"▚▞", U"▘▟"}) {
        std::vector<std::string> inverse = rows_of(pair[0], {7, 15});
        for (std::string& row : inverse) {
            for (char& mark : row) mark = mark == '#' ? '.' : '#';
        }
        CHECK(rows_of(pair[1], {7, 15}) == inverse);
    }
}

TEST_CASE_FIXTURE(Boxes, "braille and sextants show the parts that their names list" * test::needs_unicode_data()) {
    const auto check = [&](char32_t first, char32_t last, const std::vector<std::string>& numbers) {
        for (const auto& named : names_between(first, last)) {
            INFO(named.second);
            std::vector<std::string> expected = numbers;
            for (std::string& row : expected) {
                for (char& part : row) part = named.second.find(part) != std::string::npos ? '#' : '.';
            }
            CHECK(rows_of(named.first, {2, static_cast<int>(numbers.size())}) == expected);
        }
    };
    check(0x2800, 0x28FF, {"14", "25", "36", "78"});
    check(0x1FB00, 0x1FB3B, {"12", "34", "56"});
}

TEST_CASE_FIXTURE(Boxes, "Powerline's separators cover their side of the cell, and the area of their shape") {
    const auto grid = gc::ConsoleGrid(gc::Style(font, 16), 1, 1).cell_size(20, 40).box_drawing();
    const std::pair<char32_t, double> shapes[] = {{0xE0B0, 400}, {0xE0B4, 628.3}, {0xE0B8, 400}, {0xE0BC, 400}};
    for (const auto& shape : shapes) {
        for (const char32_t mirrored : {0U, 2U}) {
            const gc::Image solid = show(grid, {gc::ConsoleCell(shape.first + mirrored)}, {20, 40});
            CHECK(test::ink(solid.view()) == doctest::Approx(shape.second).epsilon(0.01));
            CHECK(test::ink(solid.view().part({mirrored != 0 ? 19 : 0, 0, 1, 40})) > 38.5);
            const gc::Image line = show(grid, {gc::ConsoleCell(shape.first + mirrored + 1)}, {20, 40});
            CHECK(test::inked_part(line) == gc::Rect{0, 0, 20, 40});
            CHECK(test::ink(line.view()) < shape.second / 3);
        }
    }
}

TEST_CASE_FIXTURE(Boxes, "every built-in character can be drawn in a cell of any shape, and stays in it") {
    Cells cells;
    for (const gc::CodepointRange range : {gc::CodepointRange{0x2500, 0x259F},
                                           {0x28F0, 0x28FF},
                                           {0xE0A0, 0xE0A3},
                                           {0xE0B0, 0xE0BF},
                                           {0x1FB3B, 0x1FB3B}}) {
        for (char32_t codepoint = range.first; codepoint <= range.last; ++codepoint) cells.emplace_back(codepoint);
    }
    for (const gc::Point cell : {gc::Point{1, 1}, gc::Point{1, 40}, gc::Point{40, 1}, gc::Point{3, 2}}) {
        const auto grid = gc::ConsoleGrid(gc::Style(font, 16), static_cast<int>(cells.size()), 1)
                              .cell_size(cell.x, cell.y)
                              .box_drawing();
        REQUIRE(must(gc::draw_console(cache, batch, grid, {}, cells)).quads == cells.size());
        float left = 0;
        for (const gc::Quad& quad : test::quads_of(batch)) {
            CHECK(quad.box == gc::Box{left, 0, left + cell.x, cell.y});
            left += cell.x;
        }
        present({1, 1});
    }
}

} // namespace

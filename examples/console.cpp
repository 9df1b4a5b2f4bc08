// Draws a terminal's screen, with frames, a prompt, charts and several scripts: console [OUT.png [SCALE]]
#include "common/picture.hpp"

#include <glyphcache/backends/software.hpp>
#include <glyphcache/ext/stb_image.hpp>

#include <cmath>
#include <cstdlib>

namespace {

constexpr gc::Colour plain = gc::Colour::rgb(0xD8DEE9);
constexpr gc::Colour dim = gc::Colour::rgb(0x7B88A1);
constexpr gc::Colour dark = gc::Colour::rgb(0x1E222A);
constexpr gc::Colour blue = gc::Colour::rgb(0x61AFEF);
constexpr gc::Colour green = gc::Colour::rgb(0x98C379);
constexpr gc::Colour yellow = gc::Colour::rgb(0xE5C07B);
constexpr gc::Colour red = gc::Colour::rgb(0xE06C75);
constexpr gc::Colour none{0, 0, 0, 0};

struct Pen {
    gc::Colour colour = plain;
    gc::Colour background = none;
    bool bold = false;
    bool italic = false;
    bool underline = false;
};

struct Screen {
    static constexpr int columns = 72;
    static constexpr int rows = 14;

    gc::ConsoleCell& at(int column, int row) {
        return cells[static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column)];
    }

    /// Returns the column after the text, which must last as long as the cells.
    int print(int column, int row, gc::TextView text, const Pen& pen = {}) {
        for (std::size_t offset = 0; offset < text.size() && column < columns;) {
            const gc::TextView cluster = gc::next_cluster(text, offset);
            const auto width = static_cast<int>(gc::columns_of(cluster));
            if (width == 0) continue;
            gc::ConsoleCell& cell = at(column, row) = gc::ConsoleCell(cluster).wide(width == 2);
            cell.colour(pen.colour).background(pen.background);
            cell.bold(pen.bold).italic(pen.italic).underline(pen.underline);
            column += width;
        }
        return column;
    }

    std::vector<gc::ConsoleCell> cells = std::vector<gc::ConsoleCell>(std::size_t{columns} * rows);
};

void print_prompt(Screen& screen) {
    int column = screen.print(1, 0, " ~/glyphcache ", {dark, blue, true});
    column = screen.print(column, 0, "\uE0B0", {blue, green});
    column = screen.print(column, 0, " \uE0A0 main \uE0B1 3 ahead ", {dark, green});
    column = screen.print(column, 0, "\uE0B0", {green});
    screen.print(column, 0, " ./report --all");
    column = screen.print(60, 0, "\uE0B6", {yellow});
    column = screen.print(column, 0, " \uE0A2 12:04 ", {dark, yellow});
    screen.print(column, 0, "\uE0B4", {yellow});
}

void print_table(Screen& screen) {
    const char* const frame[] = {"╭──────────┬───────────────────────╮ ╔═══════╤═══╗ ┏━━━┳━━━┓ ┌╌╌┬┄┄┐ ╲ ╱",
                                 "│          │                       │ ║       │   ║ ┃   ┃   ┃ ╎  ┆  ┊  ╳ ",
                                 "│          │                       │ ╟───────┼───╢ ┡━━━╇━━━┩ ├──┼┈┈┤ ╱ ╲",
                                 "│          │                       │ ╠═══╦═══╪═══╣ │   │   │ │  │  │    ",
                                 "│          │                       │ ╚═══╩═══╧═══╝ └───┴───┘ ╘══╧══╛    ",
                                 "╰──────────┴───────────────────────╯"};
    for (int row = 0; row < 6; ++row) screen.print(0, 2 + row, frame[row], {dim});
    const char* const names[] = {"styles", "wide", "emoji", "marks"};
    for (int row = 0; row < 4; ++row) screen.print(2, 3 + row, names[row], {blue});
    screen.print(13, 3, "bold", {plain, none, true});
    screen.print(18, 3, "italic", {yellow, none, false, true});
    screen.print(25, 3, "underline", {red, none, false, false, true});
    screen.print(13, 4, "漢字かな한글 ｶﾀｶﾅ 。！");
    screen.print(13, 5, "😀👍🏽🇯🇵👨‍👩‍👧❤️1️⃣ ☂ ★ ⌘");
    screen.print(13, 6, "e\u0301 q\u0323\u0307 Привет Ελλάδα ∮");
}

void print_charts(Screen& screen) {
    screen.print(1, 9, "█████████████▋", {green, gc::Colour::rgb(0x3B4252)});
    screen.print(1, 10, "░░░▒▒▒▓▓▓████", {blue});
    screen.print(1, 11, "▁▂▃▄▅▆▇█▇▅▃▂▁", {yellow});
    screen.print(1, 12, "▗▄▖▛▀▜▞▚🬂🬗🬭🬸🬕", {red});
    // A braille cell is two dots wide and four high.
    constexpr unsigned bit_of_dot[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    for (int column = 0; column < 54; ++column) {
        unsigned dots[4] = {};
        for (int half = 0; half < 2; ++half) {
            const auto top = static_cast<int>(8 + 7.9 * std::sin((2 * column + half) / 7.0));
            for (int y = top; y < 16; ++y) dots[y / 4] |= bit_of_dot[y % 4][half];
        }
        for (int row = 0; row < 4; ++row)
            screen.at(17 + column, 9 + row) = gc::ConsoleCell(U'\u2800' + dots[row]).colour(green);
    }
}

void draw_screen(const std::string& path, float scale) {
    const char* const folder = std::getenv("GLYPHCACHE_FONT_DIR");
    gc::Cache cache;
    const auto load = [&](const char* file) {
        return or_throw(cache.fonts().load_file("", std::string(folder ? folder : "/usr/share/fonts") + file,
                                                gc::FontOptions().image_decoder(gc::decode_with_stb_image)));
    };
    const gc::Font font = load("/truetype/dejavu/DejaVuSansMono.ttf");
    or_throw(cache.fonts().join_family(font, load("/truetype/dejavu/DejaVuSansMono-Bold.ttf")));
    for (const char* file : {"/truetype/dejavu/DejaVuSans.ttf", "/opentype/noto/NotoSansCJK-Regular.ttc",
                             "/truetype/noto/NotoColorEmoji.ttf"})
        or_throw(cache.fonts().add_fallback(font, load(file)));
    or_throw(cache.add_page(gc::Page(1024, 1024)));
    or_throw(cache.set_scale(scale));

    Screen screen;
    print_prompt(screen);
    print_table(screen);
    print_charts(screen);

    const auto grid = gc::ConsoleGrid(gc::Style(font, 16), Screen::columns, Screen::rows).box_drawing();
    gc::Batch batch;
    or_throw(gc::require_complete(gc::draw_console(cache, batch, grid, {8, 8}, screen.cells)));

    const gc::Point cell = or_throw(gc::cell_size_of(cache, grid));
    Picture picture({static_cast<int>((cell.x * Screen::columns + 16) * scale),
                     static_cast<int>((cell.y * Screen::rows + 16) * scale)},
                    dark);
    gc::SoftwareBackend backend;
    backend.set_scale(scale);
    if (!backend.flush(cache).complete()) throw std::runtime_error("the page could not be uploaded");
    backend.draw(picture.view(), batch);
    cache.end_frame();

    save_png(path, picture.view());
    std::printf("%s: %zu quads, and draw calls: %zu\n", path.c_str(), batch.quad_count(), batch.runs().size());
}

} // namespace

int main(int argc, char** argv) {
    try {
        if (argc > 3 || (argc > 1 && argv[1][0] == '-')) throw std::runtime_error("usage: console [OUT.png [SCALE]]");
        draw_screen(argc > 1 ? argv[1] : "console.png", argc > 2 ? std::strtof(argv[2], nullptr) : 1);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

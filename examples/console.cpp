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

gc::ConsoleCell pen(gc::Colour colour, gc::Colour background = {0, 0, 0, 0}) {
    return gc::ConsoleCell().colour(colour).background(background);
}

struct Screen {
    static constexpr int columns = 72;
    static constexpr int rows = 14;

    gc::ConsoleCell& at(int column, int row) {
        return cells[static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column)];
    }

    /// Returns the column after the text, which must last as long as the cells.
    int print(int column, int row, gc::TextView text, const gc::ConsoleCell& style = pen(plain)) {
        const gc::View<gc::ConsoleCell> rest_of_row(&at(column, row), static_cast<std::size_t>(columns - column));
        return column + static_cast<int>(gc::print_cells(rest_of_row, text, style).columns);
    }

    std::vector<gc::ConsoleCell> cells = std::vector<gc::ConsoleCell>(std::size_t{columns} * rows);
};

void print_prompt(Screen& screen) {
    int column = screen.print(1, 0, " ~/glyphcache ", pen(dark, blue).bold());
    column = screen.print(column, 0, "\uE0B0", pen(blue, green));
    column = screen.print(column, 0, " \uE0A0 main \uE0B1 3 ahead ", pen(dark, green));
    column = screen.print(column, 0, "\uE0B0", pen(green));
    screen.print(column, 0, " ./report --all");
    column = screen.print(60, 0, "\uE0B6", pen(yellow));
    column = screen.print(column, 0, " \uE0A2 12:04 ", pen(dark, yellow));
    screen.print(column, 0, "\uE0B4", pen(yellow));
}

void print_table(Screen& screen) {
    const char* const frame[] = {"╭──────────┬───────────────────────╮ ╔═══════╤═══╗ ┏━━━┳━━━┓ ┌╌╌┬┄┄┐ ╲ ╱",
                                 "│          │                       │ ║       │   ║ ┃   ┃   ┃ ╎  ┆  ┊  ╳ ",
                                 "│          │                       │ ╟───────┼───╢ ┡━━━╇━━━┩ ├──┼┈┈┤ ╱ ╲",
                                 "│          │                       │ ╠═══╦═══╪═══╣ │   │   │ │  │  │    ",
                                 "│          │                       │ ╚═══╩═══╧═══╝ └───┴───┘ ╘══╧══╛    ",
                                 "╰──────────┴───────────────────────╯"};
    for (int row = 0; row < 6; ++row) screen.print(0, 2 + row, frame[row], pen(dim));
    const char* const names[] = {"styles", "wide", "emoji", "marks"};
    for (int row = 0; row < 4; ++row) screen.print(2, 3 + row, names[row], pen(blue));
    screen.print(13, 3, "bold", pen(plain).bold());
    screen.print(18, 3, "italic", pen(yellow).italic());
    screen.print(25, 3, "link", pen(blue).underline());
    screen.print(30, 3, "eror", pen(plain).underline(gc::Underline().wavy().colour(red)));
    screen.print(13, 4, "漢字かな한글 ｶﾀｶﾅ 。！");
    screen.print(13, 5, "😀👍🏽🇯🇵👨‍👩‍👧❤️1️⃣ ☂ ★ ⌘");
    screen.print(13, 6, "e\u0301 q\u0323\u0307 Привет Ελλάδα ∮");
}

void print_charts(Screen& screen) {
    screen.print(1, 9, "█████████████▋", pen(green, gc::Colour::rgb(0x3B4252)));
    screen.print(1, 10, "░░░▒▒▒▓▓▓████", pen(blue));
    screen.print(1, 11, "▁▂▃▄▅▆▇█▇▅▃▂▁", pen(yellow));
    screen.print(1, 12, "▗▄▖▛▀▜▞▚🬂🬗🬭🬸🬕", pen(red));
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

    const auto grid = gc::ConsoleGrid(gc::Style(font, 16).sharp(scale), Screen::columns, Screen::rows).box_drawing();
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
    use_utf8(argc, argv);
    try {
        if (argc > 3 || (argc > 1 && argv[1][0] == '-')) throw std::runtime_error("usage: console [OUT.png [SCALE]]");
        draw_screen(argc > 1 ? argv[1] : "console.png", argc > 2 ? std::strtof(argv[2], nullptr) : 1);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

// A full console of 200x60 with backgrounds, against Dear ImGui drawing the same runs of text and rectangles.
#include "imgui_peer.hpp"

namespace bench {
namespace {

constexpr int columns = 200;
constexpr int rows = 60;
constexpr std::size_t screen_count = 8;

/// Cells of one row in one colour.
struct Stretch {
    int row;
    int first;
    int end;
    gc::Colour colour;
    std::string text;
};

/// Our side starts from the cells. The peer is given its runs and rectangles ready-made.
struct Screen {
    std::vector<gc::ConsoleCell> cells;
    std::vector<Stretch> runs;
    std::vector<Stretch> rectangles;
};

/// The words after which the text's colour, and the background, change on average; 0 is once a row.
struct Colouring {
    unsigned text;
    unsigned background;
};

void extend(std::vector<Stretch>& stretches, int column, int row, gc::Colour colour, gc::TextView cluster) {
    if (column == 0 || stretches.back().colour != colour) stretches.push_back({row, column, column, colour, {}});
    ++stretches.back().end;
    stretches.back().text.append(static_cast<const char*>(cluster.data()), cluster.size());
}

/// Prose fills every row, and every cell has a background.
std::vector<Screen> screens_of(const char* prose, Colouring colouring) {
    Writer writer(prose);
    std::mt19937 random(12);
    std::vector<Screen> screens(screen_count);
    for (Screen& screen : screens) {
        for (int row = 0; row < rows; ++row) {
            const std::string text = writer.text(columns + 1);
            gc::Colour colour;
            gc::Colour background;
            std::size_t offset = 0;
            for (int column = 0; column < columns; ++column) {
                const auto changes = [&](unsigned words) {
                    return column == 0 || (words != 0 && text[offset - 1] == ' ' && random() % words == 0);
                };
                if (changes(colouring.text)) colour = gc::Colour::rgb(0x808080 | (random() & 0xFFFFFF));
                if (changes(colouring.background)) background = gc::Colour::rgb(random() & 0x3F3F3F);
                const gc::TextView letter = gc::next_cluster(text, offset);
                screen.cells.push_back(gc::ConsoleCell(letter).colour(colour).background(background));
                extend(screen.runs, column, row, colour, letter);
                extend(screen.rectangles, column, row, background, {});
            }
        }
    }
    return screens;
}

#ifdef GLYPHCACHE_HAS_IMGUI
/// Needs an ImGuiPeer.
Sample imgui_drawing(const std::vector<Screen>& screens, gc::Point cell, float size) {
    return timed(screen_count * columns * rows, [&screens, cell, size] {
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        ImFont* const font = ImGui::GetIO().Fonts->Fonts[0];
        const auto corner = [&](int column, int row) {
            return ImVec2(static_cast<float>(column) * cell.x, static_cast<float>(row) * cell.y);
        };
        const auto packed = [](gc::Colour colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); };
        for (const Screen& screen : screens) {
            list._ResetForNewFrame();
            list.PushTexture(ImGui::GetIO().Fonts->TexRef);
            list.PushClipRectFullScreen();
            for (const Stretch& box : screen.rectangles)
                list.AddRectFilled(corner(box.first, box.row), corner(box.end, box.row + 1), packed(box.colour));
            for (const Stretch& run : screen.runs) {
                list.AddText(font, size, corner(run.first, run.row), packed(run.colour), run.text.data(),
                             run.text.data() + run.text.size());
            }
            consume(list.VtxBuffer.Data);
        }
    });
}
#else
Sample imgui_drawing(const std::vector<Screen>& /*screens*/, gc::Point /*cell*/, float /*size*/) { return {}; }
#endif

Timing race(const char* prose, Colouring colouring, bool by_callback) {
    const std::string path = test::font_path("truetype/dejavu/DejaVuSansMono.ttf");
    Stage stage(path);
    const ImGuiPeer peer(stage, path);
    const std::vector<Screen> screens = screens_of(prose, colouring);
    const auto grid = gc::ConsoleGrid(gc::Style(stage.font, em), columns, rows).box_drawing();
    gc::Batch batch;
    const Sample ours = timed(screen_count * columns * rows, [&] {
        for (const Screen& screen : screens) {
            const auto cell_at = [cells = screen.cells.data()](int column, int row) {
                return cells[row * columns + column];
            };
            batch.clear();
            whole(by_callback ? gc::draw_console(stage.cache, batch, grid, {}, cell_at)
                              : gc::draw_console(stage.cache, batch, grid, {}, screen.cells));
            consume(batch.runs().data());
            stage.end_frame();
        }
    });
    const gc::FontMetrics metrics = must(stage.cache.fonts().metrics(stage.font, em));
    Timing timing(
        {ours, imgui_drawing(screens, must(gc::cell_size_of(stage.cache, grid)), metrics.ascent + metrics.descent)});
    timing.remark = "draw calls: " + std::to_string(batch.runs().size()) +
                    ", pages: " + std::to_string(stage.cache.statistics().pages);
    return timing;
}

Row row_of(const char* name, double target, const char* prose, Colouring colouring, bool by_callback = false) {
    return {name, "cell", "Dear ImGui", target, [=] { return race(prose, colouring, by_callback); }};
}

const bool added = add_section(
    2, {"consoles",
        {row_of("console", 1.2, english, {1, 3}), row_of("console_russian", 1.2, russian, {1, 3}),
         row_of("console_long_runs", 1.2, english, {0, 0}), row_of("console_callback", 1.2, english, {1, 3}, true)}});

} // namespace
} // namespace bench

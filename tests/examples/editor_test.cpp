// Drives examples/editor through SDL's queue of events. Screenshots are left in $GLYPHCACHE_BUILD.
#include "../../examples/editor/editor.hpp"

#include <doctest/doctest.h>

namespace {

/// It starts sooner than a graphics driver, and keeps a frame to be read.
struct SoftwareRendering {
    SoftwareRendering() {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
};

struct Driver : SoftwareRendering {
    void send(SDL_Event event) {
        REQUIRE(SDL_PushEvent(&event) == 1);
        REQUIRE(editor.frame());
    }

    void type(const char* text, SDL_EventType kind = SDL_TEXTINPUT) {
        SDL_Event event{};
        event.type = kind;
        SDL_strlcpy(kind == SDL_TEXTINPUT ? event.text.text : event.edit.text, text, sizeof event.text.text);
        send(event);
    }

    void press(SDL_Keycode key, int modifiers = KMOD_NONE) {
        SDL_Event event{};
        event.type = SDL_KEYDOWN;
        event.key.keysym.sym = key;
        event.key.keysym.mod = static_cast<Uint16>(modifiers);
        send(event);
    }

    void mouse(SDL_EventType kind, SDL_Point at, Uint8 clicks = 1) {
        SDL_Event event{};
        if (kind == SDL_MOUSEMOTION)
            event.motion = {kind, 0, 0, 0, SDL_BUTTON_LMASK, at.x, at.y, 0, 0};
        else
            event.button = {kind, 0, 0, 0, SDL_BUTTON_LEFT, SDL_PRESSED, clicks, 0, at.x, at.y};
        send(event);
    }

    void drag(SDL_Point from, SDL_Point to) {
        mouse(SDL_MOUSEBUTTONDOWN, from);
        mouse(SDL_MOUSEMOTION, to);
        mouse(SDL_MOUSEBUTTONUP, to);
    }

    [[nodiscard]] std::string text() const {
        const gc::TextView all = editor.field().text().text();
        return {static_cast<const char*>(all.data()), all.size()};
    }

    /// In the window, just right of the caret before a piece of the text, and above its letters.
    [[nodiscard]] SDL_Point point_of(const char* piece, int right = 1) const {
        const gc::Point top = editor.field().text().layout().caret(text().find(piece)).top;
        const gc::Point origin = editor.field().origin();
        return {static_cast<int>(top.x + origin.x) + right, static_cast<int>(top.y + origin.y) + 2};
    }

    [[nodiscard]] bool shows(SDL_Point at, gc::Colour colour) const {
        const SDL_Rect rect{at.x, at.y, 1, 1};
        gc::Colour pixel;
        REQUIRE(SDL_RenderReadPixels(editor.window().renderer(), &rect, SDL_PIXELFORMAT_RGBA32, &pixel, 4) == 0);
        return pixel.r == colour.r && pixel.g == colour.g && pixel.b == colour.b;
    }

    void screenshot(const std::string& name) const {
        if (const char* folder = std::getenv("GLYPHCACHE_BUILD")) editor.window().save((folder + ("/" + name)).c_str());
    }

    Editor editor{nullptr, "A field wraps its lines where they grow too long for it, and keeps the caret in view.\n\n"
                           "Directions mix: שלום עולם is Hebrew.\n"
                           "אחת, שתיים, three, ארבע."};
    const TextField& field = editor.field();
};

TEST_CASE_FIXTURE(Driver, "the editor takes typing in any direction, and lists it in its console") {
    press(SDLK_END, KMOD_CTRL);
    const std::string start = text();
    press(SDLK_RETURN);
    type("Cafe\u0301s ");
    const float word_start = field.caret().top.x;
    // The caret stays at the left of a word that grows leftwards.
    for (const char* letter : {"س", "ل", "ا", "م"}) {
        type(letter);
        CHECK(field.caret().top.x == doctest::Approx(word_start));
    }
    type(" and ");
    type("かん", SDL_TEXTEDITING);
    type("かんじ", SDL_TEXTEDITING);
    CHECK(text() == start + "\nCafe\u0301s سلام and かんじ");
    type("漢字");
    press(SDLK_HOME);
    press(SDLK_RIGHT, KMOD_CTRL);
    press(SDLK_BACKSPACE);
    press(SDLK_BACKSPACE);
    type("é");
    CHECK(text() == start + "\nCafé سلام and 漢字");
    const auto& entries = editor.log().entries();
    REQUIRE(entries.size() == 11);
    CHECK(entries[9].text == "- " + std::to_string(start.size() + 4) + "  e\u0301");

    drag(point_of("keeps"), point_of("לום", 0));
    CHECK(field.selected_text() == "keeps the caret in view.\n\nDirections mix: ש");
    const SDL_Point blank_line = point_of("\nDirections");
    CHECK(shows(blank_line, Editor::highlight));
    CHECK(shows({blank_line.x + 30, blank_line.y}, Editor::paper));
    CHECK(shows(point_of("שלום", -4), Editor::highlight));
    CHECK(shows(point_of("עולם", -4), Editor::paper));
    CHECK(shows(point_of("לום"), Editor::caret_colour));
    screenshot("editor-selection.png");
}

TEST_CASE_FIXTURE(Driver, "the editor selects by mouse and keys, and moves what is selected through the clipboard") {
    const SDL_Point past_first_line{static_cast<int>(Editor::field_box.right) - 1, point_of("A field").y};
    drag(past_first_line, past_first_line);
    CHECK(field.caret().line == 0);
    CHECK(field.position().offset == field.text().layout().line(1).begin);

    mouse(SDL_MOUSEBUTTONDOWN, point_of("ולם"), 2);
    CHECK(field.selected_text() == "עולם");
    press(SDLK_x, KMOD_CTRL);
    press(SDLK_HOME, KMOD_CTRL);
    press(SDLK_RIGHT, KMOD_SHIFT);
    press(SDLK_v, KMOD_CTRL);
    CHECK(text().rfind("עולם field wraps", 0) == 0);
    CHECK(text().find("שלום  is") != std::string::npos);

    // That paragraph now runs from right to left.
    press(SDLK_HOME);
    CHECK(field.caret_box().right == doctest::Approx(Editor::field_box.right));
    press(SDLK_LEFT, KMOD_SHIFT);
    CHECK(field.selected_text() == "ע");
    screenshot("editor-right-to-left.png");
    press(SDLK_a, KMOD_CTRL);
    press(SDLK_DELETE);
    CHECK(text().empty());
}

TEST_CASE_FIXTURE(Driver, "the editor scrolls to its caret") {
    press(SDLK_a, KMOD_CTRL);
    press(SDLK_c, KMOD_CTRL);
    for (int copy = 0; copy < 8; ++copy) press(SDLK_v, KMOD_CTRL);
    CHECK(field.origin().y < 0);
    CHECK(field.caret_box().bottom == doctest::Approx(Editor::field_box.bottom));
    press(SDLK_PAGEUP, KMOD_SHIFT);
    press(SDLK_UP, KMOD_SHIFT);
    CHECK(field.caret_box().top == doctest::Approx(Editor::field_box.top));
    screenshot("editor-scrolled.png");

    SDL_Event wheel{SDL_MOUSEWHEEL};
    wheel.wheel.y = 99;
    send(wheel);
    CHECK(field.origin().y == Editor::field_box.top);
    CHECK(field.caret_box().empty());

    SDL_Event quit{SDL_QUIT};
    SDL_PushEvent(&quit);
    CHECK_FALSE(editor.frame());
}

} // namespace

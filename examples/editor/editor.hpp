// A window with a text field, and beside it a console that lists the field's edits.
#pragma once

#include "../common/sdl2_window.hpp"
#include "log_view.hpp"
#include "text_field.hpp"

#include <glyphcache/backends/sdl2.hpp>
#include <glyphcache/ext/harfbuzz.hpp>

#include <cmath>
#include <cstdlib>

class Editor {
public:
    /// With no path, the field's font is DejaVu Sans.
    Editor(const char* font_path, std::string_view text)
        : field_(cache_.fonts(), field_box, field_style(font_path), text) {
        or_throw(cache_.add_page(gc::Page(1024, 1024)));
        field_.on_edit = [this](std::size_t offset, const std::string& removed, const std::string& added) {
            if (!removed.empty()) log_.add({entry('-', offset, removed), gc::Colour::rgb(0xE06C75)});
            if (!added.empty()) log_.add({entry('+', offset, added), gc::Colour::rgb(0x98C379)});
        };
        SDL_StartTextInput();
    }

    /// Takes the events that wait, and draws. False once the window has been closed.
    bool frame() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return false;
            if (event.type == SDL_RENDER_DEVICE_RESET) backend_.release();
            field_.handle(event);
        }
        or_throw(cache_.set_scale(window_.begin_frame()));
        fill({field_box.left - 8, field_box.top - 8, field_box.right + 8, field_box.bottom + 8}, paper);

        batch_.clear();
        batch_.append(field_.update(cache_, [&](gc::Box selected) { fill(selected, highlight); }));
        const std::string line = status();
        log_.draw(cache_, batch_, {490, 12, 848, 350}, gc::Style(mono_, 14).sharp(cache_.scale()), line);
        if (!backend_.flush(cache_).complete()) or_throw(backend_.last_error());
        or_throw(backend_.draw(batch_));
        cache_.end_frame();

        show_caret();
        return true;
    }

    [[nodiscard]] const Window& window() const { return window_; }
    [[nodiscard]] const TextField& field() const { return field_; }
    [[nodiscard]] const LogView& log() const { return log_; }

    static constexpr gc::Box field_box{20, 20, 470, 340};
    static constexpr gc::Colour paper = gc::Colour::rgb(0xFAF8F2);
    static constexpr gc::Colour highlight = gc::Colour::rgb(0xB4D5FE);
    static constexpr gc::Colour caret_colour = gc::Colour::rgb(0xD03020);

private:
    /// Gives `first`, or else the first of the files that exists, or else the built-in font. The rest are fallbacks.
    gc::Font load_fonts(gc::Font first, std::initializer_list<const char*> files) {
        const char* const folder = std::getenv("GLYPHCACHE_FONT_DIR");
        for (const char* file : files) {
            const auto font = cache_.fonts().load_file("", std::string(folder ? folder : "/usr/share/fonts") + file);
            if (font && first != gc::Font()) or_throw(cache_.fonts().add_fallback(first, *font));
            if (font && first == gc::Font()) first = *font;
        }
        return first != gc::Font() ? first : or_throw(gc::load_builtin(cache_.fonts()));
    }

    gc::Style field_style(const char* path) {
        const gc::Font font = load_fonts(path ? or_throw(cache_.fonts().load_file("", path)) : gc::Font(), {sans, cjk});
        const gc::ShaperId shaper = or_throw(gc::add_harfbuzz(cache_.fonts()));
        return gc::Style(font, 18).even().colour(gc::Colour::rgb(0x202428)).shaper(shaper);
    }

    static std::string entry(char sign, std::size_t offset, const std::string& piece) {
        std::string line = sign + (" " + std::to_string(offset));
        line.resize(std::max<std::size_t>(line.size() + 1, 7), ' ');
        for (const char byte : piece) line += byte == '\n' ? "↵" : std::string(1, byte);
        return line;
    }

    [[nodiscard]] std::string status() const {
        const gc::TextPosition position = field_.position();
        return "line " + std::to_string(field_.caret().line + 1) + " │ " +
               (position.affinity == gc::Affinity::upstream ? "after " : "before ") + std::to_string(position.offset) +
               " │ " + std::to_string(field_.selection().end - field_.selection().begin) + " selected";
    }

    void show_caret() const {
        const gc::Box box = field_.caret_box();
        if (box.empty()) return;
        fill(box, caret_colour);
        SDL_Rect for_candidates{int(box.left), int(box.top), int(box.width()), int(box.height())};
        SDL_SetTextInputRect(&for_candidates);
    }

    /// On whole device pixels, so that neighbours meet.
    void fill(gc::Box box, gc::Colour colour) const {
        const auto whole = [&](float edge) { return std::round(edge * cache_.scale()) / cache_.scale(); };
        const SDL_FRect rect{whole(box.left), whole(box.top), whole(box.right) - whole(box.left),
                             whole(box.bottom) - whole(box.top)};
        SDL_SetRenderDrawColor(window_.renderer(), colour.r, colour.g, colour.b, colour.a);
        SDL_RenderFillRectF(window_.renderer(), &rect);
    }

    static constexpr const char* sans = "/truetype/dejavu/DejaVuSans.ttf";
    static constexpr const char* cjk = "/opentype/noto/NotoSansCJK-Regular.ttc";

    Window window_{"glyphcache: a text field and a console", {860, 360}};
    gc::Sdl2Backend backend_{window_.renderer()};
    gc::Cache cache_;
    gc::Font mono_ = load_fonts({}, {"/truetype/dejavu/DejaVuSansMono.ttf", sans, cjk});
    TextField field_;
    LogView log_;
    gc::Batch batch_;
};

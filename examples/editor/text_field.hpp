// A text field of several lines, driven by SDL2's events.
#pragma once

#include "../common/or_throw.hpp"

#include <SDL.h>

#include <algorithm>
#include <functional>
#include <string>

/// Its text is in UTF-8, and is laid out again after every edit, so that the next event sees the new lines.
class TextField {
public:
    TextField(gc::Fonts& fonts, gc::Box box, gc::Style style, std::string_view text)
        : fonts_(fonts), box_(box), text_(text, style.wrap(box.width() - caret_width).align(gc::Align::start)) {
        or_throw(text_.lay_out(fonts_));
    }

    void handle(const SDL_Event& event) {
        if (event.type == SDL_TEXTINPUT) type(event.text.text);
        if (event.type == SDL_TEXTEDITING) compose(event.edit.text);
        if (event.type == SDL_MOUSEWHEEL) scroll_to(scroll_ - 3 * caret().height * static_cast<float>(event.wheel.y));
        if (composed_ != 0) return; // the input method has the keys and the caret
        if (event.type == SDL_KEYDOWN) press(event.key.keysym);
        if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) click(event.button);
        if (event.type == SDL_MOUSEBUTTONUP) is_dragging_ = false;
        if (event.type == SDL_MOUSEMOTION && is_dragging_)
            place(layout().position_at(in_text(event.motion.x, event.motion.y)), true);
    }

    /// `fill(Box)` is given the selection, which goes under the text.
    template <class FillFn> const gc::Batch& update(gc::Cache& cache, FillFn fill) {
        or_throw(text_.update(cache, origin(), gc::DrawOptions().clip(box_)));
        layout().for_each_selected(selection(), {0, scroll_, box_.width(), scroll_ + box_.height()},
                                   [&](gc::Box box) { fill(gc::moved(box, origin())); });
        return text_.batch();
    }

    /// In the window. It is empty while it is scrolled out of view.
    [[nodiscard]] gc::Box caret_box() const {
        const gc::Point top = caret().top;
        const gc::Box box{top.x, top.y, top.x + caret_width, top.y + caret().height};
        return gc::intersection(gc::moved(box, origin()), box_);
    }
    [[nodiscard]] gc::Caret caret() const { return layout().caret_at(position_); }
    [[nodiscard]] gc::TextPosition position() const { return position_; }
    [[nodiscard]] gc::TextRange selection() const {
        return {std::min(anchor_, position_.offset), std::max(anchor_, position_.offset)};
    }
    [[nodiscard]] std::string selected_text() const {
        const gc::TextView text = text_.slice(selection().begin, selection().end);
        return std::string(std::string_view(static_cast<const char*>(text.data()), text.size()));
    }
    [[nodiscard]] const gc::Text& text() const { return text_; }
    [[nodiscard]] gc::Point origin() const { return {box_.left, box_.top - scroll_}; }

    /// Is told where each edit is, what it takes out, and what it puts in.
    std::function<void(std::size_t, const std::string&, const std::string&)> on_edit;

private:
    static constexpr float caret_width = 2;

    [[nodiscard]] const gc::TextLayout& layout() const { return text_.layout(); }
    [[nodiscard]] gc::Point in_text(int x, int y) const {
        return {static_cast<float>(x) - origin().x, static_cast<float>(y) - origin().y};
    }

    void click(const SDL_MouseButtonEvent& button) {
        const gc::Point point = in_text(button.x, button.y);
        const float y = point.y - scroll_;
        if (point.x < 0 || point.x > box_.width() || y < 0 || y > box_.height()) return;
        place(layout().position_at(point), (SDL_GetModState() & KMOD_SHIFT) != 0);
        is_dragging_ = button.clicks < 2;
        if (is_dragging_) return;
        const bool is_after = position_.affinity == gc::Affinity::upstream && position_.offset != 0;
        const gc::TextRange word = text_.word_at(position_.offset - (is_after ? 1 : 0));
        anchor_ = word.begin;
        place({word.end, gc::Affinity::upstream}, true);
    }

    void press(const SDL_Keysym& key) {
        const bool extends = (key.mod & KMOD_SHIFT) != 0;
        const bool control = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
        const auto move = [&](gc::Move way, std::size_t count = 1) {
            place(layout().moved(position_, way, count), extends);
        };
        const auto page = static_cast<std::size_t>(box_.height() / caret().height);
        switch (key.sym) {
        case SDLK_LEFT: return place(beside(gc::Move::left, control, extends), extends);
        case SDLK_RIGHT: return place(beside(gc::Move::right, control, extends), extends);
        case SDLK_UP: return move(gc::Move::up);
        case SDLK_DOWN: return move(gc::Move::down);
        case SDLK_PAGEUP: return move(gc::Move::up, page);
        case SDLK_PAGEDOWN: return move(gc::Move::down, page);
        case SDLK_HOME: return control ? place({0}, extends) : move(gc::Move::line_start);
        case SDLK_END: return control ? place({text_.size()}, extends) : move(gc::Move::line_end);
        case SDLK_RETURN: return type("\n");
        case SDLK_BACKSPACE: return erase(control ? text_.previous_word(anchor_) : layout().previous_offset(anchor_));
        case SDLK_DELETE: return erase(control ? text_.next_word(anchor_) : layout().next_offset(anchor_));
        default: return control ? command(key.sym) : void();
        }
    }

    void command(SDL_Keycode letter) {
        if (letter == SDLK_a) {
            anchor_ = 0;
            position_ = {text_.size()};
        }
        if ((letter == SDLK_c || letter == SDLK_x) && has_selection()) SDL_SetClipboardText(selected_text().c_str());
        if (letter == SDLK_x) erase(anchor_);
        if (letter == SDLK_v && SDL_HasClipboardText()) {
            char* const pasted = SDL_GetClipboardText();
            type(pasted);
            SDL_free(pasted);
        }
    }

    [[nodiscard]] bool has_selection() const { return anchor_ != position_.offset; }

    /// Words and the ends of a selection are in the text's order, so the paragraph's direction says which way that is.
    [[nodiscard]] gc::TextPosition beside(gc::Move side, bool by_word, bool extends) const {
        const bool goes_on = (side == gc::Move::left) == layout().line(caret().line).right_to_left;
        const gc::Affinity affinity = goes_on ? gc::Affinity::upstream : gc::Affinity::downstream;
        const std::size_t at = position_.offset;
        if (by_word) return {goes_on ? text_.next_word(at) : text_.previous_word(at), affinity};
        if (has_selection() && !extends) return {goes_on ? selection().end : selection().begin, affinity};
        return layout().moved(position_, side);
    }

    /// The selection, or if there is none, the text between the caret and an offset.
    void erase(std::size_t offset) {
        if (!has_selection()) anchor_ = offset;
        if (has_selection()) type("");
    }

    void type(const std::string& piece) {
        compose("");
        if (on_edit) on_edit(selection().begin, selected_text(), piece);
        replace(selection(), piece);
    }

    /// Shows what an input method has so far, underlined, in place of what it had before.
    void compose(std::string_view piece) {
        if (composed_ == 0 && piece.empty()) return;
        if (has_selection()) type("");
        const gc::Span underlined[] = {{0, piece.size(), gc::Style(text_.style()).underline()}};
        const gc::TextRange earlier{anchor_ - std::exchange(composed_, piece.size()), anchor_};
        replace(earlier, piece.empty() ? gc::RichText(piece) : gc::RichText(piece, underlined));
    }

    void replace(gc::TextRange range, const gc::RichText& piece) {
        or_throw(text_.replace(range.begin, range.end, piece));
        or_throw(text_.lay_out(fonts_));
        place({range.begin + piece.text.size(), gc::Affinity::upstream}, false);
    }

    void place(gc::TextPosition position, bool extends) {
        position_ = position;
        if (!extends) anchor_ = position.offset;
        const gc::Caret shown = caret();
        scroll_to(std::min(shown.top.y, std::max(scroll_, shown.top.y + shown.height - box_.height())));
    }

    void scroll_to(float y) { scroll_ = std::max(0.0F, std::min(y, layout().metrics().height - box_.height())); }

    gc::Fonts& fonts_;
    gc::Box box_;
    gc::Text text_;
    gc::TextPosition position_;
    std::size_t anchor_ = 0;   // the selection's other end
    std::size_t composed_ = 0; // the bytes before the caret that an input method may still change
    float scroll_ = 0;
    bool is_dragging_ = false;
};

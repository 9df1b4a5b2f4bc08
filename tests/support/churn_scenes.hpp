// Scenes that keep a full atlas turning over. The tests hold them to their promises, and the benchmark times them.
#pragma once

#include "fonts.hpp"

#include <glyphcache/engine/cache_state.hpp>
#include <glyphcache/glyphcache.hpp>

#include <cmath>
#include <deque>
#include <random>

namespace test {

namespace gc = glyphcache;

inline gc::Page a8_page(int side = 1024) { return gc::Page(side, side).format(gc::PixelFormat::a8); }

/// A cache with a Latin font and a CJK one, and things to draw with them. `step` counts the frames of a scene.
class Churn {
public:
    Churn(const gc::Page& page, int in_flight, const std::string& latin_path = dejavu_sans())
        : latin(value_of(cache.fonts().load_file("", latin_path))) {
        static const std::vector<std::uint8_t> bytes = read_bytes(noto_cjk());
        cjk = value_of(cache.fonts().load_borrowed("", bytes));
        value_of(cache.add_page(page));
        value_of(cache.set_frames_in_flight(in_flight));
    }

    /// Returns the quads that this frame left out.
    std::size_t end_frame() {
        batch.clear();
        cache.end_frame();
        return std::exchange(dropped_, 0);
    }

    /// The share of the atlas that has been evicted so far; it passes 1 with each lap.
    [[nodiscard]] double evicted_share() {
        double texels = 0;
        for (gc::PageId page = 0; page < cache.page_count(); ++page)
            texels += static_cast<double>(gc::detail::area(cache.page(page).region.size()));
        return static_cast<double>(state_of(cache).store().room().removed_texels()) / texels;
    }

    void draw(const gc::RichText& text, const gc::Style& style) {
        dropped_ += value_of(gc::draw(cache, batch, text, {}, style)).dropped;
    }

    /// A new line of 20 ideographs under 14 old ones. Half come from 3,000 by Zipf's law, and half evenly.
    void chat(float size = 24) {
        for (char32_t& ideograph : lines.emplace_back(20, U' ')) {
            const double dice = pick(1000000) / 1e6;
            const auto rank = static_cast<char32_t>(pick(2) == 0 ? std::pow(3000.0, dice) - 1 : 3000 * dice);
            ideograph = 0x4E00 + rank * 2477 % 20900;
        }
        if (lines.size() > 15) lines.pop_front();
        for (const std::u32string& line : lines) draw(line, gc::Style(cjk, size));
    }

    void banner(float size) { draw("GAME OVER", gc::Style(latin, size).outline(gc::Outline(3))); }

    /// It grows from 32 to 64 px, again and again, and never has the same size twice in 2,000 frames.
    void growing_title(int step) {
        const float size = 32 + static_cast<float>(step % 60 * 34 + step / 60 % 34) / 64;
        draw("DRAGON SLAYER", gc::Style(latin, size).outline(gc::Outline(2)).glow(gc::Glow(5)));
    }

    /// Each frame adds an outlined number in one of four colours, which swells and shrinks for 12 frames.
    void popping_numbers(int step) {
        for (int age = 0; age < 12 && age <= step; ++age) {
            const auto born = static_cast<std::uint32_t>(step - age);
            const float size = static_cast<float>(44 - 4 * std::abs(age - 5)) + static_cast<float>(born % 16) / 8;
            draw(std::to_string(born * 7919 % 9000 + 100),
                 gc::Style(latin, size).colour(gc::Colour::rgb(0xFF4020U + born % 4 * 0x3000)).outline(gc::Outline(2)));
        }
    }

    /// Makes up a screen of mixed sizes whose pictures, with a gutter of 1, take just over this many texels.
    void choose_screen(double texels) {
        screen_.clear();
        gc::TextLayout layout;
        while (texels > 0) {
            const bool is_cjk = pick(3) == 0;
            const auto pixels = static_cast<float>(pick(3) == 0 ? 32 + pick(64) : 12 + pick(24));
            const gc::Style style(is_cjk ? cjk : latin, pixels + static_cast<float>(sizes_++ % 64) / 64);
            std::u32string text;
            const char32_t first = is_cjk ? 0x4E00 + pick(9000) : U'0' + pick(50);
            for (char32_t letter = first; letter < first + 20 && texels > 0; ++letter) {
                value_of(layout.lay_out(cache.fonts(), std::u32string(1, letter), style));
                const gc::Box ink = value_of(gc::ink_bounds(cache.fonts(), layout));
                texels -= static_cast<double>((ink.width() + 2) * (ink.height() + 2));
                text += letter;
            }
            screen_.emplace_back(text, style);
        }
    }
    void screen() {
        for (const auto& [text, style] : screen_) draw(text, style);
    }

    unsigned pick(unsigned count) { return static_cast<unsigned>(random_() % count); }

    gc::Cache cache;
    gc::Font latin;
    gc::Font cjk;
    gc::Batch batch;
    std::deque<std::u32string> lines; ///< of the chat

private:
    template <class T> static T value_of(gc::Result<T> result) {
        if (!result) give_up(result.error().message());
        if constexpr (!std::is_void_v<T>) return std::move(*result);
    }

    std::mt19937 random_{4};
    std::vector<std::pair<std::u32string, gc::Style>> screen_;
    unsigned sizes_ = 0;
    std::size_t dropped_ = 0;
};

} // namespace test

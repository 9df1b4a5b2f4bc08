// Texts with styles, spans and clips made from a stream of choices: a seeded generator's, or a fuzzer's bytes.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <functional>
#include <iterator>
#include <limits>
#include <string>
#include <vector>

namespace test {

namespace gc = glyphcache;

/// Gives a number below its argument, which is at most 256.
using Choose = std::function<unsigned(unsigned)>;

inline constexpr float hostile_numbers[] = {std::numeric_limits<float>::quiet_NaN(),
                                            std::numeric_limits<float>::infinity(),
                                            -std::numeric_limits<float>::infinity(),
                                            3e38F,
                                            -3e38F,
                                            1e8F,
                                            -1e8F,
                                            4096,
                                            -4096,
                                            128,
                                            -1,
                                            0,
                                            1e-42F,
                                            1.0F / 64};

inline std::string mixed_text(const Choose& choose, std::size_t pieces) {
    static constexpr const char* all[] = {" ",
                                          " ",
                                          " ",
                                          " ",
                                          "  ",
                                          "a",
                                          "i",
                                          "W",
                                          "AV",
                                          "To",
                                          "word",
                                          "Typography",
                                          "11",
                                          "3.14",
                                          "$5",
                                          "-",
                                          ".",
                                          "!",
                                          "(",
                                          ")",
                                          "\"",
                                          "/",
                                          "naïve",
                                          "Ελλάδα",
                                          "Жук",
                                          "שלום",
                                          "漢字",
                                          "かな",
                                          "。",
                                          "「",
                                          "」",
                                          "한글",
                                          "ภาษา",
                                          "😀",
                                          "\n",
                                          "\r\n",
                                          "\r",
                                          "\t",
                                          "\u00AD",
                                          "co\u00ADop",
                                          "\u00A0",
                                          "\u200B",
                                          "\u200D",
                                          "\u2060",
                                          "\uFEFF",
                                          "\u2028",
                                          "\u3000",
                                          "\u0301",
                                          "e\u0301",
                                          "\u2764\uFE0F",
                                          "👩\u200D💻",
                                          "🇫🇷",
                                          "\u1100\u1161",
                                          "\uE000",
                                          "\x01",
                                          "\xFF",
                                          "\xE2\x82"};
    std::string text;
    while (pieces-- > 0) text += all[choose(std::size(all))];
    return text;
}

class TextCase {
public:
    /// With `hostile`, about one number in 32 is from hostile_numbers. `its_text` is borrowed.
    TextCase(Choose choose, gc::View<const gc::Font> fonts, gc::TextView its_text, bool hostile)
        : text(its_text), choose_(std::move(choose)), fonts_(fonts), hostile_(hostile) {
        const bool plain = sometimes();
        style = plain ? plain_style() : rich_style();
        if (!plain) shape_whole_text();
        for (std::size_t at = 0, count = plain ? 0 : choose_(5); count > 0; --count) {
            const std::size_t begin = std::min<std::size_t>(at + choose_(12), text.size());
            at = std::min<std::size_t>(begin + choose_(24), text.size());
            spans.push_back({begin, at, rich_style()});
        }
        origin = {number(-20, 60), number(-20, 60)};
        clip = box();
        for (unsigned count = choose_(4); count > 0; --count) occluders.push_back(box());
        reveal = choose_(40);
        probe = {number(-50, 250), number(-50, 250)};
    }

    [[nodiscard]] gc::RichText rich() const { return {text, spans}; }

    gc::TextView text;
    std::vector<gc::Span> spans;
    gc::Style style;
    gc::Point origin;
    gc::Point probe;
    gc::Box clip;
    std::vector<gc::Box> occluders;
    std::size_t reveal = 0;
    float wrap = 0;
    int max_lines = 0;
    bool lines_overlap = false;
    bool has_bars = false;

private:
    bool sometimes() { return choose_(4) == 3; }
    bool rarely() { return choose_(8) == 7; }

    float number(float low, float high) {
        if (hostile_ && choose_(32) == 31) return hostile_numbers[choose_(std::size(hostile_numbers))];
        return low + (high - low) * static_cast<float>(choose_(256)) / 256;
    }

    gc::Box box() { return {number(-40, 88), number(-40, 88), number(0, 256), number(0, 256)}; }

    gc::Colour colour() {
        static constexpr std::uint32_t colours[] = {0xFFFFFFFF, 0xFF8000FF, 0x2040FF80};
        return gc::Colour::rgba(colours[choose_(3)]);
    }

    gc::Style plain_style() {
        gc::Style made(fonts_[choose_(static_cast<unsigned>(fonts_.size()))], 16);
        if (!sometimes()) made.size(number(6, 26));
        if (rarely()) made.blur(number(0, 1.5F));
        if (rarely()) made.opacity(number(0, 1));
        return made.colour(colour());
    }

    gc::Style rich_style() {
        gc::Style made = plain_style();
        if (rarely()) made.outline(gc::Outline(number(0, 2)).hollow(sometimes()));
        if (rarely()) made.shadow(gc::Shadow({number(-40, 40), number(-40, 40)}).blur(number(0, 2)));
        if (rarely()) made.glow(gc::Glow(number(0, 2)));
        const unsigned bars = sometimes() ? choose_(4) : 0;
        has_bars |= bars != 0;
        made.underline((bars & 1U) != 0).strike_through((bars & 2U) != 0);
        made.letter_spacing(sometimes() ? number(-6, 6) : 0)
            .kerning(!rarely())
            .equal_digits(rarely())
            .snap(!rarely())
            .unsmoothed(rarely());
        if (rarely()) made.advance_grid(number(0, 2));
        if (rarely()) made.subpixel_phases(static_cast<int>(1 + choose_(4)));
        if (rarely()) made.gamma(number(0.5F, 2));
        return made;
    }

    void shape_whole_text() {
        if (!rarely()) wrap = number(1, sometimes() ? 33 : 201);
        if (sometimes()) max_lines = static_cast<int>(choose_(5));
        const float spacing = sometimes() ? number(0, 2) : 1;
        lines_overlap = spacing < 1;
        style.wrap(wrap).max_lines(max_lines).line_spacing(spacing).ellipsis(!sometimes());
        style.align(static_cast<gc::Align>(choose_(3)));
        if (sometimes()) style.anchor(static_cast<gc::Anchor>(choose_(4)));
        if (sometimes()) style.tab_width(number(0, 64));
    }

    Choose choose_;
    gc::View<const gc::Font> fonts_;
    bool hostile_;
};

} // namespace test

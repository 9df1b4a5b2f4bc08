// At size s, a letter of the ruler font is 10s/16 wide, a space 5s/16, and a line 20s/16 high.
#include "support/ruler_font.hpp"
#include "support/scene.hpp"

#include <random>

namespace {

namespace gc = glyphcache;
using test::must;
using test::outcome;

struct Fitting {
    float size_for(const gc::RichText& words, const gc::FitOptions& options, const gc::Style& style) {
        must(fitted.fit(fonts, words, style, options));
        return fitted.style().size();
    }
    float size_for(const gc::RichText& words, const gc::FitOptions& options) { return size_for(words, options, large); }

    /// By parsing and measuring anew at every size from the style's down. The markup names no absolute length.
    float size_by_trying(const char* source, gc::Point box, gc::Style style, std::size_t max_lines = 99) {
        for (style.wrap(box.x); style.size() > 4; style.size(style.size() - 0.5F)) {
            const gc::TextMetrics metrics = must(gc::measure(fonts, parsed(source, style), style));
            if (!metrics.word_broken && metrics.width <= box.x && metrics.height <= box.y && metrics.lines <= max_lines)
                break;
        }
        return style.size();
    }

    gc::RichText parsed(const char* source, const gc::Style& style) {
        must(gc::Markup().parse(source, style, text));
        return text;
    }

    gc::Fonts fonts;
    gc::Font font = test::add_ruler(fonts);
    gc::Style large = gc::Style(font, 64);
    gc::StyledText text;
    gc::FittedText fitted;
};

TEST_CASE_FIXTURE(Fitting, "fitting finds the largest size that breaks no word") {
    CHECK(size_for("ab", {200, 100}) == 64);
    CHECK(fitted.measurings() == 1);
    CHECK(size_for("", {200, 40}) == 32);
    CHECK(size_for("abcdefghkl", {100, 1000}) == 16);
    CHECK(size_for("abcd efgh", {170, 40}) == 32);
    CHECK(size_for("abcd efgh", {100, 100}) == 40);
    CHECK(fitted.metrics().lines == 2);
    CHECK(size_for("abcd efgh", {85, 100}, gc::Style(large).max_lines(1)) == 16);
    CHECK(size_for("abcd efgh", {85, 100}, gc::Style(large).breaks(gc::Breaks::none)) == 16);
    CHECK(size_for("abcd efgh", gc::FitOptions(99, 100).step(8)) == 32);
    CHECK(size_for("abcd", gc::FitOptions(26, 100).smallest(10.1F).step(8)) == 10.1F);
    CHECK_FALSE(fitted.overflows());
}

TEST_CASE_FIXTURE(Fitting, "fitting says when even the smallest size overflows") {
    CHECK(size_for("abcdefghkl", gc::FitOptions(99, 100).smallest(16)) == 16);
    CHECK(fitted.overflows());
    CHECK(fitted.metrics().word_broken);
    CHECK(size_for("ab cd ef", gc::FitOptions(30, 100).smallest(99), gc::Style(font, 16).max_lines(2)) == 16);
    CHECK(fitted.overflows());
    CHECK(fitted.metrics().truncated);

    for (const gc::FitOptions& bad : {gc::FitOptions(0, 9), gc::FitOptions(9, -1), gc::FitOptions(9, 9).step(0),
                                      gc::FitOptions(9, 9).smallest(std::nanf(""))})
        CHECK(outcome(fitted.fit(fonts, "a", large, bad)) == "invalid_value");
    CHECK(outcome(fitted.fit(fonts, "a", gc::Style(), {9, 9})) == "stale_font");
    CHECK(gc::RichText(fitted).text.size() == 8);
}

TEST_CASE_FIXTURE(Fitting, "fitting scales spans and effects in proportion") {
    const gc::Style base = gc::Style(font, 32).outline(gc::Outline(4));
    CHECK(size_for(parsed("ab<size=64><voffset=2>c", base), {40, 100}, base) == 16);
    const gc::Style half = gc::Style(font, 16).outline(gc::Outline(2));
    CHECK(fitted.style() == gc::Style(half).wrap(40));
    const gc::RichText rich = fitted;
    REQUIRE(rich.spans.size() == 1);
    CHECK(rich.spans[0].begin == 2);
    CHECK(rich.spans[0].style == gc::Style(half).size(32).baseline_shift(1));

    CHECK(size_for(fitted, {20, 100}, fitted.style()) == 8);
    CHECK(gc::RichText(fitted).spans[0].style.size() == 16);
}

TEST_CASE_FIXTURE(Fitting, "fitting breaks where a translator allows it, and nowhere else") {
    CHECK(size_for(parsed("abcd<shy>efgh", large), {92, 1000}) == 32); // with a hyphen of 6
    CHECK(size_for(parsed("<nobr>abcd efgh</nobr> k", large), {85, 1000}) == 16);
    CHECK(size_for("가나다라 마", {64, 1000}) == 64);
    CHECK(size_for("가나다라 마", {64, 1000}, gc::Style(large).breaks(gc::Breaks::keep_korean)) == 16);
    CHECK(size_for(parsed("<nobr>あいう</nobr><nobr>えお</nobr>", large), {48, 1000}) == 16);
}

TEST_CASE("fitting rasterises nothing") {
    struct Counting : test::RulerSource {
        explicit Counting(int& count) : RulerSource(0x20, 0x7E), described(count) {}
        gc::Result<void> describe(gc::GlyphId glyph, float size, gc::Artwork& artwork) override {
            ++described;
            return RulerSource::describe(glyph, size, artwork);
        }
        int& described;
    };
    int described = 0;
    test::Scene scene;
    const gc::Font font = must(scene.cache.fonts().add("", gc::make_owned<Counting>({}, described)));
    gc::FittedText fitted;
    must(fitted.fit(scene.cache.fonts(), "ab ab ab", gc::Style(font, 64), {60, 60}));
    CHECK(fitted.measurings() > 1);
    CHECK(described == 0);
    CHECK(scene.draw(fitted, {0, 0}, fitted.style()).quads == 6);
    CHECK(described > 0);
}

TEST_CASE_FIXTURE(Fitting, "fitting agrees with trying every size, in a handful of measurings") {
    const gc::Font sans = test::load(fonts, test::dejavu_sans());
    must(fonts.add_fallback(sans, font));
    const char* sources[] = {"Spielstandverwaltung", "Save and <b>quit</b>", "Lantern\nLights the way for one night",
                             "The bridge is out, so take the <nobr>old road</nobr> past the mill, and mind the geese.",
                             "橋が落ちたので、古い道を通って「水車小屋」へ行きなさい。"};
    const gc::Style plain(sans, 32);
    const gc::Style styles[] = {plain, gc::Style(plain).align(gc::Align::justify).line_spacing(1.2F),
                                gc::Style(plain).breaks(gc::Breaks::whole_words)};
    std::mt19937 random(5);
    int total = 0;
    constexpr int rounds = 60;
    for (int round = 0; round < rounds; ++round) {
        const char* source = sources[round % 5];
        const gc::Style& style = styles[round % 3];
        const int max_lines = round % 4 == 0 ? 2 : 99;
        const gc::Point box{static_cast<float>(60 + random() % 300), static_cast<float>(20 + random() % 150)};
        CAPTURE(round);
        const float expected = size_by_trying(source, box, style, static_cast<std::size_t>(max_lines));
        CHECK(size_for(parsed(source, style), gc::FitOptions(box.x, box.y).smallest(4).step(0.5F),
                       gc::Style(style).max_lines(max_lines)) == expected);
        CHECK(fitted.measurings() <= 9);
        total += fitted.measurings();
    }
    CHECK(total <= 4 * rounds);
}

TEST_CASE_FIXTURE(Fitting, "text whose advances are rounded fits, and would not at the next size") {
    const gc::Style style = gc::Style(test::load(fonts, test::dejavu_sans()), 40).sharp(1);
    const char* words = "The bridge is out, so take the old road past the mill.";
    for (int height = 20; height < 120; height += 7) {
        const gc::Point box{170, static_cast<float>(height)};
        const auto fits = [&](float size) {
            const gc::TextMetrics metrics = must(gc::measure(fonts, words, gc::Style(style).size(size).wrap(box.x)));
            return !metrics.word_broken && metrics.height <= box.y;
        };
        const float size = size_for(words, {box.x, box.y}, style);
        CHECK(fits(size));
        CHECK_FALSE(fits(size + 0.25F));
    }
}

} // namespace

// Fallbacks that are scaled, shifted, limited, put first, or that raise their line.
#include "support/placed_glyphs.hpp"
#include "support/repertoire_font.hpp"

#include <glyphcache/ext/harfbuzz.hpp>

using namespace test;
using gc::FallbackOptions;

TEST_CASE("a scaled fallback looks as it does alone at that size, with its kerning and marks") {
    gc::Fonts fonts;
    const gc::Font font = add_repertoire(fonts, U"#");
    const gc::Font fallback = load(fonts, noto("Sans"));
    must(fonts.add_fallback(font, fallback, FallbackOptions().scale(1.5F)));
    for (const gc::ShaperId shaper : {gc::ShaperId::none, must(gc::add_harfbuzz(fonts))}) {
        for (const bool bold : {false, true}) {
            const gc::Style base = gc::Style().shaper(shaper).bold(bold).anchor(gc::Anchor::baseline);
            const gc::Style scaled = gc::Style(base).font(font).size(32);
            const gc::Style alone = gc::Style(base).font(fallback).size(48);
            CHECK(text_width(fonts, "AVToQ̃", scaled) == doctest::Approx(text_width(fonts, "AVToQ̃", alone)));
            CHECK(style_difference(fonts, "AVToQ̃", scaled, alone) <= 1);
            CHECK(font_showing(fonts, "A", scaled) == fallback);
        }
    }
    CHECK(must(fonts.resolve(font, 'A')).font == fallback);
    CHECK(must(fonts.advance(font, 'A', 32)) == doctest::Approx(must(fonts.advance(fallback, 'A', 48))));
}

TEST_CASE("a shifted fallback moves its outlines and pictures, and keeps its advances") {
    gc::Fonts fonts;
    for (const gc::Font fallback : {load(fonts, dejavu_sans()), must(gc::load_builtin(fonts))}) {
        const gc::Font font = add_repertoire(fonts, U"#");
        const gc::Style style(font, 32);
        must(fonts.add_fallback(font, fallback, FallbackOptions().scale(2)));
        const gc::Box before = ink_box(fonts, "Hg", style);
        const float width = text_width(fonts, "Hg", style);
        must(fonts.add_fallback(font, fallback, FallbackOptions().scale(2).shift({-0.125F, 0.25F})));
        CHECK(ink_box(fonts, "Hg", style) == gc::moved(before, {-4, 8}));
        CHECK(text_width(fonts, "Hg", style) == width);
    }
}

TEST_CASE("a fallback shows only its ranges, and can come first for them") {
    gc::Fonts fonts;
    const gc::Font inter = load(fonts, inter_variable());
    const gc::Font icons = add_repertoire(fonts, U"a\uE000\uE001日本e\u0305");
    const gc::Font rest = add_repertoire(fonts, U"本");
    REQUIRE(must(fonts.resolve(inter, 0xE000)).glyph != 0);
    FallbackOptions options = FallbackOptions().range(0xE000, 0xE000).range(U'日', U'日');
    must(fonts.add_fallback(inter, icons, options));
    must(fonts.add_fallback(inter, rest));
    CHECK(must(fonts.resolve(inter, 0xE000)).font == inter);
    CHECK(must(fonts.resolve(inter, U'日')).font == icons);
    CHECK(must(fonts.resolve(inter, U'本')).font == rest);

    must(fonts.add_fallback(inter, icons, options.first()));
    for (const gc::ShaperId shaper : {gc::ShaperId::none, must(gc::add_harfbuzz(fonts))}) {
        for (const bool bold : {false, true}) {
            const gc::Style style = gc::Style(inter, 20).shaper(shaper).bold(bold);
            CHECK(font_showing(fonts, "\uE000", style) == icons);
            CHECK(font_showing(fonts, "\uE000\uFE00", style) == icons);
            CHECK(font_showing(fonts, "a", style) == inter);
            CHECK(font_showing(fonts, "e\u0305", style) == inter);
            CHECK(font_showing(fonts, "語", style) == inter); // the box is still the font's own
        }
    }

    SUBCASE("before the font that it serves, and not before those that this one serves") {
        const gc::Font outer = add_repertoire(fonts, U"日");
        must(fonts.add_fallback(outer, inter));
        must(fonts.add_fallback(icons, outer));
        CHECK(must(fonts.resolve(outer, 0xE000)).font == icons);
        CHECK(must(fonts.resolve(outer, U'日')).font == outer);
    }
    SUBCASE("and serves for the rest if the chain comes to it again") {
        must(fonts.add_fallback(rest, icons));
        must(fonts.add_fallback(inter, icons, FallbackOptions().range(0xE000, 0xE000)));
        CHECK(must(fonts.resolve(inter, U'日')).font == icons);
    }
}

TEST_CASE("a fallback may raise the lines that show it, however they are measured or drawn") {
    Scene scene(gc::Page(512, 512), roboto());
    gc::Fonts& fonts = scene.cache.fonts();
    const gc::Font thai = load(fonts, noto("SansThai"));
    const gc::FontMetrics own = must(fonts.metrics(scene.font, 20));
    const gc::FontMetrics tall = must(fonts.metrics(thai, 20));
    REQUIRE(tall.ascent > own.ascent);
    REQUIRE(tall.descent > own.descent + own.line_gap);
    const char* const text = "one\ntwo ก\nthree\nที่\nfive";
    must(fonts.add_fallback(scene.font, thai));
    CHECK(must(gc::measure(fonts, text, {scene.font, 20})).height == doctest::Approx(5 * own.line_height()));

    must(fonts.add_fallback(scene.font, thai, FallbackOptions().raise_line()));
    for (const gc::ShaperId shaper : {gc::ShaperId::none, must(gc::add_harfbuzz(fonts))}) {
        const gc::Style style = gc::Style(scene.font, 20).shaper(shaper);
        for (int pass = 0; pass < 2; ++pass) {
            CHECK(must(gc::measure(fonts, text, style)).height ==
                  doctest::Approx(3 * own.line_height() + 2 * tall.line_height()));
        }
        std::string tall_text;
        for (int copy = 0; copy < 12; ++copy) tall_text += "a ก\n";
        for (const std::string& each : {std::string(text), std::string("a ก"), std::string("a\nb"), tall_text}) {
            gc::TextLayout layout;
            must(layout.lay_out(fonts, each, style));
            const gc::Point origin{0, 100 - layout.metrics().height};
            const gc::DrawOptions clip = gc::DrawOptions().clip({0, 0, 400, 120});
            must(gc::draw(scene.cache, scene.batch, layout, origin));
            const gc::Image expected = scene.present();
            for (const gc::DrawOptions& options : {gc::DrawOptions(), clip}) {
                scene.draw(each, origin, style, options);
                CHECK(difference(scene.present().view(), expected.view()) == 0);
            }
        }
    }

    must(fonts.add_fallback(scene.font, thai, FallbackOptions().raise_line().scale(2).shift({0, -0.5F})));
    CHECK(must(gc::measure(fonts, "ก", {scene.font, 20})).baseline == doctest::Approx(2 * tall.ascent + 10));
}

TEST_CASE("a fit outlasts a replacement of either font, and goes with the fallback") {
    CountingHeap heap;
    gc::Fonts fonts(heap.allocator());
    const gc::Font font = must(gc::load_builtin(fonts, "font"));
    const gc::Font fallback = must(fonts.load_file("fallback", dejavu_sans()));
    must(fonts.add_fallback(font, fallback, FallbackOptions().scale(0.5F)));
    const auto is_halved = [&] {
        return text_width(fonts, "Ж", {font, 40}) == doctest::Approx(text_width(fonts, "Ж", {fallback, 20}));
    };
    CHECK(is_halved());
    must(fonts.load_file("fallback", dejavu_serif()));
    CHECK(is_halved());
    must(gc::load_builtin(fonts, "font"));
    must(fonts.add_fallback(font, fallback));
    CHECK(is_halved());
    const std::size_t held = heap.bytes;
    for (int step = 1; step < 50; ++step) {
        must(fonts.add_fallback(font, fallback, FallbackOptions().scale(static_cast<float>(step) / 8)));
        CHECK_FALSE((step != 4 && is_halved()));
    }
    CHECK(heap.bytes <= held);
    must(fonts.unload(fallback));
    CHECK(must(fonts.resolve(font, U'Ж')).glyph == 0);
}

TEST_CASE("bad fallback options are refused, and change nothing") {
    gc::Fonts fonts;
    const gc::Font font = add_repertoire(fonts, U"a");
    const gc::Font fallback = add_repertoire(fonts, U"b");
    FallbackOptions many;
    for (char32_t first = 0; first <= gc::limits::fallback_ranges; ++first) many.range(first, 'b');
    CHECK(outcome(fonts.add_fallback(font, fallback, many)) == "limit_exceeded");
    CHECK(outcome(fonts.add_fallback(font, fallback, FallbackOptions().scale(0))) == "invalid_value");
    CHECK(outcome(fonts.add_fallback(font, fallback, FallbackOptions().scale(17))) == "limit_exceeded");
    CHECK(outcome(fonts.add_fallback(font, fallback, FallbackOptions().shift({0, 17}))) == "limit_exceeded");
    CHECK(outcome(fonts.add_fallback(font, fallback, FallbackOptions().range('z', 'a'))) == "invalid_value");
    CHECK(outcome(fonts.add_fallback(font, {}, FallbackOptions())) == "stale_font");
    CHECK(must(fonts.resolve(font, 'b')).glyph == 0);
}

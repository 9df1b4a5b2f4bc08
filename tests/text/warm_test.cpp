// The short cut and the kernel against the out-of-line path, which is what places a glyph the first time.
#include "support/ruler_font.hpp"
#include "support/scene.hpp"
#include "support/text_properties.hpp"

#include <glyphcache/ext/stb_image.hpp>

#include <cfenv>
#include <random>

namespace {

namespace gc = glyphcache;
using test::must;
using test::Quads;

template <class BatchType>
Quads drawn_into(test::Scene& scene, const gc::RichText& text, gc::Point origin, const gc::Style& style,
                 const gc::DrawOptions& options = {}) {
    BatchType batch;
    must(gc::require_complete(gc::draw(scene.cache, batch, text, origin, style, options)));
    return Quads(batch);
}

Quads drawn_from_layout(test::Scene& scene, const gc::RichText& text, gc::Point origin, const gc::Style& style,
                        const gc::DrawOptions& options = {}) {
    gc::TextLayout layout;
    must(layout.lay_out(scene.cache.fonts(), text, style));
    CHECK(test::same_metrics(layout.metrics(), must(gc::measure(scene.cache.fonts(), text, style))));
    Quads quads;
    must(gc::require_complete(gc::draw(scene.cache, quads, layout, origin, options)));
    return quads;
}

/// Each option that the short cut knows.
using Restyle = void (*)(gc::Style&);
const Restyle label_options[] = {
    [](gc::Style&) {},
    [](gc::Style& style) { style.letter_spacing(0.3F); },
    [](gc::Style& style) { style.kerning(false); },
    [](gc::Style& style) { style.equal_digits(); },
    [](gc::Style& style) { style.advance_grid(1); },
    [](gc::Style& style) { style.subpixel_phases(3); },
    [](gc::Style& style) { style.snap(false); },
    [](gc::Style& style) { style.anchor(gc::Anchor::baseline).line_spacing(1.3F); },
    [](gc::Style& style) { style.opacity(0.5F).gamma(1.4F); },
};

TEST_CASE("the short cut gives exactly what a layout gives, in every form of batch") {
    const char* const pieces[] = {"a",    "AV",       "To",           "Wally",        " ",
                                  " ",    "-",        ", ",           "\n",           "\r\n",
                                  "\r",   "\t",       "7.41",         "Жук",          "\u6F22",
                                  "🦊", "Te\u0301", "x\u0305",      "\u2764\uFE0F", "\u00AD",
                                  "\xFF", "\xE2\x82", "\xED\xA0\x80", "\xE0\x80\x80"};
    const gc::Page premultiplied = gc::Page(128, 128).format(gc::PixelFormat::bgra8_premultiplied).max_pages(64);
    std::mt19937 random(1);
    const auto pick = [&](std::size_t count) { return static_cast<unsigned>(random() % count); };
    const auto eighths = [&](unsigned count) { return static_cast<float>(pick(count)) / 8; };
    for (const char* file : {"truetype/noto/NotoSans-Regular.ttf", "opentype/cantarell/Cantarell-Regular.otf"}) {
        test::Scene scene(gc::Page(256, 256).format(gc::PixelFormat::a8).max_pages(64), test::font_path(file));
        must(scene.cache.add_page(premultiplied));
        const auto decoder = gc::FontOptions().image_decoder(gc::decode_with_stb_image);
        must(
            scene.cache.fonts().add_fallback(scene.font, test::load(scene.cache.fonts(), test::noto_emoji(), decoder)));
        for (int round = 0; round < 300; ++round) {
            must(scene.cache.set_scale(round < 150 ? 1 : 1.1F));
            std::string text;
            for (unsigned count = pick(24); count > 0; --count)
                text += pieces[pick(round % 2 == 0 ? 10 : std::size(pieces))];
            auto style = gc::Style(scene.font, 13.3F)
                             .colour({200, 100, 50, 180})
                             .colour_mode(static_cast<gc::ColourMode>(pick(3)));
            for (int count = 0; count < 2; ++count) label_options[pick(std::size(label_options))](style);
            if (pick(3) == 0) style.align(static_cast<gc::Align>(pick(3))).anchor(static_cast<gc::Anchor>(pick(4)));
            if (pick(4) == 0) style.wrap(eighths(2000)).max_lines(static_cast<int>(pick(3)));
            const gc::Point origin{eighths(400) - 20, pick(30) == 0 ? -70000.3F : eighths(400) - 20};
            gc::DrawOptions options;
            if (pick(3) == 0) options.clip({eighths(200), eighths(200), eighths(1200), eighths(800)});
            INFO(round, ": ", text);
            const Quads cold = drawn_into<gc::Batch>(scene, text, origin, style, options);
            CHECK(drawn_from_layout(scene, text, origin, style, options) == cold);
            const std::uint64_t hits = scene.cache.statistics().hits;
            CHECK(drawn_into<gc::Batch>(scene, text, origin, style, options) == cold);
            CHECK(scene.cache.statistics().hits - hits == cold.all.size());
            CHECK(drawn_into<gc::TriangleBatch>(scene, text, origin, style, options) == cold);
            CHECK(drawn_into<gc::InstanceBatch>(scene, test::decoded(text, 0, text.size()), origin, style, options) ==
                  cold);
            scene.cache.end_frame();
        }
    }
}

TEST_CASE("measuring plain lines by adding their steps up gives what a layout gives") {
    test::Scene scene(gc::Page(256, 256), test::noto("Sans"));
    for (const char* text :
         {"", "Wave 12", "To AV  ", "\n", "One\n", "One\r\n\nThree\nA longer fourth", "a\nb\tc\nd"}) {
        for (int choice = 0; choice < 48; ++choice) {
            auto style = gc::Style(scene.font, 13.3F)
                             .align(static_cast<gc::Align>(choice % 3))
                             .anchor(static_cast<gc::Anchor>(choice / 3 % 4))
                             .line_spacing(choice / 12 % 2 == 0 ? 1 : 0.7F);
            if (choice >= 24) style.sharp(1.25F);
            INFO(choice, ": ", std::string(text));
            gc::TextLayout layout;
            must(layout.lay_out(scene.cache.fonts(), text, style));
            CHECK(test::same_metrics(layout.metrics(), must(gc::measure(scene.cache.fonts(), text, style))));
        }
    }
}

TEST_CASE("the short cut is taken with each option that it knows, and goes on after a line with an odd cluster") {
    // It makes no items, so a text longer than any before it needs no more of the cache's memory.
    const std::string word = "AVA 117 Жук\u6F22 ";
    for (const Restyle restyle : label_options) {
        test::CountingHeap heap;
        gc::Cache cache(heap.allocator());
        must(cache.add_page(gc::Page(256, 256)));
        gc::Style style(test::add_ruler(cache.fonts()), 16);
        restyle(style);
        std::string words;
        for (int count = 0; count < 40; ++count) words += word;
        const std::string start = "x\u0305\ty" + word + "\r\n";
        gc::Batch batch;
        for (int step = 0; step < 6; ++step)
            must(gc::draw(cache, batch, start + words, {static_cast<float>(step) / 6, 0}, style));
        must(gc::measure(cache.fonts(), words, gc::Style(style.font(), 16)));

        std::string text = start;
        for (int count = 0; count < 200; ++count) text += word;
        const std::size_t before = heap.allocations;
        CHECK(must(gc::draw(cache, batch, text, {}, style)).quads == 3 + 201 * 10);
        CHECK(must(gc::draw(cache, batch, text, {}, style, gc::DrawOptions().clip({0, -99, 1e5F, 99}))).quads ==
              3 + 201 * 10);
        must(gc::measure(cache.fonts(), text.substr(start.size()), gc::Style(style.font(), 16)));
        CHECK(heap.allocations == before);
        must(gc::draw(cache, batch, text, {}, style, gc::DrawOptions().reveal(99999)));
        CHECK(heap.allocations > before);
    }
}

TEST_CASE("text that changes page at every glyph is the same when warm, with a clip and occluders too") {
    test::Scene scene(gc::Page(40, 40).max_pages(200));
    const auto style = gc::Style(scene.font, 16).colour_mode(gc::ColourMode::tinted);
    const gc::Box occluders[] = {{30, 0, 70, 30}, {70, 5, 95, 60}, {150, 12, 190, 16}};
    std::mt19937 random(3);
    for (int round = 0; round < 24; ++round) {
        std::u32string text;
        for (int count = 0; count < 90; ++count)
            text += count % 30 == 29 ? U'\n' : random() % 9 == 0 ? U' ' : static_cast<char32_t>(0x410 + random() % 64);
        gc::DrawOptions options;
        if (round % 2 != 0) options.clip({20, 8, 220, 45});
        if (round % 3 != 0) options.occluders(occluders);
        const auto fresh = gc::Style(style).size(14 + static_cast<float>(round) / 8);
        const Quads cold = drawn_into<gc::Batch>(scene, text, {}, fresh, options);
        CHECK(cold.all.front().page != cold.all.back().page);
        CHECK(drawn_into<gc::Batch>(scene, text, {}, fresh, options) == cold);
        scene.cache.end_frame();
    }
}

TEST_CASE("equal digits stay unkerned in a font whose digits are equal already, but kern") {
    struct EvenDigits : test::RulerSource {
        using RulerSource::RulerSource;
        float advance(gc::GlyphId /*glyph*/) override { return 10; }
    };
    test::Scene scene;
    const auto style =
        gc::Style(must(scene.cache.fonts().add("", gc::make_owned<EvenDigits>({}, 0x20U, 0x7EU))), 16).equal_digits();
    for (const char* text : {"12", "12", "11", "11", "11"})
        CHECK(drawn_into<gc::Batch>(scene, text, {}, style).all[1].box.left == 11);
    CHECK(drawn_into<gc::Batch>(scene, "11", {}, gc::Style(style).equal_digits(false)).all[1].box.left == 9);
}

TEST_CASE("a colour for each word gives the quads of the plain text, each in its word's colour") {
    for (const gc::ColourMode mode : {gc::ColourMode::tinted, gc::ColourMode::baked}) {
        test::Scene scene;
        const auto style = gc::Style(scene.font, 15).colour_mode(mode).wrap(90);
        const gc::Colour colours[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 128}, {9, 9, 9, 255}};
        gc::StyledText text;
        for (int word = 0; word < 12; ++word)
            text.add("", style).add("AЖV ", gc::Style(style).colour(colours[word % 4]));
        for (int time = 0; time < 2; ++time) {
            const Quads plain = drawn_into<gc::Batch>(scene, gc::RichText(text).text, {}, style);
            const Quads coloured = drawn_into<gc::Batch>(scene, text, {}, style);
            REQUIRE(coloured.all.size() == 36);
            for (std::size_t i = 0; i < 36; ++i) {
                const gc::Colour colour = colours[i / 3 % 4];
                CHECK(coloured.all[i].box == plain.all[i].box);
                CHECK(coloured.all[i].colour ==
                      (mode == gc::ColourMode::tinted ? colour : gc::Colour().with_alpha(colour.a)));
            }
        }
    }
}

TEST_CASE("pens far along a line and far from the origin are where arithmetic puts them") {
    test::Scene scene;
    const auto style = gc::Style(test::add_ruler(scene.cache.fonts()), 16).letter_spacing(4086);
    const std::string text(400, 'x');
    for (const float x : {0.0F, -800000.0F, 9000000.0F}) {
        for (int time = 0; time < 2; ++time) {
            const Quads quads = drawn_into<gc::Batch>(scene, text, {x, 0}, style);
            REQUIRE(quads.all.size() == text.size());
            std::size_t wrong = 0;
            for (std::size_t i = 0; i < text.size(); ++i)
                wrong += quads.all[i].box.left != x + 4096 * static_cast<float>(i) + 1;
            CHECK(wrong == 0);
        }
    }
}

#if defined(FE_UPWARD) && defined(FE_DOWNWARD) && defined(FE_TOWARDZERO)
TEST_CASE("the processor's rounding mode moves no quad") {
    test::Scene scene;
    const char* const text = "AVATAR, To Wally: 7.4\nquick fox";
    for (const gc::Style& style : {gc::Style(scene.font, 16), gc::Style(scene.font, 13).wrap(80),
                                   gc::Style(scene.font, 13).subpixel_phases(4)}) {
        for (const gc::Point origin : {gc::Point{3.25F, 7.75F}, gc::Point{-40.5F, -9.25F}}) {
            const Quads expected = drawn_into<gc::Batch>(scene, text, origin, style);
            for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
                REQUIRE(std::fesetround(mode) == 0);
                const Quads drawn = drawn_into<gc::Batch>(scene, text, origin, style);
                std::fesetround(FE_TONEAREST);
                CHECK(drawn == expected);
            }
        }
    }
}
#endif

TEST_CASE("a warm single glyph is the one that was first given, blank or not") {
    test::Scene scene(gc::Page(256, 256).format(gc::PixelFormat::rgba8_premultiplied));
    must(scene.cache.set_scale(1.5F));
    for (const char32_t codepoint : {U'g', U' ', U'Ж', U'\n', U'\0', U'\u00AD', U'\u0301', char32_t{0x110000}}) {
        const auto ask = [&] { return must(scene.cache.glyph(scene.font, codepoint, 20, {10, 20, 30, 128})); };
        const gc::Glyph first = ask();
        const std::uint64_t hits = scene.cache.statistics().hits;
        const gc::Glyph again = ask();
        CHECK(scene.cache.statistics().hits - hits == (first.blank() ? 0 : 1));
        CHECK(again.rect == first.rect);
        CHECK(again.advance == first.advance);
        CHECK(again.quad.box == first.quad.box);
        CHECK(again.quad.uv == first.quad.uv);
        CHECK(again.quad.colour == (first.blank() ? gc::Colour() : gc::Colour{128, 128, 128, 128}));
        CHECK(again.quad.texture_size == (first.blank() ? gc::Size() : gc::Size{256, 256}));
    }
}

TEST_CASE("frames in a thousand baked colours allocate nothing once they are warm") {
    test::CountingHeap heap;
    test::Scene scene(gc::Page(1024, 1024), test::dejavu_sans(), heap.allocator());
    std::size_t before = 0;
    for (int frame = 0; frame < 4; ++frame) {
        if (frame == 2) before = heap.allocations;
        for (std::uint32_t colour = 0; colour < 1000; ++colour)
            scene.draw("abc", {}, gc::Style(scene.font, 9).colour(gc::Colour::rgb(colour)));
        scene.batch.clear();
        scene.cache.end_frame();
    }
    CHECK(heap.allocations == before);
    CHECK(scene.cache.statistics().misses == 3000);
}

} // namespace

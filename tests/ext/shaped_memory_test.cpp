// The memory of shaped text, against a shaper that is not remembered.
#include "support/counting_heap.hpp"
#include "support/plain_harfbuzz.hpp"
#include "support/watched_shaper.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <random>

namespace {

namespace gc = glyphcache;

struct Desk {
    Desk() { REQUIRE(cache.add_page(gc::Page(1024, 1024))); }

    /// All that can be seen of a layout, as numbers.
    std::vector<double> describe(const gc::RichText& text, const gc::Style& with) {
        REQUIRE(layout.lay_out(fonts, text, with));
        std::vector<double> numbers;
        const auto add = [&](auto... values) { (numbers.push_back(static_cast<double>(values)), ...); };
        for (const gc::PlacedGlyph& glyph : test::glyphs_of(layout, fonts))
            add(glyph.glyph, glyph.offset, glyph.position.x, glyph.position.y, glyph.advance, glyph.line);
        for (std::size_t at = 0; at <= text.text.size(); at += 3) add(layout.caret(at).top.x, layout.caret(at).line);
        add(layout.metrics().width, layout.metrics().height, layout.metrics().truncated, layout.cluster_count());
        const auto add_quad = [&](const gc::Quad& quad) { add(quad.box.left, quad.uv.left, quad.colour.g); };
        REQUIRE(gc::draw(cache, add_quad, layout, {}, gc::DrawOptions().reveal(layout.cluster_count() * 3 / 4)));
        return numbers;
    }

    /// How many of some numbered labels had to be shaped.
    std::size_t misses_among(int first, int count) {
        log = {};
        for (int label = first; label < first + count; ++label)
            REQUIRE(gc::measure(fonts, std::string(200, 'x') + std::to_string(label), style));
        return log.scripts.size();
    }

    test::CountingHeap heap;
    test::ShaperLog log;
    test::ShaperLog forgetful_log;
    gc::Cache cache{heap.allocator()};
    gc::Fonts& fonts = cache.fonts();
    gc::ShaperId remembered = test::add_watched_shaper(fonts, log, true);
    gc::ShaperId forgetful = test::add_watched_shaper(fonts, forgetful_log, false);
    gc::Font font = *fonts.load_file("body", test::dejavu_sans());
    gc::Style style = gc::Style(font, 16).shaper(remembered);
    gc::TextLayout layout;
};

} // namespace

TEST_CASE("text is shaped once if its shaper opts in, and a warm frame allocates nothing") {
    Desk desk;
    gc::Batch batch;
    std::size_t allocations = 0;
    for (int frame = 0; frame < 4; ++frame) {
        batch.clear();
        allocations = desk.heap.allocations;
        const gc::Style faded = gc::Style(desk.style).opacity(1.0F / static_cast<float>(frame + 1));
        REQUIRE(gc::draw(desk.cache, batch, "office\nwaffle", {}, faded));
        REQUIRE(gc::draw(desk.cache, batch, "office", {}, gc::Style(faded).shaper(desk.forgetful)));
        const gc::Span spans[] = {{0, 2, gc::Style(faded).shaper(desk.forgetful)}};
        REQUIRE(gc::draw(desk.cache, batch, {"ab", spans}, {}, faded));
        desk.cache.end_frame();
    }
    CHECK(desk.log.scripts.size() == 2);
    CHECK(desk.forgetful_log.scripts.size() == 8);
    CHECK(desk.heap.allocations == allocations);
    CHECK((*gc::make_harfbuzz({}))->is_repeatable());
}

TEST_CASE("remembered paragraphs equal fresh ones, wherever they stand and whatever the style") {
    Desk desk;
    const gc::Font serif = *desk.fonts.load_file("", test::dejavu_serif());
    const std::u16string paragraphs[] = {u"office 11 waffle\tAV",
                                         u"\u05D0\u05B8\u05D1 fix (x\u0323\u0301) \u0644\u0627", u""};
    const std::function<void(gc::Style&)> changes[] = {
        [](gc::Style&) {},
        [&](gc::Style& style) { style.font(serif); },
        [](gc::Style& style) { style.size(21); },
        [](gc::Style& style) { style.kerning(false); },
        [](gc::Style& style) { style.letter_spacing(-9); },
        [](gc::Style& style) { style.equal_digits(true).align(gc::Align::right); },
        [](gc::Style& style) { style.tab_width(70); },
        [](gc::Style& style) { style.wrap(60); },
        [](gc::Style& style) { style.wrap(60).max_lines(4); },
        [](gc::Style& style) { style.wrap(60).max_lines(4).ellipsis(true); },
        [](gc::Style& style) { style.max_lines(2).ellipsis(true); },
        [](gc::Style& style) { style.colour(gc::Colour::rgb(0xFF0000)); }};
    std::mt19937 random(3);
    for (int round = 0; round < 400; ++round) {
        CAPTURE(round);
        std::u16string text = paragraphs[random() % 3];
        while (random() % 3 != 0) text += u"\n" + paragraphs[random() % 3];
        gc::Style style = desk.style;
        changes[random() % std::size(changes)](style);
        gc::Span span{std::min<std::size_t>(2 + random() % 2, text.size()), std::min<std::size_t>(9, text.size()),
                      style};
        changes[random() % 5 == 0 ? std::size(changes) - 1 : random() % 5](span.style);
        const gc::View<const gc::Span> spans(&span, random() % 2);
        const std::vector<double> remembered = desk.describe({text, spans}, style);
        span.style.shaper(desk.forgetful);
        REQUIRE(remembered == desk.describe({text, spans}, style.shaper(desk.forgetful)));
    }
    CHECK(3 * desk.log.characters < 2 * desk.forgetful_log.characters);
}

TEST_CASE("remembered text follows its font and its fallbacks") {
    Desk desk;
    std::vector<double> before;
    const auto has_changed_rightly = [&] {
        const char* text = "office \u0915\u093F";
        const std::vector<double> now = desk.describe(text, desk.style);
        return now == desk.describe(text, gc::Style(desk.style).shaper(desk.forgetful)) &&
               now != std::exchange(before, now);
    };
    CHECK(has_changed_rightly());
    const gc::Font fallback = *desk.fonts.load_file("other", test::noto("SansDevanagari"));
    REQUIRE(desk.fonts.add_fallback(desk.font, fallback));
    CHECK(has_changed_rightly());
    REQUIRE(desk.fonts.load_file("other", test::noto("SerifDevanagari")));
    CHECK(has_changed_rightly());
    REQUIRE(desk.fonts.load_file("body", test::dejavu_serif()));
    CHECK(has_changed_rightly());
    REQUIRE(desk.fonts.unload(fallback));
    CHECK(has_changed_rightly());
}

TEST_CASE("past its cap the memory still serves a part of a load that goes round, and soon takes new text") {
    Desk desk;
    desk.misses_among(1000, 10);
    const std::size_t held = desk.heap.bytes;
    // A label takes a little over 22 bytes a character, so these are twice as many as fit.
    const int labels = static_cast<int>(2 * gc::limits::shaped_text_bytes / 8 * 7 / (204 * 22));
    for (int lap = 0; lap < 2; ++lap) desk.misses_among(1000, labels);
    CHECK(desk.misses_among(1000, labels) < static_cast<std::size_t>(labels) * 2 / 3);
    for (int frame = 0; frame < 40; ++frame) desk.misses_among(5000, 20);
    CHECK(desk.misses_among(5000, 20) <= 1);
    CHECK(desk.heap.bytes == held);
}

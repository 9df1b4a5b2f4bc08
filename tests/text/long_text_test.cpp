// What long texts, and many of them, cost in memory.
#include "support/ruler_font.hpp"
#include "support/scene.hpp"
#include "support/text_properties.hpp"

namespace {

namespace gc = glyphcache;
using test::must;
using test::Quads;

std::string repeated(const std::string& piece, std::size_t count) {
    std::string text;
    while (count-- > 0) text += piece;
    return text;
}

struct Counted {
    Counted() { must(cache.add_page(gc::Page(128, 128))); }

    test::CountingHeap heap;
    gc::Cache cache{heap.allocator()};
    gc::Style style{test::add_ruler(cache.fonts()), 16};
};

TEST_CASE_FIXTURE(Counted, "text past max_lines, or below, above or right of the clip, is never laid out") {
    const std::string paragraph = repeated("abc def ", 100000);
    const std::string lines = repeated("abc\tdef\r\n", 50000);
    const auto clip = gc::DrawOptions().clip({0, 0, 130, 40});
    Quads quads;
    must(gc::draw(cache, quads, "abc\tdef abc\u2026", {}, gc::Style(style).wrap(70)));
    const std::size_t before = heap.bytes;
    gc::Batch batch;
    CHECK(must(gc::draw(cache, batch, paragraph, {}, gc::Style(style).wrap(70), clip)).quads == 12);
    CHECK(must(gc::draw(cache, batch, paragraph, {}, gc::Style(style).wrap(80).max_lines(1))).quads == 7);
    CHECK(must(gc::draw(cache, batch, paragraph, {}, style, clip)).quads == 12);
    CHECK(must(gc::draw(cache, batch, lines, {0, -800000}, style, clip)).quads == 12);
    CHECK(must(gc::draw(cache, batch, lines, {40, -800000}, gc::Style(style).align(gc::Align::centre), clip)).quads ==
          12);
    CHECK(must(gc::measure(cache.fonts(), paragraph, gc::Style(style).wrap(80).max_lines(1))).truncated);
    CHECK(heap.bytes - before < 100000);
}

TEST_CASE_FIXTURE(Counted, "a clipped draw of a long text gives what its whole layout gives") {
    const std::string text = repeated("abc def\tghi\r\n\u6F22\u2028" + repeated("Wi ", 300) + "\n\u0085\v", 12);
    for (const gc::Style& each :
         {style, gc::Style(style).wrap(333), gc::Style(style).anchor(gc::Anchor::baseline).outline(gc::Outline(3)),
          gc::Style(style).underline(), gc::Style(style).align(gc::Align::right).line_spacing(0.5F)}) {
        gc::TextLayout layout;
        must(layout.lay_out(cache.fonts(), text, each));
        std::size_t seen = 0;
        for (const gc::Point origin :
             {gc::Point{60, -3}, gc::Point{-20, -437}, gc::Point{-5000, -230}, gc::Point{90, -1150}}) {
            const auto clip = gc::DrawOptions().clip({0, 0, 150, 130});
            Quads expected;
            Quads drawn;
            must(gc::draw(cache, expected, layout, origin, clip));
            must(gc::draw(cache, drawn, text, origin, each, clip));
            CHECK(drawn == expected);
            seen += drawn.all.size();
        }
        CHECK(seen > 20);
    }
}

TEST_CASE_FIXTURE(Counted, "a layout takes at most 24 bytes a character") {
    for (const char* piece : {"abc defg ", "\u6F22\u5B57\u6F22\u5B57\u6F22\u5B57\u6F22\u5B57\u3002"}) {
        test::CountingHeap own;
        gc::TextLayout layout(own.allocator());
        must(layout.lay_out(cache.fonts(), repeated(piece, 5000), gc::Style(style).wrap(600)));
        CHECK(layout.cluster_count() == 45000);
        CHECK(own.bytes <= 24 * layout.cluster_count());
    }
}

TEST_CASE_FIXTURE(Counted, "working memory is given back after a spike, but not while every frame needs it") {
    const auto frame = [&](const std::string& text) {
        must(gc::draw(
            cache, [](const gc::Quad&) {}, text, {}, gc::Style(style).wrap(300)));
        cache.end_frame();
    };
    frame("abc def abc");
    const std::size_t before = heap.bytes;
    const std::string text = repeated("abc def ", 5000);
    frame(text);
    CHECK(heap.bytes > before + 2000000);
    const std::size_t allocations = heap.allocations;
    for (int count = 0; count < 6; ++count) frame(text);
    CHECK(heap.allocations == allocations);
    for (int count = 0; count < 5; ++count) frame("abc def abc");
    CHECK(heap.bytes < before + 10000);

    // Fonts that stand alone have no frames, so a huge spike is given back at once.
    must(gc::measure(cache.fonts(), repeated("abcdefg ", 220000), gc::Style(style).wrap(9000)));
    CHECK(heap.bytes < before + 10000);
}

TEST_CASE_FIXTURE(Counted, "past its cap draw_cached keeps what it has, allocates nothing, and later takes new texts") {
    gc::Batch batch;
    const auto frame = [&](int first, int count) {
        const std::uint64_t hits = cache.statistics().hits;
        for (int i = first; i < first + count; ++i) {
            batch.clear();
            REQUIRE(must(gc::draw_cached(cache, batch, std::to_string(i) + std::string(295, 'x'), {}, style)).quads ==
                    300);
        }
        cache.end_frame();
        return (cache.statistics().hits - hits) / 300; // the texts that were drawn anew
    };
    frame(10000, 400);
    frame(10000, 400);
    const std::size_t allocations = heap.allocations;
    CHECK(frame(10000, 400) < 250);
    CHECK(heap.allocations == allocations);
    CHECK(heap.bytes < gc::limits::cached_text_bytes + 1000000);
    for (int count = 0; count < 14; ++count) frame(20000, 50);
    CHECK(frame(20000, 50) == 0);
}

TEST_CASE_FIXTURE(Counted, "a tiny retained text takes under 3 kB") {
    test::CountingHeap own;
    gc::Text text("1200", style, own.allocator());
    must(text.update(cache, {}));
    CHECK(sizeof text + own.bytes < 3000);
}

} // namespace

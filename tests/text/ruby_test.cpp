// Ruby. In the ruler font an ideograph is 16 wide, and a kana of its reading 8.
#include "support/ruled_text.hpp"

namespace {

namespace gc = glyphcache;
using test::Lengths;
using test::Lines;
using test::RuledText;
using test::with_and_without_shaper;

gc::StyledText with_ruby(const gc::Style& style, const char* before, const char* base, const char* reading,
                         const char* after) {
    gc::StyledText text(style);
    text.add(before).add_ruby(base, reading).add(after);
    return text;
}

TEST_CASE("a reading is drawn over its base, inside a line that has grown for it") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::StyledText text = with_ruby(ruled.style, "", "漢", "かん", "\n字");
        ruled.set(text, ruled.style);
        // It stands on 0.9 em of the base and 0.15 em of its own, and has an ascent of 6.
        CHECK(ruled.layout.line(0).baseline == doctest::Approx(14.4 + 1.2 + 6));
        CHECK(ruled.layout.line(1).box.height() == doctest::Approx(20));

        const std::vector<gc::Quad> quads = ruled.quads(text, ruled.style);
        REQUIRE(quads.size() == 4);
        CHECK(quads[0].box == gc::Box{1, 12, 15, 22});
        CHECK(quads[1].box == gc::Box{0, 1, 8, 6});
        CHECK(quads[2].box == gc::Box{8, 1, 16, 6});
    });
}

TEST_CASE("a pair takes the room of its wider part, and the narrower is spread over it") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.style;
        CHECK(ruled.pens(with_ruby(style, "a", "志", "こころざし", "b"), style) ==
              Lengths{0, 22, 10, 18, 26, 34, 42, 50});
        CHECK(ruled.pens(with_ruby(style, "", "東京", "とうきょう", "b"), style) ==
              Lengths{2, 22, 0, 8, 16, 24, 32, 40});
        CHECK(ruled.pens(with_ruby(style, "", "紫陽花", "はな", "b"), style) == Lengths{0, 16, 32, 8, 32, 48});
        CHECK(ruled.set(with_ruby(style, "", "紫陽花", "はな", ""), style).width == 48);
        CHECK(test::text_width(ruled.cache.fonts(), with_ruby(style, "", "志", "こころざし", ""), style) == 40);
    });
}

TEST_CASE("letters of an alphabet are centred and not spread, and no pair is kerned into a reading") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.style;
        CHECK(ruled.pens(with_ruby(style, "", "北京", "ab", ""), style) == Lengths{0, 16, 11, 16});
        const gc::Span spans[] = {{0, 1, gc::Style(style).ruby(gc::Ruby::base)},
                                  {1, 2, gc::Style(style).ruby(gc::Ruby::reading)}};
        CHECK(ruled.pens({"AVa", spans}, style) == Lengths{0, 0, 10});
    });
}

TEST_CASE("a pair wraps whole, also when only its reading overflows") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.wrapped(50);
        CHECK(ruled.lines(with_ruby(style, "あい", "漢字", "かんじ", "う"), style) == Lines{"あい", "漢字かんじう"});
        CHECK(ruled.lines(with_ruby(style, "あ", "志", "こころざし", "う"), style) ==
              Lines{"あ", "志こころざし", "う"});
        CHECK(ruled.lines(with_ruby(style, "あ", "超電磁砲", "れ", "う"), style) == Lines{"あ", "超電磁砲れ", "う"});
        CHECK(ruled.layout.metrics().width == 64);
    });
}

TEST_CASE("lines break as if there were no readings") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.wrapped(50);
        CHECK(ruled.lines(with_ruby(style, "あい", "漢", "かん", "。"), style) == Lines{"あい", "漢かん。"});
        CHECK(ruled.lines(with_ruby(style, "a ", "bb", "か", "cc"), style) == Lines{"a ", "bbかcc"});
        gc::StyledText neighbours(style);
        neighbours.add_ruby("東", "とう").add_ruby("京", "きょう").add_ruby("都", "と");
        CHECK(ruled.lines(neighbours, style) == Lines{"東とう京きょう", "都と"});
    });
}

TEST_CASE("a justified line moves a pair as one") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.wrapped(76).align(gc::Align::justify);
        CHECK(ruled.pens(with_ruby(style, "あ", "漢字", "かんじい", "うえ"), style) ==
              Lengths{0, 22, 38, 22, 30, 38, 46, 60});
    });
}

TEST_CASE("an ellipsis leaves a pair whole or out, and stands on the baseline at the text's size") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::StyledText text = with_ruby(ruled.style, "あ", "漢字", "か", "うえお");
        CHECK(ruled.pens(text, ruled.wrapped(59).max_lines(1)) == Lengths{0, 16});
        CHECK(ruled.pens(text, ruled.wrapped(60).max_lines(1)) == Lengths{0, 16, 32, 28, 48});
        CHECK(ruled.quads(text, ruled.wrapped(60).max_lines(1)).back().box == gc::Box{49, 12, 59, 22});
    });
}

TEST_CASE("a typewriter shows a base and then its reading, and a hook is told where the reading stands") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::StyledText text = with_ruby(ruled.style, "", "志", "こころざし", "あ");
        const std::vector<gc::Quad> whole = ruled.quads(text, ruled.style);
        for (std::size_t count = 1; count <= 7; ++count) {
            const std::vector<gc::Quad> part = ruled.quads(text, ruled.style, gc::DrawOptions().reveal(count));
            REQUIRE(part.size() == count);
            CHECK(part.back().box == whole[count - 1].box);
        }
        Lengths heights;
        const auto note = [&](gc::Letter& letter) { heights.push_back(letter.pen.y); };
        ruled.quads(text, ruled.style, gc::DrawOptions().each_letter(note));
        CHECK(heights.at(0) - heights.at(1) == doctest::Approx(15.6));
    });
}

TEST_CASE("a base may have several spans, and its reading clears the tallest") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style base = gc::Style(ruled.style).ruby(gc::Ruby::base);
        gc::StyledText text;
        text.add("漢", base).add("字", gc::Style(base).size(32));
        text.add("か", gc::Style(base).size(8).ruby(gc::Ruby::reading)).add("a");
        CHECK(ruled.pens(text, ruled.style) == Lengths{0, 16, 20, 48});
        CHECK(ruled.set(text, ruled.style).baseline == doctest::Approx(28.8 + 1.2 + 6));
    });
}

#ifdef GLYPHCACHE_HAS_HARFBUZZ
TEST_CASE("a reading has its own direction, and changes none in its line") {
    RuledText ruled(true);
    const gc::Style style = ruled.style;
    CHECK(ruled.pens(with_ruby(style, "א", "בג", "ab", "ד"), style) == Lengths{30, 20, 10, 15, 20, 0});
    CHECK(ruled.pens(with_ruby(style, "", "1", "אב", "a"), style) == Lengths{3, 5, 0, 10});
    CHECK(ruled.pens(with_ruby(style, "א", "ב", "abcd", "ד"), style) == Lengths{30, 15, 10, 15, 20, 25, 0});
}
#endif

} // namespace

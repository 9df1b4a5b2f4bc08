// Justified lines, alignment that follows the direction, indents and paragraph spacing.
#include "support/pictures.hpp"
#include "support/ruled_text.hpp"

namespace {

namespace gc = glyphcache;
using test::Lengths;
using test::Lines;
using test::RuledText;
using test::with_and_without_shaper;

gc::Style justified(const RuledText& ruled, float width) { return ruled.wrapped(width).align(gc::Align::justify); }

TEST_CASE("a justified line shares its spare room among its spaces, and a paragraph's last line is left alone") {
    with_and_without_shaper([](RuledText& ruled) {
        const char* text = "aa b c dddd e\nf g\u2028h j";
        const gc::Style style = justified(ruled, 70);
        CHECK(ruled.pens(text, style) == Lengths{0, 10, 20, 35, 45, 60, 70});
        CHECK(ruled.edges(text, style) == Lengths{0, 70, 0, 55, 0, 25, 0, 25});
        CHECK(ruled.layout.metrics().box == gc::Box{0, 0, 70, 80});
        CHECK(test::must(gc::measure(ruled.cache.fonts(), text, style)).width == 70);
    });
}

TEST_CASE("a selection and a click cover the whole of a widened space") {
    with_and_without_shaper([](RuledText& ruled) {
        ruled.set("aa b c dddd", justified(ruled, 70));
        gc::Box selected;
        ruled.layout.for_each_rectangle(2, 3, [&](gc::Box box) { selected = box; });
        CHECK(selected == gc::Box{20, 0, 35, 20});
        CHECK(ruled.layout.caret(3).top.x == 35);
        CHECK(ruled.layout.offset_at({26, 5}) == 2);
        CHECK(ruled.layout.offset_at({29, 5}) == 3);
    });
}

TEST_CASE("ideographs and kana are justified between all neighbours, and Hangul only at spaces") {
    with_and_without_shaper([](RuledText& ruled) {
        CHECK(ruled.pens("漢字かな漢字", justified(ruled, 76)) == Lengths{0, 20, 40, 60});
        CHECK(ruled.pens("漢ab字漢", justified(ruled, 60)) == Lengths{0, 20, 30, 44});
        CHECK(ruled.pens("한글 한글한", justified(ruled, 76)) == Lengths{0, 16, 32, 44, 60});
    });
}

TEST_CASE("justifying widens no-break spaces, and keeps accents on their letters") {
    with_and_without_shaper([](RuledText& ruled) {
        const char* text = "a\u00A0b\u0301 c dddd";
        const Lengths ragged = ruled.pens(text, ruled.wrapped(60));
        REQUIRE(ragged.size() == 7);
        CHECK(ruled.pens(text, justified(ruled, 60)) == Lengths{0, 10, 25, ragged[3] + 10, 35, 50, 60});
    });
}

TEST_CASE("justifying moves nothing before a tab, in leading spaces or in a lone word") {
    with_and_without_shaper([](RuledText& ruled) {
        CHECK(ruled.pens("a b\tc d eeee", justified(ruled, 80).tab_width(40)) == Lengths{0, 10, 15, 40, 50, 70, 80});
        CHECK(ruled.pens("  a b cccc", justified(ruled, 50)) == Lengths{0, 5, 10, 20, 40, 50});
        CHECK(ruled.edges("aaa bbbb", justified(ruled, 50)) == Lengths{0, 30, 0, 40});
        CHECK(ruled.edges("a b", justified(ruled, 0)) == Lengths{0, 25});
    });
}

TEST_CASE("a justified line holds its hyphen, and one with an ellipsis is not widened") {
    with_and_without_shaper([](RuledText& ruled) {
        CHECK(ruled.pens("a bb\u00ADcccc", justified(ruled, 50)) == Lengths{0, 10, 24, 34, 44});
        CHECK(ruled.edges("a b c d e f", justified(ruled, 50).max_lines(1)) == Lengths{0, 37});
        CHECK(ruled.edges("a b c d e f", justified(ruled, 50).max_lines(1).ellipsis(false)) == Lengths{0, 50});
    });
}

TEST_CASE("justified text whose advances keep to a grid stays on it") {
    with_and_without_shaper([](RuledText& ruled) {
        // Ten spare pixels go into three spaces as 3, 3 and 4.
        CHECK(ruled.pens("a b c d eee", justified(ruled, 65).advance_grid(1)) ==
              Lengths{0, 10, 18, 28, 36, 46, 55, 65});
    });
}

TEST_CASE("indents narrow the first line of each paragraph, or all the others") {
    with_and_without_shaper([](RuledText& ruled) {
        const char* text = "aa bb cc dd\nee\u2028ff";
        const gc::Style first = ruled.wrapped(50).first_line_indent(12);
        CHECK(ruled.lines(text, first) == Lines{"aa ", "bb cc ", "dd", "ee", "ff"});
        CHECK(ruled.edges(text, first) == Lengths{12, 32, 0, 45, 0, 20, 12, 32, 0, 20});
        const gc::Style hanging = ruled.wrapped(50).hanging_indent(12);
        CHECK(ruled.edges(text, hanging) == Lengths{0, 45, 12, 32, 12, 32, 0, 20, 12, 32});
        CHECK(ruled.pens(text, hanging, 1) == Lengths{12, 22, 32});
        CHECK(ruled.layout.caret(6).top == gc::Point{12, 20});
    });
}

TEST_CASE("an indent counts in the width, in alignment and before an ellipsis") {
    with_and_without_shaper([](RuledText& ruled) {
        CHECK(ruled.set("aa", gc::Style(ruled.style).first_line_indent(12)).box == gc::Box{0, 0, 32, 20});
        CHECK(ruled.edges("aa", ruled.wrapped(100).first_line_indent(12).align(gc::Align::centre)) == Lengths{46, 66});
        CHECK(ruled.edges("aa", ruled.wrapped(100).first_line_indent(12).align(gc::Align::right)) == Lengths{80, 100});
        CHECK(ruled.pens("a b cccc", justified(ruled, 50).first_line_indent(12)) == Lengths{12, 22, 40, 50});
        CHECK(ruled.pens("aaaaaaaa", ruled.wrapped(50).first_line_indent(12).max_lines(1)) == Lengths{12, 22, 32});
        CHECK(ruled.lines("abc", ruled.wrapped(50).first_line_indent(60).hanging_indent(60)) == Lines{"a", "b", "c"});
        ruled.set("a\n", gc::Style(ruled.style).first_line_indent(12));
        CHECK(ruled.layout.caret(2).top == gc::Point{12, 20});
    });
}

TEST_CASE("tab stops count from the edge, so a bullet's text lines up with its hanging indent") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style list = ruled.wrapped(60).hanging_indent(24).tab_width(24);
        CHECK(ruled.pens("-\taa b\tc", list, 0) == Lengths{0, 24, 34, 44, 49});
        CHECK(ruled.pens("-\taaa b\tc", list, 1) == Lengths{24, 48});
    });
}

TEST_CASE("paragraph spacing lies between paragraphs, and not after a wrap or a line separator") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.wrapped(30).paragraph_spacing(7);
        const gc::TextMetrics metrics = ruled.set("aa bb\r\ncc\u2028dd\u2029\nee", style);
        Lengths tops;
        for (std::size_t line = 0; line < metrics.lines; ++line) tops.push_back(ruled.layout.line(line).box.top);
        CHECK(tops == Lengths{0, 20, 47, 67, 94, 121});
        CHECK(metrics.height == 141);
        CHECK(ruled.set("a\nb", gc::Style(style).anchor(gc::Anchor::bottom)).box.top == -47);
        CHECK(ruled.set("a\nb", gc::Style(style).max_lines(1)).height == 20);
    });
}

TEST_CASE("start and end are left and right in text that runs left to right") {
    with_and_without_shaper([](RuledText& ruled) {
        CHECK(ruled.edges("aa\nb", ruled.wrapped(100).align(gc::Align::start)) == Lengths{0, 20, 0, 10});
        CHECK(ruled.edges("aa\nb", ruled.wrapped(100).align(gc::Align::end)) == Lengths{80, 100, 90, 100});
        CHECK(ruled.layout.metrics().box == gc::Box{80, 0, 100, 40});
    });
}

#ifdef GLYPHCACHE_HAS_HARFBUZZ
TEST_CASE("start, end, indents and justified lines follow each paragraph's direction") {
    RuledText ruled(true);
    const char* mixed = "אב\nabc";
    CHECK(ruled.edges(mixed, ruled.wrapped(100).align(gc::Align::start)) == Lengths{80, 100, 0, 30});
    CHECK(ruled.layout.metrics().box == gc::Box{0, 0, 100, 40});
    CHECK(ruled.edges(mixed, ruled.wrapped(100).align(gc::Align::end)) == Lengths{0, 20, 70, 100});
    CHECK(ruled.edges(mixed, ruled.wrapped(0).align(gc::Align::start)) == Lengths{-20, 0, 0, 30});

    const char* hebrew = "א בג דהוז";
    const gc::Style style = justified(ruled, 70).first_line_indent(12).hanging_indent(4);
    CHECK(ruled.edges(hebrew, style) == Lengths{0, 58, 26, 66});
    CHECK(ruled.pens(hebrew, style) == Lengths{48, 20, 10, 0, -5});
}

TEST_CASE("a remembered paragraph is set anew when only its alignment, indents or breaks differ") {
    RuledText ruled(true);
    for (int time = 0; time < 2; ++time) {
        CHECK(ruled.edges("a b ccccc", ruled.wrapped(40)) == Lengths{0, 25, 0, 40, 0, 10});
        CHECK(ruled.edges("a b ccccc", justified(ruled, 40)) == Lengths{0, 40, 0, 40, 0, 10});
        CHECK(ruled.edges("a b ccccc", ruled.wrapped(40).hanging_indent(5)) == Lengths{0, 25, 5, 35, 5, 25});
        CHECK(ruled.edges("a b ccccc", ruled.wrapped(40).breaks(gc::Breaks::whole_words)) == Lengths{0, 25, 0, 50});
    }
}
#endif

TEST_CASE("a bad indent, paragraph spacing or baseline shift is refused by name") {
    RuledText ruled;
    const auto is_refused = [&](const gc::Style& style, const char* words) {
        return test::fails_with(gc::measure(ruled.cache.fonts(), "a", style), gc::Errc::invalid_value, words);
    };
    const float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK(is_refused(ruled.wrapped(9).first_line_indent(nan), "first line's indent"));
    CHECK(is_refused(ruled.wrapped(9).hanging_indent(-1), "hanging indent"));
    CHECK(is_refused(ruled.wrapped(9).paragraph_spacing(-1), "paragraph spacing"));
    CHECK(is_refused(ruled.wrapped(9).baseline_shift(nan), "baseline shift"));
}

} // namespace

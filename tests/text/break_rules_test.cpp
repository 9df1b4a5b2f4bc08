// Where lines may break: the values of Breaks, the hook, and what the metrics say of broken words.
#include "support/ruled_text.hpp"

namespace {

namespace gc = glyphcache;
using test::Lengths;
using test::Lines;
using test::must;
using test::RuledText;
using test::with_and_without_shaper;

void break_before_capitals(gc::View<const char32_t> text, gc::View<bool> before) {
    for (std::size_t at = 0; at < text.size(); ++at) before[at] = text[at] >= 'A' && text[at] <= 'Z';
}

TEST_CASE("the metrics say whether a line ends inside a word") {
    with_and_without_shaper([](RuledText& ruled) {
        for (const gc::Align align : {gc::Align::left, gc::Align::justify}) {
            const auto is_broken = [&](const char* text, const gc::Style& style) {
                const bool broken = ruled.set(text, gc::Style(style).align(align)).word_broken;
                CHECK(must(gc::measure(ruled.cache.fonts(), text, gc::Style(style).align(align))).word_broken ==
                      broken);
                return broken;
            };
            const gc::Style style = ruled.wrapped(40);
            CHECK(is_broken("a bbbbb\nc", style));
            CHECK(is_broken("漢。", ruled.wrapped(20)));
            CHECK_FALSE(is_broken("a bbbb c", style));
            CHECK_FALSE(is_broken("aaa-bbb ccc\u00ADddd 漢字漢字", style));
            CHECK_FALSE(is_broken("a b", ruled.wrapped(1)));
            CHECK_FALSE(is_broken("bbbbb", gc::Style(style).breaks(gc::Breaks::whole_words)));
            CHECK_FALSE(is_broken("bbbbb", gc::Style(style).max_lines(1)));
        }
    });
}

TEST_CASE("keep_korean wraps Korean at its spaces, with its particles, digits and Hanja") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.wrapped(80).breaks(gc::Breaks::keep_korean);
        CHECK(ruled.lines("한글은 아름답다", ruled.wrapped(80)) == Lines{"한글은 아", "름답다"});
        CHECK(ruled.lines("한글은 아름답다", style) == Lines{"한글은 ", "아름답다"});
        CHECK(ruled.lines("한글은 HP가", style) == Lines{"한글은 ", "HP가"});
        CHECK(ruled.lines("한글은 20개", style) == Lines{"한글은 ", "20개"});
        CHECK(ruled.lines("한글은 韓의", style) == Lines{"한글은 ", "韓의"});
        CHECK(ruled.lines("한글 \"네\"라고", style) == Lines{"한글 ", "\"네\"라고"});
        CHECK(ruled.lines("한글은 \u1100\u1161\u1100\u1161", style).at(0) == "한글은 ");
        CHECK(ruled.lines("漢字漢 かな", style) == Lines{"漢字漢 か", "な"});

        CHECK_FALSE(ruled.set("한글한글한글", ruled.wrapped(80)).word_broken);
        CHECK(ruled.lines("한글한글한글", style) == Lines{"한글한글한", "글"});
        CHECK(ruled.layout.metrics().word_broken);
    });
}

TEST_CASE("with whole_words a long word overflows on a line of its own") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.wrapped(40).breaks(gc::Breaks::whole_words);
        CHECK(ruled.lines("a bbbbbb  c d 한글한 e", style) == Lines{"a ", "bbbbbb  ", "c d ", "한글한 ", "e"});
        CHECK(ruled.layout.metrics().width == 60);
        CHECK(ruled.lines("aaaaa-bb 漢字漢", style) == Lines{"aaaaa-", "bb ", "漢字", "漢"});
        CHECK(ruled.edges("aaaaa\u00ADbb", style) == Lengths{0, 56, 0, 20});
        CHECK(ruled.pens("aaaaaaaa", gc::Style(style).max_lines(1)) == Lengths{0, 10, 20});
        const std::string long_word(3000, 'a');
        CHECK(ruled.lines(long_word + " b", style) == Lines{long_word + " ", "b"});
    });
}

TEST_CASE("a span's rule for breaks holds between its own characters") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.wrapped(50);
        const gc::Style none = gc::Style(style).breaks(gc::Breaks::none);
        const gc::Span spans[] = {{2, 5, none}, {5, 7, gc::Style(none).size(32)}};
        CHECK(ruled.lines({"a b c d e", spans}, style) == Lines{"a ", "b c d ", "e"});
        const gc::Span middle[] = {{6, 12, none}};
        CHECK(ruled.lines({"漢字かな漢字", middle}, style) == Lines{"漢字", "かな漢", "字"});
        CHECK(ruled.lines("aaa bbb ccc\nd", none) == Lines{"aaa bbb ccc", "d"});
        const gc::Span normal[] = {{0, 7, style}};
        CHECK(ruled.lines({"aaa bbb", normal}, none) == Lines{"aaa bbb"});
    });
}

TEST_CASE("a hook adds places to break, and setting it makes layouts stale") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.wrapped(50);
        gc::Text kept("oneTooFour", style);
        must(kept.lay_out(ruled.cache.fonts()));
        CHECK(ruled.lines("oneTooFour", style) == Lines{"oneTo", "oFour"});

        must(gc::set_break_hook(ruled.cache.fonts(), break_before_capitals));
        CHECK_FALSE(ruled.layout.is_current(ruled.cache.fonts()));
        CHECK(ruled.lines("oneTooFour", style) == Lines{"one", "Too", "Four"});
        CHECK_FALSE(ruled.layout.metrics().word_broken);
        must(kept.lay_out(ruled.cache.fonts()));
        CHECK(kept.layout().metrics().lines == 3);
        CHECK(ruled.set(u"oneTooFour", gc::Style(style).breaks(gc::Breaks::whole_words)).lines == 3);
        CHECK(ruled.set("oneTooFour", gc::Style(style).breaks(gc::Breaks::none)).lines == 1);
    });
}

TEST_CASE("a hook cannot part a cluster, or start a line with a space") {
    with_and_without_shaper([](RuledText& ruled) {
        must(gc::set_break_hook(ruled.cache.fonts(), [](gc::View<const char32_t>, gc::View<bool> before) {
            for (bool& each : before) each = true;
        }));
        CHECK(ruled.lines("ab\u0301\u0302cd  e", ruled.wrapped(20)) == Lines{"ab\u0301\u0302", "cd  ", "e"});
    });
}

TEST_CASE("a hook is given whole words, each once, and only of paragraphs that wrap") {
    with_and_without_shaper([](RuledText& ruled) {
        std::vector<std::u32string> parts;
        must(gc::set_break_hook(ruled.cache.fonts(), [&](gc::View<const char32_t> text, gc::View<bool>) {
            parts.emplace_back(text.begin(), text.end());
        }));
        std::u32string paragraph;
        while (paragraph.size() < 2000) paragraph += U"some 漢字 words ";
        ruled.set(U"short\n" + paragraph + U"\nshort", ruled.wrapped(60));
        std::u32string all;
        for (const std::u32string& part : parts) {
            CHECK(part.back() == ' ');
            all += part;
        }
        CHECK(all == paragraph);

        parts.clear();
        ruled.set(paragraph + paragraph + paragraph, ruled.wrapped(60).max_lines(2));
        CHECK(parts.size() == 1);
    });
}

TEST_CASE("a hook that uses the fonts is refused, and the text is still set") {
    RuledText ruled;
    bool is_refused = false;
    must(gc::set_break_hook(ruled.cache.fonts(), [&](gc::View<const char32_t>, gc::View<bool>) {
        is_refused = !gc::set_break_hook(ruled.cache.fonts(), break_before_capitals) &&
                     !gc::measure(ruled.cache.fonts(), "a", ruled.style);
    }));
    CHECK(ruled.lines("aa bb", ruled.wrapped(30)) == Lines{"aa ", "bb"});
    CHECK(is_refused);
}

} // namespace

#include "support/ruler_font.hpp"
#include "support/scene.hpp"
#include "support/text_properties.hpp"

#include <random>

namespace {

namespace gc = glyphcache;
using test::must;
using test::outcome;
using Floats = std::vector<float>;

struct Ruled {
    const gc::TextLayout& lay_out(const gc::RichText& text, const gc::Style& in) {
        must(layout.lay_out(fonts, text, in));
        return layout;
    }

    /// The lines, with a bar between them.
    std::string lines(const std::string& text, const gc::Style& in) {
        lay_out(text, in);
        std::string joined;
        for (std::size_t index = 0; index < layout.metrics().lines; ++index) {
            const gc::TextLine line = layout.line(index);
            joined += (index == 0 ? "" : "|") + text.substr(line.begin, line.end - line.begin);
        }
        return joined;
    }
    std::string lines(const std::string& text, float wrap) { return lines(text, style().wrap(wrap)); }

    std::vector<gc::PlacedGlyph> glyphs(const gc::RichText& text, const gc::Style& in) {
        std::vector<gc::PlacedGlyph> all;
        lay_out(text, in).for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) { all.push_back(glyph); });
        return all;
    }

    Floats pens(const gc::RichText& text, const gc::Style& in) {
        Floats all;
        for (const gc::PlacedGlyph& glyph : glyphs(text, in)) all.push_back(glyph.position.x);
        return all;
    }

    std::u32string shown(const gc::RichText& text, const gc::Style& in) {
        std::u32string all;
        for (const gc::PlacedGlyph& glyph : glyphs(text, in)) all.push_back(glyph.glyph);
        return all;
    }

    gc::TextMetrics measured(const gc::RichText& text, const gc::Style& in) {
        return must(gc::measure(fonts, text, in));
    }
    [[nodiscard]] gc::Style style() const { return {font, 16}; }

    gc::Fonts fonts;
    gc::Font font = test::add_ruler(fonts);
    gc::TextLayout layout;
};

TEST_CASE_FIXTURE(Ruled, "the empty text is no wider than nothing, and one line high") {
    for (const gc::Style& in : {style(), style().wrap(50)})
        CHECK(test::same_metrics(measured("", in), {0, 20, 1, {0, 0, 0, 20}, 12, false}));
    CHECK(layout.caret(3).height == 0); // nothing is laid out yet
    CHECK(lay_out("", style()).caret(3).height == 20);
}

TEST_CASE_FIXTURE(Ruled, "advances add up unrounded, in every encoding") {
    CHECK(measured("aW i漢", style()).width == 55);
    CHECK(measured(u"aW i漢😀", style()).width == 71);
    CHECK(measured(U"aW i漢😀", style().size(5)).width == 71.0F * 5 / 16);
    CHECK(shown("a\xE2\x82z\xFF", style()) == U"a\uFFFDz\uFFFD");
}

TEST_CASE_FIXTURE(Ruled, "LF, CRLF and CR are one line end each") {
    CHECK(lines("a\nb\r\nc\rd\u2028e", 0) == "a|b|c|d|e");
    CHECK(lines("\n\r\r\n", 0) == "|||");
    CHECK(test::same_metrics(measured("a\naaa\n", style()), {30, 60, 3, {0, 0, 30, 60}, 12, false}));
}

TEST_CASE_FIXTURE(Ruled, "a line takes the words that fit, exactly too, and its spaces hang") {
    CHECK(lines("aa bb cc", 45) == "aa bb |cc");
    CHECK(layout.metrics().width == 45);
    CHECK(lines("aa bb cc", 44.99F) == "aa |bb |cc");
    CHECK(layout.metrics().width == 20);
    CHECK(lines("aa          bb", 30) == "aa          |bb");
    CHECK(layout.metrics().width == 20);
    CHECK(lines("aa          ", 30) == "aa          ");
    CHECK(layout.metrics().width == 20);
    CHECK(measured("aa ", style()).width == 25);
    CHECK(lines("aa\u3000bb", 20) == "aa\u3000|bb");
}

TEST_CASE_FIXTURE(Ruled, "lines break where Unicode lets them") {
    CHECK(lines("aa-bb", 40) == "aa-|bb");
    CHECK(lines("aa\u200Bbbb", 40) == "aa\u200B|bbb");
    CHECK(lines("a b\u00A0c", 30) == "a |b\u00A0c");
    CHECK(lines("漢字漢。字", 48) == "漢字|漢。字");
    CHECK(lines("漢字「漢」", 48) == "漢字|「漢」");
    CHECK(lines("漢字漢\u2060字", 48) == "漢字|漢\u2060字");
    CHECK(lines("a $3.25", 50) == "a |$3.25");
    CHECK(measured("aa\u00A0\u00A0", style().wrap(25)).lines == 2); // a no-break space does not hang
}

TEST_CASE_FIXTURE(Ruled, "a word longer than the line breaks between grapheme clusters") {
    CHECK(lines("a bbbbbbb c", 30) == "a |bbb|bbb|b c");
    CHECK(lines("ee\u0301\u0302e", 20) == "ee\u0301\u0302|e");
    CHECK(lines("👩\u200D💻👩\u200D💻", 50) == "👩\u200D💻|👩\u200D💻");
    CHECK(lines("\u1100\u1161\u11A8a", 20) == "\u1100\u1161\u11A8|a");
    CHECK(lines("WW W", 1) == "W|W |W");
    CHECK(lines("\uFEFFW", 1) == "\uFEFFW");
    CHECK(lines("W \u0301", 15) == "W| \u0301");
}

TEST_CASE_FIXTURE(Ruled, "a soft hyphen shows only at a break, and only breaks if it fits") {
    CHECK(shown("aa\u00ADbb", style().wrap(40)) == U"aabb");
    CHECK(shown("aa\u00ADbb", style().wrap(39)) == U"aa-bb");
    CHECK(layout.metrics().width == 26);
    CHECK(lines("a bb\u00ADcc", 41) == "a bb\u00AD|cc");
    CHECK(lines("a bb\u00ADcc", 40) == "a |bb\u00ADcc");
    CHECK(shown("aa\u00AD\nb\u00AD", style().wrap(30)) == U"aab");
}

TEST_CASE_FIXTURE(Ruled, "ignorable characters take no room, draw no box and part no pair") {
    const gc::Style ascii = style().font(test::add_ruler(fonts, 0x20, 0x7E)).letter_spacing(1);
    CHECK(pens("\uFEFFA\u200D\uFE0F\u2060\u200E\u034F\U000E0041V\x01", ascii) == Floats{0, 9});
    CHECK(layout.metrics().width == 19);
}

TEST_CASE_FIXTURE(Ruled, "tabs go to the next stop") {
    CHECK(pens("a\tb\t\tc", style()) == Floats{0, 20, 60});
    CHECK(pens("aa\tb\n\tc", style()) == Floats{0, 10, 40, 20});
    CHECK(pens("A\tV", style().tab_width(33).letter_spacing(3)) == Floats{0, 33});
    CHECK(lines("aa\tb c", 45) == "aa\t|b c");
}

TEST_CASE_FIXTURE(Ruled, "kerning is on by default, and ends at a line's edge") {
    CHECK(pens("AVA", style()) == Floats{0, 8, 18});
    CHECK(pens("AVA", style().kerning(false)) == Floats{0, 10, 20});
    CHECK(pens("A\u0305V", style()) == Floats{0, 10, 8});
    CHECK(pens("A\nV", style()) == Floats{0, 0});
    CHECK(pens("AV", style().wrap(17)) == Floats{0, 0});
    CHECK(lines("AV", 18) == "AV");
}

TEST_CASE_FIXTURE(Ruled, "kerning goes across a change of colour, but not of size or font") {
    const auto second_pen = [&](const gc::Style& second) {
        const gc::Span span[] = {{1, 2, second}};
        return pens({"AV", span}, style())[1];
    };
    CHECK(second_pen(style().colour({255, 0, 0})) == 8);
    CHECK(second_pen(style().size(32)) == 10);
    CHECK(second_pen(style().font(test::add_ruler(fonts))) == 10);
}

/// Kerns "12" and "22" in Cyrillic text only. The first glyph moves by (1, -2) and advances 3 less, and the second
/// moves by (4, 0) and advances 5 more.
gc::Font add_cyrillic_kerning(gc::Fonts& fonts) {
    static const std::vector<std::uint8_t> gpos = [] {
        const std::vector<int> parts[] = {
            {1, 0, 10, 30, 44},                            // header
            {1, 0x6379, 0x726C, 8, 4, 0, 0, 0xFFFF, 1, 0}, // script "cyrl"
            {1, 0x6B65, 0x726E, 8, 0, 1, 0},               // feature "kern"
            {1, 4, 2, 0, 1, 8},                            // lookup
            {1, 14, 7, 7, 2, 22, 22, 1, 2, '1', '2'},      // pair adjustment, and its coverage
            {1, '2', 1, 2, -3, 4, 0, 5},                   // pair set
        };
        std::vector<std::uint8_t> bytes;
        for (const std::vector<int>& part : parts) {
            for (const int word : part)
                bytes.insert(bytes.end(), {static_cast<std::uint8_t>(word >> 8), static_cast<std::uint8_t>(word)});
        }
        return bytes;
    }();
    return must(fonts.add("", gc::make_owned<test::RulerSource>(fonts.allocator(), U' ', U'\u04FF', gpos)));
}

TEST_CASE_FIXTURE(Ruled, "a pair may move both its glyphs, and its second then starts no pair") {
    font = add_cyrillic_kerning(fonts);
    CHECK(pens("Ж122", style()) == Floats{0, 11, 15, 26});
    CHECK(glyphs("Ж122", style())[1].position.y == 10);
    CHECK(measured("Ж122", style()).width == 36);
}

TEST_CASE_FIXTURE(Ruled, "digits are kerned as the script before them, or at the start as the first") {
    font = add_cyrillic_kerning(fonts);
    CHECK(measured("aЖ12", style()).width == 36);
    CHECK(measured("Жa12", style()).width == 34);
    CHECK(measured("12Жa", style()).width == 36);
    CHECK(measured("Ж\n12", style()).width == 14);
}

TEST_CASE_FIXTURE(Ruled, "lines align within the wrap width, or on the origin") {
    CHECK(pens("aa b", style().wrap(30).align(gc::Align::centre)) == Floats{5, 15, 25, 10});
    CHECK(pens("aa b", style().wrap(30).align(gc::Align::right)) == Floats{10, 20, 30, 20});
    CHECK(layout.metrics().box == gc::Box{10, 0, 30, 40});
    CHECK(pens("aa\nb", style().align(gc::Align::centre)) == Floats{-10, 0, -5});
    CHECK(pens("aa\nb", style().align(gc::Align::right)) == Floats{-20, -10, -10});
}

TEST_CASE_FIXTURE(Ruled, "the anchor chooses what lies at the origin's height") {
    for (const auto& [anchor, top] : {std::pair{gc::Anchor::top, 0.0F},
                                      {gc::Anchor::middle, -20.0F},
                                      {gc::Anchor::baseline, -12.0F},
                                      {gc::Anchor::bottom, -40.0F}}) {
        CHECK(glyphs("a\nb", style().anchor(anchor))[1].position.y == top + 32);
        CHECK(test::same_metrics(layout.metrics(), {10, 40, 2, {0, top, 10, top + 40}, top + 12, false}));
    }
}

TEST_CASE_FIXTURE(Ruled, "spacing goes between lines and between clusters, and not after the last") {
    CHECK(glyphs("a\nb\nc", style().line_spacing(1.5F))[2].position.y == 72);
    CHECK(layout.metrics().height == 80);
    CHECK(pens("ae\u0305b", style().letter_spacing(3)) == Floats{0, 13, 23, 26});
    CHECK(layout.metrics().width == 36);
    CHECK(measured("abc", style().letter_spacing(-2)).width == 26);
}

TEST_CASE_FIXTURE(Ruled, "a line holds all its clusters, even if negative spacing takes the pen back") {
    const gc::Style tight = style().letter_spacing(-5);
    CHECK(measured("aWi", tight).width == 25);
    CHECK(lines("aWi", gc::Style(tight).wrap(25)) == "aWi");
    CHECK(lines("Wi", gc::Style(tight).wrap(19)) == "W|i");
}

TEST_CASE_FIXTURE(Ruled, "equal digits are centred in the widest one's room, and not kerned") {
    CHECK(pens("110", style()) == Floats{0, 2, 6});
    CHECK(pens("110a", style().equal_digits()) == Floats{3, 13, 20, 30});
}

TEST_CASE_FIXTURE(Ruled, "an advance grid rounds advances and kerning") {
    CHECK(pens("AVia", style().size(11)) == Floats{0, 5.5F, 12.375F, 15.125F});
    CHECK(pens("AVia", style().size(11).advance_grid(1)) == Floats{0, 6, 13, 16});
}

TEST_CASE_FIXTURE(Ruled, "a line limit ends the text with an ellipsis that fits") {
    const gc::Style two = style().wrap(45).max_lines(2);
    CHECK(shown("aa bb cc dd ee", two) == U"aa bb cc…");
    CHECK(test::same_metrics(layout.metrics(), {45, 40, 2, {0, 0, 45, 40}, 12, true}));
    CHECK(shown("aa bb cc dd", two) == U"aa bb cc dd");
    CHECK_FALSE(layout.metrics().truncated);
    CHECK(shown("aa bb cc dd ee", gc::Style(two).ellipsis(false)) == U"aa bb cc dd ");
    CHECK(layout.metrics().truncated);
    CHECK(shown("a\nb  \nc", style().max_lines(2)) == U"ab…");
    CHECK(shown("a\nb\n", two) == U"ab");
    CHECK(shown("abcdefg", style().wrap(42).max_lines(1)) == U"abc…");
    CHECK(shown("abcdefg", style().wrap(5).max_lines(1)) == U"…");
    CHECK(shown("abcdefg", style().font(test::add_ruler(fonts, 0x20, 0x7E)).wrap(41).max_lines(1)) == U"ab...");
}

TEST_CASE_FIXTURE(Ruled, "an ellipsis takes the style of the cluster before it") {
    const gc::Span large[] = {{2, 4, style().size(32)}};
    CHECK(shown({"aabb", large}, style().wrap(45).max_lines(1)) == U"aa…");
    CHECK(test::same_metrics(layout.metrics(), {32, 20, 1, {0, 0, 32, 20}, 12, true}));
}

TEST_CASE_FIXTURE(Ruled, "spans share one baseline, and only their own lines grow") {
    const gc::Span spans[] = {{1, 2, style().size(32)}, {2, 3, style().size(8)}};
    const auto all = glyphs({"abcd\ne", spans}, style());
    const gc::Point expected[] = {{0, 24}, {10, 24}, {30, 24}, {35, 24}, {0, 52}};
    for (std::size_t i = 0; i < std::size(expected); ++i) CHECK(all.at(i).position == expected[i]);
    CHECK(layout.metrics().height == 60);
}

TEST_CASE_FIXTURE(Ruled, "a span takes effect at whole clusters, and bad spans are refused") {
    const gc::Span inside[] = {{1, 4, style().size(32)}};
    CHECK(pens({"e\u0305ab", inside}, style()) == Floats{0, 10, 10, 30});
    for (const std::vector<gc::Span>& bad : std::vector<std::vector<gc::Span>>{
             {{2, 1, style()}}, {{0, 4, style()}}, {{0, 2, style()}, {1, 3, style()}}, {{0, 1, style().size(-1)}}})
        CHECK(outcome(layout.lay_out(fonts, {"abc", bad}, style())) == "invalid_value");
    const gc::Span fontless[] = {{0, 1, gc::Style()}};
    CHECK(outcome(layout.lay_out(fonts, {"abc", fontless}, style())) == "stale_font");
    CHECK(layout.metrics().width == 40); // as it was
}

TEST_CASE_FIXTURE(Ruled, "a fallback is matched by em, on the baseline, from when it is added") {
    const gc::Font ascii = test::add_ruler(fonts, 0x20, 0x7E);
    const gc::Font cjk = test::load(fonts, test::noto_cjk());
    const gc::Style in(ascii, 32);
    CHECK(shown("a漢b", in) == std::u32string{'a', 0, 'b'});
    must(fonts.add_fallback(ascii, cjk));
    must(fonts.add_fallback(cjk, ascii));
    CHECK_FALSE(layout.is_current(fonts));
    const auto all = glyphs("a漢b", in);
    CHECK(all[1].font == cjk);
    CHECK(all[1].position == gc::Point{20, 24});
    CHECK(all[2].position == gc::Point{52, 24}); // an ideograph is one em wide
    CHECK(layout.metrics().height == 40);
}

TEST_CASE_FIXTURE(Ruled, "a mark comes from the font of its base, if that has it") {
    const gc::Font accents = test::add_ruler(fonts, 0x300, 0x36F);
    must(fonts.add_fallback(accents, font));
    CHECK(glyphs("e\u0305", style().font(accents))[1].font == font);
}

TEST_CASE_FIXTURE(Ruled, "carets stand between clusters") {
    lay_out("ae\u0301W b\r\n\nc", style().wrap(45));
    CHECK(layout.cluster_count() == 8);
    const gc::Point tops[] = {{0, 0},   {10, 0},  {10, 0}, {10, 0}, {20, 0},  {40, 0}, {0, 20},
                              {10, 20}, {10, 20}, {0, 40}, {0, 60}, {10, 60}, {10, 60}};
    for (std::size_t offset = 0; offset < std::size(tops); ++offset) CHECK(layout.caret(offset).top == tops[offset]);
    const std::size_t stops[] = {0, 1, 4, 5, 6, 7, 9, 10, 11};
    for (std::size_t i = 1; i < std::size(stops); ++i) {
        CHECK(layout.next_offset(stops[i - 1]) == stops[i]);
        CHECK(layout.previous_offset(stops[i]) == stops[i - 1]);
    }
    CHECK(layout.previous_offset(0) == 0);
    CHECK(layout.next_offset(~std::size_t{0}) == 11);
    CHECK(layout.previous_offset(~std::size_t{0}) == 10);
    CHECK(lay_out(u"😀a", style()).next_offset(0) == 2);
    CHECK(lay_out("", style().wrap(50).align(gc::Align::centre)).caret(0).top.x == 25);
}

TEST_CASE_FIXTURE(Ruled, "a point gives the nearest caret of its line") {
    lay_out("ae\u0301W b", style().wrap(45));
    CHECK(layout.offset_at({4.9F, 5}) == 0);
    CHECK(layout.offset_at({5.1F, -99}) == 1);
    CHECK(layout.offset_at({16, 19.9F}) == 4);
    CHECK(layout.offset_at({999, 5}) == 5); // before the space, so that the caret stays on this line
    CHECK(layout.offset_at({-5, 20}) == 6);
    const float infinity = std::numeric_limits<float>::infinity();
    CHECK(layout.offset_at({infinity, infinity}) == 7);
    CHECK(layout.offset_at({-infinity, -infinity}) == 0);
    for (const float x : test::hostile_numbers) {
        for (const float y : test::hostile_numbers) CHECK(layout.offset_at({x, y}) <= 7);
    }
}

TEST_CASE_FIXTURE(Ruled, "a range has a rectangle on each of its lines") {
    lay_out("aaa be\u0301b ccc", style().wrap(30));
    const auto rectangles = [&](std::size_t begin, std::size_t end) {
        std::vector<gc::Box> all;
        layout.for_each_rectangle(begin, end, [&](gc::Box box) { all.push_back(box); });
        return all;
    };
    CHECK(rectangles(1, 11) == std::vector<gc::Box>{{10, 0, 35, 20}, {0, 20, 35, 40}, {0, 40, 10, 60}});
    CHECK(rectangles(6, 7) == std::vector<gc::Box>{{10, 20, 20, 40}});
    CHECK(rectangles(12, ~std::size_t{0}) == std::vector<gc::Box>{{20, 40, 30, 60}});
    CHECK(rectangles(2, 2).empty());
    CHECK(rectangles(5, 1).empty());
}

TEST_CASE_FIXTURE(Ruled, "a negative or NaN wrap width, and a text past the limit, are refused by name") {
    for (const float width : {-1.0F, std::nanf("")}) {
        const auto refused = gc::measure(fonts, "a", style().wrap(width));
        REQUIRE(outcome(refused) == "invalid_value");
        CHECK(std::string(refused.error().message()).find("wrap width") != std::string::npos);
    }
    CHECK(outcome(gc::measure(fonts, gc::TextView("a", gc::limits::text_units + 1), style())) == "limit_exceeded");
}

TEST_CASE("the properties of layout hold for random texts of mixed scripts, spans and widths") {
    gc::Fonts fonts;
    const gc::Font all[] = {test::load(fonts, test::dejavu_sans()), test::load(fonts, test::cantarell()),
                            test::add_ruler(fonts), must(gc::load_builtin(fonts))};
    must(fonts.add_fallback(all[1], all[0]));
    must(fonts.add_fallback(all[0], test::load(fonts, test::noto_cjk())));
    for (unsigned seed = 0; seed < 2000; ++seed) {
        std::mt19937 random(seed);
        const test::Choose choose = [&](unsigned count) { return static_cast<unsigned>(random() % count); };
        const std::string text = test::mixed_text(choose, choose(30));
        CAPTURE(seed);
        REQUIRE(test::layout_fault(fonts, test::TextCase(choose, all, text, seed % 4 == 0)) == "");
    }
}

TEST_CASE("with letter spacing, a tab is still as wide as four spaces") {
    gc::Fonts fonts;
    const auto style =
        gc::Style(test::load(fonts, test::font_path("truetype/dejavu/DejaVuSansMono.ttf")), 13).letter_spacing(0.17F);
    const auto width = [&](const std::string& text) {
        return doctest::Approx(must(gc::measure(fonts, text, style)).width);
    };
    CHECK(must(gc::measure(fonts, "\t\t\t\tx", style)).width == width(std::string(16, ' ') + "x"));
    CHECK(must(gc::measure(fonts, "abcd\tx", style)).width == width("abcd    x"));
    CHECK(must(gc::measure(fonts, "abc\tx", gc::Style(style).wrap(500))).width == width("abc x"));
}

TEST_CASE("a space that no font has is a blank gap, and never a box") {
    test::Scene scene;
    const gc::Style style(test::add_ruler(scene.cache.fonts(), 'A', 'Z'), 16);
    CHECK(scene.draw("A B\u00A0C\u2003D", {}, style).quads == 4);
    CHECK(must(gc::measure(scene.cache.fonts(), "A B\u00A0C\u2003D", style)).width == 40 + 4 + 4 + 16);
    CHECK(must(scene.cache.glyph(style.font(), U' ', 16)).blank());
    CHECK(must(scene.cache.fonts().list_missing(style.font(), "A B", [](char32_t, std::size_t) {})) == 0);
}

} // namespace

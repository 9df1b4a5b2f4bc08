#include "support/ruler_font.hpp"
#include "support/scene.hpp"
#include "support/text_cases.hpp"

#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include <glyphcache/ext/harfbuzz.hpp>
#endif

#include <cmath>
#include <random>
#include <set>

namespace {

namespace gc = glyphcache;
using gc::Move;
using test::must;
using Numbers = std::vector<float>;

gc::TextPosition after(std::size_t offset) { return {offset, gc::Affinity::upstream}; }
gc::TextPosition before(std::size_t offset) { return {offset, gc::Affinity::downstream}; }

/// In the ruler font a letter is 10 wide, a space 5, and a line 20 high. Texts in UTF-32 have an offset for each.
struct Carets {
    void set(const gc::RichText& text) { must(layout.lay_out(cache.fonts(), text, style)); }
    [[nodiscard]] gc::Point at(gc::TextPosition position) const { return layout.caret_at(position).top; }

    /// The x of the caret after each of some presses of a key.
    [[nodiscard]] Numbers walk(gc::TextPosition position, Move move, int presses) const {
        Numbers passed;
        for (; presses > 0; --presses) passed.push_back(at(position = layout.moved(position, move)).x);
        return passed;
    }

    /// The left, right and top of each box.
    [[nodiscard]] Numbers selected(std::size_t begin, std::size_t end, gc::Box visible = {-1e6, -1e6, 1e6, 1e6}) const {
        Numbers edges;
        layout.for_each_selected({begin, end}, visible, [&](gc::Box box) {
            edges.insert(edges.end(), {std::round(box.left), std::round(box.right), box.top});
        });
        return edges;
    }

    /// For random texts: every caret lies in the box, a click on it finds it, and the arrow keys cross each line.
    void check_random_texts(gc::ShaperId shaper) {
        std::mt19937 random(5);
        const test::Choose choose = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
        for (int round = 0; round < 60; ++round) {
            const std::string text = test::mixed_text(choose, 8) + " אב 12 גד" + test::mixed_text(choose, 8);
            CAPTURE(text);
            style = gc::Style(font, 16).shaper(shaper).wrap(90).align(static_cast<gc::Align>(choose(6)));
            set(text);
            for (std::size_t number = 0; number < layout.metrics().lines; ++number) check_line(number);
        }
    }

    void check_line(std::size_t number) const {
        CAPTURE(number);
        const gc::TextLine line = layout.line(number);
        gc::TextPosition position = layout.position_at({-1000, line.box.top + 1});
        std::set<std::size_t> clusters;
        for (std::size_t at = line.begin; at < line.end; at = layout.next_offset(at)) clusters.insert(at);
        for (std::size_t press = 0; press < clusters.size(); ++press) {
            const gc::TextPosition next = layout.moved(position, Move::right);
            const gc::Caret caret = layout.caret_at(next);
            REQUIRE(caret.line == number);
            CHECK(caret.top.x >= at(position).x - 2); // which kerning may take
            CHECK(caret.top.x >= std::min(line.box.left, 0.0F));
            CHECK(caret.top.x <= std::max(line.box.right, 90.0F));
            CHECK(std::abs(at(layout.position_at({caret.top.x, caret.top.y + 1})).x - caret.top.x) < 0.01F);
            CHECK(at(layout.moved(next, Move::left)) == at(position));
            position = next;
        }
        CHECK(position == layout.position_at({1000, line.box.top + 1}));
    }

    gc::Cache cache;
    gc::Font font = test::add_ruler(cache.fonts());
    gc::Style style{font, 16};
    gc::TextLayout layout;
};

TEST_CASE_FIXTURE(Carets, "a click past the end of a wrapped line stays on that line") {
    style.wrap(35);
    set("abcdef");
    CHECK(layout.position_at({99, 5}) == after(3));
    CHECK(layout.position_at({-9, 25}) == before(3));
    CHECK(at(after(3)) == gc::Point{30, 0});
    CHECK(at(before(3)) == gc::Point{0, 20});
    CHECK(layout.position_at({14, 5}) == before(1));
    CHECK(layout.position_at({16, 5}) == before(2));
    CHECK(layout.position_at({99, 99}) == before(6));
    CHECK(at(after(999)) == gc::Point{30, 20});
}

TEST_CASE_FIXTURE(Carets, "a caret in hanging spaces stays inside the box") {
    style.wrap(32);
    set("ab      cd      ");
    CHECK(walk(before(1), Move::right, 8) == Numbers{20, 25, 30, 32, 32, 32, 32, 0});
    CHECK(at(before(16)) == gc::Point{32, 20});
    CHECK(selected(0, 8) == Numbers{0, 32, 0});
}

TEST_CASE_FIXTURE(Carets, "left and right pass whole clusters and line ends, and stop at the text's ends") {
    set(U"ae\u0301\r\nb");
    CHECK(layout.moved(before(1), Move::right) == before(3));
    CHECK(layout.moved(before(3), Move::right) == before(5));
    CHECK(layout.moved(before(5), Move::left) == before(3));
    CHECK(layout.moved(before(0), Move::left) == before(0));
    CHECK(layout.moved(before(0), Move::right, ~std::size_t{0}) == before(6));
    CHECK(at(after(2)) == gc::Point{10, 0});
}

TEST_CASE_FIXTURE(Carets, "up and down come back to their column after a short line") {
    set("abcdef\nab\n\nWWWW");
    CHECK(walk(before(4), Move::down, 4) == Numbers{20, 0, 40, 80});
    CHECK(walk(before(13), Move::up, 4) == Numbers{0, 20, 40, 0});
    CHECK(layout.moved(before(4), Move::down, 50) == before(13));
    const gc::TextPosition aside = layout.moved(layout.moved(before(4), Move::down), Move::left);
    CHECK(layout.moved(aside, Move::up) == before(1));
}

TEST_CASE_FIXTURE(Carets, "a line's ends are those of the line that is seen") {
    style.wrap(35);
    set("abcdefg\nh");
    CHECK(layout.moved(before(4), Move::line_start) == before(3));
    CHECK(layout.moved(before(4), Move::line_end) == after(6));
    CHECK(layout.moved(after(6), Move::line_end) == after(6));
    CHECK(layout.moved(after(6), Move::line_start) == before(3));
    CHECK(layout.moved(after(6), Move::up) == after(3));
    CHECK(layout.moved(before(6), Move::line_end) == before(7));
}

TEST_CASE_FIXTURE(Carets, "a selection shows its line ends, on blank lines too") {
    set("ab\n\ncd");
    CHECK(selected(1, 5) == Numbers{10, 20, 0, 20, 25, 0, 0, 5, 20, 0, 10, 40});
    CHECK(selected(5, 1) == selected(1, 5));
    CHECK(selected(1, 2) == Numbers{10, 20, 0});
    CHECK(selected(3, 3).empty());
    CHECK(selected(0, 99, {2, 25, 12, 45}) == Numbers{2, 5, 25, 2, 12, 40});
    style.wrap(100).align(gc::Align::right);
    set("\nab");
    CHECK(selected(0, 1) == Numbers{95, 100, 0});
}

TEST_CASE_FIXTURE(Carets, "carets follow indents, paragraph spacing and justification") {
    style.wrap(70).first_line_indent(10).hanging_indent(4).paragraph_spacing(8).align(gc::Align::justify);
    set("ab cd efg\n\nh");
    CHECK(walk(before(0), Move::right, 5) == Numbers{20, 30, 50, 60, 70});
    CHECK(selected(2, 3) == Numbers{30, 50, 0});
    CHECK(at(before(6)) == gc::Point{4, 20});
    CHECK(at(before(10)) == gc::Point{10, 48});
    CHECK(layout.position_at({0, 77}) == before(11));
}

TEST_CASE_FIXTURE(Carets, "a caret enters ruby by the arrow keys or a click on it, but not from another line") {
    const gc::Span spans[] = {{1, 3, gc::Style(style).ruby(gc::Ruby::base)},
                              {3, 5, gc::Style(font, 8).ruby(gc::Ruby::reading)}};
    set({"abcdef\nabcd", spans});
    CHECK(walk(before(0), Move::right, 6) == Numbers{10, 20, 15, 20, 30, 40});
    CHECK(layout.caret_at(before(4)).height == 10);
    CHECK(layout.position_at({19, at(before(4)).y + 3}) == before(4));
    CHECK(layout.position_at({19, layout.line(0).baseline}) == before(2));
    CHECK(layout.moved(before(9), Move::up) == before(2));
}

TEST_CASE_FIXTURE(Carets, "an empty layout and a point that is no number have a place for the caret") {
    CHECK(layout.moved(before(3), Move::down) == before(0));
    CHECK(selected(0, 9).empty());
    set("");
    CHECK(layout.caret_at(after(0)).height == 20);
    CHECK(layout.moved(before(0), Move::left) == before(0));
    set("ab\ncd");
    CHECK(layout.position_at({NAN, NAN}) == before(0));
    CHECK(layout.position_at({INFINITY, INFINITY}) == before(5));
}

TEST_CASE_FIXTURE(Carets, "carets and selections are right far along a very long line") {
    set(std::string(5000, 'a'));
    for (std::size_t offset = 1; offset < 5000; offset += 31) {
        const auto x = static_cast<float>(10 * offset);
        CHECK(at(before(offset)).x == x);
        CHECK(layout.position_at({x - 4, 0}) == before(offset));
        CHECK(layout.offset_at({x + 4, 0}) == offset);
        CHECK(selected(0, 5000, {x - 8, 0, x + 8, 20}) == Numbers{x - 8, x + 8, 0});
    }
}

TEST_CASE_FIXTURE(Carets, "in any text the arrow keys cross each line one cluster at a time") {
    check_random_texts(gc::ShaperId::none);
}

TEST_CASE("words are those of UAX #29, and moving by them passes spaces and punctuation") {
    const std::string text = "  can't pay 3.50, naïve_x?\n\n(yes)";
    std::vector<std::size_t> ends;
    for (std::size_t at = 0; at < text.size();) ends.push_back(at = gc::next_word(text, at));
    CHECK(ends == std::vector<std::size_t>{7, 11, 16, 26, 33, 34});
    std::vector<std::size_t> starts;
    for (std::size_t at = 999; at > 0;) starts.push_back(at = gc::previous_word(text, at));
    CHECK(starts == std::vector<std::size_t>{30, 18, 12, 8, 2, 0});

    const auto word = [&](std::size_t offset) {
        const gc::TextRange range = gc::word_at(text, offset);
        return text.substr(range.begin, range.end - range.begin);
    };
    CHECK(word(0) == "  ");
    CHECK(word(5) == "can't");
    CHECK(word(21) == "naïve_x");
    CHECK(word(27) == "?");
    CHECK(word(999) == ")");
    CHECK(word(28) == "\n");
    CHECK(gc::word_at("", 0).end == 0);
    CHECK(gc::Text().next_word(3) == 0);
}

#ifdef GLYPHCACHE_HAS_HARFBUZZ

struct MixedCarets : Carets {
    MixedCarets() { style.shaper(must(gc::add_harfbuzz(cache.fonts()))); }
};

TEST_CASE_FIXTURE(MixedCarets, "both edges of a Hebrew word in English text have a caret") {
    set(U"ab אבג cd"); // the word lies from 25 to 55
    CHECK(at(after(3)).x == 25);
    CHECK(at(before(3)).x == 55);
    CHECK(at(after(6)).x == 25);
    CHECK(at(before(6)).x == 55);
    CHECK(layout.position_at({24, 0}) == after(3));
    CHECK(layout.position_at({26, 0}) == after(6));
    CHECK(layout.position_at({54, 0}) == before(3));
    CHECK(layout.position_at({56, 0}) == before(6));
    CHECK(walk(before(0), Move::right, 9) == Numbers{10, 20, 25, 35, 45, 55, 60, 70, 80});
    CHECK(walk(before(9), Move::left, 9) == Numbers{70, 60, 55, 45, 35, 25, 20, 10, 0});
    CHECK(selected(1, 4) == Numbers{10, 25, 0, 45, 55, 0});
}

TEST_CASE_FIXTURE(MixedCarets, "a right-to-left paragraph starts at its right, and left leads on to its next line") {
    style.wrap(50).align(gc::Align::start);
    set(U"אב cd גד\nה");
    CHECK(layout.line(0).right_to_left);
    CHECK(at(layout.moved(before(4), Move::line_start)).x == 50);
    CHECK(at(layout.moved(before(4), Move::line_end)) == gc::Point{0, 0});
    CHECK(walk(before(0), Move::left, 11) == Numbers{40, 30, 25, 15, 5, 0, 50, 40, 30, 50, 40});
    CHECK(selected(7, 9) == Numbers{30, 40, 20, 25, 30, 20});
}

TEST_CASE_FIXTURE(MixedCarets, "a caret stops inside a ligature") {
    style.font(test::load(cache.fonts(), test::dejavu_sans()));
    set("ffi");
    const float width = layout.metrics().width;
    const Numbers passed = walk(before(0), Move::right, 3);
    for (std::size_t part = 0; part < 3; ++part)
        CHECK(passed[part] == doctest::Approx(width * static_cast<float>(part + 1) / 3));
}

TEST_CASE_FIXTURE(MixedCarets, "in any mix of directions the arrow keys cross each line one cluster at a time") {
    check_random_texts(must(gc::add_harfbuzz(cache.fonts())));
}

#endif

} // namespace

// Marks with no shaper: packaged fonts against HarfBuzz, and fonts built here against arithmetic.
#include "support/font_builder.hpp"
#include "support/instance_comparison.hpp"
#include "support/layout_tables.hpp"
#include "support/mark_comparison.hpp"
#include "support/scene.hpp"

namespace {

namespace gc = glyphcache;
using namespace test::layout_tables;
using test::must;
using Points = std::vector<gc::Point>;

enum Glyph { q = 1, x, ligature, acute, grave, dot_below };
enum Type { pair = 2, on_base = 4, on_ligature = 5, on_mark = 6, extension = 9 };

Blob anchor(int across, int up) { return table({1, across, up}); }
Blob only(int glyph) { return table({1, 1, glyph}); }

/// The mark's own anchor is at (10, 20).
Blob attaching(int mark, int parent, const Blob& row) {
    return table({1, only(mark), only(parent), 1, table({1, 0, anchor(10, 20)}), table({1, row})});
}

/// Letters are 600 wide and marks 300. The acute and the grave have mark class 1, and the dot 2.
test::Tables marked_font(const Blob& positioning) {
    test::FontBuilder font;
    for (const char32_t letter : {U'q', U'x', U'\uFB01'}) font.add(letter, test::box_glyph(0, 0, 500, 500));
    for (const char32_t mark : {U'\u0301', U'\u0300', U'\u0323'}) font.add(mark, test::box_glyph(0, 0, 90, 90), 300);
    test::Tables tables = font.tables();
    tables["GDEF"] = table(
        {1, 2, table({1, q, 6, 1, 1, 2, 3, 3, 3}), 0, 0, table({1, acute, 3, 1, 1, 2}), table({1, 1, 0, only(acute)})});
    tables["GPOS"] = positioning;
    return tables;
}

/// They all belong to both `mark` and `kern`.
test::Tables with_lookups(const Fields& lookups) {
    Fields indices;
    for (std::size_t i = 0; i < lookups.size(); ++i) indices.emplace_back(i);
    return marked_font(gpos(script("DFLT", {0, 1}), feature("kern", indices) + feature("mark", indices), lookups));
}

/// In font units with y up, and last the width.
Points places(gc::Fonts& fonts, std::u32string_view text, gc::Style style) {
    gc::TextLayout layout;
    must(layout.lay_out(fonts, text, style.size(1000).anchor(gc::Anchor::baseline)));
    Points found;
    layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) {
        found.push_back({std::round(glyph.position.x), std::round(-glyph.position.y)});
    });
    found.push_back({std::round(layout.metrics().width), 0});
    return found;
}
Points places(const test::Tables& tables, std::u32string_view text, gc::Style style = {}) {
    gc::Fonts fonts;
    return places(fonts, text, style.font(must(fonts.load_copy("", test::pack_tables(tables)))));
}

Blob acute_on_q() { return lookup({attaching(acute, q, anchor(260, 520))}, 0, on_base); }

} // namespace

TEST_CASE("marks stand where HarfBuzz puts them in packaged fonts") {
    const std::pair<std::string, test::Place> faces[] = {{test::dejavu_sans(), {}},
                                                         {test::noto("Sans"), {}},
                                                         {test::noto("SansThai"), {}},
                                                         {test::cantarell(), {}},
                                                         {test::inter_variable(), {{gc::make_tag("wght"), 830}}}};
    for (const auto& face : faces) {
        const auto bytes = test::read_bytes(face.first);
        gc::Fonts fonts;
        const gc::Font font = must(fonts.load_borrowed("", bytes, test::at_place(face.second)));
        const test::MarkCounts counts = test::compare_marks(fonts, font, bytes, 0, face.second, 120);
        INFO(face.first, ": ", counts.first_wrong);
        CHECK(counts.moved > 20);
        CHECK(counts.wrong == 0);
    }
}

TEST_CASE("a mark meets its letter's anchor and takes no room, however the letters are spaced") {
    const test::Tables font = with_lookups({acute_on_q()});
    const Points plain = {{0, 0}, {600, 0}, {850, 500}, {1200, 0}, {1800, 0}};
    CHECK(places(font, U"xq\u0301x") == plain);
    CHECK(places(font, U"xq\u0301x", gc::Style().kerning(false)) == plain);
    CHECK(places(font, U"xq\u0301", gc::Style().letter_spacing(50)) == Points{{0, 0}, {650, 0}, {900, 500}, {1250, 0}});
    CHECK(places(font, U"xq\u0301", gc::Style().advance_grid(500)) == Points{{0, 0}, {500, 0}, {750, 500}, {1000, 0}});
    CHECK(places(font, U"xq\u0301", gc::Style().wrap(700)) == Points{{0, 0}, {0, -1000}, {250, -500}, {600, 0}});
    CHECK(places(font, U"x\u0301") == Points{{0, 0}, {600, 0}, {600, 0}});
    CHECK(places(font, U"\u0301q") == Points{{0, 0}, {0, 0}, {600, 0}});
}

TEST_CASE("the first subtable with an anchor ends a lookup, and the last lookup decides") {
    const Blob no_anchor = table({1, only(acute), only(q), 1, table({1, 0, anchor(0, 0)}), table({1, 0})});
    const Blob low = attaching(acute, q, anchor(10, 120));
    const Blob high = attaching(acute, q, anchor(10, 920));
    CHECK(places(with_lookups({lookup({no_anchor, low, high}, 0, on_base)}), U"q\u0301")[1].y == 100);
    const Blob extended = lookup({table({1, on_base, 0, high})}, 0, extension);
    CHECK(places(with_lookups({lookup({low}, 0, on_base), extended}), U"q\u0301")[1].y == 900);
}

TEST_CASE("a mark stacks on the last mark that its lookup heeds") {
    const auto stacking = [](int flags) {
        return with_lookups({acute_on_q(), lookup({attaching(acute, acute, anchor(15, 120))}, flags, on_mark)});
    };
    CHECK(places(stacking(0), U"q\u0301\u0301\u0301") == Points{{0, 0}, {250, 500}, {255, 600}, {260, 700}, {600, 0}});
    const char32_t* const parted = U"q\u0301\u0300\u0301";
    CHECK(places(stacking(0), parted)[3].y == 500);
    CHECK(places(stacking(0x100), parted)[3].y == 500); // the grave is of class 1 too
    CHECK(places(stacking(0x10), parted)[3].y == 600);  // but not in set 0
    CHECK(places(stacking(0x200), U"q\u0301\u0301")[2].y == 500);

    const Points tower = places(stacking(0), U"q" + std::u32string(gc::limits::stacked_marks + 2, U'\u0301'));
    CHECK(tower[gc::limits::stacked_marks].y == 400 + 100 * gc::limits::stacked_marks);
    CHECK(tower[gc::limits::stacked_marks + 2].y == 600);
}

TEST_CASE("a mark after a ligature sits on its last component") {
    const Blob components = table({2, anchor(110, 520), anchor(410, 720)});
    const test::Tables font = with_lookups({lookup({attaching(acute, ligature, components)}, 0, on_ligature)});
    CHECK(places(font, U"\uFB01\u0301")[1] == gc::Point{400, 700});
}

TEST_CASE("a mark follows its letter when kerning moves that") {
    const Blob moves_q = lookup({table({1, only(q), 7, 0, 1, table({1, x, 30, 40, -100})})}, 8, pair);
    CHECK(places(with_lookups({moves_q, acute_on_q()}), U"q\u0301x") ==
          Points{{30, 40}, {280, 540}, {500, 0}, {1100, 0}});
}

TEST_CASE("marks are placed by the lookups of their letter's script") {
    const Fields lookups = {acute_on_q(), lookup({attaching(acute, q, anchor(10, 920))}, 0, on_base)};
    const Fields features = feature("mark", {0}) + feature("mkmk", {1});
    CHECK(places(marked_font(gpos(script("DFLT", {1}) + script("latn", {0}), features, lookups)), U"q\u0301")[1].y ==
          500);
    CHECK(places(marked_font(gpos(script("DFLT", {1}) + script("grek", {0}), features, lookups)), U"q\u0301")[1].y ==
          900);
}

TEST_CASE("a mark that no anchor can reach goes back over its letter") {
    const Points overprinted = {{0, 0}, {300, 0}, {600, 0}};
    test::Tables font = with_lookups({acute_on_q()});
    gc::Fonts fonts;
    test::FontBuilder letters;
    letters.add('q', test::box_glyph(0, 0, 500, 500));
    const gc::Font first = must(fonts.load_copy("", letters.build()));
    CHECK(places(fonts, U"q\u0301", gc::Style(first, 1)).back().x == 1200); // a missing mark's box has its own room

    test::FontBuilder accents;
    accents.add(U'\u0301', test::box_glyph(0, 0, 90, 90), 300);
    must(fonts.add_fallback(first, must(fonts.load_copy("", accents.build()))));
    CHECK(places(fonts, U"q\u0301", gc::Style(first, 1)) == overprinted);

    font.erase("GDEF");
    CHECK(places(font, U"q\u0301") == Points{{0, 0}, {250, 500}, {600, 0}});
    font.erase("GPOS");
    CHECK(places(font, U"q\u0301") == overprinted);
}

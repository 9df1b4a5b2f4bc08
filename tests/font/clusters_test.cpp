// Which font and which glyphs a cluster gets: canonical equivalence and emoji presentation, with and without a shaper.
#include "support/normal_forms.hpp"
#include "support/repertoire_font.hpp"
#include "support/scene.hpp"

#include <glyphcache/ext/stb_image.hpp>
#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include <glyphcache/ext/harfbuzz.hpp>
#endif

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <string>
#include <tuple>
#include <vector>

namespace {

namespace gc = glyphcache;
using test::must;
using Text = std::u32string;
using Glyphs = std::vector<gc::PlacedGlyph>;
using Offsets = std::vector<std::size_t>;

std::string in_hex(const Text& text) {
    std::string shown;
    for (const char32_t codepoint : text) {
        char digits[12];
        std::snprintf(digits, sizeof digits, "%04X ", static_cast<unsigned>(codepoint));
        shown += digits;
    }
    return shown;
}

/// No shaper, and HarfBuzz where there is one.
std::vector<gc::ShaperId> add_shapers([[maybe_unused]] gc::Fonts& fonts) {
#ifdef GLYPHCACHE_HAS_HARFBUZZ
    return {gc::ShaperId::none, must(gc::add_harfbuzz(fonts))};
#else
    return {gc::ShaperId::none};
#endif
}

Glyphs glyphs_of(gc::Fonts& fonts, gc::TextView text, const gc::Style& style) {
    gc::TextLayout layout;
    must(layout.lay_out(fonts, text, style));
    Glyphs glyphs;
    layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) { glyphs.push_back(glyph); });
    return glyphs;
}

/// All of each glyph but its offset.
auto looks_of(gc::Fonts& fonts, const Text& text, const gc::Style& style) {
    std::vector<std::tuple<gc::Font, gc::GlyphId, float, float, std::size_t>> looks;
    for (const gc::PlacedGlyph& glyph : glyphs_of(fonts, text, style))
        looks.emplace_back(glyph.font, glyph.glyph, glyph.position.x, glyph.position.y, glyph.line);
    return looks;
}

struct Repertoire {
    Text characters;
    bool has_colour = false;
};

/// A font and its fallbacks, each with the characters that it is given.
struct Chain {
    explicit Chain(const std::vector<Repertoire>& repertoires) {
        for (const Repertoire& repertoire : repertoires) {
            links.push_back(test::add_repertoire(fonts, repertoire.characters, repertoire.has_colour));
            if (links.size() > 1) must(fonts.add_fallback(links[0], links.back()));
        }
    }

    [[nodiscard]] gc::Style style() const { return {links[0], 16}; }

    /// Such as "0:00E9 1:0301 ": each glyph's place in the chain, and its codepoint, which is 0 for the box.
    std::string spelling(const Text& text, gc::ShaperId shaper = gc::ShaperId::none) {
        std::string shown;
        for (const gc::PlacedGlyph& glyph : glyphs_of(fonts, text, style().shaper(shaper))) {
            shown += std::to_string(std::find(links.begin(), links.end(), glyph.font) - links.begin());
            shown += ":" + in_hex({static_cast<char32_t>(glyph.glyph)});
        }
        return shown;
    }

    /// The text and both its normal forms must give this, with and without a shaper.
    void expect(const Text& text, const std::string& expected) {
        for (const gc::ShaperId shaper : shapers) {
            for (const Text& form : {text, test::nfc(text), test::nfd(text)}) {
                INFO(in_hex(form), "through shaper ", static_cast<int>(shaper));
                CHECK(spelling(form, shaper) == expected + " ");
            }
        }
    }

    gc::Cache cache;
    gc::Fonts& fonts = cache.fonts();
    std::vector<gc::Font> links;
    std::vector<gc::ShaperId> shapers = add_shapers(fonts);
};

/// Characters that compose with one another in many ways. None is a singleton.
const Text families[] = {
    U"eao\u0301\u0302\u0323\u031B\u0328\u00E9\u00EA\u1EB9\u1EC7\u1EBF\u01A1\u1EDB\u1EE3\u0105\u00E1\u1EAD\u034F\u20DD",
    U"\u03B1\u03B9\u0313\u0300\u0345\u0308\u0301\u0344\u1F00\u1F02\u1F82\u1F80\u1FB3\u1FB2\u1F70\u0390\u03CA\u03AF",
    U"\u1112\u1100\u1161\u1175\u11AB\u11A8\u11EB\u1113\uD558\uD55C\uD559\uAC00\uAC04\uAE30\u302E",
    U"\u304B\u306F\u3099\u309A\u304C\u3070\u3071\u30A6\u30F4\uFE00",
    U"\u0915\u0928\u093C\u094D\u093F\u0958\u0929\u200D\u200C",
    U"\u0995\u09AF\u09BC\u09DF\u09C7\u09BE\u09D7\u09CB\u09CC\u09CD",
    U"\u0C95\u0CC6\u0CC2\u0CD5\u0CCA\u0CCB\u0CC7",
    U"\u05E9\u05D1\u05BC\u05C1\u05B8\uFB2A\uFB2C\uFB49\uFB31",
    U"\u0627\u0648\u0653\u0654\u0655\u064E\u0651\u0622\u0623\u0624\u0625",
    U"\u0F40\u0F42\u0FB7\u0F43\u0F71\u0F72\u0F74\u0F73\u0F75\u0FB2\u0F80\u0F76",
};

Text random_text(std::mt19937& random, const Text& family) {
    Text text;
    for (std::size_t length = 1 + random() % 7; length > 0; --length)
        text += random() % 12 == 0 ? U' ' : family[random() % family.size()];
    return text;
}

void require_same_looks(gc::Fonts& fonts, const Text& text, const gc::Style& style) {
    const auto looks = looks_of(fonts, text, style);
    INFO(in_hex(text));
    REQUIRE((looks_of(fonts, test::nfc(text), style) == looks));
    REQUIRE((looks_of(fonts, test::nfd(text), style) == looks));
}

int rounds(int usual) {
    const char* asked = std::getenv("GLYPHCACHE_CLUSTER_ROUNDS");
    return asked ? std::stoi(asked) : usual;
}

const Repertoire plain_emoji{U"a1\u26A1\u2615\u2764\u270C\u2642\U0001F600"};
const Repertoire colour_emoji{U"1\u20E3\u26A1\u2615\u2764\u270C\u2642\U0001F600\U0001F44D\U0001F3FD\U0001F3C3", true};

} // namespace

TEST_CASE("letters, jamo and kana marks compose where the font has the composed glyph") {
    Chain chain({{U"e\u0301\u00E9\u304B\u304C\uD55C\u1EC7"}, {U"e\u0301\u0302\u0323\u00E9\u1112\u1161\u11AB\u3099"}});
    chain.expect(U"e\u0301", "0:00E9");
    chain.expect(U"\u304B\u3099", "0:304C");
    // The font has neither U+D558 nor U+1EB9, through which NFC goes.
    chain.expect(U"\u1112\u1161\u11AB", "0:D55C");
    chain.expect(U"e\u0302\u0323", "0:1EC7");
}

TEST_CASE("a fallback composes too") {
    Chain({{U"ae"}, {U"\uD55C\u00E9"}}).expect(U"a\u1112\u1161\u11ABe\u0301", "0:0061 1:D55C 1:00E9");
}

TEST_CASE("a composed letter decomposes as far as its font needs") {
    Chain({{U"e\u0301"}, {U"\u00E9"}}).expect(U"\u00E9", "0:0065 0:0301");
    Chain({{U"e\u0302\u0323\u1EB9"}}).expect(U"\u1EC7", "0:1EB9 0:0302");
    Chain({{U"e\u0323\u00EA"}}).expect(U"\u1EC7", "0:00EA 0:0323");
    Chain({{U"\u1112\u1161\u11AB"}}).expect(U"\uD55C", "0:1112 0:1161 0:11AB");
}

TEST_CASE("a mark does not compose past one of its own class, or past a joiner") {
    Chain chain({{U"e\u0301\u0305\u00E9"}});
    chain.expect(U"e\u0305\u0301", "0:0065 0:0305 0:0301");
    chain.expect(U"e\u034F\u0301", "0:0065 0:0301");
}

TEST_CASE("one font gives the whole cluster if any can") {
    Chain chain({{U"x"}, {U"\u0301"}, {U"x\u0301"}});
    chain.expect(U"xx\u0301x", "0:0078 2:0078 2:0301 0:0078");
}

TEST_CASE("the fonts share a cluster that none has whole") {
    Chain({{U"e"}, {U"\u0301"}}).expect(U"\u00E9", "0:0065 1:0301");
    Chain({{U"e"}, {U"\u00E9"}}).expect(U"e\u0301\u20DD", "1:00E9 1:0000");
}

TEST_CASE("a letter that no font can show is one box, however it is spelt") {
    Chain chain({{U"e"}});
    chain.expect(U"\u00E9", "0:0000");
    chain.expect(U"\uD55C", "0:0000");
}

TEST_CASE("a letter that NFC excludes is used where its parts are missing, and otherwise only without a shaper") {
    Chain({{U"\uFB2A"}}).expect(U"\u05E9\u05C1", "0:FB2A");
    Chain both({{U"\u0915\u093C\u0958"}});
    CHECK(both.spelling(U"\u0915\u093C") == "0:0958 ");
    if (both.shapers.size() > 1) CHECK(both.spelling(U"\u0958", both.shapers[1]) == "0:0915 0:093C ");
}

TEST_CASE("a singleton keeps its own glyph, and otherwise gets that of the character it stands for") {
    Chain both({{U"\u2126\u03A9\uFA19\u795E\u0307"}});
    Chain ordinary({{U"\u03A9\u795E\u00C5"}});
    for (std::size_t at = 0; at < both.shapers.size(); ++at) {
        CHECK(both.spelling(U"\u2126\u03A9\uFA19\u795E", both.shapers[at]) == "0:2126 0:03A9 0:FA19 0:795E ");
        CHECK(ordinary.spelling(U"\u2126\uFA19\u212B", ordinary.shapers[at]) == "0:03A9 0:795E 0:00C5 ");
    }
    CHECK(both.spelling(U"\u2126\u0307") == "0:2126 0:0307 ");
    CHECK(must(ordinary.fonts.resolve(ordinary.links[0], 0x2126)).glyph == 0x3A9);
}

TEST_CASE(
    "a request for one glyph gets the composed one from a fallback, where text would use the first font's parts") {
    Chain chain({{U"e\u0301"}, {U"\u00E9"}});
    const gc::FontGlyph found = must(chain.fonts.resolve(chain.links[0], 0xE9));
    CHECK(found.font == chain.links[1]);
    CHECK(found.glyph == 0xE9);
}

TEST_CASE("offsets and carets count the text's own code units, whether it was composed or decomposed") {
    Chain chain({{U"ao\u0308\u00E9\uD55C"}});
    const std::string text = "e\xCC\x81\xC3\xB6\xE1\x84\x92\xE1\x85\xA1\xE1\x86\xAB"
                             "a"; // e U+0301, U+00F6, 3 jamo, a
    for (const gc::ShaperId shaper : chain.shapers) {
        Offsets offsets;
        for (const gc::PlacedGlyph& glyph : glyphs_of(chain.fonts, text, chain.style().shaper(shaper)))
            offsets.push_back(glyph.offset);
        CHECK(offsets == Offsets{0, 3, 3, 5, 14});
        gc::TextLayout layout;
        must(layout.lay_out(chain.fonts, text, chain.style().shaper(shaper)));
        CHECK(layout.cluster_count() == 4);
        Offsets stops;
        for (std::size_t at = 0; at < text.size(); at = layout.next_offset(at)) {
            CHECK(layout.caret(at).top.x == 10.0F * static_cast<float>(stops.size()));
            stops.push_back(at);
        }
        CHECK(stops == Offsets{0, 3, 5, 14});
    }
}

TEST_CASE("list_missing names what would show a box, and nothing that composes or decomposes") {
    Chain chain({{U"eox\u0308\u00E9"}});
    std::vector<std::pair<char32_t, std::size_t>> missing;
    const auto note = [&](char32_t codepoint, std::size_t offset) { missing.emplace_back(codepoint, offset); };
    CHECK(must(chain.fonts.list_missing(chain.links[0], u"e\u0301\u00F6x\u0301o\u0303\u2126", note)) == 3);
    CHECK(missing == decltype(missing){{0x301, 4}, {0x303, 6}, {0x2126, 7}});
}

TEST_CASE("a picture font composes too") {
    gc::Fonts fonts;
    const std::vector<std::uint8_t> sheet(16 * 8, 255);
    const auto grid =
        gc::GridFont({8, 8}).pixels({sheet.data(), 16, 8, 16, gc::PixelFormat::a8}).characters(U"e\u00E9");
    const gc::Font font = must(gc::load_grid(fonts, "", grid));
    for (const gc::ShaperId shaper : add_shapers(fonts)) {
        const Glyphs glyphs = glyphs_of(fonts, U"e\u0301", gc::Style(font, 8).shaper(shaper));
        REQUIRE(glyphs.size() == 1);
        CHECK(glyphs[0].glyph == 2);
    }
}

TEST_CASE("any text, its NFC and its NFD look the same through chains of fonts that lack different parts") {
    std::mt19937 random(15);
    for (int round = rounds(100); round > 0; --round) {
        const Text& family = families[static_cast<std::size_t>(round) % std::size(families)];
        std::vector<Repertoire> repertoires(1 + random() % 3);
        std::string shown;
        for (Repertoire& repertoire : repertoires) {
            const auto share = 2 + random() % 7;
            for (const char32_t codepoint : family + U' ') {
                if (random() % 10 < share) repertoire.characters += codepoint;
            }
            shown += in_hex(repertoire.characters) + "| ";
        }
        INFO(shown);
        Chain chain(repertoires);
        for (int texts = 0; texts < 10; ++texts) {
            const Text text = random_text(random, family);
            const gc::Style style = chain.style().wrap(texts % 2 == 0 ? 0 : 25).letter_spacing(texts % 3 == 0 ? 2 : 0);
            for (const gc::ShaperId shaper : chain.shapers)
                require_same_looks(chain.fonts, text, gc::Style(style).shaper(shaper));
        }
    }
}

TEST_CASE("any text, its NFC and its NFD look the same in real fonts") {
    gc::Fonts fonts;
    const gc::Font font = test::load(fonts, test::open_sans());
    for (const char* name :
         {"SansDevanagari", "SansBengali", "SansKannada", "SansHebrew", "SansArabic", "SerifTibetan"})
        must(fonts.add_fallback(font, test::load(fonts, test::noto(name))));
    must(fonts.add_fallback(font, test::load(fonts, test::dejavu_sans())));
    must(fonts.add_fallback(font, test::load(fonts, test::noto_cjk())));
    const std::vector<gc::ShaperId> shapers = add_shapers(fonts);
    std::mt19937 random(16);
    for (int round = rounds(100) * 4; round > 0; --round) {
        const Text text = U"T" + random_text(random, families[random() % std::size(families)]) + U"V";
        for (const gc::ShaperId shaper : shapers) require_same_looks(fonts, text, gc::Style(font, 20).shaper(shaper));
    }
}

TEST_CASE("a font is asked about a plain letter once, and about a cluster that repeats no more than for one") {
    gc::Fonts fonts;
    auto source = gc::make_owned<test::RepertoireSource>(fonts.allocator(), U"e\u00E9\u0305", false);
    const long& questions = source->questions;
    const gc::Style style(must(fonts.add("", std::move(source))), 16);
    must(gc::measure(fonts, U"e", style));
    const long for_one = questions;
    must(gc::measure(fonts, U"\u00E9e\u00E9", style));
    CHECK(questions == for_one + 1);
    must(gc::measure(fonts, U"e\u0301\u0305", style));
    const long for_a_cluster = questions;
    must(gc::measure(fonts, U"e\u0301\u0305e\u0301\u0305", style));
    CHECK(questions == for_a_cluster);
}

TEST_CASE("an endless pile of marks loses none, and costs a bounded number of questions for each") {
    gc::Fonts fonts;
    const Text marks = U"\u0305\u0316\u0334\u0345\u0327";
    auto source = gc::make_owned<test::RepertoireSource>(fonts.allocator(), U"x" + marks, false);
    const long& questions = source->questions;
    const gc::Style style(must(fonts.add("", std::move(source))), 16);
    std::mt19937 random(17);
    Text pile = U"x";
    while (pile.size() < 20000) pile += marks[random() % marks.size()];
    Text drawn;
    for (const gc::PlacedGlyph& glyph : glyphs_of(fonts, pile, style)) drawn += static_cast<char32_t>(glyph.glyph);
    std::sort(pile.begin(), pile.end());
    std::sort(drawn.begin(), drawn.end());
    CHECK((drawn == pile));
    CHECK(questions < 3 * 20000);
}

TEST_CASE("what Unicode shows as emoji comes from a colour font, unless U+FE0E follows") {
    Chain chain({plain_emoji, colour_emoji});
    chain.expect(U"\U0001F600\u26A1\u2615\U0001F44D", "1:1F600 1:26A1 1:2615 1:1F44D");
    chain.expect(U"\u26A1\uFE0E\U0001F44D\uFE0E", "0:26A1 1:1F44D");
    Chain({{U"a"}, {U"\u26BD"}, {U"\u26BD", true}}).expect(U"\u26BD", "2:26BD");
    Chain({plain_emoji, {U"\U0001F44D", true}}).expect(U"\u26A1", "0:26A1");
}

TEST_CASE("what Unicode shows as text stays plain, unless a selector, a skin tone or its sequence makes it an emoji") {
    Chain chain({plain_emoji, colour_emoji});
    chain.expect(U"1\u2764\u270C", "0:0031 0:2764 0:270C");
    chain.expect(U"\u2764\uFE0F1\uFE0F\u20E3", "1:2764 1:0031 1:20E3");
    chain.expect(U"\u270C\U0001F3FD", "1:270C 1:1F3FD");
    chain.expect(U"\U0001F3C3\u200D\u2642", "1:1F3C3 1:2642");
}

TEST_CASE("emoji stay plain while every page is A8, and turn to colour when a colour page is added") {
    Chain chain({plain_emoji, colour_emoji});
    gc::Batch batch;
    gc::Text kept(U"\u26A1", chain.style());
    const auto expect_width = [&](float width) {
        CHECK(must(gc::measure(chain.fonts, U"\u26A1", chain.style())).width == width);
        must(gc::draw(chain.cache, batch, U"\u26A1", {}, chain.style()));
        must(gc::draw_cached(chain.cache, batch, U"\u26A1", {}, chain.style()));
        must(kept.update(chain.cache, {}));
        batch.append(kept.batch());
        const std::vector<gc::Quad> quads = test::quads_of(batch);
        CHECK(quads.size() == 3);
        for (const gc::Quad& quad : quads) CHECK(quad.box.right - quad.box.left == width);
        CHECK(must(chain.cache.glyph(chain.links[0], 0x26A1, 16)).advance == width);
        batch.clear();
    };
    chain.expect(U"\u26A1", "1:26A1");
    must(chain.cache.add_page(gc::Page(64, 64).format(gc::PixelFormat::a8)));
    chain.expect(U"\u26A1\U0001F44D\u26A1\uFE0F", "0:26A1 1:1F44D 1:26A1");
    expect_width(10);
    must(chain.cache.add_page(gc::Page(64, 64)));
    expect_width(20);
    must(chain.cache.add_page(gc::Page(64, 64).format(gc::PixelFormat::a8)));
    expect_width(20);
}

TEST_CASE("a layout made before a page was added still draws, as it was measured") {
    Chain chain({plain_emoji, colour_emoji});
    gc::TextLayout layout;
    const auto expect_widths = [&](const std::vector<float>& expected) {
        std::vector<float> widths;
        const auto note = [&](const gc::Quad& quad) { widths.push_back(quad.box.width()); };
        must(gc::draw(chain.cache, note, layout, {}));
        CHECK(widths == expected);
        CHECK(layout.metrics().width == expected[0] + expected[1] + expected[2]);
    };
    const Text text = U"a\u26A1\u2615\u200D";
    must(layout.lay_out(chain.fonts, text, chain.style()));
    must(chain.cache.add_page(gc::Page(64, 64).format(gc::PixelFormat::a8)));
    expect_widths({10, 20, 20});
    must(layout.lay_out(chain.fonts, text, chain.style()));
    must(chain.cache.add_page(gc::Page(64, 64)));
    expect_widths({10, 10, 10});
    must(layout.lay_out(chain.fonts, text, chain.style()));
    expect_widths({10, 20, 20});
}

TEST_CASE("Noto Color Emoji gives the emoji that DejaVu Sans and Noto Sans CJK have as outlines") {
    gc::Fonts fonts;
    const gc::Font font = test::load(fonts, test::dejavu_sans());
    const gc::Font emoji =
        test::load(fonts, test::noto_emoji(), gc::FontOptions().image_decoder(gc::decode_with_stb_image));
    must(fonts.add_fallback(font, test::load(fonts, test::noto_cjk())));
    must(fonts.add_fallback(font, emoji));
    for (const gc::ShaperId shaper : add_shapers(fonts)) {
        for (const Text text : {U"\U0001F600", U"\u26A1", U"\u2615", U"\u26BD"}) {
            CHECK(glyphs_of(fonts, text, gc::Style(font, 20).shaper(shaper)).at(0).font == emoji);
            CHECK(glyphs_of(fonts, text + U"\uFE0E", gc::Style(font, 20).shaper(shaper)).at(0).font != emoji);
        }
    }
}

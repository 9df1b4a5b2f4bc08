// The HarfBuzz shaper by itself, against HarfBuzz and FriBidi used directly.
#include "support/fonts.hpp"
#include "support/kerning_comparison.hpp"
#include "support/pictures.hpp"

#include <glyphcache/ext/harfbuzz.hpp>

#include <doctest/doctest.h>

#include <limits>
#include <random>

namespace {

namespace gc = glyphcache;
using Levels = std::vector<std::uint8_t>;

Levels levels_of(const std::u32string& text, gc::Direction direction = gc::Direction::automatic) {
    Levels levels(text.size());
    levels.push_back((*gc::make_harfbuzz({}, gc::HarfBuzzOptions().direction(direction)))
                         ->resolve_levels(text, {levels.data(), text.size()}));
    return levels;
}

/// As levels_of, with the paragraph's level last.
Levels fribidi_levels(const std::u32string& text, FriBidiParType type) {
    const std::vector<FriBidiChar> characters(text.begin(), text.end());
    const auto length = static_cast<FriBidiStrIndex>(text.size());
    std::vector<FriBidiLevel> levels(text.size());
    REQUIRE(fribidi_log2vis(characters.data(), length, &type, nullptr, nullptr, nullptr, levels.data()) != 0);
    Levels out(levels.begin(), levels.end());
    out.push_back(type == FRIBIDI_PAR_RTL ? 1 : 0);
    return out;
}

/// One em is one unit. The letters a to z are glyphs 1 to 26, and "ab" is kerned.
class Alphabet : public test::TableSource {
public:
    Alphabet() : TableSource({}) {}
    gc::FontInfo info() override {
        gc::FontInfo info;
        info.units_per_em = 1;
        info.glyph_count = 27;
        info.has_kerning = true;
        return info;
    }
    gc::GlyphId glyph_id(char32_t codepoint) override { return codepoint >= 'a' ? codepoint - 'a' + 1 : 0; }
    float advance(gc::GlyphId glyph) override {
        return glyph == 26 ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(glyph) / 8;
    }
    float kerning(gc::GlyphId left, gc::GlyphId right) override { return left == 1 && right == 2 ? -0.0625F : 0; }
};

std::vector<gc::ShapedGlyph> shape(gc::Source& source, const std::u32string& text, bool right_to_left = false,
                                   bool kerning = true) {
    const gc::Owned<gc::Shaper> shaper = *gc::make_harfbuzz({});
    const gc::View<const gc::ShapedGlyph> glyphs =
        *shaper->shape({text, 0, text.size(), &source, 1, 0, right_to_left, kerning});
    return {glyphs.begin(), glyphs.end()};
}

} // namespace

TEST_CASE("embedding levels are FriBidi's, in short paragraphs and in those that go in pieces") {
    const std::vector<std::u32string> words{U"abc",
                                            U"\u05D0\u05D1",
                                            U"\u0627\u0644",
                                            U"12",
                                            U"\u0661",
                                            U" ",
                                            U" ",
                                            U", ",
                                            U"-",
                                            U"$",
                                            U"\u0301",
                                            U"(a)",
                                            U"(\u05D0 1)",
                                            U"[(\u05D0) b]",
                                            U"( )",
                                            U")",
                                            U"[ ) \u05D0 ]",
                                            U"\u2067a 1\u2069",
                                            U"\u2068\u05D0 b\u2069",
                                            U"\u202Ba.\u202C"};
    std::mt19937 random(7);
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        std::u32string text;
        for (int i = round % 10 == 0 ? 1500 : 1 + round % 9; i > 0; --i) text += words[random() % words.size()];
        REQUIRE(levels_of(text) == fribidi_levels(text, FRIBIDI_PAR_ON));
        REQUIRE(levels_of(text, gc::Direction::left_to_right) == fribidi_levels(text, FRIBIDI_PAR_LTR));
        REQUIRE(levels_of(text, gc::Direction::right_to_left) == fribidi_levels(text, FRIBIDI_PAR_RTL));
    }
}

TEST_CASE("a pair of brackets takes one direction") {
    // UAX #9, the first example of rule N0.
    CHECK(levels_of(U"\u05D0\u05D1(\u05D2\u05D3[&ef]!)gh") == Levels{1, 1, 1, 1, 1, 1, 1, 2, 2, 1, 1, 1, 2, 2, 1});
}

TEST_CASE("a paragraph of nothing but brackets keeps its direction past the limit") {
    std::u32string text = U"\u05D0";
    while (text.size() < 3 * gc::limits::bidi_brackets) text += U"()";
    CHECK(levels_of(text) == Levels(text.size() + 1, 1));
    CHECK(levels_of(U"") == Levels{0});
}

TEST_CASE("a source without tables is shaped by its own advances and kerning") {
    Alphabet source;
    const std::vector<gc::ShapedGlyph> glyphs = shape(source, U"abz~");
    REQUIRE(glyphs.size() == 4);
    CHECK(glyphs[0].advance == 0.0625F);
    CHECK(glyphs[1].advance == 0.25F);
    CHECK(glyphs[1].glyph == 2);
    CHECK(glyphs[2].advance == 0);
    CHECK(glyphs[3].glyph == 0);
    CHECK(shape(source, U"ab", false, false)[0].advance == 0.125F);
    CHECK(shape(source, U"ab", true)[0].advance == 0.125F);
    CHECK(shape(source, U"ba", true)[1].advance == 0.0625F);
}

TEST_CASE("an invisible character leaves no glyph, and its neighbours keep their clusters") {
    Alphabet source;
    for (const bool right_to_left : {false, true}) {
        const std::vector<gc::ShapedGlyph> glyphs = shape(source, U"\u200Bc\u200Bd", right_to_left);
        REQUIRE(glyphs.size() == 2);
        CHECK(glyphs[0].cluster == 1);
        CHECK(glyphs[1].cluster == 3);
    }
}

TEST_CASE("an endless pile of marks stays one cluster") {
    gc::Fonts fonts;
    const test::LoadedSource source(fonts, fonts.load_file("", test::dejavu_sans()));
    const std::size_t marks = 4 * gc::limits::shaped_marks;
    const std::vector<gc::ShapedGlyph> glyphs = shape(*source.operator->(), U"x" + std::u32string(marks, 0x301) + U"y");
    REQUIRE(glyphs.size() == marks + 2);
    CHECK(glyphs[marks].cluster == 0);
    CHECK(glyphs[marks].advance == 0);
    CHECK(glyphs[marks + 1].cluster == marks + 1);
}

TEST_CASE("a language that is no tag is refused") {
    gc::Fonts fonts;
    CHECK(test::fails_with(gc::add_harfbuzz(fonts, gc::HarfBuzzOptions().language("old norse")),
                           gc::Errc::invalid_value, "old norse"));
    CHECK(gc::add_harfbuzz(fonts, gc::HarfBuzzOptions().language("zh-Hant")));
}

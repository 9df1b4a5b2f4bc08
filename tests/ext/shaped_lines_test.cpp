// Shaped text that wraps, has spans or spacing, is revealed or is very long. Offsets count codepoints.
#include "support/counting_heap.hpp"
#include "support/plain_harfbuzz.hpp"
#include "support/repertoire_font.hpp"
#include "support/ruler_font.hpp"
#include "support/watched_shaper.hpp"

#include <glyphcache/ext/stb_image.hpp>

#include <doctest/doctest.h>

#include <random>

namespace {

namespace gc = glyphcache;
using test::PlacedGlyphs;
using test::PlainHarfBuzz;
using Ids = std::vector<gc::GlyphId>;
using Texts = std::vector<std::u32string>;

constexpr float size = 32;
constexpr gc::Colour red = gc::Colour::rgb(0xFF0000);

Ids ids_of(const PlacedGlyphs& glyphs) {
    Ids ids;
    for (const gc::PlacedGlyph& glyph : glyphs) ids.push_back(glyph.glyph);
    return ids;
}

std::u32string repeated(const std::u32string& text, std::size_t times) {
    std::u32string all;
    while (times-- > 0) all += text;
    return all;
}

struct Desk {
    Desk() { REQUIRE(cache.add_page(gc::Page(512, 512))); }

    gc::Style style_of(gc::Font font) const { return gc::Style(font, size).shaper(shaper); }
    gc::Style load(const std::string& path) {
        return style_of(*fonts.load_file("", path, gc::FontOptions().image_decoder(gc::decode_with_stb_image)));
    }
    PlacedGlyphs lay_out(const gc::RichText& text, const gc::Style& style) {
        REQUIRE(layout.lay_out(fonts, text, style));
        return test::glyphs_of(layout, fonts);
    }
    Texts lines_of(const std::u32string& text, const gc::Style& style) {
        lay_out(text, style);
        Texts lines;
        for (std::size_t i = 0; i < layout.metrics().lines; ++i)
            lines.push_back(text.substr(layout.line(i).begin, layout.line(i).end - layout.line(i).begin));
        return lines;
    }
    /// The place in the atlas and on the screen of each quad.
    std::vector<float> draw(const gc::RichText& text, const gc::Style& style, const gc::DrawOptions& options = {}) {
        std::vector<float> quads;
        const auto add = [&](const gc::Quad& quad) {
            quads.insert(quads.end(), {quad.uv.left, quad.uv.top, quad.box.left, quad.box.top});
        };
        REQUIRE(gc::require_complete(gc::draw(cache, add, text, {}, style, options)));
        return quads;
    }
    std::vector<gc::Tag> scripts_of(const std::u32string& text, const gc::Style& style) {
        log = {};
        lay_out(text, style);
        return log.scripts;
    }

    test::CountingHeap heap;
    test::ShaperLog log;
    gc::Cache cache{heap.allocator()};
    gc::Fonts& fonts = cache.fonts();
    gc::ShaperId shaper = test::add_watched_shaper(fonts, log, false);
    gc::TextLayout layout;
};

} // namespace

TEST_CASE("a glyph that follows an invisible character is not lost") {
    Desk desk;
    const std::pair<std::string, Texts> samples[] = {
        {test::noto("SansBengali"), {U"\u09B0\u200C\u09CD\u09AF\u09BE\u09AC", U"\u09B0\u200D\u09CD\u09AF\u09BE"}},
        {test::noto("SansMalayalam"), {U"\u0D28\u0D4D\u200C\u0D31\u0D46", U"\u0D15\u200C\u0D3F"}},
        {test::noto("SansMongolian"), {U"\u1828\u1820\u180E\u1820"}},
        {test::dejavu_sans(), {U"a\u200C\u0301b", U"a\u200B\u0301b", U"\u00AD\u0301"}}};
    for (const auto& sample : samples) {
        CAPTURE(sample.first);
        const gc::Style style = desk.load(sample.first);
        for (const std::u32string& text : sample.second)
            CHECK(test::same_shape(desk.lay_out(text, style), PlainHarfBuzz(sample.first, size).shape(text)));
    }
    CHECK(desk.lay_out(U"a\t\u0301\x01", desk.load(test::dejavu_sans())).size() == 2);
}

TEST_CASE("hyphens and spaces that a font lacks are stood in for as they are without a shaper") {
    Desk desk;
    for (const char32_t* characters : {U"ab- ", U"ab-"}) {
        const gc::Style style = desk.style_of(test::add_repertoire(desk.fonts, characters));
        const std::u32string text = U"a\u2010b\u2011a b\u00A0a";
        CHECK(test::same_shape(desk.lay_out(text, style), desk.lay_out(text, gc::Style(style).shaper({}))));
    }
}

TEST_CASE("letter spacing turns optional ligatures off, unless the shaper's options ask for them") {
    Desk desk;
    gc::Style style = desk.load(test::noto("Serif")).letter_spacing(10);
    CHECK(test::same_shape(desk.lay_out(U"office", style), desk.lay_out(U"office", gc::Style(style).shaper({}))));
    style.shaper(*gc::add_harfbuzz(desk.fonts, gc::HarfBuzzOptions().feature(gc::make_tag("liga"))));
    CHECK(desk.lay_out(U"office", style).size() == 4);

    style = desk.load(test::jetbrains_mono()).letter_spacing(3);
    CHECK(ids_of(desk.lay_out(U"a->b", style)) == ids_of(desk.lay_out(U"a->b", gc::Style(style).shaper({}))));
}

TEST_CASE("letter spacing goes between the words of a cursive script, and not inside them") {
    Desk desk;
    const std::pair<std::string, std::u32string> samples[] = {
        {test::noto("SansArabic"), U"\u0633\u064E\u0640\u0644\u0627\u0645"},
        {test::noto("SansSyriac"), U"\u072B\u0720\u0721"},
        {test::noto("SansNKo"), U"\u07D2\u07DE\u07CF"}};
    for (const auto& [path, word] : samples) {
        const gc::Style style = desk.load(path);
        const gc::Style spaced = gc::Style(style).letter_spacing(6);
        CHECK(test::same_shape(desk.lay_out(word, spaced), PlainHarfBuzz(path, size).shape(word)));
        const std::u32string two = std::u32string(word).append(U" ").append(word);
        CHECK(gc::measure(desk.fonts, two, spaced)->width ==
              doctest::Approx(gc::measure(desk.fonts, two, style)->width + 2 * 6));
    }
}

TEST_CASE("letter spacing lies between neighbours on the screen where the direction changes") {
    Desk desk;
    const gc::Style style = desk.load(test::dejavu_sans()).letter_spacing(6);
    for (const char32_t* text : {U"ab\u05D0\u05D1cd", U"\u05D0(ab 12)\u05D1", U"a\u05D0 12 \u05D1"}) {
        PlacedGlyphs glyphs = desk.lay_out(text, style);
        std::sort(glyphs.begin(), glyphs.end(), [](auto& a, auto& b) { return a.position.x < b.position.x; });
        for (std::size_t i = 1; i < glyphs.size(); ++i)
            CHECK(glyphs[i].position.x == doctest::Approx(glyphs[i - 1].position.x + glyphs[i - 1].advance + 6));
    }
}

TEST_CASE("a line that breaks inside a programming font's arrow shows both its parts") {
    Desk desk;
    const gc::Style style = desk.load(test::jetbrains_mono()).wrap(110);
    CHECK(desk.lines_of(U"node->next", style) == Texts{U"node-", U">next"});
    CHECK(ids_of(desk.lay_out(U"node->next", style)) ==
          ids_of(desk.lay_out(U"node->next", gc::Style(style).shaper({}))));
}

TEST_CASE("a soft hyphen inside a ligature is a place to break") {
    Desk desk;
    const gc::Style style = desk.load(test::noto("Serif"));
    const std::u32string word = U"dif\u00ADfi\u00ADcult";
    CHECK(desk.lines_of(word, gc::Style(style).wrap(60)) == Texts{U"dif\u00AD", U"fi\u00AD", U"cult"});
    const PlainHarfBuzz reference(test::noto("Serif"), size);
    CHECK(ids_of(test::glyphs_of(desk.layout, desk.fonts)) == ids_of(reference.shape(U"dif-fi-cult")));
    CHECK(test::same_shape(desk.lay_out(word, style), reference.shape(word)));
}

TEST_CASE("every line is its own text shaped in its context, fits, and takes every word that would fit") {
    const std::pair<std::string, Texts> samples[] = {
        {test::noto("Serif"), {U"office", U"dif\u00ADfi\u00ADcult", U"AVATAR", U"T-V", U"f\u200Bfi", U"waffle", U"A"}},
        {test::jetbrains_mono(), {U"node->next", U"a-->b", U"x!=y", U"<|>", U"a//b", U"|->"}},
        {test::noto("SansArabic"),
         {U"\u0627\u0644\u0633\u064E\u0644\u0627\u0645", U"\u0645\u0633\u062A\u00AD\u0634\u0641\u0649"}},
        {test::noto("NastaliqUrdu"), {U"\u0646\u0633\u062A\u0639\u0644\u06CC\u0642", U"\u0627\u0631\u062F\u0648"}},
        {test::noto("SansKhmer"),
         {U"\u1781\u17D2\u1798\u17C2\u179A\u1797\u17B6\u179F\u17B6", U"\u1780\u200B\u1796\u17BB"}},
        {test::noto("SansDevanagari"), {U"\u0939\u093F\u0928\u094D\u0926\u0940", U"\u0915\u0930\u094D\u092E"}}};
    std::mt19937 random(5);
    for (const auto& sample : samples) {
        CAPTURE(sample.first);
        Desk desk;
        const PlainHarfBuzz reference(sample.first, size);
        const gc::Style style = desk.load(sample.first);
        for (int round = 0; round < 40; ++round) {
            CAPTURE(round);
            std::u32string text;
            for (int word = 0; word < 12; ++word) text += sample.second[random() % sample.second.size()] + U" ";
            const float wrap = 70 + static_cast<float>(random() % 300);
            desk.lay_out(text, gc::Style(style).wrap(wrap).max_lines(round % 3).ellipsis(true));
            CHECK(reference.agrees_with_lines(text, desk.layout, desk.fonts));
            CHECK(desk.layout.metrics().width <= wrap);
            for (std::size_t index = 0; index + 1 < desk.layout.metrics().lines; ++index) {
                const gc::TextLine line = desk.layout.line(index);
                const std::size_t word_end = text.find(' ', line.end);
                float width = 0;
                for (const gc::PlacedGlyph& glyph : reference.shape(text, line.begin, word_end + 1))
                    width += glyph.offset < word_end ? glyph.advance : 0;
                CHECK(width > wrap - 0.01F);
            }
        }
    }
}

TEST_CASE("in a font with nothing to shape, lines and carets are the same with and without a shaper") {
    Desk desk;
    const gc::Style plain(test::add_ruler(desk.fonts), 20);
    const Texts pieces{U"a", U"ii",     U"W",  U"word", U" ",      U" ",     U"   ",
                       U"-", U"\u00AD", U"\t", U"\n",   U"\u200B", U"\u4E00"};
    std::mt19937 random(11);
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        std::u32string text;
        for (int count = round % 50; count > 0; --count) text += pieces[random() % pieces.size()];
        gc::Style style = gc::Style(plain).wrap(static_cast<float>(random() % 8 * 17)).max_lines(round % 4);
        style.ellipsis(round % 3 == 0).letter_spacing(round % 5 == 4 ? 1.0F : 0.0F);
        std::vector<std::vector<float>> results;
        for (const gc::ShaperId shaper : {gc::ShaperId::none, desk.shaper}) {
            const gc::Span spans[] = {{text.size() / 3, text.size() / 2, gc::Style(style).shaper(shaper).size(30)}};
            std::vector<float>& result = results.emplace_back();
            for (const gc::PlacedGlyph& glyph : desk.lay_out({text, spans}, style.shaper(shaper)))
                result.insert(result.end(), {static_cast<float>(glyph.glyph), glyph.position.x, glyph.position.y});
            for (std::size_t at = 0; at <= text.size(); ++at) result.push_back(desk.layout.caret(at).top.x);
            result.insert(result.end(), {desk.layout.metrics().width, static_cast<float>(desk.layout.cluster_count()),
                                         static_cast<float>(desk.layout.metrics().truncated)});
        }
        REQUIRE(std::equal(results[0].begin(), results[0].end(), results[1].begin(), results[1].end(),
                           [](float a, float b) { return std::abs(a - b) < 0.01F; }));
    }
}

TEST_CASE("a span parts a ligature that it ends in, and leaves kerning and other ligatures alone") {
    Desk desk;
    const PlainHarfBuzz reference(test::noto("Sans"), size);
    gc::Style style = desk.load(test::noto("Sans")).colour_mode(gc::ColourMode::tinted);
    const gc::Span of[] = {{0, 2, gc::Style(style).colour(red)}};
    Ids expected = ids_of(reference.shape(U"of"));
    for (const gc::GlyphId glyph : ids_of(reference.shape(U"fice"))) expected.push_back(glyph);
    CHECK(ids_of(desk.lay_out({U"office", of}, style)) == expected);
    int red_quads = 0;
    REQUIRE(gc::draw(
        desk.cache, [&](const gc::Quad& quad) { red_quads += quad.colour == red; }, {U"office", of}, {}, style));
    CHECK(red_quads == 2);
    CHECK(test::same_shape(desk.lay_out({U"ATo fit", of}, style), reference.shape(U"ATo fit")));
    const gc::Span unchanged[] = {{0, 2, style}};
    CHECK(test::same_shape(desk.lay_out({U"office", unchanged}, style), reference.shape(U"office")));

    style = desk.load(test::jetbrains_mono());
    const gc::Span hyphen[] = {{0, 2, gc::Style(style).colour(red)}};
    CHECK(ids_of(desk.lay_out({U"a->b", hyphen}, style)) == ids_of(desk.lay_out(U"a->b", gc::Style(style).shaper({}))));
}

TEST_CASE("the typewriter shows a ligature a letter at a time") {
    Desk desk;
    const gc::Style style = desk.load(test::noto("Sans")).outline(gc::Outline(1));
    const gc::Style unshaped = gc::Style(style).shaper({});
    const std::u32string text = U"fin\noffice";
    CHECK(desk.draw(text, style, gc::DrawOptions().reveal(1)) == desk.draw(U"f", unshaped));
    CHECK(desk.draw(text, style, gc::DrawOptions().reveal(6)) == desk.draw(U"fin\nof", style));
    CHECK(desk.draw(text, style, gc::DrawOptions().reveal(7)).size() == 2 * 5 * 4);
    CHECK(desk.draw(text, style, gc::DrawOptions().reveal(8)) == desk.draw(U"fin\noffi", style));

    // Lam and alef are one glyph here. The lam alone has the form that joins what follows.
    const gc::Style arabic = desk.load(test::dejavu_sans());
    REQUIRE(desk.lay_out(U"\u0644\u0627", arabic).size() == 1);
    const std::vector<float> lam = desk.draw(U"\u0644\u0627", arabic, gc::DrawOptions().reveal(1));
    REQUIRE(lam.size() == 4);
    CHECK(lam[0] == desk.draw(U"\u0644\u200D", arabic)[0]);
}

TEST_CASE("runs are split by script as UAX #24 describes") {
    Desk desk;
    const gc::Style style = desk.style_of(test::add_ruler(desk.fonts));
    const auto scripts = [](std::initializer_list<const char*> codes) {
        std::vector<gc::Tag> tags;
        for (const char* code : codes) tags.push_back(gc::make_tag({code[0], code[1], code[2], code[3], '\0'}));
        return tags;
    };
    CHECK(desk.scripts_of(U"12 abc, \u0430\u0431!", style) == scripts({"Latn", "Cyrl"}));
    CHECK(desk.scripts_of(U"a (\u0430) ", style) == scripts({"Latn", "Cyrl", "Latn"}));
    CHECK(desk.scripts_of(U"\u30A8\u30E9\u30FC\u3067\u3059\u3002", style) == scripts({"Kana"}));
    CHECK(desk.scripts_of(U"a\u30FC\u3067", style) == scripts({"Latn", "Hira"}));
    CHECK(desk.scripts_of(U"\u0995\u0964 \u0915", style) == scripts({"Beng", "Deva"}));
    CHECK(desk.scripts_of(U"x \u25CC\u093F", style) == scripts({"Latn", "Deva"}));
    CHECK(desk.scripts_of(U"1 + 2", style) == std::vector<gc::Tag>{0});
}

TEST_CASE("kanas kern with each other, a dotted circle takes its mark's script, and emoji take none") {
    Desk desk;
    const std::u32string kanas = U"\u30A8\u30E9\u30FC\u3067\u3059";
    CHECK(test::same_shape(desk.lay_out(kanas, desk.load(test::noto_cjk())),
                           PlainHarfBuzz(test::noto_cjk(), size).shape(kanas)));

    const PlacedGlyphs after_x = desk.lay_out(U"x \u25CC\u093F", desk.load(test::noto("SansDevanagari")));
    CHECK(test::same_shape({after_x.begin() + 2, after_x.end()},
                           PlainHarfBuzz(test::noto("SansDevanagari"), size).shape(U"\u25CC\u093F")));

    const gc::Style khmer = desk.load(test::noto("SansKhmer"));
    REQUIRE(desk.fonts.add_fallback(khmer.font(), desk.load(test::noto_emoji()).font()));
    const PlainHarfBuzz emoji(test::noto_emoji(), size);
    for (const std::u32string sequence : {U"\U0001F1EB\U0001F1F7", U"\u2764\uFE0F\u200D\U0001F525", U"1\uFE0F\u20E3"})
        CHECK(desk.lay_out(U"\u1781\u17D2\u1798\u17C2\u179A " + sequence, khmer).back().glyph ==
              emoji.shape(sequence).at(0).glyph);
}

TEST_CASE("a line separator keeps the paragraph's direction, and a paragraph separator does not") {
    Desk desk;
    const gc::Style style = desk.load(test::dejavu_sans());
    const auto ends_at_left = [&](const std::u32string& text) {
        const PlacedGlyphs glyphs = desk.lay_out(text, style);
        return glyphs.back().position.x < glyphs[glyphs.size() - 2].position.x;
    };
    CHECK(ends_at_left(U"\u05D0\u05D1\u2028ab!"));
    CHECK(ends_at_left(U"a\n\u05D0\u2028\u2028ab!"));
    CHECK_FALSE(ends_at_left(U"\u05D0\u05D1\u2029ab!"));
    CHECK_FALSE(ends_at_left(U"\u05D0\u2028\u05D1\nab!"));

    // The clip hides the line that decides the direction.
    const std::u32string text = U"\u05D0" + repeated(U"\u2028ab!", 40);
    const gc::DrawOptions clip = gc::DrawOptions().clip({0, 1000, 500, 1100});
    const std::vector<float> seen = desk.draw(text, style, clip);
    CHECK_FALSE(seen.empty());
    CHECK(seen == desk.draw(text, style, gc::DrawOptions(clip).reveal(text.size())));
}

TEST_CASE("a run that HarfBuzz is given in pieces has the glyphs of the whole") {
    Desk desk;
    const std::pair<std::string, std::u32string> samples[] = {{test::noto("Serif"), U"The office, AVATAR. "},
                                                              {test::noto("Serif"), U"AV"},
                                                              {test::noto("SansArabic"), U"\u0628\u064E\u062A"},
                                                              {test::noto("SansThai"), U"\u0E19\u0E49\u0E33"}};
    for (const auto& [path, word] : samples) {
        const std::u32string text = repeated(word, 3 * gc::limits::shaped_characters / word.size());
        const PlacedGlyphs glyphs = desk.lay_out(text, desk.load(path));
        const PlacedGlyphs expected = PlainHarfBuzz(path, size).shape(text);
        CHECK(ids_of(glyphs) == ids_of(expected));
        CHECK(glyphs.back().position.x == doctest::Approx(expected.back().position.x).epsilon(1e-5));
    }
}

TEST_CASE("wrapping shapes each character only a few times, even where no break is safe") {
    Desk desk;
    const gc::Style style = desk.load(test::noto("Serif")).wrap(400);
    for (const std::u32string word : {U"AV", U"office ", U"f\u00AD", U" ", U"\u200B", U"\u0301"}) {
        const std::u32string text = repeated(word, 6000 / word.size());
        desk.log = {};
        desk.lay_out(text, style);
        CHECK(desk.log.characters < 8 * text.size());
    }
}

TEST_CASE("what max_lines or a clip hides of a huge paragraph is neither shaped nor kept") {
    Desk desk;
    const gc::Style style = desk.load(test::dejavu_sans());
    const std::u32string words = U"office \u05D0\u05D1 \u05D2\u05D3 waffle ";
    const std::u32string start = repeated(words, 40);
    const std::u32string huge = repeated(words, 20000);
    const gc::DrawOptions clip = gc::DrawOptions().clip({0, 0, 400, 100});
    const std::pair<gc::Style, gc::DrawOptions> ways[] = {{gc::Style(style).wrap(300).max_lines(2).ellipsis(true), {}},
                                                          {gc::Style(style).wrap(300), clip},
                                                          {style, clip}};
    for (const auto& [way, options] : ways) {
        REQUIRE(desk.layout.lay_out(desk.fonts, start, way));
        std::vector<float> expected;
        const auto add = [&](const gc::Quad& quad) {
            expected.insert(expected.end(), {quad.uv.left, quad.uv.top, quad.box.left, quad.box.top});
        };
        REQUIRE(gc::draw(desk.cache, add, desk.layout, {}, options));
        const std::size_t held = desk.heap.bytes;
        desk.log = {};
        CHECK(desk.draw(huge, way, options) == expected);
        CHECK(desk.log.characters < 2000);
        CHECK(desk.heap.bytes < held + 600000);
    }
}

TEST_CASE("the working memory of a long shaped text is given back, the shaper's too") {
    Desk desk;
    const gc::Style style = desk.load(test::dejavu_sans());
    desk.draw(U"office ", style);
    const std::size_t held = desk.heap.bytes;
    REQUIRE(gc::measure(desk.fonts, repeated(U"office ", 5000), style));
    CHECK(desk.heap.bytes > held + 1000000);
    for (int frame = 0; frame < 8; ++frame) desk.cache.end_frame();
    CHECK(desk.heap.bytes < held + 20000);
    CHECK(desk.log.releases == 1);
}

// Shaped text through the whole layout, against HarfBuzz and FriBidi used directly. Offsets count codepoints.
#include "support/fonts.hpp"

#include <glyphcache/ext/freetype.hpp>
#include <glyphcache/ext/harfbuzz.hpp>
#include <glyphcache/ext/stb_image.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

namespace {

namespace gc = glyphcache;
using gc::make_tag;
using Glyphs = std::vector<gc::PlacedGlyph>;
using Offsets = std::vector<std::size_t>;

constexpr float size = 32;
constexpr const char32_t* arabic = U"\u0627\u0644\u0633\u064E\u0651\u0644\u064E\u0627\u0645\u064F "
                                   U"\u0639\u064E\u0644\u064E\u064A\u0652\u0643\u064F\u0645\u0652";
constexpr const char32_t* hebrew = U"\u05E9\u05B8\u05C1\u05DC\u05D5\u05B9\u05DD \u05E2\u05D5\u05B9\u05DC\u05B8\u05DD";
constexpr const char32_t* devanagari =
    U"\u0939\u093F\u0928\u094D\u0926\u0940 \u0915\u094D\u0937\u0924\u094D\u0930\u093F\u092F \u0915\u0930\u094D\u092E";
constexpr const char32_t* thai = U"\u0E19\u0E49\u0E33\u0E17\u0E35\u0E48\u0E1B\u0E39\u0E48\u0E0D\u0E38";
constexpr const char32_t* family = U"\U0001F468\u200D\U0001F469\u200D\U0001F467";
constexpr const char32_t* mixed =
    U"abc \u05D0\u05D1\u05D2 123 \u05D3\u05D4 (def) \u05D5\u05D6, 4.5 gh! \u05D7\u05D8 (\u05D9\u05DB) ij";

struct Reference {
    std::string feature = {};
    std::string language = {};
    float weight = 0;
};

/// HarfBuzz's own result from the font's file, in logical order.
Glyphs harfbuzz_glyphs(const std::string& path, const std::u32string& text, const Reference& reference = {}) {
    hb_blob_t* blob = hb_blob_create_from_file(path.c_str());
    hb_face_t* face = hb_face_create(blob, 0);
    hb_font_t* font = hb_font_create(face);
    const hb_variation_t weight = {make_tag("wght"), reference.weight};
    if (reference.weight != 0) hb_font_set_variations(font, &weight, 1);
    hb_buffer_t* buffer = hb_buffer_create();
    const std::vector<std::uint32_t> codepoints(text.begin(), text.end());
    hb_buffer_add_utf32(buffer, codepoints.data(), static_cast<int>(codepoints.size()), 0, -1);
    hb_buffer_set_language(
        buffer, hb_language_from_string(reference.language.empty() ? "und" : reference.language.c_str(), -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_feature_t feature;
    hb_shape(font, buffer, &feature, hb_feature_from_string(reference.feature.c_str(), -1, &feature) != 0 ? 1 : 0);

    const float scale = size / static_cast<float>(hb_face_get_upem(face));
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, nullptr);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
    Glyphs glyphs(hb_buffer_get_length(buffer));
    int pen = 0;
    for (std::size_t i = 0; i < glyphs.size(); pen += places[i++].x_advance) {
        glyphs[i].offset = infos[i].cluster;
        glyphs[i].glyph = infos[i].codepoint;
        glyphs[i].position = {static_cast<float>(pen + places[i].x_offset) * scale,
                              static_cast<float>(-places[i].y_offset) * scale};
    }
    if (hb_buffer_get_direction(buffer) == HB_DIRECTION_RTL) std::reverse(glyphs.begin(), glyphs.end());
    hb_buffer_destroy(buffer);
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return glyphs;
}

void check_same(const Glyphs& actual, const Glyphs& expected) {
    REQUIRE(actual.size() == expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
        CAPTURE(i);
        CHECK(actual[i].glyph == expected[i].glyph);
        CHECK(actual[i].offset == expected[i].offset);
        CHECK(std::abs(actual[i].position.x - expected[i].position.x) < 0.001F);
        CHECK(std::abs(actual[i].position.y - expected[i].position.y) < 0.001F);
    }
}

/// The offsets of one line of a paragraph, from left to right, without spaces.
Offsets fribidi_order(const std::u32string& paragraph, gc::TextLine line) {
    const std::vector<FriBidiChar> text(paragraph.begin(), paragraph.end());
    const auto length = static_cast<FriBidiStrIndex>(text.size());
    std::vector<FriBidiCharType> types(text.size());
    std::vector<FriBidiBracketType> brackets(text.size());
    std::vector<FriBidiLevel> levels(text.size());
    std::vector<FriBidiStrIndex> order(text.size());
    std::iota(order.begin(), order.end(), 0);
    fribidi_get_bidi_types(text.data(), length, types.data());
    fribidi_get_bracket_types(text.data(), length, types.data(), brackets.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    REQUIRE(fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &direction, levels.data()) != 0);
    REQUIRE(fribidi_reorder_line(0, types.data(), static_cast<int>(line.end - line.begin), static_cast<int>(line.begin),
                                 direction, levels.data(), nullptr, order.data()) != 0);
    Offsets offsets;
    for (std::size_t i = line.begin; i < line.end; ++i) {
        if (const auto offset = static_cast<std::size_t>(order[i]); text[offset] != ' ') offsets.push_back(offset);
    }
    return offsets;
}

struct Desk {
    explicit Desk(const gc::HarfBuzzOptions& options = {}) : shaper(*gc::add_harfbuzz(fonts, options)) {}

    gc::Font load(const std::string& path, const char* name = "") {
        return *fonts.load_file(name, path, gc::FontOptions().image_decoder(gc::decode_with_stb_image));
    }
    [[nodiscard]] gc::Style style(gc::Font font) const {
        return gc::Style(font, size).shaper(shaper).anchor(gc::Anchor::baseline);
    }
    Glyphs lay_out(const gc::RichText& text, const gc::Style& with) {
        REQUIRE(layout.lay_out(fonts, text, with));
        Glyphs glyphs;
        layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) { glyphs.push_back(glyph); });
        return glyphs;
    }
    Glyphs lay_out(const gc::RichText& text, gc::Font font) { return lay_out(text, style(font)); }

    gc::Cache cache;
    gc::Fonts& fonts = cache.fonts();
    gc::ShaperId shaper;
    gc::TextLayout layout;
};

class CountingShaper : public gc::Shaper {
public:
    explicit CountingShaper(int& runs) : runs_(runs) {}
    gc::Result<gc::View<const gc::ShapedGlyph>> shape(const gc::ShapingRun& run) override {
        ++runs_;
        return harfbuzz_->shape(run);
    }
    void forget(std::uint64_t source_id) override { harfbuzz_->forget(source_id); }

private:
    int& runs_;
    gc::Owned<gc::Shaper> harfbuzz_ = *gc::make_harfbuzz({});
};

} // namespace

TEST_CASE("glyphs and positions are HarfBuzz's own, in fonts of either source") {
    const std::pair<std::string, std::u32string> samples[] = {
        {test::dejavu_serif(), U"The office's first waffle. AVATAR x\u0301\u0323"},
        {test::cantarell(), U"fluffy e\u0301"},
        {test::noto("SansArabic"), arabic},
        {test::noto("NastaliqUrdu"), arabic},
        {test::noto("SansHebrew"), hebrew},
        {test::noto("SansDevanagari"), devanagari},
        {test::noto("SansThai"), thai},
        {test::noto_cjk(), U"\u845B\U000E0100\u845B\U000E0101"},
        {test::noto_emoji(), family + std::u32string(U"\U0001F1EF\U0001F1F5\U0001F44D\U0001F3FD")}};
    for (const auto& sample : samples) {
        CAPTURE(sample.first);
        Desk desk;
        const Glyphs expected = harfbuzz_glyphs(sample.first, sample.second);
        check_same(desk.lay_out(sample.second, desk.load(sample.first)), expected);
        check_same(desk.lay_out(sample.second, *gc::load_freetype_file(desk.fonts, "", sample.first)), expected);
    }
}

TEST_CASE("a variable font is shaped at its own place on the axes") {
    Desk desk;
    const std::u32string text = U"AVATAR To, yr. x\u0301";
    for (const float weight : {100.0F, 400.0F, 555.0F, 900.0F}) {
        const gc::Font font = *gc::load_freetype_file(desk.fonts, "inter", test::inter_variable(),
                                                      gc::FreeTypeOptions().axis(make_tag("wght"), weight));
        check_same(desk.lay_out(text, font), harfbuzz_glyphs(test::inter_variable(), text, {"", "", weight}));
    }
}

TEST_CASE("features, language and the style's kerning reach HarfBuzz") {
    const std::string path = test::noto("Serif");
    const auto differs_as_in_harfbuzz = [&](const gc::HarfBuzzOptions& options, bool kerning,
                                            const std::u32string& text, const Reference& reference) {
        Desk desk(options);
        const Glyphs glyphs = desk.lay_out(text, desk.style(desk.load(path)).kerning(kerning));
        check_same(glyphs, harfbuzz_glyphs(path, text, reference));
        const gc::PlacedGlyph usual = harfbuzz_glyphs(path, text).back();
        return glyphs.back().glyph != usual.glyph || std::abs(glyphs.back().position.x - usual.position.x) > 0.1F;
    };
    CHECK(differs_as_in_harfbuzz(gc::HarfBuzzOptions().feature(make_tag("liga"), 0), true, U"fi", {"-liga"}));
    CHECK(differs_as_in_harfbuzz(gc::HarfBuzzOptions().feature(make_tag("smcp")), true, U"ab", {"smcp"}));
    CHECK(differs_as_in_harfbuzz(gc::HarfBuzzOptions().language("sr"), true, U"\u0431", {"", "sr"}));
    CHECK(differs_as_in_harfbuzz({}, false, U"AV", {"-kern"}));
}

TEST_CASE("mixed directions have FriBidi's order on every line, however it wraps") {
    Desk desk;
    const gc::Font font = desk.load(test::dejavu_sans());
    for (const std::u32string& text : {std::u32string(mixed), U"\u05EA " + std::u32string(mixed)}) {
        for (const float wrap : {0.0F, 100.0F, 170.0F, 260.0F, 400.0F}) {
            CAPTURE(wrap);
            Glyphs glyphs = desk.lay_out(text, desk.style(font).wrap(wrap));
            std::sort(glyphs.begin(), glyphs.end(),
                      [](const auto& a, const auto& b) { return a.position.x < b.position.x; });
            std::vector<Offsets> lines(desk.layout.metrics().lines);
            for (const gc::PlacedGlyph& glyph : glyphs) {
                if (text[glyph.offset] == ' ') continue;
                lines[glyph.line].push_back(glyph.offset);
                CHECK(glyph.position.x > -0.001F);
                CHECK(glyph.position.x + glyph.advance < desk.layout.line(glyph.line).box.right + 0.001F);
            }
            CHECK((lines.size() > 1) == (wrap > 0));
            for (std::size_t i = 0; i < lines.size(); ++i) CHECK(lines[i] == fribidi_order(text, desk.layout.line(i)));
        }
    }
}

TEST_CASE("brackets are mirrored in right-to-left text, and the paragraph's direction can be set") {
    Desk desk(gc::HarfBuzzOptions().direction(gc::Direction::right_to_left));
    const gc::Font font = desk.load(test::dejavu_sans());
    CHECK(desk.lay_out(U"(\u05D0)", font)[0].glyph == desk.fonts.resolve(font, ')')->glyph);
    CHECK(desk.lay_out(U"ab!", font)[2].position.x == 0);
}

TEST_CASE("each script is shaped in its own fallback, and a cluster stays in one font") {
    Desk desk;
    const gc::Font font = desk.load(test::open_sans());
    const std::pair<std::string, std::u32string> parts[] = {{test::noto("SansDevanagari"), U"\u0915\u094D\u0937\u093F"},
                                                            {test::noto("SansThai"), thai},
                                                            {test::noto("SansArabic"), U"\u0633\u0644\u0627\u0645"},
                                                            {test::noto_emoji(), family},
                                                            {test::dejavu_sans(), U"x\u20D7"}};
    std::u32string text = U"a ";
    std::vector<gc::Font> fallbacks;
    for (const auto& [path, word] : parts) {
        REQUIRE(desk.fonts.add_fallback(font, fallbacks.emplace_back(desk.load(path))));
        text += word + U" ";
    }
    const Glyphs glyphs = desk.lay_out(text, font);
    for (std::size_t i = 0; i < fallbacks.size(); ++i) {
        CAPTURE(parts[i].first);
        const Glyphs expected = harfbuzz_glyphs(parts[i].first, parts[i].second);
        Glyphs own;
        std::copy_if(glyphs.begin(), glyphs.end(), std::back_inserter(own),
                     [&](const auto& glyph) { return glyph.font == fallbacks[i]; });
        REQUIRE_FALSE(own.empty());
        const float start = own[0].position.x - expected[0].position.x;
        for (gc::PlacedGlyph& glyph : own) {
            glyph.offset -= text.find(parts[i].second);
            glyph.position.x -= start;
        }
        check_same(own, expected);
    }
}

TEST_CASE("a span of colour leaves letters joined, and a span of size keeps their forms") {
    Desk desk;
    const std::u32string word = U"\u0628\u064A\u062A";
    const gc::Font font = desk.load(test::noto("SansArabic"));
    const Glyphs expected = harfbuzz_glyphs(test::noto("SansArabic"), word);
    gc::Span middle[] = {{1, 2, desk.style(font).colour(gc::Colour::rgb(0xFF0000))}};
    check_same(desk.lay_out({word, middle}, font), expected);
    middle[0].style.size(2 * size);
    const Glyphs glyphs = desk.lay_out({word, middle}, font);
    REQUIRE(glyphs.size() == expected.size());
    for (std::size_t i = 0; i < glyphs.size(); ++i) CHECK(glyphs[i].glyph == expected[i].glyph);
    CHECK(glyphs[0].position.x > expected[0].position.x + 5);
}

TEST_CASE("the caret stops inside a ligature, but a line never breaks there") {
    Desk desk;
    const gc::Font font = desk.load(test::dejavu_sans());
    const Glyphs glyphs = desk.lay_out(U"offix", font);
    REQUIRE(glyphs.size() == 3);
    for (std::size_t part = 0; part <= 3; ++part) {
        const gc::Caret caret = desk.layout.caret(1 + part);
        CHECK(caret.top.x == doctest::Approx(glyphs[1].position.x + glyphs[1].advance * static_cast<float>(part) / 3));
        CHECK(desk.layout.offset_at(caret.top) == 1 + part);
        CHECK(desk.layout.next_offset(part) == part + 1);
    }
    desk.lay_out(U"offix", desk.style(font).wrap(1));
    REQUIRE(desk.layout.metrics().lines == 3);
    CHECK(desk.layout.line(2).begin == 4);

    desk.lay_out(family, desk.load(test::noto_emoji()));
    CHECK(desk.layout.next_offset(0) == 5);
}

TEST_CASE("the caret moves leftwards through right-to-left text") {
    Desk desk;
    const gc::Font font = desk.load(test::dejavu_sans());
    for (const char32_t* text : {hebrew, arabic}) {
        desk.lay_out(text, font);
        const std::size_t end = std::u32string(text).size();
        CHECK(desk.layout.caret(0).top.x == doctest::Approx(desk.layout.metrics().width));
        CHECK(desk.layout.caret(end).top.x == doctest::Approx(0));
        for (std::size_t at = 0; at < end; at = desk.layout.next_offset(at)) {
            CHECK(desk.layout.caret(desk.layout.next_offset(at)).top.x < desk.layout.caret(at).top.x);
            CHECK(desk.layout.offset_at(desk.layout.caret(at).top) == at);
        }
    }
    // The selection of "b" and the first Hebrew letter lies in two places.
    const Glyphs glyphs = desk.lay_out(U"ab\u05D0\u05D1", font);
    std::vector<float> lefts;
    desk.layout.for_each_rectangle(1, 3, [&](gc::Box box) { lefts.push_back(box.left); });
    CHECK(lefts == std::vector<float>{glyphs[1].position.x, glyphs[2].position.x});
}

TEST_CASE("retained text is shaped again only when it or its font changes") {
    Desk desk;
    int runs = 0;
    const gc::ShaperId counting = *desk.fonts.add_shaper(gc::make_owned<CountingShaper>({}, runs));
    REQUIRE(desk.cache.add_page(gc::Page(128, 128)));
    const gc::Font font = desk.load(test::dejavu_sans(), "body");
    gc::Text text("office", gc::Style(font, size).shaper(counting));
    for (int frame = 0; frame < 5; ++frame) {
        text.set_text("office");
        REQUIRE(desk.cache.set_scale(frame < 3 ? 1 : 1.5F));
        CHECK(text.update(desk.cache, {static_cast<float>(frame), 0})->quads == 4);
        for (char32_t letter = 'A'; letter <= 'Z'; ++letter) {
            desk.cache.end_frame();
            REQUIRE(desk.cache.glyph(font, letter, 60));
        }
        desk.cache.end_frame();
    }
    CHECK(desk.cache.statistics().evicted > 100);
    CHECK(runs == 1);
    desk.load(test::dejavu_serif(), "body");
    REQUIRE(text.update(desk.cache, {}));
    CHECK(runs == 2);
    text.set_text("waffle");
    REQUIRE(text.update(desk.cache, {}));
    CHECK(runs == 3);
}

TEST_CASE("a pixel font is spaced alike with and without the shaper") {
    Desk desk;
    const gc::Font font =
        *gc::load_freetype_file(desk.fonts, "", test::font_path("opentype/terminus/terminus-normal.otb"));
    check_same(desk.lay_out(U"Score 12", font), desk.lay_out(U"Score 12", desk.style(font).shaper(gc::ShaperId::none)));
}

// Bold and italic in a style: from axes, from a family, and by synthesis.
#include "support/placed_glyphs.hpp"

#include <glyphcache/ext/freetype.hpp>
#include <glyphcache/ext/harfbuzz.hpp>

#include FT_SYNTHESIS_H

#include <set>

using namespace test;

namespace {

gc::Font load_dejavu(gc::Fonts& fonts, const std::string& face) {
    return load(fonts, font_path("truetype/dejavu/DejaVuSans-" + face + ".ttf"));
}

/// A font that says that it has this weight and slant.
class StatedSource final : public gc::Source {
public:
    StatedSource(float weight, bool italic) : weight_(weight), italic_(italic) {}

    gc::FontInfo info() override {
        gc::FontInfo info;
        info.units_per_em = 2400;
        info.glyph_count = 2;
        info.weight = weight_;
        info.italic = italic_;
        return info;
    }
    gc::GlyphId glyph_id(char32_t /*codepoint*/) override { return 1; }
    float advance(gc::GlyphId /*glyph*/) override { return 1200; }
    gc::Result<void> describe(gc::GlyphId /*glyph*/, float /*size_px*/, gc::Artwork& artwork) override {
        artwork.path().add_rectangle({0, -2400, 1000, 0});
        return {};
    }

private:
    float weight_;
    bool italic_;
};

gc::Font add_stated(gc::Fonts& fonts, float weight, bool italic = false) {
    return must(fonts.add("", gc::make_owned<StatedSource>(fonts.allocator(), weight, italic)));
}

/// The weight of the member that a family of these weights gives.
float matched_weight(const std::vector<float>& weights, float wanted) {
    gc::Fonts fonts;
    const gc::Font first = add_stated(fonts, weights[0]);
    for (std::size_t at = 1; at < weights.size(); ++at) must(fonts.join_family(first, add_stated(fonts, weights[at])));
    return must(fonts.info(font_showing(fonts, "a", gc::Style(first, 24).weight(wanted)))).weight;
}

/// The sum of the differences in coverage from FreeType's synthetic glyph, as a part of its ink.
double distance_from_freetype(gc::Fonts& fonts, gc::Font font, FT_Face face, char32_t letter, bool bold, bool italic) {
    constexpr int size = 96;
    REQUIRE(FT_Set_Pixel_Sizes(face, 0, size) == 0);
    REQUIRE(FT_Load_Char(face, letter, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) == 0);
    FT_GlyphSlot slot = face->glyph;
    if (bold) FT_GlyphSlot_Embolden(slot);
    if (italic) FT_GlyphSlot_Oblique(slot);
    REQUIRE(FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0);
    const gc::Style style = gc::Style(font, size).bold(bold).italic(italic).anchor(gc::Anchor::baseline);
    const gc::TextBitmap ours = must(gc::render_bitmap(fonts, gc::TextView(&letter, 1), style));
    CHECK(std::abs(64 * ours.metrics.width - static_cast<float>(slot->advance.x)) <= 1);

    std::map<std::pair<int, int>, int> differences;
    const gc::ImageView image = ours.image.view();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            differences[{x - static_cast<int>(ours.origin.x), y - static_cast<int>(ours.origin.y)}] = image.at(x, y)[3];
    }
    double theirs = 0;
    for (int y = 0; y < static_cast<int>(slot->bitmap.rows); ++y) {
        for (int x = 0; x < static_cast<int>(slot->bitmap.width); ++x) {
            const int coverage = slot->bitmap.buffer[y * slot->bitmap.pitch + x];
            differences[{x + slot->bitmap_left, y - slot->bitmap_top}] -= coverage;
            theirs += coverage;
        }
    }
    double sum = 0;
    for (const auto& [place, by] : differences) sum += std::abs(by);
    return sum / theirs;
}

} // namespace

TEST_CASE("a style chooses among the files of a family, whichever of them it names") {
    gc::Fonts fonts;
    const gc::Font regular = load(fonts, dejavu_sans());
    const gc::Font bold = load_dejavu(fonts, "Bold");
    const gc::Font oblique = load_dejavu(fonts, "Oblique");
    const gc::Font both = load_dejavu(fonts, "BoldOblique");
    must(fonts.join_family(regular, bold));
    must(fonts.join_family(oblique, both));
    must(fonts.join_family(both, bold));
    const char* const text = "AVid wörds";
    CHECK(style_difference(fonts, text, gc::Style(regular, 24).bold(), {bold, 24}) == 0);
    CHECK(style_difference(fonts, text, gc::Style(regular, 24).italic(), {oblique, 24}) == 0);
    CHECK(style_difference(fonts, text, gc::Style(regular, 24).bold().italic(), {both, 24}) == 0);
    CHECK(style_difference(fonts, text, gc::Style(bold, 24).italic(), {both, 24}) == 0);
    CHECK(style_difference(fonts, text, gc::Style(both, 24).weight(400), {oblique, 24}) == 0);
    CHECK(style_difference(fonts, text, gc::Style(bold, 24).bold(false), {bold, 24}) == 0);
    CHECK(font_showing(fonts, "A", gc::Style(regular, 24).bold()) == bold);

    SUBCASE("and what that file lacks is synthesised from the named one") {
        REQUIRE(must(fonts.resolve(oblique, U'ب')).glyph == 0);
        CHECK(font_showing(fonts, "ب", gc::Style(regular, 24).italic()) == regular);
        CHECK(style_difference(fonts, "ب", gc::Style(regular, 24).italic(), {regular, 24}) > 100);
    }
    SUBCASE("but glyph ids stay those of the named one") {
        Scene scene;
        const gc::RunGlyph run[] = {{must(scene.cache.fonts().resolve(scene.font, 'A')).glyph, {10, 40}}};
        must(gc::draw_glyphs(scene.cache, scene.batch, run, {}, gc::Style(scene.font, 24).bold()));
        const gc::Image alone = scene.present();
        must(scene.cache.fonts().join_family(scene.font, add_stated(scene.cache.fonts(), 700)));
        must(gc::draw_glyphs(scene.cache, scene.batch, run, {}, gc::Style(scene.font, 24).bold()));
        CHECK(difference(scene.present().view(), alone.view()) == 0);
    }
}

TEST_CASE("weights are matched in the order of CSS, and the slant comes first") {
    CHECK(matched_weight({300, 500, 600}, 400) == 500);
    CHECK(matched_weight({100, 600}, 400) == 100);
    CHECK(matched_weight({900, 600}, 400) == 600);
    CHECK(matched_weight({510, 400, 300}, 500) == 400);
    CHECK(matched_weight({400, 100, 200}, 390) == 200);
    CHECK(matched_weight({700, 400}, 300) == 400);
    CHECK(matched_weight({500, 900, 800}, 510) == 800);
    CHECK(matched_weight({400, 600}, 900) == 600);

    gc::Fonts fonts;
    const gc::Font regular = add_stated(fonts, 400);
    const gc::Font italic = add_stated(fonts, 400, true);
    must(fonts.join_family(regular, add_stated(fonts, 700)));
    must(fonts.join_family(regular, italic));
    const gc::Style style = gc::Style(regular, 24).bold().italic();
    CHECK(font_showing(fonts, "a", style) == italic);
    CHECK(ink_box(fonts, "a", style).width() == 11); // a pixel bolder, and not slanted again
    CHECK(text_width(fonts, "a", style) == doctest::Approx(13));
    CHECK(text_width(fonts, "a", gc::Style(italic, 24).weight(599)) == doctest::Approx(12));
}

TEST_CASE("a variable font gives weight and slant from its axes, through either loader and with a shaper") {
    gc::Fonts fonts;
    const gc::ShaperId harfbuzz = must(gc::add_harfbuzz(fonts));
    const gc::Tag wght = gc::make_tag("wght");
    for (const gc::Font font :
         {load(fonts, inter_variable()), must(gc::load_freetype_file(fonts, "", inter_variable()))}) {
        const gc::Font odd = must(fonts.load_instance("", font, gc::FontOptions().axis(wght, 537)));
        const gc::Font leaning =
            must(fonts.load_instance("", font, gc::FontOptions().axis(wght, 900).axis(gc::make_tag("slnt"), -10)));
        for (const gc::ShaperId shaper : {gc::ShaperId::none, harfbuzz}) {
            const auto style = [&](gc::Font of) { return gc::Style(of, 24).shaper(shaper); };
            CHECK(style_difference(fonts, "To q̃ AV", style(font).weight(537), style(odd)) == 0);
            CHECK(style_difference(fonts, "To q̃ AV", style(font).weight(1000).italic(), style(leaning)) == 0);
            CHECK(font_showing(fonts, "a", style(font).bold()) == font);
        }
    }
}

TEST_CASE("synthetic bold and italic have FreeType's shapes and advances") {
    FT_Library library = nullptr;
    REQUIRE(FT_Init_FreeType(&library) == 0);
    const std::pair<std::string, std::u32string> samples[] = {
        {dejavu_serif(), U"AWg&é"}, {cantarell(), U"Mks8"}, {noto_cjk(), U"鬱あ"}};
    for (const auto& [path, letters] : samples) {
        gc::Fonts fonts;
        FT_Face face = nullptr;
        REQUIRE(FT_New_Face(library, path.c_str(), 0, &face) == 0);
        const gc::Font core = load(fonts, path);
        const gc::Font adapted = must(gc::load_freetype_file(fonts, "", path));
        for (const char32_t letter : letters) {
            CAPTURE(static_cast<unsigned>(letter));
            CHECK(distance_from_freetype(fonts, core, face, letter, true, false) < 0.02);
            CHECK(distance_from_freetype(fonts, core, face, letter, false, true) < 0.02);
            CHECK(distance_from_freetype(fonts, adapted, face, letter, true, true) < 0.02);
        }
    }
    FT_Done_FreeType(library);
}

TEST_CASE("emphasis holds down the chain, with and without a shaper") {
    gc::Fonts fonts;
    const gc::Font inter = load(fonts, inter_variable());
    const gc::Font cjk = load(fonts, noto_cjk());
    must(fonts.add_fallback(inter, cjk));
    for (const gc::ShaperId shaper : {gc::ShaperId::none, must(gc::add_harfbuzz(fonts))}) {
        const gc::Style plain = gc::Style(inter, 48).shaper(shaper);
        const gc::Style bold = gc::Style(plain).bold();
        CHECK(font_showing(fonts, "日", bold) == cjk);
        CHECK(text_width(fonts, "日本", bold) == doctest::Approx(2 * (48 + 2)).epsilon(0.001));
        CHECK(ink(text_picture(fonts, "日本", bold).view()) > 1.3 * ink(text_picture(fonts, "日本", plain).view()));
        CHECK(ink_box(fonts, "日", gc::Style(plain).italic()).width() > ink_box(fonts, "日", plain).width() + 6);
    }
    const gc::Font cjk_bold = load(fonts, font_path("opentype/noto/NotoSansCJK-Bold.ttc"));
    must(fonts.join_family(cjk, cjk_bold));
    CHECK(font_showing(fonts, "日", gc::Style(inter, 48).bold()) == cjk_bold);
}

TEST_CASE("a mark stays on its letter in synthetic bold") {
    gc::Fonts fonts;
    const gc::Font font = load(fonts, noto("Sans"));
    for (const gc::ShaperId shaper : {gc::ShaperId::none, must(gc::add_harfbuzz(fonts))}) {
        const gc::Style style = gc::Style(font, 48).shaper(shaper);
        const auto plain = placed_glyphs(fonts, "q̃l", style);
        const auto bold = placed_glyphs(fonts, "q̃l", gc::Style(style).bold());
        CHECK(bold.at(1).position.x == doctest::Approx(plain.at(1).position.x));
        CHECK(bold.at(2).position.x == doctest::Approx(plain.at(2).position.x + 2).epsilon(0.001));
    }
}

TEST_CASE("a fallback that is found on demand has the emphasis too") {
    gc::Fonts fonts;
    const gc::Font font = load_dejavu(fonts, "Bold");
    must(fonts.on_missing([&](gc::MissingCharacter) {
        return gc::Owned<gc::Source>(gc::make_owned<StatedSource>(fonts.allocator(), 400.0F, false));
    }));
    gc::TextLayout latin;
    must(latin.lay_out(fonts, "a", gc::Style(font, 24).bold()));
    CHECK(text_width(fonts, "日", gc::Style(font, 24).bold()) == doctest::Approx(13));
    CHECK(text_width(fonts, "日", {font, 24}) == doctest::Approx(12));
    CHECK(latin.is_current(fonts));
    must(fonts.unload(font_showing(fonts, "日", gc::Style(font, 24).bold())));
    CHECK_FALSE(latin.is_current(fonts));
    CHECK(placed_glyphs(fonts, "日", gc::Style(font, 24).bold()).at(0).glyph == 0);
    must(fonts.on_missing([](gc::MissingCharacter) { return gc::Owned<gc::Source>(); }));
    CHECK(font_showing(fonts, "日", gc::Style(font, 24).bold()) == font);
}

TEST_CASE("a pixel font is struck twice for bold, and slides by whole pixels for italic") {
    gc::Fonts fonts;
    const gc::Font font = must(gc::load_builtin(fonts));
    const gc::Style plain(font, must(fonts.info(font)).units_per_em);
    CHECK(text_width(fonts, "Hi", gc::Style(plain).bold()) == text_width(fonts, "Hi", plain) + 2);
    const gc::Image once = text_picture(fonts, "H", plain);
    const gc::Image twice = text_picture(fonts, "H", gc::Style(plain).bold());
    REQUIRE(twice.size() == gc::Size{once.size().width + 1, once.size().height});
    const auto alpha = [&](int x, int y) { return x >= 0 && x < once.size().width ? once.view().at(x, y)[3] : 0; };
    for (int y = 0; y < twice.size().height; ++y) {
        for (int x = 0; x < twice.size().width; ++x)
            CHECK(twice.view().at(x, y)[3] == std::max(alpha(x, y), alpha(x - 1, y)));
    }
    const gc::Image slanted = text_picture(fonts, "H", gc::Style(plain).italic());
    CHECK(slanted.size().width > once.size().width);
    CHECK(ink(slanted.view()) == ink(once.view()));
}

TEST_CASE("a pixel font's bold keeps gaps of one pixel") {
    gc::Fonts fonts;
    const std::uint8_t comb[] = {255, 0, 255, 0, 0, 255};
    const gc::Font font = must(
        gc::load_grid(fonts, "", gc::GridFont({6, 1}).pixels({comb, 6, 1, 6, gc::PixelFormat::a8}).characters("m")));
    const gc::Image bold = text_picture(fonts, "m", gc::Style(font, 1).bold());
    std::string row;
    for (int x = 0; x < bold.size().width; ++x) row += bold.view().at(x, 0)[3] != 0 ? '#' : '.';
    CHECK(row == "#.##.##");
}

TEST_CASE("a label, a layout and a span in bold draw alike, and warm ones allocate nothing") {
    CountingHeap heap;
    Scene scene(gc::Page(512, 512), dejavu_sans(), heap.allocator());
    const gc::Style style = gc::Style(scene.font, 20).bold().italic();
    const char* const text = "Score 12\nAVe\xCC\x85 more";
    const gc::Span span[] = {{0, std::strlen(text), style}};
    gc::TextLayout layout;
    must(layout.lay_out(scene.cache.fonts(), text, style));
    must(gc::draw(scene.cache, scene.batch, layout, {5, 5}));
    const gc::Image expected = scene.present();
    std::size_t allocations = 0;
    for (int frame = 0; frame < 3; ++frame) {
        allocations = heap.allocations;
        scene.draw(text, {5, 5}, style);
        CHECK(difference(scene.present().view(), expected.view()) == 0);
        scene.draw({text, span}, {5, 5}, {scene.font, 20});
        CHECK(difference(scene.present().view(), expected.view()) == 0);
    }
    CHECK(heap.allocations == allocations);
    scene.draw(text, {5, 5}, {scene.font, 20});
    CHECK(difference(scene.present().view(), expected.view()) > 100);
}

TEST_CASE("an animated weight makes a bounded number of fonts, and leaves other layouts current") {
    CountingHeap heap;
    gc::Fonts fonts(heap.allocator());
    const gc::Font font = load(fonts, inter_variable());
    gc::TextLayout kept;
    must(kept.lay_out(fonts, "kept", gc::Style(font, 100).weight(333)));
    const std::size_t with_one = heap.bytes;
    std::set<float> widths;
    for (int step = 0; step < 1600; ++step)
        widths.insert(text_width(fonts, "m", gc::Style(font, 100).weight(100 + static_cast<float>(step) / 2)));
    CHECK(widths.size() > 70);
    CHECK(widths.size() <= gc::limits::exact_weights + 81);
    CHECK(heap.bytes - with_one < 16 << 20);
    CHECK(kept.is_current(fonts));
    CHECK(text_width(fonts, "kept", gc::Style(font, 100).weight(333)) == kept.metrics().width);
    must(fonts.unload(font));
    CHECK(heap.bytes < with_one + (256 << 10));
}

TEST_CASE("emphasis follows its fonts as they are joined, replaced and unloaded") {
    Scene scene;
    gc::Fonts& fonts = scene.cache.fonts();
    const gc::Style style = gc::Style(scene.font, 30).bold().shaper(must(gc::add_harfbuzz(fonts)));
    gc::Text text("Words", style);
    const auto shown = [&] {
        must(text.update(scene.cache, {5, 5}));
        gc::Image screen = blank_image({400, 120});
        CHECK(scene.backend.flush(scene.cache).complete());
        scene.backend.draw(screen.view(), text.batch());
        scene.cache.end_frame();
        return ink(screen.view());
    };
    const auto ink_in = [&](gc::Font font) {
        return doctest::Approx(ink(text_picture(fonts, "Words", {font, 30}).view())).epsilon(0.01);
    };
    const double synthetic = shown();
    const gc::Font member = must(fonts.load_file("member", font_path("truetype/dejavu/DejaVuSans-Bold.ttf")));
    must(fonts.join_family(scene.font, member));
    CHECK(shown() == ink_in(member));
    must(fonts.load_file("member", font_path("truetype/dejavu/DejaVuSerif-Bold.ttf")));
    CHECK(shown() == ink_in(member));
    must(fonts.unload(member));
    CHECK(shown() == synthetic);
    load_dejavu(fonts, "Bold"); // into the member's old place
    CHECK(shown() == synthetic);
    CHECK(outcome(fonts.join_family(scene.font, member)) == "stale_font");
    must(fonts.unload(scene.font));
    CHECK(outcome(text.update(scene.cache, {})) == "stale_font");
    CHECK(outcome(gc::draw(scene.cache, scene.batch, "a", {}, style)) == "stale_font");
}

TEST_CASE("a weight out of range is refused") {
    Scene scene;
    for (const float weight : {-1.0F, 1001.0F, std::numeric_limits<float>::quiet_NaN()}) {
        const auto drawn = gc::draw(scene.cache, scene.batch, "a", {}, gc::Style(scene.font, 20).weight(weight));
        REQUIRE_FALSE(drawn);
        CHECK(std::string(drawn.error().message()).find("the weight") != std::string::npos);
    }
}

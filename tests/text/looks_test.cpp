// The two looks for small text.
#include "support/placed_glyphs.hpp"

#include <glyphcache/ext/freetype.hpp>
#include <glyphcache/ext/harfbuzz.hpp>

#include <cmath>
#include <limits>

using namespace test;

namespace {

constexpr float scales[] = {1, 1.25F, 1.5F};

std::vector<std::string> text_fonts() { return {dejavu_sans(), roboto(), cantarell(), jetbrains_mono(), noto("Sans")}; }

bool is_whole(float pixels) { return std::abs(pixels - std::round(pixels)) < 1e-3F; }

gc::TextBitmap bitmap_of(gc::Fonts& fonts, const char* text, const gc::Style& style, float scale) {
    return must(gc::render_bitmap(fonts, text, gc::Style(style).anchor(gc::Anchor::baseline), scale));
}

/// The ink in each row that has some, by its place below the baseline.
std::map<int, double> rows_of(const gc::TextBitmap& bitmap) {
    std::map<int, double> rows;
    const gc::ImageView image = bitmap.image.view();
    for (int y = 0; y < image.height; ++y) {
        if (const double sum = ink(image.part({0, y, image.width, 1})); sum > 0.05)
            rows[y - static_cast<int>(bitmap.origin.y)] = sum;
    }
    return rows;
}

/// The share of the ink that is half-covered pixels: 0 for black and white.
double greyness(gc::ImageView image) {
    double grey = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) grey += image.at(x, y)[3] * (255 - image.at(x, y)[3]);
    }
    return grey / (255 * 255) / ink(image);
}

} // namespace

TEST_CASE("sharp text has its pens and baselines on device pixels, wrapped, kerned, spaced and shaped") {
    gc::Fonts fonts;
    const gc::ShaperId harfbuzz = must(gc::add_harfbuzz(fonts));
    const char* text = "AVATAR To\tWater, office hours and a few more words to wrap\nillegal";
    for (const std::string& path : text_fonts()) {
        const gc::Font font = load(fonts, path);
        for (const float scale : scales) {
            const gc::Style sharp = gc::Style(font, 13).sharp(scale);
            for (const gc::Style& style :
                 {sharp, gc::Style(sharp).wrap(101).line_spacing(1.17F).paragraph_spacing(3.3F),
                  gc::Style(sharp).letter_spacing(0.7F).bold(), gc::Style(sharp).shaper(harfbuzz).wrap(101)}) {
                CAPTURE(path);
                CAPTURE(scale);
                int off_grid = 0;
                for (const gc::PlacedGlyph& glyph : placed_glyphs(fonts, text, style))
                    off_grid += !is_whole(glyph.position.x * scale) || !is_whole(glyph.position.y * scale);
                CHECK(off_grid == 0);
                const gc::TextMetrics metrics = must(gc::measure(fonts, text, style));
                CHECK(is_whole(metrics.width * scale));
                CHECK(is_whole(metrics.height * scale));
            }
        }
    }
}

TEST_CASE("a sharp monospace font steps by its advance rounded, from any origin") {
    for (const float scale : scales) {
        Scene scene(gc::Page(256, 256), jetbrains_mono());
        must(scene.cache.set_scale(scale));
        scene.cache.end_frame();
        const gc::Style style = gc::Style(scene.font, 12).sharp(scale);
        const float step = std::round(0.6F * 12 * scale); // the advance is 600 of 1,000 units
        CHECK(text_width(scene.cache.fonts(), "illegal", style) * scale == doctest::Approx(7 * step));
        for (const float pixels : {0.0F, 0.3F, 0.5F, 1000.5F}) {
            scene.batch.clear();
            scene.draw(std::string(80, 'l'), {pixels / scale, 0}, style);
            const std::vector<gc::Quad> quads = quads_of(scene.batch);
            REQUIRE(quads.size() == 80);
            int uneven = 0;
            for (std::size_t at = 1; at < quads.size(); ++at)
                uneven += std::abs((quads[at].box.left - quads[at - 1].box.left) * scale - step) > 0.01F;
            CAPTURE(scale);
            CAPTURE(pixels);
            CHECK(uneven == 0);
        }
    }
}

TEST_CASE("sharp letters begin and end at whole rows, and round ones share those of flat ones") {
    gc::Fonts fonts;
    for (const std::string& path : text_fonts()) {
        const gc::Font font = load(fonts, path);
        for (const float scale : scales) {
            for (const float size : {11.0F, 13.0F, 16.0F}) {
                CAPTURE(path);
                CAPTURE(size * scale);
                const auto rows = [&](const char* text) {
                    return rows_of(bitmap_of(fonts, text, gc::Style(font, size).sharp(scale), scale));
                };
                // The stems of an H are upright, so a row at either end that they fill has the ink of the next.
                const std::map<int, double> capital = rows("H");
                const int top = capital.begin()->first;
                CHECK(capital.rbegin()->first == -1);
                CHECK(capital.at(top) == doctest::Approx(capital.at(top + 1)).epsilon(0.02));
                CHECK(capital.at(-1) == doctest::Approx(capital.at(-2)).epsilon(0.02));
                const gc::FontMetrics metrics = must(fonts.metrics(font, size * scale));
                CHECK(std::abs(static_cast<float>(-top) - metrics.cap_height) < 1.1F);

                const int small_top = rows("xz").begin()->first;
                CHECK(std::abs(static_cast<float>(-small_top) - metrics.x_height) < 0.9F);
                CHECK(rows("oesc").begin()->first == small_top);
                CHECK(rows("oescOS").rbegin()->first == -1);
                CHECK(rows("OS").begin()->first == top);
            }
        }
    }
}

TEST_CASE("sharp text is no greyer than FreeType's light hinting, and has about its weight") {
    const char* text = "The quick brown fox jumps over the lazy dog. PACK MY BOX 0123456789";
    gc::Fonts fonts;
    for (const std::string& path : text_fonts()) {
        const gc::Font ours = load(fonts, path);
        const gc::Font hinted =
            must(gc::load_freetype_file(fonts, "", path, gc::FreeTypeOptions().hinting(gc::Hinting::light)));
        for (const float pixels : {11.0F, 13.0F, 15.0F, 18.0F}) {
            CAPTURE(path);
            CAPTURE(pixels);
            const gc::Image sharp = text_picture(fonts, text, gc::Style(ours, pixels).sharp(1));
            const gc::Image light = text_picture(fonts, text, gc::Style(hinted, pixels).advance_grid(1));
            CHECK(greyness(sharp.view()) < greyness(light.view()));
            CHECK(ink(sharp.view()) == doctest::Approx(ink(light.view())).epsilon(0.12));
        }
    }
}

TEST_CASE("even text has each letter's ink within a fifth of a pixel of its true place") {
    for (const float scale : scales) {
        Scene scene(gc::Page(256, 256), jetbrains_mono());
        must(scene.cache.set_scale(scale));
        scene.cache.end_frame();
        const auto centre_after = [&](std::size_t spaces) {
            scene.draw(std::string(spaces, ' ') + "l", {2, 2}, gc::Style(scene.font, 12).sharp(scale).even());
            const gc::Image screen = scene.present({120, 30});
            double moment = 0;
            for (int x = 0; x < 120; ++x) moment += x * ink(screen.view().part({x, 0, 1, 30}));
            return moment / ink(screen.view());
        };
        // A quarter-pixel step leaves an eighth, and pixels move the centre of a thin stem a little more.
        const double first = centre_after(0);
        for (std::size_t spaces = 1; spaces < 8; ++spaces)
            CHECK(std::abs(centre_after(spaces) - first - static_cast<double>(spaces) * 7.2 * scale) < 0.2);
    }
}

TEST_CASE("the sharp look leaves other styles of its font as they were") {
    gc::Fonts fonts;
    const gc::Style plain(load(fonts, dejavu_sans()), 12);
    const gc::Image before = text_picture(fonts, "Hamburg", plain);
    CHECK(style_difference(fonts, "Hamburg", plain, gc::Style(plain).sharp(1)) > 0);
    CHECK(difference(before.view(), text_picture(fonts, "Hamburg", plain).view()) == 0);
    CHECK(font_showing(fonts, "a", gc::Style(plain).sharp(1)) == plain.font());
    CHECK(gc::Style(plain).sharp(2).even() == gc::Style(plain).even());
    CHECK(gc::Style(plain).even().sharp(2) == gc::Style(plain).sharp(2));
}

TEST_CASE("the sharp look refuses a scale that no display has") {
    gc::Fonts fonts;
    const gc::Font font = load(fonts, dejavu_sans());
    for (const float scale : {0.0F, -1.0F, 17.0F, std::numeric_limits<float>::quiet_NaN()}) {
        const gc::Result<gc::TextMetrics> refused = gc::measure(fonts, "a", gc::Style(font, 12).sharp(scale));
        REQUIRE(!refused);
        CHECK(std::string(refused.error().message()).find("display scale") != std::string::npos);
    }
}

// COLRv1 glyphs from the table to the pixels. Expected colours are worked out from OpenType's and the W3C's formulas.
#include "support/jobs.hpp"
#include "support/paint_builder.hpp"
#include "support/placed_glyphs.hpp"
#include "support/repertoire_font.hpp"
#include "support/source_checks.hpp"

#ifdef GLYPHCACHE_HAS_FREETYPE
#include <glyphcache/ext/freetype.hpp>
#endif

#include <array>
#include <random>

namespace {

using namespace test;
using Font = PaintedFont;
using Channels = std::array<double, 4>; // premultiplied, from 0 to 1

constexpr double pi = 3.14159265358979;
const Channels nothing{0, 0, 0, 0};
const Channels all_red{1, 0, 0, 1};
const Channels all_blue{0, 0, 1, 1};
const std::vector<Stop> red_to_blue = {{0, red}, {1, blue}};

Channels between_red_and_blue(double share) { return {1 - share, 0, share, 1}; }

/// A font in a cache that draws it at 10 units to the pixel.
struct Loaded {
    explicit Loaded(Data font_bytes, const gc::FontOptions& options = {},
                    gc::PixelFormat format = gc::PixelFormat::rgba8_premultiplied)
        : bytes(std::move(font_bytes)), font(must(cache.fonts().load_borrowed("", bytes, options))) {
        must(cache.add_page(gc::Page(512, 512).format(format)));
    }

    gc::Glyph glyph(char32_t letter = U'A', gc::Colour colour = {}, const gc::GlyphOptions& options = {}) {
        return must(cache.glyph(font, letter, 100, colour, options));
    }
    gc::ImageView pixels(const gc::Glyph& of) const { return cache.page(0).pixels.part(of.rect); }

    /// At the pixel whose centre is at these font units.
    void expect(int x, int y, Channels expected, char32_t letter = U'A', gc::Colour colour = {}) {
        const gc::Glyph found = glyph(letter, colour);
        REQUIRE_FALSE(found.damaged);
        const int column = (x - 5) / 10 - static_cast<int>(found.quad.box.left);
        const int row = (-y - 5) / 10 - static_cast<int>(found.quad.box.top);
        const bool is_inside = column >= 0 && row >= 0 && column < found.rect.width && row < found.rect.height;
        for (std::size_t i = 0; i < 4; ++i) {
            INFO("channel ", i, " at ", x, ", ", y);
            CHECK(std::abs((is_inside ? pixels(found).at(column, row)[i] : 0) - 255 * expected[i]) <= 2);
        }
    }

    Data bytes;
    gc::Cache cache;
    gc::Font font;
};

Data font_of(const Data& paint, Data::Values clip_box = {}) {
    Font font;
    font.add(U'A', paint, clip_box);
    return font.build();
}

Data filling(const Data& fill) { return font_of(clipped(Font::square, fill)); }

void check_damaged(const Data& font, const std::string& words) {
    CAPTURE(words);
    Loaded loaded(font);
    REQUIRE(must(loaded.cache.glyph(loaded.font, U'A', 24)).damaged);
    const std::string message = loaded.cache.fonts().last_damage().error().message();
    CAPTURE(message);
    CHECK(message.find(words) != std::string::npos);
}

using Rgb = std::array<double, 3>;
double luminosity(Rgb c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double lowest(Rgb c) { return *std::min_element(c.begin(), c.end()); }
double highest(Rgb c) { return *std::max_element(c.begin(), c.end()); }

Rgb with_saturation(Rgb c, Rgb of) {
    const Rgb old = c;
    for (double& v : c) v = (v - lowest(old)) * (highest(of) - lowest(of)) / (highest(old) - lowest(old));
    return c;
}

Rgb with_luminosity(Rgb c, Rgb of) {
    const double level = luminosity(of);
    const double shift = level - luminosity(c);
    for (double& v : c) v += shift;
    const double low = lowest(c);
    const double high = highest(c);
    for (double& v : c) {
        if (low < 0) v = level + (v - level) * level / (level - low);
        if (high > 1) v = level + (v - level) * (1 - level) / (high - level);
    }
    return c;
}

double blended(int mode, Rgb source, Rgb backdrop, std::size_t i) {
    const double s = source[i];
    const double b = backdrop[i];
    const auto hard_light = [](double over, double under) {
        return over <= 0.5 ? under * 2 * over : under + (2 * over - 1) - under * (2 * over - 1);
    };
    const double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    const double results[] = {b + s - b * s,
                              hard_light(b, s),
                              std::min(s, b),
                              std::max(s, b),
                              std::min(1.0, b / (1 - s)),
                              1 - std::min(1.0, (1 - b) / s),
                              hard_light(s, b),
                              s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b),
                              std::abs(b - s),
                              b + s - 2 * b * s,
                              b * s,
                              with_luminosity(with_saturation(source, backdrop), backdrop)[i],
                              with_luminosity(with_saturation(backdrop, source), backdrop)[i],
                              with_luminosity(source, backdrop)[i],
                              with_luminosity(backdrop, source)[i]};
    return results[mode - 13];
}

/// Amber of alpha `s` on teal of alpha `b`.
Channels composite_of(int mode, double s, double b) {
    const Rgb source{0xE6 / 255.0, 0x99 / 255.0, 0x33 / 255.0};
    const Rgb backdrop{0x33 / 255.0, 0xB3 / 255.0, 0x99 / 255.0};
    const double factors[][2] = {{0, 0},     {1, 0},     {0, 1},     {1, 1 - s}, {1 - b, 1},     {b, 0}, {0, s},
                                 {1 - b, 0}, {0, 1 - s}, {b, 1 - s}, {1 - b, s}, {1 - b, 1 - s}, {1, 1}};
    const double* const factor = factors[mode < 13 ? mode : 3];
    Channels result{0, 0, 0, std::min(1.0, s * factor[0] + b * factor[1])};
    for (std::size_t i = 0; i < 3; ++i) {
        const double own = mode < 13 ? source[i] : (1 - b) * source[i] + b * blended(mode, source, backdrop, i);
        result[i] = std::min(1.0, s * factor[0] * own + b * factor[1] * backdrop[i]);
    }
    return result;
}

} // namespace

TEST_CASE("COLRv1 layers lie over one another, in the colours of the chosen palette and of the text") {
    Font font;
    font.add(U'A',
             font.layers({clipped(Font::left_half, solid(red)), clipped(Font::lower_half, solid(half_green, 0.5))}));
    font.add(U'B', clipped(Font::square, gradient(4, {0, 0, 1000, 0, 0, 1000}, {{0, text_ink}, {1, text_ink, 0}})));
    Loaded loaded(font.build());
    loaded.expect(255, 755, all_red, U'A', gc::Colour::rgb(0x00FF00));
    loaded.expect(255, 255, {0.75, 0.25, 0, 1});
    loaded.expect(755, 255, {0, 0.25, 0, 0.25});
    loaded.expect(755, 755, nothing);
    loaded.expect(255, 505, {0, 0.745, 0, 0.745}, U'B', gc::Colour::rgb(0x00FF00));
    loaded.expect(255, 505, {0.745, 0, 0.745, 0.745}, U'B', gc::Colour::rgb(0xFF00FF));
    CHECK(must(loaded.cache.fonts().info(loaded.font)).palette_count == 2);

    Loaded(font.build(), gc::FontOptions().palette(1)).expect(255, 755, all_blue);
    for (const int palette : {-1, 2})
        CHECK(outcome(gc::Fonts().load_copy("", loaded.bytes, gc::FontOptions().palette(palette))) == "invalid_value");
}

TEST_CASE("a COLRv0 glyph takes the chosen palette too") {
    Font font;
    const int glyph = font.add(U'A', {});
    Tables tables = font.tables();
    tables["COLR"] = Data().u16({0, 1}).u32({14, 20}).u16({1}).u16({glyph, 0, 1}).u16({Font::square, red});
    Loaded(pack_tables(tables)).expect(505, 505, all_red);
    Loaded(pack_tables(tables), gc::FontOptions().palette(1)).expect(505, 505, all_blue);
}

TEST_CASE("a linear gradient keeps its colour along the line to its third point, and extends as it says") {
    Loaded slanted(filling(gradient(4, {0, 0, 1000, 0, 500, 1000}, red_to_blue)));
    slanted.expect(505, 5, between_red_and_blue(0.5025));
    slanted.expect(755, 505, between_red_and_blue(0.5025));

    // The stops span the offsets from 0.25 to 0.75, which is from 400 to 600 units.
    const auto extended = [](Spread extend) {
        return filling(gradient(4, {300, 0, 700, 0, 300, 1000}, {{0.75, blue}, {0.25, red}}, extend));
    };
    const std::tuple<Spread, double, double> cases[] = {
        {Spread::pad, 0, 1}, {Spread::repeat, 0.775, 0.275}, {Spread::reflect, 0.225, 0.725}};
    for (const auto& [extend, before, after] : cases) {
        Loaded loaded(extended(extend));
        loaded.expect(355, 505, between_red_and_blue(before));
        loaded.expect(455, 505, between_red_and_blue(0.275));
        loaded.expect(655, 505, between_red_and_blue(after));
    }
}

TEST_CASE("stops of one offset make a hard edge, and transparent stops lend no colour") {
    Loaded edge(filling(gradient(4, {0, 0, 1000, 0, 0, 1000}, {{0.5, red}, {0.5, blue}})));
    edge.expect(495, 505, all_red);
    edge.expect(505, 505, all_blue);
    Loaded(filling(gradient(4, {0, 0, 1000, 0, 0, 1000}, {{0, red, 0}, {1, blue}})))
        .expect(505, 505, {0, 0, 0.505, 0.505});
}

TEST_CASE("a radial gradient is the cone of its two circles") {
    Loaded rings(filling(gradient(6, {505, 505, 100, 505, 505, 300}, red_to_blue)));
    rings.expect(505, 505, all_red);
    rings.expect(625, 665, between_red_and_blue(0.5));
    rings.expect(5, 5, all_blue);

    // Of the two circles through a point of a tube, the later one shows. Beside the tube there is nothing.
    Loaded tube(filling(gradient(6, {205, 505, 100, 705, 505, 100}, red_to_blue)));
    tube.expect(305, 505, between_red_and_blue(0.4));
    tube.expect(305, 705, nothing);

    // One circle touches the other from inside, so the equation is no longer quadratic.
    Loaded touching(filling(gradient(6, {305, 505, 0, 505, 505, 200}, red_to_blue)));
    touching.expect(505, 505, between_red_and_blue(0.5));
    touching.expect(205, 505, nothing);
}

TEST_CASE("a sweep gradient runs anticlockwise from its first angle to its second") {
    Loaded sweep(filling(gradient(8, {505, 505, f2dot14(-0.75), f2dot14(0.25)}, red_to_blue))); // 45 to 225 degrees
    sweep.expect(905, 605, all_red);
    sweep.expect(505, 905, between_red_and_blue(0.25));
    sweep.expect(105, 505, between_red_and_blue(0.75));
    sweep.expect(505, 105, all_blue);
}

TEST_CASE("a gradient with no direction or no stops paints nothing") {
    for (const Data& fill :
         {gradient(4, {0, 0, 500, 500, 1000, 1000}, red_to_blue), gradient(4, {0, 0, 1000, 0, 0, 1000}, {}),
          gradient(6, {5, 5, 900, 5, 5, 900}, red_to_blue), gradient(8, {500, 500, 0, 0}, red_to_blue, Spread::repeat)})
        Loaded(filling(fill)).expect(255, 255, nothing);
}

TEST_CASE("each transform moves a shape and its gradient together") {
    const Data ramp = clipped(Font::square, gradient(4, {0, 0, 1000, 0, 0, 1000}, red_to_blue));
    const long long half = f2dot14(0.5);
    const long long eighth_turn = f2dot14(0.25);
    struct Case {
        Data paint;
        gc::Box box; // in pixels, with y down
        int x;
        int y;
        double share;
    };
    const Case cases[] = {
        {affine({0, 1, 0.5, 0, 100, 200}, ramp), {10, -120, 60, -20}, 305, 455, 0.255},
        {transformed(14, {100, 200}, ramp), {10, -120, 110, -20}, 355, 505, 0.255},
        {transformed(16, {half, 16384}, ramp), {0, -100, 50, 0}, 105, 505, 0.21},
        {transformed(18, {half, 16384, 1000, 0}, ramp), {50, -100, 100, 0}, 605, 505, 0.21},
        {transformed(20, {half}, ramp), {0, -50, 50, 0}, 105, 205, 0.21},
        {transformed(22, {half, 1000, 1000}, ramp), {50, -100, 100, -50}, 605, 705, 0.21},
        {transformed(24, {half}, ramp), {-100, -100, 0, 0}, -505, 255, 0.255},
        {transformed(26, {half, 500, 500}, ramp), {0, -100, 100, 0}, 505, 255, 0.255},
        {transformed(28, {eighth_turn, 0}, ramp), {-100, -100, 100, 0}, 5, 305, 0.31},
        {transformed(30, {0, eighth_turn, 1000, 0}, ramp), {0, -100, 100, 100}, 305, 5, 0.305},
        {transformed(14, {100, 0}, transformed(20, {half}, ramp)), {10, -50, 60, 0}, 205, 205, 0.21},
    };
    for (const Case& each : cases) {
        INFO("format ", int{each.paint[0]});
        Loaded loaded(font_of(each.paint));
        CHECK(loaded.glyph().quad.box == each.box);
        loaded.expect(each.x, each.y, between_red_and_blue(each.share));
    }
}

TEST_CASE("a shifted fallback's paints look as if the font had moved them") {
    for (const Data& fill : {gradient(4, {0, 0, 1000, 400, -400, 1000}, red_to_blue),
                             gradient(6, {300, 400, 50, 600, 600, 400}, red_to_blue), solid(red)}) {
        const Data paint = clipped(Font::square, fill);
        gc::Fonts fonts;
        const gc::Style shifted = gc::Style(add_repertoire(fonts, U"#"), 100).anchor(gc::Anchor::baseline);
        must(fonts.add_fallback(shifted.font(), must(fonts.load_copy("", font_of(paint))),
                                gc::FallbackOptions().shift({0.5F, -0.25F})));
        const gc::Font moved = must(fonts.load_copy("", font_of(affine({1, 0, 0, 1, 500, 250}, paint))));
        const gc::Style expected = gc::Style(shifted).font(moved);
        CHECK(ink_box(fonts, "A", shifted) == ink_box(fonts, "A", expected));
        CHECK(style_difference(fonts, "A", shifted, expected) <= 1);
    }
}

TEST_CASE("every composite mode gives the W3C's colour where two shapes meet, and where each is alone") {
    Font font;
    for (int mode = 0; mode <= 28; ++mode) {
        font.add(U'A' + static_cast<char32_t>(mode), composited(mode, clipped(Font::left_half, solid(amber, 0.8)),
                                                                clipped(Font::lower_half, solid(teal, 0.6))));
    }
    Loaded loaded(font.build());
    for (int mode = 0; mode <= 28; ++mode) {
        CAPTURE(mode);
        const int known = mode == 28 ? 0 : mode; // one that is unknown clears
        const char32_t letter = U'A' + static_cast<char32_t>(mode);
        loaded.expect(255, 255, composite_of(known, 0.8, 0.6), letter);
        loaded.expect(255, 755, composite_of(known, 0.8, 0), letter);
        loaded.expect(755, 255, composite_of(known, 0, 0.6), letter);
        static_cast<void>(loaded.cache.flush([](const gc::Upload&) { return true; }));
        loaded.cache.end_frame();
    }
}

TEST_CASE("a composite touches nothing that was painted before it") {
    Font font;
    font.add(U'A', font.layers({clipped(Font::square, solid(red)),
                                composited(5, solid(blue), clipped(Font::left_half, solid(teal)))}));
    Loaded loaded(font.build());
    loaded.expect(255, 505, all_blue);
    loaded.expect(755, 505, all_red);
}

TEST_CASE("clips nest, and a clip box bounds a glyph wherever it is used") {
    Font font;
    font.add(U'A', clipped(Font::left_half, clipped(Font::lower_half, solid(red))));
    const int boxed = font.add(U'B', solid(blue), {100, 200, 300, 600});
    font.add(U'C', transformed(14, {500, 0}, reused(boxed)));
    Loaded loaded(font.build());
    CHECK(loaded.glyph(U'A').quad.box == gc::Box{0, -50, 50, 0});
    CHECK(loaded.glyph(U'B').quad.box == gc::Box{10, -60, 30, -20});
    CHECK(loaded.glyph(U'C').quad.box == gc::Box{60, -60, 80, -20});
    loaded.expect(255, 255, all_red);
    loaded.expect(705, 405, all_blue, U'C');
}

TEST_CASE("a shape that reaches far past its clip keeps its true edges") {
    Font font;
    // Its long side runs through the em's square from corner to corner.
    const int triangle = font.add_shape(simple_glyph({{{-3000, -3000}, {-3000, 9000}, {9000, 9000}}}));
    font.add(U'A', transformed(20, {f2dot14(1.9)}, clipped(triangle, solid(red))), {0, 200, 1000, 1000});
    font.add(U'B', clipped(Font::round, solid(red)));
    font.add(U'C', clipped(Font::round, solid(red)), {0, 0, 300, 700});
    Loaded loaded(font.build());
    CHECK(ink(loaded.pixels(loaded.glyph(U'A'))) == doctest::Approx(100 * 100 / 2.0 - 20 * 20 / 2.0).epsilon(0.001));
    loaded.expect(505, 505, {0.5, 0, 0, 0.5});
    const gc::Glyph whole = loaded.glyph(U'B');
    const gc::Glyph part = loaded.glyph(U'C');
    CHECK(difference(loaded.pixels(whole).part({0, 30, 30, 70}), loaded.pixels(part)) <= 10);
}

TEST_CASE("variable paints follow the instance, and stand still at the default") {
    Font font;
    font.vary({f2dot14(-0.5), 400, 200});
    const Data fading = Data().u8({3}).u16({red, 16384}).u32({0});
    font.add(U'A', transformed(15, {0, 0, 0, 1}, clipped(Font::square, fading)));
    Loaded(font.build()).expect(5, 5, all_red);
    Loaded halfway(font.build(), gc::FontOptions().axis(gc::make_tag("wght"), 650));
    CHECK(halfway.glyph().quad.box == gc::Box{20, -110, 120, -10});
    halfway.expect(505, 505, {0.75, 0, 0, 0.75});
#ifdef GLYPHCACHE_HAS_FREETYPE
    halfway.font = must(gc::load_freetype_borrowed(halfway.cache.fonts(), "", halfway.bytes,
                                                   gc::FreeTypeOptions().axis(gc::make_tag("wght"), 900)));
    CHECK(halfway.glyph().quad.box == gc::Box{40, -120, 140, -20});
    halfway.expect(505, 505, {0.5, 0, 0, 0.5});
#endif
}

TEST_CASE("colour is the default for a font that has plain outlines too, and an option gives those back") {
    Font font;
    font.add(U'A', clipped(Font::square, solid(red)), {}, box_glyph(0, 0, 200, 200));
    Loaded(font.build()).expect(505, 505, all_red);
    Loaded plain(font.build(), gc::FontOptions().plain_outlines());
    const Data colour_only = filling(solid(red));
    const auto check_plain = [&] {
        CHECK(plain.glyph().quad.box == gc::Box{0, -20, 20, 0});
        CHECK_FALSE(must(plain.cache.fonts().info(plain.font)).has_colour);
    };
    check_plain();
    gc::Fonts& fonts = plain.cache.fonts();
    CHECK(outcome(fonts.load_borrowed("", colour_only, gc::FontOptions().plain_outlines())) == "invalid_value");
#ifdef GLYPHCACHE_HAS_FREETYPE
    const gc::FreeTypeOptions options = gc::FreeTypeOptions().plain_outlines();
    plain.font = must(gc::load_freetype_borrowed(fonts, "", plain.bytes, options));
    check_plain();
    CHECK(outcome(gc::load_freetype_borrowed(fonts, "", colour_only, options)) == "invalid_value");
#endif
}

#ifdef GLYPHCACHE_HAS_FREETYPE
TEST_CASE("FreeType's fonts have the core's COLRv1 pictures, hinted or not") {
    Loaded loaded(paint_specimen(), gc::FontOptions().palette(1));
    const gc::Font other = must(gc::load_freetype_borrowed(
        loaded.cache.fonts(), "", loaded.bytes, gc::FreeTypeOptions().palette(1).hinting(gc::Hinting::full)));
    for (char32_t letter = U'A'; letter < U'A' + 51; ++letter) {
        const gc::Glyph core = must(loaded.cache.glyph(loaded.font, letter, 17));
        CHECK(difference(loaded.pixels(core), loaded.pixels(must(loaded.cache.glyph(other, letter, 17)))) <= 1);
    }
}
#endif

TEST_CASE("a painted glyph gives its silhouette to A8 pages, outlines and shadows") {
    const Data font = font_of(clipped(Font::left_half, gradient(4, {0, 0, 1000, 0, 0, 1000}, red_to_blue)));
    Loaded masks(font, {}, gc::PixelFormat::a8);
    CHECK(ink(masks.pixels(masks.glyph())) == doctest::Approx(5000));
    const gc::Glyph outlined = masks.glyph(U'A', {}, gc::GlyphOptions().spread(4));
    CHECK(ink(masks.pixels(outlined)) == doctest::Approx(5000 + 4 * 300 + pi * 16).epsilon(0.005));
    const gc::Glyph shadow = masks.glyph(U'A', {}, gc::GlyphOptions().silhouette().blur(2));
    CHECK(ink(masks.pixels(shadow)) == doctest::Approx(5000).epsilon(0.005));
}

TEST_CASE("render_bitmap and jobs paint what the cache paints") {
    const Data bytes = paint_specimen();
    const char* const text = "ABDLWafp";
    const auto drawn = [&](bool by_jobs) {
        Scene scene(gc::Page(256, 256));
        const gc::Font font = must(scene.cache.fonts().load_borrowed("", bytes));
        const gc::Style style = gc::Style(font, 20).outline(gc::Outline(1));
        if (by_jobs) {
            scene.cache.use_jobs(true);
            CHECK_FALSE(scene.draw(text, {10, 20}, style).complete());
            do_all_jobs(scene.cache);
            scene.present();
        }
        CHECK(scene.draw(text, {10, 20}, style).complete());
        gc::Image screen = scene.present();
        const gc::TextBitmap bitmap = must(gc::render_bitmap(scene.cache.fonts(), text, style));
        CHECK(ink(bitmap.image.view()) == doctest::Approx(ink(screen.view())).epsilon(0.001));
        return screen;
    };
    const gc::Image at_once = drawn(false);
    CHECK(ink(at_once.view()) > 2000);
    CHECK(difference(at_once.view(), drawn(true).view()) == 0);
}

TEST_CASE("cycles, deep graphs and broken paints are damaged glyphs") {
    constexpr int first_glyph = 5;
    check_damaged(font_of(clipped(Font::square, reused(first_glyph))), "cycle");
    Font looping;
    looping.add(U'A', looping.layers({Data().u8({1, 1}).u32({0})}));
    check_damaged(looping.build(), "cycle");

    Data deep = clipped(Font::square, solid(red));
    for (int depth = 2; depth < gc::limits::paint_nesting; ++depth) deep = transformed(14, {0, 0}, deep);
    Loaded(font_of(deep)).expect(505, 505, all_red);
    check_damaged(font_of(transformed(14, {0, 0}, deep)), "paint_nesting");

    check_damaged(font_of(solid(red)), "nothing bounds");
    check_damaged(filling(solid(7)), "CPAL");
    check_damaged(font_of(reused(Font::square)), "lacks");
    check_damaged(font_of(clipped(99, solid(red))), "lacks");
    check_damaged(font_of(Data().u8({1, 2}).u32({0})), "outside");
    check_damaged(font_of(Data().u8({14}).u24({9999}).u16({0, 0})), "outside");
    const std::vector<double> vast = {30000, 0, 0, 30000, 0, 0};
    check_damaged(font_of(affine(vast, affine(vast, clipped(Font::square, solid(red))))), "coordinate");
    check_damaged(font_of(affine({20, 0, 0, 20, 0, 0}, clipped(Font::square, solid(red)))), "glyph_square_ems");
}

TEST_CASE("a few bytes of paints cannot ask for unbounded work") {
    const auto doubled = [](const Data& innermost, int times) {
        Font font;
        Data paint = innermost;
        for (int i = 0; i < times; ++i) paint = font.layers({paint, paint});
        font.add(U'A', paint, {0, 0, 1000, 1000});
        return font.build();
    };
    check_damaged(doubled(Data().u8({99, 0, 0}), 50), "glyph_steps");
    check_damaged(doubled(gradient(8, {500, 500, 0, 9000}, red_to_blue), 8), "layer_square_ems");
    check_damaged(doubled(composited(24, solid(amber), solid(teal)), 7), "layer_square_ems");

    std::vector<Stop> backwards;
    backwards.reserve(2000);
    for (int i = 0; i < 2000; ++i) backwards.push_back({1 - i / 2000.0, red});
    check_damaged(filling(gradient(4, {0, 0, 1000, 0, 0, 1000}, backwards)), "glyph_steps");
}

TEST_CASE("a COLR table with random damage draws its glyphs or reports them") {
    const Data whole = paint_specimen();
    const std::size_t start = 12 + 16 * std::size_t{whole[5]}; // COLR is the first table
    const std::size_t size = gc::detail::Reader(whole).u32(24);
    const char* const long_run = std::getenv("GLYPHCACHE_DAMAGE_ROUNDS");
    std::mt19937 random(1);
    int drawn = 0;
    int damaged = 0;
    for (int round = 0; round < (long_run ? std::atoi(long_run) : 25); ++round) {
        Data bytes = whole;
        for (int i = 0; i < 200; ++i) bytes[start + 34 + random() % (size - 34)] = static_cast<std::uint8_t>(random());
        Loaded loaded(bytes);
        for (char32_t letter = U'A'; letter < U'A' + 51; ++letter) {
            const gc::Result<gc::Glyph> glyph = loaded.cache.glyph(loaded.font, letter, 8);
            ++(glyph && !glyph->damaged ? drawn : damaged);
        }
    }
    CHECK(drawn > 100);
    CHECK(damaged > 100);
}

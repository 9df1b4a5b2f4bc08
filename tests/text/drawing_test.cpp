#include "support/pictures.hpp"
#include "support/ruler_font.hpp"
#include "support/scene.hpp"
#include "support/text_properties.hpp"

#include <glyphcache/ext/stb_image.hpp>

#include <random>

namespace {

namespace gc = glyphcache;
using test::must;
using test::outcome;
using test::Quads;
using Boxes = std::vector<gc::Box>;

constexpr gc::Colour red{255, 0, 0};
constexpr gc::Colour green{0, 255, 0};
constexpr gc::Colour blue{0, 0, 255};

gc::Page mask_page(int side = 512) { return gc::Page(side, side).format(gc::PixelFormat::a8); }

gc::Font add_emoji(test::Scene& scene) {
    const gc::Font emoji =
        test::load(scene.cache.fonts(), test::noto_emoji(), gc::FontOptions().image_decoder(gc::decode_with_stb_image));
    must(scene.cache.fonts().add_fallback(scene.font, emoji));
    return emoji;
}

gc::Colour pixel(const gc::Image& image, int x, int y) {
    const std::uint8_t* at = image.view().at(x, y);
    return {at[0], at[1], at[2], at[3]};
}

gc::Style with_every_effect(gc::Style style) {
    return style.outline(gc::Outline(1.5F).colour(red))
        .shadow(gc::Shadow({3, 4}).blur(2).spread(1).colour(green))
        .glow(gc::Glow(3).colour(blue));
}

struct RuledScene : test::Scene {
    RuledScene() : Scene(mask_page()) {}

    Quads quads(const gc::RichText& text, gc::Point origin, const gc::Style& in, const gc::DrawOptions& options = {}) {
        Quads all;
        must(gc::draw(cache, all, text, origin, in, options));
        return all;
    }

    Boxes boxes(const gc::RichText& text, gc::Point origin, const gc::Style& in, const gc::DrawOptions& options = {}) {
        Boxes all;
        for (const gc::Quad& quad : quads(text, origin, in, options).all) all.push_back(quad.box);
        return all;
    }

    gc::Image picture(const gc::RichText& text, const gc::Style& in) {
        draw(text, {20, 20}, in);
        return present({200, 80});
    }

    [[nodiscard]] gc::Style style() const { return {ruler, 16}; }

    gc::Font ruler = test::add_ruler(cache.fonts());
};

TEST_CASE_FIXTURE(RuledScene, "each glyph with ink is one quad, at its pen") {
    CHECK(boxes("AV i\nW", {100, 50}, style()) ==
          Boxes{{101, 52, 109, 62}, {109, 52, 117, 62}, {124, 52, 126, 62}, {101, 72, 119, 82}});
    CHECK(test::ink(picture("aW", style()).view()) == 80 + 180);
    CHECK(draw("", {}, style()).complete());
    CHECK(draw(" \n\t", {}, style()).quads == 0);
    CHECK(draw("a", {}, style().opacity(0)).quads == 0);
}

TEST_CASE_FIXTURE(RuledScene, "drawing needs a page, but the empty text does not") {
    gc::Cache bare;
    const gc::Style in(test::add_ruler(bare.fonts()), 16);
    CHECK(outcome(gc::draw(bare, batch, "a", {}, in)) == "no_page");
    CHECK(outcome(gc::draw(bare, batch, "", {}, in)) == "ok");
    CHECK(outcome(gc::draw(cache, batch, "a", {}, in)) == "stale_font");
}

TEST_CASE_FIXTURE(RuledScene, "a batch holds four vertices and six indices a glyph, or six vertices") {
    gc::TriangleBatch triangles;
    draw("ab", {}, style());
    must(gc::draw(cache, triangles, "ab", {}, style()));
    const gc::Point corners[] = {{11, 2}, {19, 2}, {19, 12}, {11, 12}};
    REQUIRE(batch.vertices().size() == 8);
    REQUIRE(batch.indices().size() == 12);
    for (std::size_t i = 0; i < 4; ++i) CHECK(batch.vertices()[4 + i].position == corners[i]);
    for (std::size_t i = 0; i < 12; ++i) {
        CHECK(triangles.vertices()[i].position == batch.vertices()[batch.indices()[i]].position);
        CHECK(triangles.vertices()[i].uv == batch.vertices()[batch.indices()[i]].uv);
    }
    CHECK(batch.runs().size() == 1);
}

TEST_CASE_FIXTURE(RuledScene, "quads snap to device pixels, unless told not to") {
    CHECK(boxes("a", {0.49F, 0.5F}, style()) == Boxes{{1, 3, 9, 13}});
    CHECK(boxes("a", {-0.5F, -0.51F}, style()) == Boxes{{1, 1, 9, 11}});
    CHECK(boxes("a", {0.25F, 0.75F}, style().snap(false)) == Boxes{{0.75F, 2.25F, 9.75F, 13.25F}});
    cache.end_frame();
    must(cache.set_scale(2));
    const gc::Quad quad = quads("a", {0.3F, 0}, style()).all.at(0);
    CHECK(quad.box == gc::Box{1.5F, 2, 9.5F, 12});
    CHECK(quad.source().size() == gc::Size{16, 20});
}

TEST_CASE_FIXTURE(RuledScene, "subpixel phases move the ink within the pixel, and are shared") {
    draw("a", {0.27F, 0}, style().subpixel_phases(4));
    const gc::Image image = present();
    CHECK(std::abs(pixel(image, 1, 5).a - 191) <= 1);
    CHECK(std::abs(pixel(image, 9, 5).a - 64) <= 1);
    for (int step = -40; step < 40; ++step) draw("a", {static_cast<float>(step) / 13, 0}, style().subpixel_phases(4));
    CHECK(cache.statistics().rasterised == 4);
}

TEST_CASE_FIXTURE(RuledScene, "gamma and the unsmoothed mode change the coverage of an edge") {
    const gc::Style quarter = style().size(28); // the ink begins at 1.75
    CHECK(std::abs(pixel(picture("a", quarter), 21, 30).a - 64) <= 1);
    CHECK(std::abs(pixel(picture("a", gc::Style(quarter).gamma(2)), 21, 30).a - 128) <= 1);
    CHECK(test::drawing_of(picture("Sg", gc::Style(font, 23).unsmoothed()).view()).find('+') == std::string::npos);
}

TEST_CASE("a styled text gives each piece a span") {
    const gc::Style large(gc::Font(), 40);
    gc::StyledText built;
    const gc::RichText text = built.add("a").add(u"\u00E9", large).add("c");
    CHECK(std::string(static_cast<const char*>(text.text.data()), text.text.size()) == "a\xC3\xA9"
                                                                                       "c");
    REQUIRE(text.spans.size() == 1);
    CHECK(text.spans[0].begin == 1);
    CHECK(text.spans[0].end == 3);
    CHECK(text.spans[0].style.size() == 40);
    built.clear();
    CHECK(gc::RichText(built).text.empty());
}

TEST_CASE("an emoji keeps its colours in one entry, and is a silhouette with only A8 pages") {
    const auto middle_of_circle = [](test::Scene& scene, gc::Colour colour) {
        scene.draw("🟢", {}, gc::Style(scene.font, 32).colour(colour));
        return pixel(scene.present(), 20, 22);
    };
    test::Scene coloured;
    add_emoji(coloured);
    const gc::Colour own = middle_of_circle(coloured, red);
    CHECK((own.g > own.r && own.g > own.b && own.a == 255));
    CHECK(middle_of_circle(coloured, blue) == own);
    CHECK(coloured.cache.statistics().glyphs == 1);

    test::Scene masks(mask_page());
    add_emoji(masks);
    CHECK(middle_of_circle(masks, red) == red);
    must(masks.cache.add_page(gc::Page(128, 128)));
    CHECK(middle_of_circle(masks, red) == own);
}

TEST_CASE("a selector chooses between text and emoji presentation") {
    test::Scene scene;
    const gc::Font emoji = add_emoji(scene);
    must(scene.cache.fonts().add_fallback(emoji, scene.font));
    const auto fonts_of = [&](gc::Font first) {
        gc::TextLayout layout;
        must(layout.lay_out(scene.cache.fonts(), "\u2764\u2764\uFE0F\u2764\uFE0E", {first, 16}));
        std::vector<gc::Font> all;
        layout.for_each_glyph(scene.cache.fonts(), [&](const gc::PlacedGlyph& glyph) { all.push_back(glyph.font); });
        return all;
    };
    CHECK(fonts_of(scene.font) == std::vector{scene.font, emoji, scene.font});
    CHECK(fonts_of(emoji) == std::vector{emoji, emoji, scene.font});
}

TEST_CASE_FIXTURE(RuledScene, "all shadows come first, then glows, outlines and fills, each times the opacity") {
    const gc::Style in = with_every_effect(style()).opacity(0.2F);
    const gc::Span spans[] = {{1, 2, gc::Style(in).size(20)}};
    const Quads all = quads({"ab\nc", spans}, {}, in);
    const gc::Colour layers[] = {green, blue, red, {}};
    REQUIRE(all.all.size() == 12);
    for (std::size_t i = 0; i < 12; ++i) CHECK(all.all[i].colour == layers[i / 3].with_alpha(51));
    CHECK(test::same_metrics(must(gc::measure(cache.fonts(), "aa bb", gc::Style(in).blur(2).wrap(45))),
                             must(gc::measure(cache.fonts(), "aa bb", style()))));
}

TEST_CASE_FIXTURE(RuledScene, "an outline is round, of any width, and may be hollow") {
    constexpr double pi = 3.14159265;
    for (const float width : {0.5F, 2.25F, 6.0F}) {
        const auto w = static_cast<double>(width);
        const auto ink_of = [&](const gc::Outline& outline) {
            return test::ink(picture("a", style().colour({0, 0, 0, 0}).outline(outline)).view());
        };
        CHECK(ink_of(gc::Outline(width)) == doctest::Approx(80 + 36 * w + pi * w * w).epsilon(0.01));
        CHECK(ink_of(gc::Outline(width).hollow()) == doctest::Approx(36 * w + pi * w * w).epsilon(0.02));
    }
    const gc::Image image =
        picture("a", style().colour(blue.with_alpha(128)).outline(gc::Outline(2).colour(red).hollow()));
    CHECK(pixel(image, 25, 27) == blue.with_alpha(128));
    CHECK(pixel(image, 20, 27) == red);
}

TEST_CASE_FIXTURE(RuledScene, "a shadow is the outlined shape, moved and spread, and no blur is clipped") {
    CHECK(boxes("a", {}, style().outline(gc::Outline(1)).shadow(gc::Shadow({20, -3}).spread(2))) ==
          Boxes{{18, -4, 32, 12}, {0, 1, 10, 13}, {1, 2, 9, 12}});
    const gc::Image blurred = picture("a", style().colour({0, 0, 0, 0}).blur(2).shadow(gc::Shadow({5, 5}).blur(3)));
    CHECK(test::ink(blurred.view()) == doctest::Approx(80).epsilon(0.01));
}

TEST_CASE_FIXTURE(RuledScene, "underlines and strike-throughs cover their spans, but not what hangs") {
    const auto row = [&](const gc::RichText& text, const gc::Style& in, int y) {
        return test::drawing_of(picture(text, in).view().part({20, 20 + y, 40, 1}));
    };
    const auto stretch = [](std::size_t from, std::size_t to) {
        return std::string(from, '.') + std::string(to - from, '#') + std::string(40 - to, '.');
    };
    CHECK(row("a b cc", style().underline().wrap(35), 14) == stretch(0, 25));
    CHECK(row("a b cc", style().underline().wrap(35), 34) == stretch(0, 20));
    CHECK(row("a b", style().underline(), 15) == stretch(0, 0));
    CHECK(row("i ", style().strike_through(), 7) == stretch(0, 9));
    const gc::Style spaced = style().letter_spacing(3);
    const gc::Span spans[] = {{1, 2, gc::Style(spaced).underline()}, {2, 3, gc::Style(spaced).underline().colour(red)}};
    CHECK(row({"iaai", spans}, spaced, 14) == stretch(7, 30));
}

TEST_CASE_FIXTURE(RuledScene, "an underline of any length has the text's effects, from one picture") {
    const gc::Style in = style().underline().outline(gc::Outline(2).colour(red)).shadow(gc::Shadow({0, 20}).blur(1));
    const gc::Image image = picture(std::string(20, ' '), in);
    for (const int x : {30, 70, 110}) {
        CHECK(pixel(image, x, 34) == gc::Colour());
        CHECK(pixel(image, x, 36) == red);
        CHECK(pixel(image, x, 57) == pixel(image, 31, 57));
    }
    CHECK(pixel(image, 70, 57).a > 50);
    CHECK(pixel(image, 121, 34).r == 255);
    CHECK(pixel(image, 122, 34).a == 0);
    const std::uint64_t before = cache.statistics().rasterised;
    draw(std::string(5000, ' '), {}, in);
    CHECK(cache.statistics().rasterised == before);
}

TEST_CASE("ink bounds enclose the quads, and a text's bitmap is what drawing it gives") {
    for (const float scale : {1.0F, 1.5F}) {
        test::Scene scene;
        add_emoji(scene);
        must(scene.cache.set_scale(scale));
        const char* text = "Jig 🦊 fjord ÅÉ";
        const gc::Style in = with_every_effect({scene.font, 21})
                                 .colour({250, 200, 0, 200})
                                 .underline()
                                 .wrap(100)
                                 .align(gc::Align::centre);
        gc::TextLayout layout;
        must(layout.lay_out(scene.cache.fonts(), text, in));
        const gc::Box bounds = must(gc::ink_bounds(scene.cache.fonts(), layout, scale));
        const gc::TextBitmap bitmap = must(gc::render_bitmap(scene.cache.fonts(), text, in, scale));
        CHECK(scene.cache.statistics().glyphs == 0);
        CHECK(bitmap.image.size().width == std::lround(bounds.width() * scale));

        scene.draw(text, {}, in);
        CHECK(Quads(scene.batch).bounds() == bounds);
        scene.batch.clear();
        scene.draw(text, {bitmap.origin.x / scale, bitmap.origin.y / scale}, in);
        CHECK(test::difference(scene.present(bitmap.image.size()).view(), bitmap.image.view()) <= 1);
    }
}

TEST_CASE_FIXTURE(RuledScene, "a bitmap with no ink is empty, and one past the limits is refused") {
    CHECK(must(gc::render_bitmap(cache.fonts(), "  ", style())).image.view().empty());
    CHECK(outcome(gc::render_bitmap(cache.fonts(), "WWWWW", style().size(4096))) == "limit_exceeded");
    CHECK(outcome(gc::render_bitmap(cache.fonts(), "a", style(), 0)) == "invalid_value");
    CHECK(outcome(gc::ink_bounds(cache.fonts(), gc::TextLayout())) == "stale_font");
}

TEST_CASE_FIXTURE(RuledScene, "revealing shows whole clusters where they will stand") {
    const gc::Style in = style().wrap(40).align(gc::Align::right);
    const Boxes whole = boxes("e\u0305 bbb\nc", {}, in);
    const std::ptrdiff_t shown[] = {0, 2, 2, 3, 4, 5, 5, 6, 6};
    for (std::size_t count = 0; count < std::size(shown); ++count)
        CHECK(boxes("e\u0305 bbb\nc", {}, in, gc::DrawOptions().reveal(count)) ==
              Boxes(whole.begin(), whole.begin() + shown[count]));
}

TEST_CASE_FIXTURE(RuledScene, "a clip trims quads and UVs, and nothing outside it is rasterised") {
    const Quads clipped = quads("abcd\nefgh", {}, style(), gc::DrawOptions().clip({13, 5, 30, 21}));
    REQUIRE(clipped.all.size() == 2);
    CHECK(cache.statistics().rasterised == 2);
    CHECK(clipped.all[0].box == gc::Box{13, 5, 19, 12});
    const gc::Rect whole = quads("b", {}, style()).all[0].source();
    CHECK(clipped.all[0].source() == gc::Rect{whole.x + 2, whole.y + 3, 6, 7});
    CHECK(boxes("abcd", {}, style(), gc::DrawOptions().clip({30, 0, 10, 20})).empty());
}

TEST_CASE_FIXTURE(RuledScene, "occluders hide a glyph alone or together, but not through a gap") {
    const gc::Box covers[] = {{0, 0, 15, 20}, {15, 0, 24, 7}, {15, 7, 24, 20}, {24.1F, 0, 33, 20}};
    CHECK(boxes("abcd", {}, style(), gc::DrawOptions().occluders(covers)) == Boxes{{21, 2, 29, 12}, {31, 2, 39, 12}});
    CHECK(cache.statistics().rasterised == 2);
    CHECK(boxes("abcd", {}, style(), gc::DrawOptions().occluders(covers).clip({25, 0, 33, 20})).empty());
    const Boxes too_many(gc::limits::occluders + 1);
    CHECK(outcome(gc::draw(cache, batch, "a", {}, style(), gc::DrawOptions().occluders(too_many))) == "limit_exceeded");
}

TEST_CASE_FIXTURE(RuledScene, "a hidden icon is not loaded") {
    int loads = 0;
    const gc::Icon icon[] = {{0xE000, {4, 4}}};
    const gc::Style in(must(gc::load_icons(cache.fonts(), "", icon,
                                           [&](char32_t, gc::Image& out) {
                                               ++loads;
                                               return out.reset({4, 4}, gc::PixelFormat::rgba8);
                                           })),
                       16);
    const gc::Box cover[] = {{-1, -1, 20, 20}};
    draw("\uE000", {}, in, gc::DrawOptions().occluders(cover));
    draw("\uE000", {}, in, gc::DrawOptions().clip({17, 0, 40, 40}));
    CHECK(loads == 0);
    CHECK(draw("\uE000", {}, in).quads == 1);
    CHECK(loads == 1);
}

TEST_CASE_FIXTURE(RuledScene, "a budget spreads new glyphs over frames, each in its place") {
    cache.set_budget(2);
    const gc::DrawReport first = draw("abcde", {}, style());
    CHECK(first.deferred == 3);
    CHECK(outcome(first.status()) == "over_budget");
    cache.end_frame();
    CHECK(boxes("edcba", {}, style()) == Boxes{{1, 2, 9, 12}, {11, 2, 19, 12}, {31, 2, 39, 12}, {41, 2, 49, 12}});
    cache.end_frame();
    CHECK(draw("abcde", {}, style()).complete());
}

TEST_CASE_FIXTURE(RuledScene, "a run of glyph ids is drawn at its positions, with effects and culling") {
    std::vector<gc::RunGlyph> run = {{'W', {0, 0}}, {' ', {20, 0}}, {'i', {-30, 500}}};
    const auto draw_run = [&](const gc::Style& in, const gc::DrawOptions& options = {}) {
        batch.clear();
        return outcome(gc::draw_glyphs(cache, batch, run, {100, 50}, in, options));
    };
    CHECK(draw_run(style().outline(gc::Outline(1))) == "ok");
    CHECK(batch.quad_count() == 4);
    CHECK(Quads(batch).has({101, 40, 119, 50}));
    CHECK(draw_run(style(), gc::DrawOptions().clip({0, 500, 200, 600})) == "ok");
    CHECK(Quads(batch).bounds() == gc::Box{71, 540, 73, 550});
    run[1].position.y = std::nanf("");
    CHECK(draw_run(style()) == "invalid_value");
    run[1] = {0x20000, {}};
    CHECK(draw_run(style()) == "invalid_value");
    CHECK(batch.empty());
}

TEST_CASE_FIXTURE(RuledScene,
                  "every number of a style or a drawing is refused with nothing drawn, or gives finite quads") {
    for (const float n : test::hostile_numbers) {
        CAPTURE(n);
        const auto check_drawing = [&](const gc::Style& in, gc::Point origin = {},
                                       const gc::DrawOptions& options = {}) {
            Quads all;
            const auto report = gc::draw(cache, all, "a1\t1\nb", origin, in, options);
            CHECK((report ? std::isfinite(n) : all.all.empty()));
            for (const gc::Quad& quad : all.all)
                CHECK(std::isfinite(quad.box.width() + quad.box.height() + quad.uv.width()));
            cache.end_frame();
        };
        for (const auto set : {&gc::Style::size, &gc::Style::opacity, &gc::Style::blur, &gc::Style::letter_spacing,
                               &gc::Style::advance_grid, &gc::Style::gamma, &gc::Style::wrap, &gc::Style::line_spacing,
                               &gc::Style::tab_width}) {
            check_drawing((style().*set)(n));
            check_drawing((style().underline().subpixel_phases(3).*set)(n));
        }
        for (const gc::Shadow& shadow :
             {gc::Shadow({n, 0}), gc::Shadow({0, n}), gc::Shadow({}).blur(n), gc::Shadow({}).spread(n)})
            check_drawing(style().underline().shadow(shadow));
        check_drawing(style().outline(gc::Outline(n)));
        check_drawing(style().glow(gc::Glow(n)));
        check_drawing(style().glow(gc::Glow(1).spread(n)));
        check_drawing(style(), {n, 0});
        check_drawing(style().underline(), {0, n});
        for (const gc::Box box : {gc::Box{n, 0, 9, 9}, {0, n, 9, 9}, {0, 0, n, 9}, {0, 0, 9, n}, {-n, -n, n, n}}) {
            check_drawing(style(), {}, gc::DrawOptions().clip(box));
            check_drawing(style(), {}, gc::DrawOptions().occluders({&box, 1}));
        }
    }
    for (const int count : {std::numeric_limits<int>::min(), -1, 0, 65, std::numeric_limits<int>::max()}) {
        CHECK_FALSE(gc::draw(cache, batch, "a", {}, style().subpixel_phases(count)).ok());
        CHECK(gc::draw(cache, batch, "a", {}, style().max_lines(count)).ok() == (count >= 0));
    }
}

/// Runs `check(scene, sample)` on seeded texts of mixed scripts, spans and widths.
template <class CheckFn> void for_random_texts(unsigned count, CheckFn check) {
    test::Scene scene(mask_page(1024));
    const gc::Font fonts[] = {scene.font, test::add_ruler(scene.cache.fonts()),
                              must(gc::load_builtin(scene.cache.fonts()))};
    must(scene.cache.fonts().add_fallback(scene.font, test::load(scene.cache.fonts(), test::noto_cjk())));
    for (unsigned seed = 0; seed < count; ++seed) {
        std::mt19937 random(seed);
        const test::Choose choose = [&](unsigned below) { return static_cast<unsigned>(random() % below); };
        const std::string text = test::mixed_text(choose, choose(20));
        must(scene.cache.set_scale(seed % 3 == 0 ? 2 : 1));
        CAPTURE(seed);
        test::TextCase sample(choose, fonts, text, false);
        check(scene, sample);
        scene.cache.end_frame();
    }
}

TEST_CASE("immediate, laid-out, retained and cached drawing agree exactly on random texts") {
    for_random_texts(250, [](test::Scene& scene, const test::TextCase& sample) {
        REQUIRE(test::drawing_fault(scene.cache, sample) == "");
    });
}

TEST_CASE("culling never changes a visible pixel of random texts") {
    double compared = 0;
    for_random_texts(120, [&](test::Scene& scene, test::TextCase& sample) {
        constexpr gc::Size screen{200, 160};
        const auto round = [](gc::Box& box) {
            box = {std::round(box.left), std::round(box.top), std::round(box.right), std::round(box.bottom)};
        };
        round(sample.clip);
        std::for_each(sample.occluders.begin(), sample.occluders.end(), round);
        const auto visible_part = [&](const gc::DrawOptions& options) {
            scene.draw(sample.rich(), sample.origin, sample.style, options);
            const float scale = scene.cache.scale();
            gc::Image image = scene.present(screen);
            for (int i = 0; i < screen.width * screen.height; ++i) {
                const int column = i % screen.width;
                const int row = i / screen.width;
                const float x = (static_cast<float>(column) + 0.5F) / scale;
                const float y = (static_cast<float>(row) + 0.5F) / scale;
                const auto holds = [&](gc::Box b) { return b.left < x && x < b.right && b.top < y && y < b.bottom; };
                if (!holds(sample.clip) || std::any_of(sample.occluders.begin(), sample.occluders.end(), holds))
                    std::memset(image.view().at(column, row), 0, 4);
            }
            return image;
        };
        const gc::Image culled = visible_part(gc::DrawOptions().clip(sample.clip).occluders(sample.occluders));
        REQUIRE(test::difference(culled.view(), visible_part({}).view()) <= 1);
        compared += test::ink(culled.view());
    });
    CHECK(compared > 10000);
}

} // namespace

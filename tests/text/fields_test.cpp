// Text that is drawn from distance fields. What it should look like comes from ordinary pictures, or from arithmetic.
#include "support/field_scene.hpp"

#include <glyphcache/ext/stb_image.hpp>

#include <cmath>

namespace {

using namespace test;
using gc::FieldKind;

/// The sum of the differences in alpha, as a share of the second picture's ink.
double mismatch(const gc::Image& a, const gc::Image& b) {
    double sum = 0;
    for (int y = 0; y < a.size().height; ++y) {
        for (int x = 0; x < a.size().width; ++x) sum += std::abs(a.view().at(x, y)[3] - b.view().at(x, y)[3]);
    }
    return sum / 255 / ink(b.view());
}

/// The same text from ordinary pictures, placed as exactly as those can be.
gc::Image from_pictures(const char* text, gc::Point origin, gc::Style style, gc::Size size = {200, 60}) {
    Scene scene;
    scene.draw(text, origin, style.font(scene.font).field(FieldKind::none).subpixel_phases(64));
    return scene.present(size);
}

bool same_vertices(const gc::FieldBatch& a, const gc::FieldBatch& b) {
    const auto is_same = [](const gc::FieldVertex& p, const gc::FieldVertex& q) {
        return std::abs(p.position.x - q.position.x) + std::abs(p.position.y - q.position.y) < 1e-3F && p.uv == q.uv &&
               p.colour == q.colour && std::memcmp(&p.shading, &q.shading, sizeof p.shading) == 0;
    };
    return !a.empty() &&
           std::equal(a.vertices().begin(), a.vertices().end(), b.vertices().begin(), b.vertices().end(), is_same);
}

bool mentions(const gc::Result<gc::DrawReport>& result, const char* words) {
    return !result && std::string(result.error().message()).find(words) != std::string::npos;
}

/// A BMFont whose "o" is a disc of radius 8 in a field of 24 by 24 pixels, with a range of 8.
gc::Result<gc::Font> load_disc_font(gc::Fonts& fonts, const std::string& file, gc::Colour (*texel_of)(std::uint8_t),
                                    const gc::BmFontOptions& options = {}) {
    const auto load_page = [texel_of](const char*, gc::Image& out) -> gc::Result<void> {
        out = blank_image({24, 24});
        for (int y = 0; y < 24; ++y) {
            for (int x = 0; x < 24; ++x) {
                const double level = std::clamp(0.5 + (8 - std::hypot(x - 11.5, y - 11.5)) / 8, 0.0, 1.0);
                const gc::Colour texel = texel_of(static_cast<std::uint8_t>(std::lround(255 * level)));
                std::memcpy(out.view().at(x, y), &texel, 4);
            }
        }
        return {};
    };
    return gc::load_bmfont(fonts, "", {reinterpret_cast<const std::uint8_t*>(file.data()), file.size()}, load_page,
                           options);
}

const std::string disc_text = "info face=disc size=24\ncommon lineHeight=24 base=20 scaleW=24 scaleH=24 pages=1\n"
                              "page id=0 file=disc.png\n"
                              "char id=111 x=0 y=0 width=24 height=24 xoffset=0.5 yoffset=0 xadvance=24\n";

std::string disc_xml(const std::string& type) {
    return R"(<?xml version="1.0"?><font><info face="disc" size="24"/><common lineHeight="24" base="20"/>)"
           R"(<pages><page id="0" file="disc.png"/></pages><distanceField fieldType=")" +
           type +
           R"(" distanceRange="8"/><chars><char id="111" x="0" y="0" width="24" height="24" xadvance="24"/></chars></font>)";
}

} // namespace

TEST_CASE("fields look like ordinary pictures from a quarter to sixteen times their size") {
    struct Case {
        const char* text;
        float size;
        gc::Size screen;
        double allowed;
    };
    for (const FieldKind kind : {FieldKind::sdf, FieldKind::mtsdf}) {
        FieldScene scene(field_page(kind));
        for (const Case& each : {Case{"Hamburgefonts", 12, {100, 20}, 0.13}, Case{"Wage", 48, {150, 60}, 0.03},
                                 Case{",", 768, {190, 230}, 0.02}}) {
            CAPTURE(each.size);
            const gc::Style style = scene.style(each.size).anchor(gc::Anchor::baseline);
            const gc::Point origin{
                2.25F, std::floor(static_cast<float>(each.screen.height) * (each.size > 100 ? 0.5F : 0.75F))};
            scene.draw(each.text, origin, style);
            const gc::Image drawn = scene.present(each.screen);
            const gc::Image expected = from_pictures(each.text, origin, style, each.screen);
            CHECK(mismatch(drawn, expected) < each.allowed);
            CHECK(ink(drawn.view()) == doctest::Approx(ink(expected.view())).epsilon(0.04));
        }
    }
}

TEST_CASE("the outlines, shadows and bars of fields look like those of ordinary pictures") {
    FieldScene scene;
    const gc::Style plain = scene.style(40).anchor(gc::Anchor::baseline);
    const gc::Style unfilled = gc::Style(plain).colour({0, 0, 0, 0});
    const std::pair<gc::Style, double> cases[] = {
        {gc::Style(plain).outline(gc::Outline(3)), 0.02},
        {gc::Style(unfilled).outline(gc::Outline(3).hollow()), 0.04},
        {gc::Style(unfilled).shadow(gc::Shadow({3, 2}).blur(1).spread(1)), 0.06},
        {gc::Style(plain).underline().strike_through().outline(gc::Outline(2)), 0.06},
        {gc::Style(plain).opacity(0.5F).letter_spacing(3), 0.04}};
    for (const auto& each : cases) {
        CAPTURE(&each - cases);
        scene.draw("To lie", {8, 42}, each.first);
        CHECK(mismatch(scene.present(), from_pictures("To lie", {8, 42}, each.first)) < each.second);
    }
}

TEST_CASE("one picture of a glyph serves every size, scale, colour and effect") {
    FieldScene scene;
    for (int frame = 0; frame < 40; ++frame) {
        must(scene.cache.set_scale(frame % 2 == 0 ? 1.0F : 2.0F));
        gc::Style style = scene.style(20 + 1.7F * static_cast<float>(frame));
        style.colour(gc::Colour::rgb(0x010305U * static_cast<unsigned>(frame)));
        style.outline(gc::Outline(1)).glow(gc::Glow(0.25F)).shadow(gc::Shadow({1, 1}).blur(0.5F));
        CHECK(scene.draw("abba cab", {0, 0}, style).quads == 4 * 7);
        scene.batch.clear();
        scene.cache.end_frame();
    }
    CHECK(scene.cache.statistics().rasterised == 3);
}

TEST_CASE("a hundred outlined name plates are one run with their layers in order, and allocate nothing once warm") {
    CountingHeap heap;
    FieldScene scene(field_page(FieldKind::sdf), heap.allocator());
    const gc::Style style = scene.style(18).outline(gc::Outline(1.5F));
    std::size_t allocations = 0;
    for (int frame = 0; frame < 2; ++frame) {
        scene.batch.clear();
        allocations = heap.allocations;
        for (int plate = 0; plate < 100; ++plate) scene.draw("Orc", {0, static_cast<float>(plate)}, style);
        scene.cache.end_frame();
    }
    CHECK(heap.allocations == allocations);
    REQUIRE(scene.batch.runs().size() == 1);
    REQUIRE(scene.batch.quad_count() == 600);
    CHECK(scene.batch.indices().size() == 3600);
    for (std::size_t quad = 0; quad < 600; ++quad) {
        // The range is a quarter of the em, so 1.5 px are a third of it.
        const double edge = quad % 6 < 3 ? 0.5 - 1.0 / 3 : 0.5;
        CHECK(scene.batch.vertices()[4 * quad].shading.edge / 65535.0 == doctest::Approx(edge).epsilon(1e-4));
    }
}

TEST_CASE("a label, a layout, a retained text and a remembered one give the same vertices") {
    FieldScene scene;
    const char* const words = "AVA To, \xD0\xB6\xD1\x83\xD0\xBA";
    const gc::Style style = scene.style(21.5F).colour({9, 8, 7, 99});
    gc::TextLayout layout;
    must(layout.lay_out(scene.cache.fonts(), words, style));
    must(gc::draw(scene.cache, scene.batch, layout, {3.3F, 7}));
    gc::Text text(words, style);
    for (int round = 0; round < 3; ++round) {
        gc::FieldBatch label;
        gc::FieldBatch remembered;
        must(gc::draw(scene.cache, label, words, {3.3F, 7}, style));
        must(gc::draw_cached(scene.cache, remembered, words, {3.3F, 7}, style));
        must(text.update(scene.cache, {3.3F, 7}));
        CHECK(same_vertices(label, scene.batch));
        CHECK(same_vertices(remembered, scene.batch));
        CHECK(same_vertices(text.field_batch(), scene.batch));
        scene.cache.end_frame();
    }
    CHECK(text.batch().empty());

    must(scene.cache.add_page(gc::Page(128, 128)));
    const std::uint64_t revision = text.revision();
    text.set_style(gc::Style(style).field(FieldKind::none));
    must(text.update(scene.cache, {3.3F, 7}));
    CHECK(text.field_batch().empty());
    CHECK(text.batch().quad_count() == 9);
    CHECK(text.revision() != revision);
}

TEST_CASE("a clip trims fields exactly, and what it or an occluder hides is never painted") {
    FieldScene scene;
    const gc::Style style = scene.style(30).outline(gc::Outline(2)).underline();
    scene.draw("abcdefghij", {0, 4}, style, gc::DrawOptions().clip({20, 15, 60, 37}));
    const gc::Image clipped = scene.present();
    CHECK(scene.cache.statistics().rasterised <= 5);
    const gc::Box wall{-20, -20, 300, 100};
    CHECK(scene.draw("xyz", {0, 4}, style, gc::DrawOptions().occluders({&wall, 1})).quads == 0);
    CHECK(scene.cache.statistics().rasterised <= 5);

    scene.draw("abcdefghij", {0, 4}, style);
    scene.backend.flush(scene.cache);
    gc::Image expected = blank_image({200, 60});
    scene.backend.draw(expected.view(), scene.batch, {20, 15, 40, 22});
    CHECK(mismatch(clipped, expected) < 0.001);
}

TEST_CASE("fields are evicted, moved and drawn in passes like any picture") {
    FieldScene roomy(field_page(FieldKind::sdf));
    FieldScene tight(field_page(FieldKind::sdf, 160));
    must(tight.cache.set_frames_in_flight(0));
    gc::Text kept("!", tight.style(16));
    for (int frame = 0; frame < 30; ++frame) {
        const std::string text{'e', static_cast<char>('A' + frame % 26), static_cast<char>('a' + frame * 7 % 26)};
        must(kept.update(tight.cache, {50, 0}));
        tight.batch.append(kept.field_batch());
        CHECK(tight.draw(text, {0, 0}, tight.style(16)).complete());
        roomy.draw("!", {50, 0}, roomy.style(16));
        roomy.draw(text, {0, 0}, roomy.style(16));
        CHECK(mismatch(tight.present({60, 20}), roomy.present({60, 20})) < 0.001);
    }
    CHECK(tight.cache.statistics().evicted > 20);

    const char* const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    gc::Image screen = blank_image({220, 16});
    int passes = 0;
    for (gc::Cursor cursor; !cursor.done() && passes < 20; ++passes) {
        cursor = tight.draw(alphabet, {0, 0}, tight.style(12), gc::DrawOptions().from(cursor)).cursor;
        tight.paint(screen);
        tight.cache.gpu_finished();
    }
    CHECK(passes > 1);
    roomy.draw(alphabet, {0, 0}, roomy.style(12));
    CHECK(mismatch(screen, roomy.present({220, 16})) < 0.001);
}

TEST_CASE("fields that are painted by jobs or prewarmed are the same") {
    for (const FieldKind kind : {FieldKind::sdf, FieldKind::mtsdf}) {
        const auto style_of = [](const FieldScene& scene) {
            return scene.style(30).outline(gc::Outline(2)).underline();
        };
        FieldScene direct(field_page(kind));
        direct.draw("Jobs", {4, 4}, style_of(direct));
        const gc::Image expected = direct.present();

        FieldScene workers(field_page(kind));
        workers.cache.use_jobs();
        CHECK(workers.draw("Jobs", {4, 4}, style_of(workers)).quads == 0);
        while (gc::PaintJob job = workers.cache.take_job()) {
            job.run();
            must(workers.cache.finish_job(std::move(job)));
        }
        CHECK(workers.draw("Jobs", {4, 4}, style_of(workers)).complete());
        CHECK(mismatch(workers.present(), expected) < 0.001);

        FieldScene warmed(field_page(kind));
        CHECK(must(gc::prewarm(warmed.cache, "Jobs", style_of(warmed))).quads == 5);
        warmed.draw("Jobs", {4, 4}, style_of(warmed).size(77));
        CHECK(warmed.cache.statistics().rasterised == 5);
    }
}

TEST_CASE("emoji are scaled pictures, and spans without fields are drawn as ever") {
    FieldScene scene;
    const gc::FontOptions decoding = gc::FontOptions().image_decoder(gc::decode_with_stb_image);
    must(scene.cache.fonts().add_fallback(scene.font, load(scene.cache.fonts(), noto_emoji(), decoding)));
    const char* const pizza = "a\xF0\x9F\x8D\x95";
    CHECK(mentions(gc::draw(scene.cache, scene.batch, pizza, {}, scene.style(20)), "only field pages"));
    CHECK(scene.batch.empty());

    const gc::PageId colours = must(scene.cache.add_page(gc::Page(256, 256)));
    scene.cache.reset_statistics();
    for (float size = 33; size < 64; ++size) scene.draw(pizza, {}, scene.style(size));
    CHECK(scene.cache.statistics().rasterised == 1);
    scene.batch.clear();
    scene.draw(pizza + 1, {2, 2}, scene.style(40));
    CHECK(scene.batch.runs()[0].page == colours);
    CHECK(scene.batch.vertices()[0].shading.range == 0);
    const gc::Image scaled = scene.present();

    Scene ordinary;
    must(ordinary.cache.fonts().add_fallback(ordinary.font, load(ordinary.cache.fonts(), noto_emoji(), decoding)));
    ordinary.draw(pizza + 1, {2, 2}, gc::Style(ordinary.font, 40));
    CHECK(mismatch(scaled, ordinary.present()) < 0.08);

    gc::StyledText mixed;
    scene.draw(mixed.add("plain ").add("field", scene.style(20)), {2, 2}, gc::Style(scene.font, 20));
    CHECK(scene.batch.runs().size() == 2);
    ordinary.draw("plain", {2, 2}, gc::Style(ordinary.font, 20));
    CHECK(difference(scene.present({50, 30}).view(), ordinary.present({50, 30}).view()) <= 1);
}

TEST_CASE("a span that is smaller than its text has room for the effects that it inherits") {
    FieldScene scene;
    const gc::Outline outline = gc::Outline(3).colour({});
    for (const gc::Field& field : {gc::Field(), gc::Field().em(64), gc::Field().range(12)}) {
        const gc::Style text = scene.style(32).field(field).outline(outline);
        const gc::Style small = gc::Style(text).size(16);
        REQUIRE(mentions(gc::draw(scene.cache, scene.batch, "ab", {}, small), "range"));
        const gc::Span spans[] = {{0, 2, small}};
        scene.draw({"ab", spans}, {8, 8}, text);
        const gc::Image drawn = scene.present();
        CHECK(ink(drawn.view()) == doctest::Approx(ink(from_pictures("ab", {8, 8}, small).view())).epsilon(0.05));

        gc::StyledText ruby(text);
        CHECK(scene.draw(ruby.add_ruby("a", "b"), {8, 8}, text).quads == 4);
        scene.batch.clear();
        // What would be too wide for the text itself is still reported.
        const gc::Span too_wide[] = {{0, 2, gc::Style(small).outline(gc::Outline(8))}};
        CHECK(mentions(gc::draw(scene.cache, scene.batch, {"ab", too_wide}, {}, text), "range"));
    }
}

TEST_CASE("a smaller span whose effects fit shares its text's fields") {
    FieldScene scene;
    const gc::Style text = scene.style(32).outline(gc::Outline(1));
    const gc::Span spans[] = {{1, 2, gc::Style(text).size(16)}};
    scene.draw({"aa", spans}, {8, 8}, text);
    CHECK(scene.cache.statistics().rasterised == 1);
}

TEST_CASE("what fields cannot do is refused with its cause, and draws nothing") {
    FieldScene scene(field_page(FieldKind::sdf));
    const auto attempt = [&](const gc::Style& style) { return gc::draw(scene.cache, scene.batch, "ab", {}, style); };
    // 4 px of 16 are 12 texels of 48, to each side, and antialiasing takes one more.
    CHECK(mentions(attempt(scene.style(16).outline(gc::Outline(4))), "Field::range(25)"));
    CHECK(mentions(attempt(scene.style(16).glow(gc::Glow(2))), "range"));
    CHECK(mentions(attempt(scene.style(16).field(FieldKind::mtsdf)), "MTSDF"));
    CHECK(mentions(attempt(scene.style(16).field(gc::Field().em(513))), "em"));
    CHECK(mentions(attempt(scene.style(16).field(gc::Field().range(1))), "range"));
    CHECK(mentions(attempt(scene.style(16).outline(gc::Outline(1).square())), "square"));
    CHECK(mentions(attempt(gc::Style(scene.font, 16)), "only field pages"));
    CHECK(scene.batch.empty());
    CHECK(attempt(scene.style(16).outline(gc::Outline(4)).field(gc::Field().range(25))).ok());

    gc::Batch ordinary;
    CHECK(mentions(gc::draw(scene.cache, ordinary, "ab", {}, scene.style(16)), "FieldBatch"));
    CHECK(mentions(gc::draw(
                       scene.cache, [](const gc::Quad&) { FAIL("a quad"); }, "ab", {}, scene.style(16)),
                   "FieldBatch"));
    for (int round = 0; round < 3; ++round)
        CHECK(mentions(gc::draw_cached(scene.cache, ordinary, "ab", {}, scene.style(16)), "FieldBatch"));
    CHECK(ordinary.empty());

    Scene without;
    CHECK(mentions(gc::draw(without.cache, scene.batch, "ab", {}, gc::Style(without.font, 16).field()), "Page::field"));
}

TEST_CASE("a field in perspective is as the flat picture, sampled many times in each pixel") {
    FieldScene scene;
    scene.draw("Sign 42", {4, 2}, scene.style(48));
    scene.backend.flush(scene.cache);
    gc::Image sign = blank_image({120, 60});
    scene.backend.draw_projected(sign.view(), scene.batch, sign_matrix);
    gc::Image flat = blank_image({400, 120});
    scene.backend.set_scale(2);
    scene.backend.draw(flat.view(), scene.batch);

    gc::Image expected = blank_image(sign.size());
    for (int pixel = 0; pixel < 120 * 60; ++pixel) {
        int sum = 0;
        for (int sample = 0; sample < 36; ++sample) {
            const int row = pixel / 120 * 6 + sample / 6;
            const double clip_x = (pixel % 120 * 6 + sample % 6 + 0.5) / 360 - 1;
            const double x = (clip_x + 0.95) / (0.019 - 0.008 * clip_x);
            const double y = (0.9 - (1 - (row + 0.5) / 180) * (1 + 0.008 * x)) / 0.03;
            if (x >= 0 && x < 200 && y >= 0 && y < 60)
                sum += flat.view().at(static_cast<int>(2 * x), static_cast<int>(2 * y))[3];
        }
        expected.view().at(pixel % 120, pixel / 120)[3] = static_cast<std::uint8_t>(sum / 36);
    }
    CHECK(mismatch(sign, expected) < 0.07);
}

TEST_CASE("a BMFont's fields are drawn at any size, in whichever channels they lie") {
    using Level = std::uint8_t;
    struct Case {
        std::string file;
        gc::Colour (*texel_of)(Level);
        gc::BmFontOptions options;
    };
    const Case cases[] = {{disc_xml("sdf"),
                           [](Level v) {
                               return gc::Colour{v, v, v, v};
                           },
                           {}},
                          {disc_xml("msdf"),
                           [](Level v) {
                               return gc::Colour{v, 255, 0, 255};
                           },
                           {}},
                          {disc_xml("mtsdf"),
                           [](Level v) {
                               return gc::Colour{0, v, v, v};
                           },
                           {}},
                          {disc_text + "distanceField fieldType=psdf distanceRange=8\r\n",
                           [](Level v) {
                               return gc::Colour{v, v, v, 255};
                           },
                           {}},
                          {disc_text,
                           [](Level v) {
                               return gc::Colour{255, 255, 255, v};
                           },
                           gc::BmFontOptions().field(FieldKind::sdf, 8)},
                          {disc_text,
                           [](Level v) {
                               return gc::Colour{v, v, 0, 255};
                           },
                           gc::BmFontOptions().field(FieldKind::mtsdf, 8)}};
    const auto area_of = [](double radius) { return doctest::Approx(3.14159 * radius * radius).epsilon(0.015); };
    for (const Case& each : cases) {
        CAPTURE(&each - cases);
        for (const FieldKind kind : {FieldKind::sdf, FieldKind::mtsdf}) {
            FieldScene scene(field_page(kind, 64));
            scene.font = must(load_disc_font(scene.cache.fonts(), each.file, each.texel_of, each.options));
            scene.draw("o", {}, scene.style(48));
            CHECK(ink(scene.present({52, 52}).view()) == area_of(16));
            scene.draw("o", {}, scene.style(36).outline(gc::Outline(4)));
            CHECK(ink(scene.present({52, 52}).view()) == area_of(12 + 4));
            CHECK(scene.cache.statistics().glyphs == 1);
            CHECK(mentions(gc::draw(scene.cache, scene.batch, "o", {}, scene.style(24).outline(gc::Outline(4))),
                           "range"));
        }
        Scene ordinary(gc::Page(64, 64));
        ordinary.draw(
            "o", {},
            gc::Style(must(load_disc_font(ordinary.cache.fonts(), each.file, each.texel_of, each.options)), 48));
        CHECK(ink(ordinary.present({52, 52}).view()) == area_of(16));
    }
}

// Transforms, smooth edges, tints, hooks and gradients.
#include "support/ruler_font.hpp"
#include "support/scene.hpp"

#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include <glyphcache/ext/harfbuzz.hpp>
#endif

#include <array>
#include <cmath>
#include <limits>
#include <random>
#include <set>

namespace {

namespace gc = glyphcache;
using gc::Transform;
using test::must;
using test::outcome;
using Quads = std::vector<gc::CornerQuad>;

constexpr float pi = 3.14159265F;
constexpr gc::Colour red = gc::Colour::rgb(0xFF0000);
constexpr gc::Colour blue = gc::Colour::rgb(0x0000FF);

gc::Page masks(int side = 512) { return gc::Page(side, side).format(gc::PixelFormat::a8); }
gc::DrawOptions with(const Transform& transform) { return gc::DrawOptions().transform(transform); }

Quads corners_of(const gc::AnyBatch& batch) {
    Quads quads;
    batch.for_each_quad([&](const gc::CornerQuad& quad) { quads.push_back(quad); });
    return quads;
}

bool is_close(gc::Point a, gc::Point b) { return std::hypot(a.x - b.x, a.y - b.y) < 0.004F; }

bool are_same(const Quads& a, const Quads& b) {
    bool same = a.size() == b.size();
    for (std::size_t i = 0; same && i < 4 * a.size(); ++i) {
        const gc::Vertex& one = a[i / 4].corners[i % 4];
        const gc::Vertex& other = b[i / 4].corners[i % 4];
        same = is_close(one.position, other.position) && one.uv == other.uv && one.colour == other.colour;
    }
    return same;
}

struct Scene : test::Scene {
    explicit Scene(const gc::Page& page = masks(), const gc::Allocator& allocator = {})
        : test::Scene(page, test::dejavu_sans(), allocator),
          ruler(must(cache.fonts().add("ruler", gc::make_owned<test::RulerSource>({}, U' ', U'~'))), 16) {}

    Quads quads(const gc::RichText& text, gc::Point origin, const gc::Style& style,
                const gc::DrawOptions& options = {}) {
        batch.clear();
        CHECK(draw(text, origin, style, options).complete());
        return corners_of(batch);
    }
    gc::Image picture(const gc::RichText& text, gc::Point origin, const gc::Style& style,
                      const gc::DrawOptions& options = {}) {
        quads(text, origin, style, options);
        return present({128, 128});
    }
    double ink(const gc::RichText& text, gc::Point origin, const gc::Style& style,
               const gc::DrawOptions& options = {}) {
        return test::ink(picture(text, origin, style, options).view());
    }

    gc::Style ruler;
};

} // namespace

TEST_CASE("a transform applies about the origin, to quads that reach half a texel into the gutter") {
    Scene scene;
    // The ruler's 'a' has ink from (1, 2) to (9, 12). A quarter turn takes (x, y) to (-y, x).
    const Quads quads = scene.quads("a", {100, 50}, scene.ruler, with({{0, 1}, {-1, 0}, {3, 4}}));
    REQUIRE(quads.size() == 1);
    CHECK(is_close(quads[0].corners[0].position, {103 - 1.5F, 54 + 0.5F}));
    CHECK(is_close(quads[0].corners[1].position, {103 - 1.5F, 54 + 9.5F}));
    CHECK(is_close(quads[0].corners[2].position, {103 - 12.5F, 54 + 9.5F}));
    CHECK(is_close(quads[0].corners[3].position, {103 - 12.5F, 54 + 0.5F}));
    CHECK(!scene.batch.is_upright());
    CHECK(is_close((Transform::translation({1, 0}) * Transform::rotation(pi / 2))({2, 0}), {1, 2}));

    Scene tight(masks().gutter(0));
    CHECK(tight.quads("a", {}, tight.ruler, with(Transform::scaling(2)))[0].quad().box == gc::Box{2, 4, 18, 24});
}

TEST_CASE("motion that changes nothing gives the quads of still text") {
    Scene scene;
    must(scene.cache.set_scale(1.5F));
    const gc::Style base = gc::Style(scene.font, 15).outline(gc::Outline(1)).shadow(gc::Shadow({1, 2}).blur(1));
    for (const gc::Style& style : {base, gc::Style(base).snap(false).underline(), gc::Style(base).subpixel_phases(3)}) {
        for (const gc::DrawOptions& still : {gc::DrawOptions(), gc::DrawOptions().clip({9, 8, 70, 30}).reveal(14)}) {
            const Quads expected = scene.quads("Quick x\u0305\nzephyrs", {3.3F, 4.6F}, style, still);
            gc::DrawOptions moving = still;
            CHECK(are_same(scene.quads("Quick x\u0305\nzephyrs", {3.3F, 4.6F}, style, moving.transform({})), expected));
            CHECK(are_same(scene.quads("Quick x\u0305\nzephyrs", {3.3F, 4.6F}, style, moving.gradient({})), expected));
        }
        const gc::Image still = scene.picture("Wavy text", {3.3F, 4.6F}, style);
        const gc::Image hooked =
            scene.picture("Wavy text", {3.3F, 4.6F}, style, gc::DrawOptions().each_letter([](gc::Letter&) {}));
        CHECK(test::difference(still.view(), hooked.view()) <= 1);
    }
}

TEST_CASE("every drawing call and every sink with corners gives the same turned quads") {
    Scene scene(gc::Page(512, 512).format(gc::PixelFormat::rgba8_premultiplied));
    std::mt19937 random(1);
    const auto any = [&](float low, float high) { return std::uniform_real_distribution<float>(low, high)(random); };
    for (int round = 0; round < 30; ++round, scene.cache.end_frame()) {
        gc::Style style = gc::Style(scene.font, 14).colour(red).letter_spacing(round % 2 == 0 ? 0 : 1.5F);
        style.anchor(round % 3 == 0 ? gc::Anchor::baseline : round % 3 == 1 ? gc::Anchor::top : gc::Anchor::middle);
        style.align(round % 4 == 0 ? gc::Align::centre : round % 4 == 1 ? gc::Align::right : gc::Align::left);
        const gc::DrawOptions options = with(Transform::translation({any(-9, 9), 2}) * Transform::rotation(any(-4, 4)) *
                                             Transform::scaling(any(0.3F, 2), any(-2, 2)))
                                            .opacity(any(0.1F, 1.5F));
        const char* const text = round % 5 == 0 ? "AV \u0416\u00e9" : "To AVoid 12";
        const gc::Point origin{any(0, 300), any(0, 300)};
        gc::TextLayout layout;
        must(layout.lay_out(scene.cache.fonts(), text, style));
        scene.batch.clear();
        must(gc::draw(scene.cache, scene.batch, layout, origin, options));
        const Quads expected = corners_of(scene.batch);
        REQUIRE(!expected.empty());

        CHECK(are_same(scene.quads(text, origin, style, options), expected));
        gc::TriangleBatch triangles;
        must(gc::draw(scene.cache, triangles, text, origin, style, options));
        CHECK(are_same(corners_of(triangles), expected));
        CHECK(triangles.vertices()[3].position == triangles.vertices()[0].position);
        CHECK(triangles.vertices()[4].position == triangles.vertices()[2].position);
        gc::Batch copy;
        copy.append(triangles);
        CHECK(are_same(corners_of(copy), expected));
        Quads called;
        const auto sink = [&](const gc::CornerQuad& quad) { called.push_back(quad); };
        must(gc::draw(scene.cache, sink, text, origin, style, options));
        CHECK(are_same(std::exchange(called, {}), expected));
        must(gc::draw_cached(scene.cache, sink, text, origin, style, options));
        CHECK(are_same(called, expected));
        gc::Text kept(text, style);
        must(kept.update(scene.cache, origin, options));
        CHECK(are_same(corners_of(kept.batch()), expected));
    }
}

TEST_CASE("glyphs that the user has placed turn, and reach the hook") {
    Scene scene;
    const gc::RunGlyph run[] = {{'a', {0, 12}}, {'b', {10, 12}}};
    const gc::DrawOptions turned =
        with(Transform::rotation(1)).gradient(gc::CornerColours::horizontal(red, blue), gc::Across::text);
    const Quads expected = scene.quads("ab", {5, 5}, scene.ruler, turned);
    scene.batch.clear();
    must(gc::draw_glyphs(scene.cache, scene.batch, run, {5, 5}, scene.ruler, turned));
    CHECK(are_same(corners_of(scene.batch), expected));

    const gc::RunGlyph stairs[] = {{'a', {0, 12}}, {'W', {10, 20}}};
    gc::Letter last;
    must(gc::draw_glyphs(scene.cache, scene.batch, stairs, {5, 5}, scene.ruler,
                         gc::DrawOptions().each_letter([&](gc::Letter& letter) { last = letter; })));
    CHECK((last.index == 1 && last.offset == 1 && last.pen == gc::Point{10, 20} && last.advance == 20));
}

TEST_CASE("a sink of upright quads takes zooms and mirrors, and refuses turns and gradients") {
    Scene scene(masks().gutter(0));
    gc::InstanceBatch instances;
    must(gc::draw(scene.cache, instances, "a", {}, scene.ruler, with(Transform::scaling(-2, 2))));
    CHECK(instances.instances()[0].box == gc::Box{-18, 4, -2, 24});
    CHECK(instances.instances()[0].uv.left > instances.instances()[0].uv.right);

    int calls = 0;
    const auto generic = [&](const auto& quad) { calls += quad.box.empty() ? 0 : 1; };
    const auto turn_second = [](gc::Letter& letter) { letter.angle = static_cast<float>(letter.index); };
    for (const gc::DrawOptions& options : {with(Transform::rotation(0.1F)), gc::DrawOptions().each_letter(turn_second),
                                           gc::DrawOptions().gradient(gc::CornerColours::vertical(red, blue))}) {
        const auto refused = gc::draw(scene.cache, instances, "ab", {}, scene.ruler, options);
        REQUIRE(outcome(refused) == "unsupported_format");
        CHECK(std::string(refused.error().message()).find("CornerQuad") != std::string::npos);
        CHECK(outcome(gc::draw_cached(scene.cache, instances, "ab", {}, scene.ruler, options)) == "unsupported_format");
        CHECK(outcome(gc::draw(scene.cache, generic, "ab", {}, scene.ruler, options)) == "unsupported_format");
    }
    CHECK(instances.quad_count() == 1);
    CHECK(calls == 0);
}

TEST_CASE("a scale or an opacity of 0 draws and paints nothing, and a bad number is refused") {
    Scene scene;
    for (const gc::DrawOptions& options :
         {with(Transform::scaling(0)), with(Transform::rotation(1) * Transform::scaling(1, 0)),
          gc::DrawOptions().opacity(-0.2F),
          gc::DrawOptions().each_letter([](gc::Letter& letter) { letter.scale = {}; })})
        CHECK(scene.quads("abc", {}, gc::Style(scene.ruler).underline(), options).empty());
    CHECK(scene.cache.statistics().misses == 0);

    const float nan = std::numeric_limits<float>::quiet_NaN();
    const auto result = [&](const gc::DrawOptions& options) {
        return outcome(gc::draw(scene.cache, scene.batch, "abc", {}, scene.ruler, options));
    };
    CHECK(result(with(Transform::rotation(nan))) == "invalid_value");
    CHECK(result(with(Transform::translation({0, nan}))) == "invalid_value");
    CHECK(result(with(Transform::scaling(2 * gc::limits::zoom))) == "limit_exceeded");
    CHECK(result(gc::DrawOptions().opacity(nan)) == "invalid_value");
    CHECK(result(gc::DrawOptions().each_letter([=](gc::Letter& letter) { letter.shift.y = nan; })) == "invalid_value");
    const auto cell = [](int, int) { return gc::Cell::character('a'); };
    CHECK(outcome(gc::draw_cells(scene.cache, scene.batch, gc::CellGrid(scene.font, 1, 1), {}, cell, with({}))) ==
          "invalid_value");
    CHECK(scene.batch.empty());
    const gc::Style glowing = gc::Style(scene.ruler).glow(gc::Glow(2));
    for (const float zoom : {1e-15F, 1e-3F, gc::limits::zoom})
        CHECK(scene.quads("a", {}, glowing, with(Transform::scaling(zoom))).size() == 2);
}

TEST_CASE("ten name plates under a zooming camera make a few hundred pictures") {
    Scene scene(masks(1024));
    const char* const names[] = {"Aldric", "Brenna",  "Cedric", "Dagny",  "Eowyn",
                                 "Fenris", "Gwyneth", "Hakon",  "Isolde", "Jorund"};
    std::set<char> letters;
    for (const std::string name : names) letters.insert(name.begin(), name.end());
    for (int frame = 0; frame < 120; ++frame, scene.cache.end_frame()) {
        const float zoom = 0.5F * std::exp2(static_cast<float>(frame) / 59.5F); // two doublings
        for (const char* name : names) scene.quads(name, {}, gc::Style(scene.font, 16), with(Transform::scaling(zoom)));
    }
    CHECK(scene.cache.statistics().misses == 9 * letters.size());
}

TEST_CASE("ink stays within 3% at any offset and angle, but for a lone stem that lies along a diagonal") {
    for (const gc::Page& page : {masks(), gc::Page(256, 256)}) {
        Scene scene(page);
        const gc::Style style(scene.font, 12);
        for (const auto& [text, still] :
             {std::pair{"l", style}, {"Hi-x", style}, {"     ", gc::Style(style).underline()}}) {
            const double expected = scene.ink(text, {64, 64}, still);
            for (int step = 0; step < 24; ++step) {
                const gc::Point origin{64 + static_cast<float>(step) / 24, 64 + static_cast<float>(step * 7 % 24) / 24};
                const auto turned =
                    with(Transform::rotation(static_cast<float>(step) * pi / 12 + (step % 2 == 0 ? 0.02F : 0)));
                CHECK(std::abs(scene.ink(text, origin, gc::Style(still).snap(false)) / expected - 1) < 0.03);
                // There a bilinear filter passes 2 sinc(sqrt 2)^2 = 9.4% of a stem of one texel, and less of a wider
                // one.
                const bool beats = step % 6 == 3 && text[0] != ' ';
                CHECK(std::abs(scene.ink(text, origin, still, turned) / expected - 1) < (beats ? 0.06 : 0.03));
            }
        }
    }
}

TEST_CASE("zoomed ink grows with the area, and a turned underline has no gaps") {
    Scene scene;
    const double area = 2 * 8 * 10;
    for (const float zoom : {0.6F, 0.92F, 1.08F, 1.7F, 2.6F}) {
        const double ink =
            scene.ink("ab", {64, 20}, scene.ruler, with(Transform::rotation(0.4F) * Transform::scaling(zoom)));
        CHECK(std::abs(ink / (area * double{zoom * zoom}) - 1) < 0.03);
    }
    for (const float zoom : {0.5F, 1.0F}) {
        const gc::Image line = scene.picture(std::string(20, ' '), {10, 10}, gc::Style(scene.ruler).underline(),
                                             with(Transform::rotation(0.1F) * Transform::scaling(zoom)));
        for (int x = 14; x < 50; ++x)
            CHECK(std::abs(test::ink(line.view().part({x, 0, 1, 128})) / double{zoom} - 1) < 0.03);
    }
}

TEST_CASE("a blitter gets a gliding glyph's own texels, and their place without the margin") {
    Scene scene(masks(300));
    for (const char* letter : {"l", "W", "g", "@"}) {
        const gc::Style style = gc::Style(scene.font, 12).anchor(gc::Anchor::baseline);
        const gc::Quad still = scene.quads(letter, {}, style)[0].quad();
        CHECK(still.destination() == still.box);
        for (int warm = 0; warm < 2; ++warm) {
            const gc::Quad quad = scene.quads(letter, {0.25F, 0.5F}, gc::Style(style).snap(false))[0].quad();
            CHECK(quad.source() == still.source());
            const gc::Box box = quad.destination();
            CHECK(is_close({box.left, box.top}, {still.box.left + 0.25F, still.box.top + 0.5F}));
            CHECK(is_close({box.right, box.bottom}, {still.box.right + 0.25F, still.box.bottom + 0.5F}));
        }
    }
}

TEST_CASE("clips and occluders apply before the transform, and after the hook") {
    Scene scene;
    const gc::Box over_b{29, 0, 41, 64};
    const auto options = with(Transform::rotation(pi / 2)).clip({25, 0, 50, 64}).occluders({&over_b, 1});
    CHECK(scene.ink("abcd", {20, 40}, scene.ruler, options) == doctest::Approx(40 + 80));
    CHECK(scene.cache.statistics().misses == 2);

    // The second line is brought into the clip, and turned about its centre, which lies on the clip's corner.
    const auto bring = [](gc::Letter& letter) {
        letter.hidden = letter.line == 0;
        letter.pivot = {5, -5};
        letter.angle = pi / 2 + 0.001F;
        letter.shift = {0, -200};
    };
    const gc::Image cut = scene.picture("a\n\n\n\n\n\n\n\n\n\nb", {20, 20}, scene.ruler,
                                        gc::DrawOptions().each_letter(bring).clip({25, 27, 60, 60}));
    CHECK(test::ink(cut.view()) == doctest::Approx(20).epsilon(0.02));
    CHECK(test::ink(cut.view().part({25, 27, 35, 33})) == test::ink(cut.view()));
}

TEST_CASE("opacity and tint multiply every span and layer, and make no pictures") {
    for (const gc::PixelFormat format : {gc::PixelFormat::a8, gc::PixelFormat::a8_premultiplied}) {
        Scene scene(masks().format(format));
        const gc::Style style = gc::Style(scene.ruler).outline(gc::Outline(1).colour(blue));
        gc::StyledText text;
        text.add("a").add("b", gc::Style(style).colour(red));
        scene.quads(text, {}, style);
        const auto misses = scene.cache.statistics().misses;
        const auto as_stored = [&](gc::Colour c) { return gc::is_premultiplied(format) ? c.premultiplied() : c; };
        for (gc::DrawOptions options : {gc::DrawOptions(), with(Transform::rotation(1))}) {
            const Quads quads = scene.quads(text, {}, style, options.opacity(0.2F).tint(gc::Colour::rgb(0xFF80FF)));
            REQUIRE(quads.size() == 4);
            CHECK(quads[1].corners[3].colour == as_stored(blue.with_alpha(51)));
            CHECK(quads[2].corners[0].colour == as_stored({255, 128, 255, 51}));
            CHECK(quads[3].corners[2].colour == as_stored(red.with_alpha(51)));
        }
        CHECK(scene.quads("a", {}, scene.ruler, gc::DrawOptions().opacity(1.3F))[0].corners[0].colour == gc::Colour());
        gc::InstanceBatch instances;
        must(gc::draw(scene.cache, instances, "a", {}, scene.ruler));
        must(gc::draw(scene.cache, instances, "a", {}, scene.ruler, gc::DrawOptions().tint(red)));
        CHECK((instances.instances()[0].colour == gc::Colour() && instances.instances()[1].colour == red));
        CHECK(scene.cache.statistics().misses == misses);
    }
}

TEST_CASE("a Text follows its motion, and keeps its revision while that stands still") {
    Scene scene;
    gc::Text text("ab", scene.ruler);
    const auto changes = [&](const gc::DrawOptions& options) {
        const std::uint64_t before = text.revision();
        must(text.update(scene.cache, {}, options));
        return text.revision() != before;
    };
    CHECK(changes({}));
    CHECK(changes(gc::DrawOptions().opacity(0.5F)));
    CHECK(!changes(gc::DrawOptions().opacity(0.5F)));
    CHECK(changes(with(Transform::rotation(1))));
    float height = 1;
    const auto raised = gc::DrawOptions().each_letter([&](gc::Letter& letter) { letter.shift.y = height; });
    CHECK(changes(raised));
    CHECK(!changes(raised));
    height = 2;
    CHECK(changes(raised));
    CHECK(changes({}));
    CHECK(text.batch().is_upright());
}

TEST_CASE("the hook is told of each cluster once") {
    Scene scene;
    const gc::Style style = gc::Style(scene.ruler).outline(gc::Outline(1));
    gc::StyledText text;
    text.add("a ").add("W\u0305", gc::Style(style).colour(red)).add("\r\nib");
    std::vector<gc::Letter> told;
    const auto note = [&](gc::Letter& letter) { told.push_back(letter); };
    scene.quads(text, {100, 100}, style, gc::DrawOptions().each_letter(note).reveal(5));
    REQUIRE(told.size() == 4);
    CHECK((told[1].index == 1 && told[1].span == gc::Letter::no_span && told[1].advance == 5));
    CHECK((told[2].offset == 2 && told[2].span == 0 && told[2].colour == red && told[2].pen == gc::Point{15, 12}));
    CHECK((told[3].index == 4 && told[3].offset == 7 && told[3].line == 1 && told[3].pen == gc::Point{0, 32}));
}

TEST_CASE("a letter's layers move together, and layers keep their order") {
    Scene scene;
    const gc::Style style = gc::Style(scene.ruler).outline(gc::Outline(2)).shadow(gc::Shadow({1, 1}).colour(blue));
    const Quads still = scene.quads("abc", {}, style);
    std::vector<float> shakes;
    const auto shake = [&, random = std::mt19937(2)](gc::Letter& letter) mutable {
        letter.shift.y = shakes.emplace_back(static_cast<float>(random() % 50));
        letter.hidden = letter.index == 1;
        if (letter.index == 2) letter.colour = red;
    };
    auto hook = shake;
    const Quads shaken = scene.quads("abc", {}, style, gc::DrawOptions().each_letter(hook));
    REQUIRE(shaken.size() == 6);
    for (std::size_t i = 0; i < 6; ++i) {
        const gc::Quad from = still[i / 2 * 3 + i % 2 * 2].quad();
        CHECK(shaken[i].quad().box == gc::moved(from.box, {0, shakes[i % 2 * 2]}));
        CHECK(shaken[i].quad().colour == (i == 5 ? red : from.colour));
    }

    const auto hide_b = gc::DrawOptions().each_letter([](gc::Letter& letter) { letter.hidden = letter.index == 1; });
    CHECK(scene.ink("abc", {5, 5}, gc::Style(scene.ruler).underline(), hide_b) == 2 * (80 + 10));
}

#ifdef GLYPHCACHE_HAS_HARFBUZZ
TEST_CASE(
    "a hook moves all of a shaped text: both directions, their underlines, and a ligature that is half revealed") {
    Scene scene;
    const gc::Style style = gc::Style(scene.font, 16).shaper(must(gc::add_harfbuzz(scene.cache.fonts()))).underline();
    const auto lower = [](gc::Letter& letter) { letter.shift.y = 30; };
    const char* const text = "office \u05E9\u05B8\u05DC\u05D5\u05DD a";
    for (std::size_t revealed = 1; revealed <= 13; ++revealed) {
        const gc::Image expected = scene.picture(text, {4, 40}, style, gc::DrawOptions().reveal(revealed));
        const gc::Image moved =
            scene.picture(text, {4, 10}, style, gc::DrawOptions().reveal(revealed).each_letter(lower));
        CHECK(test::difference(expected.view(), moved.view()) <= 1);
    }
}
#endif

TEST_CASE("recolouring letters bakes no pictures, and a warm frame of motion allocates nothing") {
    test::CountingHeap heap;
    Scene scene(gc::Page(512, 512), heap.allocator());
    std::size_t allocations = 0;
    std::uint64_t misses = 0;
    for (std::uint8_t frame = 0; frame < 6; ++frame, scene.cache.end_frame()) {
        const auto rainbow = [&](gc::Letter& letter) { letter.colour = {frame, 0, 0, 255}; };
        const Quads quads = scene.quads("abc", {}, gc::Style(scene.ruler).colour(blue),
                                        with(Transform::rotation(frame)).each_letter(rainbow));
        CHECK(quads[0].corners[0].colour == gc::Colour{frame, 0, 0, 255});
        if (frame == 2) std::tie(allocations, misses) = std::pair(heap.allocations, scene.cache.statistics().misses);
    }
    CHECK(heap.allocations == allocations);
    CHECK(scene.cache.statistics().misses == misses);
}

TEST_CASE("a gradient colours the fill across each letter or the whole text") {
    Scene scene;
    const gc::CornerColours colours{red, blue, {0, 255, 0, 255}, {}};
    const Quads each = scene.quads("ab", {}, gc::Style(scene.ruler).outline(gc::Outline(1).colour(red)),
                                   gc::DrawOptions().gradient(colours));
    CHECK(each[0].is_upright());
    for (const gc::CornerQuad& fill : {each[2], each[3]}) {
        CHECK((fill.corners[0].colour == red && fill.corners[1].colour == blue));
        CHECK((fill.corners[2].colour == colours.bottom_right && fill.corners[3].colour == colours.bottom_left));
    }
    // The text is 50 wide, so a pixel's centre at x has gone (x + 0.5) / 50 of the way, whatever the clip.
    const auto whole =
        gc::DrawOptions().gradient(gc::CornerColours::horizontal(red, blue), gc::Across::text).clip({0, 0, 36, 20});
    const gc::Image picture = scene.picture("abcde", {}, scene.ruler, whole);
    for (const int x : {2, 14, 25, 35}) CHECK(std::abs(picture.view().at(x, 6)[2] - 255 * (x + 0.5) / 50) <= 1);
}

TEST_CASE("runs are merged around turned quads by all four corners") {
    Scene scene;
    must(scene.cache.add_page(gc::Page(256, 256)));
    // At 45 degrees the top left and bottom right corners of a square lie on one vertical line.
    const gc::Style square = gc::Style(scene.ruler).colour(red).colour_mode(gc::ColourMode::baked);
    scene.draw("a", {}, scene.ruler);
    scene.draw("a", {64, 64}, square, with(Transform::rotation(pi / 4)));
    scene.draw(".", {55, 66}, scene.ruler);
    CHECK(scene.batch.runs().size() == 3);
}

TEST_CASE("under a budget, letters stay whole, and the last rung stands in for the next") {
    Scene scene;
    const gc::Style style = gc::Style(scene.ruler).outline(gc::Outline(1));
    scene.cache.set_budget(2);
    const auto frame = [&](float zoom) {
        scene.batch.clear();
        scene.cache.end_frame();
        return scene.draw("abc", {}, style, with(Transform::rotation(1) * Transform::scaling(zoom)));
    };
    for (const std::size_t quads : {2U, 4U, 6U}) CHECK(frame(1).quads == quads);
    for (const std::size_t deferred : {4U, 2U, 0U}) {
        const gc::DrawReport report = frame(1.2F);
        CHECK(report.quads == 6);
        CHECK(report.deferred == deferred);
    }
}

TEST_CASE("text from fields takes every kind of motion, with no new pictures") {
    Scene scene;
    must(scene.cache.add_page(gc::Page(512, 512).field()));
    const gc::Style plain = gc::Style(scene.ruler).size(32).underline();
    const gc::Style field = gc::Style(plain).field(gc::Field(gc::FieldKind::mtsdf));
    const auto hook = [](gc::Letter& letter) {
        letter.hidden = letter.index == 1;
        letter.angle = 0.3F * static_cast<float>(letter.index);
        letter.colour = red;
    };
    const gc::DrawOptions turned = with(Transform::rotation(0.5F) * Transform::scaling(1.5F));
    const auto sums = [](const gc::Image& image) {
        std::array<double, 4> total{}; // alpha, and its moments in x, y and red
        for (int i = 0; i < 128 * 128; ++i) {
            const std::uint8_t* pixel = image.view().at(i % 128, i / 128);
            const int weights[] = {1, i % 128, i / 128, pixel[0]};
            for (std::size_t k = 0; k < 4; ++k) total[k] += pixel[3] * weights[k];
        }
        return total;
    };
    gc::FieldBatch fields;
    must(gc::draw(scene.cache, fields, "abc", {}, field));
    for (const gc::DrawOptions& options :
         {turned, gc::DrawOptions().opacity(0.5F).tint({128, 0, 0, 255}), gc::DrawOptions(turned).clip({40, 0, 80, 99}),
          gc::DrawOptions(turned).each_letter(hook), gc::DrawOptions().each_letter(hook).clip({40, 0, 80, 99}),
          gc::DrawOptions(turned).gradient(gc::CornerColours::horizontal(red, blue), gc::Across::text)}) {
        const auto expected = sums(scene.picture("abc", {30, 10}, plain, options));
        const auto misses = scene.cache.statistics().misses;
        for (const bool is_cached : {false, true}) {
            fields.clear();
            must(is_cached ? gc::draw_cached(scene.cache, fields, "abc", {30, 10}, field, options)
                           : gc::draw(scene.cache, fields, "abc", {30, 10}, field, options));
            gc::Image screen = test::blank_image({128, 128});
            scene.backend.draw(screen.view(), fields);
            const auto found = sums(screen);
            for (std::size_t k = 0; k < 4; ++k) CHECK(found[k] == doctest::Approx(expected[k]).epsilon(0.03));
        }
        CHECK(scene.cache.statistics().misses == misses);
    }
}

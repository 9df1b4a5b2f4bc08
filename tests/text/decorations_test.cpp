// Backgrounds, baseline shifts, and underlines that are wavy or have a colour of their own.
#include "support/field_scene.hpp"
#include "support/ruled_text.hpp"

#include <cmath>

namespace {

namespace gc = glyphcache;
using test::Lengths;
using test::must;
using test::RuledText;
using test::with_and_without_shaper;

constexpr gc::Colour red = gc::Colour::rgb(0xFF0000);
constexpr gc::Colour blue = gc::Colour::rgb(0x0000FF);
constexpr gc::Colour unseen = {0, 0, 0, 0};

/// The left, top, right and bottom of each bar of a colour. The pieces of a bar are neighbours, and are joined.
Lengths bars_of(RuledText& ruled, gc::Colour colour, const gc::RichText& text, const gc::Style& style,
                const gc::DrawOptions& options = {}) {
    Lengths edges;
    for (const gc::Quad& quad : ruled.quads(text, style, options)) {
        if (quad.colour != colour) continue;
        const gc::Box box = quad.box;
        if (!edges.empty() && edges.end()[-2] == box.left && edges.end()[-3] == box.top && edges.back() == box.bottom)
            edges.end()[-2] = box.right;
        else
            edges.insert(edges.end(), {box.left, box.top, box.right, box.bottom});
    }
    return edges;
}

gc::Style tinted(const RuledText& ruled) { return gc::Style(ruled.style).colour_mode(gc::ColourMode::tinted); }

/// Only the underline shows.
gc::Style only_wave(gc::Style style) { return style.colour(unseen).underline(gc::Underline().wavy().colour(red)); }

struct Column {
    double ink = 0;
    double middle = 0;
};

Column column_of(gc::ImageView image, int x) {
    Column column;
    for (int y = 0; y < image.height; ++y) {
        column.ink += image.at(x, y)[3] / 255.0;
        column.middle += image.at(x, y)[3] / 255.0 * (y + 0.5);
    }
    column.middle /= column.ink;
    return column;
}

/// From `left` to `right` it is unbroken, swings by two thicknesses, and repeats after six.
void check_wave(gc::ImageView image, int left, int right, int thickness) {
    double highest = 1e9;
    double lowest = 0;
    for (int x = left + 1; x + 6 * thickness < right - 1; ++x) {
        const Column column = column_of(image, x);
        REQUIRE(column.ink > 0.85 * thickness);
        REQUIRE(column.ink < 1.6 * thickness);
        REQUIRE(std::abs(column_of(image, x + 6 * thickness).middle - column.middle) < 0.1);
        highest = std::min(highest, column.middle);
        lowest = std::max(lowest, column.middle);
    }
    CHECK(lowest - highest == doctest::Approx(2 * thickness).epsilon(0.15));
    CHECK((right == image.width || column_of(image, right + 2).ink == 0));
}

TEST_CASE("a background covers its span on each line, as high as the line, without the space that hangs") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = tinted(ruled).wrap(50);
        const gc::Span spans[] = {{0, 1, gc::Style(style).size(32)}, {2, 7, gc::Style(style).background(blue)}};
        CHECK(bars_of(ruled, blue, {"a bb ccc", spans}, style) == Lengths{25, 0, 45, 40, 0, 40, 20, 60});
        CHECK(bars_of(ruled, blue, {"a bb ccc", spans}, style, gc::DrawOptions().reveal(3)) == Lengths{25, 0, 35, 40});
        CHECK(bars_of(ruled, blue, {"a bb ccc", spans}, style, gc::DrawOptions().clip({30, 0, 90, 3})) ==
              Lengths{30, 0, 45, 3});
    });
}

TEST_CASE("one background lies behind neighbouring spans, their letter spacing and the gaps of a justified line") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = tinted(ruled).wrap(60).align(gc::Align::justify).letter_spacing(2).background(blue);
        const gc::Span spans[] = {{3, 6, gc::Style(style).colour(red).size(8)}};
        CHECK(bars_of(ruled, blue, {"漢字漢字漢", spans}, style) == Lengths{0, 0, 60, 20, 0, 20, 34, 40});
    });
}

TEST_CASE("a background fills the room of ruby, and a reading's own lies over it") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = tinted(ruled).background(blue);
        const gc::Style base = gc::Style(style).ruby(gc::Ruby::base);
        const gc::Style reading = gc::Style(style).size(8).ruby(gc::Ruby::reading);
        for (const gc::Colour behind_reading : {unseen, blue, red}) {
            gc::StyledText text;
            text.add("志", base).add("こころざし", gc::Style(reading).background(behind_reading)).add("a");
            CHECK(bars_of(ruled, blue, text, style) == Lengths{0, 0, 50, 30});
            CHECK(bars_of(ruled, red, text, style) == (behind_reading == red ? Lengths{0, 0, 40, 10} : Lengths{}));
            CHECK(ruled.quads(text, style).at(0).colour == blue);
        }
    });
}

TEST_CASE("backgrounds come under shadows, a coloured underline under the fill, and opacity fades both") {
    RuledText ruled;
    const gc::Colour black = gc::Colour::rgb(0);
    const gc::Style style = tinted(ruled).background(blue).shadow(gc::Shadow({1, 1}));
    std::vector<gc::Colour> order;
    for (const gc::Quad& quad :
         ruled.quads("a\nb", gc::Style(style).underline(gc::Underline().colour(red)).strike_through().opacity(0.2F))) {
        CHECK(quad.colour.a == 51);
        if (order.empty() || order.back() != quad.colour.with_alpha(255)) order.push_back(quad.colour.with_alpha(255));
    }
    CHECK(order == std::vector<gc::Colour>{blue, black, red, gc::Colour()});
}

TEST_CASE("a coloured underline lies where a plain one does, and keeps its form when turned off and on") {
    with_and_without_shaper([](RuledText& ruled) {
        gc::Style style = tinted(ruled).underline(gc::Underline().colour(red));
        CHECK(bars_of(ruled, red, "abc", style) == Lengths{0, 14, 30, 15});
        CHECK(bars_of(ruled, gc::Colour(), " ", style).empty());
        CHECK(bars_of(ruled, red, "abc", style.underline(false)).empty());
        CHECK(bars_of(ruled, red, "abc", style.underline(true)) == Lengths{0, 14, 30, 15});
    });
}

TEST_CASE("the backgrounds of lines meet at any scale and origin") {
    for (const float scale : {1.0F, 1.25F, 1.5F}) {
        test::Scene scene;
        must(scene.cache.set_scale(scale));
        scene.cache.end_frame();
        const gc::Style style = gc::Style(scene.font, 13).colour(unseen).background(blue.with_alpha(100));
        scene.draw("MMM\nMMM\nMMM\nMMM", {0.3F, 0.3F}, style);
        const gc::Image screen = scene.present({60, 100});
        for (int y = 1; y < static_cast<int>(60 * scale); ++y) REQUIRE(screen.view().at(20, y)[3] == 100);
    }
}

TEST_CASE("a background glides with text that is not snapped") {
    RuledText ruled;
    const gc::Style style = tinted(ruled).snap(false).background(blue);
    const auto top_at = [&](float y) {
        gc::Batch batch;
        must(gc::draw(ruled.cache, batch, "a", {0, y}, style));
        return test::quads_of(batch).at(0).box.top;
    };
    CHECK(top_at(0.25F) - top_at(0) == 0.25F);
}

TEST_CASE("a baseline shift moves glyphs and makes room, and an underline goes on level under raised ones") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = tinted(ruled).underline(gc::Underline().colour(red));
        const gc::Span spans[] = {{1, 2, gc::Style(style).baseline_shift(5)},
                                  {2, 3, gc::Style(style).baseline_shift(-3)}};
        const gc::RichText text("AVb", spans);
        CHECK(ruled.set(text, style).baseline == 17);
        CHECK(ruled.layout.metrics().height == 28);
        CHECK(bars_of(ruled, gc::Colour(), text, style) == Lengths{1, 7, 9, 17, 11, 2, 19, 12, 21, 10, 29, 20});
        CHECK(bars_of(ruled, red, text, style) == Lengths{0, 19, 20, 20, 20, 22, 30, 23});
    });
}

TEST_CASE("a wave is a sixteenth of the em thick, and as regular across spans, at every scale") {
    for (const float scale : {1.0F, 2.0F, 3.0F}) {
        test::Scene scene;
        must(scene.cache.set_scale(scale));
        scene.cache.end_frame();
        const gc::Style style = only_wave(gc::Style(test::add_ruler(scene.cache.fonts()), 16));
        const gc::Span spans[] = {{2, 3, gc::Style(style).kerning(false)}};
        scene.draw({"abcdefghkl", spans}, {}, style);
        const gc::Image screen = scene.present({310, 60});
        check_wave(screen.view(), 0, static_cast<int>(100 * scale), static_cast<int>(scale));
        const std::uint8_t* crest = screen.view().at(0, static_cast<int>(14.5F * scale));
        CHECK(gc::Colour{crest[0], crest[1], crest[2], 255} == red);
    }
}

TEST_CASE("a wave is the same from a field, through a transform and under a hook that moves nothing") {
    test::FieldScene fields;
    fields.draw("abcde", {}, only_wave(gc::Style(test::add_ruler(fields.cache.fonts()), 64).field()));
    check_wave(fields.present({210, 80}).view(), 0, 200, 4);

    test::Scene scene;
    const gc::Style style = only_wave(gc::Style(test::add_ruler(scene.cache.fonts()), 16));
    scene.draw("abcde", {}, style, gc::DrawOptions().transform(gc::Transform::scaling(4, 4)));
    check_wave(scene.present({210, 80}).view(), 0, 200, 4);
    scene.draw("abcde", {}, style, gc::DrawOptions().each_letter([](gc::Letter&) {}));
    check_wave(scene.present({60, 20}).view(), 0, 50, 1);
}

TEST_CASE("a stretched background and underline of a field are solid to their corners") {
    for (const gc::FieldKind kind : {gc::FieldKind::sdf, gc::FieldKind::mtsdf}) {
        test::FieldScene scene(test::field_page(kind));
        const gc::Style style = gc::Style(test::add_ruler(scene.cache.fonts()), 32).field().colour(unseen);
        scene.draw("abcdefgh", {10, 10}, gc::Style(style).background(blue));
        const gc::Image box = scene.present();
        CHECK(test::ink(box.view()) == doctest::Approx(160 * 40).epsilon(0.005));
        CHECK(test::ink(box.view().part({11, 11, 158, 38})) == doctest::Approx(158 * 38).epsilon(0.0005));

        scene.draw("abcdefgh", {10, 10}, gc::Style(style).underline(gc::Underline().colour(red)));
        const gc::Image line = scene.present();
        for (int x = 11; x < 169; ++x) REQUIRE(column_of(line.view(), x).ink == doctest::Approx(2).epsilon(0.05));
        CHECK(column_of(line.view(), 90).middle == doctest::Approx(39).epsilon(0.003));
    }
}

TEST_CASE("a bitmap and the ink bounds hold a wave and a background") {
    RuledText ruled;
    const gc::Style wavy = only_wave(ruled.style);
    CHECK(test::ink_box(ruled.cache.fonts(), "abcdefghkl", wavy) == gc::Box{0, 14, 100, 17});
    check_wave(test::text_picture(ruled.cache.fonts(), "abcdefghkl", wavy).view(), 0, 100, 1);
    const gc::Style backed = gc::Style(ruled.style).background(blue);
    CHECK(test::ink(test::text_picture(ruled.cache.fonts(), "abcdefghkl", backed).view()) == 100 * 20);
}

TEST_CASE("a long wave costs a small picture, what is seen of it, and a bounded number of quads") {
    RuledText ruled;
    const gc::Style style = only_wave(ruled.style);
    const std::string line(5000, 'a');
    CHECK(ruled.quads(line, style).size() > 8000);
    CHECK(ruled.quads(line, style, gc::DrawOptions().clip({30000, 0, 30060, 20})).size() <= 11);
    const std::vector<gc::Quad> under_tab = ruled.quads("\ta", gc::Style(style).tab_width(60000));
    CHECK(under_tab.size() <= 2 * 32 + 2);
    CHECK(under_tab.back().box.right == 60010);
}

} // namespace

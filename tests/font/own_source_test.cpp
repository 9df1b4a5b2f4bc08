// Sources and shapers that users write: the least that one needs, and what becomes of one that breaks its contract.
#include "support/pictures.hpp"
#include "support/ruler_font.hpp"
#include "support/scene.hpp"

#include <functional>

namespace {

using namespace test;
using gc::Errc;

/// An em is one unit. Every character is glyph 1, which `paint` describes, and the missing glyph is a quarter em
/// square.
struct Minimal : gc::Source {
    explicit Minimal(std::function<void(gc::Artwork&)> its_paint = {}) : paint(std::move(its_paint)) {
        claimed.units_per_em = 1;
        claimed.glyph_count = 2;
        claimed.has_kerning = true;
    }
    gc::FontInfo info() override { return claimed; }
    gc::GlyphId glyph_id(char32_t /*codepoint*/) override { return 1; }
    float advance(gc::GlyphId /*glyph*/) override { return 1; }
    gc::Result<void> describe(gc::GlyphId glyph, float /*size_px*/, gc::Artwork& artwork) override {
        if (glyph == 0)
            artwork.path().add_rectangle({0, -0.25F, 0.25F, 0});
        else
            paint(artwork);
        return {};
    }

    gc::FontInfo claimed;
    std::function<void(gc::Artwork&)> paint;
};

void describe_picture(gc::Artwork& artwork) { artwork.set_image({{0, -1, 1, 0}, {4, 4}}); }

struct WithPicture final : Minimal {
    explicit WithPicture(gc::ImageView its_picture) : Minimal(describe_picture), picture(its_picture) {}
    gc::Result<gc::ImageView> image(gc::GlyphId /*glyph*/, float /*size_px*/) override { return picture; }

    gc::ImageView picture;
};

/// Gives an 'a' for each of its clusters, whatever the run.
struct Listed final : gc::Shaper {
    explicit Listed(const std::vector<std::uint32_t>& clusters) {
        for (const std::uint32_t cluster : clusters) glyphs.push_back({'a', cluster, 7, {}});
    }
    gc::Result<gc::View<const gc::ShapedGlyph>> shape(const gc::ShapingRun& /*run*/) override {
        return gc::View<const gc::ShapedGlyph>(glyphs);
    }

    std::vector<gc::ShapedGlyph> glyphs;
};

/// The glyph is drawn as the missing one, into a batch and into a bitmap, with the cause reported.
void check_damaged(gc::Owned<gc::Source> source, float size, Errc code, const std::string& words) {
    CAPTURE(words);
    Scene scene;
    gc::Fonts& fonts = scene.cache.fonts();
    const gc::Style style = gc::Style(must(fonts.add("", std::move(source))), size).anchor(gc::Anchor::baseline);
    CHECK(ink(must(gc::render_bitmap(fonts, "a", style)).image.view()) == size * size / 16);
    CHECK(fails_with(fonts.last_damage(), code, words));
    CHECK(scene.draw("a", {}, style).damaged == 1);
    CHECK(quads_of(scene.batch).at(0).box == gc::Box{0, -size / 4, size / 4, 0});
}

} // namespace

TEST_CASE("a source needs only its info, characters, advances and outlines") {
    Scene scene;
    const auto square = [](gc::Artwork& artwork) { artwork.path().add_rectangle({0, -0.5F, 0.5F, 0}); };
    const gc::Style style(must(scene.cache.fonts().add("", gc::make_owned<Minimal>({}, square))), 20);
    CHECK(must(gc::measure(scene.cache.fonts(), "abc", style)).box.width() == 60);
    scene.draw("abc", {0, 50}, style);
    CHECK(ink(scene.present().view()) == 300);
}

TEST_CASE("a source whose info makes no sense is refused with the cause") {
    gc::Fonts fonts;
    const auto add = [&](const auto& change) {
        auto source = gc::make_owned<Minimal>({});
        change(source->claimed);
        return fonts.add("", std::move(source));
    };
    for (const float bad : {0.0F, -1.0F, 1e9F, HUGE_VALF, std::nanf("")})
        CHECK(fails_with(add([&](gc::FontInfo& info) { info.units_per_em = bad; }), Errc::invalid_value, "per em"));
    for (const float bad : {-5000.0F, HUGE_VALF, std::nanf("")})
        CHECK(
            fails_with(add([&](gc::FontInfo& info) { info.metrics.line_gap = bad; }), Errc::invalid_value, "metrics"));
    for (const std::uint32_t bad : {0U, ~0U})
        CHECK(fails_with(add([&](gc::FontInfo& info) { info.glyph_count = bad; }), Errc::limit_exceeded, "glyphs"));
}

TEST_CASE("a picture that its source gives empty, with too short a pitch or not at all draws as the missing glyph") {
    const std::uint8_t pixels[16] = {};
    const gc::PixelFormat a8 = gc::PixelFormat::a8;
    for (const gc::ImageView picture :
         {gc::ImageView{}, gc::ImageView{nullptr, 4, 4, 4, a8}, gc::ImageView{pixels, 4, 4, 3, a8}})
        check_damaged(gc::make_owned<WithPicture>({}, picture), 16, Errc::image_failed, "is empty, or");
    check_damaged(gc::make_owned<Minimal>({}, describe_picture), 16, Errc::image_failed, "gives none");
}

TEST_CASE("layers that are each within the limit on an outline cannot pass it together") {
    const auto combs = [](gc::Artwork& artwork) {
        for (int layer = 0; layer < 300; ++layer) { // each has 64 edges of 256 px
            for (int tooth = 0; tooth < 32; ++tooth) {
                const float x = static_cast<float>(tooth) / 32;
                artwork.path().add_rectangle({x, -1, x + 1.0F / 64, 0});
            }
            artwork.end_layer(gc::Colour::rgb(0xFF0000));
        }
    };
    check_damaged(gc::make_owned<Minimal>({}, combs), 256, Errc::limit_exceeded, "1024 em");
}

TEST_CASE("a vast outline that overlaps itself is filled with fewer scanlines, and keeps its ink") {
    // 512 edges of 512 px, which 16 scanlines a pixel would cross 4 Mi times. Counted twice, the ink would be 0.75.
    const auto comb_twice = [](gc::Artwork& artwork) {
        for (int tooth = 0; tooth < 256; ++tooth) {
            const float x = static_cast<float>(tooth % 128) / 128;
            artwork.path().add_rectangle({x, -1, x + 5.0F / 1024, 0});
        }
    };
    gc::Fonts fonts;
    const gc::Style style(must(fonts.add("", gc::make_owned<Minimal>({}, comb_twice))), 512);
    CHECK(ink(must(gc::render_bitmap(fonts, "a", style)).image.view()) ==
          doctest::Approx(512 * 512 * 0.625).epsilon(0.01));
}

TEST_CASE("a shaper needs only to shape, and its clusters must keep to their run and order") {
    gc::Fonts fonts;
    const gc::Font font = add_ruler(fonts);
    const auto width_with = [&](const std::vector<std::uint32_t>& clusters) {
        const gc::ShaperId shaper = must(fonts.add_shaper(gc::make_owned<Listed>({}, clusters)));
        return gc::measure(fonts, "abc", gc::Style(font, 16).shaper(shaper));
    };
    CHECK(must(width_with({0, 0, 0, 2})).box.width() == 28);
    CHECK(fails_with(width_with({0, 3}), Errc::invalid_value, "clusters"));
    CHECK(fails_with(width_with({0, 2, 1}), Errc::invalid_value, "clusters"));
    CHECK(fonts.unload(font));
}

TEST_CASE("a shaper of other fonts is refused") {
    gc::Fonts fonts;
    gc::Fonts others;
    const gc::ShaperId foreign = must(others.add_shaper(gc::make_owned<Listed>({}, std::vector<std::uint32_t>())));
    CHECK(fails_with(gc::measure(fonts, "a", gc::Style(add_ruler(fonts), 16).shaper(foreign)), Errc::invalid_value,
                     "shaper"));
}

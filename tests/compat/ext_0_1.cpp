// Every public name of ext/, as of version 0.1. Later versions must pass it as it is.
#include "expect_0_1.hpp"

#include <glyphcache/ext/freetype.hpp>
#include <glyphcache/ext/harfbuzz.hpp>
#include <glyphcache/ext/stb_image.hpp>

namespace {

constexpr gc::Tag weight = gc::make_tag("wght");

void stb_image() {
    // A TGA file of one pixel, whose bytes are blue, green and red.
    const std::uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 1, 2, 3};
    const gc::ImageDecoder decode = gc::decode_with_stb_image;
    gc::Image image;
    EXPECT(decode(gc::Bytes(tga), image) && image.size() == gc::Size{1, 1} && image.view().pixels[0] == 3);
}

void freetype() {
    const std::string path = font_file("truetype/inter-vf/Inter.var.ttf");
    gc::FileBytes file;
    EXPECT(file.read(path));
    const gc::FontChoices choices = value_of(gc::list_freetype_choices(file.bytes(), 0, gc::Allocator()));
    EXPECT(choices.face_count == 1 && choices.strikes.empty() && !choices.axes.empty() && !choices.instances.empty());
    for (const gc::FontAxis& axis : choices.axes) {
        EXPECT(axis.lowest <= axis.default_value && axis.default_value <= axis.highest);
        EXPECT(axis.tag != weight || axis.name == "Weight");
    }
    const gc::NamedInstance& named = choices.instances[0];
    EXPECT(named.coordinates.size() == choices.axes.size() && named.coordinates[0].axis == choices.axes[0].tag);

    const auto heavy = gc::FreeTypeOptions().face(0).instance(named.name).axis(weight, 900).hinting(gc::Hinting::light);
    EXPECT(heavy.face() == 0 && heavy.instance() == named.name && heavy.axes()[0].value == 900);
    EXPECT(heavy.hinting() == gc::Hinting::light && gc::FreeTypeOptions().hinting() == gc::Hinting::none);
    gc::Fonts fonts;
    const auto advance = [&](const gc::Result<gc::Font>& font) {
        return value_of(fonts.advance(value_of(font), 'm', 14));
    };
    const float regular = advance(gc::load_freetype_file(fonts, "regular", path));
    EXPECT(advance(gc::load_freetype_copy(fonts, "heavy", file.bytes(), heavy)) > regular);
    const auto hinted = gc::FreeTypeOptions().hinting(gc::Hinting::full);
    EXPECT(advance(gc::load_freetype_borrowed(fonts, "hinted", file.bytes(), hinted)) == regular);

    const auto strike = gc::FreeTypeOptions().strike(14);
    const std::string terminus = font_file("opentype/terminus/terminus-normal.otb");
    EXPECT(strike.strike() == 14 && advance(gc::load_freetype_file(fonts, "", terminus, strike)) == 8);
}

void harfbuzz() {
    gc::Fonts fonts;
    const gc::Font font = value_of(fonts.load_file("", font_file("truetype/dejavu/DejaVuSans.ttf")));
    const auto glyphs_in_fi = [&](const gc::Result<gc::ShaperId>& shaper) {
        gc::TextLayout layout;
        EXPECT(layout.lay_out(fonts, "fi", gc::Style(font, 16).shaper(value_of(shaper))));
        int count = 0;
        layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph&) { ++count; });
        return count;
    };
    auto apart = gc::HarfBuzzOptions().feature(gc::make_tag("liga"), 0).feature(gc::make_tag("tnum")).language("en");
    const gc::FontFeature feature = apart.features()[0];
    EXPECT(feature.tag == gc::make_tag("liga") && feature.value == 0 && apart.language() == "en");
    EXPECT(apart.direction() == gc::Direction::automatic);
    EXPECT(apart.direction(gc::Direction::right_to_left).direction() != gc::Direction::left_to_right);
    EXPECT(glyphs_in_fi(gc::add_harfbuzz(fonts)) == 1 && glyphs_in_fi(gc::add_harfbuzz(fonts, apart)) == 2);
    EXPECT(glyphs_in_fi(fonts.add_shaper(value_of(gc::make_harfbuzz(fonts.allocator(), apart)))) == 2);
}

} // namespace

int main() {
    stb_image();
    freetype();
    harfbuzz();
}

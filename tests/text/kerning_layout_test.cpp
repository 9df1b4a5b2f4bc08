#include "support/scene.hpp"

#include <hb.h>

#include <cmath>
#include <memory>

namespace {

namespace gc = glyphcache;
using test::must;

struct Placed {
    std::vector<gc::GlyphId> glyphs;
    std::vector<float> pens; // and last the width
};

/// At a size of one pixel to the font's unit, with only `kern` on.
Placed placed_by_harfbuzz(const std::string& path, const char* text) {
    const std::unique_ptr<hb_blob_t, void (*)(hb_blob_t*)> blob(hb_blob_create_from_file(path.c_str()),
                                                                hb_blob_destroy);
    const std::unique_ptr<hb_face_t, void (*)(hb_face_t*)> face(hb_face_create(blob.get(), 0), hb_face_destroy);
    const std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font(hb_font_create(face.get()), hb_font_destroy);
    const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(), hb_buffer_destroy);
    std::vector<hb_feature_t> features;
    for (const char* name : {"liga", "clig", "rlig", "calt", "rclt", "ccmp", "locl", "mark", "mkmk", "curs", "dist"})
        features.push_back({hb_tag_from_string(name, 4), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    hb_buffer_add_utf8(buffer.get(), text, -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
    hb_buffer_set_flags(buffer.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_shape(font.get(), buffer.get(), features.data(), static_cast<unsigned>(features.size()));

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), &count);
    Placed placed;
    int pen = 0;
    for (unsigned i = 0; i < count; pen += positions[i++].x_advance) {
        placed.glyphs.push_back(glyphs[i].codepoint);
        placed.pens.push_back(static_cast<float>(pen + positions[i].x_offset));
    }
    placed.pens.push_back(static_cast<float>(pen));
    return placed;
}

/// Returns how much narrower kerning makes the text.
float compare(const std::string& path, const char* text) {
    CAPTURE(path);
    CAPTURE(std::string(text));
    gc::Fonts fonts;
    const gc::Font font = test::load(fonts, path);
    const gc::Style style(font, must(fonts.info(font)).units_per_em);
    gc::TextLayout layout;
    must(layout.lay_out(fonts, text, style));
    Placed ours;
    layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) {
        ours.glyphs.push_back(glyph.glyph);
        ours.pens.push_back(glyph.position.x);
    });
    ours.pens.push_back(must(gc::measure(fonts, text, style)).width);

    const Placed theirs = placed_by_harfbuzz(path, text);
    REQUIRE(ours.glyphs == theirs.glyphs);
    for (std::size_t i = 0; i < ours.pens.size(); ++i) CHECK(std::fabs(ours.pens[i] - theirs.pens[i]) < 0.05F);
    return must(gc::measure(fonts, text, gc::Style(style).kerning(false))).width - ours.pens.back();
}

TEST_CASE("whole strings stand where HarfBuzz puts them with only kern on") {
    for (const std::string& path :
         {test::dejavu_sans(), test::dejavu_serif(), test::roboto(), test::open_sans(), test::inter_variable(),
          test::free_sans(), test::cantarell(), test::noto("Serif")}) {
        const bool kerns_latin = path != test::free_sans() && path != test::cantarell();
        const float saved = compare(path, "AVATAR To Wally, P.A. \"Yes\" (f) 7.4/11 LT'A r, ÄVÖ Tÿ");
        CHECK((saved > 0 || !kerns_latin));
        compare(path, "\"7.4\", -1/7. A\u00ADV T\u200Co");
        compare(path, "ΑΥΛΗ Τα ΓΑΤΑ, Ρ. \"Υ\" 7.4");
        compare(path, "ГАУТ Гора, Р. \"ТАУ\" г. 7.4");
        compare(path, "7.4, \"-1/7\".");
    }
    CHECK(compare(test::noto_cjk(), "アイ、トイレ。プラスチック。くノ一") > 0);
    compare(test::noto("SansArmenian"), "Հայաստանի Երևան Տավուշ");
    compare(test::noto("SansGeorgian"), "საქართველო თბილისი");
}

TEST_CASE("digits after Hebrew measure alike on the fast and the general path, in a font that has no Hebrew") {
    gc::Fonts fonts;
    const gc::Style style(test::load(fonts, test::inter_variable()), 20);
    CHECK(must(gc::measure(fonts, "ש 3.14", style)).width == must(gc::measure(fonts, U"ש 3.14", style)).width);
}

TEST_CASE("a variation selector picks the glyph that HarfBuzz picks") {
    const char* variant = "葛\U000E0100葛\U000E0101";
    const Placed theirs = placed_by_harfbuzz(test::noto_cjk(), variant);
    CHECK(theirs.glyphs.at(0) != theirs.glyphs.at(1));
    compare(test::noto_cjk(), variant);
}

} // namespace

// The default font source: outlines, character maps, metrics and names, against FreeType and HarfBuzz.
#include "support/cff_builder.hpp"
#include "support/fonts.hpp"
#include "support/source_checks.hpp"

#if defined(GLYPHCACHE_HAS_FREETYPE) && defined(GLYPHCACHE_HAS_HARFBUZZ)
#include "support/source_comparison.hpp"

#include <hb-ot.h>
#endif

namespace {

namespace gc = glyphcache;
using test::Data;
using test::must_describe;
using test::must_open;
using test::pack_tables;

/// Nine glyphs, with this character map.
Data font_mapped_by(const std::vector<test::CmapSubtable>& subtables) {
    test::FontBuilder builder;
    for (int i = 1; i < 9; ++i) builder.add(0, test::box_glyph(0, 0, 100, 100 * i));
    test::Tables tables = builder.tables();
    tables["cmap"] = test::cmap_table(subtables);
    return pack_tables(tables);
}

Data trimmed_map(int first, int glyph) { return Data().u16({6, 12, 0, first, 1, glyph}); }

const std::string triangle = "rmoveto 100 300 100 -300 rlineto ";

} // namespace

TEST_CASE("an outline stands at its left side bearing, with y down") {
    test::FontBuilder builder;
    builder.add(U'A', test::box_glyph(100, -50, 300, 700), 40000, -130);
    const Data font = builder.build();
    const auto source = must_open(font);
    CHECK(must_describe(*source, 1).bounds() == gc::Box{-30, -700, 170, 50});
    CHECK(source->advance(1) == 40000);
}

TEST_CASE("a charstring's fractions are rounded to the nearest unit") {
    const Data font = pack_tables(test::CffFont{{"-10.75 -0.25 rmoveto 111.5 0 0 200.125 rlineto endchar"}}.tables());
    CHECK(must_describe(*must_open(font), 1).bounds() == gc::Box{-11, -200, 101, 0});
}

TEST_CASE("the fullest character map wins wherever it stands, unless it is damaged") {
    const test::CmapSubtable full{3, 10, test::cmap_format12({{U'A', 1}, {U'B', 99}})};
    const test::CmapSubtable plane{3, 1, trimmed_map('A', 2)};
    const test::CmapSubtable roman{1, 0, trimmed_map('A', 3)};
    const test::CmapSubtable damaged{3, 10, Data().u16({12, 0}).u32({16, 0, 1000})};
    const auto glyph = [](const std::vector<test::CmapSubtable>& subtables, char32_t codepoint = U'A') {
        return must_open(font_mapped_by(subtables))->glyph_id(codepoint);
    };
    CHECK(glyph({full, plane, roman}) == 1);
    CHECK(glyph({roman, plane, full}) == 1);
    CHECK(glyph({plane, roman}) == 2);
    CHECK(glyph({plane, damaged}) == 2);
    CHECK(glyph({full}, U'B') == 0);
}

TEST_CASE("a symbol font answers to a byte's code and to that code from U+F000") {
    for (const int first : {0x41, 0xF041}) {
        const Data font = font_mapped_by({{1, 0, trimmed_map('A', 3)}, {3, 0, trimmed_map(first, 5)}});
        const auto source = must_open(font);
        CHECK(source->glyph_id(0x41) == 5);
        CHECK(source->glyph_id(0xF041) == 5);
        CHECK(source->glyph_id(0x141) == 0);
    }
}

TEST_CASE("a Macintosh Roman font answers to Unicode") {
    const Data font = font_mapped_by({{1, 0,
                                       Data()
                                           .u16({0, 262, 0})
                                           .pad_to(6 + 0x41)
                                           .u8({1})
                                           .pad_to(6 + 0x80)
                                           .u8({2})
                                           .pad_to(6 + 0xD2)
                                           .u8({3})
                                           .pad_to(262)}});
    const auto source = must_open(font);
    CHECK(source->glyph_id(U'A') == 1);
    CHECK(source->glyph_id(U'\u00C4') == 2);
    CHECK(source->glyph_id(U'\u201C') == 3);
    CHECK(source->glyph_id(0x80) == 0);
    CHECK(source->glyph_id(0xD2) == 0);
}

TEST_CASE("names are UTF-8, and English and typographic where there is a choice") {
    test::Tables tables = test::FontBuilder().tables();
    Data& name = tables["name"].u16({0, 4, 6 + 4 * 12});
    name.u16({1, 0, 0, 2, 2, 0}).u16({3, 1, 0x407, 16, 2, 2}).u16({3, 1, 0x409, 1, 2, 2}).u16({3, 1, 0x409, 16, 6, 4});
    name.u8({'F', 0x8E}).u16({'x', 0x3A9, 0xD83D, 0xDE00});
    const Data font = pack_tables(tables);
    const auto source = must_open(font);
    CHECK(std::string(source->info().family) == "\xCE\xA9\xF0\x9F\x98\x80");
    CHECK(std::string(source->info().style) == "F\xC3\xA9");
}

#if defined(GLYPHCACHE_HAS_FREETYPE) && defined(GLYPHCACHE_HAS_HARFBUZZ)
namespace {

using test::Component;

std::vector<std::string> latin_fonts() {
    return {test::dejavu_sans(),    test::roboto(),    test::open_sans(),
            test::inter_variable(), test::free_sans(), test::cantarell()};
}

/// Also that FreeType could load each glyph, so that none went uncompared.
void check_against_freetype(gc::Bytes bytes, int index = 0, gc::GlyphId glyph_step = 1) {
    const test::FreeTypeFace face(bytes, index);
    REQUIRE(static_cast<bool>(face));
    const auto source = must_open(bytes, gc::FontOptions().face(index));
    const test::SourceCounts counts = test::compare_source(*source, face, glyph_step);
    CAPTURE(counts.first_wrong);
    CHECK(counts.wrong == 0);
    CHECK(counts.glyphs == (source->info().glyph_count + glyph_step - 1) / glyph_step);
    CHECK(counts.characters > 0);
}

} // namespace

TEST_CASE("every glyph and character of six popular fonts equals FreeType's") {
    for (const std::string& path : latin_fonts()) {
        CAPTURE(path);
        check_against_freetype(test::read_bytes(path));
    }
}

TEST_CASE("each face of a collection of CID fonts loads by its index") {
    const auto bytes = test::read_bytes(test::noto_cjk());
    const int faces = *gc::count_faces(bytes);
    CHECK(faces == test::FreeTypeFace(bytes)->num_faces);
    for (int index = 0; index < faces; ++index) {
        const auto source = must_open(bytes, gc::FontOptions().face(index));
        CHECK(std::string(source->info().family) == test::FreeTypeFace(bytes, index)->family_name);
    }
    check_against_freetype(bytes, faces - 1, 97);
    for (const int index : {-1, faces})
        test::check_error(test::open_source(bytes, gc::FontOptions().face(index)), gc::Errc::invalid_value, "no face");
    CHECK(*gc::count_faces(test::FontBuilder().build()) == 1);
}

TEST_CASE("the comparison with FreeType notices a point that is off, a lost curve and a lost contour") {
    const auto outline = [](float x, bool curved, int contours) {
        gc::Path path;
        for (int i = 0; i < contours; ++i) {
            path.move_to({0, 0});
            path.line_to({x, 0});
            curved ? path.quadratic_to({100, 100}, {0, 100}) : path.line_to({0, 100});
        }
        return path;
    };
    CHECK(test::are_close(outline(100, true, 2), outline(101, true, 2), 1));
    CHECK_FALSE(test::are_close(outline(100, true, 2), outline(102, true, 2), 1));
    CHECK_FALSE(test::are_close(outline(100, false, 2), outline(100, true, 2), 1));
    CHECK_FALSE(test::are_close(outline(100, true, 1), outline(100, true, 2), 1));
    CHECK_FALSE(test::are_close(outline(100, true, 2), outline(100, true, 1), 1));
}

TEST_CASE("a contour may start, end or lie wholly off the curve, and may have one point") {
    test::FontBuilder builder;
    const std::vector<test::GlyphPoint> lone = {{7, 9, false}};
    for (unsigned pattern = 0; pattern < 32; ++pattern) {
        std::vector<test::GlyphPoint> ring = {{1, 0}, {-100, 301}, {200, 555}, {503, 300}, {400, -3}};
        for (unsigned i = 0; i < 5; ++i) ring[i].on_curve = (pattern >> i & 1) != 0;
        builder.add(U'A' + pattern, test::simple_glyph({lone, ring, lone, {{0, 0}, {5, 5}}, ring, lone}));
    }
    check_against_freetype(builder.build());
}

TEST_CASE("components take any transform, nest, match points and lend their side bearing") {
    test::FontBuilder builder;
    const int leaf = builder.add(
        U'A', test::simple_glyph({{{3, 3, false}}, {{10, 0}, {101, 401, false}, {300, 400, false}, {350, 20}}}), 500,
        33);
    const auto add = [&](const std::vector<Component>& parts) {
        return builder.add(0, test::composite_glyph(parts), 700, -20);
    };
    const std::vector<std::vector<double>> transforms = {
        {}, {0.5}, {-1.5, 0.75}, {0.5, 0.25, -1.25, 1.5}, {0, 1, -1, 0}};
    for (const auto& scales : transforms) {
        for (const int flags : {0, Component::scaled_offset, Component::use_my_metrics}) {
            const int inner = add({{leaf, -40, 25}, {leaf, 300, -200, Component::by_offset | flags, scales}});
            const int matched = add({{inner}, {leaf, 7, 2, Component::by_points | flags, scales}});
            add({{0}, {matched, 5, 600, Component::by_offset | flags, scales}, {inner, 18, 0, Component::by_points}});
        }
    }
    check_against_freetype(builder.build());
}

TEST_CASE("charstrings may hint, call, flex and calculate") {
    test::CffFont font;
    font.local_subroutines = {"10 20 -107 callgsubr return", "5 5 " + triangle + "endchar"};
    font.global_subroutines = {"rmoveto 100 return"};
    font.glyphs = {
        "77 1 2 3 4 5 6 7 8 9 10 hstemhm 1 2 3 4 5 6 7 8 hintmask #14 #128 0 0 " + triangle + "hintmask #255 #0 9 9 " +
            triangle + "endchar",
        "-107 callsubr 300 100 -300 rlineto dotsection -106 callsubr",
        "-0.75 10.25 rmoveto 100.5 300.125 -1000 2000 rlineto endchar",
        "1 hmoveto 10 20 30 40 50 60 70 hflex 1 2 3 4 5 6 7 8 9 10 11 12 50 flex endchar",
        "1 hmoveto 1 2 3 4 5 6 7 8 9 hflex1 1 2 3 4 5 6 7 8 9 10 11 flex1 endchar",
        "100 50 50 100 rlineto endchar",
    };
    for (const char* pair :
         {"700 2 div 3 4 mul", "30 4 add 30 4 sub", "-30 abs 40 neg", "81 sqrt dup", "10 90 exch", "10 20 30 drop",
          "50 3 put 7 3 get", "10 20 1 2 ifelse 10 20 2 1 ifelse", "1 2 and 1 0 and 9 mul add 50 mul 0 3 or 50 mul",
          "0 not 50 mul 4 4 eq 60 mul", "10 50 1 index add", "10 50 90 3 1 roll sub", "10 50 90 3 -1 roll sub"}) {
        font.glyphs.push_back(pair + (" " + triangle) + "endchar");
    }
    check_against_freetype(pack_tables(font.tables()));
}

TEST_CASE("an accented letter is made of its two parts, in every kind of charset") {
    test::CffFont font{{"0 0 " + triangle + "endchar", "20 0 rmoveto 50 50 0 -50 rlineto endchar"}};
    // A and B have the standard strings 34 and 35, and the acute accent, at code 194, has 125.
    const std::vector<std::pair<Data, std::string>> cases = {
        {Data(), "32 33"},
        {Data().u8({0}).u16({34, 125, 200, 201}), "65 194"},
        {Data().u8({1}).u16({34}).u8({1}).u16({200}).u8({1}), "65 66"},
        {Data().u8({2}).u16({124, 1, 200, 1}), "193 194"}};
    for (const auto& [charset, codes] : cases) {
        font.charset = charset;
        font.glyphs.resize(2);
        font.glyphs.insert(font.glyphs.end(), {"30 400 " + codes + " endchar", "555 30 400 " + codes + " endchar"});
        const Data bytes = pack_tables(font.tables());
        check_against_freetype(bytes);
        CHECK(must_describe(*must_open(bytes), 4).bounds() == gc::Box{0, -450, 200, 0});
    }
}

TEST_CASE("font matrices slant, stretch and move glyphs, in CID fonts too") {
    const std::string glyph = "20 40 " + triangle + "endchar";
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
        {"0.001 0 0.00025 0.001 0 0", {}},
        {"5e4 0 0 1e3 0.01 -0.02", {}},
        {"0.0005 0 0 0.0005 0 0", {}},
        {"", {"0.001 0 0 0.001 0 0", "0.0005 0 0.0001 0.0005 0 0", ""}},
        {"0.001 0 0.0002 0.001 0 0", {"1 0 0 1 0 0", "0.5 0 0 0.5 0 0", ""}},
    };
    for (const auto& matrices : cases) {
        CAPTURE(matrices.first);
        check_against_freetype(
            pack_tables(test::CffFont{{glyph, glyph, glyph}, {}, {}, {}, matrices.first, matrices.second}.tables()));
    }
}

TEST_CASE("each format of character map is read") {
    const Data segments = Data()
                              .u16({4, 46, 0, 6, 4, 1, 2})
                              .u16({0x42, 0x62, 0xFFFF, 0})
                              .u16({0x41, 0x60, 0xFFFF})
                              .u16({-0x40, 2, 1})
                              .u16({0, 4, 0})
                              .u16({3, 0, 4});
    const Data bytes = Data().u16({0, 262, 0}).pad_to(6 + 0x41).u8({3, 0, 5}).pad_to(262);
    const Data wide_array = Data().u16({10, 0}).u32({24, 0, 0x1F600, 2}).u16({4, 5});
    const Data groups = Data().u16({12, 0}).u32({40, 0, 2, 0x41, 0x43, 2, 0x1F600, 0x1F601, 7});
    const Data constant_groups = Data().u16({13, 0}).u32({28, 0, 1, 0x41, 0x50, 2});
    for (const Data& subtable : {segments, bytes, trimmed_map(0x3B1, 4), wide_array, groups, constant_groups})
        check_against_freetype(font_mapped_by({{0, 4, subtable}}));
}

TEST_CASE("variation sequences give FreeType's glyphs, the default ones too") {
    const auto bytes = test::read_bytes(test::noto_cjk());
    const test::FreeTypeFace face(bytes);
    const auto source = must_open(bytes);
    int defaults = 0;
    int others = 0;
    int wrong = 0;
    for (const char32_t selector : {U'\uFE00', U'\uFE0F', U'\U000E0100', U'\U000E0101'}) {
        for (char32_t codepoint = 0x3000; codepoint < 0xA000; ++codepoint) {
            const FT_UInt expected = FT_Face_GetCharVariantIndex(face, codepoint, selector);
            if (expected != 0) ++(expected == FT_Get_Char_Index(face, codepoint) ? defaults : others);
            if (source->variant_id(codepoint, selector) != expected) ++wrong;
        }
    }
    CHECK(wrong == 0);
    CHECK(defaults > 1000);
    CHECK(others > 100);
}

TEST_CASE("heights, strokes, bounds and names equal HarfBuzz's and FreeType's") {
    for (const std::string& path : latin_fonts()) {
        CAPTURE(path);
        const auto bytes = test::read_bytes(path);
        const auto source = must_open(bytes);
        const gc::FontInfo info = source->info();
        const test::FreeTypeFace face(bytes);
        CHECK(std::string(info.family) == face->family_name);
        CHECK(std::string(info.style) == face->style_name);
        const auto units = [](FT_Pos value) { return static_cast<float>(value); };
        CHECK(info.bounds == gc::Box{units(face->bbox.xMin), -units(face->bbox.yMax), units(face->bbox.xMax),
                                     -units(face->bbox.yMin)});
        CHECK_FALSE(info.has_colour);

        hb_blob_t* blob = hb_blob_create_from_file(path.c_str());
        hb_face_t* hb_face = hb_face_create(blob, 0);
        hb_font_t* font = hb_font_create(hb_face);
        const auto stated = [&](hb_ot_metrics_tag_t tag, char letter = 0) {
            hb_position_t value = 0;
            hb_ot_metrics_get_position(font, tag, &value);
            if (value != 0 || letter == 0) return units(value);
            FT_Load_Char(face, static_cast<FT_ULong>(letter), FT_LOAD_NO_SCALE);
            return units(face->glyph->metrics.horiBearingY);
        };
        CHECK(info.metrics.cap_height == stated(HB_OT_METRICS_TAG_CAP_HEIGHT, 'H'));
        CHECK(info.metrics.x_height == stated(HB_OT_METRICS_TAG_X_HEIGHT, 'x'));
        CHECK(info.metrics.underline_offset == -stated(HB_OT_METRICS_TAG_UNDERLINE_OFFSET));
        CHECK(info.metrics.underline_thickness == stated(HB_OT_METRICS_TAG_UNDERLINE_SIZE));
        CHECK(info.metrics.strike_offset == -stated(HB_OT_METRICS_TAG_STRIKEOUT_OFFSET));
        CHECK(info.metrics.strike_thickness == stated(HB_OT_METRICS_TAG_STRIKEOUT_SIZE));
        hb_font_destroy(font);
        hb_face_destroy(hb_face);
        hb_blob_destroy(blob);
    }
}

TEST_CASE("line metrics come from hhea, unless it is blank or the font asks for the typographic ones") {
    test::FontBuilder builder;
    builder.add(U'A', {});
    const auto line_height = [&](int selection, int typographic, int hhea) {
        test::Tables tables = builder.tables();
        tables["OS/2"]
            .u16({1})
            .pad_to(62)
            .u16({selection, 0, 0, 7 * typographic, -typographic, typographic, 950, 350})
            .pad_to(86);
        tables["hhea"].set16(4, 8 * hhea);
        tables["hhea"].set16(6, -2 * hhea);
        const Data font = pack_tables(tables);
        check_against_freetype(font);
        return must_open(font)->info().metrics.line_height();
    };
    CHECK(line_height(0, 100, 100) == 1000);
    CHECK(line_height(0x80, 100, 100) == 900);
    CHECK(line_height(0, 100, 0) == 900);
    CHECK(line_height(0, 0, 0) == 1300);
}

TEST_CASE("a font that states no line metrics takes them from its bounds") {
    test::FontBuilder builder;
    builder.add(U'A', test::box_glyph(0, 0, 500, 700));
    test::Tables tables = builder.tables();
    tables["hhea"].set16(4, 0);
    tables["hhea"].set16(6, 0);
    tables["head"].set16(42, 950);
    const Data font = pack_tables(tables);
    CHECK(must_open(font)->info().metrics.ascent == 950);
    CHECK(must_open(font)->info().metrics.descent == 200);
}
#endif

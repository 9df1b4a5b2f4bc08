// The FreeType source, against FreeType used directly, the default source, and fonts built here.
#include "support/cff_builder.hpp"
#include "support/fonts.hpp"
#include "support/pictures.hpp"
#include "support/source_comparison.hpp"

#include <glyphcache/ext/freetype.hpp>

#include <doctest/doctest.h>
#include <hb-ot.h>

#include <filesystem>
#include <limits>
#include <random>

namespace {

namespace gc = glyphcache;
using gc::FreeTypeOptions;
using gc::make_tag;
using test::Data;

constexpr gc::Tag weight = make_tag("wght");

std::string terminus() { return test::font_path("opentype/terminus/terminus-normal.otb"); }

struct Opened : gc::freetype_detail::FreeTypeSource {
    explicit Opened(Data font, const FreeTypeOptions& options = {})
        : FreeTypeSource(gc::FileBytes(), {}), file(std::move(font)) {
        const gc::Result<void> opened = open(file, options);
        if (!opened) FAIL(opened.error().message());
    }
    gc::Artwork artwork(char32_t codepoint, float size_px = 16) {
        gc::Artwork described;
        REQUIRE(describe(glyph_id(codepoint), size_px, described));
        return described;
    }
    Data file;
};

/// A cache with one page, from which the pictures of glyphs can be read.
struct Stage {
    explicit Stage(int side = 512) { REQUIRE(cache.add_page(gc::Page(side, side))); }

    gc::Font load(gc::Bytes bytes, const FreeTypeOptions& options = {}) {
        const gc::Result<gc::Font> font = gc::load_freetype_copy(cache.fonts(), "", bytes, options);
        if (!font) FAIL(font.error().message());
        return *font;
    }
    gc::Glyph glyph(gc::Font font, char32_t codepoint, float size, const gc::GlyphOptions& options = {}) {
        const gc::Result<gc::Glyph> found = cache.glyph(font, codepoint, size, {}, options);
        if (!found) FAIL(found.error().message());
        REQUIRE_FALSE(found->damaged);
        return *found;
    }
    [[nodiscard]] gc::ImageView picture(const gc::Glyph& drawn) const { return cache.page(0).pixels.part(drawn.rect); }
    std::vector<std::uint8_t> texels(gc::Font font, char32_t codepoint, float size,
                                     const gc::GlyphOptions& options = {}) {
        const gc::ImageView view = picture(glyph(font, codepoint, size, options));
        std::vector<std::uint8_t> out;
        for (int y = 0; y < view.height; ++y) out.insert(out.end(), view.row(y), view.row(y) + view.row_bytes());
        return out;
    }

    gc::Cache cache;
};

gc::Result<gc::Font> try_loading(gc::Bytes bytes, const FreeTypeOptions& options = {}) {
    gc::Fonts fonts;
    return gc::load_freetype_borrowed(fonts, "", bytes, options);
}

/// WOFF 1, with its tables stored and not compressed.
Data woff_of(const test::Tables& tables) {
    const long long count = test::count_of(tables);
    Data directory;
    Data body;
    for (const auto& [tag, table] : tables) {
        directory.text(tag).u32({44 + 20 * count + body.length(), table.length(), table.length(), 0});
        body.add(table).pad_to((body.size() + 3) / 4 * 4);
    }
    Data file;
    file.text("wOFF")
        .u32({0x10000, 44 + 20 * count + body.length()})
        .u16({count, 0})
        .u32({12 + 16 * count + body.length()});
    return file.pad_to(44).add(directory).add(body);
}

Data woff2_of(const std::string& path) {
    namespace fs = std::filesystem;
    const fs::path folder = fs::temp_directory_path() / ("glyphcache-woff2-" + std::to_string(std::random_device()()));
    fs::create_directory(folder);
    fs::copy_file(path, folder / "font.ttf");
    const std::string command = "woff2_compress '" + (folder / "font.ttf").string() + "' >/dev/null 2>&1";
    REQUIRE_MESSAGE(std::system(command.c_str()) == 0, "woff2_compress, of the package woff2, must be installed");
    Data file = test::read_bytes((folder / "font.woff2").string());
    fs::remove_all(folder);
    return file;
}

/// 'A' is a box, 'B' a smaller one, and 'C' is empty.
test::Tables three_letters() {
    test::FontBuilder builder;
    builder.add('A', test::box_glyph(0, 0, 500, 700));
    builder.add('B', test::box_glyph(100, 100, 400, 600), 650);
    builder.add('C', {});
    return builder.tables();
}

/// Four entries: an opaque red, and three half-clear blues.
Data palette() {
    return Data().u16({0, 4, 1, 4}).u32({14}).u16({0}).u32({0x0000FFFF, 0xFF000080, 0xFF000080, 0xFF000080});
}

const char* const tiny_bdf = R"(STARTFONT 2.1
FONT -test-Tiny-Medium-R-Normal--4-40-75-75-P-40-ISO10646-1
SIZE 4 75 75
FONTBOUNDINGBOX 3 4 0 -1
STARTPROPERTIES 6
FAMILY_NAME "Tiny"
PIXEL_SIZE 4
FONT_ASCENT 3
FONT_DESCENT 1
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 1
STARTCHAR x
ENCODING 120
SWIDTH 1000 0
DWIDTH 5 0
BBX 3 4 1 -1
BITMAP
00
A0
40
80
ENDCHAR
ENDFONT
)";

} // namespace

TEST_CASE("a FreeType font has the metrics, characters, outlines and kerning that the default source gives") {
    for (const std::string& path : {test::dejavu_sans(), test::roboto(), test::cantarell()}) {
        CAPTURE(path);
        gc::Fonts fonts;
        const gc::Font ours = *fonts.load_file("default", path);
        const gc::Font theirs = *gc::load_freetype_file(fonts, "freetype", path);
        const gc::FontInfo a = *fonts.info(ours);
        const gc::FontInfo b = *fonts.info(theirs);
        CHECK(std::string(a.family) == std::string(b.family));
        CHECK(std::string(a.style) == std::string(b.style));
        using M = gc::FontMetrics;
        for (const auto field :
             {&M::ascent, &M::descent, &M::line_gap, &M::cap_height, &M::x_height, &M::underline_offset,
              &M::underline_thickness, &M::strike_offset, &M::strike_thickness})
            CHECK(a.metrics.*field == b.metrics.*field);
        for (const char32_t right : U"AVo.\u00E6")
            CHECK(*fonts.kerning(ours, 'T', right, 20) == *fonts.kerning(theirs, 'T', right, 20));
        CHECK((*fonts.kerning(theirs, 'T', 'o', 20) < 0 || path == test::cantarell()));

        Opened source(test::read_bytes(path));
        const test::FreeTypeFace face(source.file);
        for (char32_t codepoint = ' '; codepoint < 0x7F; ++codepoint) {
            REQUIRE(source.glyph_id(codepoint) == fonts.resolve(ours, codepoint)->glyph);
            REQUIRE(*fonts.advance(ours, codepoint, 20) == *fonts.advance(theirs, codepoint, 20));
            FT_Set_Pixel_Sizes(face, 0, face->units_per_EM);
            FT_Load_Char(face, codepoint, FT_LOAD_NO_HINTING);
            REQUIRE(test::are_close(source.artwork(codepoint).path(), test::path_of(face->glyph->outline), 0.25F));
        }
    }
}

TEST_CASE("Inter at weights 100, 400 and 900 has FreeType's outlines and advances") {
    const Data file = test::read_bytes(test::inter_variable());
    float last_advance = 0;
    for (const int value : {100, 400, 900}) {
        Opened source(file, FreeTypeOptions().axis(weight, static_cast<float>(value)));
        const test::FreeTypeFace face(file);
        FT_Fixed coordinate = FT_Fixed{value} << 16;
        REQUIRE(FT_Set_Var_Design_Coordinates(face, 1, &coordinate) == 0);
        for (gc::GlyphId glyph = 0; glyph < source.info().glyph_count; glyph += 3) {
            REQUIRE(FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) == 0);
            const FT_Matrix to_26_6 = {64 << 16, 0, 0, 64 << 16};
            FT_Outline_Transform(&face->glyph->outline, &to_26_6);
            gc::Artwork artwork;
            REQUIRE(source.describe(glyph, 16, artwork));
            REQUIRE(test::are_close(artwork.path(), test::path_of(face->glyph->outline), 0));
            FT_Fixed advance = 0;
            REQUIRE(FT_Get_Advance(face, glyph, FT_LOAD_NO_SCALE, &advance) == 0);
            REQUIRE(source.advance(glyph) == static_cast<float>(advance));
        }
        CHECK(source.advance(source.glyph_id('m')) > last_advance);
        last_advance = source.advance(source.glyph_id('m'));
    }
}

TEST_CASE("a variable font lists its axes and instances, and each instance is a font of its own") {
    const Data file = test::read_bytes(test::inter_variable());
    const gc::FontChoices choices = *gc::list_freetype_choices(file);
    REQUIRE(choices.axes.size() == 2);
    CHECK(choices.face_count == 1);
    CHECK(choices.axes[0].tag == weight);
    CHECK(choices.axes[0].name == "Weight");
    CHECK(choices.axes[0].lowest == 100);
    CHECK(choices.axes[0].default_value == 400);
    CHECK(choices.axes[0].highest == 900);
    CHECK(choices.instances.size() == 18);

    Stage stage;
    const gc::Font bold = stage.load(file, FreeTypeOptions().instance("Bold"));
    const auto at = [&](const FreeTypeOptions& options) { return stage.texels(stage.load(file, options), 'g', 30); };
    CHECK(std::string(stage.cache.fonts().info(bold)->style) == "Bold");
    CHECK(stage.texels(bold, 'g', 30) == at(FreeTypeOptions().axis(weight, 700)));
    CHECK(stage.texels(bold, 'g', 30) != at({}));
    CHECK(at(FreeTypeOptions().instance("Bold").axis(weight, 400)) == at({}));
    CHECK(at(FreeTypeOptions().axis(weight, 1e30F)) == at(FreeTypeOptions().axis(weight, 900)));
}

TEST_CASE("the upper half of a face index numbers a named instance, as it does in FreeType") {
    const Data file = test::read_bytes(test::inter_variable());
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    REQUIRE(FT_Init_FreeType(&library) == 0);
    // These are upright: FreeType 2.12 misreads the negative slant of the others.
    for (const int index : {0x10000, 0x70000, 0x90000}) {
        REQUIRE(FT_New_Memory_Face(library, file.data(), file.length(), index, &face) == 0);
        REQUIRE(FT_Load_Char(face, 'g', FT_LOAD_NO_SCALE) == 0);
        Opened source(file, FreeTypeOptions().face(index));
        CHECK(std::string(source.info().style) == face->style_name);
        CHECK(source.advance(source.glyph_id('g')) == static_cast<float>(face->glyph->advance.x));
        CHECK(source.artwork('g').bounds().width() == static_cast<float>(face->glyph->metrics.width));
        CHECK(source.variations().size() == 2);
        CHECK(gc::list_freetype_choices(file, index));
    }
    FT_Done_FreeType(library);
    CHECK(test::fails_with(try_loading(file, FreeTypeOptions().face(0x130000)), gc::Errc::invalid_value,
                           "instance 19, but the font has 18"));
}

TEST_CASE("what FreeType cannot load is refused with its cause") {
    const Data inter = test::read_bytes(test::inter_variable());
    const Data plain = test::pack_tables(three_letters());
    const auto refuses = [](const Data& file, const FreeTypeOptions& options, const char* words) {
        return test::fails_with(try_loading(file, options), gc::Errc::invalid_value, words);
    };
    CHECK(refuses(inter, FreeTypeOptions().axis(make_tag("wdth"), 90), "no axis 'wdth'; it has wght, slnt"));
    CHECK(refuses(plain, FreeTypeOptions().axis(weight, 700), "no axis 'wght'; it has none"));
    CHECK(refuses(inter, FreeTypeOptions().axis(weight, std::numeric_limits<float>::quiet_NaN()),
                  "'wght' is not a finite"));
    CHECK(refuses(inter, FreeTypeOptions().instance("Heavy"), "\"Heavy\"; it has Thin"));
    CHECK(refuses(plain, FreeTypeOptions().face(3), "no face 3"));
    CHECK(refuses(plain, FreeTypeOptions().face(-1), "no face -1"));
    CHECK(refuses(plain, FreeTypeOptions().strike(16), "no strike of 16"));
    CHECK(test::fails_with(try_loading({}), gc::Errc::not_a_font, "empty"));
    CHECK(
        test::fails_with(try_loading(Data().text(std::string(500, 'x'))), gc::Errc::not_a_font, "unknown file format"));
    gc::Fonts fonts;
    CHECK(test::fails_with(gc::load_freetype_file(fonts, "", "no such font.ttf"), gc::Errc::file_unreadable,
                           "no such font"));
}

TEST_CASE("a face of a collection can be chosen, with its variation sequences") {
    Opened source(test::read_bytes(test::noto_cjk()), FreeTypeOptions().face(1));
    const test::FreeTypeFace face(source.file, 1);
    CHECK(std::string(source.info().family) == face->family_name);
    CHECK(gc::list_freetype_choices(source.file)->face_count == face->num_faces);
    Opened japanese(source.file);
    CHECK(japanese.variant_id(0x845B, 0xE0100) != 0);
    CHECK(japanese.variant_id(0x845B, 0xE0100) != japanese.variant_id(0x845B, 0xE0101));
    CHECK(japanese.variant_id('A', 0xE0100) == 0);
}

TEST_CASE("hinted outlines land where FreeType puts them, and advances stay unhinted") {
    const Data file = test::read_bytes(test::dejavu_sans());
    const test::FreeTypeFace face(file);
    Opened plain(file);
    for (const gc::Hinting hinting : {gc::Hinting::light, gc::Hinting::full}) {
        Opened source(file, FreeTypeOptions().hinting(hinting));
        CHECK(source.info().depends_on_size);
        for (const unsigned size : {11U, 13U, 24U}) {
            FT_Set_Pixel_Sizes(face, 0, size);
            for (const char32_t letter : U"EHax\u00E9") {
                FT_Load_Char(face, letter,
                             hinting == gc::Hinting::light ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_NORMAL);
                gc::Artwork artwork = source.artwork(letter, static_cast<float>(size));
                const float scale = static_cast<float>(size) / 2048;
                for (gc::Point& point : artwork.path().points()) point = {point.x * scale, point.y * scale};
                CHECK(test::are_close(artwork.path(), test::path_of(face->glyph->outline), 0.01F));
                CHECK(source.advance(source.glyph_id(letter)) == plain.advance(plain.glyph_id(letter)));
            }
        }
    }
    // The bar of an E fills whole pixels only when hinted.
    Stage stage;
    const auto top_of_bar = [&](gc::Hinting hinting) {
        const gc::ImageView e =
            stage.picture(stage.glyph(stage.load(file, FreeTypeOptions().hinting(hinting)), 'E', 13));
        return e.at(e.width / 2, 0)[3];
    };
    CHECK(top_of_bar(gc::Hinting::full) == 255);
    CHECK(top_of_bar(gc::Hinting::none) < 200);
}

TEST_CASE("WOFF and WOFF2 fonts draw and kern as their TrueType originals") {
    Stage stage;
    const gc::Font packed = stage.load(woff2_of(test::open_sans()));
    const gc::Font original = stage.load(test::read_bytes(test::open_sans()));
    gc::Fonts& fonts = stage.cache.fonts();
    for (char32_t letter = '!'; letter < 0x7F; ++letter) {
        REQUIRE(stage.texels(packed, letter, 19) == stage.texels(original, letter, 19));
        REQUIRE(*fonts.advance(packed, letter, 19) == *fonts.advance(original, letter, 19));
        REQUIRE(*fonts.kerning(packed, 'T', letter, 19) == *fonts.kerning(original, 'T', letter, 19));
    }
    CHECK(*fonts.kerning(packed, 'T', 'o', 19) < 0);
    CHECK(Opened(woff_of(three_letters())).artwork('B').bounds() == gc::Box{100, -600, 400, -100});
}

TEST_CASE("a CFF2 font draws") {
    const Data blank_and_box = test::charstring("100 50 rmoveto 300 400 -300 hlineto");
    Data cff2;
    // The top dictionary names the charstrings at 22, and the font dictionaries after them.
    cff2.u8({2, 0, 5})
        .u16({13})
        .u8({29})
        .u32({22})
        .u8({17, 29})
        .u32({30 + blank_and_box.length()})
        .u8({12, 36})
        .u32({0});
    cff2.u32({2}).u8({1, 1, 1, 1 + blank_and_box.length()}).add(blank_and_box);
    cff2.u32({1}).u8({1, 1, 4, 139, 139, 18});
    test::FontBuilder builder;
    builder.add('A', {});
    test::Tables tables = builder.tables();
    tables.erase("glyf");
    tables.erase("loca");
    tables["CFF2"] = cff2;
    CHECK(Opened(test::pack_tables(tables)).artwork('A').bounds() == gc::Box{100, -450, 400, -50});
}

TEST_CASE("a CFF2 font's subroutines are followed past blends and hint masks, and cannot call without end") {
    const auto index = [](const std::vector<Data>& items) {
        Data out = Data().u32({test::count_of(items)}).u8({2}).u16({1});
        Data body;
        for (const Data& item : items) out.u16({body.add(item).length() + 1});
        return out.add(body);
    };
    const auto font_calling = [&](int subroutine) {
        std::vector<Data> subroutines = {test::charstring("0 hmoveto")};
        for (int level = 0; level < 8; ++level) {
            subroutines.emplace_back();
            for (int i = 0; i < 9; ++i) subroutines.back().u8({139 + level - 107, 29});
        }
        // Eight stems, whose mask is one byte. With the blend's deltas taken for a ninth, it would swallow the call.
        const Data glyph =
            test::charstring("1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 5 1 #16 hstemhm hintmask #255 " +
                             std::to_string(subroutine) + " callgsubr 100 50 rmoveto 300 400 -300 hlineto");
        const Data store =
            Data().u16({30, 1}).u32({12}).u16({1}).u32({22}).u16({1, 1, 0, 0x4000, 0x4000}).u16({0, 0, 1, 0});
        const Data globals = index(subroutines);
        const Data glyphs = index({{}, glyph});
        const long long after_globals = 5 + 19 + globals.length();
        test::Tables tables = test::CffFont{{""}}.tables();
        tables.erase("CFF ");
        tables["CFF2"]
            .u8({2, 0, 5})
            .u16({19})
            .u8({29})
            .u32({after_globals})
            .u8({17, 29})
            .u32({after_globals + glyphs.length()})
            .u8({24, 29})
            .u32({after_globals + glyphs.length() + store.length()})
            .u8({12, 36})
            .add(globals)
            .add(glyphs)
            .add(store)
            .add(index({Data().u8({139, 139, 18})}));
        tables["fvar"].u16({1, 0, 16, 2, 1, 20, 0, 8}).text("wght").u32({0, 0, 0x10000}).u16({0, 256});
        return test::pack_tables(tables);
    };
    CHECK(Opened(font_calling(-105)).artwork('A').bounds() == gc::Box{100, -450, 400, -50});
    gc::Artwork artwork;
    CHECK(test::fails_with(Opened(font_calling(-102)).describe(1, 16, artwork), gc::Errc::damaged_glyph,
                           "too many steps"));
}

TEST_CASE("a bitmap that a few bytes of PNG would swell to is refused before it is decoded") {
    const Data png = Data()
                         .text("\x89PNG\r\n\x1A\n")
                         .u32({13})
                         .text("IHDR")
                         .u32({2048, 2048})
                         .u8({1, 0, 0, 0, 0})
                         .u32({0x9ADCEE9D})
                         .u32({0})
                         .text("IDAT")
                         .u32({0});
    test::Tables tables = three_letters();
    tables["sbix"]
        .u16({1, 1})
        .u32({1, 12})
        .u16({2048, 72})
        .u32({24, 24, 24, 24, 32 + png.length()})
        .u16({0, 0})
        .text("png ")
        .add(png);
    gc::Artwork artwork;
    CHECK(test::fails_with(Opened(test::pack_tables(tables)).describe(3, 16, artwork), gc::Errc::damaged_glyph,
                           "glyph_bitmap_pixels"));
}

TEST_CASE("a symbol font answers to both of its ranges") {
    for (const char32_t stored : {U'A', U'\uF041'}) {
        test::Tables tables = three_letters();
        tables["cmap"] = test::cmap_table({{3, 0, Data().u16({6, 12, 0, stored, 1, 2})}});
        Opened source(test::pack_tables(tables));
        CHECK(source.glyph_id('A') == 2);
        CHECK(source.glyph_id(0xF041) == 2);
        CHECK(source.glyph_id('B') == 0);
    }
}

TEST_CASE("a BDF font is pixel art, crisp at whole multiples") {
    Stage stage;
    const gc::Font font = stage.load(Data().text(tiny_bdf));
    const gc::FontMetrics metrics = *stage.cache.fonts().metrics(font, 8);
    CHECK(metrics.ascent == 6);
    CHECK(metrics.descent == 2);
    CHECK(metrics.x_height == 4);
    CHECK(std::string(stage.cache.fonts().info(font)->family) == "Tiny");
    const gc::Glyph x = stage.glyph(font, 'x', 8);
    CHECK(x.advance == 10);
    CHECK(x.quad.box == gc::Box{2, -6, 8, 2});
    CHECK(test::drawing_of(stage.picture(x)) == "....../....../##..##/##..##/..##../..##../##..../##....");
}

TEST_CASE("a BDF font's 2, 4 or 8 bits a pixel span all coverage") {
    for (const auto& [depth, row] : {std::pair{"2", "1B"}, {"4", "05AF"}, {"8", "0055AAFF"}}) {
        std::string file = tiny_bdf;
        file.insert(file.find("\nFONTBOUNDINGBOX"), std::string(" ") + depth);
        file.resize(file.find("BBX"));
        Stage stage;
        const gc::Font font = stage.load(Data().text(file + "BBX 4 1 0 0\nBITMAP\n" + row + "\nENDCHAR\nENDFONT\n"));
        const gc::ImageView picture = stage.picture(stage.glyph(font, 'x', 4));
        REQUIRE(picture.size() == gc::Size{4, 1});
        for (int x = 0; x < 4; ++x) CHECK(picture.at(x, 0)[3] == 85 * x);
    }
}

TEST_CASE("FreeType is not given bytes past the limit") {
    const std::uint8_t only = 0;
    CHECK(test::fails_with(try_loading({&only, gc::limits::file_bytes + 1}), gc::Errc::limit_exceeded, "536870912"));
}

TEST_CASE("a font of several strikes draws each size from its own, and can be kept to one") {
    const Data file = test::read_bytes(terminus());
    const test::FreeTypeFace face(file);
    Stage stage;
    const gc::Font font = stage.load(file);
    const std::vector<int> strikes = gc::list_freetype_choices(file)->strikes;
    REQUIRE(strikes.size() > 3);
    for (const int size : strikes) {
        CAPTURE(size);
        REQUIRE(FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(size)) == 0);
        REQUIRE(FT_Load_Char(face, 'g', FT_LOAD_DEFAULT) == 0);
        const FT_Bitmap& bitmap = face->glyph->bitmap;
        std::string expected;
        for (unsigned y = 0; y < bitmap.rows; ++y) {
            if (y != 0) expected += '/';
            for (unsigned x = 0; x < bitmap.width; ++x)
                expected +=
                    (bitmap.buffer[y * static_cast<unsigned>(bitmap.pitch) + x / 8] << x % 8 & 0x80) != 0 ? '#' : '.';
        }
        const gc::Glyph drawn = stage.glyph(font, 'g', static_cast<float>(size));
        CHECK(test::drawing_of(stage.picture(drawn)) == expected);
        CHECK(drawn.quad.box.top == static_cast<float>(-face->glyph->bitmap_top));
        const gc::Font kept = stage.load(file, FreeTypeOptions().strike(size));
        CHECK(stage.glyph(kept, 'g', static_cast<float>(size)).advance ==
              doctest::Approx(static_cast<double>(face->glyph->advance.x) / 64));
    }
}

TEST_CASE("COLRv0 layers keep their colours") {
    test::Tables tables = three_letters();
    tables["CPAL"] = palette();
    tables["COLR"].u16({0, 1}).u32({14, 20}).u16({3}).u16({3, 0, 3}).u16({1, 0, 2, 1, 2, 0xFFFF});
    Opened source(test::pack_tables(tables));
    const gc::Artwork layered = source.artwork('C');
    CHECK(source.info().has_colour);
    REQUIRE(layered.layers().size() == 3);
    CHECK(layered.layers()[0].colour == gc::Colour::rgb(0xFF0000));
    CHECK(layered.layers()[1].colour == gc::Colour::rgba(0x0000FF80));
    CHECK(layered.layers()[2].takes_text_colour);
    CHECK(source.artwork('A').layers().empty());
}

TEST_CASE("a glyph that is only SVG is reported, and not left blank") {
    test::Tables tables = three_letters();
    tables["SVG "].u16({0}).u32({10, 0}).u16({1, 3, 3}).u32({14, 6}).text("<svg/>");
    gc::Artwork artwork;
    CHECK(test::fails_with(Opened(test::pack_tables(tables)).describe(3, 16, artwork), gc::Errc::unsupported_format,
                           "SVG"));
}

TEST_CASE("CBDT and sbix emoji draw in their own colours") {
    constexpr char32_t green_square = 0x1F7E9;
    const Data emoji = test::read_bytes(test::noto_emoji());
    hb_blob_t* blob = hb_blob_create_from_file(test::noto_emoji().c_str());
    hb_face_t* face = hb_face_create(blob, 0);
    hb_font_t* font = hb_font_create(face);
    hb_codepoint_t id = 0;
    REQUIRE(hb_font_get_nominal_glyph(font, green_square, &id));
    const double advance = 40.0 * hb_font_get_glyph_h_advance(font, id) / hb_face_get_upem(face);
    hb_blob_t* png = hb_ot_color_glyph_reference_png(font, id);
    unsigned size = 0;
    const char* bytes = hb_blob_get_data(png, &size);
    test::Tables tables = three_letters();
    tables["sbix"]
        .u16({1, 1})
        .u32({1, 12})
        .u16({128, 72})
        .u32({24, 24, 24, 24, 32 + size})
        .u16({0, 0})
        .text("png ")
        .text({bytes, size});
    hb_blob_destroy(png);
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(blob);

    Stage stage;
    const gc::Font sbix = stage.load(test::pack_tables(tables));
    const gc::Glyph from_cbdt = stage.glyph(stage.load(emoji), green_square, 40);
    CHECK(from_cbdt.advance == doctest::Approx(advance));
    for (const gc::Glyph& glyph : {from_cbdt, stage.glyph(sbix, 'C', 40)}) {
        const std::uint8_t* centre = stage.picture(glyph).at(glyph.rect.width / 2, glyph.rect.height / 2);
        CHECK(glyph.rect.height >= 40);
        CHECK(glyph.rect.height < 50);
        CHECK(centre[1] > centre[2] + 60);
        CHECK(centre[3] == 255);
    }
    CHECK(stage.glyph(sbix, 'A', 40).quad.box == gc::Box{0, -28, 20, 0});
}

TEST_CASE("effects, fallback and eviction serve a FreeType font as they do any") {
    Stage stage(64);
    gc::Fonts& fonts = stage.cache.fonts();
    const Data file = test::pack_tables(three_letters());
    const gc::Font font = stage.load(file);
    const gc::Font reference = *fonts.load_copy("", file);
    for (const gc::GlyphOptions& effect : {gc::GlyphOptions().blur(1.5F), gc::GlyphOptions().spread(2).hollow()})
        CHECK(stage.texels(font, 'B', 17, effect) == stage.texels(reference, 'B', 17, effect));

    const gc::Font fallback =
        stage.load(test::read_bytes(test::dejavu_sans()), FreeTypeOptions().hinting(gc::Hinting::light));
    REQUIRE(fonts.add_fallback(font, fallback));
    CHECK(fonts.resolve(font, 'g')->font == fallback);
    stage.cache.end_frame();
    const std::vector<std::uint8_t> first = stage.texels(font, 'g', 24);
    for (char32_t letter = 'D'; letter <= 'Z'; ++letter) {
        stage.cache.end_frame();
        stage.glyph(font, letter, 30);
    }
    const std::uint64_t rasterised = stage.cache.statistics().rasterised;
    CHECK(stage.texels(font, 'g', 24) == first);
    CHECK(stage.cache.statistics().rasterised == rasterised + 1);
}

TEST_CASE("FreeType takes its memory from the allocator, and gives it all back") {
    struct Count {
        long made = 0;
        long live = 0;
    } count;
    const gc::Allocator allocator(
        [](void* context, std::size_t bytes) {
            ++static_cast<Count*>(context)->made;
            ++static_cast<Count*>(context)->live;
            return std::malloc(bytes);
        },
        [](void* context, void* memory) {
            --static_cast<Count*>(context)->live;
            std::free(memory);
        },
        &count);
    {
        gc::Fonts fonts(allocator);
        CHECK(gc::load_freetype_file(fonts, "", test::roboto()));
        CHECK_FALSE(gc::load_freetype_file(fonts, "", test::roboto(), FreeTypeOptions().face(2)));
    }
    CHECK(count.made > 50);
    CHECK(count.live == 0);
}

TEST_CASE("a font with altered bytes is refused or draws") {
    test::Tables tables = three_letters();
    tables["CPAL"] = palette();
    tables["COLR"].u16({0, 1}).u32({14, 20}).u16({2}).u16({3, 0, 2}).u16({1, 0, 2, 1});
    std::mt19937 random(1);
    int drawn = 0;
    for (int round = 0; round < 300; ++round) {
        Data file = round % 3 == 0 ? Data().text(tiny_bdf) : test::pack_tables(tables);
        for (int i = 0; i < 2; ++i) file[random() % file.size()] = static_cast<std::uint8_t>(random());
        Stage stage(64);
        const gc::Result<gc::Font> font = gc::load_freetype_borrowed(
            stage.cache.fonts(), "", file, FreeTypeOptions().hinting(static_cast<gc::Hinting>(round / 3 % 3)));
        for (const char32_t letter : U"ACx") drawn += font && stage.cache.glyph(*font, letter, 12) ? 1 : 0;
    }
    CHECK(drawn > 400);
}

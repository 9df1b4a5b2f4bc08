// Fonts that are old, sloppy or costly, which the core and the FreeType adapter must treat alike.
#include "support/costly_fonts.hpp"
#include "support/pictures.hpp"

#ifdef GLYPHCACHE_HAS_FREETYPE
#include <glyphcache/ext/freetype.hpp>
#endif

namespace {

namespace gc = glyphcache;
using test::Data;
using test::pack_tables;

/// Calls `use(cache, font)` once for each way of loading the file.
template <class Use> void with_each_loader(const Data& file, Use use) {
    const auto run = [&](const std::string& loader, auto load) {
        CAPTURE(loader);
        gc::Cache cache;
        REQUIRE(cache.add_page(gc::Page(512, 512)));
        const gc::Result<gc::Font> font = load(cache.fonts());
        REQUIRE_MESSAGE(font.ok(), std::string(font.error().message()));
        use(cache, *font);
    };
    run("the core", [&](gc::Fonts& fonts) { return fonts.load_borrowed("", file); });
#ifdef GLYPHCACHE_HAS_FREETYPE
    run("FreeType", [&](gc::Fonts& fonts) { return gc::load_freetype_borrowed(fonts, "", file); });
#endif
}

gc::Glyph capital(gc::Cache& cache, gc::Font font, float size = 24) {
    const gc::Result<gc::Glyph> glyph = cache.glyph(font, 'A', size);
    REQUIRE_MESSAGE(glyph.ok(), std::string(glyph.error().message()));
    return *glyph;
}

void check_damaged(const test::Tables& tables, const std::string& words) {
    CAPTURE(words);
    with_each_loader(pack_tables(tables), [&](gc::Cache& cache, gc::Font font) {
        REQUIRE(capital(cache, font).damaged);
        const std::string message = cache.fonts().last_damage().error().message();
        CHECK_MESSAGE(message.find(words) != std::string::npos, message);
    });
}

void check_drawn(const Data& file, float size = 24) {
    with_each_loader(file, [&](gc::Cache& cache, gc::Font font) {
        const gc::Glyph glyph = capital(cache, font, size);
        CHECK_FALSE(glyph.damaged);
        CHECK_FALSE(glyph.rect.empty());
    });
}

} // namespace

TEST_CASE("a Macintosh character map is read in the encoding of its script and language") {
    struct Case {
        int encoding;
        int language; // one more than its id
        int byte;
        char32_t character;
    };
    // From Apple's ROMAN.TXT, ICELAND.TXT, TURKISH.TXT, CROATIAN.TXT, ROMANIAN.TXT, CENTEURO.TXT, GREEK.TXT and
    // CYRILLIC.TXT.
    for (const Case& sample :
         {Case{0, 0, 0x82, 0xC7}, Case{0, 1, 0xDE, 0xFB01}, Case{0, 16, 0xDE, 0xDE}, Case{0, 18, 0xDA, 0x11E},
          Case{0, 19, 0xC6, 0x106}, Case{0, 38, 0xAE, 0x102}, Case{0, 26, 0xFC, 0x141}, Case{0, 39, 0xDE, 0x159},
          Case{29, 0, 0xFC, 0x141}, Case{6, 0, 0xA1, 0x393}, Case{7, 0, 0x80, 0x410}}) {
        CAPTURE(sample.language);
        test::Tables tables = test::capitals_of({test::box_glyph(0, 0, 500, 500)}).tables();
        Data bytes = Data().u16({0, 262, sample.language}).pad_to(262);
        bytes.at(6 + 'A') = 2;
        bytes.at(6 + static_cast<std::size_t>(sample.byte)) = 3;
        const Data trimmed = Data().u16({6, 12, sample.language, sample.byte, 1, 3});
        for (const Data& map : {bytes, trimmed}) {
            tables["cmap"] = test::cmap_table({{1, sample.encoding, map}});
            for (const bool has_names : {false, true}) {
                // Version 1 gives the glyphs the standard names, from which FreeType makes a map of its own.
                tables["post"] = Data().u32({has_names ? 0x10000 : 0x30000}).pad_to(32);
                with_each_loader(pack_tables(tables), [&](gc::Cache& cache, gc::Font font) {
                    CHECK(cache.fonts().resolve(font, sample.character)->glyph == 3);
                    CHECK(cache.fonts().resolve(font, 'A')->glyph == (map == bytes ? 2 : 0));
                    CHECK(cache.fonts().resolve(font, 0x2044)->glyph == 0); // Roman's 0xDA
                });
            }
        }
    }
    CHECK(gc::macintosh_byte('A', 1, 0) == 'A');
    CHECK(gc::macintosh_byte(0xC7, 1, 0) < 0);
}

TEST_CASE("a Macintosh name is read in the encoding of its language") {
    test::Tables tables = test::FontBuilder().tables();
    tables["name"].u16({0, 1, 18}).u16({1, 0, 17, 1, 3, 0}).u8({'D', 'a', 0xDB});
    gc::Fonts fonts;
    CHECK(std::string(fonts.info(*fonts.load_copy("", pack_tables(tables)))->family) == "Da\xC4\x9F");
}

TEST_CASE("a font with both kinds of outline draws the kind that its signature names") {
    test::FontBuilder truetype;
    truetype.add('A', test::box_glyph(0, 0, 1000, 1000));
    test::Tables tables = truetype.tables();
    tables["CFF "] = test::CffFont{{"0 hmoveto 500 500 -500 hlineto endchar"}}.tables()["CFF "];
    Data file = pack_tables(tables);
    with_each_loader(file, [](gc::Cache& cache, gc::Font font) { CHECK(capital(cache, font).rect.width == 12); });
    file.set16(0, 1);
    file.set16(2, 0);
    with_each_loader(file, [](gc::Cache& cache, gc::Font font) { CHECK(capital(cache, font).rect.width == 24); });
}

TEST_CASE("an underline that a font puts above the baseline lies one stroke below it") {
    for (const auto& [position, expected] : {std::pair{250, 125.0F}, {1, 125.0F}, {0, 0.0F}, {-200, 200.0F}}) {
        test::Tables tables = test::FontBuilder().tables();
        tables["post"].u32({0x30000, 0}).u16({position, 125}).pad_to(32);
        with_each_loader(pack_tables(tables), [offset = expected](gc::Cache& cache, gc::Font font) {
            CHECK(cache.fonts().metrics(font, 1000)->underline_offset == offset);
        });
    }
}

TEST_CASE("components, layers and subroutines cannot make a small file costly to decode") {
    const Data box = test::box_glyph(0, 0, 9, 9);
    check_damaged(test::nested_font({}, 12, 8), "steps");
    check_damaged(test::nested_font(test::scribble_glyph(1000, 2), 1, 18), "points");
    check_damaged(test::layered_capitals(box, 1000), "steps");
    check_damaged(test::calling_capitals("", 9, 50), "steps");
    // The mask's byte is also the operator that ends a glyph.
    check_damaged(test::calling_capitals("", 9, 50, "1 2 hstem hintmask #14"), "steps");
    check_damaged(test::calling_capitals("1 1 add drop", 3, 20), "steps");
    check_drawn(pack_tables(test::calling_capitals("", 3, 10, "1 2 hstem hintmask #10")));

    // 'A' is an accented letter made of two glyphs that call without end. Glyph n has the standard code n + 31.
    test::CffFont accented{{"0 0 33 33 endchar", "-99 callsubr endchar"}, {"return"}};
    for (int level = 0; level < 8; ++level) {
        std::string code;
        for (int i = 0; i < 9; ++i) code += std::to_string(level - 107) + " callsubr ";
        accented.local_subroutines.push_back(code + "return");
    }
    check_damaged(accented.tables(), "steps");
    accented.glyphs[1] = "0 hmoveto 500 500 -500 hlineto endchar";
    check_drawn(pack_tables(accented.tables()));
}

TEST_CASE("a larger file may hold costlier glyphs") {
    check_drawn(test::padded_to(200000, test::nested_font(test::scribble_glyph(1000, 2), 1, 18)));
    check_drawn(test::padded_to(400000, test::layered_capitals(test::box_glyph(0, 0, 9, 9), 1000)));
}

TEST_CASE("a glyph cannot dwarf its em") {
    const Data box = test::box_glyph(0, 0, 1000, 1000);
    check_drawn(pack_tables(test::with_em(test::nested_font(box, 0, 0), 63)));
    check_damaged(test::with_em(test::nested_font(box, 0, 0), 62), "glyph_square_ems");
    check_drawn(pack_tables(test::with_em(test::layered_capitals(box, 2), 126)));
    check_damaged(test::with_em(test::layered_capitals(box, 2), 124), "glyph_square_ems");
}

TEST_CASE("an outline's length and its layers' area are bounded by the em, with room to spare at tiny sizes") {
    const test::Tables long_outline = test::nested_font(test::zigzag_glyph(1100, 700, 1000), 0, 0);
    check_damaged(long_outline, "1024 em");
    check_drawn(pack_tables(long_outline), 6);
    check_drawn(pack_tables(test::nested_font(test::zigzag_glyph(1000, 700, 1000), 0, 0)));
    check_damaged(test::layered_capitals(test::zigzag_glyph(100, 700, 1000), 11), "1024 em");
    check_damaged(test::layered_capitals(test::box_glyph(0, 0, 7000, 7000), 22), "square em");
}

TEST_CASE("a glyph too costly to paint finely is still painted, with its outline") {
    // A box of 12 pixels, filled with teeth that would take 300,000 crossings.
    const Data teeth = test::zigzag_glyph(1500, 500, 500);
    const Data parts = test::composite_glyph({{1}, {2}});
    with_each_loader(test::capitals_of({teeth, test::box_glyph(0, 0, 500, 500), parts}).build(),
                     [](gc::Cache& cache, gc::Font font) {
                         const gc::Result<gc::TextBitmap> bitmap =
                             gc::render_bitmap(cache.fonts(), "A", gc::Style(font, 24).outline(gc::Outline(2)));
                         REQUIRE(bitmap);
                         CHECK(cache.fonts().last_damage());
                         const gc::ImageView picture = bitmap->image.view();
                         REQUIRE(picture.size() == gc::Size{16, 16});
                         CHECK(picture.at(8, 0)[3] > 200);
                         CHECK(picture.at(0, 0)[3] < 100);
                         CHECK(picture.at(8, 8)[0] > 100);
                     });
    with_each_loader(pack_tables(test::layered_capitals(test::box_glyph(0, 0, 1000, 1000), 200)), [](gc::Cache& cache,
                                                                                                     gc::Font font) {
        const gc::Rect rect = capital(cache, font).rect;
        const gc::ImageView picture = cache.page(0).pixels.part(rect);
        CHECK(std::vector<int>(picture.at(9, 9), picture.at(10, 9)) == std::vector<int>{255, 0, 0, 255});
    });
}

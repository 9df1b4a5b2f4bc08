// Colour glyphs of the default font source, and the stb_image decoder.
#include "support/font_builder.hpp"
#include "support/fonts.hpp"
#include "support/source_checks.hpp"

#include <glyphcache/ext/stb_image.hpp>

#ifdef GLYPHCACHE_HAS_FREETYPE
#include "support/source_comparison.hpp"
#endif

namespace {

namespace gc = glyphcache;
using gc::Errc;
using test::check_error;
using test::Data;
using test::must_describe;
using test::must_open;
using test::pack_tables;

gc::FontOptions with_decoder() { return gc::FontOptions().image_decoder(gc::decode_with_stb_image); }

/// Glyph 1 is a blank 'A', glyph 2 an outlined 'B', and glyph 3 a blank space.
test::Tables small_font(bool with_outlined_letter = true) {
    test::FontBuilder builder;
    builder.add(U'A', {});
    builder.add(with_outlined_letter ? U'B' : 0, test::box_glyph(100, 0, 900, 500));
    builder.add(U' ', {});
    return builder.tables();
}

/// 'A' has these layers, each a glyph and an entry of a palette of two.
test::Tables layered_font(const Data& layers) {
    test::Tables tables = small_font();
    const long long count = layers.length() / 4;
    tables["COLR"].u16({0, 1}).u32({14, 20}).u16({count}).u16({1, 0, count}).add(layers);
    tables["CPAL"].u16({0, 2, 1, 3}).u32({14}).u16({1}).u32({0, 0x102030FF, 0xA0B0C080});
    return tables;
}

/// For 'A', a size of 10, 20... pixels in each of the five index formats: one BGRA pixel whose blue is the format.
test::Tables bitmap_font() {
    const Data metrics = Data().u8({1, 1, 2, 3, 1, 0, 0, 0});
    const std::vector<Data> indices = {Data().u32({0, 12}), Data().u32({4}).add(metrics), Data().u16({0, 12}),
                                       Data().u32({1}).u16({1, 0, 2, 12}),
                                       Data().u32({4}).add(metrics).u32({1}).u16({1})};
    test::Tables tables = small_font();
    Data& cbdt = tables["CBDT"].u16({3, 0});
    Data& cblc = tables["CBLC"].u16({3, 0}).u32({5});
    Data lists;
    for (const int format : {3, 1, 5, 2, 4}) {
        const bool shares_metrics = format == 2 || format == 5;
        cblc.u32({8 + 5 * 48 + lists.length(), 0, 1})
            .add(Data().pad_to(28))
            .u16({1, 1})
            .u8({10 * format, 10 * format, 32, 1});
        lists.u16({1, 1})
            .u32({8})
            .u16({format, shares_metrics ? 5 : 6})
            .u32({cbdt.length()})
            .add(indices[static_cast<std::size_t>(format - 1)]);
        cbdt.add(shares_metrics ? Data() : metrics).u8({format, 0, 0, 255});
    }
    cblc.add(lists);
    return tables;
}

/// Grey, 8 bits deep. stb_image checks no checksums.
Data png_file(int width, int height, const Data& deflated) {
    Data file =
        Data().text("\x89PNG\r\n\x1A\n").u32({13}).text("IHDR").u32({width, height}).u8({8, 0, 0, 0, 0}).u32({0});
    return file.u32({deflated.length() + 6})
        .text("IDAT")
        .u8({0x78, 1})
        .add(deflated)
        .u32({0, 0, 0})
        .text("IEND")
        .u32({0});
}

struct Memory {
    std::size_t largest = 0;
    int live = 0;

    gc::Allocator allocator() {
        const auto allocate = [](void* context, std::size_t bytes) {
            Memory& self = *static_cast<Memory*>(context);
            self.largest = std::max(self.largest, bytes);
            ++self.live;
            return std::malloc(bytes);
        };
        const auto release = [](void* context, void* memory) {
            --static_cast<Memory*>(context)->live;
            std::free(memory);
        };
        return {allocate, release, this};
    }
};

} // namespace

TEST_CASE("a COLR glyph is its layers in order, each in a colour of the palette or of the text") {
    const Data font = pack_tables(layered_font(Data().u16({0, 1, 2, 0xFFFF, 2, 0})));
    const auto source = must_open(font);
    CHECK(source->info().has_colour);
    const gc::Artwork artwork = must_describe(*source, 1);
    REQUIRE(artwork.layers().size() == 3);
    CHECK(artwork.layers()[0].colour == gc::Colour::rgba(0xC0B0A080));
    CHECK(artwork.layers()[1].takes_text_colour);
    CHECK(artwork.layers()[2].colour == gc::Colour::rgba(0x302010FF));
    for (std::size_t i = 0; i < 3; ++i) CHECK(artwork.layers()[i].verb_end == 4 * (i + 1));
    CHECK(artwork.bounds() == gc::Box{50, -700, 900, 0});
    CHECK(must_describe(*source, 2).layers().empty());
}

TEST_CASE("a COLR glyph with a bad layer is damaged, and leaves nothing behind") {
    Data too_many;
    for (std::size_t i = 0; i <= gc::limits::glyph_layers; ++i) too_many.u16({2, 0});
    const std::vector<std::pair<Data, std::string>> cases = {
        {Data().u16({0, 0, 2, 2}), "CPAL"}, {Data().u16({0, 0, 99, 0}), "lacks"}, {too_many, "glyph_layers"}};
    for (const auto& [layers, words] : cases) {
        const Data font = pack_tables(layered_font(layers));
        gc::Artwork artwork;
        check_error(must_open(font)->describe(1, 32, artwork), Errc::damaged_glyph, words);
        CHECK(artwork.path().empty());
        CHECK(artwork.layers().empty());
    }
}

TEST_CASE("a bitmap that is no PNG of its stated size never reaches the decoder") {
    const auto describe_with = [](const Data& file) {
        test::Tables tables = small_font();
        const Data bitmap = Data().u8({2, 3, 0, 2, 3}).u32({file.length()}).add(file); // 3 wide and 2 high
        tables["CBDT"].u16({3, 0}).add(bitmap);
        tables["CBLC"].u16({3, 0}).u32({1, 56, 0, 1}).pad_to(48).u16({1, 1}).u8({10, 10, 32, 1});
        tables["CBLC"].u16({1, 1}).u32({8}).u16({1, 17}).u32({4, 0, bitmap.length()});
        const Data font = pack_tables(tables);
        gc::Artwork artwork;
        return must_open(font, with_decoder())->describe(1, 10, artwork);
    };
    CHECK(describe_with(png_file(3, 2, {})));
    for (const Data& file : {png_file(3, 20000, {}), png_file(2, 2, {}), Data().text("GIF89a").pad_to(64)})
        check_error(describe_with(file), Errc::damaged_glyph, "not a PNG of the size");
}

TEST_CASE("describing a bitmap decodes nothing, and a decoder's failure is passed on") {
    const auto bytes = test::read_bytes(test::noto_emoji());
    const auto fail = [](gc::Bytes, gc::Image&) -> gc::Result<void> {
        return gc::Error(Errc::image_failed, "no luck");
    };
    const auto source = must_open(bytes, gc::FontOptions().image_decoder(fail));
    const gc::GlyphId glyph = source->glyph_id(U'\U0001F600');
    CHECK(must_describe(*source, glyph).is_image());
    check_error(source->image(glyph, 32), Errc::image_failed, "no luck");
    check_error(test::open_source(bytes), Errc::unsupported_format, "ext/stb_image.hpp");
}

TEST_CASE("the smallest bitmap that needs no enlarging is chosen, in every index format") {
    const Data font = pack_tables(bitmap_font());
    const auto source = must_open(font, with_decoder());
    CHECK(source->info().depends_on_size);
    const std::map<float, int> format_by_size = {{1.0F, 1},  {10.0F, 1}, {10.5F, 2}, {30.0F, 3},
                                                 {35.0F, 4}, {50.0F, 5}, {400.0F, 5}};
    for (const auto& [size, format] : format_by_size) {
        const gc::Box box = must_describe(*source, 1, size).bounds();
        CHECK(box.left == doctest::Approx(200.0 / format));
        CHECK(box.top == doctest::Approx(-300.0 / format));
        CHECK(box.width() == doctest::Approx(100.0 / format));
        CHECK(source->image(1, size)->pixels[0] == format);
    }
    CHECK_FALSE(must_describe(*source, 2).path().empty());
    check_error(source->image(2, 32), Errc::image_failed, "no bitmap");
}

TEST_CASE("glyphs in a format that we cannot draw are refused with a way out, never left blank") {
    struct Format {
        const char* tag;
        Data table; // covers glyphs 1 and 3 where it lists any
        const char* name;
        const char* way_out;
        bool lists_glyphs;
    };
    const Format formats[] = {
        {"SVG ", Data().u16({0}).u32({10, 0}).u16({1, 1, 3}).u32({14, 0}), "SVG", "COLR or CBDT build", true},
        {"sbix", Data().u16({1, 1}).u32({1, 12}).u16({16, 72}).u32({24, 24, 32, 32, 40}), "sbix", "ext/freetype.hpp",
         true},
        {"EBDT", Data().u16({2, 0}), "EBDT", "ext/freetype.hpp", false},
        {"CFF2", Data().u8({2, 0, 5, 0, 0}), "CFF2", "ext/freetype.hpp", false},
    };
    for (const Format& format : formats) {
        test::Tables only = small_font(false);
        only[format.tag] = format.table;
        check_error(test::open_source(pack_tables(only)), Errc::unsupported_format, format.name);
        only.erase("glyf");
        check_error(test::open_source(pack_tables(only)), Errc::unsupported_format, format.way_out);

        test::Tables mixed = small_font();
        mixed[format.tag] = format.table;
        const Data font = pack_tables(mixed);
        const auto source = must_open(font);
        CHECK_FALSE(must_describe(*source, 2).path().empty());
        CHECK(must_describe(*source, 3).path().empty());
        gc::Artwork artwork;
        if (format.lists_glyphs) check_error(source->describe(1, 32, artwork), Errc::unsupported_format, format.name);
    }
    const auto terminus = test::read_bytes(test::font_path("opentype/terminus/terminus-normal.otb"));
    check_error(test::open_source(terminus), Errc::unsupported_format, "EBDT");
}

TEST_CASE("stb_image decodes PNG, TGA and BMP with the picture's allocator, and refuses each when cut short") {
    const Data png = png_file(2, 1, Data().u8({1, 3, 0, 0xFC, 0xFF, 0, 10, 200}));
    const Data tga = Data().u8({0, 0, 3}).pad_to(12).u8({2, 0, 1, 0, 8, 0, 10, 200});
    const Data top_down_bmp = Data()
                                  .text("BM")
                                  .pad_to(10)
                                  .u8({54, 0, 0, 0, 40, 0, 0, 0, 2, 0, 0, 0})
                                  .u32({-1})
                                  .u8({1, 0, 24})
                                  .pad_to(54)
                                  .u8({10, 10, 10, 200, 200, 200, 0, 0});
    for (const Data& file : {png, tga, top_down_bmp}) {
        Memory memory;
        {
            gc::Image image(memory.allocator());
            REQUIRE(gc::decode_with_stb_image(file, image).ok());
            REQUIRE(image.size() == gc::Size{2, 1});
            CHECK(Data::Base(image.view().pixels, image.view().pixels + 8) == Data().u32({0x0A0A0AFF, 0xC8C8C8FF}));
            for (std::size_t size = 0; size + 2 < file.size(); ++size)
                check_error(gc::decode_with_stb_image({file.data(), size}, image), Errc::image_failed, "picture");
        }
        CHECK(memory.largest >= 8);
        CHECK(memory.live == 0);
    }
}

TEST_CASE("a PNG whose first data chunk is empty decodes, with no copy to a null pointer") {
    Data png = png_file(1, 1, Data().u8({1, 2, 0, 0xFD, 0xFF, 0, 77}));
    const Data empty_chunk = Data().u32({0}).text("IDAT").u32({0});
    png.insert(png.begin() + 33, empty_chunk.begin(), empty_chunk.end());
    gc::Image image;
    REQUIRE(gc::decode_with_stb_image(png, image).ok());
    CHECK(image.view().pixels[0] == 77);
}

TEST_CASE("a picture that is too large, or would swell, is refused before any large allocation") {
    // A block of fixed codes: the byte 0, and then "repeat it 258 times" again and again. Bits fill bytes upwards.
    std::string bits = "11000110000";
    for (int i = 0; i < 8000; ++i) bits += "1100010100000";
    Data swelling = Data().pad_to(bits.size() / 8 + 2);
    for (std::size_t i = 0; i < bits.size(); ++i)
        swelling[i / 8] |= static_cast<std::uint8_t>((bits[i] - '0') << i % 8);

    Memory memory;
    gc::Image image(memory.allocator());
    check_error(gc::decode_with_stb_image(png_file(gc::limits::image_side + 1, 1, {}), image), Errc::limit_exceeded,
                "limit");
    check_error(gc::decode_with_stb_image(png_file(8000, 8000, {}), image), Errc::image_failed, "cut short");
    check_error(gc::decode_with_stb_image(png_file(2, 2, swelling), image), Errc::image_failed, "damaged");
    check_error(gc::decode_with_stb_image(png_file(8192, 8192, swelling), image), Errc::limit_exceeded,
                "for a file of");
    // A run-length TGA of 4096x4096 pixels, which its bytes cannot fill.
    const Data tga = Data().u8({0, 0, 11}).pad_to(12).u8({0, 16, 0, 16, 8, 0}).pad_to(90000);
    check_error(gc::decode_with_stb_image(tga, image), Errc::image_failed, "cut short");
    CHECK(memory.largest < 200000);
    CHECK(gc::decode_with_stb_image(png_file(2047, 1000, swelling), image).ok());
}

#ifdef GLYPHCACHE_HAS_FREETYPE
TEST_CASE("emoji bitmaps have FreeType's place and pixels") {
    const auto bytes = test::read_bytes(test::noto_emoji());
    const auto source = must_open(bytes, with_decoder());
    CHECK(source->info().has_colour);
    const test::FreeTypeFace face(bytes);
    REQUIRE(FT_Select_Size(face, 0) == 0);
    const float to_pixels = static_cast<float>(face->size->metrics.y_ppem) / source->info().units_per_em;
    for (const char32_t emoji : {U'\U0001F600', U'\U0001F308', U'\u2764', U'#', U'\U0001FAE0'}) {
        const gc::GlyphId glyph = source->glyph_id(emoji);
        REQUIRE(FT_Load_Char(face, emoji, FT_LOAD_COLOR) == 0);
        const FT_Bitmap& expected = face->glyph->bitmap;
        const gc::ImagePlacement placement = must_describe(*source, glyph).image();
        CHECK(placement.own_colours);
        CHECK(placement.box.left * to_pixels == doctest::Approx(face->glyph->bitmap_left));
        CHECK(placement.box.top * to_pixels == doctest::Approx(-face->glyph->bitmap_top));
        CHECK(placement.box.width() * to_pixels == doctest::Approx(expected.width));
        CHECK(placement.box.height() * to_pixels == doctest::Approx(expected.rows));
        const gc::ImageView image = *source->image(glyph, 32);
        REQUIRE(image.size() == gc::Size{static_cast<int>(expected.width), static_cast<int>(expected.rows)});
        int wrong = 0;
        for (int i = 0; i < image.width * image.height; ++i) {
            const std::uint8_t* ours = image.pixels + 4 * i;
            const std::uint8_t* theirs = expected.buffer + 4 * i;
            if (gc::Colour{ours[0], ours[1], ours[2], ours[3]}.premultiplied() !=
                gc::Colour{theirs[2], theirs[1], theirs[0], theirs[3]})
                ++wrong;
        }
        CHECK(wrong == 0);
    }
}
#endif

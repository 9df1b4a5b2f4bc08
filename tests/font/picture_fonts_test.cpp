// The built-in font, grid fonts and icons.
#include "support/give_up.hpp"
#include "support/pictures.hpp"

#include <glyphcache/backends/software.hpp>

#include <climits>
#include <limits>
#include <memory>
#include <numeric>
#include <set>
#include <stdexcept>

namespace gc = glyphcache;
using gc::Errc;
using test::fails_with;
using test::LoadedSource;
using Values = std::vector<int>;

namespace {

/// Six tiles of 3x2, of which the fifth is blank.
gc::Image six_tiles() { return test::mask_of({"#...#...#", "#...#..##", "###....#.", "#.#....##"}); }

gc::GridFont grid_of(const gc::Image& sheet, gc::Size tile = {3, 2}) {
    return gc::GridFont(tile).pixels(sheet.view()).sheet_size(sheet.size()).first_codepoint('A');
}

/// The bytes of a sheet that is one tile.
Values converted(const gc::Image& sheet, gc::Transparency transparency) {
    gc::Fonts fonts;
    const gc::GridFont grid = grid_of(sheet, sheet.size()).transparency(transparency);
    return LoadedSource(fonts, gc::load_grid(fonts, "", grid)).bytes(1);
}

gc::Result<void> load_red(char32_t /*codepoint*/, gc::Image& out) {
    return out.assign(test::picture_of(4, std::vector<gc::Colour>(8, gc::Colour::rgb(0xFF0000))).view());
}

gc::ImageView texels_of(const gc::Cache& cache, const gc::Result<gc::Glyph>& glyph) {
    REQUIRE_MESSAGE(glyph.ok(), std::string(glyph.error().message()));
    return cache.page(glyph->quad.page).pixels.part(glyph->rect);
}

double ink_of(gc::ImageView mask) {
    double sum = 0;
    for (int y = 0; y < mask.height; ++y) sum = std::accumulate(mask.row(y), mask.row(y) + mask.width, sum);
    return sum / 255;
}

std::string shown(gc::Cache& cache, const gc::Batch& batch, gc::Size size) {
    gc::SoftwareBackend backend;
    gc::Image target;
    REQUIRE(backend.flush(cache).complete());
    REQUIRE(target.reset(size, gc::PixelFormat::rgba8));
    backend.draw(target.view(), batch);
    return test::drawing_of(target.view());
}

} // namespace

TEST_CASE("the built-in font has a different drawing for every printable ASCII character, and no other") {
    gc::Fonts fonts;
    const LoadedSource source(fonts, gc::load_builtin(fonts));
    std::set<std::string> drawings;
    for (char32_t c = '!'; c <= '~'; ++c) {
        const gc::GlyphId glyph = source->glyph_id(c);
        drawings.insert(source.drawing(glyph));
        CHECK(source->advance(glyph) == source.placement(glyph).box.right + 1);
    }
    CHECK(drawings.size() == 94);
    CHECK(source->advance(source->glyph_id(' ')) > 0);
    CHECK(source.artwork(source->glyph_id(' ')).bounds().empty());
    for (const char32_t c : {U'\x1F', U'\x7F', U'\u00E9'}) CHECK(source->glyph_id(c) == 0);
}

TEST_CASE("in the built-in font only g, j, p, q and y descend, and digits are equally wide") {
    gc::Fonts fonts;
    const LoadedSource source(fonts, gc::load_builtin(fonts));
    std::string descending;
    for (char c = 'a'; c <= 'z'; ++c) {
        const std::string drawing = source.drawing(source->glyph_id(static_cast<char32_t>(c)));
        if (drawing.rfind('#') > drawing.rfind('/')) descending += c;
    }
    CHECK(descending == "gjpqy");
    for (char32_t c = '1'; c <= '9'; ++c)
        CHECK(source->advance(source->glyph_id(c)) == source->advance(source->glyph_id('0')));
    CHECK(source.drawing(source->glyph_id('L')) == "#.../#.../#.../#.../#.../#.../####/..../....");
}

TEST_CASE("a grid's tiles are glyphs 1 and up, and its em is the tile's height") {
    gc::Fonts fonts;
    const gc::Result<gc::Font> font = gc::load_grid(fonts, "grid", grid_of(six_tiles()));
    const LoadedSource source(fonts, font);
    CHECK(source->info().glyph_count == 7);
    CHECK(source->info().is_tile_sheet);
    CHECK(source->glyph_id('A') == 1);
    CHECK(source->glyph_id('F') == 6);
    CHECK(source->glyph_id('@') == 0);
    CHECK(source->glyph_id('G') == 0);
    CHECK(source.drawing(3) == "..#/.##");
    CHECK(source.drawing(4) == "###/#.#");
    CHECK(source.placement(4).box == gc::Box{0, -2, 3, 0});
    CHECK(source.placement(4).pixel_art);
    CHECK(*fonts.advance(*font, 'A', 20) == 30);
    CHECK(fonts.metrics(*font, 20)->line_height() == 20);
    CHECK_FALSE(source.artwork(0).path().empty());
    CHECK_FALSE(source->image(7, 16));
}

TEST_CASE("a list of characters names tiles in turn, and the unnamed ones are glyphs still") {
    gc::Fonts fonts;
    const gc::Image sheet = six_tiles();
    gc::GridFont grid = grid_of(sheet);
    grid.characters(u"z\U0001F600\u00E9\r\nz?");
    const LoadedSource source(fonts, gc::load_grid(fonts, "", grid));
    CHECK(source->glyph_id('z') == 1);
    CHECK(source->glyph_id(0x1F600) == 2);
    CHECK(source->glyph_id(0xE9) == 3);
    CHECK(source->glyph_id('?') == 5);
    CHECK(source->glyph_id('A') == 0);
    CHECK(source.drawing(6) == ".#./.##");
}

TEST_CASE("margin, spacing, columns and baseline place the tiles") {
    gc::Fonts fonts;
    const gc::Image sheet = test::mask_of(
        {"##########", "###.#.####", "##..#..###", "##########", "##########", "##..#..###", "###.#.####"});
    gc::GridFont grid = grid_of(sheet, {2, 2});
    grid.margin({2, 1});
    grid.spacing({1, 2});
    grid.baseline(1);
    CHECK(LoadedSource(fonts, gc::load_grid(fonts, "", grid))->info().glyph_count == 7);
    grid.columns(2);
    const LoadedSource source(fonts, gc::load_grid(fonts, "", grid));
    CHECK(source.drawing(1) + " " + source.drawing(2) + " " + source.drawing(3) + " " + source.drawing(4) ==
          "#./.. .#/.. ../#. ../.#");
    CHECK(source.placement(1).box == gc::Box{0, -1, 2, 1});
    CHECK(source->info().metrics.descent == 1);
}

TEST_CASE("proportional widths change the advances and keep each picture a whole tile") {
    gc::Fonts fonts;
    const gc::Image sheet = six_tiles();
    gc::GridFont grid = grid_of(sheet);
    const int widths[] = {1, 0, 5};
    Values expected{1, 0, 5, 3, 3, 3};
    gc::Box second_tile{0, -2, 3, 0};
    SUBCASE("given") { grid.widths(widths); }
    SUBCASE("measured") {
        grid.measure_widths();
        expected = {2, 2, 3, 4, 2, 3};
        second_tile = {-1, -2, 2, 0};
    }
    const LoadedSource source(fonts, gc::load_grid(fonts, "", grid));
    for (gc::GlyphId glyph = 1; glyph <= 6; ++glyph) {
        CHECK(source->advance(glyph) == static_cast<float>(expected[glyph - 1]));
        CHECK(source.placement(glyph).size == gc::Size{3, 2});
    }
    CHECK(source.placement(2).box == second_tile);
}

TEST_CASE("a white sheet becomes a mask, and a coloured one keeps its colours") {
    using gc::PixelFormat;
    const auto alpha = gc::Transparency::alpha;
    CHECK(converted(test::picture_of(2, {{255, 255, 255, 77}, {9, 0, 3, 0}}), alpha) == Values{77, 0});
    CHECK(converted(test::picture_of(2, {{77, 77, 77, 77}, {}}, PixelFormat::bgra8_premultiplied), alpha) ==
          Values{77, 255});
    CHECK(converted(test::picture_of(1, {{77, 77, 77, 77}}), alpha) == Values{77, 77, 77, 77});
    CHECK(converted(test::picture_of(1, {{1, 2, 3, 4}}, PixelFormat::bgra8), alpha) == Values{3, 2, 1, 4});
}

TEST_CASE("a sheet without alpha has a colour key, or its brightness as coverage") {
    using gc::Transparency;
    const gc::Colour magenta = gc::Colour::rgb(0xFF00FF);
    const gc::Image greys = test::picture_of(4, {{0, 0, 0, 255}, {100, 100, 100, 255}, {}, {0, 0, 0, 0}});
    CHECK(converted(greys, Transparency::luminance) == Values{0, 100, 255, 0});
    CHECK(converted(greys, Transparency::darkness) == Values{255, 155, 0, 0});
    CHECK(converted(test::mask_of({"#."}), Transparency::darkness) == Values{0, 255});
    CHECK(converted(test::picture_of(2, {magenta, {}}), Transparency::colour_key) == Values{0, 255});
    CHECK(converted(test::picture_of(2, {magenta, {1, 2, 3, 255}}), Transparency::colour_key) ==
          Values{0, 0, 0, 0, 1, 2, 3, 255});
}

TEST_CASE("a grid that makes no sense is refused with the cause, and the font of that name stays") {
    gc::Fonts fonts;
    const gc::Font builtin = *gc::load_builtin(fonts, "ui");
    static const gc::Image sheet = six_tiles();
    const auto refuses = [&](const char* words, void (*change)(gc::GridFont&), Errc code = Errc::invalid_value) {
        gc::GridFont grid = grid_of(sheet);
        change(grid);
        CHECK(fails_with(gc::load_grid(fonts, "ui", grid), code, words));
    };
    static const int seven[7] = {};
    static const int negative[] = {-1};
    refuses("tile width", [](gc::GridFont& grid) { grid = gc::GridFont({0, 2}).pixels(sheet.view()); });
    refuses(
        "tile height",
        [](gc::GridFont& grid) {
            grid = gc::GridFont({3, 5}).pixels(sheet.view());
        },
        Errc::limit_exceeded);
    refuses(
        "left margin",
        [](gc::GridFont& grid) {
            grid.margin({INT_MAX, 0});
        },
        Errc::limit_exceeded);
    refuses("row spacing", [](gc::GridFont& grid) { grid.spacing({0, -2}); });
    refuses(
        "columns", [](gc::GridFont& grid) { grid.columns(4); }, Errc::limit_exceeded);
    refuses("baseline", [](gc::GridFont& grid) { grid.baseline(INT_MIN); });
    refuses("pixels", [](gc::GridFont& grid) { grid.pixels({nullptr, 9, 4, 36}); });
    refuses("pitch", [](gc::GridFont& grid) { grid.pixels({sheet.view().pixels, 9, 4, 35}); });
    refuses("more characters", [](gc::GridFont& grid) { grid.characters("1234567"); });
    refuses("more widths", [](gc::GridFont& grid) { grid.widths(seven); });
    refuses("advance is -1", [](gc::GridFont& grid) { grid.widths(negative); });
    CHECK(fonts.info(builtin)->glyph_count == 96);

    const auto never = [](gc::Image&) -> gc::Result<void> { test::give_up("a refused grid was loaded"); };
    gc::GridFont lazy = grid_of(sheet, {1, 1});
    lazy.measure_widths();
    CHECK(fails_with(gc::load_grid(fonts, "", lazy, never), Errc::invalid_value, "measure_widths"));
    lazy.sheet_size({4096, 4096});
    CHECK(fails_with(gc::load_grid(fonts, "", lazy, never), Errc::limit_exceeded, "4096x4096 tiles"));
    lazy.sheet_size({INT_MAX, INT_MAX});
    CHECK(fails_with(gc::load_grid(fonts, "", lazy, never), Errc::limit_exceeded, "pixels"));
}

TEST_CASE("a lazy sheet is asked for once, whatever comes of it") {
    gc::Fonts fonts;
    int calls = 0;
    gc::Image given = six_tiles();
    gc::Result<void> outcome;
    std::string cause;
    SUBCASE("it loads") {}
    SUBCASE("it fails") {
        cause = "the disc is out";
        outcome = gc::Error(Errc::file_unreadable, "the disc is out");
    }
    SUBCASE("it has another size") {
        cause = "is 2x1 pixels, and was declared as 9x4";
        given = test::mask_of({"##"});
    }
    SUBCASE("it is empty") {
        cause = "no pixels";
        given = gc::Image();
    }
    const LoadedSource source(fonts, gc::load_grid(fonts, "", grid_of(six_tiles()), [&](gc::Image& out) {
                                  ++calls;
                                  REQUIRE(out.assign(given.view()));
                                  return outcome;
                              }));
    CHECK(source.placement(1).size == gc::Size{3, 2});
    CHECK(calls == 0);
    for (const gc::GlyphId glyph : {1U, 2U, 1U}) {
        CHECK((cause.empty() ? source->image(glyph, 16).ok()
                             : fails_with(source->image(glyph, 16), Errc::image_failed, cause)));
    }
    CHECK(calls == 1);
}

#ifdef __cpp_exceptions
TEST_CASE("a loader that throws is asked again") {
    gc::Fonts fonts;
    const LoadedSource source(fonts,
                              gc::load_grid(fonts, "", grid_of(six_tiles()), [calls = 0](gc::Image& out) mutable {
                                  gc::Result<void> result = out.assign(six_tiles().view());
                                  if (++calls == 1) throw std::runtime_error("busy");
                                  return result;
                              }));
    CHECK_THROWS_AS(static_cast<void>(source->image(4, 16)), std::runtime_error);
    CHECK(source.drawing(4) == "###/#.#");
}
#endif

TEST_CASE("a loader may be move-only, lives in the allocator's memory, and goes with its font") {
    std::set<void*> blocks;
    const gc::Allocator allocator(
        [](void* context, std::size_t bytes) {
            return *static_cast<std::set<void*>*>(context)->insert(std::malloc(bytes)).first;
        },
        [](void* context, void* memory) {
            CHECK(static_cast<std::set<void*>*>(context)->erase(memory) == 1);
            std::free(memory);
        },
        &blocks);
    {
        gc::Fonts fonts(allocator);
        auto token = std::make_shared<int>();
        auto held = std::make_unique<std::shared_ptr<int>>(token);
        const gc::Icon icons[] = {{0xE000, {4, 2}}};
        const LoadedSource source(
            fonts, gc::load_icons(fonts, "icons", icons,
                                  [held = std::move(held)](char32_t c, gc::Image& out) { return load_red(c, out); }));
        CHECK(blocks.count(const_cast<std::uint8_t*>(source.image(1).pixels)) == 1);
        CHECK(token.use_count() == 2);
        REQUIRE(fonts.unload("icons"));
        CHECK(token.use_count() == 1);
    }
    CHECK(blocks.empty());
}

TEST_CASE("icons are sized in em before any is loaded, and each is loaded by itself") {
    gc::Fonts fonts;
    gc::Icon icons[] = {{0xE001, {4, 2}}, {0xE000, {4, 2}}, {0xE002, {3, 3}}};
    icons[1].height(0.5F).width(0.25F).descent(-0.25F).advance(0.75F).tinted();
    std::u32string asked;
    const gc::Result<gc::Font> font = gc::load_icons(fonts, "", icons, [&](char32_t codepoint, gc::Image& out) {
        asked += codepoint;
        return load_red(codepoint, out);
    });
    const LoadedSource source(fonts, font);
    const gc::Font text = *gc::load_builtin(fonts);
    REQUIRE(fonts.add_fallback(text, *font));
    CHECK(*fonts.advance(text, 0xE001, 16) == 32);
    CHECK(*fonts.advance(text, 0xE000, 16) == 12);
    const float to_pixels = 16 / source->info().units_per_em;
    CHECK(gc::scaled(source.placement(1).box, to_pixels) == gc::Box{0, -14, 32, 2});
    CHECK(gc::scaled(source.placement(2).box, to_pixels) == gc::Box{4, -12, 8, -4});
    CHECK(source.placement(1).own_colours);
    CHECK_FALSE(source.placement(2).own_colours);
    CHECK(asked.empty());

    CHECK(fails_with(source->image(3, 16), Errc::image_failed, "U+E002"));
    CHECK(source.drawing(2) == "####/####");
    CHECK(source->image(2, 32));
    CHECK_FALSE(source->image(3, 32));
    CHECK(asked == U"\uE002\uE000");
}

TEST_CASE("an icon that makes no sense is refused by name") {
    gc::Fonts fonts;
    const auto load = [&](std::vector<gc::Icon> icons) { return gc::load_icons(fonts, "", icons, load_red); };
    CHECK(load({}));
    CHECK(fails_with(load({{0xE000, {4, 2}}, {0xE000, {4, 2}}}), Errc::invalid_value, "U+E000 is given twice"));
    CHECK(fails_with(load({{0xD800, {4, 2}}}), Errc::invalid_value, "not a character"));
    CHECK(fails_with(load({{0xE000, {4, 0}}}), Errc::invalid_value, "size"));
    CHECK(fails_with(load({{0xE000, {INT_MAX, 1}}}), Errc::limit_exceeded, "pixels"));
    using Limits = std::numeric_limits<float>;
    for (const auto length : {&gc::Icon::height, &gc::Icon::width, &gc::Icon::descent, &gc::Icon::advance}) {
        gc::Icon icon(0xE000, {4, 2});
        for (const float value : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
            (icon.*length)(value);
            CHECK(fails_with(load({icon}), Errc::invalid_value, "U+E000"));
        }
        (icon.*length)(1e9F);
        CHECK(fails_with(load({icon}), Errc::limit_exceeded, "U+E000"));
    }
}

TEST_CASE("pixel art is crisp at whole multiples of its em, and keeps its ink at any size and under blur") {
    gc::Cache cache;
    REQUIRE(cache.add_page(gc::Page(256, 256).format(gc::PixelFormat::a8)));
    const gc::Font grid = *gc::load_grid(cache.fonts(), "", grid_of(six_tiles()));
    CHECK(test::drawing_of(texels_of(cache, cache.glyph(grid, 'D', 2))) == "###/#.#");
    CHECK(test::drawing_of(texels_of(cache, cache.glyph(grid, 'D', 4))) == "######/######/##..##/##..##");
    CHECK(ink_of(texels_of(cache, cache.glyph(grid, 'D', 15))) == doctest::Approx(5 * 7.5 * 7.5).epsilon(0.01));
    const gc::ImageView blurred = texels_of(cache, cache.glyph(grid, 'D', 16, {}, gc::GlyphOptions().blur(2)));
    CHECK(blurred.width > 24);
    CHECK(ink_of(blurred) == doctest::Approx(5 * 8 * 8).epsilon(0.01));

    const gc::Font builtin = *gc::load_builtin(cache.fonts());
    for (const float size : {8.0F, 16.0F, 24.0F}) {
        for (const char32_t c : {U'g', U'@', U'\u00E9'}) {
            CHECK(test::drawing_of(texels_of(cache, cache.glyph(builtin, c, size))).find('+') == std::string::npos);
        }
    }
    CHECK(test::drawing_of(texels_of(cache, cache.glyph(builtin, 0xE9, 8))) ==
          "#####/#...#/#...#/#...#/#...#/#...#/#####");
}

TEST_CASE("the text's colour multiplies a coloured sheet and a tinted icon, and leaves other icons alone") {
    gc::Cache cache;
    REQUIRE(cache.add_page(gc::Page(64, 64)));
    const auto drawn = [&](gc::Font font, char32_t codepoint) {
        const gc::Result<gc::Glyph> glyph = cache.glyph(font, codepoint, 8, {51, 255, 0, 255});
        const std::uint8_t* texel = texels_of(cache, glyph).at(2, 2);
        const gc::Colour tint = glyph->quad.colour;
        return Values{texel[0] * tint.r / 255, texel[1] * tint.g / 255, texel[2] * tint.b / 255, texel[3]};
    };
    const gc::Image sheet = test::picture_of(1, {{200, 100, 50, 255}});
    CHECK(drawn(*gc::load_grid(cache.fonts(), "", grid_of(sheet, {1, 1})), 'A') == Values{40, 100, 0, 255});
    const gc::Icon icons[] = {{0xE000, {4, 2}}, gc::Icon(0xE001, {4, 2}).tinted()};
    const gc::Font font = *gc::load_icons(cache.fonts(), "", icons, load_red);
    CHECK(drawn(font, 0xE000) == Values{255, 0, 0, 255});
    CHECK(drawn(font, 0xE001) == Values{51, 0, 0, 255});
}

#ifdef __cpp_exceptions
TEST_CASE("an icon that fails to load draws as a box, and one whose loader throws is drawn the next time") {
    gc::Cache cache;
    REQUIRE(cache.add_page(gc::Page(128, 128)));
    int calls = 0;
    const gc::Icon icons[] = {{0xE000, {4, 2}}, {0xE001, {4, 2}}};
    const gc::Font font = *gc::load_icons(cache.fonts(), "", icons, [&](char32_t codepoint, gc::Image& out) {
        if (++calls == 1) throw std::runtime_error("busy");
        return codepoint == 0xE000 ? load_red(codepoint, out) : gc::Error(Errc::file_unreadable, "it is lost");
    });
    CHECK_THROWS_AS(static_cast<void>(cache.glyph(font, 0xE000, 16)), std::runtime_error);
    for (const float size : {16.0F, 16.0F, 24.0F}) {
        CHECK_FALSE(cache.glyph(font, 0xE000, size)->damaged);
        CHECK(cache.glyph(font, 0xE001, size)->damaged);
        CHECK_FALSE(cache.glyph(font, 0xE001, size)->blank());
        cache.end_frame();
    }
    CHECK(calls == 3);
    CHECK(fails_with(cache.fonts().last_damage(), Errc::image_failed, "U+E001: it is lost"));
}
#endif

TEST_CASE("a grid font's text is its tiles side by side, wherever between pixels it starts") {
    gc::Cache cache;
    gc::Batch batch;
    REQUIRE(cache.add_page(gc::Page(64, 64)));
    const gc::Font font = *gc::load_grid(cache.fonts(), "", grid_of(six_tiles()).measure_widths());
    REQUIRE(gc::draw(cache, batch, "BCD\nF", {0.3F, 0.2F}, gc::Style(font, 2)));
    CHECK(shown(cache, batch, {9, 4}) == "#..#.###./#.##.#.#./#......../##.......");
}

TEST_CASE("a BMFont's text is placed by its offsets and kerning, and loads its page when first drawn") {
    gc::Cache cache;
    gc::Batch batch;
    REQUIRE(cache.add_page(gc::Page(64, 64)));
    const std::uint8_t file[] = "common lineHeight=4 base=3\npage id=0 file=p\n"
                                "char id=65 x=0 y=2 width=3 height=2 xoffset=1 yoffset=1 xadvance=6\n"
                                "char id=66 x=7 y=0 width=2 height=2 xoffset=0 yoffset=2 xadvance=3\n"
                                "kerning first=65 second=66 amount=-1\n";
    int calls = 0;
    const gc::Style style(*gc::load_bmfont(cache.fonts(), "", file,
                                           [&](const char*, gc::Image& out) {
                                               ++calls;
                                               return out.assign(six_tiles().view());
                                           }),
                          4);
    CHECK(gc::measure(cache.fonts(), "AB", style)->width == 8);
    CHECK(calls == 0);
    REQUIRE(gc::draw(cache, batch, "AB", {0, 0}, style));
    CHECK(shown(cache, batch, {8, 4}) == "......../.###..../.#.#..#./.....##.");
    CHECK(calls == 1);
}

TEST_CASE("icons measure and wrap unloaded, and only those that show are loaded") {
    gc::Cache cache;
    gc::Batch batch;
    REQUIRE(cache.add_page(gc::Page(128, 128)));
    std::u32string asked;
    const gc::Icon icons[] = {{0xE000, {4, 2}}, {0xE001, {4, 2}}};
    const gc::Font font = *gc::load_builtin(cache.fonts());
    REQUIRE(cache.fonts().add_fallback(
        font, *gc::load_icons(cache.fonts(), "", icons, [&](char32_t codepoint, gc::Image& out) {
            asked += codepoint;
            return load_red(codepoint, out);
        })));
    const gc::Style style = gc::Style(font, 16).wrap(40);
    const gc::TextMetrics metrics = *gc::measure(cache.fonts(), U"\uE000 \uE001", style);
    CHECK(metrics.lines == 2);
    CHECK(metrics.width == 32);
    CHECK(asked.empty());
    REQUIRE(gc::draw(cache, batch, U"\uE000 \uE001", {0, 0}, style, gc::DrawOptions().clip({0, 0, 100, 15})));
    CHECK(asked == U"\uE000");
    REQUIRE(gc::draw(cache, batch, U"\uE000 \uE001", {0, 0}, style));
    CHECK(asked == U"\uE000\uE001");
}

TEST_CASE("with square corners, a pixel font's outline and shadow enlarge as its letters do") {
    gc::Fonts fonts;
    const gc::Font font = *gc::load_builtin(fonts);
    const auto painted = [&](float times, gc::Outline outline) {
        const gc::Style style =
            gc::Style(font, 8 * times).unsmoothed().outline(outline).shadow(gc::Shadow({times, times}));
        return std::move(gc::render_bitmap(fonts, "Ag/%", style)->image);
    };
    const gc::Image small = painted(1, gc::Outline(1));
    const auto is_enlargement = [&](const gc::Image& large) {
        REQUIRE(large.size() == gc::Size{4 * small.size().width, 4 * small.size().height});
        int wrong = 0;
        for (int y = 0; y < large.size().height; ++y) {
            for (int x = 0; x < large.size().width; ++x)
                wrong += std::memcmp(large.view().at(x, y), small.view().at(x / 4, y / 4), 4) != 0 ? 1 : 0;
        }
        return wrong == 0;
    };
    CHECK(is_enlargement(painted(4, gc::Outline(4).square())));
    CHECK_FALSE(is_enlargement(painted(4, gc::Outline(4))));
}

TEST_CASE("a square spread is a picture of its own, may end within a pixel, and may be hollow") {
    gc::Cache cache;
    REQUIRE(cache.add_page(gc::Page(64, 64).format(gc::PixelFormat::a8)));
    const gc::Image dot = test::mask_of({"#"});
    const gc::Font font = *gc::load_grid(cache.fonts(), "", gc::GridFont({1, 1}).pixels(dot.view()).characters("."));
    const auto picture = [&](const gc::GlyphOptions& options) {
        const gc::Rect rect = cache.glyph(font, '.', 1, {}, options)->rect;
        return cache.page(0).pixels.part(rect);
    };
    CHECK(picture(gc::GlyphOptions().spread(2)).at(0, 0)[0] < 128);
    CHECK(test::drawing_of(picture(gc::GlyphOptions().spread(2).square().hollow())) == "#####/#####/##.##/#####/#####");
    const gc::ImageView partial = picture(gc::GlyphOptions().spread(1.5F).square());
    CHECK(std::vector<int>(partial.row(0), partial.row(0) + 5) == std::vector<int>{64, 128, 128, 128, 64});
    CHECK(std::vector<int>(partial.row(1), partial.row(1) + 5) == std::vector<int>{128, 255, 255, 255, 128});
}

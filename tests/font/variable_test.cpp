// Variable fonts: Inter against FreeType and HarfBuzz, and fonts built here against arithmetic.
#include "support/font_builder.hpp"
#include "support/instance_comparison.hpp"
#include "support/layout_tables.hpp"
#include "support/scene.hpp"
#include "support/source_checks.hpp"
#include "support/source_exercise.hpp"

#include <glyphcache/ext/freetype.hpp>
#include <glyphcache/ext/harfbuzz.hpp>

#include <limits>

namespace {

namespace gc = glyphcache;
using gc::make_tag;
using test::check_error;
using test::Data;
using test::must;

constexpr gc::Tag wght = make_tag("wght");
constexpr gc::Tag slnt = make_tag("slnt");
constexpr int one = 16384;

gc::FontOptions weight(float value) { return gc::FontOptions().axis(wght, value); }

/// One region's deltas for a glyph, on the single axis. With no `points`, they are for all, the phantom ones too.
struct Tuple {
    std::vector<int> region; ///< a peak, and maybe a start and an end
    std::vector<int> points;
    std::vector<int> xs;
    std::vector<int> ys;
};

Data glyph_variations(const std::vector<Tuple>& tuples) {
    Data headers;
    Data bodies;
    for (const Tuple& tuple : tuples) {
        Data body;
        body.u8({test::count_of(tuple.points)});
        int last = 0;
        for (const int point : tuple.points) body.u8({0, point - std::exchange(last, point)});
        for (const std::vector<int>& deltas : {tuple.xs, tuple.ys}) {
            for (const int delta : deltas) body.u8({0x40}).u16({delta});
        }
        headers.u16({body.length(), tuple.region.size() == 1 ? 0xA000 : 0xE000});
        for (const int coordinate : tuple.region) headers.u16({coordinate});
        bodies.add(body);
    }
    return Data().u16({test::count_of(tuples), 4 + headers.length()}).add(headers).add(bodies);
}

/// Its items reach these deltas at the top of the axis.
Data variation_store(const std::vector<int>& deltas) {
    Data store;
    store.u16({1}).u32({12}).u16({1}).u32({22}).u16({1, 1, 0, one, one, test::count_of(deltas), 1, 1, 0});
    for (const int delta : deltas) store.u16({delta});
    return store;
}

/// Its weights are 0, 400 and 800. 'A' is a box from (100, 0) to (300, 400), with a fifth point at (200, 0), 'B' is
/// twice that, and the space is empty. Each is 600 wide.
test::Tables variable_font(const std::map<int, std::vector<Tuple>>& variations, int second_flags = 0) {
    test::FontBuilder font;
    font.add('A', test::simple_glyph({{{100, 0}, {100, 400}, {300, 400}, {300, 0}, {200, 0}}}));
    font.add('B', test::composite_glyph({{1}, {1, 0, 0, test::Component::by_offset | second_flags}}));
    font.add(' ', {});
    test::Tables tables = font.tables();
    tables["fvar"].u16({1, 0, 16, 2, 1, 20, 0, 8}).text("wght").u32({0, 400 << 16, 800 << 16}).u16({0, 256});
    Data& gvar = tables["gvar"].u16({1, 0, 1, 0}).u32({0}).u16({4, 1}).u32({40, 0});
    Data body;
    for (int glyph = 0; glyph < 4; ++glyph) {
        if (variations.count(glyph) != 0) body.add(glyph_variations(variations.at(glyph)));
        gvar.u32({body.length()});
    }
    gvar.add(body);
    return tables;
}

/// All of 'A' moves right by `distance`.
Tuple sliding(std::vector<int> region, int distance) { return {std::move(region), {0}, {distance}, {0}}; }

struct Instance {
    Instance(const test::Tables& tables, float value) : bytes(test::pack_tables(tables)) {
        const gc::Variation place[] = {{wght, value}};
        source = must(test::must_open(bytes)->vary(gc::AxisValues(place)));
    }
    [[nodiscard]] gc::Box box(gc::GlyphId glyph) const { return test::must_describe(*source, glyph).bounds(); }

    Data bytes;
    gc::Owned<gc::Source> source;
};

std::vector<float> pens(gc::Fonts& fonts, const char* text, const gc::Style& style) {
    gc::TextLayout layout;
    must(layout.lay_out(fonts, text, style));
    std::vector<float> places;
    layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) {
        places.insert(places.end(), {glyph.position.x, glyph.position.y});
    });
    return places;
}

} // namespace

TEST_CASE("instances of Inter have FreeType's outlines, and HarfBuzz's advances and kerning") {
    const auto bytes = test::read_bytes(test::inter_variable());
    const auto original = test::must_open(bytes);
    for (const test::Place& place : test::places_to_try(original->info().axes, 2)) {
        const test::SourceCounts counts = test::compare_instance(*original, bytes, 0, place, 23);
        INFO(counts.first_wrong);
        CHECK(counts.glyphs > 100);
        CHECK(counts.wrong == 0);
    }
    const test::KerningCounts kerning = test::compare_kerning(bytes, 0, {{wght, 777}, {slnt, -3}}, 29);
    INFO(kerning.first_wrong);
    CHECK(kerning.kerned > 100);
    CHECK(kerning.wrong == 0);
}

TEST_CASE("an instance is laid out alike through the core and FreeType, with and without a shaper") {
    gc::Fonts fonts;
    const gc::ShaperId shaper = must(gc::add_harfbuzz(fonts, gc::HarfBuzzOptions().feature(make_tag("calt"), 0)));
    const gc::Font core = test::load(fonts, test::inter_variable(), weight(900));
    const gc::Font adapted =
        must(gc::load_freetype_file(fonts, "", test::inter_variable(), gc::FreeTypeOptions().axis(wght, 900)));
    const char* const text = "AVATAR To. Wyq\u0301x\u0323";
    const std::vector<float> shaped = pens(fonts, text, gc::Style(core, 2816).shaper(shaper));
    CHECK(shaped != pens(fonts, text, gc::Style(test::load(fonts, test::inter_variable()), 2816).shaper(shaper)));
    for (const gc::Font font : {core, adapted}) {
        const std::vector<float> plain = pens(fonts, text, gc::Style(font, 2816));
        REQUIRE(plain.size() == shaped.size());
        for (std::size_t i = 0; i < plain.size(); ++i) CHECK(std::abs(plain[i] - shaped[i]) < 0.01F);
    }
}

TEST_CASE("either loader tells a font's weight, slant and axes, and makes instances that outlive the font") {
    gc::Fonts fonts;
    const auto load = [&](bool adapted, const std::string& path) {
        return must(adapted ? gc::load_freetype_file(fonts, "", path) : fonts.load_file("", path));
    };
    for (const bool adapted : {false, true}) {
        CAPTURE(adapted);
        const gc::FontInfo plain =
            must(fonts.info(load(adapted, test::font_path("truetype/open-sans/OpenSans-SemiboldItalic.ttf"))));
        CHECK((plain.weight == 600 && plain.italic && plain.axes.empty()));

        const gc::Font font = load(adapted, test::inter_variable());
        const gc::FontInfo regular = must(fonts.info(font));
        CHECK((regular.weight == 400 && !regular.italic));
        REQUIRE(regular.axes.size() == 2);
        const gc::VariationAxis axis = regular.axes[0];
        CHECK((axis.tag == wght && axis.lowest == 100 && axis.default_value == 400 && axis.highest == 900));
        std::map<std::string, float> named;
        const auto note = [&](std::string_view name, gc::View<const gc::Variation> values) {
            named[std::string(name)] = values[0].value;
        };
        CHECK(must(fonts.list_instances(font, note)) == 18);
        CHECK(named["Semi Bold"] == 600);

        const float narrow = must(fonts.advance(font, 'I', 100));
        const gc::Font bold = must(fonts.load_instance("", font, gc::FontOptions().instance("Bold")));
        must(fonts.unload(font));
        const gc::Font leaning = must(fonts.load_instance("", bold, gc::FontOptions().axis(slnt, -1000)));
        CHECK(must(fonts.info(bold)).style == "Bold");
        must(fonts.unload(bold));
        const gc::FontInfo info = must(fonts.info(leaning));
        CHECK((info.weight == 700 && info.italic));
        CHECK(info.axes[1].value == -10);
        CHECK(std::string(info.style) == "Bold Italic");
        CHECK(must(fonts.advance(leaning, 'I', 100)) > narrow);
    }
}

TEST_CASE("a named instance with a negative coordinate leans through FreeType too") {
    gc::Fonts fonts;
    const auto italic = gc::FreeTypeOptions().instance("Bold Italic");
    CHECK(must(fonts.info(must(gc::load_freetype_file(fonts, "", test::inter_variable(), italic)))).axes[1].value ==
          -10);
}

TEST_CASE("instances share the file's bytes") {
    test::CountingHeap heap;
    gc::Fonts fonts(heap.allocator());
    const gc::Font font = must(fonts.load_file("", test::inter_variable()));
    const std::size_t with_one = heap.bytes;
    for (int value = 100; value <= 900; value += 100)
        must(fonts.load_instance("", font, weight(static_cast<float>(value))));
    CHECK(heap.bytes < with_one * 5 / 4);
}

TEST_CASE("an axis or instance that a font lacks is refused with those that it has") {
    gc::Fonts fonts;
    const auto refuses = [&](const std::string& path, const gc::FontOptions& options, const char* words) {
        check_error(fonts.load_file("font", path, options), gc::Errc::invalid_value, words);
    };
    refuses(test::inter_variable(), gc::FontOptions().axis(make_tag("wdth"), 1), "no axis 'wdth'; it has wght, slnt");
    refuses(test::inter_variable(), gc::FontOptions().instance("Heavy"), "\"Heavy\"; it has Thin, Thin Italic");
    refuses(test::inter_variable(), weight(std::numeric_limits<float>::quiet_NaN()), "not a finite number");
    refuses(test::dejavu_sans(), weight(700), "it has none");
    CHECK_FALSE(fonts.find("font"));
    check_error(fonts.load_instance("", must(gc::load_builtin(fonts)), weight(700)), gc::Errc::invalid_value,
                "not variable");
    check_error(fonts.load_instance("", gc::Font(), weight(700)), gc::Errc::stale_font, "");

    const gc::Font inter = must(fonts.load_file("", test::inter_variable()));
    for (const gc::FontOptions& options : {weight(700).palette(1), weight(700).plain_outlines(), weight(700).face(1)})
        check_error(fonts.load_instance("", inter, options), gc::Errc::invalid_value, "keeps its font's");

    gc::FontOptions many;
    for (gc::Tag tag = 0; tag < gc::limits::font_axes + 2; ++tag) many.axis(tag, 1);
    check_error(fonts.load_file("", test::inter_variable(), many), gc::Errc::limit_exceeded, "64 axes");
}

TEST_CASE("points that have no delta take one from their neighbours") {
    // Point 0 moves by (20, 10) and point 2 by (60, -30). The fifth point lies halfway between them in x.
    const Instance half(variable_font({{1, {{{one}, {0, 2}, {20, 60}, {10, -30}}}}}), 600);
    const gc::Artwork artwork = test::must_describe(*half.source, 1);
    const std::vector<gc::Point> points(artwork.path().points().begin(), artwork.path().points().end());
    CHECK(points == std::vector<gc::Point>{{110, -5}, {110, -385}, {330, -385}, {330, -5}, {220, -5}});
}

TEST_CASE("regions add up, each by how near the instance is to its peak") {
    const test::Tables font =
        variable_font({{1, {sliding({one}, 100), sliding({one / 2, one / 4, one}, 40), sliding({-one}, -80)}}});
    for (const auto& [value, shift] : std::map<float, float>{
             {-50.0F, -80}, {300.0F, -20}, {400.0F, 0}, {500.0F, 25}, {550.0F, 57.5F}, {700.0F, 95}, {900.0F, 100}})
        CHECK(Instance(font, value).box(1).left == 100 + shift);
}

TEST_CASE("avar bends an axis, and its second version adds a delta") {
    test::Tables font = variable_font({{1, {sliding({one}, 128)}}});
    font["avar"].u16({1, 0, 0, 1, 4, -one, -one, 0, 0, one / 2, one / 4, one, one});
    CHECK(Instance(font, 500).box(1).left == 100 + 16);
    CHECK(Instance(font, 700).box(1).left == 100 + 80);
    font["avar"].u32({0, 34}).add(variation_store({one / 2})).set16(0, 2);
    CHECK(Instance(font, 600).box(1).left == 100 + 48);
}

TEST_CASE("components move by their deltas, and without HVAR advances follow the phantom points") {
    // The pen of 'A' moves right by 10, and the next one by 50.
    const std::map<int, std::vector<Tuple>> variations = {{1, {{{one}, {5, 6}, {10, 50}, {0, 0}}}},
                                                          {2, {{{one}, {1, 3}, {200, 7}, {30, 0}}}},
                                                          {3, {{{one}, {1}, {-100}, {0}}}}};
    const Instance black(variable_font(variations), 800);
    CHECK(black.box(1) == gc::Box{90, -400, 290, 0});
    CHECK(black.box(2) == gc::Box{100, -430, 500, 0});
    CHECK(black.source->advance(1) == 640);
    CHECK(black.source->advance(2) == 607);
    CHECK(black.source->advance(3) == 500);
    CHECK(Instance(variable_font(variations, test::Component::use_my_metrics), 800).source->advance(2) == 640);
}

TEST_CASE("HVAR gives advances through its map, and MVAR the line's metrics") {
    test::Tables font = variable_font({});
    // Glyph 0 has item 1, and all later ones item 0.
    font["HVAR"].u16({1, 0}).u32({26, 20, 0, 0}).u16({7, 2}).u8({1, 0}).add(variation_store({101, -40}));
    font["MVAR"].u16({1, 0, 0, 8, 2, 28}).text("hasc").u32({0}).text("hdsc").u32({1}).add(variation_store({60, -20}));
    const Instance half(font, 600);
    CHECK(half.source->advance(0) == 580);
    CHECK(half.source->advance(3) == 651);
    CHECK(half.source->info().metrics.ascent == 830);
    CHECK(half.source->info().metrics.descent == 210);
}

TEST_CASE("an instance kerns by the lookups that the font swaps in for it") {
    using namespace test::layout_tables;
    const auto kerns_by = [](int units) {
        return lookup({table({1, table({1, 1, 1}), 4, 0, 1, table({1, 1, units})})});
    };
    const Blob condition = table({1, 0, table({1, 0, one / 2, one})});
    const Blob swap = table({1, 0, 1, 0, 0, table({0, 1, 1})});
    test::Tables font = variable_font({});
    font["GPOS"] = table({1, 1, table(counted(script("DFLT", {0}), 3)), table(counted(feature("kern", {0}), 3)),
                          table({2, kerns_by(-10), kerns_by(-70)}), 0, table({1, 0, 0, 1, 0, condition, 0, swap})});
    const Data bytes = test::pack_tables(font);
    gc::Fonts fonts;
    for (const auto& [value, units] : std::map<float, double>{{599.0F, -10}, {600.0F, -70}})
        CHECK(must(fonts.kerning(must(fonts.load_borrowed("", bytes, weight(value))), 'A', 'A', 1000)) ==
              doctest::Approx(units));
}

TEST_CASE("damage to gvar is reported, and costs no more than it touches") {
    const test::Tables sound = variable_font({{0, {sliding({one}, 1)}}, {1, {sliding({one}, 1)}}});
    test::Tables font = sound;
    font["gvar"].pop_back();
    gc::Artwork artwork;
    check_error(Instance(font, 800).source->describe(1, 16, artwork), gc::Errc::damaged_glyph, "'gvar' is cut short");
    CHECK(Instance(font, 800).box(0).left == 51);

    gc::Fonts fonts;
    font["gvar"].set16(4, 2);
    check_error(fonts.load_copy("", test::pack_tables(font), weight(1)), gc::Errc::damaged_font, "count of axes");
    CHECK(fonts.load_copy("", test::pack_tables(font)).ok());
    font.erase("gvar");
    check_error(fonts.load_copy("", test::pack_tables(font), weight(1)), gc::Errc::damaged_font,
                "'gvar' table is missing");
}

TEST_CASE("a small font cannot ask for endless deltas") {
    test::Tables font = variable_font({{1, std::vector<Tuple>(2000, sliding({one}, 0))}});
    CHECK(Instance(font, 800).box(1).left == 100);
    test::FontBuilder repeats;
    repeats.add('A', test::box_glyph(0, 0, 1, 1));
    repeats.add('B', test::composite_glyph(std::vector<test::Component>(100, {1})));
    repeats.add(' ', {});
    for (const auto& [tag, table] : repeats.tables()) font[tag] = table;
    gc::Artwork artwork;
    check_error(Instance(font, 800).source->describe(2, 16, artwork), gc::Errc::damaged_glyph, "glyph_steps");
}

TEST_CASE("no changed byte of the variation tables breaks a source's promises") {
    test::Tables sound = variable_font({{1, {{{one}, {0, 2}, {20, 60}, {10, -30}}, sliding({-one / 2, -one, 0}, 4)}},
                                        {2, {{{one}, {1}, {200}, {30}}}}});
    sound["avar"].u16({2, 0, 0, 1, 3, -one, -one, 0, 0, one, one}).u32({0, 30}).add(variation_store({9}));
    sound["HVAR"].u16({1, 0}).u32({26, 20, 0, 0}).u16({7, 2}).u8({1, 0}).add(variation_store({101, -40}));
    sound["MVAR"].u16({1, 0, 0, 8, 1, 20}).text("hasc").u32({0}).add(variation_store({60}));
    std::mt19937 random(1);
    for (const char* tag : {"fvar", "gvar", "avar", "HVAR", "MVAR"}) {
        for (std::size_t at = 0; at < sound[tag].size(); ++at) {
            test::Tables font = sound;
            font[tag][at] = static_cast<std::uint8_t>(random());
            const test::Exercised result = test::exercise_font(test::pack_tables(font), 0, 4);
            CHECK((result.loaded && !result.broken_promise));
        }
    }
}

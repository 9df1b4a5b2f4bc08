// What the default font source does with other files, damaged fonts and damaged glyphs.
#include "support/cff_builder.hpp"
#include "support/fonts.hpp"
#include "support/source_checks.hpp"
#include "support/source_exercise.hpp"

#include <random>

namespace {

namespace gc = glyphcache;
using gc::Errc;
using test::check_error;
using test::Data;
using test::open_source;
using test::pack_tables;

const std::string triangle = "0 0 rmoveto 100 300 100 -300 rlineto ";

std::string repeated(const std::string& words, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += words;
    return all;
}

/// The font's last glyph is damaged, and glyph 1 is sound.
void check_last_glyph_damaged(const test::Tables& tables, const std::string& words) {
    const Data font = pack_tables(tables);
    const auto source = test::must_open(font);
    gc::Artwork artwork;
    check_error(source->describe(source->info().glyph_count - 1, 32, artwork), Errc::damaged_glyph, words);
    CHECK(artwork.path().empty());
    CHECK(test::must_describe(*source, 1).bounds() == gc::Box{0, -300, 200, 0});
}

test::Tables truetype_font(const std::vector<Data>& further_glyphs) {
    test::FontBuilder builder;
    builder.add(U'A', test::box_glyph(0, 0, 200, 300));
    for (const Data& glyph : further_glyphs) builder.add(0, glyph);
    return builder.tables();
}

test::Tables cff_font(const std::string& last_glyph, const std::vector<std::string>& subroutines = {}) {
    return test::CffFont{{triangle + "endchar", last_glyph}, subroutines}.tables();
}

/// Glyphs from 2 on, each made of `copies` of the one before.
std::vector<Data> nested_glyphs(int depth, std::size_t copies) {
    std::vector<Data> glyphs;
    for (int glyph = 1; glyph <= depth; ++glyph)
        glyphs.push_back(test::composite_glyph(std::vector<test::Component>(copies, {glyph})));
    return glyphs;
}

/// The font with one table replaced. That comes last in the file, where a sanitizer sees any read past it.
Data with_last_table(const Data& font, std::size_t record, const Data& table) {
    Data changed;
    changed.reserve(font.size() + table.size());
    changed.insert(changed.end(), font.begin(), font.end());
    changed.insert(changed.end(), table.begin(), table.end());
    const Data place = Data().u32({font.length(), table.length()});
    std::copy(place.begin(), place.end(), &changed[record + 8]);
    return changed;
}

std::vector<Data> fonts_to_damage() {
    using test::Component;
    test::Tables truetype = truetype_font(
        {test::simple_glyph({{{0, 0, false}, {9, 400, false}, {300, 0}}, {{1, 1}}}),
         test::composite_glyph({{1, 5, 5, Component::by_offset, {0.5, 0.1, 0.2, 1}}, {2, 1, 2, Component::by_points}}),
         {},
         {}});
    truetype["COLR"].u16({0, 1}).u32({14, 20}).u16({2, 4, 0, 2, 3, 0, 1, 0xFFFF});
    truetype["CPAL"].u16({0, 1, 1, 1}).u32({14}).u16({0}).u32({-1});
    truetype["CBLC"]
        .u16({3, 0})
        .u32({1, 56, 0, 1})
        .pad_to(52)
        .u8({9, 9, 32, 1})
        .u16({5, 5})
        .u32({8})
        .u16({1, 1})
        .u32({4, 0, 9});
    truetype["CBDT"].u16({3, 0}).u8({1, 1, 0, 1, 1}).u32({-1});
    test::CffFont cff{{triangle + "endchar", "1 2 hstem hintmask #128 -107 callsubr 9 3 div 4 rlineto -107 callgsubr",
                       "5 5 32 33 endchar"},
                      {triangle + "return"},
                      {"endchar"},
                      Data().u8({1}).u16({1}).u8({2}),
                      "0.001 0 0.0002 0.001 0 0"};
    const Data plain_cff = pack_tables(cff.tables());
    cff.cid_matrices = {"", "0.5 0 0 0.5 0 0"};
    return {pack_tables(truetype), plain_cff, pack_tables(cff.tables()), test::read_bytes(test::cantarell()),
            test::read_bytes(test::open_sans())};
}

} // namespace

TEST_CASE("bytes that are no TrueType or OpenType font are refused for what they are") {
    const auto refuse = [](const std::string& start, Errc code, const char* words) {
        const Data file = Data().text(start);
        check_error(open_source(file), code, words);
        check_error(gc::count_faces(file), code, words);
    };
    refuse("", Errc::not_a_font, "empty");
    refuse("\x89PNG\r\n", Errc::not_a_font, "PNG");
    refuse("PK\3\4", Errc::not_a_font, "zip");
    refuse("\xEF\xBB\xBF\n\n<!DOCTYPE html>", Errc::not_a_font, "HTML");
    refuse("<?xml version", Errc::not_a_font, "load_bmfont");
    refuse("Hello", Errc::not_a_font, "48 65 6C 6C");
    refuse("info face=", Errc::unsupported_format, "load_bmfont");
    refuse("BMF\3", Errc::unsupported_format, "load_bmfont");
    refuse("%!PS-AdobeFont-1.0", Errc::unsupported_format, "Type 1");
    refuse("wOFF", Errc::unsupported_format, "WOFF font: load it through ext/freetype.hpp");
    refuse("wOF2", Errc::unsupported_format, "WOFF2 font: load it through ext/freetype.hpp");
    refuse("ttcf....\x7F...", Errc::damaged_font, "list of faces");
}

TEST_CASE("a font whose table is missing or cut short is refused, naming the table") {
    for (const test::Tables& whole : {truetype_font({}), cff_font("endchar")}) {
        for (const auto& [tag, table] : whole) {
            const std::string name = "'" + tag + "'";
            test::Tables tables = whole;
            tables.erase(tag);
            check_error(open_source(pack_tables(tables)), Errc::damaged_font, name);
            if (tag == "glyf") continue;
            tables[tag] = Data(table).pad_to(5);
            check_error(open_source(pack_tables(tables)), Errc::damaged_font, name);
        }
    }
    const auto dejavu = test::read_bytes(test::dejavu_sans());
    check_error(open_source({dejavu.data(), 100}), Errc::damaged_font, "table directory");
    check_error(open_source({dejavu.data(), dejavu.size() / 2}), Errc::damaged_font, "the file ends at");
}

TEST_CASE("a font whose headers make no sense is refused with the cause") {
    const auto refuse = [](const char* tag, std::size_t offset, int value, Errc code, const char* words) {
        test::Tables tables = truetype_font({});
        tables[tag].set16(offset, value);
        check_error(open_source(pack_tables(tables)), code, words);
    };
    refuse("head", 18, 0, Errc::damaged_font, "0 units");
    refuse("maxp", 4, 0, Errc::damaged_font, "0 glyphs");
    refuse("maxp", 4, 9, Errc::damaged_font, "'loca'");
    refuse("hhea", 34, 0, Errc::damaged_font, "no advances");
    refuse("cmap", 26, 9, Errc::damaged_font, "subtable");
    refuse("cmap", 6, 2, Errc::unsupported_format, "re-encode");
}

TEST_CASE("a font still loads without the padding of its last table, or with nothing but a space") {
    test::Tables tables = truetype_font({});
    tables["maxp"].pad_to(8);
    const Data font = pack_tables(tables);
    CHECK(open_source({font.data(), font.size() - 2}).ok());

    tables["glyf"].clear();
    tables["loca"] = Data().u32({0, 0, 0});
    const Data blank = pack_tables(tables);
    CHECK(test::must_describe(*test::must_open(blank), 1).path().empty());
}

TEST_CASE("a damaged TrueType glyph is reported, and the rest of its font is usable") {
    const Data box = test::box_glyph(0, 0, 9, 9);
    const Data composite = test::composite_glyph({{1, 0, 0, test::Component::by_offset, {1, 0, 0, 1}}});
    const Data repeated_flag = Data().u16({1, 0, 0, 0, 0, 1, 0}).u8({0x31, 0x39, 0});
    for (const Data& glyph : {box, composite, repeated_flag}) {
        for (std::size_t size = 1; size < glyph.size(); ++size)
            check_last_glyph_damaged(truetype_font({Data(glyph).pad_to(size)}), "cut short");
    }
    check_last_glyph_damaged(truetype_font({Data().u16({2, 0, 0, 0, 0, 3, 1, 0}).pad_to(60)}), "out of order");
    check_last_glyph_damaged(truetype_font({test::composite_glyph({{9}})}), "lacks");
    check_last_glyph_damaged(truetype_font({test::composite_glyph({{2}})}), "circle");
    check_last_glyph_damaged(truetype_font({test::composite_glyph({{1}, {1, 4, 0, test::Component::by_points}})}),
                             "point");
    check_last_glyph_damaged(truetype_font({test::composite_glyph({{1}, {1, 0, 4, test::Component::by_points}})}),
                             "point");
    test::Tables tables = truetype_font({box, box});
    tables["loca"].set16(12, 0x7000);
    check_last_glyph_damaged(tables, "outside 'glyf'");
}

TEST_CASE("components cannot multiply a glyph's depth, points, work or size without bound") {
    const Data deepest = pack_tables(truetype_font(nested_glyphs(gc::limits::glyph_nesting, 1)));
    CHECK_FALSE(test::must_describe(*test::must_open(deepest), gc::limits::glyph_nesting + 1).path().empty());
    check_last_glyph_damaged(truetype_font(nested_glyphs(gc::limits::glyph_nesting + 1, 1)), "glyph_nesting");
    check_last_glyph_damaged(truetype_font(nested_glyphs(10, 50)), "glyph_steps");

    Data crowded = Data().u16({1, 0, 0, 0, 0, 0xFFFF, 0});
    for (int i = 0; i < 256; ++i) crowded.u8({0x39, 255});
    check_last_glyph_damaged(truetype_font({crowded, test::composite_glyph({{2}, {2}, {2}})}), "glyph_points");

    std::vector<Data> growing;
    for (int glyph = 1; glyph < 12; ++glyph)
        growing.push_back(test::composite_glyph({{glyph, 0, 0, test::Component::by_offset, {-2, -2, -2, -2}}}));
    check_last_glyph_damaged(truetype_font(growing), "limits::coordinate");
}

TEST_CASE("a damaged charstring is reported, and the rest of its font is usable") {
    const std::map<std::string, std::string> causes = {{"1 rmoveto", "too few operands"},
                                                       {"1 #2", "reserved"},
                                                       {"1 #12 #99", "reserved"},
                                                       {"1 add", "too few operands"},
                                                       {"1 2 9 1 roll", "rolls"},
                                                       {"#28 #1", "cut short"},
                                                       {"#247", "cut short"},
                                                       {"#12", "cut short"},
                                                       {"1 2 hstem hintmask", "cut short"},
                                                       {"callsubr", "subroutine"},
                                                       {"5 callgsubr", "subroutine"},
                                                       {"0 0 32 99 endchar", "parts"},
                                                       {"0 0 32 127 endchar", "parts"},
                                                       {"0 0 32 33 endchar", "made of another"},
                                                       {repeated("1 ", 49), "48 operands"},
                                                       {repeated("1 ", 48) + "dup", "48 operands"}};
    for (const auto& cause : causes) {
        CAPTURE(cause.first);
        check_last_glyph_damaged(cff_font(cause.first), cause.second);
    }
}

TEST_CASE("subroutines cannot multiply a glyph's depth, points or work without bound") {
    check_last_glyph_damaged(cff_font("-107 callsubr", {"-107 callsubr"}), "circle");
    for (const auto& [innermost, words] : std::map<std::string, std::string>{
             {"return", "glyph_steps"}, {repeated("32767 ", 48) + "rlineto", "operands"}}) {
        std::vector<std::string> subroutines = {innermost};
        for (int i = 0; i < 9; ++i) subroutines.push_back(repeated(std::to_string(i - 107) + " callsubr ", 50));
        test::Tables tables = cff_font("-98 callsubr", subroutines);
        tables["zzzz"].pad_to(2 * gc::limits::glyph_steps); // a smaller file runs out of steps first
        check_last_glyph_damaged(tables, words);
    }
}

TEST_CASE("no truncation or change of bytes in any table breaks the source") {
    std::mt19937 random(8);
    int refused = 0;
    int with_damaged_glyphs = 0;
    for (const Data& font : fonts_to_damage()) {
        const test::Exercised sound = test::exercise_font(font, 0, 6);
        REQUIRE(sound.painted > 3);
        const gc::detail::Reader file(font);
        const int rounds = font.size() < 10000 ? 120 : 12;
        for (std::size_t record = 12; record < 12 + 16 * file.u16(4); record += 16) {
            const gc::Bytes original = file.part(file.u32(record + 8), file.u32(record + 12)).bytes();
            for (int round = 0; round < rounds; ++round) {
                Data table(Data::Base(original.begin(), original.end()));
                // The front of a large table holds its offsets and counts.
                const std::size_t span = round % 2 == 0 ? table.size() : std::min<std::size_t>(table.size(), 200);
                for (int i = 0; i < round % 3 * 2; ++i)
                    table[random() % span] = static_cast<std::uint8_t>(i == 1 ? 0xFF : random());
                if (round % 3 == 0) table.pad_to(random() % span);
                const test::Exercised result = test::exercise_font(with_last_table(font, record, table), 0, 6);
                if (result.broken_promise) FAIL_CHECK(std::string(result.broken_promise));
                if (!result.loaded) ++refused;
                if (result.damaged_glyphs > sound.damaged_glyphs) ++with_damaged_glyphs;
            }
        }
    }
    CHECK(refused > 100);
    CHECK(with_damaged_glyphs > 100);
}

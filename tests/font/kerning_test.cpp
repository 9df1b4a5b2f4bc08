// Pair kerning against HarfBuzz, on packaged fonts and on tables built here.
#include "support/fonts.hpp"
#include "support/kerning_comparison.hpp"
#include "support/layout_tables.hpp"

#include <doctest/doctest.h>

namespace {

namespace gc = glyphcache;
using gc::make_tag;
using gc::detail::Kerning;
using namespace test::layout_tables;

Blob one_pair(int left, int right, int advance) {
    return table({1, table({1, 1, left}), 4, 0, 1, table({1, right, advance})});
}
Blob kern_table(int left, int right, int advance) { return table({0, 1, 0, 20, 1, 1, 6, 0, 0, left, right, advance}); }

test::KerningTables with_lookups(const Fields& lookups) {
    Fields indices;
    for (std::size_t i = 0; i < lookups.size(); ++i) indices.emplace_back(i);
    return {{make_tag("GPOS"), gpos(script("DFLT", {0}), feature("kern", indices), lookups)}};
}

struct Built {
    explicit Built(const test::KerningTables& tables) : source(tables), ours(source, {}), theirs(tables) {}

    /// What our kerning adds between glyphs 1 and 2, which must be what HarfBuzz's adds.
    float advance(gc::Tag script = 0) {
        const float value = ours.pair({1, 2, script}).advance;
        CHECK(value == theirs.positions({1, 2}, script).back());
        return value;
    }

    test::TableSource source;
    Kerning ours;
    test::HarfBuzzKerning theirs;
};

/// Well-formed tables over a few glyphs, using every option that the formats have.
class RandomTables {
public:
    static constexpr int glyphs = 8;

    explicit RandomTables(unsigned seed) : random_(seed) {}

    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

    test::KerningTables layout_tables() {
        Fields lookups;
        for (int i = 0; i < 5; ++i) lookups.emplace_back(random_lookup());
        Fields features;
        for (const char* tag : {"kern", "kern", "kern", "zzzz"})
            features = features + feature(tag, {below(6), below(5), below(5)});
        Fields scripts;
        for (const char* tag : {"DFLT", "cyrl", "dflt", "latn"}) {
            if (below(3) != 0)
                scripts = scripts + script(tag, {below(4), below(5)}, below(4) == 0 ? below(4) : no_feature);
        }
        const Blob mark_sets = table({1, 1, 0, coverage(subset())});
        return {{make_tag("GPOS"), gpos(scripts, features, lookups)},
                {make_tag("GDEF"), below(4) == 0 ? Blob() : table({1, 2, classes(4), 0, 0, classes(3), mark_sets})}};
    }

    test::KerningTables kern_tables() {
        const bool apple = below(2) == 0;
        const int header = apple ? 8 : 6;
        Blob kern = apple ? table({1, 0, 0, 3}) : table({0, 3});
        for (int i = 0; i < 3; ++i) {
            const int format = below(2) == 0 ? 0 : 2 + below(2);
            const Blob body = table(format == 0 ? kern_pairs() : format == 2 ? kern_matrix(header) : kern_indices());
            const int length = header + static_cast<int>(body.size());
            const int apple_coverage[] = {0, 0, 0, 0x80, 0x20};
            const int microsoft_coverage[] = {1, 1, 3, 9, 0};
            const Blob head = apple ? table({0, length, apple_coverage[below(5)] << 8 | format, 0})
                                    : table({0, length, format << 8 | microsoft_coverage[below(5)]});
            kern.insert(kern.end(), head.begin(), head.end());
            kern.insert(kern.end(), body.begin(), body.end());
        }
        return {{make_tag("kern"), kern}};
    }

private:
    int amount() { return below(4) == 0 ? 0 : below(401) - 200; }

    std::vector<int> subset() {
        std::vector<int> chosen;
        for (int glyph = 0; glyph < glyphs; ++glyph) {
            if (below(3) != 0) chosen.push_back(glyph);
        }
        return chosen;
    }

    Blob coverage(const std::vector<int>& covered) {
        if (below(2) == 0) return table(Fields{1} + counted(Fields(covered.begin(), covered.end())));
        Fields ranges;
        for (std::size_t i = 0; i < covered.size(); ++i) {
            if (i != 0 && covered[i] == covered[i - 1] + 1)
                ranges[ranges.size() - 2] = covered[i];
            else
                ranges = ranges + Fields{covered[i], covered[i], i};
        }
        return table(Fields{2} + counted(ranges, 3));
    }

    Blob classes(int count) {
        if (below(2) == 0)
            return table({1, below(3), 5, below(count), below(count), below(count), below(count), below(count)});
        return table({2, 3, 1, 2, below(count), 3, 3, below(count), 5, 7, below(count)});
    }

    /// Device tables are null.
    Fields values(int left_format, int right_format) {
        Fields fields;
        for (int bit = 0; bit < 16; ++bit) {
            if (((left_format | right_format << 8) >> bit & 1) != 0) fields.emplace_back(bit % 8 < 4 ? amount() : 0);
        }
        return fields;
    }

    Blob pair_subtable() {
        const std::vector<int> covered = subset();
        const int left = below(256);
        const int right = below(2) == 0 ? below(256) : 0;
        if (below(2) == 0) {
            Fields fields{2, coverage(covered), left, right, classes(4), classes(4), 3, 3};
            for (int i = 0; i < 9; ++i) fields = fields + values(left, right);
            return table(fields);
        }
        Fields sets;
        while (sets.size() < covered.size()) {
            const std::vector<int> seconds = subset();
            Fields set{seconds.size()};
            for (const int glyph : seconds) set = set + Fields{glyph} + values(left, right);
            sets.emplace_back(table(set));
        }
        return table(Fields{1, coverage(covered), left, right} + counted(sets));
    }

    Blob random_lookup() {
        const int flags[] = {0, 0, 0, 0x1, 0x2, 0x4, 0x8, 0x10, 0x100, 0x210};
        const bool extended = below(2) == 0;
        Fields subtables;
        for (int i = below(3); i >= 0; --i)
            subtables.emplace_back(extended ? table({1, 2, 0, pair_subtable()}) : pair_subtable());
        return lookup(subtables, flags[below(10)], extended ? 9 : 2);
    }

    Fields kern_pairs() {
        Fields pairs;
        for (const int left : subset()) {
            for (const int right : subset()) pairs = pairs + Fields{left, right, amount()};
        }
        return Fields{pairs.size() / 3, 0, 0, 0} + pairs;
    }

    /// Two rows of two values, for glyphs 1 to 4 on the left and 3 to 6 on the right.
    Fields kern_matrix(int header) {
        const int array = header + 32;
        Fields fields{4, header + 8, header + 20, array, 1, 4};
        for (int i = 0; i < 4; ++i) fields.emplace_back(array + 4 * below(2));
        return fields + Fields{3, 4, 2 * below(2), 2 * below(2), 0, 2, amount(), amount(), amount(), amount()};
    }

    /// Six glyphs, three values, and two classes on each side.
    Fields kern_indices() {
        Fields fields{6, 3 << 8 | 2, 2 << 8, amount(), amount(), amount()};
        for (int i = 0; i < 6; ++i) fields.emplace_back(below(3) << 8 | below(2));
        return fields + Fields{below(3) << 8 | below(3), below(3) << 8 | below(4)};
    }

    std::mt19937 random_;
};

constexpr gc::Tag some_scripts[] = {0, make_tag("Latn"), make_tag("Cyrl"), make_tag("Grek")};

/// Compares every pair of the random tables' glyphs, and returns how many are moved.
int compare_all_pairs(Built& font) {
    int moved = 0;
    for (gc::GlyphId i = 0; i < RandomTables::glyphs * RandomTables::glyphs; ++i) {
        const test::GlyphIds pair{i / RandomTables::glyphs, i % RandomTables::glyphs};
        bool same = true;
        for (const gc::Tag tag : some_scripts) {
            const test::KernedPositions expected = font.theirs.positions(pair, tag);
            if (test::kerned_positions(font.ours, pair, tag) != expected) FAIL("glyphs " << pair[0] << ", " << pair[1]);
            moved += expected != test::KernedPositions(5) ? 1 : 0;
            same = same && font.ours.pair({pair[0], pair[1], tag}) == font.ours.pair({pair[0], pair[1]});
        }
        if (!same && font.ours.same_in_every_script(pair[0], pair[1])) FAIL("glyphs " << pair[0] << ", " << pair[1]);
    }
    return moved;
}

} // namespace

TEST_CASE("every pair of Latin-1, Greek and Cyrillic kerns as in HarfBuzz") {
    std::map<gc::Tag, std::size_t> kerned;
    for (const std::string& path : {test::dejavu_sans(), test::roboto(), test::open_sans(), test::inter_variable(),
                                    test::free_sans(), test::cantarell()}) {
        CAPTURE(path);
        const test::KerningCounts counts = test::compare_kerning(test::read_bytes(path), 0);
        CHECK(counts.pairs >= 190 * 190);
        CHECK((counts.kerned > 400 || path == test::cantarell())); // some builds of Cantarell have no kerning
        CHECK_MESSAGE(counts.wrong == 0, counts.first_wrong);
        CHECK(counts.contextual == 0);
        for (const auto& [tag, count] : counts.kerned_by_script) kerned[tag] += count;
    }
    for (const gc::Tag tag : some_scripts) CHECK(kerned[tag] > 100);
}

TEST_CASE("random pair lookups of every format, flag and script kern as in HarfBuzz") {
    int moved = 0;
    for (unsigned seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Built font(RandomTables(seed).layout_tables());
        moved += compare_all_pairs(font);
    }
    CHECK(moved > 10000);
}

TEST_CASE("a lookup that moves the right glyph does not start a pair with it") {
    int carried = 0;
    for (unsigned seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        RandomTables random(seed);
        test::KerningTables tables = random.layout_tables();
        tables.erase(make_tag("GDEF")); // a skipped glyph would make pairs that are not neighbours
        Built font(tables);
        test::GlyphIds run(40);
        for (gc::GlyphId& glyph : run) glyph = static_cast<gc::GlyphId>(random.below(RandomTables::glyphs));
        REQUIRE(test::kerned_positions(font.ours, run, 0) == font.theirs.positions(run, 0));
        carried += font.ours.pair({run[0], run[1]}).carry != 0 ? 1 : 0;
    }
    CHECK(carried > 10);
}

TEST_CASE("the carry keeps to twelve bits, however many lookups use it") {
    const Blob moves_right = lookup({table({1, table({1, 1, 1}), 0, 1, 1, table({1, 1, 5})})});
    Built font(with_lookups(Fields(40, moves_right)));
    CHECK(font.ours.pair({1, 1}).carry == 0xFFF);
    CHECK(test::kerned_positions(font.ours, {1, 1, 1, 1}, 0) == test::KernedPositions{0, 0, 200, 0, 0, 0, 200, 0, 0});
}

TEST_CASE("random kern tables with either header kern as in HarfBuzz") {
    int moved = 0;
    for (unsigned seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        Built font(RandomTables(seed).kern_tables());
        moved += compare_all_pairs(font);
    }
    CHECK(moved > 5000);
}

TEST_CASE("the last kern subtable may be longer than its length can say") {
    Fields pairs;
    for (int i = 0; i < 12000; ++i) pairs.insert(pairs.end(), {i / 6000, i % 6000, -i});
    Built font({{make_tag("kern"), table(Fields{0, 1, 0, 14 + 6 * 12000, 1, 12000, 0, 0, 0} + pairs)}});
    CHECK(font.advance() == -6002);
    CHECK(font.ours.pair({1, 5999}).advance == -11999);
}

TEST_CASE("a cross-stream kern subtable raises the right glyph") {
    Built font({{make_tag("kern"), table({0, 1, 0, 20, 5, 1, 6, 0, 0, 1, 2, 30})}});
    CHECK(font.ours.pair({1, 2}).right_offset == gc::Point{0, -30});
    CHECK(test::kerned_positions(font.ours, {1, 2}, 0) == font.theirs.positions({1, 2}, 0));
}

TEST_CASE("a script takes its newest tag in the font, and then the default") {
    const std::vector<std::string> tags{"DFLT", "bng2", "dev2", "dev3", "deva", "kana", "lao ", "latn", "mym2", "taml"};
    Fields scripts;
    Fields features;
    Fields lookups;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        scripts = scripts + script(tags[i], {i});
        features = features + feature("kern", {i});
        lookups.emplace_back(lookup({one_pair(1, 2, static_cast<int>(i) + 1)}));
    }
    Built font({{make_tag("GPOS"), gpos(scripts, features, lookups)}});
    const std::map<std::string, std::string> chosen{{"Beng", "bng2"}, {"Deva", "dev3"}, {"Hira", "kana"},
                                                    {"Kana", "kana"}, {"Laoo", "lao "}, {"Latn", "latn"},
                                                    {"Mymr", "mym2"}, {"Taml", "taml"}, {"Grek", "DFLT"}};
    for (const auto& [name, tag] : chosen)
        CHECK(tags.at(static_cast<std::size_t>(font.advance(hb_tag_from_string(name.c_str(), 4))) - 1) == tag);
    CHECK(font.advance(make_tag("Hebr")) == 0);
    CHECK_FALSE(font.ours.same_in_every_script(1, 2));
    CHECK(font.ours.same_in_every_script(1, 3));
}

TEST_CASE("the kern table serves only the scripts that GPOS does not kern") {
    const Blob layout =
        gpos(script("cyrl", {}) + script("latn", {0}), feature("kern", {0}), {lookup({one_pair(1, 2, -10)})});
    Built font({{make_tag("GPOS"), layout}, {make_tag("kern"), kern_table(1, 2, -70)}});
    CHECK(font.advance(make_tag("Latn")) == -10);
    CHECK(font.advance() == -10);
    CHECK(font.advance(make_tag("Cyrl")) == -70);
}

TEST_CASE("scripts that reach one value by different lookups count as the same") {
    const Blob same = lookup({one_pair(1, 2, -10)});
    Built font({{make_tag("GPOS"), gpos(script("DFLT", {0}) + script("latn", {1}),
                                        feature("kern", {0}) + feature("kern", {1}), {same, same})}});
    CHECK(font.advance() == -10);
    CHECK(font.ours.same_in_every_script(1, 2));
}

TEST_CASE("only lookups that skip marks kern across one") {
    test::KerningTables tables = with_lookups(
        {lookup({one_pair(1, 2, -1)}), lookup({one_pair(1, 2, -20)}, 0x8), lookup({one_pair(1, 2, -300)}, 0x10)});
    tables[make_tag("GDEF")] = table({1, 2, table({1, 1, 4, 1, 1, 3, 3}), 0, 0, 0, table({1, 1, 0, table({1, 1, 4})})});
    Built font(tables);
    CHECK(font.advance() == -321);
    CHECK(font.ours.pair({1, 2, 0, 0, true}).advance == -320);
    CHECK(font.theirs.positions({1, 3, 2}, 0).back() == -320);
}

TEST_CASE("a font says whether it kerns, and with which glyphs on the left") {
    CHECK_FALSE(Built({}).ours.present());
    const Fields lookups{lookup({one_pair(1, 2, -10)})};
    CHECK_FALSE(Built({{make_tag("GPOS"), gpos(script("DFLT", {0}), feature("mark", {0}), lookups)}}).ours.present());
    CHECK(Built({{make_tag("GPOS"), gpos(script("DFLT", {}, 0), feature("zzzz", {0}), lookups)}}).ours.present());
    CHECK(Built({{make_tag("kern"), kern_table(1, 2, -70)}}).ours.present());
    Built font(with_lookups(lookups));
    CHECK(font.ours.present());
    for (const gc::GlyphId glyph : {0U, 1U, 2U, 9U, 0x10001U, ~0U})
        CHECK(font.ours.may_start_pair(glyph) == (glyph == 1));
    CHECK(Built({{make_tag("kern"), kern_table(1, 2, -70)}}).ours.pair({1, 0x10002}).advance == 0);
}

TEST_CASE("a damaged subtable leaves the next one in force") {
    const Blob matrix_past_the_end = table({2, table({1, 1, 1}), 4, 0, 0, 0, 30000, 30000});
    Built font(with_lookups({lookup({matrix_past_the_end, 0, 0xFFF0, one_pair(1, 2, -10)})}));
    CHECK(font.advance() == -10);
}

TEST_CASE("cut and altered tables are never read outside their bytes") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        RandomTables random(seed);
        const test::KerningTables whole = seed % 3 == 0 ? random.kern_tables() : random.layout_tables();
        for (int round = 0; round < 60; ++round) {
            test::KerningTables tables = whole;
            for (auto& [tag, bytes] : tables) {
                const int size = static_cast<int>(bytes.size());
                for (int i = 0; i < 8 && size != 0; ++i)
                    bytes[static_cast<std::size_t>(random.below(size))] = static_cast<std::uint8_t>(random.below(256));
                if (round % 2 == 0) bytes = Blob(bytes.begin(), bytes.begin() + random.below(size + 1));
            }
            test::TableSource source(std::move(tables));
            Kerning kerning(source, {});
            std::uint32_t carry = 0;
            for (gc::GlyphId i = 0; i < 64; ++i) carry |= kerning.pair({i / 8, i % 8, some_scripts[i % 4]}).carry;
            REQUIRE(carry < 0x1000);
        }
    }
}

TEST_CASE("tables that name one subtable millions of times are read only up to the limit") {
    constexpr int count = 10000;
    // Every offset of each list names the one table after the list.
    const auto repeated = [](const Fields& head, Blob child) {
        const Field offset = 2 * (head.size() + 1 + count);
        return table(head + counted(Fields(count - 1, offset) + Fields{std::move(child)}));
    };
    Fields indices;
    for (int i = 0; i < count; ++i) indices.emplace_back(i);
    const Blob lookups = repeated({}, repeated({2, 0}, one_pair(1, 2, -1)));
    Built font({{make_tag("GPOS"), table({1, 0, table(counted(script("DFLT", {0}), 3)),
                                          table(counted(feature("kern", indices), 3)), lookups})}});
    const std::size_t lookups_within_limit = gc::limits::kerning_subtables / count + 1;
    CHECK(font.ours.pair({1, 2}).advance == -static_cast<float>(lookups_within_limit));
}

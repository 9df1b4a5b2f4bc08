// Character properties, scripts and canonical equivalence, against the Unicode Character Database.
#include "support/normal_forms.hpp"
#include "support/unicode_data.hpp"

#include <glyphcache/core/equivalence.hpp>
#include <glyphcache/core/scripts.hpp>

#include <doctest/doctest.h>

#include <map>
#include <set>
#include <string>

using namespace glyphcache::detail;

namespace {

using test::Fields;
using L = LineBreakClass;

/// Visits both ends and the middle of every range in a property file.
template <class Visit> void sample_codepoints(const std::string& name, Visit visit) {
    for (const Fields& fields : test::unicode_records(name)) {
        const auto [first, last] = test::range_from_hex(fields[0]);
        INFO(name, " ", fields[0]);
        for (const char32_t codepoint : std::set<char32_t>{first, (first + last) / 2, last})
            visit(codepoint, fields[1]);
    }
}

template <class Visit> void sample_ranges(const std::string& name, Visit visit) {
    sample_codepoints(name,
                      [&](char32_t codepoint, const std::string& value) { visit(properties_of(codepoint), value); });
}

} // namespace

TEST_CASE("marks, spaces and controls are those of the general categories" * test::needs_unicode_data()) {
    sample_ranges("extracted/DerivedGeneralCategory.txt", [](CharProperties found, const std::string& category) {
        CHECK(found.mark() == (category[0] == 'M'));
        CHECK(found.space() == (category == "Zs"));
        CHECK(found.control() == (category == "Cc"));
        if (category == "Cn") CHECK(found.script == 0);
    });
}

TEST_CASE("every character has the ISO 15924 tag of its script" * test::needs_unicode_data()) {
    std::map<std::string, glyphcache::Tag> tags;
    for (const Fields& fields : test::unicode_records("PropertyValueAliases.txt")) {
        const std::string& code = fields[1];
        if (fields[0] == "sc") tags[fields[2]] = glyphcache::make_tag({code[0], code[1], code[2], code[3], '\0'});
    }
    tags["Common"] = tags["Inherited"] = 0;
    sample_ranges("Scripts.txt", [&](CharProperties found, const std::string& script) {
        CHECK(script_tag(found.script) == tags.at(script));
        CHECK((found.script == latin_script) == (script == "Latin"));
    });
}

TEST_CASE("invisible characters and variation selectors are known, and their neighbours are not taken for them") {
    for (const char32_t codepoint : std::u32string(U"\u00AD\u200B\u200D\u2060\u3164\uFE0F\uFEFF\U000E0001\U000E0FFF")) {
        CHECK(properties_of(codepoint).ignorable());
    }
    for (const char32_t codepoint : std::u32string(U" \n\u00AC\u00AE\u200A\u2010\u0600\uFFF9\U000E1000")) {
        CHECK_FALSE(properties_of(codepoint).ignorable());
    }
    for (const char32_t codepoint : std::u32string(U"\u180B\uFE00\uFE0F\U000E0100\U000E01EF")) {
        CHECK(properties_of(codepoint).variation_selector());
    }
    for (const char32_t codepoint : std::u32string(U"\u180E\uFE10\U000E01F0")) {
        CHECK_FALSE(properties_of(codepoint).variation_selector());
    }
}

TEST_CASE("Hangul syllables are told apart as HangulSyllableType.txt lists them" * test::needs_unicode_data()) {
    sample_ranges("HangulSyllableType.txt", [](CharProperties found, const std::string& type) {
        CHECK((found.line_break == L::h2) == (type == "LV"));
        CHECK((found.grapheme == GraphemeClass::lvt) == (type == "LVT"));
        CHECK(is_lone_cluster(found) == (type.size() > 1));
    });
}

TEST_CASE("a number past the last codepoint counts as unassigned") {
    for (const char32_t codepoint : {char32_t{0x10FFFF}, char32_t{0x110000}, char32_t{0xFFFFFFFF}}) {
        CHECK(properties_of(codepoint).line_break == L::al);
        CHECK(properties_of(codepoint).script == 0);
    }
}

TEST_CASE("emoji presentation and skin tones are those of emoji-data.txt" * test::needs_unicode_data()) {
    std::set<std::pair<char32_t, std::string>> listed;
    for (const Fields& fields : test::unicode_records("emoji/emoji-data.txt")) {
        for (auto [at, last] = test::range_from_hex(fields[0]); at <= last; ++at) listed.emplace(at, fields[1]);
    }
    REQUIRE(listed.size() > 5000);
    for (const auto& entry : listed) {
        const CharProperties found = properties_of(entry.first);
        CHECK(found.emoji_presentation() == (listed.count({entry.first, "Emoji_Presentation"}) != 0));
        CHECK(found.emoji_modifier() == (listed.count({entry.first, "Emoji_Modifier"}) != 0));
    }
}

TEST_CASE("a character has the scripts that ScriptExtensions.txt lists" * test::needs_unicode_data()) {
    sample_codepoints("ScriptExtensions.txt", [](char32_t codepoint, const std::string& codes) {
        Fields found;
        for (const std::uint8_t script : script_extensions(codepoint)) found.emplace_back(script_codes + 4 * script, 4);
        CHECK(found == test::words_of(codes));
        CHECK(properties_of(codepoint).has_script_extensions());
    });
    sample_codepoints("Scripts.txt", [](char32_t codepoint, const std::string&) {
        CHECK(script_extensions(codepoint).empty() != properties_of(codepoint).has_script_extensions());
    });
}

TEST_CASE("a script's code gives its number") {
    CHECK(script_number("Latn") == latin_script);
    CHECK(script_number("Hira") == properties_of(0x3042).script);
    CHECK(script_number("Qaaa") == 0);
}

TEST_CASE("brackets pair as BidiBrackets.txt says" * test::needs_unicode_data()) {
    const auto bracket = [](char32_t codepoint) { return paired_bracket(codepoint, properties_of(codepoint)); };
    std::set<char32_t> pairs;
    const std::vector<Fields> brackets = test::unicode_records("BidiBrackets.txt");
    for (const Fields& fields : brackets) {
        const PairedBracket found = bracket(test::from_hex(fields[0]));
        CHECK(found.pair != 0);
        CHECK(found.pair == bracket(test::from_hex(fields[1])).pair);
        CHECK(found.opens == (fields[2] == "o"));
        pairs.insert(found.pair);
    }
    CHECK(pairs.size() == brackets.size() / 2 - 1);
    CHECK(bracket(0x2329).pair == bracket(0x3009).pair);
    for (const char32_t other : {U'a', U'<', U'\u00BF', U'\u3002'}) CHECK(bracket(other).pair == 0);
}

TEST_CASE("combining classes are those of DerivedCombiningClass.txt" * test::needs_unicode_data()) {
    sample_codepoints("extracted/DerivedCombiningClass.txt", [](char32_t codepoint, const std::string& value) {
        CHECK(combining_class(codepoint) == std::stoi(value));
    });
}

TEST_CASE("NormalizationTest.txt passes whole for NFC and NFD" * test::needs_unicode_data()) {
    int cases = 0;
    for (const Fields& fields : test::unicode_records("NormalizationTest.txt")) {
        if (fields[0][0] == '@') continue;
        const std::u32string source = test::text_from_hex(fields[0]);
        CHECK_MESSAGE(test::nfc(source) == test::text_from_hex(fields[1]), fields[0]);
        CHECK_MESSAGE(test::nfd(source) == test::text_from_hex(fields[2]), fields[0]);
        ++cases;
    }
    CHECK(cases > 20000);
}

TEST_CASE("the exclusions are Unicode's, and nothing decomposes to more than four" * test::needs_unicode_data()) {
    std::set<char32_t> excluded;
    for (const Fields& fields : test::unicode_records("DerivedNormalizationProps.txt")) {
        if (fields[1] != "Full_Composition_Exclusion") continue;
        for (auto [at, last] = test::range_from_hex(fields[0]); at <= last; ++at) excluded.insert(at);
    }
    for (const Fields& fields : test::unicode_records("UnicodeData.txt")) {
        if (fields[5].empty() || fields[5][0] == '<') continue;
        const char32_t codepoint = test::from_hex(fields[0]);
        const bool is_singleton = test::words_of(fields[5]).size() == 1;
        CHECK(is_excluded_from_composition(codepoint) == (excluded.count(codepoint) != 0 && !is_singleton));
        CHECK(test::nfd({codepoint}).size() <= longest_decomposition);
    }
}

TEST_CASE("singletons never compose, and exclusions say that they are such") {
    CHECK(decompose(0x2126).first == 0x3A9);
    CHECK(decompose(0x2126).second == 0);
    CHECK(compose(0x3A9, 0).codepoint == 0);
    CHECK(compose(0x915, 0x93C).codepoint == 0x958);
    CHECK(compose(0x915, 0x93C).excluded);
    CHECK_FALSE(compose('e', 0x301).excluded);
}

TEST_CASE("what lies just outside the Hangul ranges, or past the last codepoint, neither composes nor decomposes") {
    for (const char32_t codepoint : {0xABFFU, 0xD7A4U, 0x10FFFFU, 0x110000U, 0xFFFFFFFFU}) {
        CHECK(decompose(codepoint).first == 0);
        CHECK(compose(codepoint, 0x11A8).codepoint == 0);
        CHECK(combining_class(codepoint) == 0);
    }
    CHECK(compose(0xAC00, 0x11A7).codepoint == 0);
    CHECK(compose(0xAC00, 0x11C3).codepoint == 0);
    CHECK(compose(0xAC01, 0x11A8).codepoint == 0);
    CHECK(compose(0x1113, 0x1161).codepoint == 0);
    CHECK(compose(0x1100, 0x1176).codepoint == 0);
}

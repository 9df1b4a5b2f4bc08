// Character properties, grapheme clusters and line breaks, against the Unicode Character Database.
#include <glyphcache/core/grapheme_breaks.hpp>
#include <glyphcache/core/line_breaks.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using namespace glyphcache::detail;

namespace {

using Characters = std::vector<CharProperties>;
using Fields = std::vector<std::string>;
using L = LineBreakClass;

std::ifstream open_data(const std::string& name) {
    const char* folder = std::getenv("GLYPHCACHE_UNICODE_DIR");
    std::ifstream file(std::string(folder ? folder : "/usr/share/unicode") + "/" + name);
    REQUIRE_MESSAGE(file.is_open(), name, " is missing: install unicode-data, or set GLYPHCACHE_UNICODE_DIR");
    return file;
}

/// Rules and properties change with each version, so another version's files prove nothing.
bool data_matches_tables() {
    std::string title;
    std::getline(open_data("LineBreak.txt"), title);
    if (title == std::string("# LineBreak-") + unicode_version + ".txt") return true;
    MESSAGE("skipped: the tables are of Unicode ", std::string(unicode_version), ", and the installed data is ", title);
    return false;
}

std::vector<Fields> read_records(const std::string& name) {
    std::vector<Fields> records;
    std::ifstream file = open_data(name);
    for (std::string line; std::getline(file, line);) {
        std::replace(line.begin(), line.end(), ';', ' ');
        std::istringstream words(line.substr(0, line.find('#')));
        Fields fields;
        for (std::string word; words >> word;) fields.push_back(word);
        if (!fields.empty()) records.push_back(fields);
    }
    return records;
}

char32_t from_hex(const std::string& digits) { return static_cast<char32_t>(std::stoul(digits, nullptr, 16)); }

/// Visits both ends and the middle of every range in a property file.
template <class Visit> void sample_ranges(const std::string& name, Visit visit) {
    for (const Fields& fields : read_records(name)) {
        const char32_t first = from_hex(fields[0]);
        const char32_t last = from_hex(fields[0].substr(fields[0].rfind('.') + 1));
        for (const char32_t codepoint : {first, static_cast<char32_t>((first + last) / 2), last}) {
            INFO(name, " ", fields[0]);
            visit(properties_of(codepoint), fields[1]);
        }
    }
}

Characters characters_of(const std::u32string& text) {
    Characters characters;
    for (const char32_t codepoint : text) characters.push_back(properties_of(codepoint));
    return characters;
}

/// A character for each position: x for prohibited, / for allowed and ! for mandatory.
std::string line_breaks(const Characters& text) {
    std::vector<Break> before(text.size());
    find_line_breaks(text, before);
    std::string marks;
    for (const Break kind : before) marks += "x/!"[static_cast<int>(kind)];
    return marks;
}

std::string cluster_starts(const Characters& text) {
    GraphemeBreaker breaker;
    std::string marks;
    for (const CharProperties character : text) marks += breaker.starts_cluster(character) ? '/' : 'x';
    return marks;
}

void run_conformance(const std::string& name, std::size_t at_least, std::string (*find)(const Characters&)) {
    const std::vector<Fields> cases = read_records(name);
    REQUIRE(cases.size() >= at_least);
    for (const Fields& fields : cases) {
        std::u32string text;
        std::string expected;
        std::string shown;
        for (std::size_t i = 0; i + 1 < fields.size(); i += 2) {
            expected += fields[i] == "\xC3\xB7" ? '/' : 'x';
            text += from_hex(fields[i + 1]);
            shown += fields[i + 1] + " ";
        }
        std::string found = find(characters_of(text));
        std::replace(found.begin(), found.end(), '!', '/');
        CHECK_MESSAGE(found == expected, shown);
    }
}

bool is(L kind, std::initializer_list<L> kinds) { return std::find(kinds.begin(), kinds.end(), kind) != kinds.end(); }

/// LB21 to LB30b, between text[at - 1] and text[at]. The text has no marks, and a space at each end.
bool later_rules_join(const std::vector<L>& text, std::size_t at) {
    const L a = text[at - 1];
    const L b = text[at];
    const auto pair = [&](std::initializer_list<L> left, std::initializer_list<L> right) {
        return is(a, left) && is(b, right);
    };
    const auto number_ends_at = [&](std::size_t i) {
        while (is(text[i], {L::sy, L::is})) --i;
        return text[i] == L::nu;
    };
    std::size_t indicators = 0;
    while (text[at - 1 - indicators] == L::ri) ++indicators;
    return is(b, {L::ba, L::hy, L::ns, L::in}) || a == L::bb || (is(a, {L::hy, L::ba}) && text[at - 2] == L::hl) ||
           pair({L::sy}, {L::hl}) || pair({L::al, L::hl}, {L::nu, L::pr, L::po, L::al, L::hl, L::op}) ||
           pair({L::nu}, {L::al, L::hl, L::op}) || pair({L::pr, L::po}, {L::al, L::hl, L::nu}) ||
           pair({L::pr}, {L::id, L::id_reserved, L::eb, L::em, L::jl, L::jv, L::jt, L::h2, L::h3}) ||
           pair({L::id, L::id_reserved, L::eb, L::em, L::jl, L::jv, L::jt, L::h2, L::h3}, {L::po}) ||
           (pair({L::pr, L::po}, {L::op, L::op_wide}) && text[at + 1] == L::nu) || pair({L::hy}, {L::nu}) ||
           (b == L::nu && number_ends_at(at - 1)) ||
           (is(b, {L::po, L::pr}) && number_ends_at(is(a, {L::cl, L::cp}) ? at - 2 : at - 1)) ||
           pair({L::jl}, {L::jl, L::jv, L::h2, L::h3}) || pair({L::jv, L::h2}, {L::jv, L::jt}) ||
           pair({L::jt, L::h3}, {L::jt}) || pair({L::is}, {L::al, L::hl}) || pair({L::cp}, {L::al, L::hl, L::nu}) ||
           (b == L::ri && indicators % 2 == 1) || pair({L::eb, L::id_reserved}, {L::em});
}

/// The rules of UAX #14 one after another, looking back through the text as they are worded.
char break_by_the_book(const std::vector<L>& text, std::size_t at, bool after_joiner) {
    const L a = text[at - 1];
    const L b = text[at];
    std::size_t word = at - 1;
    while (word > 0 && text[word] == L::sp) --word;
    const L before_spaces = text[word];
    if (a == L::cr && b == L::lf) return 'x';
    if (is(a, {L::bk, L::cr, L::lf, L::nl})) return '!';
    if (is(b, {L::bk, L::cr, L::lf, L::nl, L::sp, L::zw})) return 'x';
    if (before_spaces == L::zw) return '/';
    if (after_joiner || is(a, {L::wj, L::gl}) || (b == L::gl && !is(a, {L::sp, L::ba, L::hy}))) return 'x';
    if (is(b, {L::wj, L::cl, L::cp, L::ex, L::is, L::sy}) || is(before_spaces, {L::op, L::op_wide})) return 'x';
    if (before_spaces == L::qu && is(b, {L::op, L::op_wide})) return 'x';
    if ((is(before_spaces, {L::cl, L::cp}) && b == L::ns) || (before_spaces == L::b2 && b == L::b2)) return 'x';
    if (a == L::sp) return '/';
    if (a == L::qu || b == L::qu) return 'x';
    return a != L::cb && b != L::cb && later_rules_join(text, at) ? 'x' : '/';
}

std::string line_breaks_by_the_book(const Characters& text) {
    std::vector<L> bases{L::sp};
    std::vector<std::size_t> origins{0};
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_mark = is(text[i].line_break, {L::cm, L::zwj});
        if (is_mark && !is(bases.back(), {L::bk, L::cr, L::lf, L::nl, L::sp, L::zw})) continue;
        bases.push_back(is_mark ? L::al : text[i].line_break);
        origins.push_back(i);
    }
    bases.push_back(L::sp);
    std::string marks(text.size(), 'x');
    for (std::size_t at = 2; at < origins.size(); ++at) {
        marks[origins[at]] = break_by_the_book(bases, at, text[origins[at] - 1].line_break == L::zwj);
    }
    return marks;
}

} // namespace

TEST_CASE("LineBreakTest.txt passes whole") {
    if (data_matches_tables()) run_conformance("auxiliary/LineBreakTest.txt", 7000, line_breaks);
}

TEST_CASE("GraphemeBreakTest.txt passes whole") {
    if (data_matches_tables()) run_conformance("auxiliary/GraphemeBreakTest.txt", 600, cluster_starts);
}

TEST_CASE("marks, spaces and controls are those of the general categories") {
    if (!data_matches_tables()) return;
    sample_ranges("extracted/DerivedGeneralCategory.txt", [](CharProperties found, const std::string& category) {
        CHECK(found.mark() == (category[0] == 'M'));
        CHECK(found.space() == (category == "Zs"));
        CHECK(found.control() == (category == "Cc"));
        if (category == "Cn") CHECK(found.script == 0);
    });
}

TEST_CASE("every character has the ISO 15924 tag of its script") {
    if (!data_matches_tables()) return;
    std::map<std::string, glyphcache::Tag> tags;
    for (const Fields& fields : read_records("PropertyValueAliases.txt")) {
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

TEST_CASE("Hangul syllables are told apart as HangulSyllableType.txt lists them") {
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

TEST_CASE("letters, ideographs and emoji stand alone, and what can join a neighbour does not") {
    for (const CharProperties character : characters_of(U"a \u6F22\uAC00\uAC01\U0001F600")) {
        CHECK(is_lone_cluster(character));
    }
    for (const CharProperties character : characters_of(U"\r\n\t\u0301\u200D\u0903\u0600\u1100\U0001F1E6")) {
        CHECK_FALSE(is_lone_cluster(character));
    }
}

TEST_CASE("emoji join through one joiner, but not through two or through a joiner and a mark") {
    CHECK(cluster_starts(characters_of(U"\U0001F468\uFE0F\u200D\U0001F469")) == "/xxx");
    CHECK(cluster_starts(characters_of(U"\U0001F468\u200D\u200D\U0001F469")) == "/xx/");
    CHECK(cluster_starts(characters_of(U"\U0001F468\u200D\uFE0F\U0001F469")) == "/xx/");
}

TEST_CASE("LF, CR and CRLF each force one break") {
    CHECK(line_breaks(characters_of(U"a\nb\rc\r\nd e\n\n")) == "xx!x!xx!x/x!");
    CHECK(line_breaks({}).empty());
}

TEST_CASE("random texts break where the rules, applied one by one, say") {
    std::mt19937 random(14);
    const auto any_class = [&] { return static_cast<L>(random() % (static_cast<unsigned>(L::id_reserved) + 1)); };
    for (int round = 0; round < 30000; ++round) {
        // Few classes in each text, so that long contexts come up.
        const L alphabet[] = {L::sp, L::nu, L::cm, any_class(), any_class(), any_class(), any_class()};
        Characters text(12);
        std::string shown;
        for (CharProperties& character : text) {
            character.line_break = alphabet[random() % 7];
            shown += std::to_string(static_cast<int>(character.line_break)) + " ";
        }
        REQUIRE_MESSAGE(line_breaks(text) == line_breaks_by_the_book(text), shown);
    }
}

TEST_CASE("a rule reaches across any number of spaces or marks") {
    const std::size_t run = 200000;
    const auto breaks_in = [](const std::u32string& head, char32_t filler, const std::u32string& tail) {
        Characters text = characters_of(head + tail);
        text.insert(text.begin() + static_cast<std::ptrdiff_t>(head.size()), run, properties_of(filler));
        return line_breaks(text).find('/');
    };
    CHECK(breaks_in(U"(", U' ', U"a") == std::string::npos);
    CHECK(breaks_in(U"a", U' ', U"a") == run + 1);
    CHECK(breaks_in(U"$(", U'\u0301', U"1") == std::string::npos);
    CHECK(breaks_in(U"$(", U'\u0301', U"a") == 1);
}

// Grapheme clusters, words and line breaks, against Unicode's test files and the wording of its rules.
#include "support/unicode_data.hpp"

#include <glyphcache/core/grapheme_breaks.hpp>
#include <glyphcache/core/line_breaks.hpp>
#include <glyphcache/core/word_breaks.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

using namespace glyphcache::detail;

namespace {

using Characters = std::vector<CharProperties>;
using test::Fields;
using L = LineBreakClass;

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

/// Walks the text forwards and backwards in UTF-8, which must agree with asking about each character in UTF-32.
std::string word_starts(const std::u32string& text) {
    std::string marks;
    std::string bytes;
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < text.size(); ++at) {
        marks += WordBreaker(text).is_boundary(at) ? '/' : 'x';
        if (marks.back() == '/') starts.push_back(bytes.size());
        char encoded[4];
        bytes.append(encoded, encode_utf8(text[at], encoded));
    }
    starts.push_back(bytes.size());
    for (std::size_t index = 1; index < starts.size(); ++index) {
        CHECK(WordBreaker(bytes).boundary_after(starts[index - 1]) == starts[index]);
        CHECK(WordBreaker(bytes).boundary_before(starts[index]) == starts[index - 1]);
    }
    return marks;
}

template <class Text>
void run_conformance(const std::string& name, std::size_t at_least, std::string (*find)(const Text&)) {
    const std::vector<Fields> cases = test::unicode_records(name);
    REQUIRE(cases.size() >= at_least);
    for (const Fields& line : cases) {
        const Fields fields = test::words_of(line[0]);
        std::u32string text;
        std::string expected;
        for (std::size_t i = 0; i + 1 < fields.size(); i += 2) {
            expected += fields[i] == "\xC3\xB7" ? '/' : 'x';
            text += test::from_hex(fields[i + 1]);
        }
        std::string found;
        if constexpr (std::is_same_v<Text, Characters>)
            found = find(characters_of(text));
        else
            found = find(text);
        std::replace(found.begin(), found.end(), '!', '/');
        CHECK_MESSAGE(found == expected, line[0]);
    }
}

bool is(L kind, std::initializer_list<L> kinds) { return std::find(kinds.begin(), kinds.end(), kind) != kinds.end(); }

bool is_letter(L kind) { return is(kind, {L::al, L::al_reserved, L::hl, L::dotted_circle}); }
bool is_aksara(L kind) { return is(kind, {L::ak, L::as, L::dotted_circle}); }
bool is_quote(L kind) { return is(kind, {L::qu, L::qu_initial, L::qu_final}); }
bool is_opener(L kind) { return is(kind, {L::op, L::op_wide}); }
bool is_gap(L kind) { return is(kind, {L::bk, L::cr, L::lf, L::nl, L::sp, L::zw}); }

/// LB21 to LB30b, between text[at - 1] and text[at]. The text has no marks, and spaces at each end.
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
    const bool hyphens = is(b, {L::ba, L::hh, L::hy, L::ns, L::in}) || a == L::bb || pair({L::sy}, {L::hl}) ||
                         (is(a, {L::hy, L::hh}) && text[at - 2] == L::hl && b != L::hl);
    const bool words = (is_letter(a) && (is_letter(b) || is(b, {L::nu, L::pr, L::po, L::op}))) ||
                       (is(a, {L::nu, L::pr, L::po, L::is, L::cp}) && is_letter(b)) || pair({L::nu}, {L::op});
    const bool numbers =
        pair({L::pr, L::po, L::hy, L::is, L::cp}, {L::nu}) || (b == L::nu && number_ends_at(at - 1)) ||
        (is(a, {L::pr, L::po}) && is_opener(b) && text[text[at + 1] == L::is ? at + 2 : at + 1] == L::nu) ||
        (is(b, {L::po, L::pr}) && number_ends_at(is(a, {L::cl, L::cp}) ? at - 2 : at - 1));
    const bool east_asian = pair({L::pr}, {L::id, L::id_reserved, L::eb, L::em, L::jl, L::jv, L::jt, L::h2, L::h3}) ||
                            pair({L::id, L::id_reserved, L::eb, L::em, L::jl, L::jv, L::jt, L::h2, L::h3}, {L::po}) ||
                            pair({L::jl}, {L::jl, L::jv, L::h2, L::h3}) || pair({L::jv, L::h2}, {L::jv, L::jt}) ||
                            pair({L::jt, L::h3}, {L::jt});
    const bool syllables = (a == L::ap && is_aksara(b)) || (is_aksara(a) && is(b, {L::vf, L::vi})) ||
                           (is_aksara(text[at - 2]) && pair({L::vi}, {L::ak, L::dotted_circle})) ||
                           (is_aksara(a) && is_aksara(b) && text[at + 1] == L::vf);
    const bool emoji = (b == L::ri && indicators % 2 == 1) || pair({L::eb, L::al_reserved, L::id_reserved}, {L::em});
    return hyphens || words || numbers || east_asian || syllables || emoji;
}

/// The rules of UAX #14 one after another, looking back through the text as they are worded.
char break_by_the_book(const std::vector<L>& text, const std::vector<bool>& wide, std::size_t at, bool after_joiner) {
    const L a = text[at - 1];
    const L b = text[at];
    const L c = text[at + 1];
    std::size_t word = at - 1;
    while (word > 1 && text[word] == L::sp) --word;
    const L before_spaces = text[word];
    const L earlier = text[word - 1];
    if (a == L::cr && b == L::lf) return 'x';
    if (is(a, {L::bk, L::cr, L::lf, L::nl})) return '!';
    if (is_gap(b)) return 'x';
    if (before_spaces == L::zw) return '/';
    if (after_joiner || is(a, {L::wj, L::gl}) || (b == L::gl && !is(a, {L::sp, L::ba, L::hy, L::hh}))) return 'x';
    if (is(b, {L::wj, L::cl, L::cp, L::ex, L::sy}) || is_opener(before_spaces)) return 'x';
    if (before_spaces == L::qu_initial &&
        (is_gap(earlier) || is_opener(earlier) || is_quote(earlier) || earlier == L::gl))
        return 'x';
    if (b == L::qu_final && (is_gap(c) || is_quote(c) || is(c, {L::gl, L::wj, L::cl, L::cp, L::ex, L::is, L::sy})))
        return 'x';
    if (b == L::is) return a == L::sp && c == L::nu ? '/' : 'x';
    if ((is(before_spaces, {L::cl, L::cp}) && b == L::ns) || (before_spaces == L::b2 && b == L::b2)) return 'x';
    if (a == L::sp) return '/';
    if (is(b, {L::qu, L::qu_final}) || is(a, {L::qu, L::qu_initial})) return 'x';
    if ((is_quote(b) && !(wide[at - 1] && wide[at + 1])) || (is_quote(a) && !(wide[at - 2] && wide[at]))) return 'x';
    if (a == L::cb || b == L::cb) return '/';
    if ((is_gap(earlier) || is(earlier, {L::cb, L::gl})) && is(a, {L::hy, L::hh}) && is_letter(b)) return 'x';
    return later_rules_join(text, at) ? 'x' : '/';
}

std::string line_breaks_by_the_book(const Characters& text) {
    std::vector<L> bases{L::sp, L::sp};
    std::vector<bool> wide{false, false};
    std::vector<std::size_t> origins{0, 0};
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_mark = is(text[i].line_break, {L::cm, L::zwj});
        if (is_mark && !is_gap(bases.back())) continue;
        bases.push_back(is_mark ? L::al : text[i].line_break);
        wide.push_back(!is_mark && text[i].east_asian());
        origins.push_back(i);
    }
    bases.push_back(L::sp);
    wide.push_back(false);
    std::string marks(text.size(), 'x');
    for (std::size_t at = 3; at < origins.size(); ++at) {
        marks[origins[at]] = break_by_the_book(bases, wide, at, text[origins[at] - 1].line_break == L::zwj);
    }
    return marks;
}

/// Texts of a dozen characters, each from few classes, so that long contexts come up.
template <class Visit> void visit_random_texts(int count, Visit visit) {
    std::mt19937 random(14);
    const auto any = [&] { return static_cast<L>(random() % (static_cast<unsigned>(L::id_reserved) + 1)); };
    const L themes[][3] = {{L::sp, L::nu, L::cm},         {L::pr, L::op, L::nu},       {L::is, L::nu, L::sp},
                           {L::sp, L::qu_initial, L::cm}, {L::qu_final, L::id, L::sp}, {L::ak, L::vi, L::vf},
                           {L::hy, L::hl, L::hh},         {L::po, L::is, L::nu}};
    const std::uint8_t east_asian = properties_of(0x6F22).flags;
    const char* rounds = std::getenv("GLYPHCACHE_BREAK_ROUNDS");
    for (int round = rounds ? std::stoi(rounds) : count; round > 0; --round) {
        const L* theme = themes[random() % std::size(themes)];
        const L alphabet[] = {theme[0], theme[1], theme[2], any(), any(), any()};
        Characters text(12);
        std::string shown;
        for (CharProperties& character : text) {
            character.line_break = alphabet[random() % std::size(alphabet)];
            if (!is_gap(character.line_break) && random() % 2 == 0) character.flags = east_asian;
            shown += std::to_string(static_cast<int>(character.line_break)) + (character.flags != 0 ? "w " : " ");
        }
        INFO(shown);
        visit(text);
    }
}

} // namespace

TEST_CASE("LineBreakTest.txt passes whole" * test::needs_unicode_data()) {
    run_conformance("auxiliary/LineBreakTest.txt", 19000, line_breaks);
}

TEST_CASE("GraphemeBreakTest.txt passes whole" * test::needs_unicode_data()) {
    run_conformance("auxiliary/GraphemeBreakTest.txt", 700, cluster_starts);
}

TEST_CASE("every emoji that Unicode lists is one cluster, and no line ends inside it" * test::needs_unicode_data()) {
    const std::vector<Fields> emoji = test::unicode_records("emoji/emoji-test.txt");
    REQUIRE(emoji.size() > 5000);
    for (const Fields& fields : emoji) {
        const Characters text = characters_of(test::text_from_hex(fields[0]));
        CHECK_MESSAGE(cluster_starts(text).rfind('/') == 0, fields[0]);
        CHECK_MESSAGE(line_breaks(text) == std::string(text.size(), 'x'), fields[0]);
    }
}

TEST_CASE("French quotation marks stay with their words across the spaces") {
    CHECK(line_breaks(characters_of(U"dit \u00AB oui \u00BB hier")) == "xxxx/xxxxxxx/xxx");
}

TEST_CASE("a hyphen that begins a word stays with it") {
    CHECK(line_breaks(characters_of(U"the -v a-b")) == "xxxx/xx/x/");
}

TEST_CASE("an Indic conjunct is one cluster, unless a non-joiner parts it") {
    CHECK(cluster_starts(characters_of(U"\u0938\u094D\u0915\u094D\u0930\u0940\u0928")) == "/xxxxx/");
    CHECK(cluster_starts(characters_of(U"\u0915\u094D\u200C\u0937")) == "/xx/");
}

TEST_CASE("two lone characters are parted whatever came before") {
    std::mt19937 random(29);
    for (int round = 0; round < 2000; ++round) {
        Characters text(12);
        for (CharProperties& character : text)
            character.grapheme = static_cast<GraphemeClass>(random() % (static_cast<unsigned>(GraphemeClass::zwj) + 1));
        const std::string starts = cluster_starts(text);
        for (std::size_t at = 1; at < text.size(); ++at) {
            if (!is_lone_cluster(text[at - 1]) || !is_lone_cluster(text[at])) continue;
            // A breaker that starts afresh there gives the same clusters.
            REQUIRE(starts.substr(at) == cluster_starts(Characters(text.data() + at, text.data() + text.size())));
        }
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
    visit_random_texts(5000,
                       [](const Characters& text) { REQUIRE(line_breaks(text) == line_breaks_by_the_book(text)); });
}

TEST_CASE("a window from a restart to the lookahead's end has the breaks of the whole text") {
    int windows = 0;
    visit_random_texts(3000, [&](const Characters& text) {
        const std::string whole = line_breaks(text);
        for (std::size_t at = 1; at < text.size(); ++at) {
            std::size_t begin = at - 1;
            while (begin > 0 && !restarts_line_breaks(text[begin])) --begin;
            std::size_t end = at + 1;
            for (int read = 0; read < line_break_lookahead && end < text.size(); ++end)
                read += is_skipped_by_line_breaks(text[end]) ? 0 : 1;
            windows += begin > 0 && end < text.size() ? 1 : 0;
            REQUIRE(line_breaks(Characters(text.data() + begin, text.data() + end))[at - begin] == whole[at]);
        }
    });
    CHECK(windows > 5000);
    CHECK(line_breaks(characters_of(U"$(.5")) == "xxxx"); // the furthest that any rule reads
    CHECK(line_breaks(characters_of(U"$(.")) == "x/x");
}

TEST_CASE("line breaking restarts at letters, digits, ideographs, kana and Hangul syllables") {
    for (const CharProperties character :
         characters_of(U"aZ7\u0436\u05D0\u0628\u0915\u0E01\u6F22\u3042\u30C3\uAC00\uD55C"))
        CHECK(restarts_line_breaks(character));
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

TEST_CASE("WordBreakTest.txt passes whole" * test::needs_unicode_data()) {
    run_conformance("auxiliary/WordBreakTest.txt", 1900, word_starts);
}

TEST_CASE("the wide characters are those that EastAsianWidth.txt calls W or F" * test::needs_unicode_data()) {
    for (const Fields& record : test::unicode_records("EastAsianWidth.txt")) {
        const auto [first, last] = test::range_from_hex(record[0]);
        for (const char32_t codepoint : {first, last})
            CHECK_MESSAGE(is_east_asian_wide(codepoint) == (record[1] == "W" || record[1] == "F"), record[0]);
    }
}

// Widths in a console's columns, against the Unicode Character Database.
#include "support/unicode_data.hpp"

#include <glyphcache/glyphcache.hpp>

#include <functional>

namespace {

namespace gc = glyphcache;

/// Calls `found(first, last, value)` for each line of a file of properties.
void for_each_range(const char* file, const std::function<void(char32_t, char32_t, const std::string&)>& found) {
    for (const test::Fields& fields : test::unicode_records(file)) {
        const auto [first, last] = test::range_from_hex(fields[0]);
        found(first, last, fields[1]);
    }
}

TEST_CASE("every character has the columns that its East Asian width and category give" * test::needs_unicode_data()) {
    constexpr std::uint8_t unassigned = 9;
    std::vector<std::uint8_t> columns(0x110000, 1);
    const auto set = [&](char32_t first, char32_t last, std::uint8_t value) {
        std::fill_n(&columns[first], last - first + 1, value);
    };
    for_each_range("DerivedCoreProperties.txt", [&](char32_t first, char32_t last, const std::string& value) {
        if (value == "Default_Ignorable_Code_Point") set(first, last, 0);
    });
    for_each_range("auxiliary/GraphemeBreakProperty.txt", [&](char32_t first, char32_t last, const std::string& value) {
        if (value == "Control" || value == "CR" || value == "LF") set(first, last, 0);
    });
    for_each_range("EastAsianWidth.txt", [&](char32_t first, char32_t last, const std::string& value) {
        if (value == "W" || value == "F") set(first, last, 2);
    });
    for_each_range("extracted/DerivedGeneralCategory.txt",
                   [&](char32_t first, char32_t last, const std::string& value) {
                       if (value == "Mn" || value == "Me") set(first, last, 0);
                       if (value == "Cn" || value == "Cs" || (value == "Co" && first > 0xFFFF))
                           set(first, last, unassigned);
                   });

    std::size_t counts[3] = {};
    std::ostringstream wrong;
    for (char32_t codepoint = 0; codepoint < columns.size(); ++codepoint) {
        const std::uint8_t expected = columns[codepoint];
        if (expected == unassigned) continue;
        ++counts[expected];
        if (gc::columns_of({&codepoint, 1}) != expected) wrong << std::hex << unsigned{codepoint} << ' ';
    }
    CHECK(wrong.str() == "");
    CHECK(counts[0] > 2000);
    CHECK(counts[1] > 30000);
    CHECK(counts[2] > 100000);
}

TEST_CASE("every fully qualified emoji is one cluster of two columns" * test::needs_unicode_data()) {
    std::size_t count = 0;
    std::string wrong;
    for (const test::Fields& fields : test::unicode_records("emoji/emoji-test.txt")) {
        if (fields[1] != "fully-qualified") continue;
        const std::u32string emoji = test::text_from_hex(fields[0]);
        std::size_t end = 0;
        gc::next_cluster(emoji, end);
        if (end != emoji.size() || gc::columns_of(emoji) != 2) wrong += fields[0] + "; ";
        ++count;
    }
    CHECK(wrong == "");
    CHECK(count > 3500);
}

TEST_CASE("a cluster takes at most two columns, and a text the sum of its clusters'") {
    CHECK(gc::columns_of("") == 0);
    CHECK(gc::columns_of("e\u0301\u0323") == 1);
    CHECK(gc::columns_of("\u0301") == 0);
    CHECK(gc::columns_of("\u1112\u1161\u11AB") == 2); // 한, in its three parts
    CHECK(gc::columns_of("\uFF76\uFF9E") == 2);       // a half-width kana and its voicing mark
    CHECK(gc::columns_of("\u0915\u093F") == 2);       // a spacing vowel sign
    CHECK(gc::columns_of("\u2764") == 1);
    CHECK(gc::columns_of("\u2764\uFE0E") == 1);
    CHECK(gc::columns_of("\u2764\uFE0F") == 2);
    CHECK(gc::columns_of("a\uFE0F") == 1);
    CHECK(gc::columns_of("\U0010FFFD") == 1);
    CHECK(gc::columns_of("\U0003FFFD") == 2); // not assigned yet, in a plane of ideographs
    CHECK(gc::columns_of("a\xFF\xFE") == 3);  // each bad byte is U+FFFD
    CHECK(gc::columns_of("a漢\t👍🏽\r\n") == 5);
    CHECK(gc::columns_of(u"a漢\t👍🏽\r\n") == 5);
    CHECK(gc::columns_of(U"a漢\t👍🏽\r\n") == 5);
}

TEST_CASE("next_cluster walks a text in its own units, and gives nothing at or past its end") {
    const std::u16string text = u"e\u0301🇯🇵🇫🇷\r\nx";
    std::vector<std::u16string> clusters;
    std::size_t offset = 0;
    while (offset < text.size()) {
        const gc::TextView cluster = gc::next_cluster(text, offset);
        clusters.emplace_back(static_cast<const char16_t*>(cluster.data()), cluster.size());
    }
    CHECK(clusters == std::vector<std::u16string>{u"e\u0301", u"🇯🇵", u"🇫🇷", u"\r\n", u"x"});
    CHECK(gc::next_cluster(text, offset).empty());
    offset = 1000;
    CHECK(gc::next_cluster(text, offset).empty());
}

} // namespace

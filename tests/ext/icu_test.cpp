// Line breaks from ICU's dictionaries. The sentences are ours, and model-translated.
#include "support/ruled_text.hpp"

#include <glyphcache/ext/icu.hpp>

namespace {

namespace gc = glyphcache;
using test::Lengths;
using test::Lines;
using test::must;
using test::RuledText;
using test::with_and_without_shaper;

std::string joined(const Lines& words) {
    std::string text;
    for (const std::string& word : words) text += word;
    return text;
}

TEST_CASE("Thai, Lao, Khmer and Burmese wrap between their words") {
    const Lines sentences[] = {{"แมว", "กิน", "ปลา"}, {"ແມວ", "ກິນ", "ປາ"}, {"ឆ្មា", "ស៊ី", "ត្រី"}, {"ကြောင်", "ငါး", "စား"}};
    with_and_without_shaper([&](RuledText& ruled) {
        const gc::Style narrow = ruled.wrapped(1).breaks(gc::Breaks::whole_words);
        for (const Lines& words : sentences) CHECK(ruled.lines(joined(words), narrow).size() == 1);
        must(gc::use_icu_breaks(ruled.cache.fonts()));
        for (const Lines& words : sentences) CHECK(ruled.lines(joined(words), narrow) == words);
    });
}

TEST_CASE("Thai in a real font wraps with no word broken, and is justified between its words") {
    with_and_without_shaper([](RuledText& ruled) {
        const gc::Style style = ruled.wrapped(45).font(test::load(ruled.cache.fonts(), test::noto("SansThai")));
        CHECK(ruled.set("แมวกินปลาแมวกินปลา", style).word_broken);
        must(gc::use_icu_breaks(ruled.cache.fonts()));
        CHECK_FALSE(ruled.set("แมวกินปลาแมวกินปลา", style).word_broken);

        CHECK(ruled.pens("แมวปลาแมว", ruled.wrapped(80).align(gc::Align::justify)) == Lengths{0, 10, 20, 50, 60, 70});
    });
}

TEST_CASE("a long paragraph, among other scripts and in UTF-16, breaks where ICU's own iterator says") {
    std::u16string text;
    while (text.size() < 1500) text += u"ผู้ดูแลประภาคารไม่ได้เห็นเรือ (HP 100) มาสิบเอ็ดสัปดาห์แล้ว😀น้ำมัน ";
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator* iterator = ubrk_open(UBRK_LINE, "th", text.data(), static_cast<std::int32_t>(text.size()), &status);
    test::List<std::size_t> expected;
    for (std::int32_t at = ubrk_next(iterator); at != UBRK_DONE; at = ubrk_next(iterator))
        expected.push_back(static_cast<std::size_t>(at));
    ubrk_close(iterator);

    RuledText ruled;
    must(gc::use_icu_breaks(ruled.cache.fonts()));
    test::List<std::size_t> ends;
    const std::size_t lines = ruled.set(text, ruled.wrapped(1).breaks(gc::Breaks::whole_words)).lines;
    for (std::size_t line = 0; line < lines; ++line) ends.push_back(ruled.layout.line(line).end);
    CHECK(ends == expected);
}

TEST_CASE("it adds no break to text that needs no dictionary") {
    gc::IcuBreaks breaks = must(gc::IcuBreaks::open());
    const std::u32string text = U"one two-three 漢字 ก";
    bool before[32] = {};
    breaks({text.data(), text.size()}, {before, text.size()});
    CHECK(std::count(std::begin(before), std::end(before), true) == 0);
}

} // namespace

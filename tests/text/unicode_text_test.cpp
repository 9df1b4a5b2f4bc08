// Unicode's breaks, clusters and control characters as a program sees them, through TextLayout and real fonts.
#include "support/scene.hpp"

#include <glyphcache/core/line_breaks.hpp>

#include <doctest/doctest.h>

#include <random>
#include <string>
#include <vector>

namespace {

namespace gc = glyphcache;
using test::must;

struct Typeset {
    /// The lines, without the spaces that hang after them, and with a bar between each two.
    std::string lines(const std::string& text, float width) {
        must(layout.lay_out(fonts, text, gc::Style(font, 32).wrap(width)));
        std::string shown;
        for (std::size_t index = 0; index < layout.metrics().lines; ++index) {
            const gc::TextLine line = layout.line(index);
            shown += (index == 0 ? "" : "|") + text.substr(line.begin, line.end - line.begin);
            shown.erase(shown.find_last_not_of(' ') + 1);
        }
        return shown;
    }

    float width_of(gc::TextView text) { return must(gc::measure(fonts, text, gc::Style(font, 32))).width; }

    gc::Fonts fonts;
    gc::Font font = test::load(fonts, test::dejavu_sans());
    gc::TextLayout layout;
};

} // namespace

TEST_CASE_FIXTURE(Typeset, "no line begins with a closing guillemet, or ends with an opening one") {
    const std::string text = "Il dit \u00AB oui \u00BB hier";
    CHECK(lines(text, width_of("Il dit \u00AB oui") + 1) == "Il dit|\u00AB oui \u00BB|hier");
    CHECK(lines(text, width_of("\u00AB oui \u00BB") + 1) == "Il dit|\u00AB oui \u00BB|hier");
}

TEST_CASE_FIXTURE(Typeset, "no line ends with the hyphen that begins a word") {
    CHECK(lines("use the -verbose flag", width_of("-verbose") + 1) == "use the|-verbose|flag");
    CHECK(lines("a non-verbose flag", width_of("-verbose") + 1) == "a non-|verbose|flag");
}

TEST_CASE_FIXTURE(Typeset, "a line that has a break opportunity ends at one that the whole paragraph has") {
    const std::u32string alphabet =
        U"ab1  -\u2010.,()$%\u00AB\u00BB\u201C\u201D\"\u05D0\u6F22\u3002\u0305\u00A0\u2014/";
    std::mt19937 random(18);
    int wraps = 0;
    for (int round = 0; round < 500; ++round) {
        std::u32string text = U"a";
        while (text.size() < 40) text += alphabet[random() % alphabet.size()];
        std::vector<gc::detail::CharProperties> characters;
        for (const char32_t codepoint : text) characters.push_back(gc::detail::properties_of(codepoint));
        std::vector<gc::detail::Break> breaks(text.size());
        gc::detail::find_line_breaks(characters, breaks);
        must(layout.lay_out(fonts, text, gc::Style(font, 10).wrap(static_cast<float>(40 + random() % 80))));
        for (std::size_t index = 1; index < layout.metrics().lines; ++index) {
            const std::size_t begin = layout.line(index).begin;
            bool had_opportunity = false;
            for (std::size_t at = layout.line(index - 1).begin + 1; at < begin; ++at)
                had_opportunity |= breaks[at] != gc::detail::Break::prohibited && !characters[at].mark();
            if (had_opportunity) REQUIRE(breaks[begin] == gc::detail::Break::allowed);
            wraps += had_opportunity ? 1 : 0;
        }
    }
    CHECK(wraps > 500);
}

TEST_CASE_FIXTURE(Typeset, "a caret steps over a Devanagari conjunct") {
    const gc::Font devanagari = test::load(fonts, test::noto("SansDevanagari"));
    must(layout.lay_out(fonts, U"\u0938\u094D\u0915\u094D\u0930\u0940\u0928", gc::Style(devanagari, 32)));
    CHECK(layout.cluster_count() == 2);
    CHECK(layout.next_offset(0) == 6);
    CHECK(layout.previous_offset(6) == 0);
}

TEST_CASE_FIXTURE(Typeset, "a control character other than a tab ends the line or does nothing") {
    const std::u32string line_ends = U"\n\v\f\r\u0085\u2028\u2029";
    std::u32string controls = U"\u2028\u2029";
    for (char32_t codepoint = 0; codepoint < 0xA0; ++codepoint) {
        if ((codepoint < 0x20 && codepoint != '\t') || codepoint >= 0x7F) controls += codepoint;
    }
    for (const char32_t control : controls) {
        CAPTURE(static_cast<unsigned>(control));
        const std::u32string text{U'n', control, U'n'};
        const bool ends_line = line_ends.find(control) != std::u32string::npos;
        must(layout.lay_out(fonts, text, gc::Style(font, 32)));
        CHECK(layout.metrics().lines == (ends_line ? 2 : 1));
        CHECK(layout.metrics().width == width_of(ends_line ? "n" : "nn"));
        int glyphs = 0;
        layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph&) { ++glyphs; });
        CHECK(glyphs == 2);
    }
}

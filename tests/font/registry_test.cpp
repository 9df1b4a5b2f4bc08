// Names, handles, fallbacks and what can be asked of a font.
#include "support/pattern_source.hpp"

#include <cmath>

namespace {

using namespace test;

TEST_CASE("a font loads alike from a path, a copy and borrowed bytes") {
    gc::Fonts fonts;
    std::vector<std::uint8_t> bytes = read_bytes(dejavu_sans());
    const gc::Font copied = must(fonts.load_copy("copy", bytes));
    std::fill(bytes.begin(), bytes.end(), std::uint8_t{0});
    for (const gc::Font font : {copied, must(fonts.load_file("file", dejavu_sans())), load(fonts, dejavu_sans())}) {
        CHECK(must(fonts.info(font)).family == "DejaVu Sans");
        CHECK(must(fonts.resolve(font, 'A')).glyph == 36);
        // Its hmtx and hhea tables, in an em of 2048.
        CHECK(must(fonts.advance(font, 'A', 2048)) == 1401);
        CHECK(must(fonts.metrics(font, 1024)).line_height() == (1901 + 483) / 2.0F);
    }
}

TEST_CASE("a path that cannot be read is refused with the cause, and one need not be ASCII") {
    gc::Fonts fonts;
    const gc::Result<gc::Font> absent = fonts.load_file("", "no/such/font.ttf");
    REQUIRE(outcome(absent) == "file_unreadable");
    CHECK(std::string(absent.error().message()).find("no/such/font.ttf") != std::string::npos);
    CHECK(outcome(fonts.load_file("", font_path("truetype"))) == "file_unreadable");
    CHECK(outcome(fonts.load_file("", dejavu_sans() + '\0' + ".txt")) == "invalid_value");
    CHECK(outcome(fonts.load_borrowed("", {nullptr, 10})) == "invalid_value");
    const std::uint8_t byte = 0;
    CHECK(outcome(fonts.load_copy("", {&byte, gc::limits::file_bytes + 1})) == "limit_exceeded");

    const char* name = "glyphcache-\xC3\xA9\xE5\xAD\x97\xF0\x9F\x98\x80.ttf";
    const char16_t* wide_name = u"glyphcache-\u00E9\u5B57\U0001F600.ttf";
#ifdef _WIN32
    std::FILE* file = _wfopen(reinterpret_cast<const wchar_t*>(wide_name), L"wb");
#else
    std::FILE* file = std::fopen(name, "wb");
#endif
    REQUIRE(file);
    const std::vector<std::uint8_t> bytes = read_bytes(cantarell());
    std::fwrite(bytes.data(), 1, bytes.size(), file);
    std::fclose(file);
    CHECK(outcome(fonts.load_file("", name)) == "ok");
    CHECK(outcome(fonts.load_file("", wide_name)) == "ok");
#ifdef _WIN32
    _wremove(reinterpret_cast<const wchar_t*>(wide_name));
#else
    std::remove(name);
#endif
}

TEST_CASE("loading over a name keeps the handle, and a failure keeps the old font") {
    gc::Fonts fonts;
    const gc::Font font = must(fonts.load_file("ui", dejavu_sans()));
    const std::uint8_t junk[64] = {'<', 'h', 't', 'm', 'l', '>'};
    CHECK(outcome(fonts.load_copy("ui", junk)) == "not_a_font");
    CHECK(outcome(fonts.add("ui", {})) == "invalid_value");
    CHECK(must(fonts.info(font)).family == "DejaVu Sans");
    CHECK(must(fonts.load_file("ui", cantarell())) == font);
    CHECK(must(fonts.info(font)).family == "Cantarell");
    CHECK(must(fonts.find("ui")) == font);
    CHECK(add_pattern(fonts).font != add_pattern(fonts).font);
}

TEST_CASE("an unloaded, empty or foreign handle is an error, even after its slot is reused") {
    gc::Fonts fonts;
    gc::Fonts others;
    const gc::Font font = add_pattern(fonts, "a").font;
    CHECK(outcome(fonts.unload("a")) == "ok");
    CHECK(outcome(fonts.unload("a")) == "unknown_font");
    CHECK(outcome(fonts.find("")) == "unknown_font");
    const gc::Font successor = add_pattern(fonts, "a").font;
    for (const gc::Font stale : {font, gc::Font(), add_pattern(others).font}) {
        CHECK_FALSE(fonts.contains(stale));
        CHECK(outcome(fonts.unload(stale)) == "stale_font");
        CHECK(outcome(fonts.info(stale)) == "stale_font");
        CHECK(outcome(fonts.metrics(stale, 10)) == "stale_font");
        CHECK(outcome(fonts.advance(stale, 'a', 10)) == "stale_font");
        CHECK(outcome(fonts.add_fallback(successor, stale)) == "stale_font");
        CHECK(outcome(gc::measure(fonts, "a", gc::Style(stale, 10))) == "stale_font");
    }
    CHECK(fonts.contains(successor));
}

TEST_CASE("fallbacks are searched depth first, take effect at once, and may form a cycle") {
    gc::Fonts fonts;
    const gc::Font a = add_pattern(fonts, "", 0, 'a', 'a').font;
    const gc::Font b = add_pattern(fonts, "", 0, 'a', 'b').font;
    const gc::Font c = add_pattern(fonts, "c", 0, 'a', 'c').font;
    const gc::Font d = add_pattern(fonts, "", 0, 'a', 'd').font;
    const auto source_of = [&](char32_t codepoint) { return must(fonts.resolve(a, codepoint)).font; };
    must(fonts.add_fallback(a, b));
    must(fonts.add_fallback(a, d));
    CHECK(source_of('c') == d);
    must(fonts.add_fallback(b, c));
    must(fonts.add_fallback(c, a));
    must(fonts.add_fallback(a, a));
    CHECK(source_of('a') == a);
    CHECK(source_of('c') == c);
    CHECK(source_of('z') == a);
    CHECK(must(fonts.resolve(a, 'z')).glyph == 0);
    add_pattern(fonts, "c", 0, 'z', 'z');
    CHECK(source_of('z') == c);
    must(fonts.unload(c));
    CHECK(source_of('z') == a);
    must(fonts.clear_fallbacks(a));
    CHECK(must(fonts.resolve(a, 'b')).glyph == 0);
}

TEST_CASE("a chain of fallbacks past the limit is refused, and stays as it was") {
    gc::Fonts fonts;
    const gc::Font first = add_pattern(fonts).font;
    gc::Font last = first;
    for (std::size_t count = 2; count <= gc::limits::fallback_fonts; ++count) {
        const gc::Font next =
            add_pattern(fonts, "", 0, static_cast<char32_t>(0x400 + count), static_cast<char32_t>(0x400 + count)).font;
        must(fonts.add_fallback(std::exchange(last, next), next));
    }
    CHECK(outcome(fonts.add_fallback(last, add_pattern(fonts).font)) == "limit_exceeded");
    CHECK(must(fonts.resolve(first, 0x400 + gc::limits::fallback_fonts)).font == last);
    CHECK(outcome(fonts.add(std::string(gc::limits::font_name_bytes + 1, 'x'), gc::make_owned<PatternSource>({}))) ==
          "limit_exceeded");
}

TEST_CASE("missing characters can be listed, and invisible ones are not among them") {
    gc::Fonts fonts;
    std::vector<std::pair<char32_t, std::size_t>> missing;
    const auto count =
        fonts.list_missing(load(fonts, cantarell()), "a\xE5\xAD\x97\n\t\xE2\x80\x8D\xE0\xB8\x81",
                           [&](char32_t codepoint, std::size_t offset) { missing.emplace_back(codepoint, offset); });
    CHECK(must(count) == 2);
    CHECK(missing == decltype(missing){{0x5B57, 1}, {0x0E01, 9}});
}

TEST_CASE("a space or hyphen that the font lacks is stood in for by its ordinary one") {
    gc::Fonts fonts;
    const gc::Font font = add_pattern(fonts, "", 0, ' ', '~').font;
    CHECK(must(fonts.resolve(font, 0xA0)).glyph == ' ');
    CHECK(must(fonts.resolve(font, 0x2011)).glyph == '-');
    CHECK(must(fonts.advance(font, 0xA0, 12)) == 24);
    CHECK(must(fonts.advance(font, 0x2003, 12)) == 12);
    CHECK(must(fonts.advance(font, 0x2005, 12)) == 3);
}

TEST_CASE("an invisible character has no advance, whether or not the font has a glyph for it") {
    gc::Fonts fonts;
    const gc::Font font = add_pattern(fonts, "", 0, 0xAD, 0xAD).font;
    for (const char32_t invisible : {U'\u00AD', U'\u200B', U'\uFE0F', U'\n'})
        CHECK(must(fonts.advance(font, invisible, 12)) == 0);
}

TEST_CASE("kerning can be had from the fonts alone, and bad sizes are refused") {
    gc::Fonts fonts;
    const gc::Font font = load(fonts, dejavu_sans());
    CHECK(must(fonts.kerning(font, 'A', 'V', 2048)) == -131); // its kern table
    CHECK(must(fonts.kerning(font, 'l', 'l', 2048)) == 0);
    for (const float size : {0.0F, -1.0F, std::nanf(""), HUGE_VALF})
        CHECK(outcome(fonts.kerning(font, 'A', 'V', size)) == "invalid_value");
    CHECK(outcome(fonts.metrics(font, 1e9F)) == "limit_exceeded");
}

TEST_CASE("an endless run of new characters holds memory flat, and all still resolve") {
    CountingHeap heap;
    gc::Fonts fonts(heap.allocator());
    const gc::Font font = add_pattern(fonts, "", 0, 0x20000, 0x3FFFD).font;
    std::size_t wrong = 0;
    std::size_t most = 0;
    for (char32_t codepoint = 0x20000; codepoint <= 0x3FFFD; ++codepoint) {
        wrong += must(fonts.resolve(font, codepoint)).glyph != codepoint;
        most = std::max(most, heap.bytes);
    }
    CHECK(wrong == 0);
    CHECK(most < 1200000);

    std::u32string text;
    for (char32_t codepoint = 0x20000; codepoint < 0x20000 + 60000; ++codepoint) text += codepoint;
    CHECK(must(gc::measure(fonts, text, gc::Style(font, 1))).width == 120000);
}

} // namespace

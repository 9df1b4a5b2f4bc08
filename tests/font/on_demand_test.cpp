#include "support/ruler_font.hpp"
#include "support/scene.hpp"

namespace {

namespace gc = glyphcache;
using test::must;

/// A font of ASCII, and a callback that has one of Cyrillic to give.
struct OnDemand : test::Scene {
    OnDemand() {
        must(cache.fonts().on_missing([this](gc::MissingCharacter missing) -> gc::Owned<gc::Source> {
            asked += missing.codepoint;
            emoji += missing.is_emoji;
            if (missing.codepoint < 0x400 || missing.codepoint > 0x4FF) return {};
            return gc::make_owned<test::RulerSource>({}, 0x400U, 0x4FFU);
        }));
    }

    float width(const gc::RichText& text, const gc::Style& in) {
        return must(gc::measure(cache.fonts(), text, in)).width;
    }

    gc::Style style{test::add_ruler(cache.fonts(), 0x20, 0x7E), 16};
    std::u32string asked;
    int emoji = 0;
};

TEST_CASE_FIXTURE(OnDemand, "the callback is asked once for a missing character, and its font serves that very text") {
    CHECK(draw("aЖук\u6F22\u6F22 \u2003\u200D\U0001F600", {}, style).quads == 7);
    CHECK(asked == U"Ж\u6F22\U0001F600");
    CHECK(emoji == 1);
    CHECK(width("aЖук\u6F22", style) == 4 * 10 + 7);
    CHECK(must(cache.fonts().list_missing(style.font(), "aЖук\u6F22", [](char32_t, std::size_t) {})) == 1);

    // Another font takes what was found, and asks nothing again.
    const gc::Style other(test::add_ruler(cache.fonts(), 0x20, 0x7E), 16);
    CHECK(width("Щ\u6F22", other) == 10 + 7);
    CHECK(must(cache.fonts().resolve(other.font(), U'Щ')).font == must(cache.fonts().resolve(style.font(), U'Ж')).font);
    CHECK(asked.size() == 3);
}

TEST_CASE_FIXTURE(OnDemand, "a font found on demand leaves layouts current, and retained text as it is") {
    gc::TextLayout layout;
    gc::Text text("abc", style);
    must(layout.lay_out(cache.fonts(), "abc", style));
    must(text.update(cache, {}));
    const std::uint64_t revision = text.revision();
    CHECK(must(cache.glyph(style.font(), U'Ж', 16)).advance == 10);
    CHECK(layout.is_current(cache.fonts()));
    CHECK(must(gc::draw(cache, batch, layout, {})).quads == 3);
    must(text.update(cache, {}));
    CHECK(text.revision() == revision);
}

TEST_CASE_FIXTURE(OnDemand, "nothing is asked for what a span's font has, or the chain can show in another spelling") {
    const gc::Style latin(test::add_ruler(cache.fonts(), 0x20, 0xFF), 16);
    const gc::Span spans[] = {{2, 11, gc::Style(test::add_ruler(cache.fonts()), 16)}};
    CHECK(must(gc::measure(cache.fonts(), {"a \u6F22\u6F22\u6F22", spans}, gc::Style(style).wrap(40))).lines == 2);
    CHECK(width("e\u0301", latin) == 10);
    CHECK(asked.empty());
}

TEST_CASE_FIXTURE(OnDemand, "a font found on demand can be unloaded") {
    gc::TextLayout layout;
    must(layout.lay_out(cache.fonts(), "Ж", style));
    must(cache.fonts().unload(must(cache.fonts().resolve(style.font(), U'Ж')).font));
    CHECK(!layout.is_current(cache.fonts()));
    CHECK(width("Ж", style) == 7);
    CHECK(width("Щ", style) == 10);
}

TEST_CASE("a callback that calls back is refused, and a font file opens with no registry") {
    gc::Fonts fonts;
    const gc::Font font = test::add_ruler(fonts, 0x20, 0x7E);
    std::string inner;
    must(fonts.on_missing([&](gc::MissingCharacter) {
        inner = test::outcome(fonts.load_file("", test::dejavu_sans()));
        return must(gc::open_font_file(test::dejavu_sans()));
    }));
    CHECK(must(fonts.info(must(fonts.resolve(font, U'Ж')).font)).family == "DejaVu Sans");
    CHECK(inner == "reentered");
    CHECK(test::outcome(gc::open_font_file("no such file")) == "file_unreadable");
}

} // namespace

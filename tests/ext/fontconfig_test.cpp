#include "support/scene.hpp"

#include <glyphcache/ext/fontconfig.hpp>
#include <glyphcache/ext/stb_image.hpp>

namespace {

namespace gc = glyphcache;
using test::must;

/// A system with just the given files, and no rules.
struct System {
    explicit System(const std::vector<std::string>& paths) {
        for (const std::string& path : paths)
            REQUIRE(FcConfigAppFontAddFile(config.get(), reinterpret_cast<const FcChar8*>(path.c_str())) == FcTrue);
    }

    [[nodiscard]] gc::SystemFont font(const char* family) const { return gc::SystemFont(family).config(config.get()); }
    gc::FontInfo load(const gc::SystemFont& wanted) {
        return must(fonts.info(must(gc::load_system_font(fonts, "", wanted))));
    }

    std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config{FcConfigCreate(), FcConfigDestroy};
    test::CountingHeap heap;
    gc::Fonts fonts{heap.allocator()};
};

TEST_CASE("a system font is found by family, weight and slant") {
    System system({test::noto("Sans"), test::font_path("truetype/noto/NotoSans-Bold.ttf"),
                   test::font_path("truetype/noto/NotoSans-BoldItalic.ttf"), test::dejavu_sans(),
                   test::font_path("truetype/inter-vf/Inter.var.ttf")});
    CHECK(system.load(system.font("DejaVu Sans")).family == "DejaVu Sans");
    CHECK(system.load(system.font("noto sans")).style == "Regular");
    CHECK(system.load(system.font("Noto Sans").weight(800)).style == "Bold");
    CHECK(system.load(system.font("Noto Sans").weight(700).italic()).style == "Bold Italic");
    const gc::FontInfo variable = system.load(system.font("Inter").weight(650).italic());
    CHECK(variable.weight == 650);
    CHECK(variable.italic);
    CHECK(test::outcome(gc::load_system_font(system.fonts, "", system.font("Inter").weight(0))) == "invalid_value");

    System bare({});
    CHECK(test::outcome(gc::load_system_font(bare.fonts, "", bare.font("serif"))) == "unknown_font");
}

TEST_CASE("system fallbacks serve any script, and load only the files that the text needs") {
    System system({test::noto("SansThai"), test::noto("SansArmenian"), test::noto_cjk(), test::dejavu_sans(),
                   test::noto_emoji()});
    const gc::Font font = must(gc::load_builtin(system.fonts));
    must(gc::use_system_fallbacks(system.fonts,
                                  system.font("Noto Sans CJK JP").image_decoder(gc::decode_with_stb_image)));
    const auto family_of = [&](char32_t codepoint) {
        return must(system.fonts.info(must(system.fonts.resolve(font, codepoint)).font)).family;
    };
    CHECK(family_of(U'ก') == "Noto Sans Thai");
    CHECK(system.heap.bytes < 500000); // each of the three large files is larger
    CHECK(family_of(U'\u6F22') == "Noto Sans CJK JP");
    CHECK(family_of(U'\U0001F600') == "Noto Color Emoji");
    const std::size_t bytes = system.heap.bytes;
    CHECK(must(system.fonts.list_missing(font, "ไทย 漢字 \U0010FFFD", [](char32_t, std::size_t) {})) == 1);
    CHECK(system.heap.bytes < bytes + 500000);
}

} // namespace

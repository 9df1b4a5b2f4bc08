// Every public name that version 0.2 added to ext/. Later versions must pass it as it is.
#include "expect_0_2.hpp"

#include <glyphcache/ext/freetype.hpp>
#include <glyphcache/ext/stb_image.hpp>

#ifdef GLYPHCACHE_HAS_FONTCONFIG
#include <glyphcache/ext/fontconfig.hpp>
#endif
#ifdef GLYPHCACHE_HAS_ICU
#include <glyphcache/ext/icu.hpp>
#endif

namespace {

void freetype() {
    const std::vector<std::uint8_t> bytes = coloured_font();
    gc::Fonts fonts;
    const auto stem = [&](const gc::FreeTypeOptions& options) {
        return colour_of_stem(fonts, gc::load_freetype_copy(fonts, "", bytes, options));
    };
    const auto second = gc::FreeTypeOptions().palette(1);
    const auto plain = gc::FreeTypeOptions().plain_outlines();
    EXPECT(second.palette() == 1 && !second.has_plain_outlines() && plain.has_plain_outlines());
    EXPECT(stem({}) == gc::Colour::rgb(0xFF0000) && stem(second) == gc::Colour::rgb(0x0000FF));
    EXPECT(stem(plain) == gc::Colour());
}

void fontconfig() {
#ifdef GLYPHCACHE_HAS_FONTCONFIG
    FcConfig* const config = FcConfigCreate();
    for (const char* file : {"truetype/dejavu/DejaVuSans.ttf", "truetype/dejavu/DejaVuSans-BoldOblique.ttf",
                             "truetype/noto/NotoSansThai-Regular.ttf"})
        EXPECT(FcConfigAppFontAddFile(config, reinterpret_cast<const FcChar8*>(font_file(file).c_str())));
    {
        gc::Fonts fonts;
        const auto wanted = gc::SystemFont("DejaVu Sans").weight(700).italic().config(config);
        const gc::Font font = value_of(gc::load_system_font(fonts, "title", wanted));
        EXPECT(value_of(fonts.info(font)).weight == 700 && value_of(fonts.info(font)).italic);
        EXPECT(value_of(fonts.resolve(font, 0x0E01)).glyph == 0);
        EXPECT(gc::use_system_fallbacks(
            fonts, gc::SystemFont().language("th").image_decoder(gc::decode_with_stb_image).config(config)));
        EXPECT(value_of(fonts.info(value_of(fonts.resolve(font, 0x0E01)).font)).family == "Noto Sans Thai");
    }
    FcConfigDestroy(config);
#endif
}

void dictionary_breaks() {
#ifdef GLYPHCACHE_HAS_ICU
    // "Cat" and "eat" in Thai, of three characters each.
    const char32_t words[] = {0x0E41, 0x0E21, 0x0E27, 0x0E01, 0x0E34, 0x0E19};
    bool before[6] = {};
    gc::IcuBreaks breaks = value_of(gc::IcuBreaks::open());
    breaks(words, before);
    EXPECT(before[3] && !before[2]);

    gc::Fonts fonts;
    const gc::Font font = value_of(fonts.load_file("", font_file("truetype/noto/NotoSansThai-Regular.ttf")));
    const auto narrow = gc::Style(font, 16).wrap(1).breaks(gc::Breaks::whole_words);
    EXPECT(value_of(gc::measure(fonts, gc::TextView(words, 6), narrow)).lines == 1 && gc::use_icu_breaks(fonts));
    EXPECT(value_of(gc::measure(fonts, gc::TextView(words, 6), narrow)).lines == 2);
#endif
}

} // namespace

int main() {
    freetype();
    fontconfig();
    dictionary_breaks();
}

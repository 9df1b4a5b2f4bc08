// Compares shaped layouts with plain hb_shape. Its arguments are UTF-8 files, each named after its language.
#include "support/plain_harfbuzz.hpp"

#include <glyphcache/ext/harfbuzz.hpp>

#include <cstdio>
#include <filesystem>
#include <map>

namespace {

namespace gc = glyphcache;

constexpr float size = 20;

std::string font_for(const std::string& language) {
    static const std::map<std::string, std::string> fonts{
        {"am", "SansEthiopic"},    {"ar", "SansArabic"},   {"bn", "SansBengali"},    {"dz", "SerifTibetan"},
        {"fa", "NaskhArabic"},     {"gu", "SansGujarati"}, {"hi", "SansDevanagari"}, {"hy", "SansArmenian"},
        {"ka", "SansGeorgian"},    {"km", "SansKhmer"},    {"kn", "SansKannada"},    {"ml", "SansMalayalam"},
        {"mr", "SerifDevanagari"}, {"my", "SansMyanmar"},  {"ne", "SansDevanagari"}, {"or", "SansOriya"},
        {"pa", "SansGurmukhi"},    {"si", "SansSinhala"},  {"ta", "SansTamil"},      {"te", "SansTelugu"},
        {"th", "SansThai"},        {"ug", "SansArabic"},   {"ur", "NastaliqUrdu"}};
    if (language == "ja" || language == "ko" || language.rfind("zh", 0) == 0) return test::noto_cjk();
    if (language == "he") return test::dejavu_sans();
    const auto found = fonts.find(language);
    return test::noto(found != fonts.end() ? found->second : "Serif");
}

/// Invalid for a character that all scripts share. Japanese counts as one script, as it does for plain hb_shape.
hb_script_t script_of(char32_t codepoint) {
    // HarfBuzz doesn't know the Script_Extensions of punctuation, so this follows UAX #24's data.
    if (codepoint >= 0x3001 && codepoint <= 0x301F) return HB_SCRIPT_HAN;
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), codepoint);
    if (script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA) return HB_SCRIPT_HAN;
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? HB_SCRIPT_INVALID : script;
}

/// Plain hb_shape knows one font, script and direction, so this cuts a line into the longest pieces that have one each.
std::vector<std::u32string> pieces_of(const std::string& line, const test::PlainHarfBuzz& font) {
    std::vector<std::u32string> pieces(1);
    hb_script_t script = HB_SCRIPT_INVALID;
    bool has_digits = false;
    const gc::TextView text(line);
    for (std::size_t at = 0; at < text.size();) {
        const char32_t codepoint = text.next(at);
        const FriBidiCharType type = fribidi_get_bidi_type(codepoint);
        const hb_script_t own = script_of(codepoint);
        const bool is_number = FRIBIDI_IS_NUMBER(type);
        const bool is_left_out =
            !font.has(codepoint) || codepoint < ' ' || codepoint == 0x200E || codepoint == 0x200F ||
            FRIBIDI_IS_EXPLICIT(type) || FRIBIDI_IS_ISOLATE(type) || type == FRIBIDI_TYPE_AN ||
            (is_number && hb_script_get_horizontal_direction(own ? own : script) == HB_DIRECTION_RTL);
        if (is_left_out || (own && script && own != script) || (has_digits && FRIBIDI_IS_RTL(type))) {
            pieces.emplace_back();
            script = HB_SCRIPT_INVALID;
            has_digits = false;
        }
        if (is_left_out) continue;
        pieces.back() += codepoint;
        has_digits |= is_number;
        if (own) script = own;
    }
    // With no letter to go by, plain hb_shape takes even Arabic punctuation to run from left to right.
    const auto is_useless = [](const std::u32string& piece) {
        return piece.find_first_not_of(U" \u061B\u061F") == std::u32string::npos;
    };
    pieces.erase(std::remove_if(pieces.begin(), pieces.end(), is_useless), pieces.end());
    return pieces;
}

struct Counts {
    long pieces = 0;
    long glyphs = 0;
    long lines = 0;
    long unwrapped = 0; // these three count pieces that are wrong
    long wrapped = 0;
    long too_wide = 0;
};

class Comparison {
public:
    explicit Comparison(const std::string& path)
        : reference_(path, size),
          style_(gc::Style(*fonts_.load_file("", path), size).shaper(*gc::add_harfbuzz(fonts_))) {}

    void compare(const std::string& line, Counts& counts) {
        for (const std::u32string& piece : pieces_of(line, reference_)) {
            const auto differs = [&](long& count, const char* what) {
                if (++count > 3) return;
                std::printf("  %s in: %s\n   ", what, line.c_str());
                for (const char32_t codepoint : piece.substr(0, 40))
                    std::printf(" %X", static_cast<unsigned>(codepoint));
                std::puts("");
            };
            ++counts.pieces;
            if (!agrees(piece, style_)) {
                differs(counts.unwrapped, "other glyphs");
                continue;
            }
            counts.glyphs += static_cast<long>(test::glyphs_of(layout_, fonts_).size());
            const float wrap = size * static_cast<float>(6 + counts.pieces % 7);
            if (!agrees(piece, gc::Style(style_).wrap(wrap))) differs(counts.wrapped, "other glyphs when wrapped");
            if (layout_.metrics().width > wrap) differs(counts.too_wide, "a line too wide");
            counts.lines += static_cast<long>(layout_.metrics().lines);
        }
    }

private:
    bool agrees(const std::u32string& text, const gc::Style& style) {
        return layout_.lay_out(fonts_, text, style) && reference_.agrees_with_lines(text, layout_, fonts_);
    }

    test::PlainHarfBuzz reference_;
    gc::Fonts fonts_;
    gc::Style style_;
    gc::TextLayout layout_;
};

void print(const std::string& name, const Counts& counts) {
    std::printf("%-8s %8ld %10ld %8ld | %9ld %8ld %8ld\n", name.c_str(), counts.pieces, counts.glyphs, counts.lines,
                counts.unwrapped, counts.wrapped, counts.too_wide);
}

} // namespace

int main(int argc, char** argv) {
    std::printf("Differences from HarfBuzz %s, in pieces of one font, script and direction\n", hb_version_string());
    std::printf("language   pieces     glyphs    lines | unwrapped  wrapped too wide\n");
    Counts all;
    for (int i = 1; i < argc; ++i) {
        const std::string language = std::filesystem::path(argv[i]).stem().string();
        Comparison comparison(font_for(language));
        std::ifstream file(argv[i]);
        Counts counts;
        for (std::string line; std::getline(file, line);) comparison.compare(line, counts);
        if (counts.pieces == 0) {
            std::fprintf(stderr, "%s is missing or empty\n", argv[i]);
            return 2;
        }
        print(language, counts);
        for (long Counts::*count : {&Counts::pieces, &Counts::glyphs, &Counts::lines, &Counts::unwrapped,
                                    &Counts::wrapped, &Counts::too_wide})
            all.*count += counts.*count;
    }
    print("all", all);
    return all.unwrapped + all.wrapped + all.too_wide == 0 ? 0 : 1;
}

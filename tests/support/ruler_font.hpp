// A font of plain rectangles, whose lengths at size 16 are whole pixels, so that tests can do their own arithmetic.
#pragma once

#include <glyphcache/glyphcache.hpp>

namespace test {

/// A line is 20 high, with its baseline at 12. A glyph's id is its codepoint, and its ink is 10 high and stands 1 in
/// from each side. "AV" and "11" are kerned by -2, unless it is given a GPOS table.
class RulerSource : public glyphcache::Source {
public:
    RulerSource(char32_t first, char32_t last, glyphcache::Bytes gpos = {}) : first_(first), last_(last), gpos_(gpos) {}

    glyphcache::FontInfo info() override {
        glyphcache::FontInfo info;
        info.units_per_em = 16;
        info.glyph_count = last_ + 1;
        info.metrics = {12, 4, 4, 10, 8, 2, 1, -6, 2};
        info.has_kerning = true;
        return info;
    }

    glyphcache::GlyphId glyph_id(char32_t codepoint) override {
        return codepoint >= first_ && codepoint <= last_ ? codepoint : 0;
    }

    float advance(glyphcache::GlyphId glyph) override {
        if (glyph == 0) return 7;
        if (is_space(glyph)) return 5;
        if (glyph == 'i' || glyph == '1' || glyph == '.') return 4;
        if (glyph == '-') return 6;
        if (glyph == 0x2026) return 12;
        if (glyph == 'W') return 20;
        return is_accent(glyph) ? 0 : glyph >= 0x3000 ? 16 : 10;
    }

    float kerning(glyphcache::GlyphId left, glyphcache::GlyphId right) override {
        return (left == 'A' && right == 'V') || (left == '1' && right == '1') ? -2 : 0;
    }

    glyphcache::Result<void> describe(glyphcache::GlyphId glyph, float /*size_px*/,
                                      glyphcache::Artwork& artwork) override {
        if (is_accent(glyph))
            artwork.path().add_rectangle({-7, -14, -3, -12});
        else if (!is_space(glyph))
            artwork.path().add_rectangle({1, -10, advance(glyph) - 1, 0});
        return {};
    }

    glyphcache::Bytes table(glyphcache::Tag tag) override {
        return tag == glyphcache::make_tag("GPOS") ? gpos_ : glyphcache::Bytes();
    }

private:
    static bool is_space(glyphcache::GlyphId glyph) { return glyph == ' ' || glyph == 0xA0; }
    static bool is_accent(glyphcache::GlyphId glyph) { return glyph >= 0x300 && glyph < 0x370; }

    char32_t first_;
    char32_t last_;
    glyphcache::Bytes gpos_;
};

/// It has the characters from `first` to `last`.
inline glyphcache::Font add_ruler(glyphcache::Fonts& fonts, char32_t first = 0x20, char32_t last = 0x1FFFF,
                                  std::string_view name = {}) {
    return *fonts.add(name, glyphcache::make_owned<RulerSource>(fonts.allocator(), first, last));
}

} // namespace test

// A font that has exactly the characters it is given, for tests of fallback. A glyph's id is its codepoint.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <string>
#include <utility>

namespace test {

/// At size 16 a glyph is 10 wide, or 20 in colour, and an accent of U+0300 to U+036F takes no room.
class RepertoireSource final : public glyphcache::Source {
public:
    RepertoireSource(std::u32string characters, bool has_colour)
        : characters_(std::move(characters)), has_colour_(has_colour) {}

    glyphcache::FontInfo info() override {
        glyphcache::FontInfo info;
        info.units_per_em = 16;
        info.glyph_count = 0x30000;
        info.metrics = {12, 4};
        info.has_colour = has_colour_;
        return info;
    }

    glyphcache::GlyphId glyph_id(char32_t codepoint) override {
        ++questions;
        return characters_.find(codepoint) != std::u32string::npos ? codepoint : 0;
    }

    float advance(glyphcache::GlyphId glyph) override {
        return glyph >= 0x300 && glyph < 0x370 ? 0 : has_colour_ ? 20 : 10;
    }

    glyphcache::Result<void> describe(glyphcache::GlyphId /*glyph*/, float /*size_px*/,
                                      glyphcache::Artwork& artwork) override {
        artwork.path().add_rectangle({0, -10, has_colour_ ? 20.0F : 10.0F, 0});
        return {};
    }

    long questions = 0; ///< calls of glyph_id

private:
    std::u32string characters_;
    bool has_colour_;
};

inline glyphcache::Font add_repertoire(glyphcache::Fonts& fonts, std::u32string characters, bool has_colour = false) {
    return *fonts.add("",
                      glyphcache::make_owned<RepertoireSource>(fonts.allocator(), std::move(characters), has_colour));
}

} // namespace test

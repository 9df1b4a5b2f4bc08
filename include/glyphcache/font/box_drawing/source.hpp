// The built-in source of characters that fill a console's cell.
#pragma once

#include "blocks.hpp"
#include "glyphs.hpp"
#include "lines.hpp"
#include "powerline.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A glyph is a picture of exactly its cell's pixels. The size asked for is that cell's height.
class BoxDrawingSource final : public Source {
public:
    explicit BoxDrawingSource(const Allocator& allocator) : pixels_(allocator) {}

    FontInfo info() override {
        FontInfo info;
        info.units_per_em = 1;
        info.glyph_count = limits::glyphs_in_font;
        info.metrics.descent = 1;
        info.depends_on_size = true;
        return info;
    }

    /// A glyph's id includes its cell's width, which only the console knows. So it makes the ids itself.
    GlyphId glyph_id(char32_t /*codepoint*/) override { return 0; }
    float advance(GlyphId /*glyph*/) override { return 0; }

    GLYPHCACHE_OPT_IN Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        const Size size = size_of(glyph, size_px);
        artwork.set_image({{0, 0, static_cast<float>(size.width) / size_px, 1}, size});
        return {};
    }

    GLYPHCACHE_OPT_IN Result<ImageView> image(GlyphId glyph, float size_px) override {
        GLYPHCACHE_TRY(pixels_.reset(size_of(glyph, size_px), PixelFormat::a8));
        paint(Stencil(pixels_.view()), BoxGlyph::of_id(glyph).codepoint);
        return ImageView(pixels_.view());
    }

private:
    static Size size_of(GlyphId glyph, float size_px) { return {BoxGlyph::of_id(glyph).width, round_to_int(size_px)}; }

    static void paint(const Stencil& cell, char32_t codepoint) {
        if (codepoint >= 0x1FB00) return paint_sextant(cell, codepoint);
        if (codepoint >= 0xE0B0) return paint_separator(cell, codepoint);
        if (codepoint >= 0xE0A0) return paint_status_symbol(cell, codepoint);
        if (codepoint >= 0x2800) return paint_braille(cell, codepoint);
        if (codepoint >= 0x2580) return paint_block(cell, codepoint);
        BoxLines::paint(cell, codepoint);
    }

    Image pixels_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

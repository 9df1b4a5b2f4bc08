// Takes a glyph's distance field from a BMFont's page.
#pragma once

#include "../../api/field.hpp"
#include "bmfont_channels.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline bool has_even_alpha(ImageView glyph) {
    for (int y = 0; y < glyph.height; ++y) {
        for (int x = 0; x < glyph.width; ++x) {
            if (texel_at(glyph, x, y).a != texel_at(glyph, 0, 0).a) return false;
        }
    }
    return true;
}

/// Makes `out` an SDF or an MTSDF. Exporters put a single channel into the alpha, the colours or both. Of several
/// channels they often leave the true distance out, and the median then stands in for it.
GLYPHCACHE_COLD inline Result<void> extract_field(const BmFontData& font, const BmFontChar& character, ImageView glyph,
                                                  Image& out) {
    const bool lacks_alpha = has_even_alpha(glyph);
    if (font.field == FieldKind::sdf) {
        const BmFontInk ink = find_ink(font, character, glyph, lacks_alpha);
        return copy_ink(glyph, ink == BmFontInk::all_channels ? BmFontInk::alpha : ink, out);
    }
    GLYPHCACHE_TRY(out.reset(glyph.size(), PixelFormat::rgba8));
    for (int y = 0; y < glyph.height; ++y) {
        for (int x = 0; x < glyph.width; ++x) {
            Colour texel = texel_at(glyph, x, y);
            if (lacks_alpha || font.field_is_msdf)
                texel.a = greater(lesser(texel.r, texel.g), lesser(greater(texel.r, texel.g), texel.b));
            std::memcpy(out.view().at(x, y), &texel, sizeof texel);
        }
    }
    return {};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

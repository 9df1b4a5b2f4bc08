// Finds a BMFont glyph among the channels of its page.
#pragma once

#include "bmfont_data.hpp"
#include "sheet.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

enum class BmFontPage : std::uint8_t {
    unseen,
    has_alpha,
    lacks_alpha, ///< so its glyphs lie in the other channels
    undrawable,  ///< it lacks alpha, and has strong colours where its font says that there are greys
};

inline bool colour_channels_agree(const BmFontData& font) {
    return font.channels[1] == font.channels[2] && font.channels[2] == font.channels[3];
}

/// Files are often wrong about their channels, or are converted afterwards, so this asks the pixels. They are also
/// the only sign of multi-channel distance fields in the text form, from which an exporter omits that tag.
inline BmFontPage examine_page(const BmFontData& font, ImageView page) {
    const std::uint8_t alpha = texel_at(page, 0, 0).a;
    if (alpha != 255 && (alpha != 0 || font.channels[0] != BmFontChannel::zero)) return BmFontPage::has_alpha;
    int chroma = 0;
    for (int y = 0; y < page.height; ++y) {
        for (int x = 0; x < page.width; ++x) {
            const Colour c = texel_at(page, x, y);
            if (c.a != alpha) return BmFontPage::has_alpha;
            chroma = greater(chroma, greater(c.r, greater(c.g, c.b)) - lesser(c.r, lesser(c.g, c.b)));
        }
    }
    return chroma > 127 && !font.packed && colour_channels_agree(font) ? BmFontPage::undrawable
                                                                       : BmFontPage::lacks_alpha;
}

/// Whether the colour channels only repeat the alpha, or are the black that the file says they are.
inline bool is_alpha_alone(const BmFontData& font, ImageView glyph) {
    bool black = true;
    for (int i = 1; i < 4; ++i) black = black && font.channels[i] == BmFontChannel::zero;
    for (int y = 0; y < glyph.height; ++y) {
        for (int x = 0; x < glyph.width; ++x) {
            const Colour texel = texel_at(glyph, x, y);
            const std::uint8_t grey = black ? 0 : texel.a;
            if (texel.a != 0 && texel != Colour{grey, grey, grey, texel.a}) return false;
        }
    }
    return true;
}

/// In the order of BmFontData::channels, and then all three colours as one.
enum class BmFontInk : std::uint8_t { alpha, red, green, blue, luminance, all_channels };

GLYPHCACHE_COLD inline BmFontInk find_ink(const BmFontData& font, const BmFontChar& character, ImageView glyph,
                                          bool page_lacks_alpha) {
    if (is_mask(glyph.format)) return BmFontInk::luminance;
    if (font.packed) {
        for (unsigned i = 0; i < 4; ++i) {
            if (character.channels == 8U >> i) return static_cast<BmFontInk>(i);
        }
    }
    if (page_lacks_alpha) {
        if (colour_channels_agree(font)) return BmFontInk::luminance;
        int best = 1;
        for (int i = 2; i < 4; ++i) best = font.channels[i] < font.channels[best] ? i : best;
        return static_cast<BmFontInk>(best);
    }
    const bool is_encoded = font.outlined && font.channels[0] == BmFontChannel::glyph_and_outline && !font.packed;
    return is_encoded || is_alpha_alone(font, glyph) ? BmFontInk::alpha : BmFontInk::all_channels;
}

/// Makes `out` a mask, or a picture for the text's colour to multiply, from a character's part of its page.
inline Result<void> extract_glyph(const BmFontData& font, const BmFontChar& character, ImageView glyph,
                                  bool page_lacks_alpha, Image& out) {
    const BmFontInk ink = find_ink(font, character, glyph, page_lacks_alpha);
    if (ink == BmFontInk::all_channels) return apply_transparency(glyph, Transparency::alpha, {}, out);
    const auto index = static_cast<std::size_t>(ink);
    // alphaChnl speaks for every channel of a packed page, and for the only one of an 8-bit page.
    const bool is_encoded =
        font.outlined && (font.channels[0] == BmFontChannel::glyph_and_outline ||
                          (!font.packed && font.channels[index < 4 ? index : 1] == BmFontChannel::glyph_and_outline));
    return repaint(glyph, false, out, [=](Colour texel) {
        const std::uint8_t values[] = {texel.a, texel.r, texel.g, texel.b, luminance_of(texel)};
        const std::uint8_t value = values[index];
        if (!is_encoded) return Colour{}.with_alpha(value);
        // The lower half of the range fades a black outline in, and the upper half fades the glyph in over it.
        const auto fill = static_cast<std::uint8_t>(value < 128 ? 0 : 2 * value - 255);
        return Colour{fill, fill, fill, static_cast<std::uint8_t>(value < 128 ? 2 * value : 255)};
    });
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

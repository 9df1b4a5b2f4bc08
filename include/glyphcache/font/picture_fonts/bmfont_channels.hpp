// Finds a BMFont glyph among the channels of its page.
#pragma once

#include "bmfont_data.hpp"
#include "sheet.hpp"

#include <initializer_list>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// How a page holds its ink.
struct BmFontInkStyle {
    enum Kind : std::uint8_t {
        has_alpha,
        lacks_alpha,      ///< so its glyphs lie in the other channels
        colours_on_black, ///< it lacks alpha, and has colours where its font says that there are greys
        undrawable,       ///< the same, but the background is not black or the colours may be distance fields
    };
    Kind kind = has_alpha;
    std::uint8_t brightest = 255; ///< of any channel of colours on black
};

inline bool colour_channels_agree(const BmFontData& font) {
    return font.channels[1] == font.channels[2] && font.channels[2] == font.channels[3];
}

GLYPHCACHE_INLINE std::uint8_t brightest_channel(Colour c) { return greater(c.r, greater(c.g, c.b)); }

/// Dithering and lossy compression move a channel by no more than this.
inline constexpr int channel_noise = 16;

/// Whether every texel is `colour`, more or less dimmed.
inline bool has_one_hue(ImageView page, Colour colour) {
    const int peak = brightest_channel(colour);
    for (int y = 0; y < page.height; ++y) {
        for (int x = 0; x < page.width; ++x) {
            const Colour c = texel_at(page, x, y);
            const int level = brightest_channel(c);
            for (const int error :
                 {c.r * peak - colour.r * level, c.g * peak - colour.g * level, c.b * peak - colour.b * level}) {
                if (greater(error, -error) > channel_noise * peak) return false;
            }
        }
    }
    return true;
}

/// Files are often wrong about their channels, or are converted afterwards, so this asks the pixels. They are also
/// the only sign of multi-channel distance fields in the text form, from which an exporter omits that tag.
GLYPHCACHE_NOINLINE inline BmFontInkStyle examine_page(const BmFontData& font, ImageView page) {
    const std::uint8_t alpha = texel_at(page, 0, 0).a;
    if (alpha != 255 && (alpha != 0 || font.channels[0] != BmFontChannel::zero)) return {};
    int chroma = 0;
    std::int64_t blacks = 0;
    std::uint8_t peak = 0;
    Colour brightest;
    for (int y = 0; y < page.height; ++y) {
        for (int x = 0; x < page.width; ++x) {
            const Colour c = texel_at(page, x, y);
            if (c.a != alpha) return {};
            const std::uint8_t level = brightest_channel(c);
            chroma = greater(chroma, level - lesser(c.r, lesser(c.g, c.b)));
            blacks += level <= channel_noise ? 1 : 0;
            if (level <= peak) continue;
            peak = level;
            brightest = c;
        }
    }
    if (chroma <= channel_noise || font.packed || !colour_channels_agree(font)) return {BmFontInkStyle::lacks_alpha};
    const bool is_on_black = 8 * blacks >= area(page.size());
    if (!is_on_black || (chroma > 127 && !has_one_hue(page, brightest))) return {BmFontInkStyle::undrawable};
    return {BmFontInkStyle::colours_on_black, peak};
}

/// Takes brightness for coverage, so that the result looks the same on black as the page does.
inline Result<void> lift_off_black(ImageView glyph, std::uint8_t brightest, Image& out) {
    return repaint(glyph, false, out, [=](Colour texel) {
        const int level = brightest_channel(texel);
        if (level == 0) return Colour{0, 0, 0, 0};
        const auto scaled_by = [](int value, int above, int below) {
            return static_cast<std::uint8_t>((value * above + below / 2) / below);
        };
        return Colour{scaled_by(texel.r, brightest, level), scaled_by(texel.g, brightest, level),
                      scaled_by(texel.b, brightest, level), scaled_by(level, 255, brightest)};
    });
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

GLYPHCACHE_INLINE std::uint8_t level_of(Colour texel, BmFontInk ink) {
    if (ink == BmFontInk::luminance) return luminance_of(texel);
    return ink == BmFontInk::alpha   ? texel.a
           : ink == BmFontInk::red   ? texel.r
           : ink == BmFontInk::green ? texel.g
                                     : texel.b;
}

inline Result<void> copy_ink(ImageView glyph, BmFontInk ink, Image& mask) {
    GLYPHCACHE_TRY(mask.reset(glyph.size(), PixelFormat::a8));
    for (int y = 0; y < glyph.height; ++y) {
        std::uint8_t* const row = mask.view().row(y);
        for (int x = 0; x < glyph.width; ++x) row[x] = level_of(texel_at(glyph, x, y), ink);
    }
    return {};
}

/// Makes `out` a mask, or a picture for the text's colour to multiply, from a character's part of its page.
inline Result<void> extract_glyph(const BmFontData& font, const BmFontChar& character, ImageView glyph,
                                  BmFontInkStyle style, Image& out) {
    if (style.kind == BmFontInkStyle::colours_on_black) return lift_off_black(glyph, style.brightest, out);
    const BmFontInk ink = find_ink(font, character, glyph, style.kind == BmFontInkStyle::lacks_alpha);
    if (ink == BmFontInk::all_channels) return apply_transparency(glyph, Transparency::alpha, {}, out);
    const auto index = static_cast<std::size_t>(ink);
    // alphaChnl speaks for every channel of a packed page, and for the only one of an 8-bit page.
    const bool is_encoded =
        font.outlined && (font.channels[0] == BmFontChannel::glyph_and_outline ||
                          (!font.packed && font.channels[index < 4 ? index : 1] == BmFontChannel::glyph_and_outline));
    if (!is_encoded) return copy_ink(glyph, ink, out);
    return repaint(glyph, false, out, [=](Colour texel) {
        const std::uint8_t value = level_of(texel, ink);
        // The lower half of the range fades a black outline in, and the upper half fades the glyph in over it.
        const auto fill = static_cast<std::uint8_t>(value < 128 ? 0 : 2 * value - 255);
        return Colour{fill, fill, fill, static_cast<std::uint8_t>(value < 128 ? 2 * value : 255)};
    });
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Mends what BMFont exporters leave out or get wrong, judging by the font's own characters.
#pragma once

#include "bmfont_data.hpp"

#include <string_view>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Whether the character stands on the baseline in any ordinary font.
inline bool stands_on_baseline(std::uint32_t id) {
    constexpr std::string_view characters = "0123456789ABCDEFGHIKLMNOPRSTUVWXYZabcdehiklmnorstuvwxz";
    return id < 0x80 && characters.find(static_cast<char>(id)) != std::string_view::npos;
}

/// Among the first few inked characters, the one whose bottom is the median. Null if there is none.
GLYPHCACHE_COLD inline const BmFontChar* typical_character(const BmFontData& font, bool only_standing) {
    constexpr std::size_t most = 64;
    const BmFontChar* sorted[most];
    std::size_t count = 0;
    for (const BmFontChar& character : font.chars) {
        if (character.rect.empty() || (only_standing && !stands_on_baseline(character.id))) continue;
        std::size_t at = count++;
        for (; at > 0 && sorted[at - 1]->bottom() > character.bottom(); --at) sorted[at] = sorted[at - 1];
        sorted[at] = &character;
        if (count == most) break;
    }
    return count == 0 ? nullptr : sorted[(count - 1) / 2];
}

/// Some exporters write one constant for `base`, or 0, which goes unnoticed in engines that draw from the line's top.
/// It is believed unless it lies clearly below the letters, or in their upper third. Without Latin letters or digits
/// to go by, it is believed anywhere inside the line.
GLYPHCACHE_COLD inline void mend_baseline(BmFontData& font) {
    const BmFontChar* typical = typical_character(font, true);
    if (!typical && (font.base <= 0 || font.base > font.line_height)) typical = typical_character(font, false);
    if (!typical) return;
    const auto height = static_cast<float>(typical->rect.height);
    const bool is_low = font.base > typical->bottom() + greater(height / 4, 1.0F);
    const bool is_high = font.base < typical->offset.y + height / 3;
    if (is_low || is_high) font.base = typical->bottom() - (font.bottom_margin < height / 2 ? font.bottom_margin : 0);
}

/// Exporters write only the characters that were asked for, and people forget the space. It gets the advance of the
/// no-break space, or that of all characters if they have the same, or else half their mean.
GLYPHCACHE_COLD inline Result<void> add_missing_space(BmFontData& font) {
    BmFontChar space;
    space.id = ' ';
    double sum = 0;
    double count = 0;
    float widest = 0;
    for (const BmFontChar& character : font.chars) {
        if (character.id == ' ') return {};
        if (character.id == 0xA0) space.advance = character.advance;
        if (character.advance <= 0 || character.id < ' ') continue;
        sum += double{character.advance};
        widest = greater(widest, character.advance);
        ++count;
    }
    const float mean = count > 0 ? static_cast<float>(sum / count) : font.line_height / 2;
    if (space.advance <= 0)
        space.advance = mean == widest ? mean : static_cast<float>(greater(round_to_int(mean / 2), 1));
    return font.add_char(space);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

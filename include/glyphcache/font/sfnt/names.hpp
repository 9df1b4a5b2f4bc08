// Family and style names from the `name` table, as UTF-8.
#pragma once

#include "../../api/text_view.hpp"
#include "macintosh.hpp"
#include "parsing.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

inline constexpr std::uint32_t macintosh_platform = 1;
inline constexpr std::uint32_t windows_platform = 3;

/// Higher is better: English before other languages, Windows before Macintosh. 0 cannot be decoded.
GLYPHCACHE_COLD inline int rank_name(Reader record) {
    const std::uint32_t platform = record.u16(0);
    const std::uint32_t encoding = record.u16(2);
    const std::uint32_t language = record.u16(4);
    if (platform == macintosh_platform) return !macintosh_upper_half(encoding, language) ? 0 : language == 0 ? 4 : 1;
    if (platform != windows_platform) return platform == 0 ? 3 : 0;
    if (encoding > 1 && encoding != 10) return 0;
    return language == 0x409 ? 6 : (language & 0x3FFU) == 9 ? 5 : 2;
}

/// Appends the name numbered `id`, or failing that `older_id`, to `utf8`.
GLYPHCACHE_COLD inline void read_name(Reader table, std::uint32_t id, std::uint32_t older_id, Vector<char>& utf8) {
    const Reader strings = table.from(table.u16(4));
    Reader text;
    const char16_t* upper_half = nullptr; // of a Macintosh name
    int best = 0;
    for (std::uint64_t i = 0; i < table.u16(2); ++i) {
        const Reader record = table.part(6 + 12 * i, 12);
        const Reader candidate = strings.part(record.u16(10), record.u16(8));
        if (candidate.empty() || (record.u16(6) != id && record.u16(6) != older_id)) continue;
        const int rank = rank_name(record);
        const int score = 2 * rank + (record.u16(6) == id ? 1 : 0);
        if (rank == 0 || score <= best) continue;
        best = score;
        text = candidate;
        upper_half = record.u16(0) == macintosh_platform ? macintosh_upper_half(record.u16(2), record.u16(4)) : nullptr;
    }
    for (std::size_t at = 0; at < text.size();) {
        char32_t codepoint = 0;
        if (upper_half) {
            codepoint = text.u8(at++);
            if (codepoint >= 0x80) codepoint = upper_half[codepoint - 0x80];
        } else {
            codepoint =
                decode_utf16(static_cast<char16_t>(text.u16(at)), static_cast<char16_t>(text.u16(at + 2))).codepoint;
            at += codepoint > 0xFFFF ? 4 : 2;
        }
        char encoded[4];
        if (codepoint != 0) utf8.append({encoded, encode_utf8(codepoint, encoded)});
    }
}

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

// Characters to glyphs. stb_truetype refuses symbol and Macintosh maps, skips variation sequences, takes the last
// subtable instead of the best, and follows format 4's search fields out of bounds, so none of this uses it.
#pragma once

#include "directory.hpp"
#include "macintosh.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// It may give ids that the font lacks.
class CharacterMap {
public:
    GLYPHCACHE_COLD Result<void> open(Reader cmap) {
        const std::uint64_t count = cmap.u16(2);
        if (!cmap.has(4, 8 * count)) return damaged_table("cmap", cmap.empty() ? "is missing" : "is cut short");
        int best = 0;
        std::uint32_t best_encoding = 0;
        bool saw_damage = false;
        for (std::uint64_t at = 4; at < 4 + 8 * count; at += 8) {
            const std::uint32_t encoding = cmap.u32(at);
            // A subtable's own length is often wrong, so the end of the table bounds it.
            const Reader subtable = cmap.from(cmap.u32(at + 4));
            const std::uint64_t needed = least_bytes(subtable);
            if (needed == unknown_format) continue;
            if (!subtable.has(0, needed)) {
                saw_damage = true;
            } else if (subtable.u16(0) == 14) {
                sequences_ = subtable;
            } else if (encoding == windows_symbol) {
                symbols_ = subtable;
            } else if (rank(encoding) > best) {
                best = rank(encoding);
                best_encoding = encoding;
                main_ = subtable;
            }
        }
        if (best_encoding >> 16 == macintosh >> 16) {
            const std::uint32_t language = main_.u16(0) < 8 ? main_.u16(4) : main_.u32(8);
            upper_half_ = macintosh_upper_half_of_map(best_encoding & 0xFFFFU, language);
        }
        // A symbol font's Macintosh subtable repeats its byte codes, which are not Roman letters.
        if (upper_half_ && !symbols_.empty()) main_ = {};
        if (!main_.empty() || !symbols_.empty()) return {};
        if (saw_damage) return damaged_table("cmap", "has a subtable that is cut short");
        return Error(Errc::unsupported_format, "the font's 'cmap' table maps no Unicode, symbol or one-byte Macintosh "
                                               "characters: re-encode it as Unicode in a font editor");
    }

    [[nodiscard]] GlyphId glyph(char32_t codepoint) const {
        if (const GlyphId found = look_up(main_, upper_half_ ? to_macintosh(codepoint, upper_half_) : codepoint))
            return found;
        if (const GlyphId found = look_up(symbols_, codepoint)) return found;
        // A symbol font keeps its byte codes at U+F000 or at 0, and documents ask for either.
        const bool is_byte_code = codepoint >> 8 == 0 || codepoint >> 8 == 0xF0;
        return is_byte_code ? look_up(symbols_, codepoint ^ 0xF000U) : 0;
    }

    [[nodiscard]] GLYPHCACHE_COLD GlyphId variant(char32_t codepoint, char32_t selector) const {
        const Reader record = last_record_up_to(selector, 3, sequences_.from(10), sequences_.u32(6), 11);
        if (record.empty() || record.u24(0) != selector) return 0;
        const Reader range = search_sequences(record.u32(3), codepoint, 4);
        if (!range.empty() && codepoint - range.u24(0) <= range.u8(3)) return glyph(codepoint);
        const Reader mapping = search_sequences(record.u32(7), codepoint, 5);
        return mapping.u24(0) == codepoint ? mapping.u16(3) : 0;
    }

private:
    // A platform in the upper half, and its encoding in the lower.
    static constexpr std::uint32_t macintosh = 0x10000;
    static constexpr std::uint32_t windows_symbol = 0x30000;
    static constexpr std::uint64_t unknown_format = 0;

    /// Higher is better: all of Unicode, its first plane, Macintosh Roman, other Macintosh encodings. 0 is of no use.
    GLYPHCACHE_COLD static int rank(std::uint32_t encoding) {
        static constexpr std::uint32_t worst_first[] = {macintosh + 6,
                                                        macintosh + 7,
                                                        macintosh + 29,
                                                        macintosh,
                                                        0x20000,
                                                        0x20002,
                                                        0x20001,
                                                        0,
                                                        1,
                                                        2,
                                                        3,
                                                        0x30001,
                                                        6,
                                                        4,
                                                        0x3000A};
        int place = 0;
        for (const std::uint32_t known : worst_first) {
            ++place;
            if (known == encoding) return place;
        }
        return 0;
    }

    GLYPHCACHE_COLD static std::uint64_t least_bytes(Reader subtable) {
        switch (subtable.u16(0)) {
        case 0: return 6 + 256;
        case 4: return 16 + 4 * std::uint64_t{subtable.u16(6)};
        case 6: return 10 + 2 * std::uint64_t{subtable.u16(8)};
        case 10: return 20 + 2 * std::uint64_t{subtable.u32(16)};
        case 12:
        case 13: return 16 + 12 * std::uint64_t{subtable.u32(12)};
        case 14: return 10 + 11 * std::uint64_t{subtable.u32(6)};
        default: return unknown_format;
        }
    }

    GLYPHCACHE_NOINLINE static GlyphId look_up(Reader subtable, std::uint32_t code) {
        const std::uint32_t format = subtable.u16(0);
        if (format == 4) return look_up_segment(subtable, code);
        if (format == 0) return code < 256 ? subtable.u8(6 + code) : 0;
        if (format == 6 || format == 10) {
            const std::uint64_t index = code - (format == 6 ? subtable.u16(6) : subtable.u32(12));
            const std::uint32_t count = format == 6 ? subtable.u16(8) : subtable.u32(16);
            return index < count ? subtable.u16((format == 6 ? 10 : 20) + 2 * index) : 0;
        }
        const Reader group = last_record_up_to(code, 4, subtable.from(16), subtable.u32(12), 12);
        if (group.empty() || code > group.u32(4)) return 0;
        return group.u32(8) + (format == 12 ? code - group.u32(0) : 0);
    }

    static GlyphId look_up_segment(Reader subtable, std::uint32_t code) {
        // Four arrays of this size follow: ends, starts, deltas and offsets.
        const std::size_t array_bytes = subtable.u16(6) & ~1U;
        const Reader ends = subtable.part(14, array_bytes);
        const Reader before = code == 0 ? Reader() : last_record_up_to(code - 1, 2, ends, ~0U, 2);
        const std::size_t at =
            before.empty() ? 0 : static_cast<std::size_t>(before.bytes().end() - ends.bytes().data());
        const std::uint32_t start = subtable.u16(16 + array_bytes + at);
        if (at == array_bytes || code < start) return 0;
        const std::size_t offset_at = 16 + 3 * array_bytes + at;
        const std::uint32_t offset = subtable.u16(offset_at);
        const std::uint32_t glyph =
            offset == 0 ? code : subtable.u16(offset_at + offset + 2 * std::uint64_t{code - start});
        if (offset == 0xFFFF || (offset != 0 && glyph == 0)) return 0;
        return (glyph + subtable.u16(16 + 2 * array_bytes + at)) & 0xFFFFU;
    }

    [[nodiscard]] GLYPHCACHE_COLD Reader search_sequences(std::uint32_t offset, char32_t codepoint,
                                                          std::uint32_t stride) const {
        const Reader list = offset == 0 ? Reader() : sequences_.from(offset);
        return last_record_up_to(codepoint, 3, list.from(4), list.u32(0), stride);
    }

    Reader main_;
    Reader symbols_;
    Reader sequences_;
    const char16_t* upper_half_ = nullptr; // if the main subtable is a Macintosh one
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

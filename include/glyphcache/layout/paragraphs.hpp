// Finds the line ends of a text, without laying it out.
#pragma once

#include "../api/detail/maths.hpp"
#include "../api/text_view.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The classes BK, CR, LF and NL of UAX #14.
constexpr bool ends_line(char32_t codepoint) {
    return codepoint - '\n' <= '\r' - '\n' || codepoint == 0x85 || (codepoint | 1U) == 0x2029;
}

/// The text between two line ends.
struct Paragraph {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t next = 0;   ///< past its line end
    std::uint8_t level = 0; ///< odd is right to left

    [[nodiscard]] bool is_last() const { return next == end; }
};

/// Whether the paragraph ends at `offset`, in which case it is given that end.
inline bool ends_at(TextView text, std::size_t offset, Paragraph& paragraph) {
    std::size_t next = offset;
    if (offset < text.size()) {
        const char32_t codepoint = text.next(next);
        if (!ends_line(codepoint)) return false;
        if (std::size_t after = next; codepoint == '\r' && after < text.size() && text.next(after) == '\n')
            next = after;
    }
    paragraph.end = offset;
    paragraph.next = next;
    return true;
}

/// A line separator, a form feed or a vertical tab, none of which UAX #9 takes for the end of a paragraph.
constexpr bool separates_lines(char32_t codepoint) {
    return codepoint == 0x2028 || codepoint == '\v' || codepoint == '\f';
}

/// Whether the paragraph ends with one of those.
inline bool runs_on(TextView text, const Paragraph& paragraph) {
    std::size_t end = paragraph.end;
    return !paragraph.is_last() && separates_lines(text.next(end));
}

/// Whether the paragraph that begins at an offset comes after one of those.
inline bool follows_line_separator(TextView text, std::size_t begin) {
    if (begin == 0) return false;
    // Of all line ends in UTF-8, only U+2028 has this last byte.
    const bool is_long = text.unit_bytes() == 1 && static_cast<const std::uint8_t*>(text.data())[begin - 1] == 0xA8;
    return is_long || separates_lines(text.next(--begin));
}

/// Whether any of eight bytes of UTF-8 may begin a line end: one below 0x0E, or 0xC2 or 0xE2.
inline bool may_hold_line_end(std::uint64_t bytes) {
    constexpr std::uint64_t ones = 0x0101010101010101ULL;
    const std::uint64_t leads = (bytes | 0x20 * ones) ^ 0xE2 * ones;
    return ((((bytes - 0x0E * ones) & ~bytes) | ((leads - ones) & ~leads)) & 0x80 * ones) != 0;
}

/// Gives the paragraph its end, searching from `offset`.
GLYPHCACHE_NOINLINE inline void find_end(TextView text, std::size_t offset, Paragraph& paragraph) {
    const auto* bytes = static_cast<const std::uint8_t*>(text.data());
    const bool is_utf8 = text.unit_bytes() == 1;
    for (;;) {
        for (std::uint64_t word = 0; is_utf8 && offset + 8 <= text.size(); offset += 8) {
            std::memcpy(&word, bytes + offset, 8);
            if (may_hold_line_end(word)) break;
        }
        // A unit that continues a character is never taken for a line end, so any offset will do.
        for (const std::size_t stop = offset + 8; offset < stop; ++offset) {
            const bool is_ordinary =
                is_utf8 && offset < text.size() && bytes[offset] >= 0x0E && (bytes[offset] | 0x20) != 0xE2;
            if (!is_ordinary && ends_at(text, offset, paragraph)) return;
        }
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

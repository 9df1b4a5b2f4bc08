// Canonical equivalence: the ways in which one character is the same as a sequence of others (UAX #15).
#pragma once

#include "unicode.hpp"
#include "unicode_tables/equivalence.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Hangul syllables compose and decompose by arithmetic (Unicode 3.12).
namespace jamo {
inline constexpr char32_t first_syllable = 0xAC00;
inline constexpr char32_t first_lead = 0x1100;
inline constexpr char32_t first_vowel = 0x1161;
inline constexpr char32_t no_trail = 0x11A7;
inline constexpr char32_t leads = 19;
inline constexpr char32_t vowels = 21;
inline constexpr char32_t trails = 28; ///< with no_trail
inline constexpr char32_t syllables = leads * vowels * trails;
} // namespace jamo

/// Canonical_Combining_Class. Neighbouring marks of different classes, neither of them 0, may swap places.
inline std::uint8_t combining_class(char32_t codepoint) {
    return codepoint < 0x300 ? 0 : static_cast<std::uint8_t>(run_value(combining_class_runs, codepoint));
}

/// No character decomposes to more than this many.
inline constexpr std::size_t longest_decomposition = 4;

struct CodepointPair {
    char32_t first = 0;
    char32_t second = 0;
};

/// The pair that a table lists for a codepoint and that begins with `first`, or its only pair if `first` is 0.
GLYPHCACHE_NOINLINE inline CodepointPair listed_pair(View<const UnicodeBlock> table, char32_t codepoint,
                                                     char32_t first) {
    if (codepoint > 0x10FFFF) return {};
    UnicodeTableReader reader(table, codepoint);
    for (char32_t entry = reader.first_codepoint(); entry <= codepoint;) {
        const std::uint32_t length = reader.next();
        for (std::uint32_t count = reader.next(); count > 0; --count) {
            const CodepointPair pair{reader.next(), reader.next()};
            if (entry == codepoint && (first == 0 || first == pair.first)) return pair;
        }
        entry += length;
    }
    return {};
}

/// One step of canonical decomposition, whose parts may decompose further. Both are 0 if there is none. Only `second`
/// is 0 for a singleton, such as U+2126 OHM SIGN, which stands for one other character.
inline CodepointPair decompose(char32_t codepoint) {
    using namespace jamo;
    const char32_t syllable = codepoint - first_syllable;
    if (syllable >= syllables) return codepoint < 0xC0 ? CodepointPair() : listed_pair(decompositions, codepoint, 0);
    if (const char32_t trail = syllable % trails; trail != 0) return {codepoint - trail, no_trail + trail};
    return {first_lead + syllable / trails / vowels, first_vowel + syllable / trails % vowels};
}

struct Composite {
    char32_t codepoint = 0; ///< 0 if there is none
    bool excluded = false;  ///< NFC keeps the parts, as for U+0958, although the two spellings are equivalent
};

/// The character that decomposes in one step to these two.
inline Composite compose(char32_t first, char32_t second) {
    using namespace jamo;
    if (second < 0x300) return {};
    if (first - first_lead < leads && second - first_vowel < vowels)
        return {first_syllable + ((first - first_lead) * vowels + second - first_vowel) * trails};
    if (const char32_t syllable = first - first_syllable; syllable < syllables)
        return {syllable % trails == 0 && second - no_trail - 1 < trails - 1 ? first + second - no_trail : 0};
    const char32_t listed = listed_pair(compositions, first, second).second;
    return {listed / 2, listed % 2 != 0};
}

/// Whether it has two parts which NFC does not put together again.
inline bool is_excluded_from_composition(char32_t codepoint) {
    // Latin, Greek, Cyrillic, Arabic, ideographs and Hangul have none, and are spared the search.
    if ((codepoint < 0x900 && codepoint != 0x344) || (codepoint >= 0x3000 && codepoint < 0xFB00)) return false;
    const CodepointPair parts = decompose(codepoint);
    return compose(parts.first, parts.second).excluded;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

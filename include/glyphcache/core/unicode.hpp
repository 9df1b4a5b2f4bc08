// What layout needs to know about a character, from the Unicode Character Database.
#pragma once

#include "../api/config.hpp"
#include "../api/tag.hpp"
#include "unicode_tables.hpp"

#include <cstddef>

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline constexpr std::uint8_t latin_script = 1;

struct CharProperties {
    LineBreakClass line_break = LineBreakClass::al;
    GraphemeClass grapheme = GraphemeClass::other;
    std::uint8_t script = 0; ///< for script_tag; 0 is Common, Inherited or Unknown
    std::uint8_t flags = 0;

    /// Default_Ignorable_Code_Point.
    [[nodiscard]] constexpr bool ignorable() const { return (flags & 1U) != 0; }
    /// General category Mn, Mc or Me.
    [[nodiscard]] constexpr bool mark() const { return (flags & 2U) != 0; }
    /// General category Zs.
    [[nodiscard]] constexpr bool space() const { return (flags & 4U) != 0; }
    /// General category Cc.
    [[nodiscard]] constexpr bool control() const { return (flags & 8U) != 0; }
    [[nodiscard]] constexpr bool variation_selector() const { return (flags & 16U) != 0; }
};

/// Between any two such characters there is a grapheme boundary, whatever came before.
constexpr bool is_lone_cluster(CharProperties character) { return character.grapheme <= GraphemeClass::lvt; }

/// ISO 15924, such as "Latn"; 0 for script 0.
inline Tag script_tag(std::uint8_t script) {
    if (script == 0 || script >= sizeof script_codes / 4) return 0;
    const char* code = script_codes + std::size_t{4} * script;
    return make_tag({code[0], code[1], code[2], code[3], '\0'});
}

inline std::uint32_t next_run_number(const char*& text) {
    std::uint32_t number = 0;
    for (unsigned shift = 0;; shift += 5) {
        const auto digit = static_cast<std::uint32_t>(*text++ - '0');
        number |= (digit & 31U) << shift;
        if (digit < 32) return number;
    }
}

GLYPHCACHE_NOINLINE inline std::uint32_t run_value(const UnicodeBlock* blocks, std::size_t count, char32_t codepoint) {
    while (count > 1) {
        const std::size_t half = count / 2;
        if (blocks[half].first <= codepoint) blocks += half;
        count -= half;
    }
    const char* text = blocks->runs;
    for (char32_t end = blocks->first;;) {
        end += next_run_number(text);
        const std::uint32_t value = next_run_number(text);
        if (codepoint < end) return value;
    }
}

/// Beyond Latin it searches compressed tables, so a hot caller remembers the answer. Past U+10FFFF, it is an unassigned
/// character's.
inline CharProperties properties_of(char32_t codepoint) {
    if (codepoint > 0x10FFFF) return {};
    const bool listed = codepoint < sizeof first_characters;
    const std::uint8_t* kind =
        character_kinds[listed ? first_characters[codepoint] / 2U
                               : run_value(character_kind_runs, sizeof character_kind_runs / sizeof(UnicodeBlock),
                                           codepoint)];
    const std::uint32_t script = listed ? first_characters[codepoint] % 2U
                                        : run_value(script_runs, sizeof script_runs / sizeof(UnicodeBlock), codepoint);
    CharProperties character{LineBreakClass{kind[0]}, GraphemeClass{kind[1]}, static_cast<std::uint8_t>(script),
                             kind[2]};
    // Every 28th Hangul syllable has no trailing consonant (Unicode 3.12).
    if (character.grapheme == GraphemeClass::lvt && (codepoint - 0xAC00) % 28 == 0) {
        character.line_break = LineBreakClass::h2;
        character.grapheme = GraphemeClass::lv;
    }
    return character;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

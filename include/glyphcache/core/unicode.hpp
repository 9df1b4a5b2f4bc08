// What layout needs to know about a character, from the Unicode Character Database.
#pragma once

#include "../api/config.hpp"
#include "../api/tag.hpp"
#include "../api/view.hpp"
#include "unicode_tables/properties.hpp"
#include "unicode_tables/widths.hpp"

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
    /// Emoji_Presentation: it is a colour emoji unless U+FE0E follows (UTS #51).
    [[nodiscard]] constexpr bool emoji_presentation() const { return (flags & 32U) != 0; }
    /// Emoji_Modifier: a skin tone.
    [[nodiscard]] constexpr bool emoji_modifier() const { return line_break == LineBreakClass::em; }
    /// East_Asian_Width F, W or H.
    [[nodiscard]] constexpr bool east_asian() const { return (flags & 64U) != 0; }
    /// ScriptExtensions.txt lists it: see script_extensions().
    [[nodiscard]] constexpr bool has_script_extensions() const { return (flags & 128U) != 0; }
};

/// Between any two such characters there is a grapheme boundary, whatever came before.
constexpr bool is_lone_cluster(CharProperties character) { return character.grapheme <= GraphemeClass::lvt; }

/// ISO 15924, such as "Latn"; 0 for script 0.
inline Tag script_tag(std::uint8_t script) {
    if (script == 0 || script >= sizeof script_codes / 4) return 0;
    const char* code = script_codes + std::size_t{4} * script;
    return make_tag({code[0], code[1], code[2], code[3], '\0'});
}

/// Reads the numbers of a generated table, from the start of the block that covers a codepoint.
class UnicodeTableReader {
public:
    UnicodeTableReader(View<const UnicodeBlock> table, char32_t codepoint) : block_(table.data()) {
        for (std::size_t count = table.size(); count > 1; count -= count / 2) {
            if (block_[count / 2].first <= codepoint) block_ += count / 2;
        }
        digits_ = block_->entries;
    }

    [[nodiscard]] char32_t first_codepoint() const { return block_->first; }

    std::uint32_t next() {
        std::uint32_t number = 0;
        for (unsigned shift = 0;; shift += 5) {
            const auto digit = static_cast<std::uint32_t>(*digits_++ - '0');
            number |= (digit & 31U) << shift;
            if (digit < 32) return number;
        }
    }

private:
    const UnicodeBlock* block_;
    const char* digits_;
};

/// For a table whose entries are one number each. Past U+10FFFF, it is the last codepoint's.
GLYPHCACHE_NOINLINE inline std::uint32_t run_value(View<const UnicodeBlock> table, char32_t codepoint) {
    UnicodeTableReader reader(table, codepoint);
    for (char32_t end = reader.first_codepoint();;) {
        end += reader.next();
        const std::uint32_t value = reader.next();
        if (codepoint < end || end > 0x10FFFF) return value;
    }
}

/// Beyond Latin it searches compressed tables, so a hot caller remembers the answer. Past U+10FFFF, it is an unassigned
/// character's.
inline CharProperties properties_of(char32_t codepoint) {
    const bool listed = codepoint < sizeof first_characters;
    const std::uint8_t* kind =
        character_kinds[listed ? first_characters[codepoint] / 2U : run_value(character_kind_runs, codepoint)];
    const std::uint32_t script = listed ? first_characters[codepoint] % 2U : run_value(script_runs, codepoint);
    CharProperties character{LineBreakClass{kind[0]}, GraphemeClass{kind[1]}, static_cast<std::uint8_t>(script),
                             kind[2]};
    // Every 28th Hangul syllable has no trailing consonant (Unicode 3.12).
    if (character.grapheme == GraphemeClass::lvt && (codepoint - 0xAC00) % 28 == 0) {
        character.line_break = LineBreakClass::h2;
        character.grapheme = GraphemeClass::lv;
    }
    return character;
}

/// East_Asian_Width W or F (UAX #11). From U+1100 on, it searches a compressed table.
inline bool is_east_asian_wide(char32_t codepoint) {
    return codepoint >= 0x1100 && run_value(wide_runs, codepoint) != 0;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// What splitting text into runs of one script needs beyond each character's own script (UAX #24).
#pragma once

#include "unicode.hpp"
#include "unicode_tables/scripts.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The value of CharProperties::script for an ISO 15924 code, such as "Hira"; 0 if no character has that script.
constexpr std::uint8_t script_number(const char (&code)[5]) {
    for (std::size_t script = 1; script < sizeof script_codes / 4; ++script) {
        const char* known = script_codes + 4 * script;
        if (make_tag({known[0], known[1], known[2], known[3], '\0'}) == make_tag(code))
            return static_cast<std::uint8_t>(script);
    }
    return 0;
}

/// The scripts that a character is used with, such as Hiragana and Katakana for U+30FC. It is empty unless the
/// character has_script_extensions(), which is far quicker to ask; any other character is used with its own script.
inline View<const std::uint8_t> script_extensions(char32_t codepoint) {
    const std::uint8_t* list = script_lists + run_value(script_extension_runs, codepoint);
    return {list + 1, list[0]};
}

struct PairedBracket {
    char32_t pair = 0; ///< the same for both brackets of a pair; 0 if the character is no bracket
    bool opens = false;
};

/// Bidi_Paired_Bracket. Canonically equivalent brackets are one pair, as in UAX #9's BD16.
inline PairedBracket paired_bracket(char32_t codepoint, CharProperties properties) {
    using L = LineBreakClass;
    const L kind = properties.line_break;
    // Every bracket is of one of these classes, so letters and digits cost no search.
    if (kind != L::op && kind != L::op_wide && kind != L::cl && kind != L::cp) return {};
    for (const auto& pair : bracket_pairs) {
        const char32_t opening = pair[0];
        if (codepoint == opening || codepoint == char32_t{pair[1]})
            return {opening == 0x2329 ? U'\u3008' : opening, codepoint == opening};
    }
    return {};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

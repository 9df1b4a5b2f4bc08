// Places for a caret, the ways in which it moves, and the words of a text.
#pragma once

#include "text_view.hpp"

#include <cstdint>

namespace glyphcache {
inline namespace v0 {

/// One offset can show in two places: where a line wraps, and where two directions meet. The affinity says whether the
/// caret then goes with the character after the offset (downstream), or with the one before it (upstream).
enum class Affinity : std::uint8_t { downstream, upstream };

/// A place for a caret. After typing, make it upstream, so that it stays beside what was typed.
struct TextPosition {
    std::size_t offset = 0;
    Affinity affinity = Affinity::downstream;
    /// Moving up or down sets these, so that the caret comes back to its x after a short line. They are not compared.
    bool has_column = false;
    float column = 0;

    friend bool operator==(const TextPosition& a, const TextPosition& b) {
        return a.offset == b.offset && a.affinity == b.affinity;
    }
    friend bool operator!=(const TextPosition& a, const TextPosition& b) { return !(a == b); }
};

/// The code units from `begin` up to `end`.
struct TextRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// `left` and `right` are as they are seen, whatever the text's direction. A line is one that is seen, too.
enum class Move : std::uint8_t { left, right, up, down, line_start, line_end };

/// What a double click selects: the word, spaces or punctuation mark that has the code unit at `offset`, by UAX #29.
/// At the end of a paragraph, it is what comes last in it, and on a blank line it is the line end.
[[nodiscard]] TextRange word_at(TextView text, std::size_t offset);

/// The end of the next word and the start of the previous one, past any spaces and punctuation; or else the text's end.
[[nodiscard]] std::size_t next_word(TextView text, std::size_t offset);
[[nodiscard]] std::size_t previous_word(TextView text, std::size_t offset);

} // namespace v0
} // namespace glyphcache

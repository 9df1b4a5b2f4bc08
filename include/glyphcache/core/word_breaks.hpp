// Where words begin and end: UAX #29's default word boundaries.
#pragma once

#include "../api/text_view.hpp"
#include "unicode.hpp"
#include "unicode_tables/words.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The start of the character that has the code unit at `offset`, as reading the text forwards would find it.
inline std::size_t character_start(TextView text, std::size_t offset) {
    // A unit that continues a character reads as one unit by itself, so only a true start reaches further.
    for (std::size_t back = 1; back <= offset && back * text.unit_bytes() < 4; ++back) {
        std::size_t end = offset - back;
        text.next(end);
        if (end > offset) return offset - back;
    }
    return offset;
}

/// It reads only around the place that it is asked about. Offsets are the starts of characters.
class WordBreaker {
public:
    explicit WordBreaker(TextView text) : text_(text) {}

    [[nodiscard]] bool is_boundary(std::size_t offset) const {
        if (offset == 0 || offset >= text_.size()) return true; // WB1, WB2
        const W previous = class_at(before(offset));
        const W next = class_at(offset);
        if (previous == W::cr && next == W::lf) return false;               // WB3
        if (is_newline(previous) || is_newline(next)) return true;          // WB3a, WB3b
        if (previous == W::zwj && is_pictograph(offset)) return false;      // WB3c
        if (previous == W::wsegspace && next == W::wsegspace) return false; // WB3d
        return !is_ignored(next) && !joins(offset, next);                   // WB4
    }

    /// The first boundary past an offset that is inside the text.
    [[nodiscard]] std::size_t boundary_after(std::size_t offset) const {
        do text_.next(offset);
        while (!is_boundary(offset));
        return offset;
    }
    /// The last boundary before an offset that is not 0.
    [[nodiscard]] std::size_t boundary_before(std::size_t offset) const {
        do offset = before(offset);
        while (!is_boundary(offset));
        return offset;
    }

    /// Whether what begins at a boundary is a word, a number or an emoji, and not spaces or punctuation.
    [[nodiscard]] bool begins_word(std::size_t offset) const {
        return class_at(offset) >= W::other_letter || is_pictograph(offset);
    }

private:
    using W = WordClass;

    static bool is_newline(W kind) { return kind == W::cr || kind == W::lf || kind == W::newline; }
    static bool is_ignored(W kind) { return kind == W::extend || kind == W::format || kind == W::zwj; }
    static bool is_letter(W kind) { return kind == W::aletter || kind == W::hebrew_letter; }
    static bool is_alphanumeric(W kind) { return is_letter(kind) || kind == W::numeric; }

    /// Whether a mark between two characters holds them together.
    static bool bridges(W left, W mark, W right) {
        const bool is_either = mark == W::midnumlet || mark == W::single_quote;
        if (mark == W::double_quote) return left == W::hebrew_letter && right == left;       // WB7b, WB7c
        if (is_letter(left)) return is_letter(right) && (is_either || mark == W::midletter); // WB6, WB7
        return left == W::numeric && right == left && (is_either || mark == W::midnum);      // WB11, WB12
    }

    [[nodiscard]] bool joins(std::size_t offset, W right) const {
        std::size_t at = offset;
        const W left = read_back(at);
        if (is_alphanumeric(left) && is_alphanumeric(right)) return true;      // WB5, WB8 to WB10
        if (left == W::hebrew_letter && right == W::single_quote) return true; // WB7a
        if (left == W::katakana && right == left) return true;                 // WB13
        if (left >= W::aletter && right >= W::aletter && (left == W::extendnumlet || right == W::extendnumlet))
            return true;                                      // WB13a, WB13b
        if (left == W::regional_indicator && right == left) { // WB15, WB16
            bool is_half_flag = true;
            while (read_back(at) == W::regional_indicator) is_half_flag = !is_half_flag;
            return is_half_flag;
        }
        return is_alphanumeric(left) ? bridges(left, right, class_after(offset)) : bridges(read_back(at), left, right);
    }

    /// These two pass over what WB4 ignores, and give `other` at the text's ends.
    W read_back(std::size_t& offset) const {
        while (offset > 0) {
            offset = before(offset);
            if (const W kind = class_at(offset); !is_ignored(kind)) return kind;
        }
        return W::other;
    }
    [[nodiscard]] W class_after(std::size_t offset) const {
        for (text_.next(offset); offset < text_.size(); text_.next(offset)) {
            if (const W kind = class_at(offset); !is_ignored(kind)) return kind;
        }
        return W::other;
    }

    [[nodiscard]] std::size_t before(std::size_t offset) const { return character_start(text_, offset - 1); }
    [[nodiscard]] W class_at(std::size_t offset) const {
        return static_cast<W>(run_value(word_class_runs, text_.next(offset)));
    }
    [[nodiscard]] bool is_pictograph(std::size_t offset) const {
        return properties_of(text_.next(offset)).grapheme == GraphemeClass::pictograph;
    }

    TextView text_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

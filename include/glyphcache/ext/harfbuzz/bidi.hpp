// The Unicode bidirectional algorithm (UAX #9), by FriBidi.
#pragma once

#include "../../glyphcache.hpp"

#include <fribidi.h>

#include <vector>

namespace glyphcache {
inline namespace v0 {

/// Which way a paragraph runs. `automatic` follows its first letter, and is left to right if it has none.
enum class Direction : std::uint8_t { automatic, left_to_right, right_to_left };

namespace harfbuzz_detail {

class Bidi {
public:
    std::uint8_t resolve_levels(View<const char32_t> paragraph, Direction direction, View<std::uint8_t> levels) {
        const bool has_own_directions = classify(paragraph);
        if (!has_own_directions && direction != Direction::right_to_left) return 0;
        if (direction == Direction::automatic) direction = first_direction();
        const std::uint8_t paragraph_level = direction == Direction::right_to_left ? 1 : 0;
        brackets_.resize(paragraph.size());
        for (std::size_t i = 0; i < paragraph.size(); ++i)
            brackets_[i] = types_[i] == FRIBIDI_TYPE_ON ? fribidi_get_bracket(paragraph[i]) : FRIBIDI_NO_BRACKET;
        for (std::size_t begin = 0; begin < paragraph.size();) {
            const std::size_t end = end_of_piece(begin);
            FriBidiParType type = type_of(paragraph_level);
            if (fribidi_get_par_embedding_levels_ex(&types_[begin], &brackets_[begin],
                                                    static_cast<FriBidiStrIndex>(end - begin), &type,
                                                    reinterpret_cast<FriBidiLevel*>(&levels[begin])) == 0)
                std::memset(&levels[begin], paragraph_level, end - begin);
            begin = end == paragraph.size() ? end : end - 1;
        }
        return paragraph_level;
    }

    void order_line(View<const char32_t> line, std::uint8_t paragraph_level, View<std::uint8_t> levels,
                    View<std::uint32_t> order) {
        unsigned any_level = paragraph_level;
        for (const std::uint8_t level : levels) any_level |= level;
        if (any_level == 0 || line.empty()) return;
        classify(line);
        // No flags: marks must stay before their base, where HarfBuzz's offsets expect them.
        [[maybe_unused]] const FriBidiLevel highest = fribidi_reorder_line(
            0, types_.data(), static_cast<FriBidiStrIndex>(line.size()), 0, type_of(paragraph_level),
            reinterpret_cast<FriBidiLevel*>(levels.data()), nullptr, reinterpret_cast<FriBidiStrIndex*>(order.data()));
    }

private:
    static_assert(sizeof(FriBidiStrIndex) == sizeof(std::uint32_t) && sizeof(FriBidiLevel) == 1);

    static FriBidiParType type_of(std::uint8_t level) { return level % 2 != 0 ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR; }

    /// False if nothing in the text can leave level 0 of a left-to-right paragraph.
    bool classify(View<const char32_t> text) {
        types_.resize(text.size());
        FriBidiCharType seen = 0;
        for (std::size_t i = 0; i < text.size(); ++i) seen |= types_[i] = fribidi_get_bidi_type(text[i]);
        return (seen & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC | FRIBIDI_MASK_EXPLICIT | FRIBIDI_MASK_ISOLATE)) != 0;
    }

    /// Rules P2 and P3, settled here so that every piece of the paragraph has the same direction.
    [[nodiscard]] Direction first_direction() const {
        std::size_t isolates = 0;
        for (const FriBidiCharType type : types_) {
            if (type == FRIBIDI_TYPE_PDI)
                isolates -= isolates != 0 ? 1 : 0;
            else if (FRIBIDI_IS_ISOLATE(type))
                ++isolates;
            else if (isolates == 0 && FRIBIDI_IS_LETTER(type))
                return FRIBIDI_IS_RTL(type) ? Direction::right_to_left : Direction::left_to_right;
        }
        return Direction::left_to_right;
    }

    /// FriBidi's time grows with the square of the brackets and isolates, so a paragraph with many goes in pieces.
    /// No rule looks past a letter that stands outside all pairs, so pieces that share one give the same levels.
    std::size_t end_of_piece(std::size_t begin) {
        constexpr std::size_t few = 128;
        std::size_t costly = 0;
        std::size_t isolates = 0;
        std::size_t embeddings = 0;
        open_brackets_.clear();
        for (std::size_t at = begin; at < types_.size(); ++at) {
            const FriBidiCharType type = types_[at];
            const bool outermost = isolates == 0 && embeddings == 0;
            if (FRIBIDI_IS_ISOLATE(type) || brackets_[at] != FRIBIDI_NO_BRACKET) ++costly;
            if (costly > limits::bidi_brackets) return at + 1;
            if (costly > few && outermost && open_brackets_.empty() && FRIBIDI_IS_LETTER(type)) return at + 1;
            if (type == FRIBIDI_TYPE_PDI)
                isolates -= isolates != 0 ? 1 : 0;
            else if (FRIBIDI_IS_ISOLATE(type))
                ++isolates;
            else if (isolates == 0 && type == FRIBIDI_TYPE_PDF)
                embeddings -= embeddings != 0 ? 1 : 0;
            else if (isolates == 0 && FRIBIDI_IS_EXPLICIT(type))
                ++embeddings;
            else if (outermost && brackets_[at] != FRIBIDI_NO_BRACKET)
                follow_bracket(brackets_[at]);
        }
        return types_.size();
    }

    /// Rule BD16: a closing bracket closes its nearest partner, and all that were opened since.
    void follow_bracket(FriBidiBracketType bracket) {
        if (FRIBIDI_IS_BRACKET_OPEN(bracket)) return open_brackets_.push_back(FRIBIDI_BRACKET_ID(bracket));
        for (std::size_t i = open_brackets_.size(); i-- > 0;) {
            if (open_brackets_[i] == FRIBIDI_BRACKET_ID(bracket)) return open_brackets_.resize(i);
        }
    }

    std::vector<FriBidiCharType> types_;
    std::vector<FriBidiBracketType> brackets_;
    std::vector<FriBidiBracketType> open_brackets_;
};

} // namespace harfbuzz_detail
} // namespace v0
} // namespace glyphcache

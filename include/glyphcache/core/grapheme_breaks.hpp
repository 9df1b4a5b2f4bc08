// Where one character, as a reader sees it, ends and the next begins: UAX #29's extended grapheme clusters.
#pragma once

#include "unicode.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class GraphemeBreaker {
public:
    /// Give it each character of a text in turn. It is true for the first.
    bool starts_cluster(CharProperties character) {
        const G next = character.grapheme;
        const bool starts = (is_lone_cluster(character) && previous_ <= G::lvt) || !joins(next);
        sequence_ = extended(next);
        previous_ = next;
        return starts;
    }

private:
    using G = GraphemeClass;

    /// What the text ends in, for the rules that look back further than one character.
    enum class Sequence : std::uint8_t {
        none,
        emoji,     ///< pictograph Extend* zwj?
        consonant, ///< consonant (extend | zwj)*
        conjunct,  ///< the same with at least one linker after the consonant
        half_flag, ///< an odd number of regional indicators
    };

    [[nodiscard]] Sequence extended(G next) const {
        if (next == G::pictograph) return Sequence::emoji;
        if (next == G::consonant) return Sequence::consonant;
        if (next == G::regional_indicator && sequence_ != Sequence::half_flag) return Sequence::half_flag;
        if (next < G::non_joiner || sequence_ == Sequence::none || sequence_ == Sequence::half_flag)
            return Sequence::none;
        if (sequence_ == Sequence::emoji) return previous_ == G::zwj ? Sequence::none : sequence_;
        return next == G::linker ? Sequence::conjunct : next == G::non_joiner ? Sequence::none : sequence_;
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE bool joins(G next) const {
        if (previous_ == G::cr && next == G::lf) return true;                     // GB3
        if (is_control(previous_) || is_control(next)) return false;              // GB4, GB5
        if (next >= G::spacing_mark) return true;                                 // GB9, GB9a
        if (next == G::consonant && sequence_ == Sequence::conjunct) return true; // GB9c
        switch (previous_) {
        case G::l: return next == G::l || next == G::v || next == G::lv || next == G::lvt; // GB6
        case G::lv:
        case G::v: return next == G::v || next == G::t; // GB7
        case G::lvt:
        case G::t: return next == G::t;                                                    // GB8
        case G::prepend: return true;                                                      // GB9b
        case G::zwj: return sequence_ == Sequence::emoji && next == G::pictograph;         // GB11
        default: return sequence_ == Sequence::half_flag && next == G::regional_indicator; // GB12, GB13, GB999
        }
    }

    static bool is_control(G kind) { return kind == G::control || kind == G::cr || kind == G::lf; }

    G previous_ = G::control; // GB1
    Sequence sequence_ = Sequence::none;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

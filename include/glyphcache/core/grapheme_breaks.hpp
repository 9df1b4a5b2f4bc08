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
        using G = GraphemeClass;
        const G next = character.grapheme;
        const bool starts = (is_lone_cluster(character) && previous_ <= G::lvt) || !joins(next);
        in_emoji_ =
            next == G::pictograph || (in_emoji_ && previous_ != G::zwj && (next == G::extend || next == G::zwj));
        half_flag_ = next == G::regional_indicator && !half_flag_;
        previous_ = next;
        return starts;
    }

private:
    [[nodiscard]] GLYPHCACHE_NOINLINE bool joins(GraphemeClass next) const {
        using G = GraphemeClass;
        if (previous_ == G::cr && next == G::lf) return true;                            // GB3
        if (is_control(previous_) || is_control(next)) return false;                     // GB4, GB5
        if (next == G::extend || next == G::zwj || next == G::spacing_mark) return true; // GB9, GB9a
        switch (previous_) {
        case G::l: return next == G::l || next == G::v || next == G::lv || next == G::lvt; // GB6
        case G::lv:
        case G::v: return next == G::v || next == G::t; // GB7
        case G::lvt:
        case G::t: return next == G::t;                              // GB8
        case G::prepend: return true;                                // GB9b
        case G::zwj: return in_emoji_ && next == G::pictograph;      // GB11
        default: return half_flag_ && next == G::regional_indicator; // GB12, GB13, GB999
        }
    }

    static bool is_control(GraphemeClass kind) {
        return kind == GraphemeClass::control || kind == GraphemeClass::cr || kind == GraphemeClass::lf;
    }

    GraphemeClass previous_ = GraphemeClass::control; // GB1
    bool in_emoji_ = false;                           // the text ends in: pictograph extend* zwj?
    bool half_flag_ = false;                          // the text ends in an odd number of regional indicators
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Where a line may end: UAX #14, with numbers as in its example 7 (section 8.2), which its conformance test uses.
#pragma once

#include "../api/view.hpp"
#include "unicode.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

enum class Break : std::uint8_t { prohibited, allowed, mandatory };

namespace line_rules {

using L = LineBreakClass;

/// A set of classes or contexts, a bit for each.
using Set = std::uint64_t;
inline constexpr Set everything = ~Set{0};

constexpr Set set_of(L kind) { return Set{1} << static_cast<unsigned>(kind); }
constexpr Set operator|(Set set, L kind) { return set | set_of(kind); }
constexpr Set operator|(L a, L b) { return set_of(a) | b; }
constexpr bool has(Set set, L kind) { return (set >> static_cast<unsigned>(kind) & 1U) != 0; }

// A context is what the rules need to know of the text so far. Mostly that is the class of its last character; these
// stand for the longer endings that some rule names.
constexpr L context_number(int index) { return static_cast<L>(static_cast<int>(L::id_reserved) + 1 + index); }
inline constexpr L op_spaces = context_number(0); // OP SP+
inline constexpr L qu_spaces = context_number(1); // QU SP+
inline constexpr L cl_spaces = context_number(2); // (CL | CP) SP+
inline constexpr L b2_spaces = context_number(3); // B2 SP+
inline constexpr L hl_dash = context_number(4);   // HL (HY | BA)
inline constexpr L nu_sy = context_number(5);     // NU (NU | SY | IS)* SY, and likewise the next three
inline constexpr L nu_is = context_number(6);
inline constexpr L nu_cl = context_number(7);
inline constexpr L nu_cp = context_number(8);
inline constexpr L ri_pair = context_number(9); // a whole flag
inline constexpr unsigned context_count = static_cast<unsigned>(ri_pair) + 1;

inline constexpr Set line_ends = L::bk | L::cr | L::lf | L::nl;
inline constexpr Set spaces = L::sp | op_spaces | qu_spaces | cl_spaces | b2_spaces;
inline constexpr Set marks = L::cm | L::zwj;
inline constexpr Set letters = L::al | L::hl;
inline constexpr Set openers = L::op | L::op_wide;
inline constexpr Set closers = L::cl | L::cp | nu_cl | nu_cp;
inline constexpr Set affixes = L::pr | L::po;
inline constexpr Set ideographs = L::id | L::id_reserved | L::eb | L::em;
inline constexpr Set hangul = L::jl | L::jv | L::jt | L::h2 | L::h3;
inline constexpr Set in_number = L::nu | nu_sy | nu_is;

/// The classes before which no line may end, after `left`. An earlier rule wins over a later one.
constexpr Set glued_to(L left) {
    if (has(line_ends, left)) return left == L::cr ? set_of(L::lf) : 0;            // LB4, LB5
    Set glued = line_ends | L::sp | L::zw;                                         // LB6, LB7
    if (left == L::zw) return glued;                                               // LB8
    if (has(openers | op_spaces | L::wj | L::gl | L::qu, left)) return everything; // LB11, LB12, LB14, LB19
    glued |= L::wj | L::cl | L::cp | L::ex | L::is | L::sy;                        // LB11, LB13
    if (left == qu_spaces) glued |= openers;                                       // LB15
    if (left == cl_spaces) glued |= set_of(L::ns);                                 // LB16
    if (left == L::b2 || left == b2_spaces) glued |= set_of(L::b2);                // LB17
    if (has(spaces, left)) return glued;                                           // LB18
    glued |= marks | L::qu;                                                        // LB9, LB19
    if (left != L::ba && left != L::hy) glued |= set_of(L::gl);                    // LB12a
    if (left == L::cb) return glued;                                               // LB20
    if (left == L::bb || left == hl_dash) return ~set_of(L::cb);                   // LB20, LB21, LB21a
    glued |= L::ba | L::hy | L::ns | L::in;                                        // LB21, LB22
    if (left == L::sy || left == nu_sy) glued |= set_of(L::hl);                    // LB21b
    if (left == L::pr) glued |= ideographs | hangul;                               // LB23a, LB27
    if (has(ideographs | hangul, left)) glued |= set_of(L::po);                    // LB23a, LB27
    if (has(affixes, left)) glued |= letters | L::nu;                              // LB24, LB25
    if (has(in_number | L::hy, left)) glued |= set_of(L::nu);                      // LB25
    if (has(letters | in_number | nu_cl | nu_cp, left)) glued |= affixes;          // LB24, LB25
    if (left == L::jl) glued |= L::jl | L::jv | L::h2 | L::h3;                     // LB26
    if (left == L::jv || left == L::h2) glued |= L::jv | L::jt;                    // LB26
    if (left == L::jt || left == L::h3) glued |= set_of(L::jt);                    // LB26
    if (has(letters | L::nu, left)) glued |= letters | L::nu | L::op;              // LB23, LB28, LB30
    if (left == L::is || left == nu_is) glued |= letters;                          // LB29
    if (left == L::cp || left == nu_cp) glued |= letters | L::nu;                  // LB30
    if (left == L::ri) glued |= set_of(L::ri);                                     // LB30a
    if (left == L::eb || left == L::id_reserved) glued |= set_of(L::em);           // LB30b
    return glued;                                                                  // LB31
}

/// The context once `next` has followed `left`.
GLYPHCACHE_NOINLINE inline L extended(L left, L next) {
    if (has(marks, next)) return has(line_ends | spaces | L::zw, left) ? L::al : left; // LB9, LB10
    if (next == L::sp) {
        if (has(spaces | L::zw, left)) return left;
        if (has(openers, left)) return op_spaces;
        if (has(closers, left)) return cl_spaces;
        if (left == L::qu) return qu_spaces;
        if (left == L::b2) return b2_spaces;
    } else if (has(in_number, left)) {
        if (next == L::sy) return nu_sy;
        if (next == L::is) return nu_is;
        if (next == L::cl) return nu_cl;
        if (next == L::cp) return nu_cp;
    }
    if (left == L::hl && has(L::hy | L::ba, next)) return hl_dash;
    return left == L::ri && next == L::ri ? ri_pair : next;
}

/// The classes that need more than glued_to() after `left`: any other is itself the next context.
constexpr Set special_after(L left) {
    if (has(line_ends, left)) return everything;
    Set special = marks;
    if (left != L::sp && has(spaces | openers | closers | L::zw | L::qu | L::b2, left)) special |= set_of(L::sp);
    if (has(in_number, left)) special |= L::sy | L::is | L::cl | L::cp;
    if (has(affixes, left)) special |= openers;
    if (left == L::hl) special |= L::hy | L::ba;
    if (left == L::ri) special |= set_of(L::ri);
    return special;
}

struct PairTable {
    Set glued[context_count] = {};
    Set special[context_count] = {};

    constexpr PairTable() {
        for (unsigned i = 0; i < context_count; ++i) {
            glued[i] = glued_to(static_cast<L>(i));
            special[i] = special_after(static_cast<L>(i));
        }
    }
};
inline constexpr PairTable pair_table;

inline bool number_starts_at(View<const CharProperties> text, std::size_t at) {
    while (at < text.size() && has(marks, text[at].line_break)) ++at;
    return at < text.size() && text[at].line_break == L::nu;
}

} // namespace line_rules

/// No rule looks back past such a character. A part of a paragraph that begins with one has, after that character, the
/// same breaks as the whole. Letters, digits, ideographs, kana, Hangul syllables and most emoji are such.
constexpr bool restarts_line_breaks(CharProperties character) {
    using namespace line_rules;
    return has(letters | ideographs | hangul | L::nu | L::ns, character.line_break);
}

/// To decide on a break before a character, the rules may read this many more, not counting those of
/// is_skipped_by_line_breaks. So the last breaks in a part of a paragraph may differ from those of the whole.
inline constexpr int line_break_lookahead = 2;

/// Marks, joiners and most controls count as part of the character before them (LB9).
constexpr bool is_skipped_by_line_breaks(CharProperties character) {
    return line_rules::has(line_rules::marks, character.line_break);
}

/// Says for each character whether a line may or must end before it. `before` is as long as `text`.
inline void find_line_breaks(View<const CharProperties> text, View<Break> before) {
    using namespace line_rules;
    GLYPHCACHE_ASSERT(before.size() == text.size());
    const CharProperties* characters = text.data();
    Break* breaks = before.data();
    L left = L::sp;         // a leading mark counts as a letter (LB10), as it does after a space
    Set glued = everything; // LB2
    for (std::size_t i = 0; i < text.size(); ++i) {
        const L next = characters[i].line_break;
        breaks[i] = has(glued, next) ? Break::prohibited : Break::allowed;
        if (GLYPHCACHE_UNLIKELY(has(pair_table.special[static_cast<unsigned>(left)], next))) {
            if (has(line_ends, left) && !has(glued, next)) breaks[i] = Break::mandatory; // LB4, LB5
            if (has(affixes, left) && has(openers, next) && number_starts_at(text, i + 1)) {
                breaks[i] = Break::prohibited; // LB25
            }
            left = extended(left, next);
            glued = next == L::zwj ? everything : pair_table.glued[static_cast<unsigned>(left)]; // LB8a
        } else {
            left = next;
            glued = pair_table.glued[static_cast<unsigned>(left)];
        }
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

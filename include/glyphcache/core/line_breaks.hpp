// Where a line may end: UAX #14, untailored. Comments name its rules.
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
inline constexpr L cl_spaces = context_number(1); // (CL | CP) SP+
inline constexpr L b2_spaces = context_number(2); // B2 SP+
inline constexpr L hl_hyphen = context_number(3); // HL (HY | HH)
inline constexpr L first_hy = context_number(4);  // a HY that begins a word, and likewise the next
inline constexpr L first_hh = context_number(5);
inline constexpr L nu_sy = context_number(6); // NU (SY | IS)* SY, and likewise the next three
inline constexpr L nu_is = context_number(7);
inline constexpr L nu_cl = context_number(8);
inline constexpr L nu_cp = context_number(9);
inline constexpr L ak_vi = context_number(10);   // an aksara and its virama
inline constexpr L ri_pair = context_number(11); // a whole flag
// A closing quotation mark between East Asian characters. Every other mark of class QU leaves the context `qu`, but for
// one that opens a quotation, which acts as `op` does.
inline constexpr L east_asian_qu = L::qu_final;
inline constexpr unsigned context_count = static_cast<unsigned>(ri_pair) + 1;
static_assert(context_count <= 64);

inline constexpr Set line_ends = L::bk | L::cr | L::lf | L::nl;
inline constexpr Set spaces = L::sp | op_spaces | cl_spaces | b2_spaces;
inline constexpr Set gaps = line_ends | spaces | L::zw;
inline constexpr Set marks = L::cm | L::zwj;
inline constexpr Set letters = L::al | L::al_reserved | L::hl | L::dotted_circle;
inline constexpr Set openers = L::op | L::op_wide;
inline constexpr Set closers = L::cl | L::cp | nu_cl | nu_cp;
inline constexpr Set quotes = L::qu | L::qu_initial | L::qu_final;
inline constexpr Set hyphens = L::hy | L::hh | first_hy | first_hh;
inline constexpr Set affixes = L::pr | L::po;
inline constexpr Set ideographs = L::id | L::id_reserved | L::eb | L::em;
inline constexpr Set hangul = L::jl | L::jv | L::jt | L::h2 | L::h3;
inline constexpr Set aksaras = L::ak | L::as | L::dotted_circle;
inline constexpr Set in_number = L::nu | nu_sy | nu_is;

/// LB21 to LB31.
constexpr Set glued_in_words_to(L left) {
    Set glued = hyphens | L::ba | L::ns | L::in;                                    // LB21, LB22
    if (left == L::bb) return everything;                                           // LB21
    if (left == hl_hyphen) return ~set_of(L::hl);                                   // LB21a
    if (left == L::sy || left == nu_sy) glued |= set_of(L::hl);                     // LB21b
    if (left == L::pr) glued |= ideographs | hangul;                                // LB23a, LB27
    if (has(ideographs | hangul, left)) glued |= set_of(L::po);                     // LB23a, LB27
    if (has(affixes, left)) glued |= letters | L::nu;                               // LB24, LB25
    if (has(in_number | L::is | L::hy | first_hy, left)) glued |= set_of(L::nu);    // LB25
    if (has(letters | in_number | nu_cl | nu_cp, left)) glued |= affixes;           // LB24, LB25
    if (left == L::jl) glued |= L::jl | L::jv | L::h2 | L::h3;                      // LB26
    if (left == L::jv || left == L::h2) glued |= L::jv | L::jt;                     // LB26
    if (left == L::jt || left == L::h3) glued |= set_of(L::jt);                     // LB26
    if (has(letters | L::nu, left)) glued |= letters | L::nu | L::op;               // LB23, LB28, LB30
    if (left == L::ap) glued |= aksaras;                                            // LB28a
    if (has(aksaras, left)) glued |= L::vf | L::vi;                                 // LB28a
    if (left == ak_vi) glued |= L::ak | L::dotted_circle;                           // LB28a
    if (left == L::is || left == nu_is) glued |= letters;                           // LB29
    if (left == L::cp || left == nu_cp) glued |= letters | L::nu;                   // LB30
    if (left == L::ri) glued |= set_of(L::ri);                                      // LB30a
    if (has(L::eb | L::al_reserved | L::id_reserved, left)) glued |= set_of(L::em); // LB30b
    return glued;                                                                   // LB31
}

/// The classes before which no line may end after `left`, unless decide() says otherwise. An earlier rule wins.
constexpr Set glued_to(L left) {
    if (has(line_ends, left)) return left == L::cr ? set_of(L::lf) : 0;            // LB4, LB5
    Set glued = line_ends | L::sp | L::zw;                                         // LB6, LB7
    if (left == L::zw) return glued;                                               // LB8
    if (has(openers | op_spaces | L::wj | L::gl | L::qu, left)) return everything; // LB11, LB12, LB14, LB15a, LB19
    glued |= L::wj | L::cl | L::cp | L::ex | L::sy | L::is;                        // LB11, LB13, LB15d
    if (left == cl_spaces) glued |= set_of(L::ns);                                 // LB16
    if (left == L::b2 || left == b2_spaces) glued |= set_of(L::b2);                // LB17
    if (has(spaces, left)) return glued;                                           // LB18
    glued |= marks | L::qu | L::qu_final;                                          // LB9, LB19
    if (!has(hyphens | L::ba, left)) glued |= set_of(L::gl);                       // LB12a
    if (left == L::cb) return glued;                                               // LB20
    if (left == first_hy || left == first_hh) glued |= letters;                    // LB20a
    return glued | (glued_in_words_to(left) & ~set_of(L::cb));                     // LB20
}

/// The classes that need decide() and extended() after `left`. Any other is itself the next context.
constexpr Set special_after(L left) {
    if (has(line_ends, left)) return everything;
    Set special = marks | L::qu_initial | L::qu_final;
    if (left != L::sp && has(spaces | openers | closers | L::zw | L::b2, left)) special |= set_of(L::sp);
    if (has(spaces, left)) special |= set_of(L::is);
    if (has(gaps | L::cb | L::gl | L::hl, left)) special |= hyphens;
    if (has(in_number, left)) special |= L::sy | L::is | L::cl | L::cp;
    if (has(affixes, left)) special |= openers;
    if (has(aksaras, left)) special |= aksaras | L::vi;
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

using Characters = View<const CharProperties>;

/// Moves `at` to the next character that is no mark (LB9). The end of the text reads as the end of a line.
GLYPHCACHE_NOINLINE inline CharProperties read_ahead(Characters text, std::size_t& at) {
    while (++at < text.size()) {
        if (!has(marks, text.data()[at].line_break)) return text.data()[at];
    }
    return {L::bk};
}

/// Whether the characters on both sides of text[at] are East Asian (LB19a).
GLYPHCACHE_NOINLINE inline bool is_amid_east_asian(Characters text, std::size_t at) {
    std::size_t after_base = at;
    while (after_base > 0 && has(marks, text.data()[after_base - 1].line_break)) --after_base;
    return after_base > 0 && text.data()[after_base - 1].east_asian() && read_ahead(text, at).east_asian();
}

/// Corrects the pair table's answer for the break before text[at], by the rules that look beyond the pair.
GLYPHCACHE_NOINLINE inline Break decide(Break by_pair, L left, Characters text, std::size_t at) {
    const auto joined_if = [by_pair](bool joined) { return joined ? Break::prohibited : by_pair; };
    const L next = text.data()[at].line_break;
    if (has(line_ends, left)) return by_pair == Break::allowed ? Break::mandatory : by_pair; // LB4, LB5
    if (has(spaces, left)) {
        constexpr Set ends_quotation = gaps | quotes | closers | L::gl | L::wj | L::ex | L::is | L::sy;
        if (next == L::qu_final) return joined_if(has(ends_quotation, read_ahead(text, at).line_break)); // LB15b
        const bool starts_fraction = next == L::is && read_ahead(text, at).line_break == L::nu;
        return starts_fraction && left != op_spaces ? Break::allowed : by_pair; // LB15c
    }
    if (next == L::qu_initial) return joined_if(left != L::zw && !is_amid_east_asian(text, at)); // LB19a
    if (has(affixes, left) && has(openers, next)) {                                              // LB25
        const L following = read_ahead(text, at).line_break;
        return joined_if((following == L::is ? read_ahead(text, at).line_break : following) == L::nu);
    }
    return joined_if(has(aksaras, left) && has(aksaras, next) && read_ahead(text, at).line_break == L::vf); // LB28a
}

/// The context once text[at] has followed `left`.
GLYPHCACHE_NOINLINE inline L extended(L left, Characters text, std::size_t at) {
    const L next = text.data()[at].line_break;
    switch (next) {
    case L::cm:
    case L::zwj: return has(gaps, left) ? L::al : left; // LB9, LB10
    case L::sp:
        if (has(spaces | L::zw, left)) return left;
        return has(openers, left) ? op_spaces : has(closers, left) ? cl_spaces : left == L::b2 ? b2_spaces : next;
    case L::qu_initial: return has(gaps | openers | quotes | L::gl, left) ? L::op : L::qu; // LB15a
    case L::qu_final: return is_amid_east_asian(text, at) ? east_asian_qu : L::qu;
    case L::hy: return left == L::hl ? hl_hyphen : first_hy;
    case L::hh: return left == L::hl ? hl_hyphen : first_hh;
    case L::sy: return has(in_number, left) ? nu_sy : next;
    case L::is: return has(in_number, left) ? nu_is : next;
    case L::cl: return has(in_number, left) ? nu_cl : next;
    case L::cp: return has(in_number, left) ? nu_cp : next;
    case L::vi: return has(aksaras, left) ? ak_vi : next;
    case L::ri: return left == L::ri ? ri_pair : next;
    default: return next;
    }
}

} // namespace line_rules

/// No rule looks back past such a character. A part of a paragraph that begins with one has, after that character, the
/// same breaks as the whole. Letters, digits, ideographs, kana, Hangul syllables and most emoji are such.
constexpr bool restarts_line_breaks(CharProperties character) {
    using namespace line_rules;
    return has(letters | ideographs | hangul | aksaras | L::nu | L::ns, character.line_break);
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
    L left = L::sp; // every rule that names the start of the text treats it as it does a space
    Set glued = everything;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const L next = characters[i].line_break;
        breaks[i] = has(glued, next) ? Break::prohibited : Break::allowed;
        if (GLYPHCACHE_UNLIKELY(has(pair_table.special[static_cast<unsigned>(left)], next))) {
            breaks[i] = decide(breaks[i], left, text, i);
            left = extended(left, text, i);
            glued = next == L::zwj ? everything : pair_table.glued[static_cast<unsigned>(left)]; // LB8a
        } else {
            left = next;
            glued = pair_table.glued[static_cast<unsigned>(left)];
        }
    }
    if (!text.empty()) breaks[0] = Break::prohibited; // LB2
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

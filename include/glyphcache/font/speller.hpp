// Chooses the font of a grapheme cluster, and the spelling of it that the font can show. Canonically equivalent
// clusters get the same answer, since it is worked out from their common decomposition.
#pragma once

#include "../core/equivalence.hpp"
#include "face.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Fit;

/// One face of a font's chain of fallbacks.
struct ChainLink {
    Face* face;
    std::uint32_t index;  ///< in the registry
    std::uint32_t origin; ///< that of the user's font, which differs if the face is derived
    const Fit* fit = nullptr;
    bool is_first = false; ///< it is asked before those that are not
    bool raises_line = false;
};

inline bool is_invisible(CharProperties properties) {
    return properties.ignorable() || properties.grapheme == GraphemeClass::control || properties.control();
}

struct SpellingRules {
    /// Whether what Unicode shows as emoji by default comes from a colour font.
    bool colour_emoji = true;
    /// A shaper places marks itself, so it gets a letter that NFC excludes, such as U+FB2A, only if a part is missing.
    bool for_shaper = false;
};

/// The cluster comes from the first face that can show all of it, in as few glyphs as that face allows. Faces that have
/// the wanted presentation or variant are asked first. If none can show it all, the faces share it.
class Speller {
public:
    struct Part {
        char32_t codepoint;
        CharProperties properties;
        GlyphId glyph;         ///< 0 if it is invisible, or no face has it
        std::uint8_t link;     ///< for a part with no glyph, that of the first visible one
        std::uint8_t position; ///< in the cluster
        std::uint8_t combining_class;
    };

    static constexpr std::size_t most_parts = limits::cluster_characters * longest_decomposition;

    /// The cluster has from 1 to limits::cluster_characters codepoints.
    GLYPHCACHE_COLD Speller(View<const ChainLink> chain, View<const char32_t> cluster, SpellingRules rules)
        : chain_(chain), rules_(rules) {
        rank_faces(cluster);
        for (std::size_t rank = 0; rank < chain.size(); ++rank) {
            if (spell(cluster, {ranking_ + rank, 1})) return;
        }
        spell(cluster, {ranking_, chain.size()});
    }

    [[nodiscard]] View<const Part> parts() const { return {parts_, count_}; }

    /// Whether every visible part has a glyph.
    [[nodiscard]] bool shows_all() const {
        bool all = true;
        for (const Part& part : parts()) all &= part.glyph != 0 || is_invisible(part.properties);
        return all;
    }

private:
    static constexpr char32_t text_selector = 0xFE0E;
    static constexpr char32_t emoji_selector = 0xFE0F;
    static_assert(limits::cluster_characters <= 256 && limits::fallback_fonts <= 256);

    /// A character that stands for one part and some of those after it.
    struct Candidate {
        char32_t codepoint;
        std::uint64_t absorbed; ///< bit N is for the Nth part after the first
        int mended;             ///< how many of the absorbed parts have no glyph
        int gain;               ///< how much it is preferred among those that leave as many boxes
    };

    [[nodiscard]] GLYPHCACHE_COLD GlyphId glyph_in(std::size_t link, char32_t codepoint, char32_t selector = 0) const {
        const Face& face = *chain_[link].face;
        const GlyphId variant = selector != 0 ? face.existing(face.source().variant_id(codepoint, selector)) : 0;
        return variant != 0 ? variant : face.existing(face.source().glyph_id(codepoint));
    }

    [[nodiscard]] GLYPHCACHE_COLD bool has(char32_t codepoint) const {
        for (const std::uint8_t link : links_) {
            if (glyph_in(link, codepoint) != 0) return true;
        }
        return false;
    }

    /// Presentation is a choice between fonts: U+FE0E asks for a plain one, and U+FE0F for one in colour (UTS #51).
    GLYPHCACHE_COLD void rank_faces(View<const char32_t> cluster) {
        char32_t varied = 0;
        char32_t selector = 0;
        bool is_emoji = false;
        for (std::size_t at = 0; at < cluster.size() && selector == 0; ++at) {
            const CharProperties properties = properties_of(cluster[at]);
            is_emoji |= properties.emoji_presentation();
            (properties.variation_selector() ? selector : varied) = cluster[at];
        }
        if (selector == 0 && is_emoji && rules_.colour_emoji) selector = emoji_selector;
        std::size_t preferred = 0;
        for (std::size_t step = 0, count = 0; count < chain_.size(); ++step) {
            const std::size_t link = step % chain_.size();
            if (chain_[link].is_first != (step == link)) continue;
            const Face& face = *chain_[link].face;
            const bool suits = selector == text_selector || selector == emoji_selector
                                   ? face.info().has_colour == (selector == emoji_selector)
                                   : selector != 0 && face.source().variant_id(varied, selector) != 0;
            const std::size_t rank = suits ? preferred++ : count;
            std::memmove(ranking_ + rank + 1, ranking_ + rank, count++ - rank);
            ranking_[rank] = static_cast<std::uint8_t>(link);
        }
    }

    /// Returns whether these faces have a glyph for every visible part.
    GLYPHCACHE_COLD bool spell(View<const char32_t> cluster, View<const std::uint8_t> links) {
        links_ = links;
        count_ = 0;
        for (std::size_t at = 0; at < cluster.size(); ++at) add_decomposed(cluster[at], static_cast<std::uint8_t>(at));
        bool whole = true;
        const Part* base = nullptr;
        for (std::size_t at = 0; at < count_; ++at) {
            if (is_invisible(parts_[at].properties)) continue;
            compose_at(at);
            whole &= find_glyph(at, base ? base->link : links[0]);
            if (!base) base = parts_ + at;
        }
        for (std::size_t at = count_; at-- > 0;) {
            Part& part = parts_[at];
            if (part.glyph == 0) part.link = base ? base->link : 0;
            if (at + 1 < count_) part.position = lesser(part.position, parts_[at + 1].position);
        }
        parts_[0].position = 0;
        return whole;
    }

    /// Keeps the parts in canonical order. A singleton, such as U+2126 OHM SIGN, stays itself if it has a glyph.
    GLYPHCACHE_COLD void add_decomposed(char32_t codepoint, std::uint8_t position) {
        const CodepointPair pair = decompose(codepoint);
        if (pair.first != 0 && (pair.second != 0 || !has(codepoint))) {
            add_decomposed(pair.first, position);
            if (pair.second != 0) add_decomposed(pair.second, position);
            return;
        }
        const std::uint8_t kind = combining_class(codepoint);
        std::size_t at = count_++;
        for (; kind != 0 && at > 0 && parts_[at - 1].combining_class > kind; --at) parts_[at] = parts_[at - 1];
        parts_[at] = {codepoint, properties_of(codepoint), 0, 0, position, kind};
    }

    /// Replaces a part, and those that it absorbs, by the composite that leaves the fewest boxes.
    void compose_at(std::size_t first) {
        Candidate best{parts_[first].codepoint, 0, 0, 0};
        int best_score = -256;
        weigh_composites(first, best, best, best_score);
        if (best.absorbed == 0) return;
        parts_[first].codepoint = best.codepoint;
        parts_[first].properties = properties_of(best.codepoint);
        std::size_t kept = first;
        for (std::size_t at = first; at < count_; ++at, best.absorbed >>= 1) {
            if ((best.absorbed & 1U) == 0) parts_[kept++] = parts_[at];
        }
        count_ = kept;
    }

    /// Tries every order in which the parts may compose, and goes on through composites that have no glyph: a font may
    /// have U+1EC7 and not U+1EB9, from which NFC builds it. The depth is less than longest_decomposition.
    GLYPHCACHE_COLD void weigh_composites(std::size_t first, Candidate candidate, Candidate& best,
                                          int& best_score) const {
        const int score = 16 * (candidate.mended + (has(candidate.codepoint) ? 1 : 0)) + candidate.gain;
        if (score > best_score) {
            best = candidate;
            best_score = score;
        }
        int passed_class = -1; // a part is blocked by one that was passed over and has no lower class (UAX #15)
        for (std::size_t step = 1; first + step < count_ && step < 64; ++step) {
            const std::uint64_t bit = std::uint64_t{1} << step;
            if ((candidate.absorbed & bit) != 0) continue;
            const Part& part = parts_[first + step];
            const Composite next =
                part.combining_class > passed_class ? compose(candidate.codepoint, part.codepoint) : Composite();
            if (next.codepoint != 0) {
                weigh_composites(first,
                                 {next.codepoint, candidate.absorbed | bit,
                                  candidate.mended + (has(part.codepoint) ? 0 : 1),
                                  candidate.gain + (next.excluded && rules_.for_shaper ? -1 : 1)},
                                 best, best_score);
            }
            if (part.combining_class == 0 || parts_[first].combining_class != 0) break;
            passed_class = part.combining_class;
        }
    }

    /// A mark is drawn to fit the letters of its own font, so the base's face is asked first.
    bool find_glyph(std::size_t at, std::uint8_t base_link) {
        Part& part = parts_[at];
        const bool selected = at + 1 < count_ && parts_[at + 1].properties.variation_selector();
        for (std::size_t tried = 0; tried <= links_.size() && part.glyph == 0; ++tried) {
            part.link = tried == 0 ? base_link : links_[tried - 1];
            part.glyph = glyph_in(part.link, part.codepoint, selected ? parts_[at + 1].codepoint : 0);
        }
        if (part.glyph == 0) part.link = 0;
        return part.glyph != 0;
    }

    View<const ChainLink> chain_;
    SpellingRules rules_;
    std::uint8_t ranking_[limits::fallback_fonts] = {}; // the links, in the order in which they are asked
    View<const std::uint8_t> links_;                    // those that the present attempt may use
    std::size_t count_ = 0;
    Part parts_[most_parts] = {};
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The glyphs of a grapheme cluster that is more than one plain character, for layout with and without a shaper.
#pragma once

#include "../api/text_view.hpp"
#include "../core/grapheme_breaks.hpp"
#include "characters.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Replaces the vectors' contents with the codepoints of the cluster that starts at `at`, and their offsets. Returns
/// where the cluster ends.
GLYPHCACHE_NOINLINE inline std::size_t read_cluster(CharacterTable& table, TextView text, std::size_t at,
                                                    Vector<char32_t>& codepoints, Vector<std::uint32_t>& offsets) {
    codepoints.clear();
    offsets.clear();
    GraphemeBreaker clusters;
    for (std::size_t next = at; at < text.size(); at = next) {
        const char32_t codepoint = text.next(next);
        if (clusters.starts_cluster(table.properties(codepoint)) && !codepoints.empty()) break;
        codepoints.push_back(codepoint);
        offsets.push_back(static_cast<std::uint32_t>(at));
    }
    return at;
}

/// Appends the spelling of a cluster. Positions start at 0 and never decrease.
GLYPHCACHE_NOINLINE inline void append_spelling(CharacterTable& table, View<const char32_t> cluster, bool for_shaper,
                                                Vector<ClusterGlyph>& glyphs) {
    if (cluster.size() == 1) {
        const CharacterId id = table.id_of(cluster[0]);
        if (!table[id].respelt) {
            glyphs.push_back({id, 0, cluster[0], table[id].link});
            return;
        }
    }
    // An endless pile of marks goes in pieces, which keeps the time linear.
    for (std::size_t first = 0; first < cluster.size(); first += limits::cluster_characters) {
        const std::size_t count = lesser(cluster.size() - first, limits::cluster_characters);
        for (ClusterGlyph glyph : table.spelling_of(cluster.slice(first, count), for_shaper)) {
            glyph.position += static_cast<std::uint32_t>(first);
            glyphs.push_back(glyph);
        }
    }
}

/// Replaces the contents of `glyphs` with what a shaper should be given for the cluster, invisible characters too.
/// They have one link, unless no face can show them all.
inline void spell_for_shaper(CharacterTable& table, View<const char32_t> cluster, Vector<ClusterGlyph>& glyphs) {
    glyphs.clear();
    append_spelling(table, cluster, true, glyphs);
}

/// Replaces the contents of `glyphs` with those to draw. The first has position 0, and is no_character if the cluster
/// begins with an invisible character. Other invisible characters give none.
inline void resolve_cluster(CharacterTable& table, View<const char32_t> cluster, Vector<ClusterGlyph>& glyphs) {
    glyphs.clear();
    append_spelling(table, cluster, false, glyphs);
    if (table[glyphs[0].character].invisible()) glyphs[0].character = no_character;
    std::size_t kept = 1;
    for (std::size_t at = 1; at < glyphs.size(); ++at) {
        if (!table[glyphs[at].character].invisible()) glyphs[kept++] = glyphs[at];
    }
    glyphs.truncate(kept);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

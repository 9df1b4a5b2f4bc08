// Chooses the font and the glyphs of a grapheme cluster that is more than one plain character.
#pragma once

#include "characters.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct ClusterGlyph {
    CharacterId character;
    std::uint32_t position; ///< of the codepoint in the cluster that it comes from
};

/// The codepoint at `position`, or its variant if a variation selector follows.
inline CharacterId character_at(CharacterTable& table, View<const char32_t> cluster, std::size_t position) {
    const bool selected =
        position + 1 < cluster.size() && table.find(cluster[position + 1]).properties.variation_selector();
    return selected ? table.id_of_variant(cluster[position], cluster[position + 1]) : table.id_of(cluster[position]);
}

/// For a shaper: the first face that has the whole cluster, or else the one that has its base.
inline std::size_t link_for_cluster(CharacterTable& table, View<const char32_t> cluster) {
    const CharacterId base = character_at(table, cluster, 0);
    for (std::size_t link = table[base].link; cluster.size() > 1 && link < table.chain().size(); ++link) {
        std::size_t at = 0;
        while (at < cluster.size() &&
               (table.find(cluster[at]).invisible() || table.id_in(link, cluster[at]) != no_character))
            ++at;
        if (at == cluster.size()) return link;
    }
    return table[base].link;
}

/// Replaces the contents of `glyphs`. The first is that of position 0, and is no_character if that is invisible.
/// Other invisible characters give none.
GLYPHCACHE_NOINLINE inline void resolve_cluster(CharacterTable& table, View<const char32_t> cluster,
                                                Vector<ClusterGlyph>& glyphs) {
    glyphs.clear();
    std::size_t base_link = 0;
    for (std::uint32_t position = 0; position < cluster.size(); ++position) {
        CharacterId id = character_at(table, cluster, position);
        if (table[id].invisible()) {
            if (position == 0) glyphs.push_back({no_character, 0});
            continue;
        }
        if (position == 0) {
            base_link = table[id].link;
        } else if (const CharacterId beside_base = table.id_in(base_link, cluster[position]);
                   beside_base != no_character) {
            id = beside_base; // a mark is drawn to fit the letters of its own font
        }
        glyphs.push_back({id, position});
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

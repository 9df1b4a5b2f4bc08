// Finds the characters of a text that would show the missing-glyph box.
#pragma once

#include "clusters.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Calls `found(codepoint, offset)` for each character that no face has, unless its cluster is drawn without a box all
/// the same, composed or in parts. Returns how many there are.
template <class FoundFn>
std::size_t find_missing(CharacterTable& table, TextView text, const Allocator& allocator, FoundFn& found) {
    bool has_all = true;
    for (std::size_t at = 0; has_all && at < text.size();) has_all = !table.find(text.next(at)).shows_box();
    if (has_all) return 0;

    Vector<char32_t> cluster(allocator);
    Vector<std::uint32_t> offsets(allocator);
    Vector<ClusterGlyph> glyphs(allocator);
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size();) {
        at = read_cluster(table, text, at, cluster, offsets);
        resolve_cluster(table, cluster, glyphs);
        bool has_box = false;
        for (const ClusterGlyph& glyph : glyphs)
            has_box |= glyph.character != no_character && table[glyph.character].shows_box();
        for (std::size_t index = 0; has_box && index < cluster.size(); ++index) {
            if (!table.find(cluster[index]).shows_box()) continue;
            found(cluster[index], offsets[index]);
            ++count;
        }
    }
    return count;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

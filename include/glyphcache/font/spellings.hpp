// Remembers how recent clusters were spelt, so that one that comes again costs a look-up.
#pragma once

#include "../api/limits.hpp"
#include "../core/memo.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A character's index in a CharacterTable. For ASCII it is the codepoint.
using CharacterId = std::uint32_t;

/// One character of a cluster, as its font spells it.
struct ClusterGlyph {
    CharacterId character;
    std::uint32_t position; ///< of the codepoint in the cluster that it comes from
    char32_t codepoint;     ///< differs from that one if the cluster was composed or decomposed
    std::uint8_t link;      ///< which face of the chain it is for
};

/// It forgets them all when it holds limits::remembered_cluster_characters.
class Spellings {
public:
    explicit Spellings(const Allocator& allocator)
        : entries_(allocator, limits::remembered_cluster_characters), clusters_(allocator), glyphs_(allocator) {}

    /// Empty if it isn't known. Valid until the next call of add.
    View<const ClusterGlyph> find(View<const char32_t> cluster, bool for_shaper) {
        const Entry* entry = entries_.find(key_of(cluster, for_shaper));
        if (!entry || entry->length != cluster.size()) return {};
        for (std::size_t at = 0; at < cluster.size(); ++at) {
            if (clusters_.data()[entry->first_codepoint + at] != cluster.data()[at]) return {};
        }
        return {glyphs_.data() + entry->first_glyph, entry->glyph_count};
    }

    /// Returns its copy of the glyphs.
    GLYPHCACHE_COLD View<const ClusterGlyph> add(View<const char32_t> cluster, bool for_shaper,
                                                 View<const ClusterGlyph> glyphs) {
        if (clusters_.size() + cluster.size() > limits::remembered_cluster_characters) clear();
        const Entry entry{static_cast<std::uint32_t>(clusters_.size()), static_cast<std::uint32_t>(glyphs_.size()),
                          static_cast<std::uint16_t>(cluster.size()), static_cast<std::uint16_t>(glyphs.size())};
        clusters_.append(cluster);
        glyphs_.append(glyphs);
        const std::uint64_t key = key_of(cluster, for_shaper);
        if (Entry* other = entries_.find(key)) // another cluster has the same hash, and gives way
            *other = entry;
        else
            entries_.insert(key, entry);
        return {glyphs_.data() + entry.first_glyph, glyphs.size()};
    }

    void clear() {
        entries_.clear();
        clusters_.clear();
        glyphs_.clear();
    }

private:
    struct Entry {
        std::uint32_t first_codepoint;
        std::uint32_t first_glyph;
        std::uint16_t length;
        std::uint16_t glyph_count;
    };

    static std::uint64_t key_of(View<const char32_t> cluster, bool for_shaper) {
        std::uint64_t hash = 0;
        for (const char32_t codepoint : cluster) hash = (hash + codepoint + 1) * 0x9E3779B97F4A7C15ULL;
        return hash >> 2 << 1 | (for_shaper ? 1 : 0);
    }

    Memo<Entry> entries_;
    Vector<char32_t> clusters_;
    Vector<ClusterGlyph> glyphs_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Ready-made quads for the fields in use. One table serves every size, colour and effect.
#pragma once

#include "../api/detail/quad_buffer.hpp"
#include "../cache/entries.hpp"
#include "../core/memo.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// What the quads of one run of fields share.
struct FieldFinish {
    Texture texture;
    float range_texels;
    float range_ems;
};

struct FieldQuad {
    static constexpr std::uint32_t unfilled = ~0U;
    static constexpr std::uint32_t picture = ~1U; ///< the glyph has no field

    Box box; ///< in ems from the pen
    Box uv;
    std::uint32_t finish = unfilled; ///< or its place among the table's
    EntryId entry = 0;
    std::uint32_t shows = ~0U; ///< 0 for a blank glyph, which fits into any run
    bool is_outline = false;   ///< known to be, so that one which stays hidden or deferred is not read again
};

struct FieldTable {
    /// The bits of all that shapes its fields. They have been found valid.
    struct Key {
        std::uint64_t words[8];
    };

    std::uint32_t place_of(const FieldFinish& wanted) {
        for (std::uint32_t place = 0; place < finishes.size(); ++place) {
            const FieldFinish& known = finishes[place];
            if (known.texture == wanted.texture && known.range_texels == wanted.range_texels &&
                known.range_ems == wanted.range_ems)
                return place;
        }
        finishes.push_back(wanted);
        return static_cast<std::uint32_t>(finishes.size() - 1);
    }

    Key key;
    Vector<FieldQuad> quads; ///< by CharacterId
    Vector<FieldFinish> finishes;
    std::uint64_t changes = 0; ///< of the QuadTables, when it last caught up with them
};

class FieldTables {
public:
    explicit FieldTables(const Allocator& allocator) : tables_(allocator), by_hash_(allocator, most_tables) {}

    /// Null if there is none for this revision of the store. A table lasts until the next add().
    GLYPHCACHE_INLINE FieldTable* find(const FieldTable::Key& key, std::uint64_t revision) {
        if (GLYPHCACHE_UNLIKELY(revision != revision_ || !latest_)) return nullptr;
        if (GLYPHCACHE_LIKELY(same_bytes(&latest_->key, &key, sizeof key))) return latest_;
        const std::uint32_t* index = by_hash_.find(hash_of(key));
        return index && same_bytes(&tables_[*index].key, &key, sizeof key) ? latest_ = &tables_[*index] : nullptr;
    }

    GLYPHCACHE_COLD FieldTable& add(const FieldTable::Key& key, std::uint64_t revision) {
        if (std::exchange(revision_, revision) != revision || tables_.size() == most_tables) {
            tables_.clear();
            by_hash_.clear();
        }
        std::uint32_t* index = by_hash_.find(hash_of(key)); // another key's, which gives way
        *(index ? index : &by_hash_.insert(hash_of(key), 0)) = static_cast<std::uint32_t>(tables_.size());
        const Allocator& allocator = tables_.allocator();
        return *(latest_ = &tables_.push_back({key, Vector<FieldQuad>(allocator), Vector<FieldFinish>(allocator)}));
    }

private:
    static constexpr std::size_t most_tables = 1024;

    static std::uint64_t hash_of(const FieldTable::Key& key) {
        std::uint64_t hash = 0;
        for (const std::uint64_t word : key.words) hash = ((hash ^ hash >> 29) + word) * 0x9E3779B97F4A7C15ULL;
        return hash >> 1;
    }

    Vector<FieldTable> tables_;
    Memo<std::uint32_t> by_hash_;
    FieldTable* latest_ = nullptr;
    std::uint64_t revision_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

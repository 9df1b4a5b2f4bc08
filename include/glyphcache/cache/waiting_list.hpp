// Pictures that are wanted but have no place yet.
#pragma once

#include "../core/memo.hpp"
#include "residents.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Waiting {
    Entry entry; ///< its key and size; all of it, if there are `texels`
    PageKind kind = PageKind::mask;
    Image texels;         ///< with the gutter, if it was evicted while in use. Then it need not be painted again.
    Place reservation;    ///< if a repack has planned its place
    bool asked = false;   ///< this frame has asked for it
    bool refused = false; ///< it has found no room in this frame, so it will find none until the next
};

/// A picture stays on the list for as long as every frame asks for it in vain.
class WaitingList {
public:
    explicit WaitingList(const Allocator& allocator) : pictures_(allocator), indices_(allocator, capacity) {}

    [[nodiscard]] bool empty() const { return pictures_.empty(); }
    [[nodiscard]] View<Waiting> pictures() { return pictures_; }

    [[nodiscard]] Waiting* find(const Key& key) {
        const std::uint32_t* index = indices_.find(key.hash() >> 1);
        return index && pictures_[*index].entry.key == key ? &pictures_[*index] : nullptr;
    }

    /// Null if the list is full. The pointer lasts until the next picture is added.
    GLYPHCACHE_NOINLINE Waiting* find_or_add(const Entry& entry, PageKind kind) {
        if (indices_.find(entry.key.hash() >> 1) || pictures_.size() == capacity) return find(entry.key);
        indices_.insert(entry.key.hash() >> 1, static_cast<std::uint32_t>(pictures_.size()));
        return &pictures_.push_back({entry, kind, Image(pictures_.allocator()), {}});
    }

    /// Keeps the texels of an entry that is about to be evicted.
    GLYPHCACHE_NOINLINE Waiting* save(const Atlas& atlas, const Entry& entry) {
        Waiting* waiting = find_or_add(entry, atlas.kind(entry.page));
        if (!waiting) return nullptr;
        waiting->entry = entry;
        static_cast<void>(waiting->texels.assign(atlas.read_with_gutter(entry.place()))); // no larger than a page
        return waiting;
    }

    /// Keeps the pictures that this frame asked for and did not get, or else none.
    GLYPHCACHE_NOINLINE void prune(Residents& residents, bool keep_wanted) {
        indices_.clear();
        std::uint32_t kept = 0;
        for (Waiting& waiting : pictures_) {
            if (keep_wanted && waiting.asked && residents.entries().find(waiting.entry.key) == 0) {
                indices_.insert(waiting.entry.key.hash() >> 1, kept);
                std::swap(pictures_[kept++], waiting);
            } else if (waiting.reservation) {
                residents.atlas().release(waiting.reservation);
            }
        }
        pictures_.truncate(kept);
        if (kept == 0 && pictures_.capacity() > 64) *this = WaitingList(pictures_.allocator());
    }

private:
    static constexpr std::size_t capacity = std::size_t{1} << 18;

    Vector<Waiting> pictures_;
    Memo<std::uint32_t> indices_; // by the key's hash
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

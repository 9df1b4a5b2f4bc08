// Chooses what to evict: exactly the entry used longest ago, at no cost to a hit.
#pragma once

#include "../core/sort.hpp"
#include "entries.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Frame numbers wrap, so only ages are compared.
struct FrameClock {
    std::uint32_t frame = 0;
    std::uint32_t in_flight = 0;

    [[nodiscard]] std::uint32_t age(std::uint32_t earlier) const { return frame - earlier; }
    [[nodiscard]] bool gpu_may_need(std::uint32_t last_used) const { return age(last_used) <= in_flight; }
};

/// A hit only writes a frame number. When room is wanted, the idle entries are sorted by age once, and then taken in
/// that order, passing over those used since. These are younger than all that remain, so the order stays exact, and
/// each sorted entry is either evicted or was hit, so the sort costs a constant for each of those.
class EvictionQueue {
public:
    EvictionQueue(PageKind kind, const Allocator& allocator) : queue_(allocator), spare_(allocator), kind_(kind) {}

    /// 0 if the GPU may need every entry on this kind of page.
    EntryId next(const Entries& entries, const Atlas& atlas, FrameClock clock) {
        for (;;) {
            while (!queue_.empty()) {
                const EntryId id = queue_.back().index;
                queue_.pop_back();
                if (entries[id].used() && clock.age(entries.last_used()[id]) > clock.age(sorted_at_)) return id;
            }
            if (sorted_ && sorted_at_ == clock.frame) return 0;
            sort(entries, atlas, clock);
        }
    }

    void reset() {
        queue_.clear();
        sorted_ = false;
    }

private:
    GLYPHCACHE_NOINLINE void sort(const Entries& entries, const Atlas& atlas, FrameClock clock) {
        for (EntryId id = 1; id < entries.end_id(); ++id) {
            const std::uint32_t last_used = entries.last_used()[id];
            if (clock.gpu_may_need(last_used) || !entries[id].used() || atlas.kind(entries[id].page) != kind_) continue;
            queue_.push_back({clock.age(last_used), id});
        }
        sort_by_rank(queue_, spare_);
        sorted_ = true;
        sorted_at_ = clock.frame;
    }

    Vector<Ranked> queue_;
    Vector<Ranked> spare_;
    std::uint32_t sorted_at_ = 0;
    bool sorted_ = false;
    PageKind kind_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

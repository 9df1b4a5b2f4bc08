// Which pictures were prewarmed together, and which of those sets are pinned.
#pragma once

#include "../api/limits.hpp"
#include "entries.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The set of all that is prewarmed without naming one.
inline constexpr int unnamed_set = limits::prewarm_sets;

inline Result<void> validate_set(int set) { return validate_count("a prewarm set's number", set, 0, unnamed_set - 1); }

/// A bit for each set.
using Sets = std::uint32_t;
static_assert(unnamed_set < 32);
constexpr Sets bit_of_set(int set) { return Sets{1} << set; }

/// Sets are numbered from 0, and an entry can be in several. A cache that never prewarms keeps nothing here.
class PrewarmSets {
public:
    explicit PrewarmSets(const Allocator& allocator) : sets_of_(allocator) {}

    void add(EntryId id, Sets sets) {
        if (id >= sets_of_.size()) sets_of_.resize(id + 1);
        sets_of_[id] |= sets;
    }
    void remove(EntryId id) {
        if (id < sets_of_.size()) sets_of_[id] = 0;
    }

    [[nodiscard]] bool is_pinned(EntryId id) const { return (sets_of(id) & pinned_) != 0; }
    [[nodiscard]] bool has_pins() const { return pinned_ != 0; }
    void pin(int set) { pinned_ |= bit_of_set(set); }

    /// Unpins the set and empties it.
    GLYPHCACHE_COLD void dissolve(int set) {
        for (Sets& sets : sets_of_) sets &= ~bit_of_set(set);
        pinned_ &= ~bit_of_set(set);
        evicted_[set] = 0;
    }

    void note_evicted(EntryId id) {
        for (Sets sets = sets_of(id); sets != 0; sets &= sets - 1) ++evicted_[lowest_bit(sets)];
    }
    /// How many pictures the set has lost for room since this was last asked.
    std::size_t take_evicted(int set) { return std::exchange(evicted_[set], 0); }

private:
    [[nodiscard]] Sets sets_of(EntryId id) const { return id < sets_of_.size() ? sets_of_[id] : 0; }

    Vector<Sets> sets_of_; // by id
    Sets pinned_ = 0;
    std::size_t evicted_[unnamed_set + 1] = {};
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

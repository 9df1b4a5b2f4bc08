// The cached pictures and their slots, kept in step, and who may be given up.
#pragma once

#include "entries.hpp"
#include "prewarm_sets.hpp"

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

// A slot's owner is the id of an entry, or held_slot, or one of these.
inline constexpr std::uint32_t leaving_slot = held_slot - 1;  ///< its entry has left it, but the GPU may still read it
inline constexpr std::uint32_t reserved_slot = held_slot - 2; ///< for a picture on the waiting list
constexpr bool is_entry(std::uint32_t owner) { return owner < reserved_slot; }

/// Every entry has a slot, and a slot outlives its entry for as long as the GPU may read it.
class Residents {
public:
    explicit Residents(const Allocator& allocator)
        : atlas_(allocator), entries_(allocator), sets_(allocator), leaving_(allocator), changed_(allocator),
          is_changed_(allocator) {}

    [[nodiscard]] Atlas& atlas() { return atlas_; }
    [[nodiscard]] const Atlas& atlas() const { return atlas_; }
    [[nodiscard]] const Entries& entries() const { return entries_; }
    [[nodiscard]] PrewarmSets& sets() { return sets_; }
    [[nodiscard]] const PrewarmSets& sets() const { return sets_; }

    [[nodiscard]] FrameClock clock() const { return clock_; }
    void set_frames_in_flight(std::uint32_t frames) { clock_.in_flight = frames; }
    void touch(EntryId id) { entries_.last_used()[id] = clock_.frame; }
    /// By id, for a loop that does what touch() does. The pointer lasts until add().
    [[nodiscard]] std::uint32_t* last_used() { return entries_.last_used(); }
    [[nodiscard]] std::uint32_t age_of(EntryId id) const { return clock_.age(entries_.last_used()[id]); }

    /// Whether this frame has drawn it, or it is pinned.
    [[nodiscard]] bool is_in_use(EntryId id) const { return age_of(id) == 0 || sets_.is_pinned(id); }

    /// Whether the slot of this owner may not be overwritten now.
    [[nodiscard]] bool must_stay(std::uint32_t owner) const {
        return !is_entry(owner) || age_of(owner) <= clock_.in_flight || sets_.is_pinned(owner);
    }

    /// Whether waiting for the GPU would free nothing, so that what finds no room now never will.
    [[nodiscard]] GLYPHCACHE_COLD bool only_pins_stay() const {
        if (!sets_.has_pins() || !leaving_.empty()) return false;
        for (EntryId id = 1; id < entries_.end_id(); ++id) {
            if (age_of(id) <= clock_.in_flight && entries_[id].used() && !sets_.is_pinned(id)) return false;
        }
        return true;
    }

    /// Counts every entry that has gone.
    [[nodiscard]] std::uint64_t removed() const { return removed_; }
    [[nodiscard]] std::int64_t removed_texels() const { return removed_texels_; }
    [[nodiscard]] std::int64_t used_texels() const { return used_texels_; }

    /// The entries that were removed or moved since forget_changed(), each once. Quads made from them are out of date.
    /// A moved entry keeps its id and key; the id of a removed one may by now belong to another picture.
    [[nodiscard]] View<const EntryId> changed() const { return changed_; }
    void forget_changed() {
        for (const EntryId id : changed_) is_changed_[id] = false;
        changed_.clear();
    }

    /// A slot that its entry has left, and that the GPU may still read.
    struct Leaving {
        Place place;
        std::uint32_t last_used;
    };
    [[nodiscard]] View<const Leaving> leaving() const { return leaving_; }

    EntryId add(const Entry& entry) {
        const EntryId id = entries_.add(entry, clock_.frame);
        atlas_.set_owner(entry.place(), id);
        used_texels_ += texels_of(entry);
        return id;
    }

    /// No request finds it any more, but its texels stay until the GPU has finished with them.
    GLYPHCACHE_NOINLINE void retire(EntryId id) {
        used_texels_ -= texels_of(entries_[id]);
        removed_texels_ += texels_of(entries_[id]);
        ++removed_;
        vacate(id);
        sets_.remove(id);
        entries_.remove(id);
    }

    /// Copies the picture to a held slot of a page like its own.
    void move(EntryId id, Place to) {
        Entry& entry = entries_[id];
        copy_pixels(atlas_.read_with_gutter(entry.place()), atlas_.write(to, entry.size()));
        vacate(id);
        entry.set_place(to);
        atlas_.set_owner(to, id);
    }

    void advance(std::uint32_t frames) {
        clock_.frame += frames;
        std::size_t kept = 0;
        for (const Leaving slot : leaving_) {
            if (clock_.gpu_may_need(slot.last_used))
                leaving_[kept++] = slot;
            else
                atlas_.release(slot.place);
        }
        leaving_.truncate(kept);
    }

    [[nodiscard]] std::int64_t texels_of(const Entry& entry) const {
        return area(atlas_[entry.page].with_gutter(entry.size()));
    }

private:
    void vacate(EntryId id) {
        const Leaving slot{entries_[id].place(), entries_.last_used()[id]};
        if (clock_.gpu_may_need(slot.last_used))
            atlas_.set_owner(leaving_.push_back(slot).place, leaving_slot);
        else
            atlas_.release(slot.place);
        if (id >= is_changed_.size()) is_changed_.resize(entries_.end_id());
        if (!std::exchange(is_changed_[id], true)) changed_.push_back(id);
    }

    Atlas atlas_;
    Entries entries_;
    PrewarmSets sets_;
    FrameClock clock_;
    Vector<Leaving> leaving_;
    Vector<EntryId> changed_;
    Vector<bool> is_changed_; // by id
    std::uint64_t removed_ = 0;
    std::int64_t removed_texels_ = 0;
    std::int64_t used_texels_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Keeps the entries and the atlas in step: finds room, evicts, and frees what the GPU has finished with.
#pragma once

#include "clearing.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class Room {
public:
    explicit Room(const Allocator& allocator)
        : atlas(allocator), entries(allocator), queues_{{PageKind::mask, allocator}, {PageKind::colour, allocator}},
          clearings_{{PageKind::mask, allocator}, {PageKind::colour, allocator}}, held_(allocator), changed_(allocator),
          is_changed_(allocator) {}

    [[nodiscard]] FrameClock clock() const { return clock_; }
    void touch(EntryId id) { entries.last_used()[id] = clock_.frame; }

    /// Counts every entry that has gone, so whoever holds ids can tell at a glance that none has.
    [[nodiscard]] std::uint64_t removed() const { return removed_; }
    [[nodiscard]] std::int64_t used_texels() const { return used_texels_; }

    /// The entries that were removed or moved since forget_changed(), each once. Quads made from them are out of date.
    /// A moved entry keeps its id and key; the id of a removed one may by now belong to another picture.
    [[nodiscard]] View<const EntryId> changed() const { return changed_; }
    void forget_changed() {
        for (const EntryId id : changed_) is_changed_[id] = false;
        changed_.clear();
    }

    [[nodiscard]] bool was_dropped(const Key& key) {
        return clearings_[0].was_dropped(key) || clearings_[1].was_dropped(key);
    }

    /// Tries a reservation, free room, a further page, eviction, and at last the reservations of others.
    Place find_place(const Key& key, Size size, PageKind kind) {
        Clearing& clearing = clearings_[index_of(kind)];
        const bool may_add = entries.count() < limits::cached_glyphs;
        Place place = may_add ? clearing.take_reservation(key, size) : Place();
        if (!place && may_add) place = atlas.allocate(size, kind);
        if (!place && may_add && atlas.add_further_page(size, kind)) place = atlas.allocate(size, kind);
        while (!place) {
            const EntryId victim = queues_[index_of(kind)].next(entries, atlas, clock_);
            if (victim == 0) break;
            const Place freed = remove(victim);
            atlas.release(freed);
            place = atlas.allocate_on(freed.page, size);
        }
        if (!place && may_add && clearing.cancel_reservations(atlas)) place = atlas.allocate(size, kind);
        if (!place) clearing.note_dropped(key, size);
        return place;
    }

    EntryId add(const Entry& entry) {
        used_texels_ += area(atlas[entry.page].with_gutter(entry.size()));
        return entries.add(entry, clock_.frame);
    }

    /// No request finds it any more, but its texels stay until the GPU has finished with them.
    void retire(EntryId id) {
        const std::uint32_t last_used = entries.last_used()[id];
        const Place place = remove(id);
        if (clock_.gpu_may_need(last_used))
            held_.push_back({place, last_used});
        else
            atlas.release(place);
    }

    void end_frame() {
        for (Clearing& clearing : clearings_) {
            for (const Clearing::Cell& cell : clearing.decide(entries, atlas, clock_)) clear(cell);
        }
        advance(1);
    }

    /// Ages everything past the frames in flight.
    void gpu_finished() { advance(clock_.in_flight + 1); }

    void set_frames_in_flight(std::uint32_t frames) {
        clock_.in_flight = frames;
        for (EvictionQueue& queue : queues_) queue.reset();
    }

    /// Pages or fonts have changed, so ready-made quads may be wrong, and what was dropped is worth trying again.
    GLYPHCACHE_COLD void forget_answers() {
        for (Clearing& clearing : clearings_) clearing.forget_dropped();
    }

    Atlas atlas;
    Entries entries;

private:
    struct Held {
        Place place;
        std::uint32_t last_used;
    };

    GLYPHCACHE_NOINLINE Place remove(EntryId id) {
        const Entry entry = entries[id];
        entries.remove(id);
        used_texels_ -= area(atlas[entry.page].with_gutter(entry.size()));
        ++removed_;
        note_changed(id);
        return entry.place();
    }

    void note_changed(EntryId id) {
        if (id >= is_changed_.size()) is_changed_.resize(entries.end_id());
        if (!std::exchange(is_changed_[id], true)) changed_.push_back(id);
    }

    /// Holds every slot and hole of the cell as if this frame used it, so that all are freed together.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void clear(const Clearing::Cell& cell) {
        Packer& packer = atlas[cell.page].packer;
        const auto inside = [&](Place place) {
            return place.page == cell.page && !intersection(packer.rect(place.slot), cell.rect).empty();
        };
        for (Held& held : held_) {
            if (inside(held.place)) held.last_used = clock_.frame;
        }
        for (EntryId id = 1; id < entries.end_id(); ++id) {
            if (entries[id].used() && inside(entries[id].place())) held_.push_back({remove(id), clock_.frame});
        }
        Vector<Packer::Slot> holes(held_.allocator());
        packer.claim_holes(cell.rect, holes);
        for (const Packer::Slot hole : holes) held_.push_back({{cell.page, hole}, clock_.frame});
    }

    void advance(std::uint32_t frames) {
        clock_.frame += frames;
        std::size_t kept = 0;
        for (const Held held : held_) {
            if (clock_.gpu_may_need(held.last_used))
                held_[kept++] = held;
            else
                atlas.release(held.place);
        }
        held_.truncate(kept);
        for (Clearing& clearing : clearings_) clearing.begin_frame(entries, atlas, clock_);
    }

    FrameClock clock_;
    EvictionQueue queues_[page_kinds];
    Clearing clearings_[page_kinds];
    Vector<Held> held_;
    Vector<EntryId> changed_;
    Vector<bool> is_changed_; // by id
    std::uint64_t removed_ = 0;
    std::int64_t used_texels_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

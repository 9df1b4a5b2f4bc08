// Finds a place for each new picture, and keeps room ready from frame to frame.
#pragma once

#include "repack.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A miss asks restore(), then was_dropped(), then find_place(), and ends in add() or in releasing the place.
/// Entries move only in end_frame().
class Room : private Residents {
public:
    explicit Room(const Allocator& allocator)
        : Residents(allocator), waiting_(allocator), circuits_{{PageKind::mask, allocator},
                                                               {PageKind::colour, allocator},
                                                               {PageKind::sdf, allocator},
                                                               {PageKind::mtsdf, allocator}} {}

    using Residents::add;
    using Residents::atlas;
    using Residents::changed;
    using Residents::clock;
    using Residents::entries;
    using Residents::forget_changed;
    using Residents::last_used;
    using Residents::leaving;
    using Residents::only_pins_stay;
    using Residents::removed;
    using Residents::removed_texels;
    using Residents::retire;
    using Residents::sets;
    using Residents::touch;
    using Residents::used_texels;

    /// Whether the picture has already found no room in this frame. Asking keeps any place that is reserved for it.
    [[nodiscard]] bool was_dropped(const Key& key) {
        Waiting* waiting = waiting_.find(key);
        if (!waiting) return false;
        waiting->asked = true;
        waiting->refused |= waiting->reservation && !is_ready(waiting->reservation);
        return waiting->refused;
    }

    /// Puts back a picture that was evicted while in use, from its saved texels. 0 if it cannot.
    EntryId restore(const Key& key) { return waiting_.empty() ? 0 : restore_saved(key); }

    /// Tries a reservation, free room, a further page, eviction, and at last the reservations of others.
    /// If there is no room for a picture that is `to_be_drawn`, end_frame() tries to make some.
    Place find_place(const Key& key, Size size, PageKind kind, bool to_be_drawn) {
        const Place place = search(key, size, kind, any_page);
        if (!place && to_be_drawn) note_dropped(key, size, kind);
        return place;
    }

    void end_frame(MoveAllowance uploads = {}) {
        if (!waiting_.empty()) serve_waiting_list();
        for (Circuit& circuit : circuits_) circuit.keep_up(*this, waiting_, uploads);
        begin_frame(1);
    }

    /// Ages everything past the frames in flight.
    void gpu_finished() {
        waiting_.prune(*this, false);
        begin_frame(clock().in_flight + 1);
    }

    void set_frames_in_flight(std::uint32_t frames) {
        Residents::set_frames_in_flight(frames);
        try_again();
    }

    GLYPHCACHE_COLD void unpin(int set) {
        sets().dissolve(set);
        try_again();
    }

    /// Gives up every picture, pinned ones too. The pages then fill as new ones do.
    GLYPHCACHE_COLD void clear() {
        forget_answers();
        for (EntryId id = 1; id < entries().end_id(); ++id) {
            if (entries()[id].used()) retire(id);
        }
        sets() = PrewarmSets(entries().allocator());
        for (PageId page = 0; page < atlas().size(); ++page) atlas()[page].packer.start_gleaning();
    }

    /// Pages, fonts or looks have changed, so keys may have new meanings, and what was dropped is worth trying again.
    GLYPHCACHE_COLD void forget_answers() {
        waiting_.prune(*this, false);
        for (std::int64_t& need : failed_needs_) need = 0;
        try_again();
    }

private:
    GLYPHCACHE_NOINLINE Place search(const Key& key, Size size, PageKind kind, PageId like) {
        Circuit& circuit = circuits_[index_of(kind)];
        Place place = waiting_.empty() ? Place() : claim_reservation(key, size, kind);
        if (!place) place = atlas().allocate(size, kind, like);
        if (!place && atlas().add_further_page(size, kind)) place = atlas().allocate(size, kind, like);
        if (!place) place = circuit.make_room(*this, waiting_, size, like);
        if (!place && cancel_unasked_reservations()) place = circuit.make_room(*this, waiting_, size, like);
        if (place && entries().count() >= limits::cached_glyphs) atlas().release(std::exchange(place, {}));
        if (place) circuit.note_placed();
        return place;
    }

    GLYPHCACHE_NOINLINE void try_again() {
        for (Waiting& waiting : waiting_.pictures()) waiting.refused = false;
        has_tried_cancelling_ = false;
        forget_failures();
    }
    void forget_failures() {
        for (Circuit& circuit : circuits_) circuit.forget_failures();
    }

    void begin_frame(std::uint32_t frames) {
        advance(frames);
        for (Waiting& waiting : waiting_.pictures()) waiting.asked = false;
        try_again();
    }

    GLYPHCACHE_COLD void serve_waiting_list() {
        waiting_.prune(*this, true);
        for (std::size_t kind = 0; kind < page_kinds; ++kind)
            Repack(*this, waiting_, static_cast<PageKind>(kind)).run(circuits_[kind], failed_needs_[kind]);
    }

    GLYPHCACHE_COLD void note_dropped(const Key& key, Size size, PageKind kind) {
        Entry entry;
        entry.key = key;
        entry.width = static_cast<std::uint16_t>(size.width);
        entry.height = static_cast<std::uint16_t>(size.height);
        if (Waiting* waiting = waiting_.find_or_add(entry, kind)) waiting->asked = waiting->refused = true;
    }

    /// Whether the GPU has finished with all that lay there.
    GLYPHCACHE_COLD bool is_ready(Place reservation) {
        return atlas()[reservation.page].packer.overlaps(atlas().rect(reservation)).size() == 1;
    }

    /// The scene that they were planned for may be over. True if there were any that could serve now.
    GLYPHCACHE_COLD bool cancel_unasked_reservations() {
        bool cancelled = false;
        if (std::exchange(has_tried_cancelling_, true)) return false;
        for (Waiting& waiting : waiting_.pictures()) {
            if (waiting.asked || !waiting.reservation || !is_ready(waiting.reservation)) continue;
            atlas().release(std::exchange(waiting.reservation, {}));
            cancelled = true;
        }
        if (cancelled) forget_failures();
        return cancelled;
    }

    GLYPHCACHE_COLD Place claim_reservation(const Key& key, Size size, PageKind kind) {
        Waiting* waiting = waiting_.find(key);
        if (!waiting || !waiting->reservation || waiting->entry.size() != size || waiting->kind != kind ||
            !is_ready(waiting->reservation))
            return {};
        atlas().set_owner(waiting->reservation, held_slot);
        return std::exchange(waiting->reservation, {});
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE EntryId restore_saved(const Key& key) {
        const Waiting* waiting = waiting_.find(key);
        if (!waiting || waiting->texels.view().empty() || was_dropped(key)) return 0;
        Entry entry = waiting->entry;
        const ImageView texels = waiting->texels.view(); // they stay put if the list grows
        const PageKind kind = waiting->kind;
        Place place = search(key, entry.size(), kind, entry.page);
        if (!place) place = find_place(key, entry.size(), kind, true);
        if (!place) return 0;
        if (!atlas().are_alike(place.page, entry.page)) {
            atlas().release(place);
            return 0;
        }
        copy_pixels(texels, atlas().write(place, entry.size()));
        entry.set_place(place);
        return add(entry);
    }

    WaitingList waiting_;
    Circuit circuits_[page_kinds];
    std::int64_t failed_needs_[page_kinds] = {};
    bool has_tried_cancelling_ = false; // in this frame
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Finds rectangles in one page, lap after lap.
#pragma once

#include "skyline.hpp"
#include "slot_grid.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// There is no list of free room. A skyline goes down the page, and then starts again at the top. From the second
/// lap on it meets slots: it steps past those that must stay, and the caller removes the others.
class Packer {
public:
    Packer(Size size, const Allocator& allocator)
        : slots_(allocator), skyline_(allocator), trial_(allocator), overlaps_(allocator) {
        slots_.set_area(size);
        skyline_.reset(size);
    }

    [[nodiscard]] SlotGrid& grid() { return slots_; }
    [[nodiscard]] const SlotGrid& grid() const { return slots_; }

    /// Valid until the next search of any kind.
    View<const Slot> overlaps(Rect rect) {
        slots_.find_overlaps(rect, overlaps_);
        return overlaps_;
    }

    /// Whether the skyline has come to this slot, or gone past it, in this lap.
    [[nodiscard]] bool has_reached(Slot slot) const {
        return skyline_.depth(slots_.rect(slot).x) > slots_.rect(slot).y;
    }

    // Free room. A page is packed this way until it is full.

    /// A rectangle that overlaps no slot, or an empty one. It is always empty once the page is circling.
    Rect find_free(Size size) {
        if (lap_ != Lap::first) return lap_ == Lap::circling ? Rect() : glean(size);
        const Rect found = skyline_.find_nearby(size);
        skyline_.pass(found);
        return found.empty() && freed_texels_ != 0 ? glean(size) : found;
    }

    /// Says that a slot was removed with nothing put in its place, so that a further lap would find free room.
    void note_freed(Size size) { freed_texels_ += area(size); }

    /// Goes back to packing free room, from the top.
    GLYPHCACHE_COLD void start_gleaning() {
        skyline_.reset(skyline_.size());
        lap_ = Lap::gleaning;
        has_evicted_ = false;
        freed_texels_ = 0;
    }

    /// Adds room to the right, or below. Slots stay where they are.
    GLYPHCACHE_COLD void enlarge(Size size) {
        slots_.set_area(size);
        skyline_.enlarge(size);
        if (lap_ == Lap::circling) start_gleaning();
    }

    // Circling. Each search avoids the slots for which `stays(owner)` is true, and leaves the others that the
    // rectangle covers in last_overlaps().

    /// The next rectangle of this lap, or an empty one, and then nothing has changed. Unless it is `thorough`, it
    /// gives up at the first slot that stays.
    template <class StaysFn> Rect find_onward(Size size, bool thorough, StaysFn stays) {
        if (lap_ != Lap::circling) return {};
        const Rect found = search_nearby(skyline_, size, stays);
        if (!found.empty() || !thorough) return found;
        trial_.assign(skyline_);
        return adopt_if_found(find_on_trial(size, stays));
    }

    /// The first rectangle of a new lap, or an empty one, and then nothing has changed.
    template <class StaysFn> Rect find_from_top(Size size, StaysFn stays) {
        begin_trial();
        return adopt_if_found(find_on_trial(size, stays));
    }

    [[nodiscard]] View<const Slot> last_overlaps() const { return overlaps_; }

    /// Until a page has had to evict, nothing on it is moved.
    [[nodiscard]] bool has_evicted() const { return has_evicted_; }
    void note_evicted() { has_evicted_ = true; }

    /// A trial is a new lap that counts only if it is adopted.
    void begin_trial() { trial_.reset(skyline_.size()); }
    template <class StaysFn> Rect find_on_trial(Size size, StaysFn stays) { return search(trial_, size, stays); }
    void adopt_trial() {
        std::swap(skyline_, trial_);
        lap_ = Lap::circling;
    }

private:
    enum class Lap : std::uint8_t {
        first,    // nothing lies ahead of the skyline
        gleaning, // it fills the gaps between the slots ahead, and all of those stay
        circling, // the slots ahead may be evicted
    };

    template <class StaysFn> Rect search_nearby(Skyline& skyline, Size size, StaysFn stays) {
        const Rect found = skyline.find_nearby(size);
        if (found.empty()) return {};
        for (const Slot slot : overlaps(found)) {
            if (stays(slots_.owner(slot))) return {};
        }
        skyline.pass(found);
        return found;
    }

    /// It finds a rectangle wherever the rest of the lap has one.
    template <class StaysFn> GLYPHCACHE_NOINLINE Rect search(Skyline& skyline, Size size, StaysFn stays) {
        if (const Rect found = search_nearby(skyline, size, stays); !found.empty()) return found;
        for (;;) {
            const Rect found = skyline.find_highest(size);
            if (found.empty()) return {};
            bool blocked = false;
            for (const Slot slot : overlaps(found)) {
                if (!stays(slots_.owner(slot))) continue;
                skyline.pass(slots_.rect(slot));
                blocked = true;
            }
            if (blocked) continue;
            skyline.pass(found);
            return found;
        }
    }

    Rect adopt_if_found(Rect found) {
        if (!found.empty()) adopt_trial();
        return found;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Rect glean(Size size) {
        for (;; start_gleaning()) {
            const Rect found = search(skyline_, size, [](std::uint32_t) { return true; });
            if (!found.empty() || freed_texels_ < area(size)) return found;
        }
    }

    SlotGrid slots_;
    Skyline skyline_;
    Skyline trial_;
    Vector<Slot> overlaps_;
    Lap lap_ = Lap::first;
    bool has_evicted_ = false;
    std::int64_t freed_texels_ = 0; // since this lap began
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

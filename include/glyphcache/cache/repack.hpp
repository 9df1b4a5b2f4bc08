// The cure for a frame whose pictures would fit the atlas, but found no room.
#pragma once

#include "circuit.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Plans a place for every picture that the frame lacked, tallest first, as if no earlier frame were in flight. Each
/// place is reserved, and serves once the GPU has finished with what lay there. The frame's other pictures may have
/// to give way, and are then missing while they wait, so the gentlest plan is tried first. If none fits, nothing
/// changes.
class Repack {
public:
    Repack(Residents& residents, WaitingList& waiting, PageKind kind)
        : residents_(residents), atlas_(residents.atlas()), waiting_(waiting), kind_(kind), in_plan_(allocator()),
          plan_(allocator()), order_(allocator()), spare_(allocator()) {}

    /// `failed_need` remembers a frame for which no plan fitted, so that its repeats are not planned again.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void run(Circuit& circuit, std::int64_t& failed_need) {
        const std::int64_t need = need_to_plan_for();
        if (need == 0 || need == failed_need) return;
        const bool fitted = plan_between() || plan_over_some() || plan_everything();
        failed_need = fitted ? 0 : need;
        if (fitted) carry_out(circuit);
    }

private:
    enum class InUse : bool { stays, gives_way };

    struct Planned {
        EntryId id;          // of a picture that gives way, or 0
        std::size_t waiting; // otherwise, its index on the waiting list
        Size size;
        PageId page = 0;
        Rect rect{};
    };

    [[nodiscard]] const Allocator& allocator() const { return residents_.entries().allocator(); }

    [[nodiscard]] bool is_in_use(EntryId id) const {
        const Entry& entry = residents_.entries()[id];
        return residents_.is_in_use(id) && entry.used() && atlas_.kind(entry.page) == kind_;
    }

    /// The texels that this frame needs. 0 if nothing lacks a place, or if that is more than a packer can fill.
    std::int64_t need_to_plan_for() {
        std::int64_t capacity = 0;
        const AtlasPage* typical = nullptr;
        for (PageId page = 0; page < atlas_.size(); ++page) {
            if (atlas_.kind(page) == kind_) capacity += area((typical = &atlas_[page])->values.region.size());
        }
        std::int64_t needed = 0;
        bool lacks_a_place = false;
        for (const Waiting& picture : waiting_.pictures()) {
            if (picture.kind != kind_ || !typical) continue;
            needed += area(typical->with_gutter(picture.entry.size()));
            lacks_a_place |= picture.refused && !picture.reservation;
        }
        for (EntryId id = 1; lacks_a_place && id < residents_.entries().end_id(); ++id) {
            const Entry& entry = residents_.entries()[id];
            if (is_in_use(id)) needed += residents_.texels_of(entry);
        }
        return lacks_a_place && needed <= capacity * 85 / 100 ? needed : 0;
    }

    bool plan_between() {
        begin_plan(false);
        return find_places(0, InUse::stays);
    }

    /// Only the pictures that the missing ones land on give way. If those find no room between the rest, they may
    /// land on others in the next round.
    bool plan_over_some() {
        for (int round = 0; round < 8; ++round) {
            begin_trials();
            if (!find_places(0, InUse::gives_way)) return false;
            const std::size_t placed = plan_.size();
            for (std::size_t index = 0; index < placed; ++index) displace_under(plan_[index]);
            if (find_places(placed, InUse::stays)) return true;
        }
        return false;
    }

    bool plan_everything() {
        begin_plan(true);
        for (EntryId id = 1; id < residents_.entries().end_id(); ++id) {
            if (is_in_use(id) && !residents_.sets().is_pinned(id)) displace(id);
        }
        return find_places(0, InUse::gives_way);
    }

    void begin_plan(bool replaces_reservations) {
        replaces_reservations_ = replaces_reservations;
        plan_.clear();
        const View<Waiting> pictures = waiting_.pictures();
        for (std::size_t index = 0; index < pictures.size(); ++index) {
            const Waiting& picture = pictures[index];
            if (picture.kind == kind_ && (replaces_reservations || !picture.reservation))
                plan_.push_back({0, index, picture.entry.size()});
        }
        in_plan_.assign(residents_.entries().end_id(), false);
        begin_trials();
    }

    void begin_trials() {
        for (PageId page = 0; page < atlas_.size(); ++page) atlas_[page].packer.begin_trial();
    }

    void displace(EntryId id) {
        if (!std::exchange(in_plan_[id], true)) plan_.push_back({id, 0, residents_.entries()[id].size()});
    }
    void displace_under(Planned picture) {
        for (const Slot slot : atlas_[picture.page].packer.overlaps(picture.rect)) {
            const std::uint32_t owner = atlas_.owner({picture.page, slot});
            if (is_entry(owner) && residents_.is_in_use(owner)) displace(owner);
        }
    }

    /// For the plan's pictures from `first` on.
    bool find_places(std::size_t first, InUse in_use) {
        order_.clear();
        for (auto index = static_cast<std::uint32_t>(first); index < plan_.size(); ++index)
            order_.push_back({tallest_first(plan_[index].size), index});
        sort_by_rank(order_, spare_);
        for (const Ranked item : order_) {
            if (!find_place(plan_[item.index], in_use)) return false;
        }
        return true;
    }

    bool find_place(Planned& picture, InUse in_use) {
        for (picture.page = 0; picture.page < atlas_.size(); ++picture.page) {
            if (atlas_.kind(picture.page) != kind_) continue;
            AtlasPage& page = atlas_[picture.page];
            picture.rect = page.packer.find_on_trial(page.with_gutter(picture.size), [&](std::uint32_t owner) {
                if (!is_entry(owner)) return owner == reserved_slot && !replaces_reservations_;
                return in_use == InUse::stays && !in_plan_[owner] ? residents_.is_in_use(owner)
                                                                  : residents_.sets().is_pinned(owner);
            });
            if (!picture.rect.empty()) return true;
        }
        return false;
    }

    void carry_out(Circuit& circuit) {
        Planned last = plan_[0];
        for (const Planned& picture : plan_) {
            if (picture.page > last.page || (picture.page == last.page && picture.rect.y > last.rect.y)) last = picture;
            Waiting* waiting =
                picture.id != 0 ? evict(residents_, waiting_, picture.id) : &waiting_.pictures()[picture.waiting];
            if (!waiting) continue;
            if (waiting->reservation) atlas_.release(waiting->reservation);
            waiting->reservation = {picture.page, atlas_[picture.page].packer.grid().add(picture.rect, reserved_slot)};
        }
        for (const Planned& picture : plan_) {
            for (const Slot slot : atlas_[picture.page].packer.overlaps(picture.rect)) {
                if (const std::uint32_t owner = atlas_.owner({picture.page, slot}); is_entry(owner))
                    evict(residents_, waiting_, owner);
            }
        }
        for (PageId page = 0; page <= last.page; ++page) {
            if (atlas_.kind(page) == kind_) atlas_[page].packer.adopt_trial();
        }
        circuit.set_front(last.page, last.rect.y);
    }

    Residents& residents_;
    Atlas& atlas_;
    WaitingList& waiting_;
    PageKind kind_;
    Vector<bool> in_plan_; // by id
    Vector<Planned> plan_;
    bool replaces_reservations_ = false;
    Vector<Ranked> order_;
    Vector<Ranked> spare_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Makes room by place: one front goes round all the pages of a kind, and evicts what it meets.
#pragma once

#include "../core/sort.hpp"
#include "waiting_list.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Gives an entry up for its room. One that this frame or the last has drawn will probably be asked for again, so its
/// texels go on the waiting list. Returns it there, or null.
inline Waiting* evict(Residents& residents, WaitingList& waiting, EntryId id) {
    const Entry& entry = residents.entries()[id];
    Waiting* saved = residents.age_of(id) <= 1 ? waiting.save(residents.atlas(), entry) : nullptr;
    residents.atlas()[entry.page].packer.note_evicted();
    residents.sets().note_evicted(id);
    residents.retire(id);
    return saved;
}

/// A rank by which pictures pack tightly.
inline std::uint32_t tallest_first(Size size) { return static_cast<std::uint32_t>(limits::page_side - size.height); }

/// How many bytes of uploads the moves of one frame may cause.
struct MoveAllowance {
    std::size_t bytes = ~std::size_t{0};
    std::size_t row_alignment = 1;

    /// False if too little is left for the entry.
    bool spend_on(const Atlas& atlas, const Entry& entry) {
        const ImageView texels = atlas.read_with_gutter(entry.place());
        const std::size_t needed =
            aligned_pitch(texels.row_bytes(), row_alignment) * static_cast<std::size_t>(texels.height);
        if (needed > bytes) return false;
        bytes -= needed;
        return true;
    }
};

/// Room comes in one piece, just ahead of the front. Pictures in use cannot be evicted and would break it up, so
/// upkeep copies them from there to the front itself. That also gives them another lap to live, which keeps the
/// glyphs in common use cached, although no order of age is kept.
class Circuit {
public:
    Circuit(PageKind kind, const Allocator& allocator)
        : kind_(kind), starts_(allocator), order_(allocator), spare_(allocator) {}

    /// A held slot, on a page that is like the page `like`. It evicts what lay there.
    GLYPHCACHE_NOINLINE Place make_room(Residents& residents, WaitingList& waiting, Size size, PageId like) {
        Atlas& atlas = residents.atlas();
        const auto pages = static_cast<PageId>(atlas.size());
        const bool thorough = is_worth_a_lap(size);
        const PageId first = circles_ ? page_ : pages - 1;
        // The last step comes back to the first page, for a new lap there.
        for (PageId step = 0; step <= (thorough ? pages : 0); ++step) {
            const PageId page = (first + step) % pages;
            if (atlas.kind(page) != kind_ || !atlas.are_alike(page, like)) continue;
            Packer& packer = atlas[page].packer;
            const auto stays = [&](std::uint32_t owner) { return residents.must_stay(owner); };
            const Size outer = atlas[page].with_gutter(size);
            const Rect rect =
                step == 0 ? packer.find_onward(outer, thorough, stays) : packer.find_from_top(outer, stays);
            if (rect.empty()) continue;
            for (const Slot slot : packer.last_overlaps()) evict(residents, waiting, packer.grid().owner(slot));
            set_front(page, rect.y);
            return {page, packer.grid().add(rect, held_slot)};
        }
        if (thorough) {
            ++failures_;
            last_failure_ = size;
        }
        return {};
    }

    void set_front(PageId page, int row) {
        circles_ = true;
        page_ = page;
        row_ = row;
    }

    void note_placed() { ++placed_; }

    /// Call it when room may have been freed, so that searches which failed are tried again.
    void forget_failures() { failures_ = 0; }

    /// Call it at the end of each frame. It does nothing after one that placed nothing.
    void keep_up(Residents& residents, WaitingList& waiting, MoveAllowance& uploads) {
        if (circles_ && placed_ != 0) clear_the_way(residents, waiting, uploads);
        placed_ = 0;
    }

private:
    /// A search that fails has passed every picture in use, so a frame can afford only a few. After those, each must
    /// be for at most half the area of the last.
    [[nodiscard]] bool is_worth_a_lap(Size size) const {
        return failures_ == 0 ||
               (!fits(last_failure_, size) && (failures_ < 4 || 2 * area(size) <= area(last_failure_)));
    }

    GLYPHCACHE_NOINLINE void clear_the_way(Residents& residents, WaitingList& waiting, MoveAllowance& uploads) {
        measure(residents.atlas());
        gather_in_the_way(residents);
        sort_by_rank(order_, spare_);
        std::int64_t allowance = lap_texels_ / 32;
        std::size_t count = 0;
        for (std::size_t at = 0; at < order_.size() && allowance > 0; ++at) {
            const EntryId id = order_[at].index;
            const Entry& entry = residents.entries()[id];
            if (!uploads.spend_on(residents.atlas(), entry)) continue;
            allowance -= residents.texels_of(entry);
            order_[count++] = {tallest_first(entry.size()), id};
        }
        order_.truncate(count);
        sort_by_rank(order_, spare_);

        for (const Ranked item : order_) {
            const Entry& entry = residents.entries()[item.index];
            if (!is_in_the_way(distance_to(residents.atlas(), entry))) continue; // the front has stepped past it
            const Place place = make_room(residents, waiting, entry.size(), entry.page);
            if (place) residents.move(item.index, place);
        }
    }

    /// Ranks them by distance. A large cache is looked through in turns, a part in each frame.
    void gather_in_the_way(const Residents& residents) {
        order_.clear();
        const EntryId end = residents.entries().end_id();
        for (std::size_t left = lesser<std::size_t>(8192 + 64 * placed_, end - 1); left != 0; --left) {
            const EntryId id = last_seen_ = last_seen_ + 1 < end ? last_seen_ + 1 : 1;
            if (!residents.is_in_use(id)) continue;
            const Entry& entry = residents.entries()[id];
            if (!entry.used() || !may_move_from(residents.atlas(), entry.page)) continue;
            const std::int64_t distance = distance_to(residents.atlas(), entry);
            if (is_in_the_way(distance))
                order_.push_back({static_cast<std::uint32_t>(distance * 256 / lap_texels_), id});
        }
    }

    [[nodiscard]] bool may_move_from(const Atlas& atlas, PageId page) const {
        return atlas.kind(page) == kind_ && atlas[page].packer.has_evicted() && atlas.are_alike(page, page_);
    }

    void measure(const Atlas& atlas) {
        starts_.clear();
        lap_texels_ = 0;
        for (PageId page = 0; page < atlas.size(); ++page) {
            starts_.push_back(lap_texels_);
            if (atlas.kind(page) == kind_) lap_texels_ += area(atlas[page].values.region.size());
        }
    }

    /// The texels that the front will pass before it comes to the entry.
    [[nodiscard]] std::int64_t distance_to(const Atlas& atlas, const Entry& entry) const {
        const auto position = [&](PageId page, int row) {
            return starts_[page] + std::int64_t{row} * atlas[page].values.region.width;
        };
        const std::int64_t ahead = position(entry.page, atlas.rect(entry.place()).y) - position(page_, row_);
        const bool in_next_lap = entry.page == page_ ? atlas[page_].packer.has_reached(entry.slot) : ahead < 0;
        return in_next_lap ? ahead + lap_texels_ : greater<std::int64_t>(ahead, 0);
    }
    [[nodiscard]] bool is_in_the_way(std::int64_t distance) const { return distance < lap_texels_ / 3; }

    PageKind kind_;
    bool circles_ = false;
    PageId page_ = 0; // of the front
    int row_ = 0;

    // In this frame.
    std::size_t placed_ = 0;
    int failures_ = 0;
    Size last_failure_;

    // For upkeep.
    EntryId last_seen_ = 0;
    Vector<std::int64_t> starts_; // by page: the texels of this kind before it
    std::int64_t lap_texels_ = 0;
    Vector<Ranked> order_;
    Vector<Ranked> spare_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

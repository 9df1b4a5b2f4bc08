// The cure for an atlas in which a frame's glyphs would fit, but find no room.
#pragma once

#include "../core/memo.hpp"
#include "eviction.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Glyphs that are used every frame are never evicted, so they can keep the free room in crumbs for ever. After a frame
/// that dropped some, we give up every glyph in one part of the atlas, and reopen it when no frame in flight needs it.
/// It is the smallest part into which the dropped and the displaced glyphs pack, largest first; when it reopens, their
/// places are reserved in that order, so the order in which they are then drawn doesn't matter.
class Clearing {
public:
    struct Cell {
        PageId page;
        Rect rect; // in the region
    };

    Clearing(PageKind kind, const Allocator& allocator)
        : dropped_(allocator), dropped_keys_(allocator, most_dropped), awaited_(allocator), cells_(allocator),
          reserved_(allocator), reservations_(allocator, ~std::size_t{0}), kind_(kind) {}

    /// A key that found no room will find none until the frame ends.
    [[nodiscard]] bool was_dropped(const Key& key) { return dropped_keys_.find(key.hash() >> 1) != nullptr; }

    void note_dropped(const Key& key, Size size) {
        dropped_keys_.insert(key.hash() >> 1, true);
        if (dropped_.size() < most_dropped) dropped_.push_back({key, size});
    }

    void forget_dropped() {
        dropped_keys_.clear();
        dropped_.clear();
    }

    /// The cells to clear at the end of this frame; nearly always none.
    View<const Cell> decide(const Entries& entries, const Atlas& atlas, FrameClock clock) {
        awaited_.clear();
        return !dropped_.empty() && choose(entries, atlas, clock) ? View<const Cell>(cells_) : View<const Cell>();
    }

    /// Call it at the start of a frame, after freeing what the GPU has finished with.
    void begin_frame(const Entries& entries, Atlas& atlas, FrameClock clock) {
        forget_dropped();
        cancel_reservations(atlas);
        if (!cells_.empty() && !clock.gpu_may_need(cleared_at_)) reopen(entries, atlas);
    }

    Place take_reservation(const Key& key, Size size) {
        const std::uint32_t* index = reservations_.find(key.hash() >> 1);
        return index && reserved_[*index].size == size ? std::exchange(reserved_[*index].place, {}) : Place();
    }

    /// True if there were any.
    bool cancel_reservations(Atlas& atlas) {
        if (reserved_.empty()) return false;
        for (const Reserved& reserved : reserved_) {
            if (reserved.place) atlas.release(reserved.place);
        }
        reserved_.clear();
        reservations_.clear();
        return true;
    }

private:
    static constexpr std::size_t most_dropped = 65536;
    static constexpr int steps_in_a_page = 8;

    struct Wanted {
        Key key;
        Size size;
    };
    struct Reserved {
        Place place;
        Size size;
    };

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE bool choose(const Entries& entries, const Atlas& atlas, FrameClock clock) {
        Vector<Wanted> homeless(dropped_.allocator());
        homeless.assign(dropped_);
        awaited_.assign(dropped_);
        for (const Cell& cell : cells_) pack(homeless, atlas[cell.page], cell.rect.size());
        if (homeless.empty() || is_simply_full(entries, atlas, clock)) return false; // the clearing under way will do

        // The cell grows from a page's last corner; a page that is not enough is cleared whole, and the next one tried.
        Vector<Cell> cells(cells_.allocator());
        Vector<Wanted> from_earlier_pages(dropped_.allocator());
        from_earlier_pages.assign(dropped_);
        for (PageId page = 0; page < atlas.size(); ++page) {
            if (atlas.kind(page) != kind_) continue;
            const Size region = atlas[page].values.region.size();
            const std::size_t awaited_before = awaited_.size();
            Rect& cell = cells.push_back({page, {}}).rect;
            for (int step = 1; step <= steps_in_a_page; ++step) {
                const Size corner{greater(region.width * step / steps_in_a_page, 1),
                                  greater(region.height * step / steps_in_a_page, 1)};
                cell = atlas[page].packer.cell_around(
                    {region.width - corner.width, region.height - corner.height, corner.width, corner.height});
                awaited_.truncate(awaited_before);
                homeless.assign(from_earlier_pages);
                for (EntryId id = 1; id < entries.end_id(); ++id) {
                    if (!is_of_this_frame(entries, id, clock) || entries[id].page != page ||
                        intersection(atlas[page].packer.rect(entries[id].slot), cell).empty())
                        continue;
                    homeless.push_back(awaited_.push_back({entries[id].key, entries[id].size()}));
                }
                // A part keeps an eighth spare, since the real packer has other holes too, and may choose otherwise.
                const bool whole = cell.size() == region;
                pack(homeless, atlas[page],
                     whole ? region : Size{cell.width - cell.width / 8, cell.height - cell.height / 8});
                if (!homeless.empty()) continue;
                cells_ = std::move(cells);
                cleared_at_ = clock.frame;
                return true;
            }
            from_earlier_pages.assign(homeless);
        }
        awaited_.assign(dropped_);
        return false;
    }

    /// Past this share, clearing would come again and again, and cost more glyphs than it saves.
    [[nodiscard]] GLYPHCACHE_COLD bool is_simply_full(const Entries& entries, const Atlas& atlas,
                                                      FrameClock clock) const {
        std::int64_t capacity = 0;
        const AtlasPage* typical = nullptr;
        for (PageId page = 0; page < atlas.size(); ++page) {
            if (atlas.kind(page) == kind_) capacity += area((typical = &atlas[page])->values.region.size());
        }
        std::int64_t needed = 0;
        for (const Wanted& wanted : dropped_) needed += area(typical->with_gutter(wanted.size));
        for (EntryId id = 1; id < entries.end_id(); ++id) {
            if (is_of_this_frame(entries, id, clock) && atlas.kind(entries[id].page) == kind_)
                needed += area(typical->with_gutter(entries[id].size()));
        }
        return 5 * needed > 3 * capacity;
    }

    static bool is_of_this_frame(const Entries& entries, EntryId id, FrameClock clock) {
        return entries[id].used() && entries.last_used()[id] == clock.frame;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE static void sort_largest_first(Vector<Wanted>& glyphs) {
        Vector<Ranked> order(glyphs.allocator());
        Vector<Ranked> spare(glyphs.allocator());
        for (std::uint32_t index = 0; index < glyphs.size(); ++index) {
            order.push_back({static_cast<std::uint32_t>(limits::page_side -
                                                        greater(glyphs[index].size.width, glyphs[index].size.height)),
                             index});
        }
        sort_by_rank(order, spare);
        Vector<Wanted> sorted(glyphs.allocator());
        for (const Ranked item : order) sorted.push_back(glyphs[item.index]);
        glyphs = std::move(sorted);
    }

    /// Leaves those that don't fit an empty area of this size.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE static void pack(Vector<Wanted>& glyphs, const AtlasPage& page, Size room) {
        sort_largest_first(glyphs);
        Packer packer(room, glyphs.allocator());
        std::size_t left = 0;
        for (const Wanted& glyph : glyphs) {
            if (packer.allocate(page.with_gutter(glyph.size)) == Packer::no_slot) glyphs[left++] = glyph;
        }
        glyphs.truncate(left);
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void reopen(const Entries& entries, Atlas& atlas) {
        cells_.clear();
        sort_largest_first(awaited_);
        for (const Wanted& glyph : awaited_) {
            if (entries.find(glyph.key) != 0 || reservations_.find(glyph.key.hash() >> 1)) continue;
            reservations_.insert(glyph.key.hash() >> 1, static_cast<std::uint32_t>(reserved_.size()));
            reserved_.push_back({atlas.allocate(glyph.size, kind_), glyph.size});
        }
    }

    Vector<Wanted> dropped_; // in this frame
    Memo<bool> dropped_keys_;
    Vector<Wanted> awaited_; // by the last frame, when the cells reopen
    Vector<Cell> cells_;     // being cleared
    std::uint32_t cleared_at_ = 0;
    Vector<Reserved> reserved_;
    Memo<std::uint32_t> reservations_;
    PageKind kind_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

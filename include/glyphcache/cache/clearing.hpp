// Decides what to clear after a frame in which glyphs found no room although the frame's own would fit.
#pragma once

#include "../core/memo.hpp"
#include "eviction.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Glyphs that are used every frame are never evicted, so they can keep the free room in crumbs for ever. The cure is
/// to give up every glyph in one part of the atlas, and to reopen it, whole, when no frame in flight needs it.
/// That part is as small as will surely do, since its glyphs are rasterised again and may be missing meanwhile.
class Clearing {
public:
    struct Cell {
        PageId page;
        Rect rect; // in the region
    };

    Clearing(bool masks, const Allocator& allocator) : dropped_(allocator, 65536), cells_(allocator), masks_(masks) {}

    /// A key that found no room will find none until the frame ends.
    [[nodiscard]] bool was_dropped(const Key& key) { return dropped_.find(key.hash() >> 1) != nullptr; }

    /// `size` is with the gutter.
    void note_dropped(const Key& key, Size size) {
        dropped_.insert(key.hash() >> 1, true);
        dropped_area_ += area(size);
        largest_ = {greater(largest_.width, size.width), greater(largest_.height, size.height)};
    }

    void forget_dropped() {
        dropped_.clear();
        dropped_area_ = 0;
        largest_ = {};
    }

    /// The cells to clear at the end of this frame; nearly always none.
    View<const Cell> decide(const Entries& entries, const Atlas& atlas, FrameClock clock) {
        cells_.clear();
        if (dropped_area_ != 0)
            choose(entries, atlas, clock);
        else if (!clock.gpu_may_need(cleared_at_))
            cleared_steps_ = 0;
        forget_dropped();
        return cells_;
    }

private:
    static constexpr int steps_in_a_page = 8;

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void choose(const Entries& entries, const Atlas& atlas, FrameClock clock) {
        std::int64_t capacity = 0;
        int all_steps = 0;
        for (PageId page = 0; page < atlas.size(); ++page) {
            if (atlas.holds_masks(page) != masks_) continue;
            capacity += area(atlas[page].values.region.size());
            all_steps += steps_in_a_page;
        }
        Need frame{dropped_area_, largest_};
        for (EntryId id = 1; id < entries.end_id(); ++id) {
            if (is_of_this_frame(entries, id, clock) && atlas.holds_masks(entries[id].page) == masks_)
                frame.add(atlas, entries[id]);
        }
        if (5 * frame.texels > 3 * capacity) return; // simply full

        const bool under_way = clock.gpu_may_need(cleared_at_);
        const bool did_not_help = !under_way && cleared_steps_ != 0 && frame.texels == cleared_for_;
        if (did_not_help && cleared_steps_ == all_steps) return; // no packing of these shapes is found
        const int steps = fill_cells(entries, atlas, clock, did_not_help);
        if (under_way && steps <= cleared_steps_) return cells_.clear();
        cleared_steps_ = steps;
        cleared_at_ = clock.frame;
        cleared_for_ = frame.texels;
    }

    /// Grows the cells, from each page's last corner, until they hold what was dropped and what they displace.
    int fill_cells(const Entries& entries, const Atlas& atlas, FrameClock clock, bool everything) {
        int steps = 0;
        std::int64_t earlier_room = 0;
        Need earlier{dropped_area_, largest_};
        for (PageId page = 0; page < atlas.size(); ++page) {
            if (atlas.holds_masks(page) != masks_) continue;
            const Size region = atlas[page].values.region.size();
            Rect& cell = cells_.push_back({page, {}}).rect;
            Need need;
            for (int step = 1; step <= steps_in_a_page; ++step) {
                ++steps;
                const int width = greater(region.width * step / steps_in_a_page, 1);
                const int height = greater(region.height * step / steps_in_a_page, 1);
                cell = atlas[page].packer.cell_around({region.width - width, region.height - height, width, height});
                need = earlier;
                for (EntryId id = 1; id < entries.end_id(); ++id) {
                    if (!is_of_this_frame(entries, id, clock) || entries[id].page != page) continue;
                    if (!intersection(atlas[page].packer.rect(entries[id].slot), cell).empty())
                        need.add(atlas, entries[id]);
                }
                // Room to spare, since the glyphs will come back in an order that we cannot choose.
                const Size largest = need.largest;
                const bool roomy = earlier_room + area(cell.size()) >= 2 * need.texels &&
                                   fits({2 * largest.width, 2 * largest.height}, cell.size());
                if (roomy && !everything) return steps;
            }
            earlier = need;
            earlier_room += area(region);
        }
        return steps;
    }

    static bool is_of_this_frame(const Entries& entries, EntryId id, FrameClock clock) {
        return entries[id].used() && entries.last_used()[id] == clock.frame;
    }

    struct Need {
        std::int64_t texels = 0;
        Size largest;

        void add(const Atlas& atlas, const Entry& entry) {
            const Size size = atlas[entry.page].with_gutter(entry.size());
            texels += area(size);
            largest = {greater(largest.width, size.width), greater(largest.height, size.height)};
        }
    };

    Memo<bool> dropped_;
    std::int64_t dropped_area_ = 0;
    Size largest_;
    Vector<Cell> cells_;
    std::uint32_t cleared_at_ = 0;
    int cleared_steps_ = 0; // 0 when nothing is being cleared, and the last clearing helped
    std::int64_t cleared_for_ = 0;
    bool masks_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

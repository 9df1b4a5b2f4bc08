// The rectangles of a page that are in use, found by where they lie.
#pragma once

#include "../api/detail/vector.hpp"
#include "../api/geometry.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

using Slot = std::uint32_t;
inline constexpr Slot no_slot = 0;

/// Grids with cells of 16, 32, 64... texels. A slot is listed once, in the finest grid whose cells are as large as it
/// is, and in the cell of its top left corner. So it reaches at most one cell to the right and one down.
/// Slots may overlap each other. Each has an owner, a number that means nothing here.
class SlotGrid {
public:
    explicit SlotGrid(const Allocator& allocator) : slots_(allocator), cells_(allocator) { slots_.resize(1); }

    /// The area may only grow.
    GLYPHCACHE_COLD void set_area(Size size) {
        std::uint32_t cells = 0;
        for (int grid = 0; grid < grids; ++grid) {
            first_cells_[grid] = cells;
            columns_[grid] = cell_of(size.width - 1, grid) + 1;
            cells += columns_[grid] * (cell_of(size.height - 1, grid) + 1);
        }
        cells_.assign(cells, no_slot);
        for (Slot slot = 1; slot < slots_.size(); ++slot) {
            if (!rect(slot).empty()) link(slot);
        }
    }

    Slot add(Rect rect, std::uint32_t owner) {
        if (unused_ == no_slot) {
            unused_ = static_cast<Slot>(slots_.size());
            slots_.push_back({});
        }
        const Slot slot = std::exchange(unused_, slots_[unused_].next);
        const auto narrow = [](int length) { return static_cast<std::uint16_t>(length); };
        slots_[slot] = {narrow(rect.x), narrow(rect.y), narrow(rect.width), narrow(rect.height), owner, no_slot};
        link(slot);
        return slot;
    }

    void remove(Slot slot) {
        Slot* link_to_it = &list_for(rect(slot));
        while (*link_to_it != slot) link_to_it = &slots_[*link_to_it].next;
        *link_to_it = slots_[slot].next;
        slots_[slot] = {0, 0, 0, 0, 0, std::exchange(unused_, slot)};
    }

    [[nodiscard]] Rect rect(Slot slot) const {
        const Record& record = slots_[slot];
        return {record.x, record.y, record.width, record.height};
    }
    [[nodiscard]] std::uint32_t owner(Slot slot) const { return slots_[slot].owner; }
    void set_owner(Slot slot, std::uint32_t owner) { slots_[slot].owner = owner; }

    /// Replaces `found` with the slots that share a texel with `wanted`.
    GLYPHCACHE_NOINLINE void find_overlaps(Rect wanted, Vector<Slot>& found) const {
        found.clear();
        for (std::uint32_t used = used_grids_; used != 0; used &= used - 1) {
            const auto grid = static_cast<int>(lowest_bit(used));
            const int reach = (finest_cell << grid) - 1;
            const std::uint32_t left = cell_of(greater(wanted.x - reach, 0), grid);
            const std::uint32_t right = cell_of(wanted.right() - 1, grid);
            const std::uint32_t bottom = cell_of(wanted.bottom() - 1, grid);
            for (std::uint32_t y = cell_of(greater(wanted.y - reach, 0), grid); y <= bottom; ++y) {
                for (std::uint32_t x = left; x <= right; ++x)
                    append_overlaps(cells_[first_cells_[grid] + y * columns_[grid] + x], wanted, found);
            }
        }
    }

private:
    static constexpr int finest_cell = 16;
    static constexpr int grids = 11; // the coarsest cell holds the largest page

    struct Record {
        std::uint16_t x, y, width, height; // all 0 if it is unused
        std::uint32_t owner;
        Slot next; // in its cell, or among the unused
    };

    static std::uint32_t cell_of(int texel, int grid) {
        return static_cast<std::uint32_t>(texel) / finest_cell >> grid;
    }

    Slot& list_for(Rect rect) {
        int grid = 0;
        while (greater(rect.width, rect.height) > finest_cell << grid) ++grid;
        used_grids_ |= 1U << grid;
        return cells_[first_cells_[grid] + cell_of(rect.y, grid) * columns_[grid] + cell_of(rect.x, grid)];
    }
    void link(Slot slot) { slots_[slot].next = std::exchange(list_for(rect(slot)), slot); }

    void append_overlaps(Slot first, Rect wanted, Vector<Slot>& found) const {
        for (Slot slot = first; slot != no_slot; slot = slots_[slot].next) {
            if (!intersection(rect(slot), wanted).empty()) found.push_back(slot);
        }
    }

    Vector<Record> slots_;
    Vector<Slot> cells_; // the first slot of each, grid after grid
    std::uint32_t first_cells_[grids] = {};
    std::uint32_t columns_[grids] = {};
    std::uint32_t used_grids_ = 0; // a bit for each
    Slot unused_ = no_slot;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

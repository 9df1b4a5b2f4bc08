// Sorts a line's items by the pages of their quads, so that the kernel need not stop at each change of page.
#pragma once

#include "../layout/layout.hpp"
#include "quad_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Pages come in the order in which they first appear, and each keeps its items in order.
class PageSorter {
public:
    struct Group {
        Finish finish;
        std::uint32_t end; ///< in items()
    };

    explicit PageSorter(const Allocator& allocator)
        : taken_(allocator), sorted_(allocator), groups_(allocator), group_of_(allocator) {}

    /// Takes items up to the first whose quad is not ready, and returns how many. Those that are blank, or for which
    /// `is_hidden(item, quad)` holds, are left out.
    template <class TestFn>
    std::size_t sort(View<const Item> items, const QuadTable& table, Cells cells, TestFn is_hidden) {
        taken_.clear();
        groups_.clear();
        std::size_t count = 0;
        for (; count < lesser(items.size(), most_items) && items[count].glyph < table.cell_count; ++count) {
            const ReadyQuad& quad = cells[items[count].glyph];
            if (quad.finish == ReadyQuad::unfilled) break;
            if (quad.shows == 0 || is_hidden(items[count], quad)) continue;
            if (quad.finish % 2 != 0) break; // an emoji keeps its place among the letters of its page
            if (GLYPHCACHE_UNLIKELY(quad.finish >= group_of_.size())) group_of_.resize(quad.finish + 1);
            std::uint16_t& group = group_of_[quad.finish];
            if (group >= groups_.size() || groups_[group].finish != quad.finish) {
                group = static_cast<std::uint16_t>(groups_.size());
                groups_.push_back({quad.finish, 0});
            }
            ++groups_[group].end;
            taken_.push_back({static_cast<std::uint16_t>(count), group});
        }
        std::uint32_t first = 0;
        for (Group& group : groups_) first += std::exchange(group.end, first);
        sorted_.resize_unwritten(taken_.size());
        for (const Taken taken : taken_) sorted_[groups_[taken.group].end++] = items[taken.item];
        return count;
    }

    [[nodiscard]] const Item* items() const { return sorted_.data(); }
    [[nodiscard]] View<const Group> groups() const { return groups_; }

private:
    static constexpr std::size_t most_items = 1024;

    struct Taken {
        std::uint16_t item;
        std::uint16_t group;
    };

    Vector<Taken> taken_;
    Vector<Item> sorted_;
    Vector<Group> groups_;
    Vector<std::uint16_t> group_of_; // by finish; stale unless that group agrees
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

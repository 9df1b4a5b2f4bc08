// Finds the items of a very long line that lie in a window, whatever their directions.
#pragma once

#include "layout.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline constexpr Extent any_width{-1e300, 1e300};

/// A binary tree of extents, each of whose leaves covers the pens of some neighbouring items.
class PenIndex {
public:
    explicit PenIndex(const Allocator& allocator) : nodes_(allocator) {}

    static bool is_long(const Line& line) { return line.end_item - line.first_item > long_line; }

    /// Whether the layout has no long line.
    [[nodiscard]] bool empty() const { return nodes_.empty(); }
    [[nodiscard]] std::size_t memory() const { return nodes_.memory(); }

    void build(const Layout& layout) {
        nodes_.clear();
        if (GLYPHCACHE_UNLIKELY(layout.items.size() > long_line)) add_long_lines(layout);
    }

    /// Calls `found(first, end)` in logical order with stretches of whole clusters and ligatures, which have all the
    /// items whose pen or advance lies in the window. A line that is not long is one stretch.
    void for_each_stretch(const Layout& layout, const Line& line, Extent window,
                          Callback<void(std::size_t, std::size_t)> found) const {
        if (!is_long(line)) return found(line.first_item, line.end_item);
        std::size_t first = line.first_item;
        std::size_t end = first;
        const auto add_leaf = [&](std::size_t leaf) {
            // One more item at each end brings the letter spacing that lies between two leaves.
            std::size_t from = greater(leaf * leaf_items, end + 1) - 1;
            while (from > end && !layout.items[from].is_boundary()) --from;
            if (from > end) {
                if (first != end) found(first, end);
                first = from;
            }
            end = greater(end, lesser<std::size_t>((leaf + 1) * leaf_items + 1, line.end_item));
            while (end < line.end_item && !layout.items[end].is_boundary()) ++end;
        };
        search({line.first_item / leaf_items, (line.end_item - 1) / leaf_items, window, add_leaf}, 1, 0, leaves());
        if (first != end) found(first, end);
    }

private:
    static constexpr std::size_t long_line = 1024;
    static constexpr std::size_t leaf_items = 32;

    struct Search {
        std::size_t first_leaf;
        std::size_t last_leaf;
        Extent window;
        Callback<void(std::size_t)> found;
    };

    [[nodiscard]] std::size_t leaves() const { return nodes_.size() / 2; }

    void search(const Search& wanted, std::size_t node, std::size_t first, std::size_t count) const {
        if (first > wanted.last_leaf || first + count <= wanted.first_leaf || nodes_[node].right < wanted.window.left ||
            nodes_[node].left > wanted.window.right)
            return;
        if (count == 1) return wanted.found(first);
        search(wanted, 2 * node, first, count / 2);
        search(wanted, 2 * node + 1, first + count / 2, count / 2);
    }

    GLYPHCACHE_NOINLINE void add_long_lines(const Layout& layout) {
        for (const Line& line : layout.lines) {
            if (!is_long(line)) continue;
            if (nodes_.empty()) {
                std::size_t count = 2;
                while (count * leaf_items < 2 * layout.items.size()) count *= 2;
                nodes_.resize(count);
            }
            for (std::size_t first = line.first_item; first < line.end_item; first += leaf_items - first % leaf_items)
                add_leaf(layout, line, first);
        }
        for (std::size_t node = leaves(); node-- > 1;) {
            nodes_[node] = {lesser(nodes_[2 * node].left, nodes_[2 * node + 1].left),
                            greater(nodes_[2 * node].right, nodes_[2 * node + 1].right)};
        }
    }

    /// A leaf reaches to the next one's first pen, so that no window falls between two.
    void add_leaf(const Layout& layout, const Line& line, std::size_t first) {
        const std::size_t last = lesser<std::size_t>((first / leaf_items + 1) * leaf_items, line.end_item - 1);
        Extent pens;
        pens.add(layout.right_of(first), layout.right_of(last));
        for (const Item* item = &layout.items[first]; item <= &layout.items[last]; ++item)
            pens = {lesser(pens.left, item->x()), greater(pens.right, item->x())};
        nodes_[leaves() + first / leaf_items].add(pens.left + line.origin, pens.right + line.origin);
    }

    Vector<Extent> nodes_; // the root is at 1, and the leaves are the second half
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

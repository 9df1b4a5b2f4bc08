// Hands out rectangles of an area and takes them back.
#pragma once

#include "../api/detail/vector.hpp"
#include "../api/geometry.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A guillotine tree with the best short side fit (Jylänki, "A Thousand Ways to Pack the Bin", 2010). A freed slot
/// merges with free siblings, and a level that is wholly free folds into its parent, so an emptied area is one hole
/// again. Holes are listed by classes of width and height, so finding one doesn't depend on the number of slots.
class Packer {
public:
    using Slot = std::uint32_t;
    static constexpr Slot no_slot = 0; // node 0 is a sentinel that is never a hole

    Packer(Size size, const Allocator& allocator) : nodes_(allocator), holes_(allocator), lists_(allocator) {
        nodes_.resize(1);
        holes_.resize(1);
        lists_.resize(classes * classes);
        list(root_ = new_root(size));
    }

    /// The slot's corner is that of rect(); it may be a little larger than asked. no_slot if no hole is found.
    [[nodiscard]] Slot allocate(Size size) {
        Slot slot = find_hole(size);
        if (slot == no_slot) return no_slot;
        unlist(slot);
        const int wanted[2] = {size.width, size.height};
        // The longer remainder keeps the hole's full breadth, so that large holes stay large.
        const Rect room = rect(slot);
        const int first = room.width - size.width > room.height - size.height ? horizontal : vertical;
        slot = cut(slot, first, wanted[first]);
        return cut(slot, 1 - first, wanted[1 - first]);
    }

    void release(Slot slot) {
        GLYPHCACHE_ASSERT(slot != no_slot && nodes_[slot].kind == taken);
        for (;;) {
            if (const Slot next = nodes_[slot].next; nodes_[next].kind == hole) {
                unlist(next);
                absorb_next(slot);
            }
            if (const Slot previous = nodes_[slot].previous; nodes_[previous].kind == hole) {
                unlist(previous);
                absorb_next(slot = previous);
            }
            const Node node = nodes_[slot];
            if (slot == root_ || node.previous != no_slot || node.next != no_slot) return list(slot);
            recycle(std::exchange(slot, node.parent));
        }
    }

    [[nodiscard]] Rect rect(Slot slot) const {
        const Node& node = nodes_[slot];
        return {node.start[horizontal], node.start[vertical], node.extent[horizontal], node.extent[vertical]};
    }

    /// The smallest rectangle around `wanted` that would be a single hole if all slots in it were released.
    [[nodiscard]] GLYPHCACHE_COLD Rect cell_around(Rect wanted) const {
        Slot smallest = root_;
        for (Slot slot = 1; slot < nodes_.size(); ++slot) {
            const bool holds_it = nodes_[slot].kind != unused && intersection(rect(slot), wanted) == wanted;
            if (holds_it && area(rect(slot).size()) < area(rect(smallest).size())) smallest = slot;
        }
        Rect cell;
        for (Slot slot = 1; slot < nodes_.size(); ++slot) {
            const bool is_child = nodes_[slot].kind != unused && nodes_[slot].parent == smallest;
            if (is_child && !intersection(rect(slot), wanted).empty()) cell = enclosing(cell, rect(slot));
        }
        return cell.empty() ? rect(smallest) : cell;
    }

    /// Takes every hole in a cell out of use, and appends them to `slots` for a later release().
    GLYPHCACHE_COLD void claim_holes(Rect cell, Vector<Slot>& slots) {
        for (Slot slot = 1; slot < nodes_.size(); ++slot) {
            if (nodes_[slot].kind != hole || intersection(rect(slot), cell).empty()) continue;
            unlist(slot);
            slots.push_back(slot);
        }
    }

    /// Adds room to the right, or below. Slots stay where they are.
    GLYPHCACHE_COLD void enlarge(Size size) {
        const Size old = rect(root_).size();
        GLYPHCACHE_ASSERT((size.width > old.width) != (size.height > old.height) && fits(old, size));
        const bool wider = size.width > old.width;
        const Slot old_root = root_;
        root_ = new_root(size);
        nodes_[root_].kind = branch;
        nodes_[old_root].parent = root_;
        nodes_[old_root].axis = !wider;
        release(add_after(old_root, wider ? size.width - old.width : size.height - old.height));
    }

    /// Whether the tree tiles the area exactly, with its holes merged and listed. For tests.
    [[nodiscard]] bool is_consistent() const {
        std::int64_t covered = 0;
        for (Slot slot = 1; slot < nodes_.size(); ++slot) {
            const Node& node = nodes_[slot];
            if (node.kind == unused) continue;
            if (node.kind != branch) covered += area(rect(slot).size());
            const Rect outer = rect(slot == root_ ? slot : node.parent);
            if (intersection(outer, rect(slot)) != rect(slot)) return false;
            const Node& next = nodes_[node.next];
            if (node.next != no_slot &&
                (next.previous != slot || next.start[node.axis] != node.start[node.axis] + node.extent[node.axis]))
                return false;
            if (node.kind == hole && (next.kind == hole || holes_[node.record].slot != slot)) return false;
        }
        return covered == area(rect(root_).size());
    }

private:
    static constexpr int horizontal = 0;
    static constexpr int vertical = 1;
    static constexpr std::size_t classes = 64;
    /// A thinner remainder stays with its slot: few glyphs would fit it, and it would cost nodes.
    static constexpr int thinnest_hole = 6;
    /// How far down one list we look. Only classes that span several sizes can hold a hole that is too small.
    static constexpr int longest_search = 8;

    enum Kind : std::uint8_t { taken, hole, branch, unused };
    struct Node {
        std::uint16_t start[2];
        std::uint16_t extent[2];
        Slot parent;
        Slot previous;
        Slot next;
        std::uint32_t record : 29; // a hole's place in holes_
        std::uint32_t kind : 2;
        std::uint32_t axis : 1; // along which it and its siblings follow each other
    };
    struct Hole {
        Slot slot = no_slot;
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
    };

    /// Exact up to 32, then four classes to each doubling.
    static std::size_t class_of(int length) {
        const auto value = static_cast<std::uint32_t>(length - 1);
        if (value < 32) return value;
        std::size_t octave = 0;
        while (value >> octave >= 64) ++octave;
        return lesser<std::size_t>(32 + 4 * octave + (value >> (octave + 3) & 3), classes - 1);
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Slot new_root(Size size) {
        return new_node({0, 0, size.width, size.height}, no_slot, vertical);
    }

    [[nodiscard]] Slot find_hole(Size size) const {
        const Slot narrowest = shortest_hole(size, horizontal);
        const Slot lowest = shortest_hole(size, vertical);
        if (narrowest == no_slot) return no_slot;
        const Rect a = rect(narrowest);
        const Rect b = rect(lowest);
        const int a_slack = a.width - size.width;
        const int b_slack = b.height - size.height;
        if (a_slack != b_slack) return a_slack < b_slack ? narrowest : lowest;
        return a.height - size.height < b.width - size.width ? narrowest : lowest;
    }

    /// Of the holes that fit, the shortest along `axis`, and then along the other.
    [[nodiscard]] GLYPHCACHE_NOINLINE Slot shortest_hole(Size size, int axis) const {
        const std::uint64_t large_enough[2] = {~std::uint64_t{0} << class_of(size.width),
                                               ~std::uint64_t{0} << class_of(size.height)};
        for (std::uint64_t along = used_classes_[axis] & large_enough[axis]; along != 0; along &= along - 1) {
            std::size_t found[2];
            found[axis] = lowest_bit(along);
            for (std::uint64_t across = used_lists_[axis][found[axis]] & large_enough[1 - axis]; across != 0;
                 across &= across - 1) {
                found[1 - axis] = lowest_bit(across);
                std::uint32_t at = lists_[found[vertical] * classes + found[horizontal]];
                for (int tries = 0; at != 0 && tries < longest_search; ++tries, at = holes_[at].next) {
                    if (fits(size, rect(holes_[at].slot).size())) return holes_[at].slot;
                }
            }
        }
        return no_slot;
    }

    /// Shortens a taken node to `length` along `axis`, and makes the rest a hole. Returns the shortened node.
    GLYPHCACHE_NOINLINE Slot cut(Slot slot, int axis, int length) {
        const int rest = nodes_[slot].extent[axis] - length;
        if (rest < thinnest_hole) return slot;
        if (slot == root_ || nodes_[slot].axis != axis) slot = add_only_child(slot, axis);
        nodes_[slot].extent[axis] = static_cast<std::uint16_t>(length);
        list(add_after(slot, rest));
        return slot;
    }

    Slot add_only_child(Slot parent, int axis) {
        const Slot child = new_node(rect(parent), parent, axis);
        nodes_[parent].kind = branch;
        return child;
    }

    /// A taken sibling of the given length.
    Slot add_after(Slot slot, int length) {
        const Rect at = rect(slot);
        const int axis = nodes_[slot].axis;
        const Slot added = new_node(axis == horizontal ? Rect{at.right(), at.y, length, at.height}
                                                       : Rect{at.x, at.bottom(), at.width, length},
                                    nodes_[slot].parent, axis);
        const Slot next = std::exchange(nodes_[slot].next, added);
        nodes_[added].previous = slot;
        nodes_[added].next = next;
        nodes_[next].previous = added;
        return added;
    }

    void absorb_next(Slot slot) {
        Node& node = nodes_[slot];
        const Slot next = node.next;
        node.extent[node.axis] = static_cast<std::uint16_t>(node.extent[node.axis] + nodes_[next].extent[node.axis]);
        node.next = nodes_[next].next;
        nodes_[node.next].previous = slot;
        recycle(next);
    }

    /// A taken one, with no siblings.
    GLYPHCACHE_INLINE Slot new_node(Rect at, Slot parent, int axis) {
        Slot slot = unused_nodes_;
        if (slot == no_slot) {
            slot = static_cast<Slot>(nodes_.size());
            nodes_.resize_unwritten(slot + 1);
        } else {
            unused_nodes_ = nodes_[slot].next;
        }
        const auto narrow = [](int length) { return static_cast<std::uint16_t>(length); };
        nodes_[slot] = {{narrow(at.x), narrow(at.y)},
                        {narrow(at.width), narrow(at.height)},
                        parent,
                        no_slot,
                        no_slot,
                        0,
                        taken,
                        axis == vertical};
        return slot;
    }

    void recycle(Slot slot) {
        nodes_[slot].kind = unused;
        nodes_[slot].next = std::exchange(unused_nodes_, slot);
    }

    GLYPHCACHE_NOINLINE void list(Slot slot) {
        if (unused_holes_ == 0) {
            unused_holes_ = static_cast<std::uint32_t>(holes_.size());
            holes_.push_back({});
        }
        const std::uint32_t record = std::exchange(unused_holes_, holes_[unused_holes_].next);
        Node& node = nodes_[slot];
        node.kind = hole;
        node.record = record & 0x1FFFFFFFU;
        const std::size_t width = class_of(node.extent[horizontal]);
        const std::size_t height = class_of(node.extent[vertical]);
        holes_[record] = {slot, 0, std::exchange(lists_[height * classes + width], record)};
        holes_[holes_[record].next].previous = record;
        mark(horizontal, width, used_lists_[horizontal][width] | std::uint64_t{1} << height);
        mark(vertical, height, used_lists_[vertical][height] | std::uint64_t{1} << width);
    }

    GLYPHCACHE_NOINLINE void unlist(Slot slot) {
        Node& node = nodes_[slot];
        node.kind = taken;
        const std::uint32_t record = node.record;
        const Hole listed = holes_[record];
        const std::size_t width = class_of(node.extent[horizontal]);
        const std::size_t height = class_of(node.extent[vertical]);
        std::uint32_t& first = lists_[height * classes + width];
        (listed.previous != 0 ? holes_[listed.previous].next : first) = listed.next;
        holes_[listed.next].previous = listed.previous;
        holes_[record].next = std::exchange(unused_holes_, record);
        if (first != 0) return;
        mark(horizontal, width, used_lists_[horizontal][width] & ~(std::uint64_t{1} << height));
        mark(vertical, height, used_lists_[vertical][height] & ~(std::uint64_t{1} << width));
    }

    void mark(int axis, std::size_t length_class, std::uint64_t lists) {
        used_lists_[axis][length_class] = lists;
        const std::uint64_t bit = std::uint64_t{1} << length_class;
        used_classes_[axis] = lists != 0 ? used_classes_[axis] | bit : used_classes_[axis] & ~bit;
    }

    Vector<Node> nodes_;
    Vector<Hole> holes_;
    Vector<std::uint32_t> lists_;               // the first hole of each class of height and width
    std::uint64_t used_lists_[2][classes] = {}; // by axis and class: the classes across it that have a hole
    std::uint64_t used_classes_[2] = {};        // by axis: the classes that have a hole
    Slot root_ = no_slot;
    Slot unused_nodes_ = no_slot;
    std::uint32_t unused_holes_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

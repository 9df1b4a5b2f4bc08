// A sequence that can be changed anywhere, and searched by its running sums, in logarithmic time.
#pragma once

#include "../api/detail/vector.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A treap (Seidel and Aragon, "Randomized Search Trees"), keyed by position. `Sum::add` must be associative, and is
/// always given what comes later in the sequence; an empty Sum changes nothing. `Counts` is the base of Sum that
/// searches add up, and has an `add` of its own.
template <class T, class Sum, class Counts> class SumTree {
public:
    struct Found {
        std::size_t index;
        T value;
        Counts before; ///< of all earlier elements
    };

    explicit SumTree(const Allocator& allocator) : nodes_(allocator) { nodes_.push_back({}); }

    [[nodiscard]] std::size_t size() const { return nodes_[root_].count; }
    [[nodiscard]] const Sum& total() const { return nodes_[root_].total; }

    [[nodiscard]] const T& operator[](std::size_t index) const {
        GLYPHCACHE_ASSERT(index < size());
        for (Id id = root_;;) {
            const Node& node = nodes_[id];
            const std::size_t earlier = nodes_[node.left].count;
            if (index == earlier) return node.value;
            id = index < earlier ? node.left : node.right;
            if (index > earlier) index -= earlier + 1;
        }
    }

    /// The first element with which a part of the sum, added up from the start, passes `amount`. If none does, it is
    /// the last. The tree is not empty.
    template <class Part> [[nodiscard]] Found first_past(Part Counts::*part, Part amount) const {
        Found found{0, {}, {}};
        for (Id id = root_;;) {
            const Node& node = nodes_[id];
            const Node& left = nodes_[node.left];
            if (node.left != none && found.before.*part + left.total.*part > amount) {
                id = node.left;
                continue;
            }
            found.index += left.count;
            found.before.add(left.total);
            if (node.right == none || found.before.*part + node.own.*part > amount) {
                found.value = node.value;
                return found;
            }
            ++found.index;
            found.before.add(node.own);
            id = node.right;
        }
    }

    void insert(std::size_t index, const T& value, const Sum& sum) {
        Id id = spare_;
        if (id == none) {
            id = static_cast<Id>(nodes_.size());
            nodes_.push_back({});
        }
        spare_ = nodes_[id].left;
        random_ = random_ * 6364136223846793005ULL + 1442695040888963407ULL;
        nodes_[id] = {none, none, static_cast<std::uint32_t>(random_ >> 32), 1, value, sum, sum};
        const Halves halves = split(root_, index);
        root_ = join(join(halves.first, id), halves.rest);
    }

    void erase(std::size_t index) {
        const Halves halves = split(root_, index);
        const Halves later = split(halves.rest, 1);
        nodes_[later.first].left = std::exchange(spare_, later.first);
        root_ = join(halves.first, later.rest);
    }

    void set(std::size_t index, const T& value, const Sum& sum) { set(root_, index, value, sum); }

private:
    using Id = std::uint32_t;
    static constexpr Id none = 0; // that node stays empty

    struct Node {
        Id left = none; // of a spare node, the next one
        Id right = none;
        std::uint32_t priority = 0;
        std::uint32_t count = 0; // this and `total` include the nodes below
        T value{};
        Sum own{};
        Sum total{};
    };
    struct Halves {
        Id first;
        Id rest;
    };

    Id sum_up(Id id) {
        Node& node = nodes_[id];
        node.count = nodes_[node.left].count + 1 + nodes_[node.right].count;
        node.total = node.left == none ? node.own : nodes_[node.left].total;
        if (node.left != none) node.total.add(node.own);
        if (node.right != none) node.total.add(nodes_[node.right].total);
        return id;
    }

    void set(Id id, std::size_t index, const T& value, const Sum& sum) {
        Node& node = nodes_[id];
        const std::size_t earlier = nodes_[node.left].count;
        if (index == earlier) {
            node.value = value;
            node.own = sum;
        } else {
            set(index < earlier ? node.left : node.right, index < earlier ? index : index - earlier - 1, value, sum);
        }
        sum_up(id);
    }

    Halves split(Id id, std::size_t count) {
        if (id == none) return {none, none};
        Node& node = nodes_[id];
        const std::size_t earlier = nodes_[node.left].count;
        if (count <= earlier) {
            const Halves halves = split(node.left, count);
            node.left = halves.rest;
            return {halves.first, sum_up(id)};
        }
        const Halves halves = split(node.right, count - earlier - 1);
        node.right = halves.first;
        return {sum_up(id), halves.rest};
    }

    Id join(Id first, Id rest) {
        if (first == none || rest == none) return first == none ? rest : first;
        if (nodes_[first].priority > nodes_[rest].priority) {
            nodes_[first].right = join(nodes_[first].right, rest);
            return sum_up(first);
        }
        nodes_[rest].left = join(first, nodes_[rest].left);
        return sum_up(rest);
    }

    Vector<Node> nodes_;
    Id root_ = none;
    Id spare_ = none;
    std::uint64_t random_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

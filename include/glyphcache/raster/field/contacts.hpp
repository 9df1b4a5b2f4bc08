// Finds the places where an outline crosses or touches itself.
#pragma once

#include "../../core/sort.hpp"
#include "../budget.hpp"
#include "edges.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Comparing two boxes, or a point with an edge, costs this part of a step of the budget.
inline constexpr float field_test_steps = 1.0F / 32;

class Contacts {
public:
    struct Cut {
        std::uint32_t edge;
        float ahead;
    };

    explicit Contacts(const Allocator& allocator)
        : order_(allocator), spare_(allocator), boxes_(allocator), found_(allocator), cuts_(allocator) {}

    /// False if the budget runs out.
    [[nodiscard]] bool find(View<const FieldEdge> edges, int height, PaintBudget& budget) {
        edges_ = edges;
        found_.clear();
        const float rows_per_px = 255 / static_cast<float>(height + 1);
        sort_by_top(rows_per_px);
        const Box* const boxes = boxes_.data();
        const Ranked* const order = order_.data();
        for (std::size_t i = 0, count = edges.size(); i < count; ++i) {
            const Box box = widened(boxes[i], field_epsilon);
            const auto last_row = static_cast<std::uint32_t>(box.bottom * rows_per_px);
            std::size_t compared = 0;
            std::size_t j = i + 1;
            for (; j < count && order[j].rank <= last_row; ++j) {
                if (greater(boxes[j].left, box.left) > lesser(boxes[j].right, box.right)) continue;
                compare(lesser(order[i].index, order[j].index), greater(order[i].index, order[j].index));
                ++compared;
            }
            if (!budget.afford_steps(static_cast<float>(j - i + 8 * compared) * field_test_steps)) return false;
        }
        if (!budget.afford_steps(static_cast<float>(found_.size()))) return false;
        sort_cuts();
        return true;
    }

    /// In the order of the outline. A contact cuts both its edges, if only at an end.
    [[nodiscard]] View<const Cut> cuts() const { return cuts_; }

private:
    void sort_by_top(float rows_per_px) {
        order_.resize_unwritten(edges_.size());
        for (std::uint32_t i = 0; i < edges_.size(); ++i)
            order_[i] = {static_cast<std::uint32_t>(edges_[i].box().top * rows_per_px), i};
        sort_by_rank(order_, spare_);
        boxes_.resize_unwritten(edges_.size());
        for (std::size_t i = 0; i < edges_.size(); ++i) boxes_[i] = edges_[order_[i].index].box();
    }

    void compare(std::uint32_t first, std::uint32_t second) {
        const FieldEdge& a = edges_[first];
        const FieldEdge& b = edges_[second];
        // Neighbours meet anyway. That matters only if one runs back along the other.
        if (second == first + 1 && !a.closes && a.agreement(b) > -0.999F) return;
        const float b_from = a.across(b.from);
        const float b_to = a.across(b.to);
        if (lesser(b_from, b_to) > field_epsilon || greater(b_from, b_to) < -field_epsilon) return;
        const float a_from = b.across(a.from);
        const float a_to = b.across(a.to);
        if (lesser(a_from, a_to) > field_epsilon || greater(a_from, a_to) < -field_epsilon) return;

        const std::size_t before = found_.size();
        touch(first, second, b_from, false);
        touch(first, second, b_to, true);
        touch(second, first, a_from, false);
        touch(second, first, a_to, true);
        if (found_.size() != before || b_from * b_to >= 0 || a_from * a_to >= 0) return;
        found_.push_back({first, a.length * a_from / (a_from - a_to)});
        found_.push_back({second, b.length * b_from / (b_from - b_to)});
    }

    /// Notes a contact if an end of `other`, which lies so far `across` the line of `edge`, is on that edge.
    void touch(std::uint32_t edge, std::uint32_t other, float across, bool is_end) {
        if (std::fabs(across) > field_epsilon) return;
        const float length = edges_[edge].length;
        const float ahead = edges_[edge].ahead(is_end ? edges_[other].to : edges_[other].from);
        if (ahead < -field_epsilon || ahead > length + field_epsilon) return;
        found_.push_back({edge, clamped(ahead, 0.0F, length)});
        found_.push_back({other, is_end ? edges_[other].length : 0});
    }

    /// An insertion sort, but for long lists, which the radix sort has put in order first.
    void sort_cuts() {
        cuts_.assign(found_);
        if (found_.size() > 32) {
            order_.resize_unwritten(found_.size());
            for (std::uint32_t i = 0; i < found_.size(); ++i)
                order_[i] = {bit_cast<std::uint32_t>(std::fabs(found_[i].ahead)), i};
            sort_by_rank(order_, spare_);
            for (Ranked& item : order_) item.rank = found_[item.index].edge;
            sort_by_rank(order_, spare_);
            for (std::size_t i = 0; i < found_.size(); ++i) cuts_[i] = found_[order_[i].index];
        }
        const auto precedes = [](Cut a, Cut b) { return a.edge != b.edge ? a.edge < b.edge : a.ahead < b.ahead; };
        for (std::size_t i = 1; i < cuts_.size(); ++i) {
            for (std::size_t j = i; j > 0 && precedes(cuts_[j], cuts_[j - 1]); --j) std::swap(cuts_[j], cuts_[j - 1]);
        }
    }

    View<const FieldEdge> edges_;
    Vector<Ranked> order_;
    Vector<Ranked> spare_;
    Vector<Box> boxes_; // in that order
    Vector<Cut> found_;
    Vector<Cut> cuts_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

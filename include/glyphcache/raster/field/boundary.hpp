// The boundary of what an outline fills. Edges that lie inside the fill would leave seams in a field.
#pragma once

#include "contacts.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Cuts the outline into stretches that nothing crosses or touches, keeps those with the fill on just one side, and
/// joins them into loops that have it on their positive side.
class Boundary {
public:
    explicit Boundary(const Allocator& allocator)
        : contacts_(allocator), pieces_(allocator), stretches_(allocator), edges_(allocator) {
        pieces_.reserve(usual_field_edges);
        edges_.reserve(usual_field_edges);
    }

    /// False if the budget runs out.
    [[nodiscard]] bool trace(View<const FieldEdge> outline, int height, PaintBudget& budget) {
        if (!contacts_.find(outline, height, budget)) return false;
        cut(outline);
        const auto count = static_cast<float>(stretches_.size());
        if (!budget.afford_steps(count * (static_cast<float>(outline.size()) + 2 * count) * field_test_steps))
            return false;
        for (Stretch& stretch : stretches_) judge(stretch, outline);
        edges_.clear();
        for (Stretch& stretch : stretches_) {
            if (stretch.is_wanted) add_loop(stretch);
        }
        return true;
    }

    [[nodiscard]] View<FieldEdge> edges() { return edges_; }

private:
    struct Stretch {
        std::size_t first; // in pieces_
        std::size_t end;
        Point from; // these two are as it will run
        Point to;
        bool is_wanted;
        bool is_reversed;
    };

    static float gap(Point a, Point b) { return std::fabs(a.x - b.x) + std::fabs(a.y - b.y); }

    void cut(View<const FieldEdge> outline) {
        pieces_.clear();
        stretches_.clear();
        std::size_t first = 0;
        const auto end_stretch = [&] {
            if (first != pieces_.size()) stretches_.push_back({first, pieces_.size(), {}, {}, false, false});
            first = pieces_.size();
        };
        const Contacts::Cut* next = contacts_.cuts().begin();
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const FieldEdge& edge = outline[index];
            float done = 0;
            const auto add_piece = [&](float until) {
                if (until - done < field_epsilon) return;
                pieces_.push_back({edge.at(done), edge.at(until), edge.along, until - done, 0, false});
                done = until;
            };
            for (; next != contacts_.cuts().end() && next->edge == index; ++next) {
                add_piece(next->ahead);
                end_stretch();
            }
            add_piece(edge.length);
            if (edge.closes) end_stretch();
        }
        end_stretch();
    }

    /// Looks to both sides of its longest piece.
    void judge(Stretch& stretch, View<const FieldEdge> outline) const {
        const FieldEdge* longest = &pieces_[stretch.first];
        for (std::size_t i = stretch.first + 1; i < stretch.end; ++i) {
            if (pieces_[i].length > longest->length) longest = &pieces_[i];
        }
        const Point sides[] = {longest->at(longest->length / 2, 2 * field_epsilon),
                               longest->at(longest->length / 2, -2 * field_epsilon)};
        const float top = lesser(sides[0].y, sides[1].y);
        const float bottom = greater(sides[0].y, sides[1].y);
        int windings[2] = {};
        for (const FieldEdge& edge : outline) {
            if (greater(lesser(edge.from.y, edge.to.y), top) > lesser(greater(edge.from.y, edge.to.y), bottom))
                continue;
            for (int i = 0; i < 2; ++i) {
                const int way = static_cast<int>(edge.to.y > sides[i].y) - static_cast<int>(edge.from.y > sides[i].y);
                windings[i] += static_cast<float>(way) * edge.across(sides[i]) > 0 ? way : 0;
            }
        }
        stretch.is_wanted = (windings[0] != 0) != (windings[1] != 0);
        stretch.is_reversed = windings[1] != 0;
        stretch.from = pieces_[stretch.first].from;
        stretch.to = pieces_[stretch.end - 1].to;
        if (stretch.is_reversed) std::swap(stretch.from, stretch.to);
    }

    void add_loop(Stretch& first) {
        for (Stretch* stretch = &first; stretch;) {
            add_pieces(*stretch);
            stretch->is_wanted = false;
            const Stretch last = *std::exchange(stretch, nullptr);
            float nearest = lesser(gap(last.to, first.from), 64 * field_epsilon);
            for (Stretch& other : stretches_) {
                if (!other.is_wanted) continue;
                if (is_same_line(last, other)) {
                    other.is_wanted = false;
                } else if (gap(last.to, other.from) < nearest) {
                    nearest = gap(last.to, other.from);
                    stretch = &other;
                }
            }
        }
        edges_.back().closes = true;
    }

    /// Where two contours share a part of the boundary, one of them is enough.
    static bool is_same_line(const Stretch& a, const Stretch& b) {
        return a.end - a.first == 1 && b.end - b.first == 1 &&
               gap(a.from, b.from) + gap(a.to, b.to) < 4 * field_epsilon;
    }

    void add_pieces(const Stretch& stretch) {
        if (!stretch.is_reversed) return edges_.append({&pieces_[stretch.first], stretch.end - stretch.first});
        for (std::size_t i = stretch.end; i-- > stretch.first;) {
            const FieldEdge& piece = pieces_[i];
            edges_.push_back({piece.to, piece.from, {-piece.along.x, -piece.along.y}, piece.length, 0, false});
        }
    }

    Contacts contacts_;
    Vector<FieldEdge> pieces_;
    Vector<Stretch> stretches_;
    Vector<FieldEdge> edges_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

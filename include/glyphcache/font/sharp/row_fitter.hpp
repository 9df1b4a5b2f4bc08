// Moves an outline's level edges onto the boundaries between pixel rows, and stretches what lies between them.
#pragma once

#include "edges.hpp"
#include "zones.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// One rising function of y moves every point, so contours that did not cross still don't, and overlaps stay closed.
/// All is in device pixels.
class RowFitter {
public:
    /// Edges in a zone are placed first. Then come the other strokes, the longest first.
    RowFitter(View<const InkEdge> edges, const Zones& zones, float em, float bottom) : edges_(edges), em_(em) {
        for (const Zone& zone : zones.each) {
            if (zone.exists) place_in_zone(zone);
        }
        // An accent rises with the letters under it.
        const Zone& lower = zones.each[Zones::x_height];
        if (lower.exists && bottom < lower.flat) pin(lower.flat, lesser(lower.row, lower.flat));

        for (const InkEdge& edge : edges) {
            const InkEdge* other = is_pinned(edge) ? other_side(edge) : nullptr;
            if (other) place_across(edge, *other);
        }
        bool tried[InkEdges::most] = {};
        for (std::size_t turn = 0; turn < edges.size(); ++turn) {
            std::size_t longest = 0;
            while (tried[longest]) ++longest;
            for (std::size_t at = longest; at < edges.size(); ++at) {
                if (!tried[at] && edges[at].length > edges[longest].length) longest = at;
            }
            tried[longest] = true;
            if (const InkEdge* other = other_side(edges[longest])) place_stroke(edges[longest], *other);
        }
    }

    [[nodiscard]] float fitted(float y) const {
        if (count_ == 0) return y;
        const std::size_t next = first_past(y);
        const Pin& before = pins_[next == 0 ? 0 : next - 1];
        if (next == 0 || next == count_) return y + (before.to - before.from);
        return before.to + (y - before.from) * (pins_[next].to - before.to) / (pins_[next].from - before.from);
    }

private:
    struct Pin {
        float from;
        float to;
    };

    /// An overshoot shows only once it is most of a pixel. Until then, the whole zone is flattened onto its row.
    void place_in_zone(const Zone& zone) {
        const float slack = lesser(em_ / 70, 0.5F);
        for (const InkEdge& edge : edges_) {
            if (edge.begins_ink != zone.is_top ||
                !within(edge.position, lesser(zone.flat, zone.round) - slack, greater(zone.flat, zone.round) + slack))
                continue;
            pin(edge.position, zone.row + std::trunc((edge.position - zone.flat) * 1.25F));
        }
    }

    /// The edge that faces this one across a stroke: the nearest, unless it shares much less of their length.
    [[nodiscard]] const InkEdge* other_side(const InkEdge& edge) const {
        const InkEdge* best = nullptr;
        float least = 0;
        for (const InkEdge& other : edges_) {
            const float thickness = (other.position - edge.position) * (edge.begins_ink ? 1.0F : -1.0F);
            const float shared = lesser(lesser(edge.to, other.to) - greater(edge.from, other.from), other.length);
            if (other.begins_ink == edge.begins_ink || !within(thickness, em_ / 200, em_ / 4) || shared <= 0) continue;
            const float cost = thickness + em_ * em_ / 400 / shared;
            if (best && cost >= least) continue;
            best = &other;
            least = cost;
        }
        return best;
    }

    /// A stroke keeps its weight, unless that is near a whole number of pixels. The sign is kept too.
    static float fitted_thickness(float own) {
        const float whole = std::round(own);
        return whole != 0 && magnitude(own - whole) < 0.15F ? whole : own;
    }

    void place_across(const InkEdge& pinned, const InkEdge& other) {
        pin(other.position, fitted(pinned.position) + fitted_thickness(other.position - pinned.position));
    }

    /// One side of the stroke goes to a boundary: the one that moves it least, of those that leave its neighbours room.
    void place_stroke(const InkEdge& edge, const InkEdge& other) {
        if (is_pinned(other)) return place_across(other, edge);
        if (is_pinned(edge)) return place_across(edge, other);
        const float top = lesser(edge.position, other.position);
        const float bottom = greater(edge.position, other.position);
        if (first_past(top) != first_past(bottom)) return;
        const float thickness = fitted_thickness(bottom - top);
        const float wanted = (fitted(top) + fitted(bottom) - thickness) / 2;
        const float by_top = std::floor(wanted);
        const float by_bottom = std::floor(wanted + thickness) - thickness;
        float best = wanted + 1;
        for (const float each : {by_top, by_top + 1, by_bottom, by_bottom + 1}) {
            if (magnitude(each - wanted) < magnitude(best - wanted) && has_room(top, each) &&
                has_room(bottom, each + thickness))
                best = each;
        }
        if (magnitude(best - wanted) > 0.75F) return;
        pin(top, best);
        pin(bottom, best + thickness);
    }

    [[nodiscard]] std::size_t first_past(float y) const {
        std::size_t next = 0;
        while (next < count_ && pins_[next].from <= y) ++next;
        return next;
    }

    [[nodiscard]] bool is_pinned(const InkEdge& edge) const {
        const std::size_t next = first_past(edge.position);
        return next != 0 && pins_[next - 1].from == edge.position;
    }

    /// Pins that are as near as an overshoot may meet. Any other gap must keep over half of itself, or a pixel.
    [[nodiscard]] bool has_room(float from, float to) const {
        const auto keeps = [&](float own, float left) {
            return own > 0 && left >= (own < em_ / 35 ? 0 : lesser(0.6F * own, 0.95F)) && left < own + 1.5F;
        };
        const std::size_t next = first_past(from);
        return (next == 0 || keeps(from - pins_[next - 1].from, to - pins_[next - 1].to)) &&
               (next == count_ || keeps(pins_[next].from - from, pins_[next].to - to));
    }

    /// Does nothing where there is no room.
    void pin(float from, float to) {
        if (!has_room(from, to)) return;
        const std::size_t place = first_past(from);
        for (std::size_t at = count_++; at > place; --at) pins_[at] = pins_[at - 1];
        pins_[place] = {from, to};
    }

    View<const InkEdge> edges_;
    float em_;
    Pin pins_[InkEdges::most + 1] = {}; // in order; an edge has one at most
    std::size_t count_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Where a caret stands, how it moves, and what a selection covers.
#pragma once

#include "line_clusters.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The places for a caret in one line. Each is an edge of a cluster, or of an empty line.
class LineCarets {
public:
    explicit LineCarets(const PlacedLine& line) : placed(line), clusters_(line) {}

    /// Where a line wraps, the affinity says which of the two it is.
    static LineCarets with(const KeptLayout& kept, TextPosition position) {
        const LineCarets later(kept.line_with_offset(position.offset));
        const bool is_earlier = position.affinity == Affinity::upstream && later.placed.follows_wrap() &&
                                later.snapped(position.offset) == later.placed.begin();
        return is_earlier ? LineCarets(kept.line(later.placed.number - 1)) : later;
    }

    [[nodiscard]] Side forward_side() const { return forwards(clusters_.base_level()); }

    [[nodiscard]] Caret caret(TextPosition position) const {
        if (clusters_.empty()) return placed.caret(placed.line->left, placed.line->box);
        const Edge edge = edge_of(position);
        return placed.caret(inside_box(x_of(edge)), edge.is_in_ruby() ? *edge.cluster.reading : placed.line->box);
    }

    /// `y` matters only to ruby, which is passed over unless the point is on it.
    [[nodiscard]] TextPosition nearest(double x, double y = 1e300) const {
        if (clusters_.empty()) return start();
        Edge best{};
        double least = 1e300;
        const auto consider = [&](const Edge& edge) {
            // Where two directions meet, the cluster that the point is in wins.
            const double distance = magnitude(edge.x() + (edge.side == Side::left ? 1e-3 : -1e-3) - x) +
                                    placed.handicap(edge.cluster.reading, edge.cluster.extent, x, y);
            if (distance >= least) return;
            least = distance;
            best = edge;
        };
        std::optional<SeenCluster> previous;
        clusters_.for_each_near(x, [&](const SeenCluster& cluster, bool follows) {
            if (follows && (!previous->meets(cluster) || cluster.reading)) consider(trailing(*previous));
            consider(leading(cluster));
            if (cluster.end == placed.end()) consider(trailing(cluster));
            previous = cluster;
        });
        for (const Side side : {Side::left, Side::right}) {
            const Line& line = *placed.line;
            if (side == Side::left ? x >= line.left : x <= line.left + line.width) continue;
            const double outermost = inside_box(x_of({clusters_.outermost(side), side, true}));
            if (side == Side::left ? x <= outermost : x >= outermost) return at_side(side);
        }
        return position_of(best);
    }

    /// One cluster further, as it is seen. Nothing at the line's edge.
    [[nodiscard]] std::optional<TextPosition> step(TextPosition position, Side side) const {
        if (clusters_.empty()) return {};
        const Edge from = edge_of(position);
        const std::optional<SeenCluster> passed =
            from.side == side ? clusters_.beside(from.cluster, side) : from.cluster;
        if (!passed) return {};
        const std::optional<SeenCluster> beyond = clusters_.beside(*passed, side);
        if (!beyond) return at_side(side);
        // Where two directions meet, it goes with the outer one, so that both ways pass through the same offsets.
        return position_of(beyond->level <= passed->level ? Edge{*beyond, opposite(side)} : Edge{*passed, side});
    }

    [[nodiscard]] TextPosition at_side(Side side) const {
        const bool is_end = side == forward_side();
        if (clusters_.empty() || !(is_end ? placed.line->wrapped : placed.follows_wrap()))
            return is_end ? end() : start();
        return position_of({clusters_.outermost(side), side});
    }

    [[nodiscard]] TextPosition start() const {
        const bool stands_apart = !clusters_.empty() && !placed.follows_wrap() &&
                                  clusters_.at(placed.begin()).level != clusters_.base_level();
        return {placed.begin(), stands_apart ? Affinity::upstream : Affinity::downstream};
    }
    [[nodiscard]] TextPosition end() const {
        return {placed.end(), placed.line->wrapped ? Affinity::upstream : Affinity::downstream};
    }

    /// Calls `found` for each stretch in one direction of the clusters that have a code unit of a range, at least
    /// where they meet the window.
    void for_each_covered(TextRange range, Extent window, Callback<void(Extent)> found) const {
        Extent stretch;
        int level = -1;
        clusters_.for_each(window, [&](const SeenCluster& cluster, bool follows) {
            if (level >= 0 && (!follows || level != cluster.level)) {
                found(std::exchange(stretch, {}));
                level = -1;
            }
            if (cluster.end <= range.begin || cluster.begin >= range.end) return;
            stretch.add(cluster.extent.left, cluster.extent.right);
            level = cluster.level;
        });
        if (level >= 0) found(stretch);
    }

    /// The room that shows that the line end is selected. On a blank line, it is whole even at the box's edge.
    [[nodiscard]] Extent room_of_line_end() const {
        const double x = clusters_.empty() ? placed.line->left : inside_box(x_of(edge_of(end())));
        const double width = double{placed.layout().styles[0].values.size} / 3;
        const double beyond = inside_box(forward_side() == Side::right ? x + width : x - width);
        Extent extent;
        extent.add(x, beyond);
        if (placed.line->width == 0)
            extent.add(beyond, forward_side() == Side::right ? beyond - width : beyond + width);
        return extent;
    }

    /// Spaces may hang past the wrap width, where a caret or a selection must not follow them.
    [[nodiscard]] double inside_box(double x) const {
        const Line& line = *placed.line;
        const double wrap = double{placed.layout().styles[0].values.wrap};
        return wrap > 0 ? clamped(x, lesser(line.left, 0.0), greater(line.left + line.width, wrap)) : x;
    }

    PlacedLine placed;

private:
    struct Edge {
        [[nodiscard]] double x() const { return side == Side::left ? cluster.extent.left : cluster.extent.right; }
        [[nodiscard]] bool is_in_ruby() const { return cluster.reading && !is_of_line; }

        SeenCluster cluster;
        Side side = Side::left;
        bool is_of_line = false; ///< it stands for an end of the line
    };

    [[nodiscard]] double x_of(const Edge& edge) const {
        if (!edge.is_of_line || !edge.cluster.reading) return edge.x();
        return placed.line->left + (edge.side == Side::right ? placed.line->width : 0);
    }

    static Edge leading(const SeenCluster& cluster) { return {cluster, opposite(forwards(cluster.level))}; }
    static Edge trailing(const SeenCluster& cluster) { return {cluster, forwards(cluster.level)}; }

    /// To the start of its cluster, or the line's end.
    [[nodiscard]] std::size_t snapped(std::size_t offset) const {
        return offset >= placed.end() || clusters_.empty() ? placed.end() : clusters_.at(offset).begin;
    }

    /// A paragraph's start and end count as characters in its own direction.
    [[nodiscard]] Edge edge_of(TextPosition position) const {
        const std::size_t offset = snapped(position.offset);
        const bool is_upstream = position.affinity == Affinity::upstream;
        if (is_upstream ? offset == placed.begin() : offset == placed.end()) {
            const Side side = is_upstream ? opposite(forward_side()) : forward_side();
            return {clusters_.outermost(side), side, true};
        }
        const SeenCluster after = clusters_.at(offset);
        if (!is_upstream) return leading(after);
        const SeenCluster before = clusters_.at(offset - 1);
        if (offset == placed.end()) return {before, forwards(before.level), placed.line->wrapped};
        return before.meets(after) ? leading(after) : trailing(before);
    }

    /// It is upstream only where that makes a difference.
    [[nodiscard]] TextPosition position_of(const Edge& edge) const {
        const SeenCluster& cluster = edge.cluster;
        if (edge.side != forwards(cluster.level)) return {cluster.begin};
        const bool differs = cluster.end == placed.end()
                                 ? placed.line->wrapped || cluster.level != clusters_.base_level() || cluster.reading
                                 : !cluster.meets(clusters_.at(cluster.end));
        return {cluster.end, differs ? Affinity::upstream : Affinity::downstream};
    }

    LineClusters clusters_;
};

inline TextPosition moved_sideways(const KeptLayout& kept, TextPosition position, Side side) {
    const LineCarets carets = LineCarets::with(kept, position);
    if (const std::optional<TextPosition> next = carets.step(position, side)) return *next;
    const bool goes_on = side == carets.forward_side();
    const std::size_t number = goes_on ? carets.placed.number + 1 : carets.placed.number - 1;
    if (number >= kept.line_count()) return carets.at_side(side);
    const LineCarets other(kept.line(number));
    return other.at_side(goes_on ? opposite(other.forward_side()) : other.forward_side());
}

inline TextPosition moved_by_lines(const KeptLayout& kept, TextPosition position, bool goes_down, std::size_t count) {
    const LineCarets carets = LineCarets::with(kept, position);
    const bool has_column = position.has_column && is_finite(position.column);
    const float column = has_column ? clamped(position.column, -1e12F, 1e12F) : carets.caret(position).top.x;
    const std::size_t number = carets.placed.number;
    const std::size_t room = goes_down ? kept.line_count() - 1 - number : number;
    count = lesser(count, room);
    const LineCarets other(kept.line(goes_down ? number + count : number - count));
    TextPosition reached = room != 0 ? other.nearest(double{column}) : goes_down ? other.end() : other.start();
    reached.has_column = true;
    reached.column = column;
    return reached;
}

inline void for_each_selected(const KeptLayout& kept, TextRange range, Box visible, Callback<void(Box)> found) {
    if (range.end < range.begin) std::swap(range.begin, range.end);
    if (range.begin == range.end) return;
    // With a small line spacing, a line reaches down past the tops of the next ones.
    const double above = double{visible.top} - 2 * kept.overview().reach - kept.overview().tallest;
    const std::size_t first = greater(kept.line_with_offset(range.begin).number, kept.line_at_height(above).number);
    const std::size_t last =
        lesser(kept.line_with_offset(range.end - 1).number, kept.line_at_height(double{visible.bottom}).number);
    for (std::size_t number = first; number <= last; ++number) {
        const LineCarets carets(kept.line(number));
        const auto add = [&](Extent extent) {
            const Box box = intersection(
                carets.placed.box({carets.inside_box(extent.left), carets.inside_box(extent.right)}), visible);
            if (!box.empty()) found(box);
        };
        carets.for_each_covered(range, {double{visible.left}, double{visible.right}}, add);
        if (!carets.placed.line->wrapped && number + 1 < kept.line_count() && range.end > carets.placed.end())
            add(carets.room_of_line_end());
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

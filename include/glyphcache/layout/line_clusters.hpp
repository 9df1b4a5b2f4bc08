// Finds the clusters of one line by offset, by place, and in the order in which they are seen.
#pragma once

#include "cluster_walk.hpp"
#include "kept_layout.hpp"

#include <optional>

namespace glyphcache {
inline namespace v0 {
namespace detail {

enum class Side : std::uint8_t { left, right };

constexpr Side opposite(Side side) { return side == Side::left ? Side::right : Side::left; }
/// Where text of this level goes.
constexpr Side forwards(std::uint8_t level) { return (level & 1U) != 0 ? Side::left : Side::right; }

struct SeenCluster : Cluster {
    /// Whether the caret after this one is the caret before the next.
    [[nodiscard]] bool meets(const SeenCluster& next) const { return level == next.level && !reading == !next.reading; }

    const LineBox* reading = nullptr; ///< if it stands over its line as ruby, the room that it has there
};

/// Offsets are those of the whole text. In a long line, nothing here but the search for a neighbour of another
/// direction looks at more than the clusters nearby.
class LineClusters {
public:
    explicit LineClusters(const PlacedLine& placed)
        : placed_(placed), layout_(placed.layout()), first_(placed.line->first_item), end_(placed.line->end_item) {
        while (end_ > first_ && layout_.items[end_ - 1].is(Item::ellipsis)) --end_;
    }

    [[nodiscard]] bool empty() const { return first_ == end_; }
    [[nodiscard]] std::uint8_t base_level() const { return placed_.line->right_to_left ? 1 : 0; }

    /// The cluster that has an offset, or else the nearest. The line is not empty.
    [[nodiscard]] SeenCluster at(std::size_t offset) const {
        std::size_t first = item_at(offset);
        while (first > first_ && !layout_.items[first].is_boundary()) --first;
        const Line rest = part(first, end_);
        SeenCluster found;
        for (ClusterWalk walk(layout_, rest); const Cluster* cluster = walk.next();) {
            found = seen(*cluster);
            if (found.end > offset) break;
        }
        return found;
    }

    /// Calls `found(cluster, follows)` in logical order, at least for those that meet the window. `follows` is false
    /// for the first, and after any that were left out.
    void for_each(Extent window, Callback<void(const SeenCluster&, bool)> found) const {
        placed_.source->pens.for_each_stretch(layout_, *placed_.line, window, [&](std::size_t first, std::size_t end) {
            const Line stretch = part(first, end);
            bool follows = false;
            for (ClusterWalk walk(layout_, stretch); const Cluster* cluster = walk.next();)
                found(seen(*cluster), std::exchange(follows, true));
        });
    }

    /// The same for at least those whose edges are nearest to `x`.
    void for_each_near(double x, Callback<void(const SeenCluster&, bool)> found) const {
        if (empty()) return;
        bool is_found = false;
        const auto note = [&](const SeenCluster& cluster, bool follows) {
            is_found = true;
            found(cluster, follows);
        };
        x = clamped(x, placed_.line->left, placed_.line->left + placed_.line->width);
        for (double reach = 1;; reach *= 16) {
            for_each({x - reach, x + reach}, note);
            if (is_found) return;
        }
    }

    /// The one that is seen furthest to a side. The line is not empty.
    [[nodiscard]] SeenCluster outermost(Side side) const {
        const std::size_t item = side == forwards(base_level()) ? end_ - 1 : first_;
        if (layout_.level_of(item) == base_level()) return of_item(item);
        return of_item(item_seen_at(side == Side::left ? first_ : end_ - 1));
    }

    [[nodiscard]] std::optional<SeenCluster> beside(const Cluster& cluster, Side side) const {
        const bool goes_on = side == forwards(cluster.level);
        std::size_t item = item_at(cluster.begin);
        if (goes_on) {
            while (item + 1 < end_ && layout_.items[item + 1].is(Item::continues_cluster)) ++item;
        } else {
            while (item > first_ && layout_.items[item].is(Item::continues_cluster)) --item;
        }
        const std::size_t next = goes_on ? item + 1 : item - 1;
        if (holds(next) && layout_.level_of(next) == cluster.level) return of_item(next);
        const std::size_t place = side == Side::right ? place_of(item) + 1 : place_of(item) - 1;
        if (!holds(place)) return {};
        return of_item(item_seen_at(place));
    }

private:
    [[nodiscard]] bool holds(std::size_t item) const { return item - first_ < end_ - first_; }
    [[nodiscard]] std::size_t offset_of(const Item& item) const { return item.offset() + placed_.offset_shift; }
    [[nodiscard]] SeenCluster of_item(std::size_t item) const { return at(offset_of(layout_.items[item])); }

    /// One of the items of the cluster that has an offset.
    [[nodiscard]] std::size_t item_at(std::size_t offset) const {
        return first_ + count_leading<Item>({layout_.items.data() + first_ + 1, end_ - first_ - 1},
                                            [&](const Item& item) { return offset_of(item) <= offset; });
    }

    [[nodiscard]] Line part(std::size_t first, std::size_t end) const {
        Line line = *placed_.line;
        line.first_item = static_cast<std::uint32_t>(first);
        line.end_item = static_cast<std::uint32_t>(end);
        if (end < end_) line.text_end = layout_.items[end].offset();
        return line;
    }

    [[nodiscard]] SeenCluster seen(Cluster cluster) const {
        cluster.begin += placed_.offset_shift;
        cluster.end += placed_.offset_shift;
        if (!may_have_ruby_) return {cluster};
        const ResolvedStyle& style = layout_.style_at(item_at(cluster.begin));
        return {cluster, style.is_reading() && &style != layout_.styles.data() ? &style.box : nullptr};
    }

    // Rule L2 of UAX #9, for one item: each run at or above a level is reversed, from the highest level down to 1.
    // Places are numbered as the items are.

    [[nodiscard]] std::size_t place_of(std::size_t item) const {
        for (std::uint8_t level = layout_.level_of(item); level > 0; --level) item = reversed(item, level);
        return item;
    }
    [[nodiscard]] std::size_t item_seen_at(std::size_t place) const {
        for (unsigned level = 1; layout_.level_of(place) >= level; ++level) place = reversed(place, level);
        return place;
    }
    [[nodiscard]] std::size_t reversed(std::size_t item, unsigned level) const {
        std::size_t first = item;
        std::size_t last = item;
        while (first > first_ && layout_.level_of(first - 1) >= level) --first;
        while (last + 1 < end_ && layout_.level_of(last + 1) >= level) ++last;
        return first + (last - item);
    }

    PlacedLine placed_;
    const Layout& layout_;
    std::size_t first_; // items
    std::size_t end_;
    bool may_have_ruby_ = layout_.styles.size() > 1 && placed_.line->box.above > layout_.styles[0].box.above;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

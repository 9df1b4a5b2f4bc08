// Finds out whether a small polygon's edges meet, which is how contours that overlap give themselves away.
#pragma once

#include "polygon.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Whether the ends of edge `b` are not both strictly on one side of edge `a`.
inline bool straddles(const Polygon& polygon, std::size_t a, std::size_t b) {
    const FixedPoint from = polygon.vertex(a);
    const FixedPoint to = polygon.vertex(a + 1);
    const auto side = [&](FixedPoint point) {
        return std::int64_t{to.x - from.x} * (point.y - from.y) - std::int64_t{to.y - from.y} * (point.x - from.x);
    };
    const std::int64_t first = side(polygon.vertex(b));
    const std::int64_t second = side(polygon.vertex(b + 1));
    return lesser(first, second) <= 0 && greater(first, second) >= 0;
}

/// Whether two edges of some length cross or touch.
GLYPHCACHE_NOINLINE inline bool edges_meet(const Polygon& polygon, std::size_t a, std::size_t b) {
    // Two edges on one line straddle each other however far apart they are.
    const auto share_range = [&](const int* along) {
        return lesser(along[a], along[a + 1]) <= greater(along[b], along[b + 1]) &&
               lesser(along[b], along[b + 1]) <= greater(along[a], along[a + 1]);
    };
    return straddles(polygon, a, b) && straddles(polygon, b, a) && share_range(polygon.xs()) &&
           share_range(polygon.ys());
}

/// Up to 64 edges, one bit each, by the bands of one axis that they lie in.
class EdgeBands {
public:
    static constexpr int most = 32;
    struct Range {
        std::uint8_t low;
        std::uint8_t high;
    };

    void add(Range range, std::uint64_t edge) {
        begun_[range.low] |= edge;
        ended_[range.high + 1] |= edge;
    }
    /// Call it between adding and asking.
    void sum_up() {
        std::uint64_t begun = 0;
        std::uint64_t ended = 0;
        for (int band = 0; band < most; ++band) {
            begun_[band] = begun |= begun_[band];
            ended_[band] = ended |= ended_[band];
        }
    }
    [[nodiscard]] std::uint64_t within(Range range) const { return begun_[range.high] ^ ended_[range.low]; }

private:
    std::uint64_t begun_[most] = {};     // in that band or before
    std::uint64_t ended_[most + 1] = {}; // before that band
};

/// False only if no edge meets any but its two neighbours. It gives up on a polygon that would take long.
GLYPHCACHE_NOINLINE inline bool edges_may_meet(const Polygon& polygon) {
    constexpr std::size_t most_edges = 1024;
    if (polygon.vertex_count() > most_edges) return true;

    struct Edge {
        EdgeBands::Range across;
        EdgeBands::Range down;
        std::uint16_t vertex;
        std::uint16_t closes_on; // its contour's first edge, if it is the last
    };
    Edge edges[most_edges];
    std::size_t count = 0;
    // Rounding can take a vertex just outside the picture.
    const auto band_scale = [](int pixels) {
        return (std::int64_t{EdgeBands::most} << 32) / (pixels * subpixels + subpixels / 8);
    };
    const std::int64_t scales[] = {band_scale(polygon.size().width), band_scale(polygon.size().height)};
    const int* const xs = polygon.xs();
    const int* const ys = polygon.ys();
    const auto range = [](const int* ends, std::int64_t scale) {
        return EdgeBands::Range{static_cast<std::uint8_t>(lesser(ends[0], ends[1]) * scale >> 32),
                                static_cast<std::uint8_t>(greater(ends[0], ends[1]) * scale >> 32)};
    };
    for (const Polygon::Contour contour : polygon.contours()) {
        const std::size_t first = count;
        for (std::size_t i = contour.first; i != contour.end; ++i) {
            const bool has_length = ((xs[i] ^ xs[i + 1]) | (ys[i] ^ ys[i + 1])) != 0;
            edges[count] = {range(xs + i, scales[0]), range(ys + i, scales[1]), static_cast<std::uint16_t>(i),
                            most_edges};
            count += has_length ? 1 : 0;
        }
        if (count != first) edges[count - 1].closes_on = static_cast<std::uint16_t>(first);
    }

    std::size_t tests_left = 8 * count;
    for (std::size_t first = 0; first < count; first += 64) {
        EdgeBands across;
        EdgeBands down;
        std::uint64_t bit = 1;
        for (const Edge& edge : View<const Edge>(edges + first, lesser<std::size_t>(count - first, 64))) {
            across.add(edge.across, bit);
            down.add(edge.down, bit);
            bit *= 2;
        }
        across.sum_up();
        down.sum_up();
        std::uint64_t earlier = 1; // than the neighbour before
        for (std::size_t i = first + 2; i < count; ++i, earlier = earlier * 2 + 1) {
            const Edge& edge = edges[i];
            for (std::uint64_t close_by = earlier & across.within(edge.across) & down.within(edge.down); close_by != 0;
                 close_by &= close_by - 1) {
                const std::size_t other = first + lowest_bit(close_by);
                if (other == edge.closes_on) continue;
                if (tests_left-- == 0 || edges_meet(polygon, edge.vertex, edges[other].vertex)) return true;
            }
        }
    }
    return false;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Finds out whether contours overlap, which signed area would count twice along their edges.
#pragma once

#include "accumulator.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Rounding, and chords that cut a sharp corner, stay below this much coverage.
inline constexpr int coverage_noise = subpixels / 64;

/// Whether some contours run the other way round from others without being holes in them.
inline bool winds_both_ways(CoverageRange range) {
    return range.lowest < -coverage_noise && range.highest > coverage_noise;
}

constexpr int count_bits(std::uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return static_cast<int>((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

/// Samples the polygon on a grid of at most 64 by 64. The winding numbers add up to the count of odd ones only if
/// none is past one and all have one sign, and neither sum needs the edges in order.
GLYPHCACHE_NOINLINE inline bool samples_overlap(const Polygon& polygon) {
    constexpr int most = 64;
    const int rows = lesser(3 * polygon.size().height, most);
    const float to_column = (most - 1) / polygon.corner().x;
    const float to_row = static_cast<float>(rows) / polygon.corner().y;
    std::uint64_t odd[most] = {};
    int windings = 0;
    for (const Edge& edge : polygon.edges()) {
        const bool down = edge.from.y < edge.to.y;
        const Corner top = down ? edge.from : edge.to;
        const Corner bottom = down ? edge.to : edge.from;
        const float top_row = static_cast<float>(top.y) * to_row + 0.5F;
        const float bottom_row = static_cast<float>(bottom.y) * to_row + 0.5F;
        const int first = static_cast<int>(top_row);
        const int end = static_cast<int>(bottom_row);
        if (first >= end) continue;
        const float slope = static_cast<float>(bottom.x - top.x) * to_column / (bottom_row - top_row);
        float x = static_cast<float>(top.x) * to_column + 0.5F + slope * (static_cast<float>(first + 1) - top_row);
        int columns = 0;
        for (int row = first; row < end; ++row, x += slope) {
            const int column = static_cast<int>(x) & (most - 1);
            odd[row] ^= ~std::uint64_t{0} << column;
            columns += column;
        }
        windings += down ? columns : -columns;
    }
    int odd_count = 0;
    for (int row = 0; row < rows; ++row) odd_count += count_bits(odd[row]);
    return odd_count != greater(windings, -windings);
}

/// `range` is that of the polygon's accumulated coverage. Where thick strokes overlap, some pixel is covered more than
/// once, so only thin ones need a closer look.
inline bool has_overlaps(const Polygon& polygon, CoverageRange range) {
    if (winds_both_ways(range) || greater(range.highest, -range.lowest) > subpixels + coverage_noise) return true;
    // Twice the area over the length of the outline is the mean width of a stroke.
    constexpr std::int64_t thin_64ths = 96;
    const Polygon::Measures& measures = polygon.measures();
    const bool thin = greater(measures.doubled_area, -measures.doubled_area) < thin_64ths * measures.length();
    return thin && samples_overlap(polygon);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Fills a polygon by its winding numbers along scanlines: slower than signed area, but right however contours overlap.
#pragma once

#include "accumulator.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class ScanlineFiller {
public:
    explicit ScanlineFiller(const Allocator& allocator) : ends_(allocator), crossings_(allocator) {}

    /// Adds the spans inside the polygon to `accumulator`: of 16 scanlines a pixel, or of the pixels' centres alone.
    /// False past the limit.
    [[nodiscard]] GLYPHCACHE_NOINLINE bool fill(const Polygon& polygon, bool unsmoothed, Accumulator& accumulator) {
        // A vast outline gets fewer scanlines, so that its crossings stay within the limit.
        int spacing_bits = unsmoothed ? subpixel_bits : subpixel_bits - 4;
        while (count_crossings(polygon, spacing_bits) > limits::outline_length) {
            if (++spacing_bits > subpixel_bits) return false;
        }
        list_crossings(polygon, spacing_bits);

        // Unsmoothed, a crossing moves to the nearest border between pixels.
        const int nudge = unsmoothed ? subpixels / 2 - 1 : 0;
        const int kept_bits = unsmoothed ? -subpixels : -1;
        // By a crossing's flags, what it adds to the clockwise and the anticlockwise winding number.
        static constexpr int turns[2][1 << flag_bits] = {{0, 1, 0, 1, 0, -1, 0, -1}, {0, 0, -1, -1, 0, 0, 1, 1}};
        const int spacing = 1 << spacing_bits;
        std::uint32_t* crossing = crossings_.data();
        int y = 0;
        for (const std::uint32_t end_index : View<const std::uint32_t>(ends_.data(), ends_.size() - 1)) {
            std::uint32_t* const end = crossings_.data() + end_index;
            sort(crossing, static_cast<std::size_t>(end - crossing));
            std::uint16_t* const cells = accumulator.row(y >> subpixel_bits);
            y += spacing;
            int clockwise = 0;
            int anticlockwise = 0;
            int was_covered = 0;
            for (; crossing != end; ++crossing) {
                clockwise += turns[0][*crossing % (1U << flag_bits)];
                anticlockwise += turns[1][*crossing % (1U << flag_bits)];
                const int covered = greater(clockwise, anticlockwise) > 0 ? spacing : 0;
                const int x = (static_cast<int>(*crossing >> flag_bits) + nudge) & kept_bits;
                Accumulator::add_upright(cells, x, covered - std::exchange(was_covered, covered));
            }
        }
        return true;
    }

private:
    // A crossing is its x, above this flag and its contour's Encloses.
    static constexpr int goes_down = 4;
    static constexpr int flag_bits = 3;

    /// The first scanline at or below `y`.
    static std::size_t line_from(int y, int spacing_bits) {
        return static_cast<std::size_t>((y + (1 << (spacing_bits - 1)) - 1) >> spacing_bits);
    }

    /// Sets ends_ to where each scanline's crossings begin. An edge is noted at its two ends, and running sums do the
    /// rest.
    std::uint64_t count_crossings(const Polygon& polygon, int spacing_bits) {
        zero_fill(ends_, line_from(polygon.size().height * subpixels, spacing_bits) + 1);
        for (const Polygon::Contour contour : polygon.contours()) {
            for (const int* y = polygon.ys() + contour.first; y != polygon.ys() + contour.end; ++y) {
                ++ends_[line_from(lesser(y[0], y[1]), spacing_bits)];
                --ends_[line_from(greater(y[0], y[1]), spacing_bits)];
            }
        }
        std::uint32_t active = 0;
        std::uint64_t total = 0;
        for (std::uint32_t& place : ends_) {
            active += place;
            place = static_cast<std::uint32_t>(total);
            total += active;
        }
        return total;
    }

    void list_crossings(const Polygon& polygon, int spacing_bits) {
        crossings_.clear();
        crossings_.resize_unwritten(ends_.back());
        std::uint32_t* const crossings = crossings_.data();
        std::uint32_t* const places = ends_.data();
        const int spacing = 1 << spacing_bits;
        for (const Polygon::Contour contour : polygon.contours()) {
            for (std::size_t i = contour.first; i != contour.end; ++i) {
                const std::uint32_t down = polygon.ys()[i] < polygon.ys()[i + 1] ? 1 : 0;
                const FixedPoint top = polygon.vertex(i + 1 - down);
                const FixedPoint bottom = polygon.vertex(i + down);
                std::size_t line = line_from(top.y, spacing_bits);
                const std::size_t end = line_from(bottom.y, spacing_bits);
                if (line == end) continue;
                // The slope is rounded towards upright, so x never leaves the edge's own span.
                const auto slope = static_cast<std::int64_t>((bottom.x - top.x) * 0x1p24 / (bottom.y - top.y));
                std::int64_t x =
                    (std::int64_t{top.x} << 24) + slope * (static_cast<int>(line) * spacing + spacing / 2 - top.y);
                const std::uint32_t flags = down * goes_down | static_cast<std::uint32_t>(contour.encloses);
                for (; line != end; ++line, x += slope * spacing)
                    crossings[places[line]++] = static_cast<std::uint32_t>(x >> 24) << flag_bits | flags;
            }
        }
    }

    /// Shell's sort, which for the usual handful of values is an insertion sort.
    static void sort(std::uint32_t* values, std::size_t count) {
        if (GLYPHCACHE_UNLIKELY(count > 16)) sort_roughly(values, count);
        insert_across(1, values, count);
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE static void sort_roughly(std::uint32_t* values, std::size_t count) {
        std::size_t gap = 1;
        while (gap * 16 < count) gap = gap * 3 + 1;
        for (; gap > 1; gap /= 3) insert_across(gap, values, count);
    }

    GLYPHCACHE_INLINE static void insert_across(std::size_t gap, std::uint32_t* values, std::size_t count) {
        for (std::size_t i = gap; i < count; ++i) {
            const std::uint32_t value = values[i];
            std::size_t at = i;
            for (; at >= gap && values[at - gap] > value; at -= gap) values[at] = values[at - gap];
            values[at] = value;
        }
    }

    Vector<std::uint32_t> ends_;
    Vector<std::uint32_t> crossings_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

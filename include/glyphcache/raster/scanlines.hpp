// Fills a polygon by its winding numbers along scanlines: slower than signed area, but right however contours overlap.
#pragma once

#include "accumulator.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class ScanlineFiller {
public:
    explicit ScanlineFiller(const Allocator& allocator) : ends_(allocator), crossings_(allocator), spare_(allocator) {}

    /// The most scanlines that a pixel gets is 16, and spacings are powers of two.
    static constexpr int finest_spacing_bits = subpixel_bits - 4;

    /// Chooses the finest spacing, from `finest_bits` to `coarsest_bits`, at which the polygon has no more than `most`
    /// crossings. False if there is none, and then the coarsest is chosen.
    GLYPHCACHE_NOINLINE bool choose_spacing(const Polygon& polygon, int finest_bits, int coarsest_bits,
                                            std::size_t most) {
        for (spacing_bits_ = finest_bits;; ++spacing_bits_) {
            crossing_count_ = count_crossings(polygon, spacing_bits_);
            if (crossing_count_ <= most || spacing_bits_ == coarsest_bits) return crossing_count_ <= most;
        }
    }
    [[nodiscard]] std::uint64_t crossing_count() const { return crossing_count_; }

    /// After choose_spacing(): adds the spans inside the polygon to `accumulator`. Unsmoothed, they end on whole
    /// pixels.
    GLYPHCACHE_NOINLINE void fill(const Polygon& polygon, bool unsmoothed, Accumulator& accumulator) {
        const int spacing_bits = spacing_bits_;
        list_crossings(polygon, spacing_bits);

        // Unsmoothed, a crossing moves to the nearest border between pixels.
        const int nudge = unsmoothed ? subpixels / 2 - 1 : 0;
        const int kept_bits = unsmoothed ? -subpixels : -1;
        // By a crossing's flags, what it adds to the clockwise and the anticlockwise winding number.
        static constexpr int turns[2][1 << flag_bits] = {{0, 1, 0, 1, 0, -1, 0, -1}, {0, 0, -1, -1, 0, 0, 1, 1}};
        for (std::size_t line = 0, begin = 0; line + 1 < ends_.size(); begin = ends_[line - 1]) {
            std::uint32_t* crossing = crossings_.data() + begin;
            std::uint32_t* const end = crossings_.data() + ends_[line];
            std::uint16_t* const cells = accumulator.row(static_cast<int>(line >> (subpixel_bits - spacing_bits)));
            const bool is_merged = spacing_bits == finest_spacing_bits && line % 4 == 0 && merge_four(line, begin);
            const int height = (is_merged ? 4 : 1) << spacing_bits;
            line += is_merged ? 4 : 1;
            sort(crossing, static_cast<std::size_t>(end - crossing));
            int clockwise = 0;
            int anticlockwise = 0;
            int was_covered = 0;
            for (; crossing != end; ++crossing) {
                clockwise += turns[0][*crossing % (1U << flag_bits)];
                anticlockwise += turns[1][*crossing % (1U << flag_bits)];
                const int covered = greater(clockwise, anticlockwise) > 0 ? height : 0;
                const int x = (static_cast<int>(*crossing >> flag_bits) + nudge) & kept_bits;
                Accumulator::add_upright(cells, x, covered - std::exchange(was_covered, covered));
            }
        }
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

    /// Where four scanlines meet only edges that are steeper than 45 degrees, one through their middle is as good, to
    /// two levels of 255. Writes that one over the first, whose crossings start at `begin` and are not yet sorted.
    bool merge_four(std::size_t line, std::size_t begin) {
        constexpr std::uint32_t furthest = subpixels * 3 / 16 << flag_bits;
        constexpr std::uint32_t flags = (1U << flag_bits) - 1;
        const std::uint32_t* const ends = ends_.data() + line;
        const std::size_t count = ends[0] - begin;
        if (ends[1] - ends[0] != count || ends[2] - ends[1] != count || ends[3] - ends[2] != count) return false;
        std::uint32_t* const first = crossings_.data() + begin;
        const std::uint32_t* const last = first + 3 * count;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t step = last[i] - first[i];
            if ((step & flags) != 0 || step + furthest > 2 * furthest) return false;
        }
        for (std::size_t i = 0; i < count; ++i) first[i] = ((first[i] + last[i]) / 2 & ~flags) | (last[i] & flags);
        return true;
    }

    /// By insertion for the usual handful of values.
    void sort(std::uint32_t* values, std::size_t count) {
        if (GLYPHCACHE_UNLIKELY(count > 40)) return sort_by_digits(values, count);
        for (std::size_t i = 1; i < count; ++i) {
            const std::uint32_t value = values[i];
            std::size_t at = i;
            for (; at > 0 && values[at - 1] > value; --at) values[at] = values[at - 1];
            values[at] = value;
        }
    }

    /// A radix sort, whose time no order can change. Its four passes leave the values where they were.
    GLYPHCACHE_NOINLINE void sort_by_digits(std::uint32_t* values, std::size_t count) {
        spare_.resize_unwritten(count);
        std::uint32_t used_bits = 0;
        for (std::size_t i = 0; i < count; ++i) used_bits |= values[i];
        if (used_bits >> 24 == 0)
            sort_by_four_digits<6>(values, spare_.data(), count);
        else
            sort_by_four_digits<8>(values, spare_.data(), count);
    }

    template <unsigned Bits>
    static void sort_by_four_digits(std::uint32_t* from, std::uint32_t* to, std::size_t count) {
        constexpr std::uint32_t digits = 1U << Bits;
        std::uint32_t starts[digits][4] = {};
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t value = from[i];
            ++starts[value % digits][0];
            ++starts[(value >> Bits) % digits][1];
            ++starts[(value >> 2 * Bits) % digits][2];
            ++starts[value >> 3 * Bits][3];
        }
        std::uint32_t totals[4] = {};
        for (auto& start : starts) {
            for (int pass = 0; pass < 4; ++pass) {
                totals[pass] += start[pass];
                start[pass] = totals[pass] - start[pass];
            }
        }
        for (unsigned pass = 0; pass < 4; ++pass, std::swap(from, to)) {
            for (std::size_t i = 0; i < count; ++i) to[starts[(from[i] >> pass * Bits) % digits][pass]++] = from[i];
        }
    }

    Vector<std::uint32_t> ends_;
    Vector<std::uint32_t> crossings_;
    Vector<std::uint32_t> spare_;
    std::uint64_t crossing_count_ = 0;
    int spacing_bits_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

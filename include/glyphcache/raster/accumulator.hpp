// Coverage by signed area: each edge notes how it changes the coverage from one pixel to the next, and one running sum
// over the picture gives every pixel's (Raph Levien, "Inside the fastest font renderer in the world", 2016).
#pragma once

#include "lanes.hpp"
#include "polygon.hpp"
#include "texel.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The extremes of the signed coverage, in which one whole pixel is `subpixels`.
struct CoverageRange {
    int lowest = 0;
    int highest = 0;
};

/// Writes the magnitude of the running sum of `cells`, as a level of 255. `count` is a multiple of 8.
inline CoverageRange sum_cells_scalar(const std::uint16_t* cells, std::size_t count, std::uint8_t* levels) {
    CoverageRange range;
    std::int16_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sum = static_cast<std::int16_t>(sum + cells[i]);
        range = {lesser<int>(range.lowest, sum), greater<int>(range.highest, sum)};
        const int magnitude = greater<int>(sum, -sum);
        levels[i] = static_cast<std::uint8_t>(lesser((magnitude - (magnitude >> 8) + 8) >> 4, 255));
    }
    return range;
}

inline CoverageRange sum_cells(const std::uint16_t* cells, std::size_t count, std::uint8_t* levels) {
#ifdef GLYPHCACHE_LANES
    using namespace lanes;
    Lanes carried = zero();
    Lanes lowest = zero();
    Lanes highest = zero();
    for (std::size_t i = 0; i < count; i += 8) {
        Lanes own = load(cells + i);
        own = add16(own, move_bytes_up<2>(own));
        own = add16(own, move_bytes_up<4>(own));
        own = add16(own, move_bytes_up<8>(own));
        const Lanes sum = add16(own, carried);
        carried = add16(carried, spread_last16(own));
        lowest = lesser16(lowest, sum);
        highest = greater16(highest, sum);
        const Lanes magnitude = greater16(sum, subtract16(zero(), sum));
        const Lanes level = shift_right16<4>(add16(subtract16(magnitude, shift_right16<8>(magnitude)), splat16(8)));
        store_half(levels + i, narrow16(level, level));
    }
    std::int16_t lows[8];
    std::int16_t highs[8];
    store(lows, lowest);
    store(highs, highest);
    CoverageRange range;
    for (int i = 0; i < 8; ++i) range = {lesser<int>(range.lowest, lows[i]), greater<int>(range.highest, highs[i])};
    return range;
#else
    return sum_cells_scalar(cells, count, levels);
#endif
}

/// An edge going down adds to the coverage of all that lies to its right, and one going up takes from it.
class Accumulator {
public:
    explicit Accumulator(const Allocator& allocator) : cells_(allocator) {}

    GLYPHCACHE_NOINLINE void reset(Size size) {
        size_ = size;
        pitch_ = static_cast<std::size_t>(size.width) + spare_cells;
        cells_.clear();
        cells_.resize_unwritten((pitch_ * static_cast<std::size_t>(size.height) + 7) / 8 * 8);
        std::memset(cells_.data(), 0, cells_.size() * sizeof(std::uint16_t));
    }

    [[nodiscard]] std::uint16_t* row(int y) { return cells_.data() + static_cast<std::size_t>(y) * pitch_; }

    /// Adds an upright piece of edge at `x`, of a signed `height`; both in subpixels.
    static void add_upright(std::uint16_t* cells, int x, int height) {
        add_in_cell(cells, x >> subpixel_bits, 2 * x, height);
    }

    GLYPHCACHE_NOINLINE void add(View<const Edge> edges) {
        for (const Edge& edge : edges) {
            if (edge.from.y == edge.to.y) continue;
            const bool down = edge.from.y < edge.to.y;
            add_edge(down ? edge.from : edge.to, down ? edge.to : edge.from, down ? 1 : -1);
        }
    }

    GLYPHCACHE_NOINLINE MutableImageView resolve(Canvas& canvas) {
        const MutableImageView mask = canvas.reset(size_, PixelFormat::a8, spare_cells);
        range_ = sum_cells(cells_.data(), cells_.size(), mask.pixels);
        return mask;
    }

    /// Of the last resolve().
    [[nodiscard]] CoverageRange range() const { return range_; }

private:
    // An edge on the right border writes two cells past the row. With those each row sums to nothing, so the running
    // sum needs no restart.
    static constexpr std::size_t spare_cells = 2;

    /// A piece within one pixel covers the part of it right of its middle; the rest begins with the next pixel.
    static void add_in_cell(std::uint16_t* cells, int column, int doubled_middle, int height) {
        const int passed_on = (height * (doubled_middle - column * 2 * subpixels)) >> (subpixel_bits + 1);
        cells[column] = static_cast<std::uint16_t>(cells[column] + height - passed_on);
        cells[column + 1] = static_cast<std::uint16_t>(cells[column + 1] + passed_on);
    }

    GLYPHCACHE_INLINE static void add_in_row(std::uint16_t* cells, int from_x, int to_x, int height) {
        int left = lesser(from_x, to_x);
        const int right = greater(from_x, to_x);
        int column = left >> subpixel_bits;
        const int last_column = right >> subpixel_bits;
        int added = 0;
        if (column != last_column) {
            const int start = left;
            const float slope = static_cast<float>(height) / static_cast<float>(right - left);
            do {
                const int border = (column + 1) << subpixel_bits;
                const int reached = static_cast<int>(slope * static_cast<float>(border - start));
                add_in_cell(cells, column, left + border, reached - added);
                added = reached;
                left = border;
            } while (++column != last_column);
        }
        add_in_cell(cells, column, left + right, height - added);
    }

    GLYPHCACHE_INLINE void add_edge(Corner top, Corner bottom, int sign) {
        std::uint16_t* cells = row(top.y >> subpixel_bits);
        int border = (top.y | (subpixels - 1)) + 1;
        Corner at = top;
        if (border < bottom.y) {
            // The slope is rounded towards upright, so x never leaves the edge's own span.
            const auto slope = static_cast<std::int64_t>((bottom.x - top.x) * 0x1p24 / (bottom.y - top.y));
            std::int64_t x = (std::int64_t{top.x} << 24) + slope * (border - top.y);
            do {
                const auto next_x = static_cast<int>(x >> 24);
                add_in_row(cells, at.x, next_x, sign * (border - at.y));
                at = {next_x, border};
                x += slope * subpixels;
                cells += pitch_;
                border += subpixels;
            } while (border < bottom.y);
        }
        add_in_row(cells, at.x, bottom.x, sign * (bottom.y - at.y));
    }

    Vector<std::uint16_t> cells_;
    Size size_;
    std::size_t pitch_ = 0;
    CoverageRange range_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Coverage by signed area: each edge notes how it changes the coverage from one pixel to the next, and one running sum
// over the picture gives every pixel's (Raph Levien, "Inside the fastest font renderer in the world", 2016).
#pragma once

#include "edge_areas.hpp"
#include "texel.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// What summing shows of the signed coverage, in which one whole pixel is `subpixels`.
struct CoverageSummary {
    int lowest = 0;
    int highest = 0;
    std::uint64_t levels = 0; ///< of all pixels together
};

/// Writes the magnitude of the running sum of `cells`, as a level of 255. `count` is a multiple of 16.
inline CoverageSummary sum_cells_scalar(const std::uint16_t* cells, std::size_t count, std::uint8_t* levels) {
    CoverageSummary summary;
    std::int16_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        sum = static_cast<std::int16_t>(sum + cells[i]);
        levels[i] = static_cast<std::uint8_t>(lesser((greater<int>(sum, -sum) + 9) * 255 >> subpixel_bits, 255));
        summary = {lesser<int>(summary.lowest, sum), greater<int>(summary.highest, sum), summary.levels + levels[i]};
    }
    return summary;
}

inline namespace GLYPHCACHE_ISA {

inline CoverageSummary sum_cells(const std::uint16_t* cells, std::size_t count, std::uint8_t* levels) {
#ifdef GLYPHCACHE_LANES
    using namespace lanes;
    Lanes carried = zero();
    Lanes lowest = zero();
    Lanes highest = zero();
    Lanes total = zero();
    const auto sum_eight = [&](const std::uint16_t* from) {
        Lanes own = load(from);
        own = add16(own, move_bytes_up<2>(own));
        own = add16(own, move_bytes_up<4>(own));
        own = add16(own, move_bytes_up<8>(own));
        const Lanes sum = add16(own, carried);
        carried = add16(carried, spread_last16(own));
        lowest = lesser16(lowest, sum);
        highest = greater16(highest, sum);
        const Lanes magnitude = greater16(sum, subtract16(zero(), sum));
        return multiply16_high(add16(magnitude, splat16(9)), splat16(255 << (16 - subpixel_bits)));
    };
    for (std::size_t i = 0; i < count; i += 16) {
        const Lanes first = sum_eight(cells + i);
        const Lanes sixteen = narrow16(first, sum_eight(cells + i + 8));
        total = add_bytes_to64(total, sixteen);
        store(levels + i, sixteen);
    }
    std::uint64_t totals[2];
    store(totals, total);
    return {least16(lowest), greatest16(highest), totals[0] + totals[1]};
#else
    return sum_cells_scalar(cells, count, levels);
#endif
}

} // namespace GLYPHCACHE_ISA

/// The changes along each row sum to nothing, so the running sum needs no restart, and what an edge on the right
/// border adds to the next row's first cells cancels there.
class Accumulator {
public:
    explicit Accumulator(const Allocator& allocator) : cells_(allocator) {}

    GLYPHCACHE_NOINLINE void reset(Size size) {
        size_ = size;
        const auto width = static_cast<std::size_t>(size.width);
        count_ = (width * static_cast<std::size_t>(size.height) + 15) / 16 * 16;
        zero_fill(cells_, margin + count_ + width + margin);
    }

    [[nodiscard]] std::uint16_t* row(int y) { return cells_.data() + margin + y * size_.width; }

    /// Adds an upright piece of edge at `x`, of a signed `height`; both in subpixels.
    static void add_upright(std::uint16_t* cells, int x, int height) {
        const int passed_on = height * (x & (subpixels - 1)) >> subpixel_bits;
        add_to_cell(cells[x >> subpixel_bits], height - passed_on);
        add_to_cell(cells[(x >> subpixel_bits) + 1], passed_on);
    }

    /// Its edges must be EdgeLength::one_pixel, with the tall ones among `tall_edges`.
    GLYPHCACHE_NOINLINE void add(const Polygon& polygon, View<const std::uint32_t> tall_edges) {
        for (const std::uint32_t edge : tall_edges)
            add_tall(polygon.xs()[edge], polygon.ys()[edge], polygon.ys()[edge + 1]);
        for (const Polygon::Contour contour : polygon.contours())
            add_edge_areas({polygon.xs() + contour.first, polygon.ys() + contour.first, contour.end - contour.first},
                           row(0), size_.width);
    }

    GLYPHCACHE_NOINLINE CoverageSummary resolve(Canvas& canvas) {
        return sum_cells(row(0), count_, canvas.reset(size_, PixelFormat::a8).pixels);
    }

private:
    void add_tall(int x, int from_y, int to_y) {
        if (!is_tall(to_y - from_y)) return;
        const int sign = from_y < to_y ? 1 : -1;
        const int top = lesser(from_y, to_y);
        const int bottom = greater(from_y, to_y);
        std::uint16_t* const first = row(top >> subpixel_bits);
        std::uint16_t* const last = row(bottom >> subpixel_bits);
        add_upright(first, x, sign * (subpixels - (top & (subpixels - 1))));
        add_upright(last, x, sign * (bottom & (subpixels - 1)));
        for (std::uint16_t* cells = first + size_.width; cells != last; cells += size_.width)
            add_upright(cells, x, sign * subpixels);
    }

    // Edges on the picture's borders reach one cell before it, and one row and two cells past it.
    static constexpr std::size_t margin = 8;

    Vector<std::uint16_t> cells_;
    Size size_;
    std::size_t count_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

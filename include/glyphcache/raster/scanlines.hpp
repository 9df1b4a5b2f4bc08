// Fills a polygon by its winding numbers along scanlines: slower than signed area, but right however contours overlap.
#pragma once

#include "accumulator.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Which winding numbers are inside.
enum class FillRule : std::uint8_t { non_zero, clockwise, anticlockwise };

class ScanlineFiller {
public:
    explicit ScanlineFiller(const Allocator& allocator) : ends_(allocator), crossings_(allocator) {}

    /// Adds the spans inside the polygon to `accumulator`: of 16 scanlines a pixel, or of the pixels' centres alone.
    GLYPHCACHE_NOINLINE void fill(const Polygon& polygon, FillRule rule, bool unsmoothed, Accumulator& accumulator) {
        // A vast outline gets fewer scanlines, so that its crossings take no more memory than at one a pixel.
        int spacing_bits = unsmoothed ? subpixel_bits : subpixel_bits - 4;
        while (polygon.measures().height_travelled >> spacing_bits > std::int64_t{limits::outline_length})
            ++spacing_bits;
        find_crossings(polygon, spacing_bits);

        const int lowest_outside = rule == FillRule::anticlockwise ? -0x7FFFFFFF : 0;
        const int highest_outside = rule == FillRule::clockwise ? 0x7FFFFFFF : 0;
        std::uint32_t* crossing = crossings_.data();
        for (std::size_t line = 0; line + 1 < ends_.size(); ++line) {
            std::uint32_t* const end = crossings_.data() + ends_[line];
            sort(crossing, static_cast<std::size_t>(end - crossing));
            std::uint16_t* const cells = accumulator.row(static_cast<int>(line >> (subpixel_bits - spacing_bits)));
            int winding = 0;
            int was_inside = 0;
            for (; crossing != end; ++crossing) {
                winding += (*crossing & 1) != 0 ? 1 : -1;
                const int inside = winding < lowest_outside || winding > highest_outside ? 1 : 0;
                int x = static_cast<int>(*crossing >> 1);
                if (unsmoothed) x = (x + subpixels / 2 - 1) & -subpixels;
                Accumulator::add_upright(cells, x, (inside - was_inside) * (1 << spacing_bits));
                was_inside = inside;
            }
        }
    }

private:
    /// Lists each scanline's crossings as twice their x, plus one where the edge goes down.
    void find_crossings(const Polygon& polygon, int spacing_bits) {
        const int half = 1 << (spacing_bits - 1);
        const auto line_from = [&](int y) { return static_cast<std::size_t>((y + half - 1) >> spacing_bits); };

        // An edge is counted where it begins and ends; two running sums then give each scanline's place.
        ends_.clear();
        ends_.resize_unwritten(line_from(polygon.size().height * subpixels) + 1);
        std::uint32_t* const places = ends_.data();
        std::memset(places, 0, ends_.size() * sizeof *places);
        for (const Edge& edge : polygon.edges()) {
            ++places[line_from(lesser(edge.from.y, edge.to.y))];
            --places[line_from(greater(edge.from.y, edge.to.y))];
        }
        std::uint32_t active = 0;
        std::uint32_t total = 0;
        for (std::uint32_t& place : ends_) {
            active += place;
            place = total;
            total += active;
        }

        crossings_.clear();
        crossings_.resize_unwritten(total);
        std::uint32_t* const crossings = crossings_.data();
        for (const Edge& edge : polygon.edges()) {
            const bool down = edge.from.y < edge.to.y;
            const Corner top = down ? edge.from : edge.to;
            const Corner bottom = down ? edge.to : edge.from;
            std::size_t line = line_from(top.y);
            const std::size_t end = line_from(bottom.y);
            if (line == end) continue;
            const auto slope = static_cast<std::int64_t>((bottom.x - top.x) * 0x1p24 / (bottom.y - top.y));
            const int first_y = static_cast<int>(line << spacing_bits) + half;
            std::int64_t x = (std::int64_t{top.x} << 24) + slope * (first_y - top.y);
            for (; line != end; ++line, x += slope * 2 * half)
                crossings[places[line]++] = static_cast<std::uint32_t>(x >> 24) * 2 + (down ? 1 : 0);
        }
    }

    /// Shell's sort, which for the usual handful of values is an insertion sort.
    static void sort(std::uint32_t* values, std::size_t count) {
        std::size_t gap = 1;
        while (gap * 16 < count) gap = gap * 3 + 1;
        for (; gap != 0; gap /= 3) {
            for (std::size_t i = gap; i < count; ++i) {
                const std::uint32_t value = values[i];
                std::size_t at = i;
                for (; at >= gap && values[at - gap] > value; at -= gap) values[at] = values[at - gap];
                values[at] = value;
            }
        }
    }

    Vector<std::uint32_t> ends_;
    Vector<std::uint32_t> crossings_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

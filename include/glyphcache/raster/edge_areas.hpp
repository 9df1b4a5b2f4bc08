// The signed area that edges of at most one pixel add to the pixels around them. Such an edge crosses at most one
// border each way, so every edge takes the same few steps and no branch.
#pragma once

#include "floats.hpp"
#include "polygon.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A row of vertices with an edge from each to the next. Kernels may read on to a multiple of four edges.
struct ShortEdges {
    const int* xs = nullptr;
    const int* ys = nullptr;
    std::size_t count = 0;
};

/// Wraps round, so only the final sum need fit.
inline void add_to_cell(std::uint16_t& cell, int change) { cell = static_cast<std::uint16_t>(cell + change); }

/// Such an edge is upright, and left out here.
constexpr bool is_tall(int height) { return height < -subpixels || height >= subpixels; }

/// Keeps a division by a length finite, and is too little to change any length but 0.
inline constexpr float no_length = 1e-9F;

/// Each of `cells` is the change of coverage from the pixel before. An edge going down covers what lies to its right,
/// and one going up uncovers it.
inline void add_edge_areas_scalar(ShortEdges edges, std::uint16_t* cells, int pitch) {
    for (std::size_t i = 0; i < edges.count; ++i) {
        const FixedPoint from{edges.xs[i], edges.ys[i]};
        const FixedPoint to{edges.xs[i + 1], edges.ys[i + 1]};
        if (from.y == to.y || is_tall(to.y - from.y)) continue;
        const float across = static_cast<float>(to.x - from.x) + no_length;
        const auto down = static_cast<float>(to.y - from.y);
        const int column = greater(from.x, to.x) >> subpixel_bits;

        // The part in one row. `a` and `b` are how far its ends lie left of the column's left border.
        const auto add_part = [&](int y, int height, int a, int b) {
            const int squares = greater(a, 0) * greater(a, 0) - greater(b, 0) * greater(b, 0);
            const int left = static_cast<int>(static_cast<float>(squares) * (down / across)) >> (subpixel_bits + 1);
            const int right = left - (height * (a + b) >> (subpixel_bits + 1));
            std::uint16_t* const cell = cells + (y >> subpixel_bits) * pitch + column;
            add_to_cell(cell[-1], left);
            add_to_cell(cell[0], height - left - right);
            add_to_cell(cell[1], right);
        };
        const int border = greater(from.y, to.y) & -subpixels;
        const int first_height = lesser(from.y, to.y) < border ? border - from.y : 0;
        const int start = column * subpixels - from.x;
        const int middle = start - static_cast<int>(static_cast<float>(first_height) * (across / down));
        add_part(from.y, first_height, start, middle);
        add_part(to.y, to.y - from.y - first_height, middle, column * subpixels - to.x);
    }
}

inline namespace GLYPHCACHE_ISA {

#ifdef GLYPHCACHE_LANES

/// The parts of four edges: those in the row of each edge's start, then those in the row of its end.
struct EdgeParts {
    int cell[8];
    int left[8];
    int own[8];
    int right[8];
};

/// Rows, columns and distances within an edge all fit 16 bits, for which SSE2 has more instructions.
GLYPHCACHE_INLINE void split_edges(const int* xs, const int* ys, lanes::Lanes pitch, EdgeParts& parts) {
    using namespace lanes;
    const Lanes from_x = load(xs);
    const Lanes from_y = load(ys);
    const Lanes to_x = load(xs + 1);
    const Lanes to_y = load(ys + 1);
    const Lanes is_short =
        equal32(shift_right32<subpixel_bits + 1>(add32(subtract32(to_y, from_y), splat32(subpixels))), zero());
    const Lanes height = both(subtract32(to_y, from_y), is_short);
    const Floats across = Floats::of(subtract32(to_x, from_x)) + Floats::all(no_length);
    const Floats down = Floats::of(height);
    const Lanes column = greater16(shift_right32<subpixel_bits>(from_x), shift_right32<subpixel_bits>(to_x));
    const Lanes from_row = shift_right32<subpixel_bits>(from_y);
    const Lanes to_row = shift_right32<subpixel_bits>(to_y);

    const auto square = [](Lanes a) { return multiply_pairs(greater16(a, zero()), greater16(a, zero())); };
    const auto set_parts = [&](int first, Lanes row, Lanes part_height, Lanes a, Lanes b) {
        const Floats squares = Floats::of(subtract32(square(a), square(b)));
        const Lanes left = shift_right32<subpixel_bits + 1>((squares * (down / across)).whole());
        const Lanes moment = multiply_pairs(part_height, both(add32(a, b), splat32(0xFFFF)));
        const Lanes right = subtract32(left, shift_right32<subpixel_bits + 1>(moment));
        store(parts.cell + first, add32(multiply_pairs(row, pitch), column));
        store(parts.left + first, left);
        store(parts.own + first, subtract32(subtract32(part_height, left), right));
        store(parts.right + first, right);
    };
    const Lanes border = shift_left32<subpixel_bits>(greater16(from_row, to_row));
    const Lanes first_height = both(subtract32(border, from_y), without(is_short, equal32(from_row, to_row)));
    const Lanes start = subtract32(shift_left32<subpixel_bits>(column), from_x);
    const Floats slant = across / (down + Floats::all(no_length));
    const Lanes middle = subtract32(start, (Floats::of(first_height) * slant).whole());
    set_parts(0, from_row, first_height, start, middle);
    set_parts(4, to_row, subtract32(height, first_height), middle,
              subtract32(shift_left32<subpixel_bits>(column), to_x));
}

/// Both parts of one edge. They take turns, or compilers would merge neighbouring cells into wider accesses, which
/// stall where they overlap in part.
GLYPHCACHE_INLINE void add_parts(const EdgeParts& parts, int edge, std::uint16_t* cells) {
    std::uint16_t* const first = cells + parts.cell[edge];
    std::uint16_t* const second = cells + parts.cell[edge + 4];
    add_to_cell(first[-1], parts.left[edge]);
    add_to_cell(second[-1], parts.left[edge + 4]);
    add_to_cell(first[0], parts.own[edge]);
    add_to_cell(second[0], parts.own[edge + 4]);
    add_to_cell(first[1], parts.right[edge]);
    add_to_cell(second[1], parts.right[edge + 4]);
}

inline void add_edge_areas(ShortEdges edges, std::uint16_t* cells, int pitch) {
    // Splitting is one long chain of dependent steps. In a loop of its own, many such chains run at once.
    constexpr std::size_t batch = 128;
    EdgeParts parts[batch / 4];
    for (std::size_t done = 0; done < edges.count; done += batch) {
        const std::size_t fours = (lesser(edges.count - done, batch) + 3) / 4;
        for (std::size_t i = 0; i < fours; ++i)
            split_edges(edges.xs + done + 4 * i, edges.ys + done + 4 * i,
                        lanes::splat32(static_cast<std::uint32_t>(pitch)), parts[i]);
        // Neighbouring edges change the same cells, and would wait for each other, so every fourth comes next.
        for (int edge = 0; edge < 4; ++edge) {
            for (std::size_t i = 0; i < fours; ++i) add_parts(parts[i], edge, cells);
        }
    }
}

#else

inline void add_edge_areas(ShortEdges edges, std::uint16_t* cells, int pitch) {
    add_edge_areas_scalar(edges, cells, pitch);
}

#endif

} // namespace GLYPHCACHE_ISA
} // namespace detail
} // namespace v0
} // namespace glyphcache

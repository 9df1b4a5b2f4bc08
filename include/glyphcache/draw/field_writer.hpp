// The kernel that writes quads of fields.
#pragma once

#include "../raster/floats.hpp"
#include "field_brush.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline constexpr auto field_quad_bytes = static_cast<std::size_t>(Form::field);

/// What is the same in every vertex of a run: its last twelve bytes, and four to spare.
struct FieldTail {
    Colour colour;
    FieldShading shading;
    std::uint32_t spare = 0;
};

inline FieldTail tail_for(Colour straight, PixelFormat format, FieldShading shading) {
    return {is_premultiplied(format) ? straight.premultiplied() : straight, shading};
}

/// The table of a brush, with no quad of an entry that has moved or gone. Null if it has none yet.
GLYPHCACHE_INLINE FieldTable* current_table(QuadTables& tables, FieldTable* table) {
    if (GLYPHCACHE_LIKELY(!table || table->changes == tables.changes())) return table;
    for (FieldQuad& quad : table->quads) {
        if (quad.entry != 0 && tables.changed_since(quad.entry, table->changes)) quad = {};
    }
    table->changes = tables.changes();
    return table;
}

inline namespace GLYPHCACHE_ISA {

/// Writes quads of one finish on one baseline, into room for one more than it is given.
struct FieldWriter {
    FieldWriter(Store& store, float size, std::uint32_t of_finish, const FieldTail& its_tail, std::uint8_t* to)
        : scale(Floats::all(size)), tail(its_tail), last_used(store.last_used()), frame(store.frame()),
          finish(of_finish), out(to) {}

    [[nodiscard]] GLYPHCACHE_INLINE bool takes(const FieldQuad& quad) const {
        return ((quad.finish ^ finish) & quad.shows) == 0;
    }

    [[nodiscard]] GLYPHCACHE_INLINE Floats box_of(const FieldQuad& quad, Point pen) const {
        return load(quad.box) * scale + Floats::of(pen, pen);
    }

    GLYPHCACHE_INLINE void write(const FieldQuad& quad, Floats box) {
        const Floats uv = load(quad.uv);
        std::uint8_t* const at = out;
        write_vertex(at, box.pick<0, 1, 0, 1>(uv));
        write_vertex(at + sizeof(FieldVertex), box.pick<2, 1, 2, 1>(uv));
        write_vertex(at + 2 * sizeof(FieldVertex), box.pick<2, 3, 2, 3>(uv));
        write_vertex(at + 3 * sizeof(FieldVertex), box.pick<0, 3, 0, 3>(uv));
        last_used[quad.entry] = frame;
        out = at + (field_quad_bytes & quad.shows);
    }

    GLYPHCACHE_INLINE static Floats load(const Box& box) { return bit_cast<Floats>(box); }
    GLYPHCACHE_INLINE void write_vertex(std::uint8_t* at, Floats position_and_uv) const {
        std::memcpy(at, &position_and_uv, sizeof position_and_uv);
        std::memcpy(at + sizeof position_and_uv, &tail, sizeof tail);
    }

    Floats scale;
    FieldTail tail;
    std::uint32_t* last_used;
    std::uint32_t frame;
    std::uint32_t finish;
    std::uint8_t* out;
};

} // namespace GLYPHCACHE_ISA

} // namespace detail
} // namespace v0
} // namespace glyphcache

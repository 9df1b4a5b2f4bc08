// From the axis values that users give to the coordinates that deltas depend on, by way of `avar`.
#pragma once

#include "axes.hpp"
#include "variation_store.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Moves every axis that has the tag, no further than its ends. False if none has it.
GLYPHCACHE_COLD inline bool move_axis(View<VariationAxis> axes, Variation wanted) {
    bool found = false;
    for (VariationAxis& axis : axes) {
        if (axis.tag != wanted.axis) continue;
        if (is_finite(wanted.value)) axis.value = clamped(wanted.value, axis.lowest, axis.highest);
        found = true;
    }
    return found;
}

/// By the line through an axis's pairs of `from` and `to`. Past its ends, it goes on at a slope of 1.
GLYPHCACHE_COLD inline std::int32_t map_coordinate(Reader pairs, std::int32_t value) {
    if (pairs.empty()) return value;
    std::size_t at = 0;
    while (at + 4 < pairs.size() && value > pairs.i16(at)) at += 4;
    const std::int32_t from = pairs.i16(at);
    const std::int32_t to = pairs.i16(at + 2);
    if (at == 0 || value >= from) return value - from + to;
    const std::int32_t from_before = pairs.i16(at - 4);
    const std::int32_t to_before = pairs.i16(at - 2);
    return round_to_int(static_cast<float>(to_before) + static_cast<float>(to - to_before) *
                                                            static_cast<float>(value - from_before) /
                                                            static_cast<float>(from - from_before));
}

GLYPHCACHE_COLD inline Vector<std::int32_t> normalise(View<const VariationAxis> axes, Bytes avar_table,
                                                      const Allocator& allocator) {
    constexpr std::int32_t one = 16384;
    const Reader avar(avar_table);
    const std::uint32_t version = avar.u16(0);
    const bool has_maps = (version == 1 || version == 2) && avar.u16(6) == axes.size();
    Reader rest = has_maps ? avar.from(8) : Reader();
    Vector<std::int32_t> coordinates(allocator);
    for (const VariationAxis& axis : axes) {
        const float offset = axis.value - axis.default_value;
        const float range = offset < 0 ? axis.default_value - axis.lowest : axis.highest - axis.default_value;
        const std::int32_t plain = range > 0 ? round_to_int(offset / range * one) : 0;
        const std::uint64_t map_bytes = std::uint64_t{4} * rest.u16(0);
        coordinates.push_back(clamped(map_coordinate(rest.part(2, map_bytes), plain), -one, one));
        rest = rest.from(2 + map_bytes);
    }
    if (version != 2) return coordinates;
    // In version 2 each axis also moves by a delta that depends on them all. It may have no maps.
    if (avar.u16(6) == 0) rest = avar.from(8);
    const std::uint64_t links = avar.size() - rest.size();
    const VariationStore store(long_linked_table(avar, links + 4), coordinates, allocator);
    for (std::uint32_t i = 0; i < coordinates.size(); ++i) {
        const float delta = store.whole_delta(delta_set_index(long_linked_table(avar, links), i));
        coordinates[i] = clamped(coordinates[i] + static_cast<std::int32_t>(delta), -one, one);
    }
    return coordinates;
}

/// Where any source stands, by its tables and its Source::variations.
GLYPHCACHE_COLD inline Vector<std::int32_t> coordinates_of(Source& source, const Allocator& allocator) {
    Vector<VariationAxis> axes(allocator);
    read_axes(source.table(make_tag("fvar")), axes);
    if (axes.size() > limits::font_axes) axes.clear();
    for (const Variation variation : source.variations()) move_axis(axes, variation);
    return normalise(axes, source.table(make_tag("avar")), allocator);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

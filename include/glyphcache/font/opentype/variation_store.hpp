// Item variation stores and delta-set index maps, which hold the deltas of every table but `gvar`.
#pragma once

#include "../../api/detail/maths.hpp"
#include "../../api/detail/vector.hpp"
#include "../../api/limits.hpp"
#include "common_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Where an instance stands on each axis, from -16384 to 16384, with 0 for the default.
using Coordinates = View<const std::int32_t>;

/// How much of a region's deltas applies, as far as one axis has a say. An axis whose range makes no sense has none
/// (OpenType, "Algorithm for interpolation of instance values").
inline float axis_scalar(std::int32_t at, std::int32_t start, std::int32_t peak, std::int32_t end) {
    if (peak == 0 || at == peak || start > peak || peak > end || (start < 0 && end > 0)) return 1;
    if (at <= start || at >= end) return 0;
    return at < peak ? static_cast<float>(at - start) / static_cast<float>(peak - start)
                     : static_cast<float>(end - at) / static_cast<float>(end - peak);
}

/// An item's index in a store, by a DeltaSetIndexMap. With no map, or an empty one, that is the item itself.
inline std::uint32_t delta_set_index(Reader map, std::uint32_t item) {
    const bool is_long = map.u8(0) == 1;
    const std::uint32_t count = is_long ? map.u32(2) : map.u16(2);
    if (count == 0) return item;
    const std::uint32_t inner_bits = (map.u8(1) & 0xF) + 1;
    const std::uint64_t entry_bytes = (map.u8(1) >> 4 & 3) + 1;
    const std::uint64_t at = (is_long ? 6 : 4) + entry_bytes * lesser(item, count - 1);
    std::uint32_t entry = 0;
    for (std::uint64_t i = 0; i < entry_bytes; ++i) entry = entry << 8 | map.u8(at + i);
    return entry >> inner_bits << 16 | (entry & ((1U << inner_bits) - 1));
}

/// An ItemVariationStore at one instance. A part that is damaged, or past limits::variation_regions, varies nothing.
class VariationStore {
public:
    GLYPHCACHE_COLD VariationStore(Reader store, Coordinates coordinates, const Allocator& allocator)
        : store_(table_of_version_1(store.bytes())), scalars_(allocator) {
        const Reader regions = long_linked_table(store_, 2);
        const std::uint64_t axes = regions.u16(0);
        if (axes == 0 || !regions.has(4, 6 * axes * regions.u16(2))) return;
        scalars_.resize(regions.u16(2), 1);
        std::uint64_t at = 4;
        for (float& scalar : scalars_) {
            for (std::size_t axis = 0; axis < axes; ++axis, at += 6) {
                if (scalar == 0) continue;
                scalar *= axis_scalar(axis < coordinates.size() ? coordinates[axis] : 0, regions.i16(at),
                                      regions.i16(at + 2), regions.i16(at + 4));
            }
        }
    }

    [[nodiscard]] bool empty() const { return store_.empty(); }

    /// The outer index is in the high 16 bits.
    [[nodiscard]] GLYPHCACHE_NOINLINE float delta(std::uint32_t index) const {
        const std::uint64_t outer = index >> 16;
        const std::uint64_t inner = index & 0xFFFF;
        const Reader data = outer < store_.u16(6) ? long_linked_table(store_, 8 + 4 * outer) : Reader();
        // A row begins with its wide deltas, which take twice the bytes of the others.
        const std::uint64_t narrow_bytes = (data.u16(2) & 0x8000) != 0 ? 2 : 1;
        const std::uint64_t wide = data.u16(2) & 0x7FFF;
        const std::uint64_t count = data.u16(4);
        if (inner >= data.u16(0) || wide > count || count > limits::variation_regions) return 0;
        const std::uint64_t row_bytes = (count + wide) * narrow_bytes;
        const Reader row = data.part(6 + 2 * count + inner * row_bytes, row_bytes);
        float sum = 0;
        for (std::uint64_t i = 0; i < count; ++i) {
            const std::uint32_t region = data.u16(6 + 2 * i);
            if (region >= scalars_.size() || scalars_[region] == 0) continue;
            const std::uint64_t at = (i + lesser(i, wide)) * narrow_bytes;
            const std::uint64_t bytes = i < wide ? 2 * narrow_bytes : narrow_bytes;
            const std::int32_t value = bytes == 1   ? row.i8(at)
                                       : bytes == 2 ? row.i16(at)
                                                    : static_cast<std::int32_t>(row.u32(at));
            sum += scalars_[region] * static_cast<float>(value);
        }
        return sum;
    }

    /// Rounded as HarfBuzz rounds it, so that the two do not drift apart along a line.
    [[nodiscard]] float whole_delta(std::uint32_t index) const {
        return static_cast<float>(round_to_int(clamped(delta(index), -65536.0F, 65536.0F)));
    }

private:
    Reader store_;
    Vector<float> scalars_; // by region
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

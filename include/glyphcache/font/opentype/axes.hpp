// A variable font's axes, from `fvar`.
#pragma once

#include "../../api/source.hpp"
#include "common_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A 16.16 number.
GLYPHCACHE_COLD inline float read_fixed(Reader table, std::uint64_t offset) {
    return static_cast<float>(static_cast<std::int32_t>(table.u32(offset))) / 65536;
}

/// Appends them, each at its default. A font whose list is cut short has none.
GLYPHCACHE_COLD inline void read_axes(Bytes table, Vector<VariationAxis>& axes) {
    constexpr std::uint64_t record_bytes = 20;
    const Reader fvar = table_of_version_1(table);
    if (fvar.u16(10) != record_bytes) return;
    const Reader records = linked_table(fvar, 4).part(0, record_bytes * fvar.u16(8));
    for (std::uint64_t at = 0; at < records.size(); at += record_bytes) {
        const float usual = read_fixed(records, at + 8);
        axes.push_back({records.u32(at), lesser(read_fixed(records, at + 4), usual), usual,
                        greater(read_fixed(records, at + 12), usual), usual});
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

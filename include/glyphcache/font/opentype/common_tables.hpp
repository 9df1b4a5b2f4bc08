// The searches that OpenType's layout tables share: sorted records, coverage and glyph classes.
#pragma once

#include "../../core/reader.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline constexpr std::uint32_t no_record = ~std::uint32_t{0};

/// The table that the 16-bit offset at `field` names. A null offset names nothing.
GLYPHCACHE_NOINLINE inline Reader linked_table(Reader parent, std::uint32_t field) {
    const std::uint32_t offset = parent.u16(field);
    return offset != 0 ? parent.from(offset) : Reader();
}

/// The same for a 32-bit offset.
GLYPHCACHE_NOINLINE inline Reader long_linked_table(Reader parent, std::uint64_t field) {
    const std::uint32_t offset = parent.u32(field);
    return offset != 0 ? parent.from(offset) : Reader();
}

/// Empty for any other major version, since that may be laid out in another way.
GLYPHCACHE_COLD inline Reader table_of_version_1(Bytes bytes) {
    const Reader table(bytes);
    return table.u16(0) == 1 ? table : Reader();
}

/// What each record of a sorted array begins with.
enum class RecordKey : std::uint8_t { glyph, glyph_range, four_bytes };

/// The index of the record that holds `key`, or no_record. It probes in HarfBuzz's order, so that the two agree on
/// the fonts whose records are not quite sorted.
GLYPHCACHE_NOINLINE inline std::uint32_t find_record(Reader records, std::uint32_t count, std::uint32_t stride,
                                                     RecordKey kind, std::uint32_t key) {
    if (!records.has(0, std::uint64_t{count} * stride)) return no_record;
    for (std::uint32_t begin = 0, end = count; begin < end;) {
        const std::uint32_t middle = (begin + end - 1) / 2;
        const std::uint32_t at = middle * stride;
        const std::uint32_t first = kind == RecordKey::four_bytes ? records.u32(at) : records.u16(at);
        if (key < first)
            end = middle;
        else if (key > (kind == RecordKey::glyph_range ? records.u16(at + 2) : first))
            begin = middle + 1;
        else
            return middle;
    }
    return no_record;
}

/// A glyph's index in a Coverage table, or no_record.
GLYPHCACHE_NOINLINE inline std::uint32_t coverage_index(Reader coverage, std::uint32_t glyph) {
    const std::uint32_t format = coverage.u16(0);
    const Reader records = coverage.from(4);
    if (format == 1) return find_record(records, coverage.u16(2), 2, RecordKey::glyph, glyph);
    if (format != 2) return no_record;
    const std::uint32_t range = find_record(records, coverage.u16(2), 6, RecordKey::glyph_range, glyph);
    return range == no_record ? no_record : records.u16(range * 6 + 4) + glyph - records.u16(range * 6);
}

/// From a first glyph, a count and that many 16-bit values; 0 for any other glyph.
inline std::uint32_t value_in_glyph_array(Reader array, std::uint32_t glyph) {
    const std::uint32_t index = glyph - array.u16(0);
    return index < array.u16(2) ? array.u16(4 + index * 2) : 0;
}

/// A glyph's class in a ClassDef table.
GLYPHCACHE_NOINLINE inline std::uint32_t class_of_glyph(Reader classes, std::uint32_t glyph) {
    const std::uint32_t format = classes.u16(0);
    if (format == 1) return value_in_glyph_array(classes.from(2), glyph);
    if (format != 2) return 0;
    const std::uint32_t range = find_record(classes.from(4), classes.u16(2), 6, RecordKey::glyph_range, glyph);
    return range == no_record ? 0 : classes.u16(8 + range * 6);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

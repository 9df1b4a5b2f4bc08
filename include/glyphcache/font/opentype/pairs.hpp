// What one subtable of `GPOS` or `kern` says about one pair of glyphs.
#pragma once

#include "../../api/source.hpp"
#include "layout_table.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Font units, with y down.
struct PairKerning {
    float advance = 0; ///< added to the left glyph's advance
    Point left_offset;
    Point right_offset;
    float right_advance = 0;
    /// For the next pair's query: the lookups that have used up the right glyph. At most 12 bits, and nearly always 0.
    std::uint32_t carry = 0;
};

inline bool operator==(const PairKerning& a, const PairKerning& b) {
    return a.advance == b.advance && a.left_offset == b.left_offset && a.right_offset == b.right_offset &&
           a.right_advance == b.right_advance && a.carry == b.carry;
}

inline std::uint32_t value_record_bytes(std::uint32_t format) {
    std::uint32_t bytes = 0;
    for (; format != 0; format &= format - 1) bytes += 2;
    return bytes;
}

/// A ValueRecord, with the table from which its offsets count.
struct ValueRecord {
    Reader fields;
    std::uint32_t format;
    Reader parent;
    LayoutVariations* variations;

    GLYPHCACHE_NOINLINE void add_to(Point& offset, float& advance) const {
        offset.x += value(1);
        offset.y -= value(2);
        advance += value(4);
    }

private:
    /// The bit for a value's Device table is four places above its own.
    [[nodiscard]] GLYPHCACHE_NOINLINE float value(std::uint32_t bit) const {
        const float plain = (format & bit) != 0 ? static_cast<float>(fields.i16(place_of(bit))) : 0;
        const std::uint32_t device = variations && (format & bit << 4) != 0 ? fields.u16(place_of(bit << 4)) : 0;
        return device != 0 ? plain + variations->delta(parent.from(device)) : plain;
    }
    [[nodiscard]] std::uint32_t place_of(std::uint32_t bit) const { return value_record_bytes(format & (bit - 1)); }
};

/// GPOS lookup type 2. True if the subtable holds the pair, which ends its lookup even if every value is zero.
inline bool add_pair_adjustment(Reader subtable, GlyphId left, GlyphId right, LayoutVariations* variations,
                                PairKerning& sum) {
    const std::uint32_t covered = coverage_index(linked_table(subtable, 2), left);
    if (covered == no_record) return false;
    const std::uint32_t left_format = subtable.u16(4);
    const std::uint32_t right_format = subtable.u16(6);
    const std::uint32_t left_bytes = value_record_bytes(left_format);
    const std::uint32_t bytes = left_bytes + value_record_bytes(right_format);
    Reader parent = subtable;
    Reader values;
    if (subtable.u16(0) == 1) {
        if (covered >= subtable.u16(8)) return false;
        const Reader pairs = parent = linked_table(subtable, 10 + covered * 2);
        const std::uint32_t index = find_record(pairs.from(2), pairs.u16(0), bytes + 2, RecordKey::glyph, right);
        if (index == no_record) return false;
        values = pairs.from(4 + index * (bytes + 2));
    } else {
        const std::uint64_t row = class_of_glyph(linked_table(subtable, 8), left);
        const std::uint64_t column = class_of_glyph(linked_table(subtable, 10), right);
        const std::uint64_t rows = subtable.u16(12);
        const std::uint64_t columns = subtable.u16(14);
        if (row >= rows || column >= columns || !subtable.has(16, rows * columns * bytes)) return false;
        values = subtable.from(16 + (row * columns + column) * bytes);
    }
    ValueRecord{values, left_format, parent, variations}.add_to(sum.left_offset, sum.advance);
    ValueRecord{values.from(left_bytes), right_format, parent, variations}.add_to(sum.right_offset, sum.right_advance);
    return true;
}

/// A subtable of `kern`, whose own fields begin at `body`. Format 1 is a state machine, so it needs a shaper.
inline std::int32_t kern_table_value(Reader subtable, std::uint32_t body, std::uint32_t format, GlyphId left,
                                     GlyphId right) {
    const Reader fields = subtable.from(body);
    if (format == 0) {
        const std::uint32_t index =
            find_record(fields.from(8), fields.u16(0), 6, RecordKey::four_bytes, left << 16 | right);
        return index == no_record ? 0 : fields.i16(12 + index * 6);
    }
    if (format == 2) {
        // The two classes are byte offsets, which add up to one from the subtable's start.
        const std::uint32_t at = value_in_glyph_array(linked_table(subtable, body + 2), left) +
                                 value_in_glyph_array(linked_table(subtable, body + 4), right);
        return at < fields.u16(6) ? 0 : subtable.i16(at);
    }
    const std::uint32_t glyphs = fields.u16(0);
    if (format != 3) return 0;
    const Reader classes = fields.from(6 + 2 * fields.u8(2));
    const std::uint32_t row = left < glyphs ? classes.u8(left) : 0;
    const std::uint32_t column = right < glyphs ? classes.u8(glyphs + right) : 0;
    if (row >= fields.u8(3) || column >= fields.u8(4)) return 0;
    const std::uint32_t index = classes.u8(2 * glyphs + row * fields.u8(4) + column);
    return index < fields.u8(2) ? fields.i16(6 + 2 * index) : 0;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

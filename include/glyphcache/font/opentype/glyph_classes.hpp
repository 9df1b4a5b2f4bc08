// The classes that `GDEF` gives glyphs, by which lookups skip them.
#pragma once

#include "common_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The bits of a lookup's flags.
enum LookupFlag : std::uint32_t {
    skips_bases = 0x2,
    skips_ligatures = 0x4,
    skips_marks = 0x8,
    filters_marks = 0x10,
    mark_class_bits = 0xFF00,
};

class GlyphClasses {
public:
    enum Class : std::uint32_t { base = 1, ligature = 2, mark = 3 };

    GLYPHCACHE_COLD explicit GlyphClasses(Bytes bytes) {
        const Reader gdef = table_of_version_1(bytes);
        classes_ = linked_table(gdef, 4);
        mark_classes_ = linked_table(gdef, 10);
        if (gdef.u16(2) >= 2) mark_sets_ = linked_table(gdef, 12);
    }

    [[nodiscard]] bool any() const { return !classes_.empty(); }

    /// `otherwise` is for a font that gives no glyph a class.
    [[nodiscard]] std::uint32_t of(std::uint32_t glyph, Class otherwise = base) const {
        return classes_.empty() ? std::uint32_t{otherwise} : class_of_glyph(classes_, glyph);
    }

    /// Whether a lookup with these flags and this mark set passes over a glyph of this class.
    [[nodiscard]] GLYPHCACHE_NOINLINE bool skips(std::uint32_t flags, std::uint32_t mark_set, std::uint32_t glyph,
                                                 std::uint32_t kind) const {
        if (kind == base) return (flags & skips_bases) != 0;
        if (kind == ligature) return (flags & skips_ligatures) != 0;
        if (kind != mark) return false;
        if ((flags & skips_marks) != 0) return true;
        if ((flags & filters_marks) != 0) {
            return mark_set >= mark_sets_.u16(2) ||
                   coverage_index(mark_sets_.from(mark_sets_.u32(4 + mark_set * 4)), glyph) == no_record;
        }
        return (flags & mark_class_bits) != 0 && flags >> 8 != class_of_glyph(mark_classes_, glyph);
    }

private:
    Reader classes_;
    Reader mark_classes_;
    Reader mark_sets_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

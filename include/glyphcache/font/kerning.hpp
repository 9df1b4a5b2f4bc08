// Pair kerning from a source's raw tables, as HarfBuzz applies it with only `kern` on.
// stb_truetype's own skips extension lookups and most value formats, and ignores features and scripts.
#pragma once

#include "kerning/plans.hpp"
#include "kerning/subtables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct PairQuery {
    GlyphId left = 0;
    GlyphId right = 0;
    Tag script = 0;            ///< ISO 15924, or 0 for text with no script
    std::uint32_t carry = 0;   ///< from the previous pair's answer
    bool across_marks = false; ///< combining marks stand between the two, so only lookups that skip marks apply
};

/// Keeps views of the source's tables, and reads them on first use. Any bytes are safe: a damaged part kerns nothing.
class Kerning {
public:
    GLYPHCACHE_COLD Kerning(Source& source, const Allocator& allocator)
        : plans_(table_of_version_1(source, make_tag("GPOS")), Reader(source.table(make_tag("kern"))), allocator),
          present_(plans_.any()) {
        const Reader gdef = table_of_version_1(source, make_tag("GDEF"));
        glyph_classes_ = linked_table(gdef, 4);
        mark_classes_ = linked_table(gdef, 10);
        if (gdef.u16(2) >= 2) mark_sets_ = linked_table(gdef, 12);
    }

    /// The font has kerning in `GPOS`, or a `kern` table.
    [[nodiscard]] bool present() const { return present_; }

    /// False only if no pair of any script starts with it.
    bool may_start_pair(GlyphId left) {
        plans_.prepare();
        return plans_.may_start_pair(left);
    }

    /// A value of the `kern` table comes wholly in `advance`.
    PairKerning pair(const PairQuery& query) {
        return may_start_pair(query.left) ? apply(plans_.plan_for(query.script), query) : PairKerning();
    }

    /// Whether pair(), with no carry and no marks, gives one answer for script 0 and all of the font's scripts.
    bool same_in_every_script(GlyphId left, GlyphId right) {
        if (!may_start_pair(left) || plans_.count() == 1) return true;
        const PairKerning first = apply(0, {left, right});
        for (std::size_t plan = 1; plan < plans_.count(); ++plan) {
            if (!(apply(plan, {left, right}) == first)) return false;
        }
        return true;
    }

private:
    enum GlyphClass : std::uint32_t { base = 1, ligature = 2, mark = 3 };

    GLYPHCACHE_COLD static Reader table_of_version_1(Source& source, Tag tag) {
        const Reader table(source.table(tag));
        return table.u16(0) == 1 ? table : Reader();
    }

    [[nodiscard]] std::uint32_t class_of(GlyphId glyph) const {
        return glyph_classes_.empty() ? std::uint32_t{base} : class_of_glyph(glyph_classes_, glyph);
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE bool skips(const KerningStep& step, GlyphId glyph, std::uint32_t kind) const {
        if (kind == base) return (step.flags & skips_bases) != 0;
        if (kind == ligature) return (step.flags & skips_ligatures) != 0;
        if (kind != mark) return false;
        if ((step.flags & skips_marks) != 0) return true;
        if ((step.flags & filters_marks) != 0) {
            return step.mark_set >= mark_sets_.u16(2) ||
                   coverage_index(mark_sets_.from(mark_sets_.u32(4 + step.mark_set * 4)), glyph) == no_record;
        }
        return (step.flags & mark_class_bits) != 0 && step.flags >> 8 != class_of_glyph(mark_classes_, glyph);
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE PairKerning apply(std::size_t plan, const PairQuery& query) const {
        PairKerning sum;
        if (query.right > 0xFFFF) return sum;
        const std::uint32_t left_class = class_of(query.left);
        const std::uint32_t right_class = class_of(query.right);
        std::uint32_t ended_lookup = no_record;
        for (const KerningStep& step : plans_.steps(plan)) {
            if (query.left < step.lowest_left || query.left > step.highest_left) continue;
            if (step.lookup == ended_lookup || (query.carry & step.carry_bit) != 0) continue;
            // A lookup that heeds only a few marks is taken to skip those that stand here.
            if (query.across_marks && (step.flags & (skips_marks | filters_marks | mark_class_bits)) == 0) continue;
            if (skips(step, query.right, right_class)) continue;
            if (step.kern_header_bytes != 0) {
                const auto value = static_cast<float>(
                    kern_table_value(step.subtable, step.kern_header_bytes, step.kern_format, query.left, query.right));
                if (!step.cross_stream)
                    sum.advance += value;
                else if (value != 0)
                    sum.right_offset.y = -value;
            } else if (!skips(step, query.left, left_class) &&
                       add_pair_adjustment(step.subtable, query.left, query.right, sum)) {
                ended_lookup = step.lookup;
                if (step.subtable.u16(6) != 0) sum.carry |= step.carry_bit;
            }
        }
        // Marks take no room, whatever kerning says.
        if (left_class == mark) sum.advance = 0;
        if (right_class == mark) sum.right_advance = 0;
        return sum;
    }

    KerningPlans plans_;
    Reader glyph_classes_;
    Reader mark_classes_;
    Reader mark_sets_;
    bool present_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

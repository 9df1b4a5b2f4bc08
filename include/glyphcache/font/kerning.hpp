// Pair kerning from a source's raw tables, as HarfBuzz applies it with only `kern` on.
// stb_truetype's own skips extension lookups and most value formats, and ignores features and scripts.
#pragma once

#include "opentype/pairs.hpp"
#include "opentype/plans.hpp"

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
        : plans_(source, LookupPlans::Purpose::kerning, allocator), classes_(source.table(make_tag("GDEF"))),
          present_(plans_.any()) {}

    /// Before the first pair. `variations` must outlive this.
    void vary(LayoutVariations* variations) { plans_.vary(variations); }

    /// The font has kerning in `GPOS`, or a `kern` table.
    [[nodiscard]] bool present() const { return present_; }

    /// False only if no pair of any script starts with it.
    bool may_start_pair(GlyphId left) {
        plans_.prepare();
        return plans_.may_start(left);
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
    [[nodiscard]] bool skips(const LookupStep& step, GlyphId glyph, std::uint32_t kind) const {
        return classes_.skips(step.flags, step.mark_set, glyph, kind);
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE PairKerning apply(std::size_t plan, const PairQuery& query) const {
        PairKerning sum;
        if (query.right > 0xFFFF) return sum;
        const std::uint32_t left_class = classes_.of(query.left);
        const std::uint32_t right_class = classes_.of(query.right);
        std::uint32_t ended_lookup = no_record;
        for (const LookupStep& step : plans_.steps(plan)) {
            if (query.left < step.lowest_first || query.left > step.highest_first) continue;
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
                       add_pair_adjustment(step.subtable, query.left, query.right, plans_.variations(), sum)) {
                ended_lookup = step.lookup;
                if (step.subtable.u16(6) != 0) sum.carry |= step.carry_bit;
            }
        }
        // Marks take no room, whatever kerning says.
        if (left_class == GlyphClasses::mark) sum.advance = 0;
        if (right_class == GlyphClasses::mark) sum.right_advance = 0;
        return sum;
    }

    LookupPlans plans_;
    GlyphClasses classes_;
    bool present_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

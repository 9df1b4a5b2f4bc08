// Which subtables kern each of a font's scripts, or place its marks, and which glyphs they can start from: worked out
// once, under a budget.
#pragma once

#include "../../api/limits.hpp"
#include "../../api/source.hpp"
#include "glyph_classes.hpp"
#include "layout_table.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The types of GPOS lookup that need no shaper.
enum LookupType : std::uint8_t { pair_adjustment = 2, mark_to_base = 4, mark_to_ligature = 5, mark_to_mark = 6 };

/// One subtable, with all that applying it needs.
struct LookupStep {
    Reader subtable;
    std::uint32_t lookup = 0;
    std::uint32_t flags = 0;
    std::uint32_t mark_set = 0;
    std::uint32_t carry_bit = 0;   ///< not 0 if some subtable of its lookup uses up the right glyph
    GlyphId lowest_first = 0xFFFF; ///< a pair's left glyph comes first, or the mark that is attached
    GlyphId highest_first = 0;
    std::uint8_t type = 0;
    std::uint8_t kern_header_bytes = 0; ///< 0 in GPOS
    std::uint8_t kern_format = 0;
    bool cross_stream = false;
};

/// A plan is the steps for one script, in order. Scripts with the same steps share one.
class LookupPlans {
public:
    enum class Purpose : std::uint8_t { kerning, marks };

    GLYPHCACHE_COLD LookupPlans(Source& source, Purpose purpose, const Allocator& allocator)
        : gpos_(LayoutTable::of_gpos(source.table(make_tag("GPOS")))),
          kern_(purpose == Purpose::kerning ? source.table(make_tag("kern")) : Bytes()), purpose_(purpose),
          steps_(allocator), plan_ends_(allocator), script_plans_(allocator), starts_(allocator) {}

    /// Must come before prepare(). `variations` must outlive the plans.
    void vary(LayoutVariations* variations) { variations_ = variations; }
    /// Null for a font that is not varied.
    [[nodiscard]] LayoutVariations* variations() const { return variations_; }

    [[nodiscard]] bool has_gpos() const { return !gpos_.whole().empty(); }

    /// Whether a plan may have steps. Reads only the lists of features and scripts.
    [[nodiscard]] GLYPHCACHE_COLD bool any() const {
        for (std::uint32_t i = 0; i < gpos_.feature_count(); ++i) {
            if (bit_of(gpos_.feature_tag(i)) != 0) return true;
        }
        for (std::uint32_t i = 0; i < gpos_.script_count(); ++i) {
            const Reader language = gpos_.default_language(i);
            if (!language.empty() && language.u16(2) < gpos_.feature_count()) return true;
        }
        return !kern_.empty();
    }

    /// Must come before the calls below.
    void prepare() {
        if (GLYPHCACHE_UNLIKELY(plan_ends_.empty())) build();
    }

    [[nodiscard]] bool may_start(GlyphId glyph) const {
        return glyph / 8 < starts_.size() && (starts_[glyph / 8] >> (glyph % 8) & 1) != 0;
    }

    /// The plans are numbered from 0, which is that of text with no script.
    [[nodiscard]] std::size_t count() const { return plan_count_; }
    [[nodiscard]] View<const LookupStep> steps(std::size_t plan) const {
        const std::uint32_t begin = plan == 0 ? 0 : plan_ends_[plan - 1];
        return {steps_.data() + begin, plan_ends_[plan] - begin};
    }

    /// `script` is an ISO 15924 tag, or 0.
    [[nodiscard]] std::size_t plan_for(Tag script) const {
        if (script == 0) return 0;
        const std::uint32_t index = gpos_.script_for(script);
        if (index < script_plans_.size()) return script_plans_[index];
        // HarfBuzz lets only a GPOS that names Hebrew position it.
        return script == make_tag("Hebr") ? plan_without_gpos_ : 0;
    }

private:
    /// A bit of its own for each feature that serves the purpose, and 0 for any other.
    [[nodiscard]] GLYPHCACHE_COLD unsigned bit_of(Tag feature) const {
        if (purpose_ == Purpose::kerning) return feature == make_tag("kern") ? 1 : 0;
        static constexpr Tag for_marks[] = {make_tag("mark"), make_tag("mkmk"), make_tag("abvm"), make_tag("blwm")};
        for (unsigned i = 0; i < 4; ++i) {
            if (feature == for_marks[i]) return 1U << i;
        }
        return 0;
    }

    [[nodiscard]] bool serves_purpose(const Lookup::Subtable& subtable) const {
        const std::uint32_t format = subtable.table.u16(0);
        if (purpose_ == Purpose::kerning) return subtable.type == pair_adjustment && (format == 1 || format == 2);
        return subtable.type >= mark_to_base && subtable.type <= mark_to_mark && format == 1;
    }

    /// False once the budget is spent; what has been read by then still serves.
    bool spend(std::size_t work) {
        work_ = lesser(work_ + work, limits::kerning_work + 1);
        return work_ <= limits::kerning_work;
    }

    GLYPHCACHE_COLD void build() {
        add_plan(gpos_.default_language(gpos_.default_script()));
        const std::size_t script_count = lesser<std::size_t>(gpos_.script_count(), limits::kerning_scripts);
        for (std::uint32_t i = 0; i < script_count; ++i) script_plans_.push_back(add_plan(gpos_.default_language(i)));
        plan_count_ = plan_ends_.size();
        plan_without_gpos_ = add_plan({});
    }

    GLYPHCACHE_COLD std::uint32_t add_plan(Reader language) {
        const std::size_t begin = steps_.size();
        if (language.empty() || !add_gpos_steps(language)) add_kern_steps();
        const std::size_t size = steps_.size() - begin;
        for (std::uint32_t plan = 0; plan < plan_ends_.size(); ++plan) {
            const View<const LookupStep> old = steps(plan);
            std::size_t same = 0;
            while (old.size() == size && same < size && is_same_step(old[same], steps_[begin + same])) ++same;
            if (old.size() != size || same != size) continue;
            steps_.truncate(begin);
            return plan;
        }
        steps_.truncate(lesser(steps_.size(), limits::kerning_subtables));
        for (std::size_t i = begin; i < steps_.size(); ++i) note_first_glyphs(steps_[i]);
        plan_ends_.push_back(static_cast<std::uint32_t>(steps_.size()));
        return static_cast<std::uint32_t>(plan_ends_.size() - 1);
    }

    static bool is_same_step(const LookupStep& a, const LookupStep& b) {
        return a.lookup == b.lookup && a.subtable.bytes().data() == b.subtable.bytes().data();
    }

    /// Twice the limit leaves room to find that a plan repeats an earlier one.
    bool has_room() { return steps_.size() < 2 * limits::kerning_subtables && spend(1); }

    /// Adds the required feature and the first of each that serves the purpose. Says whether there was such a one.
    GLYPHCACHE_COLD bool add_gpos_steps(Reader language) {
        if (!spend(gpos_.lookup_count())) return true;
        // Lookups apply once each, in the order of the lookup list.
        Vector<std::uint8_t> wanted(steps_.allocator());
        wanted.resize(gpos_.lookup_count());
        want_lookups(language.u16(2), wanted);
        unsigned found = 0;
        for (std::uint32_t i = 0; i < language.u16(4) && spend(1); ++i) {
            const std::uint32_t index = language.u16(6 + i * 2);
            const unsigned bit = bit_of(gpos_.feature_tag(index));
            if ((bit & ~found) != 0) want_lookups(index, wanted);
            found |= bit;
        }
        for (std::uint32_t i = 0; i < wanted.size(); ++i) {
            if (wanted[i] != 0) add_lookup(gpos_.lookup(i), i);
        }
        return found != 0;
    }

    GLYPHCACHE_COLD void want_lookups(std::uint32_t feature_index, Vector<std::uint8_t>& wanted) {
        Reader feature = gpos_.feature(feature_index);
        if (variations_) feature = variations_->feature(feature_index, feature);
        for (std::uint32_t i = 0; i < feature.u16(2) && feature.has(4 + i * 2, 2) && spend(1); ++i) {
            if (const std::uint32_t lookup = feature.u16(4 + i * 2); lookup < wanted.size()) wanted[lookup] = 1;
        }
    }

    GLYPHCACHE_COLD void add_lookup(const Lookup& lookup, std::uint32_t index) {
        const std::size_t begin = steps_.size();
        LookupStep step;
        step.lookup = index;
        step.flags = lookup.flags();
        step.mark_set = lookup.mark_set();
        bool uses_up_right = false;
        for (std::uint32_t i = 0; i < lookup.subtable_count() && has_room(); ++i) {
            const Lookup::Subtable subtable = lookup.subtable(i);
            if (!serves_purpose(subtable)) continue;
            step.subtable = subtable.table;
            step.type = static_cast<std::uint8_t>(subtable.type);
            if (step.type == pair_adjustment && step.subtable.u16(6) != 0) uses_up_right = true;
            steps_.push_back(step);
        }
        if (!uses_up_right) return;
        // A lookup has the same bit in every plan. The twelfth bit is shared by all that come later.
        std::uint32_t bit = 0;
        while (bit < carrier_count_ && carriers_[bit] != index) ++bit;
        if (bit == carrier_count_ && bit < own_carry_bits) carriers_[carrier_count_++] = index;
        for (std::size_t i = begin; i < steps_.size(); ++i) steps_[i].carry_bit = 1U << bit;
    }

    /// Microsoft's header begins with a 16-bit 0, and Apple's with a 32-bit 1.0.
    GLYPHCACHE_COLD void add_kern_steps() {
        if (kern_.u16(0) > 1) return;
        const bool apple = kern_.u16(0) == 1;
        Reader rest = kern_.from(apple ? 8 : 4);
        LookupStep step;
        step.lookup = 0x10000;
        step.flags = skips_marks;
        step.kern_header_bytes = apple ? 8 : 6;
        for (std::uint32_t left = apple ? kern_.u32(4) : kern_.u16(2); left > 0 && has_room(); --left) {
            const std::uint32_t length = apple ? rest.u32(0) : rest.u16(2);
            const std::uint32_t coverage = rest.u8(apple ? 4 : 5);
            if (length < step.kern_header_bytes) return;
            // Long subtables overflow the 16-bit length, so the last one runs to the table's end.
            step.subtable = left == 1 ? rest : rest.part(0, length);
            step.kern_format = static_cast<std::uint8_t>(rest.u8(apple ? 5 : 4));
            step.cross_stream = (coverage & (apple ? 0x40U : 0x04U)) != 0;
            ++step.lookup;
            // Only horizontal subtables without variations count, and format 3 is Apple's alone.
            if (apple ? (coverage & 0xA0) == 0 : (coverage & 1) != 0 && step.kern_format != 3) steps_.push_back(step);
            rest = rest.from(length);
        }
    }

    GLYPHCACHE_COLD void note_first_glyphs(LookupStep& step) {
        const Reader fields = step.subtable.from(step.kern_header_bytes);
        if (step.kern_header_bytes == 0) {
            const Reader coverage = linked_table(fields, 2);
            const bool ranges = coverage.u16(0) == 2;
            note_records(step, coverage.from(4), coverage.u16(2), ranges ? 6 : 2, ranges ? 2 : 0);
        } else if (step.kern_format == 0) {
            note_records(step, fields.from(8), fields.u16(0), 6, 0);
        } else if (step.kern_format == 2) {
            const Reader classes = linked_table(step.subtable, step.kern_header_bytes + 2U);
            note_range(step, classes.u16(0), lesser(classes.u16(0) + classes.u16(2), 0x10000U));
        } else if (step.kern_format == 3) {
            note_range(step, 0, 0x10000);
        }
    }

    /// Each record begins with a glyph, and has the last glyph of its range at `last_field`.
    GLYPHCACHE_COLD void note_records(LookupStep& step, Reader records, std::uint32_t count, std::uint32_t stride,
                                      std::uint32_t last_field) {
        if (!spend(count)) return;
        const std::uint8_t* const bytes = records.bytes().data();
        for (std::uint32_t at = 0; at < count * stride; at += stride) {
            // A `kern` table repeats the left glyph for each of its pairs.
            const bool repeats = last_field == 0 && at != 0 && at + 2 <= records.size() &&
                                 bytes[at + 1] == bytes[at + 1 - stride] && bytes[at] == bytes[at - stride];
            if (!repeats) note_range(step, records.u16(at), records.u16(at + last_field) + 1);
        }
    }

    GLYPHCACHE_COLD void note_range(LookupStep& step, GlyphId begin, GlyphId end) {
        if (begin >= end || !spend(end - begin)) return;
        step.lowest_first = lesser(step.lowest_first, begin);
        step.highest_first = greater(step.highest_first, end - 1);
        starts_.resize(greater<std::size_t>(starts_.size(), (end + 7) / 8));
        for (GlyphId glyph = begin; glyph < end; ++glyph)
            starts_[glyph / 8] |= static_cast<std::uint8_t>(1U << (glyph % 8));
    }

    static constexpr std::uint32_t own_carry_bits = 11;

    LayoutTable gpos_;
    Reader kern_;
    Purpose purpose_;
    LayoutVariations* variations_ = nullptr;
    Vector<LookupStep> steps_;
    Vector<std::uint32_t> plan_ends_;
    Vector<std::uint32_t> script_plans_; // by index in the script list
    Vector<std::uint8_t> starts_;        // a bit for each glyph
    std::size_t plan_count_ = 0;
    std::size_t plan_without_gpos_ = 0;
    std::size_t work_ = 0;
    std::uint32_t carriers_[own_carry_bits] = {};
    std::uint32_t carrier_count_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

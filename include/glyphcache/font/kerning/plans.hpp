// Which subtables kern each of a font's scripts, and which glyphs can start a pair: worked out once, under a budget.
#pragma once

#include "../../api/limits.hpp"
#include "../../api/source.hpp"
#include "common_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The bits of a GPOS lookup's flags.
enum LookupFlag : std::uint32_t {
    skips_bases = 0x2,
    skips_ligatures = 0x4,
    skips_marks = 0x8,
    filters_marks = 0x10,
    mark_class_bits = 0xFF00,
};

/// One subtable, with all that applying it needs.
struct KerningStep {
    Reader subtable;
    std::uint32_t lookup = 0;
    std::uint32_t flags = 0;
    std::uint32_t mark_set = 0;
    std::uint32_t carry_bit = 0; ///< not 0 if some subtable of its lookup uses up the right glyph
    GlyphId lowest_left = 0xFFFF;
    GlyphId highest_left = 0;
    std::uint8_t kern_header_bytes = 0; ///< 0 in GPOS
    std::uint8_t kern_format = 0;
    bool cross_stream = false;
};

/// A plan is the steps for one script, in order. Scripts with the same steps share one.
class KerningPlans {
public:
    KerningPlans(Reader gpos, Reader kern, const Allocator& allocator)
        : gpos_(gpos), kern_(kern), steps_(allocator), plan_ends_(allocator), script_plans_(allocator),
          starts_(allocator) {}

    /// Reads only the lists of features and scripts.
    [[nodiscard]] GLYPHCACHE_COLD bool any() const {
        const Reader features = linked_table(gpos_, 6);
        for (std::uint32_t i = 0; i < features.u16(0); ++i) {
            if (features.u32(2 + i * 6) == make_tag("kern")) return true;
        }
        for (std::uint32_t i = 0; i < scripts().u16(0); ++i) {
            const Reader language = default_language(i);
            if (!language.empty() && language.u16(2) < features.u16(0)) return true;
        }
        return !kern_.empty();
    }

    /// Must come before the calls below.
    void prepare() {
        if (GLYPHCACHE_UNLIKELY(plan_ends_.empty())) build();
    }

    [[nodiscard]] bool may_start_pair(GlyphId left) const {
        return left / 8 < starts_.size() && (starts_[left / 8] >> (left % 8) & 1) != 0;
    }

    /// The plans are numbered from 0, which is that of text with no script.
    [[nodiscard]] std::size_t count() const { return plan_count_; }
    [[nodiscard]] View<const KerningStep> steps(std::size_t plan) const {
        const std::uint32_t begin = plan == 0 ? 0 : plan_ends_[plan - 1];
        return {steps_.data() + begin, plan_ends_[plan] - begin};
    }

    /// From an ISO 15924 tag to one of OpenType's script tags, newest first.
    [[nodiscard]] std::size_t plan_for(Tag script) const {
        if (script == 0) return 0;
        static constexpr Tag renamed[][2] = {
            {make_tag("Beng"), make_tag("bng2")}, {make_tag("Deva"), make_tag("dev2")},
            {make_tag("Gujr"), make_tag("gjr2")}, {make_tag("Guru"), make_tag("gur2")},
            {make_tag("Knda"), make_tag("knd2")}, {make_tag("Mlym"), make_tag("mlm2")},
            {make_tag("Orya"), make_tag("ory2")}, {make_tag("Taml"), make_tag("tml2")},
            {make_tag("Telu"), make_tag("tel2")}, {make_tag("Mymr"), make_tag("mym2")},
            {make_tag("Hira"), make_tag("kana")}, {make_tag("Laoo"), make_tag("lao ")},
            {make_tag("Yiii"), make_tag("yi  ")}, {make_tag("Nkoo"), make_tag("nko ")},
            {make_tag("Vaii"), make_tag("vai ")}, {make_tag("Zmth"), make_tag("math")}};
        std::uint32_t index = no_record;
        for (const auto& names : renamed) {
            if (names[0] != script) continue;
            if ((names[1] & 0xFF) == '2' && script != make_tag("Mymr")) index = find_script(names[1] + 1);
            if (index == no_record) index = find_script(names[1]);
        }
        if (index == no_record) index = find_script(script | 0x20000000U);
        if (index < script_plans_.size()) return script_plans_[index];
        // HarfBuzz lets only a GPOS that names Hebrew position it.
        return script == make_tag("Hebr") ? plan_without_gpos_ : 0;
    }

private:
    [[nodiscard]] Reader scripts() const { return linked_table(gpos_, 4); }

    [[nodiscard]] GLYPHCACHE_NOINLINE std::uint32_t find_script(Tag tag) const {
        const Reader list = scripts();
        return find_record(list.from(2), list.u16(0), 6, RecordKey::four_bytes, tag);
    }

    /// Some fonts list their default among the named languages.
    [[nodiscard]] GLYPHCACHE_COLD Reader default_language(std::uint32_t script_index) const {
        if (script_index == no_record) return {};
        const Reader script = linked_table(scripts(), 6 + script_index * 6);
        const std::uint32_t named =
            find_record(script.from(4), script.u16(2), 6, RecordKey::four_bytes, make_tag("dflt"));
        return linked_table(script, named == no_record ? 0 : 8 + named * 6);
    }

    /// False once the budget is spent; what has been read by then still serves.
    bool spend(std::size_t work) {
        work_ = lesser(work_ + work, limits::kerning_work + 1);
        return work_ <= limits::kerning_work;
    }

    GLYPHCACHE_COLD void build() {
        std::uint32_t fallback = find_script(make_tag("DFLT"));
        if (fallback == no_record) fallback = find_script(make_tag("dflt"));
        if (fallback == no_record) fallback = find_script(make_tag("latn"));
        add_plan(default_language(fallback));
        const std::size_t script_count = lesser<std::size_t>(scripts().u16(0), limits::kerning_scripts);
        for (std::uint32_t i = 0; i < script_count; ++i) script_plans_.push_back(add_plan(default_language(i)));
        plan_count_ = plan_ends_.size();
        plan_without_gpos_ = add_plan({});
    }

    GLYPHCACHE_COLD std::uint32_t add_plan(Reader language) {
        const std::size_t begin = steps_.size();
        if (language.empty() || !add_gpos_steps(language)) add_kern_steps();
        const std::size_t size = steps_.size() - begin;
        for (std::uint32_t plan = 0; plan < plan_ends_.size(); ++plan) {
            const View<const KerningStep> old = steps(plan);
            std::size_t same = 0;
            while (old.size() == size && same < size && is_same_step(old[same], steps_[begin + same])) ++same;
            if (old.size() != size || same != size) continue;
            steps_.truncate(begin);
            return plan;
        }
        steps_.truncate(lesser(steps_.size(), limits::kerning_subtables));
        for (std::size_t i = begin; i < steps_.size(); ++i) note_left_glyphs(steps_[i]);
        plan_ends_.push_back(static_cast<std::uint32_t>(steps_.size()));
        return static_cast<std::uint32_t>(plan_ends_.size() - 1);
    }

    static bool is_same_step(const KerningStep& a, const KerningStep& b) {
        return a.lookup == b.lookup && a.subtable.bytes().data() == b.subtable.bytes().data();
    }

    /// Twice the limit leaves room to find that a plan repeats an earlier one.
    bool has_room() { return steps_.size() < 2 * limits::kerning_subtables && spend(1); }

    /// Adds the required feature and the first `kern` feature, and says whether there was such a `kern`.
    GLYPHCACHE_COLD bool add_gpos_steps(Reader language) {
        const Reader features = linked_table(gpos_, 6);
        const Reader lookups = linked_table(gpos_, 8);
        std::uint32_t kern = no_record;
        for (std::uint32_t i = 0; i < language.u16(4) && kern == no_record && spend(1); ++i) {
            const std::uint32_t index = language.u16(6 + i * 2);
            if (index < features.u16(0) && features.u32(2 + index * 6) == make_tag("kern")) kern = index;
        }
        if (!spend(lookups.u16(0))) return true;
        // Lookups apply once each, in the order of the lookup list.
        Vector<std::uint8_t> wanted(steps_.allocator());
        wanted.resize(lookups.u16(0));
        const std::uint32_t chosen[] = {language.u16(2), kern};
        for (const std::uint32_t index : chosen) {
            const Reader feature = index < features.u16(0) ? linked_table(features, 6 + index * 6) : Reader();
            for (std::uint32_t i = 0; i < feature.u16(2) && feature.has(4 + i * 2, 2) && spend(1); ++i) {
                if (const std::uint32_t lookup = feature.u16(4 + i * 2); lookup < wanted.size()) wanted[lookup] = 1;
            }
        }
        for (std::uint32_t i = 0; i < wanted.size(); ++i) {
            if (wanted[i] != 0) add_lookup(linked_table(lookups, 2 + i * 2), i);
        }
        return kern != no_record;
    }

    GLYPHCACHE_COLD void add_lookup(Reader lookup, std::uint32_t index) {
        constexpr std::uint32_t pair_type = 2;
        constexpr std::uint32_t extension_type = 9;
        const std::uint32_t count = lookup.u16(4);
        const std::size_t begin = steps_.size();
        KerningStep step;
        step.lookup = index;
        step.flags = lookup.u16(2);
        step.mark_set = lookup.u16(6 + count * 2);
        bool uses_up_right = false;
        for (std::uint32_t i = 0; i < count && has_room(); ++i) {
            std::uint32_t type = lookup.u16(0);
            step.subtable = linked_table(lookup, 6 + i * 2);
            if (type == extension_type && step.subtable.u16(0) == 1) {
                type = step.subtable.u16(2);
                step.subtable = step.subtable.from(step.subtable.u32(4));
            }
            const std::uint32_t format = step.subtable.u16(0);
            if (type != pair_type || (format != 1 && format != 2)) continue;
            if (step.subtable.u16(6) != 0) uses_up_right = true;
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
        KerningStep step;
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

    GLYPHCACHE_COLD void note_left_glyphs(KerningStep& step) {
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
    GLYPHCACHE_COLD void note_records(KerningStep& step, Reader records, std::uint32_t count, std::uint32_t stride,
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

    GLYPHCACHE_COLD void note_range(KerningStep& step, GlyphId begin, GlyphId end) {
        if (begin >= end || !spend(end - begin)) return;
        step.lowest_left = lesser(step.lowest_left, begin);
        step.highest_left = greater(step.highest_left, end - 1);
        starts_.resize(greater<std::size_t>(starts_.size(), (end + 7) / 8));
        for (GlyphId glyph = begin; glyph < end; ++glyph)
            starts_[glyph / 8] |= static_cast<std::uint8_t>(1U << (glyph % 8));
    }

    static constexpr std::uint32_t own_carry_bits = 11;

    Reader gpos_;
    Reader kern_;
    Vector<KerningStep> steps_;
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

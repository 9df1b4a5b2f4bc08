// Applies `GSUB` to the few glyphs of one cluster: the features that are on by default, of the default script.
#pragma once

#include "../../api/limits.hpp"
#include "../../api/source.hpp"
#include "glyph_classes.hpp"
#include "layout_table.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// It has single, multiple, ligature and contextual substitutions. Those are all that a cluster alone can need.
class Substitution {
public:
    struct Item {
        GlyphId glyph;
        std::uint8_t origin; ///< the caller's number for it; a ligature has its first component's
        bool is_optional;    ///< as a joiner is: a rule that doesn't name it passes over it
        bool is_new;
    };

    static constexpr std::size_t most_items = 2 * limits::cluster_characters;

    GLYPHCACHE_COLD explicit Substitution(Source& source)
        : table_(LayoutTable::of_gsub(source.table(make_tag("GSUB")))), classes_(source.table(make_tag("GDEF"))) {}

    /// Call it no more than `most_items` times.
    void push(Item item) { items_[count_++] = item; }
    [[nodiscard]] View<const Item> items() const { return {items_, count_}; }

    /// False if it went past a limit, after which the items mean nothing.
    GLYPHCACHE_COLD bool run() {
        std::uint8_t is_on[limits::substitution_lookups / 8] = {};
        const Reader language = table_.default_language(table_.default_script());
        for (std::uint32_t i = 0; i <= language.u16(4) && !language.empty() && spend(); ++i) {
            const std::uint32_t index = language.u16(i == 0 ? 2 : 4 + 2 * i);
            const Reader feature = i == 0 || is_default(table_.feature_tag(index)) ? table_.feature(index) : Reader();
            for (std::uint32_t n = 0; n < feature.u16(2) && spend(); ++n) {
                const std::uint32_t lookup = feature.u16(4 + 2 * n);
                if (lookup < limits::substitution_lookups)
                    is_on[lookup / 8] |= static_cast<std::uint8_t>(1 << lookup % 8);
            }
        }
        const std::size_t lookups = lesser<std::size_t>(table_.lookup_count(), limits::substitution_lookups);
        for (std::uint32_t lookup = 0; lookup < lookups; ++lookup) {
            if ((is_on[lookup / 8] >> lookup % 8 & 1) == 0) continue;
            for (std::size_t at = 0; at < count_ && spend();) {
                const std::size_t end = skips(table_.lookup(lookup), at) ? no_match : apply(lookup, at, 0);
                at = end == no_match ? at + 1 : end;
            }
        }
        return steps_ > 0;
    }

private:
    static constexpr std::size_t no_match = ~std::size_t{0};

    /// Glyphs, classes of `table`, or offsets from `table` to Coverage tables: the formats 1 to 3 of a context.
    struct Pattern {
        Reader values;
        std::uint32_t count;
        std::uint32_t format;
        Reader table;
    };

    /// The items that an input sequence matched.
    struct Match {
        std::uint8_t at[most_items];
        std::size_t count;
    };

    static bool is_default(Tag feature) {
        static constexpr Tag tags[] = {make_tag("ccmp"), make_tag("locl"), make_tag("rlig"), make_tag("liga"),
                                       make_tag("clig"), make_tag("calt"), make_tag("rclt")};
        bool found = false;
        for (const Tag tag : tags) found |= tag == feature;
        return found;
    }

    bool spend() { return steps_ > 0 && --steps_ > 0; }

    [[nodiscard]] GLYPHCACHE_NOINLINE bool skips(const Lookup& lookup, std::size_t at) const {
        const GlyphId glyph = items_[at].glyph;
        return lookup.flags() > 1 && classes_.skips(lookup.flags(), lookup.mark_set(), glyph, classes_.of(glyph));
    }

    /// Walks from the item after `at`, or the one before it, and adds what it finds to `match`.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE bool matches(const Lookup& lookup, const Pattern& pattern, std::size_t at,
                                                     bool backwards, Match& match) {
        for (std::uint32_t i = 0; i < pattern.count;) {
            at = backwards ? at - 1 : at + 1;
            if (at >= count_ || !spend()) return false;
            if (skips(lookup, at)) continue;
            const GlyphId glyph = items_[at].glyph;
            const std::uint32_t value = pattern.values.u16(2 * i);
            if (pattern.format == 3 ? coverage_index(pattern.table.from(value), glyph) != no_record
                                    : value == (pattern.format == 2 ? class_of_glyph(pattern.table, glyph) : glyph)) {
                match.at[match.count++] = static_cast<std::uint8_t>(at);
                ++i;
            } else if (!items_[at].is_optional) {
                return false;
            }
        }
        return true;
    }

    /// Puts `count` glyphs in the place of one.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE std::size_t replace(std::size_t at, Reader glyphs, std::size_t count) {
        if (count_ + count - 1 > most_items) {
            steps_ = 0;
            return no_match;
        }
        const std::uint8_t origin = items_[at].origin;
        std::memmove(items_ + at + count, items_ + at + 1, (count_ - at - 1) * sizeof(Item));
        for (std::size_t i = 0; i < count; ++i) items_[at + i] = {glyphs.u16(2 * i), origin, false, true};
        count_ = count_ + count - 1;
        return at + count;
    }

    /// Returns the item at which to go on, or no_match.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE std::size_t apply(std::uint32_t lookup_index, std::size_t at, int depth) {
        const Lookup lookup = table_.lookup(lookup_index);
        std::size_t end = no_match;
        for (std::uint32_t i = 0; end == no_match && i < lookup.subtable_count() && spend(); ++i) {
            const Lookup::Subtable subtable = lookup.subtable(i);
            const Reader table = subtable.table;
            const std::uint32_t format = table.u16(0);
            const bool is_context = subtable.type == 5 || subtable.type == 6;
            if (is_context && format == 3) {
                const Reader tables[] = {table, table, table};
                end = apply_rule(lookup, table.from(2), subtable.type == 6, 3, tables, at, depth);
                continue;
            }
            const GlyphId glyph = items_[at].glyph;
            const std::uint32_t index = coverage_index(linked_table(table, 2), glyph);
            if (index == no_record) continue;
            const bool is_listed = index < table.u16(4);
            if (is_context) {
                end = apply_rule_set(lookup, subtable, index, at, depth);
            } else if (subtable.type == 1 && (format == 1 || is_listed)) {
                end = replace(at, table.from(6 + 2 * index), 1);
                if (format == 1) items_[at].glyph = (glyph + table.u16(4)) & 0xFFFF;
            } else if (subtable.type == 2 && is_listed) {
                const Reader sequence = linked_table(table, 6 + 2 * index);
                end = replace(at, sequence.from(2), sequence.u16(0));
            } else if (subtable.type == 4 && is_listed) {
                end = ligate(lookup, linked_table(table, 6 + 2 * index), at);
            }
        }
        return end;
    }

    GLYPHCACHE_COLD std::size_t ligate(const Lookup& lookup, Reader set, std::size_t at) {
        Match match; // NOLINT: only the first `count` are read
        for (std::uint32_t i = 0; i < set.u16(0) && spend(); ++i) {
            const Reader ligature = linked_table(set, 2 + 2 * i);
            match.count = 0;
            if (!matches(lookup, {ligature.from(4), ligature.u16(2) - 1, 1, {}}, at, false, match)) continue;
            // What was passed over stays, after the ligature.
            while (match.count > 0) replace(match.at[--match.count], {}, 0);
            return replace(at, ligature, 1);
        }
        return no_match;
    }

    /// Formats 1 and 2 of a context, whose rules are listed by the first glyph or by its class.
    GLYPHCACHE_COLD std::size_t apply_rule_set(const Lookup& lookup, const Lookup::Subtable& subtable,
                                               std::uint32_t index, std::size_t at, int depth) {
        const Reader table = subtable.table;
        const bool is_chained = subtable.type == 6;
        const bool by_class = table.u16(0) == 2;
        const Reader classes[] = {linked_table(table, 4), linked_table(table, is_chained ? 6 : 4),
                                  linked_table(table, 8)};
        if (by_class) index = class_of_glyph(classes[1], items_[at].glyph);
        const std::uint32_t sets = !by_class ? 4 : (is_chained ? 10 : 6);
        const Reader set = index < table.u16(sets) ? linked_table(table, sets + 2 + 2 * index) : Reader();
        std::size_t end = no_match;
        for (std::uint32_t i = 0; end == no_match && i < set.u16(0) && spend(); ++i)
            end = apply_rule(lookup, linked_table(set, 2 + 2 * i), is_chained, by_class ? 2 : 1, classes, at, depth);
        return end;
    }

    /// `tables` are for what comes before, for the input, and for what comes after.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE std::size_t apply_rule(const Lookup& lookup, Reader rule, bool is_chained,
                                                               std::uint32_t format, const Reader* tables,
                                                               std::size_t at, int depth) {
        const Pattern before{rule.from(2), is_chained ? rule.u16(0) : 0, format, tables[0]};
        if (is_chained) rule = rule.from(2 + 2 * before.count);
        // Only format 3 lists the first glyph of the input.
        const std::size_t unlisted = format == 3 ? 0 : 1;
        const Pattern input{rule.from(is_chained ? 2 : 4), rule.u16(0) - (format == 3 ? 0 : 1), format, tables[1]};
        const Reader rest = input.values.from(std::uint64_t{2} * input.count);
        const Pattern after{rest.from(2), is_chained ? rest.u16(0) : 0, format, tables[2]};
        const Reader actions = is_chained ? after.values.from(2 + 2 * after.count) : rest;
        const std::uint32_t action_count = is_chained ? after.values.u16(2 * after.count) : rule.u16(2);

        Match match{{static_cast<std::uint8_t>(at)}, unlisted};
        Match around{{}, 0};
        if (!matches(lookup, input, at + unlisted - 1, false, match) || match.count == 0 || match.at[0] != at ||
            !matches(lookup, before, at, true, around) ||
            !matches(lookup, after, match.at[match.count - 1], false, around))
            return no_match;
        if (depth == limits::glyph_nesting) steps_ = 0;
        const std::size_t items_after = count_ - match.at[match.count - 1] - 1;
        for (std::uint32_t i = 0; i < action_count && spend(); ++i) {
            const std::size_t place = actions.u16(4 * i);
            if (place >= match.count || match.at[place] >= count_) continue;
            const std::size_t count_before = count_;
            apply(actions.u16(4 * i + 2), match.at[place], depth + 1);
            follow(match, place, count_before);
        }
        return greater(count_ - lesser(items_after, count_), at);
    }

    /// Later actions count the input as it is now. As in HarfBuzz, the items that came or went are taken to be those
    /// right after the one that was acted on.
    GLYPHCACHE_COLD void follow(Match& match, std::size_t place, std::size_t count_before) const {
        const Match old = match;
        match.count = place + 1;
        const auto keep = [&](std::size_t at) {
            if (match.count < most_items) match.at[match.count++] = static_cast<std::uint8_t>(at);
        };
        for (std::size_t added = 1; count_before + added <= count_; ++added) keep(old.at[place] + added);
        for (std::size_t i = place + 1 + count_before - lesser(count_before, count_); i < old.count; ++i)
            keep(old.at[i] + count_ - count_before);
    }

    LayoutTable table_;
    GlyphClasses classes_;
    Item items_[most_items] = {};
    std::size_t count_ = 0;
    std::size_t steps_ = limits::substitution_steps;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Where marks sit on their letters and on each other, by the anchors of `GPOS`, as HarfBuzz places them.
#pragma once

#include "../core/memo.hpp"
#include "../core/unicode.hpp"
#include "opentype/plans.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Where one mark goes, given all that stands before it in its cluster.
struct Attachment {
    static constexpr std::uint8_t unattached = 0xFF;

    Point offset;                     ///< from its parent's place, in font units with y down
    std::uint8_t parent = unattached; ///< its index in the pile
    std::uint8_t glyph_class = 0;
    std::uint64_t pile_id = 0; ///< names the pile that ends with this mark

    [[nodiscard]] bool takes_no_room() const { return glyph_class == GlyphClasses::mark; }
};

/// A base glyph and the marks that have followed it, all of one face.
class Pile {
public:
    static constexpr GlyphId no_base = limits::glyphs_in_font - 1;
    static constexpr std::size_t capacity = 1 + limits::stacked_marks;
    static_assert(capacity < Attachment::unattached);

    void begin(GlyphId base, std::uint8_t script) {
        glyphs_[0] = base;
        script_ = script;
        size_ = 1;
        id_ = base | std::uint64_t{script} << glyph_bits;
    }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    friend class Marks;
    static constexpr unsigned glyph_bits = 21;
    static_assert(limits::glyphs_in_font == 1U << glyph_bits);

    GlyphId glyphs_[capacity] = {};
    std::uint8_t classes_[capacity] = {};
    std::uint8_t script_ = 0;
    std::size_t size_ = 0;
    std::uint64_t id_ = 0;
};

/// Keeps views of the source's tables, and reads them on first use. Any bytes are safe: a damaged part moves nothing.
class Marks {
public:
    GLYPHCACHE_COLD Marks(Source& source, const Allocator& allocator)
        : plans_(source, LookupPlans::Purpose::marks, allocator), classes_(source.table(make_tag("GDEF"))),
          known_(allocator, 16384), is_opentype_(plans_.has_gpos() || !source.table(make_tag("head")).empty()) {}

    /// Before the first mark. `variations` must outlive this.
    void vary(LayoutVariations* variations) { plans_.vary(variations); }

    /// Any other kind of font draws its marks as it does its letters.
    [[nodiscard]] bool is_opentype() const { return is_opentype_; }
    [[nodiscard]] bool has_gpos() const { return plans_.has_gpos(); }
    [[nodiscard]] bool has_classes() const { return classes_.any(); }

    /// Puts a glyph on the pile, which starts again from its base when it is full. `is_nonspacing` says whether the
    /// glyph is a mark, for a font that has no classes.
    Attachment attach(Pile& pile, GlyphId glyph, bool is_nonspacing) {
        if (pile.size_ == Pile::capacity) pile.begin(pile.glyphs_[0], pile.script_);
        const std::uint64_t key = (2 * pile.id_ + is_nonspacing) << Pile::glyph_bits | glyph;
        const Attachment* known = known_.find(key);
        if (!known) known = &known_.insert(key, look_up(pile, glyph, is_nonspacing));
        pile.glyphs_[pile.size_] = glyph;
        pile.classes_[pile.size_++] = known->glyph_class;
        pile.id_ = known->pile_id;
        return *known;
    }

private:
    /// Every lookup has its say in turn, so the last that attaches the mark decides.
    GLYPHCACHE_COLD Attachment look_up(Pile& pile, GlyphId glyph, bool is_nonspacing) {
        Attachment found;
        found.pile_id = next_pile_id_++;
        found.glyph_class = class_of(glyph, is_nonspacing);
        pile.classes_[0] = class_of(pile.glyphs_[0], false);
        plans_.prepare();
        if (!plans_.may_start(glyph)) return found;
        std::uint32_t ended_lookup = no_record;
        for (const LookupStep& step : plans_.steps(plans_.plan_for(script_tag(pile.script_)))) {
            if (glyph < step.lowest_first || glyph > step.highest_first || step.lookup == ended_lookup) continue;
            if (!classes_.skips(step.flags, step.mark_set, glyph, found.glyph_class) && apply(step, pile, glyph, found))
                ended_lookup = step.lookup;
        }
        return found;
    }

    [[nodiscard]] std::uint8_t class_of(GlyphId glyph, bool is_nonspacing) const {
        return static_cast<std::uint8_t>(
            lesser(classes_.of(glyph, is_nonspacing ? GlyphClasses::mark : GlyphClasses::base), 0xFFU));
    }

    /// GPOS lookup types 4, 5 and 6, which are laid out alike. False if the subtable has no anchor for the two.
    GLYPHCACHE_COLD bool apply(const LookupStep& step, const Pile& pile, GlyphId glyph, Attachment& found) const {
        const bool on_mark = step.type == mark_to_mark;
        const std::uint32_t flags = on_mark ? step.flags & (filters_marks | mark_class_bits) : skips_marks;
        std::size_t parent = pile.size_ - 1;
        while (classes_.skips(flags, step.mark_set, pile.glyphs_[parent], pile.classes_[parent])) {
            if (parent-- == 0) return false;
        }
        if (on_mark && pile.classes_[parent] != GlyphClasses::mark) return false;
        const std::uint32_t mark = coverage_index(linked_table(step.subtable, 2), glyph);
        std::uint32_t row = coverage_index(linked_table(step.subtable, 4), pile.glyphs_[parent]);
        const Reader marks = linked_table(step.subtable, 8);
        Reader rows = linked_table(step.subtable, 10);
        if (mark >= marks.u16(0) || row >= rows.u16(0)) return false;
        if (step.type == mark_to_ligature) {
            // The mark follows the whole ligature, so it belongs to its last component.
            rows = linked_table(rows, 2 + 2 * row);
            if (rows.u16(0) == 0) return false;
            row = rows.u16(0) - 1;
        }
        const std::uint64_t columns = step.subtable.u16(6);
        const std::uint32_t column = marks.u16(2 + 4 * mark);
        const std::uint32_t anchor = column < columns ? rows.u16(2 + 2 * (row * columns + column)) : 0;
        if (anchor == 0) return false;
        const Point to = read_anchor(rows.from(anchor));
        const Point from = read_anchor(linked_table(marks, 4 + 4 * mark));
        found.offset = {to.x - from.x, from.y - to.y};
        found.parent = static_cast<std::uint8_t>(parent);
        return true;
    }

    /// With y up. Format 2 also names a point of the outline, which only hinting would move.
    [[nodiscard]] GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Point read_anchor(Reader anchor) const {
        const std::uint32_t format = anchor.u16(0);
        if (format == 0 || format > 3) return {};
        Point point{static_cast<float>(anchor.i16(2)), static_cast<float>(anchor.i16(4))};
        if (LayoutVariations* const variations = plans_.variations(); variations && format == 3) {
            point.x += variations->delta(linked_table(anchor, 6));
            point.y += variations->delta(linked_table(anchor, 8));
        }
        return point;
    }

    LookupPlans plans_;
    GlyphClasses classes_;
    Memo<Attachment> known_;
    std::uint64_t next_pile_id_ = std::uint64_t{1} << (Pile::glyph_bits + 8); // lower ones are a base and a script
    bool is_opentype_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

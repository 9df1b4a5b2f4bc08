// Step 2 of layout, without a shaper: turns text into items, with pair kerning.
#pragma once

#include "../core/grapheme_breaks.hpp"
#include "../font/clusters.hpp"
#include "kerner.hpp"
#include "plain_walk.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A visitor of walk_plain that writes an item for each character.
struct ItemWriter {
    template <bool> GLYPHCACHE_INLINE bool put(std::size_t, std::size_t id, Em step, const std::uint8_t* at) {
        x += step * unit + letter_spacing;
        next->set_x(x);
        next->glyph = static_cast<CharacterId>(id);
        next->place = static_cast<std::uint32_t>(static_cast<std::size_t>(at - text) >> unit_shift);
        next->advance = characters[id].advance;
        ++next;
        return true;
    }

    Item* next;
    const Character* characters;
    const std::uint8_t* text;
    unsigned unit_shift;
    double x;
    double unit;
    double letter_spacing;
};

/// The tight loop takes plain characters. Any other cluster is placed out of line, and the loop goes on after it.
class Placer {
public:
    explicit Placer(const Allocator& allocator) : codepoints_(allocator), offsets_(allocator), glyphs_(allocator) {}

    /// `offset` is the start of a cluster in the composition's paragraph.
    void begin(const Composition& work, std::size_t offset) {
        at_ = offset;
        previous_ = no_character;
        kerner_.begin_paragraph(work.paragraph.begin);
    }

    [[nodiscard]] std::size_t offset() const { return at_; }

    /// Places whole clusters until it has passed so many more code units. True at the paragraph's end.
    GLYPHCACHE_NOINLINE bool place(Composition& work, std::size_t units) {
        for (const std::size_t limit = lesser(at_ + units, work.text.size());;) {
            if (const std::uint32_t style = work.run().style;
                work.enter(at_) && work.run().style != style && work.after_glyph)
                previous_ = not_plain;
            const std::size_t stop = lesser(limit, work.style_end());
            const bool settled = previous_ == not_plain || place_plain(work, stop);
            if (ends_at(work.text, at_, work.paragraph)) return true;
            if (at_ >= limit) return false;
            if (at_ == stop || (settled && learn(work))) continue;
            work.enter(at_);
            place_cluster(work);
        }
    }

    [[nodiscard]] std::size_t memory() const { return codepoints_.memory() + offsets_.memory() + glyphs_.memory(); }
    void release_memory() { *this = Placer(glyphs_.allocator()); }

private:
    static constexpr std::size_t not_plain = ~std::size_t{0};

    /// Runs the tight loop. False if it gave its last character back, because the next one joins that cluster.
    bool place_plain(Composition& work, std::size_t stop) {
        const ResolvedStyle& style = work.style();
        Vector<Item>& items = work.layout.items;
        CharacterTable& table = *style.characters;
        const Spacing& spacing = style.spacing;
        const std::size_t first = items.size();
        items.reserve(first + (stop - at_));
        const double previous_x =
            work.pen - (work.after_glyph ? spacing.pixels(table[previous_].advance) : spacing.letter_spacing);
        const std::size_t unit_bytes = work.text.unit_bytes();
        std::size_t reached = unit_bytes == 1   ? write_items<std::uint8_t>(work, stop, previous_x)
                              : unit_bytes == 2 ? write_items<std::uint16_t>(work, stop, previous_x)
                                                : write_items<std::uint32_t>(work, stop, previous_x);
        if (items.size() == first) return true;
        const bool joined = is_joined(work, table[items.back().glyph], reached);
        if (joined) {
            reached = items.back().offset();
            items.pop_back();
        }
        at_ = reached;
        if (items.size() == first) return false;
        if (spacing.adjusts()) adjust(work, first);
        work.catch_up(first);
        finish_stretch(work);
        return !joined;
    }

    template <class Unit>
    GLYPHCACHE_NOINLINE std::size_t write_items(Composition& work, std::size_t stop, double previous_x) const {
        CharacterTable& table = *work.style().characters;
        const Spacing& spacing = work.style().spacing;
        Vector<Item>& items = work.layout.items;
        const auto* text = static_cast<const std::uint8_t*>(work.text.data());
        const Steps::Known steps = table.steps().known();
        ItemWriter writer{items.end(),           &table[0], text, sizeof(Unit) / 2, previous_x, spacing.unit,
                          spacing.letter_spacing};
        std::size_t previous = previous_;
        const std::uint8_t* end = walk_plain<Unit>(table.directory(), steps, text + at_ * sizeof(Unit),
                                                   text + stop * sizeof(Unit), previous, writer);
        items.resize_unwritten(static_cast<std::size_t>(writer.next - items.data()));
        return static_cast<std::size_t>(end - text) / sizeof(Unit);
    }

    void finish_stretch(Composition& work) {
        const Item& last = work.layout.items.back();
        work.pen = last.x() + work.style().spacing.pixels(last.advance);
        work.after_glyph = true;
        previous_ = last.character();
        kerner_.follow(work, last.character());
    }

    /// Whether the character at `offset` belongs to the cluster of the plain one before it.
    static bool is_joined(const Composition& work, Character plain, std::size_t offset) {
        if (offset == work.text.size()) return false;
        const char32_t codepoint = work.text.next(offset);
        if (codepoint < Steps::ascii) return false;
        GraphemeBreaker clusters;
        clusters.starts_cluster(plain.properties);
        return !clusters.starts_cluster(work.style().characters->properties(codepoint));
    }

    /// Places the items from `first` on again, for a style that doesn't take the font's steps as they are.
    GLYPHCACHE_NOINLINE void adjust(Composition& work, std::size_t first) const {
        CharacterTable& table = *work.style().characters;
        const Spacing& spacing = work.style().spacing;
        const Steps::Known steps = table.steps().known();
        std::size_t left = previous_;
        double x = work.pen - (!work.after_glyph ? spacing.letter_spacing
                                                 : spacing.pixels(spacing.is_fixed_digit(left) ? spacing.digit_width
                                                                                               : table[left].advance));
        for (std::size_t index = first; index < work.layout.items.size(); ++index) {
            Item& item = work.layout.items[index];
            const CharacterId id = item.glyph;
            item.set_x(x += spacing.distance(left, table[left].advance, id, steps.between(left, id)));
            left = id;
            if (spacing.is_fixed_digit(id) && item.advance != spacing.digit_width)
                work.layout.nudge(index, {spacing.digit_shift(std::exchange(item.advance, spacing.digit_width)), 0});
        }
    }

    /// Teaches the table what the tight loop lacked. False if it lacked nothing that can be taught.
    GLYPHCACHE_NOINLINE bool learn(const Composition& work) const {
        if (previous_ == not_plain) return false;
        CharacterTable& table = *work.style().characters;
        std::size_t next = at_;
        const char32_t codepoint = work.text.next(next);
        const bool was_known = table.directory().plain(codepoint) != 0;
        const CharacterId id = table.id_of(codepoint);
        if (table.directory().plain(codepoint) == 0) return false;
        if (table.steps().known().between(previous_, id) != Steps::unknown) return !was_known;
        return learn_step(table, static_cast<CharacterId>(previous_), id) != Steps::unknown;
    }

    GLYPHCACHE_NOINLINE void place_cluster(Composition& work) {
        CharacterTable& table = *work.style().characters;
        at_ = read_cluster(table, work.text, at_, codepoints_, offsets_);
        resolve_cluster(table, codepoints_, glyphs_);
        std::uint32_t flags = 0;
        for (const ClusterGlyph glyph : glyphs_) {
            const std::uint32_t place = offsets_[glyph.position] | std::exchange(flags, Item::continues_cluster);
            if (glyph.character != no_character)
                kerner_.add_glyph(work, glyph.character, place, glyph.codepoint);
            else
                work.add_hidden(place, glyph.codepoint);
        }

        // The tight loop can go on if all that matters to the next pair is one plain character.
        const Item& last = work.layout.items.back();
        const std::size_t id = glyphs_.size() == 1 ? table.directory().plain(glyphs_[0].codepoint) : 0;
        const Em usual = work.style().spacing.is_fixed_digit(id) ? work.style().spacing.digit_width : table[id].advance;
        previous_ = id == last.character() && last.advance == usual && kerner_.is_plain() ? id : not_plain;
        if (work.after_glyph) return;
        kerner_.interrupt();
        previous_ = no_character;
    }

    Kerner kerner_;
    std::size_t at_ = 0;
    std::size_t previous_ = no_character; // the plain character that ends at at_, or not_plain
    Vector<char32_t> codepoints_;         // these three are of one cluster
    Vector<std::uint32_t> offsets_;
    Vector<ClusterGlyph> glyphs_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

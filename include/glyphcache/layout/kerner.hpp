// Kerns each glyph of a paragraph against the base glyph before it, and hands marks to the MarkPlacer.
#pragma once

#include "mark_placer.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class Kerner {
public:
    void begin_paragraph(std::size_t offset) {
        left_style_ = nullptr;
        script_ = 0;
        script_read_ = offset;
        has_scripts_ = true;
    }

    /// The next glyph starts afresh.
    void interrupt() { left_style_ = nullptr; }

    /// The last item, which is no mark, is the left glyph of the next pair.
    void follow(const Composition& work, CharacterId character) {
        const Spacing& spacing = work.style().spacing;
        left_style_ = spacing.kerning && !spacing.is_fixed_digit(character) ? &work.style() : nullptr;
        left_ = character;
        left_item_ = work.layout.items.size() - 1;
        carry_ = 0;
        across_marks_ = false;
    }

    /// Whether the next pair depends on nothing but its two characters.
    [[nodiscard]] bool is_plain() const { return carry_ == 0 && !across_marks_; }

    /// Adds a glyph to the composition, at its kerned place.
    GLYPHCACHE_NOINLINE void add_glyph(Composition& work, CharacterId id, std::uint32_t place, char32_t codepoint) {
        const ResolvedStyle& style = work.style();
        const Spacing& spacing = style.spacing;
        const Character character = (*style.characters)[id];
        if (character.properties.mark()) {
            across_marks_ = true;
            if (marks_.starts_pile(work, character, place))
                marks_.begin_pile(work, character, place, script_of_pile(work, place));
            return marks_.add(work, id, place, codepoint);
        }
        marks_.interrupt();
        const bool kerns = spacing.kerning && !spacing.is_fixed_digit(codepoint);
        const PairAdjustment pair =
            kerns && left_style_ ? look_up(work, character, place & (Item::continues_cluster - 1)) : PairAdjustment();
        if (!pair.plain) work.layout.nudge(left_item_, spacing.shift(pair.left_offset[0], pair.left_offset[1]));
        work.add_glyph(id, character.advance + pair.right_advance, place, codepoint, spacing.pixels(pair.advance));
        follow(work, id);
        if (!kerns) interrupt();
        if (pair.plain) return;
        work.layout.nudge(left_item_, spacing.shift(pair.right_offset[0], pair.right_offset[1]));
        carry_ = pair.carry;
    }

private:
    /// Looks the pair up under the two letters' own script. If neither has one, as with digits, and the font's scripts
    /// disagree, it uses the script of the text around them.
    PairAdjustment look_up(const Composition& work, const Character& right, std::size_t offset) {
        const Character left = (*left_style_->characters)[left_];
        Face& face = *work.style().characters->link_of(right).face;
        const bool are_alike = left_style_->characters->link_of(left).face == &face &&
                               left_style_->values.size == work.style().values.size &&
                               left_style_->is_level_with(work.style());
        if (!are_alike || !face.may_start_pair(left.glyph)) return {};
        const std::uint8_t own = CharacterTable::script_of_pair(left, right);
        const PairAdjustment pair = face.pair(left.glyph, right.glyph, own, carry_, across_marks_);
        if (pair.plain || own != 0) return pair;
        PairAdjustment in_context = face.pair(left.glyph, right.glyph, script_at(work, offset), carry_, across_marks_);
        in_context.plain = false;
        return in_context;
    }

    /// That of its letter, or else of the text around it.
    std::uint8_t script_of_pile(const Composition& work, std::uint32_t place) {
        const CharacterId base =
            (place & Item::continues_cluster) != 0 ? work.layout.items.back().character() : no_character;
        const std::uint8_t own = (*work.style().characters)[base].properties.script;
        return own != 0 ? own : script_at(work, place & (Item::continues_cluster - 1));
    }

    /// That of the last letter before `offset`, or failing that the paragraph's first. The text is read only once.
    GLYPHCACHE_COLD std::uint8_t script_at(const Composition& work, std::size_t offset) {
        while (has_scripts_ && script_read_ < work.text.size() && (script_read_ < offset || script_ == 0)) {
            const char32_t codepoint = work.text.next(script_read_);
            const CharProperties properties = work.base().characters->properties(codepoint);
            if (properties.script != 0 && !properties.mark()) script_ = properties.script;
            has_scripts_ = !ends_line(codepoint);
        }
        return script_;
    }

    MarkPlacer marks_;
    const ResolvedStyle* left_style_ = nullptr; // null if the next glyph is not kerned
    CharacterId left_ = no_character;
    std::size_t left_item_ = 0;
    std::uint32_t carry_ = 0;
    bool across_marks_ = false;
    bool has_scripts_ = true; // the paragraph has more text to read
    std::uint8_t script_ = 0;
    std::size_t script_read_ = 0;
};

/// Works out the step between two plain characters and teaches it to the table, unless it needs the Kerner.
GLYPHCACHE_NOINLINE inline Em learn_step(CharacterTable& table, CharacterId left_id, CharacterId right_id) {
    const Character left = table[left_id];
    const Character right = table[right_id];
    Face& face = *table.link_of(left).face;
    Em step = left.advance;
    if (left_id == no_character || !face.may_start_pair(left.glyph)) {
        table.steps().teach_unkerned(left_id, step);
    } else if (left.link == right.link) {
        const PairAdjustment& pair = face.pair(left.glyph, right.glyph, CharacterTable::script_of_pair(left, right));
        if (!pair.plain) return Steps::unknown;
        step += pair.advance;
        if (pair.advance != 0 && (left_id - '0' < 10 || right_id - '0' < 10)) table.note_kerned_digit();
    }
    table.steps().teach(left_id, right_id, step);
    return step;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

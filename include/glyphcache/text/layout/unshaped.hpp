// Makes a paragraph's items without a shaper: a glyph for each character, and pair kerning.
#pragma once

#include "paragraph.hpp"
#include "spacing.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Follows the glyphs of a paragraph, and kerns each against the base glyph before it.
class PairKerner {
public:
    explicit PairKerner(std::uint8_t script) : script_(script) {}

    void interrupt() { left_.starts_pair = false; }

    /// For the last of `items`.
    void add(Vector<Item>& items, const Character& character, const Spacing& spacing) {
        if (character.properties.mark()) {
            across_marks_ = true;
            return;
        }
        const std::uint32_t carry = std::exchange(carry_, 0);
        if (left_.starts_pair && items[left_item_].face == items.back().face && left_size_ == spacing.style->size)
            apply(look_up(*spacing.table->link_of(character).face, character, carry), items, spacing);
        if (character.properties.script != 0) script_ = character.properties.script;
        left_ = character;
        left_.starts_pair =
            character.starts_pair && spacing.table->link_of(character).face->may_start_pair(character.glyph);
        left_item_ = items.size() - 1;
        left_size_ = spacing.style->size;
        across_marks_ = false;
    }

private:
    /// It asks first as the fast paths do, so that they always agree; only failing that does the text around count.
    const PairAdjustment& look_up(Face& face, const Character& right, std::uint32_t carry) const {
        const std::uint8_t own = CharacterTable::script_of_pair(left_, right);
        const PairAdjustment& pair = face.pair(left_.glyph, right.glyph, own, carry, across_marks_);
        return pair.plain || own != 0 ? pair : face.pair(left_.glyph, right.glyph, script_, carry, across_marks_);
    }

    void apply(const PairAdjustment& pair, Vector<Item>& items, const Spacing& spacing) {
        Item& right = items.back();
        right.gap += spacing.pixels(pair.advance);
        if (pair.plain) return;
        const Point left_shift = spacing.shift(pair.left_offset);
        Point& shift = items[left_item_].shift;
        shift = {shift.x + left_shift.x, shift.y + left_shift.y};
        right.shift = spacing.shift(pair.right_offset);
        right.advance += spacing.pixels(pair.right_advance);
        carry_ = pair.carry;
    }

    Character left_;
    std::size_t left_item_ = 0;
    float left_size_ = 0;
    std::uint32_t carry_ = 0;
    std::uint8_t script_;
    bool across_marks_ = false;
};

GLYPHCACHE_NOINLINE inline void add_unshaped_items(Registry& fonts, const Paragraph& paragraph, Layout& layout) {
    Spacing spacing(fonts, layout.styles[0]);
    PairKerner kerner(paragraph.first_script());
    std::size_t base_link = 0;
    for (std::size_t index = 0; index < paragraph.letters.size(); ++index) {
        Item& item = layout.items.push_back(paragraph.item_for(index));
        if (spacing.style != &layout.styles[item.style]) {
            spacing = Spacing(fonts, layout.styles[item.style]);
            base_link = 0;
        }
        if (item.is(Item::tab)) kerner.interrupt();
        if (!item.is(Item::visible)) continue;

        const char32_t codepoint = paragraph.codepoints[index];
        Character character = paragraph.character_for(index, *spacing.table);
        if (item.is(Item::starts_cluster)) {
            base_link = character.link;
        } else if (const Character beside_base = spacing.table->find_in(base_link, codepoint); beside_base.glyph != 0) {
            character = beside_base; // a mark is drawn to fit the letters of its own font
        }
        spacing.fill(item, codepoint, character.link, character.glyph, character.advance);
        if (spacing.style->kerning && !spacing.is_fixed_digit(codepoint))
            kerner.add(layout.items, character, spacing);
        else
            kerner.interrupt();
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Moves the pens of a shaped line from logical into visual order.
#pragma once

#include "../composition.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class LineOrder {
public:
    explicit LineOrder(const Allocator& allocator) : codepoints_(allocator), order_(allocator), gaps_(allocator) {}

    /// What hangs at the line's end is `hanging` wide.
    void apply(Composition& work, Shaper& shaper, Line& line, double hanging) {
        Layout& layout = work.layout;
        const std::uint8_t paragraph_level = work.paragraph.level;
        layout.levels.resize(line.end_item, paragraph_level); // an ellipsis has none yet
        const View<Item> items(layout.items.data() + line.first_item, line.end_item - line.first_item);
        const View<std::uint8_t> levels(layout.levels.data() + line.first_item, items.size());
        bool mixed = paragraph_level != 0;
        for (const std::uint8_t level : levels) mixed |= level != 0;
        if (!mixed || items.empty()) return;

        codepoints_.clear();
        order_.clear();
        gaps_.clear();
        for (std::size_t index = 0; index < items.size(); ++index) {
            codepoints_.push_back(codepoint_of(work.text, items[index]));
            order_.push_back(static_cast<std::uint32_t>(index));
            gaps_.push_back(index == 0 ? 0 : items[index].x() - layout.right_of(line.first_item + index - 1));
        }
        shaper.order_line(codepoints_, paragraph_level, levels, order_);
        // What hangs at the end of a right-to-left line lies left of its start.
        double pen = (paragraph_level & 1U) != 0 ? -hanging : 0;
        for (const std::uint32_t index : order_) {
            if (index >= items.size()) continue;
            items[index].set_x(pen + ((levels[index] & 1U) != 0 ? 0 : gaps_[index]));
            pen += gaps_[index] + items[index].width(layout.style_at(line.first_item + index).spacing);
        }
        line.origin = 0;
    }

    [[nodiscard]] std::size_t memory() const { return codepoints_.memory() + order_.memory() + gaps_.memory(); }
    void release_memory() { *this = LineOrder(order_.allocator()); }

private:
    /// Rule L1 of UAX #9 moves what is invisible at a line's end to the paragraph's level. A glyph whose item has the
    /// offset of such a character, as a shown soft hyphen does, must stay with its word.
    static char32_t codepoint_of(TextView text, const Item& item) {
        if (item.is(Item::ellipsis)) return '.';
        std::size_t offset = item.offset();
        const char32_t codepoint = text.next(offset);
        const bool is_format = codepoint == 0xAD || (codepoint >= 0x200B && codepoint <= 0x200D);
        return item.visible() && is_format ? U'-' : codepoint;
    }

    Vector<char32_t> codepoints_; // all three are by item
    Vector<std::uint32_t> order_;
    Vector<double> gaps_; // the letter spacing before it
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Moves the pens of a shaped line from logical into visual order.
#pragma once

#include "../composition.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class LineOrder {
public:
    explicit LineOrder(const Allocator& allocator)
        : codepoints_(allocator), gaps_(allocator), order_(allocator), visual_gaps_(allocator) {}

    /// What hangs at the line's end is `hanging` wide.
    void apply(Composition& work, Shaper& shaper, Line& line, double hanging) {
        Layout& layout = work.layout;
        const std::uint8_t paragraph_level = line.right_to_left ? 1 : 0;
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
            if (index >= items.size()) return; // the shaper gave no order of these items
        }
        share_out_gaps();
        for (std::size_t place = 0; place < items.size(); ++place) {
            const std::size_t index = order_[place];
            items[index].set_x(pen += visual_gaps_[place]);
            pen += items[index].width(layout.style_at(line.first_item + index).spacing);
        }
        line.origin = 0;
    }

    [[nodiscard]] std::size_t memory() const {
        return codepoints_.memory() + order_.memory() + gaps_.memory() + visual_gaps_.memory();
    }
    void release_memory() { *this = LineOrder(order_.allocator()); }

private:
    /// Neighbours that stay together keep the gap between them. Where the direction changes, the gaps of those that
    /// were parted go between those that now meet, so the line stays as wide.
    void share_out_gaps() {
        constexpr double taken = 1e300;
        visual_gaps_.assign(order_.size(), taken);
        visual_gaps_[0] = 0;
        for (std::size_t place = 1; place < order_.size(); ++place) {
            const std::size_t later = greater(order_[place - 1], order_[place]);
            if (later == lesser(order_[place - 1], order_[place]) + 1U)
                visual_gaps_[place] = std::exchange(gaps_[later], taken);
        }
        std::size_t spare = 1;
        for (double& gap : visual_gaps_) {
            if (gap != taken) continue;
            while (spare < gaps_.size() && gaps_[spare] == taken) ++spare;
            gap = spare < gaps_.size() ? gaps_[spare++] : 0;
        }
    }

    /// Rule L1 of UAX #9 moves what is invisible at a line's end to the paragraph's level. A glyph whose item has the
    /// offset of such a character, as a shown soft hyphen does, must stay with its word.
    static char32_t codepoint_of(TextView text, const Item& item) {
        if (item.is(Item::ellipsis)) return '.';
        std::size_t offset = item.offset();
        const char32_t codepoint = text.next(offset);
        const bool is_format = codepoint == 0xAD || (codepoint >= 0x200B && codepoint <= 0x200D);
        return item.visible() && is_format ? U'-' : codepoint;
    }

    Vector<char32_t> codepoints_; // these two are by item
    Vector<double> gaps_;         // the letter spacing before it
    Vector<std::uint32_t> order_; // these two go from left to right
    Vector<double> visual_gaps_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

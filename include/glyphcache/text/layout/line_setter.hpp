// Makes lines of a paragraph's items: gives each item its place, and each line its box.
#pragma once

#include "line_fitter.hpp"
#include "paragraph.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Puts a shaped line's items in visual order.
class LineOrderer {
public:
    explicit LineOrderer(const Allocator& allocator) : codepoints_(allocator), levels_(allocator), order_(allocator) {}

    /// Moves the items' pens. What hangs at the end of a right-to-left line lies left of its start.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void reorder(Shaper& shaper, std::uint8_t paragraph_level, TextView text,
                                                     View<Item> items, double hanging) {
        bool mixed = paragraph_level != 0;
        for (const Item& item : items) mixed |= item.level != 0;
        if (!mixed) return;
        codepoints_.clear();
        levels_.clear();
        order_.clear();
        for (Item& item : items) {
            if (item.is(Item::ellipsis)) item.level = paragraph_level;
            std::size_t offset = item.offset;
            codepoints_.push_back(item.is(Item::ellipsis) ? U'.' : text.next(offset));
            levels_.push_back(item.level);
            order_.push_back(static_cast<std::uint32_t>(order_.size()));
        }
        shaper.order_line(codepoints_, paragraph_level, levels_, order_);
        double pen = (paragraph_level & 1U) != 0 ? -hanging : 0;
        for (const std::uint32_t index : order_) {
            if (index >= items.size()) continue;
            Item& item = items[index];
            item.level = levels_[index];
            item.x = pen + (item.right_to_left() ? 0 : item.gap);
            pen += item.gap + item.advance;
        }
    }

private:
    Vector<char32_t> codepoints_;
    Vector<std::uint8_t> levels_;
    Vector<std::uint32_t> order_;
};

class LineSetter {
public:
    /// `shaper` is null for unshaped text.
    LineSetter(Registry& fonts, Layout& layout, TextView text, Shaper* shaper, LineOrderer& orderer)
        : fonts_(fonts), layout_(layout), style_(layout.styles[0]), text_(text), shaper_(shaper), orderer_(orderer),
          fitter_(fonts, layout), base_box_(box_of(0)) {}

    /// Sets the items from `first` on. False if the line limit is reached.
    GLYPHCACHE_NOINLINE bool add_paragraph(const Paragraph& paragraph, std::size_t first, std::uint8_t level) {
        Vector<Item>& items = layout_.items;
        Line line;
        line.text_end = paragraph.begin;
        do {
            const LineEnd fitted = fitter_.fit(first);
            line.first_item = static_cast<std::uint32_t>(first);
            line.end_item = static_cast<std::uint32_t>(fitted.end);
            line.wrapped = fitted.end != items.size();
            line.text_begin = line.text_end;
            line.text_end = line.wrapped ? items[fitted.end].offset : paragraph.end;
            const bool is_last_allowed = layout_.lines.size() + 1 == static_cast<std::size_t>(style_.max_lines);
            layout_.metrics.truncated = is_last_allowed && (line.wrapped || paragraph.text_follows);
            if (layout_.metrics.truncated && style_.ellipsis)
                end_with_ellipsis(line, paragraph);
            else if (fitted.hyphen)
                items[fitted.end - 1] = fitter_.shown_hyphen(items[fitted.end - 1]);
            set(line, level);
            if (is_last_allowed) {
                items.truncate(line.end_item);
                return false;
            }
            first = fitted.end;
        } while (line.wrapped);
        layout_.clusters += paragraph.is_last ? 0 : 1;
        return true;
    }

    void finish() {
        const bool truncated = layout_.metrics.truncated;
        layout_.metrics = stack_.finish(layout_.lines, style_.anchor);
        layout_.metrics.truncated = truncated;
        layout_.reach += beyond_pen_;
    }

private:
    [[nodiscard]] LineBox box_of(std::uint32_t style) const {
        return LineBox::of(fonts_.face(layout_.styles[style].font), layout_.styles[style].size);
    }

    GLYPHCACHE_NOINLINE void set(Line& line, std::uint8_t level) {
        const View<Item> items(layout_.items.data() + line.first_item, line.end_item - line.first_item);
        line.first_cluster = static_cast<std::uint32_t>(layout_.clusters);
        line.box = base_box_;
        std::uint32_t style = 0;
        LinePen pen;
        float shift = 0;
        for (Item& item : items) {
            if (!pen.after_glyph) item.gap = 0;
            item.x = fitter_.place(item, pen);
            layout_.clusters += item.is(Item::starts_cluster) ? 1 : 0;
            if (GLYPHCACHE_UNLIKELY(item.shift != Point()))
                shift = greater(shift, std::fabs(item.shift.x) + std::fabs(item.shift.y));
            if (GLYPHCACHE_LIKELY(item.style == style)) continue;
            const LineBox box = box_of(style = item.style);
            line.box = {greater(line.box.above, box.above), greater(line.box.below, box.below)};
        }
        line.width = fitter_.width(pen, line.wrapped);
        if (shaper_) orderer_.reorder(*shaper_, level, text_, items, pen.x - line.width);

        stack_.place(line, style_);
        for (std::size_t index = 0; line.left != 0 && index < items.size(); ++index) items[index].x += line.left;
        beyond_pen_ = greater(beyond_pen_, std::fabs(line.box.above) + static_cast<double>(shift));
        layout_.lines.push_back(line);
    }

    /// The line takes as many clusters as leave room for the ellipsis, which is in the style of the last.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void end_with_ellipsis(Line& line, const Paragraph& paragraph) {
        Vector<Item>& items = layout_.items;
        const std::size_t end = fitter_.fit_before_ellipsis(line.first_item);
        auto [dot, dots] = fitter_.ellipsis(end != line.first_item ? items[end - 1].style : 0);
        dot.offset = line.text_end = end < items.size() ? items[end].offset : paragraph.end;
        items.truncate(end);
        for (int count = 0; count < dots; ++count) {
            items.push_back(dot);
            dot.flags = Item::visible | Item::ellipsis;
            dot.gap = 0;
        }
        line.end_item = static_cast<std::uint32_t>(items.size());
        line.wrapped = false;
    }

    Registry& fonts_;
    Layout& layout_;
    const StyleValues& style_;
    TextView text_;
    Shaper* shaper_;
    LineOrderer& orderer_;
    LineFitter fitter_;
    LineBox base_box_;
    LineStack stack_;
    double beyond_pen_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Finds where a line ends: at the last break opportunity that fits, or between clusters if there is none.
#pragma once

#include "spacing.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct LineEnd {
    std::size_t end; // item
    bool hyphen;     // it ends with a soft hyphen that shows
};

class LineFitter {
public:
    LineFitter(Registry& fonts, Layout& layout) : fonts_(fonts), layout_(layout), wrap_(layout.styles[0].wrap) {}

    /// Widths are compared as the floats that users see, so that wrapping at a measured width gives the same lines.
    [[nodiscard]] bool fits(double width) const { return wrap_ == 0 || static_cast<float>(width) <= wrap_; }

    /// The pen after an item. A tab gets its advance here, since that depends on the pen.
    double advance(Item& item, double pen, bool begins_line) {
        if (GLYPHCACHE_UNLIKELY(item.is(Item::tab))) item.advance = next_tab_stop(pen) - pen;
        return pen + (begins_line ? 0 : item.gap) + item.advance;
    }

    /// It stops at the first cluster that overflows, so a word of any length costs only its length.
    GLYPHCACHE_NOINLINE LineEnd fit(std::size_t first) {
        Vector<Item>& items = layout_.items;
        if (wrap_ == 0) return {items.size(), false};
        LineEnd opportunity{first, false};
        std::size_t cluster = first; // the last boundary before which everything fits
        double pen = 0;
        double content = 0; // without what hangs
        bool begun = false;
        for (std::size_t index = first;; ++index) {
            const bool at_end = index == items.size();
            if (index != first && (at_end || is_boundary(items[index]))) {
                if (!fits(content) && cluster != first)
                    return opportunity.end != first ? opportunity : LineEnd{cluster, false};
                if (at_end) return {index, false};
                if (fits(content) || !items[index].is(Item::hangs)) cluster = index;
                if (cluster == index && !begun) cluster = first;
                if (cluster == index && items[index].is(Item::may_start_line))
                    note_opportunity(index, pen, opportunity);
            }
            if (at_end) return {index, false};
            pen = advance(items[index], pen, !begun);
            begun |= takes_room(items[index]);
            if (!items[index].is(Item::hangs)) content = pen;
        }
    }

    /// The end of the longest stretch of whole clusters that leaves `room` free.
    GLYPHCACHE_COLD std::size_t fit_before(std::size_t first, double room) {
        std::size_t end = first;
        double pen = 0;
        bool begun = false;
        for (std::size_t index = first; index < layout_.items.size(); ++index) {
            Item& item = layout_.items[index];
            pen = advance(item, pen, !begun);
            begun |= takes_room(item);
            if (index + 1 < layout_.items.size() && !is_boundary(layout_.items[index + 1])) continue;
            if (item.is(Item::hangs) && item.is(Item::starts_cluster)) continue;
            if (!fits(pen + room)) break;
            end = index + 1;
        }
        return end;
    }

    GLYPHCACHE_NOINLINE Item shown_hyphen(Item item) {
        item.flags = Item::starts_cluster;
        Spacing(fonts_, layout_.styles[item.style]).fill(item, '-');
        return item;
    }

    static bool takes_room(const Item& item) { return (item.flags & (Item::visible | Item::tab)) != 0; }

private:
    static bool is_boundary(const Item& item) {
        return (item.flags & (Item::starts_cluster | Item::inside_ligature)) == Item::starts_cluster;
    }

    void note_opportunity(std::size_t index, double pen, LineEnd& opportunity) {
        const Item& before = layout_.items[index - 1];
        if (GLYPHCACHE_UNLIKELY(before.is(Item::soft_hyphen))) {
            const Item hyphen = shown_hyphen(before);
            if (!fits(pen + hyphen.gap + hyphen.advance)) return;
        }
        opportunity = {index, before.is(Item::soft_hyphen)};
    }

    GLYPHCACHE_NOINLINE double next_tab_stop(double pen) {
        const StyleValues& style = layout_.styles[0];
        const Spacing spacing(fonts_, style);
        const double width = style.tab_width > 0 ? static_cast<double>(style.tab_width)
                                                 : 4 * spacing.pixels(spacing.table->find(' ').advance);
        return width > 1e-6 ? (std::floor(pen / width + 1e-6) + 1) * width : pen;
    }

    Registry& fonts_;
    Layout& layout_;
    float wrap_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

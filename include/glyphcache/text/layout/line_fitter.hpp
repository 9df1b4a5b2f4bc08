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

/// How far a line has got.
struct LinePen {
    double x = 0;
    double content = 0;       // without what hangs
    double furthest = 0;      // that the content has reached
    bool begun = false;       // something has taken room
    bool after_glyph = false; // and was no tab: a line's start and a tab stop take no gap
};

/// One character, or three full stops in fonts that lack it.
struct Ellipsis {
    Item dot;
    int dots = 1;
};

class LineFitter {
public:
    LineFitter(Registry& fonts, Layout& layout) : fonts_(fonts), layout_(layout), wrap_(layout.styles[0].wrap) {
        for (const StyleValues& style : layout.styles) tight_ |= style.letter_spacing < 0;
    }

    /// Widths are compared as the floats that users see, so that wrapping at a measured width gives the same lines.
    [[nodiscard]] bool fits(double width) const { return wrap_ == 0 || static_cast<float>(width) <= wrap_; }

    /// Of a finished line. Negative letter spacing can take the pen back, and the line must hold all that it passed.
    [[nodiscard]] double width(const LinePen& pen, bool wrapped) const {
        return greater(wrapped || !fits(pen.x) ? pen.content : pen.x, tight_ ? pen.furthest : 0);
    }

    /// Moves the pen past an item, and returns where that stands. A tab gets its advance here.
    double place(Item& item, LinePen& pen) {
        const double x = pen.x + (pen.after_glyph ? item.gap : 0);
        if (GLYPHCACHE_UNLIKELY(item.is(Item::tab))) item.advance = next_tab_stop(x) - x;
        pen.x = x + item.advance;
        if (!item.is(Item::hangs)) pen.content = pen.x;
        pen.furthest = greater(pen.furthest, pen.content);
        if (item.is(Item::visible) || item.is(Item::tab)) {
            pen.begun = true;
            pen.after_glyph = item.is(Item::visible);
        }
        return x;
    }

    /// It stops at the first cluster that overflows, so a word of any length costs only its length.
    GLYPHCACHE_NOINLINE LineEnd fit(std::size_t first) {
        Vector<Item>& items = layout_.items;
        LineEnd opportunity{first, false};
        std::size_t cluster = first; // the start of the latest, once the line has something to show before it
        LinePen pen;
        for (std::size_t index = first; index < items.size() && wrap_ != 0; ++index) {
            Item& item = items[index];
            if (pen.begun && is_boundary(item)) {
                cluster = index;
                if (item.is(Item::may_start_line)) note_opportunity(index, pen, opportunity);
            }
            place(item, pen);
            if (!fits(pen.furthest) && !item.is(Item::hangs) && cluster != first)
                return opportunity.end != first ? opportunity : LineEnd{cluster, false};
        }
        return {items.size(), false};
    }

    /// The end of the longest stretch of whole clusters that leaves room for an ellipsis in the style of its last.
    GLYPHCACHE_COLD std::size_t fit_before_ellipsis(std::size_t first) {
        Vector<Item>& items = layout_.items;
        std::size_t end = first;
        LinePen pen;
        Ellipsis mark = ellipsis(0);
        for (std::size_t index = first; index < items.size(); ++index) {
            Item& item = items[index];
            place(item, pen);
            if (!fits(pen.furthest)) break;
            if (index + 1 < items.size() && !is_boundary(items[index + 1])) continue;
            if (item.is(Item::hangs) && item.is(Item::starts_cluster)) continue;
            if (item.style != mark.dot.style) mark = ellipsis(item.style);
            if (fits(pen.x + mark.dot.gap + mark.dots * mark.dot.advance)) end = index + 1;
        }
        return end;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Ellipsis ellipsis(std::uint32_t style) {
        const Spacing spacing(fonts_, layout_.styles[style]);
        Ellipsis mark{{}, spacing.table->find(U'\u2026').glyph != 0 ? 1 : 3};
        mark.dot.style = style;
        mark.dot.flags = Item::starts_cluster | Item::ellipsis;
        spacing.fill(mark.dot, mark.dots == 1 ? U'\u2026' : U'.');
        return mark;
    }

    GLYPHCACHE_NOINLINE Item shown_hyphen(Item item) {
        item.flags = Item::starts_cluster;
        Spacing(fonts_, layout_.styles[item.style]).fill(item, '-');
        return item;
    }

private:
    static bool is_boundary(const Item& item) {
        return (item.flags & (Item::starts_cluster | Item::inside_ligature)) == Item::starts_cluster;
    }

    void note_opportunity(std::size_t index, LinePen pen, LineEnd& opportunity) {
        const Item& before = layout_.items[index - 1];
        if (GLYPHCACHE_UNLIKELY(before.is(Item::soft_hyphen))) {
            Item hyphen = shown_hyphen(before);
            place(hyphen, pen);
            if (!fits(pen.furthest)) return;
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
    bool tight_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

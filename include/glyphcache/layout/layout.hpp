// A text once it is laid out: what measuring, drawing and editing all read.
#pragma once

#include "../api/text_layout.hpp"
#include "styles.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A glyph, or a character that shows nothing but has a place. Items are in logical order.
struct Item {
    enum Flag : std::uint32_t {
        continues_cluster = 1U << 27,
        inside_ligature = 1U << 28, ///< a place for the caret, whose glyph is an earlier item's
        tab = 1U << 29,
        soft_hyphen = 1U << 30,
        ellipsis = 1U << 31,
    };
    static_assert(limits::text_units < continues_cluster);

    /// Set in `glyph` if the layout has a Nudge for it. That puts it past every table of quads, so the drawing kernel
    /// passes it on with no test of its own.
    static constexpr std::uint32_t nudged = 1U << 31;

    /// Its pen, in logical pixels from its line's `origin`. Sums of doubles are exact here, so every way of adding a
    /// line up agrees. It is kept as two words, which saves an item four bytes of padding.
    [[nodiscard]] double x() const { return bit_cast<double>(x_bits); }
    void set_x(double value) { std::memcpy(x_bits, &value, sizeof value); }

    [[nodiscard]] CharacterId character() const { return glyph & ~nudged; }
    [[nodiscard]] bool visible() const { return glyph != no_character; }
    [[nodiscard]] std::uint32_t offset() const { return place & (continues_cluster - 1); }
    [[nodiscard]] bool is(Flag flag) const { return (place & flag) != 0; }
    /// Whether a line may end before it, if it must.
    [[nodiscard]] bool is_boundary() const { return (place & (continues_cluster | inside_ligature)) == 0; }
    /// Whether it takes room at the start of a line.
    [[nodiscard]] bool begins_line() const { return visible() || is(tab); }

    [[nodiscard]] double width(const Spacing& spacing) const {
        return is(tab) ? double{bit_cast<float>(advance)} : spacing.pixels(advance);
    }
    void set_tab_width(double pixels) { advance = bit_cast<Em>(static_cast<float>(pixels)); }

    std::uint32_t x_bits[2];
    std::uint32_t glyph; ///< a CharacterId in its style's table
    std::uint32_t place; ///< its offset in the text, and flags
    Em advance;
};

/// Moves one item's glyph from its pen. Few have one.
struct Nudge {
    std::uint32_t item;
    Point shift;
};

/// A span, or the text between two.
struct StyleRun {
    static constexpr std::uint32_t open = ~0U;
    std::uint32_t text_end;
    std::uint32_t end_item; ///< `open` until the layout has passed it
    std::uint32_t style;
    std::uint32_t span; ///< counted from 1; 0 between spans
    Colour colour;
};

struct Line {
    std::uint32_t first_item = 0;
    std::uint32_t end_item = 0;
    std::uint32_t text_begin = 0;
    std::uint32_t text_end = 0;      ///< before any line end
    std::uint32_t first_cluster = 0; ///< counting line ends too
    bool wrapped = false;            ///< its paragraph goes on in the next line
    bool ends_hanging = false;       ///< it wraps after a space
    bool breaks_word = false;        ///< it wraps where no rule allows that
    bool right_to_left = false;      ///< of its paragraph
    float indent = 0;                ///< beside `left` and `width`, on the side where it starts
    double origin = 0;               ///< what to add to an item's x
    double left = 0;
    double width = 0;
    double top = 0;
    LineBox box;

    [[nodiscard]] double baseline() const { return top + box.above; }
    /// These two include its indent, as the text's metrics do.
    [[nodiscard]] double outer_left() const { return right_to_left ? left : left - double{indent}; }
    [[nodiscard]] double outer_width() const { return width + double{indent}; }
};

struct Extent {
    double left = 1e300;
    double right = -1e300;

    void add(double from, double to) {
        left = lesser(left, lesser(from, to));
        right = greater(right, greater(from, to));
    }
};

/// The index of the last element for which `is_reached` holds, or 0. It must hold for none after one that fails.
template <class T, class TestFn> std::size_t last_reached(const Vector<T>& elements, TestFn is_reached) {
    std::size_t index = 0;
    for (std::size_t count = elements.size(); count > 1; count -= count / 2) {
        if (is_reached(elements[index + count / 2])) index += count / 2;
    }
    return index;
}

struct Layout {
    GLYPHCACHE_COLD explicit Layout(const Allocator& allocator)
        : items(allocator), nudges(allocator), levels(allocator), lines(allocator), runs(allocator), styles(allocator) {
    }

    /// Whether its characters still mean what they meant.
    [[nodiscard]] bool is_current(const Registry& fonts) const {
        if (fonts.identity() != fonts_identity) return false;
        for (std::size_t index = 0; fonts.revision() != fonts_revision && index < styles.size(); ++index) {
            if (!fonts.unchanged_since(styles[index].values.font, fonts_revision)) return false;
        }
        return true;
    }

    [[nodiscard]] bool has_fields() const { return (layers & field_layers) != 0; }

    [[nodiscard]] std::size_t run_at(std::size_t item) const {
        if (GLYPHCACHE_LIKELY(item < runs[0].end_item)) return 0;
        return 1 + last_reached(runs, [&](const StyleRun& run) { return run.end_item <= item; });
    }
    [[nodiscard]] const ResolvedStyle& style_at(std::size_t item) const { return styles[runs[run_at(item)].style]; }

    /// The whole text's style plays no part.
    [[nodiscard]] Ruby ruby_of(std::size_t run) const {
        return runs[run].style != 0 ? styles[runs[run].style].values.flow.ruby : Ruby::none;
    }
    [[nodiscard]] bool is_in_reading(std::size_t item) const { return ruby_of(run_at(item)) == Ruby::reading; }

    [[nodiscard]] double right_of(std::size_t item) const {
        return items[item].x() + items[item].width(style_at(item).spacing);
    }
    /// Whether it may lie past the end of a wrapped line.
    [[nodiscard]] bool hangs(std::size_t index) const {
        const Item& item = items[index];
        return item.visible() ? (*style_at(index).characters)[item.character()].hangs()
                              : !item.is(Item::inside_ligature);
    }
    /// Odd is right to left.
    [[nodiscard]] std::uint8_t level_of(std::size_t item) const {
        return item < levels.size() ? levels[item] : std::uint8_t{0};
    }

    [[nodiscard]] Point shift_of(std::size_t item) const {
        if ((items[item].glyph & Item::nudged) == 0) return {};
        return nudges[last_reached(nudges, [&](const Nudge& nudge) { return nudge.item <= item; })].shift;
    }
    /// Later items that have been nudged are taken for its marks, and move with it.
    GLYPHCACHE_NOINLINE void nudge(std::size_t item, Point by) {
        if (by == Point()) return;
        if ((items[item].glyph & Item::nudged) == 0) {
            Nudge* added = &nudges.push_back({static_cast<std::uint32_t>(item), {}});
            for (; added != nudges.begin() && added[-1].item > item; --added) std::swap(added[-1], *added);
        }
        items[item].glyph |= Item::nudged;
        for (std::size_t at = nudges.size(); at > 0 && nudges[at - 1].item >= item; --at) {
            Point& shift = nudges[at - 1].shift;
            shift = {shift.x + by.x, shift.y + by.y};
            longest_nudge = greater(longest_nudge, double{magnitude(shift.x) + magnitude(shift.y)});
        }
    }

    GLYPHCACHE_COLD void truncate_items(std::size_t count) {
        items.truncate(count);
        levels.truncate(lesser(levels.size(), count));
        while (!nudges.empty() && nudges.back().item >= count) nudges.pop_back();
    }

    /// Items past those of the last line are stand-ins: the letters of ligatures as glyphs of their own, for a
    /// typewriter that stops inside one. Returns the first at or past an offset.
    [[nodiscard]] GLYPHCACHE_COLD std::size_t first_stand_in(std::size_t offset) const {
        return 1 + last_reached(items, [&](const Item& item) {
                   return &item < items.data() + lines.back().end_item || item.offset() < offset;
               });
    }
    /// Whether it holds glyphs that the user has placed, on one line that has no box and no text.
    [[nodiscard]] bool is_placed_run() const { return !items.empty() && lines[0].text_end == 0 && lines.size() == 1; }

    /// No ink lies further than this from its item's pen.
    [[nodiscard]] double reach() const { return style_reach + longest_nudge; }

    [[nodiscard]] std::size_t memory() const {
        return items.memory() + nudges.memory() + levels.memory() + lines.memory() + runs.memory() + styles.memory();
    }

    /// It is then not current.
    GLYPHCACHE_COLD void release_memory() { *this = Layout(items.allocator()); }

    Vector<Item> items;
    Vector<Nudge> nudges;
    Vector<std::uint8_t> levels; ///< by item; empty without a shaper
    Vector<Line> lines;
    Vector<StyleRun> runs;        ///< the last is always open
    Vector<ResolvedStyle> styles; ///< the whole text's comes first
    TextMetrics metrics;
    std::size_t clusters = 0;
    double style_reach = 0;
    double longest_nudge = 0;
    double tallest = 0;               ///< the most that any style asks above the baseline
    unsigned layers = 0;              ///< a bit for each Layer that some style paints
    std::uint64_t fonts_identity = 0; ///< 0 until it is whole
    std::uint64_t fonts_revision = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Finds where a line ends: at the last break opportunity that fits, or between clusters if there is none.
#pragma once

#include "../core/line_breaks.hpp"
#include "composition.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Widths are compared as the floats that users see, so that wrapping at a measured width gives the same lines.
inline bool fits_line(double width, float wrap) { return wrap == 0 || static_cast<float>(width) <= wrap; }

/// It finds the overflow from the pens, and asks for break opportunities only near there.
class LineFitter {
public:
    explicit LineFitter(const Allocator& allocator) : properties_(allocator), offsets_(allocator), breaks_(allocator) {}

    void begin_paragraph(std::size_t first_item, std::size_t offset) {
        tab_shift_ = 0;
        shifted_ = first_item;
        line_offset_ = offset;
        begin_line(first_item, offset);
    }

    void begin_line(std::size_t first_item, std::size_t offset) {
        first_ = next_ = first_item;
        first_shown_ = overflowed_ = none;
        earlier_offset_ = std::exchange(line_offset_, offset);
    }

    /// Gives the number of items if all of them fit, and then goes on from there when there are more.
    LineEnd fit(Composition& work) {
        Layout& layout = work.layout;
        const float wrap = work.base().values.wrap;
        while (next_ < layout.items.size()) {
            const StyleRun& run = layout.runs[layout.run_at(next_)];
            const Spacing spacing = layout.styles[run.style].spacing;
            for (const std::size_t end = lesser<std::size_t>(run.end_item, layout.items.size()); next_ < end; ++next_) {
                if (first_shown_ == none || overflowed_ != none || work.has_tabs)
                    settle(work, next_);
                else if ((next_ = skip_fitting(layout.items.data(), end, spacing, wrap)) == end)
                    break;
                const Item& item = layout.items[next_];
                if ((overflowed_ == none && fits_line(item.x() - origin_ + item.width(spacing), wrap)) ||
                    first_shown_ == none || layout.hangs(next_))
                    continue;
                // The line's first cluster stays, even if it overflows.
                const std::size_t searched = overflowed_ != none ? overflowed_ : first_shown_;
                overflowed_ = next_;
                std::size_t cluster = next_;
                while (cluster > searched && !layout.items[cluster].is_boundary()) --cluster;
                if (cluster == searched) continue;
                if (!work.asks_joints) return last_opportunity(work, cluster);
                const LineEnd found = work.composer->end_line({searched, cluster, origin_});
                if (found.item != searched) return found;
            }
        }
        return {layout.items.size(), false};
    }

    /// The glyph that a soft hyphen becomes at the end of a line.
    static Item shown_hyphen(const Layout& layout, std::size_t index) {
        const ResolvedStyle& style = layout.style_at(index);
        Item item = layout.items[index];
        item.glyph = style.characters->id_of('-');
        item.advance = (*style.characters)[item.glyph].advance;
        item.place = item.offset();
        if (index == 0 || !layout.items[index - 1].is(Item::tab)) item.set_x(item.x() + style.spacing.letter_spacing);
        return item;
    }

    /// Whether a soft hyphen can show, on a line whose width counts from `origin`.
    static bool hyphen_fits(const Composition& work, std::size_t index, double origin) {
        const Item hyphen = shown_hyphen(work.layout, index);
        return fits_line(hyphen.x() - origin + hyphen.width(work.layout.style_at(index).spacing),
                         work.base().values.wrap);
    }

    [[nodiscard]] std::size_t memory() const { return properties_.memory() + offsets_.memory() + breaks_.memory(); }
    void release_memory() { *this = LineFitter(breaks_.allocator()); }

private:
    static constexpr std::size_t none = ~std::size_t{0};

    [[nodiscard]] std::size_t skip_fitting(const Item* items, std::size_t end, const Spacing& spacing,
                                           float wrap) const {
        std::size_t index = next_;
        while (index < end &&
               static_cast<float>(items[index].x() - origin_ + spacing.pixels(items[index].advance)) <= wrap)
            ++index;
        return index;
    }

    /// Notes where the line begins, and gives a tab its width. That moves all later items, each when it is reached.
    GLYPHCACHE_INLINE void settle(Composition& work, std::size_t index) {
        Vector<Item>& items = work.layout.items;
        Item& item = items[index];
        if (index >= shifted_) {
            item.set_x(item.x() + tab_shift_);
            shifted_ = index + 1;
        }
        if (first_shown_ == none && item.begins_line()) {
            first_shown_ = index;
            origin_ = item.x() - double{work.indent};
        }
        if (GLYPHCACHE_LIKELY(!item.is(Item::tab))) return;
        const double width = work.next_tab_stop(item.x() - origin_) - (item.x() - origin_);
        const double growth = width - item.width({});
        item.set_tab_width(width);
        tab_shift_ += growth;
        for (std::size_t later = index + 1; later < shifted_; ++later) items[later].set_x(items[later].x() + growth);
    }

    /// `cluster` is the first that overflows.
    LineEnd last_opportunity(Composition& work, std::size_t cluster) {
        const Layout& layout = work.layout;
        for (std::size_t index = cluster; index > first_shown_;) {
            const std::size_t restart = restart_before(work, index);
            std::size_t character =
                find_breaks(work, restart == first_ ? earlier_offset_ : layout.items[restart].offset(),
                            layout.items[index].offset());
            for (; index > greater(restart, first_shown_); --index) {
                const Item& item = layout.items[index];
                while (offsets_[character] > item.offset()) --character;
                if (breaks_[character] == Break::prohibited || !item.is_boundary()) continue;
                if (!layout.items[index - 1].is(Item::soft_hyphen)) return {index, false};
                if (hyphen_fits(work, index - 1, origin_)) return {index, true};
            }
        }
        return {cluster, false, true};
    }

    /// An item about a word back at which the rules can start afresh, or else the line's first.
    [[nodiscard]] std::size_t restart_before(const Composition& work, std::size_t index) const {
        constexpr std::size_t word = 8;
        for (index -= lesser(word, index - first_); index > first_; --index) {
            std::size_t offset = work.layout.items[index].offset();
            CharacterTable& table = *work.base().characters;
            if (restarts_line_breaks(table.properties(work.text.next(offset)))) break;
        }
        return index;
    }

    /// Finds the breaks before the characters from one offset to another, and returns the index of that last one.
    std::size_t find_breaks(const Composition& work, std::size_t from, std::size_t last) {
        CharacterTable& table = *work.base().characters;
        properties_.clear();
        offsets_.clear();
        for (int ahead = 0; from < work.text.size() && ahead < line_break_lookahead;) {
            const std::size_t offset = from;
            const char32_t codepoint = work.text.next(from);
            if (ends_line(codepoint)) break;
            const CharProperties properties = properties_.push_back(table.properties(codepoint));
            if (offset <= last)
                offsets_.push_back(static_cast<std::uint32_t>(offset));
            else
                ahead += !is_skipped_by_line_breaks(properties);
        }
        breaks_.resize_unwritten(properties_.size());
        find_line_breaks(properties_, breaks_);
        return offsets_.size() - 1;
    }

    std::size_t first_ = 0;          // items
    std::size_t next_ = 0;           // the first that has not been looked at
    std::size_t first_shown_ = none; // the first that takes room
    std::size_t overflowed_ = none;  // the last that was found not to fit
    std::size_t shifted_ = 0;        // the first whose x lacks tab_shift_
    double origin_ = 0;              // the x of first_shown_, less the indent
    double tab_shift_ = 0;
    std::size_t line_offset_ = 0;
    std::size_t earlier_offset_ =
        0; // of the line before, which is context enough where no character restarts the rules
    Vector<CharProperties> properties_;
    Vector<std::uint32_t> offsets_;
    Vector<Break> breaks_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

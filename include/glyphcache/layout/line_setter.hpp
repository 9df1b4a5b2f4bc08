// Step 3 of layout: cuts a paragraph's items into lines, and gives each line its place.
#pragma once

#include "ellipsis.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Where a line of this width begins.
inline double alignment_shift(const StyleValues& style, double width, bool right_to_left = false) {
    const double spare = double{style.wrap} - width;
    if (GLYPHCACHE_UNLIKELY(style.align > Align::right))
        return (style.align == Align::end) != right_to_left ? spare : 0;
    return style.align == Align::left ? 0 : style.align == Align::centre ? spare / 2 : spare;
}

/// Where the top of a text lies.
inline double anchor_shift(Anchor anchor, double first_baseline, double height) {
    return anchor == Anchor::top        ? 0
           : anchor == Anchor::baseline ? -first_baseline
           : anchor == Anchor::middle   ? -height / 2
                                        : -height;
}

/// Of lines that all have the style's alignment. `first_baseline` counts from their top.
inline TextMetrics metrics_of_lines(const StyleValues& style, std::size_t count, double width, double height,
                                    double first_baseline) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    const double left = alignment_shift(style, width);
    const double top = anchor_shift(style.anchor, first_baseline, height);
    const Box box{narrow(left), narrow(top), narrow(left + width), narrow(top + height)};
    return {narrow(width), narrow(height), count, box, narrow(top + first_baseline)};
}

class LineSetter {
public:
    /// Without `keeps_lines`, only the metrics are wanted.
    LineSetter(Composition& work, LineFitter& fitter, bool keeps_lines, double top)
        : work_(work), layout_(work.layout), style_(work.base().values), fitter_(fitter), keeps_lines_(keeps_lines),
          top_(top) {
        for (const ResolvedStyle& style : layout_.styles) {
            steps_back_ |= style.spacing.letter_spacing < 0;
            may_be_raised_ |= style.characters->raises_lines();
        }
    }

    void begin_paragraph() {
        first_ = layout_.items.size();
        text_begin_ = work_.paragraph.begin;
        if (style_.wrap > 0) fitter_.begin_paragraph(first_, text_begin_);
    }

    /// Sets the lines that are known to be whole: all of them, once the paragraph has `ended`.
    GLYPHCACHE_NOINLINE void set_lines(bool ended) {
        Vector<Item>& items = layout_.items;
        for (bool wrapped = true; wrapped && !is_full();) {
            const LineEnd found = style_.wrap > 0 ? style_.code.fit_line(*this) : LineEnd{items.size(), false};
            wrapped = found.item != items.size();
            if (!wrapped && !ended) return;
            Line line;
            line.first_item = static_cast<std::uint32_t>(first_);
            line.end_item = static_cast<std::uint32_t>(found.item);
            line.text_begin = static_cast<std::uint32_t>(text_begin_);
            line.text_end = wrapped ? items[found.item].offset() : static_cast<std::uint32_t>(work_.paragraph.end);
            line.wrapped = wrapped;
            line.breaks_word = found.breaks_word;
            const bool is_last_allowed = count_ + 1 == static_cast<std::size_t>(style_.max_lines);
            truncated_ = is_last_allowed && (wrapped || work_.paragraph.next < work_.text.size());
            if (truncated_ && style_.ellipsis)
                style_.code.end_with_ellipsis(*this, line);
            else if (found.hyphen)
                items[found.item - 1] = LineFitter::shown_hyphen(layout_, found.item - 1);
            finish_line(line, [](Line&, double) {});
            place(line);
            first_ = found.item;
            text_begin_ = line.text_end;
            if (wrapped) fitter_.begin_line(first_, text_begin_);
            if (is_last_allowed && line.end_item != items.size()) layout_.truncate_items(line.end_item);
            layout_.clusters += !wrapped && !is_last_allowed && !work_.paragraph.is_last();
        }
    }

    /// For a line whose end has been chosen. `order` is as an OrderLine.
    template <class OrderFn> GLYPHCACHE_INLINE void finish_line(Line& line, OrderFn order) {
        if (GLYPHCACHE_UNLIKELY(work_.composer)) return work_.composer->finish_line(*this, line, order);
        const double reach = measure(line);
        order(line, reach - line.width);
    }

    /// Gives the line its origin and its width, and returns how far its last item reaches.
    double measure(Line& line) {
        if (line.first_item == line.end_item) return 0;
        Item* const items = layout_.items.data();
        // The first glyph of a wrapped line loses its kerning and letter spacing.
        if (line.text_begin != work_.paragraph.begin) {
            std::size_t shown = line.first_item;
            while (shown + 1 < line.end_item && !items[shown].begins_line()) ++shown;
            for (std::size_t index = line.first_item; index < shown; ++index) items[index].set_x(items[shown].x());
            line.origin = double{work_.indent} - items[shown].x();
        }
        const double end = layout_.right_of(line.end_item - 1) + line.origin;
        line.width = greater(end, 0.0);
        if (line.wrapped || !fits_line(end, style_.wrap) || steps_back_) measure_without_hanging(line, end);
        return end;
    }

    /// For a line that has been measured, and whose items are in visual order.
    void add_shaped(Line line) {
        const bool is_last_allowed = lines_left() == 1;
        truncated_ =
            is_last_allowed && (line.text_end < work_.paragraph.end || work_.paragraph.next < work_.text.size());
        place(line);
        layout_.clusters += !line.wrapped && !is_last_allowed && !work_.paragraph.is_last();
    }

    void leave_room(double height) { top_ += vertical_step(on_sharp_pixels(style_, height)); }

    /// Passes over an unwrapped line that nobody will see, in a text whose lines are all as high.
    void skip_line() { stack(fitted(work_.base().box)); }

    /// For unwrapped lines in the text's own style, when only the metrics are wanted.
    void count_lines(std::size_t count, double widest) {
        widest_ = greater(widest_, widest);
        if (count != 0) stack(fitted(work_.base().box), count);
    }

    /// Whether the style allows no more lines.
    [[nodiscard]] bool is_full() const {
        return style_.max_lines != 0 && count_ == static_cast<std::size_t>(style_.max_lines);
    }
    /// How many more the style allows; 0 if it has no limit.
    [[nodiscard]] std::size_t lines_left() const {
        return style_.max_lines != 0 ? static_cast<std::size_t>(style_.max_lines) - count_ : 0;
    }
    /// Whether some style of the text has negative letter spacing.
    [[nodiscard]] bool steps_back() const { return steps_back_; }
    /// Of the next line, before the anchor moves it.
    [[nodiscard]] double top() const { return top_; }

    /// Moves the lines to the anchor, and sums them up.
    void finish() {
        const double top = anchor_shift(style_.anchor, first_baseline_, bottom_);
        for (std::size_t index = 0; top != 0 && index < layout_.lines.size(); ++index) layout_.lines[index].top += top;
        TextMetrics& metrics = layout_.metrics = metrics_of_lines(style_, count_, widest_, bottom_, first_baseline_);
        if (style_.align > Align::right && across_.left <= across_.right) {
            metrics.box.left = static_cast<float>(across_.left);
            metrics.box.right = static_cast<float>(across_.right);
        }
        metrics.truncated = truncated_;
        metrics.word_broken = word_broken_;
    }

    // The features that a style installs; see StyleCode.
    LineEnd fit() { return fitter_.fit(work_); }
    void add_ellipsis_to(Line& line) { add_ellipsis(work_, line); }

private:
    void place(Line& line) {
        const double left = alignment_shift(style_, line.outer_width(), line.right_to_left);
        line.left = line.right_to_left ? left : left + double{line.indent};
        if (GLYPHCACHE_UNLIKELY(work_.composer)) {
            across_.add(left, left + line.outer_width());
            work_.indent = style_.flow.hanging_indent;
        }
        line.origin += line.left;
        line.top = top_;
        line.box = fitted(box_of(line));
        widest_ = greater(widest_, line.outer_width());
        word_broken_ |= line.breaks_word;
        stack(line.box);
        if (!keeps_lines_) return;
        // A background is as high as its line, whatever the size of its own span.
        if (GLYPHCACHE_UNLIKELY((layout_.layers & 1U << background_layer) != 0))
            layout_.style_reach = greater(layout_.style_reach, greater(line.box.above, line.box.below));
        line.first_cluster = static_cast<std::uint32_t>(layout_.clusters);
        layout_.clusters += line.end_item - line.first_item;
        for (std::size_t index = line.first_item; work_.has_long_clusters && index < line.end_item; ++index)
            layout_.clusters -= layout_.items[index].is(Item::continues_cluster);
        layout_.lines.push_back(line);
    }

    [[nodiscard]] LineBox fitted(LineBox box) const {
        if (GLYPHCACHE_LIKELY(!style_.emphasis.sharp)) return box;
        const double above = on_sharp_pixels(style_, box.above);
        return {above, on_sharp_pixels(style_, box.height()) - above};
    }

    void stack(LineBox box, std::size_t count = 1) {
        if (std::exchange(count_, count_ + count) == 0) first_baseline_ = box.above;
        const double pitch = vertical_step(on_sharp_pixels(style_, box.height() * double{style_.line_spacing}));
        if (count > 1) top_ += pitch * static_cast<double>(count - 1);
        bottom_ = greater(bottom_, top_ + box.height());
        top_ += pitch;
    }

    /// Negative letter spacing can take the pen back, and the line must then hold all that it passed.
    GLYPHCACHE_NOINLINE void measure_without_hanging(Line& line, double end) const {
        std::size_t index = line.end_item;
        while (index > line.first_item && layout_.hangs(index - 1)) --index;
        if (line.wrapped || !fits_line(end, style_.wrap))
            line.width = index > line.first_item ? greater(layout_.right_of(index - 1) + line.origin, 0.0) : 0;
        for (; steps_back_ && index > line.first_item; --index) {
            const double right = layout_.right_of(index - 1) + line.origin;
            if (right > line.width && !layout_.hangs(index - 1)) line.width = right;
        }
        index = line.end_item - 1;
        while (index > line.first_item && layout_.items[index].is(Item::continues_cluster)) --index;
        line.ends_hanging = line.wrapped && layout_.hangs(index);
    }

    [[nodiscard]] LineBox box_of(const Line& line) const {
        LineBox box = GLYPHCACHE_UNLIKELY(may_be_raised_) ? raised_box(line) : work_.base().box;
        if (layout_.styles.size() == 1) return box;
        for (std::size_t run = layout_.run_at(line.first_item), item = line.first_item; item < line.end_item; ++run) {
            if (std::exchange(item, layout_.runs[run].end_item) == layout_.runs[run].end_item) continue;
            box.hold(layout_.styles[layout_.runs[run].style].box);
        }
        return box;
    }

    /// The text's own box, grown by the fallbacks that raise their line.
    [[nodiscard]] GLYPHCACHE_NOINLINE LineBox raised_box(const Line& line) const {
        LineBox box = work_.base().box;
        for (std::size_t item = line.first_item; item < line.end_item; ++item) {
            const ResolvedStyle& style = layout_.style_at(item);
            const ChainLink& link = style.characters->link_of((*style.characters)[layout_.items[item].character()]);
            if (link.raises_line) box.hold(LineBox::of(*link.face, style.values.size).raised(style.rise()));
        }
        return box;
    }

    Composition& work_;
    Layout& layout_;
    const StyleValues& style_;
    LineFitter& fitter_;
    bool keeps_lines_;
    bool steps_back_ = false;
    bool may_be_raised_ = false;
    bool truncated_ = false;
    bool word_broken_ = false;
    std::size_t first_ = 0; // the next line's first item
    std::size_t text_begin_ = 0;
    std::size_t count_ = 0;
    double top_;
    double bottom_ = 0;
    double widest_ = 0;
    Extent across_; // of all lines, if there is a composer
    double first_baseline_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Finds where a shaped line ends. Its glyphs depend on where that is, so each end that is tried is shaped and measured.
#pragma once

#include "../ellipsis.hpp"
#include "shaped_line.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// It keeps to the rules of LineFitter. Only a little more than a line is shaped at a time, so the time is linear.
class ShapedFitter {
public:
    ShapedFitter(Composition& work, Passage& passage, ShapedLine& line)
        : work_(work), layout_(work.layout), passage_(passage), line_(line), wrap_(work.base().values.wrap) {}

    /// Shapes the line to its paragraph's end, or until it is well past a width. Returns the letter before which it
    /// must end at the latest, which is its end if all fits.
    Result<std::size_t> fill(float width) {
        const std::size_t start = passage_[line_.first_letter()].offset;
        const double guess = 2.5 * double{width} / double{work_.base().values.size};
        std::size_t units = expected_units_ != 0 ? expected_units_ : static_cast<std::size_t>(lesser(guess, 1e9));
        for (units += units / 4 + 2 * margin;; units *= 2) {
            GLYPHCACHE_TRY(line_.end_at(work_, passage_.reach(work_, start + units)));
            const std::size_t overflow = find_overflow(width);
            if (passage_[line_.end_letter()].offset != work_.paragraph.end && overflow + margin > line_.end_letter())
                continue;
            expected_units_ = passage_[overflow].offset - start;
            return overflow;
        }
    }

    /// Ends the line at the last break opportunity that fits, or between clusters if there is none and that is allowed.
    Result<void> wrap() {
        breaks_word_ = false;
        const Result<std::size_t> overflow = fill(wrap_);
        GLYPHCACHE_TRY(overflow);
        if (*overflow == line_.end_letter()) return {};
        const std::size_t first_shown = letter_of(first_shown_item());
        for (std::size_t end = last_hope(*overflow); end > first_shown; --end) {
            if (joint_before(end) != Joint::open) continue;
            GLYPHCACHE_TRY(line_.end_at(work_, end));
            const std::size_t excess = find_overflow(wrap_);
            if (excess == end && show_hyphen(wrap_)) return {};
            if (excess != end) end = lesser(end, last_hope(excess) + 1);
        }
        for (std::size_t end = *overflow;; end = find_overflow(wrap_)) {
            while (end > first_shown && joint_before(end) == Joint::held) --end;
            if (end == first_shown) return overflow_to_opening(first_shown);
            GLYPHCACHE_TRY(line_.end_at(work_, end));
            breaks_word_ = find_overflow(wrap_) == end;
            if (breaks_word_) return {};
        }
    }

    /// Of the last call of wrap().
    [[nodiscard]] bool breaks_word() const { return breaks_word_; }

    /// Ends the line with as many clusters as leave room for an ellipsis.
    Result<void> make_room_for_ellipsis() {
        if (wrap_ > 0) GLYPHCACHE_TRY(fill(wrap_));
        for (;;) {
            const std::size_t end = fit_before_ellipsis(work_, line_.first_item());
            if (end == layout_.items.size()) return {};
            GLYPHCACHE_TRY(line_.end_at(work_, letter_of(end)));
        }
    }

private:
    /// The last letters that were shaped may look otherwise once more follow.
    static constexpr std::size_t margin = 8;

    [[nodiscard]] Joint joint_before(std::size_t letter) const {
        if (!passage_[letter].starts_cluster) return Joint::held;
        if (work_.asks_joints) return work_.composer->joint_at(passage_[letter].offset);
        return passage_.may_break_before(letter) ? Joint::open : Joint::cuttable;
    }

    /// Ends a line that cannot be cut at the first opening after a letter.
    Result<void> overflow_to_opening(std::size_t letter) {
        do letter = passage_.reach(work_, passage_[letter].offset + 1);
        while (passage_[letter].offset != work_.paragraph.end && joint_before(letter) != Joint::open);
        GLYPHCACHE_TRY(line_.end_at(work_, letter));
        if (passage_[letter].offset != work_.paragraph.end) show_hyphen(0);
        return {};
    }

    [[nodiscard]] std::size_t letter_of(std::size_t item) const {
        return item < layout_.items.size() ? passage_.letter_at(layout_.items[item].offset()) : line_.end_letter();
    }

    [[nodiscard]] std::size_t first_shown_item() const {
        std::size_t item = line_.first_item();
        while (item < layout_.items.size() && !layout_.items[item].begins_line()) ++item;
        return item;
    }

    /// The first letter of the first cluster or ligature that overflows, or the line's end. Its first cluster stays.
    [[nodiscard]] std::size_t find_overflow(float width) const {
        const std::size_t first_shown = first_shown_item();
        std::size_t boundary = first_shown;
        bool overflows = false;
        for (std::size_t item = first_shown; item < layout_.items.size(); ++item) {
            if (layout_.items[item].is_boundary()) boundary = item;
            if ((!overflows && fits_line(layout_.right_of(item), width)) || layout_.hangs(item)) continue;
            if (boundary != first_shown) return letter_of(boundary);
            overflows = true;
        }
        return line_.end_letter();
    }

    /// What overflows may be narrower at the end of a line, as a part of a ligature is, so the search starts after it.
    [[nodiscard]] std::size_t last_hope(std::size_t overflow) const {
        std::size_t item = layout_.items.size();
        while (layout_.items[item - 1].offset() > passage_[overflow].offset) --item;
        while (item < layout_.items.size() && (!layout_.items[item].is_boundary() || layout_.hangs(item))) ++item;
        const std::size_t letter = letter_of(item);
        return passage_[letter].offset == work_.paragraph.end ? letter - 1 : letter;
    }

    /// Shows a soft hyphen that ends the line. False if there is no room for it within a wrap width.
    bool show_hyphen(float width) {
        const std::size_t last = layout_.items.size() - 1;
        if (!layout_.items[last].is(Item::soft_hyphen)) return true;
        const Item hyphen = LineFitter::shown_hyphen(layout_, last);
        if (!fits_line(hyphen.x() + hyphen.width(layout_.style_at(last).spacing), width)) return false;
        layout_.items[last] = hyphen;
        return true;
    }

    Composition& work_;
    Layout& layout_;
    Passage& passage_;
    ShapedLine& line_;
    float wrap_;
    bool breaks_word_ = false;
    std::size_t expected_units_ = 0; // those of the line before
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

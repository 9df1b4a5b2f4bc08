// Widens a line to its measure, and a base or a reading to the room of its pair.
#pragma once

#include "joints.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Ideographs, kana and their punctuation, between which justified text takes room (CSS Text 3, section 7.4).
inline bool is_set_apart(CharProperties character) {
    return character.east_asian() && !character.emoji_presentation() && !is_hangul(character);
}

/// Whether its script has words, but writes no spaces between them.
inline bool is_written_unspaced(CharProperties character) {
    constexpr std::uint8_t scripts[] = {script_number("Thai"), script_number("Laoo"), script_number("Khmr"),
                                        script_number("Mymr")};
    bool found = false;
    for (const std::uint8_t script : scripts) found |= character.script == script;
    return found;
}

/// The places between some items that can take room, and the sharing out of it. Pens must rise with the items.
class Gaps {
public:
    Gaps(Composition& work, ComposerMemory& memory) : work_(work), layout_(work.layout), before_(memory.gaps) {}

    /// Widens a line that is still in logical order by up to `spare`.
    void justify(Line& line, double spare, Joints& joints) {
        find_in_line(line, joints);
        if (before_.empty() || spare <= 0) return;
        const double share = spare / static_cast<double>(before_.size());
        double shift = 0;
        for (std::size_t gap = 0; gap < before_.size(); ++gap) {
            const double earlier = std::exchange(shift, on_grid(share * static_cast<double>(gap + 1)));
            widen_space(before_[gap] - 1, shift - earlier);
            move(before_[gap], gap + 1 < before_.size() ? before_[gap + 1] : line.end_item, shift);
        }
        line.width += shift;
    }

    /// Centres items in some room. Ideographs and kana share it out, with half a share at each end, as in CSS's
    /// `ruby-align: space-around`.
    void spread(std::size_t first, std::size_t end, Extent room) {
        const Extent own = extent_of(first, end);
        find_among_ideographs(first, end);
        const double share =
            ((room.right - room.left) - (own.right - own.left)) / static_cast<double>(before_.size() + 1);
        for (std::size_t gap = 0; gap <= before_.size(); ++gap) {
            move(gap == 0 ? first : before_[gap - 1], gap < before_.size() ? before_[gap] : end,
                 room.left - own.left + on_grid(share * (static_cast<double>(gap) + 0.5)));
        }
    }

    [[nodiscard]] Extent extent_of(std::size_t first, std::size_t end) const {
        Extent extent;
        for (; first < end; ++first) extent.add(layout_.items[first].x(), layout_.right_of(first));
        return extent;
    }

private:
    /// The two spaces, and Ethiopic's word separator.
    static bool parts_words(char32_t codepoint) { return codepoint == ' ' || codepoint == 0xA0 || codepoint == 0x1361; }

    [[nodiscard]] char32_t codepoint_of(std::size_t item) const {
        std::size_t offset = layout_.items[item].offset();
        return work_.text.next(offset);
    }
    [[nodiscard]] CharProperties properties_of_item(std::size_t item) const {
        return work_.base().characters->properties(codepoint_of(item));
    }

    /// Only what follows the last tab can move, and spaces at either end stay as they are.
    void find_in_line(const Line& line, Joints& joints) {
        before_.clear();
        std::size_t end = line.end_item;
        while (end > line.first_item && layout_.hangs(end - 1)) --end;
        std::size_t left = end;
        while (left > line.first_item && !layout_.items[left - 1].is(Item::tab)) --left;
        while (left < end && layout_.hangs(left)) ++left;
        if (left == end) return;
        char32_t previous = codepoint_of(left);
        for (std::size_t item = left + 1; item < end; ++item) {
            if (!layout_.items[item].is_boundary() || !layout_.items[item].visible()) continue;
            if (work_.has_ruby && layout_.is_in_reading(item)) continue;
            const char32_t codepoint = codepoint_of(item);
            if (takes_room(std::exchange(previous, codepoint), codepoint, item, joints) &&
                !are_paired(layout_, layout_.run_at(left), layout_.run_at(item)))
                before_.push_back(static_cast<std::uint32_t>(item));
            left = item;
        }
    }

    /// Between two characters, of which the second is the item's.
    bool takes_room(char32_t left, char32_t right, std::size_t item, Joints& joints) const {
        constexpr char32_t first_of_thai = 0xE00; // nothing earlier is set apart or written unspaced
        if (parts_words(left)) return true;
        if (greater(left, right) < first_of_thai || parts_words(right)) return false;
        const CharProperties before = work_.base().characters->properties(left);
        const CharProperties after = work_.base().characters->properties(right);
        return is_set_apart(before) || is_set_apart(after) ||
               (is_written_unspaced(before) && is_written_unspaced(after) &&
                joints.at(layout_.items[item].offset()) == Joint::open);
    }

    void find_among_ideographs(std::size_t first, std::size_t end) {
        before_.clear();
        for (std::size_t left = first, item = first; item < end; ++item) {
            if (layout_.level_of(item) != layout_.level_of(first) || (layout_.level_of(item) & 1U) != 0)
                return before_.clear();
            if (item == first || !layout_.items[item].is_boundary() || !layout_.items[item].visible()) continue;
            if (is_set_apart(properties_of_item(std::exchange(left, item))) || is_set_apart(properties_of_item(item)))
                before_.push_back(static_cast<std::uint32_t>(item));
        }
    }

    /// Text whose advances keep to a grid stays on it.
    [[nodiscard]] double on_grid(double length) const {
        const double grid = work_.base().spacing.grid;
        return grid > 0 ? std::floor(length / grid + 1e-6) * grid : length;
    }

    /// So that a selection of it covers the gap.
    void widen_space(std::size_t index, double by) {
        Item& item = layout_.items[index];
        if (!item.is_boundary() || !item.visible() || !parts_words(codepoint_of(index))) return;
        const double wider = item.advance + by / layout_.style_at(index).spacing.unit;
        item.advance = static_cast<Em>(snapped(lesser(wider, 2 * limits::advance_ems * one_em)));
    }

    void move(std::size_t first, std::size_t end, double by) {
        for (; first < end; ++first) layout_.items[first].set_x(layout_.items[first].x() + by);
    }

    const Composition& work_;
    Layout& layout_;
    Vector<std::uint32_t>& before_; // the item after each gap
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

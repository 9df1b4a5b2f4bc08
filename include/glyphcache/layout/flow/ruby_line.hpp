// Keeps a line's readings out of the way while it is measured, justified and ordered, and then puts each over its base.
#pragma once

#include "gaps.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class RubyLine {
public:
    RubyLine(Layout& layout, ComposerMemory& memory, Gaps& gaps) : layout_(layout), memory_(memory), gaps_(gaps) {}

    /// Each reading is put in order by itself and kept aside. Its items stay behind with no width, at the end of the
    /// pair's room and in the direction of its base.
    void set_aside(const Line& line, OrderLine order) {
        find_pairs(line);
        memory_.readings.clear();
        memory_.reading_levels.clear();
        const bool has_levels = !layout_.levels.empty();
        for (const RubyPair& pair : memory_.pairs) {
            const double right = gaps_.extent_of(pair.base, pair.end).right;
            Line reading = line_of(pair);
            order(reading, 0);
            for (std::size_t index = pair.reading; index < pair.end; ++index) {
                Item& item = layout_.items[index];
                memory_.readings.push_back(item);
                item.set_x(right);
                item.advance = 0;
                if (has_levels)
                    memory_.reading_levels.push_back(std::exchange(layout_.levels[index], layout_.levels[index - 1]));
            }
        }
    }

    void put_back() {
        std::size_t kept = 0;
        for (const RubyPair& pair : memory_.pairs) {
            const Extent room = gaps_.extent_of(pair.base, pair.reading + 1);
            for (std::size_t index = pair.reading; index < pair.end; ++index, ++kept) {
                layout_.items[index] = memory_.readings[kept];
                if (!memory_.reading_levels.empty()) layout_.levels[index] = memory_.reading_levels[kept];
            }
            gaps_.spread(pair.base, pair.reading, room);
            gaps_.spread(pair.reading, pair.end, room);
        }
    }

private:
    /// A reading whose base shows nothing on this line is in none, and keeps its own place.
    void find_pairs(const Line& line) {
        memory_.pairs.clear();
        const auto end_before = [&](std::size_t run) { return lesser(layout_.runs[run - 1].end_item, line.end_item); };
        for (std::uint32_t item = line.first_item; item < line.end_item;) {
            const std::size_t run = layout_.run_at(item);
            if (layout_.ruby_of(run) != Ruby::base) {
                item = end_before(run + 1);
                continue;
            }
            const std::size_t reading = end_of_part(layout_, run, Ruby::base);
            const RubyPair pair{item, end_before(reading), end_before(end_of_part(layout_, reading, Ruby::reading))};
            while (item < pair.reading && !layout_.items[item].visible()) ++item;
            if (item != pair.reading && pair.reading != pair.end) memory_.pairs.push_back(pair);
            item = pair.end;
        }
    }

    [[nodiscard]] Line line_of(const RubyPair& pair) const {
        std::uint8_t lowest = 255;
        for (std::size_t index = pair.reading; index < pair.end; ++index)
            lowest = lesser(lowest, layout_.level_of(index));
        Line line;
        line.first_item = pair.reading;
        line.end_item = pair.end;
        line.right_to_left = (lowest & 1U) != 0;
        return line;
    }

    Layout& layout_;
    ComposerMemory& memory_;
    Gaps& gaps_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

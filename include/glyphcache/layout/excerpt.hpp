// Copies what can be seen of a kept layout into a plain one, which is all that drawing knows.
#pragma once

#include "kept_layout.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The copy keeps the whole text's positions, offsets, metrics and counts of clusters. It serves only for drawing.
class Excerpt {
public:
    /// Copies the lines from `first` up to `end`, and of long ones only what lies in `window`.
    GLYPHCACHE_NOINLINE static void make(const KeptLayout& kept, std::size_t first, std::size_t end, Extent window,
                                         Layout& out) {
        const auto for_each_range = [&](auto add) {
            for (std::size_t number = first; number < end;) {
                LineRange range = kept.range_with_line(number);
                range.first = number - range.shift.lines;
                range.end = lesser(range.end, end - range.shift.lines);
                add(range);
                number = range.end + range.shift.lines;
            }
        };
        Excerpt excerpt(kept.overview(), out);
        bool has_stand_ins = false;
        for_each_range([&](const LineRange& range) {
            excerpt.add_lines(range, window);
            const Layout& from = range.source->layout;
            has_stand_ins |= from.items.size() != from.lines.back().end_item;
        });
        if (has_stand_ins && window.left <= any_width.left)
            for_each_range([&](const LineRange& range) { excerpt.add_stand_ins(range); });
        out.runs.push_back({StyleRun::open, StyleRun::open, 0, 0, out.styles[0].values.colour});
    }

private:
    Excerpt(const Overview& overview, Layout& out) : out_(out) {
        out.items.clear();
        out.nudges.clear();
        out.levels.clear();
        out.lines.clear();
        out.runs.clear();
        out.styles.clear();
        out.metrics = overview.metrics;
        out.clusters = overview.clusters;
        out.style_reach = overview.reach;
        out.longest_nudge = 0;
        out.tallest = overview.tallest;
        out.layers = overview.field_kernels ? field_layers : 0;
        out.fonts_identity = 0;
    }

    static std::uint32_t narrow(std::size_t value) { return static_cast<std::uint32_t>(value); }

    void add_lines(const LineRange& range, Extent window) {
        const Layout& from = range.source->layout;
        if (out_.styles.empty()) out_.layers |= out_.styles.push_back(from.styles[0]).layers;
        latest_style_ = {};
        // The items of neighbouring lines are copied together.
        std::size_t waiting = from.lines[range.first].first_item;
        for (std::size_t index = range.first; index < range.end; ++index) {
            const Line& line = from.lines[index];
            Line& copy = out_.lines.push_back(line);
            copy.first_item = narrow(out_.items.size() + (line.first_item - waiting));
            if (PenIndex::is_long(line)) {
                add_items(from, range.shift, std::exchange(waiting, line.end_item), line.first_item);
                range.source->pens.for_each_stretch(from, line, window, [&](std::size_t first, std::size_t end) {
                    add_items(from, range.shift, first, end);
                });
            }
            copy.end_item = narrow(out_.items.size() + (line.end_item - waiting));
            copy.text_begin += narrow(range.shift.offsets);
            copy.text_end += narrow(range.shift.offsets);
            copy.first_cluster += narrow(range.shift.clusters);
            copy.top += range.shift.y;
        }
        add_items(from, range.shift, waiting, from.lines[range.end - 1].end_item);
    }

    void add_stand_ins(const LineRange& range) {
        const Layout& from = range.source->layout;
        if (from.items.size() == from.lines.back().end_item) return;
        const auto first_at = [&](std::size_t offset) {
            return greater<std::size_t>(from.first_stand_in(offset), from.lines.back().end_item);
        };
        copy_items(from, range.shift, first_at(from.lines[range.first].text_begin),
                   first_at(from.lines[range.end - 1].text_end));
    }

    /// With their runs, nudges and levels.
    void add_items(const Layout& from, const Shift& shift, std::size_t first, std::size_t end) {
        if (first == end) return;
        const std::size_t item_shift = out_.items.size() - first;
        if (!from.levels.empty()) {
            out_.levels.resize(out_.items.size());
            for (std::size_t item = first; item < end; ++item) out_.levels.push_back(from.level_of(item));
        }
        std::size_t nudge = count_leading<Nudge>(from.nudges, [&](const Nudge& each) { return each.item < first; });
        for (; nudge < from.nudges.size() && from.nudges[nudge].item < end; ++nudge)
            out_.nudges.push_back(from.nudges[nudge]).item += narrow(item_shift);
        for (std::size_t index = from.run_at(first), item = first; item < end; ++index) {
            StyleRun run = from.runs[index];
            if (run.end_item <= item) continue;
            const bool is_first = std::exchange(item, lesser<std::size_t>(run.end_item, end)) == first;
            run.end_item = narrow(item + item_shift);
            run.style = style_for(from, run.style);
            if (run.text_end != StyleRun::open) run.text_end += narrow(shift.offsets);
            if (run.span != 0) run.span += narrow(shift.spans);
            if (is_first && !out_.runs.empty() && out_.runs.back().span == run.span &&
                out_.runs.back().style == run.style)
                out_.runs.pop_back();
            out_.runs.push_back(run);
        }
        copy_items(from, shift, first, end);
    }

    void copy_items(const Layout& from, const Shift& shift, std::size_t first, std::size_t end) {
        out_.items.append({from.items.data() + first, end - first});
        const std::uint32_t offsets = narrow(shift.offsets);
        if (offsets == 0) return;
        for (Item& item : View<Item>(out_.items.end() - (end - first), end - first)) item.place += offsets;
    }

    /// Texts mostly go back and forth between a few styles, so only the latest are searched.
    std::uint32_t style_for(const Layout& from, std::uint32_t index) {
        constexpr std::size_t searched = 6;
        if (index == 0) return 0;
        if (index == latest_style_.theirs) return latest_style_.ours;
        const ResolvedStyle& style = from.styles[index];
        std::size_t ours = out_.styles.size() - lesser(out_.styles.size() - 1, searched);
        while (ours < out_.styles.size() && !same_but_colour(out_.styles[ours].values, style.values, style.values.font))
            ++ours;
        if (ours == out_.styles.size()) out_.layers |= out_.styles.push_back(style).layers;
        latest_style_ = {index, narrow(ours)};
        return narrow(ours);
    }

    Layout& out_;
    struct {
        std::uint32_t theirs = 0;
        std::uint32_t ours = 0;
    } latest_style_;
};

/// For calls that need every line in one layout. After an edit, the first of them copies all of it.
inline const Layout& whole_layout(KeptLayout& kept) {
    if (GLYPHCACHE_UNLIKELY(!kept.has_whole)) Excerpt::make(kept, 0, kept.line_count(), any_width, kept.whole.layout);
    kept.has_whole = true;
    return kept.whole.layout;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

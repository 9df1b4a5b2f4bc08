// Visits a layout in painter's order: all backgrounds, then all shadows, glows, outlines and fills.
#pragma once

#include "bars.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Some neighbouring items of one line and one brush.
struct GlyphStretch {
    std::size_t first;
    std::size_t end;
    double x;                        ///< the device position of an item whose own x is 0
    double baseline;                 ///< on the device
    const StyleRun* tints = nullptr; ///< if the items are of several runs, each in its own colour: the first
};

/// A visitor has `begin_layer()`, `Result<void> choose(const Brush&)`, `std::size_t add_glyphs(const Layout&,
/// GlyphStretch)`, which returns the item that it stopped at, and `bool add_bar(const Bar&)`, which is false to stop.
/// With `JoinsRuns`, it also has `bool is_tinted()`, and is given runs that differ only in tint as one stretch.
template <class Visitor, bool JoinsRuns = false> class LayerWalk {
public:
    LayerWalk(const Registry& fonts, const Layout& layout, float scale, Point origin, const DrawValues& options,
              Visitor& visitor)
        : fonts_(fonts), layout_(layout), options_(options), visitor_(visitor), scale_(double{scale}),
          x_(double{origin.x}), y_(double{origin.y}) {}

    /// Returns where the visitor stopped it. `continues_layer` is for the rest of a text that has only a fill.
    GLYPHCACHE_INLINE Result<Position> run(bool continues_layer = false) {
        std::size_t first_line = 0;
        std::size_t end_line = layout_.lines.size();
        if (options_.clipped && end_line != 0) find_visible_lines(first_line, end_line);
        const std::size_t revealed =
            options_.reveal == DrawValues::everything ? layout_.items.size() : revealed_items();
        for (at_ = options_.start; at_.layer < layer_count && !at_.done;
             at_ = {0, static_cast<std::uint8_t>(at_.layer + 1)}) {
            if ((layout_.layers >> at_.layer & 1U) == 0) continue;
            if (!continues_layer) visitor_.begin_layer();
            std::size_t index = first_line;
            if (at_.item != 0 && end_line != 0)
                index = greater(
                    index, last_reached(layout_.lines, [&](const Line& line) { return line.first_item <= at_.item; }));
            run_ = index < end_line ? layout_.run_at(layout_.lines[index].first_item) : 0;
            brush_run_ = no_run;
            for (; index < end_line && layout_.lines[index].first_item < revealed; ++index) {
                const Line& line = layout_.lines[index];
                if (at_.item < line.first_item) at_ = {line.first_item, at_.layer};
                for (const std::size_t end = lesser<std::size_t>(line.end_item, revealed); at_.item < end;) {
                    while (layout_.runs[run_].end_item <= at_.item) ++run_;
                    if (run_ != brush_run_) GLYPHCACHE_TRY(choose_brush());
                    if (!add_stretch(line, end)) return at_;
                }
            }
            if (GLYPHCACHE_UNLIKELY(stand_ins_.first != stand_ins_.end) && has_glyphs(at_.layer)) {
                run_ = layout_.run_at(revealed);
                GLYPHCACHE_TRY(choose_brush());
                if (shows_ && !add_stand_ins(revealed)) return at_;
            }
        }
        return all_drawn;
    }

private:
    static constexpr std::size_t no_run = ~std::size_t{0};

    /// Only the lines within reach of the clip are visited, so a long text costs what is seen of it.
    GLYPHCACHE_NOINLINE void find_visible_lines(std::size_t& first, std::size_t& end) {
        const double reach = layout_.reach() + 4 / scale_;
        const Box clip = options_.clip;
        const double top = double{clip.top} - y_ - reach;
        const double bottom = double{clip.bottom} - y_ + reach;
        const Vector<Line>& lines = layout_.lines;
        first = last_reached(lines, [&](const Line& line) { return line.top + layout_.tallest < top; });
        end = 1 + last_reached(lines, [&](const Line& line) { return line.top - layout_.tallest < bottom; });
        while (first < end && lines[first].baseline() < top) ++first;
        while (first < end && lines[end - 1].baseline() > bottom) --end;
        visible_ = {double{clip.left} - x_ - reach, double{clip.right} - x_ + reach};
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE std::size_t revealed_items() {
        if (options_.reveal >= layout_.clusters) return layout_.items.size();
        const Line& line = layout_.lines[last_reached(
            layout_.lines, [&](const Line& each) { return each.first_cluster <= options_.reveal; })];
        std::size_t item = line.first_item;
        for (std::size_t cluster = line.first_cluster; item < line.end_item; ++item) {
            if (!layout_.items[item].is(Item::continues_cluster) && cluster++ == options_.reveal) break;
        }
        if (item == line.end_item || !layout_.items[item].is(Item::inside_ligature)) return item;
        std::size_t ligature = item;
        while (ligature > line.first_item && !layout_.items[ligature].is_boundary()) --ligature;
        stand_ins_.first = layout_.first_stand_in(layout_.items[ligature].offset());
        stand_ins_.end = layout_.first_stand_in(layout_.items[item].offset());
        return stand_ins_.first != stand_ins_.end ? ligature : item;
    }

    /// Shows the first letters of a ligature in its place. False if the visitor stopped it.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE bool add_stand_ins(std::size_t ligature) {
        const Line& line =
            layout_.lines[last_reached(layout_.lines, [&](const Line& each) { return each.first_item <= ligature; })];
        at_.item = static_cast<std::uint32_t>(visitor_.add_glyphs(
            layout_, stretch_of(line, greater<std::size_t>(stand_ins_.first, at_.item), stand_ins_.end)));
        return at_.item == stand_ins_.end;
    }

    [[nodiscard]] GLYPHCACHE_INLINE GlyphStretch stretch_of(const Line& line, std::size_t first,
                                                            std::size_t end) const {
        return {first, end, line.origin * scale_ + x_ * scale_ + double{offset_.x},
                line.baseline() * scale_ + y_ * scale_ + double{offset_.y}};
    }

    [[nodiscard]] const ResolvedStyle& style() const { return layout_.styles[layout_.runs[run_].style]; }

    GLYPHCACHE_INLINE Result<void> choose_brush() {
        brush_run_ = run_;
        const Brush brush = at_.layer == fill_layer
                                ? Brush::of_fill(style().values, layout_.runs[run_].colour)
                                : Brush::of_effect(style().values, at_.layer, static_cast<float>(scale_));
        offset_ = brush.offset;
        if (GLYPHCACHE_UNLIKELY(is_decorated(style().values)))
            offset_.y -= static_cast<float>(lift_of(style().values, style().rise(), scale_));
        shows_ = brush.shows();
        if (shows_) return visitor_.choose(brush);
        return {};
    }

    /// Goes on towards `line_end`, with one brush. False if the visitor stopped it.
    GLYPHCACHE_INLINE bool add_stretch(const Line& line, std::size_t line_end) {
        const bool has_bars = style().has_bars();
        const StyleRun* const run = &layout_.runs[run_];
        const StyleRun* last = run;
        if constexpr (JoinsRuns) {
            if (run->end_item < line_end && shows_ && !has_bars && (at_.layer != fill_layer || visitor_.is_tinted())) {
                while (last->end_item < line_end && last[1].style == run->style && last[1].colour.a == run->colour.a)
                    ++last;
            }
        }
        std::size_t end = lesser<std::size_t>(line_end, last->end_item);
        if (GLYPHCACHE_UNLIKELY(has_bars)) end = end_of_level(end);
        GlyphStretch stretch = stretch_of(line, at_.item, end);
        if (GLYPHCACHE_UNLIKELY(has_bars) && !has_glyphs(at_.layer)) stretch.first = end;
        if (last != run && at_.layer == fill_layer) stretch.tints = run;
        if (options_.clipped) {
            const auto is_far = [&](std::size_t item) {
                const double x = layout_.items[item].x() + line.origin;
                return x < visible_.left || x > visible_.right;
            };
            while (stretch.first < stretch.end && is_far(stretch.first)) ++stretch.first;
            while (stretch.first < stretch.end && is_far(stretch.end - 1)) --stretch.end;
        }
        if (shows_ && at_.part == Position::glyph) {
            at_.item = static_cast<std::uint32_t>(visitor_.add_glyphs(layout_, stretch));
            if (at_.item != stretch.end) return false;
        }
        if (GLYPHCACHE_UNLIKELY(has_bars) && shows_ && !add_bars(line, end - 1, line_end, stretch.baseline))
            return false;
        at_ = {static_cast<std::uint32_t>(end), at_.layer};
        return true;
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE std::size_t end_of_level(std::size_t end) const {
        for (std::size_t item = at_.item + 1; !layout_.levels.empty() && item < end; ++item) {
            if (layout_.level_of(item) != layout_.level_of(at_.item)) return item;
        }
        return end;
    }

    /// False if the visitor stopped it.
    GLYPHCACHE_NOINLINE bool add_bars(const Line& line, std::size_t last, std::size_t line_end, double baseline) {
        at_.item = static_cast<std::uint32_t>(last);
        const BarSite site{fonts_, layout_, line, run_, last, line_end, at_.layer, scale_, x_, y_, offset_, baseline};
        for (at_.part = greater<std::uint8_t>(at_.part, Position::underline); at_.part <= Position::strike_through;
             ++at_.part) {
            if (Bar bar; find_bar(site, at_.part, bar) && !visitor_.add_bar(bar)) return false;
        }
        return true;
    }

    const Registry& fonts_;
    const Layout& layout_;
    const DrawValues& options_;
    Visitor& visitor_;
    double scale_;
    double x_;
    double y_;
    Extent visible_;
    struct {
        std::size_t first = 0;
        std::size_t end = 0;
    } stand_ins_; // the items that replace a ligature which is revealed in part
    Position at_;
    std::size_t run_ = 0;
    std::size_t brush_run_ = no_run;
    Point offset_; // these two are of the brush
    bool shows_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

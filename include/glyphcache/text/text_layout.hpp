// A layout to keep: for a text field's caret and selection, or to draw without laying out again.
#pragma once

#include "../font/fonts.hpp"
#include "layout/clusters.hpp"
#include "layout/typesetter.hpp"

namespace glyphcache {
inline namespace v0 {

struct PlacedGlyph {
    std::size_t offset = 0; ///< in the text
    Font font;              ///< the style's, or the fallback that has it
    GlyphId glyph = 0;
    Point position; ///< its pen on the baseline, plus any offset, unsnapped
    float advance = 0;
    std::size_t line = 0;
};

struct TextLine {
    std::size_t begin = 0; ///< offsets in the text, without any line end
    std::size_t end = 0;
    Box box;
    float baseline = 0;
};

struct Caret {
    Point top;
    float height = 0;
    std::size_t line = 0;
};

/// Positions count from the text's origin. Offsets count code units; one inside a grapheme cluster stands for the
/// cluster's start, and one past the end for the end. It keeps no pointer to the text or the fonts.
class TextLayout {
public:
    explicit TextLayout(const Allocator& allocator = {}) : layout_(allocator) {}

    /// Reuses the memory of what it held. Bad input leaves it as it was.
    Result<void> lay_out(Fonts& fonts, const RichText& text, const Style& style) {
        detail::Registry& registry = registry_of(fonts);
        const detail::Registry::Visit visit(registry);
        GLYPHCACHE_TRY(visit);
        return detail::Typesetter::of(registry).lay_out(registry, text, values_of(style), layout_);
    }

    /// False once one of its fonts or their fallbacks has changed; it must then be laid out again to be drawn.
    [[nodiscard]] bool is_current(const Fonts& fonts) const { return layout_.is_current(registry_of(fonts)); }

    [[nodiscard]] const TextMetrics& metrics() const { return layout_.metrics; }
    /// With line ends: DrawOptions::reveal shows all of the text at this count.
    [[nodiscard]] std::size_t cluster_count() const { return layout_.clusters; }

    /// `index` must be below metrics().lines.
    [[nodiscard]] TextLine line(std::size_t index) const {
        const detail::Line& line = layout_.lines[index];
        return {line.text_begin, line.text_end, box_in(line, {line.left, line.left + line.width}),
                static_cast<float>(line.baseline())};
    }

    /// Calls `found(const PlacedGlyph&)` for each glyph in logical order: spaces too, but nothing that is invisible.
    /// It must be current in `fonts`.
    template <class FoundFn> void for_each_glyph(const Fonts& fonts, FoundFn&& found) const {
        if (!is_current(fonts)) return;
        for (std::size_t index = 0; index < layout_.lines.size(); ++index) {
            const detail::Line& line = layout_.lines[index];
            for (std::size_t at = line.first_item; at < line.end_item; ++at) {
                const detail::Item& item = layout_.items[at];
                if (!item.is(detail::Item::visible)) continue;
                const Point position{static_cast<float>(item.x) + item.shift.x,
                                     static_cast<float>(line.baseline()) + item.shift.y};
                found(PlacedGlyph{item.offset, registry_of(fonts).font_at(item.face), item.glyph, position,
                                  static_cast<float>(item.advance), index});
            }
        }
    }

    /// Before the cluster at `offset`. Where a line wraps, that is the start of the next line.
    [[nodiscard]] Caret caret(std::size_t offset) const {
        if (layout_.lines.empty()) return {};
        const std::size_t index = line_at(offset);
        const detail::Line& line = layout_.lines[index];
        double x = line.left;
        for (detail::ClusterWalk cluster(layout_, line); cluster.next() && cluster.begin <= offset;)
            x = offset < cluster.end ? cluster.leading() : cluster.trailing();
        return {{static_cast<float>(x), static_cast<float>(line.top)}, static_cast<float>(line.box.height()), index};
    }

    /// The offset whose caret is nearest to a point, such as a click.
    [[nodiscard]] std::size_t offset_at(Point point) const {
        if (layout_.lines.empty()) return 0;
        const detail::Line& line =
            layout_
                .lines[layout_.last_line([&](const detail::Line& l) { return l.top <= static_cast<double>(point.y); })];
        const double x = detail::is_finite(point.x) ? static_cast<double>(detail::clamped(point.x, -1e12F, 1e12F))
                         : point.x > 0              ? 1e12
                                                    : -1e12;
        std::size_t nearest = line.text_begin;
        double least = 1e300;
        const auto consider = [&](std::size_t offset, double caret_x) {
            if (std::fabs(caret_x - x) >= least) return;
            least = std::fabs(caret_x - x);
            nearest = offset;
        };
        for (detail::ClusterWalk cluster(layout_, line); cluster.next();) {
            consider(cluster.begin, cluster.leading());
            // After the space at a wrap, the caret would show on the next line.
            if (cluster.end == line.text_end && !(line.wrapped && cluster.hangs))
                consider(cluster.end, cluster.trailing());
        }
        return nearest;
    }

    /// The next and the previous place for the caret; the text's ends stay where they are.
    [[nodiscard]] std::size_t next_offset(std::size_t offset) const {
        if (layout_.lines.empty()) return 0;
        const std::size_t index = line_at(offset);
        for (detail::ClusterWalk cluster(layout_, layout_.lines[index]); cluster.next();) {
            if (cluster.end > offset) return cluster.end;
        }
        return index + 1 < layout_.lines.size() ? layout_.lines[index + 1].text_begin : layout_.lines[index].text_end;
    }
    [[nodiscard]] std::size_t previous_offset(std::size_t offset) const {
        if (layout_.lines.empty()) return 0;
        offset = detail::lesser<std::size_t>(offset, layout_.lines.back().text_end);
        if (offset == 0) return 0;
        const detail::Line& line = layout_.lines[line_at(offset - 1)];
        for (detail::ClusterWalk cluster(layout_, line); cluster.next();) {
            if (cluster.end >= offset) return cluster.begin;
        }
        return line.text_end;
    }

    /// Calls `found(Box)` for the rectangles that cover every cluster with a code unit from `begin` up to `end`: one
    /// for each line that has any, and more where the direction changes.
    template <class FoundFn> void for_each_rectangle(std::size_t begin, std::size_t end, FoundFn&& found) const {
        if (layout_.lines.empty() || begin >= end) return;
        for (std::size_t index = line_at(begin), last = line_at(end - 1); index <= last; ++index) {
            const detail::Line& line = layout_.lines[index];
            detail::Extent stretch;
            int level = -1;
            for (detail::ClusterWalk cluster(layout_, line); cluster.next();) {
                if (cluster.end <= begin || cluster.begin >= end) continue;
                if (level >= 0 && level != cluster.level) found(box_in(line, std::exchange(stretch, {})));
                stretch.add(cluster.extent.left, cluster.extent.right);
                level = cluster.level;
            }
            if (level >= 0) found(box_in(line, stretch));
        }
    }

private:
    friend const detail::Layout& layout_of(const TextLayout& layout) { return layout.layout_; }

    [[nodiscard]] std::size_t line_at(std::size_t offset) const {
        return layout_.last_line([&](const detail::Line& line) { return line.text_begin <= offset; });
    }

    static Box box_in(const detail::Line& line, detail::Extent extent) {
        return {static_cast<float>(extent.left), static_cast<float>(line.top), static_cast<float>(extent.right),
                static_cast<float>(line.top + line.box.height())};
    }

    detail::Layout layout_;
};

} // namespace v0
} // namespace glyphcache

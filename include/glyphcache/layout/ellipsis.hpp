// Ends the last line that max_lines allows with an ellipsis.
#pragma once

#include "line_fitter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// One character, or three full stops in fonts that lack it.
struct Ellipsis {
    GLYPHCACHE_COLD explicit Ellipsis(const ResolvedStyle& style)
        : dots(style.characters->find(U'\u2026').glyph != 0 ? 1 : 3),
          dot(style.characters->id_of(dots == 1 ? U'\u2026' : U'.')), advance((*style.characters)[dot].advance),
          dot_width(style.spacing.pixels(advance)), gap(style.spacing.letter_spacing) {}

    int dots;
    CharacterId dot;
    Em advance;
    double dot_width;
    double gap;
};

/// Whether an ellipsis after this item takes its style. After ruby or a superscript it takes the whole text's.
inline bool lends_style(const Layout& layout, std::size_t item) {
    return layout.style_at(item).is_level_with(layout.styles[0]);
}

/// How far the items from `first` up to `end` reach.
inline double right_of_items(const Composition& work, std::size_t first, std::size_t end) {
    return work.has_ruby ? work.composer->right_of(first, end - 1) : work.layout.right_of(end - 1);
}

/// The end of the longest stretch of whole clusters that leaves room for an ellipsis.
GLYPHCACHE_COLD inline std::size_t fit_before_ellipsis(const Composition& work, std::size_t first) {
    const Layout& layout = work.layout;
    const float wrap = work.base().values.wrap;
    std::size_t shown = first;
    while (shown < layout.items.size() && !layout.items[shown].begins_line()) ++shown;
    const double origin = shown < layout.items.size() ? layout.items[shown].x() - double{work.indent} : 0;

    std::size_t end = first;
    while (end < layout.items.size() && (fits_line(layout.right_of(end) - origin, wrap) || layout.hangs(end))) ++end;
    for (; end > first; --end) {
        const bool may_end = end == layout.items.size() || (layout.items[end].is_boundary() &&
                                                            !(work.has_ruby && work.composer->is_inside_ruby(end)));
        if (!may_end || (layout.hangs(end - 1) && !layout.items[end - 1].is(Item::continues_cluster))) continue;
        const Ellipsis mark(lends_style(layout, end - 1) ? layout.style_at(end - 1) : work.base());
        const double right = end <= shown ? double{work.indent} : right_of_items(work, first, end) - origin;
        if (fits_line(right + mark.gap + mark.dots * mark.dot_width, wrap)) break;
    }
    return end;
}

/// The dots, which begin at item `end`, join the run of the cluster before them, or else make one in the whole text's
/// style.
GLYPHCACHE_COLD inline void end_runs_at_ellipsis(Layout& layout, const Line& line, std::size_t end) {
    const bool is_alone = end == line.first_item || !lends_style(layout, end - 1);
    const StyleRun whole = layout.runs.back();
    layout.runs.truncate(end == 0 ? 0 : layout.run_at(end - 1) + 1);
    if (end != 0) layout.runs.back().end_item = is_alone ? static_cast<std::uint32_t>(end) : StyleRun::open;
    if (is_alone) layout.runs.push_back(whole);
}

/// The layout loses all items from `end` on, which is where the line's text has been made to end.
GLYPHCACHE_COLD inline void append_ellipsis(Composition& work, Line& line, std::size_t end) {
    Layout& layout = work.layout;
    end_runs_at_ellipsis(layout, line, end);
    const Ellipsis mark(layout.styles[layout.runs.back().style]);
    double pen = end == line.first_item ? double{work.indent} : right_of_items(work, line.first_item, end) + mark.gap;
    layout.truncate_items(end);
    for (int count = 0; count < mark.dots; ++count, pen += mark.dot_width) {
        const std::uint32_t flags = Item::ellipsis | (count == 0 ? 0U : std::uint32_t{Item::continues_cluster});
        layout.items.push_back({{}, mark.dot, line.text_end | flags, mark.advance}).set_x(pen);
    }
    work.has_long_clusters = true;
    line.end_item = static_cast<std::uint32_t>(layout.items.size());
    line.wrapped = line.breaks_word = false;
}

/// The line takes as many clusters as leave room for the ellipsis.
GLYPHCACHE_COLD inline void add_ellipsis(Composition& work, Line& line) {
    const Vector<Item>& items = work.layout.items;
    const std::size_t end = fit_before_ellipsis(work, line.first_item);
    line.text_end = end < items.size() ? items[end].offset() : static_cast<std::uint32_t>(work.paragraph.end);
    append_ellipsis(work, line, end);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

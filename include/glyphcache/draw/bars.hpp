// Where the underline and the strike-through of some items lie.
#pragma once

#include "../api/draw_options.hpp"
#include "../layout/layout.hpp"
#include "brush.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Text that is drawn from fields is never snapped.
inline double whole_unless_field(const StyleValues& style, double on_device) {
    return style.field.kind == FieldKind::none ? static_cast<double>(snapped(on_device)) : on_device;
}

/// How far a baseline shift raises glyphs on the device. It is snapped by itself, so it is the same on every line.
inline double lift_of(const StyleValues& style, double rise, double scale) {
    return style.snap ? whole_unless_field(style, rise * scale) : rise * scale;
}

/// The end of a stretch of one run and direction, in one layer. Its bars are drawn after its last glyph.
struct BarSite {
    const Registry& fonts;
    const Layout& layout;
    const Line& line;
    std::size_t run;
    std::size_t last;     ///< item
    std::size_t line_end; ///< the item up to which the line is revealed
    unsigned layer;
    double scale;
    double x; ///< these two are the text's origin
    double y;
    Point offset; ///< these two are on the device, and of the brush
    double baseline;

    [[nodiscard]] const ResolvedStyle& style() const { return layout.styles[layout.runs[run].style]; }
    [[nodiscard]] double whole(double on_device) const { return whole_unless_field(style().values, on_device); }

    [[nodiscard]] std::size_t first_of_stretch() const {
        const std::size_t earliest =
            greater<std::size_t>(line.first_item, run == 0 ? 0 : layout.runs[run - 1].end_item);
        std::size_t first = layout.levels.empty() ? earliest : last;
        while (first > earliest && layout.level_of(first - 1) == layout.level_of(last)) --first;
        return first;
    }

    /// Gives a bar the ends of some pens, less what hangs. False if that leaves nothing.
    bool span(Extent pens, Bar& bar) const {
        const double left = (greater(pens.left + line.origin, line.left) + x) * scale;
        const double right = (lesser(pens.right + line.origin, line.left + line.width) + x) * scale;
        bar.left = left + double{offset.x};
        bar.right = right + double{offset.x};
        bar.item = last;
        return whole(right) > whole(left);
    }
};

inline Extent pens_under_bars(const BarSite& site) {
    const Layout& layout = site.layout;
    const std::size_t first = site.line.first_item;
    const std::uint8_t level = layout.level_of(site.last);
    const Spacing& spacing = site.style().spacing;
    Extent extent;
    std::size_t index = site.first_of_stretch();
    for (std::size_t at = index; at <= site.last; ++at) {
        const Item& item = layout.items[at];
        extent.add(item.x(), item.x() + item.width(spacing));
    }
    // It reaches across any letter spacing, and the room of any reading, to the bar before it.
    while (index > first && layout.is_in_reading(index - 1)) --index;
    if (index > first && layout.level_of(index - 1) == level && layout.style_at(index - 1).has_lines()) {
        const bool right_to_left = (level & 1U) != 0;
        (right_to_left ? extent.right : extent.left) =
            right_to_left ? layout.items[index - 1].x() : layout.right_of(index - 1);
    }
    return extent;
}

/// The underline or the strike-through that the font asks for. False if it has no length.
GLYPHCACHE_NOINLINE inline bool find_line_bar(const BarSite& site, bool under, Bar& bar) {
    const StyleValues& style = site.style().values;
    if (!(under ? style.underline : style.strike_through) || !site.span(pens_under_bars(site), bar)) return false;
    const FontMetrics metrics = site.fonts.face(style.font).metrics(style.size * static_cast<float>(site.scale));
    bar.top = site.baseline + site.whole(double{under ? metrics.underline_offset : metrics.strike_offset});
    bar.thickness = double{under ? metrics.underline_thickness : metrics.strike_thickness};
    return true;
}

/// False if the site has no such part.
inline bool find_bar(const BarSite& site, std::uint8_t part, Bar& bar) {
    const bool under = part == Position::underline;
    const StyleValues& style = site.style().values;
    return is_decorated(style) ? style.code.find_decorated_bar(site, under, bar) : find_line_bar(site, under, bar);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Backgrounds, and underlines that are wavy or have a colour of their own.
#pragma once

#include "../cache/bar_shape.hpp"
#include "bars.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A wave whose stroke is as thick as the bar, with its top left corner at (0, 0). All but a short one repeat a period
/// from the middle of their picture, where no effect of either end reaches.
inline Stamp stamp_for_wave(const Request& any, const Bar& bar) {
    constexpr std::int64_t period = BarShape::wave_period;
    const double thickness =
        static_cast<double>(greater<std::int64_t>(snapped(bar.thickness * double{size_steps}), 1)) / double{size_steps};
    const std::int64_t length = greater<std::int64_t>(snapped((bar.right - bar.left) / bar.thickness), 1);
    const std::int64_t end_cap =
        lesser<std::int64_t>(1 + snapped(double{2 + any.spread_px() + 4 * any.sigma_px()} / thickness), 4096);
    const std::int64_t repeats = greater<std::int64_t>((length - 2 * end_cap) / period, 1);
    const std::int64_t cached = length - (repeats - 1) * period;

    Stamp stamp;
    stamp.request = any.as_bar(BarShape::wave(static_cast<int>(cached), bar.phase).code(), 1)
                        .of_size(static_cast<float>(thickness));
    stamp.item = bar.item;
    if (repeats == 1) return stamp;
    stamp.stretch = static_cast<float>(bar.right - bar.left - static_cast<double>(cached) * thickness);
    stamp.middle = {static_cast<float>(static_cast<double>(end_cap) * thickness),
                    static_cast<float>(period * thickness),
                    static_cast<std::uint32_t>(lesser<std::int64_t>(repeats, bar.most_periods))};
    return stamp;
}

/// Each period is a quad. A wave that would have more than this many to a glyph, as under a huge tab, is stretched.
inline constexpr std::uint32_t wave_periods_per_glyph = 32;

/// Its ends keep to whole thicknesses from the text's origin, and so does its phase, so neighbours join up.
inline bool make_wavy(const BarSite& site, double baseline, Bar& bar) {
    const StyleValues& style = site.style().values;
    const double em = double{style.size} * site.scale;
    const double thickness = site.whole(clamped(bar.thickness, em / 16, em / 8));
    bar.thickness = style.field.kind == FieldKind::none ? greater(thickness, 1.0) : thickness;
    const double origin = site.x * site.scale + double{site.offset.x};
    const std::int64_t from = snapped((bar.left - origin) / bar.thickness);
    const std::int64_t to = snapped((bar.right - origin) / bar.thickness);
    bar.left = origin + static_cast<double>(from) * bar.thickness;
    bar.right = origin + static_cast<double>(to) * bar.thickness;
    bar.top = greater(bar.top, baseline + bar.thickness);
    bar.phase = static_cast<int>((from % BarShape::wave_period + BarShape::wave_period) % BarShape::wave_period);
    bar.stamp_for_wave = stamp_for_wave;
    bar.most_periods = wave_periods_per_glyph * static_cast<std::uint32_t>(site.last + 1 - site.first_of_stretch());
    return to > from;
}

/// One box lies behind all neighbours of a direction that have the same background, and behind their readings. A
/// reading has a background only if that is not its base's, and then gets a box of its own height.
class BackgroundBox {
public:
    explicit BackgroundBox(const BarSite& site)
        : site_(site), layout_(site.layout), of_reading_(is_reading(site.last)) {}

    /// False if the box goes on after the site, and so is left to a later one.
    bool find(Bar& bar) const {
        Extent pens;
        std::size_t next = site_.last + 1;
        bool is_parted = false;
        for (; next < site_.line.end_item && is_over_base(next); ++next) {
            add_room(next, pens);
            is_parted |= has_background(next);
        }
        if (!is_parted && next < site_.line_end && joins(next)) return false;
        add_earlier(pens);
        if (!site_.span(pens, bar)) return false;

        const LineBox& box = of_reading_ ? site_.style().box : site_.line.box;
        // The boxes of text that glides are rounded from its origin, so that they glide with it and still meet.
        const double glide = site_.style().values.snap ? 0 : site_.y;
        const double top = site_.line.baseline() - box.above + (site_.y - glide);
        bar.top = site_.whole(top * site_.scale);
        bar.thickness = site_.whole((top + box.height()) * site_.scale) - bar.top;
        bar.top += glide * site_.scale;
        return bar.thickness > 0;
    }

private:
    [[nodiscard]] bool is_reading(std::size_t item) const { return layout_.is_in_reading(item); }
    [[nodiscard]] bool is_over_base(std::size_t item) const { return !of_reading_ && is_reading(item); }
    [[nodiscard]] bool has_background(std::size_t item) const {
        return layout_.style_at(item).values.decoration.background.a != 0;
    }
    [[nodiscard]] bool joins(std::size_t item) const {
        return is_reading(item) == of_reading_ && layout_.level_of(item) == layout_.level_of(site_.last) &&
               layout_.style_at(item).has_background_of(site_.style());
    }
    void add_room(std::size_t item, Extent& pens) const { pens.add(layout_.items[item].x(), layout_.right_of(item)); }

    void add_earlier(Extent& pens) const {
        Extent passed = pens; // with any reading whose base is yet to come
        for (std::size_t item = site_.last + 1; item-- > site_.line.first_item;) {
            if (is_over_base(item) ? has_background(item) : !joins(item)) return;
            add_room(item, passed);
            if (!is_over_base(item)) pens = passed;
        }
    }

    const BarSite& site_;
    const Layout& layout_;
    bool of_reading_;
};

/// In its own layer, a background takes the underline's turn.
inline bool find_bar_with_decoration(const BarSite& site, bool under, Bar& bar) {
    if (site.layer == background_layer) return under && BackgroundBox(site).find(bar);
    const ResolvedStyle& style = site.style();
    const UnderlineValues& form = style.values.decoration.underline;
    if (site.layer == underline_layer ? !under : under && site.layer == fill_layer && form.has_colour) return false;
    if (!find_line_bar(site, under, bar)) return false;
    if (!under) return true;
    // It goes on level under a superscript, and makes way for a subscript.
    const double drop = lift_of(style.values, style.rise(), site.scale) -
                        lift_of(style.values, lesser(style.rise(), site.layout.styles[0].rise()), site.scale);
    bar.top += drop;
    return !form.wavy || make_wavy(site, site.baseline + drop, bar);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

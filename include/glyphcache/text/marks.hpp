// Turns a layout into marks: each picture that it shows, where and in which order, effects and underlines too.
#pragma once

#include "draw_options.hpp"
#include "layout/clusters.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A picture at a pen, in device pixels.
struct Mark {
    Request request;
    Point pen;
    float stretch = 0; // a bar is cached short, and its middle column is stretched by this much

    /// Calls `piece(box on the device, box in the picture)` for each quad that shows it.
    template <class PieceFn> void for_each_piece(Rect picture, PieceFn piece) const {
        const Box whole = to_box({0, 0, picture.width, picture.height});
        const Box box = box_of(picture);
        const auto middle = static_cast<float>(static_cast<int>(request.glyph() / 2) - picture.x);
        const float in_picture[] = {0, stretch == 0 ? whole.right : middle, middle + 1, whole.right};
        const float on_device[] = {box.left, stretch == 0 ? box.right : box.left + middle,
                                   box.left + middle + 1 + stretch, box.right};
        for (int i = 0; i < (stretch == 0 ? 1 : 3); ++i)
            piece(Box{on_device[i], box.top, on_device[i + 1], box.bottom},
                  Box{in_picture[i], 0, in_picture[i + 1], whole.bottom});
    }

    [[nodiscard]] Box box_of(Rect picture) const {
        Box box = moved(to_box(picture), pen);
        box.right += stretch;
        return box;
    }
};

class MarkSink {
public:
    /// False stops the drawing before this mark.
    virtual bool add(const Mark& mark) = 0;
    /// The marks that follow are of a style with so many subpixel phases.
    virtual void begin_style(int /*phases*/) {}
    virtual void end_layer() {}

protected:
    ~MarkSink() = default;
};

/// Added before rounding, so that a half goes up even where the hardware rounds it to even.
inline constexpr double tie_breaker = 1.0 / (1 << 26);

inline double snapped(double position) {
    const double raised = clamped(position, -1e15, 1e15) + (0.5 + tie_breaker);
    const auto whole = static_cast<std::int64_t>(raised);
    return static_cast<double>(GLYPHCACHE_LIKELY(raised >= 0) || static_cast<double>(whole) == raised ? whole
                                                                                                      : whole - 1);
}

/// One layer of one style.
class Brush {
public:
    GLYPHCACHE_NOINLINE Result<void> choose(const Target& target, const StyleValues& style, unsigned layer) {
        LookValues look{style.blur, 0, style.gamma, 0, style.mode, false, style.unsmoothed, layer != fill_layer};
        Colour colour = style.colour;
        offset_ = {};
        if (layer != fill_layer) {
            const EffectValues& effect = effect_of(style, layer);
            colour = effect.colour;
            if (colour.a != 0)
                add_effect(effect, layer != outline_layer && style.outline.colour.a != 0 ? style.outline.spread : 0,
                           target.scale, look);
        }
        EffectCode code;
        code.name_blur();
        code.name_spread();
        const Result<Request> chosen = target.request(style.size, faded(colour, style.opacity), look, code);
        GLYPHCACHE_TRY(chosen);
        request = *chosen;
        phases = style.snap ? style.phases : 0;
        if (style.snap)
            offset_ = {static_cast<float>(snapped(static_cast<double>(offset_.x))),
                       static_cast<float>(snapped(static_cast<double>(offset_.y)))};
        return {};
    }

    [[nodiscard]] bool shows() const { return request.colour.a != 0; }

    [[nodiscard]] Point offset() const { return offset_; }

    /// For a pen in device pixels.
    [[nodiscard]] Mark glyph(std::uint32_t face, GlyphId id, double x, double y) const {
        Mark mark{request.of(face, id), {}, 0};
        if (GLYPHCACHE_UNLIKELY(phases > 1)) {
            const double stepped = snapped(x * phases) / phases;
            x = snapped(stepped - 0.5);
            mark.request = mark.request.at_phase(stepped - x);
        }
        mark.pen = place(x, y);
        return mark;
    }

    /// A whole number of device pixels thick, so that it is crisp.
    [[nodiscard]] GLYPHCACHE_COLD Mark bar(Extent extent, double baseline, double below, double thickness) const {
        const double length = snapped(extent.right) - snapped(extent.left);
        const double end_cap = 3 + snapped(static_cast<double>(request.spread_px() + 4 * request.sigma_px()));
        const double cached = lesser(length, 2 * end_cap);
        return {request.as_bar(static_cast<int>(cached), static_cast<int>(clamped(snapped(thickness), 1.0, 4096.0))),
                place(extent.left, baseline + snapped(below)), static_cast<float>(length - cached)};
    }

    Request request;
    int phases = 1; // 0 doesn't snap

private:
    /// Blurs in a row add up as the square root of their squares.
    void add_effect(const EffectValues& effect, float outline, float scale, LookValues& look) {
        look.sigma = std::sqrt(look.sigma * look.sigma + effect.sigma * effect.sigma);
        look.spread = effect.spread + outline;
        look.hollow = effect.hollow != 0;
        offset_ = {effect.offset.x * scale, effect.offset.y * scale};
    }

    [[nodiscard]] Point place(double x, double y) const {
        return {static_cast<float>(phases != 0 ? snapped(x) : x) + offset_.x,
                static_cast<float>(phases != 0 ? snapped(y) : y) + offset_.y};
    }

    Point offset_; // snapped by itself, so that every glyph's shadow lies alike
};

class MarkWalk {
public:
    MarkWalk(const Registry& fonts, const Layout& layout, const Target& target, Point origin, const DrawValues& options)
        : fonts_(fonts), layout_(layout), target_(target), options_(options), scale_(static_cast<double>(target.scale)),
          x_(static_cast<double>(origin.x)), y_(static_cast<double>(origin.y)) {}

    /// All shadows, then all glows, outlines and fills. Returns where the sink stopped it.
    GLYPHCACHE_NOINLINE Result<Position> run(MarkSink& sink) {
        // Only the lines within reach of the clip are visited, so a long text costs what is seen of it.
        const double reach = layout_.reach + 4 / scale_;
        std::size_t first_line = 0;
        std::size_t last_line = layout_.lines.size() - 1;
        if (options_.clipped) {
            const Box clip = options_.clip;
            first_line = layout_.last_line(
                [&](const Line& line) { return y_ + line.top + reach < static_cast<double>(clip.top); });
            last_line = layout_.last_line(
                [&](const Line& line) { return y_ + line.top - reach < static_cast<double>(clip.bottom); });
            visible_ = {static_cast<double>(clip.left) - x_ - reach, static_cast<double>(clip.right) - x_ + reach};
        }
        revealed_ = revealed_items();
        for (at_ = options_.start; at_.layer < layer_count && !at_.done;
             at_ = {0, static_cast<std::uint8_t>(at_.layer + 1)}) {
            if ((layout_.layers >> at_.layer & 1U) == 0) continue;
            style_ = no_style;
            const std::size_t resumed =
                layout_.last_line([&](const Line& line) { return line.first_item <= at_.item; });
            for (std::size_t line = greater(first_line, resumed);
                 line <= last_line && layout_.lines[line].first_item < revealed_; ++line) {
                const Result<bool> whole = walk_line(layout_.lines[line], sink);
                GLYPHCACHE_TRY(whole);
                if (!*whole) return at_;
            }
            sink.end_layer();
        }
        return Position{0, 0, 0, true};
    }

private:
    static constexpr std::uint32_t no_style = ~0U;

    static bool has_bars(const StyleValues& style) { return style.underline || style.strike_through; }

    [[nodiscard]] std::size_t revealed_items() const {
        if (options_.reveal >= layout_.clusters) return layout_.items.size();
        const Line& line =
            layout_.lines[layout_.last_line([&](const Line& l) { return l.first_cluster <= options_.reveal; })];
        std::size_t item = line.first_item;
        for (std::size_t cluster = line.first_cluster; item < line.end_item; ++item) {
            if (layout_.items[item].is(Item::starts_cluster) && cluster++ == options_.reveal) break;
        }
        return item;
    }

    Result<bool> walk_line(const Line& line, MarkSink& sink) {
        if (at_.item < line.first_item) at_ = {line.first_item, at_.layer};
        const double baseline = line.baseline() * scale_ + y_ * scale_;
        for (const std::size_t end = lesser<std::size_t>(line.end_item, revealed_); at_.item < end;
             ++at_.item, at_.part = 0) {
            const Item& item = layout_.items[at_.item];
            const StyleValues& style = layout_.styles[item.style];
            if (GLYPHCACHE_UNLIKELY(item.style != style_)) {
                GLYPHCACHE_TRY(brush_.choose(target_, style, at_.layer));
                sink.begin_style(brush_.phases);
                style_ = item.style;
            }
            if (!brush_.shows()) continue;
            if (at_.part == 0 && item.is(Item::visible) && item.x >= visible_.left && item.x <= visible_.right) {
                const double x = (item.x + static_cast<double>(item.shift.x)) * scale_ + x_ * scale_;
                if (!sink.add(
                        brush_.glyph(item.face, item.glyph, x, baseline + static_cast<double>(item.shift.y) * scale_)))
                    return false;
            }
            if (GLYPHCACHE_UNLIKELY(has_bars(style)) && !add_bars(line, end, baseline, sink)) return false;
        }
        return true;
    }

    /// Bars are drawn after the last glyph of a stretch in one style and direction, and not under what hangs.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE bool add_bars(const Line& line, std::size_t end, double baseline,
                                                      MarkSink& sink) {
        const Item& last = layout_.items[at_.item];
        const auto belongs = [&](std::size_t item) {
            return layout_.items[item].style == last.style && layout_.items[item].level == last.level;
        };
        if (at_.item + 1 < end && belongs(at_.item + 1)) return true;
        Extent extent;
        for (std::size_t index = at_.item + 1; index-- > line.first_item && belongs(index);) {
            const Item& item = layout_.items[index];
            const bool continues = index != line.first_item && has_bars(layout_.styles[layout_.items[index - 1].style]);
            const double gap = continues ? item.gap : 0;
            extent.add(item.x - (item.right_to_left() ? 0 : gap),
                       item.x + item.advance + (item.right_to_left() ? gap : 0));
        }
        extent = {(greater(extent.left, line.left) + x_) * scale_,
                  (lesser(extent.right, line.left + line.width) + x_) * scale_};
        if (snapped(extent.right) <= snapped(extent.left)) return true;

        const StyleValues& style = layout_.styles[last.style];
        const FontMetrics metrics = fonts_.face(style.font).metrics(style.size * target_.scale);
        for (at_.part = greater<std::uint8_t>(at_.part, 1); at_.part <= 2; ++at_.part) {
            const bool under = at_.part == 1;
            if (!(under ? style.underline : style.strike_through)) continue;
            const float below = under ? metrics.underline_offset : metrics.strike_offset;
            const float thickness = under ? metrics.underline_thickness : metrics.strike_thickness;
            if (!sink.add(brush_.bar(extent, baseline, static_cast<double>(below), static_cast<double>(thickness))))
                return false;
        }
        return true;
    }

    const Registry& fonts_;
    const Layout& layout_;
    const Target target_;
    const DrawValues& options_;
    double scale_;
    double x_;
    double y_;
    Extent visible_{-1e300, 1e300};
    std::size_t revealed_ = 0;
    Position at_;
    Brush brush_;
    std::uint32_t style_ = no_style;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// One layer of one style: which pictures it asks for, in what colour, and where they go.
#pragma once

#include "../cache/request.hpp"
#include "../layout/layout.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// For an opacity from 0 to 1.
inline Colour faded(Colour colour, float opacity) {
    if (GLYPHCACHE_UNLIKELY(bit_cast<std::uint32_t>(opacity) != bit_cast<std::uint32_t>(1.0F)))
        colour.a = static_cast<std::uint8_t>(round_to_int(static_cast<float>(colour.a) * opacity));
    return colour;
}

/// A pen on the device, and which of the brush's pictures of a glyph belongs there.
struct DevicePen {
    float x;
    std::uint32_t phase;
};

/// A picture at a pen, in device pixels.
struct Stamp {
    /// Columns of a picture, counted from its pen, and how many quads show them side by side.
    struct Middle {
        float from = 0;
        float width = 1;
        std::uint32_t repeats = 1;
    };

    Request request;
    Point pen;
    float stretch = 0;    ///< a bar is cached short, and its middle is made longer by this much
    std::size_t item = 0; ///< of the layout; for a bar, the last that it passes
    Middle middle = {};

    /// Of a solid bar that is cached so many pixels long.
    static Middle middle_column(std::int64_t length) {
        const std::int64_t half = length / 2;
        return {static_cast<float>(half)};
    }

    [[nodiscard]] Box box_of(Rect picture) const {
        Box box = moved(to_box(picture), pen);
        box.right += stretch;
        return box;
    }

    /// Calls `piece(box on the device, box in the picture)` for each quad that shows it, with a margin all round. Those
    /// that lie wholly outside `wanted` may be left out.
    template <class PieceFn>
    void for_each_piece(Rect picture, PieceFn piece, float margin = 0, Extent wanted = {-1e300, 1e300}) const {
        const Box whole = widened(to_box({0, 0, picture.width, picture.height}), margin);
        const Box box = widened(box_of(picture), margin);
        const float from = middle.from - static_cast<float>(picture.x);
        const double start = double{box.left + margin + from};
        const double step = double{middle.width + stretch} / middle.repeats;
        const auto piece_near = [&](double x) {
            return static_cast<std::int64_t>(clamped((x - start) / step, 0.0, static_cast<double>(middle.repeats)));
        };
        // The pieces -1 and `repeats` are its ends.
        const std::int64_t last =
            stretch == 0 ? -1 : lesser<std::int64_t>(piece_near(wanted.right) + 1, middle.repeats);
        for (std::int64_t i = stretch == 0 ? -1 : piece_near(wanted.left) - 1; i <= last; ++i) {
            const bool is_last = stretch == 0 || i == middle.repeats;
            const auto edge = [&](std::int64_t index) {
                return static_cast<float>(start + step * static_cast<double>(index));
            };
            piece(Box{i < 0 ? box.left : edge(i), box.top, is_last ? box.right : edge(i + 1), box.bottom},
                  Box{i < 0     ? whole.left
                      : is_last ? from + middle.width
                                : from,
                      whole.top,
                      is_last ? whole.right
                      : i < 0 ? from
                              : from + middle.width,
                      whole.bottom});
        }
    }
};

/// An underline, a strike-through or a background, in device pixels.
struct Bar {
    double left = 0;
    double right = 0;
    double top = 0;
    double thickness = 0;
    std::size_t item = 0;                                          ///< the last that it passes
    Stamp (*stamp_for_wave)(const Request&, const Bar&) = nullptr; ///< null if it is solid
    int phase = 0;                                                 ///< of a wave; see BarShape
    std::uint32_t most_periods = 0;

    /// With its top left corner at (0, 0).
    [[nodiscard]] Bar times(double factor) const {
        return {0, (right - left) * factor, 0, thickness * factor, item, stamp_for_wave, phase, most_periods};
    }
};

/// How a brush turns positions on the device into pens.
struct Snapping {
    static Snapping of(const StyleValues& style) { return {style.snap ? style.phases : 0}; }

    int phases = 1; ///< 0 doesn't snap

    [[nodiscard]] GLYPHCACHE_NOINLINE DevicePen pen(double x) const {
        if (phases == 1) return {static_cast<float>(snapped(x)), 0};
        if (phases == 0) return {static_cast<float>(x), 0};
        // A product is quicker than a division, and the half keeps it clear of the whole numbers.
        const std::int64_t steps = snapped(x * phases);
        const std::int64_t whole = floor_to_int64((static_cast<double>(steps) + 0.5) * (1.0 / phases));
        return {static_cast<float>(whole), static_cast<std::uint32_t>(steps - whole * phases)};
    }
    [[nodiscard]] float whole(double position) const {
        return phases != 0 ? static_cast<float>(snapped(position)) : static_cast<float>(position);
    }
    /// How far a quad reaches into its gutter, in texels. Between pixels, the filter spreads ink that far.
    [[nodiscard]] float margin() const { return phases != 0 ? 0 : 0.5F; }
    [[nodiscard]] float margin_on(const PageValues& page) const { return page.gutter != 0 ? margin() : 0; }
    /// The pictures of each glyph.
    [[nodiscard]] std::uint32_t pictures() const { return static_cast<std::uint32_t>(greater(phases, 1)); }
};

struct Brush {
    /// The style's opacity is valid.
    GLYPHCACHE_INLINE static Brush of_fill(const StyleValues& style, Colour colour) {
        LookValues look;
        look.sigma = style.blur;
        look.gamma = style.gamma;
        look.mode = style.mode;
        look.unsmoothed = style.unsmoothed;
        return {style.font, style.size,          look,         &style.code.effects, faded(colour, style.opacity),
                {},         Snapping::of(style), &style.field, style.opacity};
    }

    /// The style is valid. A shadow and a glow are those of the outlined text.
    GLYPHCACHE_NOINLINE static Brush of_effect(const StyleValues& style, unsigned layer, float scale) {
        if (!has_glyphs(layer)) return of_bars(style, layer);
        const EffectValues& effect = effect_of(style, layer);
        Brush brush = of_fill(style, effect.colour);
        if (!brush.shows()) return brush;
        brush.look.silhouette = true;
        // Blurs in a row add up as the square root of their squares.
        brush.look.sigma = std::sqrt(style.blur * style.blur + effect.sigma * effect.sigma);
        brush.look.spread =
            effect.spread + (layer != outline_layer && style.outline.colour.a != 0 ? style.outline.spread : 0);
        brush.look.form = effect.form.with(SpreadForm::square,
                                           style.outline.colour.a != 0 && style.outline.form.is(SpreadForm::square));
        if (style.field.kind != FieldKind::none) brush.snapping = {0};
        brush.offset = {brush.snapping.whole(double{effect.offset.x * scale}),
                        brush.snapping.whole(double{effect.offset.y * scale})};
        return brush;
    }

    /// Like an effect, it takes no colour from a gradient or a hook. A background stays sharp.
    static Brush of_bars(const StyleValues& style, unsigned layer) {
        Brush brush = of_fill(style, colour_of_bars(style, layer));
        brush.look.silhouette = true;
        if (layer == background_layer) brush.look.sigma = 0;
        return brush;
    }

    [[nodiscard]] bool shows() const { return colour.a != 0; }

    /// It still lacks its face and glyph.
    [[nodiscard]] Result<Request> request(const Target& target) const {
        return target.request(size, colour, look, *code);
    }

    Font font;
    float size;
    LookValues look;
    const EffectCode* code;
    Colour colour;
    Point offset; ///< in device pixels; snapped by itself, so that every glyph's shadow lies alike
    Snapping snapping;
    const FieldValues* field = nullptr; ///< null only for a brush that is of no style
    float opacity = 1;                  ///< the style's, which is in `colour` already
};

/// `any` is a brush's request.
inline Request request_for(const Request& any, const CharacterTable& table, CharacterId id, std::uint32_t phase,
                           std::uint32_t phases) {
    const Request request = any.of(table.link_of(table[id]).index, table[id].glyph);
    return phases > 1 ? request.at_phase(static_cast<double>(phase) / phases) : request;
}

/// A whole number of device pixels thick, so that it is crisp.
GLYPHCACHE_COLD inline Stamp stamp_for(const Request& any, Snapping snapping, const Bar& bar) {
    const Point pen{snapping.whole(bar.left), snapping.whole(bar.top)};
    if (bar.stamp_for_wave) {
        Stamp wave = bar.stamp_for_wave(any, bar);
        wave.pen = pen;
        return wave;
    }
    const std::int64_t whole = snapped(bar.right) - snapped(bar.left);
    const double length = snapping.phases != 0 ? static_cast<double>(whole) : bar.right - bar.left;
    const std::int64_t end_cap = 3 + snapped(double{any.spread_px() + 4 * any.sigma_px()});
    const std::int64_t cached = clamped<std::int64_t>(snapped(length), 1, 2 * end_cap);
    return {any.as_bar(static_cast<int>(cached), static_cast<int>(snapped(clamped(bar.thickness, 1.0, 4096.0)))), pen,
            static_cast<float>(length - static_cast<double>(cached)), bar.item, Stamp::middle_column(cached)};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// A style, checked and looked up in the fonts.
#pragma once

#include "../api/rich_text.hpp"
#include "../font/registry.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// In the order in which they are painted. Only an underline with a colour of its own has a layer of its own.
enum Layer : std::uint8_t {
    background_layer,
    shadow_layer,
    glow_layer,
    outline_layer,
    underline_layer,
    fill_layer,
    layer_count
};
constexpr bool has_glyphs(unsigned layer) { return layer != background_layer && layer != underline_layer; }
/// Among the bits for layers, this one says that they are drawn from fields.
inline constexpr unsigned field_layers = 1U << layer_count;

inline const EffectValues& effect_of(const StyleValues& style, unsigned layer) {
    return layer == shadow_layer ? style.shadow : layer == glow_layer ? style.glow : style.outline;
}

/// Rounds up to 2^-26 pixels, so that steps down a text add up exactly, in any order.
inline double vertical_step(double pixels) {
    constexpr double parts = 1 << 26;
    return pixels < parts ? static_cast<double>(-floor_to_int64(-pixels * parts)) / parts : pixels;
}

/// In the sharp look, the nearest whole number of device pixels. In any other, the length itself.
inline double on_sharp_pixels(const StyleValues& style, double length) {
    if (GLYPHCACHE_LIKELY(!style.emphasis.sharp)) return length;
    const double scale = double{style.emphasis.sharp_scale};
    return static_cast<double>(snapped(length * scale)) / scale;
}

/// What a font at a size asks of the line that it is on.
struct LineBox {
    double above = 0; ///< the baseline
    double below = 0; ///< with the line gap

    static LineBox of(const Face& face, float size) {
        const FontMetrics metrics = face.metrics(size);
        return {double{metrics.ascent}, double{metrics.descent} + double{metrics.line_gap}};
    }
    [[nodiscard]] LineBox raised(double by) const { return {above + by, below - by}; }
    void hold(const LineBox& other) { *this = {greater(above, other.above), greater(below, other.below)}; }
    [[nodiscard]] double height() const { return greater(above + below, 0.0); }
    /// From the top of its line to the top of the next.
    [[nodiscard]] double pitch(float line_spacing) const { return vertical_step(height() * double{line_spacing}); }
};

/// Turns a font's advances and kerning into logical pixels, as one style wants them.
struct Spacing {
    double unit = 0; ///< the pixels in one Em
    double letter_spacing = 0;
    double grid = 0;
    Em digit_width = 0;
    bool equal_digits = false;
    bool kerning = true;

    /// `style` is valid.
    GLYPHCACHE_INLINE static Spacing of(const StyleValues& style, CharacterTable& table) {
        return {pixels_per_em_unit(style.size),
                on_sharp_pixels(style, double{style.letter_spacing}),
                style.emphasis.sharp     ? 1 / double{style.emphasis.sharp_scale}
                : style.advance_grid > 0 ? greater(double{style.advance_grid}, 1e-6)
                                         : 0,
                style.equal_digits ? table.widest_digit() : 0,
                style.equal_digits,
                style.kerning};
    }

    [[nodiscard]] GLYPHCACHE_INLINE double pixels(Em length) const {
        return GLYPHCACHE_UNLIKELY(grid > 0) ? static_cast<double>(snapped(length * unit / grid)) * grid
                                             : length * unit;
    }
    [[nodiscard]] Point shift(Em x, Em y) const { return {static_cast<float>(x * unit), static_cast<float>(y * unit)}; }

    /// Takes a codepoint or a CharacterId, which for digits are the same.
    [[nodiscard]] bool is_fixed_digit(std::size_t character) const { return equal_digits && character - '0' < 10; }
    /// How far a fixed digit stands from its pen, to be centred in the widest one's room.
    [[nodiscard]] float digit_shift(Em advance) const {
        return static_cast<float>((pixels(digit_width) - pixels(advance)) / 2);
    }

    /// Whether the font's own steps need more than scaling and letter spacing; see distance().
    [[nodiscard]] bool adjusts() const { return grid > 0 || equal_digits || !kerning; }

    /// From the pen of one plain character to that of the next, given the font's own step between them, but for the
    /// grid and the letter spacing.
    [[nodiscard]] GLYPHCACHE_INLINE Em step(std::size_t left, Em left_advance, std::size_t right, Em own) const {
        return is_fixed_digit(left) ? digit_width : kerning && !is_fixed_digit(right) ? own : left_advance;
    }
    /// The same in pixels, and with those. The advance and the kerning are each rounded to the grid.
    [[nodiscard]] GLYPHCACHE_INLINE double distance(std::size_t left, Em left_advance, std::size_t right,
                                                    Em own) const {
        const Em advance = is_fixed_digit(left) ? digit_width : left_advance;
        return pixels(advance) + (letter_spacing + pixels(step(left, left_advance, right, own) - advance));
    }
};

inline bool has_emphasis(const StyleValues& style) { return (style.unusual & bits_of(Option::emphasis)) != 0; }
inline bool is_decorated(const StyleValues& style) { return (style.unusual & bits_of(Option::decoration)) != 0; }

/// Of a layer that has no glyphs; transparent if the style doesn't paint it.
inline Colour colour_of_bars(const StyleValues& style, unsigned layer) {
    const Decoration& decoration = style.decoration;
    if (layer == background_layer) return decoration.background;
    return style.underline && decoration.underline.has_colour ? decoration.underline.colour : Colour{0, 0, 0, 0};
}

inline Result<void> validate_effect(const EffectValues& effect) {
    if (effect.colour.a == 0) return {};
    return validate_numbers({as_coordinate("the shadow's x offset", effect.offset.x),
                             as_coordinate("the shadow's y offset", effect.offset.y),
                             {"an effect's sigma", effect.sigma, 0, limits::sigma},
                             {"the outline's width or the spread", effect.spread, 0, limits::outline_width}});
}

GLYPHCACHE_NOINLINE inline Result<void> validate_style(const Registry& fonts, const StyleValues& style) {
    GLYPHCACHE_TRY(fonts.validate(style.font));
    if (style.shaper != ShaperId::none && !fonts.shaper(style.shaper))
        return Error(Errc::invalid_value, "the style names a shaper that was not added to these fonts");
    GLYPHCACHE_TRY(validate_numbers({as_size(style.size),
                                     {"the blur's sigma", style.blur, 0, limits::sigma},
                                     {"the opacity", style.opacity, 0, 1}}));
    if (style.unusual == 0) return {};
    if (style.emphasis.sharp) {
        GLYPHCACHE_TRY(validate_numbers({{"the sharp look's display scale", style.emphasis.sharp_scale,
                                          limits::smallest_scale, limits::largest_scale}}));
    }
    GLYPHCACHE_TRY(validate_numbers(
        {{"the wrap width", style.wrap, 0, limits::coordinate},
         {"the line spacing", style.line_spacing, 0, limits::line_spacing},
         {"the letter spacing", style.letter_spacing, -limits::text_size, limits::text_size},
         {"the tab width", style.tab_width, 0, limits::tab_width},
         {"the advance grid", style.advance_grid, 0, limits::text_size},
         {"the weight", style.emphasis.weight, 0, limits::weight},
         {"the baseline shift", style.decoration.baseline_shift, -limits::text_size, limits::text_size},
         {"the paragraph spacing", style.flow.paragraph_spacing, 0, limits::coordinate},
         {"the first line's indent", style.flow.first_line_indent, 0, limits::coordinate},
         {"the hanging indent", style.flow.hanging_indent, 0, limits::coordinate},
         {"the gamma", style.gamma, limits::smallest_gamma, limits::largest_gamma}}));
    GLYPHCACHE_TRY(validate_count("subpixel_phases", style.phases, 1, limits::subpixel_phases));
    GLYPHCACHE_TRY(validate_count("max_lines", style.max_lines, 0, 0x7FFFFFFF));
    for (const EffectValues* effect : {&style.shadow, &style.glow, &style.outline})
        GLYPHCACHE_TRY(validate_effect(*effect));
    return {};
}

/// Every colour is valid, and changes no layout, so styles that differ only in that share all else. `b_font` is the
/// font that `b` names.
inline bool same_but_colour(const StyleValues& a, const StyleValues& b, Font b_font) {
    static_assert(offsetof(StyleValues, font) == 8);
    const auto word = [](const StyleValues& style, std::size_t at) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, reinterpret_cast<const char*>(&style) + at, sizeof bits);
        return bits;
    };
    std::uint64_t differences = (bit_cast<std::uint32_t>(a.opacity) ^ bit_cast<std::uint32_t>(b.opacity)) |
                                (word(a, 8) ^ bit_cast<std::uint64_t>(b_font));
    constexpr std::size_t rare = StyleValues::compared_bytes - StyleValues::rare_bytes;
    static_assert(offsetof(StyleValues, decoration) == rare);
    for (std::size_t at = 16; at < rare; at += 8) differences |= word(a, at) ^ word(b, at);
    if (GLYPHCACHE_UNLIKELY((a.unusual & bits_of(Option::decoration, Option::flow)) != 0)) {
        for (std::size_t at = rare; at < StyleValues::compared_bytes; at += 8) differences |= word(a, at) ^ word(b, at);
    }
    return differences == 0;
}

struct ResolvedStyle {
    /// `style` is valid.
    GLYPHCACHE_NOINLINE ResolvedStyle(Registry& fonts, const StyleValues& style)
        : values(style), named_font(style.font) {
        if (has_emphasis(style)) values.font = style.code.font_with_emphasis(fonts, style);
        characters = &fonts.characters(values.font);
        spacing = Spacing::of(style, *characters);
        box = LineBox::of(fonts.face(values.font), style.size).raised(rise());
        if (style.field.kind != FieldKind::none) layers |= field_layers;
        float effects = 5 * style.blur;
        for (const unsigned layer : {background_layer, underline_layer})
            layers |= static_cast<unsigned>(colour_of_bars(style, layer).a != 0) << layer;
        for (unsigned layer = shadow_layer; layer <= outline_layer; ++layer) {
            const EffectValues& effect = effect_of(style, layer);
            if (effect.colour.a == 0) continue;
            layers |= 1U << layer;
            effects += magnitude(effect.offset.x) + magnitude(effect.offset.y) + effect.spread + 5 * effect.sigma;
        }
        reach = double{characters->reach()} * double{style.size} + double{effects} + magnitude(rise());
    }

    [[nodiscard]] bool serves(const StyleValues& style) const { return same_but_colour(style, values, named_font); }
    /// How far its glyphs stand above their line's baseline. A reading's takes it over its base.
    [[nodiscard]] double rise() const { return double{values.decoration.baseline_shift}; }
    [[nodiscard]] bool is_reading() const { return values.flow.ruby == Ruby::reading; }
    /// Whether their glyphs stand side by side, so that they can be kerned or joined.
    [[nodiscard]] bool is_level_with(const ResolvedStyle& other) const {
        return rise() == other.rise() && values.flow.ruby == other.values.flow.ruby;
    }
    [[nodiscard]] bool has_background_of(const ResolvedStyle& other) const {
        return values.decoration.background == other.values.decoration.background &&
               values.opacity == other.values.opacity;
    }
    [[nodiscard]] bool has_lines() const { return values.underline || values.strike_through; }
    [[nodiscard]] bool has_bars() const { return has_lines() || values.decoration.background.a != 0; }

    StyleValues values; ///< its font has the emphasis, and so may be a hidden one
    Font named_font;
    CharacterTable* characters; ///< only for a layout that is current
    Spacing spacing;
    LineBox box;
    double reach = 0;                   ///< no ink lies further than this from its pen
    unsigned layers = 1U << fill_layer; ///< a bit for each Layer that it paints
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

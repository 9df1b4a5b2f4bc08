// How far effects reach into a distance field, and the range that a small span needs for them.
#pragma once

#include "styles.hpp"

#include <cmath>
#include <cstring>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The em that a range is meant for, where the Field names none.
inline constexpr int em_of_field_ranges = 48;
/// A smoothstep over this many sigmas to each side is within 0.03 of a Gaussian's blurred edge.
inline constexpr float fade_sigmas = 2;

/// Of the widest layer of a valid style, in logical pixels.
inline float field_reach(const StyleValues& style) {
    const float outline = style.outline.colour.a != 0 ? style.outline.spread : 0;
    float reach = outline + fade_sigmas * style.blur;
    for (const EffectValues* effect : {&style.shadow, &style.glow}) {
        if (effect->colour.a == 0) continue;
        const float sigma = std::sqrt(style.blur * style.blur + effect->sigma * effect->sigma);
        reach = greater(reach, outline + effect->spread + fade_sigmas * sigma);
    }
    return reach;
}

/// A reading or a superscript inherits effects in pixels, which are a larger share of its em. So its range doubles
/// until it holds them, or spans as many pixels as the text's own. The field's values have not been checked yet.
GLYPHCACHE_COLD inline StyleValues with_range_for_effects(StyleValues span, const StyleValues& text) {
    FieldValues& field = span.field;
    const bool is_inherited = std::memcmp(&field, &text.field, sizeof field) == 0;
    if (!is_inherited || (field.range != 0 && field.range < limits::smallest_field_range)) return span;
    const auto em = static_cast<float>(field.em != 0 ? field.em : em_of_field_ranges);
    const float own = field.range != 0 ? static_cast<float>(field.range) : em / 4;
    const float wanted = lesser(2 * field_reach(span) / span.size * em + 1, own * text.size / span.size);
    for (float range = own; range > 0 && range < lesser(wanted, float{limits::field_range});) {
        range *= 2;
        field.range = lesser(ceil_to_int(range), limits::field_range);
    }
    return span;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

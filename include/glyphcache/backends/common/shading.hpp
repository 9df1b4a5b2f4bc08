// What a pixel's colour is, for every back end that has shaders.
#pragma once

#include "../../glyphcache.hpp"

namespace glyphcache {
inline namespace v0 {
namespace backend_detail {

/// The shader's `kind`, in which each number is 0 or 1. Colours are worked out in sRGB, as the cache stores them.
struct Shading {
    Shading(PixelFormat page, bool is_srgb_texture, bool is_srgb_target)
        : reads_red(is_mask(page)), is_straight(!is_premultiplied(page)),
          encodes_texel(is_srgb_texture && is_srgb_target), decodes_result(is_srgb_target) {}

    float reads_red;
    float is_straight;
    float encodes_texel;  // which an sRGB texture has decoded
    float decodes_result; // which an sRGB target will encode
};

/// The body of a fragment shader, which leaves a premultiplied `result`. It is GLSL that a few macros turn into HLSL,
/// so it has no function and no conditional operator, which Wine's compiler lacks. docs/fields.md explains the steps.
///
/// It reads `at`, `tint`, `kind` and `SAMPLE(uv)`. With FIELDS it also reads `field`, which is a FieldShading,
/// `page_size`, and `dx` and `dy`, which are the changes in `at` from one pixel to the next.
inline constexpr char shading_source[] = R"(
    vec4 texel = SAMPLE(at);
    float white = kind.x * kind.y;
    texel = mix(texel, texel.rrrr, kind.x);
    if (kind.z > 0.0) {
        vec3 curved = 1.055 * pow(max(texel.rgb, 0.0), vec3(0.41667, 0.41667, 0.41667)) - 0.055;
        texel.rgb = mix(12.92 * texel.rgb, curved, step(0.0031308, texel.rgb));
    }
#ifdef FIELDS
    // The slope comes from two more samples. That of the pixels is too rough along an underline, which is stretched.
    vec4 beside = SAMPLE(at + vec2(0.5 / page_size.x, 0.0));
    vec4 below = SAMPLE(at + vec2(0.0, 0.5 / page_size.y));
    vec3 reds = vec3(texel.r, beside.r, below.r);
    vec3 greens = vec3(texel.g, beside.g, below.g);
    vec3 medians = max(min(reds, greens), min(max(reds, greens), vec3(texel.b, beside.b, below.b)));
    float is_sharp = step(0.4999, field.x) * step(field.y, 0.0);
    vec3 levels = mix(mix(vec3(texel.a, beside.a, below.a), medians, is_sharp), reds, kind.x);
    vec2 across = normalize((levels.yz - levels.xx) * 256.0 + 0.01) * page_size;
    float texels = length(vec2(dot(across, dx), dot(across, dy)));

    float fade = clamp(length(vec2(field.y, 0.7 * texels / max(256.0 * field.z, 0.01))), 0.0001, max(field.x, 0.0001));
    vec2 ramps = clamp(vec2(levels.x - field.x, medians.x - 0.5) / (2.0 * fade) + 0.5, 0.0, 1.0);
    ramps = ramps * ramps * (3.0 - 2.0 * ramps);
    float hole = field.w * ramps.y;
    float covered = max((ramps.x - hole) / (1.0 - 0.9 * hole), 0.0);
    if (field.z > 0.0) {
        texel = vec4(covered, covered, covered, covered);
        white = kind.y;
    }
#endif
    vec4 result = tint * vec4(max(texel.rgb, white), texel.a);
    result.rgb = result.rgb * mix(1.0, result.a, kind.y);
    if (kind.w > 0.0) {
        vec3 straight = max(result.rgb / max(result.a, 0.0001), 0.0);
        vec3 bent = pow((straight + 0.055) / 1.055, vec3(2.4, 2.4, 2.4));
        result.rgb = mix(straight / 12.92, bent, step(0.04045, straight)) * result.a;
    }
)";

} // namespace backend_detail
} // namespace v0
} // namespace glyphcache

// The shaders that draw a FieldBatch.
#pragma once

namespace glyphcache {
inline namespace v0 {
namespace gl_detail {

inline constexpr char field_vertex_source[] = R"(
uniform mat4 transform;
VERTEX_IN vec2 point;
VERTEX_IN vec2 uv;
VERTEX_IN vec4 colour;
VERTEX_IN vec4 shading;
VERTEX_OUT vec2 at;
VERTEX_OUT vec4 tint;
VERTEX_OUT vec4 field;
void main() {
    at = uv;
    tint = colour;
    field = shading;
    gl_Position = transform * vec4(point, 0.0, 1.0);
})";

// `field` is a FieldShading, and `kind` is as for ordinary pages. docs/fields.md explains the steps.
inline constexpr char field_fragment_source[] = R"(
#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif
uniform sampler2D page;
uniform vec2 kind;
uniform vec2 page_size;
FRAGMENT_IN vec2 at;
FRAGMENT_IN vec4 tint;
FRAGMENT_IN vec4 field;
void main() {
    vec4 sampled = SAMPLE(page, at);
    vec4 texel = mix(sampled, sampled.rrrr, kind.x);
    float sharp = max(min(texel.r, texel.g), min(max(texel.r, texel.g), texel.b));
    float level = field.x < 0.4999 || field.y > 0.0 ? texel.a : sharp;

    vec2 dx = dFdx(at) * page_size;
    vec2 dy = dFdy(at) * page_size;
    vec2 slope = normalize(vec2(dFdx(level), dFdy(level)) * 64.0 + vec2(0.001, 0.0007));
    float texels = abs(dx.x * dy.y - dx.y * dy.x) / max(length(slope.x * dy - slope.y * dx), 0.0001);
    float fade = clamp(length(vec2(field.y, 0.7 * texels / max(256.0 * field.z, 0.01))), 0.0001, max(field.x, 0.0001));
    float hole = field.w * smoothstep(-fade, fade, sharp - 0.5);
    float covered = (smoothstep(-fade, fade, level - field.x) - hole) / (1.0 - 0.9 * hole);

    if (field.z > 0.0) texel = vec4(max(covered, 0.0));
    vec4 colour = tint * vec4(max(texel.rgb, field.z > 0.0 ? kind.y : kind.x * kind.y), texel.a);
    RESULT = vec4(colour.rgb * mix(1.0, colour.a, kind.y), colour.a);
})";

} // namespace gl_detail
} // namespace v0
} // namespace glyphcache

// The shaders, in the three dialects of GLSL that contexts take.
#pragma once

#include "../common/shading.hpp"
#include "functions.hpp"

namespace glyphcache {
inline namespace v0 {
namespace gl_detail {

// Location 0 always advances with the vertex, as WebGL 1 asks of at least one attribute.
enum : unsigned { point_location, uv_location, colour_location, box_location, shading_location = box_location };

/// What the array buffer holds. Each has a program.
enum class Input : std::uint8_t { vertices, instances, field_vertices };

inline constexpr char vertex_source[] = R"(
#if __VERSION__ == 100
#define IN attribute
#define OUT varying
#else
#define IN in
#define OUT out
#endif
uniform mat4 transform;
IN vec2 point;
IN vec4 uv;
IN vec4 colour;
OUT vec2 at;
OUT vec4 tint;
#ifdef INSTANCED
IN vec4 box;
#endif
#ifdef FIELDS
IN vec4 shading;
OUT vec4 field;
#endif
void main() {
    tint = colour;
#ifdef FIELDS
    field = shading;
#endif
#ifdef INSTANCED
    at = uv.xy * (1.0 - point) + uv.zw * point;
    gl_Position = transform * vec4(box.xy * (1.0 - point) + box.zw * point, 0.0, 1.0);
#else
    at = uv.xy;
    gl_Position = transform * vec4(point, 0.0, 1.0);
#endif
})";

inline constexpr char fragment_start[] = R"(
#if __VERSION__ == 100 && defined(FIELDS)
#extension GL_OES_standard_derivatives : require
#endif
#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif
#if __VERSION__ == 100
#define IN varying
#define SAMPLE(uv) texture2D(page, uv)
#define PIXEL gl_FragColor
#else
#define IN in
#define SAMPLE(uv) texture(page, uv)
out vec4 PIXEL;
#endif
uniform sampler2D page;
uniform vec4 kind;
IN vec2 at;
IN vec4 tint;
#ifdef FIELDS
uniform vec2 page_size;
IN vec4 field;
#endif
void main() {
#ifdef FIELDS
    vec2 dx = dFdx(at);
    vec2 dy = dFdy(at);
#endif
)";
inline constexpr char fragment_end[] = "PIXEL = result;\n}";

struct Program {
    Name name = 0;
    int transform = -1;
    int kind = -1;
    int page_size = -1;
};

GLYPHCACHE_COLD inline Result<Program> make_program(const Functions& gl, Input input) {
    const bool has_fields = input == Input::field_vertices;
    // ES 3 and WebGL 2 take ES 2's shaders too, but have derivatives only in their own.
    const char* const dialect = !gl.es                    ? "#version 330 core\n"
                                : gl.modern && has_fields ? "#version 300 es\n"
                                                          : "#version 100\n";
    const char* const variant = has_fields                  ? "#define FIELDS\n"
                                : input == Input::instances ? "#define INSTANCED\n"
                                                            : "";
    const Name program = gl.create_program();
    if (program == 0) return Error(Errc::backend_failed, "OpenGL made no program: the context may be lost");

    char log[256] = {};
    const auto attach = [&](unsigned stage, View<const char* const> parts) {
        const Name shader = gl.create_shader(stage);
        gl.shader_source(shader, static_cast<int>(parts.size()), parts.data(), nullptr);
        gl.compile_shader(shader);
        if (log[0] == '\0') gl.get_shader_info_log(shader, sizeof log, nullptr, log);
        gl.attach_shader(program, shader);
        gl.delete_shader(shader);
    };
    const char* const vertex[] = {dialect, variant, vertex_source};
    const char* const fragment[] = {dialect, variant, fragment_start, backend_detail::shading_source, fragment_end};
    attach(vertex_shader, vertex);
    attach(fragment_shader, fragment);
    gl.bind_attrib_location(program, point_location, "point");
    gl.bind_attrib_location(program, uv_location, "uv");
    gl.bind_attrib_location(program, colour_location, "colour");
    gl.bind_attrib_location(program, box_location, has_fields ? "shading" : "box");
    gl.link_program(program);

    int linked = 0;
    gl.get_programiv(program, link_status, &linked);
    if (linked != 0)
        return Program{program, gl.get_uniform_location(program, "transform"), gl.get_uniform_location(program, "kind"),
                       gl.get_uniform_location(program, "page_size")};
    if (log[0] == '\0') gl.get_program_info_log(program, sizeof log, nullptr, log);
    gl.delete_program(program);
    return Error(Errc::backend_failed, "OpenGL refused the shaders: %s", log);
}

} // namespace gl_detail
} // namespace v0
} // namespace glyphcache

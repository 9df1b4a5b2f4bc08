// The shaders and buffers that turn a batch's vertices or instances into OpenGL draw calls.
#pragma once

#include "../common/page_textures.hpp"
#include "field_shaders.hpp"
#include "state.hpp"

#include <cstddef>

namespace glyphcache {
inline namespace v0 {
namespace gl_detail {

// Location 0 always advances with the vertex, as WebGL 1 asks of at least one attribute.
enum : unsigned { point_location, uv_location, colour_location, box_location, shading_location = box_location };

/// What the array buffer holds. Each has a program.
enum class Input : std::uint8_t { vertices, instances, field_vertices };

inline constexpr char vertex_source[] = R"(
uniform mat4 transform;
VERTEX_IN vec2 point;
VERTEX_IN vec4 uv;
VERTEX_IN vec4 colour;
VERTEX_OUT vec2 at;
VERTEX_OUT vec4 tint;
#ifdef INSTANCED
VERTEX_IN vec4 box;
#endif
void main() {
    tint = colour;
#ifdef INSTANCED
    at = uv.xy * (1.0 - point) + uv.zw * point;
    gl_Position = transform * vec4(box.xy * (1.0 - point) + box.zw * point, 0.0, 1.0);
#else
    at = uv.xy;
    gl_Position = transform * vec4(point, 0.0, 1.0);
#endif
})";

// `kind` says whether the page is a mask, and whether it is straight. The result is always premultiplied.
inline constexpr char fragment_source[] = R"(
#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif
uniform sampler2D page;
uniform vec2 kind;
FRAGMENT_IN vec2 at;
FRAGMENT_IN vec4 tint;
void main() {
    vec4 texel = SAMPLE(page, at);
    vec4 colour = tint * mix(texel, vec4(vec3(max(texel.r, kind.y)), texel.r), kind.x);
    RESULT = vec4(colour.rgb * mix(1.0, colour.a, kind.y), colour.a);
})";

struct Program {
    Name name = 0;
    int transform = -1;
    int kind = -1;
    int page_size = -1;
};

GLYPHCACHE_COLD inline Result<Program> make_program(const Functions& gl, Input input) {
    const bool has_fields = input == Input::field_vertices;
    // ES 3 and WebGL 2 take ES 2's shaders too.
    const char* const vertex_dialect = gl.es ? "#version 100\n#define VERTEX_IN attribute\n#define VERTEX_OUT varying\n"
                                             : "#version 330 core\n#define VERTEX_IN in\n#define VERTEX_OUT out\n";
    // Fields need derivatives, which ES 2 has as an extension, and WebGL 2 only in ES 3's shaders.
    const bool is_es_3 = has_fields && gl.es && gl.modern;
    const char* const extension =
        has_fields && gl.es && !gl.modern ? "#extension GL_OES_standard_derivatives : require\n" : "";
    const char* const es_3_vertex = "#version 300 es\n#define VERTEX_IN in\n#define VERTEX_OUT out\n";
    const char* const es_3_fragment =
        "#version 300 es\n#define FRAGMENT_IN in\n#define SAMPLE texture\nout mediump vec4 RESULT;\n";
    const char* const fragment_dialect =
        gl.es ? "#version 100\n#define FRAGMENT_IN varying\n#define SAMPLE texture2D\n#define RESULT gl_FragColor\n"
              : "#version 330 core\n#define FRAGMENT_IN in\n#define SAMPLE texture\nout vec4 RESULT;\n";
    const Name program = gl.create_program();
    if (program == 0) return Error(Errc::backend_failed, "OpenGL made no program: the context may be lost");

    char log[256] = {};
    const auto attach = [&](unsigned stage, const char* dialect, const char* source) {
        const char* const parts[] = {dialect,
                                     stage == fragment_shader    ? extension
                                     : input == Input::instances ? "#define INSTANCED\n"
                                                                 : "",
                                     source};
        const Name shader = gl.create_shader(stage);
        gl.shader_source(shader, 3, parts, nullptr);
        gl.compile_shader(shader);
        if (log[0] == '\0') gl.get_shader_info_log(shader, sizeof log, nullptr, log);
        gl.attach_shader(program, shader);
        gl.delete_shader(shader);
    };
    attach(vertex_shader, is_es_3 ? es_3_vertex : vertex_dialect, has_fields ? field_vertex_source : vertex_source);
    attach(fragment_shader, is_es_3 ? es_3_fragment : fragment_dialect,
           has_fields ? field_fragment_source : fragment_source);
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

/// Binds a buffer, making it if `name` is 0, and replaces its content.
template <class T> void fill(const Functions& gl, unsigned target, Name& name, View<const T> items, unsigned usage) {
    if (name == 0) gl.gen_buffers(1, &name);
    gl.bind_buffer(target, name);
    gl.buffer_data(target, static_cast<std::ptrdiff_t>(items.size() * sizeof(T)), items.data(), usage);
}

/// Every object is made when it is first needed. All but vertex_array() and release() need a DrawState.
class Pipeline {
public:
    Name vertex_array(const Functions& gl) {
        if (gl.modern && vertex_array_ == 0) gl.gen_vertex_arrays(1, &vertex_array_);
        return vertex_array_;
    }

    /// Puts this call's vertices or instances into the array buffer.
    template <class T> void stream(const Functions& gl, View<const T> items) {
        fill(gl, array_buffer, stream_, items, stream_draw);
    }

    Result<void> begin(const Functions& gl, Input input, const float* transform) {
        const bool instanced = input == Input::instances;
        Program& program = programs_[static_cast<int>(input)];
        if (program.name == 0) {
            const Result<Program> made = make_program(gl, input);
            GLYPHCACHE_TRY(made);
            program = *made;
        }
        gl.use_program(program.name);
        gl.uniform_matrix4fv(program.transform, 1, 0, transform);
        for (unsigned index = 0; index < attribute_count; ++index) {
            (input != Input::vertices || index != box_location ? gl.enable_vertex_attrib_array
                                                               : gl.disable_vertex_attrib_array)(index);
            if (gl.instancing) gl.vertex_attrib_divisor(index, instanced && index != point_location);
        }
        if (instanced) bind_corners(gl);
        input_ = input;
        return {};
    }

    /// From the bound array buffer. ES has no base vertex or base instance, so the attributes move to the run instead.
    void draw(const Functions& gl, const Run& run, const Allocator& allocator) {
        const Program& program = programs_[static_cast<int>(input_)];
        const bool instanced = input_ == Input::instances;
        if (input_ == Input::field_vertices)
            gl.uniform2f(program.page_size, static_cast<float>(run.texture_size.width),
                         static_cast<float>(run.texture_size.height));
        gl.uniform2f(program.kind, is_mask(run.format) ? 1.0F : 0.0F, is_premultiplied(run.format) ? 0.0F : 1.0F);
        const std::size_t most = instanced || gl.modern ? backend_detail::quads_in_a_call : quads_in_short_indices;
        backend_detail::for_each_piece(run, most, [&](std::size_t first, std::size_t count) {
            if (instanced)
                draw_instances(gl, first * sizeof(Instance), count);
            else
                draw_indexed(gl, first, count, allocator);
            return true;
        });
    }

    void release(const Functions& gl) const {
        const Name buffers[] = {stream_, indices_, corners_};
        gl.delete_buffers(3, buffers);
        for (const Program& program : programs_) gl.delete_program(program.name);
        if (vertex_array_ != 0) gl.delete_vertex_arrays(1, &vertex_array_);
    }

private:
    // One short of what 16 bits can reach, since some drivers take index 65535 to restart the primitive.
    static constexpr std::size_t quads_in_short_indices = 65536 / 4 - 1;

    static void point(const Functions& gl, unsigned location, int size, int stride, std::size_t offset) {
        const bool bytes = location == colour_location;
        gl.vertex_attrib_pointer(location, size, bytes ? unsigned_byte : float_type, bytes, stride,
                                 reinterpret_cast<const void*>(offset));
    }

    void bind_corners(const Functions& gl) {
        static constexpr Point corners[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
        if (corners_ == 0) fill<Point>(gl, array_buffer, corners_, corners, static_draw);
        gl.bind_buffer(array_buffer, corners_);
        point(gl, point_location, 2, 0, 0);
    }

    static void draw_instances(const Functions& gl, std::size_t start, std::size_t count) {
        point(gl, box_location, 4, sizeof(Instance), start + offsetof(Instance, box));
        point(gl, uv_location, 4, sizeof(Instance), start + offsetof(Instance, uv));
        point(gl, colour_location, 4, sizeof(Instance), start + offsetof(Instance, colour));
        gl.draw_arrays_instanced(triangle_strip, 0, 4, static_cast<int>(count));
    }

    void draw_indexed(const Functions& gl, std::size_t first, std::size_t count, const Allocator& allocator) {
        if (count > indexed_quads_ && gl.modern) fill_indices<std::uint32_t>(gl, 2 * count, allocator);
        if (count > indexed_quads_) fill_indices<std::uint16_t>(gl, quads_in_short_indices, allocator);
        gl.bind_buffer(element_array_buffer, indices_);
        // A FieldVertex begins as a Vertex does.
        const bool has_fields = input_ == Input::field_vertices;
        const int stride = has_fields ? sizeof(FieldVertex) : sizeof(Vertex);
        const std::size_t start = first * 4 * static_cast<std::size_t>(stride);
        point(gl, point_location, 2, stride, start + offsetof(Vertex, position));
        point(gl, uv_location, 2, stride, start + offsetof(Vertex, uv));
        point(gl, colour_location, 4, stride, start + offsetof(Vertex, colour));
        if (has_fields) {
            gl.vertex_attrib_pointer(shading_location, 4, unsigned_short, true, stride,
                                     reinterpret_cast<const void*>(start + offsetof(FieldVertex, shading)));
        }
        gl.draw_elements(triangles, static_cast<int>(6 * count), gl.modern ? unsigned_int : unsigned_short, nullptr);
    }

    template <class Index> void fill_indices(const Functions& gl, std::size_t quads, const Allocator& allocator) {
        backend_detail::Array<Index> indices(allocator);
        Index* out = indices.grow(6 * quads);
        for (std::size_t quad = 0; quad < quads; ++quad) {
            for (const unsigned corner : {0U, 1U, 2U, 0U, 2U, 3U}) *out++ = static_cast<Index>(4 * quad + corner);
        }
        fill<Index>(gl, element_array_buffer, indices_, {indices.begin(), indices.size()}, static_draw);
        indexed_quads_ = quads;
    }

    Program programs_[3];
    Name vertex_array_ = 0;
    Name stream_ = 0;
    Name indices_ = 0;
    Name corners_ = 0;
    std::size_t indexed_quads_ = 0;
    Input input_ = Input::vertices;
};

} // namespace gl_detail
} // namespace v0
} // namespace glyphcache

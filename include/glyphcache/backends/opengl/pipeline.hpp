// The shaders and buffers that turn a batch's vertices or instances into OpenGL draw calls.
#pragma once

#include "../common/page_textures.hpp"
#include "programs.hpp"
#include "state.hpp"

#include <cstddef>

namespace glyphcache {
inline namespace v0 {
namespace gl_detail {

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
    void draw(const Functions& gl, const Run& run, backend_detail::Shading kind, const Allocator& allocator) {
        const Program& program = programs_[static_cast<int>(input_)];
        const bool instanced = input_ == Input::instances;
        if (input_ == Input::field_vertices)
            gl.uniform2f(program.page_size, static_cast<float>(run.texture_size.width),
                         static_cast<float>(run.texture_size.height));
        gl.uniform4f(program.kind, kind.reads_red, kind.is_straight, kind.encodes_texel, kind.decodes_result);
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

// Guards that set the OpenGL state which uploading or drawing needs, and put the host's back.
#pragma once

#include "functions.hpp"

namespace glyphcache {
inline namespace v0 {
namespace gl_detail {

/// The vertex attributes that drawing uses, from location 0 on.
inline constexpr unsigned attribute_count = 4;

class Guard {
public:
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;

protected:
    explicit Guard(const Functions& gl) : gl_(gl) {}
    ~Guard() = default;

    const Functions& gl_;
};

/// Tight rows from client memory, to whichever texture is then bound on the active unit.
class UploadState : Guard {
public:
    explicit UploadState(const Functions& gl) : Guard(gl) {
        set(unpack_alignment, 1);
        if (gl.row_length) {
            for (const unsigned name : {unpack_row_length, unpack_skip_rows, unpack_skip_pixels}) set(name, 0);
        }
        if (gl.webgl) {
            for (const unsigned name : {unpack_flip_y_webgl, unpack_premultiply_alpha_webgl}) set(name, 0);
        }
        if (buffer_ != 0) gl.bind_buffer(pixel_unpack_buffer, 0);
    }
    ~UploadState() {
        for (const Setting& found : View<const Setting>(changed_, count_)) gl_.pixel_storei(found.name, found.value);
        if (buffer_ != 0) gl_.bind_buffer(pixel_unpack_buffer, buffer_);
        gl_.bind_texture(texture_2d, texture_);
    }

private:
    struct Setting {
        unsigned name;
        int value;
    };

    void set(unsigned name, int value) {
        const int found = gl_.integer(name);
        if (found == value) return;
        changed_[count_++] = {name, found};
        gl_.pixel_storei(name, value);
    }

    Name texture_ = gl_.current(texture_binding_2d);
    Name buffer_ = gl_.modern ? gl_.current(pixel_unpack_buffer_binding) : 0;
    Setting changed_[6] = {};
    std::size_t count_ = 0;
};

class Capability : Guard {
public:
    Capability(const Functions& gl, unsigned name, bool on, bool exists = true)
        : Guard(gl), name_(name), on_(on), changed_(exists && (gl.is_enabled(name) != 0) != on) {
        if (changed_) (on ? gl.enable : gl.disable)(name);
    }
    ~Capability() {
        if (changed_) (on_ ? gl_.disable : gl_.enable)(name_);
    }

private:
    unsigned name_;
    bool on_;
    bool changed_;
};

/// Leaves the attributes and the index buffer free for drawing: in a vertex array of ours, or on ES 2 in the host's.
class VertexState : Guard {
public:
    VertexState(const Functions& gl, Name vertex_array) : Guard(gl) {
        if (gl.modern) gl.bind_vertex_array(vertex_array);
        for (unsigned index = 0; !gl.modern && index < attribute_count; ++index) save(index);
    }
    ~VertexState() {
        for (unsigned index = 0; !gl_.modern && index < attribute_count; ++index) restore(index);
        if (gl_.modern)
            gl_.bind_vertex_array(vertex_array_or_indices_);
        else
            gl_.bind_buffer(element_array_buffer, vertex_array_or_indices_);
        gl_.bind_buffer(array_buffer, buffer_);
    }

private:
    struct Attribute {
        int enabled, buffer, size, type, normalized, stride, divisor;
        void* pointer;
    };

    void save(unsigned index) {
        Attribute& found = attributes_[index];
        gl_.get_vertex_attribiv(index, vertex_attrib_array_enabled, &found.enabled);
        gl_.get_vertex_attribiv(index, vertex_attrib_array_buffer_binding, &found.buffer);
        gl_.get_vertex_attribiv(index, vertex_attrib_array_size, &found.size);
        gl_.get_vertex_attribiv(index, vertex_attrib_array_type, &found.type);
        gl_.get_vertex_attribiv(index, vertex_attrib_array_normalized, &found.normalized);
        gl_.get_vertex_attribiv(index, vertex_attrib_array_stride, &found.stride);
        if (gl_.instancing) gl_.get_vertex_attribiv(index, vertex_attrib_array_divisor, &found.divisor);
        gl_.get_vertex_attrib_pointerv(index, vertex_attrib_array_pointer, &found.pointer);
    }

    void restore(unsigned index) const {
        const Attribute& found = attributes_[index];
        gl_.bind_buffer(array_buffer, static_cast<Name>(found.buffer));
        gl_.vertex_attrib_pointer(index, found.size, static_cast<unsigned>(found.type), found.normalized != 0,
                                  found.stride, found.pointer);
        if (gl_.instancing) gl_.vertex_attrib_divisor(index, static_cast<unsigned>(found.divisor));
        (found.enabled != 0 ? gl_.enable_vertex_attrib_array : gl_.disable_vertex_attrib_array)(index);
    }

    Name buffer_ = gl_.current(array_buffer_binding);
    Name vertex_array_or_indices_ = gl_.current(gl_.modern ? vertex_array_binding : element_array_buffer_binding);
    Attribute attributes_[attribute_count] = {};
};

/// Premultiplied blending from texture unit 0, with no depth test or culling.
class DrawState : Guard {
public:
    DrawState(const Functions& gl, Name vertex_array) : Guard(gl), vertices_(gl, vertex_array) {
        gl.active_texture(texture0);
        texture_ = gl.current(texture_binding_2d);
        sampler_ = gl.modern ? gl.current(sampler_binding) : 0;
        if (sampler_ != 0) gl.bind_sampler(0, 0);
        gl.blend_equation_separate(func_add, func_add);
        gl.blend_func_separate(one, one_minus_src_alpha, one, one_minus_src_alpha);
    }
    ~DrawState() {
        gl_.blend_func_separate(factors_[0], factors_[1], factors_[2], factors_[3]);
        gl_.blend_equation_separate(equations_[0], equations_[1]);
        if (sampler_ != 0) gl_.bind_sampler(0, sampler_);
        gl_.bind_texture(texture_2d, texture_);
        gl_.active_texture(unit_);
        gl_.use_program(program_);
    }

private:
    VertexState vertices_;
    Capability blending_{gl_, blend, true};
    Capability depth_{gl_, depth_test, false};
    Capability culling_{gl_, cull_face, false};
    Capability restart_{gl_, primitive_restart, false, !gl_.es};
    Name program_ = gl_.current(current_program);
    unsigned unit_ = gl_.current(active_texture);
    unsigned equations_[2] = {gl_.current(blend_equation_rgb), gl_.current(blend_equation_alpha)};
    unsigned factors_[4] = {gl_.current(blend_src_rgb), gl_.current(blend_dst_rgb), gl_.current(blend_src_alpha),
                            gl_.current(blend_dst_alpha)};
    Name texture_ = 0;
    Name sampler_ = 0;
};

} // namespace gl_detail
} // namespace v0
} // namespace glyphcache

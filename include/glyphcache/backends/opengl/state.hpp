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

/// Switches off all that would hide, move or recolour a quad, except the scissor and stencil tests.
class Switches : Guard {
public:
    explicit Switches(const Functions& gl) : Guard(gl) {
        for (const unsigned name : {depth_test, cull_face, sample_alpha_to_coverage}) switch_off(name);
        if (gl.modern) switch_off(rasterizer_discard);
        if (gl.es) return;
        for (const unsigned name : {framebuffer_srgb, primitive_restart, color_logic_op, polygon_smooth})
            switch_off(name);
        for (unsigned plane = 0; plane < 8; ++plane) switch_off(clip_distance0 + plane);
    }
    ~Switches() {
        for (const unsigned name : View<const unsigned>(were_on_, count_)) gl_.enable(name);
    }

private:
    void switch_off(unsigned name) {
        if (gl_.is_enabled(name) == 0) return;
        were_on_[count_++] = name;
        gl_.disable(name);
    }

    unsigned were_on_[16] = {};
    std::size_t count_ = 0;
};

class FilledPolygons : Guard {
public:
    explicit FilledPolygons(const Functions& gl) : Guard(gl) {
        if (!gl.es) gl.get_integerv(polygon_mode, modes_);
        if (modes_[1] == 0) modes_[1] = modes_[0]; // a core profile may give one mode for both faces
        if (must_change()) gl.polygon_mode(front_and_back, fill_mode);
    }
    ~FilledPolygons() {
        if (must_change()) gl_.polygon_mode(front_and_back, static_cast<unsigned>(modes_[0]));
        if (modes_[1] != modes_[0]) gl_.polygon_mode(back, static_cast<unsigned>(modes_[1]));
    }

private:
    [[nodiscard]] bool must_change() const { return modes_[0] != int{fill_mode} || modes_[1] != int{fill_mode}; }

    int modes_[2] = {fill_mode, 0};
};

/// Premultiplied blending into draw buffer 0. The plain queries are of that buffer, but the plain setters are of all.
class Blending : Guard {
public:
    explicit Blending(const Functions& gl) : Guard(gl) {
        if (!was_on_) gl.enablei ? gl.enablei(blend, 0) : gl.enable(blend);
        set({func_add, func_add, one, one_minus_src_alpha, one, one_minus_src_alpha});
    }
    ~Blending() {
        if (!was_on_) gl_.disablei ? gl_.disablei(blend, 0) : gl_.disable(blend);
        set(found_);
    }

private:
    struct Formula {
        unsigned rgb, alpha, source_rgb, target_rgb, source_alpha, target_alpha;
    };

    void set(const Formula& to) const {
        if (gl_.blend_equation_separatei && gl_.blend_func_separatei) {
            gl_.blend_equation_separatei(0, to.rgb, to.alpha);
            gl_.blend_func_separatei(0, to.source_rgb, to.target_rgb, to.source_alpha, to.target_alpha);
        } else {
            gl_.blend_equation_separate(to.rgb, to.alpha);
            gl_.blend_func_separate(to.source_rgb, to.target_rgb, to.source_alpha, to.target_alpha);
        }
    }

    bool was_on_ = gl_.is_enabled(blend) != 0;
    Formula found_{gl_.current(blend_equation_rgb), gl_.current(blend_equation_alpha), gl_.current(blend_src_rgb),
                   gl_.current(blend_dst_rgb),      gl_.current(blend_src_alpha),      gl_.current(blend_dst_alpha)};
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
        // Deleting a buffer leaves its offset in the attribute, and WebGL refuses an offset without a buffer.
        const void* const pointer = gl_.webgl && found.buffer == 0 ? nullptr : found.pointer;
        gl_.vertex_attrib_pointer(index, found.size, static_cast<unsigned>(found.type), found.normalized != 0,
                                  found.stride, pointer);
        if (gl_.instancing) gl_.vertex_attrib_divisor(index, static_cast<unsigned>(found.divisor));
        (found.enabled != 0 ? gl_.enable_vertex_attrib_array : gl_.disable_vertex_attrib_array)(index);
    }

    Name buffer_ = gl_.current(array_buffer_binding);
    Name vertex_array_or_indices_ = gl_.current(gl_.modern ? vertex_array_binding : element_array_buffer_binding);
    Attribute attributes_[attribute_count] = {};
};

/// All that a draw call needs, with its texture on unit 0.
class DrawState : Guard {
public:
    DrawState(const Functions& gl, Name vertex_array) : Guard(gl), vertices_(gl, vertex_array) {
        gl.active_texture(texture0);
        texture_ = gl.current(texture_binding_2d);
        sampler_ = gl.modern ? gl.current(sampler_binding) : 0;
        if (sampler_ != 0) gl.bind_sampler(0, 0);
    }
    ~DrawState() {
        if (sampler_ != 0) gl_.bind_sampler(0, sampler_);
        gl_.bind_texture(texture_2d, texture_);
        gl_.active_texture(unit_);
        // A program that the host deleted while it was in use has gone now.
        gl_.use_program(program_ != 0 && gl_.is_program(program_) != 0 ? program_ : 0);
    }

private:
    VertexState vertices_;
    Switches switches_{gl_};
    FilledPolygons polygons_{gl_};
    Blending blending_{gl_};
    Name program_ = gl_.current(current_program);
    unsigned unit_ = gl_.current(active_texture);
    Name texture_ = 0;
    Name sampler_ = 0;
};

} // namespace gl_detail
} // namespace v0
} // namespace glyphcache

// The part of OpenGL that the back end uses, fetched through the user's loader, so that no GL header is needed.
#pragma once

#include "../../glyphcache.hpp"

#include <cstring>

#ifdef __EMSCRIPTEN__
#include <emscripten/html5.h>
#endif

#ifdef _WIN32
#define GLYPHCACHE_GL_CALL __stdcall
#else
#define GLYPHCACHE_GL_CALL
#endif

namespace glyphcache {
inline namespace v0 {
namespace gl_detail {

using Name = unsigned;

/// Each is GL_ and its name in capitals.
enum : unsigned {
    active_texture = 0x84E0,
    array_buffer = 0x8892,
    array_buffer_binding = 0x8894,
    back = 0x0405,
    back_left = 0x0402,
    blend = 0x0BE2,
    blend_dst_alpha = 0x80CA,
    blend_dst_rgb = 0x80C8,
    blend_equation_alpha = 0x883D,
    blend_equation_rgb = 0x8009,
    blend_src_alpha = 0x80CB,
    blend_src_rgb = 0x80C9,
    clamp_to_edge = 0x812F,
    clip_distance0 = 0x3000,
    clip_origin = 0x935C,
    color_attachment0 = 0x8CE0,
    color_logic_op = 0x0BF2,
    cull_face = 0x0B44,
    current_program = 0x8B8D,
    depth_test = 0x0B71,
    draw_buffer0 = 0x8825,
    draw_framebuffer = 0x8CA9,
    draw_framebuffer_binding = 0x8CA6,
    element_array_buffer = 0x8893,
    element_array_buffer_binding = 0x8895,
    extensions = 0x1F03,
    fill_mode = 0x1B02,  // GL_FILL
    float_type = 0x1406, // GL_FLOAT
    fragment_shader = 0x8B30,
    framebuffer = 0x8D40,
    framebuffer_attachment_color_encoding = 0x8210,
    framebuffer_attachment_green_size = 0x8213,
    framebuffer_attachment_object_type = 0x8CD0,
    framebuffer_complete = 0x8CD5,
    framebuffer_srgb = 0x8DB9,
    front = 0x0404,
    front_and_back = 0x0408,
    front_left = 0x0400,
    func_add = 0x8006,
    linear = 0x2601,
    link_status = 0x8B82,
    luminance = 0x1909,
    max_texture_size = 0x0D33,
    nearest = 0x2600,
    num_extensions = 0x821D,
    one = 1,
    one_minus_src_alpha = 0x0303,
    pixel_unpack_buffer = 0x88EC,
    pixel_unpack_buffer_binding = 0x88EF,
    polygon_mode = 0x0B40,
    polygon_smooth = 0x0B41,
    primitive_restart = 0x8F9D,
    r8 = 0x8229,
    rasterizer_discard = 0x8C89,
    red = 0x1903,
    rgba = 0x1908,
    rgba8 = 0x8058,
    sample_alpha_to_coverage = 0x809E,
    sampler_binding = 0x8919,
    srgb = 0x8C40,
    static_draw = 0x88E4,
    stream_draw = 0x88E0,
    texture0 = 0x84C0,
    texture_2d = 0x0DE1,
    texture_binding_2d = 0x8069,
    texture_mag_filter = 0x2800,
    texture_min_filter = 0x2801,
    texture_wrap_s = 0x2802,
    texture_wrap_t = 0x2803,
    triangle_strip = 5,
    triangles = 4,
    unpack_alignment = 0x0CF5,
    unpack_flip_y_webgl = 0x9240,
    unpack_premultiply_alpha_webgl = 0x9241,
    unpack_row_length = 0x0CF2,
    unpack_skip_pixels = 0x0CF4,
    unpack_skip_rows = 0x0CF3,
    unsigned_byte = 0x1401,
    unsigned_int = 0x1405,
    unsigned_short = 0x1403,
    upper_left = 0x8CA2,
    version = 0x1F02,
    vertex_array_binding = 0x85B5,
    vertex_attrib_array_buffer_binding = 0x889F,
    vertex_attrib_array_divisor = 0x88FE,
    vertex_attrib_array_enabled = 0x8622,
    vertex_attrib_array_normalized = 0x886A,
    vertex_attrib_array_pointer = 0x8645,
    vertex_attrib_array_size = 0x8623,
    vertex_attrib_array_stride = 0x8624,
    vertex_attrib_array_type = 0x8625,
    vertex_shader = 0x8B31,
    viewport = 0x0BA2,
};

/// Any function from a name to an address, whichever type of pointer it gives.
class Loader {
public:
    using Address = void (*)();

    template <class Function>
    explicit Loader(Function* function) : function_(reinterpret_cast<Address>(function)), call_(call<Function>) {}

    Address operator()(const char* name) const { return function_ ? call_(function_, name) : nullptr; }

private:
    template <class Function> static Address call(Address function, const char* name) {
        return reinterpret_cast<Address>(reinterpret_cast<Function*>(function)(name));
    }

    Address function_;
    Address (*call_)(Address, const char*);
};

template <class Returned, class... Parameters> using Fn = Returned(GLYPHCACHE_GL_CALL*)(Parameters...);

struct Functions {
    bool es = false;
    bool webgl = false;
    bool modern = false; // 3.3 or ES 3: vertex arrays, samplers, unpack buffers, R8, 32-bit indices
    bool instancing = false;
    bool row_length = false;
    bool clip_control = false;
    bool srgb_targets = false;
    bool srgb_control = false; // ES can switch GL_FRAMEBUFFER_SRGB

    Fn<void, unsigned> active_texture, enable, disable, use_program, compile_shader, link_program, delete_shader,
        delete_program, enable_vertex_attrib_array, disable_vertex_attrib_array, bind_vertex_array;
    Fn<void, unsigned, unsigned> bind_buffer, bind_texture, bind_sampler, attach_shader, blend_equation_separate,
        vertex_attrib_divisor, bind_framebuffer, polygon_mode;
    Fn<void, int, Name*> gen_buffers, gen_textures, gen_vertex_arrays, gen_framebuffers;
    Fn<void, int, const Name*> delete_buffers, delete_textures, delete_vertex_arrays, delete_framebuffers;
    Fn<unsigned char, unsigned> is_enabled, is_texture, is_program;
    Fn<void, unsigned, unsigned, int*> get_programiv, get_vertex_attribiv;
    Fn<void, Name, int, int*, char*> get_shader_info_log, get_program_info_log;
    Fn<const unsigned char*, unsigned> get_string;
    Fn<void, unsigned, int*> get_integerv;
    Fn<void, unsigned, unsigned, void**> get_vertex_attrib_pointerv;
    Fn<void, unsigned, unsigned, unsigned, unsigned> blend_func_separate;
    Fn<void, unsigned, int> pixel_storei;
    Fn<void, unsigned, unsigned, int> tex_parameteri;
    Fn<void, unsigned, int, int, int, int, int, unsigned, unsigned, const void*> tex_image_2d, tex_sub_image_2d;
    Fn<void, unsigned, std::ptrdiff_t, const void*, unsigned> buffer_data;
    Fn<void, unsigned, int, unsigned, unsigned char, int, const void*> vertex_attrib_pointer;
    Fn<Name, unsigned> create_shader;
    Fn<Name> create_program;
    Fn<void, Name, int, const char* const*, const int*> shader_source;
    Fn<void, Name, unsigned, const char*> bind_attrib_location;
    Fn<int, Name, const char*> get_uniform_location;
    Fn<void, int, float, float> uniform2f;
    Fn<void, int, float, float, float, float> uniform4f;
    Fn<void, int, int, unsigned char, const float*> uniform_matrix4fv;
    Fn<void, unsigned, int, unsigned, const void*> draw_elements;
    Fn<void, unsigned, int, int, int> draw_arrays_instanced;
    Fn<const unsigned char*, unsigned, unsigned> get_stringi;
    Fn<unsigned, unsigned> check_framebuffer_status;
    Fn<void, unsigned, unsigned, unsigned, Name, int> framebuffer_texture_2d;
    Fn<void, unsigned, unsigned, unsigned, int*> get_framebuffer_attachment_parameteriv;
    // Null unless each draw buffer has such state of its own.
    Fn<void, unsigned, unsigned> enablei, disablei;
    Fn<void, unsigned, unsigned, unsigned> blend_equation_separatei;
    Fn<void, unsigned, unsigned, unsigned, unsigned, unsigned> blend_func_separatei;

    [[nodiscard]] int integer(unsigned name) const {
        int value = 0;
        get_integerv(name, &value);
        return value;
    }
    /// A binding or an enumerant.
    [[nodiscard]] unsigned current(unsigned name) const { return static_cast<unsigned>(integer(name)); }
};

/// In a browser, a call without a context throws. A query of a lost one gives zeros, and putting those back as the
/// host's state would spoil Emscripten's own record of it.
inline Result<void> require_usable_context() {
#ifdef __EMSCRIPTEN__
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_get_current_context();
    if (context == 0) return Error(Errc::backend_failed, "no OpenGL context is current");
    if (emscripten_is_webgl_context_lost(context) != 0) return Error(Errc::backend_failed, "the WebGL context is lost");
#endif
    return {};
}

/// Fills in Functions for the current context.
class Loading {
public:
    GLYPHCACHE_COLD static Result<Functions> run(Loader loader) {
        Loading loading(loader);
        GLYPHCACHE_TRY(loading.read_version());
        loading.fetch_common();
        if (loading.gl_.modern)
            loading.fetch_modern();
        else
            loading.fetch_extensions();
        if (!loading.gl_.webgl) loading.fetch_host_state();
        GLYPHCACHE_TRY(loading.outcome_);
        return loading.gl_;
    }

private:
    explicit Loading(Loader loader) : loader_(loader) {}

    template <class Pointer> void fetch(Pointer& pointer, const char* name) {
        pointer = reinterpret_cast<Pointer>(address_of(name));
    }
    GLYPHCACHE_NOINLINE Loader::Address address_of(const char* name) {
        const Loader::Address address = loader_(name);
        if (!address && outcome_) outcome_ = Error(Errc::backend_failed, "the OpenGL loader has no %s", name);
        return address;
    }
    [[nodiscard]] const char* string(unsigned name) const {
        return reinterpret_cast<const char*>(gl_.get_string(name));
    }

    /// The string starts "3.3" or "OpenGL ES 2.0". Emscripten adds "(WebGL 1.0)" to the latter.
    Result<void> read_version() {
        fetch(gl_.get_string, "glGetString");
        GLYPHCACHE_TRY(outcome_);
        const char* const text = string(version);
        if (!text) return Error(Errc::backend_failed, "no OpenGL context is current");
        constexpr char es_prefix[] = "OpenGL ES ";
        gl_.es = std::strncmp(text, es_prefix, sizeof es_prefix - 1) == 0;
        gl_.webgl = std::strstr(text, "WebGL") != nullptr;
        char* rest = nullptr;
        const long whole = std::strtol(gl_.es ? text + sizeof es_prefix - 1 : text, &rest, 10);
        const long part = *rest == '.' ? std::strtol(rest + 1, nullptr, 10) : 0;
        gl_.modern = whole > 3 || (whole == 3 && (gl_.es || part >= 3));
        version_ = 10 * whole + part;
        if (gl_.modern || (gl_.es && whole == 2)) return {};
        return Error(Errc::backend_failed, "the context is \"%.100s\", but OpenGL 3.3 or OpenGL ES 2 is needed", text);
    }

    void fetch_common() {
        fetch(gl_.active_texture, "glActiveTexture");
        fetch(gl_.attach_shader, "glAttachShader");
        fetch(gl_.bind_attrib_location, "glBindAttribLocation");
        fetch(gl_.bind_buffer, "glBindBuffer");
        fetch(gl_.bind_texture, "glBindTexture");
        fetch(gl_.blend_equation_separate, "glBlendEquationSeparate");
        fetch(gl_.blend_func_separate, "glBlendFuncSeparate");
        fetch(gl_.buffer_data, "glBufferData");
        fetch(gl_.compile_shader, "glCompileShader");
        fetch(gl_.create_program, "glCreateProgram");
        fetch(gl_.create_shader, "glCreateShader");
        fetch(gl_.delete_buffers, "glDeleteBuffers");
        fetch(gl_.delete_program, "glDeleteProgram");
        fetch(gl_.delete_shader, "glDeleteShader");
        fetch(gl_.delete_textures, "glDeleteTextures");
        fetch(gl_.disable, "glDisable");
        fetch(gl_.disable_vertex_attrib_array, "glDisableVertexAttribArray");
        fetch(gl_.draw_elements, "glDrawElements");
        fetch(gl_.enable, "glEnable");
        fetch(gl_.enable_vertex_attrib_array, "glEnableVertexAttribArray");
        fetch(gl_.gen_buffers, "glGenBuffers");
        fetch(gl_.gen_textures, "glGenTextures");
        fetch(gl_.get_integerv, "glGetIntegerv");
        fetch(gl_.get_program_info_log, "glGetProgramInfoLog");
        fetch(gl_.get_programiv, "glGetProgramiv");
        fetch(gl_.get_shader_info_log, "glGetShaderInfoLog");
        fetch(gl_.get_uniform_location, "glGetUniformLocation");
        fetch(gl_.get_vertex_attrib_pointerv, "glGetVertexAttribPointerv");
        fetch(gl_.get_vertex_attribiv, "glGetVertexAttribiv");
        fetch(gl_.is_enabled, "glIsEnabled");
        fetch(gl_.is_program, "glIsProgram");
        fetch(gl_.is_texture, "glIsTexture");
        fetch(gl_.link_program, "glLinkProgram");
        fetch(gl_.pixel_storei, "glPixelStorei");
        fetch(gl_.shader_source, "glShaderSource");
        fetch(gl_.tex_image_2d, "glTexImage2D");
        fetch(gl_.tex_parameteri, "glTexParameteri");
        fetch(gl_.tex_sub_image_2d, "glTexSubImage2D");
        fetch(gl_.uniform2f, "glUniform2f");
        fetch(gl_.uniform4f, "glUniform4f");
        fetch(gl_.uniform_matrix4fv, "glUniformMatrix4fv");
        fetch(gl_.use_program, "glUseProgram");
        fetch(gl_.vertex_attrib_pointer, "glVertexAttribPointer");
    }

    void fetch_modern() {
        gl_.row_length = gl_.srgb_targets = true;
        fetch(gl_.bind_framebuffer, "glBindFramebuffer");
        fetch(gl_.bind_sampler, "glBindSampler");
        fetch(gl_.bind_vertex_array, "glBindVertexArray");
        fetch(gl_.check_framebuffer_status, "glCheckFramebufferStatus");
        fetch(gl_.delete_framebuffers, "glDeleteFramebuffers");
        fetch(gl_.delete_vertex_arrays, "glDeleteVertexArrays");
        fetch(gl_.framebuffer_texture_2d, "glFramebufferTexture2D");
        fetch(gl_.gen_framebuffers, "glGenFramebuffers");
        fetch(gl_.gen_vertex_arrays, "glGenVertexArrays");
        fetch(gl_.get_framebuffer_attachment_parameteriv, "glGetFramebufferAttachmentParameteriv");
        fetch(gl_.get_stringi, "glGetStringi");
        fetch_instancing("glVertexAttribDivisor", "glDrawArraysInstanced");
    }

    /// A loader may give an address for a function that the context lacks, so the context itself is asked.
    void fetch_extensions() {
        gl_.row_length = has_extension("GL_EXT_unpack_subimage");
        gl_.srgb_targets = switch_on("GL_EXT_sRGB") && fetch_optional(gl_.get_framebuffer_attachment_parameteriv,
                                                                      "glGetFramebufferAttachmentParameteriv");
        switch_on("GL_OES_standard_derivatives");
        if (switch_on("GL_ANGLE_instanced_arrays"))
            fetch_instancing("glVertexAttribDivisorANGLE", "glDrawArraysInstancedANGLE");
        else if (has_extension("GL_EXT_instanced_arrays"))
            fetch_instancing("glVertexAttribDivisorEXT", "glDrawArraysInstancedEXT");
    }

    void fetch_instancing(const char* divisor, const char* draw) {
        gl_.instancing =
            fetch_optional(gl_.vertex_attrib_divisor, divisor) && fetch_optional(gl_.draw_arrays_instanced, draw);
    }

    /// For state that only some contexts have, and which drawing must get around.
    void fetch_host_state() {
        if (!outcome_) return;
        if (!gl_.es) fetch(gl_.polygon_mode, "glPolygonMode");
        gl_.clip_control =
            gl_.es ? has_extension("GL_EXT_clip_control") : version_ >= 45 || has_extension("GL_ARB_clip_control");
        gl_.srgb_control = gl_.es && has_extension("GL_EXT_sRGB_write_control");
        const char* const suffix = version_ >= (gl_.es ? 32 : 40)                 ? ""
                                   : !gl_.modern                                  ? nullptr
                                   : has_extension("GL_ARB_draw_buffers_blend")   ? "ARB"
                                   : has_extension("GL_OES_draw_buffers_indexed") ? "OES"
                                   : has_extension("GL_EXT_draw_buffers_indexed") ? "EXT"
                                                                                  : nullptr;
        if (suffix) {
            fetch_optional(gl_.blend_equation_separatei, "glBlendEquationSeparatei", suffix);
            fetch_optional(gl_.blend_func_separatei, "glBlendFuncSeparatei", suffix);
        }
        if (suffix || !gl_.es) {
            fetch_optional(gl_.enablei, "glEnablei", gl_.es ? suffix : "");
            fetch_optional(gl_.disablei, "glDisablei", gl_.es ? suffix : "");
        }
    }

    template <class Pointer> bool fetch_optional(Pointer& pointer, const char* name, const char* suffix = "") {
        char whole[64];
        std::snprintf(whole, sizeof whole, "%s%s", name, suffix);
        pointer = reinterpret_cast<Pointer>(loader_(whole));
        return pointer != nullptr;
    }

    /// Whether the extension can now be used. WebGL lists those that it supports, but each is off until it is asked
    /// for, and is off again in a restored context.
    bool switch_on(const char* name) const {
#ifdef __EMSCRIPTEN__
        if (gl_.webgl)
            return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(),
                                                     name + std::strlen("GL_")) != 0;
#endif
        return has_extension(name);
    }

    [[nodiscard]] bool has_extension(const char* name) const {
        if (gl_.modern) {
            for (unsigned index = gl_.current(num_extensions); index-- > 0;) {
                const auto* const listed = reinterpret_cast<const char*>(gl_.get_stringi(extensions, index));
                if (listed && std::strcmp(listed, name) == 0) return true;
            }
            return false;
        }
        const char* at = string(extensions);
        while (at && (at = std::strstr(at, name)) != nullptr) {
            at += std::strlen(name);
            if (*at == ' ' || *at == '\0') return true;
        }
        return false;
    }

    Loader loader_;
    Functions gl_{};
    long version_ = 0; // such as 33
    Result<void> outcome_;
};

} // namespace gl_detail
} // namespace v0
} // namespace glyphcache

#undef GLYPHCACHE_GL_CALL

// Asks OpenGL about the formats of the host's framebuffer and textures.
#pragma once

#include "../common/texels.hpp"
#include "functions.hpp"

namespace glyphcache {
inline namespace v0 {
namespace gl_detail {

inline unsigned ask_attachment(const Functions& gl, unsigned attachment, unsigned question) {
    int answer = 0;
    gl.get_framebuffer_attachment_parameteriv(framebuffer, attachment, question, &answer);
    return static_cast<unsigned>(answer);
}

/// Whether draw buffer 0 would now encode a shader's colours as sRGB.
inline bool is_srgb_target(const Functions& gl) {
    if (!gl.srgb_targets) return false;
    if ((!gl.es || gl.srgb_control) && gl.is_enabled(framebuffer_srgb) == 0) return false;
    // ES 2 has one draw buffer, and cannot be asked about a window's.
    unsigned attachment = gl.modern ? gl.current(draw_buffer0) : color_attachment0;
    if (attachment == 0 || (!gl.modern && gl.current(draw_framebuffer_binding) == 0)) return false;
    if (!gl.es && attachment < color_attachment0) attachment = attachment == front ? front_left : back_left;
    return ask_attachment(gl, attachment, framebuffer_attachment_object_type) != 0 &&
           ask_attachment(gl, attachment, framebuffer_attachment_color_encoding) == srgb;
}

/// A mask is read from the red channel. The core profile has no luminance, and ES 2 no red.
inline unsigned usual_channels(const Functions& gl, PixelFormat page) {
    return !is_mask(page) ? rgba : gl.modern ? red : luminance;
}

/// What a probe has found out about an adopted texture.
struct TextureFormat {
    bool is_probed = false;
    unsigned drawable_channels = 0; ///< red or rgba, if it can be drawn into
    bool is_srgb = false;

    /// As glTexSubImage2D is to name them. OpenGL converts a mask to whatever the texture has, and ES does not.
    [[nodiscard]] unsigned channels(const Functions& gl, PixelFormat page) const {
        if (!is_probed || (!gl.es && is_mask(page))) return usual_channels(gl, page);
        return drawable_channels != 0 ? drawable_channels : is_mask(page) ? luminance : rgba;
    }
};

/// ES 3.0 and WebGL 2 describe a texture only as part of a framebuffer, which one of luminance cannot complete.
GLYPHCACHE_COLD inline TextureFormat probe(const Functions& gl, Name texture) {
    TextureFormat format{true};
    const Name found = gl.current(draw_framebuffer_binding);
    Name holder = 0;
    gl.gen_framebuffers(1, &holder);
    gl.bind_framebuffer(draw_framebuffer, holder);
    gl.framebuffer_texture_2d(draw_framebuffer, color_attachment0, texture_2d, texture, 0);
    if (gl.check_framebuffer_status(draw_framebuffer) == framebuffer_complete) {
        const bool has_green = ask_attachment(gl, color_attachment0, framebuffer_attachment_green_size) != 0;
        format.drawable_channels = has_green ? rgba : red;
        format.is_srgb = ask_attachment(gl, color_attachment0, framebuffer_attachment_color_encoding) == srgb;
    }
    gl.bind_framebuffer(draw_framebuffer, found);
    gl.delete_framebuffers(1, &holder);
    return format;
}

} // namespace gl_detail
} // namespace v0
} // namespace glyphcache

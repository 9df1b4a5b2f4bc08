// A headless OpenGL context from Mesa, and a loader that watches what a back end does with it.
#pragma once

#include "backend_scenes.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <set>

namespace test {

/// Mesa gives ES 3 to whoever asks for ES 2, so for the last two the loader claims less, and holds the caller to it.
enum class Api { core, es3, es2, webgl1 };

struct GlSpy {
    Api api = Api::core;
    const char* version = nullptr; ///< claimed in place of the context's
    std::string missing;           ///< a function that the loader lacks
    bool spoils_shaders = false;
    std::size_t draws = 0;
    std::size_t instanced_draws = 0;
    std::size_t vertex_uploads = 0;
    std::map<GLenum, GLint> webgl_unpacking;
    std::set<GLuint> textures, buffers, vertex_arrays, programs; ///< made and not yet deleted

    [[nodiscard]] bool es2() const { return api == Api::es2 || api == Api::webgl1; }
    [[nodiscard]] std::size_t objects() const {
        return textures.size() + buffers.size() + vertex_arrays.size() + programs.size();
    }
};
inline GlSpy spy;

namespace spying {

inline const GLubyte* get_string(GLenum name) {
    const char* claim = name == GL_VERSION ? spy.version : nullptr;
    if (name == GL_EXTENSIONS && spy.es2())
        claim = spy.api == Api::webgl1 ? "GL_OES_a GL_ANGLE_instanced_arrays" : "GL_EXT_instanced_arrays2";
    return claim ? reinterpret_cast<const GLubyte*>(claim) : glGetString(name);
}

inline void shader_source(GLuint shader, GLsizei count, const GLchar* const* parts, const GLint* lengths) {
    const GLchar* const spoilt = "nonsense";
    if (spy.spoils_shaders)
        glShaderSource(shader, 1, &spoilt, nullptr);
    else
        glShaderSource(shader, count, parts, lengths);
}

inline bool is_webgl_unpacking(GLenum name) { return spy.api == Api::webgl1 && (name == 0x9240 || name == 0x9241); }

inline void get_integer(GLenum name, GLint* value) {
    for (const int later :
         {GL_UNPACK_ROW_LENGTH, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_SAMPLER_BINDING, GL_VERTEX_ARRAY_BINDING})
        CHECK_FALSE((spy.es2() && name == static_cast<GLenum>(later)));
    if (is_webgl_unpacking(name))
        *value = spy.webgl_unpacking[name];
    else
        glGetIntegerv(name, value);
}

inline void pixel_store(GLenum name, GLint value) {
    if (is_webgl_unpacking(name)) {
        spy.webgl_unpacking[name] = value;
        return;
    }
    if (spy.es2()) CHECK(name == GL_UNPACK_ALIGNMENT);
    glPixelStorei(name, value);
}

inline void tex_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                          GLenum type, const void* pixels) {
    constexpr GLenum luminance = 0x1909;
    if (spy.es2()) CHECK((format == GL_RGBA || format == luminance));
    for (const auto& setting : spy.webgl_unpacking) CHECK(setting.second == 0);
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

inline void buffer_data(GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    spy.vertex_uploads += target == GL_ARRAY_BUFFER;
    glBufferData(target, size, data, usage);
}

inline void draw_elements(GLenum mode, GLsizei count, GLenum type, const void* offset) {
    if (spy.es2()) CHECK(type == GL_UNSIGNED_SHORT);
    ++spy.draws;
    glDrawElements(mode, count, type, offset);
}

inline void draw_instanced(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    ++spy.draws;
    ++spy.instanced_draws;
    glDrawArraysInstanced(mode, first, count, instances);
}

template <auto Make, std::set<GLuint> GlSpy::*Live> void make_names(GLsizei count, GLuint* names) {
    Make(count, names);
    (spy.*Live).insert(names, names + count);
}
template <auto Delete, std::set<GLuint> GlSpy::*Live> void delete_names(GLsizei count, const GLuint* names) {
    for (GLsizei i = 0; i < count; ++i) CHECK((names[i] == 0 || (spy.*Live).erase(names[i]) == 1));
    Delete(count, names);
}
inline GLuint create_program() { return *spy.programs.insert(glCreateProgram()).first; }
inline void delete_program(GLuint name) {
    CHECK((name == 0 || spy.programs.erase(name) == 1));
    glDeleteProgram(name);
}

} // namespace spying

inline void* spying_loader(const char* wanted) {
    using namespace spying;
    std::string name = wanted;
    if (name == spy.missing) return nullptr;
    for (const char* later : {"VertexArray", "Sampler", "Divisor", "Instanced"}) {
        if (!spy.es2() || name.find(later) == std::string::npos) continue;
        REQUIRE((spy.api == Api::webgl1 && name.find("ANGLE") != std::string::npos));
        name.resize(name.find("ANGLE"));
    }
    const auto address = [](auto* function) { return reinterpret_cast<void*>(function); };
    const std::map<std::string, void*> watched{
        {"glGetString", address(get_string)},
        {"glGetIntegerv", address(get_integer)},
        {"glShaderSource", address(shader_source)},
        {"glPixelStorei", address(pixel_store)},
        {"glTexSubImage2D", address(tex_sub_image)},
        {"glBufferData", address(buffer_data)},
        {"glDrawElements", address(draw_elements)},
        {"glDrawArraysInstanced", address(draw_instanced)},
        {"glGenTextures", address(make_names<glGenTextures, &GlSpy::textures>)},
        {"glGenBuffers", address(make_names<glGenBuffers, &GlSpy::buffers>)},
        {"glGenVertexArrays", address(make_names<glGenVertexArrays, &GlSpy::vertex_arrays>)},
        {"glDeleteTextures", address(delete_names<glDeleteTextures, &GlSpy::textures>)},
        {"glDeleteBuffers", address(delete_names<glDeleteBuffers, &GlSpy::buffers>)},
        {"glDeleteVertexArrays", address(delete_names<glDeleteVertexArrays, &GlSpy::vertex_arrays>)},
        {"glCreateProgram", address(create_program)},
        {"glDeleteProgram", address(delete_program)}};
    return watched.count(name) != 0 ? watched.at(name) : address(eglGetProcAddress(name.c_str()));
}

inline GLuint make_gl_texture(gc::ImageView texels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, texels.width, texels.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.pixels);
    return texture;
}

/// Current from its making, with a framebuffer of screen_size.
class GlContext {
public:
    explicit GlContext(Api api) {
        spy = {};
        spy.api = api;
        if (spy.es2()) spy.version = api == Api::es2 ? "OpenGL ES 2.0 Mesa" : "OpenGL ES 2.0 (WebGL 1.0)";
        REQUIRE(eglInitialize(display_, nullptr, nullptr));
        REQUIRE(eglBindAPI(api == Api::core ? EGL_OPENGL_API : EGL_OPENGL_ES_API));
        const EGLint core[] = {
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, api == Api::es2 ? 2 : 3, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, api == Api::core ? core : es);
        REQUIRE(context_ != EGL_NO_CONTEXT);
        REQUIRE(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_));

        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               make_gl_texture(empty_screen().view()), 0);
        glBindTexture(GL_TEXTURE_2D, 0);
        GLuint depth = 0;
        glGenRenderbuffers(1, &depth);
        glBindRenderbuffer(GL_RENDERBUFFER, depth);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, screen_size.width, screen_size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
        REQUIRE(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
        glViewport(0, 0, screen_size.width, screen_size.height);
    }
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    ~GlContext() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    /// The screen, top row first, which is then cleared.
    static gc::Image take_screen() {
        gc::Image image = blank_image(screen_size);
        for (int y = 0; y < screen_size.height; ++y)
            glReadPixels(0, screen_size.height - 1 - y, screen_size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                         image.view().row(y));
        glClearColor(ground.r / 255.0F, ground.g / 255.0F, ground.b / 255.0F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        CHECK(glGetError() == GL_NO_ERROR);
        return image;
    }

private:
    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    EGLContext context_ = EGL_NO_CONTEXT;
};

} // namespace test

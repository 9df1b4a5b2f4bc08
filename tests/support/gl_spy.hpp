// A loader that watches what a back end does with its context, and can claim less than the context has.
#pragma once

#include "gl_driver.hpp"

#include <map>
#include <set>
#include <string>

namespace test {

struct GlSpy {
    Api api = Api::core;
    const char* version = nullptr;    ///< claimed in place of the context's
    const char* extensions = nullptr; ///< likewise
    std::string missing;              ///< a function that the loader lacks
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
    if (name == GL_EXTENSIONS && spy.extensions) claim = spy.extensions;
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
    return watched.count(name) != 0 ? watched.at(name) : driver_loader(name.c_str());
}

} // namespace test

// An OpenGL context with a screen that can be read back.
#pragma once

#include "backend_scenes.hpp"
#include "gl_spy.hpp"

namespace test {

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
    explicit GlContext(Api api) : api_(api), driver_(api) { begin(); }

    /// All objects and all state go, and in a browser the enabled extensions too. The screen is then made again.
    void lose_and_restore() {
        driver_.lose_and_restore();
        begin();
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
    void begin() const {
        spy = {};
        spy.api = api_;
        if (spy.es2()) spy.version = api_ == Api::es2 ? "OpenGL ES 2.0 Mesa" : "OpenGL ES 2.0 (WebGL 1.0)";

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

    Api api_;
    DriverContext driver_;
};

} // namespace test

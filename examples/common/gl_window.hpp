// An SDL2 window with an OpenGL 3.3 context, at the display's full resolution.
#pragma once

#include "picture.hpp"

#include <SDL.h>
#include <SDL_opengl.h>

class GlWindow {
public:
    GlWindow(const char* title, gc::Size size) : width_(size.width) {
        if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        window_ = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI);
        if (!window_ || !SDL_GL_CreateContext(window_)) throw std::runtime_error(SDL_GetError());
        SDL_GL_SetSwapInterval(1);
    }
    GlWindow(const GlWindow&) = delete;
    GlWindow& operator=(const GlWindow&) = delete;
    ~GlWindow() { SDL_Quit(); }

    /// Clears it. Gives its pixels to a logical pixel.
    [[nodiscard]] float begin_frame() {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        SDL_GL_GetDrawableSize(window_, &pixels_.width, &pixels_.height);
        glViewport(0, 0, pixels_.width, pixels_.height);
        glClearColor(0.09F, 0.11F, 0.16F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        return float(pixels_.width) / float(width_);
    }

    void show() const { SDL_GL_SwapWindow(window_); }

    void save(const char* path) const {
        Picture picture(pixels_);
        for (int y = 0; y < pixels_.height; ++y)
            glReadPixels(0, pixels_.height - 1 - y, pixels_.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, picture.view().row(y));
        save_png(path, picture.view());
    }

private:
    SDL_Window* window_ = nullptr;
    int width_;
    gc::Size pixels_;
};

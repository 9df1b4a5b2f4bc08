// An SDL2 window and its renderer, at the display's full resolution.
#pragma once

#include "picture.hpp"

#include <SDL.h>

class Window {
public:
    Window(const char* title, gc::Size size) {
        if (SDL_Init(SDL_INIT_VIDEO) == 0) {
            window_ = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                                       SDL_WINDOW_ALLOW_HIGHDPI);
        }
        if (window_) renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
        if (!renderer_) throw std::runtime_error(SDL_GetError());
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() {
        SDL_DestroyRenderer(renderer_);
        SDL_Quit();
    }

    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }

    /// Clears it, and scales the renderer to logical pixels. Gives that scale.
    [[nodiscard]] float begin_frame() const {
        int width = 0;
        SDL_GetWindowSize(window_, &width, nullptr);
        const float scale = width > 0 && pixels().width > 0 ? float(pixels().width) / float(width) : 1;
        SDL_RenderSetScale(renderer_, scale, scale);
        SDL_SetRenderDrawColor(renderer_, 24, 28, 40, 255);
        SDL_RenderClear(renderer_);
        return scale;
    }

    void save(const char* path) const {
        Picture picture(pixels());
        const gc::MutableImageView view = picture.view();
        if (SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, view.pixels, int(view.pitch)) != 0)
            throw std::runtime_error(SDL_GetError());
        save_png(path, view);
    }

private:
    [[nodiscard]] gc::Size pixels() const {
        gc::Size size;
        SDL_GetRendererOutputSize(renderer_, &size.width, &size.height);
        return size;
    }

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
};

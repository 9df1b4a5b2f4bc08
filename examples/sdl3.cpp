// Text with SDL3's renderer: sdl3 [FONT [FRAMES SCREENSHOT.png]].
#include "common/launch.hpp"

#include <glyphcache/backends/sdl3.hpp>

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

static void run(const Launch& options) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (!SDL_Init(SDL_INIT_VIDEO) || !SDL_CreateWindowAndRenderer("glyphcache with SDL3", 640, 200,
                                                                  SDL_WINDOW_HIGH_PIXEL_DENSITY, &window, &renderer))
        throw std::runtime_error(SDL_GetError());
    SDL_SetRenderVSync(renderer, 1);

    gc::Sdl3Backend backend(renderer);
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024)));
    const gc::Font font = options.load_font(cache.fonts());
    const gc::Style title =
        gc::Style(font, 48).colour(gc::Colour::rgb(0x60D0FF)).glow(gc::Glow(6).colour(gc::Colour::rgb(0x2050C0)));

    gc::Batch batch;
    for (long frame = 1;; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) return;
            if (event.type == SDL_EVENT_RENDER_DEVICE_RESET) backend.release();
        }
        or_throw(cache.set_scale(SDL_GetWindowPixelDensity(window)));
        SDL_SetRenderScale(renderer, cache.scale(), cache.scale());
        SDL_SetRenderDrawColor(renderer, 24, 28, 40, 255);
        SDL_RenderClear(renderer);

        batch.clear();
        or_throw(gc::draw(cache, batch, "Hello, SDL3", {32, 32}, title));
        or_throw(gc::draw(cache, batch, "Frame " + std::to_string(frame), {32, 120}, gc::Style(font, 24)));
        if (!backend.flush(cache).complete()) or_throw(backend.last_error());
        or_throw(backend.draw(batch));
        cache.end_frame();

        if (frame == options.frames) break;
        SDL_RenderPresent(renderer);
    }

    SDL_Surface* const shot = SDL_RenderReadPixels(renderer, nullptr);
    if (!shot) throw std::runtime_error(SDL_GetError());
    Picture picture({shot->w, shot->h});
    SDL_ConvertPixels(shot->w, shot->h, shot->format, shot->pixels, shot->pitch, SDL_PIXELFORMAT_RGBA32,
                      picture.view().pixels, 4 * shot->w);
    SDL_DestroySurface(shot);
    save_png(options.screenshot, picture.view());
}

int main(int argc, char** argv) {
    const int status = launch(argc, argv, run);
    SDL_Quit();
    return status;
}

// Text with SDL2's renderer: sdl2 [FONT [FRAMES SCREENSHOT.png]].
#include "common/launch.hpp"
#include "common/sdl2_window.hpp"

#include <glyphcache/backends/sdl2.hpp>

static void run(const Launch& options) {
    const Window window("glyphcache with SDL2", {640, 200});
    gc::Sdl2Backend backend(window.renderer());
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024)));
    const gc::Font font = options.load_font(cache.fonts());
    const gc::Style title = gc::Style(font, 48).colour(gc::Colour::rgb(0xFFC020)).shadow(gc::Shadow({3, 3}).blur(2));

    gc::Batch batch;
    for (long frame = 1;; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return;
            if (event.type == SDL_RENDER_DEVICE_RESET) backend.release();
        }
        or_throw(cache.set_scale(window.begin_frame()));

        batch.clear();
        or_throw(gc::draw(cache, batch, "Hello, SDL2", {32, 32}, title));
        or_throw(gc::draw(cache, batch, "Frame " + std::to_string(frame), {32, 120}, gc::Style(font, 24)));
        if (!backend.flush(cache).complete()) or_throw(backend.last_error());
        or_throw(backend.draw(batch));
        cache.end_frame();

        if (frame == options.frames) return window.save(options.screenshot);
        SDL_RenderPresent(window.renderer());
    }
}

int main(int argc, char** argv) { return launch(argc, argv, run); }

// Retained and instanced text with OpenGL 3.3, in a window from SDL2: opengl [FONT [FRAMES SCREENSHOT.png]].
#include "common/launch.hpp"

#include <glyphcache/backends/opengl.hpp>

#include <SDL.h>
#include <SDL_opengl.h>

static void save_screen(const char* path, gc::Size size) {
    Picture picture(size);
    for (int y = 0; y < size.height; ++y)
        glReadPixels(0, size.height - 1 - y, size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, picture.view().row(y));
    save_png(path, picture.view());
}

static void run(const Launch& options) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    constexpr int width = 640;
    SDL_Window* const window =
        SDL_CreateWindow("glyphcache with OpenGL", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, 200,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window || !SDL_GL_CreateContext(window)) throw std::runtime_error(SDL_GetError());
    SDL_GL_SetSwapInterval(1);

    gc::OpenGlBackend backend(SDL_GL_GetProcAddress);
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::a8)));
    const gc::Font font = options.load_font(cache.fonts());

    gc::Text title("Hello, OpenGL", gc::Style(font, 48).outline(gc::Outline(3).colour(gc::Colour::rgb(0xD04060))));
    gc::OpenGlBackend::TextBuffer title_buffer;
    gc::InstanceBatch batch;
    for (long frame = 1; !SDL_QuitRequested(); ++frame) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        gc::Size pixels;
        SDL_GL_GetDrawableSize(window, &pixels.width, &pixels.height);
        or_throw(cache.set_scale(float(pixels.width) / width));
        backend.set_scale(cache.scale());
        glViewport(0, 0, pixels.width, pixels.height);
        glClearColor(0.09F, 0.11F, 0.16F, 1);
        glClear(GL_COLOR_BUFFER_BIT);

        batch.clear();
        or_throw(title.update(cache, {32, 32}));
        or_throw(gc::draw(cache, batch, "Frame " + std::to_string(frame), {32, 120}, gc::Style(font, 24)));
        if (!backend.flush(cache).complete()) or_throw(backend.last_error());
        or_throw(backend.draw(title, title_buffer));
        or_throw(backend.draw(batch));
        cache.end_frame();

        if (frame == options.frames) {
            save_screen(options.screenshot, pixels);
            break;
        }
        SDL_GL_SwapWindow(window);
    }
    backend.release();
}

int main(int argc, char** argv) {
    const int status = launch(argc, argv, run);
    SDL_Quit();
    return status;
}

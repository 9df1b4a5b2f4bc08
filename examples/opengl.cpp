// Retained and instanced text with OpenGL 3.3, in a window from SDL2: opengl [FONT [FRAMES SCREENSHOT.png]].
#include "common/gl_window.hpp"
#include "common/launch.hpp"

#include <glyphcache/backends/opengl.hpp>

static void run(const Launch& options) {
    GlWindow window("glyphcache with OpenGL", {640, 200});
    gc::OpenGlBackend backend(SDL_GL_GetProcAddress);
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::a8)));
    const gc::Font font = options.load_font(cache.fonts());

    gc::Text title("Hello, OpenGL", gc::Style(font, 48).outline(gc::Outline(3).colour(gc::Colour::rgb(0xD04060))));
    gc::OpenGlBackend::TextBuffer title_buffer;
    gc::InstanceBatch batch;
    for (long frame = 1; !SDL_QuitRequested(); ++frame) {
        or_throw(cache.set_scale(window.begin_frame()));
        backend.set_scale(cache.scale());

        batch.clear();
        or_throw(title.update(cache, {32, 32}));
        or_throw(gc::draw(cache, batch, "Frame " + std::to_string(frame), {32, 120}, gc::Style(font, 24)));
        if (!backend.flush(cache).complete()) or_throw(backend.last_error());
        or_throw(backend.draw(title, title_buffer));
        or_throw(backend.draw(batch));
        cache.end_frame();

        if (frame == options.frames) {
            window.save(options.screenshot);
            break;
        }
        window.show();
    }
    backend.release();
}

int main(int argc, char** argv) { return launch(argc, argv, run); }

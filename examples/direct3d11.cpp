// Text with Direct3D 11: direct3d11 [FONT [FRAMES SCREENSHOT.png]].
#include "common/d3d_window.hpp"
#include "common/launch.hpp"

#include <glyphcache/backends/direct3d11.hpp>

static void run(const Launch& options) {
    D3dWindow window(L"glyphcache on Direct3D 11", {640, 200});
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::a8)));
    const gc::Font font = options.load_font(cache.fonts());
    const gc::Style title = gc::Style(font, 48).outline(gc::Outline(3).colour(gc::Colour::rgb(0xD04060)));

    gc::Direct3d11Backend backend(window.device.Get(), window.context.Get());
    gc::InstanceBatch batch;
    for (long frame = 1; window.begin_frame(); ++frame) {
        batch.clear();
        or_throw(gc::draw(cache, batch, "Hello, Direct3D", {32, 32}, title));
        or_throw(gc::draw(cache, batch, "Frame " + std::to_string(frame), {32, 120}, gc::Style(font, 24)));
        if (!backend.flush(cache).complete()) or_throw(backend.last_error());
        or_throw(backend.draw(batch));
        cache.end_frame();

        if (frame == options.frames) {
            window.save(options.screenshot);
            break;
        }
        window.show();
    }
}

int main(int argc, char** argv) { return launch(argc, argv, run); }

// Workers paint a font's glyphs while a loading screen keeps running: loading_screen [FONT [OUT.png]].
#include "common/picture.hpp"
#include "common/workers.hpp"

#include <glyphcache/backends/software.hpp>

#include <chrono>

int main(int argc, char** argv) try {
    use_utf8(argc, argv);
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::a8).max_pages(8)));
    const gc::Font font = or_throw(argc > 1 ? cache.fonts().load_file("ui", argv[1]) : gc::load_builtin(cache.fonts()));
    const gc::Style in_game = gc::Style(font, 32).colour(gc::Colour::rgb(0xFFC94D)).outline(gc::Outline(2));

    // With jobs on, prewarming only orders the pictures. With them off again, the screen's own text appears at once.
    const gc::CodepointRange alphabets[] = {{0x20, 0x24F}, {0x370, 0x4FF}};
    cache.use_jobs();
    const std::size_t total = or_throw(gc::prewarm_ranges(cache, alphabets, in_game)).deferred;
    cache.use_jobs(false);

    const gc::Colour ground = gc::Colour::rgb(0x384058);
    Picture screen({480, 120}, ground);
    gc::SoftwareBackend backend;
    gc::Batch batch;
    const auto present = [&] {
        screen = Picture({480, 120}, ground);
        if (backend.flush(cache).complete()) backend.draw(screen.view(), batch);
        batch.clear();
        cache.end_frame();
    };

    Workers workers(2);
    int frames = 0;
    while (const std::size_t pending = cache.statistics().pending) {
        workers.collect(cache);
        workers.feed(cache, 32);
        const std::string progress = "Loading " + std::to_string(100 - 100 * pending / total) + "%";
        or_throw(gc::draw(cache, batch, progress, {24, 48}, gc::Style(font, 16)));
        present();
        ++frames;
        std::this_thread::sleep_for(std::chrono::milliseconds(16)); // in place of waiting for the display
    }

    cache.reset_statistics();
    or_throw(gc::require_complete(gc::draw(cache, batch, "Ready to play", {24, 40}, in_game)));
    present();
    const char* const out = argc > 2 ? argv[2] : "loading_screen.png";
    save_png(out, screen.view());
    std::printf("loaded %zu pictures in %d frames; the game's first frame painted %d; wrote %s\n", total, frames,
                static_cast<int>(cache.statistics().rasterised), out);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

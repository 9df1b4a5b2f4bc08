// Caches on separate threads share nothing but their fonts' bytes. It also runs under ThreadSanitizer.
#include "support/scene.hpp"

#include <thread>

namespace {

using namespace test;

#ifndef __EMSCRIPTEN__
TEST_CASE("caches on separate threads draw the same picture from shared bytes") {
    const std::vector<std::uint8_t> truetype = read_bytes(dejavu_sans());
    const std::vector<std::uint8_t> cff = read_bytes(cantarell());
    const auto draw = [&](gc::Image& screen) {
        gc::Cache cache;
        gc::Batch batch;
        gc::SoftwareBackend backend;
        must(cache.add_page(gc::Page(256, 256)));
        screen = blank_image({300, 80});
        for (int round = 0; round < 8; ++round) {
            const gc::Font font = must(cache.fonts().load_borrowed("ui", round % 2 == 0 ? truetype : cff));
            const gc::Style style(font, static_cast<float>(12 + round));
            must(gc::draw(cache, batch, "AVATAR Wavy office", {}, style));
            must(gc::draw_cached(cache, batch, "wrapped, outlined and blurred", {0, 20},
                                 gc::Style(style).wrap(120).outline(gc::Outline(1)).blur(0.8F)));
            if (backend.flush(cache).complete()) backend.draw(screen.view(), batch);
            batch.clear();
            cache.end_frame();
        }
    };
    gc::Image screens[4];
    std::vector<std::thread> threads;
    for (gc::Image& screen : screens) threads.emplace_back(draw, std::ref(screen));
    for (std::thread& thread : threads) thread.join();
    CHECK(ink(screens[0].view()) > 1000);
    for (const gc::Image& screen : screens) CHECK(difference(screen.view(), screens[0].view()) == 0);
}
#endif

} // namespace

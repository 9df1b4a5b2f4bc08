// Caches on separate threads, and paint jobs on workers. It also runs under ThreadSanitizer.
#include "support/jobs.hpp"

#include <future>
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

TEST_CASE("jobs run and are dropped on workers while the cache draws, evicts, replaces fonts and is destroyed") {
    const std::vector<std::uint8_t> files[] = {read_bytes(dejavu_sans()), read_bytes(cantarell())};
    const char* const text = "Sphinx of black quartz, judge my vow";
    const auto style_of = [](gc::Font font, int size) {
        return gc::Style(font, static_cast<float>(size)).outline(gc::Outline(1)).shadow(gc::Shadow({1, 1}).blur(1));
    };
    CountingHeap heap; // not safe for threads, so the sanitiser sees any call from a worker
    std::vector<std::future<gc::PaintJob>> out;
    const auto send_out = [&](gc::Cache& cache, bool drop) {
        for (gc::PaintJob& taken : take_all_jobs(cache, 24)) {
            out.push_back(std::async(std::launch::async, [drop, job = std::move(taken)]() mutable {
                job.run();
                if (drop) job = {};
                return std::move(job);
            }));
        }
    };
    {
        Scene scene(gc::Page(256, 256), dejavu_sans(), heap.allocator());
        const auto bring_back = [&](std::size_t leave) {
            for (; out.size() > leave; out.erase(out.begin())) must(scene.cache.finish_job(out.front().get()));
        };
        scene.cache.use_jobs();
        for (int frame = 0; frame < 24; ++frame) {
            if (frame % 6 == 0) scene.font = must(scene.cache.fonts().load_borrowed("ui", files[frame / 6 % 2]));
            scene.draw(text, {}, style_of(scene.font, 10 + frame / 2));
            send_out(scene.cache, frame % 5 == 0);
            bring_back(3);
            scene.present({1, 1});
        }
        CHECK(scene.cache.statistics().evicted > 100);
        bring_back(0);
        scene.cache.end_frame();

        scene.draw(text, {4, 4}, style_of(scene.font, 9));
        send_out(scene.cache, false);
        bring_back(0);
        scene.batch.clear();
        CHECK(scene.draw(text, {4, 4}, style_of(scene.font, 9)).complete());
        Scene alone(gc::Page(256, 256), cantarell());
        alone.draw(text, {4, 4}, style_of(alone.font, 9));
        CHECK(difference(scene.present().view(), alone.present().view()) == 0);

        scene.draw(text, {}, style_of(scene.font, 40));
        send_out(scene.cache, false);
    }
    CHECK(out.size() > 1);
    for (std::future<gc::PaintJob>& job : out) job.get();
    out.clear();
    CHECK(heap.bytes == 0);
}
#endif

} // namespace

// Paint jobs: what is left to the frame's thread, and what a second thread gains.
#include "../../examples/common/workers.hpp"
#include "harness.hpp"

#include <chrono>

namespace bench {
namespace {

constexpr char32_t glyphs = 3000;

struct Times {
    double wall_ms = 0;
    double frame_thread_ms = 0; // processor time, as is the next
    double all_threads_ms = 0;
};

Times clocks() {
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now().time_since_epoch();
    return {wall.count(), now() / 1e6, static_cast<double>(std::clock()) * 1e3 / CLOCKS_PER_SEC};
}

/// With no workers, the frame's thread paints.
Times cache_outlined_ideographs(bool by_drawing, unsigned worker_count) {
    Stage stage(test::noto_cjk(), gc::Page(4096, 2048).format(gc::PixelFormat::a8));
    gc::Cache& cache = stage.cache;
    const gc::Style style = gc::Style(stage.font, 24).outline(gc::Outline(2));
    std::u32string text;
    for (char32_t i = 0; i < glyphs; ++i) text.push_back(0x4E00 + 6 * i);
    gc::Batch batch;
    Workers workers(worker_count);
    cache.use_jobs(worker_count != 0);

    const Times start = clocks();
    must(by_drawing ? gc::draw(cache, batch, text, {}, style) : gc::prewarm(cache, text, style));
    do workers.feed(cache, 16);
    while (workers.wait() && workers.collect(cache) == 0);
    const Times end = clocks();
    if (cache.statistics().glyphs != 2 * glyphs) std::abort();
    return {end.wall_ms - start.wall_ms, end.frame_thread_ms - start.frame_thread_ms,
            end.all_threads_ms - start.all_threads_ms};
}

void report_jobs() {
    std::printf("\njobs: %u ideographs at 24 px with an outline of 2, on %u cores; the quickest of %zu rounds\n",
                unsigned{glyphs}, std::thread::hardware_concurrency(), row_rounds);
    std::printf("%-8s %8s %9s %16s %21s %16s\n", "way", "workers", "clock ms", "all threads ms", "frame thread's share",
                "times as fast");
    for (const bool by_drawing : {false, true}) {
        Times best[3];
        for (std::size_t round = 0; round < row_rounds; ++round) {
            for (unsigned workers = 0; workers < 3; ++workers) {
                const Times times = cache_outlined_ideographs(by_drawing, workers);
                if (round == 0 || times.wall_ms < best[workers].wall_ms) best[workers] = times;
            }
        }
        for (unsigned workers = 0; workers < 3; ++workers) {
            const Times& times = best[workers];
            std::printf("%-8s %8u %9.1f %16.1f %20.0f%% %16.2f\n", by_drawing ? "draw" : "prewarm", workers,
                        times.wall_ms, times.all_threads_ms, 100 * times.frame_thread_ms / times.all_threads_ms,
                        best[0].wall_ms / times.wall_ms);
        }
    }
    std::puts("targets, with two workers: a share of at most 35%, and 1.6 times as fast");
}

const bool added = add_section(70, {"jobs", {}, report_jobs});

} // namespace
} // namespace bench

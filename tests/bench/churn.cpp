// Frames in an atlas that is full: what they drop, what they evict, and how long they take.
#include "harness.hpp"
#include "support/churn_scenes.hpp"

namespace bench {
namespace {

using test::a8_page;
using test::Churn;

/// Plays `draw(churn, step)` until the atlas has had to evict, and then measures 2,000 more frames. `between` is not
/// timed.
void print_scene(const char* name, const gc::Page& page, int in_flight, const std::function<void(Churn&, int)>& draw,
                 const std::function<void(Churn&, int)>& between = {}) {
    Churn churn(page, in_flight);
    Texture texture;
    std::vector<double> times;
    int incomplete = 0;
    double evicted = 0;
    double most_evicted = 0;
    for (int step = 0; times.size() < 2000; ++step) {
        if (between) between(churn, step);
        const double before = churn.evicted_share();
        std::size_t dropped = 0;
        const double time = time_of(1000, [&] {
            draw(churn, step);
            if (!churn.cache.flush(texture).complete()) std::abort();
            dropped = churn.end_frame();
        });
        if (churn.cache.statistics().evicted == 0) continue;
        times.push_back(time);
        incomplete += dropped != 0;
        evicted += churn.evicted_share() - before;
        most_evicted = std::max(most_evicted, churn.evicted_share() - before);
    }
    std::printf("  %-44s %6d %7zu %8d %8.2f%% %6.1f%% %7.0f %7.0f\n", name, in_flight, churn.cache.statistics().glyphs,
                incomplete, 100 * evicted / static_cast<double>(times.size()), 100 * most_evicted, median(times),
                *std::max_element(times.begin(), times.end()));
}

void report_churn() {
    std::puts("\nChurn: 2,000 frames in a full atlas, on one 1024x1024 A8 page unless the scene says otherwise");
    std::printf("  %-44s %6s %7s %8s %17s %15s\n", "", "in", "glyphs", "frames", "area evicted", "us a frame");
    std::printf("  %-44s %6s %7s %8s %9s %7s %7s %7s\n", "scene", "flight", "cached", "dropping", "mean", "worst",
                "median", "worst");
    print_scene("CJK chat", a8_page(), 2, [](Churn& churn, int) { churn.chat(); });
    print_scene("chat, and now and then a banner at 72 px", a8_page(), 2, [](Churn& churn, int step) {
        churn.chat();
        const int showing = step / 50;
        if (step % 50 < 10) churn.banner(72 + static_cast<float>(showing) / 64);
    });
    print_scene("chat, and a growing title", a8_page(), 2, [](Churn& churn, int step) {
        churn.chat();
        churn.growing_title(step);
    });
    print_scene("chat, and popping numbers, RGBA", gc::Page(1024, 1024), 2, [](Churn& churn, int step) {
        churn.chat();
        churn.popping_numbers(step);
    });
    for (const int in_flight : {0, 2}) {
        print_scene(
            "a screen of 62% to 75% in every 20 frames", a8_page(), in_flight,
            [](Churn& churn, int) { churn.screen(); },
            [](Churn& churn, int step) {
                if (step % 20 == 0) churn.choose_screen(1024 * 1024 * (0.62 + churn.pick(14) / 100.0));
            });
    }
    const char* const line = "The quick brown fox jumps over 13 lazy dogs";
    print_scene("a line in a new size", a8_page(), 0, [&](Churn& churn, int step) {
        churn.draw(line, gc::Style(churn.latin, 12 + static_cast<float>(step * 37 % 2003) / 64));
    });
    const auto colours = [&](Churn& churn, int step) {
        churn.draw(line, gc::Style(churn.latin, 16).colour(gc::Colour::rgb(static_cast<std::uint32_t>(step))));
    };
    print_scene("a line in a new baked colour, 512x512 RGBA", gc::Page(512, 512), 0, colours);
    print_scene("the same, 4096x4096", gc::Page(4096, 4096), 0, colours);
}

const bool added = add_section(8, {"churn", {}, report_churn});

} // namespace
} // namespace bench

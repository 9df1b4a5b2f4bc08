// Painting by jobs. threads_test.cpp runs them on other threads.
#include "support/jobs.hpp"
#include "support/pattern_source.hpp"

#include <glyphcache/ext/stb_image.hpp>

namespace {

using namespace test;

/// A font of known pictures in a cache that uses jobs.
struct JobScene : Scene {
    explicit JobScene(const gc::Page& page = gc::Page(256, 256), const gc::Allocator& allocator = {})
        : Scene(page, dejavu_sans(), allocator), pattern(add_pattern(cache.fonts(), "pattern")),
          style(pattern.font, 8) {
        cache.use_jobs();
    }

    gc::DrawReport show(const char* text) {
        batch.clear();
        return draw(text, {}, style);
    }
    [[nodiscard]] std::size_t pending() const { return cache.statistics().pending; }

    PatternFont pattern;
    gc::Style style;
};

TEST_CASE_FIXTURE(JobScene, "a glyph is deferred until its job is finished, and is ordered only once") {
    CHECK(show("abca").deferred == 4);
    CHECK(batch.empty());
    CHECK(outcome(cache.glyph(pattern.font, 'a', 8)) == "over_budget");
    CHECK(pending() == 3);

    gc::PaintJob job = cache.take_job();
    job.run();
    cache.end_frame();
    CHECK(show("abca").deferred == 4);
    CHECK_FALSE(cache.take_job());
    CHECK(pending() == 3);

    CHECK(must(cache.finish_job(std::move(job))).quads == 3);
    CHECK(pending() == 0);
    CHECK(show("abca").complete());
    CHECK(batch.quad_count() == 4);
    CHECK(cache.statistics().rasterised == 3);
}

TEST_CASE("jobs paint the same picture as the frame's thread, for every effect, kind of glyph and page") {
    for (const gc::PixelFormat format :
         {gc::PixelFormat::a8, gc::PixelFormat::rgba8, gc::PixelFormat::bgra8_premultiplied}) {
        const auto picture = [&](bool by_jobs) {
            Scene scene(gc::Page(512, 512).format(format));
            gc::Fonts& fonts = scene.cache.fonts();
            must(fonts.add_fallback(scene.font, load(fonts, noto_cjk())));
            must(fonts.add_fallback(
                scene.font, load(fonts, noto_emoji(), gc::FontOptions().image_decoder(gc::decode_with_stb_image))));
            const gc::Style plain = gc::Style(scene.font, 20).colour(gc::Colour::rgb(0xFFC94D));
            const gc::Style styles[] = {
                gc::Style(plain).subpixel_phases(3).gamma(1.4F),
                gc::Style(plain).outline(gc::Outline(2).hollow()).shadow(gc::Shadow({2, 2}).blur(1)).underline(),
                gc::Style(plain).glow(gc::Glow(2)).unsmoothed(), gc::Style(plain).blur(1)};
            const auto draw = [&] {
                scene.batch.clear();
                bool whole = true;
                float y = -24;
                for (const gc::Style& style : styles)
                    whole &= scene.draw("Wag 漢 🥑", {8, y += 28}, style).complete();
                return whole;
            };
            if (by_jobs) {
                scene.cache.use_jobs();
                CHECK_FALSE(draw());
                CHECK(scene.cache.statistics().rasterised == 0);
                CHECK(do_all_jobs(scene.cache).damaged == 0);
            }
            CHECK(draw());
            return scene.present({140, 124});
        };
        const gc::Image expected = picture(false);
        CHECK(ink(expected.view()) > 1000);
        CHECK(difference(picture(true).view(), expected.view()) == 0);
    }
}

TEST_CASE("a job calls neither the cache's allocator nor a source, and gives its scratch memory back") {
    CountingHeap heap;
    JobScene scene(gc::Page(256, 256), heap.allocator());
    scene.style.outline(gc::Outline(1)).blur(1);
    scene.show("abc");
    scene.draw("abc", {}, gc::Style(scene.style).font(scene.font));
    gc::PaintJob job = scene.cache.take_job(100);

    const CountingHeap before = heap;
    const std::size_t calls = scene.pattern.source->calls;
    CountingHeap scratch;
    job.run(scratch.allocator());
    job = {};
    CHECK(heap.allocations == before.allocations);
    CHECK(heap.bytes == before.bytes);
    CHECK(scene.pattern.source->calls == calls);
    CHECK(scratch.allocations > 0);
    CHECK(scratch.bytes == 0);
}

TEST_CASE_FIXTURE(JobScene, "a job keeps a letter's layers together, and reads its glyph once") {
    style.outline(gc::Outline(1)).shadow(gc::Shadow({1, 1}).blur(1));
    must(gc::prewarm(cache, "abcd", style));
    const std::size_t calls = pattern.source->calls;
    std::vector<gc::PaintJob> jobs = take_all_jobs(cache, 1);
    CHECK(pattern.source->calls == calls + 4 * 2); // to describe it, and for its pixels
    REQUIRE(jobs.size() == 4);
    for (gc::PaintJob& job : jobs) CHECK(must(cache.finish_job(std::move(job))).quads == 3);
}

TEST_CASE_FIXTURE(JobScene, "what is drawn goes before what is prewarmed, and only it is forgotten when not drawn") {
    CHECK(must(gc::prewarm(cache, "abcdef", style)).deferred == 6);
    show("xf");
    must(cache.finish_job(cache.take_job(2)));
    CHECK(show("xf").complete());

    show("yze");
    cache.end_frame();
    CHECK(pending() == 7);
    show("y");
    cache.end_frame();
    CHECK(pending() == 6);
    CHECK(do_all_jobs(cache).quads == 6);
    CHECK(show("abcdefxy").complete());
    CHECK(must(gc::prewarm(cache, "abcdef", style)).complete());
}

TEST_CASE("prewarming by jobs doubles a page") {
    JobScene scene(gc::Page(16, 16).max_size(512, 512));
    const gc::CodepointRange ascii[] = {{'!', '~'}};
    must(gc::prewarm_ranges(scene.cache, ascii, scene.style));
    CHECK(do_all_jobs(scene.cache).quads == 94);
    CHECK(scene.cache.statistics().evicted == 0);
    CHECK(scene.cache.page(0).texture_size.width > 16);
}

TEST_CASE("what jobs prewarm is pinned, unless its set is unpinned or the cache is cleared meanwhile") {
    JobScene scene(gc::Page(64, 64));
    gc::Cache& cache = scene.cache;
    must(gc::prewarm(cache, "abcd", scene.style, gc::PrewarmOptions().pin(3)));
    gc::PaintJob out = cache.take_job(2);
    std::size_t cached = 4;
    std::size_t survivors = 0;
    SUBCASE("pinned") { survivors = 4; }
    SUBCASE("unpinned") { must(cache.unpin(3)); }
    SUBCASE("cleared") {
        cache.clear();
        cached = 2;
    }
    must(gc::prewarm(cache, "", scene.style, gc::PrewarmOptions().pin(3))); // the number serves for another set
    must(cache.finish_job(std::move(out)));
    do_all_jobs(cache);
    CHECK(cache.statistics().glyphs == cached);

    cache.use_jobs(false);
    for (char32_t round = 0; round < 400; ++round, cache.end_frame())
        must(cache.glyph(scene.pattern.font, 'A' + round % 26, 16));
    cache.use_jobs();
    CHECK(scene.show("abcd").quads == survivors);
}

TEST_CASE("jobs report the pictures of their set that they evict") {
    JobScene scene(gc::Page(32, 32));
    must(gc::prewarm(scene.cache, "abcdefghijklmnopqrstuvwxyz", scene.style, gc::PrewarmOptions().in_set(0)));
    std::size_t evicted = 0;
    while (gc::PaintJob job = scene.cache.take_job(2)) {
        evicted += must(scene.cache.finish_job(std::move(job))).evicted;
        scene.cache.end_frame();
    }
    CHECK(evicted > 0);
    CHECK(evicted == scene.cache.statistics().evicted);
}

TEST_CASE_FIXTURE(JobScene, "dropping a job cancels what was prewarmed before, and not what is prewarmed after") {
    must(gc::prewarm(cache, "ab", style));
    static_cast<void>(cache.take_job());
    must(gc::prewarm(cache, "b", style));
    CHECK(do_all_jobs(cache).quads == 1);
    CHECK(show("b").complete());
}

TEST_CASE_FIXTURE(JobScene, "the glyphs of a dropped job are ordered again when they are next drawn") {
    show("ab");
    static_cast<void>(cache.take_job());
    cache.end_frame();
    CHECK(pending() == 0);
    CHECK(show("ab").deferred == 2);
    CHECK(do_all_jobs(cache).quads == 2);
}

TEST_CASE_FIXTURE(JobScene, "with jobs turned off again, a miss is painted at once, and what was ordered still comes") {
    must(gc::prewarm(cache, "abcd", style));
    gc::PaintJob out = cache.take_job(2);
    cache.use_jobs(false);
    CHECK(show("ac").complete());
    must(cache.finish_job(std::move(out)));
    do_all_jobs(cache);
    CHECK(cache.statistics().glyphs == 4);
    CHECK(cache.statistics().rasterised == 5); // only 'a' twice
}

TEST_CASE_FIXTURE(JobScene, "a job's pictures of a font that has been replaced or unloaded are thrown away") {
    show("abcd");
    gc::PaintJob out = cache.take_job(2);
    const PatternFont second = add_pattern(cache.fonts(), "pattern", 1);
    style.font(second.font);
    CHECK(show("ac").deferred == 2);
    out.run();
    CHECK(must(cache.finish_job(std::move(out))).quads == 0);
    CHECK(do_all_jobs(cache).quads == 2);
    const gc::Rect rect = must(cache.glyph(second.font, 'a', 8)).rect;
    CHECK(cache.page(0).pixels.at(rect.x, rect.y)[3] == PatternSource::pixel(1, 'a', 0, 0));

    show("xy");
    out = cache.take_job(1);
    must(cache.fonts().unload(second.font));
    CHECK(must(cache.finish_job(std::move(out))).quads == 0);
    CHECK(do_all_jobs(cache).quads == 0);
    CHECK(pending() == 0);
}

TEST_CASE("a job can outlive its cache, and no other cache takes it") {
    CountingHeap heap;
    gc::PaintJob job;
    {
        JobScene scene(gc::Page(256, 256), heap.allocator());
        scene.show("abc");
        job = scene.cache.take_job(1);
        JobScene other;
        CHECK(outcome(other.cache.finish_job(std::move(job))) == "invalid_value");
        gc::Cache moved = std::move(scene.cache);
        CHECK(must(moved.finish_job(std::move(job))).quads == 1); // NOLINT(bugprone-use-after-move): it was refused
        CHECK(must(moved.finish_job(gc::PaintJob())).quads == 0);
        job = moved.take_job();
    }
    REQUIRE(job);
    job.run();
    CHECK(outcome(JobScene(gc::Page(256, 256), heap.allocator()).cache.finish_job(std::move(job))) == "invalid_value");
    job = {};
    CHECK(heap.bytes == 0);
}

TEST_CASE_FIXTURE(JobScene, "damaged and oversized glyphs are reported by their job, and then by drawing") {
    pattern.source->damaged = 'a';
    pattern.source->unloadable = 'b';
    show("abc");
    draw("c", {}, gc::Style(style).size(512));
    const gc::DrawReport done = do_all_jobs(cache);
    CHECK(done.damaged == 2);
    CHECK(done.too_large == 1);
    const gc::DrawReport drawn = show("abc");
    CHECK(drawn.complete());
    CHECK(drawn.damaged == 2);
    CHECK(draw("c", {}, gc::Style(style).size(512)).too_large == 1);
    CHECK(pending() == 0);
}

TEST_CASE("a glyph that finds no room after its job is reported as dropped, and is not painted again and again") {
    JobScene scene(gc::Page(24, 24));
    const char* const text = "abcdefghijklmnopqrstuvwxyz";
    scene.show(text);
    CHECK(do_all_jobs(scene.cache).dropped > 10);
    for (int frame = 0; frame < 8; ++frame) {
        const gc::DrawReport report = scene.show(text);
        CHECK(report.dropped > 10);
        do_all_jobs(scene.cache);
        scene.cache.end_frame();
    }
    CHECK(scene.cache.statistics().rasterised < 2 * 26);
}

TEST_CASE("memory stays flat whether jobs are finished, dropped or never taken") {
    for (int way = 0; way < 3; ++way) {
        CountingHeap heap;
        JobScene scene(gc::Page(64, 64).format(gc::PixelFormat::a8), heap.allocator());
        std::size_t most[2] = {};
        for (int frame = 0; frame < 4000; ++frame) {
            scene.draw(".", {},
                       gc::Style(scene.font, 4)
                           .blur(0.3F + static_cast<float>(frame >> 5) / 256)
                           .gamma(1 + static_cast<float>(frame % 32) / 16));
            if (way == 0) do_all_jobs(scene.cache);
            if (way == 1) take_all_jobs(scene.cache);
            scene.cache.end_frame();
            most[frame / 2000] = std::max(most[frame / 2000], heap.bytes);
        }
        CHECK(most[1] <= most[0] + 8192);
    }
}

#ifdef __cpp_exceptions
TEST_CASE_FIXTURE(JobScene, "a source that throws while a job is taken loses no glyph") {
    show("abc");
    int calls = 0;
    pattern.source->on_call = [&] {
        if (++calls == 4) throw 1;
    };
    CHECK_THROWS(static_cast<void>(cache.take_job()));
    cache.end_frame();
    show("abc");
    do_all_jobs(cache);
    CHECK(show("abc").complete());
}
#endif

} // namespace

// Budgets of pictures, of texels and of a flush's bytes.
#include "support/jobs.hpp"
#include "support/pattern_source.hpp"
#include "support/ruler_font.hpp"

namespace {

using namespace test;

/// Its letters are 8 by 10 texels, and 10 by 12 with an outline of 1.
struct RuledScene : Scene {
    RuledScene() : Scene(gc::Page(256, 256).format(gc::PixelFormat::a8)), style(add_ruler(cache.fonts()), 16) {}

    /// One frame. For each letter, how many of its layers were drawn.
    std::string layers(const std::string& text, const gc::DrawOptions& options = {}) {
        batch.clear();
        report = draw(text, {}, style, options);
        std::string counts(text.size(), '0');
        for (const gc::Quad& quad : quads_of(batch))
            ++counts.at(static_cast<std::size_t>((quad.box.left + quad.box.right) / 2 / 10));
        CHECK(report.quads == batch.quad_count());
        CHECK(backend.flush(cache).complete());
        cache.end_frame();
        return counts;
    }

    gc::Style style;
    gc::DrawReport report;
};

TEST_CASE_FIXTURE(RuledScene, "a budget of texels admits what fits, and always one picture") {
    cache.set_texel_budget(2 * 80 + 79);
    CHECK(layers("abcde") == "11000");
    CHECK(report.deferred == 3);
    cache.set_texel_budget(1);
    CHECK(layers("abcde") == "11100");
    CHECK(must(gc::prewarm(cache, "fgh", style)).complete());
    cache.set_texel_budget(0);
    CHECK(layers("abcde") == "11111");
}

TEST_CASE_FIXTURE(RuledScene, "a budget draws whole letters, and at least one more in each frame") {
    style.outline(gc::Outline(1)).shadow(gc::Shadow({0, 2}).blur(1));
    SUBCASE("in pictures") { cache.set_budget(8); }
    SUBCASE("in texels") { cache.set_texel_budget(2 * (80 + 10 * 12 + 16 * 18)); }
    CHECK(layers("abcdea") == "330003");
    CHECK(report.deferred == 9);
    CHECK(cache.statistics().rasterised == 6);
    cache.set_budget(1);
    CHECK(layers("abcdea") == "333003");
    CHECK(layers("abcdea") == "333303");
    CHECK(layers("abcdea") == "333333");
    CHECK(report.complete());
}

TEST_CASE_FIXTURE(RuledScene, "whole letters count each picture once, and an underline comes with its outline") {
    style.outline(gc::Outline(1)).underline();
    cache.set_budget(2);
    gc::Text text("aba", style);
    const std::size_t quads[] = {4, 6, 6 + 2 * 3, 6 + 2 * 3}; // a bar has three pieces
    for (const std::size_t expected : quads) {
        CHECK(must(text.update(cache, {})).quads == expected);
        cache.end_frame();
    }
    // Three frames ask for 8 pictures each, and the fourth for none. 2, 4 and 6 of them are cached already.
    CHECK(cache.statistics().hits == 2 + 4 + 6);
    CHECK(cache.statistics().misses == 6 + 4 + 2);
}

TEST_CASE("a frame whose budget is spent reads no further glyph") {
    Scene scene;
    const PatternFont pattern = add_pattern(scene.cache.fonts());
    gc::Style style(pattern.font, 8);
    SUBCASE("plain") {}
    SUBCASE("outlined") { style.outline(gc::Outline(1)); }
    must(gc::measure(scene.cache.fonts(), "abcdefghijklmnopqrstuvwxyz", style));
    const std::size_t calls = pattern.source->calls;
    scene.cache.set_budget(2);
    scene.draw("abcdefghijklmnopqrstuvwxyz", {}, style);
    CHECK(pattern.source->calls - calls < 10);
}

TEST_CASE_FIXTURE(RuledScene, "a letter's cached layers wait for its other layers") {
    CHECK(layers("abc") == "111");
    style.outline(gc::Outline(1));
    SUBCASE("under a budget") {
        cache.set_budget(1);
        CHECK(layers("abc") == "200");
    }
    SUBCASE("with jobs") {
        cache.use_jobs();
        CHECK(layers("abc") == "000");
        must(cache.finish_job(cache.take_job(1)));
        CHECK(layers("abc") == "200");
    }
    SUBCASE("under a cap on a flush") {
        must(cache.set_flush_budget(12 * 14));
        CHECK(layers("abc") == "200");
    }
    CHECK(report.deferred == 4);
}

TEST_CASE_FIXTURE(RuledScene, "a budget is not spent on letters that are clipped, occluded or not yet revealed") {
    style.outline(gc::Outline(1));
    cache.set_budget(2);
    const gc::Box cover[] = {{19, 0, 31, 20}};
    const gc::DrawOptions options = gc::DrawOptions().clip({20, 0, 100, 20}).occluders(cover).reveal(5);
    CHECK(layers("abcdef", options) == "000200");
    CHECK(layers("abcdef", options) == "000220");
    CHECK(report.complete());
    CHECK(cache.statistics().rasterised == 4);
}

/// Its textures begin as noise, so a quad that shows unsent texels changes the picture.
struct Uploader {
    explicit Uploader(Scene& owner, int row_alignment = 1) : scene(owner), alignment(row_alignment) {}

    gc::FlushReport flush() {
        return scene.cache.flush(
            [&](const gc::Upload& upload) {
                if (refuses) return false;
                if (std::exchange(generation, upload.generation) != upload.generation) {
                    texture = blank_image(upload.texture_size, upload.format);
                    for (int y = 0; y < texture.size().height; ++y)
                        std::memset(texture.view().row(y), 0xA5, texture.view().row_bytes());
                }
                gc::detail::copy_pixels(upload.image(), texture.view().part(upload.rect));
                return true;
            },
            gc::FlushOptions().row_alignment(alignment));
    }

    /// Flushes, checks every quad against the CPU copy, and ends the frame.
    std::size_t present() {
        const gc::FlushReport report = flush();
        CHECK(report.complete());
        const gc::PageContents page = scene.cache.page(0);
        for (const gc::Quad& quad : quads_of(scene.batch)) {
            const gc::Rect rect = gc::detail::grown(quad.source(), 1);
            REQUIRE(generation == page.generation);
            CHECK(
                difference(texture.view().part(rect), page.pixels.part({rect.x - page.region.x, rect.y - page.region.y,
                                                                        rect.width, rect.height})) == 0);
        }
        scene.batch.clear();
        scene.cache.end_frame();
        return report.bytes;
    }

    /// How many frames pass until the text is whole.
    int frames_until_whole(const char* text, const gc::Style& style, std::size_t cap) {
        for (int frames = 1; frames < 200; ++frames) {
            const bool whole = scene.draw(text, {}, style).complete();
            CHECK(present() <= cap);
            if (whole) return frames;
        }
        return 0;
    }

    Scene& scene;
    int alignment;
    bool refuses = false;
    gc::Image texture;
    std::uint32_t generation = 0;
};

const char* const words = "Amazingly few discotheques provide jukeboxes";

TEST_CASE("under a cap no flush is larger and no quad shows unsent texels, also after a lost device") {
    for (const int alignment : {1, 256}) {
        const std::size_t cap = alignment == 1 ? 4000 : 16000;
        Scene scene(gc::Page(300, 300).region({20, 30, 256, 256}));
        Uploader uploader(scene, alignment);
        must(scene.cache.set_flush_budget(cap, alignment));
        const gc::Style style = gc::Style(scene.font, 20).outline(gc::Outline(1));
        CHECK(uploader.frames_until_whole(words, style, cap) > 5);
        CHECK(uploader.frames_until_whole(words, style, 0) == 1);
        const std::uint64_t rasterised = scene.cache.statistics().rasterised;
        scene.cache.invalidate();
        CHECK(uploader.frames_until_whole(words, style, cap) > 5);
        CHECK(scene.cache.statistics().rasterised == rasterised);
    }
}

TEST_CASE("under a cap, what is drawn is sent before what was prewarmed, which follows in few uploads") {
    Scene scene(gc::Page(32, 32).max_size(1024, 1024).format(gc::PixelFormat::a8));
    Uploader uploader(scene);
    const gc::Style style(scene.font, 24);
    const gc::CodepointRange latin[] = {{0x20, 0x17F}};
    SUBCASE("set first") { must(scene.cache.set_flush_budget(8192)); }
    SUBCASE("set after prewarming") {}
    must(gc::prewarm_ranges(scene.cache, latin, style));
    must(scene.cache.set_flush_budget(8192));
    CHECK(uploader.frames_until_whole("zyx", style, 8192) == 1);

    int flushes = 0;
    for (std::size_t bytes = 1; bytes != 0; ++flushes) CHECK((bytes = uploader.present()) <= 8192);
    CHECK(flushes > 5);
    CHECK(scene.cache.statistics().uploads < scene.cache.statistics().glyphs / 2);
    CHECK(uploader.frames_until_whole(words, style, 0) == 1);
}

TEST_CASE("a picture that is larger than the cap is sent in strips, and drawn after the last") {
    Scene scene(gc::Page(256, 256).format(gc::PixelFormat::a8));
    Uploader uploader(scene);
    const gc::Style style(add_ruler(scene.cache.fonts()), 160); // 82 by 102 texels with the gutter
    must(scene.cache.set_flush_budget(82 * 20));
    CHECK(uploader.frames_until_whole("a", style, 82 * 20) == 6 + 1);
    must(scene.cache.set_flush_budget(1));
    CHECK(uploader.frames_until_whole("b", style, 82) == 102 + 1);
}

TEST_CASE("a refused upload, an invalidate in mid-frame and lifting the cap lose nothing") {
    Scene scene(gc::Page(256, 256));
    Uploader uploader(scene);
    const gc::Style style(scene.font, 20);
    must(scene.cache.set_flush_budget(3000));
    scene.draw(words, {}, style);
    uploader.refuses = true;
    CHECK_FALSE(uploader.flush().complete());
    uploader.refuses = false;
    CHECK(uploader.present() <= 3000);

    scene.draw(words, {}, style);
    scene.cache.invalidate();
    uploader.present();

    CHECK_FALSE(scene.draw(words, {}, style).complete());
    must(scene.cache.set_flush_budget(0));
    CHECK(uploader.frames_until_whole(words, style, 256 * 256 * 4) == 1);
}

TEST_CASE("under a cap, a label stays whole while churn moves its glyphs round the page") {
    Scene scene(gc::Page(256, 256).format(gc::PixelFormat::a8));
    Uploader uploader(scene);
    must(scene.cache.set_flush_budget(1500));
    const gc::Style label(scene.font, 16);
    REQUIRE(uploader.frames_until_whole(words, label, 1500) != 0);
    int moves = 0;
    gc::Rect last;
    for (int frame = 0; frame < 600; ++frame) {
        scene.draw("MW", {}, gc::Style(scene.font, 20 + static_cast<float>(frame) / 64));
        CHECK(scene.draw(words, {}, label).complete());
        const gc::Rect rect = quads_of(scene.batch).back().source();
        moves += std::exchange(last, rect) != rect;
        CHECK(uploader.present() <= 1500);
    }
    CHECK(moves > 3);
}

TEST_CASE("a cap refuses what it cannot keep") {
    Scene scene;
    CHECK(outcome(scene.cache.set_flush_budget(1000, 0)) == "invalid_value");
    must(scene.cache.set_flush_budget(1000));
    CHECK(scene.backend.flush(scene.cache, gc::FlushOptions().whole_region()).reason == gc::Errc::invalid_value);
}

} // namespace

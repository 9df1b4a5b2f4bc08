// Pinning what was prewarmed, hearing of its loss, and emptying the atlas.
#include "support/pattern_source.hpp"

namespace {

using namespace test;

/// A page of 4 by 4 slots. The glyphs of letters(), in any baked colour, take one each.
struct Board {
    Board() {
        const gc::Size size = PatternSource::size_of('A', 16);
        must(cache.add_page(gc::Page(4 * (size.width + 2), 4 * (size.height + 2))));
    }

    /// The size of a pattern glyph repeats after 35 codepoints.
    static std::u32string letters(unsigned first, unsigned count) {
        std::u32string text;
        for (unsigned index = first; index < first + count; ++index)
            text += static_cast<char32_t>(0x4E00 - 0x4E00 % 35 + 35 + 'A' % 35 + 35 * index);
        return text;
    }

    gc::DrawReport prewarm(unsigned first, unsigned count, const gc::PrewarmOptions& options = {}) {
        const gc::DrawReport report = must(gc::prewarm(cache, letters(first, count), style, options));
        cache.end_frame();
        return report;
    }

    gc::DrawReport draw(unsigned first, unsigned count, const gc::DrawOptions& options = {}) {
        batch.clear();
        return must(gc::draw(cache, batch, letters(first, count), {}, style, options));
    }

    /// Enough frames of new glyphs to go round the page several times.
    void churn() {
        for (unsigned frame = 0; frame < 50; ++frame, cache.end_frame()) CHECK(draw(100 + frame, 1).complete());
    }

    std::uint64_t misses_in_drawing(unsigned first, unsigned count) {
        cache.reset_statistics();
        draw(first, count);
        cache.end_frame();
        return cache.statistics().misses;
    }

    gc::Cache cache;
    gc::Style style{add_pattern(cache.fonts(), "pattern", 0, 0x4E00, 0x9000).font, 16};
    gc::Batch batch;
};

TEST_CASE_FIXTURE(Board, "a pinned set stays until it is unpinned") {
    CHECK(prewarm(0, 6, gc::PrewarmOptions().pin(3)).quads == 6);
    prewarm(6, 2);
    churn();
    CHECK(misses_in_drawing(0, 6) == 0);
    CHECK(misses_in_drawing(6, 2) == 2);
    must(cache.unpin(3));
    churn();
    CHECK(misses_in_drawing(0, 6) == 6);
}

TEST_CASE_FIXTURE(Board, "a glyph in two pinned sets stays until both are unpinned") {
    prewarm(0, 4, gc::PrewarmOptions().pin(0));
    prewarm(2, 4, gc::PrewarmOptions().pin(gc::limits::prewarm_sets - 1));
    must(cache.unpin(0));
    churn();
    CHECK(misses_in_drawing(2, 4) == 0);
    CHECK(misses_in_drawing(0, 2) == 2);
}

TEST_CASE_FIXTURE(Board, "an unpinned set's number starts afresh, and unpinning gives room within the same frame") {
    prewarm(0, 16, gc::PrewarmOptions().pin(1));
    CHECK(outcome(draw(20, 1).status()) == "atlas_full");
    must(cache.unpin(1));
    CHECK(draw(20, 1).complete());
    CHECK(prewarm(30, 2, gc::PrewarmOptions().pin(1)).evicted == 0);
    CHECK(draw(40, 14).complete());
}

TEST_CASE_FIXTURE(Board, "a pinned set that is too large keeps what fitted, and reports the rest as dropped") {
    CHECK(prewarm(0, 10, gc::PrewarmOptions().pin(1)).complete());
    const gc::DrawReport report = prewarm(10, 10, gc::PrewarmOptions().pin(1));
    CHECK(report.dropped == 4);
    CHECK(report.evicted == 0);
    CHECK(misses_in_drawing(0, 10) == 0);
}

TEST_CASE_FIXTURE(Board, "pins go with their font") {
    prewarm(0, 16, gc::PrewarmOptions().pin(1));
    add_pattern(cache.fonts(), "pattern", 1, 0x4E00, 0x9000);
    CHECK(draw(20, 16).complete());
    cache.end_frame();
    CHECK(draw(40, 16).complete());
}

TEST_CASE_FIXTURE(Board, "prewarming in slices says when it has evicted its own earlier glyphs") {
    gc::PrewarmOptions options;
    SUBCASE("with no set named") {}
    SUBCASE("in a set, after another that it may evict") {
        prewarm(50, 16, gc::PrewarmOptions().in_set(1));
        options.in_set(2);
    }
    CHECK(prewarm(0, 7, options).evicted == 0);
    CHECK(prewarm(7, 7, options).evicted == 0);
    const gc::DrawReport report = prewarm(14, 7, options);
    CHECK(report.complete());
    CHECK(report.evicted == 21 - 16);

    draw(90, 2); // as a loading screen does between slices
    CHECK(prewarm(0, 0, options).evicted == 2);
    CHECK(prewarm(0, 0, options).evicted == 0);
}

TEST_CASE_FIXTURE(Board, "a set's number is checked before anything is cached") {
    const gc::CodepointRange range[] = {{0x4E00, 0x4E01}};
    CHECK(outcome(gc::prewarm(cache, letters(0, 1), style, gc::PrewarmOptions().in_set(-1))) == "invalid_value");
    CHECK(outcome(gc::prewarm_ranges(cache, range, style, gc::PrewarmOptions().pin(gc::limits::prewarm_sets))) ==
          "limit_exceeded");
    CHECK(outcome(cache.unpin(gc::limits::prewarm_sets)) == "limit_exceeded");
    CHECK(cache.statistics().glyphs == 0);
}

TEST_CASE_FIXTURE(Board, "a cursor gets text through the room that pins leave, and ends if they leave none") {
    must(cache.set_frames_in_flight(2));
    for (const unsigned pinned : {15U, 16U}) {
        prewarm(0, pinned, gc::PrewarmOptions().pin(1));
        gc::DrawReport sum;
        int passes = 0;
        for (gc::Cursor cursor; !cursor.done() && passes < 100; ++passes, cache.gpu_finished()) {
            const gc::DrawReport report = draw(10, 20, gc::DrawOptions().from(cursor));
            sum.quads += report.quads;
            sum.dropped += report.dropped;
            cursor = report.cursor;
        }
        CHECK(passes < 100);
        CHECK(sum.quads == (pinned == 15 ? 20 : 6));
        CHECK(sum.quads + sum.dropped == 20);
    }
}

TEST_CASE_FIXTURE(Board, "clearing gives up every glyph and pin, and the page then fills whole before it evicts") {
    prewarm(0, 5, gc::PrewarmOptions().pin(1));
    churn();
    cache.clear();
    CHECK(cache.statistics().glyphs == 0);
    CHECK(cache.statistics().occupancy == 0);
    cache.reset_statistics();
    for (unsigned letter = 0; letter < 16; ++letter) prewarm(letter, 1, gc::PrewarmOptions().in_set(1));
    CHECK(cache.statistics().rasterised == 16);
    CHECK(cache.statistics().evicted == 0);
    CHECK(draw(20, 16).complete());
}

TEST_CASE_FIXTURE(Board, "clearing spares the texels of quads in flight, and a retained text mends itself") {
    must(cache.set_frames_in_flight(1));
    gc::Text text(letters(0, 10), style);
    must(text.update(cache, {}));
    cache.clear();
    for (int frame = 0; frame < 2; ++frame, cache.end_frame()) CHECK(must(text.update(cache, {})).dropped == 4);
    CHECK(must(text.update(cache, {})).complete());
    CHECK(cache.statistics().rasterised == 20);
}

} // namespace

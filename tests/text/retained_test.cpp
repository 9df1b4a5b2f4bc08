#include "support/ruler_font.hpp"
#include "support/scene.hpp"
#include "support/text_properties.hpp"

namespace {

namespace gc = glyphcache;
using test::must;
using test::outcome;
using test::Quads;

struct Retained : test::Scene {
    Retained() : Scene(gc::Page(64, 64).max_size(256, 256)) {}

    gc::Image frame() {
        CHECK(must(text.update(cache, {3, 4})).complete());
        batch.append(text.batch());
        return present();
    }

    /// Whether the text shows what immediate drawing gives in a new cache.
    bool is_right(const std::string& path = test::dejavu_sans()) {
        test::Scene fresh(gc::Page(256, 256), path);
        must(fresh.cache.set_scale(cache.scale()));
        fresh.draw(text.text(), {3, 4}, gc::Style(text.style()).font(fresh.font));
        return test::difference(frame().view(), fresh.present().view()) == 0;
    }

    gc::Font named = must(cache.fonts().load_file("ui", test::dejavu_sans()));
    gc::Text text{"Hero", gc::Style(named, 14)};
};

TEST_CASE_FIXTURE(Retained, "a text's revision changes exactly when its vertices do") {
    const auto changes = [&](gc::Point origin = {3, 4}, const gc::DrawOptions& options = {}) {
        const std::uint64_t before = text.revision();
        must(text.update(cache, origin, options));
        cache.end_frame();
        return text.revision() != before;
    };
    CHECK(changes());
    CHECK_FALSE(changes());
    text.set_text(std::string("Hero"));
    CHECK_FALSE(changes());
    text.set_text(U"Hero ");
    CHECK_FALSE(changes());
    CHECK_FALSE(changes({3, 4.01F}));
    text.set_text("Herd");
    CHECK(changes());
    text.set_style(gc::Style(named, 14).opacity(0.5F));
    CHECK(changes());
    CHECK(changes({9, 4}));
    CHECK(changes({9, 4}, gc::DrawOptions().reveal(2)));
    CHECK(changes({9, 4}, gc::DrawOptions().clip({0, 0, 12, 99})));
    gc::Box cover[] = {{0, 0, 99, 99}};
    CHECK(changes({9, 4}, gc::DrawOptions().occluders(cover)));
    cover[0].right = 1;
    CHECK(changes({9, 4}, gc::DrawOptions().occluders(cover)));
}

TEST_CASE_FIXTURE(Retained, "a text that is updated keeps its glyphs while others come and go") {
    frame();
    for (int step = 0; step < 60; ++step) {
        must(text.update(cache, {3, 4}));
        CHECK(draw("xz", {}, gc::Style(font, 14 + static_cast<float>(step) / 64)).complete());
        present();
    }
    CHECK(cache.statistics().evicted > 50);
    CHECK(is_right());
    CHECK(cache.statistics().rasterised == 4 + 60 * 2);
}

TEST_CASE_FIXTURE(Retained, "a text mends itself") {
    CHECK(is_right());
    const std::uint64_t revision = text.revision();
    std::string path = test::dejavu_sans();
    SUBCASE("after eviction") {
        for (int size = 10; size < 26; ++size) {
            draw("ABCDEFGHIJ", {}, gc::Style(font, static_cast<float>(size)));
            present();
        }
    }
    SUBCASE("after its page has doubled") {
        must(gc::prewarm(cache, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", gc::Style(font, 30)));
        CHECK(cache.page(0).texture_size != gc::Size{64, 64});
    }
    SUBCASE("after its font is replaced") { must(cache.fonts().load_file("ui", path = test::dejavu_serif())); }
    SUBCASE("at a new scale") { must(cache.set_scale(1.5F)); }
    CHECK(is_right(path));
    CHECK(text.revision() != revision);
}

TEST_CASE_FIXTURE(Retained, "a text takes up a new fallback, and reports a font that is gone") {
    text.set_text("漢");
    frame();
    const gc::Font ruler = test::add_ruler(cache.fonts());
    must(cache.fonts().add_fallback(named, ruler));
    frame();
    CHECK(text.layout().metrics().width == 14);
    must(cache.fonts().unload(named));
    CHECK(outcome(gc::draw(cache, batch, text.layout(), {})) == "stale_font");
    CHECK(outcome(text.update(cache, {3, 4})) == "stale_font");
    CHECK(text.batch().empty());
    text.set_style({font, 14});
    CHECK(is_right());
}

TEST_CASE_FIXTURE(Retained, "a text that is over the budget fills in over the next frames") {
    cache.set_budget(3);
    CHECK(must(text.update(cache, {3, 4})).deferred == 1);
    cache.end_frame();
    CHECK(is_right());
}

TEST_CASE_FIXTURE(Retained, "a text can be set to a part of itself, and survives one that is refused") {
    text.set_text(gc::TextView(static_cast<const char*>(text.text().data()) + 1, 3));
    CHECK(test::decoded(text.text(), 0, text.text().size()) == U"ero");
    text.set_text(gc::TextView("a", gc::limits::text_units + 1));
    CHECK(outcome(text.update(cache, {})) == "limit_exceeded");
    text.set_text("ero");
    CHECK(is_right());
}

TEST_CASE("warm frames of every kind of text allocate and rasterise nothing") {
    test::CountingHeap heap;
    test::Scene scene(gc::Page(256, 256), test::dejavu_sans(), heap.allocator());
    const gc::Style style = gc::Style(scene.font, 14).wrap(60).outline(gc::Outline(1)).underline();
    gc::Text text("Some words to wrap", style, heap.allocator());
    const auto frame = [&] {
        text.set_text("Some words to wrap");
        must(text.update(scene.cache, {}));
        must(gc::draw_cached(scene.cache, scene.batch, "Other words", {}, style));
        scene.draw("More words", {}, style, gc::DrawOptions().clip({0, 0, 30, 30}));
        scene.draw("Plain", {}, {scene.font, 14});
        scene.present();
        return std::pair{heap.allocations, scene.cache.statistics().rasterised};
    };
    const auto first = frame();
    CHECK(frame() == first);
}

TEST_CASE("scrolling a log of 100,000 lines fetches only the lines in view") {
    test::Scene scene;
    std::string log;
    for (int line = 0; line < 100000; ++line) log += line % 2 == 0 ? "a\n" : "ii\n";
    gc::Text text(log, {test::add_ruler(scene.cache.fonts()), 16});
    for (const int first_line : {0, 2, 54320, 99990}) {
        scene.cache.reset_statistics();
        const auto report = must(text.update(scene.cache, {0, -20.0F * static_cast<float>(first_line)},
                                             gc::DrawOptions().clip({0, 5, 100, 200})));
        CHECK(report.quads == 15);
        CHECK(Quads(text.batch()).bounds() == gc::Box{1, 5, 9, 192});
        CHECK(scene.cache.statistics().hits + scene.cache.statistics().misses == 15);
        scene.cache.end_frame();
    }
}

TEST_CASE("draw_cached tells texts, styles and origins apart, and stays within its bound") {
    test::CountingHeap heap;
    test::Scene scene(gc::Page(128, 128), test::dejavu_sans(), heap.allocator());
    const gc::Style style = gc::Style(scene.font, 12).wrap(80);
    const auto agrees = [&](const gc::RichText& text, gc::Point origin, const gc::Style& in) {
        Quads cached;
        Quads immediate;
        must(gc::draw_cached(scene.cache, cached, text, origin, in));
        must(gc::draw(scene.cache, immediate, text, origin, in));
        return cached == immediate && !cached.all.empty();
    };
    const gc::Span faint[] = {{0, 1, gc::Style(style).opacity(0.5F)}};
    CHECK(agrees("one", {}, style));
    CHECK(agrees("one", {7, 7}, style));
    CHECK(agrees("one", {7, 7}, gc::Style(style).size(13)));
    CHECK(agrees({"one", faint}, {7, 7}, style));
    CHECK(agrees(std::string(9000, 'x'), {}, style));
    CHECK(outcome(gc::draw_cached(scene.cache, scene.batch, "one", {}, gc::Style())) == "stale_font");

    const std::size_t before = heap.bytes;
    std::size_t most = 0;
    for (int count = 0; count < 300; ++count) { // each takes over 70 kB
        must(gc::draw_cached(
            scene.cache, [](const gc::Quad&) {}, std::to_string(count) + std::string(1500, ' '), {}, style));
        REQUIRE(agrees("one", {}, style));
        most = std::max(most, heap.bytes - before);
    }
    CHECK(most > gc::limits::cached_text_bytes / 2);
    CHECK(most < gc::limits::cached_text_bytes / 10 * 11);
}

} // namespace

// Requests, colours, eviction, growth and the frame.
#include "support/pattern_source.hpp"

#include <glyphcache/cache/key.hpp>

#include <cmath>
#include <set>

namespace {

using namespace test;

constexpr gc::Colour red = gc::Colour::rgb(0xFF0000);
constexpr gc::Colour teal = gc::Colour::rgb(0x008080);
const char* const pangram = "Sphinx of black quartz,\njudge my vow: 0123456789";

/// A page with room for exactly `count` pictures of the same glyph, which differ in colour.
struct Slots {
    explicit Slots(int count, int most_pages = 1) : font(add_pattern(cache.fonts(), "pattern").font) {
        const gc::Size size = PatternSource::size_of('A', 16);
        must(cache.add_page(gc::Page((size.width + 2) * count, size.height + 2).max_pages(most_pages)));
    }
    gc::Result<gc::Glyph> ask(std::uint32_t colour) { return cache.glyph(font, 'A', 16, gc::Colour::rgb(colour)); }
    bool hits(std::uint32_t colour) {
        const std::uint64_t before = cache.statistics().hits;
        return ask(colour) && cache.statistics().hits == before + 1;
    }

    gc::Cache cache;
    gc::Font font;
};

/// An emoji font in which every character is a row of upright bars, an em high, that begins at `left`.
class Comb final : public gc::Source {
public:
    Comb(int teeth, float left) : teeth_(teeth), left_(left) {}

    gc::FontInfo info() override {
        gc::FontInfo info;
        info.units_per_em = 1;
        info.glyph_count = 2;
        info.has_colour = true;
        return info;
    }
    gc::GlyphId glyph_id(char32_t /*codepoint*/) override { return 1; }
    float advance(gc::GlyphId /*glyph*/) override { return 1; }
    gc::Result<void> describe(gc::GlyphId glyph, float /*size_px*/, gc::Artwork& artwork) override {
        const float pitch = 1 / static_cast<float>(teeth_);
        for (int tooth = 0; tooth < teeth_ && glyph != 0; ++tooth) {
            const float x = left_ + pitch * static_cast<float>(tooth);
            artwork.path().add_rectangle({x, -1, x + pitch / 2, 0});
        }
        return {};
    }

private:
    int teeth_;
    float left_;
};

TEST_CASE("a glyph is rasterised on its first request and never again") {
    Scene scene;
    const gc::Glyph first = must(scene.cache.glyph(scene.font, 'H', 32));
    scene.cache.end_frame();
    const gc::Glyph second =
        must(scene.cache.glyph_by_id(scene.font, must(scene.cache.fonts().resolve(scene.font, 'H')).glyph, 32.001F));
    const gc::Statistics statistics = scene.cache.statistics();
    CHECK(statistics.rasterised == 1);
    CHECK(statistics.misses == 1);
    CHECK(statistics.hits == 1);
    CHECK(statistics.glyphs == 1);
    CHECK(statistics.atlas_bytes == 1024 * 1024 * 4);
    CHECK(statistics.occupancy == doctest::Approx(20 * 26 / 1048576.0).scale(0));
    CHECK(first.rect == second.rect);
    // In units of 1/64 px, its outline spans x from 201 to 1339 and is 1493 high, and its advance is 1540.
    CHECK(first.quad.box == gc::Box{3, -24, 21, 0});
    CHECK(first.advance == 1540 / 64.0F);
    CHECK(first.quad.source() == first.rect);
    CHECK(first.at({10, 30}).box == gc::Box{13, 6, 31, 30});
    scene.cache.reset_statistics();
    CHECK(scene.cache.statistics().hits == 0);
}

TEST_CASE("a space has an advance and no picture, and all missing characters share one entry") {
    Scene scene;
    const gc::Glyph space = must(scene.cache.glyph(scene.font, ' ', 64));
    CHECK(space.blank());
    CHECK(space.advance == 651 / 32.0F);
    CHECK(must(scene.cache.glyph(scene.font, '\n', 64)).blank());
    CHECK(must(scene.cache.glyph(scene.font, 0x4E00, 20)).rect == must(scene.cache.glyph(scene.font, 0x4E01, 20)).rect);
    CHECK(scene.cache.statistics().rasterised == 1);
}

TEST_CASE("a blur pads the picture, keeps its ink in place and leaves the advance") {
    Scene scene(gc::Page(256, 256).format(gc::PixelFormat::a8));
    const auto centre = [&](const gc::Glyph& glyph) {
        const gc::ImageView image = scene.cache.page(0).pixels.part(glyph.rect);
        double moment = 0;
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x)
                moment +=
                    *image.at(x, y) / 255.0 * (x + y + static_cast<double>(glyph.quad.box.left + glyph.quad.box.top));
        }
        return moment / ink(image);
    };
    const gc::Glyph plain = must(scene.cache.glyph(scene.font, 'R', 40));
    const gc::Glyph blurred = must(scene.cache.glyph(scene.font, 'R', 40, {}, gc::GlyphOptions().blur(2.5F)));
    CHECK(blurred.advance == plain.advance);
    CHECK(blurred.rect.width >= plain.rect.width + 12);
    CHECK(std::abs(centre(blurred) - centre(plain)) < 0.05);
    CHECK(must(scene.cache.glyph(scene.font, 'R', 40, {}, gc::GlyphOptions().blur(2.51F))).rect != blurred.rect);
}

TEST_CASE("a baked colour is in the texels, a fade is free, and a further colour is not rasterised") {
    Scene scene(gc::Page(128, 128).format(gc::PixelFormat::bgra8));
    const gc::Glyph first = must(scene.cache.glyph(scene.font, 'o', 24, red));
    const gc::Glyph faded = must(scene.cache.glyph(scene.font, 'o', 24, red.with_alpha(40)));
    const gc::Glyph second = must(scene.cache.glyph(scene.font, 'o', 24, teal));
    CHECK(faded.rect == first.rect);
    CHECK(faded.quad.colour == gc::Colour{255, 255, 255, 40});
    CHECK(scene.cache.statistics().glyphs == 2);
    CHECK(scene.cache.statistics().rasterised == 1);
    const gc::ImageView a = scene.cache.page(0).pixels.part(gc::detail::grown(first.rect, 1));
    const gc::ImageView b = scene.cache.page(0).pixels.part(gc::detail::grown(second.rect, 1));
    std::size_t wrong = 0;
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0; x < a.width; ++x) {
            const std::uint8_t alpha = x == 0 || y == 0 || x == a.width - 1 || y == a.height - 1 ? 0 : a.at(x, y)[3];
            const std::uint8_t expected[] = {0, 0, 255, alpha, 128, 128, 0, alpha};
            wrong += std::memcmp(a.at(x, y), expected, 4) != 0 || std::memcmp(b.at(x, y), expected + 4, 4) != 0;
        }
    }
    CHECK(wrong == 0);
    CHECK(ink(a) > 40);
}

TEST_CASE("a further colour is made from any that is still cached") {
    Slots slots(3);
    for (std::uint32_t colour = 0; colour < 20; ++colour) {
        must(slots.ask(colour));
        slots.cache.end_frame();
    }
    CHECK(slots.cache.statistics().evicted == 17);
    CHECK(slots.cache.statistics().rasterised == 1);
}

TEST_CASE("an A8 page makes tinting the default, and a style or the cache can choose otherwise") {
    Scene scene(gc::Page(128, 128).format(gc::PixelFormat::a8_premultiplied));
    const auto ask = [&](gc::Colour colour, gc::ColourMode mode) {
        return must(scene.cache.glyph(scene.font, 'x', 20, colour, gc::GlyphOptions().colour_mode(mode)));
    };
    CHECK(ask(red.with_alpha(51), gc::ColourMode::automatic).quad.colour == gc::Colour{51, 0, 0, 51});
    CHECK(ask(teal, gc::ColourMode::baked).quad.colour == teal); // there is nowhere to bake it
    CHECK(scene.cache.statistics().glyphs == 1);
    must(scene.cache.add_page(gc::Page(128, 128)));
    CHECK(ask(red, gc::ColourMode::automatic).quad.page == 0);
    CHECK(ask(red, gc::ColourMode::baked).quad.page == 1);
    scene.cache.set_colour_mode(gc::ColourMode::baked);
    CHECK(ask(red, gc::ColourMode::automatic).quad.page == 1);
    CHECK(ask(red, gc::ColourMode::tinted).quad.page == 0);
}

TEST_CASE("eviction goes round the page, and steps past what is in use") {
    Slots slots(4);
    for (const std::uint32_t colour : {1U, 2U, 3U, 4U}) must(slots.ask(colour));
    slots.cache.end_frame();
    for (const std::uint32_t colour : {2U, 5U, 6U}) must(slots.ask(colour)); // 5 evicts 1, and 6 evicts 3
    CHECK(slots.cache.statistics().evicted == 2);
    for (const std::uint32_t colour : {2U, 4U, 5U, 6U}) CHECK(slots.hits(colour));
}

TEST_CASE("a glyph of this frame or of one in flight survives a full atlas") {
    for (const int in_flight : {0, 1, 3}) {
        Slots slots(1);
        must(slots.cache.set_frames_in_flight(in_flight));
        must(slots.ask(1));
        for (int frame = 0; frame <= in_flight; ++frame) {
            CHECK(outcome(slots.ask(2)) == "atlas_full");
            slots.cache.end_frame();
        }
        CHECK(outcome(slots.ask(2)) == "ok");
        CHECK(slots.cache.statistics().dropped == static_cast<std::uint64_t>(in_flight) + 1);
    }
}

TEST_CASE("raising the frames in flight protects a glyph that was next to be evicted") {
    Slots slots(2);
    must(slots.ask(1));
    must(slots.ask(2));
    slots.cache.end_frame();
    must(slots.ask(3));
    must(slots.cache.set_frames_in_flight(1));
    CHECK(outcome(slots.ask(4)) == "atlas_full");
}

TEST_CASE("a glyph that the fast path draws counts as used") {
    Slots slots(2);
    gc::Batch batch;
    for (std::uint32_t frame = 0; frame < 6; ++frame) {
        must(gc::draw(slots.cache, batch, "A", {}, gc::Style(slots.font, 16).colour(red)));
        must(slots.ask(frame));
        slots.cache.end_frame();
    }
    CHECK(slots.cache.statistics().hits == 5);
    CHECK(slots.cache.statistics().misses == 7);
}

TEST_CASE("a glyph larger than any page is reported, is not rasterised and evicts nothing") {
    Scene scene(gc::Page(64, 64).max_pages(4));
    must(scene.cache.glyph(scene.font, 'a', 20));
    scene.cache.end_frame();
    CHECK(outcome(scene.cache.glyph(scene.font, 'W', 200)) == "glyph_too_large");
    const gc::DrawReport report = scene.draw("WW", {}, gc::Style(scene.font, 200));
    CHECK(report.dropped == 2);
    CHECK(report.too_large == 2);
    CHECK(outcome(report.status()) == "glyph_too_large");
    const gc::Statistics statistics = scene.cache.statistics();
    CHECK(statistics.rasterised == 1);
    CHECK(statistics.evicted == 0);
    CHECK(statistics.pages == 1);
}

TEST_CASE("pages are added up to their cap, serve at once, and only then is anything evicted") {
    Slots slots(2, 3);
    for (std::uint32_t colour = 0; colour < 6; ++colour) {
        CHECK(must(slots.ask(colour)).quad.page == colour / 2);
        slots.cache.end_frame();
    }
    CHECK(slots.cache.statistics().evicted == 0);
    CHECK(must(slots.ask(6)).quad.page == 0);
    CHECK(slots.cache.page_count() == 3);
}

TEST_CASE("what doesn't fit is left out, counted, and moves nothing else") {
    Scene roomy;
    Scene tight(gc::Page(48, 48));
    const gc::DrawReport whole = roomy.draw(pangram, {}, gc::Style(roomy.font, 24));
    const gc::DrawReport part = tight.draw(pangram, {}, gc::Style(tight.font, 24));
    CHECK(outcome(whole.status()) == "ok");
    CHECK(outcome(part.status()) == "atlas_full");
    CHECK(part.quads > 5);
    CHECK(part.quads + part.dropped == whole.quads);
    CHECK(tight.cache.statistics().dropped == part.dropped);
    CHECK(tight.cache.statistics().hits + tight.cache.statistics().misses == whole.quads);
    const std::vector<gc::Quad> all = quads_of(roomy.batch);
    for (const gc::Quad& quad : quads_of(tight.batch))
        CHECK(std::any_of(all.begin(), all.end(), [&](const gc::Quad& other) { return other.box == quad.box; }));
}

TEST_CASE("through a cursor, a 64x64 page gives the same picture as a 1024x1024 one") {
    const auto fancy = [](gc::Font font) {
        return gc::Style(font, 28)
            .colour(red)
            .outline(gc::Outline(1.5F))
            .shadow(gc::Shadow({2, 2}).blur(1))
            .underline()
            .strike_through();
    };
    Scene roomy;
    const std::size_t quads = roomy.draw(pangram, {8, 8}, fancy(roomy.font)).quads;
    const gc::Image expected = roomy.present();

    Scene tight(gc::Page(64, 64));
    must(tight.cache.set_frames_in_flight(2));
    gc::Image screen = blank_image(expected.size());
    std::size_t drawn = 0;
    int passes = 0;
    for (gc::Cursor cursor; !cursor.done() && passes < 1000; ++passes) {
        const gc::DrawReport report = tight.draw(pangram, {8, 8}, fancy(tight.font), gc::DrawOptions().from(cursor));
        tight.paint(screen);
        tight.cache.gpu_finished();
        drawn += report.quads;
        cursor = report.cursor;
    }
    CHECK(passes > 10);
    CHECK(drawn == quads);
    CHECK(tight.cache.statistics().dropped == 0);
    CHECK(difference(screen.view(), expected.view()) == 0);
}

TEST_CASE("a cursor skips a glyph that is larger than a page") {
    Scene scene(gc::Page(32, 32));
    const gc::DrawReport report = scene.draw(".W.", {}, gc::Style(scene.font, 60), gc::DrawOptions().from({}));
    CHECK(report.cursor.done());
    CHECK(report.quads == 2);
    CHECK(report.too_large == 1);
}

TEST_CASE("prewarming doubles a page to a tight fit, and drawing then rasterises nothing") {
    Scene scene(gc::Page(32, 32).max_size(2048, 2048));
    const gc::CodepointRange ranges[] = {{' ', '~'}, {'A', 'Z'}, {0x4E00, 0x4E10}};
    const gc::Style style = gc::Style(scene.font, 32).subpixel_phases(2).outline(gc::Outline(1));
    const gc::DrawReport report = must(gc::prewarm_ranges(scene.cache, ranges, style));
    CHECK(report.complete());
    CHECK(report.quads == 94 * 2 * 2);
    const gc::Statistics warm = scene.cache.statistics();
    CHECK(warm.occupancy > 0.42F); // half the size would have been over 85% full
    scene.draw(pangram, {3.3F, 0}, style);
    CHECK(scene.cache.statistics().rasterised == warm.rasterised);

    Scene fixed;
    fixed.draw(pangram, {3.3F, 0}, gc::Style(style).font(fixed.font));
    CHECK(difference(scene.present().view(), fixed.present().view()) == 0);
    const gc::CodepointRange backwards[] = {{'z', 'a'}};
    CHECK(outcome(gc::prewarm_ranges(scene.cache, backwards, style)) == "invalid_value");
}

TEST_CASE("only prewarming doubles, only before a frame's first glyph, and only to the cap") {
    Scene scene(gc::Page(32, 32).max_size(100, 64));
    const gc::Style style(scene.font, 24);
    const gc::Rect before = must(scene.cache.glyph(scene.font, 'S', 24)).rect;
    CHECK(must(gc::prewarm(scene.cache, pangram, style)).dropped > 0);
    CHECK(scene.cache.page(0).texture_size == gc::Size{32, 32});
    scene.cache.gpu_finished();
    must(scene.cache.glyph(scene.font, 'S', 24));
    scene.cache.end_frame();
    const std::uint32_t generation = scene.cache.page(0).generation;
    CHECK(must(gc::prewarm(scene.cache, "Sphinx", style)).complete());
    CHECK(scene.cache.page(0).generation != generation);
    CHECK(must(gc::prewarm(scene.cache, pangram, style)).dropped > 0);
    CHECK(scene.cache.page(0).texture_size == gc::Size{100, 64});
    CHECK(must(scene.cache.glyph(scene.font, 'S', 24)).rect == before);
}

TEST_CASE("a second frame of the same text asks, rasterises, uploads and allocates nothing") {
    CountingHeap heap;
    {
        Scene scene(gc::Page(512, 512), dejavu_sans(), heap.allocator());
        const PatternFont pattern = add_pattern(scene.cache.fonts());
        gc::Text text(pangram, gc::Style(pattern.font, 4).wrap(90), heap.allocator());
        const auto frame = [&] {
            for (const gc::Font font : {scene.font, pattern.font}) {
                scene.draw(pangram, {}, gc::Style(font, 8));
                scene.draw(pangram, {}, gc::Style(font, 9).wrap(90).outline(gc::Outline(1)).underline(),
                           gc::DrawOptions().clip({0, 0, 40, 20}));
                must(gc::draw(
                    scene.cache, [](const gc::Quad&) {}, u"\u00C4 \u4E00", {}, gc::Style(font, 8)));
                must(gc::draw_cached(scene.cache, scene.batch, "cached", {}, gc::Style(font, 8)));
                must(gc::measure(scene.cache.fonts(), pangram, gc::Style(font, 8).wrap(50)));
            }
            must(text.update(scene.cache, {}));
            scene.present({1, 1});
            const gc::Statistics statistics = scene.cache.statistics();
            return std::vector<std::uint64_t>{statistics.rasterised, statistics.uploads, heap.allocations,
                                              pattern.source->calls};
        };
        const std::vector<std::uint64_t> first = frame();
        const std::vector<std::uint64_t> second = frame();
        for (std::size_t i = 0; i < first.size(); ++i) {
            CHECK(first[i] > 0);
            CHECK(second[i] == first[i]);
        }
    }
    CHECK(heap.bytes == 0);
}

TEST_CASE("a replaced or unloaded font's glyphs stay while a frame needs them, and are then freed") {
    Slots slots(2);
    must(slots.cache.set_frames_in_flight(1));
    const gc::Rect old_rect = must(slots.ask(1)).rect;
    add_pattern(slots.cache.fonts(), "pattern", 1);
    const gc::Rect new_rect = must(slots.ask(1)).rect;
    CHECK(new_rect != old_rect);
    CHECK(slots.cache.page(0).pixels.part(old_rect).pixels[3] == PatternSource::pixel(0, 'A', 0, 0));
    CHECK(slots.cache.page(0).pixels.part(new_rect).pixels[3] == PatternSource::pixel(1, 'A', 0, 0));
    must(slots.cache.fonts().unload(slots.font));
    CHECK(outcome(slots.ask(1)) == "stale_font");
    slots.cache.end_frame();
    CHECK(slots.cache.statistics().glyphs == 0);
    slots.font = add_pattern(slots.cache.fonts()).font;
    CHECK(outcome(slots.ask(1)) == "atlas_full");
    slots.cache.end_frame();
    slots.cache.end_frame();
    CHECK(outcome(slots.ask(1)) == "ok");
    CHECK(outcome(slots.ask(2)) == "ok");
}

TEST_CASE("a damaged glyph draws as the missing one, is reported each time, and is not retried") {
    Scene scene;
    const PatternFont pattern = add_pattern(scene.cache.fonts());
    pattern.source->damaged = 'a';
    pattern.source->unloadable = 'b';
    const gc::Rect missing = must(scene.cache.glyph_by_id(pattern.font, 0, 8)).rect;
    std::size_t calls = 0;
    for (int frame = 0; frame < 2; ++frame) {
        calls = pattern.source->calls;
        CHECK(scene.draw("abc", {}, gc::Style(pattern.font, 8)).damaged == 2);
        const std::vector<gc::Quad> quads = quads_of(scene.batch);
        REQUIRE(quads.size() == 3);
        CHECK(quads[0].source() == missing);
        CHECK(quads[1].source() == missing);
        CHECK(quads[2].source() != missing);
        scene.present();
    }
    CHECK(pattern.source->calls == calls);
    CHECK(outcome(scene.cache.fonts().last_damage()) == "image_failed");
    CHECK(must(scene.cache.glyph(pattern.font, 'a', 8)).damaged);
}

TEST_CASE("the display scale applies from the next frame, and changes the pictures alone") {
    Scene scene;
    const gc::Glyph before = must(scene.cache.glyph(scene.font, 'H', 32));
    must(scene.cache.set_scale(2));
    CHECK(must(scene.cache.glyph(scene.font, 'H', 32)).rect == before.rect);
    scene.cache.end_frame();
    const gc::Glyph after = must(scene.cache.glyph(scene.font, 'H', 32));
    CHECK(after.quad.box == gc::Box{3, -23.5F, 21, 0});
    CHECK(after.rect.size() == gc::Size{36, 47});
    CHECK(after.advance == before.advance);
    CHECK(outcome(scene.cache.glyph(scene.font, 'H', 3000)) == "limit_exceeded");
}

TEST_CASE("bad numbers are refused by name, before anything is allocated") {
    CountingHeap heap;
    Scene scene(gc::Page(64, 64), dejavu_sans(), heap.allocator());
    must(scene.cache.glyph(scene.font, 'a', 10));
    const std::size_t allocations = heap.allocations;
    for (const float bad : {std::nanf(""), HUGE_VALF, -HUGE_VALF, -1.0F, 1e30F}) {
        const std::string expected = bad == 1e30F ? "limit_exceeded" : "invalid_value";
        CHECK(outcome(scene.cache.glyph(scene.font, 'a', bad)) == expected);
        CHECK(outcome(scene.cache.set_scale(bad)) == expected);
        for (const auto& options : {gc::GlyphOptions().blur(bad), gc::GlyphOptions().spread(bad),
                                    gc::GlyphOptions().gamma(bad), gc::GlyphOptions().phase(bad)}) {
            CHECK(outcome(scene.cache.glyph(scene.font, 'a', 10, {}, options)) == expected);
        }
    }
    for (const int bad : {-1, -0x7FFFFFFF - 1, 0x7FFFFFFF}) {
        CHECK_FALSE(scene.cache.set_frames_in_flight(bad));
        CHECK(scene.cache.flush([](const gc::Upload&) { return true; }, gc::FlushOptions().row_alignment(bad)).reason ==
              gc::Errc::invalid_value);
        for (const gc::Page& page : {gc::Page(bad, 8), gc::Page(8, bad), gc::Page(8, 8).gutter(bad),
                                     gc::Page(8, 8).max_pages(bad), gc::Page(8, 8).max_size(bad, 8),
                                     gc::Page(8, 8).region({bad, 0, 4, 4}), gc::Page(8, 8).region({1, 1, 4, bad})}) {
            CHECK_FALSE(scene.cache.add_page(page));
        }
    }
    CHECK_FALSE(scene.cache.add_page(gc::Page(0, 0)));
    CHECK_FALSE(scene.cache.add_page(gc::Page(16384, 16384)));
    CHECK_FALSE(scene.cache.add_page(gc::Page(64, 64).region({0, 0, 32, 32}).max_size(128, 128)));
    CHECK(outcome(scene.cache.glyph_by_id(scene.font, 1000000, 10)) == "invalid_value");
    CHECK(heap.allocations == allocations);

    gc::Cache pageless;
    CHECK(outcome(pageless.glyph(load(pageless.fonts(), dejavu_sans()), 'a', 10)) == "no_page");
}

TEST_CASE("a cache can be moved, and outlived by what it drew") {
    gc::Text text;
    gc::Cache moved;
    {
        Scene scene;
        text = gc::Text("ab", gc::Style(scene.font, 20));
        must(text.update(scene.cache, {}));
        scene.draw("ab", {}, text.style());
        moved = std::move(scene.cache);
    }
    gc::Batch batch;
    CHECK(must(gc::draw(moved, batch, "ab", {}, text.style())).quads == 2);
    CHECK(moved.statistics().rasterised == 2);
    Scene other;
    CHECK(outcome(text.update(other.cache, {})) == "stale_font");
    CHECK(text.batch().empty());
}

TEST_CASE("fonts can move to another cache, and neither cache nor a text takes the one for the other") {
    Scene first;
    gc::Text text("ab", gc::Style(first.font, 20));
    must(text.update(first.cache, {}));
    first.draw("ab", {}, text.style());
    Scene second;
    second.cache.fonts() = std::move(first.cache.fonts());
    CHECK(outcome(gc::draw(first.cache, first.batch, "ab", {}, text.style())) == "stale_font");
    CHECK(must(text.update(second.cache, {})).quads == 2);
    CHECK(second.cache.statistics().rasterised == 2);
}

TEST_CASE("a batch that was moved away, as to a render thread, can be drawn into again") {
    Scene scene;
    const gc::Style style(scene.font, 20);
    scene.draw("abc", {}, style);
    gc::Batch sent = std::move(scene.batch);
    for (const char* text : {"ab", "abcd", "abcd"}) {
        scene.batch.clear();
        const std::size_t quads = scene.draw(text, {}, style).quads;
        REQUIRE(scene.batch.indices().data());
        CHECK(scene.batch.indices()[6 * quads - 1] == 4 * quads - 1);
        sent = std::move(scene.batch);
        CHECK(sent.quad_count() == quads);
    }
}

TEST_CASE("prewarming caches each span in its own subpixel phases") {
    Scene scene;
    const gc::Style style(scene.font, 20);
    const gc::Span spans[] = {{1, 2, gc::Style(style).subpixel_phases(3)}, {2, 3, gc::Style(style).subpixel_phases(4)}};
    CHECK(must(gc::prewarm(scene.cache, {"abc", spans}, style)).quads == 1 + 3 + 4);
    scene.cache.reset_statistics();
    for (int step = 0; step < 12; ++step) scene.draw({"abc", spans}, {static_cast<float>(step) / 12, 0}, style);
    CHECK(scene.cache.statistics().misses == 0);
}

TEST_CASE("a picture that the fast path makes in vain takes nothing from the hits") {
    for (const float wrap : {0.0F, 500.0F}) {
        Scene scene;
        // The selector after the sign sends it to the fallback.
        must(scene.cache.fonts().add_fallback(scene.font,
                                              must(scene.cache.fonts().add("", gc::make_owned<Comb>({}, 1, 0.0F)))));
        CHECK(scene.draw("a#\xEF\xB8\x8F", {}, gc::Style(scene.font, 20).wrap(wrap)).quads == 2);
        CHECK(scene.cache.statistics().hits == 0);
        CHECK(scene.cache.statistics().misses == scene.cache.statistics().rasterised);
    }
}

TEST_CASE("a glyph whose outline is no number is reported as damaged") {
    for (const float bad : {std::nanf(""), HUGE_VALF}) {
        Scene scene;
        const gc::Font font = must(scene.cache.fonts().add("", gc::make_owned<Comb>({}, 1, bad)));
        CHECK(scene.draw("a", {}, gc::Style(font, 20)).damaged == 1);
        CHECK(outcome(scene.cache.fonts().last_damage()) == "damaged_glyph");
    }
}

TEST_CASE("a glyph that is too intricate to paint large can still be painted small") {
    Scene scene;
    const gc::Font font = must(scene.cache.fonts().add("", gc::make_owned<Comb>({}, 3000, 0.0F)));
    for (int frame = 0; frame < 2; ++frame) {
        CHECK(must(scene.cache.glyph(font, 'a', 900)).damaged); // 6000 edges of 900 px
        CHECK_FALSE(must(scene.cache.glyph(font, 'a', 4)).damaged);
    }
}

TEST_CASE("an animated blur holds memory flat, and a look that stays in use keeps its pictures") {
    CountingHeap heap;
    Scene scene(gc::Page(64, 64).format(gc::PixelFormat::a8), dejavu_sans(), heap.allocator());
    const auto blurred = [&](float sigma, float gamma) {
        return must(scene.cache.glyph(scene.font, '.', 8, {}, gc::GlyphOptions().blur(sigma).gamma(gamma)));
    };
    const gc::Size still = blurred(3, 1).rect.size();
    std::size_t most[2] = {};
    for (int frame = 0; frame < 4000; ++frame) {
        CHECK(blurred(3, 1).rect.size() == still);
        blurred(0.7F + static_cast<float>(frame % 64) / 256, std::exp2(static_cast<float>(frame >> 6) / 32));
        scene.cache.end_frame();
        most[frame / 2000] = std::max(most[frame / 2000], heap.bytes);
    }
    CHECK(most[1] <= most[0] + 1024);
    CHECK(scene.cache.statistics().rasterised == 4001);
}

TEST_CASE("the working memory of one huge glyph is given back") {
    CountingHeap heap;
    Scene scene(gc::Page(1024, 1024).format(gc::PixelFormat::a8), dejavu_sans(), heap.allocator());
    const gc::Style style = gc::Style(scene.font, 12).outline(gc::Outline(2)).blur(1);
    scene.draw("@", {}, style);
    const std::size_t before = heap.bytes;
    must(gc::render_bitmap(scene.cache.fonts(), "@", gc::Style(style).size(400)));
    CHECK(heap.bytes < before + 50000);
    scene.draw("@", {}, gc::Style(style).size(400));
    CHECK(heap.bytes > before + 1000000);
    for (int frame = 0; frame < 6; ++frame) scene.cache.end_frame();
    CHECK(heap.bytes < before + 50000);
}

TEST_CASE("a page that is full of baked colours says so, and one that is full of glyphs does not") {
    Scene scene(gc::Page(64, 64));
    const auto blames_colours = [](const gc::Result<void>& status) {
        REQUIRE(outcome(status) == "atlas_full");
        return std::strstr(status.error().message(), "ColourMode::tinted") != nullptr;
    };
    const auto rainbow = [&](gc::ColourMode mode) {
        gc::DrawReport last;
        for (std::uint32_t hue = 0; hue < 30; ++hue)
            last = scene.draw("Wow", {}, gc::Style(scene.font, 14).colour(gc::Colour::rgb(hue)).colour_mode(mode));
        return last.status();
    };
    CHECK(blames_colours(rainbow(gc::ColourMode::baked)));
    const gc::Result<gc::Glyph> glyph = scene.cache.glyph(scene.font, 'M', 30);
    REQUIRE_FALSE(glyph);
    CHECK(blames_colours(glyph.error()));
    scene.cache.end_frame();

    CHECK(outcome(rainbow(gc::ColourMode::tinted)) == "ok");
    scene.cache.end_frame();
    CHECK_FALSE(blames_colours(scene.draw("abcdefghijklmnopqrstuvwxyz", {}, gc::Style(scene.font, 30)).status()));
}

TEST_CASE("the colours of a ramp in any one channel spread over the hash table") {
    for (const int shift : {0, 8, 16}) {
        std::set<std::uint64_t> homes;
        for (std::uint32_t level = 0; level < 256; ++level) {
            gc::detail::Key key;
            key.set(gc::detail::Key::colour, level << shift);
            homes.insert(key.hash() >> 36 & 1023);
        }
        CHECK(homes.size() > 150); // chance gives 226
    }
}

TEST_CASE("a callback that calls back into the cache is refused") {
    Scene scene;
    const PatternFont pattern = add_pattern(scene.cache.fonts());
    int calls = 0;
    const auto reenter = [&] {
        gc::Batch batch;
        ++calls;
        CHECK(outcome(scene.cache.glyph(scene.font, 'a', 10)) == "reentered");
        CHECK(outcome(scene.cache.fonts().unload(pattern.font)) == "reentered");
        CHECK(outcome(scene.cache.add_page(gc::Page(8, 8))) == "reentered");
        CHECK(outcome(gc::draw(scene.cache, batch, "a", {}, gc::Style(scene.font, 10))) == "reentered");
        CHECK(outcome(gc::draw_cached(scene.cache, batch, "a", {}, gc::Style(scene.font, 10))) == "reentered");
        CHECK(scene.cache.flush([](const gc::Upload&) { return true; }).reason == gc::Errc::reentered);
        return true;
    };
    must(gc::draw(
        scene.cache, [&](const gc::Quad&) { reenter(); }, "a", {}, gc::Style(scene.font, 10)));
    CHECK(scene.cache.flush([&](const gc::Upload&) { return reenter(); }).complete());
    CHECK(calls == 2);
    pattern.source->on_call = reenter;
    must(scene.cache.glyph(pattern.font, 'a', 8));
    CHECK(calls > 2);
}

#ifdef __cpp_exceptions
TEST_CASE("a callback that throws leaves the cache usable") {
    Scene untroubled;
    untroubled.draw("abc", {}, gc::Style(add_pattern(untroubled.cache.fonts()).font, 16));
    const gc::Image expected = untroubled.present();
    for (std::size_t fatal_call = 1; fatal_call <= 14; ++fatal_call) {
        Scene scene(gc::Page(128, 128));
        const PatternFont pattern = add_pattern(scene.cache.fonts());
        const gc::Style style(pattern.font, 16);
        pattern.source->on_call = [&] {
            if (pattern.source->calls == fatal_call) throw fatal_call;
        };
        CHECK_THROWS(scene.draw("abc", {}, style));
        CHECK(scene.cache.statistics().hits == 0);
        scene.batch.clear();
        CHECK_THROWS(must(gc::draw(
            scene.cache, [](const gc::Quad&) { throw 1; }, "abc", {}, style)));
        scene.draw("abc", {}, style);
        CHECK_THROWS(static_cast<void>(scene.cache.flush([](const gc::Upload&) -> bool { throw 1; })));
        CHECK(difference(scene.present().view(), expected.view()) == 0);
    }
}
#endif

} // namespace

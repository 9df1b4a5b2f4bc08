// What must hold for any mix of paragraph options, rules for breaks, ruby and decorations, and what they cost.
#include "support/flow_cases.hpp"
#include "support/ruled_text.hpp"
#include "support/text_properties.hpp"

#include <random>

namespace {

namespace gc = glyphcache;
using test::must;
using test::RuledText;
using test::with_and_without_shaper;

constexpr gc::Colour red = gc::Colour::rgb(0xFF0000);

/// GLYPHCACHE_FLOW_ROUNDS multiplies the number of random texts.
unsigned seeds(unsigned usual) {
    const char* rounds = std::getenv("GLYPHCACHE_FLOW_ROUNDS");
    return usual * (rounds ? static_cast<unsigned>(std::stoul(rounds)) : 1);
}

test::Choose choices(unsigned seed) {
    return [random = std::mt19937(seed)](unsigned count) mutable { return static_cast<unsigned>(random() % count); };
}

template <class CheckFn> void for_random_texts(unsigned count, std::size_t pieces, CheckFn check) {
    with_and_without_shaper([&](RuledText& ruled) {
        const gc::Font fonts[] = {ruled.style.font(), test::load(ruled.cache.fonts(), test::dejavu_sans())};
        for (unsigned seed = 0; seed < seeds(count); ++seed) {
            CAPTURE(seed);
            const test::Choose choose = choices(seed);
            const std::string text = test::mixed_text(choose, pieces);
            test::TextCase sample(choices(~seed), fonts, text, false);
            check(ruled, sample, choose);
            ruled.cache.end_frame();
        }
    });
}

test::Lengths places_of(RuledText& ruled, const test::TextCase& sample, const gc::Style& style) {
    test::Lengths places;
    for (const gc::PlacedGlyph& glyph : test::placed_glyphs(ruled.cache.fonts(), sample.rich(), style))
        places.insert(places.end(), {glyph.position.x, glyph.position.y});
    return places;
}

TEST_CASE("naming an option that changes nothing leaves every glyph of any text where it was") {
    for_random_texts(30, 40, [](RuledText& ruled, test::TextCase& sample, const test::Choose&) {
        const gc::Style left = gc::Style(sample.style).align(gc::Align::left).shaper(values_of(ruled.style).shaper);
        const std::size_t end = sample.text.size();
        const test::Lengths expected = places_of(ruled, sample, left);
        const gc::TextMetrics metrics = ruled.set(sample.rich(), left);
        sample.spans.push_back({end, end, gc::Style(left).breaks(gc::Breaks::none)});
        REQUIRE(places_of(ruled, sample, left) == expected);
        REQUIRE(test::same_metrics(ruled.set(sample.rich(), left), metrics));
    });
}

TEST_CASE("long paragraphs, whose breaks are found in parts, wrap as they do without any option") {
    RuledText ruled;
    for (unsigned seed = 0; seed < seeds(6); ++seed) {
        std::string text = test::mixed_text(choices(seed), 600);
        const std::string unwanted = seed % 2 == 0 ? "\r\n\xA8" : "\r\n\xA8 ";
        for (char& byte : text) byte = unwanted.find(byte) != std::string::npos ? '-' : byte;
        const gc::Style style = ruled.wrapped(30);
        const gc::Span idle[] = {{0, 0, gc::Style(style).breaks(gc::Breaks::none)}};
        REQUIRE(ruled.lines({text, idle}, style) == ruled.lines(text, style));
    }
}

TEST_CASE("with any options, lines tile the text, measuring agrees, and carets reach every cluster") {
    for_random_texts(60, 24, [](RuledText& ruled, test::TextCase& sample, const test::Choose& choose) {
        add_flow(sample, choose, values_of(ruled.style).shaper);
        const gc::TextMetrics metrics = ruled.set(sample.rich(), sample.style);
        REQUIRE(test::same_metrics(metrics, must(gc::measure(ruled.cache.fonts(), sample.rich(), sample.style))));
        REQUIRE(test::tiling_fault(sample, ruled.layout) == "");
        std::size_t clusters = 0;
        for (std::size_t offset = 0; offset != ruled.layout.line(metrics.lines - 1).end; ++clusters) {
            const std::size_t next = ruled.layout.next_offset(offset);
            REQUIRE(next > offset);
            REQUIRE(ruled.layout.previous_offset(next) == std::exchange(offset, next));
        }
        REQUIRE((metrics.truncated || clusters == ruled.layout.cluster_count()));
        for (std::size_t line = 0; line < metrics.lines; ++line) {
            REQUIRE(ruled.layout.line(line).box.left >= metrics.box.left - 0.001F);
            REQUIRE(ruled.layout.line(line).box.right <= metrics.box.right + 0.001F);
        }
    });
}

TEST_CASE("in text with ruby, a line's glyphs keep inside it and apart") {
    const char* bases[] = {"漢", "漢字かな", "ab", "a b", "אב", "한글", "e\u0301"};
    const char* readings[] = {"か", "こころざし", "ab cd ef", "אבג", "1"};
    const char* others[] = {"あ", "。あ", " ", " word ", " אבג ", "\n", "漢字"};
    with_and_without_shaper([&](RuledText& ruled) {
        for (unsigned seed = 0; seed < seeds(20); ++seed) {
            CAPTURE(seed);
            const test::Choose choose = choices(seed);
            gc::Style style = ruled.wrapped(static_cast<float>(200 + choose(60)));
            style.align(static_cast<gc::Align>(choose(6))).letter_spacing(static_cast<float>(choose(2)));
            style.first_line_indent(static_cast<float>(choose(20))).hanging_indent(static_cast<float>(choose(20)));
            gc::StyledText text(style);
            for (int piece = 0; piece < 12; ++piece) {
                const char* base = bases[choose(std::size(bases))];
                text.add_ruby(base, readings[choose(std::size(readings))]).add(others[choose(std::size(others))]);
            }
            ruled.set(text, style);
            REQUIRE(ruled.layout.metrics().width <= values_of(style).wrap);
            std::vector<gc::PlacedGlyph> earlier;
            for (const gc::PlacedGlyph& glyph : test::placed_glyphs(ruled.cache.fonts(), text, style)) {
                if (glyph.glyph == ' ' || glyph.advance == 0) continue;
                const gc::Box line = ruled.layout.line(glyph.line).box;
                REQUIRE(glyph.position.x > line.left - 0.001F);
                REQUIRE(glyph.position.x + glyph.advance < line.right + 0.001F);
                REQUIRE(std::none_of(earlier.begin(), earlier.end(), [&](const gc::PlacedGlyph& other) {
                    return other.position.y == glyph.position.y &&
                           other.position.x + other.advance > glyph.position.x + 0.001F &&
                           glyph.position.x + glyph.advance > other.position.x + 0.001F;
                }));
                earlier.push_back(glyph);
            }
        }
    });
}

TEST_CASE("with any options, immediate, retained and cached drawing agree, and a clip only trims") {
    for_random_texts(10, 14, [](RuledText& ruled, test::TextCase& sample, const test::Choose& choose) {
        add_flow(sample, choose, values_of(ruled.style).shaper);
        REQUIRE(test::drawing_fault(ruled.cache, sample) == "");
    });
}

TEST_CASE("extreme numbers with any options are drawn or refused, from pictures and from fields") {
    with_and_without_shaper([](RuledText& ruled) {
        must(ruled.cache.add_page(gc::Page(256, 256).format(gc::PixelFormat::a8).field()));
        const gc::Font fonts[] = {ruled.style.font()};
        for (unsigned seed = 0; seed < seeds(30); ++seed) {
            CAPTURE(seed);
            const test::Choose choose = choices(seed);
            const auto extreme = [&] {
                return test::hostile_numbers[5 + choose(std::size(test::hostile_numbers) - 5)];
            };
            const std::string text = test::mixed_text(choose, 8);
            test::TextCase sample(choices(~seed), fonts, text, false);
            add_flow(sample, choose, values_of(ruled.style).shaper);
            for (gc::Style& (gc::Style::*setter)(float) :
                 {&gc::Style::wrap, &gc::Style::first_line_indent, &gc::Style::hanging_indent, &gc::Style::tab_width,
                  &gc::Style::paragraph_spacing, &gc::Style::baseline_shift, &gc::Style::letter_spacing}) {
                if (choose(3) == 0) (sample.style.*setter)(std::fabs(extreme()));
            }
            if (choose(4) == 0) sample.style.size(1.0F / 64);
            if (choose(2) == 0) sample.style.field(gc::Field().em(16).range(4));
            gc::FieldBatch batch;
            sample.style.underline(gc::Underline().wavy());
            const auto drawn = gc::draw(ruled.cache, batch, sample.rich(), {}, sample.style);
            REQUIRE((drawn ? drawn->quads : 0) < 200 * text.size());
            ruled.cache.end_frame();
        }
    });
}

gc::Style with_everything(gc::Style style) {
    style.wrap(200).align(gc::Align::justify).first_line_indent(9).paragraph_spacing(3).breaks(gc::Breaks::whole_words);
    return style.background(red).underline(gc::Underline().wavy().colour(red));
}

gc::StyledText repeated_ruby(const gc::Style& style, std::size_t count) {
    gc::StyledText text(style);
    while (count-- > 0) text.add("ab 한글 ").add_ruby("志", "こころざし").add("あ");
    return text;
}

TEST_CASE("a warm frame with all of them allocates nothing") {
    for (const bool shaped : {false, true}) {
        test::CountingHeap heap;
        RuledText ruled(shaped, heap.allocator());
        must(gc::set_break_hook(ruled.cache.fonts(), [](gc::View<const char32_t>, gc::View<bool>) {}));
        const gc::Style style = with_everything(ruled.style);
        const gc::StyledText text = repeated_ruby(style, 6);
        gc::Batch batch(heap.allocator());
        std::size_t before = 0;
        for (int frame = 0; frame < 6; ++frame, batch.clear(), ruled.cache.end_frame()) {
            if (frame == 3) before = heap.allocations;
            CHECK(must(gc::draw(ruled.cache, batch, text, {}, style)).complete());
        }
        CHECK(heap.allocations == before);
    }
}

TEST_CASE("prewarming, a budget, and a cursor through a tiny atlas all end in the same picture") {
    const auto picture = [](const gc::Page& page, auto draw) {
        test::Scene scene(page);
        const gc::Style style = with_everything(gc::Style(test::add_ruler(scene.cache.fonts()), 16));
        gc::Image screen = test::blank_image({200, 100});
        draw(scene, repeated_ruby(style, 3), gc::Style(style).outline(gc::Outline(1)), screen);
        return screen;
    };
    const gc::Image prewarmed = picture(gc::Page(256, 256), [](auto& scene, auto text, auto style, auto& screen) {
        must(gc::prewarm(scene.cache, text, style));
        scene.cache.set_budget(1);
        CHECK(scene.draw(text, {}, style).complete());
        scene.paint(screen);
    });
    const gc::Image budgeted = picture(gc::Page(256, 256), [](auto& scene, auto text, auto style, auto& screen) {
        scene.cache.set_budget(3);
        for (int frame = 0; !scene.draw(text, {}, style).complete(); scene.present({1, 1})) REQUIRE(++frame < 40);
        scene.paint(screen);
    });
    const gc::Image in_passes = picture(gc::Page(36, 36), [](auto& scene, auto text, auto style, auto& screen) {
        int passes = 0;
        for (gc::Cursor cursor; !cursor.done(); scene.cache.gpu_finished()) {
            REQUIRE(++passes < 100);
            cursor = scene.draw(text, {}, style, gc::DrawOptions().from(cursor)).cursor;
            scene.paint(screen);
        }
        CHECK(passes > 2);
    });
    CHECK(test::ink(prewarmed.view()) > 5000);
    CHECK(test::difference(budgeted.view(), prewarmed.view()) == 0);
    CHECK(test::difference(in_passes.view(), prewarmed.view()) == 0);
}

TEST_CASE("text past max_lines or the clip is not read for its breaks, even if it has no spaces") {
    test::CountingHeap heap;
    RuledText ruled(false, heap.allocator());
    const gc::Style style = ruled.wrapped(100).breaks(gc::Breaks::whole_words);
    const std::u32string text(200000, U'漢');
    ruled.quads(U"漢\u2026", style);
    const std::size_t before = heap.bytes;
    CHECK(ruled.quads(text, gc::Style(style).max_lines(1)).size() == 6);
    CHECK(ruled.quads(text, style, gc::DrawOptions().clip({0, 0, 100, 40})).size() == 12);
    CHECK(heap.bytes - before < 100000);
}

} // namespace

// How time and memory grow: scale, opening a font, and long texts.
#include "corpus.hpp"
#include "harness.hpp"
#include "stb_peer.hpp"
#include "support/counting_heap.hpp"

namespace bench {
namespace {

void print_pair(const char* what, const char* unit, const Sample& first, const Sample& second) {
    const std::vector<double> times = medians({first, second});
    std::printf("  %-62s %9.1f %9.1f %s, %.2f times\n", what, times[0], times[1], unit, times[1] / times[0]);
}

/// So many different pictures, of 94 characters at many sizes.
struct Filled {
    explicit Filled(std::uint32_t glyphs)
        : count(glyphs),
          stage(test::dejavu_sans(), gc::Page(4096, 4096).format(gc::PixelFormat::a8).max_pages(4), heap.allocator()) {
        ask(0);
        const std::size_t before = heap.bytes - stage.cache.statistics().atlas_bytes;
        for (std::uint32_t index = 0; index < count; ++index) ask(index);
        bytes_a_glyph = static_cast<double>(heap.bytes - stage.cache.statistics().atlas_bytes - before) / count;
    }
    void ask(std::uint32_t index) {
        const std::uint32_t size_step = index / 94;
        const gc::Glyph glyph =
            must(stage.cache.glyph(stage.font, '!' + index % 94, 8 + static_cast<float>(size_step) / 64));
        consume(&glyph);
    }
    Sample hits(std::uint32_t among) {
        return timed(20000, [this, among, random = std::minstd_rand(5)]() mutable {
            for (int i = 0; i < 20000; ++i) ask(static_cast<std::uint32_t>(random() % among) * (count / among));
        });
    }

    std::uint32_t count;
    test::CountingHeap heap;
    Stage stage;
    double bytes_a_glyph;
};

Sample drawing(Stage& stage, const std::vector<std::string>& texts, const std::vector<gc::Style>& styles) {
    return timed(characters_in({texts}), [&stage, &texts, styles, batch = std::make_shared<gc::Batch>()] {
        batch->clear();
        for (std::size_t i = 0; i < texts.size(); ++i)
            must(gc::draw(stage.cache, *batch, texts[i], {}, styles[i % styles.size()]));
        stage.end_frame();
    });
}

void scale() {
    std::puts("\nScale");
    Filled few(1000);
    Filled many(100000);
    print_pair("a hit on 1,000 glyphs, with 1,000 and 100,000 cached", "ns", few.hits(1000), many.hits(1000));
    print_pair("a hit on any glyph, with 1,000 and 100,000 cached", "ns", few.hits(1000), many.hits(100000));

    Stage stage(test::dejavu_sans());
    const gc::Style plain(stage.font, 16);
    std::mt19937 random(6);
    std::vector<std::string> pages(12);
    for (std::string& text : pages) text = prose(random, 3000, true);
    print_pair("a character, unwrapped and wrapped", "ns", drawing(stage, pages, {plain}),
               drawing(stage, pages, {gc::Style(plain).wrap(600)}));
    std::vector<std::string> labels;
    for (const auto& frame : hud_frames()) labels.insert(labels.end(), frame.begin(), frame.end());
    std::vector<gc::Style> styles;
    styles.reserve(50);
    for (int i = 0; i < 50; ++i) styles.emplace_back(stage.font, 10 + static_cast<float>(i) / 2);
    print_pair("a character, in one style and alternating among 50", "ns", drawing(stage, labels, {plain}),
               drawing(stage, labels, styles));
    print_pair("a character, plain and with an outline and a shadow", "ns", drawing(stage, labels, {plain}),
               drawing(stage, labels, {gc::Style(plain).outline(gc::Outline(1)).shadow(gc::Shadow({1, 1}))}));
    std::printf("\nMemory: %.1f bytes a glyph beyond the pages, with 100,000 cached\n", many.bytes_a_glyph);
}

void opening() {
    std::puts("\nOpening Noto Sans CJK from borrowed bytes and drawing one word");
    const std::vector<std::uint8_t> bytes = test::read_bytes(test::noto_cjk());
    const std::u32string word = U"\u65E5\u672C\u8A9E";
    const auto alone = [&] {
        StbPeer stb(bytes);
        for (const char32_t codepoint : word) stb.rasterise(codepoint, 32);
    };
    const auto ours = [&] {
        gc::Cache cache;
        gc::Batch batch;
        must(cache.add_page(gc::Page(256, 256).format(gc::PixelFormat::a8)));
        must(gc::draw(cache, batch, "\xE6\x97\xA5\xE6\x9C\xAC\xE8\xAA\x9E", {},
                      gc::Style(must(cache.fonts().load_borrowed("", bytes)), 32)));
    };
    print_pair("stb_truetype alone, and glyphcache", "us", timed(1000, alone), timed(1000, ours));
}

void long_texts() {
    std::puts("\nWrapping and drawing 100 kB and 1 MB, for one character");
    Stage stage(test::dejavu_sans());
    std::mt19937 random(7);
    const std::pair<const char*, std::string> kinds[] = {
        {"prose", prose(random, 100000, true)}, {"one word", "word"}, {"spaces", " "}, {"combining marks", "\xCC\x81"}};
    for (const auto& [name, piece] : kinds) {
        std::vector<std::string> texts[2] = {{""}, {""}};
        while (texts[0][0].size() < 100000) texts[0][0] += piece;
        while (texts[1][0].size() < 1000000) texts[1][0] += piece;
        const gc::Style style = gc::Style(stage.font, 16).wrap(600);
        print_pair(name, "ns", drawing(stage, texts[0], {style}), drawing(stage, texts[1], {style}));
    }
}

void report_growth() {
    scale();
    opening();
    long_texts();
}

const bool added = add_section(9, {"growth", {}, report_growth});

} // namespace
} // namespace bench

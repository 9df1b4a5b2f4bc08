// How a batch gathers text that lies on several pages.
#include "support/ruler_font.hpp"
#include "support/scene.hpp"
#include "support/text_properties.hpp"

#include <random>

namespace {

namespace gc = glyphcache;
using test::must;

/// Pages so small that the alphabet takes several.
struct SmallPages : test::Scene {
    SmallPages() : Scene(gc::Page(48, 48).max_pages(64)) {}

    std::string letters() {
        std::string text;
        for (int count = 0; count < 30; ++count) text += static_cast<char>('A' + random() % 26);
        return text;
    }

    gc::Style style = gc::Style(font, 16).colour_mode(gc::ColourMode::tinted);
    std::mt19937 random{1};
};

TEST_CASE_FIXTURE(SmallPages, "lines that don't overlap are one run for each page, drawn or appended") {
    for (int line = 0; line < 100; ++line) draw(letters(), {0, 20 * static_cast<float>(line)}, style);
    REQUIRE(cache.page_count() >= 3);
    CHECK(batch.runs().size() == cache.page_count());
    CHECK(batch.quad_count() == 3000);

    batch.clear();
    for (int line = 0; line < 20; ++line) {
        gc::Text text(letters(), style);
        must(text.update(cache, {0, 20 * static_cast<float>(line)}));
        batch.append(text.batch());
    }
    CHECK(batch.runs().size() == cache.page_count());
}

TEST_CASE_FIXTURE(SmallPages, "gathering runs never changes the picture of texts that overlap") {
    for (int round = 0; round < 12; ++round) {
        gc::Image in_turn = test::blank_image({400, 120});
        gc::Batch together;
        std::size_t runs_in_turn = 0;
        for (int count = 0; count < 10; ++count) {
            auto coloured = gc::Style(style).colour(gc::Colour::rgb(random() & 0xFFFFFF)).letter_spacing(4);
            if (random() % 3 == 0) coloured.outline(gc::Outline(1));
            const std::string text = letters().substr(0, 1 + random() % 12);
            const gc::Point origin{static_cast<float>(random() % 300), static_cast<float>(random() % 100)};
            must(gc::draw(cache, together, text, origin, coloured));
            draw(text, origin, coloured);
            runs_in_turn += batch.runs().size();
            paint(in_turn);
        }
        CHECK(together.runs().size() < runs_in_turn);
        batch = std::move(together);
        CHECK(test::difference(present().view(), in_turn.view()) == 0);
    }
}

TEST_CASE_FIXTURE(SmallPages, "quads that were counted or added by the user keep their places") {
    draw(letters(), {}, style);
    const std::size_t counted = batch.quad_count();
    const test::Quads first(batch);
    draw(letters(), {0, 20}, style);
    gc::Quad sprite;
    sprite.page = 99;
    batch.add(sprite);
    draw(letters(), {0, 40}, style);

    test::Quads all(batch);
    REQUIRE(all.all.size() == 91);
    CHECK(all.all[60].page == 99);
    all.all.resize(counted);
    CHECK(all == first);
}

} // namespace

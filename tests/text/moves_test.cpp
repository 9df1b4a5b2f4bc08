// What was moved from is empty, and can be used again.
#include "support/scene.hpp"

// NOLINTBEGIN(bugprone-use-after-move)
namespace {

namespace gc = glyphcache;
using test::must;

TEST_CASE("an image that was moved from has no pixels, and claims none") {
    gc::Image large = test::blank_image({64, 64});
    gc::Image small = test::blank_image({1, 1});
    small = std::move(large);
    CHECK(small.size() == gc::Size{64, 64});
    CHECK(large.size() == gc::Size());
    const gc::Image taken(std::move(small));
    CHECK(small.view().empty());
    CHECK(small.assign(taken.view()).ok());
}

TEST_CASE("a styled text that was moved from holds nothing of either text") {
    gc::StyledText a;
    gc::StyledText b;
    a.add("old", gc::Style());
    b.add("newer", gc::Style());
    a = std::move(b);
    CHECK(gc::RichText(a).text.size() == 5);
    CHECK(gc::RichText(b).text.empty());
    CHECK(gc::RichText(b).spans.empty());
}

TEST_CASE("a text and a layout that were moved from are as new ones are") {
    test::Scene scene;
    const gc::Style style(scene.font, 16);
    gc::Text a("one", style);
    gc::Text b("three", style);
    must(a.update(scene.cache, {}));
    must(b.update(scene.cache, {}));
    a = std::move(b);
    CHECK(must(a.update(scene.cache, {})).quads == 5);
    CHECK(a.batch().quad_count() == 5);
    CHECK(b.text().empty());
    CHECK(b.batch().empty());
    CHECK(b.layout().metrics().lines == 0);
    b.set_text("one");
    b.set_style(style);
    CHECK(must(b.update(scene.cache, {})).quads == 3);
    CHECK(b.batch().quad_count() == 3);

    gc::TextLayout first;
    gc::TextLayout second;
    must(first.lay_out(scene.cache.fonts(), "one", style));
    must(second.lay_out(scene.cache.fonts(), "three", style));
    first = std::move(second);
    CHECK(first.cluster_count() == 5);
    CHECK(second.cluster_count() == 0);
    CHECK(!second.is_current(scene.cache.fonts()));
    CHECK(second.lay_out(scene.cache.fonts(), "one", style).ok());
}

TEST_CASE("a cache that was moved from has no fonts and no pages, and takes new ones") {
    test::Scene scene;
    scene.draw("a", {}, gc::Style(scene.font, 16));
    gc::Cache other;
    other = std::move(scene.cache);
    CHECK(must(other.glyph(scene.font, U'a', 16)).advance > 0);
    CHECK(other.statistics().rasterised == 1);
    CHECK(scene.cache.page_count() == 0);
    CHECK(!scene.cache.fonts().contains(scene.font));
    must(scene.cache.add_page(gc::Page(64, 64)));
    CHECK(scene.draw("a", {}, gc::Style(must(gc::load_builtin(scene.cache.fonts())), 8)).quads == 1);
}

} // namespace
// NOLINTEND(bugprone-use-after-move)

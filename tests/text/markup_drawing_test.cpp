// Markup together with the rest of the library. The ruler font's letters are 10 wide at size 16, and its space 5.
#include "support/field_scene.hpp"
#include "support/markup_properties.hpp"
#include "support/ruler_font.hpp"

#if defined(GLYPHCACHE_HAS_HARFBUZZ) && defined(GLYPHCACHE_HAS_FRIBIDI)
#include <glyphcache/ext/harfbuzz.hpp>
#endif

namespace {

namespace gc = glyphcache;
using test::must;

constexpr const char* every_kind = "<b>{name}</b> <color=red>to<alpha=50%>ok</alpha></color> <u><i>the</i></u> "
                                   "<mark=blue><nobr>old <s>k</s>ey</nobr></mark> H<sub>2</sub>O<br>"
                                   "<outline=2 lime><size=150%>at</size></outline> <ruby=dawn>six</ruby>";

/// What a game would have to write for `every_kind`, with no nesting.
gc::StyledText spelled_out(const gc::Style& base) {
    const auto like = [&] { return base; };
    const gc::Style red = like().colour(gc::Colour::rgb(0xFF0000));
    const gc::Style marked = like().background(gc::Colour::rgb(0x0000FF)).breaks(gc::Breaks::none);
    gc::StyledText text;
    text.add(U"\u2068Ann\u2069", like().bold())
        .add(" ")
        .add("to", red)
        .add("ok", gc::Style(red).opacity(0.5F))
        .add(" ");
    text.add("the", like().underline().italic()).add(" ");
    text.add("old ", marked).add("k", gc::Style(marked).strike_through()).add("ey", marked).add(" H");
    text.add("2", like().size(0.65F * base.size()).baseline_shift(-0.15F * base.size())).add("O\n");
    text.add("at", like().size(1.5F * base.size()).outline(gc::Outline(2).colour(gc::Colour::rgb(0x00FF00)))).add(" ");
    text.add("six", like().ruby(gc::Ruby::base)).add("dawn", like().ruby(gc::Ruby::reading).size(base.size() / 2));
    return text;
}

gc::StyledText parsed(const char* source, const gc::Style& base, gc::TextView name = "Ann") {
    gc::StyledText text;
    must(gc::Markup().parse(source, base, text, {{"name", name}}));
    return text;
}

template <class AnyScene> void check_same_pictures(AnyScene& scene, const gc::Style& base) {
    const gc::DrawOptions turned = gc::DrawOptions().transform(gc::Transform::rotation(0.2F));
    double least_ink = 0;
    for (const gc::DrawOptions& options : {gc::DrawOptions().reveal(9), gc::DrawOptions(turned).reveal(20), turned}) {
        scene.draw(spelled_out(base), {30, 4}, base, options);
        const gc::Image expected = scene.present({160, 130});
        CHECK(test::ink(expected.view()) > std::exchange(least_ink, test::ink(expected.view())));

        scene.draw(parsed(every_kind, base), {30, 4}, base, options);
        CHECK(test::difference(scene.present({160, 130}).view(), expected.view()) == 0);
        must(gc::draw_cached(scene.cache, scene.batch, parsed(every_kind, base), {30, 4}, base, options));
        CHECK(test::difference(scene.present({160, 130}).view(), expected.view()) == 0);
    }
}

TEST_CASE("markup draws what its spans do, wrapped, revealed and turned, from pictures and from fields") {
    test::Scene scene(gc::Page(256, 256));
    check_same_pictures(scene, gc::Style(scene.font, 14).wrap(110));
    test::FieldScene fields(test::field_page(gc::FieldKind::sdf));
    check_same_pictures(fields, fields.style(14).wrap(110));
#if defined(GLYPHCACHE_HAS_HARFBUZZ) && defined(GLYPHCACHE_HAS_FRIBIDI)
    check_same_pictures(scene, gc::Style(scene.font, 14).wrap(110).shaper(must(gc::add_harfbuzz(scene.cache.fonts()))));
#endif
}

TEST_CASE("a retained text that is given the same markup in every frame is built once") {
    test::Scene scene;
    const gc::Style base = gc::Style(scene.font, 14).wrap(110);
    gc::Text retained("", base);
    const auto revision_for = [&](const char* name) {
        retained.set_text(parsed(every_kind, base, name));
        must(retained.update(scene.cache, {0, 0}));
        scene.cache.end_frame();
        return retained.revision();
    };
    const std::uint64_t first = revision_for("Ann");
    CHECK(retained.batch().quad_count() == scene.draw(spelled_out(base), {0, 0}, base).quads);
    CHECK(revision_for("Ann") == first);
    CHECK(revision_for("Bob") != first);
}

struct Ruled {
    void lay_out(const char* source, const gc::Style& style, gc::TextView name = "Ann") {
        text = parsed(source, style, name);
        must(layout.lay_out(fonts, text, style));
    }

    /// With a bar between them, and without the characters that show nothing.
    [[nodiscard]] std::string lines() const {
        std::string joined;
        std::size_t line = 0;
        layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) {
            for (; line < glyph.line; ++line) joined += '|';
            joined += gc::StyledText().add(std::u32string(1, glyph.glyph)).text();
        });
        return joined;
    }

    gc::Fonts fonts;
    gc::Style base = gc::Style(test::add_ruler(fonts), 16);
    gc::StyledText text;
    gc::TextLayout layout;
};

TEST_CASE_FIXTURE(Ruled, "tags and arguments neither make nor hide a place to wrap") {
    const std::pair<const char*, const char*> cases[] = {
        {"aa b<color=red>b</color>bb", "aa |bbbb"},
        {"a {name}s", "a |Anns"},
        {"a ({name})", "a |(Ann)"},
        {"{name} {name}", "Ann |Ann"},
        {"a <nobr>b <u>c</u> d</nobr>", "a |b c d"},
        {"あ<nobr>いうえ</nobr>", "あ|いうえ"},
        {"<nobr>あい</nobr><nobr>うえ</nobr>", "あい|うえ"},
        {"<nobr>あい<nobr>う</nobr><nobr>え", "あいうえ"},
    };
    for (const auto& each : cases) {
        lay_out(each.first, base.wrap(50));
        CHECK(lines() == each.second);
        CHECK_FALSE(layout.metrics().word_broken);
    }
}

TEST_CASE_FIXTURE(Ruled, "an argument takes the room of its letters and no more") {
    lay_out("a{name}b", gc::Style(base).letter_spacing(1));
    CHECK(layout.metrics().width == 54);
    lay_out("aa {name}", gc::Style(base).wrap(30), "あ");
    CHECK(lines() == "aa |あ");
    CHECK(layout.metrics().width == 20);
    lay_out("{name}", gc::Style(base).wrap(10), "あい");
    CHECK(lines() == "あ|い");
    CHECK(layout.metrics().lines == 2);
}

TEST_CASE_FIXTURE(Ruled, "a click finds its place in the markup, and a place in the markup its caret") {
    const std::string source = "ab<size=32>cd</size><br>e<sub>f</sub>";
    lay_out(source.c_str(), base);
    CHECK(text.markup_offset(layout.offset_at({41, 10})) == source.find('d'));
    CHECK(text.markup_offset(layout.offset_at({9, 50})) == source.find('f'));
    CHECK(layout.caret(text.text_offset(source.find("32"))).top == gc::Point{20, 0});
    CHECK(layout.caret(text.text_offset(source.find('f'))).top == gc::Point{10, 40});
}

TEST_CASE_FIXTURE(Ruled, "a link is found in a fitted text that is centred, and under its ruby") {
    text = parsed("a <link=go><ruby=xy>bc</ruby></link>", base.size(64).align(gc::Align::centre));
    gc::FittedText fitted;
    must(fitted.fit(fonts, text, base, gc::FitOptions(145, 35).step(16)));
    REQUIRE(fitted.style().size() == 16);
    must(layout.lay_out(fonts, fitted, fitted.style()));
    // The line is 35 wide, so it begins at 55.
    for (const float y : {1.0F, layout.metrics().baseline}) {
        CHECK_FALSE(text.link_at(layout, {69, y}));
        for (const float x : {71.0F, 80.0F, 89.0F}) CHECK(text.link_at(layout, {x, y}).value == "go");
        CHECK_FALSE(text.link_at(layout, {91, y}));
    }
}

TEST_CASE("a typewriter that steps by next_cluster stops at an event with just the text before it shown") {
    test::Scene scene;
    gc::Markup markup;
    must(markup.define_event("pause"));
    const gc::Style base(scene.font, 14);
    gc::StyledText text;
    must(markup.parse("<b>{name}</b>\r\n<ruby=xy>a</ruby><br>👍🏽<pause>b", base, text, {{"name", "Ann"}}));
    std::size_t shown = 0;
    for (std::size_t offset = 0; offset < text.tag(0).begin; ++shown) gc::next_cluster(text.text(), offset);
    const std::size_t all = scene.draw(text, {0, 0}, base).quads;
    CHECK(scene.draw(text, {0, 0}, base, gc::DrawOptions().reveal(shown)).quads == all - 1);
    CHECK(scene.draw(text, {0, 0}, base, gc::DrawOptions().reveal(shown + 1)).quads == all);
}

TEST_CASE("a warm frame of markup, fitted and drawn, allocates nothing") {
    test::CountingHeap heap;
    test::Scene scene(gc::Page(512, 512), test::dejavu_sans(), heap.allocator());
    gc::Markup markup(gc::Brackets::both, heap.allocator());
    REQUIRE(test::define_samples(markup, scene.font));
    gc::StyledText text(heap.allocator());
    gc::FittedText fitted(heap.allocator());
    const gc::Style style(scene.font, 30);
    std::size_t before = 0;
    for (int frame = 0; frame < 6; ++frame) {
        if (frame == 3) before = heap.allocations;
        must(markup.parse(u"<b>{name}</b>, <link={name}><wave>take</wave></link> the <quest><ruby=a>key", style, text,
                          {{"name", "Ann"}}));
        must(fitted.fit(scene.cache.fonts(), text, style, gc::FitOptions(120, 50)));
        CHECK(scene.draw(fitted, {0, 0}, fitted.style()).quads >= 15);
        scene.present();
    }
    CHECK(heap.allocations == before);
}

} // namespace

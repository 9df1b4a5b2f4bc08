// Every public name that version 0.2 added to the core and the software back end. Later versions must pass it as it is.
#include "expect_0_2.hpp"

#include <glyphcache/backends/software.hpp>

#include <cmath>
#include <string_view>

namespace {

using gc::Box;
using gc::Colour;
using gc::DrawOptions;
using gc::Errc;
using gc::Point;

constexpr Colour red = Colour::rgb(0xFF0000);
constexpr Colour blue = Colour::rgb(0x0000FF);
constexpr Colour white{};
constexpr gc::Tag weight = gc::make_tag("wght");

bool is_near(float a, float b) { return std::abs(a - b) < 0.01F; }

/// At size 16 a unit is a pixel, and a line is 10 high. It has ASCII and Hangul, as blocks of 5 by 8.
class Blocks : public gc::Source {
public:
    explicit Blocks(float advance = 10) : advance_(advance) {}

    gc::FontInfo info() override {
        gc::FontInfo font;
        font.units_per_em = 16;
        font.glyph_count = 3;
        font.metrics.ascent = 8, font.metrics.descent = 2;
        font.metrics.underline_offset = 1, font.metrics.underline_thickness = 1;
        font.bounds = block;
        return font;
    }
    gc::GlyphId glyph_id(char32_t codepoint) override {
        return codepoint == ' ' ? 2 : codepoint < 128 || (codepoint >= 0xAC00 && codepoint <= 0xD7A3) ? 1 : 0;
    }
    float advance(gc::GlyphId) override { return advance_; }
    gc::Result<void> describe(gc::GlyphId glyph, float, gc::Artwork& artwork) override {
        if (glyph != 2) artwork.path().add_rectangle(block);
        return {};
    }
    gc::Result<gc::Owned<gc::Source>> vary(const gc::AxisValues& values) override {
        return gc::Owned<gc::Source>(gc::make_owned<Blocks>(gc::Allocator(), values.values()[0].value));
    }

private:
    static constexpr Box block{1, -8, 6, 0};
    float advance_;
};

class ColouredBlocks : public Blocks {
public:
    gc::Bytes table(gc::Tag tag) override {
        return tag == gc::make_tag("COLR") ? gc::Bytes(colr_) : tag == gc::make_tag("CPAL") ? cpal_ : gc::Bytes();
    }

private:
    std::vector<std::uint8_t> colr_ = colr_table(1), cpal_ = cpal_table();
};

/// Advances a glyph by 20 units, or by 30 where ligatures are off.
class Widener : public gc::Shaper {
public:
    gc::Result<gc::View<const gc::ShapedGlyph>> shape(const gc::ShapingRun& run) override {
        glyphs_.clear();
        for (std::size_t at = run.begin; at < run.end; ++at) {
            gc::ShapedGlyph& shaped = glyphs_.emplace_back();
            shaped.glyph = 1;
            shaped.cluster = static_cast<std::uint32_t>(at);
            shaped.advance = run.ligatures ? 20 : 30;
            shaped.safe_to_break = true;
        }
        return gc::View<const gc::ShapedGlyph>(glyphs_);
    }
    [[nodiscard]] bool is_repeatable() const override { return true; }
    void release_memory() override { glyphs_.shrink_to_fit(); }

private:
    std::vector<gc::ShapedGlyph> glyphs_;
};

struct Scene {
    explicit Scene(const gc::Page& page = gc::Page(256, 256)) { EXPECT(cache.add_page(page)); }

    gc::DrawReport draw(const gc::RichText& text, const gc::Style& look, const DrawOptions& options = {}) {
        batch.clear();
        return value_of(gc::draw(cache, batch, text, {0, 0}, look, options));
    }
    gc::TextMetrics measure(const gc::RichText& text, const gc::Style& look) {
        return value_of(gc::measure(fonts, text, look));
    }
    gc::TextLayout lay_out(const gc::RichText& text, const gc::Style& look) {
        gc::TextLayout layout;
        EXPECT(layout.lay_out(fonts, text, look));
        return layout;
    }
    gc::Font add(float advance) { return value_of(fonts.add("", gc::make_owned<Blocks>(fonts.allocator(), advance))); }
    gc::Font load(const char* file, const gc::FontOptions& options = {}) {
        return value_of(fonts.load_file("", font_file(file), options));
    }
    [[nodiscard]] gc::Style style() const { return {font, 16}; }
    [[nodiscard]] const gc::Vertex& corner(std::size_t index) const { return batch.vertices()[index]; }

    gc::Cache cache;
    gc::Fonts& fonts = cache.fonts();
    gc::Font font = add(10);
    gc::Batch batch;
};

void limits() {
    // Their values may change.
    using namespace gc::limits;
    const auto are_positive = [](auto... values) { return ((values > 0) && ...); };
    EXPECT(are_positive(cluster_characters, console_cell_characters, console_cell_side, console_cells, console_clusters,
                        console_columns, console_styles, derived_fonts, exact_weights, fallback_ranges, fallback_scale,
                        fallback_shift, field_edges, field_em, field_range, field_square_ems, font_axes,
                        glyph_bitmap_pixels, glyph_square_ems, group_pixels, large_character_pixels, layer_square_ems,
                        lines, markup_nesting, named_instances, outline_ems, paint_nesting, pixels_per_file_byte,
                        prewarm_sets, remembered_cluster_characters, shaped_characters, shaped_text_bytes,
                        shaped_text_units, shaping_lookahead, small_file_pixels, small_file_points, small_file_steps,
                        smallest_field_em, smallest_field_range, stacked_marks, substitution_lookups,
                        substitution_steps, variation_regions, gc::limits::weight, zoom, zoomed_em));
}

void sets_and_budgets() {
    Scene scene;
    gc::Cache& cache = scene.cache;
    const gc::DrawReport pinned = value_of(gc::prewarm(cache, "a", scene.style(), gc::PrewarmOptions().pin(0)));
    EXPECT(pinned.complete() && pinned.evicted == 0 && !pinned.full_of_colours && cache.unpin(0));
    const gc::CodepointRange range[] = {{'a', 'a'}};
    EXPECT(gc::prewarm_ranges(cache, range, scene.style().size(20), gc::PrewarmOptions().in_set(1)));
    EXPECT(cache.statistics().glyphs == 2 && !cache.unpin(gc::limits::prewarm_sets));
    cache.clear();
    cache.end_frame();
    EXPECT(cache.statistics().glyphs == 0);

    cache.set_texel_budget(1);
    EXPECT(scene.draw("a", scene.style()).complete() && scene.draw("a", scene.style().size(20)).deferred == 1);
    cache.set_texel_budget(0);
    cache.end_frame();
    EXPECT(cache.set_flush_budget(1024, 4) && gc::prewarm(cache, "a", scene.style().size(100)));
    const gc::FlushReport sent =
        cache.flush([](const gc::Upload& upload) { return !upload.holds_fields; }, gc::FlushOptions().row_alignment(4));
    EXPECT(sent.bytes > 0 && sent.bytes <= 1024 && sent.failed == 0);
}

void jobs() {
    Scene scene;
    scene.cache.use_jobs();
    EXPECT(scene.draw("a", scene.style()).deferred == 1 && scene.cache.statistics().pending == 1);
    gc::PaintJob job = scene.cache.take_job(4);
    EXPECT(job && !scene.cache.take_job() && !gc::PaintJob());
    job.run(gc::Allocator());
    job.run();
    EXPECT(value_of(scene.cache.finish_job(std::move(job))).complete() && scene.draw("a", scene.style()).quads == 1);
    scene.cache.use_jobs(false);
    EXPECT(scene.draw("a", scene.style().size(20)).complete());
}

void instances_and_families() {
    Scene scene;
    gc::Fonts& fonts = scene.fonts;
    const gc::Font heavy = scene.load("truetype/inter-vf/Inter.var.ttf", gc::FontOptions().axis(weight, 800));
    const gc::FontInfo info = value_of(fonts.info(heavy));
    const gc::VariationAxis axis = info.axes[0];
    EXPECT(info.weight == 800 && !info.italic && axis.tag == weight && axis.value == 800);
    EXPECT(axis.lowest < axis.default_value && axis.default_value < axis.highest);
    bool has_bold = false;
    EXPECT(value_of(fonts.list_instances(heavy, [&](std::string_view name, gc::View<const gc::Variation> values) {
               has_bold |= name == "Bold" && values[0].value == 700;
           })) > 1);
    const gc::Font bold = value_of(fonts.load_instance("bold", heavy, gc::FontOptions().instance("Bold")));
    EXPECT(has_bold && value_of(fonts.info(bold)).weight == 700);
    EXPECT(scene.measure("m", gc::Style(heavy, 16).weight(700)).width == scene.measure("m", {bold, 16}).width);
    const gc::Font own = value_of(fonts.load_instance("", scene.font, gc::FontOptions().axis(weight, 12)));
    EXPECT(value_of(fonts.advance(own, 'a', 16)) == 12);

    const gc::Font regular = scene.load("truetype/dejavu/DejaVuSans.ttf");
    const gc::Font member = scene.load("truetype/dejavu/DejaVuSans-BoldOblique.ttf");
    EXPECT(fonts.join_family(regular, member));
    EXPECT(scene.measure("m", gc::Style(regular, 16).bold().italic()).width == scene.measure("m", {member, 16}).width);
}

void fallbacks() {
    Scene scene;
    const auto fitted = gc::FallbackOptions().range('x', 'x').first().scale(2).shift({0, 0.25F}).raise_line();
    EXPECT(scene.fonts.add_fallback(scene.font, scene.add(7), fitted));
    EXPECT(is_near(scene.measure("ax", scene.style()).width, 24) && scene.measure("a", scene.style()).height == 10);
    EXPECT(scene.measure("ax", scene.style()).height >= 20);

    EXPECT(scene.fonts.on_missing([](gc::MissingCharacter missing) {
        EXPECT(missing.codepoint == 0x416 && !missing.is_emoji);
        return value_of(gc::open_font_file(font_file("truetype/dejavu/DejaVuSans.ttf"), {}, gc::Allocator()));
    }));
    EXPECT(value_of(scene.fonts.resolve(scene.font, 0x416)).glyph != 0);
    EXPECT(gc::macintosh_byte(0xC4, 0, 0) == 0x80 && gc::macintosh_byte(0x416, 0, 0) < 0);
}

void colour_glyphs() {
    gc::Fonts fonts;
    const std::vector<std::uint8_t> bytes = coloured_font();
    EXPECT(value_of(fonts.info(value_of(fonts.load_borrowed("", bytes)))).palette_count == 2);
    EXPECT(colour_of_stem(fonts, fonts.load_borrowed("", bytes, gc::FontOptions().palette(1))) == blue);
    EXPECT(colour_of_stem(fonts, fonts.load_borrowed("", bytes, gc::FontOptions().plain_outlines())) == white);

    ColouredBlocks source;
    const gc::Owned<gc::ColourGlyphs> glyphs = value_of(gc::ColourGlyphs::open(source, 0, 1000, gc::Allocator()));
    const auto append_outline = [](gc::GlyphId, bool, gc::Path& path) {
        path.add_rectangle({0, -4, 4, 0});
        return gc::Result<void>();
    };
    gc::Artwork artwork;
    EXPECT(glyphs->palette_count() == 2 && glyphs->describe(1, append_outline, artwork));
    EXPECT(artwork.layers().size() == 1 && artwork.layers()[0].colour == red);
}

void looks() {
    Scene scene;
    const gc::Style style(scene.add(10.25F), 16);
    EXPECT(scene.measure("aaaa", gc::Style(style).even()).width == 41);
    EXPECT(scene.measure("aaaa", gc::Style(style).sharp(1)).width == 40);
    const gc::Span raised[] = {{1, 2, scene.style().baseline_shift(4)}};
    EXPECT(scene.measure({"ab", raised}, scene.style()).height == 14);
    EXPECT(scene.draw("a", scene.style().background(red)).quads > 1);
    EXPECT(scene.draw("a", scene.style().underline(gc::Underline().wavy().colour(red))).quads > 1);

    const auto corner_alpha = [&](const gc::Outline& outline) {
        const gc::TextBitmap bitmap = value_of(gc::render_bitmap(scene.fonts, "a", scene.style().outline(outline)));
        return bitmap.image.view().at(static_cast<int>(bitmap.origin.x) - 2, static_cast<int>(bitmap.origin.y) - 3)[3];
    };
    EXPECT(corner_alpha(gc::Outline(3).square()) == 255 && corner_alpha(gc::Outline(3)) < 128);
    const auto grown = [&](const gc::GlyphOptions& options) {
        return value_of(scene.cache.glyph(scene.font, 'a', 16, white, options));
    };
    EXPECT(grown(gc::GlyphOptions().spread(3).square()).rect != grown(gc::GlyphOptions().spread(3)).rect);
    const gc::Quad quad = grown({}).at({20, 20});
    EXPECT(quad.destination().width() == gc::to_box(quad.source()).width() && quad.destination().left > 16);

    const gc::ShaperId shaper = value_of(scene.fonts.add_shaper(gc::make_owned<Widener>(scene.fonts.allocator())));
    EXPECT(scene.measure("a", scene.style().shaper(shaper)).width == 20);
    EXPECT(scene.measure("a", scene.style().shaper(shaper).letter_spacing(1)).width >= 30);
}

void motion() {
    using gc::Transform;
    const Transform transform = Transform::translation({1, 2}) * Transform::scaling(2, 3) * Transform::scaling(2);
    EXPECT(transform.x_axis == Point{4, 0} && transform.y_axis == Point{0, 6} && transform.shift == Point{1, 2});
    EXPECT(transform({1, 1}) == Point{5, 8} && is_near(Transform::rotation(1)({1, 0}).y, std::sin(1.0F)));

    Scene scene;
    scene.draw("a", scene.style(), DrawOptions().transform(Transform::rotation(1)));
    EXPECT(!scene.batch.is_upright());
    scene.draw("a", scene.style(), DrawOptions().tint(red).opacity(0.2F));
    EXPECT(scene.batch.is_upright() && scene.corner(0).colour == red.with_alpha(51));
    gc::CornerQuad seen;
    scene.batch.for_each_quad([&](const gc::CornerQuad& quad) { seen = quad; });
    EXPECT(seen.page == 0 && seen.format == gc::PixelFormat::rgba8 && seen.texture_size == gc::Size{256, 256});
    EXPECT(seen.is_upright() && seen.quad().box.right == seen.corners[2].position.x);

    const gc::CornerColours across = gc::CornerColours::horizontal(red, blue);
    EXPECT(across.top_left == red && across.bottom_left == red && across.top_right == blue);
    EXPECT(gc::CornerColours::vertical(red, blue).bottom_right == blue);
    scene.draw("aaaa", scene.style(), DrawOptions().gradient(across, gc::Across::letter));
    EXPECT(scene.corner(1).colour.b > scene.corner(1).colour.r);
    scene.draw("aaaa", scene.style(), DrawOptions().gradient(across, gc::Across::text));
    EXPECT(scene.corner(1).colour.b < scene.corner(1).colour.r);

    const auto hook = [](gc::Letter& letter) {
        EXPECT(letter.index == letter.offset && letter.span == gc::Letter::no_span && letter.line == 0);
        EXPECT(letter.pen == Point{10 * static_cast<float>(letter.index), 8} && letter.advance == 10);
        EXPECT(letter.pivot == Point{5, 0} && letter.colour == white);
        letter.shift = {100, 0}, letter.angle = 0.1F, letter.scale = {2, 2};
        letter.colour = red, letter.opacity = 0.2F, letter.hidden = letter.index == 1;
    };
    EXPECT(scene.draw("ab", scene.style(), DrawOptions().each_letter(hook)).quads == 1);
    EXPECT(scene.corner(0).position.x > 90 && scene.corner(0).colour == red.with_alpha(51));

    const std::uint8_t texel = 255;
    std::uint8_t pixels[4][4] = {};
    const gc::Vertex corners[] = {
        {{0, 0}, {0, 0}, {}}, {{2, 0}, {1, 0}, {}}, {{2, 4}, {1, 1}, {}}, {{0, 4}, {0, 1}, {}}};
    gc::composite({&pixels[0][0], 4, 4, 4, gc::PixelFormat::a8}, corners, {&texel, 1, 1, 1, gc::PixelFormat::a8},
                  {0, 0, 4, 4}, gc::Filter::nearest);
    EXPECT(pixels[1][1] == 255 && pixels[1][3] == 0);
}

void fields() {
    Scene scene(gc::Page(256, 256).field());
    const gc::Style style = scene.style().field(gc::Field(gc::FieldKind::mtsdf).em(32).range(8));
    gc::FieldBatch batch;
    EXPECT(!gc::draw(scene.cache, scene.batch, "a", {}, style));
    EXPECT(fails(gc::draw(scene.cache, batch, "a", {}, scene.style().field(gc::FieldKind::sdf)), Errc::no_page));
    EXPECT(scene.style().field(gc::FieldKind::automatic) == scene.style().field());
    EXPECT(scene.style().field().field(gc::FieldKind::none) == scene.style());
    EXPECT(batch.empty() && gc::draw(scene.cache, batch, "a", {}, style));
    EXPECT(batch.quad_count() == 1 && batch.runs().size() == 1 && batch.indices().size() == 6);
    const gc::FieldVertex vertex = batch.vertices()[2];
    const gc::FieldShading shading = vertex.shading;
    EXPECT(vertex.position.x > 6 && vertex.uv.x > 0 && vertex.colour == white);
    EXPECT(shading.edge / 256 == 128 && shading.softness == 0 && shading.range == 8 * 256 && shading.hollow == 0);

    gc::SoftwareBackend backend;
    EXPECT(scene.cache.flush([&](const gc::Upload& sent) { return sent.holds_fields && backend.upload(sent); })
               .complete());
    std::uint8_t pixels[16][16] = {};
    const gc::MutableImageView screen{&pixels[0][0], 16, 16, 16, gc::PixelFormat::a8};
    backend.draw(screen, batch);
    EXPECT(pixels[4][3] > 200 && pixels[4][11] == 0);
    const float eight_to_the_right[16] = {0.125F, 0, 0, 0, 0, -0.125F, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1};
    backend.draw_projected(screen, batch, eight_to_the_right);
    EXPECT(pixels[4][11] > 200);

    gc::Text text("ab", style);
    EXPECT(text.update(scene.cache, {}) && text.batch().empty());
    batch.clear();
    batch.append(text.field_batch());
    batch.add(gc::Quad{0, gc::PixelFormat::rgba8, {256, 256}, {0, 0, 1, 1}, {0, 0, 1, 1}, red});
    EXPECT(batch.quad_count() == 3 && gc::ImagePlacement().field_range == 0);

    const std::string_view fnt = "info size=8\ncommon lineHeight=8 base=8 scaleW=8 scaleH=8 pages=1\n"
                                 "page id=0 file=\"p\"\nchar id=97 x=0 y=0 width=8 height=8 xadvance=8\n";
    const auto load_page = [&](const char*, gc::Image& out) { return out.assign(screen.part({0, 0, 8, 8})); };
    const gc::Font font =
        value_of(gc::load_bmfont(scene.fonts, "", {reinterpret_cast<const std::uint8_t*>(fnt.data()), fnt.size()},
                                 load_page, gc::BmFontOptions().field(gc::FieldKind::sdf, 4)));
    batch.clear();
    EXPECT(gc::draw(scene.cache, batch, "a", {}, gc::Style(font, 8).field()));
    EXPECT(batch.vertices()[0].shading.range == 4 * 256);
}

void paragraphs() {
    Scene scene;
    const gc::Style narrow = scene.style().wrap(45);
    const auto first_line = [&](gc::Align align) {
        return scene.lay_out("a b cc", gc::Style(narrow).align(align)).line(0);
    };
    EXPECT(first_line(gc::Align::start).box.left == 0 && first_line(gc::Align::end).box.left == 15);
    EXPECT(is_near(first_line(gc::Align::justify).box.right, 45) && !first_line(gc::Align::start).right_to_left);
    const gc::TextLayout indented =
        scene.lay_out("aa bb\nc", gc::Style(narrow).first_line_indent(3).hanging_indent(5).paragraph_spacing(7));
    EXPECT(indented.caret(0).top == Point{3, 0} && indented.caret(3).top == Point{5, 10});
    EXPECT(indented.caret(6).top == Point{3, 27});

    const auto lines = [&](gc::TextView text, gc::Breaks breaks) {
        return scene.measure(text, gc::Style(narrow).breaks(breaks)).lines;
    };
    EXPECT(scene.measure("abcdef", narrow).word_broken && lines("abcdef", gc::Breaks::whole_words) == 1);
    EXPECT(lines("abc def", gc::Breaks::none) == 1);
    const char16_t* const korean = u"\uAC00\uAC00 \uAC00\uAC00\uAC00 \uAC00\uAC00";
    const auto second_line = [&](gc::Breaks breaks) {
        return scene.lay_out(korean, gc::Style(narrow).breaks(breaks)).line(1).begin;
    };
    EXPECT(second_line(gc::Breaks::normal) == 4 && second_line(gc::Breaks::keep_korean) == 3);
    EXPECT(gc::set_break_hook(scene.fonts, [](gc::View<const char32_t> text, gc::View<bool> before) {
        for (std::size_t i = 1; i < text.size(); ++i) before[i] = text[i] == 'd';
    }));
    EXPECT(lines("abcdef", gc::Breaks::whole_words) == 2);

    const gc::Span pair[] = {{0, 1, scene.style().ruby(gc::Ruby::base)},
                             {1, 2, scene.style().size(8).ruby(gc::Ruby::reading)}};
    const gc::TextMetrics ruby = scene.measure({"ab", pair}, scene.style().ruby(gc::Ruby::none));
    EXPECT(ruby.width == 10 && ruby.height > 10);
}

void styled_text() {
    Scene scene;
    gc::StyledText text(scene.style());
    text.push([](gc::Style& style) { style.size(32); }).add("a").pop();
    text.push_tag("link", "2", "speed=3").add_ruby("b", "c").pop().add_isolated("d");
    EXPECT(text.text() == "abc\xE2\x81\xA8"
                          "d\xE2\x81\xA9" &&
           scene.measure(text, scene.style()).width == 40);
    const gc::TaggedRange link = text.tag(0);
    EXPECT(text.tag_count() == 1 && link && link.name == "link" && link.value == "2" && link.attributes == "speed=3");
    EXPECT(link.begin == 1 && link.end == 3 && link.attribute("speed") == "3");
    EXPECT(link.number(0) == 2 && link.number("speed", 0) == 3 && link.number("height", 4) == 4);
    EXPECT(text.tag_at(1, "link") && !text.tag_at(0, "link"));
    const gc::TextLayout layout = scene.lay_out(text, scene.style());
    EXPECT(text.link_at(layout, {25, layout.line(0).baseline - 1}) && !text.link_at(layout, {5, 5}));
    text.clear(scene.style().size(8));
    EXPECT(text.text().empty());
}

void markup() {
    Scene scene;
    gc::Markup markup(gc::Brackets::both, gc::Allocator());
    EXPECT(markup.define_style("big", [](gc::Style& style) { style.size(32); }) &&
           markup.define_style("two", "<size=32>"));
    EXPECT(markup.define_tag("wave") && markup.define_event("pause") && markup.define_icon("coin", '$'));
    EXPECT(markup.define_font("narrow", scene.add(5)));
    gc::StyledText text;
    EXPECT(markup.parse("<big>a</big>[two]b[/two]<pause><wave><icon=coin></wave><font=narrow>c", scene.style(), text));
    EXPECT(text.text() == "ab$c" && text.tag_count() == 2 && scene.measure(text, scene.style()).width == 55);
    EXPECT(text.markup_offset(0) == 5 && text.text_offset(17) == 1);
    const gc::MarkupArgument argument{"name", "<b>"};
    EXPECT(argument.name == "name" && argument.text.size() == 3);
    EXPECT(markup.parse("{name}", scene.style(), text, {argument}) && text.text().find("<b>") != std::string::npos);
    std::string escaped;
    markup.escape("<b>[i]{0}", escaped);
    EXPECT(markup.parse(escaped, scene.style(), text) && text.text() == "<b>[i]{0}");
    EXPECT(gc::Markup(gc::Brackets::angle).parse("<b>[i]", scene.style(), text) && text.text() == "[i]");
    EXPECT(gc::Markup(gc::Brackets::square).parse("<b>[i]", scene.style(), text) && text.text() == "<b>");

    using Kind = gc::MarkupDoubt::Kind;
    const auto doubts = [&](const std::string& source, Kind kind) {
        bool found = false;
        EXPECT(markup.list_doubts(source, {}, [&](const gc::MarkupDoubt& doubt) {
            found |= doubt.kind == kind && doubt.begin < doubt.end && *doubt.message() != 0;
        }));
        return found;
    };
    EXPECT(doubts("<bogus>", Kind::unknown_tag) && doubts("<color=red", Kind::malformed_tag));
    EXPECT(doubts("<color=bleu>", Kind::bad_value) && doubts("<b>", Kind::unclosed) && doubts("</b>", Kind::unopened));
    EXPECT(doubts("<b><i></b></i>", Kind::crossed) && doubts("{who}", Kind::unknown_argument));
    std::string deep;
    for (std::size_t i = 0; i <= gc::limits::markup_nesting; ++i) deep += "<b>";
    EXPECT(doubts(deep, Kind::too_deep) && !doubts("<b></b>", Kind::unclosed));
}

void fitting() {
    Scene scene;
    gc::FittedText fitted;
    EXPECT(fitted.fit(scene.fonts, "abcd", scene.style(), gc::FitOptions(21, 100).step(1)));
    EXPECT(fitted.style().size() == 8 && fitted.metrics().width == 20 && !fitted.overflows());
    EXPECT(fitted.measurings() > 0 && scene.draw(fitted, fitted.style()).quads == 4);
    EXPECT(fitted.fit(scene.fonts, "abcd", scene.style(), gc::FitOptions(21, 100).smallest(12)) && fitted.overflows());
}

void editing() {
    Scene scene;
    gc::Text text("one to", scene.style().wrap(45));
    EXPECT(text.replace(5, 5, "w") && text.append("\nx") && !text.replace(0, 99, "") && text.lay_out(scene.fonts));
    EXPECT(text.size() == 9 && text.slice(4, 7).size() == 3);
    const gc::TextRange word = text.word_at(5);
    EXPECT(word.begin == 4 && word.end == 7 && text.next_word(0) == 3 && text.previous_word(7) == 4);
    EXPECT(gc::word_at("a bc", 2).end == 4 && gc::next_word("a bc", 1) == 4 && gc::previous_word("a bc", 4) == 2);

    const gc::TextLayout& layout = text.layout();
    EXPECT(layout.caret_at({4, gc::Affinity::upstream}).line == 0);
    EXPECT(layout.caret_at({4, gc::Affinity::downstream}).line == 1);
    const gc::TextPosition clicked = layout.position_at({21, 15});
    EXPECT(clicked.offset == 6 && !clicked.has_column && clicked != gc::TextPosition());
    const auto after = [&](gc::Move move) { return layout.moved(clicked, move).offset; };
    EXPECT(after(gc::Move::left) == 5 && after(gc::Move::right) == 7 && after(gc::Move::up) == 2);
    EXPECT(after(gc::Move::line_start) == 4 && after(gc::Move::line_end) == 7);
    const gc::TextPosition below = layout.moved(clicked, gc::Move::down);
    EXPECT(below.offset == 9 && below.has_column && below.column == 20 &&
           layout.moved(below, gc::Move::up, 2).offset == 2);
    EXPECT(gc::TextPosition().affinity == gc::Affinity::downstream);
    Box selected;
    layout.for_each_selected({5, 7}, {0, 0, 100, 100}, [&](Box box) { selected = box; });
    EXPECT(selected == Box{10, 10, 30, 20});
}

void consoles() {
    std::size_t offset = 0;
    EXPECT(gc::next_cluster(u"e\u0301x", offset).size() == 2 && offset == 2 && gc::columns_of(u"a\uAC00") == 3);
    const auto pen = gc::ConsoleCell().colour(red).background(blue);
    gc::ConsoleCell cells[3];
    const gc::PrintedCells printed = gc::print_cells(cells, u"\uAC00ab", pen);
    EXPECT(printed.columns == 3 && printed.units == 2 && cells[0].is_wide() && !cells[2].is_wide());
    EXPECT(cells[2].colour() == red && gc::ConsoleCell("ab").wide().styled_as(pen).background() == blue);

    Scene scene;
    EXPECT(value_of(gc::cell_size_of(scene.cache, gc::ConsoleGrid(scene.style(), 0, 0))) == Point{10, 10});
    const auto grid = gc::ConsoleGrid(scene.style(), 3, 1).cell_size(12, 14).box_drawing();
    EXPECT(value_of(gc::cell_size_of(scene.cache, grid)) == Point{12, 14});
    EXPECT(value_of(gc::draw_console(scene.cache, scene.batch, grid, {0, 0}, cells)).quads >= 3);
    const auto quads_of = [&](const gc::ConsoleCell& cell) {
        const auto cell_at = [&](int column, int) { return column == 0 ? cell : gc::ConsoleCell(); };
        return value_of(gc::draw_console(scene.cache, scene.batch, grid, {0, 0}, cell_at, DrawOptions())).quads;
    };
    EXPECT(quads_of(gc::ConsoleCell(U'a').bold().italic()) == 1 && quads_of(gc::ConsoleCell(U'a').underline()) > 1);
    EXPECT(quads_of(gc::ConsoleCell().strike_through()) > 0);
    EXPECT(quads_of(gc::ConsoleCell().underline(gc::Underline().wavy())) > 0);
}

} // namespace

int main() {
    limits();
    sets_and_budgets();
    jobs();
    instances_and_families();
    fallbacks();
    colour_glyphs();
    looks();
    motion();
    fields();
    paragraphs();
    styled_text();
    markup();
    fitting();
    editing();
    consoles();
}

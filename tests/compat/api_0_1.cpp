// Every public name of the core and the software back end, as of version 0.1. Later versions must pass it as it is.
#include <glyphcache/fwd.hpp>

#include "expect_0_1.hpp"

#include <glyphcache/backends/software.hpp>

#include <string_view>
#include <type_traits>
#include <vector>

namespace {

using gc::Box;
using gc::Colour;
using gc::Errc;
using gc::PixelFormat;
using gc::Point;
using gc::Rect;
using gc::Size;

constexpr Colour red = Colour::rgb(0xFF0000);
constexpr Colour white{};
constexpr std::uint8_t ink[] = {255, 255, 255, 255, 255, 255, 255, 255};

/// At size 16 a unit is a pixel. Glyphs advance by 10 and are blocks of 5 by 8; 'b' has layers, 'c' is a picture, and
/// 'd' is damaged.
class Blocks : public gc::Source {
public:
    gc::FontInfo info() override {
        gc::FontInfo font;
        font.units_per_em = 16;
        font.glyph_count = 6;
        font.metrics.ascent = 8, font.metrics.descent = 2, font.metrics.line_gap = 0;
        font.metrics.cap_height = 8, font.metrics.x_height = 5;
        font.metrics.underline_offset = 1, font.metrics.underline_thickness = 1;
        font.metrics.strike_offset = -4, font.metrics.strike_thickness = 1;
        font.bounds = block;
        font.family = "Blocks", font.style = "Regular";
        font.has_colour = font.has_kerning = true;
        font.depends_on_size = font.is_tile_sheet = false;
        return font;
    }
    gc::GlyphId glyph_id(char32_t codepoint) override {
        return static_cast<gc::GlyphId>(std::u32string_view(U"abcd ").find(codepoint) + 1);
    }
    gc::GlyphId variant_id(char32_t, char32_t) override { return 0; }
    float advance(gc::GlyphId) override { return 10; }
    float kerning(gc::GlyphId left, gc::GlyphId right) override { return left == 1 && right == 2 ? -2.0F : 0.0F; }
    gc::Bytes table(gc::Tag) override { return {}; }
    gc::View<const gc::Variation> variations() override { return {}; }
    gc::Result<gc::ImageView> image(gc::GlyphId, float) override {
        return gc::ImageView{ink, 2, 2, 2, PixelFormat::a8};
    }
    gc::Result<void> describe(gc::GlyphId glyph, float, gc::Artwork& artwork) override {
        if (glyph == 4) return gc::Error(Errc::damaged_glyph, "glyph %d is broken", 4);
        if (glyph == 3) artwork.set_image({block, {2, 2}, false, true});
        if (glyph < 3) artwork.path().add_rectangle(block);
        if (glyph == 2) artwork.end_layer(red);
        return {};
    }

private:
    static constexpr Box block{1, -8, 6, 0};
};

/// Advances every glyph by 20 units.
class Widener : public gc::Shaper {
public:
    gc::Result<gc::View<const gc::ShapedGlyph>> shape(const gc::ShapingRun& run) override {
        EXPECT(run.script == gc::make_tag("Latn") && !run.right_to_left && run.kerning);
        source_id_ = run.source_id;
        glyphs_.clear();
        for (std::size_t at = run.begin; at < run.end; ++at) {
            gc::ShapedGlyph& shaped = glyphs_.emplace_back();
            shaped.glyph = run.source->glyph_id(run.paragraph[at]);
            shaped.cluster = static_cast<std::uint32_t>(at);
            shaped.advance = 20;
            shaped.offset = {0, 0};
        }
        return gc::View<const gc::ShapedGlyph>(glyphs_);
    }
    std::uint8_t resolve_levels(gc::View<const char32_t>, gc::View<std::uint8_t>) override { return 0; }
    void order_line(gc::View<const char32_t>, std::uint8_t, gc::View<std::uint8_t>, gc::View<std::uint32_t>) override {}
    void forget(std::uint64_t source_id) override {
        if (source_id == source_id_) glyphs_.clear();
    }

private:
    std::vector<gc::ShapedGlyph> glyphs_;
    std::uint64_t source_id_ = 0;
};

struct Scene {
    explicit Scene(const gc::Page& page = gc::Page(256, 256)) { EXPECT(value_of(cache.add_page(page)) == 0); }

    gc::DrawReport draw(const gc::RichText& text, const gc::Style& look, const gc::DrawOptions& options = {}) {
        batch.clear();
        return value_of(gc::draw(cache, batch, text, {0, 0}, look, options));
    }
    gc::TextMetrics measure(const gc::RichText& text, const gc::Style& look) {
        return value_of(gc::measure(fonts, text, look));
    }
    [[nodiscard]] gc::Style style() const { return {font, 16}; }

    gc::Cache cache;
    gc::Fonts& fonts = cache.fonts();
    gc::Font font = value_of(fonts.add("blocks", gc::make_owned<Blocks>(fonts.allocator())));
    gc::Batch batch;
};

gc::Result<void> decode_ink(gc::Bytes, gc::Image& out) {
    GLYPHCACHE_TRY(out.assign({ink, 4, 2, 4, PixelFormat::a8}));
    return {};
}

void geometry_and_colour() {
    const Point point{1, 2};
    const Size size{3, 4};
    const Rect rect{1, 2, 3, 4};
    const Box box{1, 2, 4, 6};
    EXPECT(point.x == 1 && point.y == 2 && point != Point{} && size.width == 3 && size.height == 4 && size != Size{});
    EXPECT(rect.x == 1 && rect.y == 2 && rect.width == 3 && rect.height == 4 && rect.size() == size);
    EXPECT(rect.right() == 4 && rect.bottom() == 6 && !rect.empty() && rect != Rect{} && gc::to_box(rect) == box);
    EXPECT(box.left == 1 && box.top == 2 && box.right == 4 && box.bottom == 6 && box != Box{});
    EXPECT(box.width() == 3 && box.height() == 4 && !box.empty());
    EXPECT(gc::intersection(rect, {0, 0, 2, 3}) == Rect{1, 2, 1, 1} && gc::enclosing(rect, Rect{}) == rect);
    EXPECT(gc::intersection(box, {0, 0, 2, 3}) == Box{1, 2, 2, 3} && gc::enclosing(box, Box{}) == box);
    EXPECT(gc::moved(box, point) == Box{2, 4, 5, 8} && gc::scaled(box, 2) == Box{2, 4, 8, 12});

    const Colour colour = Colour::rgba(0x01020304);
    EXPECT(colour.r == 1 && colour.g == 2 && colour.b == 3 && colour.a == 4 && white == Colour{255, 255, 255});
    EXPECT(red != white && red.with_alpha(51).premultiplied() == Colour{51, 0, 0, 51});
    EXPECT(gc::is_mask(PixelFormat::a8_premultiplied) && gc::is_bgra(PixelFormat::bgra8_premultiplied));
    EXPECT(gc::is_premultiplied(PixelFormat::rgba8_premultiplied) && gc::bytes_per_pixel(PixelFormat::bgra8) == 4);
}

void errors_and_limits() {
    const gc::Result<int> failed = gc::Error(Errc::atlas_full, "%d glyphs", 3);
    EXPECT(!failed && failed.error().name() == std::string("atlas_full"));
    EXPECT(failed.error().message() == std::string("3 glyphs") && gc::Result<Size>(Size{1, 2})->height == 2);
    EXPECT(gc::Result<void>().ok() && gc::name_of(Errc::no_page) == std::string("no_page"));
    for (const Errc code : {Errc::invalid_value, Errc::limit_exceeded, Errc::file_unreadable, Errc::not_a_font,
                            Errc::unsupported_format, Errc::damaged_font, Errc::damaged_glyph, Errc::image_failed,
                            Errc::unknown_font, Errc::stale_font, Errc::no_page, Errc::atlas_full,
                            Errc::glyph_too_large, Errc::over_budget, Errc::reentered, Errc::backend_failed})
        EXPECT(gc::name_of(code) != std::string("unknown"));
    GLYPHCACHE_ASSERT(!std::string(GLYPHCACHE_VERSION).empty());

    // Their values may change.
    using namespace gc::limits;
    const auto are_positive = [](auto... values) { return ((values > 0) && ...); };
    EXPECT(are_positive(file_bytes, image_side, image_pixels, fonts, font_name_bytes, fallback_fonts, shapers,
                        glyphs_in_font, advance_ems, smallest_text_size, text_size, sigma, outline_width,
                        smallest_gamma, largest_gamma, smallest_scale, largest_scale, subpixel_phases, line_spacing,
                        tab_width, coordinate, text_units, spans, occluders, cached_text_bytes, grid_side,
                        visible_cells, page_side, cached_glyphs, gutter, pages, frames_in_flight, row_alignment,
                        kerning_scripts, kerning_subtables, kerning_work, bmfont_bytes, bmfont_pages,
                        bmfont_kerning_pairs, picture_font_length, picture_font_pixels, icon_ems, glyph_points,
                        glyph_steps, glyph_nesting, glyph_layers, charstring_operands, cff_dict_bytes, outline_length,
                        layer_pixels, shaped_marks, bidi_brackets));
}

void memory_and_views() {
    int live = 0;
    const gc::Allocator::AllocateFn take = [](void* count, std::size_t bytes) {
        ++*static_cast<int*>(count);
        return std::malloc(bytes);
    };
    const gc::Allocator::ReleaseFn give = [](void* count, void* memory) {
        --*static_cast<int*>(count);
        std::free(memory);
    };
    const gc::Allocator allocator(take, give, &live);
    allocator.release(allocator.allocate(8));
    {
        const gc::Owned<Size> owned = gc::make_owned<Size>(allocator, Size{1, 2});
        EXPECT(live == 1 && owned && owned.get() == &*owned && owned->height == 2 && !gc::Owned<Size>());
        gc::Cache cache(allocator);
        EXPECT(gc::load_builtin(cache.fonts()) && gc::load_builtin(*gc::make_owned<gc::Fonts>(allocator, allocator)));
        EXPECT(gc::Batch(allocator).empty() && gc::TriangleBatch(allocator).empty());
        EXPECT(gc::InstanceBatch(allocator).empty() && gc::Text(allocator).text().empty());
        EXPECT(gc::TextLayout(allocator).cluster_count() == 0 && gc::RichText(gc::StyledText(allocator)).text.empty());
        EXPECT(gc::FileBytes(allocator).bytes().empty() && gc::Image(allocator).view().empty());
        EXPECT(gc::Path(allocator).empty() && gc::Artwork(allocator).layers().empty());
        EXPECT(gc::SoftwareBackend(allocator).texture(0).empty());
    }
    EXPECT(live == 0);

    const gc::Bytes bytes = ink;
    EXPECT(bytes.data() == ink && bytes.size() == 8 && bytes.end() - bytes.begin() == 8 && bytes.slice(1, 2)[0] == 255);
    const gc::TextView text = u"a\U0001F600";
    std::size_t offset = 1;
    EXPECT(text.data() && text.size() == 3 && text.unit_bytes() == 2 && text.next(offset) == 0x1F600 && offset == 3);
    EXPECT(gc::TextView("abc", 2).size() == 2 && gc::TextView(std::wstring(L"ab")).size() == 2);
    EXPECT(gc::make_tag("wght") == gc::Tag{0x77676874});
}

void images_and_artwork() {
    static_assert(std::is_same_v<gc::MutableImageView, gc::BasicImageView<std::uint8_t>>);
    gc::Image image;
    EXPECT(image.reset({4, 2}, PixelFormat::rgba8) && image.size() == Size{4, 2});
    image.allocator().release(nullptr);
    gc::composite(image.view(), {0, 0, 4, 2}, {ink, 2, 2, 2, PixelFormat::a8}, {0, 0, 2, 2}, red, {2, 0, 2, 2},
                  gc::Filter::nearest);
    const gc::ImageView view = image.view();
    EXPECT(view.width == 4 && view.height == 2 && view.pitch == 16 && view.format == image.format());
    EXPECT(view.row_bytes() == 16 && view.row(1) == view.pixels + 16 && view.part({2, 0, 2, 1}).size() == Size{2, 1});
    EXPECT(view.at(1, 0)[3] == 0 && view.at(2, 0)[0] == 255 && view.at(2, 0)[1] == 0);

    gc::Artwork artwork;
    gc::Path& path = artwork.path();
    path.move_to({0, 0});
    path.line_to({1, 0});
    path.quadratic_to({2, 0}, {2, 1});
    path.cubic_to({2, 2}, {1, 3}, {0, 3});
    using Verb = gc::Path::Verb;
    EXPECT(std::vector<Verb>(path.verbs().begin(), path.verbs().end()) ==
           std::vector<Verb>{Verb::move, Verb::line, Verb::quadratic, Verb::cubic});
    EXPECT(path.points().size() == 7 && path.bounds() == Box{0, 0, 2, 3} && artwork.bounds() == path.bounds());
    artwork.end_text_colour_layer();
    const gc::ColourLayer layer = artwork.layers()[0];
    EXPECT(layer.verb_end == 4 && layer.takes_text_colour && layer.colour.a == 255);
    path.clear();
    artwork.clear();
    gc::ImagePlacement placement;
    placement.box = {0, 0, 1, 1}, placement.size = {2, 2}, placement.own_colours = placement.pixel_art = true;
    artwork.set_image(placement);
    EXPECT(artwork.is_image() && artwork.image().size == Size{2, 2});
    const gc::Variation weight{gc::make_tag("wght"), 700};
    EXPECT(weight.axis == gc::make_tag("wght") && weight.value == 700);
}

void the_registry() {
    Scene scene;
    gc::Fonts& fonts = scene.fonts;
    const std::string path = font_file("truetype/dejavu/DejaVuSans.ttf");
    gc::FileBytes file;
    EXPECT(file.read(path) && value_of(gc::count_faces(file.bytes())) == 1);
    const gc::ImageDecoder decoder = decode_ink;
    const gc::Font sans = value_of(fonts.load_file("sans", path, gc::FontOptions().face(0).image_decoder(decoder)));
    EXPECT(value_of(fonts.load_copy("sans", file.bytes())) == sans && value_of(fonts.find("sans")) == sans);
    const gc::Font borrowed = value_of(fonts.load_borrowed("", file.bytes()));
    EXPECT(borrowed != sans && value_of(fonts.info(borrowed)).family == "DejaVu Sans");
    EXPECT(fonts.unload(borrowed) && !fonts.contains(borrowed) && fails(fonts.info(borrowed), Errc::stale_font));
    file.assign(ink);
    EXPECT(fails(fonts.load_copy("", file.bytes()), Errc::not_a_font));

    const gc::FontMetrics metrics = value_of(fonts.metrics(scene.font, 32));
    EXPECT(metrics.line_height() == 20 && metrics.x_height == 10 && value_of(fonts.advance(scene.font, 'a', 32)) == 20);
    EXPECT(value_of(fonts.kerning(scene.font, 'a', 'b', 32)) == -4);
    const auto is_z = [](char32_t codepoint, std::size_t offset) { EXPECT(codepoint == 'z' && offset == 1); };
    EXPECT(value_of(fonts.list_missing(scene.font, "az", is_z)) == 1 && fonts.add_fallback(scene.font, sans));
    const gc::FontGlyph found = value_of(fonts.resolve(scene.font, 'z'));
    EXPECT(found.font == sans && found.glyph != 0 && fonts.clear_fallbacks(scene.font));
    EXPECT(fonts.unload("sans") && fails(fonts.find("sans"), Errc::unknown_font));
    EXPECT(fonts.last_damage() && scene.draw("d", scene.style()).damaged == 1);
    EXPECT(fails(fonts.last_damage(), Errc::damaged_glyph));

    const gc::ShaperId wide = value_of(fonts.add_shaper(gc::make_owned<Widener>(fonts.allocator())));
    EXPECT(wide != gc::ShaperId::none && scene.measure("aa", scene.style().shaper(wide)).width == 40);
}

void picture_fonts() {
    Scene scene;
    gc::Fonts& fonts = scene.fonts;
    const auto width_of = [&](const gc::RichText& text, const gc::Result<gc::Font>& loaded, float size) {
        const gc::Style style(value_of(loaded), size);
        const gc::DrawReport report = scene.draw(text, style);
        EXPECT(report.quads > 0 && report.damaged == 0);
        return scene.measure(text, style).width;
    };
    EXPECT(width_of("1", gc::load_builtin(fonts), 16) == 2 * width_of("7", gc::load_builtin(fonts, "pixels"), 8));

    const auto load_sheet = [](gc::Image& out) { return decode_ink({}, out); };
    const int widths[] = {3, 4};
    auto grid = gc::GridFont({2, 2}).sheet_size({4, 2}).margin({0, 0}).spacing({0, 0}).columns(2).baseline(2);
    EXPECT(width_of("ab", gc::load_grid(fonts, "", grid.first_codepoint('a').widths(widths), load_sheet), 2) == 7);
    grid = gc::GridFont({2, 2}).pixels({ink, 4, 2, 4, PixelFormat::a8}).characters("xy").measure_widths(2);
    grid.colour_key(red).pixel_art().pixel_art(false);
    grid.transparency(gc::Transparency::luminance).transparency(gc::Transparency::darkness);
    grid.transparency(gc::Transparency::colour_key).transparency(gc::Transparency::alpha);
    EXPECT(width_of("xy", gc::load_grid(fonts, "", grid), 2) == 8);

    const std::string lines = "info face=\"f\" size=2\ncommon lineHeight=2 base=2 scaleW=4 scaleH=2 pages=1\n"
                              "page id=0 file=\"f.png\"\nchars count=1\n"
                              "char id=97 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15\n";
    const std::vector<std::uint8_t> fnt(lines.begin(), lines.end());
    const auto options =
        gc::BmFontOptions().image_decoder(decode_ink).colour_key(red).transparency(gc::Transparency::alpha).pixel_art();
    const auto load_page = [](const char*, gc::Image& out) { return decode_ink({}, out); };
    EXPECT(gc::is_bmfont(fnt) && width_of("aa", gc::load_bmfont(fonts, "", fnt, load_page, options), 2) == 6);
    EXPECT(fails(gc::load_bmfont_file(fonts, "", "no such file.fnt", options), Errc::file_unreadable));

    const gc::Icon icons[] = {gc::Icon(0xE000, {4, 2}).height(1).width(1).descent(0).advance(2).tinted().pixel_art()};
    const auto load_icon = [](char32_t, gc::Image& out) { return decode_ink({}, out); };
    EXPECT(width_of(U"\uE000", gc::load_icons(fonts, "", icons, load_icon), 16) == 32);
}

void the_cache() {
    Scene scene(gc::Page(64, 64).format(PixelFormat::bgra8).region({0, 32, 64, 32}).gutter(1).max_pages(1));
    gc::Cache& cache = scene.cache;
    cache.set_colour_mode(gc::ColourMode::automatic);
    EXPECT(cache.set_frames_in_flight(1) && cache.set_scale(1) && cache.scale() == 1 && cache.page_count() == 1);
    const gc::Glyph glyph = value_of(cache.glyph(scene.font, 'a', 16, red));
    EXPECT(glyph.rect.size() == Size{5, 8} && glyph.advance == 10 && !glyph.damaged && !glyph.blank());
    const gc::Quad quad = glyph.at({10, 10});
    EXPECT(glyph.quad.box == Box{1, -8, 6, 0} && quad.box == Box{11, 2, 16, 10} && quad.source() == glyph.rect);
    EXPECT(quad.page == gc::PageId{0} && quad.format == PixelFormat::bgra8 && quad.texture_size == Size{64, 64});
    EXPECT(quad.uv.height() == 0.125F && quad.colour == white);
    EXPECT(value_of(cache.glyph_by_id(scene.font, 1, 16, red)).rect == glyph.rect);

    const gc::PageContents page = cache.page(0);
    EXPECT(page.region == Rect{0, 32, 64, 32} && page.pixels.height == 32 && page.texture_size == Size{64, 64});
    const gc::FlushReport refused = cache.flush([](const gc::Upload&) { return false; });
    EXPECT(!refused.complete() && refused.failed > 0 && refused.reason == Errc::backend_failed);
    const auto take = [&](const gc::Upload& u) {
        EXPECT(u.page == 0 && u.rect == page.region && u.pitch == 512 && u.format == PixelFormat::bgra8);
        return u.texture_size == page.texture_size && u.generation == page.generation && u.image().pixels == u.pixels;
    };
    const gc::FlushReport sent = cache.flush(take, gc::FlushOptions().row_alignment(512).whole_region());
    const gc::Statistics counts = cache.statistics();
    EXPECT(sent.complete() && sent.uploads == 1 && counts.uploads == 1 && counts.uploaded_bytes == sent.bytes);
    EXPECT(counts.hits == 1 && counts.misses == 1 && counts.rasterised == 1 && counts.evicted + counts.dropped == 0);
    EXPECT(counts.glyphs == 1 && counts.pages == 1 && counts.atlas_bytes == 64 * 32 * 4 && counts.occupancy > 0);
    cache.reset_statistics();
    cache.invalidate();
    EXPECT(cache.statistics().hits == 0 && cache.page(0).generation != page.generation);

    auto look = gc::GlyphOptions().blur(0).spread(1).hollow().silhouette().gamma(1.5F).unsmoothed().phase(0);
    const gc::Glyph ring = value_of(cache.glyph(scene.font, 'b', 16, red, look.colour_mode(gc::ColourMode::tinted)));
    EXPECT(ring.quad.colour == red && ring.rect.width >= 7);
    EXPECT(scene.draw("a", scene.style().size(200)).too_large == 1);
    cache.end_frame();
    cache.set_budget(1);
    const gc::DrawReport late = scene.draw("bc", scene.style().size(8));
    EXPECT(late.deferred == 1 && late.dropped == 0 && !late.complete() && fails(late.status(), Errc::over_budget));

    Scene growing(gc::Page(8, 8).max_size(256, 256));
    gc::CodepointRange ranges[1];
    ranges[0].first = 'a', ranges[0].last = 'c';
    EXPECT(gc::require_complete(gc::prewarm_ranges(growing.cache, ranges, growing.style())));
    EXPECT(value_of(gc::prewarm(growing.cache, "a", growing.style().size(32))).quads == 1);
}

void styles() {
    Scene scene;
    const gc::Style style = gc::Style().font(scene.font).size(16).colour(white);
    EXPECT(style == scene.style() && style != gc::Style() && style.font() == scene.font && style.size() == 16);
    EXPECT(style.colour() == white && scene.measure("ab", gc::Style(style).kerning().snap().ellipsis()).width == 18);
    EXPECT(scene.measure("ab", scene.style().kerning(false).equal_digits()).width == 20);
    EXPECT(scene.measure("aaa", scene.style().letter_spacing(2)).width >= 34);
    EXPECT(scene.measure("aa", scene.style().size(16.25F).advance_grid(1)).width == 20);
    EXPECT(scene.measure("\ta", scene.style().tab_width(50)).width == 60);
    EXPECT(scene.measure("a\na", scene.style().line_spacing(2)).height > 20);
    const gc::TextMetrics cut = scene.measure("aa aa aa", scene.style().wrap(25).max_lines(2).ellipsis(false));
    EXPECT(cut.width == 20 && cut.height == 20 && cut.lines == 2 && cut.baseline == 8 && cut.truncated);
    const auto box = [&](gc::Align align, gc::Anchor anchor) {
        return scene.measure("a", scene.style().align(align).anchor(anchor)).box;
    };
    EXPECT(box(gc::Align::left, gc::Anchor::top) == Box{0, 0, 10, 10});
    EXPECT(box(gc::Align::centre, gc::Anchor::middle) == Box{-5, -5, 5, 5});
    EXPECT(box(gc::Align::right, gc::Anchor::bottom) == Box{-10, -10, 0, 0});
    EXPECT(box(gc::Align::left, gc::Anchor::baseline) == Box{0, -8, 10, 2});

    gc::Style layered = scene.style().opacity(0.5F).blur(0.5F).colour_mode(gc::ColourMode::baked);
    layered.outline(gc::Outline(1).colour(red).hollow()).glow(gc::Glow(1).colour(red).spread(1));
    EXPECT(scene.draw("a", layered.shadow(gc::Shadow({1, 1}).colour(red).blur(1).spread(1))).quads == 4);
    EXPECT(scene.draw("a", scene.style().outline(gc::Outline(0))).quads == 1);
    EXPECT(scene.draw("a", scene.style().underline().strike_through()).quads >= 3);
    EXPECT(scene.draw("a", scene.style().subpixel_phases(4).snap(false).unsmoothed().gamma(1.4F)).quads == 1);

    gc::Span spans[] = {{1, 2, scene.style().size(32)}};
    EXPECT(spans[0].begin == 1 && spans[0].end == 2 && scene.measure({"aa", spans}, style).width == 30);
    gc::StyledText built;
    const gc::RichText rich = built.add("a").add(U"a", spans[0].style);
    EXPECT(rich.text.size() == 2 && rich.spans.size() == 1 && scene.measure(built, style).width == 30);
    built.clear();
    EXPECT(scene.measure(built, style).width == 0);
}

void drawing() {
    Scene scene;
    gc::Cache& cache = scene.cache;
    const gc::Style style = scene.style();
    const Box windows[] = {{0, 0, 10, 10}};
    EXPECT(scene.draw("aaaa", style, gc::DrawOptions().clip({0, 0, 30, 10}).occluders(windows)).quads == 2);
    EXPECT(scene.draw("aaaa", style, gc::DrawOptions().reveal(3)).quads == 3);
    EXPECT(!gc::Cursor().done() && scene.draw("aa", style, gc::DrawOptions().from(gc::Cursor())).cursor.done());
    cache.gpu_finished();

    scene.draw("aa", style);
    const gc::AnyBatch& any = scene.batch;
    const gc::Run run = any.runs()[0];
    EXPECT(run.page == 0 && run.format == PixelFormat::rgba8 && run.texture_size == Size{256, 256});
    EXPECT(run.first == 0 && run.count == any.quad_count() && run.first_index() == 0 && run.index_count() == 12);
    const gc::Vertex vertex = scene.batch.vertices()[4];
    EXPECT(vertex.position == Point{11, 0} && vertex.colour == white && scene.batch.indices()[11] == 7);
    gc::TriangleBatch triangles;
    triangles.append(any);
    gc::InstanceBatch instances;
    any.for_each_quad([&](const gc::Quad& quad) { instances.add(quad); });
    const gc::Instance instance = instances.instances()[1];
    EXPECT(triangles.vertices().size() == 12 && instance.box == Box{11, 0, 16, 8} && instance.colour == white);
    EXPECT(instance.uv.left == vertex.uv.x && sizeof vertex == 20 && sizeof instance == 36);

    Box last;
    const auto sink = [&](const gc::Quad& quad) { last = quad.box; };
    EXPECT(gc::draw(cache, sink, std::string("a"), {1, 1}, style) && last == Box{2, 1, 7, 9});
    EXPECT(gc::draw_cached(cache, sink, "a\na", {0, 0}, style, {}) && last == Box{1, 10, 6, 18});
    gc::RunGlyph glyphs[1];
    glyphs[0].glyph = 1, glyphs[0].position = {20, 8};
    EXPECT(gc::draw_glyphs(cache, sink, glyphs, {0, 0}, style, {}) && last == Box{21, 0, 26, 8});

    const gc::Font tiles =
        value_of(gc::load_grid(scene.fonts, "", gc::GridFont({2, 2}).pixels({ink, 4, 2, 4, PixelFormat::a8})));
    const gc::Cell cells[] = {gc::Cell(), gc::Cell::tile(0), gc::Cell::tile(0, red, gc::Flip::horizontal),
                              gc::Cell::character('!', red, gc::Flip::vertical),
                              gc::Cell::tile(1, red, gc::Flip::both)};
    EXPECT(cells[0].kind == gc::Cell::Kind::empty && cells[3].kind == gc::Cell::Kind::character);
    EXPECT(cells[1].kind == gc::Cell::Kind::tile && cells[1].flip == gc::Flip::none && cells[1].colour == white);
    const auto grid = gc::CellGrid(tiles, 5, 1).cell_size(4, 6).font_size(2).colour_mode(gc::ColourMode::tinted);
    const auto cell_at = [&](int column, int) { return cells[column]; };
    EXPECT(value_of(gc::draw_cells(cache, sink, grid, {0, 0}, cell_at, {})).quads == 4 && cells[4].value == 1);
    EXPECT(last == Box{16, 0, 20, 6});

    const gc::TextBitmap bitmap = value_of(gc::render_bitmap(scene.fonts, "a", style, 2));
    EXPECT(bitmap.image.size() == Size{10, 16} && bitmap.origin == Point{-2, 0} && bitmap.metrics.width == 10);
}

void layouts_and_texts() {
    Scene scene;
    gc::TextLayout layout;
    EXPECT(layout.lay_out(scene.fonts, "aa\na", scene.style()) && layout.is_current(scene.fonts));
    EXPECT(layout.metrics().lines == 2 && layout.cluster_count() == 4 && layout.offset_at({9, 5}) == 1);
    const gc::TextLine line = layout.line(1);
    EXPECT(line.begin == 3 && line.end == 4 && line.box == Box{0, 10, 10, 20} && line.baseline == 18);
    const gc::Caret caret = layout.caret(4);
    EXPECT(caret.top == Point{10, 10} && caret.height == 10 && caret.line == 1);
    EXPECT(layout.next_offset(1) == 2 && layout.previous_offset(1) == 0);
    Box selected;
    layout.for_each_rectangle(1, 2, [&](Box box) { selected = box; });
    gc::PlacedGlyph last;
    layout.for_each_glyph(scene.fonts, [&](const gc::PlacedGlyph& glyph) { last = glyph; });
    EXPECT(selected == Box{10, 0, 20, 10} && last.offset == 3 && last.font == scene.font && last.glyph == 1);
    EXPECT(last.position == Point{0, 18} && last.advance == 10 && last.line == 1);
    EXPECT(value_of(gc::ink_bounds(scene.fonts, layout, 1)) == Box{1, 0, 16, 18});
    EXPECT(value_of(gc::draw(scene.cache, scene.batch, layout, {0, 0}, {})).quads == 3);

    gc::Text text("a", gc::Style());
    text.set_text("aa");
    text.set_style(scene.style());
    EXPECT(text.lay_out(scene.fonts) && text.layout().metrics().width == 20 && text.style() == scene.style());
    EXPECT(text.update(scene.cache, {0, 0}) && text.batch().quad_count() == 2);
    const std::uint64_t revision = text.revision();
    EXPECT(text.update(scene.cache, {0, 0}) && text.revision() == revision);
    EXPECT(text.update(scene.cache, {0, 0}, gc::DrawOptions().reveal(1)) && text.revision() != revision);
}

void software_back_end() {
    Scene scene;
    gc::SoftwareBackend backend;
    backend.set_scale(1);
    backend.set_filter(gc::Filter::linear);
    scene.draw("a", scene.style().colour(red));
    EXPECT(scene.cache.flush([&](const gc::Upload& upload) { return backend.upload(upload); }).complete());
    EXPECT(backend.flush(scene.cache, gc::FlushOptions()).complete() && backend.texture(0).width == 256);
    std::uint8_t pixels[10][40][4] = {};
    const gc::MutableImageView screen{&pixels[0][0][0], 40, 10, sizeof pixels[0], PixelFormat::rgba8};
    backend.draw(screen, scene.batch, {0, 0, 2, 10});
    EXPECT(pixels[0][1][0] == 255 && pixels[0][1][1] == 0 && pixels[0][2][3] == 0);
    backend.draw(screen, scene.batch);
    const gc::Glyph glyph = value_of(scene.cache.glyph(scene.font, 'a', 16, red));
    backend.draw(screen, glyph.at({10, 8}));
    backend.draw(screen, glyph.at({20, 8}), {0, 0, 22, 10});
    EXPECT(pixels[0][2][3] == 255 && pixels[0][11][3] == 255 && pixels[0][21][3] == 255 && pixels[0][22][3] == 0);
}

} // namespace

int main() {
    geometry_and_colour();
    errors_and_limits();
    memory_and_views();
    images_and_artwork();
    the_registry();
    picture_fonts();
    the_cache();
    styles();
    drawing();
    layouts_and_texts();
    software_back_end();
}

// Holds every colour glyph of some fonts against HarfBuzz's picture of it, through the core and through FreeType. The
// difference is summed over the premultiplied channels of all pixels, and given as a share of four times the alpha.
// It also holds the emoji sequences of those fonts, and of the system's Noto Color Emoji, against HarfBuzz's glyphs.
#include "support/emoji_comparison.hpp"
#include "support/fonts.hpp"
#include "support/hb_raster.hpp"
#include "support/paint_builder.hpp"

#include <glyphcache/ext/freetype.hpp>
#include <glyphcache/ext/stb_image.hpp>

#include <filesystem>

namespace {

namespace gc = glyphcache;

constexpr gc::Colour text_colour = gc::Colour::rgb(0x3060C0);
constexpr double tolerance = 0.03;

template <class T> T must(gc::Result<T> result) {
    if (!result) test::give_up(result.error().message());
    return std::move(*result);
}

struct Difference {
    double sum = 0;
    double ink = 0;
};

/// `ours` lies two pixels inside `theirs`, so that ink which our box cuts off counts too.
Difference difference(gc::ImageView ours, const std::uint8_t* theirs, gc::Size size) {
    Difference found;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const std::uint8_t* other = theirs + 4 * ((size.height - 1 - y) * size.width + x);
            const bool is_ours = x >= 2 && y >= 2 && x - 2 < ours.width && y - 2 < ours.height;
            for (int i = 0; i < 4; ++i) found.sum += std::abs((is_ours ? ours.at(x - 2, y - 2)[i] : 0) - other[i]);
            found.ink += 4 * other[3];
        }
    }
    return found;
}

bool compare(const std::string& name, gc::Bytes bytes, int em_px, bool through_freetype, int palette = 0,
             const std::vector<gc::Variation>& variations = {}) {
    gc::Cache cache;
    must(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::bgra8_premultiplied)));
    gc::FontOptions core = gc::FontOptions().palette(palette);
    gc::FreeTypeOptions freetype = gc::FreeTypeOptions().palette(palette);
    for (const gc::Variation variation : variations) {
        core.axis(variation.axis, variation.value);
        freetype.axis(variation.axis, variation.value);
    }
    const gc::Font font = must(through_freetype ? gc::load_freetype_borrowed(cache.fonts(), "", bytes, freetype)
                                                : cache.fonts().load_borrowed("", bytes, core));
    test::HbRaster peer(bytes, em_px, text_colour, palette, variations);
    Difference total;
    double worst = 0;
    unsigned worst_glyph = 0;
    unsigned count = 0;
    unsigned wrong = 0;
    for (const gc::GlyphId id : peer.colour_glyphs()) {
        const gc::Glyph glyph = must(cache.glyph_by_id(font, id, static_cast<float>(em_px), text_colour));
        const gc::Rect own{static_cast<int>(glyph.quad.box.left), static_cast<int>(glyph.quad.box.top),
                           glyph.rect.width, glyph.rect.height};
        const gc::Rect rect =
            glyph.blank() ? gc::Rect{-em_px, -2 * em_px, 3 * em_px, 3 * em_px} : gc::detail::grown(own, 2);
        const std::uint8_t* theirs = peer.paint(id, rect);
        if (!theirs) test::give_up("HarfBuzz cannot paint glyph " + std::to_string(id));
        const Difference found =
            difference(glyph.blank() ? gc::ImageView() : cache.page(0).pixels.part(glyph.rect), theirs, rect.size());
        const double share = found.sum / std::max(found.ink, 4 * 255.0);
        if (glyph.damaged) std::printf("  glyph %u is damaged\n", id);
        if (share > tolerance && wrong < 8) std::printf("  glyph %u differs by %.2f%%\n", id, 100 * share);
        wrong += glyph.damaged || share > tolerance ? 1 : 0;
        if (share > worst) std::tie(worst, worst_glyph) = std::pair(share, id);
        total = {total.sum + found.sum, total.ink + found.ink};
        ++count;
        static_cast<void>(cache.flush([](const gc::Upload&) { return true; }));
        cache.end_frame();
    }
    std::printf("%s, %s, %d px, palette %d%s: %u glyphs differ by %.2f%%, the worst (%u) by %.2f%%; %u wrong\n",
                name.c_str(), through_freetype ? "FreeType" : "core", em_px, palette,
                variations.empty() ? "" : ", varied", count, 100 * total.sum / total.ink, worst_glyph, 100 * worst,
                wrong);
    return wrong == 0 && count != 0;
}

/// Also in its last palette, with each axis a third of the way along.
bool compare_font(const std::string& name, gc::Bytes bytes) {
    gc::Fonts fonts;
    const gc::FontInfo info = must(fonts.info(must(fonts.load_borrowed("", bytes))));
    std::vector<gc::Variation> variations;
    for (const gc::VariationAxis& axis : info.axes)
        variations.push_back({axis.tag, axis.lowest + (axis.highest - axis.lowest) / 3});
    bool same = compare(name, bytes, 32, false);
    same &= compare(name, bytes, 128, false);
    same &= compare(name, bytes, 64, true, info.palette_count - 1, variations);
    if (info.palette_count > 1 || !variations.empty())
        same &= compare(name, bytes, 64, false, info.palette_count - 1, variations);
    return same;
}

bool compare_sequences(const std::string& name, gc::Bytes bytes) {
    const char* const folder = std::getenv("GLYPHCACHE_UNICODE_DIR");
    if (!folder) {
        std::printf("skipped: the emoji sequences of %s (needs Unicode's data)\n", name.c_str());
        return true;
    }
    const std::vector<std::u32string> sequences = test::emoji_sequences(std::string(folder) + "/emoji/emoji-test.txt");
    gc::Fonts fonts;
    const gc::Font font =
        must(fonts.load_borrowed("", bytes, gc::FontOptions().image_decoder(gc::decode_with_stb_image)));
    const test::EmojiCounts counts = test::compare_emoji(fonts, font, bytes, sequences);
    std::printf("%s has %zu of %zu emoji, %zu of them sequences; %zu wrong\n", name.c_str(), counts.in_font,
                sequences.size(), counts.joined, counts.different);
    return counts.different == 0;
}

} // namespace

int main(int argc, char** argv) {
    if (!test::HbRaster::is_present()) test::give_up("$GLYPHCACHE_HB_RASTER must name HarfBuzz's raster library");
    bool same = compare_font("every kind of paint", test::paint_specimen());
    for (int i = 1; i < argc; ++i) {
        const std::string name = std::filesystem::path(argv[i]).filename().string();
        const std::vector<std::uint8_t> bytes = test::read_bytes(argv[i]);
        same &= compare_font(name, bytes);
        same &= compare_sequences(name, bytes);
    }
    const std::vector<std::uint8_t> bitmaps = test::read_bytes(test::noto_emoji());
    same &= compare_sequences(test::noto_emoji(), bitmaps);
    return same ? 0 : 1;
}

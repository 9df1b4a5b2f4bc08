// Reads any bytes as a BMFont, and asks for all that a cache could ask of it.
#include <glyphcache/font/picture_fonts/bmfont_source.hpp>
#include <glyphcache/raster/painter.hpp>

#include <cstdlib>
#include <cstring>

namespace gc = glyphcache;

namespace {

void require(bool condition) {
    if (!condition) std::abort();
}

/// The page's name chooses its format and content, or a failure.
gc::Result<void> load_page(const char* file, char32_t /*codepoint*/, gc::Image& out) {
    const std::size_t choice = std::strlen(file);
    if (choice % 7 == 6) return gc::Error(gc::Errc::file_unreadable, "no such page");
    GLYPHCACHE_TRY(out.reset({32, 16}, static_cast<gc::PixelFormat>(choice % 7)));
    const gc::MutableImageView page = out.view();
    for (std::size_t i = 0; i < page.pitch * 16; ++i) {
        page.pixels[i] = file[0] % 2 == 0 && i % 4 == 3 ? 255 : static_cast<std::uint8_t>(i * 37);
    }
    return {};
}

void use_glyph(gc::Source& source, gc::GlyphId glyph) {
    require(gc::detail::is_finite(source.advance(glyph) + source.kerning(glyph, 1) + source.kerning(2, glyph)));
    gc::Artwork artwork;
    if (!source.describe(glyph, 16, artwork) || !artwork.is_image()) return;
    const gc::Result<gc::ImageView> image = source.image(glyph, 16);
    if (!image) return;
    require(image->size() == artwork.image().size);
    require(gc::Image().assign(*image).ok());
    if (glyph > 26) return;
    gc::detail::Recipe recipe;
    recipe.scale = 16 / source.info().units_per_em;
    (void)gc::detail::Painter({}).paint(artwork, *image, recipe);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const gc::Allocator allocator;
    gc::detail::BmFontValues options;
    if (size % 4 == 0) options.transparency = static_cast<gc::Transparency>(size / 4 % 4);
    gc::detail::BmFontSource source(allocator, gc::detail::make_image_loader(allocator, load_page), options);
    if (const gc::Result<void> opened = source.open({data, size}); !opened) {
        require(opened.error().message()[0] != '\0');
        return 0;
    }
    const gc::FontInfo info = source.info();
    require(info.units_per_em >= 1 && info.metrics.line_height() > 0);
    for (char32_t codepoint = 60; codepoint < 70; ++codepoint) require(source.glyph_id(codepoint) < info.glyph_count);
    for (gc::GlyphId glyph = 0; glyph <= info.glyph_count; ++glyph) use_glyph(source, glyph);
    return 0;
}

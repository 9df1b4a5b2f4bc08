// A BMFont's pages, each loaded and checked when first needed, and the images of the characters on them.
#pragma once

#include "bmfont_fields.hpp"
#include "lazy_images.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_COLD inline Result<void> validate_place(const BmFontChar& character, Size page) {
    if (character.lies_within(page)) return {};
    return Error(Errc::damaged_glyph, "BMFont character %d reaches outside its page of %dx%d pixels",
                 static_cast<int>(character.id), page.width, page.height);
}

class BmFontPages {
public:
    /// `font` is filled later, and must outlive it.
    BmFontPages(const BmFontData& font, const BmFontValues& options, Owned<ImageLoader> loader,
                const Allocator& allocator)
        : font_(font), transparency_(options.transparency), key_(options.key), images_(allocator, std::move(loader)),
          pages_(allocator), large_drawn_(allocator), glyph_(allocator) {}

    /// The image of one of the font's inked characters, valid until the next call.
    GLYPHCACHE_COLD Result<ImageView> image_of(const BmFontChar& character) {
        Result<ImageView> image = cut_out(character);
        if (image || !character.is_space()) return image;
        // Exporters give the space a few blank pixels, and it stays blank when they cannot be had.
        if (area(character.rect.size()) > std::int64_t{limits::large_character_pixels}) return image;
        GLYPHCACHE_TRY(glyph_.reset(character.rect.size(), PixelFormat::a8));
        return ImageView(glyph_.view());
    }

private:
    struct Page {
        bool is_examined = false;
        bool is_rescaled = false;
        BmFontInkStyle style;
    };

    GLYPHCACHE_COLD Result<ImageView> cut_out(const BmFontChar& character) {
        ImageRequest request;
        request.file = request.title = font_.page_files[character.page].data();
        request.number = font_.page_files.size() == 1 ? ImageLoader::only_page : char32_t{character.page};
        request.as_loaded = transparency_ == Transparency::alpha || font_.field != FieldKind::none;
        request.transparency = transparency_;
        request.key = key_;
        const Result<ImageView> pixels = images_.get(character.page, request);
        GLYPHCACHE_TRY(pixels);
        pages_.resize(font_.page_files.size());
        Page& page = pages_[character.page];
        if (!page.is_examined) {
            page = {true, is_rescaled(character.page, *pixels),
                    request.as_loaded ? examine_page(font_, *pixels) : BmFontInkStyle()};
        }
        if (page.is_rescaled) {
            return Error(Errc::image_failed,
                         "%.100s is %dx%d pixels, but the characters were placed on a page of %dx%d", request.title,
                         pixels->width, pixels->height, font_.page_size.width, font_.page_size.height);
        }
        GLYPHCACHE_TRY(validate_place(character, pixels->size()));
        GLYPHCACHE_TRY(count_if_large(character));
        if (!request.as_loaded) return pixels->part(character.rect);
        if (font_.field != FieldKind::none) {
            GLYPHCACHE_TRY(extract_field(font_, character, pixels->part(character.rect), glyph_));
            return ImageView(glyph_.view());
        }
        if (page.style.kind == BmFontInkStyle::undrawable) {
            return Error(
                Errc::unsupported_format,
                "%.100s has colours but no alpha: distance fields need BmFontOptions::field, and any other such page "
                "colour_key or transparency",
                request.title);
        }
        GLYPHCACHE_TRY(extract_glyph(font_, character, pixels->part(character.rect), page.style, glyph_));
        return ImageView(glyph_.view());
    }

    /// A page of another size than the font states has as a rule been padded or trimmed, which does no harm. But one
    /// that was shrunk no longer holds its characters, and one that was enlarged has ink where none was placed.
    [[nodiscard]] GLYPHCACHE_COLD bool is_rescaled(std::uint32_t number, ImageView pixels) const {
        const Size stated = font_.page_size;
        if (area(stated) == 0 || pixels.size() == stated) return false;
        Size used;
        for (const BmFontChar& character : font_.chars) {
            if (character.page != number || character.rect.empty()) continue;
            used = {greater(used.width, character.rect.right()), greater(used.height, character.rect.bottom())};
        }
        if (!fits(used, stated)) return false;
        if (!fits(used, pixels.size())) return true;
        const int times = pixels.width / stated.width;
        return pixels.size() == Size{times * stated.width, times * stated.height} && has_ink_beyond(stated, pixels);
    }

    /// Padding is transparent, or all of one colour.
    static bool has_ink_beyond(Size corner, ImageView pixels) {
        const Colour padding = texel_at(pixels, pixels.width - 1, pixels.height - 1);
        for (int y = 0; y < pixels.height; ++y) {
            for (int x = y < corner.height ? corner.width : 0; x < pixels.width; ++x) {
                const Colour texel = texel_at(pixels, x, y);
                if (texel.a != 0 && texel != padding) return true;
            }
        }
        return false;
    }

    /// Characters may overlap, so without this a few lines could each cost as much as a whole page.
    GLYPHCACHE_COLD Result<void> count_if_large(const BmFontChar& character) {
        const auto pixels = static_cast<std::size_t>(area(character.rect.size()));
        if (pixels <= limits::large_character_pixels) return {};
        for (const BmFontChar* drawn : large_drawn_) {
            if (drawn == &character) return {};
        }
        if (large_pixels_ + pixels > greater(images_.pixels(), limits::small_file_pixels)) {
            return Error(Errc::damaged_glyph, "BMFont character %d is one of too many large ones that overlap",
                         static_cast<int>(character.id));
        }
        large_drawn_.push_back(&character);
        large_pixels_ += pixels;
        return {};
    }

    const BmFontData& font_;
    Transparency transparency_;
    Colour key_;
    LazyImages images_;
    Vector<Page> pages_;
    Vector<const BmFontChar*> large_drawn_;
    std::size_t large_pixels_ = 0;
    Image glyph_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

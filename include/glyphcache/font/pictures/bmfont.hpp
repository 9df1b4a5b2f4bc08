// Loads AngelCode BMFont files, in their text, XML and binary forms.
#pragma once

#include "../../api/detail/options.hpp"
#include "../../core/file.hpp"
#include "../fonts.hpp"
#include "bmfont_source.hpp"

namespace glyphcache {
inline namespace v0 {

class BmFontOptions : public detail::Options<BmFontOptions, detail::BmFontValues> {
public:
    /// Decodes the pages that load_bmfont_file reads. `ext/stb_image.hpp` has one.
    BmFontOptions& image_decoder(ImageDecoder decoder) { return set(values_.image_decoder, decoder); }
    /// Enlarges with square pixels, or else smoothly. By default, a font exported without smoothing is pixel art.
    BmFontOptions& pixel_art(bool square = true) {
        return set(values_.overrides_smoothing, true).set(values_.pixel_art, square);
    }
    /// By default the font's channels are followed, and a page without alpha is light letters on black.
    BmFontOptions& transparency(Transparency rule) { return set(values_.transparency, rule); }
    /// Makes this colour the background.
    BmFontOptions& colour_key(Colour key) { return transparency(Transparency::colour_key).set(values_.key, key); }
};

namespace detail {

/// Reads pages from the folder of the font's own file.
class BmFontPageReader final : public PictureLoader {
public:
    BmFontPageReader(TextView font_path, ImageDecoder decoder, const Allocator& allocator)
        : folder_(to_c_string(font_path, allocator)), decoder_(decoder) {
        while (!folder_.empty() && !is_separator(folder_.back())) folder_.pop_back();
    }

    GLYPHCACHE_COLD Result<void> load(const char* file, char32_t /*codepoint*/, Image& out) override {
        std::string_view name(file);
        // An absolute path is that of the machine on which the font was exported.
        const bool is_absolute = name.find_first_of("/\\") == 0 || (name.size() > 1 && name[1] == ':');
        if (is_absolute) name.remove_prefix(name.find_last_of("/\\:") + 1);
        Vector<char> path(folder_.allocator());
        path.append(folder_);
        for (const char c : name) path.push_back(c == '\\' ? '/' : c);
        Vector<std::uint8_t> bytes(folder_.allocator());
        GLYPHCACHE_TRY(read_file({path.data(), path.size()}, bytes));
        return decoder_(bytes, out);
    }

private:
    static bool is_separator(char c) {
#ifdef _WIN32
        if (c == '\\' || c == ':') return true;
#endif
        return c == '/';
    }

    Vector<char> folder_;
    ImageDecoder decoder_;
};

template <class Load> Owned<PictureLoader> make_page_loader(const Allocator& allocator, Load load) {
    return make_picture_loader(allocator, [load = std::move(load)](const char* file, char32_t, Image& out) mutable {
        return load(file, out);
    });
}

GLYPHCACHE_COLD inline Result<Font> add_bmfont(Fonts& fonts, std::string_view name, Bytes file,
                                               Owned<PictureLoader> loader, const BmFontOptions& options) {
    auto source = make_owned<BmFontSource>(fonts.allocator(), fonts.allocator(), std::move(loader), values_of(options));
    GLYPHCACHE_TRY(source->open(file));
    return fonts.add(name, std::move(source));
}

} // namespace detail

/// Whether the bytes begin as a BMFont's .fnt file does, in any of its forms.
inline bool is_bmfont(Bytes file) { return detail::is_binary_bmfont(file) || detail::is_text_bmfont(file); }

/// Adds the font in a .fnt file's bytes, which need not outlive the call. Its em is the size that it was exported at.
/// `Result<void> load(const char* file, Image& out)` gives a page, by the name that the font has for it, when a glyph
/// on it is first drawn. The font keeps `load`, and calls it once a page: a failure is reported as
/// Errc::image_failed, and not tried again.
template <class Load>
Result<Font> load_bmfont(Fonts& fonts, std::string_view name, Bytes file, Load load,
                         const BmFontOptions& options = {}) {
    return detail::add_bmfont(fonts, name, file, detail::make_page_loader(fonts.allocator(), std::move(load)), options);
}

/// The same from a path. Each page is read from the font's folder when first drawn, with the options' decoder.
GLYPHCACHE_COLD inline Result<Font> load_bmfont_file(Fonts& fonts, std::string_view name, TextView path,
                                                     const BmFontOptions& options) {
    const ImageDecoder decoder = values_of(options).image_decoder;
    if (!decoder) {
        return Error(Errc::invalid_value,
                     "a BMFont's pages need BmFontOptions::image_decoder, such as decode_with_stb_image "
                     "from ext/stb_image.hpp");
    }
    const Allocator& allocator = fonts.allocator();
    detail::Vector<std::uint8_t> file(allocator);
    GLYPHCACHE_TRY(detail::read_file(path, file));
    return detail::add_bmfont(fonts, name, file,
                              make_owned<detail::BmFontPageReader>(allocator, path, decoder, allocator), options);
}

} // namespace v0
} // namespace glyphcache

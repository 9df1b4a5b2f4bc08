// Defines what api/picture_fonts.hpp declares.
#pragma once

#include "../api/picture_fonts.hpp"
#include "../font/picture_fonts/bmfont_files.hpp"
#include "../font/picture_fonts/bmfont_source.hpp"
#include "../font/picture_fonts/builtin.hpp"
#include "../font/picture_fonts/grid.hpp"
#include "../font/picture_fonts/icons.hpp"
#include "fonts.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> add_bmfont(Fonts& fonts, std::string_view name, Bytes file,
                                                       Owned<ImageLoader> loader, const BmFontOptions& options) {
    auto source = make_owned<BmFontSource>(fonts.allocator(), fonts.allocator(), std::move(loader), values_of(options));
    GLYPHCACHE_TRY(source->open(file));
    return add_unvaried(fonts, name, std::move(source));
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> add_grid(Fonts& fonts, std::string_view name, const GridFont& grid,
                                                     Owned<ImageLoader> loader) {
    auto source = make_owned<GridSource>(fonts.allocator(), fonts.allocator(), std::move(loader));
    GLYPHCACHE_TRY(source->open(values_of(grid)));
    return add_unvaried(fonts, name, std::move(source));
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> add_icons(Fonts& fonts, std::string_view name, View<const Icon> icons,
                                                      Owned<ImageLoader> loader) {
    auto source = make_owned<IconSource>(fonts.allocator(), fonts.allocator(), std::move(loader));
    GLYPHCACHE_TRY(source->open(icons));
    return add_unvaried(fonts, name, std::move(source));
}

} // namespace detail

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> load_builtin(Fonts& fonts, std::string_view name) {
    return detail::add_unvaried(fonts, name, make_owned<detail::BuiltinSource>(fonts.allocator()));
}

GLYPHCACHE_API bool is_bmfont(Bytes file) {
    return detail::is_binary_bmfont(file) || detail::is_text_bmfont(file) || detail::is_json_bmfont(file);
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> load_bmfont_file(Fonts& fonts, std::string_view name, TextView path,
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

GLYPHCACHE_API Result<Font> load_grid(Fonts& fonts, std::string_view name, const GridFont& grid) {
    return detail::add_grid(fonts, name, grid, {});
}

} // namespace v0
} // namespace glyphcache

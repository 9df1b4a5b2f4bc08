// Fonts through FreeType: hinting, CFF2, WOFF and WOFF2, and bitmap fonts. Link with freetype2.
#pragma once

#include "../glyphcache.hpp"
#include "freetype/source.hpp"

namespace glyphcache {
inline namespace v0 {
namespace freetype_detail {

inline Result<void> validate(Bytes bytes) {
    if (bytes.size() > limits::file_bytes)
        return Error(Errc::limit_exceeded, "a font of %zu bytes is past the limit of %zu", bytes.size(),
                     limits::file_bytes);
    if (!bytes.empty() && !bytes.data()) return Error(Errc::invalid_value, "the font's bytes are null");
    return {};
}

inline Result<Font> load(Fonts& fonts, std::string_view name, Bytes bytes, FileBytes storage,
                         const FreeTypeOptions& options) {
    Owned<FreeTypeSource> source = make_owned<FreeTypeSource>(fonts.allocator(), std::move(storage), fonts.allocator());
    GLYPHCACHE_TRY(source->open(bytes, options));
    return fonts.add(name, std::move(source));
}

} // namespace freetype_detail

/// As Fonts::load_file, for any font that FreeType reads. Each font has an FT_Library of its own, whose memory comes
/// from the allocator of `fonts`.
inline Result<Font> load_freetype_file(Fonts& fonts, std::string_view name, TextView path,
                                       const FreeTypeOptions& options = {}) {
    FileBytes file(fonts.allocator());
    GLYPHCACHE_TRY(file.read(path));
    const Bytes bytes = file.bytes();
    return freetype_detail::load(fonts, name, bytes, std::move(file), options);
}

/// The same from bytes, which it copies.
inline Result<Font> load_freetype_copy(Fonts& fonts, std::string_view name, Bytes bytes,
                                       const FreeTypeOptions& options = {}) {
    GLYPHCACHE_TRY(freetype_detail::validate(bytes));
    FileBytes file(fonts.allocator());
    file.assign(bytes);
    const Bytes copy = file.bytes();
    return freetype_detail::load(fonts, name, copy, std::move(file), options);
}

/// The same from bytes that must stay unchanged until the font is replaced or unloaded. Several instances of a
/// variable font can share them.
inline Result<Font> load_freetype_borrowed(Fonts& fonts, std::string_view name, Bytes bytes,
                                           const FreeTypeOptions& options = {}) {
    GLYPHCACHE_TRY(freetype_detail::validate(bytes));
    return freetype_detail::load(fonts, name, bytes, FileBytes(fonts.allocator()), options);
}
/// A temporary container would be gone before the font is used: call load_freetype_copy.
template <class Temporary, class = std::enable_if_t<!std::is_trivially_destructible_v<Temporary>>>
Result<Font> load_freetype_borrowed(Fonts&, std::string_view, Temporary&&, const FreeTypeOptions& = {}) = delete;

/// The axes, named instances and bitmap strikes of one face of a font file.
inline Result<FontChoices> list_freetype_choices(Bytes bytes, int face = 0, const Allocator& allocator = {}) {
    GLYPHCACHE_TRY(freetype_detail::validate(bytes));
    freetype_detail::Face opened(allocator);
    GLYPHCACHE_TRY(opened.open(bytes, face));
    return opened.choices();
}

} // namespace v0
} // namespace glyphcache

// Assertions on the default font source that several test files share.
#pragma once

#include <doctest/doctest.h>
#include <glyphcache/font/sfnt/sfnt_source.hpp>
#include <glyphcache/glyphcache.hpp>

#include <string>

namespace test {

inline glyphcache::Result<glyphcache::Owned<glyphcache::Source>>
open_source(glyphcache::Bytes bytes, const glyphcache::FontOptions& options = {}) {
    return glyphcache::detail::open_sfnt(bytes, {}, options, {});
}

/// `bytes` must outlive the source.
inline glyphcache::Owned<glyphcache::Source> must_open(glyphcache::Bytes bytes,
                                                       const glyphcache::FontOptions& options = {}) {
    auto source = open_source(bytes, options);
    INFO(std::string(source ? "" : source.error().message()));
    REQUIRE(source.ok());
    return std::move(*source);
}

inline glyphcache::Artwork must_describe(glyphcache::Source& source, glyphcache::GlyphId glyph, float size_px = 32) {
    glyphcache::Artwork artwork;
    const glyphcache::Result<void> described = source.describe(glyph, size_px, artwork);
    INFO(std::string(described ? "" : described.error().message()));
    REQUIRE(described.ok());
    return artwork;
}

template <class T>
void check_error(const glyphcache::Result<T>& result, glyphcache::Errc code, const std::string& words) {
    CAPTURE(words);
    REQUIRE_FALSE(result.ok());
    const std::string message = result.error().message();
    CAPTURE(message);
    CHECK(result.error().code() == code);
    CHECK(message.find(words) != std::string::npos);
}

} // namespace test

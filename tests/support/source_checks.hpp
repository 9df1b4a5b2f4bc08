// Assertions on the default font source that several test files share.
#pragma once

#include "source_comparison.hpp"

#include <doctest/doctest.h>

namespace test {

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

/// Also that FreeType could load each glyph, so that none went uncompared.
inline void check_against_freetype(glyphcache::Bytes bytes, int index = 0, glyphcache::GlyphId glyph_step = 1) {
    const FreeTypeFace face(bytes, index);
    REQUIRE(static_cast<bool>(face));
    const auto source = must_open(bytes, glyphcache::FontOptions().face(index));
    const SourceCounts counts = compare_source(*source, face, glyph_step);
    CAPTURE(counts.first_wrong);
    CHECK(counts.wrong == 0);
    CHECK(counts.glyphs == (source->info().glyph_count + glyph_step - 1) / glyph_step);
    CHECK(counts.characters > 0);
}

} // namespace test

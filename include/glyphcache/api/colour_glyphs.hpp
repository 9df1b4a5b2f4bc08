// The reader of a font's colour glyphs, for a Source of your own that has OpenType tables.
#pragma once

#include "detail/callback.hpp"
#include "source.hpp"

namespace glyphcache {
inline namespace v0 {

/// Reads `COLR` of version 0 and 1 with `CPAL`, as the core's loader does, and leaves the outlines to you.
class ColourGlyphs {
public:
    /// Reads the tables and the variations of `source`, whose tables must outlive the result. `file_bytes` is the
    /// size of the font's file, which sets how much work a glyph may take. A font without colour glyphs is no error.
    static Result<Owned<ColourGlyphs>> open(Source& source, int palette, std::size_t file_bytes,
                                            const Allocator& allocator = {});
    virtual ~ColourGlyphs() = default;

    /// 0 if the font has no such glyphs.
    [[nodiscard]] virtual int palette_count() const = 0;

    /// Fills a blank `artwork`, which has no layers afterwards if the glyph is a plain one. For each shape it calls
    /// `append_outline(GlyphId, bool may_hint, Path&)`, which returns a Result<void>. `may_hint` is false for a shape
    /// that may be transformed.
    virtual Result<void> describe(GlyphId glyph, detail::Callback<Result<void>(GlyphId, bool, Path&)> append_outline,
                                  Artwork& artwork) = 0;
};

} // namespace v0
} // namespace glyphcache

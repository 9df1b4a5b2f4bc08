// Defines what api/colour_glyphs.hpp declares.
#pragma once

#include "../api/colour_glyphs.hpp"
#include "../font/opentype/coordinates.hpp"
#include "../font/sfnt/colr.hpp"
#include "../font/sfnt/colr_deltas.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class TableColourGlyphs final : public ColourGlyphs {
public:
    GLYPHCACHE_COLD Result<void> read(Source& source, int palette, std::size_t file_bytes, const Allocator& allocator) {
        const Reader colr(source.table(make_tag("COLR")));
        budget_ = sfnt::Budget(file_bytes);
        if (!colr.empty() && !source.variations().empty())
            deltas_ =
                make_owned<sfnt::InstancePaintDeltas>(allocator, colr, coordinates_of(source, allocator), allocator);
        return table_.open(colr, Reader(source.table(make_tag("CPAL"))), palette);
    }

    [[nodiscard]] int palette_count() const override { return table_.palette_count(); }

    Result<void> describe(GlyphId glyph, Callback<Result<void>(GlyphId, bool, Path&)> append_outline,
                          Artwork& artwork) override {
        Result<void> outline;
        const auto append = [&](GlyphId shape, bool may_hint, Path& path, sfnt::Budget&) -> sfnt::Fault {
            outline = append_outline(shape, may_hint, path);
            return outline ? nullptr : "one of its outlines is";
        };
        const sfnt::Fault fault = table_.describe(glyph, append, deltas_.get(), budget_, artwork);
        if (!fault) return {};
        artwork.clear();
        GLYPHCACHE_TRY(outline);
        return Error(Errc::damaged_glyph, "glyph %u is damaged: %s", unsigned{glyph}, fault);
    }

private:
    sfnt::ColourTable table_;
    sfnt::Budget budget_;
    Owned<sfnt::PaintDeltas> deltas_;
};

} // namespace detail

GLYPHCACHE_COLD GLYPHCACHE_API Result<Owned<ColourGlyphs>>
ColourGlyphs::open(Source& source, int palette, std::size_t file_bytes, const Allocator& allocator) {
    auto glyphs = make_owned<detail::TableColourGlyphs>(allocator);
    GLYPHCACHE_TRY(glyphs->read(source, palette, file_bytes, allocator));
    return Owned<ColourGlyphs>(std::move(glyphs));
}

} // namespace v0
} // namespace glyphcache

// What came of asking the cache for a picture.
#pragma once

#include "entries.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Fetched {
    enum Outcome : std::uint8_t { hit, made, blank, atlas_full, too_large, over_budget };
    Outcome outcome = blank;
    bool damaged = false; ///< it is the missing glyph, in place of the one asked for
    bool own_colours = false;
    bool takes_text_colour = false; ///< a colour glyph whose picture depends on the request's colour
    EntryId entry = 0;              ///< for `hit` and `made`
};

GLYPHCACHE_COLD inline Error left_out(Fetched::Outcome why, std::size_t glyphs) {
    const bool full = why == Fetched::atlas_full;
    const bool too_large = why == Fetched::too_large;
    return {full        ? Errc::atlas_full
            : too_large ? Errc::glyph_too_large
                        : Errc::over_budget,
            "%zu %s left out: %s", glyphs, glyphs == 1 ? "glyph is" : "glyphs are",
            full        ? "the atlas is full of glyphs that this frame or one in flight needs"
            : too_large ? "larger, with effect and gutter, than any page"
                        : "this frame has rasterised all that its budget allows"};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

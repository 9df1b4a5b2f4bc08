// What came of asking the cache for a picture.
#pragma once

#include "entries.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// What a picture is wanted for.
enum class When : std::uint8_t {
    now,      ///< to be drawn
    if_ready, ///< to be drawn if that takes no painting, job or upload; otherwise it is put off and nothing changes
    admitted, ///< to be drawn, as a layer of a letter that the budget has allowed as a whole
    ahead,    ///< to be prewarmed: there is no budget, and pages may double
};

struct Fetched {
    /// `over_budget` is any picture that is put off: by a budget, or until its job is finished.
    enum Outcome : std::uint8_t { hit, made, blank, atlas_full, too_large, over_budget };
    Outcome outcome = blank;
    bool damaged = false; ///< it is the missing glyph, in place of the one asked for
    bool own_colours = false;
    bool takes_text_colour = false; ///< a colour glyph whose picture depends on the request's colour
    EntryId entry = 0;              ///< for `hit` and `made`
    bool full_of_colours = false;   ///< for `atlas_full`: the tinted mode would help
};

GLYPHCACHE_COLD inline Error left_out(Fetched::Outcome why, std::size_t glyphs, bool full_of_colours = false) {
    Errc code = Errc::over_budget;
    const char* reason = "past this frame's budget, or waiting for a paint job";
    if (why == Fetched::too_large) {
        code = Errc::glyph_too_large;
        reason = "larger, with effect and gutter, than any page";
    } else if (why == Fetched::atlas_full) {
        code = Errc::atlas_full;
        reason = full_of_colours ? "the atlas is full of the same glyphs in several baked colours; "
                                   "ColourMode::tinted keeps one picture for all colours"
                                 : "the atlas is full of glyphs that this frame or one in flight needs";
    }
    return {code, "%zu %s left out: %s", glyphs, glyphs == 1 ? "glyph is" : "glyphs are", reason};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Caches glyphs before they are drawn, and lets pages double to hold them.
#pragma once

#include "cache.hpp"
#include "draw_options.hpp"
#include "rich_text.hpp"

namespace glyphcache {
inline namespace v0 {

/// Caches every picture that the text needs in this style, whatever the budget. While no glyph has been handed out
/// since end_frame, a page with a max_size doubles to hold them. The report's `quads` counts the pictures.
Result<DrawReport> prewarm(Cache& cache, const RichText& text, const Style& style);

/// From `first` up to and including `last`.
struct CodepointRange {
    char32_t first = 0;
    char32_t last = 0;
};

/// The same for each character of the ranges that the font or its fallbacks have, taken alone.
Result<DrawReport> prewarm_ranges(Cache& cache, View<const CodepointRange> ranges, const Style& style);

} // namespace v0
} // namespace glyphcache

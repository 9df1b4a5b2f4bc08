// Caches glyphs before they are drawn, and lets pages double to hold them.
#pragma once

#include "cache.hpp"
#include "codepoint_range.hpp"
#include "draw_options.hpp"
#include "rich_text.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {
struct PrewarmValues {
    int set = 0;
    bool names_set = false;
    bool pins = false;
};
} // namespace detail

/// Sets gather what several calls prewarm. You number them, from 0 and below limits::prewarm_sets. A picture can be in
/// several sets, and all calls that name none share one.
class PrewarmOptions : public detail::Options<PrewarmOptions, detail::PrewarmValues> {
public:
    /// Adds the pictures to a set, whose losses the report's `evicted` counts.
    PrewarmOptions& in_set(int number) { return set(values_, detail::PrewarmValues{number, true, false}); }
    /// The same, and none of the set is evicted until Cache::unpin. Pinned pictures may still move.
    PrewarmOptions& pin(int number) { return set(values_, detail::PrewarmValues{number, true, true}); }
};

/// Caches every picture that the text needs in this style, whatever the budget. While no glyph has been handed out
/// since end_frame, a page with a max_size doubles to hold them. The report's `quads` counts the pictures.
Result<DrawReport> prewarm(Cache& cache, const RichText& text, const Style& style);
Result<DrawReport> prewarm(Cache& cache, const RichText& text, const Style& style, const PrewarmOptions& options);

/// The same for each character of the ranges that the font or its fallbacks have, taken alone.
Result<DrawReport> prewarm_ranges(Cache& cache, View<const CodepointRange> ranges, const Style& style);
Result<DrawReport> prewarm_ranges(Cache& cache, View<const CodepointRange> ranges, const Style& style,
                                  const PrewarmOptions& options);

} // namespace v0
} // namespace glyphcache

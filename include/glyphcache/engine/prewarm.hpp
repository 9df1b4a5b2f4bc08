// Prewarming a text, or ranges of characters.
#pragma once

#include "../api/prewarm.hpp"
#include "../draw/prewarming.hpp"
#include "cache_state.hpp"

namespace glyphcache {
inline namespace v0 {

GLYPHCACHE_API Result<DrawReport> prewarm(Cache& cache, const RichText& text, const Style& style) {
    return prewarm(cache, text, style, {});
}

GLYPHCACHE_API Result<DrawReport> prewarm(Cache& cache, const RichText& text, const Style& style,
                                          const PrewarmOptions& options) {
    const detail::Visit visit(detail::registry_of(cache));
    GLYPHCACHE_TRY(visit);
    detail::FontsState::Scratch scratch(state_of(cache.fonts()));
    GLYPHCACHE_TRY(scratch.lay_out(text, values_of(style)));
    const detail::Easel easel = state_of(cache).easel(detail::registry_of(cache));
    return prewarm_layout(easel.fonts, easel.store, scratch.layout, values_of(options));
}

GLYPHCACHE_API Result<DrawReport> prewarm_ranges(Cache& cache, View<const CodepointRange> ranges, const Style& style) {
    return prewarm_ranges(cache, ranges, style, {});
}

GLYPHCACHE_API Result<DrawReport> prewarm_ranges(Cache& cache, View<const CodepointRange> ranges, const Style& style,
                                                 const PrewarmOptions& options) {
    detail::Vector<bool> wanted(cache.fonts().allocator());
    for (const CodepointRange& range : ranges) {
        GLYPHCACHE_TRY(detail::validate_range(range));
        wanted.resize(detail::greater<std::size_t>(wanted.size(), range.last + 1));
        std::memset(&wanted[range.first], 1, range.last - range.first + 1);
    }
    detail::Vector<char32_t> text(cache.fonts().allocator());
    for (char32_t codepoint = 0; codepoint < wanted.size(); ++codepoint) {
        if (!wanted[codepoint] || detail::is_surrogate(codepoint)) continue;
        const Result<FontGlyph> found = cache.fonts().resolve(style.font(), codepoint);
        GLYPHCACHE_TRY(found);
        if (found->glyph == 0) continue;
        text.push_back(codepoint);
        text.push_back('\n');
    }
    return prewarm(cache, TextView(text.data(), text.size()),
                   Style(style).max_lines(0).underline(false).strike_through(false), options);
}

} // namespace v0
} // namespace glyphcache

// Caches glyphs before they are drawn, and lets pages double to hold them.
#pragma once

#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {

/// From `first` up to and including `last`.
struct CodepointRange {
    char32_t first = 0;
    char32_t last = 0;
};

namespace detail {

/// Gathers each picture once, and then caches the tallest first, which packs tightest.
class Prewarming final : public MarkSink {
public:
    explicit Prewarming(Cache& cache)
        : fonts_(registry_of(cache.fonts())), store_(store_of(cache)), requests_(fonts_.allocator()),
          order_(fonts_.allocator()), seen_(fonts_.allocator(), limits::cached_glyphs) {}
    Prewarming(const Prewarming&) = delete;
    Prewarming& operator=(const Prewarming&) = delete;

    /// Every layer and subpixel phase of each glyph of the layout.
    Result<DrawReport> run(const Layout& layout) {
        store_.follow(fonts_);
        GLYPHCACHE_TRY(store_.require_page());
        const DrawValues everything;
        GLYPHCACHE_TRY(MarkWalk(fonts_, layout, store_.target(), {}, everything).run(*this));
        Vector<Ranked> spare(fonts_.allocator());
        sort_by_rank(order_, spare);

        DrawReport report;
        for (; !order_.empty(); order_.pop_back()) {
            const Fetched fetched = store_.fetch_ahead(fonts_, requests_[order_.back().index]);
            store_.count(fetched);
            tally(fetched, report);
            report.quads += fetched.entry != 0;
        }
        return report;
    }

    void begin_style(int phases) override { phases_ = greater(phases, 1); }

    bool add(const Mark& mark) override {
        Request request = mark.request;
        for (int phase = 0; phase < (request.is_bar() ? 1 : phases_); ++phase) {
            request = request.at_phase(static_cast<double>(phase) / phases_);
            if (seen_.find(request.hash() >> 1)) continue;
            seen_.insert(request.hash() >> 1, true);
            order_.push_back({static_cast<std::uint32_t>(greater(store_.rect_of(fonts_, request).height, 0)),
                              static_cast<std::uint32_t>(requests_.size())});
            requests_.push_back(request);
        }
        return true;
    }

private:
    Registry& fonts_;
    Store& store_;
    Vector<Request> requests_;
    Vector<Ranked> order_;
    Memo<bool> seen_;
    int phases_ = 1;
};

} // namespace detail

/// Caches every picture that the text needs in this style, whatever the budget. While no glyph has been handed out
/// since end_frame, a page with a max_size doubles to hold them. The report's `quads` counts the pictures.
inline Result<DrawReport> prewarm(Cache& cache, const RichText& text, const Style& style) {
    detail::Registry& fonts = registry_of(cache.fonts());
    const detail::Registry::Visit visit(fonts);
    GLYPHCACHE_TRY(visit);
    detail::Typesetter& typesetter = detail::Typesetter::of(fonts);
    GLYPHCACHE_TRY(typesetter.lay_out(fonts, text, values_of(style), typesetter.scratch));
    return detail::Prewarming(cache).run(typesetter.scratch);
}

/// The same for each character of the ranges that the font or its fallbacks have, taken alone.
inline Result<DrawReport> prewarm_ranges(Cache& cache, View<const CodepointRange> ranges, const Style& style) {
    detail::Vector<bool> wanted(cache.fonts().allocator());
    for (const CodepointRange& range : ranges) {
        if (range.first > range.last || range.last > detail::last_codepoint) {
            return Error(Errc::invalid_value, "U+%04X to U+%04X is no range of codepoints",
                         static_cast<unsigned>(range.first), static_cast<unsigned>(range.last));
        }
        wanted.resize(detail::greater<std::size_t>(wanted.size(), range.last + 1));
        std::memset(&wanted[range.first], 1, range.last - range.first + 1);
    }

    detail::Vector<char32_t> text(cache.fonts().allocator());
    for (char32_t codepoint = 0; codepoint < wanted.size(); ++codepoint) {
        if (!wanted[codepoint] || detail::is_surrogate(codepoint)) continue;
        const Result<FontGlyph> found = cache.fonts().resolve(values_of(style).font, codepoint);
        GLYPHCACHE_TRY(found);
        if (found->glyph == 0) continue;
        text.push_back(codepoint);
        text.push_back('\n');
    }
    return prewarm(cache, TextView(text.data(), text.size()),
                   Style(style).max_lines(0).underline(false).strike_through(false));
}

} // namespace v0
} // namespace glyphcache

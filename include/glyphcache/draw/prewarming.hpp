// Caches the pictures of a layout before it is drawn.
#pragma once

#include "../api/prewarm.hpp"
#include "../core/sort.hpp"
#include "emitter.hpp"
#include "stamper.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Gathers every layer and subpixel phase of each glyph once, and then caches the tallest first, which packs tightest.
/// For jobs it keeps the text's order instead: then it reads no glyph, and a job reads each once for all its layers.
inline Result<DrawReport> prewarm_layout(Registry& fonts, Store& store, const Layout& layout, PrewarmValues options) {
    if (options.names_set) GLYPHCACHE_TRY(validate_set(options.set));
    GLYPHCACHE_TRY(store.require_page());
    Vector<Request> requests(fonts.allocator());
    Vector<Ranked> order(fonts.allocator());
    Memo<bool> seen(fonts.allocator(), limits::cached_glyphs);
    const auto gather = [&](const Stamp& stamp) {
        if (seen.find(stamp.request.hash() >> 1)) return;
        seen.insert(stamp.request.hash() >> 1, true);
        const std::size_t rank = store.uses_jobs()
                                     ? layout.items.size() - stamp.item
                                     : static_cast<std::size_t>(greater(store.rect_of(fonts, stamp.request).height, 0));
        order.push_back({static_cast<std::uint32_t>(rank), static_cast<std::uint32_t>(requests.size())});
        requests.push_back(stamp.request);
    };
    GLYPHCACHE_TRY(layout.has_fields() ? field_kernels_of(layout)->fields->stamp(fonts, store, layout, gather)
                                       : Stamper::walk(fonts, layout, store.target(), Stamper::Phases::all, gather));

    Vector<Ranked> spare(fonts.allocator());
    sort_by_rank(order, spare);
    const int set = options.names_set ? options.set : unnamed_set;
    if (options.pins) store.prewarm_sets().pin(set);
    DrawReport report;
    for (; !order.empty(); order.pop_back()) {
        const Fetched fetched = store.fetch_ahead(fonts, requests[order.back().index], bit_of_set(set));
        store.count(fetched);
        tally(fetched, report);
        report.quads += fetched.entry != 0;
    }
    report.evicted = store.prewarm_sets().take_evicted(set);
    return report;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

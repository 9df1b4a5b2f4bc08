// The report that --json prints.
#pragma once

#include "content.hpp"

#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>

/// Its numbers are floats, and so print with the fewest digits that read back as the library's own.
using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

/// Glyphs are printed one at a time, since a long text's would take far more memory as one document.
inline void print_report(const gc::Cache& cache, const FontChain& chain, const Content& content,
                         const gc::TextLayout& layout, gc::Box frame, std::size_t dropped) {
    const gc::TextMetrics& metrics = layout.metrics();
    const Json origin = {static_cast<std::int64_t>(-frame.left), static_cast<std::int64_t>(-frame.top)};
    std::printf("{\"width\":%s,\"height\":%s,\"lines\":%zu,\"origin\":%s,", Json(metrics.width).dump().c_str(),
                Json(metrics.height).dump().c_str(), metrics.lines, origin.dump().c_str());
    if (const gc::FittedText* fitted = content.fitted()) {
        std::printf("\"size\":%s,\"overflows\":%s,", Json(fitted->style().size()).dump().c_str(),
                    Json(fitted->overflows()).dump().c_str());
    }
    std::fputs("\n \"glyphs\":[", stdout);

    Json entry;
    layout.for_each_glyph(cache.fonts(), [&](const gc::PlacedGlyph& glyph) {
        const char* separator = entry.is_null() ? "" : ",";
        entry["byte"] = content.source_offset(glyph.offset);
        entry["font"] = chain.index_of(glyph.font);
        entry["glyph"] = glyph.glyph;
        entry["x"] = glyph.position.x;
        entry["y"] = glyph.position.y;
        std::printf("%s\n  %s", separator, entry.dump().c_str());
    });

    const gc::Statistics counts = cache.statistics();
    const Json stats = {{"rasterised", counts.rasterised},
                        {"evicted", counts.evicted},
                        {"dropped", dropped},
                        {"uploads", counts.uploads}};
    std::printf("],\n \"stats\":%s}\n", stats.dump().c_str());
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw std::runtime_error(std::string("cannot write the report: ") + std::strerror(errno));
}

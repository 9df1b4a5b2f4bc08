// What must hold for every text. Each function names the first property that is broken, or returns "".
#pragma once

#include <glyphcache/core/unicode.hpp>

#include "text_cases.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace test {

inline bool same_metrics(const gc::TextMetrics& a, const gc::TextMetrics& b) {
    return std::tie(a.width, a.height, a.lines, a.box, a.baseline, a.truncated, a.word_broken) ==
           std::tie(b.width, b.height, b.lines, b.box, b.baseline, b.truncated, b.word_broken);
}

inline bool same_quad(const gc::Quad& a, const gc::Quad& b) {
    return std::tie(a.page, a.format, a.texture_size, a.box, a.uv, a.colour) ==
           std::tie(b.page, b.format, b.texture_size, b.box, b.uv, b.colour);
}

/// A callable sink.
struct Quads {
    Quads() = default;
    explicit Quads(const gc::AnyBatch& batch) { batch.for_each_quad(*this); }
    void operator()(const gc::Quad& quad) { all.push_back(quad); }

    bool operator==(const Quads& other) const {
        return std::equal(all.begin(), all.end(), other.all.begin(), other.all.end(), same_quad);
    }
    /// The same quads, with any two that overlap on one page in the same order. A batch moves others to join its runs.
    [[nodiscard]] bool paints_like(Quads other) const {
        for (const gc::Quad& quad : all) {
            const auto stops = [&](const gc::Quad& each) {
                return same_quad(each, quad) || (each.page == quad.page && !intersection(each.box, quad.box).empty());
            };
            const auto found = std::find_if(other.all.begin(), other.all.end(), stops);
            if (found == other.all.end() || !same_quad(*found, quad)) return false;
            other.all.erase(found);
        }
        return other.all.empty();
    }
    [[nodiscard]] bool has(gc::Box box) const {
        return std::any_of(all.begin(), all.end(), [&](const gc::Quad& quad) { return quad.box == box; });
    }
    [[nodiscard]] gc::Box bounds() const {
        gc::Box box;
        for (const gc::Quad& quad : all) box = enclosing(box, quad.box);
        return box;
    }

    std::vector<gc::Quad> all;
};

inline std::u32string decoded(gc::TextView text, std::size_t begin, std::size_t end) {
    std::u32string codepoints;
    while (begin < end) codepoints += text.next(begin);
    return codepoints;
}

inline std::string tiling_fault(const TextCase& sample, const gc::TextLayout& layout) {
    const std::u32string line_ends = U"\n\v\f\r\u0085\u2028\u2029";
    std::size_t reached = 0;
    for (std::size_t index = 0; index < layout.metrics().lines; ++index) {
        const gc::TextLine line = layout.line(index);
        if (line.begin < reached || line.end < line.begin || line.end > sample.text.size()) return "lines are in order";
        const std::u32string gap = decoded(sample.text, reached, line.begin);
        const bool is_line_end = gap == U"\r\n" || (gap.size() == 1 && line_ends.find(gap[0]) < line_ends.size());
        if (!gap.empty() && (index == 0 || !is_line_end)) return "only a line end lies between lines";
        if (gap.empty() && index != 0 && layout.line(index - 1).begin == line.begin) return "no wrapped line is empty";
        if (decoded(sample.text, line.begin, line.end).find_first_of(line_ends) != std::u32string::npos)
            return "no line holds a line end";
        reached = line.end;
    }
    if (sample.max_lines == 0) return reached == sample.text.size() ? "" : "lines reach the end of the text";
    return layout.metrics().lines <= static_cast<std::size_t>(sample.max_lines) ? "" : "the line limit holds";
}

/// Whether all its glyphs are of one cluster, but for spaces that hang and a hyphen that letter spacing pulls in.
inline bool is_one_cluster(const gc::Fonts& fonts, const TextCase& sample, const gc::TextLayout& layout,
                           std::size_t line) {
    std::vector<std::size_t> offsets;
    layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) {
        std::size_t at = glyph.offset;
        const bool is_ellipsis = at == layout.line(line).end;
        const char32_t codepoint = is_ellipsis || glyph.line != line ? U'.' : sample.text.next(at);
        const bool fits = glyph.position.x + glyph.advance - layout.line(line).box.left <= sample.wrap;
        const bool is_spared = gc::detail::properties_of(codepoint).space() || (codepoint == 0xAD && fits);
        if (glyph.line == line && (offsets.empty() || !is_spared)) offsets.push_back(glyph.offset);
    });
    return !offsets.empty() && (offsets.back() == offsets[0] || offsets.back() < layout.next_offset(offsets[0]));
}

inline std::string wrapping_fault(gc::Fonts& fonts, const TextCase& sample, const gc::TextLayout& layout) {
    const gc::TextMetrics metrics = layout.metrics();
    const bool overflows = sample.wrap > 0 && metrics.width > sample.wrap;
    for (std::size_t line = 0; overflows && line < metrics.lines; ++line) {
        if (layout.line(line).box.width() > sample.wrap * 1.0001F + 0.01F &&
            !is_one_cluster(fonts, sample, layout, line))
            return "no line is wider than the wrap, unless it is one cluster";
    }
    if (overflows || metrics.width == 0) return "";
    gc::TextLayout again;
    if (!again.lay_out(fonts, sample.rich(), gc::Style(sample.style).wrap(metrics.width))) return "";
    bool same = again.metrics().lines == metrics.lines && again.metrics().width == metrics.width;
    for (std::size_t line = 0; same && line < metrics.lines; ++line)
        same = again.line(line).end == layout.line(line).end;
    return same ? "" : "wrapping again at the measured width gives the same lines";
}

inline std::string editing_fault(const TextCase& sample, const gc::TextLayout& layout) {
    const std::size_t end = layout.line(layout.metrics().lines - 1).end;
    std::size_t clusters = 0;
    for (std::size_t offset = 0; offset != end; ++clusters) {
        const std::size_t next = layout.next_offset(offset);
        if (next <= offset || next > end) return "the next offset is further on";
        if (layout.previous_offset(next) != offset) return "the previous offset undoes the next";
        const gc::Caret caret = layout.caret(offset);
        if (layout.caret(next - 1).top != caret.top) return "an offset inside a cluster stands for its start";
        const gc::Caret found = layout.caret(layout.offset_at({caret.top.x, caret.top.y + caret.height / 2}));
        const bool is_precise = std::fabs(caret.top.x) + std::fabs(caret.top.y) < 1e4F && !sample.lines_overlap;
        if (is_precise && (found.line != caret.line || std::fabs(found.top.x - caret.top.x) > 0.01F))
            return "a caret's place leads back to it";
        offset = next;
    }
    if (!layout.metrics().truncated && clusters != layout.cluster_count()) return "carets stop at every cluster";
    if (layout.offset_at(sample.probe) > end) return "every point has an offset in the text";
    std::size_t rectangles = 0;
    layout.for_each_rectangle(sample.reveal, ~std::size_t{0}, [&](gc::Box) { ++rectangles; });
    return rectangles <= layout.metrics().lines ? "" : "a range has at most one rectangle a line";
}

inline std::string layout_fault(gc::Fonts& fonts, const TextCase& sample) {
    gc::TextLayout layout;
    const gc::Result<gc::TextMetrics> measured = gc::measure(fonts, sample.rich(), sample.style);
    if (layout.lay_out(fonts, sample.rich(), sample.style).ok() != measured.ok()) return "both refuse, or neither";
    if (!measured) return "";
    if (!same_metrics(*measured, layout.metrics())) return "measuring agrees with laying out";
    std::string fault = tiling_fault(sample, layout);
    if (fault.empty()) fault = wrapping_fault(fonts, sample, layout);
    return fault.empty() ? editing_fault(sample, layout) : fault;
}

/// Whether immediate, laid-out, retained and cached drawing all give `expected`.
inline bool all_ways_draw(gc::Cache& cache, const TextCase& sample, const gc::DrawOptions& options,
                          const Quads& expected) {
    gc::Text text(sample.rich(), sample.style);
    for (int time = 0; time < 2; ++time) {
        gc::Batch immediate;
        gc::TriangleBatch cached;
        Quads laid_out;
        const bool drawn = gc::draw(cache, immediate, sample.rich(), sample.origin, sample.style, options) &&
                           gc::draw_cached(cache, cached, sample.rich(), sample.origin, sample.style, options) &&
                           text.update(cache, sample.origin, options) &&
                           gc::draw(cache, laid_out, text.layout(), sample.origin, options);
        if (!drawn) return false;
        for (const Quads& way : {Quads(immediate), Quads(cached), Quads(text.batch()), laid_out}) {
            if (!expected.paints_like(way)) return false;
        }
    }
    return true;
}

/// Tries the box's centre, and a point near each corner.
inline bool lies_under(gc::Box box, const std::vector<gc::Box>& occluders) {
    for (const gc::Point part :
         {gc::Point{0.5F, 0.5F}, {0.01F, 0.01F}, {0.99F, 0.01F}, {0.01F, 0.99F}, {0.99F, 0.99F}}) {
        const float x = std::min(box.left + part.x * box.width(), box.right);
        const float y = std::min(box.top + part.y * box.height(), box.bottom);
        const auto holds = [&](gc::Box o) { return o.left <= x && x <= o.right && o.top <= y && y <= o.bottom; };
        if (std::none_of(occluders.begin(), occluders.end(), holds)) return false;
    }
    return true;
}

inline std::string culling_fault(gc::Cache& cache, const TextCase& sample, const Quads& whole) {
    const auto options = gc::DrawOptions().clip(sample.clip).occluders(sample.occluders);
    Quads culled;
    if (!gc::draw(cache, culled, sample.rich(), sample.origin, sample.style, options)) return "";
    Quads trimmed = whole;
    for (gc::Quad& quad : trimmed.all) {
        quad.box = intersection(quad.box, sample.clip);
        if (!quad.box.empty() && !culled.has(quad.box) && !lies_under(quad.box, sample.occluders))
            return "culling keeps every quad that can be seen";
    }
    for (const gc::Quad& quad : culled.all) {
        if (!trimmed.has(quad.box)) return "culling only trims quads to the clip";
    }
    return all_ways_draw(cache, sample, options, culled) ? "" : "all ways of drawing cull alike";
}

/// Only a text that the atlas holds whole is compared.
inline std::string drawing_fault(gc::Cache& cache, const TextCase& sample) {
    Quads whole;
    const gc::Result<gc::DrawReport> report =
        gc::draw(cache, whole, sample.rich(), sample.origin, sample.style, gc::DrawOptions().reveal(1U << 30));
    if (!report) return whole.all.empty() ? "" : "an error draws nothing";
    if (report->quads != whole.all.size()) return "the report counts the quads";
    if (!report->complete()) return "";
    if (!all_ways_draw(cache, sample, {}, whole)) return "all ways of drawing agree";

    Quads part;
    if (!gc::draw(cache, part, sample.rich(), sample.origin, sample.style, gc::DrawOptions().reveal(sample.reveal)))
        return "a part can be drawn if the whole can";
    for (const gc::Quad& quad : part.all) {
        if (!sample.has_bars && !whole.has(quad.box)) return "revealing never reflows";
    }
    return culling_fault(cache, sample, whole);
}

} // namespace test

// The plain values of glyphcache.h, to and from C++.
#pragma once

#include <glyphcache/glyphcache.h>
#include <glyphcache/glyphcache.hpp>

namespace glyphcache::c_detail {

// These cross as they are, by a cast.
template <class Enum> constexpr bool is_same(int c, Enum cpp) { return c == static_cast<int>(cpp); }
static_assert(is_same(GLYPHCACHE_INVALID_VALUE, Errc::invalid_value) &&
              is_same(GLYPHCACHE_BACKEND_FAILED, Errc::backend_failed));
static_assert(is_same(GLYPHCACHE_RGBA8, PixelFormat::rgba8) &&
              is_same(GLYPHCACHE_BGRA8_PREMULTIPLIED, PixelFormat::bgra8_premultiplied));
static_assert(is_same(GLYPHCACHE_TINTED, ColourMode::tinted) && is_same(GLYPHCACHE_ALIGN_JUSTIFY, Align::justify) &&
              is_same(GLYPHCACHE_ANCHOR_BOTTOM, Anchor::bottom));
static_assert(is_same(GLYPHCACHE_BRACKETS_SQUARE, Brackets::square));
static_assert(sizeof(glyphcache_vertex) == sizeof(Vertex) && offsetof(glyphcache_vertex, uv) == offsetof(Vertex, uv) &&
              offsetof(glyphcache_vertex, colour) == offsetof(Vertex, colour));
static_assert(sizeof(glyphcache_font) == sizeof(Font) && std::is_trivially_copyable_v<Font>);

inline Result<void> require(const void* pointer, const char* what) {
    if (!pointer) return Error(Errc::invalid_value, "%s is null", what);
    return {};
}

/// C++ keeps a choice in one byte, so 256 would pass there for 0.
inline Result<void> validate_choice(const char* what, int value, int last) {
    if (value < 0 || value > last)
        return Error(Errc::invalid_value, "%s is %d, and must be from 0 to %d", what, value, last);
    return {};
}

inline Colour to_cpp(glyphcache_colour c) { return {c.r, c.g, c.b, c.a}; }
inline Point to_cpp(glyphcache_point p) { return {p.x, p.y}; }
inline Box to_cpp(glyphcache_box b) { return {b.left, b.top, b.right, b.bottom}; }
inline Rect to_cpp(glyphcache_rect r) { return {r.x, r.y, r.width, r.height}; }
inline Font to_cpp(glyphcache_font handle) {
    Font font;
    std::memcpy(static_cast<void*>(&font), &handle, sizeof font);
    return font;
}

inline float to_c(float value) { return value; }
inline PageId to_c(PageId page) { return page; }
inline glyphcache_font to_c(Font font) { return detail::bit_cast<glyphcache_font>(font); }
inline glyphcache_colour to_c(Colour c) { return {c.r, c.g, c.b, c.a}; }
inline glyphcache_box to_c(Box b) { return {b.left, b.top, b.right, b.bottom}; }
inline glyphcache_rect to_c(Rect r) { return {r.x, r.y, r.width, r.height}; }

/// Of a Quad, a Run or an Upload.
template <class OnPage> glyphcache_texture texture_of(const OnPage& on) {
    return {on.page, static_cast<std::int32_t>(on.format), on.texture_size.width, on.texture_size.height};
}

inline glyphcache_run to_c(const Run& run) { return {texture_of(run), run.first_index(), run.index_count()}; }
inline glyphcache_upload to_c(const Upload& u) {
    return {texture_of(u), to_c(u.rect), u.pixels, u.pitch, u.generation};
}
inline glyphcache_glyph to_c(const Glyph& g) {
    return {texture_of(g.quad), to_c(g.rect), to_c(g.quad.box), to_c(g.quad.uv), to_c(g.quad.colour), g.advance};
}
inline glyphcache_draw_report to_c(const DrawReport& r) { return {r.quads, r.dropped, r.deferred, r.damaged}; }
inline glyphcache_font_metrics to_c(const FontMetrics& m) {
    return {m.ascent, m.descent, m.line_gap, m.cap_height, m.x_height};
}
inline glyphcache_text_metrics to_c(const TextMetrics& m) {
    return {m.width, m.height, to_c(m.box), m.baseline, static_cast<std::uint32_t>(m.lines), m.truncated};
}
inline glyphcache_statistics to_c(const Statistics& s) {
    const auto pages = static_cast<std::uint32_t>(s.pages);
    return {s.hits, s.misses, s.rasterised, s.evicted, s.dropped, s.glyphs, pages, s.occupancy};
}

/// Hands a result's value to C, unless `out` is null.
template <class T, class Out> Result<void> deliver(const Result<T>& result, Out* out) {
    GLYPHCACHE_TRY(result);
    if (out) *out = to_c(*result);
    return {};
}

} // namespace glyphcache::c_detail

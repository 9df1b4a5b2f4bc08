// How users describe a texture of theirs, and how its pixels are handed to them.
#pragma once

#include "detail/options.hpp"
#include "image.hpp"

namespace glyphcache {
inline namespace v0 {

/// Pages are numbered from 0 in the order in which they come to be, so an id can index an array of textures.
using PageId = std::uint32_t;

namespace detail {
struct PageValues {
    Size size;
    Rect region;
    Size largest;
    PixelFormat format = PixelFormat::rgba8;
    int gutter = 1;
    int most_pages = 1;
    bool holds_fields = false;
};
struct FlushValues {
    int row_alignment = 1;
    bool whole_region = false;
};
} // namespace detail

/// Describes a texture of yours. The cache never holds the texture itself.
class Page : public detail::Options<Page, detail::PageValues> {
public:
    Page(int width, int height) { values_ = {{width, height}, {0, 0, width, height}, {width, height}}; }

    /// Straight RGBA8 by default.
    Page& format(PixelFormat value) { return set(values_.format, value); }
    /// Makes it hold distance fields and nothing else: SDFs if its format has one byte a texel, and otherwise MTSDFs.
    /// Its texture needs linear filtering, and no sRGB format.
    Page& field(bool on = true) { return set(values_.holds_fields, on); }
    /// The part that the cache may use; all of it by default. No upload touches a texel outside it.
    Page& region(Rect value) { return set(values_.region, value); }
    /// The cleared texels on each side of every glyph; 1 by default.
    Page& gutter(int texels) { return set(values_.gutter, texels); }
    /// Lets the cache add pages like this one before it evicts, until there are `count` with this one.
    Page& max_pages(int count) { return set(values_.most_pages, count); }
    /// Lets prewarm double the page's sides up to this size. Not for a page with a region.
    Page& max_size(int width, int height) { return set(values_.largest, {width, height}); }
};

/// The shape in which your graphics API wants its uploads. By default rows are tight, and only what changed is sent.
class FlushOptions : public detail::Options<FlushOptions, detail::FlushValues> {
public:
    /// Makes the pitch a multiple of `bytes`, such as 4 or 256.
    FlushOptions& row_alignment(int bytes) { return set(values_.row_alignment, bytes); }
    /// Sends a changed page's whole region, in one piece.
    FlushOptions& whole_region(bool on = true) { return set(values_.whole_region, on); }
};

/// Texels to copy into one of your textures. `pixels` is valid only during the callback.
struct Upload {
    PageId page = 0;
    Rect rect;                            ///< in the whole texture
    const std::uint8_t* pixels = nullptr; ///< the rectangle's first texel; there are `pitch * rect.height` bytes
    std::size_t pitch = 0;
    PixelFormat format = PixelFormat::rgba8;
    Size texture_size;
    /// Never 0. It changes when the texture may need making: the page is new, doubled or invalidated. All of the
    /// page's content then follows.
    std::uint32_t generation = 0;
    bool holds_fields = false; ///< it is a Page::field, whose texels are distances and never premultiplied

    [[nodiscard]] ImageView image() const { return {pixels, rect.width, rect.height, pitch, format}; }
};

struct FlushReport {
    std::size_t uploads = 0; ///< that the callback took
    std::size_t bytes = 0;
    std::size_t failed = 0; ///< refused, and still queued
    Errc reason = {};       ///< unless complete(): backend_failed, or invalid_value for the options, or reentered

    /// Until a flush is complete, quads may show stale texels.
    [[nodiscard]] bool complete() const { return reason == Errc{}; }
};

/// The CPU copy of a page. `pixels` covers the region alone, and lasts until the page is doubled.
struct PageContents {
    ImageView pixels;
    Rect region;
    Size texture_size;
    std::uint32_t generation = 0;
};

} // namespace v0
} // namespace glyphcache

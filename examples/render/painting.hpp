// Sizes the picture and the page, and draws a layout through them.
#pragma once

#include "../common/picture.hpp"
#include "../common/workers.hpp"
#include "settings.hpp"

#include <glyphcache/backends/software.hpp>

#include <cmath>

/// The longest side that libpng reads by default.
constexpr float longest_picture_side = 1000000;

/// The box around a box that has been transformed.
inline gc::Box transformed(gc::Box box, const gc::Transform& transform) {
    const gc::Point first = transform({box.left, box.top});
    gc::Box around{first.x, first.y, first.x, first.y};
    for (const gc::Point corner : {gc::Point{box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}}) {
        const gc::Point at = transform(corner);
        around = {std::min(around.left, at.x), std::min(around.top, at.y), std::max(around.right, at.x),
                  std::max(around.bottom, at.y)};
    }
    return around;
}

/// Where the picture lies, in whole device pixels from the text's origin: around the ink, the lines and the origin.
inline gc::Box frame_around(gc::Box ink, gc::Box lines, const Settings& settings) {
    lines.right = std::max(lines.right, settings.aligned_width);
    if (settings.transform) {
        // Glyphs no longer snap to pixels, and their edges are filtered.
        const auto widened = [&](gc::Box box, float pixels) {
            const float by = pixels / settings.scale;
            return gc::Box{box.left - by, box.top - by, box.right + by, box.bottom + by};
        };
        if (!ink.empty() && settings.zoom > 0)
            ink = widened(transformed(widened(ink, 1), *settings.transform), 2);
        else
            ink = {};
        lines = transformed(lines, *settings.transform);
    }
    const auto low = [&](float of_ink, float of_lines) {
        return std::min({std::round(of_ink * settings.scale), std::floor(of_lines * settings.scale), 0.0F});
    };
    const auto high = [&](float of_ink, float of_lines) { return -low(-of_ink, -of_lines); };
    gc::Box frame{low(ink.left, lines.left), low(ink.top, lines.top), high(ink.right, lines.right),
                  high(ink.bottom, lines.bottom)};
    frame.right = std::max(frame.right, frame.left + 1);
    frame.bottom = std::max(frame.bottom, frame.top + 1);
    return frame;
}

inline gc::Size picture_size(gc::Box frame) {
    const double width = frame.width();
    const double height = frame.height();
    if (std::max(width, height) > longest_picture_side || width * height > gc::limits::image_pixels) {
        const gc::Error error(gc::Errc::limit_exceeded,
                              "a picture of %.0fx%.0f pixels is past the limit of %.0f a side and %zu in all", width,
                              height, double{longest_picture_side}, gc::limits::image_pixels);
        throw std::runtime_error(error.message());
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

/// No glyph is larger than its font's bounds with the effects, nor than the ink of the whole text.
inline gc::Size page_for_any_glyph(const gc::Fonts& fonts, const std::vector<gc::Font>& chain, gc::Box ink,
                                   const Settings& settings) {
    float ems = 4; // a font need not state bounds that lie within 2 em of the pen
    for (const gc::Font font : chain) {
        const gc::FontInfo info = or_throw(fonts.info(font));
        ems = std::max(ems, std::max(info.bounds.width(), info.bounds.height()) / info.units_per_em);
    }
    const auto side = [&](float of_ink) {
        constexpr float gutter_and_rounding = 16;
        const float glyph = std::min(of_ink, ems * settings.size + 2 * settings.effect_reach) * settings.scale;
        // The pictures of a zoom grow until their em is a quarter of the page's side.
        const float zoomed_em = std::min(settings.size * settings.scale * settings.zoom, gc::limits::zoomed_em);
        const float larger = std::max(1.1F * zoomed_em / (settings.size * settings.scale), 1.0F);
        const float zoomed = settings.zoom > 1 ? std::max(glyph * larger, 4.4F * zoomed_em) : 0;
        return static_cast<int>(
            std::clamp(std::max(glyph, zoomed) + gutter_and_rounding, 1024.0F, float{gc::limits::page_side}));
    };
    const gc::Size page{side(ink.width()), side(ink.height())};
    const auto largest_square = static_cast<int>(std::sqrt(gc::limits::image_pixels));
    const bool is_allowed = page.width * page.height <= static_cast<int>(gc::limits::image_pixels);
    return is_allowed ? page : gc::Size{largest_square, largest_square};
}

/// Caches the layout's pictures until the page is full. Drawing paints any others itself.
inline void paint_on_threads(gc::Cache& cache, const gc::TextLayout& layout, const Settings& settings) {
    const unsigned threads = settings.threads;
    cache.use_jobs();
    gc::FieldBatch unseen; // which takes any style
    or_throw(gc::draw(cache, unseen, layout, {}, settings.draw_options()));
    cache.use_jobs(false);
    Workers workers(threads);
    do workers.feed(cache, std::size_t{2} * threads);
    while (workers.wait() && workers.collect(cache) == 0);
    cache.gpu_finished();
}

/// Draws in as many passes as the page needs, and adds their reports up.
template <class BatchType, class ShowFn>
gc::DrawReport repeat_passes(gc::Cache& cache, gc::SoftwareBackend& backend, const gc::TextLayout& layout,
                             gc::Point origin, gc::DrawOptions options, ShowFn show) {
    BatchType batch;
    gc::DrawReport total;
    for (total.cursor = {}; !total.cursor.done();) {
        batch.clear();
        const gc::DrawReport pass = or_throw(gc::draw(cache, batch, layout, origin, options.from(total.cursor)));
        if (!backend.flush(cache).complete()) throw std::runtime_error("the page could not be uploaded");
        show(batch);
        cache.gpu_finished();
        total.dropped += pass.dropped;
        total.too_large += pass.too_large;
        total.damaged += pass.damaged;
        total.cursor = pass.cursor;
    }
    cache.end_frame();
    return total;
}

/// For text that is transformed or drawn from fields, whose quads are filtered as a GPU would.
template <class BatchType>
gc::DrawReport draw_filtered(gc::Cache& cache, gc::SoftwareBackend& backend, const gc::TextLayout& layout,
                             gc::Box frame, gc::MutableImageView picture, const gc::DrawOptions& options) {
    const gc::Point origin{-frame.left / cache.scale(), -frame.top / cache.scale()};
    backend.set_scale(cache.scale());
    return repeat_passes<BatchType>(cache, backend, layout, origin, options,
                                    [&](const BatchType& batch) { backend.draw(picture, batch); });
}

/// With no picture, it only fills the page.
inline gc::DrawReport draw_in_passes(gc::Cache& cache, gc::SoftwareBackend& backend, const gc::TextLayout& layout,
                                     gc::Box frame, gc::MutableImageView picture) {
    const float scale = cache.scale();
    const auto blit = [&](gc::Quad quad) {
        // Whole texels and whole pixels, so that no rounding depends on the scale or on the page's size.
        quad.box = {std::round(quad.box.left * scale) - frame.left, std::round(quad.box.top * scale) - frame.top,
                    std::round(quad.box.right * scale) - frame.left, std::round(quad.box.bottom * scale) - frame.top};
        backend.draw(picture, quad);
    };
    backend.set_filter(gc::Filter::nearest);

    return repeat_passes<gc::Batch>(cache, backend, layout, {}, {}, [&](const gc::Batch& batch) {
        if (!picture.empty()) batch.for_each_quad(blit);
    });
}

/// A page that has had no upload is blank.
inline void save_page(const std::string& path, gc::MutableImageView texture, gc::Size size, gc::PixelFormat format) {
    gc::Image blank;
    if (texture.empty()) {
        or_throw(blank.reset(size, format));
        texture = blank.view();
    }
    for (int y = 0; y < texture.height && gc::is_bgra(format); ++y) {
        for (int x = 0; x < texture.width; ++x) std::swap(texture.at(x, y)[0], texture.at(x, y)[2]);
    }
    save_png(path, texture);
}

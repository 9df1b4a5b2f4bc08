// What every consumer does: draw a word in DejaVu Sans, and check that it came out.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <cstdio>

/// Static, so that each file of a program compiles the library for itself.
static inline bool draws_word(glyphcache::TextView font_path) {
    namespace gc = glyphcache;
    gc::Cache cache;
    const auto font = cache.fonts().load_file("ui", font_path);
    if (!font) {
        std::fprintf(stderr, "%s\n", font.error().message());
        return false;
    }
    if (!cache.add_page(gc::Page(256, 256).format(gc::PixelFormat::a8))) return false;

    gc::Batch batch;
    (void)gc::draw(cache, batch, "Hill", {0, 0}, gc::Style(*font, 64));
    double ink = 0;
    const auto sent = cache.flush([&](const gc::Upload& upload) {
        const std::size_t bytes = upload.pitch * static_cast<std::size_t>(upload.rect.height);
        for (std::size_t i = 0; i < bytes; ++i) ink += upload.pixels[i] / 255.0;
        return true;
    });
    cache.end_frame();

    // The font draws H, i and l as rectangles. These are their areas in font units, of which a pixel here is 32 by 32.
    const double area = (2 * 202 * 1493 + 734 * 170 + 184 * (1120 + 233) + 184 * 1556) / (32.0 * 32.0);
    std::printf("%.1f pixels of ink, where the outlines hold %.1f\n", ink, area);
    return sent.complete() && ink > area * 0.99 && ink < area * 1.01;
}

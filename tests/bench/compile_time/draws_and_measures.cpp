// One of a game's many files that use text. Its compile time is taken with GLYPHCACHE_SEPARATE.
#include <glyphcache/glyphcache.hpp>

namespace gc = glyphcache;

/// Draws a caption under a centred title. Returns the height of both, or 0 after an error.
float draw_heading(gc::Cache& cache, gc::Batch& batch, gc::Font font, const char* title, const char* caption) {
    const gc::Style large = gc::Style(font, 32).colour(gc::Colour::rgb(0xFFD700));
    const gc::Style small = gc::Style(font, 16).wrap(400);
    const gc::Result<gc::TextMetrics> above = gc::measure(cache.fonts(), title, large);
    const gc::Result<gc::TextMetrics> below = gc::measure(cache.fonts(), caption, small);
    if (!above || !below) return 0;
    if (!gc::draw(cache, batch, title, {200 - above->width / 2, 0}, large)) return 0;
    if (!gc::draw(cache, batch, caption, {0, above->height}, small, gc::DrawOptions().clip({0, 0, 400, 300}))) return 0;
    return above->height + below->height;
}

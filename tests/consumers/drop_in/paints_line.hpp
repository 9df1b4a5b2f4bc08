// Draws into a cache and a batch that another file uses too.
#pragma once

#include <glyphcache/glyphcache.hpp>

/// Static, so that each file has its own. It draws plain, blurred and clipped text, which have different kernels.
template <class BatchType> static bool paints_line(glyphcache::Cache& cache, BatchType& batch, float size) {
    namespace gc = glyphcache;
    const gc::Style plain(*cache.fonts().find("shared"), size);
    const std::size_t before = batch.quad_count();
    if (!gc::require_complete(gc::draw(cache, batch, "Hill", {0, 0}, plain)) ||
        !gc::require_complete(gc::draw(cache, batch, "Hill", {0, 0}, gc::Style(plain).blur(2))) ||
        !gc::require_complete(gc::draw(cache, batch, "Hill", {0, 0}, plain, gc::DrawOptions().clip({0, 0, 999, size}))))
        return false;
    bool on_the_line = true;
    batch.for_each_quad([&](const gc::Quad& quad) {
        on_the_line = on_the_line && !quad.box.empty() && quad.box.top > -10 && quad.box.bottom < 50;
    });
    return on_the_line && batch.quad_count() == before + 12;
}

// The pages for drawing from distance fields.
#pragma once

#include "painting.hpp"

inline gc::PixelFormat field_page_format(const Settings& settings) {
    return settings.field == gc::FieldKind::sdf ? gc::PixelFormat::a8 : gc::PixelFormat::rgba8;
}

/// Few glyphs are over four ems wide.
inline gc::Size field_page_size(const Settings& settings) {
    const int side = std::max(1024, 4 * settings.field_em + gc::limits::field_range);
    return settings.page_size.value_or(gc::Size{side, side});
}

/// Page 0 holds the fields, and page 1 any emoji and the glyphs of picture fonts.
inline void add_field_pages(gc::Cache& cache, const Settings& settings) {
    const gc::Size size = field_page_size(settings);
    or_throw(cache.add_page(gc::Page(size.width, size.height).format(field_page_format(settings)).field()));
    or_throw(cache.add_page(gc::Page(1024, 1024).format(settings.page_format)));
}

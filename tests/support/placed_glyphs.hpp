// What a text comes to: its glyphs, its size and its picture.
#pragma once

#include "scene.hpp"

namespace test {

inline std::vector<gc::PlacedGlyph> placed_glyphs(gc::Fonts& fonts, const gc::RichText& text, const gc::Style& style) {
    gc::TextLayout layout;
    must(layout.lay_out(fonts, text, style));
    std::vector<gc::PlacedGlyph> glyphs;
    layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) { glyphs.push_back(glyph); });
    return glyphs;
}

inline gc::Font font_showing(gc::Fonts& fonts, const gc::RichText& text, const gc::Style& style) {
    return placed_glyphs(fonts, text, style).at(0).font;
}

inline float text_width(gc::Fonts& fonts, const gc::RichText& text, const gc::Style& style) {
    return must(gc::measure(fonts, text, style)).width;
}

inline gc::Box ink_box(gc::Fonts& fonts, const gc::RichText& text, const gc::Style& style) {
    gc::TextLayout layout;
    must(layout.lay_out(fonts, text, style));
    return must(gc::ink_bounds(fonts, layout));
}

inline gc::Image text_picture(gc::Fonts& fonts, const gc::RichText& text, const gc::Style& style) {
    return must(gc::render_bitmap(fonts, text, style)).image;
}

/// The largest difference between the pictures of a text in two styles.
inline int style_difference(gc::Fonts& fonts, const gc::RichText& text, const gc::Style& a, const gc::Style& b) {
    return difference(text_picture(fonts, text, a).view(), text_picture(fonts, text, b).view());
}

} // namespace test

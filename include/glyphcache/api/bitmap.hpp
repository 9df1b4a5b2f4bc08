// A text's ink: where it lies, and all of it as one picture. Neither needs a page.
#pragma once

#include "text_layout.hpp"

namespace glyphcache {
inline namespace v0 {

/// The box around all quads, effects included, of a layout drawn at (0, 0) and the given display scale, in logical
/// pixels. Nothing is rasterised. It is empty for a text with no ink.
Result<Box> ink_bounds(Fonts& fonts, const TextLayout& layout, float scale = 1);

struct TextBitmap {
    Image image;  ///< straight RGBA8, just large enough for the ink and its effects
    Point origin; ///< the pixel of the image at which the text's origin lies; whole, and perhaps outside it
    TextMetrics metrics;
};

/// Paints a text with its effects into a picture of its own, for a label that never changes.
Result<TextBitmap> render_bitmap(Fonts& fonts, const RichText& text, const Style& style, float scale = 1);

} // namespace v0
} // namespace glyphcache

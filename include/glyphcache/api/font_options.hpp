// Choices for loading a font file.
#pragma once

#include "detail/options.hpp"
#include "image.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct FontValues {
    int face = 0;
    ImageDecoder image_decoder = nullptr;
};

} // namespace detail

class FontOptions : public detail::Options<FontOptions, detail::FontValues> {
public:
    /// Which face of a collection to load, from 0 to one less than count_faces. The default is 0.
    FontOptions& face(int index) { return set(values_.face, index); }
    /// Decodes the PNG glyphs of a colour bitmap font, such as Noto Color Emoji, which cannot load without it.
    FontOptions& image_decoder(ImageDecoder decoder) { return set(values_.image_decoder, decoder); }
};

} // namespace v0
} // namespace glyphcache

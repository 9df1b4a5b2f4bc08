// Choices for loading a font file.
#pragma once

#include "../core/image.hpp"

namespace glyphcache {
inline namespace v0 {

class FontOptions {
public:
    /// Which face of a collection to load, from 0 to one less than count_faces. The default is 0.
    FontOptions& face(int index) {
        face_ = index;
        return *this;
    }
    /// Decodes the PNG glyphs of a colour bitmap font, such as Noto Color Emoji, which cannot load without it.
    FontOptions& image_decoder(ImageDecoder decoder) {
        image_decoder_ = decoder;
        return *this;
    }

    [[nodiscard]] int face() const { return face_; }
    [[nodiscard]] ImageDecoder image_decoder() const { return image_decoder_; }

private:
    int face_ = 0;
    ImageDecoder image_decoder_ = nullptr;
};

} // namespace v0
} // namespace glyphcache

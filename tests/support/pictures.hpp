// Small pictures written as text, and a way to ask a loaded font's source directly.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <doctest/doctest.h>

#include <glyphcache/engine/fonts_state.hpp>

#include <string>
#include <vector>

namespace test {

inline glyphcache::Image picture_of(int width, const std::vector<glyphcache::Colour>& texels,
                                    glyphcache::PixelFormat format = glyphcache::PixelFormat::rgba8) {
    glyphcache::Image image;
    const int height = static_cast<int>(texels.size()) / width;
    REQUIRE(image.assign({&texels[0].r, width, height, 4 * static_cast<std::size_t>(width), format}));
    return image;
}

/// '#' is 255 and any other character 0.
inline glyphcache::Image mask_of(const std::vector<std::string>& rows) {
    glyphcache::Image image;
    REQUIRE(
        image.reset({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, glyphcache::PixelFormat::a8));
    std::uint8_t* texel = image.view().pixels;
    for (const std::string& row : rows) {
        for (const char c : row) *texel++ = c == '#' ? 255 : 0;
    }
    return image;
}

/// The alpha, as rows between slashes: '#' is 255, '.' is 0 and '+' anything between.
inline std::string drawing_of(glyphcache::ImageView image) {
    std::string text;
    for (int y = 0; y < image.height; ++y) {
        if (y != 0) text += '/';
        for (int x = 0; x < image.width; ++x) {
            const int alpha = image.at(x, y)[glyphcache::bytes_per_pixel(image.format) - 1];
            text += alpha == 255 ? '#' : alpha == 0 ? '.' : '+';
        }
    }
    return text;
}

/// Whether it failed with this code, and with these words in its message.
template <class T>
bool fails_with(const glyphcache::Result<T>& result, glyphcache::Errc code, const std::string& words) {
    if (result) return false;
    const std::string message = result.error().message();
    if (result.error().code() == code && message.find(words) != std::string::npos) return true;
    MESSAGE(std::string(result.error().name()), ": ", message);
    return false;
}

class LoadedSource {
public:
    LoadedSource(glyphcache::Fonts& fonts, const glyphcache::Result<glyphcache::Font>& font) {
        REQUIRE_MESSAGE(font.ok(), std::string(font.error().message()));
        source_ = &state_of(fonts).registry().face(*font).source();
    }

    glyphcache::Source* operator->() const { return source_; }

    [[nodiscard]] glyphcache::Artwork artwork(glyphcache::GlyphId glyph) const {
        glyphcache::Artwork artwork;
        REQUIRE(source_->describe(glyph, 16, artwork));
        return artwork;
    }
    [[nodiscard]] glyphcache::ImagePlacement placement(glyphcache::GlyphId glyph) const {
        return artwork(glyph).image();
    }

    [[nodiscard]] glyphcache::ImageView image(glyphcache::GlyphId glyph) const {
        const glyphcache::Result<glyphcache::ImageView> image = source_->image(glyph, 16);
        REQUIRE_MESSAGE(image.ok(), std::string(image.error().message()));
        CHECK(image->size() == placement(glyph).size);
        return *image;
    }
    [[nodiscard]] std::string drawing(glyphcache::GlyphId glyph) const { return drawing_of(image(glyph)); }

    /// One byte a texel for a mask, and four for a coloured picture.
    [[nodiscard]] std::vector<int> bytes(glyphcache::GlyphId glyph) const {
        const glyphcache::ImageView view = image(glyph);
        std::vector<int> all;
        for (int y = 0; y < view.height; ++y) all.insert(all.end(), view.row(y), view.row(y) + view.row_bytes());
        return all;
    }

private:
    glyphcache::Source* source_;
};

} // namespace test

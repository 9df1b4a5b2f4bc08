// What the raster tests share: pictures to compare, and random ones.
#pragma once

#include "support/give_up.hpp"

#include <glyphcache/raster/painter.hpp>

#include <algorithm>
#include <cmath>
#include <random>
#include <string>
#include <vector>

namespace test {

namespace gc = glyphcache;

/// A picture that owns its bytes, which end exactly with its last row, so that a sanitiser sees any overrun.
struct Picture {
    int width = 0;
    int height = 0;
    gc::PixelFormat format = gc::PixelFormat::a8;
    std::vector<std::uint8_t> bytes;

    Picture(gc::Size size, gc::PixelFormat pixel_format)
        : width(size.width), height(size.height), format(pixel_format),
          bytes(pitch() * static_cast<std::size_t>(height)) {}
    explicit Picture(gc::ImageView from) : Picture(from.size(), from.format) {
        if (!from.empty()) gc::detail::copy_pixels(from, view());
    }

    [[nodiscard]] std::size_t pitch() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(gc::bytes_per_pixel(format));
    }
    [[nodiscard]] gc::MutableImageView view() { return {bytes.data(), width, height, pitch(), format}; }
    [[nodiscard]] gc::ImageView view() const { return {bytes.data(), width, height, pitch(), format}; }

    /// In the order red, green, blue, alpha, whatever the format's.
    [[nodiscard]] gc::Colour colour(int x, int y) const {
        const std::uint8_t* p = view().at(x, y);
        if (format == gc::PixelFormat::a8) return {255, 255, 255, *p};
        if (format == gc::PixelFormat::a8_premultiplied) return {*p, *p, *p, *p};
        return gc::is_bgra(format) ? gc::Colour{p[2], p[1], p[0], p[3]} : gc::Colour{p[0], p[1], p[2], p[3]};
    }
    [[nodiscard]] int alpha(int x, int y) const {
        return x < 0 || y < 0 || x >= width || y >= height ? 0 : colour(x, y).a;
    }
    void set(int x, int y, gc::Colour c) {
        if (gc::is_bgra(format)) std::swap(c.r, c.b);
        if (gc::is_mask(format))
            *view().at(x, y) = c.a;
        else
            std::memcpy(view().at(x, y), &c, 4);
    }
};

inline constexpr gc::PixelFormat all_formats[] = {gc::PixelFormat::a8,    gc::PixelFormat::a8_premultiplied,
                                                  gc::PixelFormat::rgba8, gc::PixelFormat::rgba8_premultiplied,
                                                  gc::PixelFormat::bgra8, gc::PixelFormat::bgra8_premultiplied};

/// The same numbers with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    int whole(int low, int high) { return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1)); }
    float real(float low, float high) { return low + (high - low) * static_cast<float>(whole(0, 1 << 20)) / (1 << 20); }
    std::uint8_t byte() { return static_cast<std::uint8_t>(whole(0, 255)); }
    /// Often transparent or opaque, as in real pictures.
    gc::Colour colour(bool premultiplied) {
        const gc::Colour c{byte(), byte(), byte(), static_cast<std::uint8_t>(std::clamp(whole(-150, 400), 0, 255))};
        return premultiplied ? c.premultiplied() : c;
    }
    Picture picture(gc::Size size, gc::PixelFormat format) {
        Picture result(size, format);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) result.set(x, y, colour(gc::is_premultiplied(format)));
        }
        return result;
    }

private:
    std::mt19937 engine_;
};

/// The greatest difference between two bytes; 256 if the sizes differ.
inline int difference(const Picture& a, const Picture& b) {
    if (a.width != b.width || a.bytes.size() != b.bytes.size()) return 256;
    int worst = 0;
    for (std::size_t i = 0; i < a.bytes.size(); ++i) worst = std::max(worst, std::abs(a.bytes[i] - b.bytes[i]));
    return worst;
}

inline Picture paint(const gc::Artwork& artwork, const gc::detail::Recipe& recipe, gc::ImageView image = {}) {
    static gc::detail::Painter painter({}); // shared, so that whatever one call left in it would show in another
    const gc::Result<gc::ImageView> painted = painter.paint(artwork, image, recipe);
    if (!painted) test::give_up(painted.error().message());
    if (painted->size() != gc::detail::picture_rect(artwork.bounds(), recipe).size())
        test::give_up("not the size of picture_rect");
    return Picture(*painted);
}

/// Clockwise on the screen if left < right and top < bottom.
inline void add_box(gc::Artwork& artwork, gc::Box box) {
    artwork.path().move_to({box.left, box.top});
    artwork.path().line_to({box.right, box.top});
    artwork.path().line_to({box.right, box.bottom});
    artwork.path().line_to({box.left, box.bottom});
}

} // namespace test

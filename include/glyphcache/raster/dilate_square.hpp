// Spreads a mask with square corners: each pixel takes the highest level in the square around it.
#pragma once

#include "texel.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class SquareDilator {
public:
    explicit SquareDilator(const Allocator& allocator) : line_(allocator) {}

    /// `result` is a mask of the same size, and `distance_px` half the side of the square.
    GLYPHCACHE_COLD void dilate(ImageView mask, float distance_px, bool unsmoothed, MutableImageView result) {
        const auto whole = static_cast<std::size_t>(distance_px);
        auto share = static_cast<unsigned>((distance_px - static_cast<float>(whole)) * 256);
        if (unsmoothed) share = share < 128 ? 0 : 256;
        copy_pixels(mask, result);
        for (int y = 0; y < result.height; ++y) dilate_line(result.row(y), 1, result.width, whole, share);
        for (int x = 0; x < result.width; ++x) dilate_line(result.at(x, 0), result.pitch, result.height, whole, share);
    }

private:
    /// Reaches `whole` pixels each way, and `share` 256ths of the next.
    void dilate_line(std::uint8_t* levels, std::size_t stride, int length, std::size_t whole, unsigned share) {
        const auto count = static_cast<std::size_t>(length);
        const std::size_t margin = whole + 1;
        zero_fill(line_, count + 2 * margin);
        std::uint8_t* const line = line_.data();
        for (std::size_t i = 0; i < count; ++i) line[margin + i] = levels[i * stride];
        // Each level becomes the highest in a window that starts at it. A pass can double the window.
        for (std::size_t window = 1; window < 2 * whole + 1;) {
            const std::size_t growth = lesser(window, 2 * whole + 1 - window);
            for (std::size_t i = 0; i + growth < line_.size(); ++i) line[i] = greater(line[i], line[i + growth]);
            window += growth;
        }
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint8_t within = line[i + 1];
            const std::uint8_t further = greater(within, greater(line[i], line[i + 2]));
            levels[i * stride] = static_cast<std::uint8_t>((within * (256 - share) + further * share + 128) >> 8);
        }
    }

    Vector<std::uint8_t> line_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Single texels of any format, and pictures in reused memory.
#pragma once

#include "../api/image.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The texel in its own order of channels. A mask's has the colour that its format stands for.
GLYPHCACHE_INLINE Colour load_texel(const std::uint8_t* at, PixelFormat format) {
    if (!is_mask(format)) return {at[0], at[1], at[2], at[3]};
    return is_premultiplied(format) ? Colour{*at, *at, *at, *at} : Colour{}.with_alpha(*at);
}

inline void store_texel(std::uint8_t* at, Colour texel) { std::memcpy(at, &texel, sizeof texel); }

constexpr Colour swap_red_and_blue(Colour c, bool swap) { return swap ? Colour{c.b, c.g, c.r, c.a} : c; }

constexpr Colour multiply_colours(Colour a, Colour b) {
    return {multiply_bytes(a.r, b.r), multiply_bytes(a.g, b.g), multiply_bytes(a.b, b.b), multiply_bytes(a.a, b.a)};
}

/// Rounds to the nearest, and stops at 255.
constexpr std::uint8_t divide_to_byte(unsigned total, unsigned weight) {
    return static_cast<std::uint8_t>(lesser((total + weight / 2) / weight, 255U));
}

GLYPHCACHE_NOINLINE inline Colour unpremultiplied(Colour c) {
    if (c.a == 0 || c.a == 255) return c;
    return {divide_to_byte(c.r * 255U, c.a), divide_to_byte(c.g * 255U, c.a), divide_to_byte(c.b * 255U, c.a), c.a};
}

/// Quicker than Vector::assign, which compilers leave as a loop.
template <class Integer> void zero_fill(Vector<Integer>& values, std::size_t count) {
    values.clear();
    values.resize_unwritten(count);
    std::memset(values.data(), 0, count * sizeof(Integer));
}

/// Memory that holds one picture after another.
class Canvas {
public:
    explicit Canvas(const Allocator& allocator) : bytes_(allocator) {}

    /// A picture of unwritten pixels with tight rows, in place of the last. A kernel may write one vector past its end.
    GLYPHCACHE_NOINLINE const MutableImageView& reset(Size size, PixelFormat format) {
        const std::size_t pitch =
            static_cast<std::size_t>(size.width) * static_cast<std::size_t>(bytes_per_pixel(format));
        bytes_.clear();
        bytes_.reserve(pitch * static_cast<std::size_t>(size.height) + 16);
        return view_ = {bytes_.data(), size.width, size.height, pitch, format};
    }

    [[nodiscard]] const Allocator& allocator() const { return bytes_.allocator(); }
    [[nodiscard]] const MutableImageView& view() const { return view_; }

private:
    Vector<std::uint8_t> bytes_;
    MutableImageView view_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

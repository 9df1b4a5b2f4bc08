// Colours, and the formats in which texels hold them.
#pragma once

#include "detail/maths.hpp"

#include <type_traits>

namespace glyphcache {
inline namespace v0 {

/// Four bytes in the order red, green, blue, alpha; straight unless said otherwise. The default is opaque white.
struct Colour {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    /// From 0xRRGGBB.
    static constexpr Colour rgb(std::uint32_t hex) { return rgba(hex << 8 | 0xFFU); }
    /// From 0xRRGGBBAA.
    static constexpr Colour rgba(std::uint32_t hex) {
        return {static_cast<std::uint8_t>(hex >> 24), static_cast<std::uint8_t>(hex >> 16),
                static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex)};
    }

    /// From 0 to 255. A fraction does not compile, since 0.5 would become 0.
    [[nodiscard]] constexpr Colour with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }
    template <class Fraction, class = std::enable_if_t<std::is_floating_point_v<Fraction>>>
    Colour with_alpha(Fraction) const = delete;
    [[nodiscard]] constexpr Colour premultiplied() const {
        return {detail::multiply_bytes(r, a), detail::multiply_bytes(g, a), detail::multiply_bytes(b, a), a};
    }
};

constexpr bool operator==(Colour a, Colour b) { return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a; }
constexpr bool operator!=(Colour a, Colour b) { return !(a == b); }

/// Names give the order of the bytes in memory. An `a8` texel stands for (1, 1, 1, a), and an `a8_premultiplied` one
/// for (a, a, a, a).
enum class PixelFormat : std::uint8_t { a8, a8_premultiplied, rgba8, rgba8_premultiplied, bgra8, bgra8_premultiplied };

constexpr bool is_mask(PixelFormat format) { return format <= PixelFormat::a8_premultiplied; }
constexpr bool is_bgra(PixelFormat format) { return format >= PixelFormat::bgra8; }
constexpr bool is_premultiplied(PixelFormat format) { return (static_cast<unsigned>(format) & 1U) != 0; }
constexpr int bytes_per_pixel(PixelFormat format) { return is_mask(format) ? 1 : 4; }

} // namespace v0
} // namespace glyphcache

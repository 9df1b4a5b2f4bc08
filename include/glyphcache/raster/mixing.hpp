// One premultiplied texel combined with another, by the formulas of the W3C's "Compositing and Blending Level 1".
#pragma once

#include "../api/detail/paints.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The four bytes of a premultiplied Colour, so that two channels share each multiplication.
using PackedTexel = std::uint32_t;

inline unsigned alpha_of(PackedTexel texel) { return bit_cast<Colour>(texel).a; }

/// multiply_bytes on each channel.
GLYPHCACHE_INLINE PackedTexel faded(PackedTexel texel, unsigned level) {
    constexpr std::uint64_t channels = 0x00FF00FF00FF00FF;
    const std::uint64_t products = ((texel | std::uint64_t{texel} << 24) & channels) * level + 0x0080008000800080;
    const std::uint64_t rounded = (products + (products >> 8 & channels)) >> 8 & channels;
    return static_cast<PackedTexel>(rounded | rounded >> 24);
}

GLYPHCACHE_INLINE PackedTexel source_over(PackedTexel source, PackedTexel backdrop) {
    return source + faded(backdrop, 255 - alpha_of(source));
}

/// A colour without its alpha, each channel from 0 to 1.
struct Rgb {
    float channel[3];

    [[nodiscard]] float lowest() const { return lesser(lesser(channel[0], channel[1]), channel[2]); }
    [[nodiscard]] float highest() const { return greater(greater(channel[0], channel[1]), channel[2]); }
    [[nodiscard]] float luminosity() const { return 0.3F * channel[0] + 0.59F * channel[1] + 0.11F * channel[2]; }
};

/// The modes from `hue` on: the hue of one colour, with the saturation and the luminosity of either.
GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline Rgb blend_whole_colours(CompositeMode mode, const Rgb& source,
                                                                   const Rgb& backdrop) {
    const auto pick = [&](CompositeMode own) -> const Rgb& {
        return mode == own || mode == CompositeMode::colour ? source : backdrop;
    };
    Rgb result = pick(CompositeMode::hue);
    const Rgb& saturated = pick(CompositeMode::saturation);
    const float level = (mode == CompositeMode::luminosity ? source : backdrop).luminosity();
    // The channels keep their places about the luminosity, spread as far as the saturation asks and the gamut allows.
    constexpr float tiny = 1e-6F;
    const float own_level = result.luminosity();
    const float below = own_level - result.lowest() + tiny;
    const float above = result.highest() - own_level + tiny;
    const float wanted = below + above > 1e-4F ? (saturated.highest() - saturated.lowest()) / (below + above) : 0;
    const float spread = lesser(wanted, lesser(level / below, (1 - level) / above));
    for (float& value : result.channel) value = level + (value - own_level) * spread;
    return result;
}

/// The modes from `screen` to `multiply`.
inline float blend_channel(CompositeMode mode, float s, float b) {
    switch (mode) {
    case CompositeMode::screen: return s + b - s * b;
    case CompositeMode::overlay: return b <= 0.5F ? 2 * s * b : 1 - 2 * (1 - s) * (1 - b);
    case CompositeMode::darken: return lesser(s, b);
    case CompositeMode::lighten: return greater(s, b);
    case CompositeMode::colour_dodge: return lesser(b / greater(1 - s, 1e-6F), 1.0F);
    case CompositeMode::colour_burn: return 1 - lesser((1 - b) / greater(s, 1e-6F), 1.0F);
    case CompositeMode::hard_light: return s <= 0.5F ? 2 * s * b : 1 - 2 * (1 - s) * (1 - b);
    case CompositeMode::soft_light:
        if (s <= 0.5F) return b - (1 - 2 * s) * b * (1 - b);
        return b + (2 * s - 1) * ((b <= 0.25F ? ((16 * b - 12) * b + 4) * b : std::sqrt(b)) - b);
    case CompositeMode::difference: return std::fabs(s - b);
    case CompositeMode::exclusion: return s + b - 2 * s * b;
    default: return s * b;
    }
}

/// The modes from `plus` on, for two texels that are not transparent.
GLYPHCACHE_NOINLINE inline PackedTexel blend_texels(CompositeMode mode, PackedTexel source, PackedTexel backdrop) {
    std::uint8_t bytes[2][4];
    std::memcpy(bytes[0], &source, 4);
    std::memcpy(bytes[1], &backdrop, 4);
    const float alphas[] = {static_cast<float>(bytes[0][3]), static_cast<float>(bytes[1][3])};
    Rgb straight[2];
    for (int side = 0; side < 2; ++side) {
        for (int i = 0; i < 3; ++i) straight[side].channel[i] = static_cast<float>(bytes[side][i]) / alphas[side];
    }
    const Rgb whole = mode >= CompositeMode::hue ? blend_whole_colours(mode, straight[0], straight[1]) : Rgb{};
    // Where both cover the pixel, their blend stands in for their sum.
    const float shared = mode == CompositeMode::plus ? 0 : alphas[0] * alphas[1] / 255;
    const float alpha = lesser(alphas[0] + alphas[1] - shared, 255.0F);
    for (int i = 0; i < 3; ++i) {
        const float s = straight[0].channel[i];
        const float b = straight[1].channel[i];
        const float both = mode >= CompositeMode::hue ? whole.channel[i] : blend_channel(mode, s, b);
        const float value = s * alphas[0] + b * alphas[1] + (both - s - b) * shared;
        bytes[0][i] = static_cast<std::uint8_t>(clamped(value, 0.0F, alpha) + 0.5F); // NOLINT: it is not negative
    }
    bytes[0][3] = static_cast<std::uint8_t>(round_to_int(alpha));
    return bit_cast<PackedTexel>(bytes[0]);
}

inline PackedTexel combine_texels(CompositeMode mode, PackedTexel source, PackedTexel backdrop) {
    if (mode >= CompositeMode::plus) {
        const bool meet = alpha_of(source) != 0 && alpha_of(backdrop) != 0;
        return meet ? blend_texels(mode, source, backdrop) : source | backdrop;
    }
    // Porter and Duff: of each texel, bit 0 keeps what lies inside the other, and bit 1 what lies outside.
    static constexpr std::uint8_t kept[][2] = {{0, 0}, {3, 0}, {0, 3}, {3, 2}, {2, 3}, {1, 0},
                                               {0, 1}, {2, 0}, {0, 2}, {1, 2}, {2, 1}, {2, 2}};
    const auto share = [](unsigned parts, unsigned alpha) {
        return (parts & 1) * alpha + (parts >> 1) * (255 - alpha);
    };
    const std::uint8_t* const parts = kept[static_cast<std::size_t>(mode)];
    return faded(source, share(parts[0], alpha_of(backdrop))) + faded(backdrop, share(parts[1], alpha_of(source)));
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

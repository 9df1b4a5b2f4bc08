// Source-over blending of texels onto pixels, one to one, between any two formats.
#pragma once

#include "lanes.hpp"
#include "texel.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Rounds to the nearest, and stops at 255: the sum of a premultiplied `source` and what its alpha leaves of `ground`.
constexpr std::uint8_t add_over(unsigned source, unsigned alpha, unsigned ground) {
    return static_cast<std::uint8_t>(lesser(source + multiply_bytes(ground, 255 - alpha), 255U));
}

/// Both are straight, and `source` is not transparent.
inline Colour straight_over(Colour source, Colour ground) {
    const unsigned own = source.a * 255U;
    const unsigned left = ground.a * (255U - source.a);
    const auto mix = [&](unsigned over, unsigned under) {
        return divide_to_byte(over * own + under * left, own + left);
    };
    return {mix(source.r, ground.r), mix(source.g, ground.g), mix(source.b, ground.b),
            add_over(source.a, source.a, ground.a)};
}

/// Blends `texels` times `colour` onto a `target` of the same size. The colour is in the target's order of channels,
/// and premultiplied if the texels are.
GLYPHCACHE_NOINLINE inline void blend_scalar(const MutableImageView& target, const ImageView& texels, Colour colour) {
    const bool swap = is_bgra(texels.format) != is_bgra(target.format);
    const bool premultiplied = is_premultiplied(texels.format);
    for (int y = 0; y < target.height; ++y) {
        for (int x = 0; x < target.width; ++x) {
            const Colour texel = swap_red_and_blue(load_texel(texels.at(x, y), texels.format), swap);
            Colour source = multiply_colours(texel, colour);
            std::uint8_t* const pixel = target.at(x, y);
            if (source.a == 0) continue;
            if (is_mask(target.format)) {
                *pixel = add_over(source.a, source.a, *pixel);
            } else if (is_premultiplied(target.format) || pixel[3] == 255) {
                if (!premultiplied) source = source.premultiplied();
                const std::uint8_t channels[] = {source.r, source.g, source.b, source.a};
                for (int i = 0; i < 4; ++i) pixel[i] = add_over(channels[i], source.a, pixel[i]);
            } else {
                // Each factor is made straight by itself, so that a faint texel of a white mask keeps the colour exact.
                if (premultiplied) source = multiply_colours(unpremultiplied(texel), unpremultiplied(colour));
                store_texel(pixel, straight_over(source, load_texel(pixel, target.format)));
            }
        }
    }
}

#ifdef GLYPHCACHE_LANES

/// Two pixels of add_over, widened to 16 bits. A straight source comes with 255 in place of its `alpha`.
GLYPHCACHE_INLINE lanes::Lanes add_over(lanes::Lanes source, bool premultiplied, lanes::Lanes ground) {
    using namespace lanes;
    const Lanes alpha = spread_fourth16(source);
    if (!premultiplied) source = divide16_by_255(multiply16(either(source, widen_low8(splat32(0xFF000000U))), alpha));
    return add16(source, divide16_by_255(multiply16(ground, subtract16(splat16(255), alpha))));
}

/// blend_scalar for a colour target whose width is a multiple of 4, but for the first `skipped` pixels of every 4.
GLYPHCACHE_NOINLINE inline void blend_fours(MutableImageView target, ImageView texels, Colour colour, int skipped) {
    using namespace lanes;
    static constexpr std::uint32_t ramp[] = {0, 0, 0, ~0U, ~0U, ~0U, ~0U};
    const Lanes wanted = load(ramp + 3 - skipped);
    const Lanes opaque = splat32(0xFF000000U);
    const Lanes wide_colour = widen_low8(splat32(bit_cast<std::uint32_t>(colour)));
    const bool from_mask = is_mask(texels.format);
    const bool premultiplied = is_premultiplied(texels.format);
    const bool swap = !from_mask && is_bgra(texels.format) != is_bgra(target.format);
    const bool tinted = colour != Colour{};
    const Lanes mask_colour = splat32(premultiplied ? 0 : 0xFFFFFFU);
    const Lanes any_ground = splat32(is_premultiplied(target.format) ? ~0U : 0);

    for (int y = 0; y < target.height; ++y) {
        const std::uint8_t* const from = texels.row(y);
        std::uint8_t* const to = target.row(y);
        for (std::ptrdiff_t x = 0; x < target.width; x += 4) {
            Lanes source = from_mask ? either(load_coverage(from + x), mask_colour) : load(from + 4 * x);
            if (swap) {
                const Lanes outer = both(source, splat16(255));
                source = either(without(source, outer), either(shift_left32<16>(outer), shift_right32<16>(outer)));
            }
            if (tinted) source = multiply_texels(source, wide_colour);
            source = both(source, without(wanted, equal32(both(source, opaque), zero())));

            const Lanes ground = load(to + 4 * x);
            Lanes result = narrow16(add_over(widen_low8(source), premultiplied, widen_low8(ground)),
                                    add_over(widen_high8(source), premultiplied, widen_high8(ground)));
            const Lanes done = either(any_ground, equal32(both(ground, opaque), opaque));
            if (GLYPHCACHE_UNLIKELY(!all_true(done))) {
                // On a straight ground that is not opaque, only a transparent source or ground needs no division.
                const Lanes untouched = equal32(source, zero());
                const Lanes replaced =
                    premultiplied ? zero() : without(equal32(both(ground, opaque), zero()), untouched);
                if (!all_true(either(done, either(untouched, replaced)))) {
                    const Rect rest{static_cast<int>(x) + skipped, y, 4 - skipped, 1};
                    blend_scalar(target.part(rest), texels.part(rest), colour);
                    continue;
                }
                result = choose(replaced, source, result);
            }
            store(to + 4 * x, result);
        }
    }
}

#endif

/// The same as blend_scalar.
GLYPHCACHE_NOINLINE inline void blend(MutableImageView target, ImageView texels, Colour colour) {
#ifdef GLYPHCACHE_LANES
    if (!is_mask(target.format) && target.width >= 4) {
        const int odd = target.width % 4;
        const Rect fours{0, 0, target.width - odd, target.height};
        const Rect last_four{target.width - 4, 0, 4, target.height};
        blend_fours(target.part(fours), texels, colour, 0);
        if (odd != 0) blend_fours(target.part(last_four), texels.part(last_four), colour, 4 - odd);
        return;
    }
#endif
    blend_scalar(target, texels, colour);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

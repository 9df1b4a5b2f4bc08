// Source-over blending of texels onto pixels, one to one, between any two formats.
#pragma once

#include "floats.hpp"
#include "texel.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// `share` of 255 parts of `over`, and the rest of `under`.
constexpr std::uint8_t mix_bytes(unsigned over, unsigned share, unsigned under) {
    return static_cast<std::uint8_t>((over * share + under * (255 - share) + 127) / 255);
}

/// Of 255, the share of a straight source in the colour of the result, on a straight ground.
inline unsigned share_over(unsigned alpha, unsigned ground_alpha) {
    const unsigned total = greater(alpha * 255 + ground_alpha * (255 - alpha), 1U);
    return static_cast<unsigned>(round_to_int(static_cast<float>(alpha * 255 * 255) / static_cast<float>(total)));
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
            const unsigned alpha = source.a;
            if (alpha == 0) continue;
            std::uint8_t* const pixel = target.at(x, y);
            std::uint8_t& ground_alpha = pixel[bytes_per_pixel(target.format) - 1];
            if (!is_mask(target.format)) {
                const bool weighs_ground = !is_premultiplied(target.format) && ground_alpha != 255;
                // Each factor is made straight by itself, so that a faint texel of a white mask keeps the colour exact.
                if (premultiplied && weighs_ground)
                    source = multiply_colours(unpremultiplied(texel), unpremultiplied(colour));
                const unsigned share = weighs_ground ? share_over(alpha, ground_alpha) : alpha;
                const std::uint8_t channels[] = {source.r, source.g, source.b};
                for (int i = 0; i < 3; ++i) {
                    pixel[i] = premultiplied && !weighs_ground
                                   ? static_cast<std::uint8_t>(lesser(channels[i] + mix_bytes(0, alpha, pixel[i]), 255))
                                   : mix_bytes(channels[i], share, pixel[i]);
                }
            }
            ground_alpha = mix_bytes(255, alpha, ground_alpha);
        }
    }
}

inline namespace GLYPHCACHE_ISA {

#ifdef GLYPHCACHE_LANES
namespace lanes {

GLYPHCACHE_INLINE Lanes premultiplied_over(Lanes source, Lanes ground) {
    const Lanes alpha = spread_second16(odd_bytes(source));
    const Lanes rest = without(splat16(255), alpha);
    return add8_saturating(without(source, equal32(alpha, zero())),
                           divide_and_join(multiply16(even_bytes(ground), rest), multiply16(odd_bytes(ground), rest)));
}

GLYPHCACHE_INLINE Lanes straight_over(Lanes source, Lanes ground, bool weighs_ground) {
    Lanes even_share = spread_second16(odd_bytes(source));
    Lanes odd_share = even_share;
    if (weighs_ground) {
        const Lanes alpha = shift_right32<24>(source);
        const Lanes scaled = multiply16(alpha, splat32(255));
        const Lanes total = add32(scaled, multiply16(shift_right32<24>(ground), without(splat32(255), alpha)));
        const Lanes share =
            (Floats::of(scaled) * Floats::all(255) / Floats::of(total).at_least(Floats::all(1)) + Floats::all(0.5F))
                .whole();
        even_share = either(share, shift_left32<16>(share));
        odd_share = either(share, shift_left32<16>(alpha));
    }
    const auto mix = [](Lanes over, Lanes share, Lanes under) {
        return add16(multiply16(over, share), multiply16(under, without(splat16(255), share)));
    };
    return divide_and_join(mix(even_bytes(source), even_share, even_bytes(ground)),
                           mix(either(odd_bytes(source), splat32(0xFF0000)), odd_share, odd_bytes(ground)));
}

/// For the rare pair that needs a division in each channel: premultiplied texels on a straight, see-through ground.
GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline Lanes
blend_slowly(Lanes ground, PixelFormat format, const std::uint8_t* texels, PixelFormat texel_format, Colour colour) {
    std::uint8_t pixels[16];
    store(pixels, ground);
    blend_scalar({pixels, 4, 1, 0, format}, {texels, 4, 1, 0, texel_format}, colour);
    return load(pixels);
}

/// In the order of a little-endian processor, as all with these lanes are.
template <class Word> Word load_word(const std::uint8_t* from) {
    Word word = 0;
    std::memcpy(&word, from, sizeof word);
    return word;
}

/// blend_scalar, for a straight mask on a colour target at least four pixels wide: tinted text. With one colour for all
/// texels, an opaque ground takes one multiplication a channel. It goes down four columns, two rows at a time. The
/// vector units set the pace, so whatever can be done in plain words is.
GLYPHCACHE_NOINLINE inline void blend_mask_fours(const MutableImageView& target, const ImageView& mask, Colour colour) {
    const Lanes solid = splat32(bit_cast<std::uint32_t>(colour.with_alpha(255)));
    const std::uint64_t weighed_alphas = is_premultiplied(target.format) ? 0 : 0xFF000000FF000000U;
    const auto alphas_of = [](const std::uint8_t* four) {
        return load_word<std::uint64_t>(four) & load_word<std::uint64_t>(four + 8);
    };
    const auto over_opaque = [&](Lanes rest, Lanes ground) {
        const auto mix = [&](Lanes over, Lanes under) {
            return add16(multiply16(subtract16(under, over), rest), multiply16(over, splat16(255)));
        };
        return divide_and_join(mix(even_bytes(solid), even_bytes(ground)), mix(odd_bytes(solid), odd_bytes(ground)));
    };
    const auto over_any = [&](Lanes rest, Lanes ground) {
        return straight_over(without(solid, shift_left32<24>(rest)), ground, true);
    };
    const std::size_t pitches[] = {mask.pitch, target.pitch};
    for (int next = 0; next < target.width; next += 4) {
        // The last four columns may overlap those before, which then count as not covered.
        const int x = lesser(next, target.width - 4);
        const std::uint64_t fresh = (~0U << 8 * (next - x)) * std::uint64_t{0x100000001};
        const std::uint8_t* from = mask.pixels + x;
        std::uint8_t* to = target.pixels + std::ptrdiff_t{4} * x;
        // Of an odd number of rows, the first is both of its pair.
        std::size_t steps[] = {target.height % 2 == 0 ? pitches[0] : 0, target.height % 2 == 0 ? pitches[1] : 0};
        for (int pairs = (target.height + 1) / 2;;) {
            const std::uint64_t levels =
                (load_word<std::uint32_t>(from) | std::uint64_t{load_word<std::uint32_t>(from + steps[0])} << 32) &
                fresh;
            if (levels != 0) {
                const std::uint64_t clear = ~levels;
                Lanes rest = zip_low8(load_half(&clear), zero());
                if (GLYPHCACHE_UNLIKELY(colour.a != 255)) {
                    const Lanes alpha = multiply16(without(splat16(255), rest), splat16(colour.a));
                    rest = without(splat16(255), divide16_by_255(alpha));
                }
                const Lanes upper = load(to);
                const Lanes lower = load(to + steps[1]);
                if (GLYPHCACHE_LIKELY((~(alphas_of(to) & alphas_of(to + steps[1])) & weighed_alphas) == 0)) {
                    store(to, over_opaque(zip_low16(rest, rest), upper));
                    store(to + steps[1], over_opaque(zip_high16(rest, rest), lower));
                } else {
                    store(to, over_any(zip_low16(rest, rest), upper));
                    store(to + steps[1], over_any(zip_high16(rest, rest), lower));
                }
            }
            if (--pairs == 0) break;
            from += std::exchange(steps[0], pitches[0]) + pitches[0];
            to += std::exchange(steps[1], pitches[1]) + pitches[1];
        }
    }
}

/// blend_scalar, for any other texels on such a target. `Baked` promises straight texels of the target's order, in
/// white: that common case is compiled without the tests for all the others.
template <bool Baked>
GLYPHCACHE_NOINLINE void blend_fours(const MutableImageView& target, const ImageView& texels, Colour colour) {
    const bool from_mask = !Baked && is_mask(texels.format);
    const bool premultiplied = !Baked && is_premultiplied(texels.format);
    const bool swaps = !Baked && !from_mask && is_bgra(texels.format) != is_bgra(target.format);
    const bool tints = !Baked && colour != Colour{};
    const Lanes colours = splat32(bit_cast<std::uint32_t>(colour));
    const Lanes ignored_of_ground = splat32(is_premultiplied(target.format) ? ~0U : 0xFFFFFFU);

    const std::size_t last = static_cast<std::size_t>(target.width) - 4;
    const std::size_t pitches[] = {texels.pitch, target.pitch};
    const std::uint8_t* from = texels.pixels;
    std::uint8_t* to = target.pixels;
    for (int rows = target.height;; from += pitches[0], to += pitches[1]) {
        Lanes ground = load(to);
        for (std::size_t x = 0;;) {
            Lanes source = from_mask ? load_coverage(from + x) : load(from + 4 * x);
            if (swaps) source = either(without(source, splat16(255)), swap_pairs16(even_bytes(source)));
            if (tints) source = multiply_texels(source, colours);
            const bool weighs_ground = !all_true(equal32(either(ground, ignored_of_ground), splat32(~0U)));
            Lanes result;
            if (!premultiplied)
                result = GLYPHCACHE_LIKELY(!weighs_ground) ? straight_over(source, ground, false)
                                                           : straight_over(source, ground, true);
            else if (GLYPHCACHE_LIKELY(!weighs_ground))
                result = premultiplied_over(source, ground);
            else
                result = blend_slowly(ground, target.format, from + (from_mask ? x : 4 * x), texels.format, colour);

            // A row's last four may overlap the four before, so they are read before those are written.
            std::uint8_t* const at = to + 4 * x;
            const bool ends = x == last;
            x = lesser(x + 4, last);
            ground = load(to + 4 * x);
            store(at, result);
            if (ends) break;
        }
        if (--rows == 0) return;
    }
}

} // namespace lanes
#endif

/// The same as blend_scalar, for an `a8` mask and a target that is not empty.
inline void blend_mask(const MutableImageView& target, const ImageView& mask, Colour colour) {
#ifdef GLYPHCACHE_LANES
    if (!is_mask(target.format) && target.width >= 4) return lanes::blend_mask_fours(target, mask, colour);
#endif
    blend_scalar(target, mask, colour);
}

/// The same as blend_scalar, for a target that is not empty.
inline void blend(const MutableImageView& target, const ImageView& texels, Colour colour) {
    if (texels.format == PixelFormat::a8) return blend_mask(target, texels, colour);
#ifdef GLYPHCACHE_LANES
    if (!is_mask(target.format) && target.width >= 4) {
        const bool baked =
            texels.format == (is_bgra(target.format) ? PixelFormat::bgra8 : PixelFormat::rgba8) && colour == Colour{};
        return baked ? lanes::blend_fours<true>(target, texels, colour)
                     : lanes::blend_fours<false>(target, texels, colour);
    }
#endif
    blend_scalar(target, texels, colour);
}

} // namespace GLYPHCACHE_ISA
} // namespace detail
} // namespace v0
} // namespace glyphcache

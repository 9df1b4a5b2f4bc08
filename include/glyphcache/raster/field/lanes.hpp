// What fields ask of four floats beyond arithmetic, each beside its plain twin.
#pragma once

#include "../floats.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Replaces the bits of `mask` in each lane with `tag`.
inline PlainFloats tagged(PlainFloats values, std::uint32_t mask, std::uint32_t tag) {
    for (float& lane : values.lane) lane = bit_cast<float>((bit_cast<std::uint32_t>(lane) & ~mask) | tag);
    return values;
}

/// A bit for each lane in which `a` is the less.
inline unsigned lanes_below(PlainFloats a, PlainFloats b) {
    unsigned bits = 0;
    for (unsigned i = 0; i < 4; ++i) bits |= static_cast<unsigned>(a.lane[i] < b.lane[i]) << i;
    return bits;
}

/// Truncates lanes from 0 to 255, and writes each as `Times` equal bytes: 1 or 4.
template <int Times> void store_levels(PlainFloats levels, std::uint8_t* to) {
    for (int i = 0; i < 4 * Times; ++i) to[i] = static_cast<std::uint8_t>(levels.lane[i / Times]);
}

#if defined(GLYPHCACHE_SSE2)

inline Floats tagged(Floats values, std::uint32_t mask, std::uint32_t tag) {
    const __m128 kept = _mm_and_ps(values.all_lanes, _mm_castsi128_ps(lanes::splat32(~mask)));
    return {_mm_or_ps(kept, _mm_castsi128_ps(lanes::splat32(tag)))};
}
inline unsigned lanes_below(Floats a, Floats b) {
    return static_cast<unsigned>(_mm_movemask_ps(_mm_cmplt_ps(a.all_lanes, b.all_lanes)));
}
template <int Times> void store_levels(Floats levels, std::uint8_t* to) {
    const __m128i words = _mm_packs_epi32(levels.whole(), levels.whole());
    __m128i bytes = _mm_packus_epi16(words, words);
    if constexpr (Times == 4) {
        bytes = _mm_unpacklo_epi8(bytes, bytes);
        bytes = _mm_unpacklo_epi16(bytes, bytes);
    }
    std::memcpy(to, &bytes, std::size_t{4} * Times);
}

#elif defined(GLYPHCACHE_NEON)

inline Floats tagged(Floats values, std::uint32_t mask, std::uint32_t tag) {
    return {vbslq_f32(vdupq_n_u32(mask), vreinterpretq_f32_u32(vdupq_n_u32(tag)), values.all_lanes)};
}
inline unsigned lanes_below(Floats a, Floats b) {
    const std::uint32_t bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcltq_f32(a.all_lanes, b.all_lanes), vld1q_u32(bits)));
}
template <int Times> void store_levels(Floats levels, std::uint8_t* to) {
    const uint32x4_t whole = vcvtq_u32_f32(levels.all_lanes);
    if constexpr (Times == 4) {
        vst1q_u8(to, vreinterpretq_u8_u32(vmulq_n_u32(whole, 0x01010101U)));
    } else {
        const uint8x8_t bytes = vmovn_u16(vcombine_u16(vmovn_u32(whole), vmovn_u32(whole)));
        std::memcpy(to, &bytes, 4);
    }
}

#endif

template <class F> F median_of(F a, F b, F c) { return a.at_most(b).at_least(a.at_least(b).at_most(c)); }

/// 1 where the winding number is not 0, and otherwise -1.
template <class F> F inside_sign(F winding) { return (winding.magnitude() * F::all(2)).at_most(F::all(2)) - F::all(1); }

} // namespace detail
} // namespace v0
} // namespace glyphcache

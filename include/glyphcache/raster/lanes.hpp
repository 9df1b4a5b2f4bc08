// The vector operations that the raster kernels are written in, each for SSE2 and for NEON.
#pragma once

#include "../api/config.hpp"
#include "../core/simd.hpp"

#include <cstdint>
#include <cstring>

#if defined(GLYPHCACHE_SSE2) || defined(GLYPHCACHE_NEON)
#define GLYPHCACHE_LANES 1

namespace glyphcache {
inline namespace v0 {
namespace detail {
inline namespace GLYPHCACHE_ISA {
/// A number in a name is the bits of one lane. Memory needs no alignment.
namespace lanes {

#ifdef GLYPHCACHE_SSE2

using Lanes = __m128i;

inline Lanes load(const void* from) { return _mm_loadu_si128(static_cast<const Lanes*>(from)); }
inline Lanes load_half(const void* from) { return _mm_loadl_epi64(static_cast<const Lanes*>(from)); }
inline Lanes load_quarter(const void* from) {
    int four = 0;
    std::memcpy(&four, from, sizeof four);
    return _mm_cvtsi32_si128(four);
}
inline void store(void* to, Lanes a) { _mm_storeu_si128(static_cast<Lanes*>(to), a); }
inline void store_half(void* to, Lanes a) { _mm_storel_epi64(static_cast<Lanes*>(to), a); }
inline Lanes splat32(std::uint32_t value) { return _mm_set1_epi32(static_cast<int>(value)); }

inline Lanes both(Lanes a, Lanes b) { return _mm_and_si128(a, b); }
inline Lanes either(Lanes a, Lanes b) { return _mm_or_si128(a, b); }
inline Lanes without(Lanes a, Lanes b) { return _mm_andnot_si128(b, a); }
inline Lanes equal32(Lanes a, Lanes b) { return _mm_cmpeq_epi32(a, b); }
/// Of a comparison's result.
inline bool all_true(Lanes a) { return _mm_movemask_epi8(a) == 0xFFFF; }

inline Lanes add8_saturating(Lanes a, Lanes b) { return _mm_adds_epu8(a, b); }
inline Lanes add16(Lanes a, Lanes b) { return _mm_add_epi16(a, b); }
inline Lanes add32(Lanes a, Lanes b) { return _mm_add_epi32(a, b); }
inline Lanes subtract16(Lanes a, Lanes b) { return _mm_sub_epi16(a, b); }
inline Lanes subtract32(Lanes a, Lanes b) { return _mm_sub_epi32(a, b); }
inline Lanes multiply16(Lanes a, Lanes b) { return _mm_mullo_epi16(a, b); }
inline Lanes multiply16_high(Lanes a, Lanes b) { return _mm_mulhi_epu16(a, b); }
inline Lanes add_bytes_to64(Lanes totals, Lanes a) { return _mm_add_epi64(totals, _mm_sad_epu8(a, splat32(0))); }
/// These five take their lanes as signed. The last adds the two 16-bit products in each 32-bit lane.
inline Lanes lesser16(Lanes a, Lanes b) { return _mm_min_epi16(a, b); }
inline Lanes greater16(Lanes a, Lanes b) { return _mm_max_epi16(a, b); }
inline int greatest16(Lanes a) {
    a = greater16(a, _mm_shuffle_epi32(a, 0x4E));
    a = greater16(a, _mm_shuffle_epi32(a, 0xB1));
    return _mm_cvtsi128_si32(greater16(a, _mm_slli_epi32(a, 16))) >> 16;
}
inline int least16(Lanes a) { return ~greatest16(without(splat32(~0U), a)); }
inline Lanes multiply_pairs(Lanes a, Lanes b) { return _mm_madd_epi16(a, b); }
/// Rounds to the nearest, for lanes up to 255 * 255.
inline Lanes divide16_by_255(Lanes a) { return _mm_mulhi_epu16(add16(a, _mm_set1_epi16(128)), _mm_set1_epi16(257)); }

template <int Bits> Lanes shift_right16(Lanes a) { return _mm_srli_epi16(a, Bits); }
template <int Bits> Lanes shift_right32(Lanes a) { return _mm_srli_epi32(a, Bits); }
template <int Bits> Lanes shift_left32(Lanes a) { return _mm_slli_epi32(a, Bits); }
/// Towards higher addresses, with zeros coming in.
template <int Count> Lanes move_bytes_up(Lanes a) { return _mm_slli_si128(a, Count); }

/// Within each 32-bit lane: its second half in both, and its halves exchanged.
inline Lanes spread_second16(Lanes a) { return _mm_shufflehi_epi16(_mm_shufflelo_epi16(a, 0xF5), 0xF5); }
inline Lanes swap_pairs16(Lanes a) { return _mm_shufflehi_epi16(_mm_shufflelo_epi16(a, 0xB1), 0xB1); }
inline Lanes spread_last16(Lanes a) { return _mm_shuffle_epi32(_mm_shufflehi_epi16(a, 0xFF), 0xFF); }
/// a0 b0 a1 b1 ..., from the low or the high halves.
inline Lanes zip_low8(Lanes a, Lanes b) { return _mm_unpacklo_epi8(a, b); }
inline Lanes zip_low16(Lanes a, Lanes b) { return _mm_unpacklo_epi16(a, b); }
inline Lanes zip_high16(Lanes a, Lanes b) { return _mm_unpackhi_epi16(a, b); }
/// Signed lanes to half their width, saturating: to unsigned bytes, and to signed 16 bits.
inline Lanes narrow16(Lanes low, Lanes high) { return _mm_packus_epi16(low, high); }
inline Lanes narrow32(Lanes low, Lanes high) { return _mm_packs_epi32(low, high); }

#else

using Lanes = uint16x8_t;

inline uint8x16_t as_u8(Lanes a) { return vreinterpretq_u8_u16(a); }
inline int16x8_t as_s16(Lanes a) { return vreinterpretq_s16_u16(a); }
inline uint32x4_t as_u32(Lanes a) { return vreinterpretq_u32_u16(a); }
inline int32x4_t as_s32(Lanes a) { return vreinterpretq_s32_u16(a); }

inline Lanes load(const void* from) { return vreinterpretq_u16_u8(vld1q_u8(static_cast<const std::uint8_t*>(from))); }
inline Lanes load_half(const void* from) {
    return vreinterpretq_u16_u8(vcombine_u8(vld1_u8(static_cast<const std::uint8_t*>(from)), vdup_n_u8(0)));
}
inline Lanes load_quarter(const void* from) {
    std::uint32_t four = 0;
    std::memcpy(&four, from, sizeof four);
    return vreinterpretq_u16_u32(vsetq_lane_u32(four, vdupq_n_u32(0), 0));
}
inline void store(void* to, Lanes a) { vst1q_u8(static_cast<std::uint8_t*>(to), as_u8(a)); }
inline void store_half(void* to, Lanes a) { vst1_u8(static_cast<std::uint8_t*>(to), vget_low_u8(as_u8(a))); }
inline Lanes splat32(std::uint32_t value) { return vreinterpretq_u16_u32(vdupq_n_u32(value)); }

inline Lanes both(Lanes a, Lanes b) { return vandq_u16(a, b); }
inline Lanes either(Lanes a, Lanes b) { return vorrq_u16(a, b); }
inline Lanes without(Lanes a, Lanes b) { return vbicq_u16(a, b); }
inline Lanes equal32(Lanes a, Lanes b) { return vreinterpretq_u16_u32(vceqq_u32(as_u32(a), as_u32(b))); }
inline bool all_true(Lanes a) { return vminvq_u32(as_u32(a)) != 0; }

inline Lanes add8_saturating(Lanes a, Lanes b) { return vreinterpretq_u16_u8(vqaddq_u8(as_u8(a), as_u8(b))); }
inline Lanes add16(Lanes a, Lanes b) { return vaddq_u16(a, b); }
inline Lanes add32(Lanes a, Lanes b) { return vreinterpretq_u16_u32(vaddq_u32(as_u32(a), as_u32(b))); }
inline Lanes subtract16(Lanes a, Lanes b) { return vsubq_u16(a, b); }
inline Lanes subtract32(Lanes a, Lanes b) { return vreinterpretq_u16_u32(vsubq_u32(as_u32(a), as_u32(b))); }
inline Lanes multiply16(Lanes a, Lanes b) { return vmulq_u16(a, b); }
inline Lanes multiply16_high(Lanes a, Lanes b) {
    return vshrn_high_n_u32(vshrn_n_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b)), 16), vmull_high_u16(a, b), 16);
}
inline Lanes add_bytes_to64(Lanes totals, Lanes a) {
    return vreinterpretq_u16_u64(vpadalq_u32(vreinterpretq_u64_u16(totals), vpaddlq_u16(vpaddlq_u8(as_u8(a)))));
}
inline Lanes lesser16(Lanes a, Lanes b) { return vreinterpretq_u16_s16(vminq_s16(as_s16(a), as_s16(b))); }
inline Lanes greater16(Lanes a, Lanes b) { return vreinterpretq_u16_s16(vmaxq_s16(as_s16(a), as_s16(b))); }
inline int greatest16(Lanes a) { return vmaxvq_s16(as_s16(a)); }
inline int least16(Lanes a) { return vminvq_s16(as_s16(a)); }
inline Lanes multiply_pairs(Lanes a, Lanes b) {
    const int32x4_t low = vmull_s16(vget_low_s16(as_s16(a)), vget_low_s16(as_s16(b)));
    return vreinterpretq_u16_s32(vpaddq_s32(low, vmull_high_s16(as_s16(a), as_s16(b))));
}
inline Lanes divide16_by_255(Lanes a) { return vrshrq_n_u16(vrsraq_n_u16(a, a, 8), 8); }

template <int Bits> Lanes shift_right16(Lanes a) { return vshrq_n_u16(a, Bits); }
template <int Bits> Lanes shift_right32(Lanes a) { return vreinterpretq_u16_u32(vshrq_n_u32(as_u32(a), Bits)); }
template <int Bits> Lanes shift_left32(Lanes a) { return vreinterpretq_u16_u32(vshlq_n_u32(as_u32(a), Bits)); }
template <int Count> Lanes move_bytes_up(Lanes a) {
    return vreinterpretq_u16_u8(vextq_u8(vdupq_n_u8(0), as_u8(a), 16 - Count));
}

inline Lanes spread_second16(Lanes a) { return vtrn2q_u16(a, a); }
inline Lanes swap_pairs16(Lanes a) { return vrev32q_u16(a); }
inline Lanes spread_last16(Lanes a) { return vdupq_laneq_u16(a, 7); }
inline Lanes zip_low8(Lanes a, Lanes b) { return vreinterpretq_u16_u8(vzip1q_u8(as_u8(a), as_u8(b))); }
inline Lanes zip_low16(Lanes a, Lanes b) { return vzip1q_u16(a, b); }
inline Lanes zip_high16(Lanes a, Lanes b) { return vzip2q_u16(a, b); }
inline Lanes narrow16(Lanes low, Lanes high) {
    return vreinterpretq_u16_u8(vcombine_u8(vqmovun_s16(as_s16(low)), vqmovun_s16(as_s16(high))));
}
inline Lanes narrow32(Lanes low, Lanes high) {
    return vreinterpretq_u16_s16(vcombine_s16(vqmovn_s32(as_s32(low)), vqmovn_s32(as_s32(high))));
}

#endif

/// Changes nothing. On a sum after its loop, it stops GCC from copying that sum to a second register at every turn.
inline Lanes settled(Lanes a) {
#if defined(GLYPHCACHE_SSE2) && defined(__GNUC__) && !defined(__clang__)
    __asm__("" : "+x"(a));
#endif
    return a;
}

inline Lanes zero() { return splat32(0); }
inline Lanes splat16(std::uint32_t value) { return splat32(value << 16 | value); }

/// Bytes are multiplied in two halves of 16-bit lanes: the even ones, and the odd ones, which have a texel's alpha.
inline Lanes even_bytes(Lanes a) { return both(a, splat16(255)); }
inline Lanes odd_bytes(Lanes a) { return shift_right16<8>(a); }
inline Lanes divide_and_join(Lanes even, Lanes odd) {
    return either(divide16_by_255(even), shift_left32<8>(divide16_by_255(odd)));
}

/// multiply_bytes, sixteen times.
inline Lanes multiply_texels(Lanes a, Lanes b) {
    return divide_and_join(multiply16(even_bytes(a), even_bytes(b)), multiply16(odd_bytes(a), odd_bytes(b)));
}

/// Of the bits of floats, as is_finite reads them.
inline Lanes finite_or_zero(Lanes a) {
    return without(a, equal32(both(a, splat32(0x7F800000U)), splat32(0x7F800000U)));
}

/// Four texels of a mask, each in all the bytes of its 32-bit lane.
inline Lanes load_coverage(const std::uint8_t* from) {
    const Lanes four = load_quarter(from);
    const Lanes doubled = zip_low8(four, four);
    return zip_low16(doubled, doubled);
}

} // namespace lanes
} // namespace GLYPHCACHE_ISA
} // namespace detail
} // namespace v0
} // namespace glyphcache

#endif

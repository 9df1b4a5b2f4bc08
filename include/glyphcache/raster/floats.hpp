// Four floats at a time: in SSE2, in NEON, and in a plain twin that serves everywhere else.
#pragma once

#include "../api/geometry.hpp"
#include "lanes.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct PlainFloats {
    float lane[4];

    static PlainFloats of(float a, float b, float c, float d) { return {{a, b, c, d}}; }
    static PlainFloats all(float a) { return {{a, a, a, a}}; }
    static PlainFloats of(const Point& a, const Point& b) { return {{a.x, a.y, b.x, b.y}}; }
    static PlainFloats load(const float* from) { return {{from[0], from[1], from[2], from[3]}}; }
    void store(float* to) const { std::memcpy(to, lane, sizeof lane); }
    /// Rounds towards zero.
    void store_whole(int* to) const {
        for (int i = 0; i < 4; ++i) to[i] = static_cast<int>(lane[i]);
    }
    [[nodiscard]] float first() const { return lane[0]; }
    /// Two of its own lanes, then two of `other`'s.
    template <int A, int B, int C, int D> [[nodiscard]] PlainFloats pick(PlainFloats other) const {
        return {{lane[A], lane[B], other.lane[C], other.lane[D]}};
    }

    PlainFloats operator+(PlainFloats b) const {
        return each(b, [](float x, float y) { return x + y; });
    }
    PlainFloats operator-(PlainFloats b) const {
        return each(b, [](float x, float y) { return x - y; });
    }
    PlainFloats operator*(PlainFloats b) const {
        return each(b, [](float x, float y) { return x * y; });
    }
    PlainFloats operator/(PlainFloats b) const {
        return each(b, [](float x, float y) { return x / y; });
    }
    [[nodiscard]] PlainFloats at_least(PlainFloats b) const {
        return each(b, [](float x, float y) { return greater(x, y); });
    }
    [[nodiscard]] PlainFloats at_most(PlainFloats b) const {
        return each(b, [](float x, float y) { return lesser(x, y); });
    }
    [[nodiscard]] PlainFloats magnitude() const {
        return each(*this, [](float x, float) { return std::fabs(x); });
    }
    [[nodiscard]] PlainFloats root() const {
        return each(*this, [](float x, float) { return std::sqrt(x); });
    }
    [[nodiscard]] PlainFloats finite_or_zero() const {
        return each(*this, [](float x, float) { return is_finite(x) ? x : 0; });
    }

    template <class Fn> [[nodiscard]] PlainFloats each(PlainFloats b, Fn fn) const {
        return {{fn(lane[0], b.lane[0]), fn(lane[1], b.lane[1]), fn(lane[2], b.lane[2]), fn(lane[3], b.lane[3])}};
    }
};

inline namespace GLYPHCACHE_ISA {

#if defined(GLYPHCACHE_SSE2)

struct Floats {
    __m128 all_lanes;

    static Floats of(float a, float b, float c, float d) { return {_mm_setr_ps(a, b, c, d)}; }
    static Floats all(float a) { return {_mm_set1_ps(a)}; }
    static Floats of(const Point& a, const Point& b) {
        return {_mm_castsi128_ps(_mm_unpacklo_epi64(lanes::load_half(&a), lanes::load_half(&b)))};
    }
    static Floats of(lanes::Lanes whole) { return {_mm_cvtepi32_ps(whole)}; }
    static Floats load(const float* from) { return {_mm_loadu_ps(from)}; }
    void store(float* to) const { _mm_storeu_ps(to, all_lanes); }
    [[nodiscard]] lanes::Lanes whole() const { return _mm_cvttps_epi32(all_lanes); }
    void store_whole(int* to) const { lanes::store(to, whole()); }
    [[nodiscard]] float first() const { return _mm_cvtss_f32(all_lanes); }
    template <int A, int B, int C, int D> [[nodiscard]] Floats pick(Floats other) const {
        return {_mm_shuffle_ps(all_lanes, other.all_lanes, A | B << 2 | C << 4 | D << 6)};
    }

    Floats operator+(Floats b) const { return {_mm_add_ps(all_lanes, b.all_lanes)}; }
    Floats operator-(Floats b) const { return {_mm_sub_ps(all_lanes, b.all_lanes)}; }
    Floats operator*(Floats b) const { return {_mm_mul_ps(all_lanes, b.all_lanes)}; }
    Floats operator/(Floats b) const { return {_mm_div_ps(all_lanes, b.all_lanes)}; }
    [[nodiscard]] Floats at_least(Floats b) const { return {_mm_max_ps(all_lanes, b.all_lanes)}; }
    [[nodiscard]] Floats at_most(Floats b) const { return {_mm_min_ps(all_lanes, b.all_lanes)}; }
    [[nodiscard]] Floats magnitude() const {
        return {_mm_castsi128_ps(lanes::both(_mm_castps_si128(all_lanes), lanes::splat32(0x7FFFFFFFU)))};
    }
    [[nodiscard]] Floats root() const { return {_mm_sqrt_ps(all_lanes)}; }
    [[nodiscard]] Floats finite_or_zero() const {
        return {_mm_castsi128_ps(lanes::finite_or_zero(_mm_castps_si128(all_lanes)))};
    }
};

#elif defined(GLYPHCACHE_NEON)

struct Floats {
    float32x4_t all_lanes;

    static Floats of(float a, float b, float c, float d) { return load(PlainFloats::of(a, b, c, d).lane); }
    static Floats all(float a) { return {vdupq_n_f32(a)}; }
    static Floats of(const Point& a, const Point& b) { return of(a.x, a.y, b.x, b.y); }
    static Floats of(lanes::Lanes whole) { return {vcvtq_f32_s32(lanes::as_s32(whole))}; }
    static Floats load(const float* from) { return {vld1q_f32(from)}; }
    void store(float* to) const { vst1q_f32(to, all_lanes); }
    [[nodiscard]] lanes::Lanes whole() const { return vreinterpretq_u16_s32(vcvtq_s32_f32(all_lanes)); }
    void store_whole(int* to) const { lanes::store(to, whole()); }
    [[nodiscard]] float first() const { return vgetq_lane_f32(all_lanes, 0); }
    template <int A, int B, int C, int D> [[nodiscard]] Floats pick(Floats other) const {
        return of(vgetq_lane_f32(all_lanes, A), vgetq_lane_f32(all_lanes, B), vgetq_lane_f32(other.all_lanes, C),
                  vgetq_lane_f32(other.all_lanes, D));
    }

    Floats operator+(Floats b) const { return {vaddq_f32(all_lanes, b.all_lanes)}; }
    Floats operator-(Floats b) const { return {vsubq_f32(all_lanes, b.all_lanes)}; }
    Floats operator*(Floats b) const { return {vmulq_f32(all_lanes, b.all_lanes)}; }
    Floats operator/(Floats b) const { return {vdivq_f32(all_lanes, b.all_lanes)}; }
    [[nodiscard]] Floats at_least(Floats b) const { return {vmaxq_f32(all_lanes, b.all_lanes)}; }
    [[nodiscard]] Floats at_most(Floats b) const { return {vminq_f32(all_lanes, b.all_lanes)}; }
    [[nodiscard]] Floats magnitude() const { return {vabsq_f32(all_lanes)}; }
    [[nodiscard]] Floats root() const { return {vsqrtq_f32(all_lanes)}; }
    [[nodiscard]] Floats finite_or_zero() const {
        return {vreinterpretq_f32_u16(lanes::finite_or_zero(vreinterpretq_u16_f32(all_lanes)))};
    }
};

#else

using Floats = PlainFloats;

#endif

template <int A, int B, int C, int D> Floats shuffled(Floats a) {
#ifdef GLYPHCACHE_SSE2
    // Unlike pick(), this instruction needs no copy of its operand.
    return {_mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(a.all_lanes), A | B << 2 | C << 4 | D << 6))};
#else
    return a.pick<A, B, C, D>(a);
#endif
}
template <int Lane> Floats repeated(Floats a) { return shuffled<Lane, Lane, Lane, Lane>(a); }

} // namespace GLYPHCACHE_ISA
} // namespace detail
} // namespace v0
} // namespace glyphcache

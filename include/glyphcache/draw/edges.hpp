// The four edges of a box in one vector register, and the few things that drawing does with them.
#pragma once

#include "../api/config.hpp"
#include "../api/geometry.hpp"
#include "../core/simd.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A box of whole device pixels.
struct WholeBox {
    std::int32_t left = 0;
    std::int32_t top = 0;
    std::int32_t right = 0;
    std::int32_t bottom = 0;
};

constexpr Box in_floats(WholeBox box) {
    return {static_cast<float>(box.left), static_cast<float>(box.top), static_cast<float>(box.right),
            static_cast<float>(box.bottom)};
}

/// Each member works lane by lane, on left, top, right and bottom. The scalar twin comes last.
inline namespace GLYPHCACHE_ISA {
#if defined(GLYPHCACHE_SSE2)

struct WholeEdges {
    static WholeEdges of(const WholeBox& box) { return {_mm_loadu_si128(reinterpret_cast<const __m128i*>(&box))}; }
    static WholeEdges at(std::int32_t x, std::int32_t y) {
        return {_mm_shuffle_epi32(_mm_unpacklo_epi32(_mm_cvtsi32_si128(x), _mm_cvtsi32_si128(y)), 0x44)};
    }
    /// The upper 32 bits of a double, as left and right.
    static WholeEdges of_upper_word(double x) { return {_mm_shuffle_epi32(_mm_castpd_si128(_mm_set_sd(x)), 0x99)}; }
    WholeEdges operator+(WholeEdges other) const { return {_mm_add_epi32(lanes, other.lanes)}; }

    __m128i lanes;
};

struct Edges {
    static Edges of(const Box& box) { return {_mm_loadu_ps(&box.left)}; }
    static Edges of(WholeEdges whole) { return {_mm_cvtepi32_ps(whole.lanes)}; }
    static Edges at(float x, float y) { return {_mm_set_ps(y, x, y, x)}; }
    void store(void* to) const { _mm_storeu_ps(static_cast<float*>(to), lanes); }

    Edges operator+(Edges other) const { return {_mm_add_ps(lanes, other.lanes)}; }
    Edges operator-(Edges other) const { return {_mm_sub_ps(lanes, other.lanes)}; }
    Edges operator*(Edges other) const { return {_mm_mul_ps(lanes, other.lanes)}; }
    Edges operator/(Edges other) const { return {_mm_div_ps(lanes, other.lanes)}; }
    [[nodiscard]] Edges clamped(Edges low, Edges high) const {
        return {_mm_min_ps(_mm_max_ps(lanes, low.lanes), high.lanes)};
    }
    [[nodiscard]] bool equals(Edges other) const { return _mm_movemask_ps(_mm_cmpneq_ps(lanes, other.lanes)) == 0; }
    [[nodiscard]] bool all_below(Edges other) const { return _mm_movemask_ps(_mm_cmplt_ps(lanes, other.lanes)) == 15; }

    [[nodiscard]] Edges xs() const { return shuffled<_MM_SHUFFLE(2, 2, 0, 0)>(); }       ///< left, left, right, right
    [[nodiscard]] Edges ys() const { return shuffled<_MM_SHUFFLE(3, 3, 1, 1)>(); }       ///< top, top, bottom, bottom
    [[nodiscard]] Edges swapped() const { return shuffled<_MM_SHUFFLE(1, 0, 3, 2)>(); }  ///< right, bottom, left, top
    [[nodiscard]] Edges mirrored() const { return shuffled<_MM_SHUFFLE(3, 0, 1, 2)>(); } ///< right, top, left, bottom
    template <int Order> [[nodiscard]] Edges shuffled() const {
        return {_mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(lanes), Order))};
    }

    /// Of two boxes, one corner's x and y from the first and from the second.
    static Edges top_left(Edges a, Edges b) { return {_mm_movelh_ps(a.lanes, b.lanes)}; }
    static Edges top_right(Edges a, Edges b) { return {_mm_shuffle_ps(a.lanes, b.lanes, _MM_SHUFFLE(1, 2, 1, 2))}; }
    static Edges bottom_right(Edges a, Edges b) { return {_mm_movehl_ps(b.lanes, a.lanes)}; }
    static Edges bottom_left(Edges a, Edges b) { return {_mm_shuffle_ps(a.lanes, b.lanes, _MM_SHUFFLE(3, 0, 3, 0))}; }

    __m128 lanes;
};

#elif defined(GLYPHCACHE_NEON)

struct WholeEdges {
    static WholeEdges of(const WholeBox& box) { return {vld1q_s32(&box.left)}; }
    static WholeEdges at(std::int32_t x, std::int32_t y) { return {vzip1q_s32(vdupq_n_s32(x), vdupq_n_s32(y))}; }
    static WholeEdges of_upper_word(double x) {
        return {vreinterpretq_s32_u64(vshrq_n_u64(vreinterpretq_u64_f64(vdupq_n_f64(x)), 32))};
    }
    WholeEdges operator+(WholeEdges other) const { return {vaddq_s32(lanes, other.lanes)}; }

    int32x4_t lanes;
};

struct Edges {
    static Edges of(const Box& box) { return {vld1q_f32(&box.left)}; }
    static Edges of(WholeEdges whole) { return {vcvtq_f32_s32(whole.lanes)}; }
    static Edges at(float x, float y) { return {vzip1q_f32(vdupq_n_f32(x), vdupq_n_f32(y))}; }
    void store(void* to) const { vst1q_u8(static_cast<std::uint8_t*>(to), vreinterpretq_u8_f32(lanes)); }

    Edges operator+(Edges other) const { return {vaddq_f32(lanes, other.lanes)}; }
    Edges operator-(Edges other) const { return {vsubq_f32(lanes, other.lanes)}; }
    Edges operator*(Edges other) const { return {vmulq_f32(lanes, other.lanes)}; }
    Edges operator/(Edges other) const { return {vdivq_f32(lanes, other.lanes)}; }
    [[nodiscard]] Edges clamped(Edges low, Edges high) const {
        return {vminq_f32(vmaxq_f32(lanes, low.lanes), high.lanes)};
    }
    [[nodiscard]] bool equals(Edges other) const { return vminvq_u32(vceqq_f32(lanes, other.lanes)) != 0; }
    [[nodiscard]] bool all_below(Edges other) const { return vminvq_u32(vcltq_f32(lanes, other.lanes)) != 0; }

    [[nodiscard]] Edges xs() const { return {vtrn1q_f32(lanes, lanes)}; }
    [[nodiscard]] Edges ys() const { return {vtrn2q_f32(lanes, lanes)}; }
    [[nodiscard]] Edges swapped() const { return {vextq_f32(lanes, lanes, 2)}; }
    [[nodiscard]] Edges mirrored() const { return mix(swapped(), *this); }

    static Edges top_left(Edges a, Edges b) { return {vcombine_f32(vget_low_f32(a.lanes), vget_low_f32(b.lanes))}; }
    static Edges top_right(Edges a, Edges b) { return mix(bottom_right(a, b), top_left(a, b)); }
    static Edges bottom_right(Edges a, Edges b) {
        return {vcombine_f32(vget_high_f32(a.lanes), vget_high_f32(b.lanes))};
    }
    static Edges bottom_left(Edges a, Edges b) { return mix(top_left(a, b), bottom_right(a, b)); }
    static Edges mix(Edges xs, Edges ys) {
        return {vbslq_f32(vreinterpretq_u32_u64(vdupq_n_u64(0xFFFFFFFFU)), xs.lanes, ys.lanes)};
    }

    float32x4_t lanes;
};

#else

struct WholeEdges {
    static WholeEdges of(const WholeBox& box) { return {box}; }
    static WholeEdges at(std::int32_t x, std::int32_t y) { return {{x, y, x, y}}; }
    static WholeEdges of_upper_word(double x) {
        return at(static_cast<std::int32_t>(bit_cast<std::uint64_t>(x) >> 32), 0);
    }
    WholeEdges operator+(WholeEdges other) const {
        const auto sum = [](std::int32_t a, std::int32_t b) {
            return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
        };
        const WholeBox& by = other.lanes;
        return {{sum(lanes.left, by.left), sum(lanes.top, by.top), sum(lanes.right, by.right),
                 sum(lanes.bottom, by.bottom)}};
    }

    WholeBox lanes;
};

struct Edges {
    static Edges of(const Box& box) { return {box}; }
    static Edges of(WholeEdges whole) { return {in_floats(whole.lanes)}; }
    static Edges at(float x, float y) { return {{x, y, x, y}}; }
    void store(void* to) const { std::memcpy(to, &lanes, sizeof lanes); }

    template <class Fn> [[nodiscard]] Edges with(Edges other, Fn fn) const {
        const Box& b = other.lanes;
        return {{fn(lanes.left, b.left), fn(lanes.top, b.top), fn(lanes.right, b.right), fn(lanes.bottom, b.bottom)}};
    }
    Edges operator+(Edges other) const {
        return with(other, [](float a, float b) { return a + b; });
    }
    Edges operator-(Edges other) const {
        return with(other, [](float a, float b) { return a - b; });
    }
    Edges operator*(Edges other) const {
        return with(other, [](float a, float b) { return a * b; });
    }
    Edges operator/(Edges other) const {
        return with(other, [](float a, float b) { return a / b; });
    }
    [[nodiscard]] Edges clamped(Edges low, Edges high) const {
        return with(low, greater<float>).with(high, lesser<float>);
    }
    [[nodiscard]] bool equals(Edges other) const { return lanes == other.lanes; }
    [[nodiscard]] bool all_below(Edges other) const {
        const Box& b = other.lanes;
        return lanes.left < b.left && lanes.top < b.top && lanes.right < b.right && lanes.bottom < b.bottom;
    }

    [[nodiscard]] Edges xs() const { return {{lanes.left, lanes.left, lanes.right, lanes.right}}; }
    [[nodiscard]] Edges ys() const { return {{lanes.top, lanes.top, lanes.bottom, lanes.bottom}}; }
    [[nodiscard]] Edges swapped() const { return {{lanes.right, lanes.bottom, lanes.left, lanes.top}}; }
    [[nodiscard]] Edges mirrored() const { return {{lanes.right, lanes.top, lanes.left, lanes.bottom}}; }

    static Edges top_left(Edges a, Edges b) { return {{a.lanes.left, a.lanes.top, b.lanes.left, b.lanes.top}}; }
    static Edges top_right(Edges a, Edges b) { return {{a.lanes.right, a.lanes.top, b.lanes.right, b.lanes.top}}; }
    static Edges bottom_right(Edges a, Edges b) {
        return {{a.lanes.right, a.lanes.bottom, b.lanes.right, b.lanes.bottom}};
    }
    static Edges bottom_left(Edges a, Edges b) {
        return {{a.lanes.left, a.lanes.bottom, b.lanes.left, b.lanes.bottom}};
    }

    Box lanes;
};

#endif

/// A box that others are cut to.
class Bounds {
public:
    GLYPHCACHE_INLINE explicit Bounds(Edges box)
        : low_(Edges::top_left(box, box)), high_(Edges::bottom_right(box, box)) {}

    [[nodiscard]] GLYPHCACHE_INLINE bool holds(Edges box) const { return box.clamped(low_, high_).equals(box); }

    /// Cuts a quad and its UVs down. False if nothing is left of it.
    GLYPHCACHE_INLINE bool trim(Edges& box, Edges& uv) const {
        const Edges cut = box.clamped(low_, high_);
        if (!Edges::top_left(cut, cut).all_below(Edges::bottom_right(cut, cut))) return false;
        uv = uv + (cut - box) * (sides(uv) / sides(box));
        box = cut;
        return true;
    }

private:
    GLYPHCACHE_INLINE static Edges sides(Edges box) {
        return Edges::bottom_right(box, box) - Edges::top_left(box, box);
    }

    Edges low_;
    Edges high_;
};

/// Bounds::trim, for one quad.
GLYPHCACHE_INLINE bool trim_to(const Box& bounds, Box& box, Box& uv) {
    Edges trimmed_box = Edges::of(box);
    Edges trimmed_uv = Edges::of(uv);
    if (!Bounds(Edges::of(bounds)).trim(trimmed_box, trimmed_uv)) return false;
    trimmed_box.store(&box);
    trimmed_uv.store(&uv);
    return true;
}

} // namespace GLYPHCACHE_ISA

} // namespace detail
} // namespace v0
} // namespace glyphcache

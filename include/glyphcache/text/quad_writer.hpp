// The kernel of warm drawing: snaps a pen, and writes one quad from a ready-made slot.
#pragma once

#include "../core/simd.hpp"
#include "batch.hpp"
#include "marks.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Its scalar twin, below, does just what the general path does.
class QuadWriter {
public:
    // `step` is the device pixels in one unit of the pen, and a line begins at the device position of pen 0.
#if defined(GLYPHCACHE_SSE2)
    QuadWriter(double step, float to_logical) : step_(_mm_set_sd(step)), to_logical_(_mm_set1_ps(to_logical)) {}
    void begin_line(double x, double baseline) { origin_ = _mm_set_pd(baseline + tie_breaker, x + tie_breaker); }

    template <Form F>
    GLYPHCACHE_INLINE void write(std::uint8_t* out, const QuickSlot& slot, std::int64_t pen,
                                 std::uint32_t colour) const {
        const __m128i whole =
            _mm_cvtpd_epi32(_mm_add_pd(_mm_mul_pd(_mm_set1_pd(static_cast<double>(pen)), step_), origin_));
        const __m128 at = _mm_cvtepi32_ps(_mm_unpacklo_epi64(whole, whole));
        const __m128 box = _mm_mul_ps(_mm_add_ps(_mm_loadu_ps(&slot.box.left), at), to_logical_);
        const __m128 uv = _mm_loadu_ps(&slot.uv.left);
        const auto store = [](std::uint8_t* to, __m128 lanes) { _mm_storeu_ps(reinterpret_cast<float*>(to), lanes); };
        lay<F>(out, store, box, uv, _mm_movelh_ps(box, uv), _mm_shuffle_ps(box, uv, _MM_SHUFFLE(1, 2, 1, 2)),
               _mm_movehl_ps(uv, box), _mm_shuffle_ps(box, uv, _MM_SHUFFLE(3, 0, 3, 0)), colour);
    }
#elif defined(GLYPHCACHE_NEON)
    QuadWriter(double step, float to_logical) : step_(step), to_logical_(to_logical) {}
    void begin_line(double x, double baseline) {
        origin_ = vcombine_f64(vdup_n_f64(x + tie_breaker), vdup_n_f64(baseline + tie_breaker));
    }

    template <Form F>
    GLYPHCACHE_INLINE void write(std::uint8_t* out, const QuickSlot& slot, std::int64_t pen,
                                 std::uint32_t colour) const {
        const float64x2_t along = vcombine_f64(vdup_n_f64(static_cast<double>(pen) * step_), vdup_n_f64(0));
        const float32x2_t at = vcvt_f32_f64(vrndnq_f64(vaddq_f64(along, origin_)));
        const float32x4_t box = vmulq_n_f32(vaddq_f32(vld1q_f32(&slot.box.left), vcombine_f32(at, at)), to_logical_);
        const float32x4_t uv = vld1q_f32(&slot.uv.left);
        const float32x4_t top_left = vcombine_f32(vget_low_f32(box), vget_low_f32(uv));
        const float32x4_t bottom_right = vcombine_f32(vget_high_f32(box), vget_high_f32(uv));
        const uint32x4_t xs = vreinterpretq_u32_u64(vdupq_n_u64(0xFFFFFFFFU));
        const auto store = [](std::uint8_t* to, float32x4_t lanes) { vst1q_u8(to, vreinterpretq_u8_f32(lanes)); };
        lay<F>(out, store, box, uv, top_left, vbslq_f32(xs, bottom_right, top_left), bottom_right,
               vbslq_f32(xs, top_left, bottom_right), colour);
    }
#else
    QuadWriter(double step, float to_logical) : step_(step), to_logical_(to_logical) {}
    void begin_line(double x, double baseline) {
        x_ = x;
        origin_ = static_cast<float>(snapped(baseline));
    }

    template <Form F>
    GLYPHCACHE_INLINE void write(std::uint8_t* out, const QuickSlot& slot, std::int64_t pen,
                                 std::uint32_t colour) const {
        const Point at{static_cast<float>(snapped(static_cast<double>(pen) * step_ + x_)), origin_};
        write_quad(F, out, scaled(moved(slot.box, at), to_logical_), slot.uv, bit_cast<Colour>(colour));
    }
#endif

private:
    /// Each corner is x, y, u, v.
    template <Form F, class StoreFn, class Lanes>
    GLYPHCACHE_INLINE static void lay(std::uint8_t* out, StoreFn store, Lanes box, Lanes uv, Lanes top_left,
                                      Lanes top_right, Lanes bottom_right, Lanes bottom_left, std::uint32_t colour) {
        const auto put = [&](Lanes lanes) {
            store(out, lanes);
            std::memcpy(out + 16, &colour, sizeof colour);
            out += 20;
        };
        if constexpr (F == Form::instance) {
            store(std::exchange(out, out + 16), box);
            put(uv);
        } else {
            put(top_left);
            put(top_right);
            put(bottom_right);
            if constexpr (F == Form::triangles) {
                put(top_left);
                put(bottom_right);
            }
            put(bottom_left);
        }
    }

#if defined(GLYPHCACHE_SSE2)
    __m128d step_;
    __m128 to_logical_;
    __m128d origin_{};
#elif defined(GLYPHCACHE_NEON)
    double step_;
    float to_logical_;
    float64x2_t origin_{};
#else
    double step_;
    float to_logical_;
    double x_ = 0;
    float origin_ = 0;
#endif
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

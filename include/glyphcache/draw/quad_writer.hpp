// The kernel of warm drawing: moves a ready-made quad to its pen, and writes it in a batch's form.
#pragma once

#include "../core/simd.hpp"
#include "quad_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline namespace GLYPHCACHE_ISA {

/// A box or a quad's UVs in one register. The scalar twin, at the end, is what the out-of-line path does too.
struct Edges {
#if defined(GLYPHCACHE_SSE2)
    static Edges of(const Box& box) { return {_mm_loadu_ps(&box.left)}; }
    static Edges of_x(float x) { return {_mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(_mm_set_ss(x)), 0x44))}; }
    Edges operator+(Edges other) const { return {_mm_add_ps(lanes, other.lanes)}; }
    Edges operator*(Edges other) const { return {_mm_mul_ps(lanes, other.lanes)}; }
    /// Whether it lies within `outer`.
    [[nodiscard]] bool inside(Edges outer) const {
        const __m128 signs = _mm_set_ps(-0.0F, -0.0F, 0, 0);
        return _mm_movemask_ps(_mm_cmplt_ps(_mm_xor_ps(lanes, signs), _mm_xor_ps(outer.lanes, signs))) == 0;
    }
    void store(std::uint8_t* to) const { _mm_storeu_ps(reinterpret_cast<float*>(to), lanes); }

    // Each corner is x, y, u, v.
    static Edges top_left(Edges box, Edges uv) { return {_mm_movelh_ps(box.lanes, uv.lanes)}; }
    static Edges top_right(Edges box, Edges uv) {
        return {_mm_shuffle_ps(box.lanes, uv.lanes, _MM_SHUFFLE(1, 2, 1, 2))};
    }
    static Edges bottom_right(Edges box, Edges uv) { return {_mm_movehl_ps(uv.lanes, box.lanes)}; }
    static Edges bottom_left(Edges box, Edges uv) {
        return {_mm_shuffle_ps(box.lanes, uv.lanes, _MM_SHUFFLE(3, 0, 3, 0))};
    }

    __m128 lanes;
#elif defined(GLYPHCACHE_NEON)
    static Edges of(const Box& box) { return {vld1q_f32(&box.left)}; }
    static Edges of_x(float x) { return {vzip1q_f32(vdupq_n_f32(x), vdupq_n_f32(0))}; }
    Edges operator+(Edges other) const { return {vaddq_f32(lanes, other.lanes)}; }
    Edges operator*(Edges other) const { return {vmulq_f32(lanes, other.lanes)}; }
    [[nodiscard]] bool inside(Edges outer) const {
        const float32x4_t signs = vcombine_f32(vdup_n_f32(1), vdup_n_f32(-1));
        return vmaxvq_u32(vcltq_f32(vmulq_f32(lanes, signs), vmulq_f32(outer.lanes, signs))) == 0;
    }
    void store(std::uint8_t* to) const { vst1q_u8(to, vreinterpretq_u8_f32(lanes)); }

    static Edges top_left(Edges box, Edges uv) {
        return {vcombine_f32(vget_low_f32(box.lanes), vget_low_f32(uv.lanes))};
    }
    static Edges top_right(Edges box, Edges uv) { return mix(bottom_right(box, uv), top_left(box, uv)); }
    static Edges bottom_right(Edges box, Edges uv) {
        return {vcombine_f32(vget_high_f32(box.lanes), vget_high_f32(uv.lanes))};
    }
    static Edges bottom_left(Edges box, Edges uv) { return mix(top_left(box, uv), bottom_right(box, uv)); }
    static Edges mix(Edges xs, Edges ys) {
        return {vbslq_f32(vreinterpretq_u32_u64(vdupq_n_u64(0xFFFFFFFFU)), xs.lanes, ys.lanes)};
    }

    float32x4_t lanes;
#else
    static Edges of(const Box& box) { return {box}; }
    static Edges of_x(float x) { return {{x, 0, x, 0}}; }
    Edges operator+(Edges other) const { return {moved(lanes, {other.lanes.left, other.lanes.top})}; }
    Edges operator*(Edges other) const { return {scaled(lanes, other.lanes.left)}; }
    [[nodiscard]] bool inside(Edges outer) const {
        return lanes.left >= outer.lanes.left && lanes.top >= outer.lanes.top && lanes.right <= outer.lanes.right &&
               lanes.bottom <= outer.lanes.bottom;
    }
    void store(std::uint8_t* to) const { std::memcpy(to, &lanes, sizeof lanes); }

    static Edges top_left(Edges box, Edges uv) {
        return {{box.lanes.left, box.lanes.top, uv.lanes.left, uv.lanes.top}};
    }
    static Edges top_right(Edges box, Edges uv) {
        return {{box.lanes.right, box.lanes.top, uv.lanes.right, uv.lanes.top}};
    }
    static Edges bottom_right(Edges box, Edges uv) {
        return {{box.lanes.right, box.lanes.bottom, uv.lanes.right, uv.lanes.bottom}};
    }
    static Edges bottom_left(Edges box, Edges uv) {
        return {{box.lanes.left, box.lanes.bottom, uv.lanes.left, uv.lanes.bottom}};
    }

    Box lanes;
#endif
};

/// Writes the quads of one table, one finish and one line into room that has been reserved. Nothing takes its address,
/// so that all of it can live in registers.
template <Form F> class QuadWriter {
public:
    static constexpr auto stride = static_cast<std::size_t>(F);

    GLYPHCACHE_INLINE QuadWriter(const QuadTables& tables, const QuadTable& table, Store& store, Colour colour,
                                 float to_logical, std::uint8_t* out)
        : to_logical_(Edges::of({to_logical, to_logical, to_logical, to_logical})), cells_(tables.cells(table)),
          quads_(tables.quads()), last_used_(store.last_used()), out_(out), frame_(store.frame()),
          finish_(table.finish), colour_(bit_cast<std::uint32_t>(table.quad_colour(colour))) {}

    GLYPHCACHE_INLINE void begin_line(float baseline) { baseline_ = Edges::of({0, baseline, 0, baseline}); }

    [[nodiscard]] GLYPHCACHE_INLINE const ReadyQuad& quad_of(std::size_t cell) const { return quads_[cells_[cell]]; }
    /// False if the quad is unfilled, or of another finish.
    [[nodiscard]] GLYPHCACHE_INLINE bool takes(const ReadyQuad& quad) const { return quad.finish == finish_; }

    /// In logical pixels.
    [[nodiscard]] GLYPHCACHE_INLINE Edges box_of(const ReadyQuad& quad, float pen) const {
        return (Edges::of(quad.box) + baseline_ + Edges::of_x(pen)) * to_logical_;
    }

    /// A blank glyph writes a quad too, which the next one overwrites: that is cheaper than a branch.
    GLYPHCACHE_INLINE void write(const ReadyQuad& quad, Edges box) {
        const Edges uv = Edges::of(quad.uv);
        const std::size_t bytes = quad.shows & stride;
        last_used_[quad.entry] = frame_;
        std::uint8_t* to = out_;
        const auto put = [&](Edges lanes) {
            lanes.store(to);
            std::memcpy(to + 16, &colour_, sizeof colour_);
            to += 20;
        };
        if constexpr (F == Form::instance) {
            box.store(std::exchange(to, to + 16));
            put(uv);
        } else {
            put(Edges::top_left(box, uv));
            put(Edges::top_right(box, uv));
            put(Edges::bottom_right(box, uv));
            if constexpr (F == Form::triangles) {
                put(Edges::top_left(box, uv));
                put(Edges::bottom_right(box, uv));
            }
            put(Edges::bottom_left(box, uv));
        }
        out_ += bytes;
    }

    [[nodiscard]] GLYPHCACHE_INLINE std::size_t quads_since(const std::uint8_t* start) const {
        return static_cast<std::size_t>(out_ - start) / stride;
    }

private:
    Edges to_logical_;
    Edges baseline_{};
    const std::uint32_t* cells_;
    const ReadyQuad* quads_;
    std::uint32_t* last_used_;
    std::uint8_t* out_;
    std::uint32_t frame_;
    Finish finish_;
    std::uint32_t colour_;
};

} // namespace GLYPHCACHE_ISA

} // namespace detail
} // namespace v0
} // namespace glyphcache

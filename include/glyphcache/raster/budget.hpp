// How much work painting one picture may take, so that no outline can make it slow.
#pragma once

#include "../api/result.hpp"
#include "recipe.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Two allowances, which grow with the size of the text. A glyph whose outline is longer than the first is refused.
/// The second pays for refinements, such as resolving overlaps, and a glyph that runs out of it is painted less finely.
class PaintBudget {
public:
    PaintBudget() = default;
    PaintBudget(const Recipe& recipe, Size picture) {
        // A source of the user's may draw far larger than its em, as no font can.
        const float side = std::sqrt(static_cast<float>(area(picture)));
        em_px_ = greater(greater(recipe.em, least_em_px), recipe.em > 0 ? side / 16 : side);
        length_px_ = lesser(limits::outline_ems * em_px_, static_cast<float>(limits::outline_length));
        // Each corner of a spread outline adds edges as long as the spread.
        steps_ = steps_per_em_px * em_px_ * (1 + recipe.spread / 2);
    }

    /// What is left of the outline's length.
    [[nodiscard]] float length_px() const { return length_px_; }
    void spend_length(float length_px) { length_px_ -= length_px; }
    /// For an outline that is painted this many times as large.
    void enlarge(int times) {
        length_px_ = lesser(length_px_ * static_cast<float>(times), static_cast<float>(limits::outline_length));
    }

    /// What the boxes of all layers may cover.
    [[nodiscard]] float layer_pixels() const {
        return lesser(limits::layer_square_ems * em_px_ * em_px_, static_cast<float>(limits::layer_pixels));
    }

    /// What the edges of a distance field may visit.
    [[nodiscard]] float field_texels() const {
        return lesser(limits::field_square_ems * em_px_ * em_px_, static_cast<float>(limits::layer_pixels));
    }

    /// What is left for refinements. A step is one vertex, or one crossing of a scanline.
    [[nodiscard]] std::size_t steps() const {
        return static_cast<std::size_t>(clamped(steps_, 0.0F, static_cast<float>(limits::outline_length)));
    }
    void spend_steps(std::size_t count) { steps_ -= static_cast<float>(count); }
    /// Spends nothing unless there is enough.
    [[nodiscard]] bool afford_steps(float count) {
        if (count > steps_) return false;
        steps_ -= count;
        return true;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE static Result<void> too_long() {
        return Error(Errc::limit_exceeded, "a glyph's outline is past the limit of %g em or %zu pixels of length",
                     double{limits::outline_ems}, limits::outline_length);
    }

private:
    static constexpr float least_em_px = 24;
    /// At 24 pixels, ornamental initials and hieroglyphs take up to 50,000 steps.
    static constexpr float steps_per_em_px = 2500;

    float em_px_ = 0;
    float length_px_ = 0;
    float steps_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

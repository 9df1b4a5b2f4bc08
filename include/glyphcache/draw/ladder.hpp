// The few sizes at which a glyph is painted, however it is zoomed.
#pragma once

#include "../api/motion.hpp"
#include "../cache/store.hpp"
#include "brush.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Rung 0 is the style's own size, and there are four to each doubling. The nearest is within 9% of the size shown,
/// which is near enough for a bilinear filter to keep the ink of a thin stroke.
class Ladder {
public:
    /// For the axis that is stretched most.
    GLYPHCACHE_INLINE static int nearest_rung(const Transform& transform) {
        const auto squared = [](Point axis) { return axis.x * axis.x + axis.y * axis.y; };
        return rung_of_squared(greater(squared(transform.x_axis), squared(transform.y_axis)));
    }

    GLYPHCACHE_INLINE static float zoom_of(int rung) {
        constexpr float quarters[] = {1, 1.18920712F, 1.41421356F, 1.68179283F};
        const auto raised = static_cast<std::uint32_t>(rung + 4 * 127);
        return quarters[raised % 4] * bit_cast<float>(raised / 4 << 23);
    }

    /// The nearest to `rung` that a brush has. Past the ladder's ends, pictures are stretched or shrunk.
    GLYPHCACHE_INLINE static int within_reach(int rung, const Store& store, float size, const LookValues& look) {
        if (rung == 0 || look.unsmoothed) return 0; // pixel art is to show its pixels
        const float scale = store.target().scale;
        if (rung < 0) return greater(rung, lesser(rung_of(smallest_em / (size * scale)), 0));
        const float most = greater(scale, 1.0F);
        float zoom = largest_em(store) / (size * most);
        if (look.sigma > 0) zoom = lesser(zoom, limits::sigma / (look.sigma * most));
        if (look.spread > 0) zoom = lesser(zoom, limits::outline_width / (look.spread * most));
        return lesser(rung, greater(rung_of(zoom * below_nearest), 0));
    }

    GLYPHCACHE_INLINE static Brush zoomed(Brush brush, float zoom) {
        brush.size = greater(brush.size * zoom, limits::smallest_text_size);
        brush.look.sigma *= zoom;
        brush.look.spread *= zoom;
        return brush;
    }

private:
    static constexpr float smallest_em = 2;       // in device pixels
    static constexpr float below_nearest = 0.91F; // a little over half a rung

    GLYPHCACHE_INLINE static int rung_of(float zoom) { return rung_of_squared(zoom * zoom); }

    /// Twice the binary logarithm, rounded, from the float's bits.
    GLYPHCACHE_INLINE static int rung_of_squared(float squared) {
        const auto bits = bit_cast<std::uint32_t>(squared * 1.18920712F);
        const bool is_past_root_of_two = (bits & 0x7FFFFFU) >= 0x3504F3U;
        return 2 * (static_cast<int>(bits >> 23) - 127) + is_past_root_of_two;
    }

    /// In device pixels. A page holds a few dozen letters of it.
    GLYPHCACHE_INLINE static float largest_em(const Store& store) {
        int side = 0;
        for (PageId page = 0; page < store.page_count(); ++page) {
            const Rect region = store.page(page).region;
            side = greater(side, lesser(region.width, region.height));
        }
        return lesser(static_cast<float>(side) / 4, limits::zoomed_em);
    }
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

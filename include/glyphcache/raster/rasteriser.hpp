// Outlines to coverage: by signed area, or along scanlines where contours overlap, since signed area would count those
// twice along their edges.
#pragma once

#include "budget.hpp"
#include "crossings.hpp"
#include "flatten.hpp"
#include "offset.hpp"
#include "scanlines.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class Rasteriser {
public:
    explicit Rasteriser(const Allocator& allocator)
        : flattener_(allocator), polygon_(allocator), spread_(allocator), accumulator_(allocator),
          scanlines_(allocator), crossings_(allocator), spare_(allocator) {}

    /// Makes `canvas` a mask of `size`, which must hold all the outline's points.
    GLYPHCACHE_NOINLINE Result<void> fill(const PlacedOutline& outline, Size size, bool unsmoothed, PaintBudget& budget,
                                          Canvas& canvas) {
        if (!fill_by_area(outline, size, budget.length_px(), canvas)) return PaintBudget::too_long();
        budget.spend_length(length_px());
        used_scanlines_ = unsmoothed || (has_overlaps(outline, size, budget) &&
                                         budget.afford_steps(static_cast<float>(outline.verbs.size())));
        if (!used_scanlines_) return {};
        if (!flattener_.flatten(outline, size, EdgeLength::any, any_length, polygon_)) return PaintBudget::too_long();
        // With one scanline to a pixel, the outline's length bounds the crossings.
        used_scanlines_ = choose_spacing(polygon_, unsmoothed, budget) || unsmoothed;
        if (used_scanlines_) fill_by_scanlines(polygon_, unsmoothed, budget, canvas);
        return {};
    }

    /// The same by signed area alone, which counts overlaps twice along their edges. False if the outline is too long.
    bool fill_quickly(const PlacedOutline& outline, Size size, PaintBudget& budget, Canvas& canvas) {
        const bool fits = fill_by_area(outline, size, budget.length_px(), canvas);
        budget.spend_length(length_px());
        return fits;
    }

    /// After fill() of the same outline: covers all that lies within `distance_px` of its ink. False if the budget
    /// doesn't allow it.
    [[nodiscard]] GLYPHCACHE_NOINLINE bool fill_spread(const PlacedOutline& outline, Size size, float distance_px,
                                                       bool unsmoothed, PaintBudget& budget, Canvas& canvas) {
        bool ok = flattener_.flatten(outline, size, EdgeLength::any, any_length, polygon_);
        spread_.reset(size);
        // An edge going down covers what lies to its right, so clockwise ink has negative coverage.
        float outwards_px = -summary_.lowest > summary_.highest ? distance_px : -distance_px;
        for (int ways = winds_both_ways() ? 2 : 1; ok && ways > 0; --ways, outwards_px = -outwards_px)
            ok = Offsetter(outwards_px, budget.steps() / 2, spread_).offset(polygon_);
        budget.spend_steps(spread_.vertex_count());
        if (!ok || !choose_spacing(spread_, unsmoothed, budget)) return false;
        fill_by_scanlines(spread_, unsmoothed, budget, canvas);
        return true;
    }

    /// Of the last outline.
    [[nodiscard]] float length_px() const { return flattener_.length_px(); }
    [[nodiscard]] bool used_scanlines() const { return used_scanlines_; }

private:
    static constexpr auto any_length = static_cast<float>(limits::outline_length);
    /// Rounding, and chords that cut a sharp corner, stay below this much coverage.
    static constexpr int noise = subpixels / 64;

    /// Whether some contours run the other way round from others without being holes in them.
    [[nodiscard]] bool winds_both_ways() const { return summary_.lowest < -noise && summary_.highest > noise; }
    [[nodiscard]] bool shows_overlaps() const {
        return winds_both_ways() || greater(summary_.highest, -summary_.lowest) > subpixels + noise;
    }

    /// Where thick strokes overlap, some pixel is covered more than once, which fill_by_area() has seen at no cost.
    /// Thin strokes whose edges meet are looked at again, at a size at which they are thick.
    bool has_overlaps(const PlacedOutline& outline, Size size, PaintBudget& budget) {
        if (shows_overlaps()) return true;
        constexpr float thick_px = 1.25F;
        const float stroke_px =
            static_cast<float>(static_cast<std::int64_t>(summary_.levels)) * (2.0F / 255) / (length_px() + no_length);
        if (stroke_px >= thick_px || !crossings_.may_meet(flattener_.curves(), polygon_.corner())) return false;
        const int times =
            lesser(1 + static_cast<int>(thick_px / greater(stroke_px, 0.2F)), 512 / greater(size.width, size.height));
        const Size enlarged{size.width * times, size.height * times};
        const float steps = length_px() * static_cast<float>(times) + static_cast<float>(outline.verbs.size()) +
                            static_cast<float>(area(enlarged)) / 64;
        return times > 1 && budget.afford_steps(steps) &&
               (!fill_by_area(outline.enlarged(times), enlarged, any_length, spare_) || shows_overlaps());
    }

    GLYPHCACHE_NOINLINE bool fill_by_area(const PlacedOutline& outline, Size size, float most_px, Canvas& canvas) {
        if (!flattener_.flatten(outline, size, EdgeLength::one_pixel, most_px, polygon_)) return false;
        accumulator_.reset(size);
        accumulator_.add(polygon_, flattener_.tall_edges());
        summary_ = accumulator_.resolve(canvas);
        return true;
    }

    /// Fewer than four scanlines to a pixel would look worse than what they are meant to mend.
    bool choose_spacing(const Polygon& polygon, bool unsmoothed, const PaintBudget& budget) {
        return unsmoothed ? scanlines_.choose_spacing(polygon, subpixel_bits, subpixel_bits, budget.steps())
                          : scanlines_.choose_spacing(polygon, ScanlineFiller::finest_spacing_bits, subpixel_bits - 2,
                                                      budget.steps());
    }

    void fill_by_scanlines(const Polygon& polygon, bool unsmoothed, PaintBudget& budget, Canvas& canvas) {
        budget.spend_steps(static_cast<std::size_t>(scanlines_.crossing_count()));
        accumulator_.reset(polygon.size());
        scanlines_.fill(polygon, unsmoothed, accumulator_);
        accumulator_.resolve(canvas);
    }

    Flattener flattener_;
    Polygon polygon_;
    Polygon spread_;
    Accumulator accumulator_;
    ScanlineFiller scanlines_;
    CrossingFinder crossings_;
    Canvas spare_;
    CoverageSummary summary_;
    bool used_scanlines_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

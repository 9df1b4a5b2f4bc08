// Outlines to coverage: by signed area, or along scanlines where contours overlap, since signed area would count those
// twice along their edges.
#pragma once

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
          scanlines_(allocator), spare_(allocator) {}

    /// Makes `canvas` a mask of `size`, which must hold all the outline's points.
    GLYPHCACHE_NOINLINE Result<void> fill(const PlacedOutline& outline, Size size, bool unsmoothed, Canvas& canvas) {
        if (!fill_by_area(outline, size, canvas)) return Polygon::too_long();
        used_scanlines_ = unsmoothed || has_overlaps(outline, size);
        if (used_scanlines_ && !(flattener_.flatten(outline, size, EdgeLength::any, polygon_) &&
                                 fill_by_scanlines(polygon_, unsmoothed, canvas))) {
            return Polygon::too_long();
        }
        return {};
    }

    /// After fill() of the same outline: covers all that lies within `distance_px` of its ink.
    GLYPHCACHE_COLD Result<void> fill_spread(const PlacedOutline& outline, Size size, float distance_px,
                                             bool unsmoothed, Canvas& canvas) {
        bool ok = flattener_.flatten(outline, size, EdgeLength::any, polygon_);
        spread_.reset(size);
        // An edge going down covers what lies to its right, so clockwise ink has negative coverage.
        float outwards_px = -summary_.lowest > summary_.highest ? distance_px : -distance_px;
        for (int ways = winds_both_ways() ? 2 : 1; ok && ways > 0; --ways, outwards_px = -outwards_px)
            ok = Offsetter(outwards_px, spread_).offset(polygon_);
        if (!ok || !fill_by_scanlines(spread_, unsmoothed, canvas)) return Polygon::too_long();
        return {};
    }

    /// Of the last outline.
    [[nodiscard]] float length_px() const { return flattener_.length_px(); }
    [[nodiscard]] bool used_scanlines() const { return used_scanlines_; }

private:
    /// Rounding, and chords that cut a sharp corner, stay below this much coverage.
    static constexpr int noise = subpixels / 64;

    /// Whether some contours run the other way round from others without being holes in them.
    [[nodiscard]] bool winds_both_ways() const { return summary_.lowest < -noise && summary_.highest > noise; }
    [[nodiscard]] bool shows_overlaps() const {
        return winds_both_ways() || greater(summary_.highest, -summary_.lowest) > subpixels + noise;
    }

    /// Where thick strokes overlap, some pixel is covered more than once, which fill_by_area() has seen at no cost.
    /// Thin strokes whose edges meet are looked at again, at a size at which they are thick.
    bool has_overlaps(const PlacedOutline& outline, Size size) {
        if (shows_overlaps()) return true;
        constexpr float thick_px = 1.25F;
        const float stroke_px =
            static_cast<float>(static_cast<std::int64_t>(summary_.levels)) * (2.0F / 255) / (length_px() + no_length);
        if (stroke_px >= thick_px || !edges_may_meet(polygon_)) return false;
        const int times =
            lesser(1 + static_cast<int>(thick_px / greater(stroke_px, 0.2F)), 512 / greater(size.width, size.height));
        return times > 1 &&
               (!fill_by_area(outline.enlarged(times), {size.width * times, size.height * times}, spare_) ||
                shows_overlaps());
    }

    GLYPHCACHE_NOINLINE bool fill_by_area(const PlacedOutline& outline, Size size, Canvas& canvas) {
        if (!flattener_.flatten(outline, size, EdgeLength::one_pixel, polygon_)) return false;
        accumulator_.reset(size);
        accumulator_.add(polygon_, flattener_.tall_edges());
        summary_ = accumulator_.resolve(canvas);
        return true;
    }

    bool fill_by_scanlines(const Polygon& polygon, bool unsmoothed, Canvas& canvas) {
        accumulator_.reset(polygon.size());
        if (!scanlines_.fill(polygon, unsmoothed, accumulator_)) return false;
        accumulator_.resolve(canvas);
        return true;
    }

    Flattener flattener_;
    Polygon polygon_;
    Polygon spread_;
    Accumulator accumulator_;
    ScanlineFiller scanlines_;
    Canvas spare_;
    CoverageSummary summary_;
    bool used_scanlines_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

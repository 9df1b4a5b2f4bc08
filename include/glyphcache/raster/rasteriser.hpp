// Outlines to coverage: by signed area where that is right, and along scanlines where it is not.
#pragma once

#include "flatten.hpp"
#include "offset.hpp"
#include "overlap.hpp"
#include "scanlines.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class Rasteriser {
public:
    explicit Rasteriser(const Allocator& allocator)
        : outline_(allocator), spread_(allocator), accumulator_(allocator), scanlines_(allocator),
          other_way_(allocator) {}

    /// Takes the outline that the next calls draw, in masks of `size`.
    Result<void> set_outline(const PlacedOutline& outline, Size size) { return flatten(outline, size, outline_); }

    [[nodiscard]] std::int64_t outline_length_px() const { return outline_.measures().length() >> subpixel_bits; }

    GLYPHCACHE_NOINLINE MutableImageView fill(bool unsmoothed, Canvas& canvas) {
        const MutableImageView mask = fill_by_area(canvas);
        if (!unsmoothed && !has_overlaps(outline_, accumulator_.range())) return mask;
        return fill_by_scanlines(outline_, FillRule::non_zero, unsmoothed, canvas);
    }

    /// Fills all that lies within `distance_px` of the outline's ink.
    GLYPHCACHE_NOINLINE Result<void> fill_spread(float distance_px, bool unsmoothed, Canvas& canvas,
                                                 MutableImageView& mask) {
        fill_by_area(canvas);
        const bool both_ways = winds_both_ways(accumulator_.range());
        bool clockwise = outline_.measures().doubled_area > 0;
        MutableImageView masks[2];
        for (int i = 0; i < (both_ways ? 2 : 1); ++i, clockwise = !clockwise) {
            GLYPHCACHE_TRY(Offsetter(clockwise ? distance_px : -distance_px, spread_).offset(outline_));
            const FillRule rule = clockwise ? FillRule::clockwise : FillRule::anticlockwise;
            masks[i] = fill_by_scanlines(spread_, rule, unsmoothed, i == 0 ? canvas : other_way_);
        }
        const std::size_t count = masks[1].pitch * static_cast<std::size_t>(masks[1].height);
        for (std::size_t i = 0; i < count; ++i) masks[0].pixels[i] = greater(masks[0].pixels[i], masks[1].pixels[i]);
        mask = masks[0];
        return {};
    }

private:
    MutableImageView fill_by_area(Canvas& canvas) {
        accumulator_.reset(outline_.size());
        accumulator_.add(outline_.edges());
        return accumulator_.resolve(canvas);
    }

    MutableImageView fill_by_scanlines(const Polygon& polygon, FillRule rule, bool unsmoothed, Canvas& canvas) {
        accumulator_.reset(polygon.size());
        scanlines_.fill(polygon, rule, unsmoothed, accumulator_);
        return accumulator_.resolve(canvas);
    }

    Polygon outline_;
    Polygon spread_;
    Accumulator accumulator_;
    ScanlineFiller scanlines_;
    Canvas other_way_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

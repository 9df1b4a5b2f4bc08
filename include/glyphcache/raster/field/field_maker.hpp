// An outline to a signed distance field.
#pragma once

#include "boundary.hpp"
#include "clashes.hpp"
#include "corners.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Holds the working memory, and no state that one field passes to the next.
class FieldMaker {
public:
    explicit FieldMaker(const Allocator& allocator)
        : outline_(allocator), boundary_(allocator), distances_(allocator), mender_(allocator) {}

    /// Fills a picture from a Canvas that holds all the outline's points: with an SDF if it has one byte a texel, and
    /// otherwise with an MTSDF. If the budget runs out, corners are rounded, and then overlaps are left unresolved.
    template <class F = Floats>
    Result<void> make(const PlacedOutline& placed, float range, PaintBudget& budget, MutableImageView field) {
        if (!outline_.flatten(placed, field.size(), budget.length_px())) return too_intricate();
        const View<const FieldEdge> outline = outline_.edges();
        const bool is_traced = boundary_.trace(outline, field.height, budget);
        const View<const FieldEdge> edges = is_traced ? View<const FieldEdge>(boundary_.edges()) : outline;
        const float reach = greater(range / 2, Distances::second_reach);
        if (Distances::cost(edges, reach) > budget.field_texels()) return too_intricate();

        const FieldLevels levels(range);
        if (!is_mask(field.format) && is_traced && edges.size() < Distances::most_tagged_edges) {
            assign_planes(boundary_.edges());
            distances_.measure<F, 3>(edges, outline, field.size(), reach);
            distances_.write<F, 3, 4>(levels, field);
            sharpen_corners(distances_, edges, levels, field);
            if (mender_.mend<F>(distances_.near_two(), outline, levels, field, budget)) return {};
        }
        distances_.measure<F, 1>(edges, outline, field.size(), reach);
        if (is_mask(field.format))
            distances_.write<F, 1, 1>(levels, field);
        else
            distances_.write<F, 1, 4>(levels, field);
        return {};
    }

private:
    GLYPHCACHE_COLD static Error too_intricate() {
        return {Errc::limit_exceeded,
                "a glyph's outline is past a field's limits: %g em of length, %zu edges, or %g square em around them",
                double{limits::outline_ems}, limits::field_edges, double{limits::field_square_ems}};
    }

    FieldOutline outline_;
    Boundary boundary_;
    Distances distances_;
    ClashMender mender_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// A source that shows another one's outlines fitted to the pixel grid, for Style::sharp.
#pragma once

#include "../wrapped_source.hpp"
#include "row_fitter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class SharpSource final : public WrappedSource {
public:
    SharpSource(Source& inner, Owned<Source> owned, const FontInfo& info, const Allocator& allocator)
        : WrappedSource(inner, std::move(owned)), info_(info) {
        Artwork scratch(allocator);
        zones_ = Zones::measure(inner, info, scratch);
        info_.depends_on_size = true;
        // No point moves by more than two pixels, which is less than half of the smallest em that is fitted.
        const float em = info.units_per_em;
        info_.bounds = widened(enclosing(info.bounds, {-2 * em, -2 * em, 2 * em, 2 * em}), em / 2);
    }

    FontInfo info() override { return info_; }

    Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        GLYPHCACHE_TRY(inner().describe(glyph, size_px, artwork));
        Path& path = artwork.path();
        if (!artwork.layers().empty() || path.empty() || size_px < smallest_em) return {};
        const float per_unit = size_px / info_.units_per_em;
        for (Point& point : path.points()) point = {point.x * per_unit, point.y * per_unit};
        const float tolerance = lesser(size_px / 150, 0.25F);
        const InkEdges level(path, InkEdges::Along::x, tolerance);
        const RowFitter rows(level.all(), zones_.in_pixels(per_unit), size_px, path.bounds().bottom);
        const Columns columns = columns_for(path, inner().advance(glyph) * per_unit, tolerance);
        for (Point& point : path.points())
            point = {(point.x * columns.stretch + columns.shift) / per_unit, rows.fitted(point.y) / per_unit};
        return {};
    }

private:
    static constexpr float smallest_em = 6;

    struct Columns {
        float stretch = 1;
        float shift = 0;
    };

    /// Layout rounds the advance. A glyph that joins its neighbours is stretched to that, so that they still meet. Any
    /// other stays in the middle of it, give or take what brings its stems nearer to whole columns.
    static Columns columns_for(Path& path, float advance, float tolerance) {
        const float rounded = std::floor(advance + 0.5F);
        if (!(rounded >= 1)) return {};
        const InkEdges upright(path, InkEdges::Along::y, tolerance);
        for (const InkEdge& edge : upright.all()) {
            const float past_end = edge.begins_ink ? -edge.position : edge.position - advance;
            if (within(past_end, -tolerance / 2, 8 * tolerance)) return {rounded / advance, 0};
        }

        constexpr int steps = 4;
        constexpr float furthest = 0.25F;
        Columns best{1, (rounded - advance) / 2};
        float least = 0;
        for (int step = 0; step <= 2 * steps; ++step) {
            const float off_middle = furthest * static_cast<float>(step % 2 == 0 ? step / 2 : -(step + 1) / 2) / steps;
            const float shift = (rounded - advance) / 2 + off_middle;
            float blur = 0;
            for (const InkEdge& edge : upright.all()) {
                const float part = edge.position + shift - std::floor(edge.position + shift);
                blur += edge.length * (part * (1 - part) + off_middle * off_middle);
            }
            if (step != 0 && !(blur < least)) continue;
            best.shift = shift;
            least = blur;
        }
        return best;
    }

    FontInfo info_;
    Zones zones_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

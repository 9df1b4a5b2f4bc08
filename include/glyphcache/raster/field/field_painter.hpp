// The step of painting that makes a field, and the em that a font's fields need.
#pragma once

#include "../../api/source.hpp"
#include "../painter.hpp"
#include "field_maker.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The recipe's spread is half the range. Artwork that is a picture has no outline, and gives an empty field.
inline Result<void> Painter::field(Painter& painter, const PaintInput& input) {
    const Rect rect = picture_rect(input.ink, input.recipe);
    const PixelFormat format = input.recipe.field == FieldKind::sdf ? PixelFormat::a8 : PixelFormat::rgba8;
    return FieldMaker(painter.shape_.allocator())
        .make(placed(input, rect), 2 * input.recipe.spread, painter.budget_, painter.shape_.reset(rect.size(), format));
}

inline constexpr int usual_field_em = 48;

/// Measures across a font's strokes, in texels of the usual em.
class StrokeGauge {
public:
    explicit StrokeGauge(const Allocator& allocator) : artwork_(allocator), outline_(allocator), boundary_(allocator) {}

    /// The least em, in steps of half the usual one, at which bilinear filtering keeps the font's thinnest strokes.
    GLYPHCACHE_COLD int em_for(Source& source, const FontInfo& info) {
        constexpr int wanted_glyphs = 5;
        int measured = 0;
        for (const char32_t probe : {U'o', U'e', U'H', U'n', U'0', U'\u6C38', U'\u8A9E', U'\uD55C'}) {
            if (const GlyphId glyph = source.glyph_id(probe)) measured += measure(source, info, glyph);
        }
        for (GlyphId part = 1; measured < wanted_glyphs && part < 16; ++part)
            measured += measure(source, info, info.glyph_count * part / 16);

        constexpr float thinnest_share = 0.1F;
        constexpr float least_texels = 1.6F;
        float thinner = 0;
        for (int bin = 0; bin < bins; ++bin) {
            thinner += lengths_[bin];
            if (thinner <= thinnest_share * all_lengths_) continue;
            const float width = (static_cast<float>(bin) + 0.5F) / bins_per_texel;
            return clamped(ceil_to_int(2 * least_texels / width), 2, 8) * usual_field_em / 2;
        }
        return usual_field_em;
    }

private:
    static constexpr int bins = 32;
    static constexpr float bins_per_texel = 16;

    bool measure(Source& source, const FontInfo& info, GlyphId glyph) {
        artwork_.clear();
        if (!source.describe(glyph, usual_field_em, artwork_) || !artwork_.layers().empty()) return false;
        const Path& path = artwork_.path();
        Recipe recipe;
        recipe.em = usual_field_em;
        recipe.scale = recipe.em / info.units_per_em;
        const Rect rect = picture_rect(path.bounds(), recipe);
        if (rect.empty() || !validate_image_size(rect.size())) return false;
        PaintBudget budget(recipe, rect.size());
        const Point offset{static_cast<float>(-rect.x), static_cast<float>(-rect.y)};
        if (!outline_.flatten({path.verbs(), path.points(), recipe.scale, offset}, rect.size(), budget.length_px()) ||
            !boundary_.trace(outline_.edges(), rect.height, budget))
            return false;
        const auto count = static_cast<float>(boundary_.edges().size());
        if (!budget.afford_steps(count * count * field_test_steps)) return false;
        for (const FieldEdge& edge : boundary_.edges()) {
            const float bin = width_behind(edge) * bins_per_texel;
            if (bin < bins) lengths_[static_cast<int>(bin)] += edge.length;
            all_lengths_ += edge.length;
        }
        return true;
    }

    /// From the edge's middle straight across the fill, to an edge that runs the other way.
    float width_behind(const FieldEdge& edge) {
        float width = bins / bins_per_texel;
        for (const FieldEdge& other : boundary_.edges()) {
            const float from = edge.ahead(other.from) - edge.length / 2;
            const float to = edge.ahead(other.to) - edge.length / 2;
            if (edge.agreement(other) > -0.8F || from < 0 || to >= 0) continue;
            const float across = edge.across(other.at(other.length * from / (from - to)));
            if (across > 0) width = lesser(width, across);
        }
        return width;
    }

    Artwork artwork_;
    FieldOutline outline_;
    Boundary boundary_;
    float lengths_[bins] = {}; // of the boundary, by the width of the stroke there
    float all_lengths_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

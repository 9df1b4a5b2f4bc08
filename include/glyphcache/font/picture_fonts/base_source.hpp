// What all fonts made of pictures share: their metrics, and a missing-glyph box on their pixel grid.
#pragma once

#include "../../api/source.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class PictureFontSource : public Source {
public:
    FontInfo info() final { return info_; }

    float advance(GlyphId glyph) override { return glyph == 0 ? missing_advance_ : 0; }

    /// The missing-glyph box, which is what a derived class leaves to this one.
    GLYPHCACHE_COLD Result<void> describe(GlyphId glyph, float /*size_px*/, Artwork& artwork) override {
        if (glyph != 0) return no_such_glyph(glyph);
        const float stroke = info_.metrics.underline_thickness;
        const Box outer = missing_box();
        artwork.path().add_rectangle(outer);
        if (lesser(outer.width(), outer.height()) > 2 * stroke) {
            // Mirrored, so that it winds the other way and makes a hole.
            artwork.path().add_rectangle(
                {outer.right - stroke, outer.top + stroke, outer.left + stroke, outer.bottom - stroke});
        }
        return {};
    }

protected:
    /// Pictures say nothing of their letters' shapes, so the lesser metrics are usual proportions, in whole units.
    GLYPHCACHE_COLD void set_metrics(float em, float ascent, float descent, float missing_advance) {
        const auto whole = [](float length) { return static_cast<float>(greater(1, round_to_int(length))); };
        FontMetrics& metrics = info_.metrics;
        info_.units_per_em = em;
        metrics.ascent = ascent;
        metrics.descent = descent;
        metrics.cap_height = whole(ascent * 0.85F);
        metrics.x_height = whole(ascent * 0.6F);
        metrics.underline_thickness = metrics.strike_thickness = metrics.underline_offset = whole(em / 16);
        metrics.strike_offset = -whole((metrics.x_height + metrics.strike_thickness) / 2);
        missing_advance_ = whole(missing_advance);
        info_.bounds = enclosing(info_.bounds, missing_box());
    }

    [[nodiscard]] bool is_picture(GlyphId glyph) const { return glyph != 0 && glyph < info_.glyph_count; }

    GLYPHCACHE_COLD static Error no_such_glyph(GlyphId glyph) {
        return {Errc::invalid_value, "the font has no picture for glyph %u", static_cast<unsigned>(glyph)};
    }

    FontInfo info_;

private:
    [[nodiscard]] Box missing_box() const {
        const float stroke = info_.metrics.underline_thickness;
        return {0, -info_.metrics.cap_height, greater(missing_advance_ - stroke, stroke), 0};
    }

    float missing_advance_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

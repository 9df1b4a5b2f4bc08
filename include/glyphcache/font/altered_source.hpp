// A source that shows another one emboldened, slanted, or fitted as a fallback.
#pragma once

#include "../api/fallback_options.hpp"
#include "../core/unicode.hpp"
#include "synthesis.hpp"
#include "wrapped_source.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Synthesis {
    bool bold = false;
    bool slanted = false;

    [[nodiscard]] bool any() const { return bold || slanted; }
};

/// Moves a glyph's path, and with it the boxes and gradients of any COLRv1 paints.
inline void move_outline(Artwork& artwork, Point by) {
    for (Point& point : artwork.path().points()) point = {point.x + by.x, point.y + by.y};
    for (Paint& node : paints_of(artwork).nodes) {
        node.ink = moved(node.ink, by);
        node.outline_bounds = moved(node.outline_bounds, by);
        Gradient& g = node.gradient;
        g.origin = {g.origin.x - by.x * g.across.x - by.y * g.down.x, g.origin.y - by.x * g.across.y - by.y * g.down.y};
    }
}

/// It keeps the font's units, so that the font's tables still hold, and scales by counting fewer of them to the em.
class AlteredSource final : public WrappedSource {
public:
    static bool is_needed(Synthesis synthesis, const FallbackValues& fit) {
        return synthesis.any() || fit.scale != 1 || fit.shift != Point() || fit.range_count != 0;
    }

    AlteredSource(Source& inner, Owned<Source> owned, const FontInfo& info, Synthesis synthesis,
                  const FallbackValues& fit, const Allocator& allocator)
        : WrappedSource(inner, std::move(owned)), info_(info), fit_(fit), slanted_(synthesis.slanted),
          described_(allocator), pixels_(allocator) {
        const float em = info.units_per_em;
        if (synthesis.bold) strength_ = em * synthetic_bold_ems;
        // The units of a font of pictures are its pixels.
        if (synthesis.bold && em < 256 && inner.table(make_tag("head")).empty() && em >= 4)
            strength_ = greater(std::round(strength_), 1.0F);
        info_.units_per_em = em / fit.scale;
        shift_ = {fit.shift.x * info_.units_per_em, fit.shift.y * info_.units_per_em};

        // A source need not state its bounds if they lie within 2 em, so take at least that. They take in the ascent
        // and descent too, so that culling allows for a line which this font makes higher.
        const FontMetrics& line = info.metrics;
        Box& bounds = info_.bounds;
        bounds = {lesser(bounds.left, -2 * em), lesser(lesser(bounds.top, -line.ascent), -2 * em),
                  greater(bounds.right, 2 * em), greater(greater(bounds.bottom, line.descent), 2 * em)};
        const float lean = slanted_ ? synthetic_slant * greater(-bounds.top, bounds.bottom) : 0;
        const float mitres = 4 * strength_;
        bounds = moved(
            Box{bounds.left - mitres - lean, bounds.top - mitres, bounds.right + mitres + lean, bounds.bottom + mitres},
            shift_);
        info_.metrics.ascent -= shift_.y;
        info_.metrics.descent += shift_.y;
    }

    FontInfo info() override { return info_; }
    GlyphId glyph_id(char32_t codepoint) override { return may_show(codepoint) ? inner().glyph_id(codepoint) : 0; }
    GlyphId variant_id(char32_t codepoint, char32_t selector) override {
        return may_show(codepoint) ? inner().variant_id(codepoint, selector) : 0;
    }
    /// A mark still takes no room.
    float advance(GlyphId glyph) override {
        const float own = inner().advance(glyph);
        return own > 0 ? own + strength_ : own;
    }

    Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        GLYPHCACHE_TRY(inner().describe(glyph, size_px * fit_.scale, artwork));
        if (artwork.is_image()) {
            ImagePlacement placement = changes_pixels(artwork) ? synthesis_of(artwork).placement() : artwork.image();
            placement.box = moved(placement.box, shift_);
            artwork.set_image(placement);
            return {};
        }
        if (artwork.layers().empty() && strength_ > 0) embolden(artwork.path(), strength_);
        if (artwork.layers().empty() && slanted_) slant(artwork.path());
        move_outline(artwork, shift_);
        return {};
    }

    Result<ImageView> image(GlyphId glyph, float size_px) override {
        described_.clear();
        if (strength_ > 0 || slanted_) GLYPHCACHE_TRY(inner().describe(glyph, size_px * fit_.scale, described_));
        Result<ImageView> own = inner().image(glyph, size_px * fit_.scale);
        if (!own || !changes_pixels(described_)) return own;
        if (own->size() != described_.image().size || !own->pixels || own->pitch < own->row_bytes()) {
            return Error(Errc::image_failed, "the picture of glyph %u is not as its source described it",
                         static_cast<unsigned>(glyph));
        }
        GLYPHCACHE_TRY(synthesis_of(described_).paint(*own, pixels_));
        return ImageView(pixels_.view());
    }

private:
    /// Joiners, selectors and tags go with the characters around them.
    [[nodiscard]] bool may_show(char32_t codepoint) const {
        for (std::size_t at = 0; at < fit_.range_count; ++at) {
            if (codepoint >= fit_.ranges[at].first && codepoint <= fit_.ranges[at].last) return true;
        }
        constexpr char32_t soft_hyphen = 0xAD;
        return fit_.range_count == 0 || (properties_of(codepoint).ignorable() && codepoint != soft_hyphen);
    }

    [[nodiscard]] bool changes_pixels(const Artwork& artwork) const {
        const ImagePlacement& image = artwork.image();
        const auto is_side = [](int pixels) { return pixels > 0 && pixels <= limits::image_side; };
        return (strength_ > 0 || slanted_) && artwork.is_image() && !image.own_colours && is_side(image.size.width) &&
               is_side(image.size.height) && within(image.box.width(), 1e-6F, 1e12F) &&
               within(image.box.height(), 1e-6F, 1e12F);
    }
    [[nodiscard]] PictureSynthesis synthesis_of(const Artwork& artwork) const {
        return {artwork.image(), strength_, slanted_};
    }

    FontInfo info_;
    FallbackValues fit_;
    float strength_ = 0; // these two are in font units
    Point shift_;
    bool slanted_;
    Artwork described_;
    Image pixels_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// One loaded source, with its answers checked and remembered.
#pragma once

#include "../api/source.hpp"
#include "../core/memo.hpp"
#include "../core/unicode.hpp"
#include "kerning.hpp"
#include "marks.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A length in 2^-24 of an em. Sums of these are exact, so every way of adding up a line gives the same width.
using Em = std::int32_t;
inline constexpr double one_em = 1 << 24;

/// The logical pixels in one Em. The size is cut to 2^-16 px, which keeps its products with an Em exact in a double.
inline double pixels_per_em_unit(float size) {
    return static_cast<double>(static_cast<std::int32_t>(size * 65536.0F)) * (1 / (65536 * one_em));
}

struct PairAdjustment {
    Em advance = 0;
    Em right_advance = 0;
    Em left_offset[2] = {};
    Em right_offset[2] = {};
    std::uint16_t carry = 0;
    bool plain = true; ///< `advance` says it all and, if asked for with no script, holds in every script
};

/// What is known of a glyph's artwork without having it.
struct GlyphTraits {
    enum Kind : std::uint8_t { one_colour, own_colours, own_and_text_colours, damaged };
    Box ink; ///< font units
    Kind kind = one_colour;
    std::uint32_t unpaintable_from = ~0U; ///< a size step at which painting it went past a limit
};

class Face {
public:
    GLYPHCACHE_COLD Face(Owned<Source> source, const FontInfo& info, std::uint64_t id, const Allocator& allocator)
        : source_(std::move(source)), info_(info), id_(id), kerning_(*source_, allocator), marks_(*source_, allocator),
          pairs_(allocator, 16384), advances_(allocator, 16384), traits_(allocator, 16384) {
        FontMetrics& metrics = info_.metrics;
        const float em = info_.units_per_em;
        if (metrics.underline_thickness <= 0) {
            metrics.underline_thickness = em / 14;
            metrics.underline_offset = em / 10;
        }
        // Many pixel fonts have the wrong sign here. A gap of one stroke stays on their grid.
        if (metrics.underline_offset < 0) metrics.underline_offset = metrics.underline_thickness;
        if (metrics.strike_thickness <= 0) {
            metrics.strike_thickness = metrics.underline_thickness;
            metrics.strike_offset =
                -((metrics.x_height > 0 ? metrics.x_height : em / 2) + metrics.strike_thickness) / 2;
        }
        for (const float edge : {info.bounds.left, info.bounds.top, info.bounds.right, info.bounds.bottom,
                                 metrics.strike_offset, metrics.underline_offset + metrics.underline_thickness}) {
            if (is_finite(edge)) reach_ = greater(reach_, greater(edge, -edge) / em);
        }
    }

    /// See vary_layout. The font's bounds are its default instance's, which another one's ink may pass.
    void vary(Owned<LayoutVariations> variations) {
        variations_ = std::move(variations);
        kerning_.vary(variations_.get());
        marks_.vary(variations_.get());
        reach_ *= 2;
    }

    GLYPHCACHE_COLD static Result<void> validate(const FontInfo& info) {
        if (!within(info.units_per_em, 1.0F / 1024, 1e6F))
            return Error(Errc::invalid_value, "the font has %g units per em", static_cast<double>(info.units_per_em));
        if (info.glyph_count == 0 || info.glyph_count > limits::glyphs_in_font) {
            return Error(Errc::limit_exceeded, "the font has %u glyphs, and must have from 1 to %zu",
                         static_cast<unsigned>(info.glyph_count), limits::glyphs_in_font);
        }
        const FontMetrics& m = info.metrics;
        for (const float length : {m.ascent, m.descent, m.line_gap, m.cap_height, m.x_height, m.underline_offset,
                                   m.underline_thickness, m.strike_offset, m.strike_thickness}) {
            if (!within(length / info.units_per_em, -4096, 4096))
                return Error(Errc::invalid_value, "one of the font's metrics is %g units", static_cast<double>(length));
        }
        return {};
    }

    [[nodiscard]] Source& source() const { return *source_; }
    [[nodiscard]] const FontInfo& info() const { return info_; }
    [[nodiscard]] std::uint64_t id() const { return id_; }
    /// The em that its distance fields need; 0 until that has been measured.
    [[nodiscard]] int field_em() const { return field_em_; }
    void set_field_em(int em) { field_em_ = em; }
    /// How many ems from the pen any ink may lie.
    [[nodiscard]] float reach() const { return reach_; }

    [[nodiscard]] GLYPHCACHE_NOINLINE FontMetrics metrics(float size) const {
        const float k = size / info_.units_per_em;
        const FontMetrics& m = info_.metrics;
        return {m.ascent * k,
                m.descent * k,
                m.line_gap * k,
                m.cap_height * k,
                m.x_height * k,
                m.underline_offset * k,
                m.underline_thickness * k,
                m.strike_offset * k,
                m.strike_thickness * k};
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE Em to_em(float units) const {
        if (!is_finite(units)) return 0;
        const double scaled = static_cast<double>(units) * one_em / static_cast<double>(info_.units_per_em);
        return static_cast<Em>(
            clamped(scaled + (scaled < 0 ? -0.5 : 0.5), -limits::advance_ems * one_em, limits::advance_ems * one_em));
    }

    /// An id that the font doesn't have becomes the missing glyph's.
    [[nodiscard]] GlyphId existing(GlyphId glyph) const { return glyph < info_.glyph_count ? glyph : 0; }

    Result<void> validate_id(GlyphId glyph) const {
        if (glyph < info_.glyph_count) return {};
        return Error(Errc::invalid_value, "there is no glyph %u in a font of %u glyphs", static_cast<unsigned>(glyph),
                     static_cast<unsigned>(info_.glyph_count));
    }

    Em advance(GlyphId glyph) {
        if (const Em* known = advances_.find(glyph)) return *known;
        return advances_.insert(glyph, to_em(source_->advance(glyph)));
    }

    Marks& marks() { return marks_; }

    [[nodiscard]] bool has_kerning() const { return kerning_.present() || info_.has_kerning; }
    bool may_start_pair(GlyphId left) { return kerning_.present() ? kerning_.may_start_pair(left) : info_.has_kerning; }

    /// Valid until the next call.
    GLYPHCACHE_NOINLINE const PairAdjustment& pair(GlyphId left, GlyphId right, std::uint8_t script,
                                                   std::uint32_t carry = 0, bool across_marks = false) {
        const std::uint64_t key = left | std::uint64_t{right} << 21 | std::uint64_t{script} << 42 |
                                  std::uint64_t{carry & 0xFFFU} << 50 | static_cast<std::uint64_t>(across_marks) << 62;
        if (const PairAdjustment* known = pairs_.find(key)) return *known;
        return pairs_.insert(key, look_up_pair({left, right, script_tag(script), carry, across_marks}));
    }

    /// `size_step` is the size as the cache's key holds it.
    const GlyphTraits* known_traits(GlyphId glyph, std::uint32_t size_step) {
        return traits_.find(traits_key(glyph, size_step));
    }
    void remember_traits(GlyphId glyph, std::uint32_t size_step, const GlyphTraits& traits) {
        const std::uint64_t key = traits_key(glyph, size_step);
        if (GlyphTraits* known = traits_.find(key))
            *known = traits;
        else
            traits_.insert(key, traits);
    }

private:
    [[nodiscard]] std::uint64_t traits_key(GlyphId glyph, std::uint32_t size_step) const {
        return glyph | (info_.depends_on_size ? std::uint64_t{size_step} << 32 : 0);
    }

    GLYPHCACHE_COLD PairAdjustment look_up_pair(const PairQuery& query) {
        PairAdjustment pair;
        if (!kerning_.present()) {
            pair.advance = to_em(source_->kerning(query.left, query.right));
            return pair;
        }
        const PairKerning found = kerning_.pair(query);
        pair = {to_em(found.advance),
                to_em(found.right_advance),
                {to_em(found.left_offset.x), to_em(found.left_offset.y)},
                {to_em(found.right_offset.x), to_em(found.right_offset.y)},
                static_cast<std::uint16_t>(found.carry),
                true};
        pair.plain = found.carry == 0 && found.right_advance == 0 && found.left_offset == Point{} &&
                     found.right_offset == Point{} &&
                     (query.script != 0 || kerning_.same_in_every_script(query.left, query.right));
        return pair;
    }

    Owned<Source> source_;
    FontInfo info_;
    std::uint64_t id_;
    int field_em_ = 0;
    float reach_ = 2;
    Owned<LayoutVariations> variations_;
    Kerning kerning_;
    Marks marks_;
    Memo<PairAdjustment> pairs_;
    Memo<Em> advances_;
    Memo<GlyphTraits> traits_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

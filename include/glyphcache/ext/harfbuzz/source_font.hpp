// Any Source as a font of HarfBuzz's.
#pragma once

#include "../../glyphcache.hpp"

#include <hb.h>

#include <vector>

namespace glyphcache {
inline namespace v0 {
namespace harfbuzz_detail {

/// HarfBuzz reads the source's tables, if it has any, and asks the source itself for glyph ids and advances, so that
/// shaped text agrees with fallback and with unshaped text.
class SourceFont {
public:
    explicit SourceFont(Source& source) : source_(source), info_(source.info()) {
        // HarfBuzz counts in integers, which the units of a font without tables need not be.
        const bool has_tables = !source.table(make_tag("head")).empty();
        while (!has_tables && info_.units_per_em * steps_per_unit_ < 65536) steps_per_unit_ *= 2;
        hb_face_t* face = hb_face_create_for_tables(table, this, nullptr);
        hb_face_set_glyph_count(face, info_.glyph_count);
        hb_font_t* from_tables = hb_font_create(face);
        // A scaled fallback keeps the units of its tables, and counts another number of them to the em.
        const hb_position_t em = to_steps(has_tables ? static_cast<float>(hb_face_get_upem(face)) : info_.units_per_em);
        hb_font_set_scale(from_tables, em, em);
        std::vector<hb_variation_t> variations;
        for (const Variation& variation : source.variations()) variations.push_back({variation.axis, variation.value});
        if (!variations.empty())
            hb_font_set_variations(from_tables, variations.data(), static_cast<unsigned>(variations.size()));

        hb_font_funcs_t* funcs = hb_font_funcs_create();
        hb_font_funcs_set_nominal_glyph_func(funcs, nominal_glyph, nullptr, nullptr);
        hb_font_funcs_set_variation_glyph_func(funcs, variation_glyph, nullptr, nullptr);
        is_varied_ = !variations.empty();
        hb_font_funcs_set_glyph_h_advance_func(funcs, advance, nullptr, nullptr);
        font_ = hb_font_create_sub_font(from_tables);
        hb_font_set_funcs(font_, funcs, this, nullptr);
        hb_font_funcs_destroy(funcs);
        hb_font_destroy(from_tables);
        hb_face_destroy(face);
    }
    SourceFont(const SourceFont&) = delete;
    SourceFont& operator=(const SourceFont&) = delete;
    ~SourceFont() { hb_font_destroy(font_); }

    [[nodiscard]] hb_font_t* get() const { return font_; }
    [[nodiscard]] float to_units(hb_position_t steps) const { return static_cast<float>(steps) / steps_per_unit_; }

    /// The kerning of a source that has no tables to hold it.
    [[nodiscard]] float own_kerning(GlyphId left, GlyphId right) const {
        return info_.has_kerning ? source_.kerning(existing(left), existing(right)) : 0;
    }
    [[nodiscard]] GlyphId existing(GlyphId glyph) const { return glyph < info_.glyph_count ? glyph : 0; }

private:
    static constexpr hb_position_t unknown = -0x7FFFFFFF;

    /// 0 for what is no number or too large, which the exponent's bits tell even under -ffast-math.
    [[nodiscard]] hb_position_t to_steps(float units) const {
        const float steps = units * steps_per_unit_;
        std::uint32_t bits = 0;
        std::memcpy(&bits, &steps, sizeof bits);
        return (bits >> 23 & 0xFF) < 127 + 28 ? static_cast<hb_position_t>(steps + (steps < 0 ? -0.5F : 0.5F)) : 0;
    }

    static SourceFont& of(void* self) { return *static_cast<SourceFont*>(self); }

    static hb_blob_t* table(hb_face_t* /*face*/, hb_tag_t tag, void* self) {
        const Bytes bytes = of(self).source_.table(tag);
        return hb_blob_create(reinterpret_cast<const char*>(bytes.data()), static_cast<unsigned>(bytes.size()),
                              HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    }
    static hb_bool_t nominal_glyph(hb_font_t* /*font*/, void* self, hb_codepoint_t codepoint, hb_codepoint_t* glyph,
                                   void* /*data*/) {
        Mapping& known = of(self).recent_[codepoint % 256];
        if (known.codepoint != codepoint) known = {codepoint, of(self).existing(of(self).source_.glyph_id(codepoint))};
        *glyph = known.glyph;
        return *glyph != 0;
    }
    static hb_bool_t variation_glyph(hb_font_t* /*font*/, void* self, hb_codepoint_t codepoint, hb_codepoint_t selector,
                                     hb_codepoint_t* glyph, void* /*data*/) {
        *glyph = of(self).existing(of(self).source_.variant_id(codepoint, selector));
        return *glyph != 0;
    }
    static hb_position_t advance(hb_font_t* /*font*/, void* self, hb_codepoint_t id, void* /*data*/) {
        SourceFont& font = of(self);
        const GlyphId glyph = font.existing(id);
        if (glyph >= font.advances_.size()) font.advances_.resize(glyph + 1, unknown);
        if (font.advances_[glyph] == unknown) font.advances_[glyph] = font.measure(glyph);
        return font.advances_[glyph];
    }

    /// A varied advance is rounded as HarfBuzz's varied kerning and anchors are, unless the source has another.
    [[nodiscard]] hb_position_t measure(GlyphId glyph) const {
        const hb_position_t own = to_steps(source_.advance(glyph));
        const hb_position_t varied = is_varied_ ? hb_font_get_glyph_h_advance(hb_font_get_parent(font_), glyph) : own;
        return varied >= own - 2 && varied <= own + 2 ? varied : own;
    }

    struct Mapping {
        hb_codepoint_t codepoint = ~0U;
        GlyphId glyph = 0;
    };

    Source& source_;
    FontInfo info_;
    float steps_per_unit_ = 1;
    bool is_varied_ = false;
    hb_font_t* font_ = nullptr;
    Mapping recent_[256];
    std::vector<hb_position_t> advances_;
};

} // namespace harfbuzz_detail
} // namespace v0
} // namespace glyphcache

// Holds an instance of a variable font against FreeType (outlines) and HarfBuzz (advances and metrics).
#pragma once

#include "kerning_comparison.hpp"
#include "source_comparison.hpp"

#include FT_MULTIPLE_MASTERS_H

namespace test {

/// Each axis at each of its ends, all at their lowest, all at their highest, and then some at random.
inline std::vector<Place> places_to_try(glyphcache::View<const glyphcache::VariationAxis> axes, int random_places) {
    if (axes.empty()) return {};
    std::vector<Place> places;
    Place lowest;
    Place highest;
    for (const glyphcache::VariationAxis& axis : axes) {
        if (axis.lowest != axis.default_value) places.push_back({{axis.tag, axis.lowest}});
        if (axis.highest != axis.default_value) places.push_back({{axis.tag, axis.highest}});
        lowest.push_back({axis.tag, axis.lowest});
        highest.push_back({axis.tag, axis.highest});
    }
    if (axes.size() > 1) places.insert(places.end(), {lowest, highest});
    std::mt19937 random(static_cast<unsigned>(axes[0].default_value + axes[0].highest + 65536));
    for (int i = 0; i < random_places; ++i) {
        Place& place = places.emplace_back();
        for (const glyphcache::VariationAxis& axis : axes) {
            const float share = static_cast<float>(random() % 10000) / 10000;
            place.push_back({axis.tag, axis.lowest + share * (axis.highest - axis.lowest)});
        }
    }
    return places;
}

inline glyphcache::FontOptions at_place(const Place& place, glyphcache::FontOptions options = {}) {
    for (const glyphcache::Variation variation : place) options.axis(variation.axis, variation.value);
    return options;
}

inline void compare_varied_metrics(const glyphcache::FontMetrics& ours, const glyphcache::FontMetrics& at_default,
                                   hb_font_t* font, SourceCounts& counts) {
    const auto compare = [&](float glyphcache::FontMetrics::*metric, float sign, hb_ot_metrics_tag_t tag) {
        // A height that the font doesn't state is measured from a letter, which varies by itself.
        hb_position_t stated = 0;
        if (hb_ot_metrics_get_position(font, tag, &stated) == 0 || stated == 0) return;
        const float change = sign * (ours.*metric - at_default.*metric);
        counts.expect(std::abs(change - hb_ot_metrics_get_variation(font, tag)) <= 0.5F, "metric with the tag", tag);
    };
    compare(&glyphcache::FontMetrics::ascent, 1, HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER);
    compare(&glyphcache::FontMetrics::descent, -1, HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER);
    compare(&glyphcache::FontMetrics::line_gap, 1, HB_OT_METRICS_TAG_HORIZONTAL_LINE_GAP);
    compare(&glyphcache::FontMetrics::cap_height, 1, HB_OT_METRICS_TAG_CAP_HEIGHT);
    compare(&glyphcache::FontMetrics::x_height, 1, HB_OT_METRICS_TAG_X_HEIGHT);
    compare(&glyphcache::FontMetrics::underline_offset, -1, HB_OT_METRICS_TAG_UNDERLINE_OFFSET);
    compare(&glyphcache::FontMetrics::underline_thickness, 1, HB_OT_METRICS_TAG_UNDERLINE_SIZE);
    compare(&glyphcache::FontMetrics::strike_offset, -1, HB_OT_METRICS_TAG_STRIKEOUT_OFFSET);
    compare(&glyphcache::FontMetrics::strike_thickness, 1, HB_OT_METRICS_TAG_STRIKEOUT_SIZE);
}

/// `original` is the file's face as it loads. Compares every glyph, or every `glyph_step`th.
inline SourceCounts compare_instance(glyphcache::Source& original, glyphcache::Bytes file, int face_index,
                                     const Place& place, glyphcache::GlyphId glyph_step = 1) {
    SourceCounts counts;
    const auto varied = original.vary(glyphcache::AxisValues(place));
    if (!varied) {
        counts.expect(false, varied.error().message());
        return counts;
    }
    glyphcache::Source& source = **varied;
    const glyphcache::FontInfo info = source.info();

    const FreeTypeFace face(file, face_index);
    std::vector<FT_Fixed> design;
    for (const glyphcache::VariationAxis& axis : original.info().axes) {
        float value = axis.default_value;
        for (const glyphcache::Variation named : place) value = named.axis == axis.tag ? named.value : value;
        design.push_back(std::lround(double{value} * 65536));
    }
    counts.expect(FT_Set_Var_Design_Coordinates(face, static_cast<FT_UInt>(design.size()), design.data()) == 0,
                  "FreeType's refusal");
    FT_Set_Pixel_Sizes(face, 0, face->units_per_EM);

    hb_blob_t* blob = hb_blob_create(reinterpret_cast<const char*>(file.data()), static_cast<unsigned>(file.size()),
                                     HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* hb_face = hb_face_create(blob, static_cast<unsigned>(face_index));
    const std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font(hb_font_create(hb_face), hb_font_destroy);
    hb_face_destroy(hb_face);
    hb_blob_destroy(blob);
    move_to(font.get(), place);
    compare_varied_metrics(info.metrics, original.info().metrics, font.get(), counts);

    const float slack = source.table(glyphcache::make_tag("HVAR")).empty() ? 1 : 0;
    for (glyphcache::GlyphId glyph = 0; glyph < info.glyph_count; glyph += glyph_step) {
        const auto advance = static_cast<float>(std::max(hb_font_get_glyph_h_advance(font.get(), glyph), 0));
        counts.expect(std::abs(source.advance(glyph) - advance) <= slack, "advance of glyph", glyph);
        if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_AUTOHINT | FT_LOAD_NO_BITMAP) != 0) continue;
        ++counts.glyphs;
        glyphcache::Artwork artwork;
        const glyphcache::Result<void> described = source.describe(glyph, 32, artwork);
        counts.expect(described.ok(), described ? "" : described.error().message(), glyph);
        if (!described || artwork.is_image() || !artwork.layers().empty()) continue;
        counts.expect(are_close(artwork.path(), path_of(face->glyph->outline), 1), "outline of glyph", glyph);
    }
    return counts;
}

} // namespace test

// FreeType's outlines as our paths: plain or hinted, alone or in coloured layers.
#pragma once

#include "face.hpp"

#include FT_COLOR_H
#include FT_OUTLINE_H

namespace glyphcache {
inline namespace v0 {
namespace freetype_detail {

inline Error glyph_error(GlyphId glyph, FT_Error error) {
    return {Errc::damaged_glyph, "FreeType cannot read glyph %u: %s", static_cast<unsigned>(glyph),
            describe_error(error)};
}

/// Appends to a path, multiplying by `scale` and turning y down.
struct Pen {
    Path& path;
    float scale;

    FT_Error trace(FT_Outline& outline) {
        const FT_Outline_Funcs funcs = {move, line, quadratic, cubic, 1, 0};
        // Doubling the points keeps exact the midpoints that TrueType leaves implied.
        scale /= 2;
        return FT_Outline_Decompose(&outline, &funcs, this);
    }

private:
    static Pen& of(void* pen) { return *static_cast<Pen*>(pen); }
    [[nodiscard]] Point at(const FT_Vector* point) const {
        return {static_cast<float>(point->x) * scale, -static_cast<float>(point->y) * scale};
    }
    static int move(const FT_Vector* to, void* pen) {
        of(pen).path.move_to(of(pen).at(to));
        return 0;
    }
    static int line(const FT_Vector* to, void* pen) {
        of(pen).path.line_to(of(pen).at(to));
        return 0;
    }
    static int quadratic(const FT_Vector* control, const FT_Vector* to, void* pen) {
        of(pen).path.quadratic_to(of(pen).at(control), of(pen).at(to));
        return 0;
    }
    static int cubic(const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* pen) {
        of(pen).path.cubic_to(of(pen).at(first), of(pen).at(second), of(pen).at(to));
        return 0;
    }
};

/// In font units. A hinted outline is scaled back, so that drawing it at `size_px` puts it on the grid again.
inline Result<void> add_outline(FT_Face face, GlyphId glyph, Hinting hinting, float size_px, Path& path) {
    const FT_Int32 target = hinting == Hinting::light ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_NORMAL;
    // A font whose instructions fail is still worth drawing unhinted.
    const bool hinted = hinting != Hinting::none && is_number(size_px) && size_px >= 1 &&
                        size_px <= limits::text_size &&
                        FT_Set_Char_Size(face, 0, static_cast<FT_F26Dot6>(size_px * 128 + 1) / 2, 72, 72) == 0 &&
                        FT_Load_Glyph(face, glyph, FT_LOAD_NO_BITMAP | target) == 0;
    FT_Error error = hinted ? 0 : FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE);
    if (error == 0 && face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) error = FT_Err_Invalid_Glyph_Format;
    if (error == 0) error = Pen{path, hinted ? face->units_per_EM / (size_px * 64) : 1}.trace(face->glyph->outline);
    if (error != 0) return glyph_error(glyph, error);
    return {};
}

/// Adds a glyph's COLR version 0 layers, if it has any.
inline Result<void> add_layers(FT_Face face, GlyphId glyph, Hinting hinting, float size_px, Artwork& artwork) {
    constexpr FT_UInt text_colour = 0xFFFF;
    FT_Color* palette = nullptr;
    if (!FT_HAS_COLOR(face) || FT_Palette_Select(face, 0, &palette) != 0 || !palette) return {};
    FT_LayerIterator layers = {};
    FT_UInt layer = 0;
    FT_UInt entry = 0;
    while (FT_Get_Color_Glyph_Layer(face, glyph, &layer, &entry, &layers) != 0) {
        if (layers.num_layers > limits::glyph_layers || artwork.path().points().size() > limits::glyph_points)
            return Error(Errc::damaged_glyph, "glyph %u has too many layers or points", static_cast<unsigned>(glyph));
        GLYPHCACHE_TRY(add_outline(face, layer, hinting, size_px, artwork.path()));
        if (entry == text_colour)
            artwork.end_text_colour_layer();
        else
            artwork.end_layer({palette[entry].red, palette[entry].green, palette[entry].blue, palette[entry].alpha});
    }
    return {};
}

/// Null, or the name of a format in which the glyph has artwork that we cannot draw.
inline const char* foreign_format(Face& face, GlyphId glyph) {
    const Bytes colr = face.table(make_tag("COLR"));
    const std::uint64_t paints = field(colr, 0) == 1 ? long_field(colr, 14) : 0;
    const std::uint64_t paint_count = paints != 0 ? long_field(colr, paints) : 0;
    for (std::uint64_t i = 0; i < paint_count && paints + 6 * i < colr.size(); ++i) {
        if (field(colr, paints + 4 + 6 * i) == glyph) return "COLRv1";
    }
    const Bytes svg = face.table(make_tag("SVG "));
    const std::uint64_t documents = long_field(svg, 2);
    for (std::uint64_t i = 0; i < field(svg, documents); ++i) {
        const std::uint64_t range = documents + 2 + 12 * i;
        if (glyph >= field(svg, range) && glyph <= field(svg, range + 2)) return "SVG";
    }
    return nullptr;
}

} // namespace freetype_detail
} // namespace v0
} // namespace glyphcache

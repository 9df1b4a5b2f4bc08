// Holds the default font source against FreeType, on any font: outlines, advances, characters and line metrics.
#pragma once

#include <glyphcache/font/sfnt/sfnt_source.hpp>
#include <glyphcache/glyphcache.hpp>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H

#include <cmath>
#include <string>
#include <vector>

namespace test {

/// Borrows its bytes. It is false if FreeType refuses them.
class FreeTypeFace {
public:
    explicit FreeTypeFace(glyphcache::Bytes bytes, int index = 0) {
        FT_Init_FreeType(&library_);
        FT_New_Memory_Face(library_, bytes.data(), static_cast<FT_Long>(bytes.size()), index, &face_);
    }
    FreeTypeFace(const FreeTypeFace&) = delete;
    FreeTypeFace& operator=(const FreeTypeFace&) = delete;
    ~FreeTypeFace() { FT_Done_FreeType(library_); }

    operator FT_Face() const { return face_; }
    FT_Face operator->() const { return face_; }

private:
    FT_Library library_ = nullptr;
    FT_Face face_ = nullptr;
};

/// A line, a quadratic or a cubic, by the count of its points; the last is its end.
struct Segment {
    std::size_t count = 0;
    glyphcache::Point points[3] = {};

    [[nodiscard]] glyphcache::Point end() const { return points[count - 1]; }
};
using Contour = std::vector<Segment>;

/// A contour begins with a line to its start, and ends with one back there.
inline std::vector<Contour> contours_of(const glyphcache::Path& path) {
    std::vector<Contour> contours;
    const glyphcache::Point* next = path.points().data();
    for (const glyphcache::Path::Verb verb : path.verbs()) {
        if (verb == glyphcache::Path::Verb::move) contours.emplace_back();
        Segment& segment = contours.back().emplace_back();
        segment.count = verb == glyphcache::Path::Verb::move ? 1 : static_cast<std::size_t>(verb);
        for (std::size_t i = 0; i < segment.count; ++i) segment.points[i] = *next++;
    }
    for (Contour& contour : contours) contour.push_back(contour.front());
    return contours;
}

/// From an outline at one pixel to the font unit.
inline glyphcache::Path path_of(FT_Outline& outline) {
    using glyphcache::Path;
    using Vector = const FT_Vector*;
    static constexpr auto at = [](Vector v) {
        return glyphcache::Point{static_cast<float>(v->x) / 64, static_cast<float>(-v->y) / 64};
    };
    FT_Outline_Funcs funcs = {};
    funcs.move_to = [](Vector to, void* path) { return static_cast<Path*>(path)->move_to(at(to)), 0; };
    funcs.line_to = [](Vector to, void* path) { return static_cast<Path*>(path)->line_to(at(to)), 0; };
    funcs.conic_to = [](Vector a, Vector to, void* path) {
        return static_cast<Path*>(path)->quadratic_to(at(a), at(to)), 0;
    };
    funcs.cubic_to = [](Vector a, Vector b, Vector to, void* path) {
        return static_cast<Path*>(path)->cubic_to(at(a), at(b), at(to)), 0;
    };
    Path path;
    FT_Outline_Decompose(&outline, &funcs, &path);
    return path;
}

inline bool are_close(glyphcache::Point a, glyphcache::Point b, float tolerance) {
    return std::abs(a.x - b.x) <= tolerance && std::abs(a.y - b.y) <= tolerance;
}

/// Segment by segment. Either side may leave out a line that goes nowhere.
inline bool are_close(const Contour& a, const Contour& b, float tolerance) {
    if (!are_close(a[0].end(), b[0].end(), tolerance)) return false;
    const auto can_skip = [&](const Contour& own, std::size_t at, glyphcache::Point other_pen) {
        return at < own.size() && own[at].count == 1 && are_close(own[at].end(), other_pen, tolerance);
    };
    for (std::size_t i = 1, j = 1; i < a.size() || j < b.size();) {
        bool same = i < a.size() && j < b.size() && a[i].count == b[j].count;
        for (std::size_t k = 0; same && k < a[i].count; ++k)
            same = are_close(a[i].points[k], b[j].points[k], tolerance);
        const bool skips_a = !same && can_skip(a, i, b[j - 1].end());
        if (!same && !skips_a && !can_skip(b, j, a[i - 1].end())) return false;
        if (same || skips_a) ++i;
        if (!skips_a) ++j;
    }
    return true;
}

/// Whether all its points lie on one straight line.
inline bool encloses_nothing(const Contour& contour) {
    const glyphcache::Point start = contour[0].end();
    glyphcache::Point along;
    for (const Segment& segment : contour) {
        for (std::size_t i = 0; i < segment.count; ++i) {
            const glyphcache::Point step{segment.points[i].x - start.x, segment.points[i].y - start.y};
            if (along == glyphcache::Point{}) along = step;
            if (std::abs(along.x * step.y - along.y * step.x) > std::hypot(along.x, along.y) / 16) return false;
        }
    }
    return true;
}

/// Contour by contour. Either side may leave out one that encloses nothing.
inline bool are_close(const glyphcache::Path& ours, const glyphcache::Path& theirs, float tolerance) {
    const std::vector<Contour> a = contours_of(ours);
    const std::vector<Contour> b = contours_of(theirs);
    for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
        const bool same = i < a.size() && j < b.size() && are_close(a[i], b[j], tolerance);
        const bool skips_a = !same && i < a.size() && encloses_nothing(a[i]);
        if (!same && !skips_a && !(j < b.size() && encloses_nothing(b[j]))) return false;
        if (same || skips_a) ++i;
        if (!skips_a) ++j;
    }
    return true;
}

struct SourceCounts {
    std::size_t glyphs = 0;
    std::size_t characters = 0;
    std::size_t wrong = 0;
    std::string first_wrong;

    void expect(bool right, const char* what, unsigned long number = 0) {
        if (!right && wrong++ == 0) first_wrong = std::string(what) + " " + std::to_string(number);
    }
};

/// FreeType rounds a component's scaled offset to the nearest unit, and a PostScript coordinate down.
inline void compare_glyph(glyphcache::Source& source, FT_Face face, glyphcache::GlyphId glyph, SourceCounts& counts) {
    const float tolerance = source.table(glyphcache::make_tag("glyf")).empty() ? 1 : 0.55F;
    constexpr FT_Int32 flags = FT_LOAD_NO_HINTING | FT_LOAD_NO_AUTOHINT | FT_LOAD_NO_BITMAP | FT_LOAD_LINEAR_DESIGN;
    if (FT_Load_Glyph(face, glyph, flags) != 0) return;
    ++counts.glyphs;
    counts.expect(source.advance(glyph) == static_cast<float>(face->glyph->linearHoriAdvance), "advance of glyph",
                  glyph);
    glyphcache::Artwork artwork;
    const glyphcache::Result<void> described = source.describe(glyph, 32, artwork);
    if (!described) return counts.expect(false, described.error().message(), glyph);
    if (artwork.is_image() || !artwork.layers().empty()) return;
    counts.expect(are_close(artwork.path(), path_of(face->glyph->outline), tolerance), "outline of glyph", glyph);
}

inline void compare_characters(glyphcache::Source& source, FT_Face face, SourceCounts& counts) {
    if (FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0 && FT_Select_Charmap(face, FT_ENCODING_MS_SYMBOL) != 0)
        return;
    // FreeType makes up a map from the glyphs' names where a font has none for Unicode.
    if (FT_Get_CMap_Format(face->charmap) < 0) return;
    bool has_symbols = false;
    for (int i = 0; i < face->num_charmaps; ++i) has_symbols |= face->charmaps[i]->encoding == FT_ENCODING_MS_SYMBOL;
    FT_UInt glyph = 0;
    for (FT_ULong code = FT_Get_First_Char(face, &glyph); glyph != 0; code = FT_Get_Next_Char(face, code, &glyph)) {
        ++counts.characters;
        counts.expect(source.glyph_id(static_cast<char32_t>(code)) == glyph, "glyph of character", code);
        if (!has_symbols && FT_Get_Char_Index(face, code + 1) == 0)
            counts.expect(source.glyph_id(static_cast<char32_t>(code + 1)) == 0, "absent character", code + 1);
    }
}

/// Compares all the characters, and every glyph or every `glyph_step`th.
inline SourceCounts compare_source(glyphcache::Source& source, FT_Face face, glyphcache::GlyphId glyph_step = 1) {
    SourceCounts counts;
    compare_characters(source, face, counts);
    if (!FT_IS_SCALABLE(face)) return counts;
    const glyphcache::FontInfo info = source.info();
    counts.expect(info.units_per_em == static_cast<float>(face->units_per_EM), "em size", face->units_per_EM);
    counts.expect(info.glyph_count == static_cast<std::uint32_t>(face->num_glyphs), "glyph count", info.glyph_count);
    counts.expect(info.metrics.ascent == static_cast<float>(std::abs(face->ascender)), "ascent");
    counts.expect(info.metrics.descent == static_cast<float>(std::abs(face->descender)), "descent");
    counts.expect(info.metrics.line_gap == static_cast<float>(face->height - face->ascender + face->descender),
                  "line gap");
    FT_Set_Pixel_Sizes(face, 0, face->units_per_EM);
    for (glyphcache::GlyphId glyph = 0; glyph < info.glyph_count; glyph += glyph_step)
        compare_glyph(source, face, glyph, counts);
    return counts;
}

} // namespace test

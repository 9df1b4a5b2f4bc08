// Asks a font source for all that a damaged font might get wrong. The fuzzer and the seeded tests share it.
#pragma once

#include <glyphcache/ext/stb_image.hpp>
#include <glyphcache/font/named_instances.hpp>
#include <glyphcache/font/opentype/substitution.hpp>
#include <glyphcache/font/sfnt/sfnt_source.hpp>
#include <glyphcache/font/varied_layout.hpp>
#include <glyphcache/glyphcache.hpp>
#include <glyphcache/raster/painter.hpp>

#include <vector>

namespace test {

struct Exercised {
    bool loaded = false;
    int painted = 0;
    int damaged_glyphs = 0;
    const char* broken_promise = nullptr; ///< of the Source interface
};

inline void exercise_glyph(glyphcache::Source& source, glyphcache::GlyphId glyph, glyphcache::detail::Painter& painter,
                           Exercised& result) {
    namespace gc = glyphcache;
    constexpr float size_px = 24;
    if (!gc::detail::within(source.advance(glyph), 0, 65535)) result.broken_promise = "an advance is out of range";
    gc::Artwork artwork;
    if (!source.describe(glyph, size_px, artwork)) {
        ++result.damaged_glyphs;
        return;
    }
    for (const gc::Point point : artwork.path().points()) {
        if (!gc::detail::is_finite(point.x + point.y)) result.broken_promise = "a point is not finite";
    }
    gc::ImageView pixels;
    if (artwork.is_image()) {
        const gc::Result<gc::ImageView> image = source.image(glyph, size_px);
        if (!image) return;
        if (image->size() != artwork.image().size) result.broken_promise = "a picture is not of the size described";
        pixels = *image;
    }
    gc::detail::Recipe recipe;
    recipe.em = size_px;
    recipe.scale = size_px / source.info().units_per_em;
    recipe.spread = glyph % 4 == 1 ? 2 : 0;
    if (painter.paint(artwork, pixels, recipe)) ++result.painted;
}

/// Visits the glyphs of some characters and the first `glyph_count` others.
inline void exercise_source(glyphcache::Source& source, glyphcache::GlyphId glyph_count, Exercised& result) {
    namespace gc = glyphcache;
    const gc::FontInfo info = source.info();
    gc::detail::VariedLayout variations(source, gc::detail::coordinates_of(source, {}), {});
    gc::detail::Kerning kerning(source, {});
    gc::detail::Marks marks(source, {});
    if (!source.variations().empty()) {
        kerning.vary(&variations);
        marks.vary(&variations);
    }
    gc::detail::Painter painter({});
    for (const char32_t codepoint : U"AVx`\u00C0\u2796\u845B\uF041\uFFFF\U0001F600\U0010FFFF") {
        const gc::GlyphId glyph = source.glyph_id(codepoint);
        if (glyph >= info.glyph_count || source.variant_id(codepoint, 0xE0100) >= info.glyph_count)
            result.broken_promise = "a character has a glyph that the font lacks";
        if (glyph >= glyph_count) exercise_glyph(source, glyph, painter, result);
    }
    for (gc::GlyphId glyph = 0; glyph < glyph_count && glyph <= info.glyph_count; ++glyph) {
        exercise_glyph(source, glyph, painter, result);
        gc::detail::Pile pile;
        pile.begin(glyph, gc::detail::latin_script);
        for (gc::GlyphId mark = 1; mark < glyph_count; ++mark) marks.attach(pile, mark, true);
        for (gc::GlyphId right = 1; right < 4; ++right) {
            const std::uint32_t carry = kerning.pair({glyph, right, gc::make_tag("Latn")}).carry;
            kerning.pair({right, glyph, 0, carry, right == 3});
        }
        kerning.same_in_every_script(glyph, 2);
    }
}

/// Loads a face and exercises it; if it is variable, also an instance on each side of its default.
inline Exercised exercise_font(glyphcache::Bytes bytes, int face, glyphcache::GlyphId glyph_count) {
    namespace gc = glyphcache;
    Exercised result;
    const auto opened =
        gc::detail::open_sfnt(bytes, {}, gc::FontOptions().face(face).image_decoder(gc::decode_with_stb_image), {});
    if (!opened) return result;
    result.loaded = true;
    gc::Source& source = **opened;
    exercise_source(source, glyph_count, result);
    gc::detail::Substitution substitution(source);
    for (const gc::GlyphId glyph : {2U, 1U, 0U, 3U, 2U}) substitution.push({glyph, 0, glyph == 0, false});
    substitution.run();
    for (gc::detail::NamedInstances named(source, {}); named.next();) named.name();
    for (const float share : {0.1F, 0.8F}) {
        std::vector<gc::Variation> place;
        for (const gc::VariationAxis& axis : source.info().axes)
            place.push_back({axis.tag, axis.lowest + share * (axis.highest - axis.lowest)});
        if (place.empty()) break;
        if (const auto instance = source.vary(gc::AxisValues(place))) exercise_source(**instance, glyph_count, result);
    }
    return result;
}

} // namespace test

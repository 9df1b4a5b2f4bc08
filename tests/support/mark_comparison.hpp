// Holds the places that layout gives to marks against HarfBuzz's, on any font.
#pragma once

#include "kerning_comparison.hpp"

#include <glyphcache/glyphcache.hpp>

#include <algorithm>
#include <cmath>

namespace test {

/// HarfBuzz with a font's advances and its mark lookups alone. It is given glyphs as private-use characters, so that
/// it neither respells nor reorders them.
class HarfBuzzMarks {
public:
    HarfBuzzMarks(hb_face_t* face, const Place& place) : source_(with_only_lookups(kerning_tables(face), 4, 6)) {
        const auto glyph_of = [](hb_font_t*, void*, hb_codepoint_t codepoint, hb_codepoint_t* glyph, void*) {
            *glyph = codepoint & 0xFFFF;
            return static_cast<hb_bool_t>(codepoint >= letters);
        };
        const auto advance = [](hb_font_t*, void* whole, hb_codepoint_t glyph, void*) {
            return hb_font_get_glyph_h_advance(static_cast<hb_font_t*>(whole), glyph);
        };
        const auto category = [](hb_unicode_funcs_t*, hb_codepoint_t codepoint, void*) {
            return codepoint >= marks ? HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK
                                      : HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER;
        };
        whole_.reset(hb_font_create(face));
        move_to(whole_.get(), place);
        font_.reset(font_over(source_, place));
        hb_font_funcs_t* funcs = hb_font_funcs_create();
        hb_font_funcs_set_nominal_glyph_func(funcs, glyph_of, nullptr, nullptr);
        hb_font_funcs_set_glyph_h_advance_func(funcs, advance, nullptr, nullptr);
        hb_font_set_funcs(font_.get(), funcs, whole_.get(), nullptr);
        hb_font_funcs_destroy(funcs);
        hb_unicode_funcs_t* unicode = hb_unicode_funcs_create(hb_unicode_funcs_get_default());
        hb_unicode_funcs_set_general_category_func(unicode, category, nullptr, nullptr);
        hb_buffer_set_unicode_funcs(buffer_.get(), unicode);
        hb_unicode_funcs_destroy(unicode);
    }

    /// Of a letter and its marks, with y down, and last of the pen.
    std::vector<glyphcache::Point> positions(const GlyphIds& glyphs, hb_script_t script) {
        hb_buffer_t* buffer = buffer_.get();
        hb_buffer_clear_contents(buffer);
        for (unsigned i = 0; i < glyphs.size(); ++i) hb_buffer_add(buffer, (i == 0 ? letters : marks) + glyphs[i], i);
        hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
        hb_buffer_set_script(buffer, script);
        hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
        const hb_feature_t no_kerning = {glyphcache::make_tag("kern"), 0, 0, ~0U};
        hb_shape(font_.get(), buffer, &no_kerning, 1);
        unsigned count = 0;
        const hb_glyph_position_t* placed = hb_buffer_get_glyph_positions(buffer, &count);
        std::vector<glyphcache::Point> out;
        int pen = 0;
        for (unsigned i = 0; i < count; pen += placed[i++].x_advance)
            out.push_back({static_cast<float>(pen + placed[i].x_offset), static_cast<float>(-placed[i].y_offset)});
        out.push_back({static_cast<float>(pen), 0});
        return out;
    }

private:
    static constexpr hb_codepoint_t letters = 0xF0000;
    static constexpr hb_codepoint_t marks = 0x100000;

    TableSource source_;
    std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> whole_{nullptr, hb_font_destroy};
    std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font_{nullptr, hb_font_destroy};
    std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer_{hb_buffer_create(), hb_buffer_destroy};
};

struct Repertoire {
    std::u32string letters;
    std::u32string marks;
};

/// The font's letters and nonspacing marks, in the scripts that HarfBuzz lays out from the left with no rules of
/// their own. Marks that any script may use are listed under each.
inline std::map<hb_script_t, Repertoire> mark_repertoires(hb_face_t* face) {
    std::map<hb_script_t, Repertoire> repertoires;
    for (const hb_script_t script :
         {HB_SCRIPT_LATIN, HB_SCRIPT_GREEK, HB_SCRIPT_CYRILLIC, HB_SCRIPT_ARMENIAN, HB_SCRIPT_GEORGIAN,
          HB_SCRIPT_COPTIC, HB_SCRIPT_CHEROKEE, HB_SCRIPT_ETHIOPIC, HB_SCRIPT_THAI, HB_SCRIPT_LAO, HB_SCRIPT_HIRAGANA})
        repertoires[script] = {};
    hb_set_t* characters = hb_set_create();
    hb_face_collect_unicodes(face, characters);
    hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
    for (hb_codepoint_t c = 0x1F; hb_set_next(characters, &c) != 0;) {
        const hb_script_t script = hb_unicode_script(unicode, c);
        const hb_unicode_general_category_t kind = hb_unicode_general_category(unicode, c);
        const bool is_letter = kind >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
                               kind <= HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER;
        for (auto& [own, repertoire] : repertoires) {
            if (is_letter && script == own) repertoire.letters += static_cast<char32_t>(c);
            if (kind == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK &&
                (script == own || script == HB_SCRIPT_INHERITED))
                repertoire.marks += static_cast<char32_t>(c);
        }
    }
    hb_set_destroy(characters);
    return repertoires;
}

struct MarkCounts {
    std::size_t marks = 0;
    std::size_t moved = 0; ///< those that HarfBuzz takes away from the pen
    std::size_t wrong = 0; ///< clusters
    std::string first_wrong;
};

/// Lays out so many random letters of each script, each with one to three marks. `font` is the file's face at `place`.
/// A font with no `GPOS` has no anchors, and HarfBuzz guesses from its glyphs' boxes, so it is left out.
inline MarkCounts compare_marks(glyphcache::Fonts& fonts, glyphcache::Font font, glyphcache::Bytes file,
                                unsigned face_index, const Place& place, int clusters) {
    namespace gc = glyphcache;
    hb_blob_t* blob = hb_blob_create(reinterpret_cast<const char*>(file.data()), static_cast<unsigned>(file.size()),
                                     HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    const std::unique_ptr<hb_face_t, void (*)(hb_face_t*)> face(hb_face_create(blob, face_index), hb_face_destroy);
    hb_blob_destroy(blob);
    MarkCounts counts;
    if (hb_ot_layout_has_positioning(face.get()) == 0) return counts;
    HarfBuzzMarks theirs(face.get(), place);
    const float units_per_pixel = fonts.info(font)->units_per_em / 1024;
    const gc::Style style = gc::Style(font, 1024).kerning(false).anchor(gc::Anchor::baseline);
    std::mt19937 random(face_index);
    gc::TextLayout layout;
    for (const auto& [script, repertoire] : mark_repertoires(face.get())) {
        for (int i = 0; i < clusters && !repertoire.letters.empty() && !repertoire.marks.empty(); ++i) {
            std::u32string text(1, repertoire.letters[random() % repertoire.letters.size()]);
            for (int n = 0; n <= i % 3; ++n) text += repertoire.marks[random() % repertoire.marks.size()];
            GlyphIds glyphs;
            std::vector<gc::Point> ours;
            const bool is_laid_out = layout.lay_out(fonts, text, style).ok();
            layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) {
                glyphs.push_back(glyph.glyph);
                ours.push_back(glyph.position);
            });
            if (is_laid_out && (glyphs.size() < 2 || std::count(glyphs.begin(), glyphs.end(), 0U) != 0)) continue;
            ours.push_back({layout.metrics().width, 0});
            const std::vector<gc::Point> expected = theirs.positions(glyphs, script);
            const auto are_close = [&](gc::Point a, gc::Point b) {
                return std::abs(a.x * units_per_pixel - b.x) < 0.1F && std::abs(a.y * units_per_pixel - b.y) < 0.1F;
            };
            counts.marks += glyphs.size() - 1;
            for (std::size_t at = 1; at < glyphs.size(); ++at) counts.moved += expected[at] != expected.back();
            if (is_laid_out && std::equal(ours.begin(), ours.end(), expected.begin(), expected.end(), are_close))
                continue;
            if (counts.wrong++ != 0) continue;
            counts.first_wrong = "the marks of characters";
            for (const char32_t codepoint : text) counts.first_wrong += " " + std::to_string(codepoint);
        }
    }
    return counts;
}

} // namespace test

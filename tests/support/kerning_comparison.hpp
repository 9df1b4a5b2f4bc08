// Holds our pair kerning against HarfBuzz's, on any font.
#pragma once

#include <glyphcache/font/varied_layout.hpp>

#include <hb-ot.h>
#include <hb.h>

#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

namespace test {

using KerningTables = std::map<glyphcache::Tag, std::vector<std::uint8_t>>;
using Place = std::vector<glyphcache::Variation>; ///< on a font's axes; empty for the default
using GlyphIds = std::vector<glyphcache::GlyphId>;

/// Where kerning alone moves each glyph (x, then y down), and last the pen.
using KernedPositions = std::vector<float>;

/// A font that is nothing but its tables.
class TableSource : public glyphcache::Source {
public:
    explicit TableSource(KerningTables tables, Place place = {})
        : tables_(std::move(tables)), place_(std::move(place)) {}

    glyphcache::FontInfo info() override { return {}; }
    glyphcache::GlyphId glyph_id(char32_t /*codepoint*/) override { return 0; }
    float advance(glyphcache::GlyphId /*glyph*/) override { return 0; }
    glyphcache::Result<void> describe(glyphcache::GlyphId /*glyph*/, float /*size_px*/,
                                      glyphcache::Artwork& /*artwork*/) override {
        return {};
    }
    glyphcache::Bytes table(glyphcache::Tag tag) override { return tables_[tag]; }
    glyphcache::View<const glyphcache::Variation> variations() override { return place_; }

private:
    KerningTables tables_;
    Place place_;
};

inline void move_to(hb_font_t* font, const Place& place) {
    std::vector<hb_variation_t> variations;
    for (const glyphcache::Variation variation : place) variations.push_back({variation.axis, variation.value});
    if (!place.empty()) hb_font_set_variations(font, variations.data(), static_cast<unsigned>(variations.size()));
}

/// A HarfBuzz font that reads its tables from `tables`, which must outlive it.
inline hb_font_t* font_over(TableSource& tables, const Place& place) {
    const auto serve = [](hb_face_t*, hb_tag_t tag, void* source) {
        const glyphcache::Bytes bytes = static_cast<TableSource*>(source)->table(tag);
        return hb_blob_create(reinterpret_cast<const char*>(bytes.data()), static_cast<unsigned>(bytes.size()),
                              HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    };
    hb_face_t* face = hb_face_create_for_tables(serve, &tables, nullptr);
    hb_face_set_glyph_count(face, 0xFFFF);
    hb_font_t* font = hb_font_create(face);
    hb_face_destroy(face);
    move_to(font, place);
    return font;
}

/// HarfBuzz with only `kern` on. Glyphs are fed as private-use characters and have no width of their own.
class HarfBuzzKerning {
public:
    explicit HarfBuzzKerning(KerningTables tables, const Place& place = {}) : source_(std::move(tables)) {
        const auto glyph_of = [](hb_font_t*, void*, hb_codepoint_t codepoint, hb_codepoint_t* glyph, void*) {
            *glyph = codepoint - private_use;
            return static_cast<hb_bool_t>(codepoint >= private_use);
        };
        const auto no_width = [](hb_font_t*, void*, hb_codepoint_t, void*) { return hb_position_t{0}; };
        font_.reset(font_over(source_, place));
        hb_font_funcs_t* funcs = hb_font_funcs_create();
        hb_font_funcs_set_nominal_glyph_func(funcs, glyph_of, nullptr, nullptr);
        hb_font_funcs_set_glyph_h_advance_func(funcs, no_width, nullptr, nullptr);
        hb_font_set_funcs(font_.get(), funcs, nullptr, nullptr);
        hb_font_funcs_destroy(funcs);
        for (const char* name : {"mark", "mkmk", "curs", "dist", "abvm", "blwm"})
            features_.push_back({hb_tag_from_string(name, 4), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    }

    KernedPositions positions(const GlyphIds& glyphs, glyphcache::Tag script) {
        hb_buffer_t* buffer = buffer_.get();
        hb_buffer_clear_contents(buffer);
        for (unsigned i = 0; i < glyphs.size(); ++i) hb_buffer_add(buffer, private_use + glyphs[i], i);
        hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
        hb_buffer_set_script(buffer, static_cast<hb_script_t>(script));
        const bool backwards = hb_script_get_horizontal_direction(static_cast<hb_script_t>(script)) == HB_DIRECTION_RTL;
        hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_shape(font_.get(), buffer, features_.data(), static_cast<unsigned>(features_.size()));
        unsigned count = 0;
        const hb_glyph_position_t* placed = hb_buffer_get_glyph_positions(buffer, &count);
        KernedPositions out;
        out.reserve(2 * count + 1);
        int pen = 0;
        for (unsigned i = 0; i < count; ++i) {
            out.push_back(static_cast<float>(pen + placed[i].x_offset));
            out.push_back(static_cast<float>(-placed[i].y_offset));
            pen += placed[i].x_advance;
        }
        out.push_back(static_cast<float>(pen));
        return out;
    }

private:
    static constexpr hb_codepoint_t private_use = 0xF0000;

    TableSource source_;
    std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font_{nullptr, hb_font_destroy};
    std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer_{hb_buffer_create(), hb_buffer_destroy};
    std::vector<hb_feature_t> features_;
};

inline KernedPositions kerned_positions(glyphcache::detail::Kerning& kerning, const GlyphIds& glyphs,
                                        glyphcache::Tag script) {
    KernedPositions out;
    out.reserve(2 * glyphs.size() + 1);
    glyphcache::detail::PairKerning before;
    float pen = 0;
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        glyphcache::detail::PairKerning after;
        if (i + 1 < glyphs.size()) after = kerning.pair({glyphs[i], glyphs[i + 1], script, before.carry});
        out.push_back(pen + before.right_offset.x + after.left_offset.x);
        out.push_back(before.right_offset.y + after.left_offset.y);
        pen += before.right_advance + after.advance;
        before = after;
    }
    out.push_back(pen);
    return out;
}

inline std::uint32_t type_of(glyphcache::detail::Reader lookup) {
    return lookup.u16(lookup.u16(0) == 9 ? lookup.u16(6) + 2 : 0);
}
inline bool is_pair_lookup(glyphcache::detail::Reader lookup) { return type_of(lookup) == 2; }

inline bool kerns_with_other_lookups(hb_face_t* face, glyphcache::Bytes gpos) {
    const glyphcache::detail::Reader lookups = glyphcache::detail::linked_table(glyphcache::detail::Reader(gpos), 8);
    const hb_tag_t features[] = {glyphcache::make_tag("kern"), 0};
    hb_set_t* indices = hb_set_create();
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, nullptr, nullptr, features, indices);
    bool found = false;
    for (hb_codepoint_t i = HB_SET_VALUE_INVALID; hb_set_next(indices, &i) != 0;)
        found = found || !is_pair_lookup(glyphcache::detail::linked_table(lookups, 2 + 2 * i));
    hb_set_destroy(indices);
    return found;
}

/// The same tables, in which every GPOS lookup of another type has no subtables.
inline KerningTables with_only_lookups(KerningTables tables, std::uint32_t first_type, std::uint32_t last_type) {
    std::vector<std::uint8_t>& gpos = tables[glyphcache::make_tag("GPOS")];
    const glyphcache::detail::Reader reader(gpos);
    const std::uint32_t list = reader.u16(8);
    for (std::uint32_t i = 0; i < reader.u16(list); ++i) {
        const std::uint32_t lookup = list + reader.u16(list + 2 + 2 * i);
        const std::uint32_t type = type_of(reader.from(lookup));
        if ((type < first_type || type > last_type) && reader.has(lookup, 6)) gpos[lookup + 4] = gpos[lookup + 5] = 0;
    }
    return tables;
}
inline KerningTables with_only_pair_lookups(KerningTables tables) { return with_only_lookups(std::move(tables), 2, 2); }

/// The glyphs to pair up in each left-to-right script: all of printable Latin-1 as Latin, its digits and punctuation
/// as no script, and for any other script its first letters with a full stop and a comma.
inline std::map<glyphcache::Tag, GlyphIds> kerning_alphabets(hb_face_t* face) {
    constexpr std::size_t letters_in_script = 100;
    std::map<glyphcache::Tag, GlyphIds> alphabets;
    hb_font_t* font = hb_font_create(face);
    hb_set_t* characters = hb_set_create();
    hb_face_collect_unicodes(face, characters);
    hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
    GlyphIds stops;
    for (hb_codepoint_t c = 0x1F; hb_set_next(characters, &c) != 0;) {
        hb_codepoint_t glyph = 0;
        if (hb_font_get_nominal_glyph(font, c, &glyph) == 0 || (c >= 0x7F && c < 0xA0)) continue;
        const hb_script_t script = hb_unicode_script(unicode, c);
        const hb_unicode_general_category_t kind = hb_unicode_general_category(unicode, c);
        const bool is_letter = kind >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
                               kind <= HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER;
        if (c == '.' || c == ',') stops.push_back(glyph);
        if (c <= 0xFF) {
            alphabets[HB_SCRIPT_LATIN].push_back(glyph);
            if (script == HB_SCRIPT_COMMON) alphabets[0].push_back(glyph);
        } else if (is_letter && script != HB_SCRIPT_COMMON && script != HB_SCRIPT_LATIN &&
                   hb_script_get_horizontal_direction(script) == HB_DIRECTION_LTR) {
            GlyphIds& alphabet = alphabets.try_emplace(script, stops).first->second;
            if (alphabet.size() < letters_in_script) alphabet.push_back(glyph);
        }
    }
    hb_set_destroy(characters);
    hb_font_destroy(font);
    return alphabets;
}

struct KerningCounts {
    std::size_t pairs = 0;
    std::size_t kerned = 0;     ///< pairs that HarfBuzz moves
    std::size_t contextual = 0; ///< pairs and long random runs that differ only through other kinds of lookup
    std::size_t wrong = 0;      ///< those that differ for any other reason
    std::string first_wrong;
    bool has_other_lookups = false; ///< a `kern` feature names a contextual lookup, or another that is not for pairs
    std::map<glyphcache::Tag, std::size_t> kerned_by_script;
};

inline KerningTables kerning_tables(hb_face_t* face) {
    KerningTables tables;
    for (const char* name : {"GPOS", "GDEF", "kern", "head", "fvar", "avar"}) {
        const hb_tag_t tag = hb_tag_from_string(name, 4);
        hb_blob_t* blob = hb_face_reference_table(face, tag);
        unsigned size = 0;
        const char* data = hb_blob_get_data(blob, &size);
        tables[tag].assign(data, data + size);
        hb_blob_destroy(blob);
    }
    return tables;
}

/// Compares every pair of each of kerning_alphabets(), or every `step`th, and a long run of each.
inline KerningCounts compare_kerning(glyphcache::Bytes file, unsigned face_index, const Place& place = {},
                                     std::size_t step = 1) {
    hb_blob_t* blob = hb_blob_create(reinterpret_cast<const char*>(file.data()), static_cast<unsigned>(file.size()),
                                     HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* face = hb_face_create(blob, face_index);
    const KerningTables tables = kerning_tables(face);
    const std::map<glyphcache::Tag, GlyphIds> alphabets = kerning_alphabets(face);
    KerningCounts counts;
    counts.has_other_lookups = kerns_with_other_lookups(face, tables.at(glyphcache::make_tag("GPOS")));
    hb_face_destroy(face);
    hb_blob_destroy(blob);

    TableSource source(tables, place);
    glyphcache::detail::VariedLayout variations(source, glyphcache::detail::coordinates_of(source, {}), {});
    glyphcache::detail::Kerning ours(source, {});
    if (!place.empty()) ours.vary(&variations);
    HarfBuzzKerning theirs(tables, place);
    HarfBuzzKerning their_pairs(with_only_pair_lookups(tables), place);
    const auto kerned = [&](const GlyphIds& glyphs, glyphcache::Tag script) {
        return ours.present() ? kerned_positions(ours, glyphs, script) : KernedPositions(2 * glyphs.size() + 1);
    };
    const auto count_wrong = [&](const GlyphIds& glyphs, glyphcache::Tag script) {
        if (counts.wrong++ != 0) return;
        char name[5] = "none";
        if (script != 0) hb_tag_to_string(script, name);
        counts.first_wrong = std::to_string(glyphs.size()) + " glyphs from " + std::to_string(glyphs[0]) + ", " +
                             std::to_string(glyphs[1]) + " in script " + name;
    };
    const glyphcache::detail::GlyphClasses classes(source.table(glyphcache::make_tag("GDEF")));
    const KernedPositions unmoved(5);
    std::mt19937 random(face_index);
    for (const auto& [script, alphabet] : alphabets) {
        GlyphIds glyphs(2);
        for (std::size_t i = 0; i < alphabet.size() * alphabet.size(); i += step) {
            glyphs = {alphabet[i / alphabet.size()], alphabet[i % alphabet.size()]};
            const KernedPositions expected = theirs.positions(glyphs, script);
            const KernedPositions actual = kerned(glyphs, script);
            ++counts.pairs;
            if (expected != unmoved) {
                ++counts.kerned;
                ++counts.kerned_by_script[script];
            }
            if (actual == expected) continue;
            if (actual == their_pairs.positions(glyphs, script))
                ++counts.contextual;
            else
                count_wrong(glyphs, script);
        }
        // HarfBuzz kerns across a spacing character that the font calls a mark, as Dancing Script does its middle dot.
        // We go by Unicode there, and kern it as any other.
        glyphs.clear();
        for (int i = 0; i < 1000; ++i) {
            const glyphcache::GlyphId glyph = alphabet[random() % alphabet.size()];
            if (classes.of(glyph) != glyphcache::detail::GlyphClasses::mark) glyphs.push_back(glyph);
        }
        const KernedPositions actual = kerned(glyphs, script);
        if (actual != their_pairs.positions(glyphs, script))
            count_wrong(glyphs, script);
        else if (actual != theirs.positions(glyphs, script))
            ++counts.contextual;
    }
    return counts;
}

} // namespace test

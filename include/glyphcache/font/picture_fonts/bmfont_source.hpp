// A BMFont as a Source: the file's characters in order are glyphs 1 and up.
#pragma once

#include "../square_ems.hpp"
#include "base_source.hpp"
#include "bmfont_binary.hpp"
#include "bmfont_pages.hpp"
#include "bmfont_repairs.hpp"
#include "bmfont_text.hpp"
#include "sorted_map.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_COLD inline Result<void> read_bmfont(Bytes file, BmFontData& font) {
    if (file.size() > limits::bmfont_bytes) {
        return Error(Errc::limit_exceeded, "the BMFont is larger than the limit of %zu bytes", limits::bmfont_bytes);
    }
    if (is_binary_bmfont(file)) return read_binary_bmfont(file, font);
    Vector<char> storage(font.face.allocator());
    const std::string_view text = bmfont_text(file, storage);
    if (is_json_bmfont(file)) {
        return Error(Errc::unsupported_format, "BMFont as JSON is not read: export it as text, XML or binary");
    }
    if (!is_text_bmfont(file)) return Error(Errc::not_a_font, "this is not a BMFont in text, XML or binary form");
    if (text.substr(0, 2).find('\0') != std::string_view::npos) {
        return Error(Errc::unsupported_format, "the BMFont is UTF-16 without a byte-order mark: save it as UTF-8");
    }
    return BmFontTextReader(text, font).read();
}

class BmFontSource final : public PictureFontSource {
public:
    BmFontSource(const Allocator& allocator, Owned<ImageLoader> loader, const BmFontValues& options)
        : options_(options), font_(allocator), glyphs_(allocator), pairs_(allocator),
          pages_(font_, options, std::move(loader), allocator) {}

    GLYPHCACHE_COLD Result<void> open(Bytes file) {
        GLYPHCACHE_TRY(read_bmfont(file, font_));
        if (!font_.has_common) return Error(Errc::damaged_font, "the BMFont has no `common` tag");
        if (font_.chars.empty()) return Error(Errc::damaged_font, "the BMFont has no characters");
        if (font_.line_height < 1) return Error(Errc::damaged_font, "the BMFont's lineHeight is less than 1");
        GLYPHCACHE_TRY(validate_image_size(font_.page_size));
        // Exporters that don't know the pages' size, or whose pages differ, write 0 or 1.
        if (area(font_.page_size) <= 1) font_.page_size = {};
        GLYPHCACHE_TRY(settle_field());
        mend_baseline(font_);
        GLYPHCACHE_TRY(add_missing_space(font_));
        const float size = greater(font_.size, -font_.size);
        const float em = size >= 1 ? size : font_.line_height;
        info_.units_per_em = em;
        for (std::size_t i = 0; i < font_.chars.size(); ++i) GLYPHCACHE_TRY(add_glyph(static_cast<GlyphId>(i + 1)));
        glyphs_.sort();
        index_kerning();
        info_.glyph_count = static_cast<std::uint32_t>(font_.chars.size() + 1);
        info_.family = {font_.face.data(), font_.face.size()};
        set_metrics(em, font_.base, font_.line_height - font_.base, em * 0.6F);
        return {};
    }

    GlyphId glyph_id(char32_t codepoint) override { return glyphs_.find(codepoint); }

    float advance(GlyphId glyph) override {
        const BmFontChar* character = char_of(glyph);
        return character ? character->advance : PictureFontSource::advance(glyph);
    }

    float kerning(GlyphId left, GlyphId right) override {
        const std::uint32_t number = is_picture(left) && is_picture(right) ? pairs_.find(pair_key(left, right)) : 0;
        return number != 0 ? font_.kernings[number - 1].amount : 0;
    }

    GLYPHCACHE_COLD Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        const BmFontChar* character = char_of(glyph);
        if (!character) return PictureFontSource::describe(glyph, size_px, artwork);
        if (character->rect.empty()) return {};
        GLYPHCACHE_TRY(validate_place(*character, {limits::image_side, limits::image_side}));
        const float ems = square_ems_of(*character);
        if (ems > limits::glyph_square_ems &&
            ems * size_px * size_px > static_cast<float>(limits::large_character_pixels)) {
            return Error(Errc::damaged_glyph, "BMFont character %d is far larger than the font's size of %g pixels",
                         static_cast<int>(character->id), double{info_.units_per_em});
        }
        const bool pixel_art = options_.overrides_smoothing ? options_.pixel_art : !font_.smoothed;
        artwork.set_image({box_of(*character), character->rect.size(), false, pixel_art, font_.field_range});
        return {};
    }

    GLYPHCACHE_COLD Result<ImageView> image(GlyphId glyph, float /*size_px*/) override {
        const BmFontChar* character = char_of(glyph);
        if (!character || character->rect.empty()) return no_such_glyph(glyph);
        return pages_.image_of(*character);
    }

private:
    /// The options give what the file leaves out.
    GLYPHCACHE_COLD Result<void> settle_field() {
        if (font_.field == FieldKind::none) font_.field = options_.field;
        if (font_.field_range == 0) font_.field_range = options_.field_range;
        if (font_.field == FieldKind::none && font_.field_range == 0) return {};
        if ((font_.field != FieldKind::sdf && font_.field != FieldKind::mtsdf) ||
            !within(font_.field_range, 1, limits::field_range)) {
            return Error(Errc::invalid_value,
                         "the BMFont's distance fields need a kind, sdf or mtsdf, and a range from 1 to %d: "
                         "give them with BmFontOptions::field",
                         limits::field_range);
        }
        font_.bottom_margin = greater(font_.bottom_margin, font_.field_range / 2);
        return {};
    }

    static std::uint64_t pair_key(GlyphId left, GlyphId right) {
        return std::uint64_t{left} * limits::glyphs_in_font + right;
    }

    [[nodiscard]] const BmFontChar* char_of(GlyphId glyph) const {
        if (glyph == 0) glyph = missing_glyph_;
        return is_picture(glyph) ? &font_.chars[glyph - 1] : nullptr;
    }

    [[nodiscard]] Box box_of(const BmFontChar& character) const {
        return moved(to_box({0, 0, character.rect.width, character.rect.height}),
                     {character.offset.x, character.offset.y - font_.base});
    }

    [[nodiscard]] float square_ems_of(const BmFontChar& character) const {
        return square_ems(box_of(character), info_.units_per_em);
    }

    [[nodiscard]] char32_t codepoint_of(std::uint32_t id) const {
        // Windows-1252 differs from Unicode only here.
        static constexpr char16_t ansi[] =
            u"\u20AC\x81\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\x8D\u017D\x8F"
            u"\x90\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\x9D\u017E\u0178";
        return font_.charset == BmFontCharset::ansi && id >= 0x80 && id < 0xA0 ? char32_t{ansi[id - 0x80]}
                                                                               : char32_t{id};
    }

    GLYPHCACHE_COLD Result<void> add_glyph(GlyphId glyph) {
        const BmFontChar& character = font_.chars[glyph - 1];
        info_.bounds = enclosing(info_.bounds, box_of(character));
        if (square_ems_of(character) > limits::glyph_square_ems) info_.depends_on_size = true;
        if (character.id == bmfont_missing_id) {
            missing_glyph_ = glyph;
        } else if (character.id > last_codepoint) {
            return Error(Errc::damaged_font, "BMFont character %u is past the end of Unicode",
                         static_cast<unsigned>(character.id));
        } else if (character.id >= 0x80 && font_.charset == BmFontCharset::other) {
            return Error(Errc::unsupported_format,
                         "the BMFont's characters are numbered by a code page: export it as Unicode");
        } else {
            glyphs_.add(codepoint_of(character.id), glyph);
        }
        if (character.rect.empty() ||
            (character.page < font_.page_files.size() && !font_.page_files[character.page].empty()))
            return {};
        return Error(Errc::damaged_font, "BMFont character %d is on page %u, which the font doesn't list",
                     static_cast<int>(character.id), static_cast<unsigned>(character.page));
    }

    /// Exporters write pairs for characters that they left out, which are dropped here.
    GLYPHCACHE_COLD void index_kerning() {
        for (std::size_t i = 0; i < font_.kernings.size(); ++i) {
            const GlyphId left = glyphs_.find(codepoint_of(font_.kernings[i].first));
            const GlyphId right = glyphs_.find(codepoint_of(font_.kernings[i].second));
            if (left == 0 || right == 0) continue;
            pairs_.add(pair_key(left, right), i + 1);
            info_.has_kerning = true;
        }
        pairs_.sort();
    }

    BmFontValues options_;
    BmFontData font_;
    SortedMap glyphs_;
    SortedMap pairs_; // to one more than the index in font_.kernings
    GlyphId missing_glyph_ = 0;
    BmFontPages pages_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

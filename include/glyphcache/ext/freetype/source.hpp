// The Source that answers from a FreeType face.
#pragma once

#include "strikes.hpp"

#include <algorithm>
#include <memory>

namespace glyphcache {
inline namespace v0 {
namespace freetype_detail {

class FreeTypeSource : public Source {
public:
    FreeTypeSource(FileBytes storage, const Allocator& allocator)
        : FreeTypeSource(std::make_shared<const FileBytes>(std::move(storage)), allocator) {}
    FreeTypeSource(std::shared_ptr<const FileBytes> storage, const Allocator& allocator)
        : allocator_(allocator), storage_(std::move(storage)), face_(allocator), behind_sbix_(allocator),
          strikes_(allocator) {}

    Result<void> open(Bytes bytes, const FreeTypeOptions& options) {
        if (options.hinting() > Hinting::full) return Error(Errc::invalid_value, "the hinting mode is unknown");
        bytes_ = bytes;
        unvaried_.face(options.face() & 0xFFFF).hinting(options.hinting()).strike(options.strike());
        unvaried_.palette(options.palette()).plain_outlines(options.has_plain_outlines());
        GLYPHCACHE_TRY(face_.open(bytes, options.face()));
        GLYPHCACHE_TRY(strikes_.open(face_.get(), options.strike()));
        Face* outlines = &face_;
        if (!FT_IS_SCALABLE(face_) && FT_HAS_COLOR(face_) && face_.table(make_tag("CBLC")).empty()) {
            GLYPHCACHE_TRY(behind_sbix_.open(bytes, options.face(), true));
            outlines = &behind_sbix_;
        }
        if (FT_IS_SCALABLE(outlines->get())) outlines_ = outlines->get();
        if (!outlines_ && strikes_.empty())
            return Error(Errc::unsupported_format, "the font has neither outlines nor bitmaps that FreeType can read");
        const Result<NamedInstance> place = outlines->vary(options);
        GLYPHCACHE_TRY(place);
        variations_ = place->coordinates;
        // Tricky fonts assemble their glyphs by hinting instructions.
        hinting_ = FT_IS_TRICKY(face_) ? Hinting::full : options.hinting();
        if (outlines_) loader_.open(*outlines, bytes, hinting_);
        choose_character_map();
        GLYPHCACHE_TRY(open_colours(options));
        family_ = name(TT_NAME_ID_TYPOGRAPHIC_FAMILY, TT_NAME_ID_FONT_FAMILY, face_->family_name);
        style_ = place->name;
        if (style_.empty())
            style_ = name(TT_NAME_ID_TYPOGRAPHIC_SUBFAMILY, TT_NAME_ID_FONT_SUBFAMILY, face_->style_name);
        gather_info();
        gather_axes();
        gather_weight_and_slant();
        return {};
    }

    FontInfo info() override { return info_; }

    GlyphId glyph_id(char32_t codepoint) override {
        if (!face_->charmap) return 0;
        const FT_Encoding encoding = face_->charmap->encoding;
        if (encoding == FT_ENCODING_UNICODE) return FT_Get_Char_Index(face_.get(), codepoint);
        if (is_macintosh(face_->charmap)) {
            const auto language = static_cast<std::uint32_t>(FT_Get_CMap_Language_ID(face_->charmap));
            const int byte = macintosh_byte(codepoint, face_->charmap->encoding_id, language);
            return byte < 0 ? 0 : FT_Get_Char_Index(face_.get(), static_cast<FT_ULong>(byte));
        }
        if (encoding != FT_ENCODING_MS_SYMBOL) return codepoint < 0x80 ? FT_Get_Char_Index(face_.get(), codepoint) : 0;
        // A symbol font keeps its characters at U+0020 or at U+F020, and answers to both.
        const GlyphId glyph = FT_Get_Char_Index(face_.get(), codepoint);
        const bool has_twin = codepoint >> 8 == 0 || codepoint >> 8 == 0xF0;
        return glyph == 0 && has_twin ? FT_Get_Char_Index(face_.get(), codepoint ^ 0xF000) : glyph;
    }

    GlyphId variant_id(char32_t codepoint, char32_t selector) override {
        return FT_Face_GetCharVariantIndex(face_.get(), codepoint, selector);
    }

    float advance(GlyphId glyph) override {
        if (spaced_by_strike()) return strikes_.advance(glyph) * info_.units_per_em;
        if (outlines_) return loader_.advance(glyph);
        const std::size_t count = field(table(make_tag("hhea")), 34);
        return count == 0 ? 0
                          : static_cast<float>(field(table(make_tag("hmtx")), 4 * (glyph < count ? glyph : count - 1)));
    }

    Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        GLYPHCACHE_TRY(fill_artwork(glyph, size_px, artwork));
        // A side counts as one em at least, since effects widen the thinnest box.
        const auto ems = [&](float units) { return units > info_.units_per_em ? units / info_.units_per_em : 1; };
        const Box box = artwork.bounds();
        const float weight = artwork.is_image() || !artwork.layers().empty() ? 4 : 1;
        const Size pixels = artwork.image().size;
        if (weight * ems(box.width()) * ems(box.height()) <= limits::glyph_square_ems &&
            std::int64_t{pixels.width} * pixels.height <= std::int64_t{limits::glyph_bitmap_pixels})
            return {};
        artwork.clear();
        return Error(Errc::damaged_glyph,
                     "glyph %u is larger than limits::glyph_square_ems or glyph_bitmap_pixels allows",
                     static_cast<unsigned>(glyph));
    }

    Result<ImageView> image(GlyphId glyph, float size_px) override { return strikes_.image(glyph, size_px); }
    Bytes table(Tag tag) override { return face_.table(tag); }
    View<const Variation> variations() override { return variations_; }

    Result<Owned<Source>> vary(const AxisValues& values) override {
        FreeTypeOptions options = unvaried_;
        for (const Variation& variation : variations_) options.axis(variation.axis, variation.value);
        for (const Variation& variation : values.values()) options.axis(variation.axis, variation.value);
        auto twin = make_owned<FreeTypeSource>(allocator_, storage_, allocator_);
        GLYPHCACHE_TRY(twin->open(bytes_, options));
        twin->take_name_of_instance();
        return Owned<Source>(std::move(twin));
    }

private:
    Result<void> open_colours(const FreeTypeOptions& options) {
        if (options.has_plain_outlines()) {
            if (has_outlines_for_characters()) return {};
            return Error(Errc::invalid_value, "the font has no plain outlines for its characters");
        }
        Result<Owned<ColourGlyphs>> colours = ColourGlyphs::open(*this, options.palette(), bytes_.size(), allocator_);
        // FreeType's own way with a damaged `COLR` is to draw the plain outlines.
        if (!colours && colours.error().code() != Errc::damaged_font) return colours.error();
        if (colours) colours_ = std::move(*colours);
        info_.palette_count = colours_ ? colours_->palette_count() : 0;
        info_.has_colour = FT_HAS_COLOR(face_) || info_.palette_count != 0;
        return {};
    }

    /// By the same rule as the core's loader: one of the first 128 must have some.
    bool has_outlines_for_characters() {
        Artwork artwork(allocator_);
        int blanks = 0;
        for (char32_t codepoint = U'!'; outlines_ && codepoint < 0x30000 && blanks < 128; ++codepoint) {
            const GlyphId glyph = glyph_id(codepoint);
            if (glyph == 0) continue;
            artwork.clear();
            const bool is_whole = static_cast<bool>(loader_.describe(glyph, 0, nullptr, artwork));
            if (is_whole && !artwork.path().empty()) return true;
            blanks += is_whole ? 1 : 8;
        }
        return false;
    }

    void take_name_of_instance() {
        if (variations_.empty()) return;
        const auto same = [](Variation a, Variation b) { return a.value == b.value; };
        for (const NamedInstance& known : face_.choices().instances) {
            const std::vector<Variation>& place = known.coordinates;
            if (!std::equal(place.begin(), place.end(), variations_.begin(), variations_.end(), same)) continue;
            info_.style = style_ = known.name;
            return;
        }
    }

    /// From the table, since asking FreeType for the axes changes how it reads a default instance.
    void gather_axes() {
        const Bytes fvar = FT_HAS_MULTIPLE_MASTERS(face_) ? table(make_tag("fvar")) : Bytes();
        const auto fixed = [&](std::uint64_t at) {
            return from_16_16(static_cast<std::int32_t>(long_field(fvar, at)));
        };
        for (std::uint64_t at = field(fvar, 4); axes_.size() < field(fvar, 8) && at + 20 <= fvar.size(); at += 20) {
            const float usual = fixed(at + 8);
            axes_.push_back({long_field(fvar, at), (std::min)(fixed(at + 4), usual), usual,
                             (std::max)(fixed(at + 12), usual), usual});
        }
        // Type 1's multiple masters have no tables.
        for (const FontAxis& axis : FT_IS_SFNT(face_) ? std::vector<FontAxis>() : face_.choices().axes)
            axes_.push_back({axis.tag, axis.lowest, axis.default_value, axis.highest, axis.default_value});
        for (std::size_t i = 0; i < axes_.size() && i < variations_.size(); ++i) axes_[i].value = variations_[i].value;
        info_.axes = axes_;
    }

    /// By the same rules as the core's loader.
    void gather_weight_and_slant() {
        const auto* os2 = parsed<TT_OS2>(FT_SFNT_OS2);
        const int stated = os2 ? os2->usWeightClass : 0;
        const int by_flag = (face_->style_flags & FT_STYLE_FLAG_BOLD) != 0 ? 700 : 400;
        info_.weight =
            static_cast<float>(stated == 0 ? by_flag : std::clamp(stated < 10 ? 100 * stated : stated, 1, 1000));
        bool stated_italic = (face_->style_flags & FT_STYLE_FLAG_ITALIC) != 0;
        for (const VariationAxis& axis : axes_) {
            if (axis.tag == make_tag("wght") && axis.highest >= 10)
                info_.weight = std::clamp(axis.value, 1.0F, 1000.0F);
            if (axis.tag != make_tag("ital") && axis.tag != make_tag("slnt")) continue;
            stated_italic &= axis.default_value == 0;
            info_.italic |= axis.tag == make_tag("ital") ? axis.value >= 0.5F : axis.value != 0;
        }
        info_.italic |= stated_italic;
    }

    Result<void> fill_artwork(GlyphId glyph, float size_px, Artwork& artwork) {
        if (!outlines_) return strikes_.describe(glyph, size_px, info_.units_per_em, artwork);
        const auto has_picture = [&] {
            return !strikes_.empty() && !unvaried_.has_plain_outlines() &&
                   strikes_.describe(glyph, size_px, info_.units_per_em, artwork) && artwork.is_image();
        };
        if ((info_.has_colour || strikes_.pinned()) && has_picture()) return {};
        GLYPHCACHE_TRY(loader_.describe(glyph, size_px, colours_.get(), artwork));
        if (!artwork.layers().empty()) return {};
        // Some bitmap fonts come with outlines that are all empty.
        if (!artwork.path().empty() || has_picture()) return {};
        if (const char* format = foreign_format(face_, glyph))
            return Error(Errc::unsupported_format, "glyph %u is only in %s, which cannot be drawn",
                         static_cast<unsigned>(glyph), format);
        return {};
    }

    /// Emoji fonts are spaced by their tables, and pixel fonts by their pixels.
    [[nodiscard]] bool spaced_by_strike() const { return !info_.has_colour && (strikes_.pinned() || !outlines_); }

    static bool is_macintosh(FT_CharMap map) { return map->platform_id == TT_PLATFORM_MACINTOSH; }

    /// FreeType has already chosen a Unicode map if there is one, or made one from the glyphs' names. Names are often
    /// left over from another font, so a Macintosh map counts before them.
    void choose_character_map() {
        const bool is_from_names = face_->charmap && FT_Get_CMap_Format(face_->charmap) < 0;
        if (!is_from_names && (face_->charmap || FT_Select_Charmap(face_.get(), FT_ENCODING_MS_SYMBOL) == 0)) return;
        if (FT_IS_SFNT(face_) && FT_Select_Charmap(face_.get(), FT_ENCODING_APPLE_ROMAN) == 0) return;
        for (FT_CharMap map : View<FT_CharMap>(face_->charmaps, static_cast<std::size_t>(face_->num_charmaps))) {
            if (is_macintosh(map) && FT_IS_SFNT(face_) && FT_Set_Charmap(face_.get(), map) == 0) return;
        }
        if (!face_->charmap && face_->num_charmaps > 0) FT_Set_Charmap(face_.get(), face_->charmaps[0]);
    }

    std::string name(FT_UInt typographic_id, FT_UInt id, const char* otherwise) const {
        std::string found = face_.name(typographic_id);
        if (found.empty()) found = face_.name(id);
        return found.empty() && otherwise ? otherwise : found;
    }

    template <class Table> [[nodiscard]] const Table* parsed(FT_Sfnt_Tag tag) const {
        return static_cast<const Table*>(FT_Get_Sfnt_Table(outlines_ ? outlines_ : face_.get(), tag));
    }

    void gather_info() {
        info_.glyph_count = static_cast<std::uint32_t>(face_->num_glyphs);
        info_.family = family_;
        info_.style = style_;
        info_.depends_on_size = hinting_ != Hinting::none || strikes_.several();
        const auto* head = parsed<TT_Header>(FT_SFNT_HEAD);
        if (outlines_) {
            const FT_BBox& box = outlines_->bbox;
            info_.units_per_em = outlines_->units_per_EM;
            info_.bounds = {static_cast<float>(box.xMin), -static_cast<float>(box.yMax), static_cast<float>(box.xMax),
                            -static_cast<float>(box.yMin)};
            set_line(outlines_->ascender, outlines_->descender, outlines_->height, 1);
        } else {
            info_.units_per_em =
                head && head->Units_Per_EM != 0 ? static_cast<float>(head->Units_Per_EM) : strikes_.select_main();
        }
        const auto* hhea = parsed<TT_HoriHeader>(FT_SFNT_HHEA);
        if (!outlines_ && info_.has_colour && hhea && hhea->Ascender != 0) {
            set_line(hhea->Ascender, hhea->Descender, hhea->Ascender - hhea->Descender + hhea->Line_Gap, 1);
        } else if (!outlines_ || spaced_by_strike()) {
            const float scale = info_.units_per_em / (64 * strikes_.select_main());
            const FT_Size_Metrics& line = face_->size->metrics;
            set_line(line.ascender, line.descender, line.height, scale);
        }
        gather_letter_metrics();
    }

    void set_line(FT_Pos ascender, FT_Pos descender, FT_Pos height, float scale) {
        FontMetrics& metrics = info_.metrics;
        metrics.ascent = static_cast<float>(ascender) * scale;
        metrics.descent = static_cast<float>(descender < 0 ? -descender : descender) * scale;
        metrics.line_gap = static_cast<float>(height - ascender + descender) * scale;
    }

    void gather_letter_metrics() {
        FontMetrics& metrics = info_.metrics;
        if (const auto* post = parsed<TT_Postscript>(FT_SFNT_POST)) {
            metrics.underline_offset = -static_cast<float>(post->underlinePosition);
            metrics.underline_thickness = post->underlineThickness;
        } else if (outlines_) {
            // Type 1 gives the stroke's centre.
            metrics.underline_thickness = outlines_->underline_thickness;
            metrics.underline_offset =
                -static_cast<float>(outlines_->underline_position) - metrics.underline_thickness / 2;
        }
        const auto* os2 = parsed<TT_OS2>(FT_SFNT_OS2);
        if (os2) {
            metrics.strike_offset = -static_cast<float>(os2->yStrikeoutPosition);
            metrics.strike_thickness = os2->yStrikeoutSize;
        }
        const bool has_heights = os2 && os2->version >= 2;
        metrics.cap_height = has_heights && os2->sCapHeight > 0 ? static_cast<float>(os2->sCapHeight) : height_of('H');
        metrics.x_height = has_heights && os2->sxHeight > 0 ? static_cast<float>(os2->sxHeight) : height_of('x');
        // The usual proportions, for a font that has neither the fields nor the letters.
        if (metrics.cap_height <= 0) metrics.cap_height = 0.7F * info_.units_per_em;
        if (metrics.x_height <= 0) metrics.x_height = 0.5F * info_.units_per_em;
    }

    /// To the top of a letter's ink, which in a bitmap may lie below blank rows.
    float height_of(char32_t letter) {
        constexpr float main_strike_unhinted = -1;
        const GlyphId glyph = glyph_id(letter);
        Artwork artwork(allocator_);
        if (glyph == 0 || !describe(glyph, main_strike_unhinted, artwork)) return 0;
        const Box box = artwork.bounds();
        if (!artwork.is_image() || artwork.image().own_colours) return -box.top;
        const Result<ImageView> picture = image(glyph, main_strike_unhinted);
        for (int y = 0; picture && y < picture->height; ++y) {
            for (const std::uint8_t ink : Bytes(picture->row(y), picture->row_bytes())) {
                if (ink != 0)
                    return -box.top - box.height() * static_cast<float>(y) / static_cast<float>(picture->height);
            }
        }
        return 0;
    }

    Allocator allocator_;
    std::shared_ptr<const FileBytes> storage_; // empty if the bytes are borrowed
    Bytes bytes_;
    FreeTypeOptions unvaried_;
    Face face_;
    Face behind_sbix_;
    FT_Face outlines_ = nullptr; // one of those two, or null
    Outlines loader_;
    Owned<ColourGlyphs> colours_; // may be null
    Strikes strikes_;
    Hinting hinting_ = Hinting::none;
    std::vector<Variation> variations_;
    std::vector<VariationAxis> axes_;
    std::string family_;
    std::string style_;
    FontInfo info_;
};

} // namespace freetype_detail
} // namespace v0
} // namespace glyphcache

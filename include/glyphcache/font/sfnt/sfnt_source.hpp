// The default Source: TrueType and OpenType fonts, and their collections.
#pragma once

#include "../../api/font_options.hpp"
#include "../../core/shared_bytes.hpp"
#include "../opentype/axes.hpp"
#include "../square_ems.hpp"
#include "cbdt.hpp"
#include "cff.hpp"
#include "cmap.hpp"
#include "colr.hpp"
#include "foreign_glyphs.hpp"
#include "glyf.hpp"
#include "names.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// Opening checks the tables' headers, and each glyph is checked as it is described. The bytes are only read.
class SfntSource final : public Source {
public:
    GLYPHCACHE_COLD SfntSource(const SharedBytes& storage, const Allocator& allocator)
        : storage_(storage), truetype_(allocator), cff_(allocator), names_(allocator), axes_(allocator),
          decoded_(allocator) {}
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE ~SfntSource() override = default;

    GLYPHCACHE_COLD Result<void> open(Bytes bytes, const FontOptions& options) {
        GLYPHCACHE_TRY(directory_.open(bytes, values_of(options).face));
        bytes_ = bytes;
        options_ = options;
        decoder_ = values_of(options).image_decoder;
        budget_ = Budget(bytes.size());
        foreign_.open(directory_);
        const bool has_outlines = !directory_.table("glyf").empty() || !directory_.table("CFF ").empty();
        const bool is_plain = values_of(options).plain_outlines;
        const bool has_bitmaps = !is_plain && !directory_.table("CBDT").empty();
        if (has_bitmaps && !decoder_) {
            return Error(Errc::unsupported_format,
                         "the font has CBDT bitmaps, which need a decoder: include ext/stb_image.hpp, and load it with "
                         "FontOptions().image_decoder(decode_with_stb_image)");
        }
        if (!has_outlines && !has_bitmaps) {
            if (is_plain) return refuse_plain_outlines();
            if (foreign_.in_font()) return refuse_foreign_font();
            // A font of nothing but spaces has an empty 'glyf', and a 'loca' that ends in 0.
            const Reader loca = directory_.table("loca");
            if (loca.empty() || loca.u32(loca.size() - 4) != 0)
                return Error(Errc::damaged_font, "the font has no glyphs: its 'glyf' or 'CFF ' table is missing");
        }
        GLYPHCACHE_TRY(open_headers());
        GLYPHCACHE_TRY(characters_.open(directory_.table("cmap")));
        GLYPHCACHE_TRY(open_glyphs(has_bitmaps));
        GLYPHCACHE_TRY(colour_.open(is_plain ? Reader() : directory_.table("COLR"), directory_.table("CPAL"),
                                    is_plain ? 0 : values_of(options).palette));
        if (is_plain && !draws_characters()) return refuse_plain_outlines();
        if (foreign_.in_font() && !draws_characters()) return refuse_foreign_font();
        complete_info();
        return {};
    }

    /// Another source for the same face and bytes, with a variator of its own or none.
    GLYPHCACHE_COLD Result<Owned<Source>> open_again(Owned<Variator> variator) {
        auto twin = make_owned<SfntSource>(allocator(), storage_, allocator());
        twin->truetype_.vary(variator.get());
        twin->variator_ = std::move(variator);
        GLYPHCACHE_TRY(twin->open(bytes_, options_));
        return Owned<Source>(std::move(twin));
    }
    [[nodiscard]] const Allocator& allocator() const { return names_.allocator(); }
    [[nodiscard]] const HorizontalMetrics& horizontal_metrics() const { return metrics_; }

    FontInfo info() override { return info_; }
    GlyphId glyph_id(char32_t codepoint) override { return existing(characters_.glyph(codepoint)); }
    GlyphId variant_id(char32_t codepoint, char32_t selector) override {
        return existing(characters_.variant(codepoint, selector));
    }
    float advance(GlyphId glyph) override {
        if (glyph >= info_.glyph_count) return 0;
        return variator_ ? variator_->advance(glyph, truetype_, budget_) : static_cast<float>(metrics_.advance(glyph));
    }
    Bytes table(Tag tag) override { return directory_.table(tag).bytes(); }
    View<const Variation> variations() override {
        return variator_ ? variator_->variations() : View<const Variation>();
    }
    GLYPHCACHE_COLD Result<Owned<Source>> vary(const AxisValues& values) override {
        return code_of(values)(*this, values.values());
    }

    GLYPHCACHE_NOINLINE Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        Fault fault = glyph < info_.glyph_count ? nullptr : "the font has no such glyph";
        if (!fault && (colour_.is_open() || bitmaps_.is_open())) fault = describe_in_colour(glyph, size_px, artwork);
        if (!fault && !artwork.is_image() && artwork.layers().empty()) {
            Budget budget = budget_;
            fault = append_outline(glyph, artwork.path(), budget);
        }
        if (!fault && is_too_large(artwork)) fault = "it is larger than limits::glyph_square_ems allows";
        if (fault) {
            artwork.clear();
            return damaged_glyph(glyph, fault);
        }
        if (foreign_.in_font() && is_blank(artwork) && glyph != glyph_id(U' ')) {
            if (const char* format = foreign_.of_glyph(glyph))
                return Error(Errc::unsupported_format, "glyph %u exists only among the font's %s", unsigned{glyph},
                             format);
        }
        return {};
    }

    GLYPHCACHE_COLD Result<ImageView> image(GlyphId glyph, float size_px) override {
        ColourBitmap bitmap;
        if (const Fault fault = bitmaps_.find(glyph, size_px, budget_, bitmap)) return damaged_glyph(glyph, fault);
        if (bitmap.data.empty()) return Error(Errc::image_failed, "glyph %u has no bitmap", unsigned{glyph});
        const Size size = bitmap.placement.size;
        if (!bitmap.is_png) {
            return ImageView{bitmap.data.bytes().data(), size.width, size.height,
                             4 * static_cast<std::size_t>(size.width), PixelFormat::bgra8_premultiplied};
        }
        GLYPHCACHE_TRY(decoder_(bitmap.data.bytes(), decoded_));
        if (decoded_.size() != size) return damaged_glyph(glyph, "its bitmap decodes to another size than it states");
        return ImageView(decoded_.view());
    }

private:
    GLYPHCACHE_COLD static Error damaged_glyph(GlyphId glyph, Fault fault) {
        return Error(Errc::damaged_glyph, "glyph %u is damaged: %s", unsigned{glyph}, fault);
    }
    [[nodiscard]] GLYPHCACHE_COLD Error refuse_foreign_font() const {
        return Error(Errc::unsupported_format, "the font's glyphs are all %s", foreign_.in_font());
    }
    GLYPHCACHE_COLD static Error refuse_plain_outlines() {
        return Error(Errc::invalid_value, "the font has no plain outlines for its characters");
    }
    static bool is_blank(const Artwork& artwork) { return !artwork.is_image() && artwork.path().empty(); }
    [[nodiscard]] bool is_too_large(const Artwork& artwork) const {
        const float weight = artwork.is_image() || !artwork.layers().empty() ? 4 : 1;
        return weight * square_ems(artwork.bounds(), info_.units_per_em) > limits::glyph_square_ems;
    }
    [[nodiscard]] GlyphId existing(GlyphId glyph) const { return glyph < info_.glyph_count ? glyph : 0; }

    GLYPHCACHE_COLD Result<void> open_headers() {
        static constexpr struct {
            char tag[5];
            std::uint8_t least_bytes;
        } headers[] = {{"head", 54}, {"maxp", 6}, {"hhea", 36}};
        for (const auto& header : headers) {
            const std::size_t size = directory_.table(header.tag).size();
            if (size < header.least_bytes) return damaged_table(header.tag, size == 0 ? "is missing" : "is cut short");
        }
        const std::uint32_t units_per_em = directory_.table("head").u16(18);
        if (units_per_em == 0) return damaged_table("head", "gives the em 0 units");
        info_.units_per_em = static_cast<float>(units_per_em);
        info_.glyph_count = directory_.table("maxp").u16(4);
        if (info_.glyph_count == 0) return damaged_table("maxp", "counts 0 glyphs");
        const Fault fault =
            metrics_.open(directory_.table("hmtx"), directory_.table("hhea").u16(34), info_.glyph_count);
        if (fault) return damaged_table("hmtx", fault);
        return {};
    }

    GLYPHCACHE_COLD Result<void> open_glyphs(bool has_bitmaps) {
        if (directory_.has_cff_outlines()) {
            if (const Fault fault = cff_.open(directory_.table("CFF "), info_.units_per_em))
                return damaged_table("CFF ", fault);
        } else if (!directory_.table("glyf").empty()) {
            GLYPHCACHE_TRY(truetype_.open(directory_, metrics_, info_.glyph_count));
        }
        if (has_bitmaps)
            GLYPHCACHE_TRY(bitmaps_.open(directory_.table("CBLC"), directory_.table("CBDT"), info_.units_per_em));
        return {};
    }

    /// Colour and bitmap fonts often have an outline table too, with nothing in it for any character.
    GLYPHCACHE_COLD bool draws_characters() {
        constexpr char32_t end_of_planes_in_use = 0x30000;
        Artwork artwork(names_.allocator());
        int blanks = 0;
        for (char32_t codepoint = U'!'; codepoint < end_of_planes_in_use && blanks < 128; ++codepoint) {
            const GlyphId glyph = glyph_id(codepoint);
            if (glyph == 0) continue;
            artwork.clear();
            const Result<void> described = describe(glyph, 16, artwork);
            if (described && !is_blank(artwork)) return true;
            // A damaged glyph may have used up its whole budget.
            blanks += !described && described.error().code() == Errc::damaged_glyph ? 8 : 1;
        }
        return false;
    }

    GLYPHCACHE_COLD void complete_info() {
        FontMetrics& metrics = info_.metrics = read_font_metrics(directory_);
        if (metrics.cap_height <= 0) metrics.cap_height = measure_height(U'H', 0.7F);
        if (metrics.x_height <= 0) metrics.x_height = measure_height(U'x', 0.5F);
        info_.bounds = read_font_bounds(directory_.table("head"));
        info_.has_colour = colour_.is_open() || bitmaps_.is_open();
        info_.palette_count = colour_.palette_count();
        info_.depends_on_size = bitmaps_.has_several_sizes();

        // The typographic names come first, because the older pair folds all but four styles into the family.
        const Reader names = directory_.table("name");
        read_name(names, 16, 1, names_);
        const std::size_t family_bytes = names_.size();
        read_name(names, 17, 2, names_);
        info_.family = {names_.data(), family_bytes};
        info_.style = {names_.data() + family_bytes, names_.size() - family_bytes};

        read_axes(directory_.table("fvar").bytes(), axes_);
        info_.axes = axes_;
        if (variator_) variator_->adjust(info_);
        read_weight_and_slant(directory_, info_);
    }

    /// In a font without the letter, `usual_share` of the em.
    GLYPHCACHE_COLD float measure_height(char32_t letter, float usual_share) {
        Artwork artwork(names_.allocator());
        const GlyphId glyph = glyph_id(letter);
        const float height = glyph != 0 && describe(glyph, 16, artwork) ? -artwork.bounds().top : 0;
        return height > 0 ? height : usual_share * info_.units_per_em;
    }

    GLYPHCACHE_NOINLINE Fault append_outline(GlyphId glyph, Path& path, Budget& budget) {
        if (truetype_.is_open()) return truetype_.append(glyph, path, budget);
        return cff_.is_open() ? cff_.append(glyph, path, budget) : nullptr;
    }

    /// Leaves `artwork` blank if the glyph is a plain one.
    GLYPHCACHE_COLD Fault describe_in_colour(GlyphId glyph, float size_px, Artwork& artwork) {
        const auto append = [this](GlyphId shape, bool, Path& path, Budget& budget) {
            return append_outline(shape, path, budget);
        };
        Fault fault =
            colour_.describe(glyph, append, variator_ ? variator_->paint_deltas() : nullptr, budget_, artwork);
        if (fault || !artwork.layers().empty()) return fault;
        ColourBitmap bitmap;
        fault = bitmaps_.find(glyph, size_px, budget_, bitmap);
        if (!fault && !bitmap.data.empty()) artwork.set_image(bitmap.placement);
        return fault;
    }

    SharedBytes storage_; // empty if the bytes are borrowed
    Bytes bytes_;
    FontOptions options_;
    Owned<Variator> variator_;
    Directory directory_;
    Budget budget_; // that each glyph starts with
    FontInfo info_;
    CharacterMap characters_;
    HorizontalMetrics metrics_;
    TrueTypeOutlines truetype_;
    CffOutlines cff_;
    ColourTable colour_;
    ColourBitmaps bitmaps_;
    ForeignGlyphs foreign_;
    ImageDecoder decoder_ = nullptr;
    Vector<char> names_;
    Vector<VariationAxis> axes_;
    Image decoded_;
};

} // namespace detail::sfnt

namespace detail {

/// `storage` is empty for borrowed bytes. Otherwise it holds `bytes`, and the source keeps it.
GLYPHCACHE_COLD inline Result<Owned<Source>> open_sfnt(Bytes bytes, Vector<std::uint8_t> storage,
                                                       const FontOptions& options, const Allocator& allocator) {
    Owned<Source> source = make_owned<sfnt::SfntSource>(allocator, SharedBytes(std::move(storage)), allocator);
    GLYPHCACHE_TRY(static_cast<sfnt::SfntSource&>(*source).open(bytes, options));
    return source;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

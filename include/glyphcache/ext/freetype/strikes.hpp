// A font's bitmaps, which come in strikes of fixed sizes.
#pragma once

#include "outlines.hpp"

namespace glyphcache {
inline namespace v0 {
namespace freetype_detail {

class Strikes {
public:
    explicit Strikes(const Allocator& allocator) : unpacked_(allocator) {}

    /// `only_size` is FreeTypeOptions::strike.
    Result<void> open(FT_Face face, int only_size) {
        face_ = face;
        std::string sizes;
        for (int i = 0; i < face->num_fixed_sizes; ++i) {
            sizes += (sizes.empty() ? "" : ", ") + std::to_string(size_of(i));
            if (size_of(i) == only_size) pinned_ = true;
            if (pinned_ ? size_of(i) == only_size : size_of(i) > size_of(main_)) main_ = i;
        }
        if (only_size == 0 || pinned_) return {};
        return Error(Errc::invalid_value, "the font has no strike of %d pixels; it has %s", only_size,
                     sizes.empty() ? "none" : sizes.c_str());
    }

    [[nodiscard]] bool empty() const { return face_->num_fixed_sizes <= 0; }
    [[nodiscard]] bool pinned() const { return pinned_; }
    [[nodiscard]] bool several() const { return face_->num_fixed_sizes > 1 && !pinned_; }

    /// Selects the strike that gives the metrics, and returns its size.
    float select_main() {
        FT_Select_Size(face_, main_);
        return static_cast<float>(size_of(main_));
    }

    /// In ems.
    float advance(GlyphId glyph) {
        const float size = select_main();
        return FT_Load_Glyph(face_, glyph, flags | FT_LOAD_BITMAP_METRICS_ONLY) == 0
                   ? from_26_6(face_->glyph->advance.x) / size
                   : 0;
    }

    /// Leaves the artwork blank if the glyph's bitmap is empty.
    Result<void> describe(GlyphId glyph, float size_px, float units_per_em, Artwork& artwork) {
        const Result<int> strike = load(glyph, size_px, FT_LOAD_BITMAP_METRICS_ONLY);
        GLYPHCACHE_TRY(strike);
        const FT_GlyphSlotRec& slot = *face_->glyph;
        if (!has_pixels()) return {};
        const float scale = units_per_em / static_cast<float>(size_of(*strike));
        const auto left = static_cast<float>(slot.bitmap_left);
        const auto top = -static_cast<float>(slot.bitmap_top);
        ImagePlacement place;
        place.size = {static_cast<int>(slot.bitmap.width), static_cast<int>(slot.bitmap.rows)};
        place.box = {left * scale, top * scale, (left + static_cast<float>(place.size.width)) * scale,
                     (top + static_cast<float>(place.size.height)) * scale};
        place.own_colours = slot.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
        place.pixel_art = !place.own_colours;
        artwork.set_image(place);
        return {};
    }

    Result<ImageView> image(GlyphId glyph, float size_px) {
        GLYPHCACHE_TRY(load(glyph, size_px, 0));
        const FT_Bitmap& bitmap = face_->glyph->bitmap;
        const unsigned bits = bits_per_pixel(bitmap.pixel_mode);
        if (!has_pixels() || !bitmap.buffer || bitmap.pitch <= 0 || bits == 0)
            return glyph_error(glyph, FT_Err_Invalid_Glyph_Format);
        const ImageView packed = {bitmap.buffer, static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows),
                                  static_cast<std::size_t>(bitmap.pitch), PixelFormat::bgra8_premultiplied};
        if (bits == 32) return packed;
        GLYPHCACHE_TRY(unpacked_.reset(packed.size(), PixelFormat::a8));
        const unsigned full = (1U << bits) - 1;
        for (int y = 0; y < packed.height; ++y) {
            std::uint8_t* row = unpacked_.view().row(y);
            for (unsigned x = 0; x < bitmap.width; ++x) {
                const unsigned byte = packed.row(y)[x * bits / 8];
                row[x] = static_cast<std::uint8_t>((byte >> (8 - bits - x * bits % 8) & full) * 255 / full);
            }
        }
        return std::as_const(unpacked_).view();
    }

private:
    static constexpr FT_Int32 flags = FT_LOAD_COLOR | FT_LOAD_SBITS_ONLY;

    static unsigned bits_per_pixel(unsigned mode) {
        switch (mode) {
        case FT_PIXEL_MODE_MONO: return 1;
        case FT_PIXEL_MODE_GRAY2: return 2;
        case FT_PIXEL_MODE_GRAY4: return 4;
        case FT_PIXEL_MODE_GRAY: return 8;
        case FT_PIXEL_MODE_BGRA: return 32;
        default: return 0;
        }
    }

    [[nodiscard]] int size_of(int strike) const { return strike_size(face_->available_sizes[strike]); }
    [[nodiscard]] bool has_pixels() const {
        const FT_GlyphSlotRec& slot = *face_->glyph;
        return slot.format == FT_GLYPH_FORMAT_BITMAP && slot.bitmap.width != 0 && slot.bitmap.rows != 0;
    }

    /// Pixel art takes the largest strike that divides the size; failing that, all take the smallest large enough.
    [[nodiscard]] int best_for(float size_px) const {
        if (pinned_ || !is_number(size_px) || size_px < 0 || size_px > limits::text_size) return main_;
        const int size = static_cast<int>(size_px * 2 + 1) / 2;
        int divisor = -1;
        int enough = main_;
        for (int i = 0; i < face_->num_fixed_sizes; ++i) {
            if (size_of(i) >= size && size_of(i) < size_of(enough)) enough = i;
            if (size != 0 && size % size_of(i) == 0 && (divisor < 0 || size_of(i) > size_of(divisor))) divisor = i;
        }
        return divisor < 0 || FT_HAS_COLOR(face_) ? enough : divisor;
    }

    /// Returns the strike, which is the main one for a glyph that the best one lacks.
    Result<int> load(GlyphId glyph, float size_px, FT_Int32 more_flags) {
        for (int strike = best_for(size_px);; strike = main_) {
            FT_Error error = FT_Select_Size(face_, strike);
            if (error == 0) error = FT_Load_Glyph(face_, glyph, flags | more_flags);
            if (error == 0 && (has_pixels() || strike == main_)) return strike;
            if (strike == main_) return glyph_error(glyph, error);
        }
    }

    FT_Face face_ = nullptr;
    int main_ = 0;
    bool pinned_ = false;
    Image unpacked_;
};

} // namespace freetype_detail
} // namespace v0
} // namespace glyphcache

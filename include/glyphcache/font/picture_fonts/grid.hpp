// Fonts and tile sets that are a sheet of equal tiles.
#pragma once

#include "../../core/validate.hpp"
#include "base_source.hpp"
#include "lazy_images.hpp"
#include "sorted_map.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class GridSource final : public PictureFontSource {
public:
    /// Without a loader, the sheet is `GridFont::pixels`.
    GridSource(const Allocator& allocator, Owned<ImageLoader> loader)
        : is_lazy_(loader), lazy_(allocator, std::move(loader)), sheet_(allocator), tiles_(allocator),
          extents_(allocator) {}

    GLYPHCACHE_COLD Result<void> open(const GridFontValues& grid) {
        GLYPHCACHE_TRY(lay_out(grid));
        GLYPHCACHE_TRY(map_characters(grid));
        if (!is_lazy_) GLYPHCACHE_TRY(apply_transparency(grid.pixels, grid.transparency, grid.key, sheet_));
        GLYPHCACHE_TRY(set_widths(grid));
        const Box box = to_box({0, -baseline_, tile_.width, tile_.height});
        info_.bounds = enclosing(box, moved(box, {grid.measure_widths ? -box.right : 0, 0}));
        info_.is_tile_sheet = true;
        set_metrics(box.height(), -box.top, box.bottom, box.right);
        return {};
    }

    GlyphId glyph_id(char32_t codepoint) override {
        if (is_listed_) return tiles_.find(codepoint);
        const bool in_sheet = codepoint >= first_codepoint_ && codepoint - first_codepoint_ < tile_count();
        return in_sheet ? codepoint - first_codepoint_ + 1 : 0;
    }

    float advance(GlyphId glyph) override {
        return is_picture(glyph) ? static_cast<float>(extent_of(glyph).advance) : PictureFontSource::advance(glyph);
    }

    GLYPHCACHE_COLD Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        if (!is_picture(glyph)) return PictureFontSource::describe(glyph, size_px, artwork);
        const Rect place{-extent_of(glyph).left, -baseline_, tile_.width, tile_.height};
        artwork.set_image({to_box(place), tile_, false, pixel_art_});
        return {};
    }

    GLYPHCACHE_COLD Result<ImageView> image(GlyphId glyph, float /*size_px*/) override {
        if (!is_picture(glyph)) return no_such_glyph(glyph);
        Result<ImageView> sheet = is_lazy_ ? lazy_.get(0, request_) : ImageView(sheet_.view());
        if (sheet) *sheet = sheet->part(rect_of(glyph));
        return sheet;
    }

private:
    /// The column of a tile at which the pen stands, and how far it then moves.
    struct Extent {
        int left;
        int advance;
    };

    [[nodiscard]] std::uint32_t tile_count() const { return info_.glyph_count - 1; }
    [[nodiscard]] Extent extent_of(GlyphId glyph) const {
        return glyph <= extents_.size() ? extents_[glyph - 1] : Extent{0, tile_.width};
    }
    [[nodiscard]] Rect rect_of(GlyphId glyph) const {
        const int index = static_cast<int>(glyph) - 1;
        return {margin_.width + index % columns_ * step_.width, margin_.height + index / columns_ * step_.height,
                tile_.width, tile_.height};
    }

    GLYPHCACHE_COLD Result<void> lay_out(const GridFontValues& grid) {
        const Size sheet = is_lazy_ ? grid.sheet_size : grid.pixels.size();
        GLYPHCACHE_TRY(validate_image_size(sheet));
        if (area(sheet) == 0 || !(is_lazy_ || (grid.pixels.pixels && grid.pixels.pitch >= grid.pixels.row_bytes()))) {
            return Error(Errc::invalid_value, "a grid font needs `pixels` with a pitch as long as their rows, or else "
                                              "`sheet_size` and a loader");
        }
        tile_ = grid.tile;
        margin_ = grid.margin;
        GLYPHCACHE_TRY(validate_count("the grid's tile width", tile_.width, 1, sheet.width));
        GLYPHCACHE_TRY(validate_count("the grid's tile height", tile_.height, 1, sheet.height));
        GLYPHCACHE_TRY(validate_count("the grid's left margin", margin_.width, 0, sheet.width - tile_.width));
        GLYPHCACHE_TRY(validate_count("the grid's top margin", margin_.height, 0, sheet.height - tile_.height));
        GLYPHCACHE_TRY(validate_count("the grid's column spacing", grid.spacing.width, 0, limits::image_side));
        GLYPHCACHE_TRY(validate_count("the grid's row spacing", grid.spacing.height, 0, limits::image_side));
        GLYPHCACHE_TRY(validate_count("the grid's baseline", grid.baseline, 0, tile_.height));
        step_ = {tile_.width + grid.spacing.width, tile_.height + grid.spacing.height};
        const int fitting = (sheet.width - margin_.width + grid.spacing.width) / step_.width;
        GLYPHCACHE_TRY(validate_count("the grid's number of columns", grid.columns, 0, fitting));
        columns_ = grid.columns != 0 ? grid.columns : fitting;
        const int rows = (sheet.height - margin_.height + grid.spacing.height) / step_.height;
        info_.glyph_count = static_cast<std::uint32_t>(columns_ * rows + 1);
        if (info_.glyph_count > limits::glyphs_in_font) {
            return Error(Errc::limit_exceeded, "a sheet of %dx%d tiles is past the limit of %zu glyphs", columns_, rows,
                         limits::glyphs_in_font);
        }
        baseline_ = grid.baseline != 0 ? grid.baseline : tile_.height;
        pixel_art_ = grid.pixel_art;
        request_.title = "the grid font's sheet";
        request_.size = sheet;
        request_.transparency = grid.transparency;
        request_.key = grid.key;
        return {};
    }

    GLYPHCACHE_COLD Result<void> map_characters(const GridFontValues& grid) {
        first_codepoint_ = grid.first_codepoint;
        is_listed_ = !grid.characters.empty();
        GlyphId glyph = 0;
        for (std::size_t at = 0; at < grid.characters.size();) {
            const char32_t codepoint = grid.characters.next(at);
            if (codepoint == '\n' || codepoint == '\r') continue;
            if (++glyph > tile_count()) return too_many("characters");
            tiles_.add(codepoint, glyph);
        }
        tiles_.sort();
        return {};
    }

    GLYPHCACHE_COLD Result<void> set_widths(const GridFontValues& grid) {
        if (grid.widths.size() > tile_count()) return too_many("widths");
        for (const int width : grid.widths) {
            GLYPHCACHE_TRY(validate_count("the grid's advance", width, 0, limits::picture_font_length));
            extents_.push_back({0, width});
        }
        if (!grid.measure_widths) return {};
        if (is_lazy_ || !grid.widths.empty()) {
            return Error(Errc::invalid_value, "`measure_widths` needs `pixels` at hand, and no `widths`");
        }
        GLYPHCACHE_TRY(validate_count("the grid's letter gap", grid.letter_gap, 0, limits::picture_font_length));
        for (GlyphId glyph = 1; glyph <= tile_count(); ++glyph) {
            extents_.push_back(measure(sheet_.view().part(rect_of(glyph)), grid.letter_gap));
        }
        return {};
    }

    /// A tile with no ink is a space, half as wide as the tile.
    static Extent measure(ImageView tile, int gap) {
        const int alpha_at = bytes_per_pixel(tile.format) - 1;
        int left = tile.width;
        int right = 0;
        for (int y = 0; y < tile.height; ++y) {
            for (int x = 0; x < tile.width; ++x) {
                if (tile.at(x, y)[alpha_at] == 0) continue;
                left = lesser(left, x);
                right = greater(right, x + 1);
            }
        }
        return right == 0 ? Extent{0, (tile.width + 1) / 2} : Extent{left, right - left + gap};
    }

    [[nodiscard]] GLYPHCACHE_COLD Error too_many(const char* things) const {
        return {Errc::invalid_value, "a grid font lists more %s than the %u tiles of its sheet", things,
                static_cast<unsigned>(tile_count())};
    }

    bool is_lazy_;
    bool is_listed_ = false;
    bool pixel_art_ = true;
    LazyImages lazy_;
    ImageRequest request_;
    Image sheet_;
    SortedMap tiles_;
    Vector<Extent> extents_;
    Size tile_;
    Size margin_;
    Size step_;
    int columns_ = 0;
    int baseline_ = 0;
    char32_t first_codepoint_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

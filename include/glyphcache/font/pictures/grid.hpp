// Fonts and tile sets that are a sheet of equal tiles.
#pragma once

#include "../../api/detail/options.hpp"
#include "../../api/text_view.hpp"
#include "../../core/validate.hpp"
#include "../fonts.hpp"
#include "lazy_pictures.hpp"
#include "picture_source.hpp"
#include "sorted_map.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct GridFontValues {
    Size tile;
    ImageView pixels;
    Size sheet_size;
    char32_t first_codepoint = U' ';
    TextView characters;
    Size margin;
    Size spacing;
    int columns = 0;
    int baseline = 0;
    View<const int> widths;
    bool measure_widths = false;
    int letter_gap = 1;
    Transparency transparency = Transparency::alpha;
    Colour key = default_colour_key;
    bool pixel_art = true;
};

} // namespace detail

/// A sheet of tiles, counted from 0 along each row in turn. Tile n is glyph n + 1, whether or not it is a character.
/// The em is the tile's height, and lengths are the sheet's pixels. What it borrows need only last through load_grid.
class GridFont : public detail::Options<GridFont, detail::GridFontValues> {
public:
    explicit GridFont(Size tile) { values_.tile = tile; }

    /// The sheet, which load_grid copies.
    GridFont& pixels(ImageView sheet) { return set(values_.pixels, sheet); }
    /// Instead of pixels, for a sheet that is loaded when first drawn.
    GridFont& sheet_size(Size size) { return set(values_.sheet_size, size); }

    /// Tile 0's character, from which the others count on. The default is the space.
    GridFont& first_codepoint(char32_t codepoint) { return set(values_.first_codepoint, codepoint); }
    /// Instead of that, each tile's character in turn. Line ends are skipped, and a repeat keeps its first tile.
    GridFont& characters(TextView list) { return set(values_.characters, list); }

    /// Before the first column, and above the first row.
    GridFont& margin(Size size) { return set(values_.margin, size); }
    /// Between columns, and between rows.
    GridFont& spacing(Size size) { return set(values_.spacing, size); }
    /// The default, 0, is as many as fit.
    GridFont& columns(int count) { return set(values_.columns, count); }
    /// Down from a tile's top. The default, 0, stands for its bottom.
    GridFont& baseline(int from_top) { return set(values_.baseline, from_top); }

    /// Each tile's advance in turn. Tiles past the list's end advance by their whole width.
    GridFont& widths(View<const int> advances) { return set(values_.widths, advances); }
    /// Instead of that, sets each letter's ink `gap` pixels from the next. It needs pixels().
    GridFont& measure_widths(int gap = 1) { return set(values_.measure_widths, true).set(values_.letter_gap, gap); }

    GridFont& transparency(Transparency rule) { return set(values_.transparency, rule); }
    /// Makes this colour the background.
    GridFont& colour_key(Colour key) { return transparency(Transparency::colour_key).set(values_.key, key); }
    /// Enlarges with square pixels, as by default, or else smoothly.
    GridFont& pixel_art(bool square = true) { return set(values_.pixel_art, square); }
};

namespace detail {

class GridSource final : public PictureSource {
public:
    /// Without a loader, the sheet is `GridFont::pixels`.
    GridSource(const Allocator& allocator, Owned<PictureLoader> loader)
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
        return is_picture(glyph) ? static_cast<float>(extent_of(glyph).advance) : PictureSource::advance(glyph);
    }

    GLYPHCACHE_COLD Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        if (!is_picture(glyph)) return PictureSource::describe(glyph, size_px, artwork);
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
    LazyPictures lazy_;
    PictureRequest request_;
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

GLYPHCACHE_COLD inline Result<Font> add_grid(Fonts& fonts, std::string_view name, const GridFont& grid,
                                             Owned<PictureLoader> loader) {
    Owned<GridSource> source = make_owned<GridSource>(fonts.allocator(), fonts.allocator(), std::move(loader));
    GLYPHCACHE_TRY(source->open(values_of(grid)));
    return fonts.add(name, std::move(source));
}

} // namespace detail

/// Adds the sheet in `grid.pixels()`. A white or A8 sheet is a mask; the text's colour multiplies any other.
inline Result<Font> load_grid(Fonts& fonts, std::string_view name, const GridFont& grid) {
    return detail::add_grid(fonts, name, grid, {});
}

/// Adds a sheet of `grid.sheet_size()`, which `Result<void> load(Image& out)` gives when a tile is first drawn.
/// The font keeps `load`, and calls it once: a failure is reported as Errc::image_failed, and not tried again.
template <class Load> Result<Font> load_grid(Fonts& fonts, std::string_view name, const GridFont& grid, Load load) {
    auto load_sheet = [load = std::move(load)](const char*, char32_t, Image& out) mutable { return load(out); };
    return detail::add_grid(fonts, name, grid, detail::make_picture_loader(fonts.allocator(), std::move(load_sheet)));
}

} // namespace v0
} // namespace glyphcache

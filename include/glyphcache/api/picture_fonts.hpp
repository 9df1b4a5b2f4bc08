// Fonts that are made of images: BMFonts, sheets of tiles, icons, and the built-in pixel font.
#pragma once

#include "detail/image_loader.hpp"
#include "detail/options.hpp"
#include "field.hpp"
#include "font.hpp"
#include "fonts.hpp"
#include "image.hpp"
#include "text_view.hpp"

namespace glyphcache {
inline namespace v0 {

/// What tells ink from background in a font's picture.
enum class Transparency : std::uint8_t {
    alpha,      ///< the picture's own alpha
    luminance,  ///< light letters on black; they take the text's colour
    darkness,   ///< dark letters on white; likewise
    colour_key, ///< one colour, by default magenta, is the background; the others stay as they are
};

namespace detail {

inline constexpr Colour default_colour_key = Colour::rgb(0xFF00FF);

struct BmFontValues {
    ImageDecoder image_decoder = nullptr;
    bool overrides_smoothing = false;
    bool pixel_art = false;
    Transparency transparency = Transparency::alpha;
    Colour key = default_colour_key;
    FieldKind field = FieldKind::none;
    float field_range = 0;
};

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

struct IconValues {
    char32_t codepoint = 0;
    Size size;
    float height = 1;
    float width = 0;
    float descent = 0.125F;
    float advance = 0;
    bool tinted = false;
    bool pixel_art = false;
};

} // namespace detail

class BmFontOptions : public detail::Options<BmFontOptions, detail::BmFontValues> {
public:
    /// Decodes the pages that load_bmfont_file reads. `ext/stb_image.hpp` has one.
    BmFontOptions& image_decoder(ImageDecoder decoder) { return set(values_.image_decoder, decoder); }
    /// Enlarges with square pixels, or else smoothly. By default, a font exported without smoothing is pixel art.
    BmFontOptions& pixel_art(bool square = true) {
        return set(values_.overrides_smoothing, true).set(values_.pixel_art, square);
    }
    /// By default the font's channels are followed, and a page without alpha is light letters on black.
    BmFontOptions& transparency(Transparency rule) { return set(values_.transparency, rule); }
    /// Makes this colour the background.
    BmFontOptions& colour_key(Colour key) { return transparency(Transparency::colour_key).set(values_.key, key); }
    /// Says that the pages hold distance fields, where the file doesn't. An MSDF counts as `mtsdf`. The range is the
    /// whole span of the distances, in the font's pixels.
    BmFontOptions& field(FieldKind kind, float range) {
        return set(values_.field, kind).set(values_.field_range, range);
    }
};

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

/// A picture bound to a codepoint. Its lengths are in em, so it grows with the text around it.
class Icon : public detail::Options<Icon, detail::IconValues> {
public:
    /// `size` is the picture's, in its own pixels. U+E000 to U+F8FF are free for such use.
    Icon(char32_t codepoint, Size size) { set(values_.codepoint, codepoint).set(values_.size, size); }

    /// The default is 1.
    Icon& height(float em) { return set(values_.height, em); }
    /// The default, 0, keeps the picture's shape.
    Icon& width(float em) { return set(values_.width, em); }
    /// From the baseline down to its bottom edge. The default is 0.125.
    Icon& descent(float em) { return set(values_.descent, em); }
    /// The default, 0, is its width. It is centred in any other.
    Icon& advance(float em) { return set(values_.advance, em); }
    /// Lets the text's colour multiply it. By default it keeps its own colours.
    Icon& tinted(bool multiplied = true) { return set(values_.tinted, multiplied); }
    /// Enlarges it with square pixels. By default it is enlarged smoothly.
    Icon& pixel_art(bool square = true) { return set(values_.pixel_art, square); }
};

namespace detail {

// The loaders below, once the type of the user's callable is hidden.
Result<Font> add_bmfont(Fonts& fonts, std::string_view name, Bytes file, Owned<ImageLoader> loader,
                        const BmFontOptions& options);
Result<Font> add_grid(Fonts& fonts, std::string_view name, const GridFont& grid, Owned<ImageLoader> loader);
Result<Font> add_icons(Fonts& fonts, std::string_view name, View<const Icon> icons, Owned<ImageLoader> loader);

} // namespace detail

/// Adds a proportional pixel font of printable ASCII. Its em is 8 pixels, so it is crisp at sizes 8, 16, 24 and so on.
Result<Font> load_builtin(Fonts& fonts, std::string_view name = {});

/// Whether the bytes begin as a BMFont's .fnt file does, in any of its forms, even those that the loaders refuse.
bool is_bmfont(Bytes file);

/// Adds the font in a .fnt file's bytes, which need not outlive the call. Its em is the size that it was exported at.
/// `Result<void> load(const char* file, Image& out)` gives a page, by the name that the font has for it, when a glyph
/// on it is first drawn. The font keeps `load`, and calls it once a page: a failure is reported as
/// Errc::image_failed, and not tried again.
template <class Load>
Result<Font> load_bmfont(Fonts& fonts, std::string_view name, Bytes file, Load load,
                         const BmFontOptions& options = {}) {
    auto load_page = [load = std::move(load)](const char* page, char32_t, Image& out) mutable {
        return load(page, out);
    };
    return detail::add_bmfont(fonts, name, file, detail::make_image_loader(fonts.allocator(), std::move(load_page)),
                              options);
}

/// The same from a path. Each page is read from the font's folder when first drawn, with the options' decoder.
/// One that is missing is sought under the names that moving, converting or renaming the files would have given it.
Result<Font> load_bmfont_file(Fonts& fonts, std::string_view name, TextView path, const BmFontOptions& options);

/// Adds the sheet in `grid.pixels()`. A white or A8 sheet is a mask; the text's colour multiplies any other.
Result<Font> load_grid(Fonts& fonts, std::string_view name, const GridFont& grid);

/// Adds a sheet of `grid.sheet_size()`, which `Result<void> load(Image& out)` gives when a tile is first drawn.
/// The font keeps `load`, and calls it once: a failure is reported as Errc::image_failed, and not tried again.
template <class Load> Result<Font> load_grid(Fonts& fonts, std::string_view name, const GridFont& grid, Load load) {
    auto load_sheet = [load = std::move(load)](const char*, char32_t, Image& out) mutable { return load(out); };
    return detail::add_grid(fonts, name, grid, detail::make_image_loader(fonts.allocator(), std::move(load_sheet)));
}

/// Adds a font of icons, to be the fallback of a text font. Text with them measures and wraps at once, and
/// `Result<void> load(char32_t codepoint, Image& out)` gives an icon's pixels when it is first drawn. The font keeps
/// `load`, and calls it once an icon: a failure is reported as Errc::image_failed, and not tried again.
template <class Load> Result<Font> load_icons(Fonts& fonts, std::string_view name, View<const Icon> icons, Load load) {
    auto load_icon = [load = std::move(load)](const char*, char32_t codepoint, Image& out) mutable {
        return load(codepoint, out);
    };
    return detail::add_icons(fonts, name, icons, detail::make_image_loader(fonts.allocator(), std::move(load_icon)));
}

} // namespace v0
} // namespace glyphcache

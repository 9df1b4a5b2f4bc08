// Limits on sizes, depths and counts. Past one, a call refuses with Errc::limit_exceeded, unless its comment says
// otherwise.
#pragma once

#include <cstddef>

namespace glyphcache {
inline namespace v0 {
namespace limits {

// Files and pictures.
inline constexpr std::size_t file_bytes = std::size_t{512} << 20;
inline constexpr int image_side = 16384;
inline constexpr std::size_t image_pixels = std::size_t{64} << 20;
/// A picture file may decode to the greater of these two, and so may all the pages of a BMFont together.
inline constexpr std::size_t small_file_pixels = std::size_t{16} << 20;
inline constexpr std::size_t pixels_per_file_byte = 258; ///< the most that a PNG of 8-bit RGBA can reach

// The registry.
inline constexpr std::size_t fonts = 4096;
inline constexpr std::size_t font_name_bytes = 1024;
inline constexpr std::size_t fallback_fonts = 256; ///< in one font's whole chain, however it is nested
inline constexpr std::size_t fallback_ranges = 64;
inline constexpr float fallback_scale = 16; ///< and its inverse
inline constexpr float fallback_shift = 16; ///< in ems
/// Hidden fonts for weights, slants and fitted fallbacks. They count among `fonts`. Past this, the plain font shows.
inline constexpr std::size_t derived_fonts = 2048;
inline constexpr std::size_t exact_weights = 32; ///< of one font; later ones are rounded to tens
inline constexpr std::size_t shapers = 255;
inline constexpr std::size_t glyphs_in_font = std::size_t{1} << 21;
inline constexpr int advance_ems = 60; ///< a longer advance or kerning is cut to this

// Styles. Sizes and effects hold in logical pixels and again in device pixels.
inline constexpr float smallest_text_size = 1.0F / 64;
inline constexpr float text_size = 4096;
inline constexpr float weight = 1000;
inline constexpr float sigma = 128;
inline constexpr float outline_width = 128; ///< also a shadow's or a glow's spread
inline constexpr float smallest_gamma = 0.25F;
inline constexpr float largest_gamma = 4;
inline constexpr float smallest_scale = 0.0625F;
inline constexpr float largest_scale = 16;
inline constexpr int subpixel_phases = 64;
inline constexpr float line_spacing = 100;
inline constexpr float tab_width = 65536;
inline constexpr float coordinate = 1e8F; ///< the magnitude of any position, offset or width

// Motion.
inline constexpr float zoom = 1e4F;     ///< the magnitude of a letter's scale, and of each part of a transform's axes
inline constexpr float zoomed_em = 512; ///< in device pixels; a zoom past it stretches pictures

// Text.
inline constexpr std::size_t text_units = std::size_t{64} << 20; ///< code units in one text
inline constexpr std::size_t lines = std::size_t{16} << 20;      ///< in one text
inline constexpr std::size_t spans = std::size_t{1} << 20;
inline constexpr std::size_t occluders = 1024;
inline constexpr std::size_t cached_text_bytes = std::size_t{8} << 20; ///< past it, draw_cached keeps no more
inline constexpr int grid_side = 1 << 24;                              ///< columns or rows of cells
inline constexpr std::size_t visible_cells = std::size_t{1} << 24;

// The atlas.
inline constexpr int page_side = 16384;
inline constexpr std::size_t cached_glyphs = (std::size_t{1} << 24) - 1; ///< past it, the atlas counts as full
inline constexpr int gutter = 16;
inline constexpr std::size_t pages = 1024;
inline constexpr int frames_in_flight = 64;
inline constexpr int prewarm_sets = 31;
inline constexpr int row_alignment = 4096;

// Kerning, and again the placing of marks. What lies past one of these is not read, and moves nothing.
inline constexpr std::size_t kerning_scripts = 1024;
inline constexpr std::size_t kerning_subtables = 16384;           ///< over all scripts that kern differently
inline constexpr std::size_t kerning_work = std::size_t{1} << 22; ///< records and glyphs visited on first use
inline constexpr std::size_t stacked_marks = 32; ///< on one letter; the next one starts from the letter again

// Variable fonts.
inline constexpr std::size_t font_axes = 64;
inline constexpr std::size_t named_instances = 1024;   ///< later ones are not read
inline constexpr std::size_t variation_regions = 2048; ///< for one advance, kerning or metric; past it, that stays put

// Fonts that are pictures.
inline constexpr std::size_t bmfont_bytes = std::size_t{64} << 20; ///< the .fnt file
inline constexpr std::size_t bmfont_pages = 1024;
inline constexpr std::size_t bmfont_kerning_pairs = std::size_t{1} << 21;
inline constexpr int picture_font_length = 65535; ///< the magnitude of a size, offset or advance, in the font's pixels
inline constexpr std::size_t picture_font_pixels = std::size_t{256} << 20; ///< in all that one font has loaded
/// A BMFont character with more pixels is large. Those drawn may have as many in all as their pages, or
/// small_file_pixels. One that is also past glyph_square_ems is drawn only at sizes that bring it under this.
inline constexpr std::size_t large_character_pixels = std::size_t{1} << 16;
inline constexpr float icon_ems = 64; ///< the magnitude of an icon's size, offset or advance

// One glyph of a TrueType or OpenType font. Past these, the glyph counts as damaged.
inline constexpr std::size_t glyph_points = std::size_t{1} << 17; ///< in all its components and layers
inline constexpr std::size_t glyph_steps = std::size_t{1} << 19;  ///< charstring bytes run, and records visited
/// In a small file those two are less: these, and one more point for every 16 bytes of the file, or step for every 2.
inline constexpr std::size_t small_file_points = std::size_t{1} << 14;
inline constexpr std::size_t small_file_steps = std::size_t{1} << 15;
inline constexpr int glyph_nesting = 16;          ///< of components, and of subroutines
inline constexpr float glyph_square_ems = 256;    ///< in its box; a quarter of it for layers or a bitmap
inline constexpr std::size_t glyph_layers = 4096; ///< of COLRv0
inline constexpr int paint_nesting = 64;          ///< of COLRv1
inline constexpr std::size_t glyph_bitmap_pixels = std::size_t{1} << 20; ///< only FreeType reads larger ones
inline constexpr std::size_t charstring_operands = 50000;                ///< that draw, with its subroutines
inline constexpr std::size_t cff_dict_bytes = 16384;                     ///< past it, the font is damaged

// Painting one glyph. An em counts as 24 device pixels at least.
inline constexpr float outline_ems = 1024;                          ///< the length of its outline, in all layers
inline constexpr float layer_square_ems = 1024;                     ///< in the boxes of all a colour glyph's layers
inline constexpr std::size_t outline_length = std::size_t{1} << 22; ///< in device pixels; a shorter edge counts as one
inline constexpr std::size_t layer_pixels = std::size_t{1} << 30;   ///< in the boxes of all a colour glyph's layers
inline constexpr std::size_t group_pixels = std::size_t{1} << 27;   ///< in a COLRv1 group, times how deep it lies

// Distance fields. The em and the range are in texels.
inline constexpr int smallest_field_em = 8;
inline constexpr int field_em = 512;
inline constexpr int smallest_field_range = 2;
inline constexpr int field_range = 128;
inline constexpr std::size_t field_edges = std::size_t{1} << 18; ///< in one glyph, once its curves are cut up
inline constexpr float field_square_ems = 16384; ///< in the boxes of all those edges, each grown by the range

// Composing a grapheme cluster and choosing its font.
inline constexpr std::size_t cluster_characters = 32;               ///< a longer cluster is done a piece at a time
inline constexpr std::size_t remembered_cluster_characters = 32768; ///< for each font; then all are forgotten

// Joining one emoji sequence by `GSUB`.
inline constexpr std::size_t substitution_lookups = 4096; ///< later ones are not applied
inline constexpr std::size_t substitution_steps = 32768;  ///< records and glyphs visited; past it, the parts stay apart

// Shaped text.
inline constexpr std::size_t shaped_text_bytes = std::size_t{1} << 20; ///< remembered; past it, old text is forgotten
inline constexpr std::size_t shaped_text_units = 4096;                 ///< a longer paragraph is not remembered
/// Where a clip or max_lines hides the rest of a paragraph, at least so many more code units decide its directions.
inline constexpr std::size_t shaping_lookahead = 4096;

// The HarfBuzz shaper. Past these it works on a piece at a time, which keeps its time linear.
inline constexpr std::size_t shaped_characters = 1024; ///< in one call of HarfBuzz
inline constexpr std::size_t shaped_marks = 256;       ///< on one base
inline constexpr std::size_t bidi_brackets = 2048;     ///< brackets and isolates, with no letter outside them all

} // namespace limits
} // namespace v0
} // namespace glyphcache

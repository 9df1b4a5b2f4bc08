// Every limit on a size, depth or count. Past one, a call refuses with Errc::limit_exceeded.
#pragma once

#include <cstddef>

namespace glyphcache {
inline namespace v0 {
namespace limits {

// Files and pictures.
inline constexpr std::size_t file_bytes = std::size_t{512} << 20;
inline constexpr int image_side = 16384;
inline constexpr std::size_t image_pixels = std::size_t{64} << 20;

// The registry.
inline constexpr std::size_t fonts = 4096;
inline constexpr std::size_t font_name_bytes = 1024;
inline constexpr std::size_t fallback_fonts = 256; ///< in one font's whole chain, however it is nested
inline constexpr std::size_t shapers = 255;
inline constexpr std::size_t glyphs_in_font = std::size_t{1} << 21;

// Styles. Sizes and effects hold in logical pixels and again in device pixels.
inline constexpr float text_size = 4096;
inline constexpr float sigma = 128;
inline constexpr float outline_width = 128; ///< also a shadow's or a glow's spread
inline constexpr float smallest_gamma = 0.25F;
inline constexpr float largest_gamma = 4;
inline constexpr float smallest_scale = 0.0625F;
inline constexpr float largest_scale = 16;
inline constexpr float line_spacing = 100;
inline constexpr float coordinate = 1e8F; ///< the magnitude of any position, offset or width

// Text.
inline constexpr std::size_t text_units = std::size_t{64} << 20; ///< code units in one text
inline constexpr std::size_t spans = std::size_t{1} << 20;
inline constexpr std::size_t occluders = 1024;

// The atlas.
inline constexpr int page_side = 16384;
inline constexpr int gutter = 16;
inline constexpr std::size_t pages = 1024;
inline constexpr int frames_in_flight = 64;
inline constexpr int row_alignment = 4096;

// Kerning tables. What lies past one of these is not read, and kerns nothing.
inline constexpr std::size_t kerning_scripts = 1024;
inline constexpr std::size_t kerning_subtables = 16384;           ///< over all scripts that kern differently
inline constexpr std::size_t kerning_work = std::size_t{1} << 22; ///< records and glyphs visited on first use

} // namespace limits
} // namespace v0
} // namespace glyphcache

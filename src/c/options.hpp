// The option structs of glyphcache.h: their defaults, how they grow, and what they are in C++.
#pragma once

#include "values.hpp"

#if __has_include("stb_image.h")
#include <glyphcache/ext/stb_image.hpp>
#endif

namespace glyphcache::c_detail {

inline constexpr glyphcache_colour white{255, 255, 255, 255};
inline constexpr glyphcache_colour black{0, 0, 0, 255};

// Each of these sets the defaults that are not zero, and gives the struct's name.

constexpr const char* describe(glyphcache_font_options&) { return "font_options"; }

constexpr const char* describe(glyphcache_page_options& page) {
    page.format = GLYPHCACHE_RGBA8;
    page.gutter = page.max_pages = 1;
    return "page_options";
}

constexpr const char* describe(glyphcache_flush_options& flush) {
    flush.row_alignment = 1;
    return "flush_options";
}

constexpr const char* describe(glyphcache_glyph_options& glyph) {
    glyph.colour = white;
    glyph.gamma = 1;
    return "glyph_options";
}

constexpr const char* describe(glyphcache_style& style) {
    style.size = 16;
    style.colour = style.glow_colour = white;
    style.outline_colour = style.shadow_colour = black;
    style.opacity = style.line_spacing = style.gamma = 1;
    style.kerning = style.ellipsis = style.snap = style.subpixel_phases = 1;
    return "style";
}

constexpr const char* describe(glyphcache_draw_options& draw) {
    draw.reveal = -1;
    draw.x_axis.x = draw.y_axis.y = draw.opacity = 1;
    draw.tint = white;
    return "draw_options";
}

// A member that went into an older struct's tail padding would not change its size, and so would miss its default.
static_assert(sizeof(glyphcache_style) == offsetof(glyphcache_style, sharp) + sizeof(std::int32_t));
static_assert(sizeof(glyphcache_font_options) == offsetof(glyphcache_font_options, axis_count) + sizeof(std::size_t));

/// Writes just `size` bytes, which is the struct's size in the caller's header.
template <class Struct> void write_defaults(Struct* out, std::size_t size) {
    if (!out) return;
    Struct defaults{};
    describe(defaults);
    defaults.struct_size = static_cast<std::uint32_t>(size);
    std::memset(out, 0, size);
    std::memcpy(out, &defaults, detail::lesser(size, sizeof defaults));
}

/// The caller's members, and then the defaults of those that its header lacks.
template <class Struct> Result<Struct> completed(const Struct* given) {
    Struct whole{};
    const char* const name = describe(whole);
    if (!given) return whole;
    const std::size_t size = given->struct_size;
    if (size == 0 || size % alignof(Struct) != 0 || size > sizeof whole) {
        return Error(Errc::invalid_value,
                     "a glyphcache_%s has a struct_size of %zu, where this library's is %zu: fill it with "
                     "glyphcache_default_%s, and use no newer header than the library",
                     name, size, sizeof whole, name);
    }
    std::memcpy(&whole, given, size);
    return whole;
}

inline Result<Page> to_cpp(const glyphcache_page_options& given, Size size) {
    GLYPHCACHE_TRY(validate_choice("a page's format", given.format, GLYPHCACHE_BGRA8_PREMULTIPLIED));
    Page page(size.width, size.height);
    if (to_cpp(given.region) != Rect()) page.region(to_cpp(given.region));
    return page.format(static_cast<PixelFormat>(given.format)).gutter(given.gutter).max_pages(given.max_pages);
}

inline Result<FontOptions> to_cpp(const glyphcache_font_options& given) {
    FontOptions options;
#if __has_include("stb_image.h")
    options.image_decoder(decode_with_stb_image);
#endif
    if (given.instance) options.instance(given.instance);
    if (given.axis_count != 0) GLYPHCACHE_TRY(require(given.axes, "the array of axes"));
    for (const glyphcache_axis& axis : View<const glyphcache_axis>(given.axes, given.axis_count)) {
        if (!axis.tag || std::strlen(axis.tag) != 4)
            return Error(Errc::invalid_value, "an axis needs a tag of four letters, such as \"wght\"");
        options.axis(make_tag({axis.tag[0], axis.tag[1], axis.tag[2], axis.tag[3], '\0'}), axis.value);
    }
    return options.face(given.face).palette(given.palette);
}

inline Result<GlyphOptions> to_cpp(const glyphcache_glyph_options& given) {
    GLYPHCACHE_TRY(validate_choice("the colour mode", given.colour_mode, GLYPHCACHE_TINTED));
    GlyphOptions options;
    options.blur(given.blur).spread(given.spread).gamma(given.gamma).phase(given.phase);
    return options.colour_mode(static_cast<ColourMode>(given.colour_mode));
}

/// By its bits, so that a NaN goes on to be refused under any compiler option.
inline bool is_set(float value) { return detail::bit_cast<std::uint32_t>(value) << 1 != 0; }

inline void add_effects(const glyphcache_style& given, Style& style) {
    style.blur(given.blur);
    if (is_set(given.outline_width)) style.outline(Outline(given.outline_width).colour(to_cpp(given.outline_colour)));
    if (is_set(given.glow_sigma)) style.glow(Glow(given.glow_sigma).colour(to_cpp(given.glow_colour)));
    const Point offset = to_cpp(given.shadow_offset);
    if (is_set(offset.x) || is_set(offset.y) || is_set(given.shadow_blur) || is_set(given.shadow_spread)) {
        style.shadow(
            Shadow(offset).blur(given.shadow_blur).spread(given.shadow_spread).colour(to_cpp(given.shadow_colour)));
    }
}

inline Result<Style> to_cpp(const glyphcache_style& given, float display_scale) {
    GLYPHCACHE_TRY(validate_choice("the colour mode", given.colour_mode, GLYPHCACHE_TINTED));
    GLYPHCACHE_TRY(validate_choice("the alignment", given.align, GLYPHCACHE_ALIGN_JUSTIFY));
    GLYPHCACHE_TRY(validate_choice("the anchor", given.anchor, GLYPHCACHE_ANCHOR_BOTTOM));
    Style style(to_cpp(given.font), given.size);
    style.colour(to_cpp(given.colour)).colour_mode(static_cast<ColourMode>(given.colour_mode)).opacity(given.opacity);
    style.weight(given.weight).italic(given.italic != 0);
    style.underline(given.underline != 0).strike_through(given.strike_through != 0);
    style.kerning(given.kerning != 0).equal_digits(given.equal_digits != 0).letter_spacing(given.letter_spacing);
    style.wrap(given.wrap).align(static_cast<Align>(given.align)).anchor(static_cast<Anchor>(given.anchor));
    style.line_spacing(given.line_spacing).max_lines(given.max_lines).ellipsis(given.ellipsis != 0);
    style.tab_width(given.tab_width).paragraph_spacing(given.paragraph_spacing);
    style.first_line_indent(given.first_line_indent);
    style.snap(given.snap != 0).subpixel_phases(given.subpixel_phases);
    style.unsmoothed(given.unsmoothed != 0).gamma(given.gamma);
    if (given.sharp != 0) style.sharp(display_scale);
    add_effects(given, style);
    return style;
}

/// Motion is named only where it is asked for, since text without any takes a faster path.
inline DrawOptions to_cpp(const glyphcache_draw_options& given) {
    DrawOptions options;
    if (given.clipped != 0) options.clip(to_cpp(given.clip));
    if (given.reveal >= 0) options.reveal(static_cast<std::size_t>(given.reveal));
    const Transform transform{to_cpp(given.x_axis), to_cpp(given.y_axis), {}};
    if (is_set(transform.x_axis.x - 1) || is_set(transform.x_axis.y) || is_set(transform.y_axis.x) ||
        is_set(transform.y_axis.y - 1))
        options.transform(transform);
    if (is_set(given.opacity - 1)) options.opacity(given.opacity);
    if (to_cpp(given.tint) != Colour()) options.tint(to_cpp(given.tint));
    return options;
}

} // namespace glyphcache::c_detail

// Choices for loading a font file.
#pragma once

#include "detail/options.hpp"
#include "font.hpp"
#include "limits.hpp"
#include "source.hpp"

namespace glyphcache {
inline namespace v0 {

class Fonts;

namespace detail {

struct FontValues;

/// Adds the instance of `source` that the options name. Their setters install it.
Result<Font> add_instance(Fonts& fonts, std::string_view name, Source& source, const FontValues& options);

struct FontValues {
    int face = 0;
    ImageDecoder image_decoder = nullptr;
    int palette = 0;
    bool plain_outlines = false;
    decltype(&detail::add_instance) add_instance = nullptr;
    std::string_view instance;
    std::size_t axis_count = 0; ///< one past the limit if too many were named
    Variation axes[limits::font_axes];
};

} // namespace detail

class FontOptions : public detail::Options<FontOptions, detail::FontValues> {
public:
    /// Which face of a collection to load, from 0 to one less than count_faces. The default is 0.
    FontOptions& face(int index) { return set(values_.face, index); }
    /// Decodes the PNG glyphs of a colour bitmap font, such as Noto Color Emoji, which cannot load without it.
    FontOptions& image_decoder(ImageDecoder decoder) { return set(values_.image_decoder, decoder); }
    /// Which colours a `COLR` font's glyphs have, from 0 to one less than FontInfo::palette_count. The default is 0.
    FontOptions& palette(int index) { return set(values_.palette, index); }
    /// Draws the outlines that a colour font has beside its colour glyphs, in the colour of the text.
    FontOptions& plain_outlines(bool plain = true) { return set(values_.plain_outlines, plain); }

    /// Starts from a named instance of a variable font, such as "Bold". The name is borrowed until the font is loaded.
    FontOptions& instance(std::string_view name) {
        values_.add_instance = detail::add_instance;
        return set(values_.instance, name);
    }
    /// Sets one axis of a variable font, after the instance. A value past an end of the axis counts as that end.
    FontOptions& axis(Tag tag, float value) {
        values_.add_instance = detail::add_instance;
        std::size_t at = 0;
        while (at < values_.axis_count && at < limits::font_axes && values_.axes[at].axis != tag) ++at;
        if (at == values_.axis_count) ++values_.axis_count;
        return at < limits::font_axes ? set(values_.axes[at], Variation{tag, value}) : *this;
    }
};

} // namespace v0
} // namespace glyphcache

// The interface behind which every kind of font stands, yours too.
#pragma once

#include "artwork.hpp"
#include "image.hpp"
#include "tag.hpp"

#include <string_view>

namespace glyphcache {
inline namespace v0 {

/// A glyph's number in its font. 0 is the missing-glyph box.
using GlyphId = std::uint32_t;

/// Distances down a line: in font units from a Source, and in logical pixels from Fonts::metrics.
struct FontMetrics {
    float ascent = 0;  ///< from the baseline up to the top of the line box
    float descent = 0; ///< from the baseline down, so it is positive too
    float line_gap = 0;
    float cap_height = 0;
    float x_height = 0;
    float underline_offset = 0; ///< from the baseline down to the stroke's top edge
    float underline_thickness = 0;
    float strike_offset = 0; ///< the same, so it is negative
    float strike_thickness = 0;

    [[nodiscard]] float line_height() const { return ascent + descent + line_gap; }
};

/// One axis of a variable font, in the font's own units, such as 100 to 900 for "wght".
struct VariationAxis {
    Tag tag = 0;
    float lowest = 0;
    float default_value = 0;
    float highest = 0;
    float value = 0; ///< where this instance stands
};

/// What a Source says about itself, once, when it is added.
struct FontInfo {
    float units_per_em = 0;
    std::uint32_t glyph_count = 0; ///< ids run from 0 to one less
    FontMetrics metrics;           ///< a stroke thickness of 0 is replaced by a default stroke
    Box bounds;              ///< around every glyph's ink, in font units; needed if ink lies over 2 em from the pen
    std::string_view family; ///< UTF-8, valid as long as the source
    std::string_view style;
    bool has_colour = false;             ///< it is preferred for characters that ask for emoji presentation
    bool depends_on_size = false;        ///< artwork differs by size, through hinting or several bitmap strikes
    bool is_tile_sheet = false;          ///< glyph n + 1 is tile n, a picture that fills a cell of a grid
    bool has_kerning = false;            ///< Source::kerning is worth asking
    float weight = 400;                  ///< as in CSS: 400 is regular, and 700 bold
    bool italic = false;                 ///< or oblique
    View<const VariationAxis> axes = {}; ///< of a variable font; valid as long as the source
    int palette_count = 0;               ///< of a font with `COLR` glyphs
};

/// One axis of a variable font, and where a source stands on it.
struct Variation {
    Tag axis = 0;
    float value = 0;
};

class Source;

namespace detail {
/// Source::vary for the core's own sources.
Result<Owned<Source>> vary_truetype(Source& source, View<const Variation> values);
} // namespace detail

/// What Source::vary is asked for. It borrows the values. Only a program that makes one compiles the code that varies
/// TrueType fonts.
class AxisValues {
public:
    explicit AxisValues(View<const Variation> values) : values_(values), code_(detail::vary_truetype) {}

    [[nodiscard]] View<const Variation> values() const { return values_; }

private:
    using Code = Result<Owned<Source>> (*)(Source&, View<const Variation>);
    friend Code code_of(const AxisValues& values) { return values.code_; }

    View<const Variation> values_;
    Code code_;
};

/// Answers are remembered, so a source is asked only on a miss and need not be fast. It must give the same answer
/// each time, and must not call the cache or registry that owns it. Lengths are font units, with y down.
class Source {
public:
    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    virtual FontInfo info() = 0;

    /// 0 if the font lacks the character.
    virtual GlyphId glyph_id(char32_t codepoint) = 0;

    /// The glyph for a character followed by a variation selector; 0 if the font doesn't list the sequence.
    virtual GlyphId variant_id(char32_t /*codepoint*/, char32_t /*selector*/) { return 0; }

    /// Never hinted: layout is the same at every size.
    virtual float advance(GlyphId glyph) = 0;

    /// Fills `artwork`, which arrives blank, without rasterising or loading any pixels. `size_px` is the em in
    /// device pixels. After an error the glyph is drawn as the missing one, and reported.
    virtual Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) = 0;

    /// The pixels of a glyph described as a picture, in any format, valid until the next call on this source.
    virtual Result<ImageView> image(GlyphId glyph, float /*size_px*/) {
        return Error(Errc::image_failed, "glyph %u is described as a picture, but its source gives none",
                     static_cast<unsigned>(glyph));
    }

    /// What to add to the advance of `left` before `right`. Only for fonts without `GPOS` and `kern` tables.
    virtual float kerning(GlyphId /*left*/, GlyphId /*right*/) { return 0; }

    /// An OpenType table, valid as long as the source; empty if there is none. Kerning and shapers read these.
    virtual Bytes table(Tag /*tag*/) { return {}; }

    /// The design coordinates of a variable font's instance, for shapers, kerning and anchors.
    virtual View<const Variation> variations() { return {}; }

    /// Another instance of a variable font, which shares this one's bytes and may outlive it. Axes that are not named
    /// stay where they are here, the last value for an axis holds, and one past an axis's end counts as that end.
    virtual Result<Owned<Source>> vary(const AxisValues& /*values*/) {
        return Error(Errc::invalid_value, "the font is not variable");
    }
};

} // namespace v0
} // namespace glyphcache

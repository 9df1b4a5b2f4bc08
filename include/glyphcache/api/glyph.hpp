// What can be asked of one glyph, and what comes back.
#pragma once

#include "font.hpp"
#include "quad.hpp"
#include "result.hpp"

namespace glyphcache {
inline namespace v0 {

enum class ColourMode : std::uint8_t {
    automatic, ///< in a style, the cache's mode; in the cache, tinted if there is an A8 page and otherwise baked
    baked,     ///< the texels hold the colour, for blitters that cannot tint; tinted if all pages are A8
    tinted,    ///< one white mask serves all colours, and the quad carries the colour
};

namespace detail {
/// How a spread is shaped. It is one byte, since looks and styles are compared as bytes.
class SpreadForm {
public:
    enum Trait : std::uint8_t { hollow = 1, square = 2 };

    [[nodiscard]] bool is(Trait trait) const { return (bits_ & trait) != 0; }
    [[nodiscard]] SpreadForm with(Trait trait, bool on) const {
        SpreadForm form;
        form.bits_ = static_cast<std::uint8_t>(on ? bits_ | trait : bits_ & ~trait);
        return form;
    }
    [[nodiscard]] std::uint8_t bits() const { return bits_; }

private:
    std::uint8_t bits_ = 0;
};

/// Everything about a picture but its glyph, size and colour, as the user gave it. Lengths are logical pixels.
struct LookValues {
    float sigma = 0;
    float spread = 0;
    float gamma = 1;
    float phase = 0;
    ColourMode mode = ColourMode::automatic;
    SpreadForm form;
    bool unsmoothed = false;
    bool silhouette = false;

    /// By their bits, so that a NaN is never plain.
    [[nodiscard]] bool is_plain() const {
        using Bits = std::uint32_t;
        return (bit_cast<Bits>(sigma) | bit_cast<Bits>(spread) | bit_cast<Bits>(phase)) == 0 &&
               bit_cast<Bits>(gamma) == bit_cast<Bits>(1.0F);
    }
};
static_assert(sizeof(LookValues) == 20, "it has no padding, so that it can be compared as bytes");

class Painter;
struct PaintInput;
void blur_picture(Painter& painter, const PaintInput& input);
Result<void> spread_picture(Painter& painter, const PaintInput& input);
Result<void> field_picture(Painter& painter, const PaintInput& input);

/// The code of the effects that a program names. The setter that asks for an effect installs it, so a program that
/// calls none of those does not compile it. These addresses can differ between shared libraries: never compare them.
struct EffectCode {
    decltype(&blur_picture) blur = nullptr;
    decltype(&spread_picture) spread = nullptr;
    decltype(&field_picture) field = nullptr;

    void name_blur() { blur = &blur_picture; }
    void name_spread() { spread = &spread_picture; }
};

struct GlyphValues {
    LookValues look;
    EffectCode code;
};
} // namespace detail

/// Names one picture of a glyph: plain, blurred, an outline or a shadow. Lengths are logical pixels.
class GlyphOptions : public detail::Options<GlyphOptions, detail::GlyphValues> {
public:
    /// A Gaussian blur.
    GlyphOptions& blur(float sigma) {
        values_.code.name_blur();
        return set(values_.look.sigma, sigma);
    }
    /// Grows the shape on all sides, with round corners, before any blur: an outline, or a shadow's spread.
    GlyphOptions& spread(float width) {
        values_.code.name_spread();
        return set(values_.look.spread, width);
    }
    /// Cuts the glyph itself out of its spread.
    GlyphOptions& hollow(bool on = true) {
        return set(values_.look.form, values_.look.form.with(detail::SpreadForm::hollow, on));
    }
    /// Gives the spread square corners, as pixel art has.
    GlyphOptions& square(bool on = true) {
        return set(values_.look.form, values_.look.form.with(detail::SpreadForm::square, on));
    }
    /// Gives a colour glyph's shape in the colour asked for, as its outline and shadow need.
    GlyphOptions& silhouette(bool on = true) { return set(values_.look.silhouette, on); }
    /// Raises coverage to the power of 1 / gamma: above 1 thickens.
    GlyphOptions& gamma(float value) { return set(values_.look.gamma, value); }
    /// Makes every pixel wholly covered or not at all.
    GlyphOptions& unsmoothed(bool on = true) { return set(values_.look.unsmoothed, on); }
    /// Paints the glyph this part of a device pixel to the right, from 0 up to 1.
    GlyphOptions& phase(float fraction) { return set(values_.look.phase, fraction); }
    GlyphOptions& colour_mode(ColourMode mode) { return set(values_.look.mode, mode); }
};

/// A glyph's picture in the atlas, valid until end_frame. A blank one, such as a space, has only its advance.
struct Glyph {
    Quad quad;            ///< for a pen at (0, 0): its box gives the bearing and the size
    Rect rect;            ///< in texels, with the effect's padding but without the gutter
    float advance = 0;    ///< in logical pixels, unrounded
    bool damaged = false; ///< this is the missing-glyph box, for the reason in Fonts::last_damage

    [[nodiscard]] bool blank() const { return rect.empty(); }

    /// The quad for a pen on the baseline. It is crisp if the pen is on a whole device pixel.
    [[nodiscard]] Quad at(Point pen) const {
        Quad placed = quad;
        placed.box = moved(quad.box, pen);
        return placed;
    }
};

/// The counts run from the cache's making, or from reset_statistics.
struct Statistics {
    std::uint64_t hits = 0; ///< requests for a picture that was cached; blank glyphs count as neither
    std::uint64_t misses = 0;
    std::uint64_t rasterised = 0; ///< a further baked colour of a cached glyph is a miss, but is not rasterised
    std::uint64_t evicted = 0;    ///< to make room, with their font, or by clear
    std::uint64_t dropped = 0;    ///< requests that found no room
    std::uint64_t uploads = 0;
    std::uint64_t uploaded_bytes = 0;
    std::size_t glyphs = 0; ///< cached now
    std::size_t pages = 0;
    std::size_t atlas_bytes = 0; ///< of all regions; the CPU copies take as much
    float occupancy = 0;         ///< the part of the regions that cached glyphs and their gutters cover, from 0 to 1
    std::size_t pending = 0;     ///< pictures that wait for a paint job, or are out in one
};

} // namespace v0
} // namespace glyphcache

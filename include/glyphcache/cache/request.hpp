// A request for a picture, and how the cache's settings turn a user's numbers into one.
#pragma once

#include "../api/glyph.hpp"
#include "../api/source.hpp"
#include "../atlas/atlas.hpp"
#include "key.hpp"
#include "looks.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A picture, and the colour in which it is to show. It refers to nothing, so it stays good for ever.
class Request {
public:
    Request() = default;
    /// The key's look is 0: only a Store gives looks their ids.
    Request(const Key& key, const Look& look, const EffectCode& code, Colour text_colour, bool bakes)
        : colour(text_colour), baked(bakes), key_(key), look_(look), code_(code) {}

    [[nodiscard]] Request of(std::uint32_t face, GlyphId glyph) const {
        Request request = *this;
        request.key_.set(Key::face, face);
        request.key_.set(Key::glyph, glyph);
        return request;
    }

    /// Painted this part of a device pixel to the right.
    [[nodiscard]] Request at_phase(double fraction) const {
        Request request = *this;
        request.key_.set(Key::phase, static_cast<int>(clamped(fraction * double{phase_steps} + 0.5, 0.0, 63.0)));
        return request;
    }

    [[nodiscard]] Request in_colour(Colour value) const {
        Request request = *this;
        request.colour = value;
        if (baked) request.key_.set(Key::colour, rgb_of(value));
        return request;
    }

    /// With the effects' code of the caller at hand, since that of an earlier one may have been unloaded.
    [[nodiscard]] Request with_code(const EffectCode& code) const {
        Request request = *this;
        request.code_ = code;
        return request;
    }

    /// A bar in this look, with its top left corner at the pen. For a wave, `length_px` is its BarShape::code.
    [[nodiscard]] Request as_bar(int length_px, int thickness_px) const {
        Request request = of(0, static_cast<GlyphId>(clamped(length_px, 0, int{limits::glyphs_in_font - 1})));
        request.key_.set(Key::subject, Subject::bar);
        request.key_.set(Key::size,
                         clamped(thickness_px, 1, static_cast<int>(limits::text_size)) * static_cast<int>(size_steps));
        return request;
    }

    /// A distance field for a page of this kind. Its range is twice the look's spread.
    [[nodiscard]] Request as_field(PageKind kind) const {
        Request request = *this;
        request.key_.set(Key::page_kind, kind);
        return request;
    }

    /// For a bar that is no whole number of pixels thick.
    [[nodiscard]] Request of_size(float size_px) const {
        Request request = *this;
        request.key_.set(Key::size, round_to_int(size_px * size_steps));
        return request;
    }

    /// The glyph's own pixels, whatever the size.
    [[nodiscard]] Request as_tile() const {
        Request request = *this;
        request.key_.set(Key::subject, Subject::tile);
        request.key_.set(Key::size, 1);
        return request;
    }

    [[nodiscard]] std::uint32_t face() const { return key_.get(Key::face); }
    /// Of a bar, its length.
    [[nodiscard]] GlyphId glyph() const { return key_.get(Key::glyph); }
    [[nodiscard]] bool is_bar() const { return key_.shows(Subject::bar); }
    [[nodiscard]] float spread_px() const { return static_cast<float>(look_.spread) / spread_steps; }
    [[nodiscard]] float sigma_px() const { return static_cast<float>(look_.sigma) / sigma_steps; }

    [[nodiscard]] Colour quad_colour(bool own_colours, PixelFormat format) const {
        const Colour straight = baked || own_colours ? Colour().with_alpha(colour.a) : colour;
        return is_premultiplied(format) ? straight.premultiplied() : straight;
    }

    /// Of the picture: the colour counts only if it is baked, and its alpha never.
    [[nodiscard]] std::uint64_t hash() const { return key_.hash() ^ look_.hash(); }

    [[nodiscard]] const Key& key() const { return key_; }
    [[nodiscard]] const Look& look() const { return look_; }
    [[nodiscard]] const EffectCode& code() const { return code_; }

    Colour colour;
    bool baked = false;

private:
    Key key_;
    Look look_;
    EffectCode code_;
};
static_assert(std::is_trivially_copyable_v<Request>);

/// What the cache's settings and pages add to every request.
struct Target {
    float scale = 1;
    ColourMode mode = ColourMode::automatic;
    bool has_mask_page = false;
    bool has_colour_page = false;
    bool has_only_field_pages = false;

    [[nodiscard]] bool bakes(ColourMode wanted) const {
        if (wanted == ColourMode::automatic) wanted = mode;
        return has_colour_page && (wanted == ColourMode::automatic ? !has_mask_page : wanted == ColourMode::baked);
    }

    /// The limits hold in device pixels too.
    Result<void> validate(float size, const LookValues& look) const {
        const float largest = scale > 1 ? 1 / scale : 1;
        if (look.is_plain() && within(size, limits::smallest_text_size, limits::text_size * largest)) return {};
        return validate_numbers(
            {{"the size", size, limits::smallest_text_size, limits::text_size * largest},
             {"the blur's sigma", look.sigma, 0, limits::sigma * largest},
             {"the spread, with any outline's width,", look.spread, 0, limits::outline_width * largest},
             {"the gamma", look.gamma, limits::smallest_gamma, limits::largest_gamma},
             {"the phase", look.phase, 0, 1}});
    }

    /// A request that still lacks its face and glyph.
    GLYPHCACHE_NOINLINE Result<Request> request(float size, Colour colour, const LookValues& values,
                                                const EffectCode& code) const {
        GLYPHCACHE_TRY(validate(size, values));
        if (has_only_field_pages) {
            return Error(Errc::no_page, "the cache has only field pages: a style without Style::field needs another, "
                                        "and so do emoji and picture fonts");
        }
        const bool baked = bakes(values.mode);
        Key key;
        Look look;
        if (!values.is_plain()) {
            key.set(Key::phase, lesser(steps(values.phase * phase_steps), 63));
            look.sigma = static_cast<std::uint16_t>(steps(values.sigma * scale * sigma_steps));
            look.spread = static_cast<std::uint16_t>(steps(values.spread * scale * spread_steps));
            if (values.gamma != 1)
                look.gamma = static_cast<std::int16_t>(steps(128 + std::log2(values.gamma) * gamma_steps) - 128);
            if (look.spread != 0) look.form = values.form;
        }
        look.unsmoothed = values.unsmoothed;
        key.set(Key::size, greater(steps(size * scale * size_steps), 1));
        key.set(Key::silhouette, values.silhouette || look.spread != 0 || !has_colour_page);
        key.set(Key::page_kind, !baked && has_mask_page ? PageKind::mask : PageKind::colour);
        key.set(Key::colour, rgb_of(baked ? colour : Colour()));
        return Request(key, look, code, colour, baked);
    }

private:
    /// Rounds a value that is not negative, whatever the processor's rounding mode.
    static int steps(float value) { return (static_cast<int>(2 * value) + 1) / 2; }
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

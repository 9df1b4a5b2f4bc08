// What tells one cached picture from another, and how a request becomes one.
#pragma once

#include "../api/glyph.hpp"
#include "../api/source.hpp"
#include "../core/validate.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Lengths are device pixels, rounded to these steps.
inline constexpr float size_steps = 64;
inline constexpr float sigma_steps = 256;
inline constexpr float spread_steps = 64;
inline constexpr float phase_steps = 64;
inline constexpr float gamma_steps = 32; // to a doubling

/// In place of a face: a solid bar for underlines, `size` thick and `glyph` pixels long.
inline constexpr std::uint32_t bar_face = limits::fonts;

template <unsigned Word, unsigned Shift, unsigned Bits> struct KeyField {};

class Key {
public:
    static constexpr KeyField<0, 0, 13> face{};
    static constexpr KeyField<0, 13, 19> size{};
    static constexpr KeyField<0, 32, 21> glyph{};
    static constexpr KeyField<0, 53, 6> phase{};
    static constexpr KeyField<0, 59, 1> hollow{};
    static constexpr KeyField<0, 60, 1> unsmoothed{};
    static constexpr KeyField<0, 61, 1> silhouette{};
    static constexpr KeyField<0, 62, 1> tile{}; // at its own size, with a gutter that repeats its edge
    static constexpr KeyField<0, 63, 1> mask{}; // goes to an A8 page, unless it turns out to have colours
    static constexpr KeyField<1, 0, 16> sigma{};
    static constexpr KeyField<1, 16, 14> spread{};
    static constexpr KeyField<1, 30, 1> own_colours{};
    static constexpr KeyField<1, 32, 8> gamma{}; // 128 stands for 1
    static constexpr KeyField<1, 40, 24> colour{};

    template <unsigned Word, unsigned Shift, unsigned Bits>
    [[nodiscard]] std::uint32_t get(KeyField<Word, Shift, Bits>) const {
        return static_cast<std::uint32_t>(words_[Word] >> Shift) & ((1U << Bits) - 1);
    }
    template <unsigned Word, unsigned Shift, unsigned Bits> void set(KeyField<Word, Shift, Bits>, std::uint32_t value) {
        GLYPHCACHE_ASSERT(value >> Bits == 0);
        words_[Word] = (words_[Word] & ~(std::uint64_t{(1U << Bits) - 1} << Shift)) | std::uint64_t{value} << Shift;
    }

    [[nodiscard]] std::uint64_t word(std::size_t index) const { return words_[index]; }
    [[nodiscard]] Key in_any_colour() const {
        Key key = *this;
        key.set(colour, 0);
        return key;
    }
    [[nodiscard]] std::uint64_t hash() const {
        const std::uint64_t shape = words_[0] * 0x9E3779B97F4A7C15ULL;
        // A product carries bits only upwards, so the colour, at the top of its word, is folded down too.
        const std::uint64_t both = shape + words_[1];
        return (both ^ both >> 32) * 0xD6E8FEB86659FD93ULL;
    }
    friend bool operator==(Key a, Key b) { return a.words_[0] == b.words_[0] && a.words_[1] == b.words_[1]; }

private:
    std::uint64_t words_[2] = {};
};

constexpr std::uint32_t rgb_of(Colour colour) {
    return std::uint32_t{colour.r} << 16 | std::uint32_t{colour.g} << 8 | colour.b;
}

/// A picture, and the colour in which it is to show.
struct Request {
    Key key;
    Colour colour;
    bool baked = false;

    [[nodiscard]] Request of(std::uint32_t face, GlyphId glyph) const {
        Request request = *this;
        request.key.set(Key::face, face);
        request.key.set(Key::glyph, glyph);
        return request;
    }

    [[nodiscard]] Colour quad_colour(bool own_colours, PixelFormat format) const {
        const Colour straight = baked || own_colours ? Colour().with_alpha(colour.a) : colour;
        return is_premultiplied(format) ? straight.premultiplied() : straight;
    }
};

/// What the cache's settings and pages add to every key.
struct Target {
    float scale = 1;
    ColourMode mode = ColourMode::automatic;
    bool has_mask_page = false;
    bool has_colour_page = false;

    [[nodiscard]] bool bakes(ColourMode wanted) const {
        if (wanted == ColourMode::automatic) wanted = mode;
        return has_colour_page && (wanted == ColourMode::automatic ? !has_mask_page : wanted == ColourMode::baked);
    }

    /// The limits hold in device pixels too.
    Result<void> validate(float size, const Look& look) const {
        const float largest = scale > 1 ? 1 / scale : 1;
        if (look.is_plain() && within(size, limits::smallest_text_size, limits::text_size * largest)) return {};
        return validate_numbers(
            {{"the size", size, limits::smallest_text_size, limits::text_size * largest},
             {"the blur's sigma", look.sigma, 0, limits::sigma * largest},
             {"the spread, with any outline's width,", look.spread, 0, limits::outline_width * largest},
             {"the gamma", look.gamma, limits::smallest_gamma, limits::largest_gamma},
             {"the phase", look.phase, 0, 1}});
    }

    /// A request that still lacks its face and glyph, from valid numbers.
    [[nodiscard]] GLYPHCACHE_INLINE Request valid_request(float size, Colour colour, const Look& look) const {
        Request request{{}, colour, bakes(look.mode)};
        Key& key = request.key;
        key.set(Key::size, greater(steps(size * scale * size_steps), 1U));
        key.set(Key::gamma, 128);
        if (!look.is_plain()) key = with_effects(key, look);
        key.set(Key::unsmoothed, look.unsmoothed);
        key.set(Key::silhouette, look.silhouette || key.get(Key::spread) != 0 || !has_colour_page);
        key.set(Key::mask, !request.baked && has_mask_page);
        key.set(Key::colour, rgb_of(request.baked ? colour : Colour()));
        return request;
    }

    GLYPHCACHE_NOINLINE Result<Request> request(float size, Colour colour, const Look& look) const {
        GLYPHCACHE_TRY(validate(size, look));
        return valid_request(size, colour, look);
    }

private:
    static std::uint32_t steps(float value) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(2 * value) + 1) / 2;
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE Key with_effects(Key key, const Look& look) const {
        key.set(Key::sigma, steps(look.sigma * scale * sigma_steps));
        key.set(Key::spread, steps(look.spread * scale * spread_steps));
        key.set(Key::phase, lesser(steps(look.phase * phase_steps), 63U));
        if (look.gamma != 1) key.set(Key::gamma, steps(128 + std::log2(look.gamma) * gamma_steps));
        key.set(Key::hollow, look.hollow && key.get(Key::spread) != 0);
        return key;
    }
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

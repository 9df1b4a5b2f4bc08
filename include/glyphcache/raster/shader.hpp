// The colour that a solid fill or a gradient has at each pixel.
#pragma once

#include "floats.hpp"
#include "mixing.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Colours are mixed premultiplied, and in sRGB as they stand, which is what the fonts are drawn for.
class Shader {
public:
    explicit Shader(const Allocator& allocator) : ramps_(allocator), row_(allocator) {}

    /// Pixels are font units times `scale`, plus `offset`.
    GLYPHCACHE_NOINLINE void prepare(const Paint& paint, const PaintTree& tree, float scale, Point offset,
                                     Colour text_colour) {
        kind_ = paint.kind;
        extend_ = paint.stops.end - paint.stops.first > 1 ? paint.extend : Extend::pad;
        Gradient& g = gradient_ = paint.gradient;
        g.across = {g.across.x / scale, g.across.y / scale};
        g.down = {g.down.x / scale, g.down.y / scale};
        const Point centre{0.5F - offset.x, 0.5F - offset.y};
        g.origin = {g.origin.x + centre.x * g.across.x + centre.y * g.down.x,
                    g.origin.y + centre.x * g.across.y + centre.y * g.down.y};
        ramps_.clear();
        for (std::size_t at = paint.stops.first; at < paint.stops.end; ++at) {
            const ColourStop& stop = tree.stops[at];
            const Colour colour = colour_of(stop, text_colour);
            const Floats levels =
                Floats::of(colour.r, colour.g, colour.b, 255) * Floats::all(static_cast<float>(colour.a) / 255) +
                Floats::all(0.5F);
            Ramp flat{stop.offset, 2 * farthest, {}, {}};
            levels.store(flat.levels);
            if (ramps_.empty()) ramps_.push_back(flat).start = -2 * farthest;
            Ramp& before = ramps_.back();
            before.end = stop.offset;
            const float length = greater(before.end - before.start, 1e-9F);
            ((levels - Floats::load(before.levels)) / Floats::all(length)).store(before.slopes);
            ramps_.push_back(flat);
        }
    }

    static Colour colour_of(const ColourStop& stop, Colour text_colour) {
        return stop.takes_text_colour ? text_colour.with_alpha(stop.colour.a) : stop.colour;
    }

    /// The texels from (x, y) on, valid until the next call. Those where `mask`, if there is one, is 0 are not written.
    GLYPHCACHE_NOINLINE const std::uint8_t* row(int x, int y, int count, const std::uint8_t* mask) {
        row_.resize_unwritten(static_cast<std::size_t>(count));
        PackedTexel* const texels = row_.data();
        const Gradient g = gradient_;
        const auto down = static_cast<float>(y);
        const Point start{g.origin.x + down * g.down.x, g.origin.y + down * g.down.y};
        const Ramp* ramp = ramps_.data();
        for (int i = 0; i < count; ++i) {
            if (mask && mask[i] == 0) continue;
            const auto across = static_cast<float>(x + i);
            const Point p{start.x + across * g.across.x, start.y + across * g.across.y};
            float offset = kind_ == Paint::sweep ? sweep_offset(p) : p.x * g.toward.x + p.y * g.toward.y;
            texels[i] = 0;
            if (kind_ == Paint::radial && !find_circle(g, p, offset)) continue;
            offset = is_finite(offset) ? clamped(offset, -farthest, farthest) : 0;
            if (extend_ != Extend::pad && !wrap(offset)) continue;
            if (offset < ramp->start || offset >= ramp->end) ramp = ramp_at(offset);
            texels[i] =
                packed(Floats::load(ramp->levels) + Floats::load(ramp->slopes) * Floats::all(offset - ramp->start));
        }
        return reinterpret_cast<const std::uint8_t*>(texels);
    }

private:
    /// From one stop to the next. The first and the last are flat, and reach past every offset.
    struct Ramp {
        float start;
        float end;
        float levels[4]; // at the start: premultiplied, and half a level more for rounding
        float slopes[4];
    };

    static constexpr float farthest = 1e6F;

    /// Turns the dot product into the highest offset whose circle passes through `p` and has a radius, if one does.
    static bool find_circle(const Gradient& g, Point p, float& offset) {
        const float a = g.toward.x * g.toward.x + g.toward.y * g.toward.y - g.span * g.span;
        const float b = offset + g.start * g.span;
        const float c = p.x * p.x + p.y * p.y - g.start * g.start;
        const float discriminant = b * b - a * c;
        if (discriminant < 0) return false;
        // The roots of a t^2 - 2 b t + c, in the form that stays exact as `a` nears 0.
        const float q = b + std::copysign(std::sqrt(discriminant), b);
        if (q == 0 && a == 0) return false;
        const float one = q != 0 ? c / q : 0;
        const float other = a != 0 ? q / a : one;
        offset = greater(one, other);
        if (g.start + offset * g.span < 0) offset = lesser(one, other);
        return g.start + offset * g.span >= 0;
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE float sweep_offset(Point p) const {
        const float turns = std::atan2(p.y, p.x) / 6.2831853F;
        const float past_start = turns + (turns < 0 ? 1.0F : 0.0F) - gradient_.start;
        return gradient_.span != 0 ? past_start / gradient_.span : (past_start < 0 ? -farthest : farthest);
    }

    /// Brings the offset between the first stop and the last. False if there is no room between those.
    bool wrap(float& offset) const {
        const float first = ramps_.data()->end;
        const float length = ramps_.end()[-1].start - first;
        if (length < 1e-6F) return false;
        const float lengths = clamped((offset - first) / length, -farthest, farthest);
        const int whole = floor_to_int(lengths);
        const float part = lengths - static_cast<float>(whole);
        offset = first + length * (extend_ == Extend::reflect && whole % 2 != 0 ? 1 - part : part);
        return true;
    }

    [[nodiscard]] const Ramp* ramp_at(float offset) const {
        const Ramp* low = ramps_.data();
        for (std::size_t count = ramps_.size(); count > 1; count -= count / 2)
            low = low[count / 2].start <= offset ? low + count / 2 : low;
        return low;
    }

    /// No channel may pass the alpha, as rounding could make it.
    static PackedTexel packed(Floats levels) {
        levels = levels.at_most(repeated<3>(levels));
#ifdef GLYPHCACHE_LANES
        const lanes::Lanes words = lanes::narrow32(levels.whole(), levels.whole());
        PackedTexel texels[2];
        lanes::store_half(texels, lanes::narrow16(words, words));
        return texels[0];
#else
        std::uint8_t bytes[4];
        for (int i = 0; i < 4; ++i) bytes[i] = static_cast<std::uint8_t>(levels.lane[i]);
        return bit_cast<PackedTexel>(bytes);
#endif
    }

    Vector<Ramp> ramps_;
    Vector<PackedTexel> row_;
    Gradient gradient_; // from pixels, whose first has its centre at the origin
    Paint::Kind kind_ = Paint::solid;
    Extend extend_ = Extend::pad;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The colour that a solid fill or a gradient has at each pixel.
#pragma once

#include "floats.hpp"
#include "mixing.hpp"
#include "polygon.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Colours are mixed premultiplied, and in sRGB as they stand, which is what the fonts are drawn for.
class Shader {
public:
    explicit Shader(const Allocator& allocator) : stops_(allocator) {}

    /// Pixels are font units times `scale`, plus `offset`. The paint must outlast the calls of at().
    GLYPHCACHE_NOINLINE void prepare(const Paint& paint, const PaintTree& tree, float scale, Point offset,
                                     Colour text_colour) {
        paint_ = &paint;
        const Gradient& gradient = paint.gradient;
        across_ = {gradient.across.x / scale, gradient.across.y / scale};
        down_ = {gradient.down.x / scale, gradient.down.y / scale};
        const Point centre{0.5F - offset.x, 0.5F - offset.y};
        origin_ = {gradient.origin.x + centre.x * across_.x + centre.y * down_.x,
                   gradient.origin.y + centre.x * across_.y + centre.y * down_.y};
        stops_.clear();
        for (std::size_t at = paint.stops.first; at < paint.stops.end; ++at) {
            const Colour colour = colour_of(tree.stops[at], text_colour);
            const auto alpha = static_cast<float>(colour.a);
            const auto level = [&](std::uint8_t value) { return static_cast<float>(value) * alpha / 255 + 0.5F; };
            stops_.push_back({tree.stops[at].offset, {level(colour.r), level(colour.g), level(colour.b), level(255)}});
        }
    }

    static Colour colour_of(const ColourStop& stop, Colour text_colour) {
        return stop.takes_text_colour ? text_colour.with_alpha(stop.colour.a) : stop.colour;
    }

    [[nodiscard]] GLYPHCACHE_INLINE PackedTexel at(int x, int y) const {
        const auto column = static_cast<float>(x);
        const auto row = static_cast<float>(y);
        const Point p{origin_.x + column * across_.x + row * down_.x, origin_.y + column * across_.y + row * down_.y};
        const Gradient& gradient = paint_->gradient;
        float offset = p.x * gradient.toward.x + p.y * gradient.toward.y;
        if (paint_->kind == Paint::radial && !find_circle(p, offset)) return 0;
        if (paint_->kind == Paint::sweep) offset = sweep_offset(p);
        return colour_at(offset);
    }

private:
    struct Stop {
        float offset;
        float levels[4]; // premultiplied, and half a level more for rounding
    };

    static constexpr float farthest = 1e6F;

    /// Turns the dot product into the highest offset whose circle passes through `p` and has a radius, if one does.
    GLYPHCACHE_INLINE bool find_circle(Point p, float& offset) const {
        const Gradient& g = paint_->gradient;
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
        const Gradient& gradient = paint_->gradient;
        const float turns = std::atan2(p.y, p.x) / 6.2831853F;
        const float past_start = turns + (turns < 0 ? 1.0F : 0.0F) - gradient.start;
        return gradient.span != 0 ? past_start / gradient.span : (past_start < 0 ? -farthest : farthest);
    }

    [[nodiscard]] GLYPHCACHE_INLINE PackedTexel colour_at(float offset) const {
        const Stop* low = stops_.data();
        std::size_t count = stops_.size();
        offset = is_finite(offset) ? clamped(offset, -farthest, farthest) : 0;
        if (paint_->extend != Extend::pad && count > 1) {
            const float length = low[count - 1].offset - low->offset;
            if (length < 1e-6F) return 0;
            const float lengths = clamped((offset - low->offset) / length, -farthest, farthest);
            const int whole = floor_to_int(lengths);
            const float part = lengths - static_cast<float>(whole);
            offset = low->offset + length * (paint_->extend == Extend::reflect && whole % 2 != 0 ? 1 - part : part);
        }
        for (; count > 1; count -= count / 2) low = low[count / 2].offset <= offset ? low + count / 2 : low;
        Floats levels = Floats::load(low->levels);
        if (offset > low->offset && low + 1 != stops_.end()) {
            const float share = (offset - low->offset) / (low[1].offset - low->offset);
            levels = levels + (Floats::load(low[1].levels) - levels) * Floats::all(share);
        }
        int whole[4];
        levels.at_most(repeated<3>(levels)).store_whole(whole);
        return bit_cast<PackedTexel>(Colour{static_cast<std::uint8_t>(whole[0]), static_cast<std::uint8_t>(whole[1]),
                                            static_cast<std::uint8_t>(whole[2]), static_cast<std::uint8_t>(whole[3])});
    }

    Vector<Stop> stops_;
    const Paint* paint_ = nullptr;
    Point origin_; // the centre of pixel (0, 0) in the gradient's plane
    Point across_;
    Point down_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

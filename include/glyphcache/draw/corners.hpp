// The geometry and the colours of quads that are given by their corners.
#pragma once

#include "../api/motion.hpp"
#include "../api/vertex.hpp"
#include "../raster/texel.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Four channels that may pass their range on the way to a colour.
struct Shade {
    static Shade of(Colour colour) {
        return {{static_cast<float>(colour.r), static_cast<float>(colour.g), static_cast<float>(colour.b),
                 static_cast<float>(colour.a)}};
    }
    [[nodiscard]] Shade towards(Shade other, float part) const {
        for (int i = 0; i < 4; ++i) other.channels[i] = channels[i] + (other.channels[i] - channels[i]) * part;
        return other;
    }
    [[nodiscard]] Colour colour() const {
        const auto byte = [&](int i) {
            return static_cast<std::uint8_t>(round_to_int(clamped(channels[i], 0.0F, 255.0F)));
        };
        return {byte(0), byte(1), byte(2), byte(3)};
    }

    float channels[4];
};

/// The gradient goes on beyond its box, so that a quad with a margin has the right colours within it.
inline Colour colour_at(const CornerColours& colours, Box box, Point point) {
    const auto part = [](float from, float to, float at) { return from != to ? (at - from) / (to - from) : 0.5F; };
    const float across = part(box.left, box.right, point.x);
    const Shade top = Shade::of(colours.top_left).towards(Shade::of(colours.top_right), across);
    const Shade bottom = Shade::of(colours.bottom_left).towards(Shade::of(colours.bottom_right), across);
    return top.towards(bottom, part(box.top, box.bottom, point.y)).colour();
}

/// `colour` is a quad's, for texels of this format; `tint` is straight.
inline Colour tinted(Colour colour, Colour tint, PixelFormat format) {
    return multiply_colours(colour, is_premultiplied(format) ? tint.premultiplied() : tint);
}

/// A convex outline: a quad, or what a clip has left of one.
struct Corners {
    [[nodiscard]] Box box() const {
        Box box{at[0].position.x, at[0].position.y, at[0].position.x, at[0].position.y};
        for (int i = 1; i < count; ++i) {
            const Point point = at[i].position;
            box = {lesser(box.left, point.x), lesser(box.top, point.y), greater(box.right, point.x),
                   greater(box.bottom, point.y)};
        }
        return box;
    }

    /// By the method of Sutherland and Hodgman.
    void cut_to(Box clip) {
        keep_where([&](Point point) { return point.x - clip.left; });
        keep_where([&](Point point) { return clip.right - point.x; });
        keep_where([&](Point point) { return point.y - clip.top; });
        keep_where([&](Point point) { return clip.bottom - point.y; });
    }

    static constexpr int most = 8; ///< each side of a clip adds at most one
    Vertex at[most];
    int count = 4;

private:
    static Vertex between(const Vertex& from, const Vertex& to, float part) {
        const auto mix = [&](Point a, Point b) { return Point{a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part}; };
        return {mix(from.position, to.position), mix(from.uv, to.uv),
                Shade::of(from.colour).towards(Shade::of(to.colour), part).colour()};
    }

    template <class DepthFn> void keep_where(DepthFn depth_of) {
        const Corners whole = *this;
        count = 0;
        for (int i = 0; i < whole.count; ++i) {
            const Vertex& from = whole.at[i];
            const Vertex& to = whole.at[(i + 1) % whole.count];
            const float depth = depth_of(from.position);
            const float next = depth_of(to.position);
            if (depth >= 0 && count < most) at[count++] = from;
            if (((depth > 0 && next < 0) || (depth < 0 && next > 0)) && count < most)
                at[count++] = between(from, to, depth / (depth - next));
        }
    }
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

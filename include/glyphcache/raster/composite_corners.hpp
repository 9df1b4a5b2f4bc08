// Draws a quad of any shape into pixels in memory, as a GPU draws its two triangles.
#pragma once

#include "../api/vertex.hpp"
#include "composite.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The first pixel of a row whose centre lies at or past an edge. Both triangles that share an edge get the same
/// answer, since it is always worked out from the upper end.
inline int first_pixel_past(Point upper, Point lower, double y, Rect clip) {
    const double x = double{upper.x} +
                     (double{lower.x} - double{upper.x}) * (y - double{upper.y}) / (double{lower.y} - double{upper.y});
    return static_cast<int>(-floor_to_int64(-clamped<double>(x - 0.5, clip.x, clip.right())));
}

/// One texel in the texture's own format. `x` and `y` are whole at a texel's centre.
inline void sample_texel(const ImageView& texture, float x, float y, Filter filter, std::uint8_t* out) {
    const auto fixed = [&](float position, int texels) {
        const int parts = round_to_int(clamped(position, 0.0F, static_cast<float>(texels - 1)) * 256);
        return filter == Filter::nearest ? (parts + 128) & ~255 : parts;
    };
    const int across = fixed(x, texture.width);
    const int down = fixed(y, texture.height);
    const int channels = bytes_per_pixel(texture.format);
    const int next = (across & 255) != 0 ? channels : 0;
    const std::uint8_t* const upper = texture.at(across >> 8, down >> 8);
    const std::uint8_t* const lower = texture.at(across >> 8, (down + 255) >> 8);
    for (int i = 0; i < channels; ++i) {
        const auto along = [&](const std::uint8_t* at) {
            return at[i] * 256 + (at[i + next] - at[i]) * (across & 255);
        };
        out[i] = static_cast<std::uint8_t>(
            (along(upper) * 256 + (along(lower) - along(upper)) * (down & 255) + 0x8000) >> 16);
    }
}

/// `clip` lies inside the target. The corners are finite.
GLYPHCACHE_NOINLINE inline void composite_triangle(const MutableImageView& target, Vertex a, Vertex b, Vertex c,
                                                   const ImageView& texture, Rect clip, Filter filter) {
    if (b.position.y < a.position.y) std::swap(a, b);
    if (c.position.y < b.position.y) std::swap(b, c);
    if (b.position.y < a.position.y) std::swap(a, b);
    const Point to_b{b.position.x - a.position.x, b.position.y - a.position.y};
    const Point to_c{c.position.x - a.position.x, c.position.y - a.position.y};
    const float twice_area = to_b.x * to_c.y - to_b.y * to_c.x;
    if (magnitude(twice_area) < 1e-12F) return;
    const auto row_from = [&](float y) {
        return ceil_to_int(clamped(y - 0.5F, static_cast<float>(clip.y), static_cast<float>(clip.bottom())));
    };
    const bool is_one_colour = a.colour == b.colour && a.colour == c.colour;
    constexpr int piece = 64;
    std::uint8_t texels[piece * 4];
    for (int y = row_from(a.position.y), bend = row_from(b.position.y), end = row_from(c.position.y); y < end; ++y) {
        const int one = first_pixel_past(a.position, c.position, y + 0.5, clip);
        const int other = first_pixel_past((y < bend ? a : b).position, (y < bend ? b : c).position, y + 0.5, clip);
        for (int x = lesser(one, other), count = 0; x < greater(one, other); x += count) {
            count = is_one_colour ? lesser(piece, greater(one, other) - x) : 1;
            Colour colour = a.colour;
            for (int i = 0; i < count; ++i) {
                const Point from_a{static_cast<float>(x + i) + 0.5F - a.position.x,
                                   static_cast<float>(y) + 0.5F - a.position.y};
                const float of_b = clamped((from_a.x * to_c.y - from_a.y * to_c.x) / twice_area, 0.0F, 1.0F);
                const float of_c = clamped((to_b.x * from_a.y - to_b.y * from_a.x) / twice_area, 0.0F, 1.0F);
                const auto mix = [&](float at_a, float at_b, float at_c) {
                    return at_a + (at_b - at_a) * of_b + (at_c - at_a) * of_c;
                };
                sample_texel(texture, mix(a.uv.x, b.uv.x, c.uv.x) - 0.5F, mix(a.uv.y, b.uv.y, c.uv.y) - 0.5F, filter,
                             texels + std::ptrdiff_t{i} * bytes_per_pixel(texture.format));
                if (is_one_colour) continue;
                for (std::uint8_t Colour::*channel : {&Colour::r, &Colour::g, &Colour::b, &Colour::a}) {
                    const float value = mix(a.colour.*channel, b.colour.*channel, c.colour.*channel);
                    colour.*channel = static_cast<std::uint8_t>(clamped(round_to_int(value), 0, 255));
                }
            }
            blend(target.part({x, y, count, 1}), {texels, count, 1, sizeof texels, texture.format},
                  swap_red_and_blue(colour, is_bgra(target.format)));
        }
    }
}

/// Does the work of the public `composite`.
inline void composite_corners(const MutableImageView& target, const Vertex (&corners)[4], const ImageView& texture,
                              Rect clip, Filter filter) {
    clip = clip_within(target, clip);
    if (clip.empty() || texture.empty()) return;
    for (const Vertex& corner : corners) {
        for (const float value : {corner.position.x, corner.position.y, corner.uv.x, corner.uv.y}) {
            if (!within(value, -1e18F, 1e18F)) return;
        }
    }
    for (int i = 1; i < 3; ++i)
        composite_triangle(target, corners[0], corners[i], corners[i + 1], texture, clip, filter);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Shades the quads of a FieldBatch as common/shading.hpp does, a pixel at a time.
#pragma once

#include "../common/array.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace backend_detail {

/// a * x + b * y + c, over the target's pixels. Read as (x, y, w), it is also a point in homogeneous coordinates.
struct Plane {
    double a = 0;
    double b = 0;
    double c = 0;

    [[nodiscard]] double at(double x, double y) const { return a * x + b * y + c; }
    [[nodiscard]] Plane plus(Plane other, double times) const {
        return {a + other.a * times, b + other.b * times, c + other.c * times};
    }
};

/// Takes logical pixels to the target's, in homogeneous coordinates.
struct Projection {
    Plane x;
    Plane y;
    Plane w;

    static Projection of_scale(float scale) { return {{double{scale}, 0, 0}, {0, double{scale}, 0}, {0, 0, 1}}; }
    /// From a matrix to clip space, column by column.
    static Projection of_matrix(const float* matrix, Size target) {
        const auto row = [&](int i) { return Plane{double{matrix[i]}, double{matrix[4 + i]}, double{matrix[12 + i]}}; };
        return {Plane().plus(row(3).plus(row(0), 1), target.width / 2.0),
                Plane().plus(row(3).plus(row(1), -1), target.height / 2.0), row(3)};
    }
    [[nodiscard]] Plane of(Point p) const {
        return {x.at(double{p.x}, double{p.y}), y.at(double{p.x}, double{p.y}), w.at(double{p.x}, double{p.y})};
    }
};

/// Interpolates in homogeneous coordinates (Olano and Greer, 1997), so what is behind the eye needs no clipping.
struct FieldTriangle {
    FieldTriangle(const FieldVertex* quad, const Plane* points, int first, Size texture) {
        const int order[] = {first, first + 1, (first + 2) % 4};
        for (int i = 0; i < 3; ++i) {
            const Plane p = points[order[(i + 1) % 3]];
            const Plane q = points[order[(i + 2) % 3]];
            weights[i] = {p.b * q.c - p.c * q.b, p.c * q.a - p.a * q.c, p.a * q.b - p.b * q.a};
        }
        const double size =
            weights[0].a * points[first].a + weights[0].b * points[first].b + weights[0].c * points[first].c;
        for (int i = 0; i < 3; ++i) {
            const FieldVertex& corner = quad[order[i]];
            weights[i] = size != 0 ? Plane().plus(weights[i], 1 / size) : Plane();
            sum = sum.plus(weights[i], 1);
            u = u.plus(weights[i], double{corner.uv.x} * texture.width);
            v = v.plus(weights[i], double{corner.uv.y} * texture.height);
            colours[i] = corner.colour;
        }
    }

    Plane weights[3]; ///< of its corners, over w; the middle one is 0 on the quad's diagonal
    Plane sum;
    Plane u; ///< these two are texels, over w
    Plane v;
    Colour colours[3];
};

class FieldShader {
public:
    FieldShader(ImageView texture, FieldShading shading)
        : texture_(texture), edge_(shading.edge / 65535.0), softness_(shading.softness / 65535.0),
          range_(shading.range / 256.0), is_hollow_(shading.hollow != 0) {}

    /// Premultiplied.
    [[nodiscard]] Colour shade(const FieldTriangle& triangle, double x, double y) const {
        const double w = 1 / triangle.sum.at(x, y);
        const double u = triangle.u.at(x, y) * w;
        const double v = triangle.v.at(x, y) * w;
        if (!(std::fabs(u) + std::fabs(v) < 1e6)) return {0, 0, 0, 0};
        Plane channels[4];
        sample(u, v, channels);
        double colour[4] = {};
        for (int i = 0; i < 3; ++i) {
            const double weight = triangle.weights[i].at(x, y) * w;
            const Colour corner = triangle.colours[i];
            const std::uint8_t bytes[] = {corner.r, corner.g, corner.b, corner.a};
            for (int k = 0; k < 4; ++k) colour[k] += weight * bytes[k];
        }
        if (range_ == 0) {
            const bool is_white = texture_.format == PixelFormat::a8;
            for (int k = is_white ? 3 : 0; k < 4; ++k)
                colour[k] *= channels[is_bgra(texture_.format) && k % 2 == 0 ? 2 - k : k].c;
        } else {
            const Plane du = Plane().plus(triangle.u.plus(triangle.sum, -u), w);
            const Plane dv = Plane().plus(triangle.v.plus(triangle.sum, -v), w);
            const double covered = coverage(channels, du, dv);
            for (int k = is_premultiplied(texture_.format) ? 0 : 3; k < 4; ++k) colour[k] *= covered;
        }
        const double times = is_premultiplied(texture_.format) ? 1 : colour[3] / 255;
        return {byte(colour[0] * times), byte(colour[1] * times), byte(colour[2] * times), byte(colour[3])};
    }

private:
    static double unit(double value) { return value > 0 ? (value < 1 ? value : 1) : 0; }
    static std::uint8_t byte(double value) {
        return static_cast<std::uint8_t>(std::floor(unit(value / 255) * 255 + 0.5));
    }
    static double smooth(double beyond_edge, double half_width) {
        const double t = unit(0.5 + beyond_edge / (2 * half_width));
        return t * t * (3 - 2 * t);
    }

    /// Gives each channel's slopes by the texel, and its value, from 0 to 1.
    void sample(double u, double v, Plane* channels) const {
        const double left = std::floor(u - 0.5);
        const double top = std::floor(v - 0.5);
        const double across = u - 0.5 - left;
        const double down = v - 0.5 - top;
        const auto within = [](double at, int size) {
            return at < 0 ? 0 : at < size ? static_cast<int>(at) : size - 1;
        };
        const int xs[] = {within(left, texture_.width), within(left + 1, texture_.width)};
        const int ys[] = {within(top, texture_.height), within(top + 1, texture_.height)};
        const int count = bytes_per_pixel(texture_.format);
        for (int k = 0; k < count; ++k) {
            const auto level = [&](int i, int j) { return texture_.at(xs[i], ys[j])[k] * (1 / 255.0); };
            const double upper_slope = level(1, 0) - level(0, 0);
            const double lower_slope = level(1, 1) - level(0, 1);
            const double upper = level(0, 0) + upper_slope * across;
            const double lower = level(0, 1) + lower_slope * across;
            channels[k] = {upper_slope + (lower_slope - upper_slope) * down, lower - upper,
                           upper + (lower - upper) * down};
        }
        for (int k = count; k < 4; ++k) channels[k] = channels[0];
    }

    /// `du` and `dv` are the slopes of the texels' coordinates by the pixel.
    [[nodiscard]] double coverage(const Plane* channels, Plane du, Plane dv) const {
        const bool is_rising = channels[0].c < channels[1].c;
        const Plane low = channels[is_rising ? 0 : 1];
        const Plane high = channels[is_rising ? 1 : 0];
        const Plane sharp = channels[2].c < low.c ? low : channels[2].c > high.c ? high : channels[2];
        const Plane level = edge_ < 0.5 || softness_ > 0 ? channels[3] : sharp;
        // How many texels a pixel spans across the outline. Where the field is flat, any direction will do.
        const Plane normal{level.a + 1e-9, level.b + 1e-9, 0};
        const Plane slope = Plane().plus(du, normal.a).plus(dv, normal.b);
        const double texels_squared =
            (slope.a * slope.a + slope.b * slope.b) / (normal.a * normal.a + normal.b * normal.b);
        const double wanted = std::sqrt(softness_ * softness_ + 0.49 * texels_squared / (range_ * range_));
        const double half_width = wanted < edge_ ? wanted : edge_;
        // A fill that is drawn over a hollow outline thins it once more, which the divisor makes up for.
        const double hole = is_hollow_ ? smooth(sharp.c - 0.5, half_width) : 0;
        return (smooth(level.c - edge_, half_width) - hole) / (1 - 0.9 * hole);
    }

    ImageView texture_;
    double edge_;
    double softness_;
    double range_;
    bool is_hollow_;
};

/// The pixels within `clip` that a quad may cover: all of them if it reaches behind the eye.
inline Rect pixels_under(const Plane* points, Rect clip) {
    double low[] = {1e9, 1e9};
    double high[] = {-1e9, -1e9};
    int behind = 0;
    for (int i = 0; i < 4; ++i) {
        behind += points[i].c > 0 ? 0 : 1;
        const double at[] = {points[i].a / points[i].c, points[i].b / points[i].c};
        for (int axis = 0; axis < 2; ++axis) {
            low[axis] = std::fmax(std::fmin(low[axis], at[axis]), -1e9);
            high[axis] = std::fmin(std::fmax(high[axis], at[axis]), 1e9);
        }
    }
    if (behind != 0) return behind == 4 ? Rect() : clip;
    const auto whole = [](double at) { return static_cast<int>(std::floor(at)); };
    return intersection(clip, {whole(low[0]), whole(low[1]), whole(high[0] - low[0]) + 2, whole(high[1] - low[1]) + 2});
}

/// `clip` lies within the target.
inline void draw_field_quad(const MutableImageView& target, const FieldVertex* quad, ImageView texture,
                            const Projection& projection, Rect clip) {
    Plane points[4];
    for (int i = 0; i < 4; ++i) points[i] = projection.of(quad[i].position);
    const Rect rect = pixels_under(points, clip);
    const FieldTriangle halves[] = {{quad, points, 0, texture.size()}, {quad, points, 2, texture.size()}};
    const FieldShader shader(texture, quad->shading);
    constexpr int longest = 128;
    Colour span[longest];
    for (int row = rect.y; row < rect.bottom(); ++row) {
        for (int left = rect.x; left < rect.right(); left += longest) {
            const int width = rect.right() - left < longest ? rect.right() - left : longest;
            for (int i = 0; i < width; ++i) {
                // Just off the centre, so that an edge between two quads does not run through it.
                const double x = left + i + 0.50003;
                const double y = row + 0.50007;
                const FieldTriangle& half = halves[halves[0].weights[1].at(x, y) > 0 ? 0 : 1];
                const bool is_inside =
                    half.weights[0].at(x, y) > 0 && half.weights[2].at(x, y) > 0 && half.sum.at(x, y) > 0;
                span[i] = is_inside ? shader.shade(half, x, y) : Colour{0, 0, 0, 0};
            }
            const ImageView shaded{&span[0].r, width, 1, sizeof span, PixelFormat::rgba8_premultiplied};
            composite(target, to_box({left, row, width, 1}), shaded, to_box({0, 0, width, 1}), {}, clip);
        }
    }
}

} // namespace backend_detail
} // namespace v0
} // namespace glyphcache

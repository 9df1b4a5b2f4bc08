// Stretches a picture over a box. Each pixel is the mean of the texels under it, weighted by area and by alpha.
#pragma once

#include "recipe.hpp"
#include "texel.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

enum class Sampling : std::uint8_t {
    smooth,  ///< enlarging, the area is that of a whole texel, which makes it linear interpolation
    squares, ///< enlarging, only the pixels on a border between texels are mixed
    nearest,
};

class Resampler {
public:
    explicit Resampler(const Allocator& allocator) : columns_(allocator) {}

    /// Writes all of `target`, which is a mask or in the order RGBA. `box` is in its pixels.
    GLYPHCACHE_NOINLINE void stretch(ImageView source, Box box, Sampling sampling, MutableImageView target) {
        columns_.clear();
        for (int x = 0; x < target.width; ++x)
            columns_.push_back(footprint(x, box.left, box.right, source.width, sampling));
        for (int y = 0; y < target.height; ++y) {
            const Footprint rows = footprint(y, box.top, box.bottom, source.height, sampling);
            std::uint8_t* out = target.row(y);
            for (const Footprint& columns : columns_) {
                if (is_mask(target.format)) {
                    *out = mean_alpha(source, columns, rows);
                } else {
                    const Colour texel = mean(source, columns, rows, is_premultiplied(target.format));
                    store_texel(out, swap_red_and_blue(texel, is_bgra(source.format)));
                }
                out += bytes_per_pixel(target.format);
            }
        }
    }

private:
    /// The texels under a pixel along one axis, and their weights.
    struct Footprint {
        int first = 0;
        int last = -1;
        float of_first = 0;
        float of_last = 0;
        float of_others = 0;

        [[nodiscard]] float weight(int texel) const {
            return texel == first ? of_first : (texel == last ? of_last : of_others);
        }
    };

    /// A whole number, if the value misses one only by rounding.
    GLYPHCACHE_NOINLINE static double snapped(float value) {
        const auto whole = static_cast<float>(round_to_int(value));
        return static_cast<double>(std::fabs(value - whole) <= pixel_tolerance ? whole : value);
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE static Footprint footprint(int pixel, float box_start, float box_end,
                                                                   int texels, Sampling sampling) {
        const double start = snapped(box_start);
        const double length = snapped(box_end) - start;
        if (sampling == Sampling::nearest) {
            const double centre = pixel + 0.5 - start;
            if (centre < 0 || centre >= length) return {};
            const int texel = lesser(static_cast<int>(centre * texels / length), texels - 1);
            return {texel, texel, 1, 1, 1};
        }
        double from = greater(pixel - start, 0.0);
        double to = lesser(pixel + 1 - start, length);
        const double covered = to - from;
        if (covered < 1e-6) return {};
        from = from * texels / length;
        to = to * texels / length;
        const double widening = sampling == Sampling::smooth ? greater(1 - (to - from), 0.0) / 2 : 0;
        from = greater(from - widening, 0.0);
        to = lesser<double>(to + widening, texels);

        const double share = covered / (to - from);
        const int first = lesser(static_cast<int>(from), texels - 1);
        const int last = greater(static_cast<int>(to - 1e-9), first);
        return {first, last, static_cast<float>((lesser<double>(first + 1, to) - from) * share),
                static_cast<float>((to - last) * share), static_cast<float>(share)};
    }

    static std::uint8_t level(float value) { return static_cast<std::uint8_t>(lesser(value + 0.5F, 255.0F)); }

    static std::uint8_t mean_alpha(ImageView source, const Footprint& columns, const Footprint& rows) {
        const std::ptrdiff_t step = bytes_per_pixel(source.format);
        float sum = 0;
        for (int y = rows.first; y <= rows.last; ++y) {
            const float row_weight = rows.weight(y);
            const std::uint8_t* const alphas = source.row(y) + (step - 1);
            for (int x = columns.first; x <= columns.last; ++x)
                sum += row_weight * columns.weight(x) * static_cast<float>(alphas[x * step]);
        }
        return level(sum);
    }

    static Colour mean(ImageView source, const Footprint& columns, const Footprint& rows, bool premultiply) {
        float sums[4] = {};
        for (int y = rows.first; y <= rows.last; ++y) {
            const float row_weight = rows.weight(y);
            for (int x = columns.first; x <= columns.last; ++x) {
                const Colour texel = load_texel(source.at(x, y), source.format);
                const float weight = row_weight * columns.weight(x);
                const float alpha = weight * static_cast<float>(texel.a);
                const float colour_weight = is_premultiplied(source.format) ? weight * 255 : alpha;
                sums[0] += colour_weight * static_cast<float>(texel.r);
                sums[1] += colour_weight * static_cast<float>(texel.g);
                sums[2] += colour_weight * static_cast<float>(texel.b);
                sums[3] += alpha;
            }
        }
        if (sums[3] < 0.5F) return {0, 0, 0, 0};
        const float to_level = 1 / (premultiply ? 255 : sums[3]);
        return {level(sums[0] * to_level), level(sums[1] * to_level), level(sums[2] * to_level), level(sums[3])};
    }

    Vector<Footprint> columns_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

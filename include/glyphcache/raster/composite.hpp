// Draws a textured quad into pixels in memory, as a GPU would.
#pragma once

#include "../api/composite.hpp"
#include "blend.hpp"
#include "recipe.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// One axis of a quad: the pixels whose centres it covers, and where in the texture each of those lies.
class QuadAxis {
public:
    /// Two neighbouring texels, and the second one's share of 256.
    struct Sample {
        int first = 0;
        int second = 0;
        unsigned share = 0;
    };

    GLYPHCACHE_NOINLINE QuadAxis(float from, float to, float source_from, float source_to, int clip_start,
                                 int clip_end) {
        if (!is_finite(from) || !is_finite(to) || !is_finite(source_from) || !is_finite(source_to)) return;
        // A centre on the quad's left or top edge is inside, and one on its right or bottom edge is its neighbour's.
        const auto pixel_from = [&](float edge) {
            return ceil_to_int(clamped(edge - 0.5F, static_cast<float>(clip_start), static_cast<float>(clip_end)));
        };
        start_ = pixel_from(lesser(from, to));
        count_ = pixel_from(greater(from, to)) - start_;
        if (count_ == 0) return;
        step_ = (double{source_to} - double{source_from}) / (double{to} - double{from});
        first_texel_ = double{source_from} + (start_ + 0.5 - double{from}) * step_ - 0.5;
    }

    [[nodiscard]] int start() const { return start_; }
    [[nodiscard]] int count() const { return count_; }

    /// The texel of the first pixel, if each next pixel lies on the next texel; otherwise negative.
    [[nodiscard]] int one_to_one(int texels) const {
        constexpr double tolerance = pixel_tolerance / 2;
        if (first_texel_ < -tolerance || first_texel_ + count_ > texels + tolerance) return -1;
        const auto whole = static_cast<int>(first_texel_ + tolerance);
        return std::fabs(first_texel_ - whole) + std::fabs(step_ - 1) * (count_ - 1) < tolerance ? whole : -1;
    }

    /// For the pixel `index` after the first. The texture's edge repeats beyond it.
    [[nodiscard]] GLYPHCACHE_NOINLINE Sample sample(int index, int texels, Filter filter) const {
        const double position = clamped<double>(first_texel_ + index * step_, 0, texels - 1);
        const std::int64_t fixed = (static_cast<std::int64_t>(position * 512) + 1) / 2;
        if (filter == Filter::nearest) return {static_cast<int>((fixed + 128) >> 8), 0, 0};
        const auto first = static_cast<int>(fixed >> 8);
        return {first, lesser(first + 1, texels - 1), static_cast<unsigned>(fixed & 255)};
    }

private:
    int start_ = 0;
    int count_ = 0;
    double first_texel_ = 0; // whole at a texel's centre
    double step_ = 0;
};

/// Filters a piece of a row at a time, in the texture's own format, and blends that.
inline void blend_filtered(MutableImageView target, ImageView texture, const QuadAxis& across, const QuadAxis& down,
                           Colour colour, Filter filter) {
    constexpr int piece = 64;
    QuadAxis::Sample columns[piece];
    std::uint8_t filtered[piece * 4];
    const std::ptrdiff_t channels = bytes_per_pixel(texture.format);
    for (int left = 0; left < target.width; left += piece) {
        const int width = lesser(piece, target.width - left);
        for (int x = 0; x < width; ++x) columns[x] = across.sample(left + x, texture.width, filter);
        for (int y = 0; y < target.height; ++y) {
            const QuadAxis::Sample rows = down.sample(y, texture.height, filter);
            const std::uint8_t* const upper = texture.row(rows.first);
            const std::uint8_t* const lower = texture.row(rows.second);
            for (int x = 0; x < width; ++x) {
                const QuadAxis::Sample column = columns[x];
                for (std::ptrdiff_t i = 0; i < channels; ++i) {
                    const auto along = [&](const std::uint8_t* row) {
                        return row[column.first * channels + i] * (256 - column.share) +
                               row[column.second * channels + i] * column.share;
                    };
                    const unsigned sum = along(upper) * (256 - rows.share) + along(lower) * rows.share;
                    filtered[x * channels + i] = static_cast<std::uint8_t>((sum + 0x8000) >> 16);
                }
            }
            blend(target.part({left, y, width, 1}), {filtered, width, 1, sizeof filtered, texture.format}, colour);
        }
    }
}

/// Any quad. `clip` is not empty, and lies inside the target.
GLYPHCACHE_NOINLINE inline void composite_sampled(MutableImageView target, const Box& destination,
                                                  const ImageView& texture, const Box& source, Colour colour, Rect clip,
                                                  Filter filter) {
    const QuadAxis across(destination.left, destination.right, source.left, source.right, clip.x, clip.right());
    const QuadAxis down(destination.top, destination.bottom, source.top, source.bottom, clip.y, clip.bottom());
    if (across.count() == 0 || down.count() == 0) return;
    target = target.part({across.start(), down.start(), across.count(), down.count()});
    const Rect texels{across.one_to_one(texture.width), down.one_to_one(texture.height), target.width, target.height};
    if (texels.x >= 0 && texels.y >= 0)
        blend(target, texture.part(texels), colour);
    else
        blend_filtered(target, texture, across, down, colour, filter);
}

/// The box in whole pixels, if it is that and lies inside `bounds`; otherwise empty.
GLYPHCACHE_INLINE Rect whole_within(const Box& box, const Rect& bounds) {
    const Box outer = to_box(bounds);
    int sides[4];
    Floats::of(box.left, box.top, box.right, box.bottom)
        .finite_or_zero()
        .at_least(Floats::of(outer.left, outer.top, outer.left, outer.top))
        .at_most(Floats::of(outer.right, outer.bottom, outer.right, outer.bottom))
        .store_whole(sides);
    float exact[4];
    for (int i = 0; i < 4; ++i) exact[i] = static_cast<float>(sides[i]);
    if (!same_bytes(exact, &box, sizeof box)) return {};
    return {sides[0], sides[1], sides[2] - sides[0], sides[3] - sides[1]};
}

inline constexpr int pixel_reach = 1 << 24; // as far as a float holds every whole number

GLYPHCACHE_INLINE Rect clip_within(const MutableImageView& target, const Rect& clip) {
    const auto end_of = [&](int start, int length, int pixels) {
        return static_cast<int>(
            clamped<std::int64_t>(std::int64_t{start} + length, 0, clamped(pixels, 0, pixel_reach)));
    };
    const int left = greater(clip.x, 0);
    const int top = greater(clip.y, 0);
    return {left, top, end_of(clip.x, clip.width, target.width) - left,
            end_of(clip.y, clip.height, target.height) - top};
}

/// Does the work of the public `composite`.
GLYPHCACHE_INLINE void composite_quad(const MutableImageView& target, const Box& destination, const ImageView& texture,
                                      const Box& source, Colour colour, const Rect& clip, Filter filter) {
    const Rect bounds = clip_within(target, clip);
    if (bounds.empty() || texture.empty()) return;
    colour = swap_red_and_blue(colour, is_bgra(target.format));

    // A glyph is small enough for the general way's setting up to matter.
    const Rect pixels = whole_within(destination, bounds);
    const Rect texels =
        whole_within(source, {0, 0, lesser(texture.width, pixel_reach), lesser(texture.height, pixel_reach)});
    if (!pixels.empty() && pixels.size() == texels.size())
        blend(target.part(pixels), texture.part(texels), colour);
    else
        composite_sampled(target, destination, texture, source, colour, bounds, filter);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// A separable Gaussian blur in fixed point. Samples and weights are 16 bits wide and kept in pairs, because one
// instruction multiplies and adds two neighbours.
#pragma once

#include "lanes.hpp"
#include "recipe.hpp"
#include "texel.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A weighted sum of pairs of samples that lie `stride` apart. Each pair has its first member in the low half.
struct PairedTaps {
    const std::uint32_t* samples = nullptr;
    std::size_t stride = 0;
    const std::uint32_t* weights = nullptr;
    std::size_t count = 0;
};

/// The kernels make this many sums at a time: of one row, or half as many of each of two.
inline constexpr std::size_t blur_block = 16;
inline constexpr std::size_t half_blur_block = blur_block / 2;

// Weights sum to 1 << 15. The first pass keeps 7 bits below a level, and the second rounds them away.
inline constexpr int blur_weight_bits = 15;
inline constexpr int blur_first_shift = 8;
inline constexpr int blur_second_shift = 2 * blur_weight_bits - blur_first_shift;

inline std::uint32_t weigh_scalar(const PairedTaps& taps, std::size_t x, int shift) {
    std::uint32_t sum = 1U << (shift - 1);
    for (std::size_t i = 0; i < taps.count; ++i) {
        const std::uint32_t pair = taps.samples[x + i * taps.stride];
        sum += (pair & 0xFFFFU) * (taps.weights[i] & 0xFFFFU) + (pair >> 16) * (taps.weights[i] >> 16);
    }
    return sum >> shift;
}

inline void pair_levels_scalar(const std::uint8_t* firsts, const std::uint8_t* seconds, std::size_t count,
                               std::uint32_t* pairs) {
    for (std::size_t x = 0; x < count; ++x) pairs[x] = firsts[x] | std::uint32_t{seconds[x]} << 16;
}

/// Half a block of sums, each paired with that of the samples `next_row` further on.
inline void blur_into_pairs_scalar(const PairedTaps& taps, std::size_t next_row, std::uint32_t* pairs) {
    for (std::size_t x = 0; x < half_blur_block; ++x)
        pairs[x] = weigh_scalar(taps, x, blur_first_shift) | weigh_scalar(taps, x + next_row, blur_first_shift) << 16;
}

/// `width` is in whole blocks.
inline void blur_into_levels_scalar(const PairedTaps& taps, std::size_t width, std::uint8_t* levels) {
    for (std::size_t x = 0; x < width; ++x)
        levels[x] = static_cast<std::uint8_t>(weigh_scalar(taps, x, blur_second_shift));
}

inline namespace GLYPHCACHE_ISA {

#ifdef GLYPHCACHE_LANES

struct BlurSums {
    lanes::Lanes a, b, c, d;
};

/// Of the half blocks at `x` and at `x + apart`.
template <int Shift> GLYPHCACHE_INLINE BlurSums weigh(const PairedTaps& taps, std::size_t x, std::size_t apart) {
    using namespace lanes;
    const Lanes half = splat32(1U << (Shift - 1));
    BlurSums sums{half, half, half, half};
    for (std::size_t i = 0; i < taps.count; ++i, x += taps.stride) {
        const Lanes weights = splat32(taps.weights[i]);
        const std::uint32_t* const at = taps.samples + x;
        sums = {add32(sums.a, multiply_pairs(load(at), weights)), add32(sums.b, multiply_pairs(load(at + 4), weights)),
                add32(sums.c, multiply_pairs(load(at + apart), weights)),
                add32(sums.d, multiply_pairs(load(at + apart + 4), weights))};
    }
    return {shift_right32<Shift>(settled(sums.a)), shift_right32<Shift>(settled(sums.b)),
            shift_right32<Shift>(settled(sums.c)), shift_right32<Shift>(settled(sums.d))};
}

inline void pair_levels(const std::uint8_t* firsts, const std::uint8_t* seconds, std::size_t count,
                        std::uint32_t* pairs) {
    using namespace lanes;
    if (count < 8) return pair_levels_scalar(firsts, seconds, count, pairs);
    for (std::size_t next = 0; next < count; next += 8) {
        const std::size_t x = lesser(next, count - 8);
        const Lanes first = zip_low8(load_half(firsts + x), zero());
        const Lanes second = zip_low8(load_half(seconds + x), zero());
        store(pairs + x, zip_low16(first, second));
        store(pairs + x + 4, zip_high16(first, second));
    }
}

inline void blur_into_pairs(PairedTaps taps, std::size_t next_row, std::uint32_t* pairs) {
    using namespace lanes;
    const BlurSums sums = weigh<blur_first_shift>(taps, 0, next_row);
    store(pairs, either(sums.a, shift_left32<16>(sums.c)));
    store(pairs + 4, either(sums.b, shift_left32<16>(sums.d)));
}

inline void blur_into_levels(PairedTaps taps, std::size_t width, std::uint8_t* levels) {
    using namespace lanes;
    for (std::size_t x = 0; x < width; x += blur_block) {
        const BlurSums sums = weigh<blur_second_shift>(taps, x, half_blur_block);
        store(levels + x, narrow16(narrow32(sums.a, sums.b), narrow32(sums.c, sums.d)));
    }
}

#else

inline void pair_levels(const std::uint8_t* firsts, const std::uint8_t* seconds, std::size_t count,
                        std::uint32_t* pairs) {
    pair_levels_scalar(firsts, seconds, count, pairs);
}
inline void blur_into_pairs(PairedTaps taps, std::size_t next_row, std::uint32_t* pairs) {
    blur_into_pairs_scalar(taps, next_row, pairs);
}
inline void blur_into_levels(PairedTaps taps, std::size_t width, std::uint8_t* levels) {
    blur_into_levels_scalar(taps, width, levels);
}

#endif

} // namespace GLYPHCACHE_ISA

/// The Gaussian sampled at whole pixels, in weights that are symmetric and sum to exactly one.
class GaussianKernel {
public:
    explicit GaussianKernel(const Allocator& allocator) : pairs_(allocator) {}

    void set_sigma(float sigma) {
        if (sigma != sigma_) compute(sigma);
    }

    /// Wider than the padding, since the tails that are too faint to draw still add up to a level inside large ink.
    [[nodiscard]] int radius() const { return radius_; }

    /// The weights at `offset` from the centre and the next, then the two after those, and so on. `offset` may be one
    /// before the first weight, and the last pair may end one after the last.
    [[nodiscard]] const std::uint32_t* pairs_from(int offset) const { return pairs_.data() + place_of(offset); }

private:
    [[nodiscard]] std::size_t place_of(int offset) const {
        const int index = offset + radius_ + 1;
        return static_cast<std::size_t>((index & 1) * (radius_ + 1)) + static_cast<std::size_t>(index >> 1);
    }

    GLYPHCACHE_COLD void compute(float sigma) {
        sigma_ = sigma;
        radius_ = greater(ceil_to_int(3.6F * sigma - 0.5F), blur_padding(sigma));
        const double falloff = -0.5 / static_cast<double>(sigma * sigma);
        double total = 1;
        for (int i = 1; i <= radius_; ++i) total += 2 * std::exp(falloff * i * i);

        // Rounding the running sum, and not each weight, keeps the errors from adding up.
        pairs_.assign(2 * static_cast<std::size_t>(radius_ + 1), 0);
        double tail = 0;
        std::uint32_t given = 0;
        for (int i = radius_; i >= 0; --i) {
            tail += std::exp(falloff * i * i) / total * (1 << blur_weight_bits);
            const auto rounded = static_cast<std::uint32_t>(std::lround(tail));
            const std::uint32_t weight = i == 0 ? (1U << blur_weight_bits) - 2 * given : rounded - given;
            given = rounded;
            set_weight(i, weight);
            set_weight(-i, weight);
        }
    }

    GLYPHCACHE_COLD void set_weight(int offset, std::uint32_t weight) {
        pairs_[place_of(offset)] |= weight;
        pairs_[place_of(offset - 1)] |= weight << 16;
    }

    Vector<std::uint32_t> pairs_;
    float sigma_ = 0;
    int radius_ = 0;
};

class Blur {
public:
    explicit Blur(const Allocator& allocator)
        : kernel_(allocator), two_rows_(allocator), row_pairs_(allocator), result_(allocator) {}

    /// A mask or a premultiplied picture, blurred and larger by blur_padding(sigma) on each side; valid until the next
    /// call.
    GLYPHCACHE_NOINLINE ImageView apply(ImageView source, float sigma) {
        const int padding = blur_padding(sigma);
        if (padding == 0) return source;
        kernel_.set_sigma(sigma);
        const MutableImageView result =
            result_.reset({source.width + 2 * padding, source.height + 2 * padding}, source.format);
        const std::size_t width = (result.row_bytes() + blur_block - 1) / blur_block * blur_block;
        blur_across(source, padding, width);

        // Strips keep the rows that a wide kernel reads in the processor's cache. They go from right to left, because a
        // row's last block runs into the start of the next row.
        constexpr std::size_t strip = 8 * blur_block;
        for (std::size_t strips = (width + strip - 1) / strip; strips > 0; --strips) {
            const std::size_t left = (strips - 1) * strip;
            for (int y = 0; y < result.height; ++y) {
                PairedTaps taps = taps_down(y - padding, source.height, width);
                taps.samples += left;
                blur_into_levels(taps, lesser(width - left, strip), result.row(y) + left);
            }
        }
        return result;
    }

private:
    /// For a result level with row `centre` of the source. Rows outside the source are empty, and are left out.
    [[nodiscard]] PairedTaps taps_down(int centre, int height, std::size_t width) const {
        const int first = greater(centre - kernel_.radius(), 0) / 2;
        const int count = lesser(centre + kernel_.radius(), height - 1) / 2 - first + 1;
        return {row_pairs_.data() + static_cast<std::size_t>(first) * width, width,
                kernel_.pairs_from(2 * first - centre), static_cast<std::size_t>(count)};
    }

    /// Fills row_pairs_ with the rows blurred along their length: rows 0 and 1 paired, then 2 and 3, and so on.
    void blur_across(ImageView source, int padding, std::size_t width) {
        const auto radius = static_cast<std::size_t>(kernel_.radius());
        const auto channels = static_cast<std::size_t>(bytes_per_pixel(source.format));
        const std::size_t stride = 2 * channels;
        const std::size_t row_length = width + (radius + 1) * stride;
        zero_fill(two_rows_, 2 * row_length);
        row_pairs_.resize_unwritten(width * static_cast<std::size_t>((source.height + 1) / 2));

        // Taps that fall wholly in the empty margins are left out. These two are for the first half block.
        const std::size_t ink = (static_cast<std::size_t>(padding) + radius - 1) * channels;
        const std::size_t ink_length = source.row_bytes() + channels;
        const auto taps_in_a_step = static_cast<std::ptrdiff_t>(half_blur_block / stride);
        const auto first_tap = static_cast<std::ptrdiff_t>((ink + stride) / stride) - taps_in_a_step;
        const auto end_tap = static_cast<std::ptrdiff_t>((ink + ink_length + stride - 1) / stride);
        const auto all_taps = static_cast<std::ptrdiff_t>(radius + 1);
        const std::uint32_t* const weights = kernel_.pairs_from(-kernel_.radius());

        std::uint32_t* const upper = two_rows_.data();
        std::uint32_t* const lower = upper + row_length;
        std::uint32_t* out = row_pairs_.data();
        for (int y = 0; y < source.height; y += 2) {
            pair_along(source.row(y), source.row_bytes(), channels, upper + ink);
            if (y + 1 < source.height)
                pair_along(source.row(y + 1), source.row_bytes(), channels, lower + ink);
            else
                std::memset(lower + ink, 0, ink_length * sizeof *lower);
            std::ptrdiff_t passed = 0;
            for (std::size_t x = 0; x < width; x += half_blur_block, out += half_blur_block, passed += taps_in_a_step) {
                const auto first = static_cast<std::size_t>(clamped<std::ptrdiff_t>(first_tap - passed, 0, all_taps));
                const auto end = static_cast<std::size_t>(clamped<std::ptrdiff_t>(end_tap - passed, 0, all_taps));
                blur_into_pairs({upper + x + first * stride, stride, weights + first, end - first}, row_length, out);
            }
        }
    }

    /// Pairs each level with that of the next pixel, beginning with the empty pixel before the row.
    static void pair_along(const std::uint8_t* levels, std::size_t count, std::size_t channels, std::uint32_t* pairs) {
        for (std::size_t x = 0; x < channels; ++x) {
            pairs[x] = std::uint32_t{levels[x]} << 16;
            pairs[count + x] = levels[count - channels + x];
        }
        pair_levels(levels, levels + channels, count - channels, pairs + channels);
    }

    GaussianKernel kernel_;
    Vector<std::uint32_t> two_rows_;
    Vector<std::uint32_t> row_pairs_;
    Canvas result_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

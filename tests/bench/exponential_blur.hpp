// The baseline of the blur benchmarks: a first-order exponential filter in integers, run forward and back, twice on
// each axis. It only approximates a Gaussian, but its time does not depend on sigma.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace test {

/// One run along `count` pixels that lie `step` apart. `rate` is the share of 65536 that each pixel has in its result.
inline void exponential_run(std::uint8_t* pixel, int count, std::ptrdiff_t step, int rate) {
    constexpr int extra_bits = 7;
    int level = 0;
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        level += (rate * ((pixel[i * step] << extra_bits) - level)) >> 16;
        pixel[i * step] = static_cast<std::uint8_t>(level >> extra_bits);
    }
}

/// Blurs a mask in place. It must already have its padding.
inline void exponential_blur(std::uint8_t* pixels, int width, int height, std::ptrdiff_t pitch, float sigma) {
    // A run that keeps the share k of the last result has the variance k / (1 - k)^2, and four make sigma squared.
    const float variance = sigma * sigma / 4;
    const int rate = static_cast<int>(65536 * (std::sqrt(1 + 4 * variance) - 1) / (2 * variance));
    for (int round = 0; round < 2; ++round) {
        for (int y = 0; y < height; ++y) {
            exponential_run(pixels + y * pitch, width, 1, rate);
            exponential_run(pixels + y * pitch + width - 1, width, -1, rate);
        }
        for (int x = 0; x < width; ++x) {
            exponential_run(pixels + x, height, pitch, rate);
            exponential_run(pixels + (height - 1) * pitch + x, height, -pitch, rate);
        }
    }
}

} // namespace test

// The shapes of bars, which no font holds: a solid one, and a wave.
#pragma once

#include "../api/path.hpp"
#include "../api/source.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A bar's shape as one number, which a key holds in place of a glyph. For a solid bar that is its length in pixels.
/// A wave's length, period, height and phase are multiples of its stroke's thickness.
class BarShape {
public:
    static constexpr int wave_period = 6;
    static constexpr int wave_height = 3;

    explicit BarShape(GlyphId code) : code_(code) {}
    /// A wave that begins `phase` into a period.
    static BarShape wave(int length, int phase) {
        return BarShape(wavy | static_cast<GlyphId>(phase) << phase_shift | static_cast<GlyphId>(length));
    }

    [[nodiscard]] int code() const { return static_cast<int>(code_); }

    [[nodiscard]] Box box(float thickness) const {
        if (code_ < wavy) return {0, 0, static_cast<float>(code_), thickness};
        return {0, 0, static_cast<float>(wave_length()) * thickness, wave_height * thickness};
    }

    GLYPHCACHE_COLD void add_to(Path& path, float thickness) const {
        if (code_ < wavy) return path.add_rectangle(box(thickness));
        const int last = wave_length() * samples;
        path.move_to(on_wave(0, -1, thickness));
        for (int step = 1; step <= 2 * last + 1; ++step)
            path.line_to(on_wave(lesser(step, 2 * last + 1 - step), step <= last ? -1 : 1, thickness));
    }

private:
    static constexpr GlyphId wavy = 1U << 20;
    static constexpr unsigned phase_shift = 16;
    static constexpr int samples = 8; // to a thickness

    [[nodiscard]] int wave_length() const { return static_cast<int>(code_ % (1U << phase_shift)); }

    /// A point on the stroke's upper edge (-1) or its lower (1). If the stroke is one pixel thick, each crest lies in
    /// the middle of a pixel.
    [[nodiscard]] Point on_wave(int sample, float edge, float thickness) const {
        constexpr float radians = 6.2831853F / wave_period;
        const int start = static_cast<int>((code_ - wavy) >> phase_shift) * samples;
        const float angle = (static_cast<float>((start + sample) % (wave_period * samples)) / samples - 0.5F) * radians;
        const float height = std::cos(angle);
        // A sloping stroke is taller than it is thick.
        const float half = std::sqrt(1 + radians * radians * (1 - height * height)) / 2;
        return {static_cast<float>(sample) / samples * thickness, (1.5F - height + edge * half) * thickness};
    }

    GlyphId code_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

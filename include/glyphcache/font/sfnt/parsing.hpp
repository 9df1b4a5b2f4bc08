// What the readers of all tables share: faults, the work budget of a glyph, and a search.
#pragma once

#include "../../core/reader.hpp"
#include "../source.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// Null, or what is wrong, in words. It becomes an Error only at the top, which keeps the readers small.
using Fault = const char*;

/// What is left for one glyph, with all its components and layers.
class Budget {
public:
    static constexpr Fault no_steps = "it takes more work than limits::glyph_steps allows";
    static constexpr Fault no_points = "it has more points than limits::glyph_points allows";

    [[nodiscard]] bool spend_steps(std::size_t count) { return spend(steps_, count); }
    [[nodiscard]] bool spend_points(std::size_t count) { return spend(points_, count); }

private:
    static bool spend(std::size_t& left, std::size_t count) {
        if (count > left) return false;
        left -= count;
        return true;
    }

    std::size_t steps_ = limits::glyph_steps;
    std::size_t points_ = limits::glyph_points;
};

/// x' = xx x + xy y + dx, and y' = yx x + yy y + dy. The members are in the order in which fonts store them.
struct Matrix {
    float xx = 1;
    float yx = 0;
    float xy = 0;
    float yy = 1;
    float dx = 0;
    float dy = 0;

    /// False if a point ends beyond limits::coordinate.
    [[nodiscard]] GLYPHCACHE_NOINLINE bool apply(View<Point> points) const {
        for (Point& point : points) {
            point = {xx * point.x + xy * point.y + dx, yx * point.x + yy * point.y + dy};
            if (!(point.x * point.x + point.y * point.y <= limits::coordinate * limits::coordinate)) return false;
        }
        return true;
    }
    static constexpr Fault too_far = "its transform takes it beyond limits::coordinate";
};

/// Among `count` records of `stride` bytes, sorted by the key of `key_bytes` that begins each, the last whose key
/// is not above `key`. Empty if there is none.
GLYPHCACHE_NOINLINE inline Reader last_record_up_to(std::uint32_t key, int key_bytes, Reader records,
                                                    std::uint32_t count, std::uint32_t stride) {
    std::size_t low = 0;
    std::size_t high = lesser<std::size_t>(count, records.size() / stride);
    while (low < high) {
        const std::size_t middle = low + (high - low) / 2;
        const std::uint8_t* record = records.bytes().data() + middle * stride;
        std::uint32_t found = 0;
        for (int i = 0; i < key_bytes; ++i) found = found << 8 | record[i];
        if (found <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low == 0 ? Reader() : records.part((low - 1) * stride, stride);
}

/// The record that begins with the 16-bit `glyph`; empty if there is none.
inline Reader record_of(GlyphId glyph, Reader records, std::uint32_t count, std::uint32_t stride) {
    const Reader record = last_record_up_to(glyph, 2, records, count, stride);
    return record.u16(0) == glyph ? record : Reader();
}

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

// What the readers of all tables share: faults, the work budget of a glyph, and a search.
#pragma once

#include "../../api/source.hpp"
#include "../../core/reader.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// Null, or what is wrong, in words. It becomes an Error only at the top, which keeps the readers small.
using Fault = const char*;

/// What is left for one glyph, with all its components and layers. It depends on the size of the file, because
/// components and subroutines let a few bytes ask for any amount of work. A step is about one byte of a charstring.
class Budget {
public:
    static constexpr Fault no_steps = "it takes more work than limits::glyph_steps and the size of the file allow";
    static constexpr Fault no_points = "it has more points than limits::glyph_points and the size of the file allow";

    Budget() = default;
    explicit Budget(std::size_t file_bytes)
        : steps_(lesser(limits::glyph_steps, limits::small_file_steps + file_bytes / 2)),
          points_(lesser(limits::glyph_points, limits::small_file_points + file_bytes / 16)) {}

    [[nodiscard]] bool spend_steps(std::size_t count) { return spend(steps_, count); }
    [[nodiscard]] bool spend_points(std::size_t count) { return spend(points_, count); }

private:
    static bool spend(std::size_t& left, std::size_t count) {
        if (count > left) return false;
        left -= count;
        return true;
    }

    std::size_t steps_ = 0;
    std::size_t points_ = 0;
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
        const Matrix m = *this; // or each store to a point would mean loading it anew
        for (Point& point : points) {
            point = {m.xx * point.x + m.xy * point.y + m.dx, m.yx * point.x + m.yy * point.y + m.dy};
            if (!(point.x * point.x + point.y * point.y <= limits::coordinate * limits::coordinate)) return false;
        }
        return true;
    }
    static constexpr Fault too_far = "its transform takes it beyond limits::coordinate";
};

/// Among `count` records of `stride` bytes, sorted by the key of 2 to 4 bytes that begins each, the last whose key
/// is not above `key`. Empty if there is none.
GLYPHCACHE_NOINLINE inline Reader last_record_up_to(std::uint32_t key, int key_bytes, Reader records,
                                                    std::uint32_t count, std::uint32_t stride) {
    const auto is_up_to_key = [&](const std::uint8_t* record) {
        std::uint32_t found = std::uint32_t{record[0]} << 8 | record[1];
        if (key_bytes > 2) found = found << 8 | record[2];
        if (key_bytes > 3) found = found << 8 | record[3];
        return found <= key;
    };
    std::size_t left = lesser<std::size_t>(count, records.size() / stride);
    if (left == 0) return {};
    const std::uint8_t* low = records.bytes().data();
    for (; left > 1; left -= left / 2) {
        const std::uint8_t* const middle = low + left / 2 * stride;
        low = is_up_to_key(middle) ? middle : low;
    }
    return is_up_to_key(low) ? Reader({low, stride}) : Reader();
}

/// The record that begins with the 16-bit `glyph`; empty if there is none.
inline Reader record_of(GlyphId glyph, Reader records, std::uint32_t count, std::uint32_t stride) {
    const Reader record = last_record_up_to(glyph, 2, records, count, stride);
    return record.u16(0) == glyph ? record : Reader();
}

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

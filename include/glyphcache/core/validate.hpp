// Refuses a number that is out of range, by name.
#pragma once

#include "../api/codepoint_range.hpp"
#include "../api/detail/maths.hpp"
#include "../api/detail/utf.hpp"
#include "../api/limits.hpp"
#include "../api/result.hpp"

#include <initializer_list>

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline Error out_of_range(const char* what, double value, double low, double high,
                                                              bool finite) {
    const bool past_limit = finite && (value > high || low < 0);
    return {past_limit ? Errc::limit_exceeded : Errc::invalid_value,
            "%s is %g, and must be from %g to %g",
            what,
            value,
            low,
            high};
}

struct Bounded {
    const char* what;
    float value;
    float low;
    float high;
};

GLYPHCACHE_NOINLINE inline Result<void> validate_numbers(std::initializer_list<Bounded> numbers) {
    for (const Bounded& n : numbers) {
        if (!within(n.value, n.low, n.high))
            return out_of_range(n.what, static_cast<double>(n.value), static_cast<double>(n.low),
                                static_cast<double>(n.high), is_finite(n.value));
    }
    return {};
}

constexpr Bounded as_size(float size) { return {"the size", size, limits::smallest_text_size, limits::text_size}; }
constexpr Bounded as_coordinate(const char* what, float value) {
    return {what, value, -limits::coordinate, limits::coordinate};
}

/// Whether it is from +0 to `high`. This and is_coordinate compare bits, so NaN fails under any compiler option.
inline bool is_up_to(float value, float high) {
    return bit_cast<std::uint32_t>(value) <= bit_cast<std::uint32_t>(high);
}
/// Whether as_coordinate() would pass.
inline bool is_coordinate(float value) {
    return bit_cast<std::uint32_t>(value) << 1 <= bit_cast<std::uint32_t>(limits::coordinate) << 1;
}

inline Result<void> validate_size(float size) { return validate_numbers({as_size(size)}); }

inline Result<void> validate_scale(float scale) {
    return validate_numbers({{"the display scale", scale, limits::smallest_scale, limits::largest_scale}});
}

inline Result<void> validate_count(const char* what, int value, int low, int high) {
    if (value < low || value > high) return out_of_range(what, value, low, high, true);
    return {};
}

inline Result<void> validate_range(CodepointRange range) {
    if (range.first <= range.last && range.last <= last_codepoint) return {};
    return Error(Errc::invalid_value, "U+%04X to U+%04X is no range of codepoints", static_cast<unsigned>(range.first),
                 static_cast<unsigned>(range.last));
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

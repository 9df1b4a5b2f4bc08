// Small arithmetic, under names that the min and max macros of windows.h leave alone.
#pragma once

#include <cstdint>
#include <cstring>

namespace glyphcache {
inline namespace v0 {
namespace detail {

template <class T> constexpr T lesser(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T greater(T a, T b) { return a < b ? b : a; }
template <class T> constexpr T clamped(T value, T low, T high) { return lesser(greater(value, low), high); }

template <class T> constexpr T magnitude(T value) { return greater(value, -value); }

template <class To, class From> To bit_cast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
}

/// For types without padding. Unlike ==, it finds a NaN equal to itself, which is what a key needs.
inline bool same_bytes(const void* a, const void* b, std::size_t size) { return std::memcmp(a, b, size) == 0; }

/// Reads the bits, because games are often built with -ffast-math, under which std::isfinite is always true.
inline bool is_finite(float value) { return (bit_cast<std::uint32_t>(value) & 0x7F800000U) != 0x7F800000U; }

/// False for NaN.
inline bool within(float value, float low, float high) { return is_finite(value) && value >= low && value <= high; }

/// These three need a value that an int can hold. Plain SSE2 has no instruction for std::floor.
inline int floor_to_int(float value) {
    const int whole = static_cast<int>(value);
    return whole - static_cast<int>(static_cast<float>(whole) > value);
}
inline int ceil_to_int(float value) { return -floor_to_int(-value); }
inline int round_to_int(float value) { return floor_to_int(value + 0.5F); }

/// Rounds a position to the nearest whole number, whatever the processor's rounding mode. A half goes up, and so does
/// what falls short of a half only by the error of a sum. It must fit 64 bits.
inline constexpr double snap_offset = 0.5 + 1.0 / (1 << 26);
inline std::int64_t floor_to_int64(double value) {
    const auto whole = static_cast<std::int64_t>(value);
    return whole > 0 || static_cast<double>(whole) <= value ? whole : whole - 1;
}
inline std::int64_t snapped(double position) { return floor_to_int64(position + snap_offset); }

/// a * b / 255, rounded to the nearest, for a and b up to 255.
constexpr std::uint8_t multiply_bytes(unsigned a, unsigned b) {
    const unsigned product = a * b + 128;
    return static_cast<std::uint8_t>((product + (product >> 8)) >> 8);
}

/// The position of the lowest set bit of a value that is not 0.
inline unsigned lowest_bit(std::uint64_t bits) {
#if defined(__GNUC__) || defined(__clang__)
    return static_cast<unsigned>(__builtin_ctzll(bits));
#else
    unsigned position = 0;
    while ((bits >> position & 1) == 0) ++position;
    return position;
#endif
}

/// Spreads the bits of a key over all 32 of a hash (Fibonacci hashing, after a fold).
constexpr std::uint32_t hash_bits(std::uint64_t key) {
    return static_cast<std::uint32_t>(((key ^ (key >> 29)) * 0x9E3779B97F4A7C15ULL) >> 32);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

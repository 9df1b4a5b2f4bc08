// The handles by which users name what the registry owns.
#pragma once

#include <cstdint>

namespace glyphcache {
inline namespace v0 {
namespace detail {
class Registry;
} // namespace detail

/// One font, at all sizes. It is cheap to copy and never dangles: once the font is unloaded, calls given the handle
/// fail with Errc::stale_font, as they do for an empty handle or one from another cache.
class Font {
public:
    constexpr Font() = default;

    friend constexpr bool operator==(Font a, Font b) { return a.index_ == b.index_ && a.generation_ == b.generation_; }
    friend constexpr bool operator!=(Font a, Font b) { return !(a == b); }

private:
    friend class detail::Registry;
    constexpr Font(std::uint32_t index, std::uint32_t generation) : index_(index), generation_(generation) {}

    std::uint32_t index_ = 0;
    std::uint32_t generation_ = 0;
};

/// A shaper that Fonts::add_shaper has taken.
enum class ShaperId : std::uint8_t { none = 0 };

} // namespace v0
} // namespace glyphcache

// Choices that fit a fallback to the font that it serves.
#pragma once

#include "codepoint_range.hpp"
#include "detail/options.hpp"
#include "geometry.hpp"
#include "limits.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

struct FallbackValues {
    float scale = 1;
    Point shift;
    bool first = false;
    bool raises_line = false;
    std::size_t range_count = 0; ///< past the limit if too many were named
    CodepointRange ranges[limits::fallback_ranges];
};

} // namespace detail

/// They hold for that one font in that one place: not for its own fallbacks, nor where a style names it.
class FallbackOptions : public detail::Options<FallbackOptions, detail::FallbackValues> {
public:
    /// Multiplies the size of its glyphs and advances.
    FallbackOptions& scale(float factor) { return set(values_.scale, factor); }
    /// Moves its glyphs right and down, in ems of the text. The advances stay.
    FallbackOptions& shift(Point ems) { return set(values_.shift, ems); }
    /// Adds to the characters that it may show, both ends included. With no range, it may show any.
    FallbackOptions& range(char32_t first, char32_t last) {
        const std::size_t at = values_.range_count++;
        return at < limits::fallback_ranges ? set(values_.ranges[at], CodepointRange{first, last}) : *this;
    }
    /// Asks it before the font that it serves.
    FallbackOptions& first(bool on = true) { return set(values_.first, on); }
    /// A line that shows one of its glyphs is at least as high as its own lines, above and below the baseline.
    FallbackOptions& raise_line(bool on = true) { return set(values_.raises_line, on); }
};

} // namespace v0
} // namespace glyphcache

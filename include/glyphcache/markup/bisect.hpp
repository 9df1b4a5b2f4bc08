// A binary search over indices.
#pragma once

#include <cstddef>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The first number below `count` for which `holds`, or else `count`. It must hold for all after one that does.
template <class TestFn> std::size_t first_that(std::size_t count, TestFn holds) {
    std::size_t low = 0;
    for (std::size_t high = count; low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (holds(middle))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

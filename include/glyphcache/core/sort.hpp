// A radix sort: linear in time, and far quicker to compile than std::sort.
#pragma once

#include "../api/detail/vector.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Ranked {
    std::uint32_t rank;
    std::uint32_t index;
};

/// Ascending and stable. `spare` is working memory.
GLYPHCACHE_NOINLINE inline void sort_by_rank(Vector<Ranked>& items, Vector<Ranked>& spare) {
    std::uint32_t used_bits = 0;
    for (const Ranked item : items) used_bits |= item.rank;
    spare.resize_unwritten(items.size());
    for (unsigned shift = 0; shift < 32 && used_bits >> shift != 0; shift += 8) {
        std::uint32_t starts[257] = {};
        for (const Ranked item : items) ++starts[(item.rank >> shift & 255) + 1];
        for (std::size_t digit = 1; digit < 256; ++digit) starts[digit] += starts[digit - 1];
        for (const Ranked item : items) spare[starts[item.rank >> shift & 255]++] = item;
        items.swap(spare);
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

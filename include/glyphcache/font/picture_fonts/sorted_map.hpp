// A table that is filled once and then searched. Unlike a hash table, no choice of keys in a font can make it slow.
#pragma once

#include "../../api/detail/vector.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// From keys of up to 42 bits to values of up to 22, other than 0.
class SortedMap {
public:
    explicit SortedMap(const Allocator& allocator) : entries_(allocator) {}

    void add(std::uint64_t key, std::size_t value) {
        GLYPHCACHE_ASSERT(key >> (64 - value_bits) == 0 && value != 0 && value >> value_bits == 0);
        entries_.push_back(key << value_bits | value);
    }

    /// Call it after the last add(). A radix sort, lowest byte first.
    GLYPHCACHE_COLD void sort() {
        Vector<std::uint64_t> sorted(entries_.allocator());
        sorted.resize_unwritten(entries_.size());
        for (unsigned shift = value_bits; shift < 64; shift += 8) {
            std::size_t starts[257] = {};
            for (const std::uint64_t entry : entries_) ++starts[(entry >> shift & 255) + 1];
            for (std::size_t digit = 1; digit < 256; ++digit) starts[digit] += starts[digit - 1];
            for (const std::uint64_t entry : entries_) sorted[starts[entry >> shift & 255]++] = entry;
            std::swap(entries_, sorted);
        }
    }

    /// The value first added for the key, or 0.
    [[nodiscard]] GLYPHCACHE_NOINLINE std::uint32_t find(std::uint64_t key) const {
        std::size_t low = 0;
        for (std::size_t high = entries_.size(); low < high;) {
            const std::size_t middle = low + (high - low) / 2;
            if (entries_[middle] >> value_bits < key)
                low = middle + 1;
            else
                high = middle;
        }
        if (low == entries_.size() || entries_[low] >> value_bits != key) return 0;
        return static_cast<std::uint32_t>(entries_[low] & ((1U << value_bits) - 1));
    }

private:
    static constexpr unsigned value_bits = 22;
    Vector<std::uint64_t> entries_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The deltas of `COLR`'s variable paints at one instance.
#pragma once

#include "../opentype/variation_store.hpp"
#include "colr_paints.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class InstancePaintDeltas final : public PaintDeltas {
public:
    GLYPHCACHE_COLD InstancePaintDeltas(Reader colr, Coordinates coordinates, const Allocator& allocator)
        : map_(long_linked_table(colr, 26)), items_(colr.u16(0) != 0 ? long_linked_table(colr, 30) : Reader()),
          store_(items_, coordinates, allocator) {}

    GLYPHCACHE_OPT_IN bool add(std::uint32_t first_index, View<float> values, Budget& budget) const override {
        constexpr std::uint32_t does_not_vary = 0xFFFFFFFF;
        if (first_index == does_not_vary) return true;
        for (std::uint32_t i = 0; i < values.size(); ++i) {
            const std::uint32_t index = delta_set_index(map_, first_index + i);
            const std::uint32_t regions = long_linked_table(items_, 8 + 4 * (index >> 16)).u16(4);
            if (!budget.spend_steps(1 + (index == does_not_vary ? 0 : regions))) return false;
            values[i] += store_.delta(index);
        }
        return true;
    }

private:
    Reader map_;
    Reader items_;
    VariationStore store_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

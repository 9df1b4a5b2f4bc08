// Caps how much one frame paints.
#pragma once

#include <cstddef>
#include <cstdint>

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct PaintCost {
    std::uint64_t pictures = 0;
    std::uint64_t texels = 0;

    void operator+=(PaintCost more) {
        pictures += more.pictures;
        texels += more.texels;
    }
};

/// A cap of 0 is none.
class Budget {
public:
    void cap_pictures(std::size_t pictures) { cap_.pictures = pictures; }
    void cap_texels(std::size_t texels) { cap_.texels = texels; }
    [[nodiscard]] bool is_capped() const { return (cap_.pictures | cap_.texels) != 0; }

    /// A frame's first cost is allowed however large, so that every text is whole in the end.
    [[nodiscard]] bool allows(PaintCost cost) const {
        if (spent_.pictures == 0 || cost.pictures == 0) return true;
        cost += spent_;
        return (cap_.pictures == 0 || cost.pictures <= cap_.pictures) &&
               (cap_.texels == 0 || cost.texels <= cap_.texels);
    }
    void spend(PaintCost cost) { spent_ += cost; }
    void end_frame() { spent_ = {}; }

private:
    PaintCost cap_;
    PaintCost spent_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

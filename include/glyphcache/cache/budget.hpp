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
    void cap_pictures(std::size_t pictures) { set_cap({pictures, cap_.texels}); }
    void cap_texels(std::size_t texels) { set_cap({cap_.pictures, texels}); }
    [[nodiscard]] bool is_capped() const { return (cap_.pictures | cap_.texels) != 0; }

    /// A frame's first cost is admitted however large, so that every text is whole in the end. After one refusal all
    /// are refused, so that a text fills in from its start.
    [[nodiscard]] bool admit(PaintCost cost) {
        if (spent_.pictures == 0 || cost.pictures == 0) return true;
        cost += spent_;
        has_refused_ |=
            (cap_.pictures != 0 && cost.pictures > cap_.pictures) || (cap_.texels != 0 && cost.texels > cap_.texels);
        return !has_refused_;
    }
    /// Whether a cost was refused in this frame. All later ones will be too, so their glyphs need not even be read.
    [[nodiscard]] bool has_refused() const { return has_refused_; }

    void spend(PaintCost cost) { spent_ += cost; }
    void end_frame() {
        spent_ = {};
        has_refused_ = false;
    }

private:
    void set_cap(PaintCost cap) {
        cap_ = cap;
        has_refused_ = false;
    }

    PaintCost cap_;
    PaintCost spent_;
    bool has_refused_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

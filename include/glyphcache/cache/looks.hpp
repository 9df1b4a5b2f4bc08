// Looks, and the small numbers that stand for them in keys.
#pragma once

#include "../api/detail/maths.hpp"
#include "../api/detail/vector.hpp"
#include "../api/glyph.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline constexpr float sigma_steps = 256; // to a device pixel
inline constexpr float spread_steps = 64;
inline constexpr float gamma_steps = 32; // to a doubling

/// All that shapes a picture beyond its glyph, size, phase and colour, in whole steps. It is compared and hashed as
/// bytes, so a new effect is a new member here and needs no bits in the key. All zero is the plain look.
struct Look {
    std::uint16_t sigma = 0;
    std::uint16_t spread = 0;
    std::int16_t gamma = 0; // the logarithm
    SpreadForm form;
    bool unsmoothed = false;

    [[nodiscard]] bool is_plain() const { return *this == Look(); }
    /// 0 for the plain look.
    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t words[sizeof(Look) / 8];
        std::memcpy(words, this, sizeof words);
        std::uint64_t hash = 0;
        for (const std::uint64_t word : words) hash = ((hash ^ hash >> 32) + word) * 0xC2B2AE3D27D4EB4FULL;
        return hash ^ hash >> 32;
    }
    friend bool operator==(const Look& a, const Look& b) { return same_bytes(&a, &b, sizeof a); }
};
static_assert(std::has_unique_object_representations_v<Look> && sizeof(Look) % 8 == 0);

/// 0 is the plain look.
using LookId = std::uint32_t;

/// Gives equal looks one id. To forget those that are no longer used: keep() each that is, and then sweep().
class Looks {
public:
    explicit Looks(const Allocator& allocator) : known_(allocator), cells_(allocator), unused_(allocator) {}

    [[nodiscard]] std::size_t count() const { return known_.size() - unused_.size(); }

    /// For a look that is not plain; 0 if it has no id.
    [[nodiscard]] LookId find(const Look& look) const { return cells_.empty() ? 0 : cells_[cell_of(look)]; }

    /// The look must not have an id yet.
    GLYPHCACHE_COLD LookId add(const Look& look) {
        if (unused_.empty()) {
            known_.push_back({});
            unused_.push_back(static_cast<LookId>(known_.size()));
            if (2 * known_.size() > cells_.size()) refile(greater<std::size_t>(16, 2 * cells_.size()));
        }
        const LookId id = unused_.back();
        unused_.pop_back();
        known_[id - 1] = {look, true, false};
        return cells_[cell_of(look)] = id;
    }

    /// Whether enough have been added since the last sweep to pay for one that visits so many `users`.
    [[nodiscard]] bool is_worth_sweeping(std::size_t users) const { return count() >= survivors_ + 32 + users / 8; }

    void keep(LookId id) {
        if (id != 0) known_[id - 1].kept = true;
    }

    GLYPHCACHE_COLD void sweep() {
        for (LookId id = 1; id <= known_.size(); ++id) {
            Known& known = known_[id - 1];
            if (known.used && !known.kept) unused_.push_back(id);
            known.used = std::exchange(known.kept, false);
        }
        survivors_ = count();
        refile(cells_.size());
    }

private:
    struct Known {
        Look look;
        bool used = false;
        bool kept = false;
    };

    /// The cell that holds the look's id, or else the empty one where it would go.
    [[nodiscard]] GLYPHCACHE_NOINLINE std::size_t cell_of(const Look& look) const {
        const std::size_t mask = cells_.size() - 1;
        std::size_t cell = hash_bits(look.hash()) & mask;
        while (cells_[cell] != 0 && !(known_[cells_[cell] - 1].look == look)) cell = (cell + 1) & mask;
        return cell;
    }

    GLYPHCACHE_COLD void refile(std::size_t cells) {
        cells_.assign(cells, 0);
        for (LookId id = 1; id <= known_.size(); ++id) {
            if (known_[id - 1].used) cells_[cell_of(known_[id - 1].look)] = id;
        }
    }

    Vector<Known> known_; // by id, less one
    Vector<LookId> cells_;
    Vector<LookId> unused_;
    std::size_t survivors_ = 0; // of the last sweep
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

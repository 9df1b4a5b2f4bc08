// The distance from one plain character's pen to the next one's, with kerning, in tables made for a tight loop.
#pragma once

#include "face.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Characters are named by their indices in a CharacterTable. A step that isn't known is worked out by the caller,
/// who then teaches it to the tables.
class Steps {
public:
    static constexpr std::uint32_t ascii = 128;
    static constexpr Em unknown = -0x7FFFFFFF;

    struct Pair {
        std::uint32_t key = 0; // no pair has it, since character 0 is never plain
        Em step = 0;
    };

    /// The tables, valid until a character is added or a step is taught.
    struct Known {
        const Em* ascii_pairs; ///< a row for each left character
        const Em* after;       ///< by character: its advance, if it kerns with nothing
        const Pair* pairs;
        std::uint32_t pair_mask;

        /// For a pair that is not all ASCII.
        [[nodiscard]] GLYPHCACHE_INLINE Em beyond_ascii(std::size_t left, std::size_t right) const {
            if (GLYPHCACHE_LIKELY(after[left] != unknown)) return after[left];
            const Pair& pair = pairs[place_of(left, right) & pair_mask];
            return pair.key == key_of(left, right) ? pair.step : unknown;
        }
        [[nodiscard]] Em between(std::size_t left, std::size_t right) const {
            return (left | right) < ascii ? ascii_pairs[left * ascii + right] : beyond_ascii(left, right);
        }
    };

    explicit Steps(const Allocator& allocator) : ascii_pairs_(allocator), after_(allocator), pairs_(allocator) {
        after_.resize(ascii, unknown);
    }

    /// The larger tables are made on first use, so a program that lays out no text never has them.
    [[nodiscard]] Known known() {
        if (GLYPHCACHE_UNLIKELY(pairs_.empty())) make_tables();
        return {ascii_pairs_.data(), after_.data(), pairs_.data(), static_cast<std::uint32_t>(pairs_.size() - 1)};
    }

    void add_character() { after_.push_back(unknown); }

    /// The step after `left` is the same whatever follows.
    void teach_unkerned(std::uint32_t left, Em advance) { after_[left] = advance; }

    /// Both indices are below 65,536. A pair beyond ASCII takes the place of any other that hashes alike.
    void teach(std::uint32_t left, std::uint32_t right, Em step) {
        if (pairs_.empty()) make_tables();
        if ((left | right) < ascii) {
            ascii_pairs_[left * ascii + right] = step;
        } else if (after_[left] == unknown) {
            pairs_.resize(pair_places);
            pairs_[place_of(left, right) % pair_places] = {key_of(left, right), step};
        }
    }

private:
    static constexpr std::size_t pair_places = 16384;

    /// The letters of an alphabet have neighbouring indices, so rows of this length seldom collide.
    static std::size_t place_of(std::size_t left, std::size_t right) { return left * 131 + right; }
    static std::uint32_t key_of(std::size_t left, std::size_t right) {
        return static_cast<std::uint32_t>(left << 16 | right);
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void make_tables() {
        ascii_pairs_.resize(ascii * ascii, unknown);
        pairs_.resize(1);
    }

    Vector<Em> ascii_pairs_;
    Vector<Em> after_;
    Vector<Pair> pairs_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

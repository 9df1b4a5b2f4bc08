// What tells one cached picture from another.
#pragma once

#include "../api/colour.hpp"
#include "../api/config.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Lengths are device pixels, rounded to these steps.
inline constexpr float size_steps = 64;
inline constexpr float phase_steps = 64;

/// What a picture shows.
enum class Subject : std::uint8_t {
    glyph,
    bar,  ///< an underline or the like, as thick as the key's size; the key's glyph is a BarShape
    tile, ///< a glyph's own pixels, unscaled, in a gutter that repeats their edge
};

template <unsigned Word, unsigned Shift, unsigned Bits> struct KeyField {};

class Key {
public:
    static constexpr KeyField<0, 0, 12> face{};
    static constexpr KeyField<0, 12, 19> size{};
    static constexpr KeyField<0, 32, 21> glyph{};
    static constexpr KeyField<0, 53, 6> phase{};
    static constexpr KeyField<0, 59, 2> subject{};
    static constexpr KeyField<0, 61, 1> silhouette{};  // a colour glyph gives its shape alone
    static constexpr KeyField<0, 62, 1> own_colours{}; // it has turned out to be a colour glyph
    static constexpr KeyField<1, 0, 25> look{};        // a LookId
    static constexpr KeyField<1, 32, 2> page_kind{};   // where it goes, unless it turns out to have colours
    static constexpr KeyField<1, 40, 24> colour{};

    template <unsigned Word, unsigned Shift, unsigned Bits>
    [[nodiscard]] std::uint32_t get(KeyField<Word, Shift, Bits>) const {
        return static_cast<std::uint32_t>(words_[Word] >> Shift) & ((1U << Bits) - 1);
    }
    template <unsigned Word, unsigned Shift, unsigned Bits, class Value>
    void set(KeyField<Word, Shift, Bits>, Value value) {
        const auto bits = static_cast<std::uint64_t>(value);
        GLYPHCACHE_ASSERT(bits >> Bits == 0);
        words_[Word] = (words_[Word] & ~(std::uint64_t{(1U << Bits) - 1} << Shift)) | bits << Shift;
    }
    [[nodiscard]] bool shows(Subject what) const { return static_cast<Subject>(get(subject)) == what; }

    [[nodiscard]] Key in_any_colour() const {
        Key key = *this;
        key.set(colour, 0);
        return key;
    }
    [[nodiscard]] std::uint64_t hash() const {
        const std::uint64_t shape = words_[0] * 0x9E3779B97F4A7C15ULL;
        // A product carries bits only upwards, so the colour, at the top of its word, is folded down too.
        const std::uint64_t both = shape + words_[1];
        return (both ^ both >> 32) * 0xD6E8FEB86659FD93ULL;
    }
    friend bool operator==(Key a, Key b) { return a.words_[0] == b.words_[0] && a.words_[1] == b.words_[1]; }

private:
    std::uint64_t words_[2] = {};
};

constexpr std::uint32_t rgb_of(Colour colour) {
    return std::uint32_t{colour.r} << 16 | std::uint32_t{colour.g} << 8 | colour.b;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The tight loop of layout. Most characters are a cluster of their own, with one glyph that follows the last by a
// step that can be looked up.
#pragma once

#include "../font/characters.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A known plain character at the start of some text; its id is 0 if there is none.
struct PlainCharacter {
    std::size_t id;
    std::size_t bytes;
};

template <class Unit> GLYPHCACHE_INLINE std::size_t load_unit(const std::uint8_t* at) {
    Unit unit;
    std::memcpy(&unit, at, sizeof unit);
    return unit;
}

/// Ill-formed text is never plain. Surrogates are not in the directory, so they need no test.
template <class Unit>
GLYPHCACHE_INLINE PlainCharacter plain_at(CharacterTable::Directory directory, const std::uint8_t* at,
                                          const std::uint8_t* end) {
    const std::size_t first = load_unit<Unit>(at);
    if constexpr (sizeof(Unit) == 4) {
        return {first <= last_codepoint ? directory.plain(first) : 0, 4};
    } else if constexpr (sizeof(Unit) == 2) {
        if (GLYPHCACHE_LIKELY((first & 0xFC00) != 0xD800) || end - at < 4) return {directory.plain(first), 2};
        const Decoded pair = decode_utf16(static_cast<char32_t>(first), static_cast<char32_t>(load_unit<Unit>(at + 2)));
        return {pair.length == 2 ? directory.plain(pair.codepoint) : 0, 4};
    } else {
        if (GLYPHCACHE_LIKELY(end - at > 3)) {
            // Three bytes, as in Chinese and Japanese, are tested and decoded as one word.
            const std::uint32_t word =
                at[0] | std::uint32_t{at[1]} << 8 | std::uint32_t{at[2]} << 16 | std::uint32_t{at[3]} << 24;
            const std::uint32_t block = (word << 4 & 0xF0) | (word >> 10 & 0x0F);
            if (GLYPHCACHE_LIKELY((word & 0xC0C0F0) == 0x8080E0 && block >= 8))
                return {directory.plain(block, (word >> 2 & 0xC0) + (word >> 16 & 0x3F)), 3};
        }
        if (first < 0xE0) {
            if (first < 0x80) return {directory.plain(0, first), 1};
            if (first < 0xC2 || end - at < 2 || (at[1] & 0xC0) != 0x80) return {0, 0};
            return {directory.plain(first >> 2 & 7, (first << 6 & 0xC0) | (at[1] & 0x3FU)), 2};
        }
        if (first < 0xF0) {
            if (end - at != 3 || (at[1] & 0xC0) != 0x80 || (at[2] & 0xC0) != 0x80 || (first == 0xE0 && at[1] < 0xA0))
                return {0, 0};
            return {directory.plain((first & 0x0F) << 12 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU)), 3};
        }
        if (end - at < 4 || ((at[1] ^ 0x80U) | (at[2] ^ 0x80U) | (at[3] ^ 0x80U)) > 0x3F) return {0, 0};
        const std::size_t four = (first - 0xF0) << 18 | (at[1] & 0x3FU) << 12 | (at[2] & 0x3FU) << 6 | (at[3] & 0x3FU);
        return {four - 0x10000 < 0x100000 ? directory.plain(four) : 0, 4};
    }
}

/// Walks text from `at`, calling `visitor.put<IsAscii>(previous, id, step, at)` with the step from the pen of the
/// character before. It returns where it stopped: at `end`, where the visitor returns false, or at a character that
/// isn't plain or whose step isn't known. `previous` is kept as the last character that was put.
template <class Unit, class Visitor>
GLYPHCACHE_INLINE const std::uint8_t* walk_plain(CharacterTable::Directory directory, const Steps::Known& steps,
                                                 const std::uint8_t* at, const std::uint8_t* end, std::size_t& previous,
                                                 Visitor& visitor) {
    const Em* const ascii_pairs = steps.ascii_pairs;
    for (;;) {
        for (; previous < Steps::ascii; at += sizeof(Unit)) {
            if (GLYPHCACHE_UNLIKELY(at == end)) return at;
            const std::size_t id = load_unit<Unit>(at);
            if (GLYPHCACHE_UNLIKELY(id >= Steps::ascii)) break;
            const Em step = ascii_pairs[previous * Steps::ascii + id];
            if (GLYPHCACHE_UNLIKELY(step == Steps::unknown || !visitor.template put<true>(previous, id, step, at)))
                return at;
            previous = id;
        }
        do {
            if (GLYPHCACHE_UNLIKELY(at == end)) return at;
            const PlainCharacter next = plain_at<Unit>(directory, at, end);
            if (GLYPHCACHE_UNLIKELY(next.id == 0)) return at;
            const Em step = steps.beyond_ascii(previous, next.id);
            if (GLYPHCACHE_UNLIKELY(step == Steps::unknown ||
                                    !visitor.template put<false>(previous, next.id, step, at)))
                return at;
            previous = next.id;
            at += next.bytes;
        } while (previous >= Steps::ascii);
    }
}

/// A visitor of walk_plain that only adds the steps up.
struct StepAdder {
    template <bool> GLYPHCACHE_INLINE bool put(std::size_t, std::size_t, Em step, const std::uint8_t*) {
        sum += step;
        return true;
    }

    std::int64_t sum = 0;
};

struct PlainLine {
    const std::uint8_t* end;
    std::int64_t width; ///< in Em
};

/// Measures the plain characters with which a line of UTF-8 begins.
GLYPHCACHE_NOINLINE inline PlainLine add_up_plain(CharacterTable& table, const std::uint8_t* at,
                                                  const std::uint8_t* end) {
    const Steps::Known steps = table.steps().known();
    StepAdder adder;
    std::size_t last = no_character;
    at = walk_plain<std::uint8_t>(table.directory(), steps, at, end, last, adder);
    return {at, adder.sum + table[last].advance};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

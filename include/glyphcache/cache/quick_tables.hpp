// Ready-made quads for the characters of the styles in use, so that a warm character needs no hashing.
#pragma once

#include "../api/font.hpp"
#include "../font/characters.hpp"
#include "entries.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct QuickSlot {
    static constexpr std::uint32_t unfilled = ~0U;

    Box box; // device pixels from the pen
    Box uv;
    std::uint32_t run = unfilled; // twice the page, plus 1 for a glyph in its own colours
    EntryId entry = 0;
    std::uint32_t shows = 0; // all bits set, or none for a blank glyph, so that a space needs no branch
    std::uint32_t next = 0;  // another slot that copies the same entry
};

/// A font, and the bits of all else that shapes and colours its pictures. The numbers are as the user gave them, so to
/// find a strike proves them valid.
struct StrikeKey {
    std::uint64_t words[4];

    [[nodiscard]] std::uint64_t hash() const {
        return (((words[0] * 0x9E3779B97F4A7C15ULL + words[1]) * 0xD6E8FEB86659FD93ULL + words[2]) *
                    0x9E3779B97F4A7C15ULL +
                words[3]) >>
               1;
    }
    bool operator==(const StrikeKey& other) const {
        return words[0] == other.words[0] && words[1] == other.words[1] && words[2] == other.words[2] &&
               words[3] == other.words[3];
    }
};

struct Strike {
    StrikeKey key;
    Request request;
    CharacterTable* characters;
    double pixels_per_unit;
    double ascent;
    double line_height;
    std::uint32_t first_index = 0; // its part of QuickTables::indices
    std::uint32_t index_count = 0;

    // How it was drawn last, which the next glyph and the next text are likely to share.
    std::uint64_t colour_and_opacity = 0;
    std::uint32_t run = 0;
    Colour quad_colour = {};
};

/// All of it is a copy of what the entries say, and is thrown away when it reaches a cap or anything moves.
class QuickTables {
public:
    explicit QuickTables(const Allocator& allocator)
        : strikes_(allocator, most_strikes), indices_(allocator), slots_(allocator) {
        slots_.resize(1);
    }

    /// The strike that was found or added last, if it has this key.
    [[nodiscard]] Strike* latest(const StrikeKey& key) const {
        return latest_ && latest_->key == key ? latest_ : nullptr;
    }

    [[nodiscard]] Strike* find(const StrikeKey& key) {
        latest_ = strikes_.find(key.hash());
        return latest(key);
    }

    Strike& add(const Strike& strike, Entries& entries) {
        if (strikes_.size() == most_strikes || full() || strikes_.find(strike.key.hash())) clear(entries);
        latest_ = &strikes_.insert(strike.key.hash(), strike);
        widen(*latest_, CharacterTable::ascii);
        return *latest_;
    }

    /// For each of a strike's characters, its slot; slot 0 is never filled. Both last until the next slot_for().
    [[nodiscard]] const std::uint16_t* indices(const Strike& strike) const {
        return indices_.data() + strike.first_index;
    }
    [[nodiscard]] QuickSlot* slots() { return slots_.data(); }

    /// The character's own slot, to be filled; 0 if the tables are full.
    std::uint32_t slot_for(Strike& strike, std::uint32_t character) {
        if (full()) return 0;
        if (character >= strike.index_count) widen(strike, 2 * character);
        std::uint16_t& slot = indices_[strike.first_index + character];
        if (slot == 0) {
            slot = static_cast<std::uint16_t>(slots_.size());
            slots_.push_back({});
        }
        return slot;
    }

    void fill(std::uint32_t slot, const QuickSlot& contents, Entries& entries) {
        slots_[slot] = contents;
        if (contents.entry != 0)
            slots_[slot].next = std::exchange(entries[contents.entry].quick_slot, static_cast<std::uint16_t>(slot));
    }

    void forget(const Entry& entry) {
        for (std::uint32_t slot = entry.quick_slot; slot != 0;) slot = std::exchange(slots_[slot], QuickSlot()).next;
    }

    GLYPHCACHE_NOINLINE void clear(Entries& entries) {
        for (const QuickSlot& slot : slots_) entries[slot.entry].quick_slot = 0;
        slots_.truncate(1);
        indices_.clear();
        strikes_.clear();
        latest_ = nullptr;
    }

    [[nodiscard]] bool full() const { return slots_.size() >= most_slots || indices_.size() >= most_indices; }

private:
    static constexpr std::size_t most_strikes = 256;
    static constexpr std::size_t most_slots = 12288;
    static constexpr std::size_t most_indices = 131072;

    GLYPHCACHE_NOINLINE void widen(Strike& strike, std::uint32_t count) {
        const std::size_t first = indices_.size();
        indices_.resize(first + count);
        std::memcpy(indices_.data() + first, indices(strike), strike.index_count * sizeof(std::uint16_t));
        strike.first_index = static_cast<std::uint32_t>(first);
        strike.index_count = count;
    }

    Memo<Strike> strikes_;
    Strike* latest_ = nullptr;
    Vector<std::uint16_t> indices_;
    Vector<QuickSlot> slots_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

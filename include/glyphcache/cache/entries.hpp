// The cached pictures, found by key, and by key in any colour.
#pragma once

#include "../atlas/atlas.hpp"
#include "key.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Stays the same while its entry is cached. 0 is a dummy, which blank glyphs may touch.
using EntryId = std::uint32_t;

struct Entry {
    Key key;
    Slot slot = no_slot;   // no_slot marks an unused entry
    std::int16_t left = 0; // device pixels from the pen
    std::int16_t top = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    std::uint16_t page : 14;
    std::uint16_t is_coverage : 1;  // its alpha is all there is to it, so it can be recoloured
    std::uint16_t first_colour : 1; // filed under key.in_any_colour()

    Entry() : page(0), is_coverage(0), first_colour(0) {}
    [[nodiscard]] Place place() const { return {page, slot}; }
    void set_place(Place place) {
        page = place.page & 0x3FFFU;
        slot = place.slot;
    }
    [[nodiscard]] Rect rect() const { return {left, top, width, height}; }
    [[nodiscard]] Size size() const { return {width, height}; }
    [[nodiscard]] bool used() const { return slot != no_slot; }
};

/// One hash table serves both searches: a shape's first colour is filed under the key without its colour, and
/// the others under their whole keys. The colours of a shape form a ring, so that one can succeed the first.
class Entries {
public:
    explicit Entries(const Allocator& allocator)
        : entries_(allocator), last_used_(allocator), rings_(allocator), cells_(allocator), unused_(allocator) {
        entries_.resize(1);
        last_used_.resize(1);
        cells_.resize(64);
    }

    [[nodiscard]] std::size_t count() const { return entries_.size() - 1 - unused_.size(); }
    [[nodiscard]] const Allocator& allocator() const { return entries_.allocator(); }
    /// Ids are below this; some are of unused entries.
    [[nodiscard]] EntryId end_id() const { return static_cast<EntryId>(entries_.size()); }
    Entry& operator[](EntryId id) { return entries_[id]; }
    const Entry& operator[](EntryId id) const { return entries_[id]; }

    /// The frame of each entry's last use. It is apart from the entries, so that a use is one store into a small array.
    [[nodiscard]] std::uint32_t* last_used() { return last_used_.data(); }
    [[nodiscard]] const std::uint32_t* last_used() const { return last_used_.data(); }

    [[nodiscard]] EntryId find(const Key& key) const {
        const EntryId first = find_any_colour(key);
        if (first == 0 || entries_[first].key == key) return first;
        return search(key, [&](const Entry& entry) { return entry.key == key; });
    }

    [[nodiscard]] EntryId find_any_colour(const Key& key) const {
        const Key shape = key.in_any_colour();
        return search(
            shape, [&](const Entry& entry) { return entry.first_colour != 0 && entry.key.in_any_colour() == shape; });
    }

    EntryId add(Entry entry, std::uint32_t frame) {
        if (4 * (count() + 1) > 3 * cells_.size()) grow();
        const EntryId first = find_any_colour(entry.key);
        entry.first_colour = first == 0;
        EntryId id = end_id();
        if (unused_.empty()) {
            entries_.push_back(entry);
            last_used_.push_back(frame);
        } else {
            id = unused_.back();
            unused_.pop_back();
            entries_[id] = entry;
            last_used_[id] = frame;
        }
        if (first != 0) join_ring(id, first);
        file(id);
        return id;
    }

    void remove(EntryId id) {
        unfile(id);
        if (const EntryId next = leave_ring(id); next != id && entries_[id].first_colour != 0) {
            unfile(next);
            entries_[next].first_colour = 1;
            file(next);
        }
        entries_[id].slot = no_slot;
        unused_.push_back(id);
    }

private:
    // A cell is an id under 8 bits of its hash, so that a search seldom reads an entry in vain.
    static constexpr std::uint32_t id_bits = 0xFFFFFF;
    static std::uint32_t tag_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash) & ~id_bits; }
    [[nodiscard]] std::size_t home_of(std::uint64_t hash) const {
        return static_cast<std::size_t>(hash >> 36) & (cells_.size() - 1);
    }
    [[nodiscard]] std::size_t after(std::size_t cell) const { return (cell + 1) & (cells_.size() - 1); }

    [[nodiscard]] std::uint64_t filing_hash(EntryId id) const {
        const Entry& entry = entries_[id];
        return (entry.first_colour != 0 ? entry.key.in_any_colour() : entry.key).hash();
    }

    template <class MatchFn> EntryId search(const Key& filed_under, MatchFn matches) const {
        const std::uint64_t hash = filed_under.hash();
        for (std::size_t cell = home_of(hash); cells_[cell] != 0; cell = after(cell)) {
            const EntryId id = cells_[cell] ^ tag_of(hash);
            if (id <= id_bits && matches(entries_[id])) return id;
        }
        return 0;
    }

    GLYPHCACHE_NOINLINE void file(EntryId id) {
        const std::uint64_t hash = filing_hash(id);
        std::size_t cell = home_of(hash);
        while (cells_[cell] != 0) cell = after(cell);
        cells_[cell] = id | tag_of(hash);
    }

    /// Moves later cells back into the gap, so that no tombstones gather (Knuth 6.4, algorithm R).
    GLYPHCACHE_NOINLINE void unfile(EntryId id) {
        const std::size_t mask = cells_.size() - 1;
        std::size_t gap = home_of(filing_hash(id));
        while ((cells_[gap] & id_bits) != id) gap = after(gap);
        for (std::size_t cell = after(gap); cells_[cell] != 0; cell = after(cell)) {
            const std::size_t home = home_of(filing_hash(cells_[cell] & id_bits));
            if (((cell - home) & mask) >= ((cell - gap) & mask)) cells_[std::exchange(gap, cell)] = cells_[cell];
        }
        cells_[gap] = 0;
    }

    GLYPHCACHE_NOINLINE void grow() {
        cells_.assign(2 * cells_.size(), 0);
        for (EntryId id = 1; id < end_id(); ++id) {
            if (entries_[id].used()) file(id);
        }
    }

    void join_ring(EntryId id, EntryId first) {
        for (auto alone = static_cast<EntryId>(rings_.size()); alone < end_id(); ++alone)
            rings_.push_back({alone, alone});
        rings_[id] = {first, rings_[first].next};
        rings_[rings_[id].next].previous = id;
        rings_[first].next = id;
    }

    /// Returns another colour of the shape, or `id` if there is none.
    EntryId leave_ring(EntryId id) {
        if (id >= rings_.size()) return id;
        const Ring ring = std::exchange(rings_[id], Ring{id, id});
        rings_[ring.previous].next = ring.next;
        rings_[ring.next].previous = ring.previous;
        return ring.next;
    }

    struct Ring {
        EntryId previous;
        EntryId next;
    };

    Vector<Entry> entries_;
    Vector<std::uint32_t> last_used_;
    Vector<Ring> rings_; // empty until some shape has a second colour
    Vector<std::uint32_t> cells_;
    Vector<EntryId> unused_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Tells whether a page is full only because it holds the same glyphs in many baked colours.
#pragma once

#include "room.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class BakedColours {
public:
    explicit BakedColours(const Allocator& allocator) : is_needed_(allocator) {}

    /// For a picture that has found no room: whether the tinted mode would help. It would if the GPU needs the same
    /// shape in another colour, or if further colours take a quarter of what it needs. It looks once in a frame.
    GLYPHCACHE_COLD bool are_to_blame(const Room& room, const Key& dropped) {
        if (static_cast<PageKind>(dropped.get(Key::page_kind)) != PageKind::colour) return false;
        if (is_needed_.empty() || surveyed_in_ != room.clock().frame) survey(room);
        const EntryId shape = room.entries().find_any_colour(dropped);
        return take_much_room_ || (shape < is_needed_.size() && is_needed_[shape]);
    }

private:
    GLYPHCACHE_COLD void survey(const Room& room) {
        surveyed_in_ = room.clock().frame;
        is_needed_.assign(room.entries().end_id(), false);
        std::int64_t needed = 0;
        std::int64_t repeated = 0;
        for (EntryId id = 1; id < room.entries().end_id(); ++id) {
            const Entry& entry = room.entries()[id];
            if (!entry.used() || room.atlas().kind(entry.page) != PageKind::colour ||
                !room.clock().gpu_may_need(room.entries().last_used()[id]))
                continue;
            needed += area(entry.size());
            if (entry.key.get(Key::own_colours) != 0) continue;
            if (std::exchange(is_needed_[room.entries().find_any_colour(entry.key)], true))
                repeated += area(entry.size());
        }
        take_much_room_ = 4 * repeated > needed;
    }

    Vector<bool> is_needed_; // by the entry of a shape's first colour: whether the GPU needs it in any colour
    std::uint32_t surveyed_in_ = 0;
    bool take_much_room_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

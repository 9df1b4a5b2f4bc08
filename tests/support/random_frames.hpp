// Seeded frames of rectangles that keep within a given share of an atlas, and a Room to play them in.
#pragma once

#include <glyphcache/cache/room.hpp>

#include <algorithm>
#include <random>
#include <vector>

namespace test {

namespace gc = glyphcache;

struct Load {
    std::int64_t texels = 0; ///< of the whole atlas
    int gutter = 1;
    int in_flight = 0;
    int live_percent = 40; ///< the frames in flight and the pins stay under this, gutters included
    int new_percent = 15;  ///< and so do the pictures of a frame that the one before did not draw
    int longest_side = 64;
};

/// Calm stretches, bursts and changes of scene. Half of the pictures that appear have been seen before, so that they
/// may lie anywhere in the atlas.
class RandomFrames {
public:
    struct Picture {
        gc::Size size;
        long last_drawn = -1000;
        bool pinned = false;
    };

    RandomFrames(unsigned seed, const Load& load) : random_(seed), load_(load), mix_(seed % 4) {}

    /// The indices of the pictures to draw, in order.
    const std::vector<std::uint32_t>& next() {
        ++frame_;
        if (pick(20) == 0) {
            leaving_percent_ = pick(3) == 0 ? pick(100) : pick(5);
            large_percent_ = mix_ == 0 ? 100 : pick(4) == 0 ? pick(100) : pick(4);
        }
        const unsigned leaving = pick(50) == 0 ? 100 : leaving_percent_;
        const auto leaves = [&](std::uint32_t) { return pick(100) < leaving; };
        drawn_.erase(std::remove_if(drawn_.begin(), drawn_.end(), leaves), drawn_.end());
        for (const std::uint32_t index : drawn_) pictures[index].last_drawn = frame_;
        const auto has_landed = [&](std::uint32_t index) { return !is_live(pictures[index]); };
        live_.erase(std::remove_if(live_.begin(), live_.end(), has_landed), live_.end());

        std::int64_t room = load_.texels * load_.live_percent / 100;
        for (const std::uint32_t index : live_) room -= texels_of(pictures[index].size);
        add_pictures(room, load_.texels * load_.new_percent / 100 / (pick(4) == 0 ? 1 : 1 + pick(30)));
        for (std::size_t i = 1; mix_ % 2 == 0 && i < drawn_.size(); ++i)
            std::swap(drawn_[i], drawn_[random_() % (i + 1)]);
        return drawn_;
    }

    [[nodiscard]] std::int64_t texels_of(gc::Size size) const {
        return std::int64_t{size.width + 2 * load_.gutter} * (size.height + 2 * load_.gutter);
    }

    unsigned pick(unsigned count) { return static_cast<unsigned>(random_() % count); }

    std::vector<Picture> pictures;

private:
    [[nodiscard]] bool is_live(const Picture& picture) const {
        return picture.pinned || frame_ - picture.last_drawn <= load_.in_flight;
    }

    gc::Size random_size() {
        const auto between = [&](int low, int high) {
            return low + static_cast<int>(pick(static_cast<unsigned>(high - low + 1)));
        };
        const int longest = load_.longest_side;
        if (pick(100) < large_percent_)
            return {between(mix_ == 3 ? longest * 3 / 4 : 2, longest), between(longest / 3, longest)};
        if (mix_ == 1) return {between(longest / 3, longest * 3 / 8), between(longest / 3, longest * 3 / 8)};
        return {between(1, longest / 3), between(2, longest / 3)};
    }

    void add_pictures(std::int64_t room, std::int64_t fresh) {
        for (;;) {
            const auto count = static_cast<std::uint32_t>(pictures.size());
            const std::uint32_t index = count == 0 || pick(2) == 0 ? count : count - 1 - pick(std::min(count, 3000U));
            if (index == count) pictures.push_back({random_size()});
            Picture& picture = pictures[index];
            if (picture.last_drawn == frame_) continue;
            fresh -= texels_of(picture.size);
            room -= is_live(picture) ? 0 : texels_of(picture.size);
            if (room <= 0 || fresh <= 0) return;
            if (!is_live(picture)) live_.push_back(index);
            picture.last_drawn = frame_;
            drawn_.push_back(index);
        }
    }

    std::mt19937 random_;
    Load load_;
    unsigned mix_; // of sizes, and whether the order of drawing changes
    long frame_ = 0;
    unsigned leaving_percent_ = 2;
    unsigned large_percent_ = 0;
    std::vector<std::uint32_t> drawn_;
    std::vector<std::uint32_t> live_;
};

/// Asks a Room for numbered rectangles as the cache does, but paints nothing.
class RoomPlayer {
public:
    explicit RoomPlayer(const gc::Allocator& allocator = {}) : room(allocator) {}

    /// 0 if there is no room.
    gc::detail::EntryId ask(std::uint32_t number, gc::Size size) {
        gc::detail::Entry entry;
        entry.key.set(gc::detail::Key::glyph, number & 0xFFFFF);
        entry.key.set(gc::detail::Key::size, number >> 20);
        if (const gc::detail::EntryId id = room.entries().find(entry.key)) {
            room.touch(id);
            return id;
        }
        if (room.was_dropped(entry.key)) return 0;
        if (const gc::detail::EntryId id = room.restore(entry.key)) return id;
        const gc::detail::Place place = room.find_place(entry.key, size, room.atlas().kind(0), true);
        if (!place) return 0;
        entry.set_place(place);
        entry.width = static_cast<std::uint16_t>(size.width);
        entry.height = static_cast<std::uint16_t>(size.height);
        ++painted;
        return room.add(entry);
    }

    gc::detail::Room room;
    std::size_t painted = 0;
};

} // namespace test

// The packer, its parts, and the list of rectangles that await upload.
#include "support/scene.hpp"

#include <glyphcache/atlas/atlas.hpp>

#include <random>

namespace {

using namespace test;
using gc::detail::Packer;
using gc::detail::Skyline;
using gc::detail::Slot;
using gc::detail::SlotGrid;

int between(std::mt19937& random, int low, int high) {
    return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
}

gc::Size random_size(std::mt19937& random, int longest) {
    return {between(random, 1, longest), between(random, 1, longest)};
}

gc::Rect random_rect(std::mt19937& random, gc::Size area, int longest) {
    const gc::Size size = random_size(random, longest);
    return {between(random, 0, area.width - size.width), between(random, 0, area.height - size.height), size.width,
            size.height};
}

TEST_CASE("a skyline finds a position for as long as there is any, and the highest if it is asked to") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        std::mt19937 random(seed);
        const gc::Size area{between(random, 30, 90), between(random, 30, 90)};
        Skyline skyline{gc::Allocator()};
        skyline.reset(area);
        std::vector<int> depths(static_cast<std::size_t>(area.width));
        const auto depth_under = [&](int x, int width) {
            return *std::max_element(depths.begin() + x, depths.begin() + x + width);
        };
        int wrong = 0;
        for (int step = 0; step < 200; ++step) {
            const gc::Size size = random_size(random, 16);
            const bool exact = random() % 2 == 0;
            int highest = area.height;
            for (int x = 0; x + size.width <= area.width; ++x) highest = std::min(highest, depth_under(x, size.width));
            const gc::Rect found = exact ? skyline.find_highest(size) : skyline.find_nearby(size);
            wrong += found.empty() != (highest + size.height > area.height);
            if (found.empty()) continue;
            wrong += found.size() != size || found.y != depth_under(found.x, size.width) ||
                     (exact && found.y != highest) || found.bottom() > area.height;
            skyline.pass(found);
            std::fill_n(depths.begin() + found.x, size.width, found.bottom());
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("a grid finds exactly the slots that overlap a rectangle, also after its area has grown") {
    std::mt19937 random(7);
    gc::Size area{200, 150};
    SlotGrid grid{gc::Allocator()};
    grid.set_area(area);
    std::vector<std::pair<Slot, gc::Rect>> slots;
    gc::detail::Vector<Slot> found;
    int wrong = 0;
    for (int step = 0; step < 2000; ++step) {
        if (step == 1000) grid.set_area(area = {413, 300});
        const gc::Rect rect = random_rect(random, area, step % 5 == 0 ? 150 : 20);
        std::vector<Slot> expected;
        for (const auto& [slot, its_rect] : slots) {
            if (!intersection(rect, its_rect).empty()) expected.push_back(slot);
        }
        grid.find_overlaps(rect, found);
        wrong += !std::is_permutation(found.begin(), found.end(), expected.begin(), expected.end());
        slots.emplace_back(grid.add(rect, 0), rect);
        if (slots.size() < 100) continue;
        std::swap(slots[random() % slots.size()], slots.back());
        grid.remove(slots.back().first);
        slots.pop_back();
    }
    CHECK(wrong == 0);
}

TEST_CASE("a new lap finds the only gap between slots that stay, and changes nothing if there is none") {
    const auto stays = [](std::uint32_t /*owner*/) { return true; };
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        const gc::Size area{96, 96};
        const gc::Rect gap = random_rect(random, area, 30);
        Packer packer(area, {});
        for (int y = 0; y < area.height; y += 2) {
            for (int x = 0; x < area.width; x += 2) {
                if (intersection(gap, gc::Rect{x, y, 2, 2}).empty()) packer.grid().add({x, y, 2, 2}, 0);
            }
        }
        CHECK(packer.find_from_top({gap.width + 3, gap.height}, stays).empty());
        CHECK(packer.find_free({1, 1}) == gc::Rect{0, 0, 1, 1});
        const gc::Rect found = packer.find_from_top(gap.size(), stays);
        CHECK(found.size() == gap.size());
        CHECK(packer.overlaps(found).empty());
    }
}

/// The occupancy at the first glyph that finds no room. Each round has a colour of its own, and so new pictures.
float fill_at_first_failure(const std::string& font, char32_t first, char32_t last, const std::vector<float>& sizes,
                            bool shuffled) {
    Scene scene(gc::Page(1024, 1024), font);
    std::vector<std::pair<char32_t, float>> requests;
    for (const float size : sizes) {
        for (char32_t codepoint = first; codepoint <= last; ++codepoint) requests.emplace_back(codepoint, size);
    }
    std::mt19937 random(3);
    for (std::size_t i = 1; shuffled && i < requests.size(); ++i) std::swap(requests[i], requests[random() % (i + 1)]);
    for (std::uint32_t round = 0;; ++round) {
        for (const auto& [codepoint, size] : requests) {
            if (!scene.cache.glyph(scene.font, codepoint, size, gc::Colour::rgb(round)))
                return scene.cache.statistics().occupancy;
        }
    }
}

TEST_CASE("a page of 1024x1024 is at least 85% full at its first failure") {
    std::vector<float> mixed;
    for (int size = 12; size <= 64; size += 4) mixed.push_back(static_cast<float>(size));
    for (const bool shuffled : {false, true}) {
        const float latin = fill_at_first_failure(dejavu_sans(), '!', 0x17F, {24}, shuffled);
        const float sizes = fill_at_first_failure(dejavu_sans(), '!', '~', mixed, shuffled);
        const float cjk = fill_at_first_failure(noto_cjk(), 0x4E00, 0x5800, {24}, shuffled);
        CHECK(latin >= 0.85F);
        CHECK(sizes >= 0.85F);
        CHECK(cjk >= 0.85F);
        CHECK(std::max({latin, sizes, cjk}) <= 1);
    }
}

TEST_CASE("near rectangles are merged, distant ones are not, and none is lost") {
    gc::detail::DirtyRects dirty;
    dirty.add({0, 0, 10, 10});
    dirty.add({12, 0, 10, 12});
    REQUIRE(dirty.size() == 1);
    CHECK(dirty[0] == gc::Rect{0, 0, 22, 12});
    dirty.add({900, 900, 10, 10});
    CHECK(dirty.size() == 2);

    std::mt19937 random(5);
    std::vector<gc::Rect> added;
    for (int i = 0; i < 200; ++i)
        dirty.add(added.emplace_back(gc::Rect{between(random, 0, 4000), between(random, 0, 4000), 9, 9}));
    for (const gc::Rect rect : added) {
        bool covered = false;
        for (std::size_t i = 0; i < dirty.size(); ++i) covered |= intersection(dirty[i], rect) == rect;
        CHECK(covered);
    }
}

} // namespace

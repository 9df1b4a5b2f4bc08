// The packer and the list of rectangles that await upload.
#include "support/scene.hpp"

#include <random>

namespace {

using namespace test;
using gc::detail::Packer;

int between(std::mt19937& random, int low, int high) {
    return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
}

/// Paints slots on a grid of owners, which shows any overlap.
struct Board {
    explicit Board(gc::Size size)
        : packer(size, {}), width(size.width), taken(static_cast<std::size_t>(size.width * size.height)) {}

    bool flip(gc::Rect rect, bool to) {
        bool all_changed = true;
        for (int y = rect.y; y < rect.bottom(); ++y) {
            for (int x = rect.x; x < rect.right(); ++x)
                all_changed &=
                    std::exchange(taken.at(static_cast<std::size_t>(y * width + x)), to) != static_cast<char>(to);
        }
        return all_changed;
    }

    Packer packer;
    int width;
    std::vector<char> taken;
};

TEST_CASE("random allocations and releases never overlap, and leave one hole in the end") {
    std::mt19937 random(7);
    Board board({200, 150});
    std::vector<Packer::Slot> slots;
    bool sound = true;
    for (int step = 0; step < 6000 && sound; ++step) {
        const int largest = step % 500 < 250 ? 16 : 70;
        const gc::Size size{between(random, 1, largest), between(random, 1, largest)};
        if (const Packer::Slot slot = random() % 8 != 0 ? board.packer.allocate(size) : Packer::no_slot) {
            sound = gc::detail::fits(size, board.packer.rect(slot).size()) && board.flip(board.packer.rect(slot), true);
            slots.push_back(slot);
        } else if (!slots.empty()) {
            std::swap(slots[random() % slots.size()], slots.back());
            sound = board.flip(board.packer.rect(slots.back()), false);
            board.packer.release(slots.back());
            slots.pop_back();
        }
        sound = sound && board.packer.is_consistent();
    }
    CHECK(sound);
    for (const Packer::Slot slot : slots) board.packer.release(slot);
    CHECK(board.packer.allocate({200, 150}) != Packer::no_slot);
    CHECK(board.packer.allocate({1, 1}) == Packer::no_slot);
}

TEST_CASE("an enlarged area keeps its slots, and is one hole when they are released") {
    Packer packer({32, 32}, {});
    const Packer::Slot whole = packer.allocate({32, 32});
    packer.enlarge({64, 32});
    packer.enlarge({64, 64});
    const Packer::Slot below = packer.allocate({64, 32});
    CHECK(packer.rect(whole) == gc::Rect{0, 0, 32, 32});
    CHECK(packer.rect(below) == gc::Rect{0, 32, 64, 32});
    CHECK(packer.is_consistent());
    packer.release(whole);
    packer.release(below);
    CHECK(packer.allocate({64, 64}) != Packer::no_slot);
}

TEST_CASE("emptying a cell leaves a hole of its size") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        Packer packer({128, 128}, {});
        gc::detail::Vector<Packer::Slot> slots;
        while (const Packer::Slot slot = packer.allocate({between(random, 3, 20), between(random, 3, 20)}))
            slots.push_back(slot);
        const gc::Rect wanted{80, 90, 48, 38};
        const gc::Rect cell = packer.cell_around(wanted);
        CHECK(intersection(cell, wanted) == wanted);
        packer.claim_holes(cell, slots);
        for (const Packer::Slot slot : slots) {
            if (!intersection(packer.rect(slot), cell).empty()) packer.release(slot);
        }
        CHECK(packer.allocate(cell.size()) != Packer::no_slot);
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

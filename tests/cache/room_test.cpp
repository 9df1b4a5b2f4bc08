// Making room: the rule over random frames, and scenes in real fonts. $GLYPHCACHE_ROOM_SEEDS makes the first longer.
#include "support/churn_scenes.hpp"
#include "support/pattern_source.hpp"
#include "support/random_frames.hpp"

#include <list>

namespace {

using namespace test;

/// Random frames in an atlas of their own, with pictures that are pinned and unpinned if it `pins`.
class Trial {
public:
    Trial(unsigned seed, const std::vector<gc::Page>& pages, const Load& load, bool pins)
        : load_(load), frames_(seed, load), pins_(pins) {
        for (const gc::Page& page : pages) must(room().atlas().add(values_of(gc::Page(page).gutter(load.gutter))));
        room().set_frames_in_flight(static_cast<std::uint32_t>(load.in_flight));
    }

    gc::detail::Room& room() { return player_.room; }

    void play(int frames) {
        for (int frame = 0; frame < frames; ++frame, ++frame_) {
            const bool pins_now = pins_ && frames_.pick(20) == 0;
            bool whole = true;
            for (const std::uint32_t index : frames_.next()) whole &= draw(index, pins_now);
            incomplete_frames += !whole;
            if (pins_ && frames_.pick(60) == 0) unpin();
            end_frame();
        }
    }

    long incomplete_frames = 0;
    long painted_again = 0; ///< although pinned, or drawn in the frame before
    long moved = 0;
    std::int64_t most_moved_texels = 0; ///< by one frame

private:
    bool draw(std::uint32_t index, bool pins_now) {
        RandomFrames::Picture& picture = frames_.pictures[index];
        last_shown_.resize(frames_.pictures.size(), -2);
        const std::size_t painted = player_.painted;
        const gc::detail::EntryId id = player_.ask(index, picture.size);
        if (id == 0) return false;
        painted_again += player_.painted != painted && (picture.pinned || last_shown_[index] == frame_ - 1);
        last_shown_[index] = frame_;
        if (pins_now && !picture.pinned && pinned_texels_ < load_.texels / 4 && frames_.pick(2) == 0) {
            picture.pinned = true;
            pinned_texels_ += frames_.texels_of(picture.size);
            room().sets().pin(1);
            room().sets().add(id, gc::detail::bit_of_set(1));
        }
        return true;
    }

    void unpin() {
        for (RandomFrames::Picture& picture : frames_.pictures) picture.pinned = false;
        pinned_texels_ = 0;
        room().unpin(1);
    }

    void end_frame() {
        room().forget_changed();
        room().end_frame();
        std::int64_t texels = 0;
        for (const gc::detail::EntryId id : room().changed()) {
            if (!room().entries()[id].used()) continue;
            ++moved;
            texels += frames_.texels_of(room().entries()[id].size());
        }
        most_moved_texels = std::max(most_moved_texels, texels);
    }

    Load load_;
    RandomFrames frames_;
    RoomPlayer player_;
    bool pins_;
    long frame_ = 0;
    std::vector<long> last_shown_;
    std::int64_t pinned_texels_ = 0;
};

struct Shape {
    const char* name;
    std::vector<gc::Page> pages;
    int texels;
    int gutter;
    bool pins;
};

TEST_CASE("no picture is dropped while the frames in flight and the pins need under 40% of the atlas") {
    constexpr int square = 512 * 512;
    const Shape shapes[] = {
        {"one page", {a8_page(512)}, square, 1, false},
        {"pins", {a8_page(512)}, square, 1, true},
        {"no gutter", {gc::Page(512, 512)}, square, 0, false},
        {"a region with a wide gutter", {gc::Page(900, 700).region({33, 150, 777, 512})}, 777 * 512, 3, true},
        {"max_pages", {a8_page(512).max_pages(2)}, 2 * square, 1, true},
        {"pages of two sizes", {a8_page(512), a8_page(640)}, square + 640 * 640, 1, false},
        {"pages of two formats",
         {gc::Page(512, 512), gc::Page(512, 512).format(gc::PixelFormat::bgra8)},
         2 * square,
         1,
         false},
    };
    const char* const wanted = std::getenv("GLYPHCACHE_ROOM_SEEDS");
    const auto seeds = static_cast<unsigned>(wanted ? std::atoi(wanted) : 1);
    unsigned seed = 0;
    for (const Shape& shape : shapes) {
        long incomplete = 0;
        long moved = 0;
        for (const unsigned end = seed + seeds; seed < end; ++seed) {
            Load load;
            load.texels = shape.texels;
            load.gutter = shape.gutter;
            load.in_flight = static_cast<int>((seed + seed / 4) % 4);
            load.longest_side = 512 / 16;
            Trial trial(seed, shape.pages, load, shape.pins);
            trial.play(wanted ? 1000 : 150);
            INFO(std::string(shape.name) << " with seed " << seed);
            CHECK(trial.incomplete_frames == 0);
            CHECK(trial.painted_again == 0);
            CHECK(trial.most_moved_texels <= load.texels / 32 + 38 * 38);
            incomplete += trial.incomplete_frames;
            moved += trial.moved;
        }
        CHECK(moved > 0);
        if (wanted)
            MESSAGE(std::string(shape.name) << ": " << incomplete << " of " << seeds * 1000 << " frames dropped");
    }
}

TEST_CASE("past that share pictures are dropped, but none that is pinned or in every frame is painted again") {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Load load;
        load.texels = 256 * 256;
        load.in_flight = static_cast<int>(seed);
        load.live_percent = 80;
        load.new_percent = 40;
        load.longest_side = 48;
        Trial trial(seed, {a8_page(256)}, load, true);
        trial.play(100);
        CHECK(trial.incomplete_frames > 0);
        CHECK(trial.painted_again == 0);
    }
}

TEST_CASE("a page that doubles after it has had to evict fills its new room before it evicts again") {
    RoomPlayer player;
    gc::detail::Room& room = player.room;
    must(room.atlas().add(values_of(a8_page(128).max_size(256, 256))));
    std::uint32_t number = 0;
    const auto add_until_eviction = [&] {
        for (const std::uint64_t before = room.removed(); room.removed() == before; room.end_frame())
            REQUIRE(player.ask(number++, {14, 14}) != 0);
        return room.entries().count();
    };
    CHECK(add_until_eviction() == 8 * 8);
    REQUIRE(room.atlas().double_page({14, 14}, gc::detail::PageKind::mask));
    CHECK(add_until_eviction() == 16 * 8);
    REQUIRE(room.atlas().double_page({14, 14}, gc::detail::PageKind::mask));
    CHECK(add_until_eviction() == 16 * 16);
}

/// Chat until the page has turned over once.
void fill_with_chat(Churn& churn, float size = 24) {
    std::size_t dropped = 0;
    while (churn.evicted_share() < 1) {
        churn.chat(size);
        dropped += churn.end_frame();
    }
    CHECK(dropped == 0);
}

TEST_CASE("beside chat in a page that has long been full") {
    Churn churn(a8_page(), 2);
    fill_with_chat(churn);

    {
        INFO("a banner is whole at once, and evicts under a third of the glyphs");
        for (const float size : {48.0F, 72.0F, 49.0F, 73.0F, 110.0F}) {
            const gc::Statistics before = churn.cache.statistics();
            for (int frame = 0; frame < 5; ++frame) {
                churn.chat();
                churn.banner(size);
                CHECK(churn.end_frame() == 0);
            }
            CHECK(churn.cache.statistics().evicted - before.evicted < before.glyphs / 3);
        }
    }
    {
        INFO("a growing title with an outline and a glow loses nothing");
        for (int step = 0; step < 60; ++step) {
            churn.chat();
            churn.growing_title(step);
            CHECK(churn.end_frame() == 0);
        }
    }
}

TEST_CASE("popping numbers lose nothing, in baked colours and in a region") {
    Churn churn(gc::Page(1024, 1024).region({0, 256, 1024, 700}).format(gc::PixelFormat::bgra8_premultiplied), 1,
                cantarell());
    for (int step = 0; churn.evicted_share() < 1.1; ++step) {
        churn.popping_numbers(step);
        CHECK(churn.end_frame() == 0);
    }
}

TEST_CASE("still screens of up to 75% are whole after frames_in_flight + 1 more frames, and then upload nothing") {
    for (const int in_flight : {0, 2}) {
        Churn churn(a8_page(), in_flight, in_flight == 0 ? roboto() : dejavu_serif());
        const PatternFont hud = add_pattern(churn.cache.fonts());
        std::size_t dropped = 0;
        const auto frame = [&] {
            churn.screen();
            churn.draw("0123456789", gc::Style(hud.font, 8));
            const std::size_t uploads = churn.cache.flush([](const gc::Upload&) { return true; }).uploads;
            dropped = churn.end_frame();
            return uploads;
        };
        frame();
        const std::size_t calls = hud.source->calls;
        for (const double share : {0.62, 0.75, 0.70, 0.75}) {
            churn.choose_screen(1024 * 1024 * share);
            for (int shown = 0; shown < in_flight + 2; ++shown) frame();
            CHECK(dropped == 0);
            frame(); // it sends what the last frame's upkeep moved
            CHECK(frame() == 0);
        }
        CHECK(churn.evicted_share() > 1.5);
        CHECK(hud.source->calls == calls);
    }
}

TEST_CASE("a still screen becomes whole although a counter beside it brings new pictures in every frame") {
    for (unsigned seed = 0; seed < 4; ++seed) {
        std::mt19937 random(seed);
        const std::uint32_t in_flight = seed % 4;
        RoomPlayer player;
        must(player.room.atlas().add(values_of(a8_page(256))));
        player.room.set_frames_in_flight(in_flight);
        std::uint32_t counter = 1000000;
        for (std::uint32_t screen = 0; screen < 10; ++screen) {
            std::vector<gc::Size> sizes;
            for (int texels = 0; texels < 256 * 256 * 7 / 10;
                 texels += (sizes.back().width + 2) * (sizes.back().height + 2))
                sizes.push_back({2 + static_cast<int>(random() % 20), 4 + static_cast<int>(random() % 20)});
            int dropped = 0;
            for (std::uint32_t shown = 0; shown < in_flight + 2; ++shown, player.room.end_frame()) {
                dropped = player.ask(counter++, {8, 12}) == 0;
                for (std::uint32_t i = 0; i < sizes.size(); ++i)
                    dropped += player.ask(1000 * screen + i, sizes[i]) == 0;
            }
            CHECK(dropped == 0);
        }
    }
}

TEST_CASE("chat is rasterised at most 2.5 times as often as exact LRU would need, in a page that is 90% full") {
    Churn churn(a8_page(), 2);
    std::list<char32_t> by_age;
    std::map<char32_t, std::pair<std::list<char32_t>::iterator, std::int64_t>> cached;
    std::int64_t texels = 0;
    std::uint64_t lru_misses = 0;
    std::uint64_t rasterised_before = 0;
    for (int frame = 0; frame < 330; ++frame) {
        if (frame == 200) {
            rasterised_before = churn.cache.statistics().rasterised;
            lru_misses = 0;
        }
        churn.chat();
        for (const std::u32string& line : churn.lines) {
            for (const char32_t ideograph : line) {
                if (const auto found = cached.find(ideograph); found != cached.end()) {
                    by_age.splice(by_age.end(), by_age, found->second.first);
                    continue;
                }
                const gc::Rect rect = must(churn.cache.glyph(churn.cjk, ideograph, 24)).rect;
                cached[ideograph] = {by_age.insert(by_age.end(), ideograph), (rect.width + 2) * (rect.height + 2)};
                ++lru_misses;
                for (texels += cached[ideograph].second; texels > 1024 * 1024 * 9 / 10; by_age.pop_front())
                    texels -= cached.extract(by_age.front()).mapped().second;
            }
        }
        churn.end_frame();
    }
    const std::uint64_t rasterised = churn.cache.statistics().rasterised - rasterised_before;
    CHECK(lru_misses > 500);
    CHECK(2 * rasterised <= 5 * lru_misses);
}

TEST_CASE("a page that has never had to evict gives nothing up, while another kind of page turns over") {
    Scene scene(gc::Page(64, 64));
    must(scene.cache.add_page(a8_page(128)));
    const gc::Font font = add_pattern(scene.cache.fonts()).font;
    const auto baked = gc::GlyphOptions().colour_mode(gc::ColourMode::baked);
    std::vector<gc::Rect> rects;
    for (char32_t letter = '!'; letter <= '~'; ++letter) {
        rects.push_back(must(scene.cache.glyph(font, letter, 8)).rect);
        for (std::uint32_t i = 0; i < 4; ++i) must(scene.cache.glyph(font, letter, 8, gc::Colour::rgb(i), baked));
        scene.cache.end_frame();
    }
    CHECK(scene.cache.statistics().evicted > 200);
    for (char32_t letter = '!'; letter <= '~'; ++letter)
        CHECK(must(scene.cache.glyph(font, letter, 8)).rect == rects[letter - '!']);
}

TEST_CASE("the room of an unloaded font is used again before anything is evicted or a page is added") {
    for (const int in_flight : {0, 2}) {
        Scene scene(a8_page(256).max_pages(4));
        must(scene.cache.set_frames_in_flight(in_flight));
        const gc::Font kept = add_pattern(scene.cache.fonts()).font;
        const gc::CodepointRange letters[] = {{'!', '~'}};
        must(gc::prewarm_ranges(scene.cache, letters, gc::Style(kept, 8)));
        const gc::Rect rect = must(scene.cache.glyph(kept, 'a', 8)).rect;
        for (int level = 0; level < 8; ++level) {
            const gc::Font font = add_pattern(scene.cache.fonts()).font;
            CHECK(must(gc::prewarm_ranges(scene.cache, letters, gc::Style(font, 24))).complete());
            CHECK(scene.cache.statistics().occupancy > 0.7F);
            must(scene.cache.fonts().unload(font));
            for (int frame = 0; frame <= in_flight; ++frame) scene.cache.end_frame();
        }
        CHECK(scene.cache.statistics().evicted == 8 * 94);
        CHECK(scene.cache.page_count() == 1);
        CHECK(must(scene.cache.glyph(kept, 'a', 8)).rect == rect);
    }
}

TEST_CASE("a still frame that cannot fit keeps what it has, and allocates and uploads nothing") {
    // The apostrophe is 129 texels by 161, so two need under two thirds of the page, but do not fit it.
    for (const char* const text : {"'", "'abcdefghijklmnop"}) {
        CountingHeap heap;
        Scene scene(a8_page(256), dejavu_sans(), heap.allocator());
        const gc::Font font = add_pattern(scene.cache.fonts()).font;
        const auto frame = [&] {
            const std::size_t dropped =
                scene.draw(text, {}, gc::Style(font, 128)).dropped + scene.draw("'", {}, gc::Style(font, 129)).dropped;
            scene.present({1, 1});
            return std::vector<std::uint64_t>{dropped, heap.allocations, scene.cache.statistics().uploads,
                                              scene.cache.statistics().evicted};
        };
        for (int settling = 0; settling < 3; ++settling) frame();
        const std::vector<std::uint64_t> settled = frame();
        CHECK(settled[0] > 0);
        CHECK(frame() == settled);
    }
}

TEST_CASE("a picture that can never be placed costs the others nothing") {
    RoomPlayer player;
    must(player.room.atlas().add(values_of(a8_page(256))));
    for (std::uint32_t frame = 0; frame < 300; ++frame, player.room.end_frame()) {
        for (std::uint32_t steady = 0; steady < 40; ++steady) REQUIRE(player.ask(steady, {14, 14}) != 0);
        for (std::uint32_t huge = 0; huge < 8; ++huge)
            REQUIRE(player.ask(100 + huge, {250 - static_cast<int>(huge), 250}) == 0);
        REQUIRE(player.ask(1000 + frame, {14, 14}) != 0);
    }
    CHECK(player.painted == 40 + 300);
}

} // namespace

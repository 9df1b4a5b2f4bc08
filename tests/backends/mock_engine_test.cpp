// A strict imitation of the graphics APIs for which there is no back end: it fails a test where they would refuse.
#include "support/backend_scenes.hpp"

#include <deque>
#include <set>

namespace {

using namespace test;

struct Rules {
    std::size_t row_alignment = 1;
    bool tight_rows = false;       // no row length can be given
    bool one_whole_update = false; // of each texture in a frame
    std::size_t frames_behind = 0; // a frame is drawn so many frames after it is submitted

    [[nodiscard]] gc::FlushOptions options() const {
        return gc::FlushOptions().row_alignment(static_cast<int>(row_alignment)).whole_region(one_whole_update);
    }
};

/// Uploads take effect at once, as in mapped memory, while frames wait in a queue.
class Engine {
public:
    explicit Engine(Rules rules) : rules_(rules) {}

    bool upload(const gc::Upload& region) {
        if (refuses && refuses()) return false;
        const gc::ImageView texels = region.image();
        CHECK(region.pitch % rules_.row_alignment == 0);
        CHECK(region.pitch >= texels.row_bytes());
        if (rules_.tight_rows) CHECK(region.pitch == texels.row_bytes());
        if (rules_.one_whole_update) {
            CHECK(region.rect == gc::Rect{0, 0, region.texture_size.width, region.texture_size.height});
            CHECK(updated_.insert(region.page).second);
        }
        REQUIRE(region.generation != 0);
        if (std::exchange(generations_[region.page], region.generation) != region.generation) make_texture(region);
        REQUIRE(textures_.texture(region.page).size() == region.texture_size);

        // A staging buffer takes the last row's padding too.
        const std::vector<std::uint8_t> staging(
            region.pixels, region.pixels + region.pitch * static_cast<std::size_t>(region.rect.height));
        gc::Upload staged = region;
        staged.pixels = staging.data();
        return textures_.upload(staged);
    }

    void submit(Scene& scene) {
        queue_.push_back({quads_of(scene.batch), expected_screen(scene.cache, scene.batch)});
        updated_.clear();
        if (queue_.size() <= rules_.frames_behind) return;
        gc::Image screen = empty_screen();
        for (const gc::Quad& quad : queue_.front().quads) textures_.draw(screen.view(), quad);
        ++(difference(screen.view(), queue_.front().expected.view()) == 0 ? right_frames : wrong_frames);
        queue_.pop_front();
    }

    void lose_device() {
        for (const auto& page : generations_) fill_with_rubbish(page.first);
        queue_.clear();
    }

    std::function<bool()> refuses;
    int right_frames = 0;
    int wrong_frames = 0;

private:
    struct Frame {
        std::vector<gc::Quad> quads;
        gc::Image expected;
    };

    void make_texture(gc::Upload region) {
        region.rect = {};
        REQUIRE(textures_.upload(region));
        fill_with_rubbish(region.page);
    }

    void fill_with_rubbish(gc::PageId page) {
        const gc::MutableImageView texture = textures_.texture(page);
        for (int y = 0; y < texture.height; ++y) std::memset(texture.row(y), 0xC7, texture.row_bytes());
    }

    Rules rules_;
    gc::SoftwareBackend textures_;
    std::map<gc::PageId, std::uint32_t> generations_;
    std::set<gc::PageId> updated_;
    std::deque<Frame> queue_;
};

/// New pictures in every frame, some between pixels so that their gutters are sampled. Gives whether all found room.
bool draw_churn(Scene& scene, int frame) {
    const gc::Style style = gc::Style(scene.font, static_cast<float>(14 + frame * 7 % 13)).colour(gold);
    const bool whole = scene.draw("Quick zephyrs", {3.4F, 2.6F}, gc::Style(style).snap(false)).complete();
    return scene.draw("blow", {8, 50}, gc::Style(style).blur(0.8F)).complete() && whole;
}

constexpr int frames = 26;

void run_frame(Engine& engine, Scene& scene, const Rules& rules, int frame) {
    CHECK(draw_churn(scene, frame));
    const auto flush = [&] {
        return scene.cache.flush([&](const gc::Upload& u) { return engine.upload(u); }, rules.options());
    };
    for (int tries = 1; !flush().complete(); ++tries) REQUIRE(tries < 20);
    engine.submit(scene);
    scene.batch.clear();
    scene.cache.end_frame();
}

/// The frames that came out wrong.
int churn(const Rules& rules, const gc::Page& page, int frames_in_flight = 0) {
    Engine engine(rules);
    Scene scene(page);
    must(scene.cache.set_frames_in_flight(frames_in_flight));
    for (int frame = 0; frame < frames; ++frame) run_frame(engine, scene, rules, frame);
    CHECK(scene.cache.statistics().evicted > 100);
    CHECK(engine.right_frames + engine.wrong_frames == frames - static_cast<int>(rules.frames_behind));
    return engine.wrong_frames;
}

} // namespace

TEST_CASE("an engine that copies rows of 256 bytes shows every frame right") {
    Rules rules;
    rules.row_alignment = 256;
    for (const gc::PixelFormat format : all_formats) CHECK(churn(rules, gc::Page(150, 131).format(format)) == 0);
}

TEST_CASE("an engine with no row length gets tight rows, also from a region") {
    Rules rules;
    rules.tight_rows = true;
    for (const gc::PixelFormat format : {gc::PixelFormat::a8, gc::PixelFormat::rgba8})
        CHECK(churn(rules, gc::Page(256, 256).format(format).region({33, 7, 151, 131})) == 0);
}

TEST_CASE("an engine that takes one whole update of a texture in a frame gets no more, as pages are added") {
    Rules rules;
    rules.one_whole_update = rules.tight_rows = true;
    CHECK(churn(rules, gc::Page(90, 70).max_pages(3)) == 0);
}

TEST_CASE("a render thread two frames behind shows every frame right if frames_in_flight says so, and not otherwise") {
    Rules rules;
    rules.frames_behind = 2;
    CHECK(churn(rules, gc::Page(200, 190), 2) == 0);
    CHECK(churn(rules, gc::Page(150, 131), 0) > 0);
}

TEST_CASE("an engine with all the rules at once survives refused uploads and a lost device") {
    const Rules rules{256, false, true, 2};
    Engine engine(rules);
    int calls = 0;
    engine.refuses = [&] { return ++calls % 3 == 0; };
    Scene scene(gc::Page(128, 110).max_pages(2));
    must(scene.cache.set_frames_in_flight(2));
    for (int frame = 0; frame < frames; ++frame) {
        if (frame == frames / 2) {
            engine.lose_device();
            scene.cache.invalidate();
        }
        run_frame(engine, scene, rules, frame);
    }
    CHECK(scene.cache.statistics().evicted > 100);
    CHECK(engine.right_frames == frames - 4);
}

TEST_CASE("an engine that waits for its GPU draws a text whole through a page too small for it") {
    const char* const text = "ABCDEFGHIJKLM\nNOPQRSTUVWXYZ\nabcdefghijklm";
    Scene roomy;
    roomy.draw(text, {2, 2}, gc::Style(roomy.font, 28));

    Scene scene(gc::Page(64, 64));
    must(scene.cache.set_frames_in_flight(2));
    gc::Image screen = empty_screen();
    int passes = 0;
    for (gc::Cursor cursor; !cursor.done(); scene.cache.gpu_finished()) {
        cursor = scene.draw(text, {2, 2}, gc::Style(scene.font, 28), gc::DrawOptions().from(cursor)).cursor;
        scene.paint(screen);
        REQUIRE(++passes < 40);
    }
    CHECK(passes > 3);
    CHECK(difference(screen.view(), expected_screen(roomy.cache, roomy.batch).view()) == 0);
}

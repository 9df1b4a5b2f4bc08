// The software back end against arithmetic in floating point.
#include "support/backend_scenes.hpp"

#include <array>
#include <climits>
#include <limits>
#include <random>

namespace {

using namespace test;
using Premultiplied = std::array<double, 4>; // red, green, blue and alpha, from 0 to 1

Premultiplied decode(const std::uint8_t* bytes, gc::PixelFormat format) {
    const double alpha = bytes[gc::is_mask(format) ? 0 : 3] / 255.0;
    if (gc::is_mask(format)) return {alpha, alpha, alpha, alpha};
    const double factor = (gc::is_premultiplied(format) ? 1 : alpha) / 255;
    const int red = gc::is_bgra(format) ? 2 : 0;
    return {bytes[red] * factor, bytes[1] * factor, bytes[2 - red] * factor, alpha};
}

gc::Image noise(gc::Size size, gc::PixelFormat format, std::mt19937& random) {
    gc::Image image = blank_image(size, format);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            gc::Colour colour = gc::Colour::rgba(static_cast<std::uint32_t>(random()));
            if (y < 2) colour.a = y == 0 ? 0 : 255;
            if (gc::is_premultiplied(format)) colour = colour.premultiplied();
            std::memcpy(image.view().at(x, y), gc::is_mask(format) ? &colour.a : &colour.r,
                        static_cast<std::size_t>(gc::bytes_per_pixel(format)));
        }
    }
    return image;
}

void upload_whole(gc::SoftwareBackend& backend, gc::ImageView texels, gc::PageId page = 0) {
    REQUIRE(backend.upload(
        {page, {0, 0, texels.width, texels.height}, texels.pixels, texels.pitch, texels.format, texels.size(), 1}));
}

/// Page 0 is one row of an A8 texture, drawn whole onto an A8 target.
struct Strip {
    explicit Strip(const std::vector<std::uint8_t>& texels) : size{static_cast<int>(texels.size()), 1} {
        upload_whole(backend, {texels.data(), size.width, 1, texels.size(), gc::PixelFormat::a8});
    }

    [[nodiscard]] gc::Quad quad(gc::Box box, gc::Box uv = {0, 0, 1, 1}) const {
        return {0, gc::PixelFormat::a8, size, box, uv, {}};
    }

    [[nodiscard]] std::vector<int> row(const gc::Quad& drawn) const {
        std::uint8_t pixels[8] = {};
        backend.draw({pixels, 8, 1, 8, gc::PixelFormat::a8}, drawn);
        return {std::begin(pixels), std::end(pixels)};
    }

    gc::Size size;
    gc::SoftwareBackend backend;
};

} // namespace

TEST_CASE("every format of page blends over every format of target as source-over does") {
    std::mt19937 random(5);
    const gc::Size size{23, 9};
    const gc::Colour tint = gc::Colour::rgba(0xF08040C0);
    const Premultiplied factor = decode(&tint.r, gc::PixelFormat::rgba8);
    for (const gc::PixelFormat from : all_formats) {
        for (const gc::PixelFormat to : all_formats) {
            INFO("from ", static_cast<int>(from), " to ", static_cast<int>(to));
            const gc::Image texels = noise(size, from, random);
            const gc::Image before = noise({size.width, size.height + 1}, to, random);
            gc::Image after;
            must(after.assign(before.view()));
            gc::SoftwareBackend backend;
            upload_whole(backend, texels.view());
            backend.draw(after.view(), {0,
                                        from,
                                        size,
                                        {0, 1, 23, 10},
                                        {0, 0, 1, 1},
                                        gc::is_premultiplied(from) ? tint.premultiplied() : tint});

            double worst = 0;
            for (int i = 0; i < size.width * size.height; ++i) {
                const int x = i % size.width;
                const int y = i / size.width;
                const Premultiplied texel = decode(texels.view().at(x, y), from);
                const Premultiplied under = decode(before.view().at(x, y + 1), to);
                const Premultiplied result = decode(after.view().at(x, y + 1), to);
                for (std::size_t c = gc::is_mask(to) ? 3 : 0; c < 4; ++c)
                    worst = std::max(
                        worst, std::fabs(texel[c] * factor[c] + under[c] * (1 - texel[3] * factor[3]) - result[c]));
            }
            CHECK(worst * 255 < 2.5); // the sum of five roundings
        }
    }
}

TEST_CASE("nothing is drawn outside the clip or the target, whose pitch may be longer than its rows") {
    const gc::Image sprites = sprite_sheet({20, 20});
    gc::SoftwareBackend backend;
    upload_whole(backend, sprites.view());
    const gc::Rect view{10, 10, 12, 9};
    for (const gc::Rect clip : {gc::Rect{2, 3, 5, 4},
                                {-9, -9, 99, 99},
                                {11, 8, 5, 5},
                                {4, 4, 0, 3},
                                {4, 4, -2, -2},
                                {40, 0, 5, 5},
                                {0, 0, INT_MAX, INT_MAX}}) {
        gc::Image screen = painted({40, 40}, [](int, int) { return ground; });
        backend.draw(screen.view().part(view), sprite(0, {20, 20}, {0, 0, 20, 20}, {-3, -5}), clip);
        const gc::Rect shown = gc::intersection(clip, {0, 0, view.width, view.height});
        const gc::Image expected = painted({40, 40}, [&](int x, int y) {
            if (gc::intersection(shown, {x - view.x, y - view.y, 1, 1}).empty()) return ground;
            const std::uint8_t* const texel = sprites.view().at(x - view.x + 3, y - view.y + 5);
            return gc::Colour{texel[0], texel[1], texel[2], texel[3]};
        });
        CHECK(difference(screen.view(), expected.view()) == 0);
    }
}

TEST_CASE("the scale multiplies a quad's position and size") {
    Strip strip({40, 200, 120});
    strip.backend.set_scale(1.5F);
    CHECK(strip.row(strip.quad({2, 0, 4, 1})) == std::vector<int>{0, 0, 0, 40, 200, 120, 0, 0});
}

TEST_CASE("a stretched quad is filtered between texel centres, or takes the nearest texel") {
    Strip strip({40, 200});
    CHECK(strip.row(strip.quad({1, 0, 5, 1})) == std::vector<int>{0, 40, 80, 160, 200, 0, 0, 0});
    strip.backend.set_filter(gc::Filter::nearest);
    CHECK(strip.row(strip.quad({1, 0, 5, 1})) == std::vector<int>{0, 40, 40, 200, 200, 0, 0, 0});
}

TEST_CASE("a quad between pixels covers those whose centres it holds") {
    const Strip strip({0, 100, 200});
    CHECK(strip.row(strip.quad({1.25F, 0, 4.25F, 1})) == std::vector<int>{0, 0, 75, 175, 0, 0, 0, 0});
}

TEST_CASE("UVs that run backwards flip the picture") {
    const Strip strip({10, 20, 30});
    CHECK(strip.row(strip.quad({0, 0, 3, 1}, {1, 0, 0, 1})) == std::vector<int>{30, 20, 10, 0, 0, 0, 0, 0});
}

TEST_CASE("a quad with no texture, or with a coordinate that is not finite, draws nothing") {
    Strip strip({255});
    upload_whole(strip.backend, sprite_sheet({2, 2}).view(), 2);
    const std::vector<int> nothing(8, 0);
    for (const gc::PageId page : {1U, 3U}) {
        gc::Quad quad = strip.quad({0, 0, 8, 1});
        quad.page = page;
        CHECK(strip.row(quad) == nothing);
        CHECK(strip.backend.texture(page).empty());
    }
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        CHECK(strip.row(strip.quad({0, 0, bad, 1})) == nothing);
        CHECK(strip.row(strip.quad({0, 0, 8, 1}, {0, 0, bad, 1})) == nothing);
    }
}

TEST_CASE("sprites put around a region outlast later uploads and an invalidation") {
    Scene scene(gc::Page(128, 64).region({32, 0, 96, 64}));
    scene.draw("a", {}, gc::Style(scene.font, 20));
    scene.present();
    const gc::Image sprites = sprite_sheet({32, 64});
    for (int y = 0; y < 64; ++y)
        std::memcpy(scene.backend.texture(0).row(y), sprites.view().row(y), sprites.view().row_bytes());
    scene.cache.invalidate();
    scene.draw("bcd", {}, gc::Style(scene.font, 20));
    scene.present();
    CHECK(difference(scene.backend.texture(0).part({0, 0, 32, 64}), sprites.view()) == 0);
    CHECK(difference(scene.backend.texture(0).part({32, 0, 96, 64}), scene.cache.page(0).pixels) == 0);
}

TEST_CASE("textures follow added and doubled pages, in the back end's own allocator") {
    CountingHeap heap;
    {
        Scene scene(gc::Page(32, 32).max_size(64, 64).max_pages(8));
        gc::SoftwareBackend backend(heap.allocator());
        for (const char* text : {"a", "abcdefghijklmnopqrstuvwxyz"}) {
            must(gc::prewarm(scene.cache, text, gc::Style(scene.font, 30)));
            CHECK(backend.flush(scene.cache).complete());
            for (gc::PageId page = 0; page < scene.cache.page_count(); ++page)
                CHECK(difference(backend.texture(page), scene.cache.page(page).pixels) == 0);
        }
        CHECK(scene.cache.page_count() > 1);
        CHECK(heap.bytes >= scene.cache.page_count() * 64 * 64 * 4);
    }
    CHECK(heap.bytes == 0);
}

TEST_CASE("a second back end on one cache gets every page, and nothing is rasterised again") {
    Scene scene(gc::Page(64, 64).max_pages(16));
    draw_sampler(scene);
    CHECK(scene.backend.flush(scene.cache).complete());
    scene.cache.reset_statistics();
    gc::SoftwareBackend second;
    CHECK(second.flush(scene.cache).complete());
    CHECK(second.flush(scene.cache).uploads == 0);
    gc::Image screen = empty_screen();
    second.draw(screen.view(), scene.batch);
    CHECK(difference(screen.view(), empty_screen().view()) > 60);
    CHECK(difference(screen.view(), expected_screen(scene.cache, scene.batch).view()) == 0);
    CHECK(scene.cache.statistics().rasterised == 0);
}

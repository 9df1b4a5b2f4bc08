// What reaches the user's textures, and what never does.
#include "support/scene.hpp"

#include <random>

namespace {

using namespace test;

const char* const words = "Amazingly few discotheques provide jukeboxes";

gc::Image noise(gc::Size size, gc::PixelFormat format) {
    gc::Image image = blank_image(size, format);
    std::mt19937 random(9);
    std::generate_n(image.view().pixels, image.view().pitch * static_cast<std::size_t>(size.height),
                    [&] { return static_cast<std::uint8_t>(random()); });
    return image;
}

bool copy_into(gc::Image& texture, const gc::Upload& upload) {
    gc::detail::copy_pixels(upload.image(), texture.view().part(upload.rect));
    return true;
}

TEST_CASE("sprites around the region keep every byte, in every format and shape of upload") {
    for (int format_number = 0; format_number < 6; ++format_number) {
        const auto format = static_cast<gc::PixelFormat>(format_number);
        const gc::Rect region{37, 21, 71, 59};
        Scene scene(gc::Page(160, 128).region(region).format(format));
        gc::Image texture = noise({160, 128}, format);
        const int alignment = format_number % 3 == 0 ? 1 : format_number % 3 == 1 ? 4 : 256;
        const bool whole = format_number >= 3;
        for (int size = 10; size < 30; ++size) {
            scene.draw(words, {}, gc::Style(scene.font, static_cast<float>(size)));
            for (const gc::Quad& quad : quads_of(scene.batch))
                CHECK(intersection(quad.source(), gc::detail::grown(region, -1)) == quad.source());
            const auto upload = [&](const gc::Upload& u) {
                CHECK(u.pitch % static_cast<std::size_t>(alignment) == 0);
                CHECK(u.pitch - u.image().row_bytes() < static_cast<std::size_t>(alignment));
                CHECK((!whole || u.rect == region));
                CHECK(u.texture_size == gc::Size{160, 128});
                return copy_into(texture, u);
            };
            CHECK(scene.cache.flush(upload, gc::FlushOptions().row_alignment(alignment).whole_region(whole)).uploads >=
                  1);
            scene.batch.clear();
            scene.cache.end_frame();
        }
        CHECK(scene.cache.statistics().evicted > 100);
        gc::Image untouched = noise({160, 128}, format);
        gc::detail::copy_pixels(texture.view().part(region), untouched.view().part(region));
        CHECK(difference(texture.view(), untouched.view()) == 0);
    }
}

TEST_CASE("a texture that began as noise, with reused slots, draws the same picture as a cleared one") {
    // Half a pixel off, so that filtering reads the gutters.
    const auto picture = [](Scene& scene, gc::Image texture) {
        scene.draw(words, {4.5F, 4.5F}, gc::Style(scene.font, 16).colour(gc::Colour::rgb(0xFFC000)).snap(false));
        CHECK(scene.cache.flush([&](const gc::Upload& upload) { return copy_into(texture, upload); }).complete());
        gc::Image screen = blank_image({400, 30});
        for (const gc::Quad& quad : quads_of(scene.batch))
            gc::composite(screen.view(), quad.box, texture.view(), gc::to_box(quad.source()), quad.colour,
                          {0, 0, 400, 30});
        return screen;
    };
    Scene clean(gc::Page(128, 128));
    Scene used(gc::Page(128, 128));
    for (int size = 20; size < 40; ++size) {
        used.draw("\xE2\x96\x88\xE2\x96\x8C\xE2\x96\x84", {},
                  gc::Style(used.font, static_cast<float>(size))); // solid blocks
        used.present({1, 1});
    }
    const gc::Image expected = picture(clean, blank_image({128, 128}));
    CHECK(ink(expected.view()) > 500);
    CHECK(difference(picture(used, noise({128, 128}, gc::PixelFormat::rgba8)).view(), expected.view()) == 0);
}

TEST_CASE("a page's gutter keeps glyphs that far apart") {
    Scene scene(gc::Page(256, 256).gutter(3));
    scene.draw("abcdefghijklmnop", {}, gc::Style(scene.font, 20));
    const std::vector<gc::Quad> quads = quads_of(scene.batch);
    for (std::size_t a = 0; a < quads.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b)
            CHECK(
                intersection(gc::detail::grown(quads[a].source(), 3), gc::detail::grown(quads[b].source(), 3)).empty());
    }
}

TEST_CASE("a refused upload and an invalidate both end in the same texture") {
    Scene scene(gc::Page(256, 256));
    gc::Image texture = blank_image({256, 256});
    std::uint32_t generation = 0;
    const auto accept = [&](const gc::Upload& upload) {
        generation = upload.generation;
        return copy_into(texture, upload);
    };
    CHECK(scene.cache.flush(accept).uploads == 0);

    scene.draw(words, {}, gc::Style(scene.font, 30));
    const gc::FlushReport refused = scene.cache.flush([](const gc::Upload&) { return false; });
    CHECK_FALSE(refused.complete());
    CHECK(refused.failed >= 1);
    CHECK(refused.uploads == 0);
    scene.cache.end_frame();
    scene.draw(words, {}, gc::Style(scene.font, 20));
    const gc::FlushReport sent = scene.cache.flush(accept);
    CHECK(sent.complete());
    CHECK(sent.uploads <= 4);
    CHECK(scene.cache.statistics().uploaded_bytes == sent.bytes);
    CHECK(ink(texture.view()) > 2000);
    CHECK(difference(texture.view(), scene.cache.page(0).pixels) == 0);
    CHECK(scene.cache.flush(accept).uploads == 0);

    const gc::Image before = std::exchange(texture, blank_image({256, 256}));
    const std::uint32_t old_generation = generation;
    const std::uint64_t rasterised = scene.cache.statistics().rasterised;
    scene.cache.invalidate();
    CHECK(scene.cache.flush(accept).complete());
    CHECK(generation != old_generation);
    CHECK(difference(texture.view(), before.view()) == 0);
    CHECK(scene.cache.statistics().rasterised == rasterised);
}

} // namespace

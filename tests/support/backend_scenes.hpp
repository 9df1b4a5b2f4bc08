// Scenes that every GPU back end must draw as the software back end does.
#pragma once

#include "scene.hpp"

#include <cmath>
#include <functional>
#include <memory>

namespace test {

inline constexpr gc::Size screen_size{320, 160};
inline constexpr gc::Colour ground = gc::Colour::rgb(0x203048);
inline constexpr gc::Colour gold = gc::Colour::rgb(0xFFC020);
inline constexpr gc::PixelFormat all_formats[] = {gc::PixelFormat::a8,    gc::PixelFormat::a8_premultiplied,
                                                  gc::PixelFormat::rgba8, gc::PixelFormat::rgba8_premultiplied,
                                                  gc::PixelFormat::bgra8, gc::PixelFormat::bgra8_premultiplied};

/// An RGBA picture whose pixel at (x, y) is `colour(x, y)`.
template <class ColourFn> gc::Image painted(gc::Size size, ColourFn colour) {
    gc::Image image = blank_image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const gc::Colour value = colour(x, y);
            std::memcpy(image.view().at(x, y), &value, sizeof value);
        }
    }
    return image;
}

inline gc::Image empty_screen() {
    return painted(screen_size, [](int, int) { return ground; });
}

/// Opaque, and different in each channel and direction.
inline gc::Image sprite_sheet(gc::Size size) {
    return painted(size, [](int x, int y) {
        return gc::Colour::rgb(static_cast<std::uint32_t>((x * 5 % 256) << 16 | (y * 7 % 256) << 8 | 0x90));
    });
}

/// Shows `texels` of a page one to one, with their top left at `at`.
inline gc::Quad sprite(gc::PageId page, gc::Size texture, gc::Box texels, gc::Point at) {
    const auto width = static_cast<float>(texture.width);
    const auto height = static_cast<float>(texture.height);
    return {page,
            gc::PixelFormat::rgba8,
            texture,
            {at.x, at.y, at.x + std::fabs(texels.width()), at.y + std::fabs(texels.height())},
            {texels.left / width, texels.top / height, texels.right / width, texels.bottom / height},
            {}};
}

/// What a batch should look like now. It reads the cache's CPU copies, and so depends on no upload.
inline gc::Image expected_screen(const gc::Cache& cache, const gc::AnyBatch& batch, gc::ImageView sprites = {}) {
    gc::SoftwareBackend software;
    const gc::Size size = sprites.size();
    if (!sprites.empty())
        software.upload({0, {0, 0, size.width, size.height}, sprites.pixels, sprites.pitch, sprites.format, size, 1});
    for (gc::PageId id = 0; id < cache.page_count(); ++id) {
        const gc::PageContents page = cache.page(id);
        software.upload(
            {id, page.region, page.pixels.pixels, page.pixels.pitch, page.pixels.format, page.texture_size, 1});
    }
    gc::Image screen = empty_screen();
    software.set_scale(cache.scale());
    software.draw(screen.view(), batch);
    return screen;
}

/// A graphics library with a screen of screen_size, and a back end on it.
class Device {
public:
    virtual ~Device() = default;
    virtual gc::FlushReport flush(gc::Cache& cache) = 0;
    virtual gc::Result<void> last_error() = 0;
    /// Clears to `ground`, draws, and reads back.
    virtual gc::Image show(const gc::Batch& batch, float scale) = 0;
    /// Makes a texture with these RGBA texels, and has the back end adopt it for page 0.
    virtual void adopt(gc::ImageView texels) = 0;
    /// Loses all textures, and does what the manual says to do then.
    virtual void lose() = 0;

    int tolerance = 2; ///< levels by which its blending may round differently
    bool premultiplies = true;
    int subpixel_bits = 8;      ///< to which it rounds the places of corners
    std::size_t draw_calls = 0; ///< in the latest show; left at 0 by a device that cannot count them
};

/// Flushes and draws the scene's batch, holds the picture to the software back end's, and ends the frame.
inline void present_and_compare(Device& device, Scene& scene, gc::ImageView sprites = {}) {
    const bool complete = device.flush(scene.cache).complete();
    must(device.last_error());
    CHECK(complete);
    const gc::Image expected = expected_screen(scene.cache, scene.batch, sprites);
    CHECK(difference(expected.view(), empty_screen().view()) > 60);
    CHECK(difference(device.show(scene.batch, scene.cache.scale()).view(), expected.view()) <= device.tolerance);
    if (device.draw_calls != 0) CHECK(device.draw_calls == scene.batch.runs().size());
    scene.batch.clear();
    scene.cache.end_frame();
}

inline void draw_sampler(Scene& scene) {
    const gc::Style style(scene.font, 22);
    scene.draw("Sphinx of black quartz", {-3, -6}, gc::Style(style).colour(gold));
    scene.draw("judge my vow", {8, 24}, gc::Style(style).colour(gc::Colour::rgba(0x40E0FF90)).underline());
    scene.draw("Blur", {8, 54}, gc::Style(style).colour(gc::Colour::rgb(0xFF6080)).blur(1.5F));
    scene.draw("Edge", {80, 54}, gc::Style(style).outline(gc::Outline(2).colour(gc::Colour::rgb(0xC02010))));
}

/// Text that is made for a scale of 1 and shown at 4 has each pixel as a square of 16.
inline void check_nearest_filter(Device& device) {
    Scene scene;
    scene.draw("Sag", {4, 4}, gc::Style(scene.font, 22));
    CHECK(device.flush(scene.cache).complete());
    const gc::Image small = expected_screen(scene.cache, scene.batch);
    gc::Image expected = empty_screen();
    for (int y = 0; y < screen_size.height; ++y) {
        for (int x = 0; x < screen_size.width; ++x)
            std::memcpy(expected.view().at(x, y), small.view().at(x / 4, y / 4), 4);
    }
    CHECK(difference(device.show(scene.batch, 4).view(), expected.view()) <= device.tolerance);
}

/// Turned, zoomed, graded and animated text, and underlines.
inline void draw_motion(Scene& scene) {
    const gc::Style style = gc::Style(scene.font, 22).outline(gc::Outline(1)).underline();
    const auto tumble = [](gc::Letter& letter) { letter.angle = 0.2F * static_cast<float>(letter.index); };
    scene.draw("Turned", {20, 10}, style,
               gc::DrawOptions().transform(gc::Transform::rotation(0.4F) * gc::Transform::scaling(1.6F)));
    scene.draw("Graded", {160, 10}, style,
               gc::DrawOptions().gradient(gc::CornerColours::vertical(gold, {})).opacity(0.8F));
    scene.draw("Tumbling", {160, 80}, style, gc::DrawOptions().each_letter(tumble).clip({0, 86, 250, 102}));
}

/// A GPU rounds the places of corners, and filters with few bits.
inline void check_motion(Device& device) {
    Scene scene(gc::Page(256, 256).format(gc::PixelFormat::a8));
    draw_motion(scene);
    device.tolerance = 5 + (128 >> device.subpixel_bits);
    present_and_compare(device, scene);
}

namespace scenes {

inline void every_format_baked_and_tinted(Device& device) {
    for (const gc::PixelFormat format : all_formats) {
        for (const gc::ColourMode mode : {gc::ColourMode::baked, gc::ColourMode::tinted}) {
            if (gc::is_mask(format) && mode == gc::ColourMode::baked) continue;
            INFO("format ", static_cast<int>(format), ", mode ", static_cast<int>(mode));
            Scene scene(gc::Page(301, 203).format(format));
            scene.cache.set_colour_mode(mode);
            draw_sampler(scene);
            if (device.premultiplies || !gc::is_premultiplied(format)) {
                present_and_compare(device, scene);
                continue;
            }
            CHECK(device.flush(scene.cache).reason == gc::Errc::backend_failed);
            CHECK(outcome(device.last_error()) == "unsupported_format");
        }
    }
}

inline void masks_and_colours_in_one_batch(Device& device) {
    Scene scene(gc::Page(256, 256).format(gc::PixelFormat::a8));
    must(scene.cache.add_page(gc::Page(256, 256)));
    for (const float y : {0.0F, 12.0F, 24.0F}) {
        scene.draw("Tinted mask", {4, y}, gc::Style(scene.font, 30).colour(gold));
        scene.draw("Baked over it", {9, y + 5},
                   gc::Style(scene.font, 30).colour(gc::Colour::rgb(0x2080FF)).colour_mode(gc::ColourMode::baked));
    }
    CHECK(scene.batch.runs().size() == 6);
    present_and_compare(device, scene);
}

inline void a_region_beside_sprites(Device& device) {
    const gc::Size size{300, 150};
    const gc::Image sprites = sprite_sheet(size);
    Scene scene(gc::Page(size.width, size.height).region({70, 9, 221, 133}));
    device.adopt(sprites.view());
    // The strips around the region, which no upload may touch.
    for (const gc::Box strip : {gc::Box{0, 0, 70, 150}, {70, 0, 291, 9}, {70, 142, 291, 150}, {291, 0, 300, 150}})
        scene.batch.add(sprite(0, size, strip, {strip.left, strip.top}));
    draw_sampler(scene);
    scene.batch.add(sprite(0, size, {40, 3, 8, 35}, {200, 100}));
    scene.batch.add(sprite(0, size, {8, 35, 40, 3}, {240, 100}));
    CHECK(scene.batch.runs().size() == 1);
    present_and_compare(device, scene, sprites.view());
}

inline void adopting_after_glyphs_were_sent(Device& device) {
    Scene scene(gc::Page(256, 256));
    draw_sampler(scene);
    present_and_compare(device, scene);

    draw_sampler(scene);
    device.adopt(sprite_sheet({128, 256}).view());
    CHECK_FALSE(device.flush(scene.cache).complete());
    CHECK(std::string(device.last_error().error().message()).find("128x256") != std::string::npos);
    device.adopt(sprite_sheet({256, 256}).view());
    present_and_compare(device, scene);
}

inline void eviction(Device& device) {
    Scene scene(gc::Page(128, 128));
    for (int frame = 0; frame < 12; ++frame) {
        const gc::Style style = gc::Style(scene.font, static_cast<float>(34 - frame)).colour(gold);
        CHECK(scene.draw("Waltz, nymph", {4, 4}, style).complete());
        present_and_compare(device, scene);
    }
    CHECK(scene.cache.statistics().evicted > 30);
}

inline void added_pages(Device& device) {
    Scene scene(gc::Page(64, 64).max_pages(16));
    scene.draw("ab", {4, 4}, gc::Style(scene.font, 22));
    present_and_compare(device, scene);
    draw_sampler(scene);
    CHECK(scene.cache.page_count() > 2);
    present_and_compare(device, scene);
}

inline void a_doubled_page(Device& device) {
    Scene scene(gc::Page(32, 32).max_size(512, 512));
    const gc::Style style(scene.font, 20);
    scene.draw("a", {4, 4}, style);
    present_and_compare(device, scene);
    must(gc::prewarm(scene.cache, "Pack my box with five dozen", style));
    CHECK(scene.cache.page(0).texture_size.width > 32);
    CHECK(scene.draw("Pack my box with five dozen", {4, 4}, style).complete());
    present_and_compare(device, scene);
}

inline void a_lost_device(Device& device) {
    Scene scene(gc::Page(128, 128).max_pages(4));
    draw_sampler(scene);
    present_and_compare(device, scene);
    scene.cache.reset_statistics();
    device.lose();
    draw_sampler(scene);
    present_and_compare(device, scene);
    CHECK(scene.cache.statistics().rasterised == 0);
}

inline void display_scales(Device& device) {
    Scene scene(gc::Page(500, 500));
    for (const float scale : {2.0F, 1.5F, 1.25F, 1.1F, 0.75F}) {
        INFO("scale ", scale);
        must(scene.cache.set_scale(scale));
        draw_sampler(scene);
        present_and_compare(device, scene);
    }
}

} // namespace scenes

/// Runs each scene as a subcase, on a device of its own.
inline void compare_all_scenes(const std::function<std::unique_ptr<Device>()>& open) {
    SUBCASE("every page format, baked and tinted") { scenes::every_format_baked_and_tinted(*open()); }
    SUBCASE("masks and colours in one batch") { scenes::masks_and_colours_in_one_batch(*open()); }
    SUBCASE("a region beside sprites") { scenes::a_region_beside_sprites(*open()); }
    SUBCASE("adopting after glyphs were sent") { scenes::adopting_after_glyphs_were_sent(*open()); }
    SUBCASE("eviction") { scenes::eviction(*open()); }
    SUBCASE("added pages") { scenes::added_pages(*open()); }
    SUBCASE("a doubled page") { scenes::a_doubled_page(*open()); }
    SUBCASE("a lost device") { scenes::a_lost_device(*open()); }
    SUBCASE("display scales") { scenes::display_scales(*open()); }
}

} // namespace test

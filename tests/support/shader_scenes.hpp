// Further scenes, for the back ends that have shaders.
#pragma once

#include "backend_scenes.hpp"
#include "field_scene.hpp"

namespace test {

class ShaderDevice : public Device {
public:
    /// As show(). `matrix` is null, or leads to OpenGL's clip space.
    virtual gc::Image show_fields(const gc::FieldBatch& batch, const float* matrix) = 0;
    /// Replaces the screen with one that encodes what is drawn as sRGB.
    virtual void use_srgb_screen() = 0;
    /// As adopt(), with a texture that decodes sRGB.
    virtual void adopt_srgb(gc::ImageView texels) = 0;

    bool blends_in_linear_light = true; ///< on an sRGB screen
};

/// Flushes and draws the batch with the device and in software. Gives the two pictures.
inline std::pair<gc::Image, gc::Image> present_fields(ShaderDevice& device, FieldScene& scene, const float* matrix) {
    scene.cache.invalidate();
    REQUIRE(device.flush(scene.cache).complete());
    gc::Image screen = device.show_fields(scene.batch, matrix);
    gc::Image expected = empty_screen();
    gc::SoftwareBackend software;
    CHECK(software.flush(scene.cache).complete());
    if (matrix)
        software.draw_projected(expected.view(), scene.batch, matrix);
    else
        software.draw(expected.view(), scene.batch);
    CHECK(difference(expected.view(), empty_screen().view()) > 60);
    scene.batch.clear();
    return {std::move(screen), std::move(expected)};
}

/// The error, as a share of what drawing changed. Single pixels differ where a field bends, since a GPU filters with
/// few bits.
inline double relative_error(const std::pair<gc::Image, gc::Image>& pictures) {
    const gc::Image blank = empty_screen();
    const std::uint8_t* const screen = pictures.first.view().pixels;
    const std::uint8_t* const expected = pictures.second.view().pixels;
    const std::uint8_t* const before = blank.view().pixels;
    double error = 0;
    double change = 0;
    for (int i = 0; i < 4 * screen_size.width * screen_size.height; ++i) {
        error += std::abs(screen[i] - expected[i]);
        change += std::abs(before[i] - expected[i]);
    }
    return error / change;
}

inline void check_fields(ShaderDevice& device, gc::FieldKind kind) {
    FieldScene scene(field_page(kind));
    must(scene.cache.add_page(gc::Page(64, 64).format(gc::PixelFormat::a8)));
    const auto draw_sign = [&] {
        scene.draw("Sign 42", {4, 2}, scene.style(40).outline(gc::Outline(2).hollow()).glow(gc::Glow(1)).opacity(0.8F));
        scene.draw("Small print", {4, 46}, scene.style(12).colour(gc::Colour::rgb(0xFFC040)));
    };
    draw_sign();
    CHECK(relative_error(present_fields(device, scene, sign_matrix)) < 0.015);
    if (device.draw_calls != 0) CHECK(device.draw_calls == 1);

    draw_sign();
    scene.draw("plain", {200, 100}, gc::Style(scene.font, 20).colour({200, 90, 0, 200}));
    CHECK(relative_error(present_fields(device, scene, nullptr)) < 0.015);

    // An underline is a few texels stretched far along one axis. It is a pixel thick, so rounded corners show.
    const double tolerance = device.subpixel_bits >= 8 ? 0.05 : 0.05 + std::ldexp(0.5, -device.subpixel_bits);
    for (const float angle : {0.0F, 0.06F, 0.4F}) {
        scene.draw("i                                           i", {8, 8.3F}, scene.style(16).underline(),
                   gc::DrawOptions().transform(gc::Transform::rotation(angle)));
        CHECK(relative_error(present_fields(device, scene, nullptr)) < tolerance);
    }
}

/// The expected values follow IEC 61966-2-1.
inline void check_srgb(ShaderDevice& device) {
    const auto decode = [](double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); };
    const auto encode = [](double v) { return v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055; };
    const auto check_block = [&](const gc::Image& screen, int x, gc::Colour colour) {
        const std::uint8_t channels[] = {colour.r, colour.g, colour.b};
        const double alpha = colour.a / 255.0;
        for (int k = 0; k < 3; ++k) {
            const double over = channels[k] / 255.0;
            const double under = screen.view().at(300, 150)[k] / 255.0;
            const double mixed = device.blends_in_linear_light
                                     ? encode(alpha * decode(over) + (1 - alpha) * decode(under))
                                     : alpha * over + (1 - alpha) * under;
            CHECK(std::fabs(screen.view().at(x + 12, 24)[k] - 255 * mixed) <= 2);
        }
    };
    const gc::Colour opaque{200, 100, 50, 255};
    const gc::Colour half{200, 100, 50, 128};
    device.use_srgb_screen();
    for (const gc::PixelFormat format : all_formats) {
        CAPTURE(static_cast<int>(format));
        Scene scene(gc::Page(128, 128).format(format));
        scene.draw(U"\u2588", {0, 0}, gc::Style(scene.font, 40).colour(opaque));
        scene.draw(U"\u2588", {50, 0}, gc::Style(scene.font, 40).colour(half));
        CHECK(device.flush(scene.cache).complete());
        const gc::Image screen = device.show(scene.batch, 1);
        check_block(screen, 0, opaque);
        check_block(screen, 50, half);
    }

    FieldScene fields;
    fields.draw(U"\u2588", {0, 0}, fields.style(40).colour(opaque));
    CHECK(device.flush(fields.cache).complete());
    check_block(device.show_fields(fields.batch, nullptr), 0, opaque);

    const gc::Image sprites = sprite_sheet(screen_size);
    Scene scene(gc::Page(screen_size.width, screen_size.height).region({0, 0, 8, 8}));
    device.adopt_srgb(sprites.view());
    scene.batch.add(sprite(0, screen_size, {0, 0, 320, 160}, {}));
    CHECK(device.flush(scene.cache).complete());
    CHECK(difference(device.show(scene.batch, 1).view(), sprites.view()) <= 2);
}

/// One sprite of a pixel for each of 40,000 places, so that a quad lost or drawn twice shows.
inline void check_long_run(Device& device, std::size_t calls) {
    const gc::Image sprites = sprite_sheet(screen_size);
    Scene scene(gc::Page(screen_size.width, screen_size.height).region({0, 150, 8, 8}));
    device.adopt(sprites.view());
    for (int i = 0; i < 40000; ++i) {
        const int row = i / screen_size.width;
        const gc::Point at{static_cast<float>(i % screen_size.width), static_cast<float>(row)};
        gc::Quad quad = sprite(0, screen_size, {at.x, at.y, at.x + 1, at.y + 1}, at);
        quad.colour.a = 128;
        scene.batch.add(quad);
    }
    CHECK(difference(device.show(scene.batch, 1).view(),
                     expected_screen(scene.cache, scene.batch, sprites.view()).view()) <= 2);
    if (device.draw_calls != 0) CHECK(device.draw_calls == calls);
}

/// A texture of four channels is refused for a mask page, and the upload waits.
inline void check_wrong_adoption(Device& device) {
    Scene scene(gc::Page(256, 256).format(gc::PixelFormat::a8));
    draw_sampler(scene);
    device.adopt(sprite_sheet({256, 256}).view());
    CHECK_FALSE(device.flush(scene.cache).complete());
    CHECK(outcome(device.last_error()) == "unsupported_format");
    device.lose();
    present_and_compare(device, scene);
}

/// The device has been set to Filter::nearest, which fields do not take, even in an adopted texture.
inline void check_adopted_fields(ShaderDevice& device) {
    FieldScene scene(field_page(gc::FieldKind::mtsdf, 256));
    device.adopt(sprite_sheet({256, 256}).view());
    scene.draw("Big", {4, 2}, scene.style(130));
    CHECK(relative_error(present_fields(device, scene, nullptr)) < 0.015);
}

/// Runs each of those as a subcase, on a device of its own.
inline void compare_shader_scenes(const std::function<std::unique_ptr<ShaderDevice>()>& open) {
    SUBCASE("text in motion") { check_motion(*open()); }
    SUBCASE("a long run") { check_long_run(*open(), 1); }
    SUBCASE("SDFs") { check_fields(*open(), gc::FieldKind::sdf); }
    SUBCASE("MTSDFs") { check_fields(*open(), gc::FieldKind::mtsdf); }
    SUBCASE("an sRGB screen") { check_srgb(*open()); }
    SUBCASE("an adopted texture of the wrong kind") { check_wrong_adoption(*open()); }
}

} // namespace test

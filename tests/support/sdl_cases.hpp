// The tests that SDL2 and SDL3 share. The file that includes it first defines `Sdl`, the back end's view of the
// library, and `Host`, which opens a renderer by name and has an application's calls that the two spell differently.
#pragma once

#include "backend_scenes.hpp"

#include <glyphcache/backends/common/sdl_backend.hpp>

namespace {

inline constexpr const char* renderers[] = {"software", "opengl", "opengles2"};

struct CountingSdl : Sdl {
    static inline std::size_t calls = 0;

    template <class... Arguments> static bool draw_triangles(Arguments&&... arguments) {
        ++calls;
        return Sdl::draw_triangles(std::forward<Arguments>(arguments)...);
    }
};

struct SdlDevice final : Device {
    explicit SdlDevice(const std::string& name) : host(name.c_str()), backend(host.renderer) {
        REQUIRE_MESSAGE(host.renderer, Sdl::error());
        is_software = name == "software";
        premultiplies = !is_software || SDL_MAJOR_VERSION >= 3;
        tolerance = is_software ? 6 : 2; // SDL's blitters round down at each step, in each layer
    }

    gc::FlushReport flush(gc::Cache& cache) override { return backend.flush(cache); }
    gc::Result<void> last_error() override { return backend.last_error(); }
    void lose() override { backend.release(); }
    void adopt(gc::ImageView texels) override { must(backend.adopt(0, make_texture(texels, Sdl::bgra))); }

    gc::Image show(const gc::Batch& batch, float scale) override {
        host.begin(scale);
        CountingSdl::calls = 0;
        must(backend.draw(batch));
        draw_calls = CountingSdl::calls;
        CHECK((draw_calls == 0) == is_software);
        return host.read();
    }

    Sdl::Texture* make_texture(gc::ImageView texels, Sdl::Format format) {
        auto* const texture = Sdl::create(host.renderer, texels.size(), format, false, gc::Filter::nearest);
        gc::Image converted = blank_image(texels.size());
        REQUIRE(Sdl::convert(texels, Sdl::rgba, format, converted.view().pixels, 4 * texels.width));
        REQUIRE(Sdl::update(texture, {0, 0, texels.width, texels.height}, converted.view().pixels, 4 * texels.width));
        return texture;
    }

    bool is_software;
    Host host;
    gc::SdlBackend<CountingSdl> backend;
};

inline void compare_scenes(const char* renderer) {
    compare_all_scenes([&] { return std::make_unique<SdlDevice>(renderer); });
}

inline void check_screen(const SdlDevice& device, const gc::Image& expected) {
    CHECK(difference(device.host.read().view(), expected.view()) <= device.tolerance);
}

} // namespace

TEST_CASE("SDL's software renderer draws what the software back end does") { compare_scenes("software"); }
TEST_CASE("SDL's OpenGL renderer draws what the software back end does") { compare_scenes("opengl"); }
TEST_CASE("SDL's OpenGL ES renderer draws what the software back end does") { compare_scenes("opengles2"); }

TEST_CASE("the renderer's clip applies, and its state and an adopted texture's are left as found") {
    for (const char* renderer : renderers) {
        SdlDevice device(renderer);
        Scene scene(gc::Page(256, 256));
        scene.cache.set_colour_mode(gc::ColourMode::tinted);
        auto* const texture = device.make_texture(sprite_sheet({256, 256}).view(), Sdl::rgba);
        must(device.backend.adopt(0, texture));
        draw_sampler(scene);

        const gc::Rect clip{20, 10, 100, 60};
        device.host.begin(1);
        device.host.disturb(texture, clip);
        const std::vector<double> before = device.host.state(texture);
        CHECK(device.flush(scene.cache).complete());
        must(device.backend.draw(scene.batch));
        device.backend.release();
        CHECK(device.host.state(texture) == before);

        gc::Image expected = empty_screen();
        const gc::Image unclipped = expected_screen(scene.cache, scene.batch);
        for (int y = clip.y; y < clip.bottom(); ++y)
            std::memcpy(expected.view().at(clip.x, y), unclipped.view().at(clip.x, y),
                        4 * static_cast<std::size_t>(clip.width));
        check_screen(device, expected);
    }
}

TEST_CASE("SDL draws text in motion, and its software renderer does so roughly") {
    for (const char* renderer : {"opengl", "opengles2"}) {
        SdlDevice device(renderer);
        check_motion(device);
    }
    SdlDevice device("software");
    gc::PixelFormat format = gc::PixelFormat::rgba8;
    SUBCASE("straight") {}
    if (device.premultiplies) SUBCASE("premultiplied") {
            format = gc::PixelFormat::rgba8_premultiplied;
        }
    Scene scene(gc::Page(256, 256).format(format));
    draw_motion(scene);
    CHECK(device.flush(scene.cache).complete());
    device.host.begin(1);
    must(device.backend.draw(scene.batch));
    const auto distance_from_expected = [expected =
                                             expected_screen(scene.cache, scene.batch)](const gc::Image& screen) {
        int sum = 0;
        for (int y = 0; y < screen_size.height; ++y) {
            for (int x = 0; x < screen_size.width; ++x)
                sum += std::abs(*screen.view().at(x, y) - *expected.view().at(x, y));
        }
        return sum;
    };
    CHECK(2 * distance_from_expected(device.host.read()) < distance_from_expected(empty_screen()));
}

TEST_CASE("SDL magnifies with square pixels if asked to") {
    for (const char* renderer : renderers) {
        SdlDevice device(renderer);
        device.backend.set_filter(gc::Filter::nearest);
        check_nearest_filter(device);
    }
}

TEST_CASE("SDL draws the other forms of batch") {
    for (const char* renderer : renderers) {
        SdlDevice device(renderer);
        Scene scene;
        draw_sampler(scene);
        CHECK(device.flush(scene.cache).complete());
        gc::InstanceBatch instances;
        instances.append(scene.batch);
        device.host.begin(1);
        must(device.backend.draw(instances));
        check_screen(device, expected_screen(scene.cache, scene.batch));
    }
}

TEST_CASE("a back end outlives its renderer, and a new one takes over the cache") {
    Scene scene;
    gc::SdlBackend<Sdl> backend(nullptr);
    for (const char* name : {"opengl", "software"}) {
        SdlDevice device(name);
        backend = gc::SdlBackend<Sdl>(device.host.renderer);
        draw_sampler(scene);
        CHECK(backend.flush(scene.cache).complete());
        device.host.begin(1);
        must(backend.draw(scene.batch));
        check_screen(device, expected_screen(scene.cache, scene.batch));
        scene.batch.clear();
        scene.cache.end_frame();
    }
}

TEST_CASE("SDL refuses a page of distance fields") {
    SdlDevice device("software");
    Scene scene(gc::Page(128, 128).field());
    gc::FieldBatch batch;
    must(gc::draw(scene.cache, batch, "a", {}, gc::Style(scene.font, 16).field()));
    CHECK(device.flush(scene.cache).failed == 1);
    CHECK(outcome(device.last_error()) == "unsupported_format");
}

TEST_CASE("what SDL cannot do is refused by name, and no upload is lost") {
    SdlDevice device("software");
    Scene scene;
    draw_sampler(scene);
    CHECK(outcome(device.backend.draw(scene.batch)) == "no_page");
    CHECK(outcome(device.backend.adopt(0, nullptr)) == "invalid_value");
    const gc::Image sprites = sprite_sheet({8, 8});
    CHECK(outcome(device.backend.adopt(0, device.make_texture(sprites.view(), Host::format_without_alpha))) ==
          "invalid_value");
    CHECK(outcome(device.backend.adopt(~0U, device.make_texture(sprites.view(), Sdl::rgba))) == "limit_exceeded");

    gc::SdlBackend<Sdl> without_renderer(nullptr);
    CHECK(without_renderer.flush(scene.cache).failed > 0);
    CHECK(outcome(without_renderer.last_error()) == "backend_failed");
    present_and_compare(device, scene);
}

// A zooming, turning world with name plates, damage numbers and a sign in perspective, in OpenGL:
// arena [FONT [FRAMES SCREENSHOT.png]].
#include "common/animations.hpp"
#include "common/gl_window.hpp"
#include "common/launch.hpp"

#include <glyphcache/backends/opengl.hpp>

#include <array>

constexpr gc::Size screen{960, 600};
constexpr const char* names[] = {"Aldric", "Brenna",  "Cedric", "Dagny",  "Eowyn",
                                 "Fenris", "Gwyneth", "Hakon",  "Isolde", "Jorund"};

static void draw_world(gc::Cache& cache, gc::Batch& batch, gc::Font font, float time) {
    const gc::Transform view = gc::Transform::rotation(0.5F * std::sin(0.4F * time + 0.5F)) *
                               gc::Transform::scaling(std::exp2(std::sin(0.7F * time)));
    const gc::Transform camera = gc::Transform::translation({screen.width / 2.0F, 380}) * view;
    const gc::Style plate =
        gc::Style(font, 18).outline(gc::Outline(2)).align(gc::Align::centre).anchor(gc::Anchor::baseline).snap(false);
    const auto fire = gc::CornerColours::vertical(gc::Colour::rgb(0xFFF080), gc::Colour::rgb(0xFF4030));

    float number = 0;
    for (const char* name : names) {
        const gc::Point place{230 * std::cos(0.628F * number), 130 * std::sin(0.628F * number)};
        // The camera takes the origin to the screen, and its turn and zoom apply about that.
        or_throw(gc::draw(cache, batch, name, camera(place), plate, gc::DrawOptions().transform(view)));

        const float age = std::fmod(time + 0.37F * ++number, 2.0F);
        const auto damage = std::to_string(100 + std::lround(431 * (time - age + 9) + 97 * number) % 900);
        or_throw(gc::draw(cache, batch, damage, camera({place.x, place.y - 20 - 24 * age}), gc::Style(plate).size(24),
                          gc::DrawOptions()
                              .transform(view)
                              .gradient(fire)
                              .opacity(3 - 2.5F * age)
                              .each_letter(animations::pop_in(age))));
    }
}

/// From logical pixels on a board that swings about its upright axis, to clip space.
static std::array<float, 16> sign_matrix(float time) {
    const float angle = 0.9F * std::cos(0.5F * time);
    const float depth = std::sin(angle) / 500; // what a pixel along the board adds to w
    constexpr float height = 0.68F;            // of its middle, in clip space
    return {2 * std::cos(angle) / screen.width,
            height * depth,
            0,
            depth, //
            0,
            -2.0F / screen.height,
            0,
            0, //
            0,
            0,
            1,
            0, //
            0,
            height,
            0,
            1};
}

static void run(const Launch& options) {
    GlWindow window("glyphcache: text that moves", screen);
    gc::OpenGlBackend backend(SDL_GL_GetProcAddress);
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::a8).max_pages(4)));
    or_throw(cache.add_page(gc::Page(512, 512).field()));
    const gc::Font font = options.load_font(cache.fonts());
    const gc::Style painted = gc::Style(font, 84)
                                  .field(gc::Field())
                                  .colour(gc::Colour::rgb(0xFFC94D))
                                  .outline(gc::Outline(4).colour(gc::Colour::rgb(0x7A2E1D)))
                                  .align(gc::Align::centre)
                                  .anchor(gc::Anchor::middle);

    gc::Batch world;
    gc::FieldBatch sign;
    for (long frame = 1; !SDL_QuitRequested(); ++frame) {
        const float time = static_cast<float>(frame) / 60;
        or_throw(cache.set_scale(window.begin_frame()));
        backend.set_scale(cache.scale());

        world.clear();
        sign.clear();
        draw_world(cache, world, font, time);
        or_throw(gc::draw(cache, sign, "The Old Arena", {}, painted));
        or_throw(gc::draw(cache, world, "Pictures made: " + std::to_string(cache.statistics().misses),
                          {12, screen.height - 28}, gc::Style(font, 16)));
        if (!backend.flush(cache).complete()) or_throw(backend.last_error());
        backend.set_transform(sign_matrix(time).data());
        or_throw(backend.draw(sign));
        backend.set_transform(nullptr);
        or_throw(backend.draw(world));
        cache.end_frame();

        if (frame == options.frames) {
            window.save(options.screenshot);
            break;
        }
        window.show();
    }
    backend.release();
}

int main(int argc, char** argv) { return launch(argc, argv, run); }

// The SDL3 back end against real renderers, with no display.
#include "support/backend_scenes.hpp"

#include <glyphcache/backends/sdl3.hpp>

#include <SDL3/SDL.h>

namespace {

using namespace test;

struct Host {
    explicit Host(const char* name) {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
        REQUIRE_MESSAGE(SDL_Init(SDL_INIT_VIDEO), SDL_GetError());
        if (std::string(name) == SDL_SOFTWARE_RENDERER) {
            surface = SDL_CreateSurface(screen_size.width, screen_size.height, SDL_PIXELFORMAT_XRGB8888);
            renderer = SDL_CreateSoftwareRenderer(surface);
        } else {
            window = SDL_CreateWindow("", screen_size.width, screen_size.height, 0);
            renderer = SDL_CreateRenderer(window, name);
        }
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() {
        SDL_DestroyRenderer(renderer);
        SDL_DestroySurface(surface);
        if (window) SDL_DestroyWindow(window);
    }

    void begin(float scale) const {
        SDL_SetRenderScale(renderer, scale, scale);
        SDL_SetRenderDrawColor(renderer, ground.r, ground.g, ground.b, 255);
        SDL_RenderClear(renderer);
    }

    [[nodiscard]] gc::Image read() const {
        SDL_Surface* const shot = SDL_RenderReadPixels(renderer, nullptr);
        REQUIRE_MESSAGE(shot, SDL_GetError());
        gc::Image image = blank_image({shot->w, shot->h});
        SDL_ConvertPixels(shot->w, shot->h, shot->format, shot->pixels, shot->pitch, SDL_PIXELFORMAT_RGBA32,
                          image.view().pixels, 4 * shot->w);
        SDL_DestroySurface(shot);
        return image;
    }

    void disturb(SDL_Texture* texture, gc::Rect clip) const {
        const SDL_Rect area{clip.x, clip.y, clip.width, clip.height};
        SDL_SetRenderClipRect(renderer, &area);
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_MOD);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_ADD);
        SDL_SetTextureColorModFloat(texture, 0.11F, 0.22F, 1.5F);
        SDL_SetTextureAlphaModFloat(texture, 0.33F);
    }

    std::vector<double> state(SDL_Texture* texture) const {
        float floats[8] = {};
        SDL_BlendMode modes[2] = {};
        SDL_ScaleMode filter{};
        SDL_Rect clip{};
        SDL_GetRenderDrawColorFloat(renderer, floats, floats + 1, floats + 2, floats + 3);
        SDL_GetRenderDrawBlendMode(renderer, modes);
        SDL_GetRenderClipRect(renderer, &clip);
        CHECK(SDL_GetTextureColorModFloat(texture, floats + 4, floats + 5, floats + 6));
        SDL_GetTextureAlphaModFloat(texture, floats + 7);
        SDL_GetTextureBlendMode(texture, modes + 1);
        SDL_GetTextureScaleMode(texture, &filter);
        std::vector<double> values(std::begin(floats), std::end(floats));
        for (const int value : {int(modes[0]), int(modes[1]), int(filter), clip.x, clip.y, clip.w, clip.h})
            values.push_back(value);
        return values;
    }

    static constexpr auto format_without_alpha = SDL_PIXELFORMAT_XRGB8888;
    SDL_Window* window = nullptr;
    SDL_Surface* surface = nullptr;
    SDL_Renderer* renderer = nullptr;
};

using Sdl = gc::backend_detail::Sdl3;

} // namespace

#include "support/sdl_cases.hpp"

TEST_CASE("SDL3's logical presentation serves as the display scale") {
    for (const char* renderer : renderers) {
        SdlDevice device(renderer);
        SDL_SetRenderLogicalPresentation(device.host.renderer, 192, 96, SDL_LOGICAL_PRESENTATION_LETTERBOX);
        Scene scene;
        must(scene.cache.set_scale(static_cast<float>(screen_size.width) / 192));
        draw_sampler(scene);
        CHECK(device.flush(scene.cache).complete());
        CHECK(difference(device.show(scene.batch, 1).view(), expected_screen(scene.cache, scene.batch).view()) <=
              device.tolerance);
    }
}

// The SDL2 back end against real renderers, with no display.
#define SDL_MAIN_HANDLED
#include "support/backend_scenes.hpp"

#include <glyphcache/backends/sdl2.hpp>

#include <SDL.h>

namespace {

using namespace test;

struct Host {
    explicit Host(const char* name) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, name);
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        REQUIRE_MESSAGE(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError());
        if (std::string(name) == "software") {
            surface =
                SDL_CreateRGBSurfaceWithFormat(0, screen_size.width, screen_size.height, 32, SDL_PIXELFORMAT_XRGB8888);
            renderer = SDL_CreateSoftwareRenderer(surface);
        } else {
            window = SDL_CreateWindow("", 0, 0, screen_size.width, screen_size.height, 0);
            renderer = SDL_CreateRenderer(window, -1, 0);
        }
        SDL_RendererInfo info;
        REQUIRE_MESSAGE(SDL_GetRendererInfo(renderer, &info) == 0, SDL_GetError());
        REQUIRE(std::string(info.name) == name);
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() {
        SDL_DestroyRenderer(renderer);
        SDL_FreeSurface(surface);
        if (window) SDL_DestroyWindow(window);
    }

    void begin(float scale) const {
        SDL_RenderSetScale(renderer, scale, scale);
        SDL_SetRenderDrawColor(renderer, ground.r, ground.g, ground.b, 255);
        SDL_RenderClear(renderer);
    }

    [[nodiscard]] gc::Image read() const {
        gc::Image image = blank_image(screen_size);
        CHECK(SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, image.view().pixels,
                                   4 * screen_size.width) == 0);
        return image;
    }

    void disturb(SDL_Texture* texture, gc::Rect clip) const {
        const SDL_Rect area{clip.x, clip.y, clip.width, clip.height};
        SDL_RenderSetClipRect(renderer, &area);
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_MOD);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_ADD);
        SDL_SetTextureColorMod(texture, 10, 20, 30);
        SDL_SetTextureAlphaMod(texture, 40);
    }

    std::vector<double> state(SDL_Texture* texture) const {
        Uint8 bytes[8] = {};
        SDL_BlendMode modes[2] = {};
        SDL_ScaleMode filter{};
        SDL_Rect clip{};
        SDL_GetRenderDrawColor(renderer, bytes, bytes + 1, bytes + 2, bytes + 3);
        SDL_GetRenderDrawBlendMode(renderer, modes);
        SDL_RenderGetClipRect(renderer, &clip);
        CHECK(SDL_GetTextureColorMod(texture, bytes + 4, bytes + 5, bytes + 6) == 0);
        SDL_GetTextureAlphaMod(texture, bytes + 7);
        SDL_GetTextureBlendMode(texture, modes + 1);
        SDL_GetTextureScaleMode(texture, &filter);
        std::vector<double> values(std::begin(bytes), std::end(bytes));
        for (const int value : {int(modes[0]), int(modes[1]), int(filter), clip.x, clip.y, clip.w, clip.h})
            values.push_back(value);
        return values;
    }

    static constexpr auto format_without_alpha = SDL_PIXELFORMAT_XRGB8888;
    SDL_Window* window = nullptr;
    SDL_Surface* surface = nullptr;
    SDL_Renderer* renderer = nullptr;
};

using Sdl = gc::backend_detail::Sdl2;

} // namespace

#include "support/sdl_cases.hpp"

// Text whose size, colour and blur change in every frame, beside the live atlas and the cache's statistics:
// showcase [FONT [FRAMES SCREENSHOT.png]].
#include "common/launch.hpp"
#include "common/sdl2_window.hpp"

#include <glyphcache/backends/sdl2.hpp>

#include <algorithm>
#include <cmath>

namespace {

constexpr int page_side = 1024;
constexpr gc::Box stage{0, 0, 600, 300};
constexpr SDL_Rect atlas_view{616, 48, page_side / 2, page_side / 2};
constexpr gc::Colour grey = gc::Colour::rgb(0x98A4C0);

struct Show {
    std::string text = "glyphcache";
    float time = 0;
    float zoom = 1;
    bool paused = false;
    bool baked = true;
    bool outlined = false;

    void handle(const SDL_Event& event) {
        if (event.type == SDL_TEXTINPUT && text.size() < 200) text += event.text.text;
        if (event.type == SDL_MOUSEWHEEL) zoom = std::clamp(zoom * (1 + 0.1F * float(event.wheel.y)), 0.2F, 2.0F);
        if (event.type != SDL_KEYDOWN) return;
        const SDL_Keycode key = event.key.keysym.sym;
        if (key == SDLK_BACKSPACE) erase_character();
        if (key == SDLK_F1) paused = !paused;
        if (key == SDLK_F2) baked = !baked;
        if (key == SDLK_F3) outlined = !outlined;
    }

    void erase_character() {
        while (!text.empty() && (text.back() & 0xC0) == 0x80) text.pop_back();
        if (!text.empty()) text.pop_back();
    }

    /// Swings from 0 to 1 and back.
    [[nodiscard]] float wave(float speed, float phase = 0) const {
        return 0.5F - 0.5F * std::cos(time * speed + phase);
    }

    [[nodiscard]] gc::Style style(gc::Font font) const {
        const auto channel = [&](float phase) { return static_cast<std::uint8_t>(90 + 165 * wave(2.3F, phase)); };
        gc::Style style(font, zoom * (40 + 44 * wave(1.4F, 1.5F)));
        style.colour({channel(3), channel(1), channel(5), 255}).blur(4 * std::pow(wave(0.9F), 4.0F));
        style.colour_mode(baked ? gc::ColourMode::baked : gc::ColourMode::tinted);
        if (outlined) style.outline(gc::Outline(2).colour(gc::Colour()));
        return style.wrap(stage.width()).align(gc::Align::centre).anchor(gc::Anchor::middle);
    }
};

void draw_statistics(gc::Cache& cache, gc::Batch& batch, const gc::Statistics& last_frame, const gc::Style& style) {
    const std::pair<const char*, std::uint64_t> rows[] = {
        {"glyphs cached", last_frame.glyphs},
        {"% of the atlas in use", std::lround(100 * last_frame.occupancy)},
        {"hits this frame", last_frame.hits},
        {"rasterised", last_frame.rasterised},
        {"evicted", last_frame.evicted},
        {"dropped", last_frame.dropped},
        {"bytes uploaded", last_frame.uploaded_bytes}};
    float y = stage.bottom + 16;
    for (const auto& [name, value] : rows) {
        or_throw(gc::draw(cache, batch, std::to_string(value), {120, y},
                          gc::Style(style).colour({}).align(gc::Align::right)));
        or_throw(gc::draw(cache, batch, name, {132, y}, style));
        y += 24;
    }
}

void run(const Launch& options) {
    const Window window("glyphcache showcase", {1144, 576});
    gc::Sdl2Backend backend(window.renderer());
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(page_side, page_side)));
    const gc::Font font = options.load_font(cache.fonts());
    const gc::Style label = gc::Style(font, 16).colour(grey);
    gc::Text help("Type to change the text; the wheel zooms.\nF1 pause   F2 baked or tinted   F3 outline", label);

    Show show;
    gc::Batch batch;
    Uint64 then = SDL_GetTicks64();
    for (long frame = 1;; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return;
            if (event.type == SDL_RENDER_DEVICE_RESET) backend.release();
            show.handle(event);
        }
        const Uint64 elapsed = SDL_GetTicks64() - then;
        then += elapsed;
        if (!show.paused) show.time += options.frames != 0 ? 0.1F : float(elapsed) / 1000;
        or_throw(cache.set_scale(window.begin_frame()));
        const gc::Statistics last_frame = cache.statistics();
        cache.reset_statistics();

        batch.clear();
        draw_statistics(cache, batch, last_frame, label);
        or_throw(help.update(cache, {32, 516}));
        batch.append(help.batch());
        or_throw(gc::draw(cache, batch, show.baked ? "The atlas, with baked colours" : "The atlas, tinted",
                          {atlas_view.x, 18}, label));
        or_throw(gc::draw(cache, batch, show.text, {0, stage.height() / 2}, show.style(font),
                          gc::DrawOptions().clip(stage)));

        // A new texture holds anything at all, and here its unused texels are on show too.
        if (!backend.flush(cache, gc::FlushOptions().whole_region(!backend.texture(0))).complete())
            or_throw(backend.last_error());
        or_throw(backend.draw(batch));
        SDL_SetRenderDrawColor(window.renderer(), 8, 10, 16, 255);
        SDL_RenderFillRect(window.renderer(), &atlas_view);
        SDL_RenderCopy(window.renderer(), backend.texture(0), nullptr, &atlas_view);
        cache.end_frame();

        if (frame == options.frames) return window.save(options.screenshot);
        SDL_RenderPresent(window.renderer());
    }
}

} // namespace

int main(int argc, char** argv) { return launch(argc, argv, run); }

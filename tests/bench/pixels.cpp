// Rasterising, blurring and blending, against stb_truetype, FreeType, an exponential blur and SDL2_ttf.
#include "exponential_blur.hpp"
#include "harness.hpp"
#include "stb_peer.hpp"

#include <glyphcache/backends/software.hpp>

#include <random>

#ifdef GLYPHCACHE_HAS_FREETYPE
#include <ft2build.h>
#include FT_FREETYPE_H
#endif
#ifdef GLYPHCACHE_HAS_SDL2_TTF
#include <SDL_ttf.h>
#endif

namespace bench {
namespace {

constexpr int cold_em = 32;

/// The time is for one glyph. Every sample has a new cache, so its font is cold too; the peers keep theirs.
/// Each round has a new order, the same for all, since a fixed one would train the branch predictor.
Timing cold(const std::string& path, std::vector<char32_t> codepoints) {
    const std::vector<std::uint8_t> bytes = test::read_bytes(path);
    Texture texture;
    StbPeer stb(bytes);
    std::mt19937 random(1);
    std::vector<Sample> samples;
    samples.emplace_back([&] {
        std::shuffle(codepoints.begin(), codepoints.end(), random);
        gc::Cache cache;
        const gc::Font font = must(cache.fonts().load_borrowed("", bytes));
        must(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::a8)));
        return time_of(codepoints.size(), [&] {
            for (const char32_t codepoint : codepoints) must(cache.glyph(font, codepoint, cold_em));
            if (!cache.flush(texture).complete()) std::abort();
        });
    });
    samples.push_back(timed(codepoints.size(), [&] {
        for (const char32_t codepoint : codepoints) stb.rasterise(codepoint, cold_em);
    }));
#ifdef GLYPHCACHE_HAS_FREETYPE
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    if (FT_Init_FreeType(&library) != 0 ||
        FT_New_Memory_Face(library, bytes.data(), static_cast<FT_Long>(bytes.size()), 0, &face) != 0)
        std::abort();
    const std::shared_ptr<void> closer(library, FT_Done_FreeType);
    FT_Set_Pixel_Sizes(face, 0, cold_em);
    samples.push_back(timed(codepoints.size(), [&] {
        for (const char32_t codepoint : codepoints)
            FT_Load_Char(face, codepoint, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_RENDER);
    }));
#endif
    return Timing(samples);
}

/// The time is for one glyph. The baseline blurs in place, so it copies its padded input first.
Timing blur(float sigma) {
    Stage stage(test::dejavu_sans());
    const int padding = gc::detail::blur_padding(sigma);
    std::vector<gc::ImageView> masks;
    std::vector<gc::Image> padded;
    for (char32_t codepoint = '!'; codepoint <= '~'; ++codepoint) {
        const gc::Rect rect = must(stage.cache.glyph(stage.font, codepoint, cold_em)).rect;
        masks.push_back(stage.cache.page(0).pixels.part(rect));
        must(padded.emplace_back().reset(gc::detail::grown(rect, padding).size(), gc::PixelFormat::a8));
        gc::detail::copy_pixels(masks.back(), padded.back().view().part({padding, padding, rect.width, rect.height}));
    }
    gc::detail::Blur ours({});
    std::vector<std::uint8_t> pixels;
    const auto gaussian = [&] {
        for (const gc::ImageView mask : masks) consume(ours.apply(mask, sigma).pixels);
    };
    const auto exponential = [&] {
        for (const gc::Image& image : padded) {
            const gc::ImageView view = image.view();
            pixels.assign(view.pixels, view.row(view.height));
            test::exponential_blur(pixels.data(), view.width, view.height, view.width, sigma);
            consume(pixels.data());
        }
    };
    return Timing({timed(masks.size(), gaussian), timed(masks.size(), exponential)});
}

} // namespace

Timing cold_latin() {
    std::vector<char32_t> codepoints;
    for (char32_t codepoint = '!'; codepoint <= 0x17F; ++codepoint) {
        if (codepoint <= '~' || codepoint >= 0xC0) codepoints.push_back(codepoint);
    }
    return cold(test::dejavu_sans(), codepoints);
}

Timing cold_cjk() {
    std::vector<char32_t> codepoints;
    for (char32_t codepoint = 0x4E00; codepoint < 0x9FA0; codepoint += 41) codepoints.push_back(codepoint);
    return cold(test::noto_cjk(), codepoints);
}

Timing blur_small() { return blur(2.5F); }
Timing blur_large() { return blur(10); }

/// The time is for one line, at 24 px on an opaque ground.
Timing software() {
    constexpr int em = 24;
    std::vector<std::string> lines(200);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] = "Score: " + std::to_string(10000000 + i * 438217);
    const auto top_of = [](std::size_t line) { return static_cast<int>(line * 30 % 450); };

    Stage stage(test::dejavu_sans());
    gc::SoftwareBackend backend;
    gc::InstanceBatch batch;
    std::vector<std::uint32_t> screen(640 * 480, 0xFF203040);
    const gc::MutableImageView target{reinterpret_cast<std::uint8_t*>(screen.data()), 640, 480, 640 * 4,
                                      gc::PixelFormat::bgra8};
    std::vector<Sample> samples{timed(lines.size(), [&] {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            batch.clear();
            must(gc::draw(stage.cache, batch, lines[i], {20, static_cast<float>(top_of(i))},
                          gc::Style(stage.font, em).colour(gc::Colour::rgb(0xFFD700))));
            if (backend.flush(stage.cache).complete()) backend.draw(target, batch);
            stage.cache.end_frame();
            consume(target.pixels);
        }
    })};
#ifdef GLYPHCACHE_HAS_SDL2_TTF
    if (TTF_Init() != 0) std::abort();
    const std::shared_ptr<TTF_Font> font(TTF_OpenFont(test::dejavu_sans().c_str(), em), TTF_CloseFont);
    const std::shared_ptr<SDL_Surface> surface(
        SDL_CreateRGBSurfaceWithFormat(0, 640, 480, 32, SDL_PIXELFORMAT_ARGB8888), SDL_FreeSurface);
    SDL_FillRect(surface.get(), nullptr, 0xFF203040);
    const std::shared_ptr<SDL_Renderer> renderer(SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer);
    if (!font || !renderer) std::abort();
    samples.push_back(timed(lines.size(), [&] {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            SDL_Surface* line = TTF_RenderUTF8_Blended(font.get(), lines[i].c_str(), {255, 215, 0, 255});
            SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer.get(), line);
            const SDL_Rect to{20, top_of(i), line->w, line->h};
            SDL_RenderCopy(renderer.get(), texture, nullptr, &to);
            SDL_RenderFlush(renderer.get());
            SDL_DestroyTexture(texture);
            SDL_FreeSurface(line);
        }
    }));
#endif
    return Timing(samples);
}

} // namespace bench

// Rasterising, blurring and blending, against stb_truetype, FreeType, an exponential blur and SDL2_ttf.
#include "exponential_blur.hpp"
#include "harness.hpp"
#include "stb_peer.hpp"

#include <glyphcache/backends/software.hpp>
#include <glyphcache/raster/blur.hpp>

#include <random>

#ifdef GLYPHCACHE_HAS_FREETYPE
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_STROKER_H
#endif
#ifdef GLYPHCACHE_HAS_SDL2_TTF
#include <SDL_ttf.h>
#endif

namespace bench {
namespace {

/// A first request. At 14 px and with an outline, the only peer is FreeType.
struct Request {
    int em = 32;
    gc::PixelFormat format = gc::PixelFormat::a8;
    int outline = 0;
    int weight = 0;              ///< of a variable font whose first axis is that; 0 for its default
    bool against_static = false; ///< the peer is our own drawing of the default instance
};

#ifdef GLYPHCACHE_HAS_FREETYPE
Sample freetype(const std::vector<std::uint8_t>& bytes, const std::vector<char32_t>& codepoints, Request request) {
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    FT_Stroker stroker = nullptr;
    if (FT_Init_FreeType(&library) != 0 || FT_Stroker_New(library, &stroker) != 0 ||
        FT_New_Memory_Face(library, bytes.data(), static_cast<FT_Long>(bytes.size()), 0, &face) != 0)
        std::abort();
    const std::shared_ptr<void> closer(library, [stroker](FT_Library open) {
        FT_Stroker_Done(stroker);
        FT_Done_FreeType(open);
    });
    FT_Fixed weight = FT_Fixed{request.weight} * 65536;
    if (weight != 0 && FT_Set_Var_Design_Coordinates(face, 1, &weight) != 0) std::abort();
    FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(request.em));
    FT_Stroker_Set(stroker, request.outline * 64, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    return timed(codepoints.size(), [&codepoints, request, face, stroker, closer] {
        for (const char32_t codepoint : codepoints) {
            FT_Load_Char(face, codepoint,
                         FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | (request.outline == 0 ? FT_LOAD_RENDER : 0));
            if (request.outline == 0) continue;
            FT_Glyph glyph = nullptr;
            if (FT_Get_Glyph(face->glyph, &glyph) != 0 || FT_Glyph_StrokeBorder(&glyph, stroker, 0, 1) != 0 ||
                FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, nullptr, 1) != 0)
                std::abort();
            FT_Done_Glyph(glyph);
        }
    });
}
#else
Sample freetype(const std::vector<std::uint8_t>& /*bytes*/, const std::vector<char32_t>& /*codepoints*/,
                Request /*request*/) {
    return {};
}
#endif

/// The time is for one glyph. Every sample has a new cache, so its font is cold too; the peers keep theirs.
/// Each round has a new order, the same for all, since a fixed one would train the branch predictor.
Timing cold(const std::string& path, std::vector<char32_t> codepoints, Request request = {}) {
    const std::vector<std::uint8_t> bytes = test::read_bytes(path);
    const auto em = static_cast<float>(request.em);
    const auto options = gc::GlyphOptions().spread(static_cast<float>(request.outline));
    Texture texture;
    StbPeer stb(bytes);
    std::mt19937 random(1);
    const auto at_weight = [&](int weight) {
        std::shuffle(codepoints.begin(), codepoints.end(), random);
        gc::Cache cache;
        gc::FontOptions instance;
        if (weight != 0) instance.axis(gc::make_tag("wght"), static_cast<float>(weight));
        const gc::Font font = must(cache.fonts().load_borrowed("", bytes, instance));
        must(cache.add_page(gc::Page(1024, 1024).format(request.format)));
        return time_of(codepoints.size(), [&] {
            for (const char32_t codepoint : codepoints)
                must(cache.glyph(font, codepoint, em, gc::Colour::rgb(0xFFD700), options));
            if (!cache.flush(texture).complete()) std::abort();
        });
    };
    const auto ours = [&] { return at_weight(request.weight); };
    if (request.against_static) return Timing({ours, [&] { return at_weight(0); }});
    const Sample with_stb = timed(codepoints.size(), [&] {
        for (const char32_t codepoint : codepoints) stb.rasterise(codepoint, em);
    });
    const bool stb_competes = request.em == Request().em && request.outline == 0 && request.weight == 0;
    return Timing({ours, freetype(bytes, codepoints, request), stb_competes ? with_stb : Sample()});
}

/// The time is for one glyph. The baseline blurs in place, so it copies its padded input first.
Timing blur(float sigma) {
    Stage stage(test::dejavu_sans());
    const int padding = gc::detail::blur_padding(sigma);
    std::vector<gc::ImageView> masks;
    std::vector<gc::Image> padded;
    for (char32_t codepoint = '!'; codepoint <= '~'; ++codepoint) {
        const gc::Rect rect = must(stage.cache.glyph(stage.font, codepoint, 32)).rect;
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

std::vector<char32_t> latin() {
    std::vector<char32_t> codepoints;
    for (char32_t codepoint = '!'; codepoint <= 0x17F; ++codepoint) {
        if (codepoint <= '~' || codepoint >= 0xC0) codepoints.push_back(codepoint);
    }
    return codepoints;
}

std::vector<char32_t> ideographs() {
    std::vector<char32_t> codepoints;
    for (char32_t codepoint = 0x4E00; codepoint < 0x9FA0; codepoint += 41) codepoints.push_back(codepoint);
    return codepoints;
}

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

std::vector<Row> cold_rows() {
    const char* const both = "stb_truetype, FreeType";
    std::vector<Row> rows = {
        {"cold_latin", "glyph", both, 1.5, [] { return cold(test::dejavu_sans(), latin()); }},
        {"cold_cjk", "glyph", both, 2, [] { return cold(test::noto_cjk(), ideographs()); }},
    };
    const auto add = [&](const char* name, double target, Request request) {
        add_in_two_fonts(rows, name, "glyph", "FreeType", target,
                         [request](const std::string& path) { return cold(path, latin(), request); });
    };
    add("cold_14", 1.25, {14});
    add("cold_14_baked", 1.15, {14, gc::PixelFormat::rgba8});
    add("cold_outlined", 1, {32, gc::PixelFormat::a8, 2});
    const auto add_variable = [&](const char* name, const char* peer, double target, bool against_static) {
        Request request;
        request.weight = 650;
        request.against_static = against_static;
        rows.push_back(
            {name, "glyph", peer, target, [request] { return cold(test::inter_variable(), latin(), request); }});
    };
    add_variable("cold_variable", "FreeType", 1, false);
    add_variable("cold_variable_cost", "the default instance", 1 / 1.5, true);
    return rows;
}

const bool added = add_section(3, {"cold", cold_rows()}) &&
                   add_section(4, {"pixels",
                                   {{"blur_small", "glyph", "exponential blur", 5, [] { return blur(2.5F); }},
                                    {"blur_large", "glyph", "exponential blur", 2, [] { return blur(10); }},
                                    {"software", "line", "SDL2_ttf", 6, software}}});

} // namespace
} // namespace bench

// What all the demo's pictures share: a cache with fonts, a palette, and a canvas to draw on.
#pragma once

#include "art.hpp"

#include <glyphcache/backends/software.hpp>
#include <glyphcache/ext/stb_image.hpp>

namespace palette {
constexpr gc::Colour ground = gc::Colour::rgb(0x12162A);
constexpr gc::Colour panel = gc::Colour::rgb(0x1D2340);
constexpr gc::Colour rule = gc::Colour::rgb(0x3A4474);
constexpr gc::Colour dim = gc::Colour::rgb(0x929CC8);
constexpr gc::Colour paper = gc::Colour::rgb(0xF1F3FB);
constexpr gc::Colour gold = gc::Colour::rgb(0xFFC94D);
constexpr gc::Colour coral = gc::Colour::rgb(0xFF7A7A);
constexpr gc::Colour violet = gc::Colour::rgb(0xC39BFF);
constexpr gc::Colour sky = gc::Colour::rgb(0x62C6FF);
constexpr gc::Colour mint = gc::Colour::rgb(0x6BE5B0);
} // namespace palette

struct Studio {
    explicit Studio(std::string folder) : font_folder(std::move(folder)) {
        or_throw(cache.add_page(gc::Page(896, 512)));
        const gc::Font emoji = load("truetype/noto/NotoColorEmoji.ttf");
        const gc::Font icons = art::load_icons(cache.fonts());
        for (const gc::Font font : {dejavu, cantarell, bold}) {
            for (const gc::Font fallback : {icons, cjk, emoji}) or_throw(cache.fonts().add_fallback(font, fallback));
        }
    }

    [[nodiscard]] std::string path_of(const std::string& file) const { return font_folder + "/" + file; }
    gc::Font load(const std::string& file) {
        return or_throw(
            cache.fonts().load_file(file, path_of(file), gc::FontOptions().image_decoder(gc::decode_with_stb_image)));
    }

    std::string font_folder;
    gc::Cache cache;
    gc::SoftwareBackend backend;
    gc::Font dejavu = load("truetype/dejavu/DejaVuSans.ttf");
    gc::Font cantarell = load("opentype/cantarell/Cantarell-Regular.otf");
    gc::Font bold = load("opentype/cantarell/Cantarell-ExtraBold.otf");
    gc::Font cjk = load("opentype/noto/NotoSansCJK-Regular.ttc");
    gc::Font arcade = art::load_arcade_font(cache.fonts());
    gc::Font tiles = world::load_tiles(cache.fonts());
};

/// Each call is a whole frame, so that text and shapes lie in the order of the calls.
class Canvas {
public:
    Canvas(Studio& its_studio, gc::Size size) : studio(its_studio), picture(size, palette::ground) {}

    void text(const gc::RichText& text, gc::Point origin, const gc::Style& style, const gc::DrawOptions& options = {}) {
        submit(gc::draw(studio.cache, batch_, text, origin, style, options));
    }
    void label(const std::string& words, gc::Point origin, gc::Align align = gc::Align::left) {
        text(words, origin,
             gc::Style(studio.cantarell, 15).colour(palette::dim).align(align).subpixel_phases(4).gamma(1.3F));
    }
    template <class CellFn> void cells(const gc::CellGrid& grid, gc::Point origin, gc::Box view, CellFn cell_at) {
        studio.backend.set_filter(gc::Filter::nearest);
        submit(gc::draw_cells(studio.cache, batch_, grid, origin, cell_at, gc::DrawOptions().clip(view)));
        studio.backend.set_filter(gc::Filter::linear);
    }

    void fill(gc::Box box, gc::Colour colour, float radius = 0) {
        shade(box, colour, radius, [](float distance) { return 0.5F - distance; });
    }
    void frame(gc::Box box, gc::Colour colour, float radius = 0, float width = 1) {
        shade(box, colour, radius, [=](float distance) { return std::min(0.5F - distance, 0.5F + distance + width); });
    }

    Studio& studio;
    Picture picture;

private:
    void submit(const gc::Result<gc::DrawReport>& drawn) {
        or_throw(or_throw(drawn).status());
        or_throw(studio.cache.fonts().last_damage());
        if (!studio.backend.flush(studio.cache).complete()) throw std::runtime_error("the page could not be uploaded");
        studio.backend.draw(picture.view(), batch_);
        studio.cache.end_frame();
        batch_.clear();
    }

    /// `coverage` is given each pixel's distance from the rounded box's edge, negative inside.
    template <class CoverageFn> void shade(gc::Box box, gc::Colour colour, float radius, CoverageFn coverage) {
        const gc::Size size = picture.view().size();
        const gc::Rect around{static_cast<int>(box.left), static_cast<int>(box.top), static_cast<int>(box.width()) + 2,
                              static_cast<int>(box.height()) + 2};
        const gc::Rect pixels = gc::intersection(around, {0, 0, size.width, size.height});
        const auto beyond = [=](int pixel, float low, float high) {
            const float centre = static_cast<float>(pixel) + 0.5F;
            return std::max(low - centre, centre - high) + radius;
        };
        for (int y = pixels.y; y < pixels.bottom(); ++y) {
            for (int x = pixels.x; x < pixels.right(); ++x) {
                const float dx = beyond(x, box.left, box.right);
                const float dy = beyond(y, box.top, box.bottom);
                const float distance = (dx > 0 && dy > 0 ? std::hypot(dx, dy) : std::max(dx, dy)) - radius;
                const double alpha = std::min(coverage(distance), 1.0F) * static_cast<float>(colour.a) / 255;
                picture.at(x, y) = world::mix(picture.at(x, y), colour.with_alpha(255), alpha);
            }
        }
    }

    gc::Batch batch_;
};

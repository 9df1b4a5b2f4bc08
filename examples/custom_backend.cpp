// A back end from nothing, for an engine that has only textures and a blit: custom_backend [FONT [OUT.png]].
#include "common/picture.hpp"

#include <map>

/// Stands in for your engine. Its blit stretches, for underlines. It cannot tint, which baked colours don't need.
struct Engine {
    void blit(Picture& texture, gc::Rect from, gc::Rect to, int opacity) {
        const gc::Rect seen = gc::intersection(to, {0, 0, 480, 120});
        for (int y = seen.y; y < seen.bottom(); ++y) {
            for (int x = seen.x; x < seen.right(); ++x) {
                const gc::Colour texel = texture.at(from.x + (x - to.x) * from.width / to.width,
                                                    from.y + (y - to.y) * from.height / to.height);
                const int alpha = texel.a * opacity / 255;
                const auto mix = [&](int over, int under) {
                    return std::uint8_t(under + (over - under) * alpha / 255);
                };
                gc::Colour& pixel = screen.at(x, y);
                pixel = {mix(texel.r, pixel.r), mix(texel.g, pixel.g), mix(texel.b, pixel.b), 255};
            }
        }
    }

    Picture screen{{480, 120}, gc::Colour::rgb(0x181C28)};
};

struct Backend {
    bool upload(const gc::Upload& u) {
        if (std::exchange(generations[u.page], u.generation) != u.generation)
            textures.insert_or_assign(u.page, Picture(u.texture_size));
        for (int y = 0; y < u.rect.height; ++y)
            std::memcpy(&textures.at(u.page).at(u.rect.x, u.rect.y + y), u.image().row(y), u.image().row_bytes());
        return true;
    }

    void draw(Engine& engine, const gc::Batch& batch) {
        batch.for_each_quad([&](const gc::Quad& quad) {
            const gc::Box box = quad.destination();
            const gc::Rect to{int(box.left), int(box.top), int(box.width()), int(box.height())};
            engine.blit(textures.at(quad.page), quad.source(), to, quad.colour.a);
        });
    }

    std::map<gc::PageId, Picture> textures;
    std::map<gc::PageId, std::uint32_t> generations;
};

int main(int argc, char** argv) try {
    use_utf8(argc, argv);
    Engine engine;
    Backend backend;
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(256, 256).max_pages(4)));
    const gc::Font font = or_throw(argc > 1 ? cache.fonts().load_file("ui", argv[1]) : gc::load_builtin(cache.fonts()));
    const gc::Style style = gc::Style(font, 48).colour(gc::Colour::rgb(0x80E090)).shadow(gc::Shadow({3, 3}).blur(2));

    // Every frame: draw, flush, submit, end.
    gc::Batch batch;
    or_throw(gc::draw(cache, batch, "Any engine", {24, 28}, gc::Style(style).underline()));
    if (cache.flush([&](const gc::Upload& u) { return backend.upload(u); }).complete()) backend.draw(engine, batch);
    cache.end_frame();

    const char* const out = argc > 2 ? argv[2] : "custom_backend.png";
    save_png(out, engine.screen.view());
    std::printf("wrote %s\n", out);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

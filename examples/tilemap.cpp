// Draws a view of a 4096x4096 tilemap, scrolled and zoomed by fractions: tilemap [OUT.png]
#include "common/world.hpp"

#include <glyphcache/backends/software.hpp>

static void draw_view(const std::string& path) {
    gc::Cache cache;
    const gc::Font tiles = world::load_tiles(cache.fonts());
    const gc::Font letters = or_throw(gc::load_builtin(cache.fonts()));
    // Tiles are cached at their own size, and tinted by their quads, so a tiny page serves any zoom and any colours.
    or_throw(cache.add_page(gc::Page(256, 128)));
    cache.set_colour_mode(gc::ColourMode::tinted);

    constexpr int map_side = 4096;
    constexpr float cell = 17.3F;
    const gc::Point camera{2000.4F * cell, 3000.7F * cell};
    const auto grid = gc::CellGrid(tiles, map_side, map_side).cell_size(cell, cell);
    const auto view = gc::DrawOptions().clip({0, 0, 720, 360});

    gc::Batch batch;
    for (const auto layer : {world::ground, world::scenery})
        or_throw(or_throw(gc::draw_cells(cache, batch, grid, {-camera.x, -camera.y}, layer, view)).status());
    const std::string caption = std::to_string(batch.quad_count()) + " quads show a map of 4096 x 4096";
    or_throw(
        or_throw(gc::draw(cache, batch, caption, {12, 10}, gc::Style(letters, 16).outline(gc::Outline(2)))).status());

    gc::SoftwareBackend backend;
    backend.set_filter(gc::Filter::nearest);
    Picture screen({720, 360});
    if (!backend.flush(cache).complete()) throw std::runtime_error("the page could not be uploaded");
    backend.draw(screen.view(), batch);
    cache.end_frame();

    save_png(path, screen.view());
    std::printf("%s: %s\n", path.c_str(), caption.c_str());
}

int main(int argc, char** argv) {
    use_utf8(argc, argv);
    try {
        if (argc > 2 || (argc == 2 && argv[1][0] == '-')) throw std::runtime_error("usage: tilemap [OUT.png]");
        draw_view(argc > 1 ? argv[1] : "tilemap.png");
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

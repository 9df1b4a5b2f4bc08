// Draws a word as character art: hello [FONT [TEXT]]. It needs only glyphcache.hpp and stb_truetype.h.
#include <glyphcache/glyphcache.hpp>

#include <cstdio>
#include <cstring>

namespace gc = glyphcache;

static unsigned char texture[128][128]; // stands in for a texture of your engine's
static unsigned char screen[24][78];

static bool upload(const gc::Upload& u) {
    for (int y = 0; y < u.rect.height; ++y)
        std::memcpy(&texture[u.rect.y + y][u.rect.x], u.image().row(y), u.image().row_bytes());
    return true;
}

static void blit(const gc::Quad& quad) {
    const gc::Rect from = quad.source();
    for (int y = 0; y < from.height; ++y) {
        for (int x = 0; x < from.width; ++x)
            screen[int(quad.box.top) + y][int(quad.box.left) + x] |= texture[from.y + y][from.x + x];
    }
}

static int fail(const gc::Error& error) {
    std::fprintf(stderr, "%s\n", error.message());
    return 1;
}

int main(int argc, char** argv) {
    gc::Cache cache;
    const auto font = argc > 1 ? cache.fonts().load_file("ui", argv[1]) : gc::load_builtin(cache.fonts());
    if (!font) return fail(font.error());
    const auto page = cache.add_page(gc::Page(128, 128).format(gc::PixelFormat::a8));
    if (!page) return fail(page.error());

    // Every frame: draw, flush, submit, end.
    gc::Batch batch;
    const auto drawn = gc::draw(cache, batch, argc > 2 ? argv[2] : "Hello!", {1, 0}, gc::Style(*font, 16),
                                gc::DrawOptions().clip({0, 0, 78, 24}));
    if (!drawn) return fail(drawn.error());
    if (cache.flush(upload).complete()) batch.for_each_quad(blit);
    cache.end_frame();

    for (const auto& row : screen) {
        for (const unsigned char coverage : row) std::putchar(" .:-=+*#%@"[coverage * 9 / 255]);
        std::putchar('\n');
    }
}

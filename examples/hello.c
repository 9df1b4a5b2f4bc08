// Draws a line of markup as character art, through the C interface: hello-c [FONT [TEXT]].
#include <glyphcache/glyphcache.h>

#include <stdio.h>
#include <string.h>

enum { side = 128, columns = 78, rows = 24 };
static uint8_t texture[side][side]; // stands in for a texture of your engine's
static uint8_t screen[rows][columns];

static int32_t upload(void* context, const glyphcache_upload* u) {
    (void)context;
    for (int y = 0; y < u->rect.height; ++y)
        memcpy(&texture[u->rect.y + y][u->rect.x], u->pixels + (size_t)y * u->pitch, (size_t)u->rect.width);
    return 1;
}

static void blit(const glyphcache_vertex* corners) {
    const int left = (int)corners[0].position.x, top = (int)corners[0].position.y;
    const int u = (int)(corners[0].uv.x * side) - left, v = (int)(corners[0].uv.y * side) - top;
    for (int y = top; y < (int)corners[2].position.y; ++y) {
        for (int x = left; x < (int)corners[2].position.x; ++x) screen[y][x] |= texture[v + y][u + x];
    }
}

static int fail(glyphcache_cache* cache) {
    fprintf(stderr, "%s\n", glyphcache_last_error(cache));
    glyphcache_destroy(cache);
    return 1;
}

int main(int argc, char** argv) {
    glyphcache_cache* cache = glyphcache_create(NULL);
    glyphcache_page_options page;
    glyphcache_default_page_options(&page, sizeof page);
    page.format = GLYPHCACHE_A8;
    glyphcache_style style;
    glyphcache_default_style(&style, sizeof style);
    glyphcache_batch batch;
    if ((argc > 1 ? glyphcache_load_file(cache, argv[1], NULL, &style.font)
                  : glyphcache_load_builtin(cache, &style.font)) ||
        glyphcache_create_markup(cache, GLYPHCACHE_BRACKETS_BOTH, &style.markup) ||
        glyphcache_add_page(cache, side, side, &page, NULL) || glyphcache_create_batch(cache, &batch))
        return fail(cache);

    // Every frame: draw, flush, submit, end.
    glyphcache_draw_options options;
    glyphcache_default_draw_options(&options, sizeof options);
    options.clipped = 1;
    options.clip = (glyphcache_box){0, 0, columns, rows};
    const char* text = argc > 2 ? argv[2] : "Hi, <size=24>C</size>!";
    glyphcache_geometry geometry;
    if (glyphcache_draw(cache, batch, text, GLYPHCACHE_TERMINATED, 1, 0, &style, &options, NULL) ||
        glyphcache_flush(cache, upload, NULL, NULL) || glyphcache_get_geometry(cache, batch, &geometry))
        return fail(cache);
    for (size_t i = 0; i < geometry.vertex_count; i += 4) blit(geometry.vertices + i);
    glyphcache_clear_batch(cache, batch);
    glyphcache_end_frame(cache);

    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) putchar(" .:-=+*#%@"[screen[y][x] * 9 / 255]);
        putchar('\n');
    }
    return glyphcache_destroy(cache);
}

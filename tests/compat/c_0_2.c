// Every name of the C interface as of version 0.2, and the numbers and layouts that bindings copy. Later versions must
// pass it as it is. Usage: c_0_2 FONT_FOLDER
#include <glyphcache/glyphcache.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(int holds, int line) {
    if (holds) return;
    fprintf(stderr, "c_0_2.c:%d: a promise of version 0.2 is broken\n", line);
    exit(1);
}
#define EXPECT(claim) expect((claim) != 0, __LINE__)
#define OK(call) EXPECT((call) == GLYPHCACHE_OK)
#define COUNTS_UP(...) EXPECT(counts_up((const int[]){__VA_ARGS__, -1}))
#define AT(type, member, offset) EXPECT(sizeof(void*) != 8 || offsetof(glyphcache_##type, member) == (offset))
#define SIZE(type, bytes) EXPECT(sizeof(void*) != 8 || sizeof(glyphcache_##type) == (bytes))

static int counts_up(const int* values) {
    int at = 0;
    while (values[at] == at) ++at;
    return values[at] == -1;
}

static void numbers(void) {
    COUNTS_UP(GLYPHCACHE_OK, GLYPHCACHE_INVALID_VALUE, GLYPHCACHE_LIMIT_EXCEEDED, GLYPHCACHE_FILE_UNREADABLE,
              GLYPHCACHE_NOT_A_FONT, GLYPHCACHE_UNSUPPORTED_FORMAT, GLYPHCACHE_DAMAGED_FONT, GLYPHCACHE_DAMAGED_GLYPH,
              GLYPHCACHE_IMAGE_FAILED, GLYPHCACHE_UNKNOWN_FONT, GLYPHCACHE_STALE_FONT, GLYPHCACHE_NO_PAGE,
              GLYPHCACHE_ATLAS_FULL, GLYPHCACHE_GLYPH_TOO_LARGE, GLYPHCACHE_OVER_BUDGET, GLYPHCACHE_REENTERED,
              GLYPHCACHE_BACKEND_FAILED);
    COUNTS_UP(GLYPHCACHE_A8, GLYPHCACHE_A8_PREMULTIPLIED, GLYPHCACHE_RGBA8, GLYPHCACHE_RGBA8_PREMULTIPLIED,
              GLYPHCACHE_BGRA8, GLYPHCACHE_BGRA8_PREMULTIPLIED);
    COUNTS_UP(GLYPHCACHE_AUTOMATIC, GLYPHCACHE_BAKED, GLYPHCACHE_TINTED);
    COUNTS_UP(GLYPHCACHE_BRACKETS_BOTH, GLYPHCACHE_BRACKETS_ANGLE, GLYPHCACHE_BRACKETS_SQUARE);
    COUNTS_UP(GLYPHCACHE_ALIGN_LEFT, GLYPHCACHE_ALIGN_CENTRE, GLYPHCACHE_ALIGN_RIGHT, GLYPHCACHE_ALIGN_JUSTIFY);
    COUNTS_UP(GLYPHCACHE_ANCHOR_TOP, GLYPHCACHE_ANCHOR_MIDDLE, GLYPHCACHE_ANCHOR_BASELINE, GLYPHCACHE_ANCHOR_BOTTOM);
    EXPECT(strcmp(glyphcache_status_name(GLYPHCACHE_ATLAS_FULL), "atlas_full") == 0 && *glyphcache_version());
}

// Options may grow at their ends, so they have no size here.
static void layouts(void) {
    AT(font, id, 0), SIZE(font, 8);
    AT(batch, id, 0), SIZE(batch, 8);
    AT(markup, id, 0), SIZE(markup, 8);
    AT(colour, r, 0), AT(colour, g, 1), AT(colour, b, 2), AT(colour, a, 3), SIZE(colour, 4);
    AT(point, x, 0), AT(point, y, 4), SIZE(point, 8);
    AT(box, left, 0), AT(box, top, 4), AT(box, right, 8), AT(box, bottom, 12), SIZE(box, 16);
    AT(rect, x, 0), AT(rect, y, 4), AT(rect, width, 8), AT(rect, height, 12), SIZE(rect, 16);
    AT(texture, page, 0), AT(texture, format, 4), AT(texture, width, 8), AT(texture, height, 12), SIZE(texture, 16);
    AT(allocator, allocate, 0), AT(allocator, release, 8), AT(allocator, context, 16), SIZE(allocator, 24);
    AT(page_options, struct_size, 0), AT(page_options, format, 4), AT(page_options, region, 8);
    AT(page_options, gutter, 24), AT(page_options, max_pages, 28);
    AT(upload, texture, 0), AT(upload, rect, 16), AT(upload, pixels, 32), AT(upload, pitch, 40);
    AT(upload, generation, 48), SIZE(upload, 56);
    AT(flush_options, struct_size, 0), AT(flush_options, row_alignment, 4), AT(flush_options, whole_region, 8);
    AT(statistics, hits, 0), AT(statistics, misses, 8), AT(statistics, rasterised, 16), AT(statistics, evicted, 24);
    AT(statistics, dropped, 32), AT(statistics, glyphs, 40), AT(statistics, pages, 48), AT(statistics, occupancy, 52);
    SIZE(statistics, 56);
    AT(axis, tag, 0), AT(axis, value, 8), SIZE(axis, 16);
    AT(font_options, struct_size, 0), AT(font_options, face, 4), AT(font_options, palette, 8);
    AT(font_options, borrow, 12), AT(font_options, instance, 16), AT(font_options, axes, 24);
    AT(font_options, axis_count, 32);
    AT(font_metrics, ascent, 0), AT(font_metrics, descent, 4), AT(font_metrics, line_gap, 8);
    AT(font_metrics, cap_height, 12), AT(font_metrics, x_height, 16), SIZE(font_metrics, 20);
    AT(glyph_options, struct_size, 0), AT(glyph_options, colour, 4), AT(glyph_options, colour_mode, 8);
    AT(glyph_options, blur, 12), AT(glyph_options, spread, 16), AT(glyph_options, gamma, 20);
    AT(glyph_options, phase, 24), AT(glyph_options, by_id, 28);
    AT(glyph, texture, 0), AT(glyph, rect, 16), AT(glyph, box, 32), AT(glyph, uv, 48), AT(glyph, colour, 64);
    AT(glyph, advance, 68), SIZE(glyph, 72);
    AT(argument, name, 0), AT(argument, text, 8), SIZE(argument, 16);
    AT(style, struct_size, 0), AT(style, size, 4), AT(style, font, 8), AT(style, markup, 16), AT(style, arguments, 24);
    AT(style, argument_count, 32), AT(style, colour, 40), AT(style, colour_mode, 44), AT(style, opacity, 48);
    AT(style, weight, 52), AT(style, italic, 56), AT(style, underline, 60), AT(style, strike_through, 64);
    AT(style, kerning, 68), AT(style, equal_digits, 72), AT(style, letter_spacing, 76), AT(style, wrap, 80);
    AT(style, align, 84), AT(style, anchor, 88), AT(style, line_spacing, 92), AT(style, max_lines, 96);
    AT(style, ellipsis, 100), AT(style, tab_width, 104), AT(style, paragraph_spacing, 108);
    AT(style, first_line_indent, 112), AT(style, blur, 116), AT(style, outline_width, 120);
    AT(style, outline_colour, 124), AT(style, shadow_offset, 128), AT(style, shadow_blur, 136);
    AT(style, shadow_spread, 140), AT(style, shadow_colour, 144), AT(style, glow_sigma, 148);
    AT(style, glow_colour, 152), AT(style, snap, 156), AT(style, subpixel_phases, 160), AT(style, unsmoothed, 164);
    AT(style, gamma, 168), AT(style, sharp, 172);
    AT(vertex, position, 0), AT(vertex, uv, 8), AT(vertex, colour, 16), SIZE(vertex, 20);
    AT(run, texture, 0), AT(run, first_index, 16), AT(run, index_count, 24), SIZE(run, 32);
    AT(geometry, vertices, 0), AT(geometry, vertex_count, 8), AT(geometry, indices, 16), AT(geometry, index_count, 24);
    AT(geometry, runs, 32), AT(geometry, run_count, 40), SIZE(geometry, 48);
    AT(draw_options, struct_size, 0), AT(draw_options, clipped, 4), AT(draw_options, clip, 8);
    AT(draw_options, reveal, 24), AT(draw_options, x_axis, 28), AT(draw_options, y_axis, 36);
    AT(draw_options, opacity, 44), AT(draw_options, tint, 48);
    AT(draw_report, quads, 0), AT(draw_report, dropped, 8), AT(draw_report, deferred, 16);
    AT(draw_report, damaged, 24), SIZE(draw_report, 32);
    AT(text_metrics, width, 0), AT(text_metrics, height, 4), AT(text_metrics, box, 8), AT(text_metrics, baseline, 24);
    AT(text_metrics, lines, 28), AT(text_metrics, truncated, 32), SIZE(text_metrics, 36);
}

static void* allocate(void* context, size_t bytes) { return ++*(int*)context, malloc(bytes); }
static void release(void* context, void* memory) { --*(int*)context, free(memory); }
static int32_t count_upload(void* context, const glyphcache_upload* upload) {
    return *(int*)context += upload->pixels != NULL && upload->generation != 0;
}

static void fonts(glyphcache_cache* cache, glyphcache_font builtin, const char* folder) {
    char path[4096];
    snprintf(path, sizeof path, "%s/truetype/inter-vf/Inter.var.ttf", folder);
    const glyphcache_axis heavy = {"wght", 650};
    glyphcache_font_options options;
    glyphcache_default_font_options(&options, sizeof options);
    options.axes = &heavy, options.axis_count = 1;
    glyphcache_font inter;
    OK(glyphcache_load_file(cache, path, &options, &inter));
    OK(glyphcache_add_fallback(cache, inter, builtin));
    OK(glyphcache_join_family(cache, inter, builtin));
    float kerning = 0;
    OK(glyphcache_get_kerning(cache, inter, 'A', 'V', 32, &kerning));
    glyphcache_font_metrics metrics;
    OK(glyphcache_get_font_metrics(cache, inter, 32, &metrics));
    EXPECT(kerning < 0 && metrics.ascent > metrics.cap_height && metrics.cap_height > metrics.x_height);
    OK(glyphcache_unload(cache, inter));
    EXPECT(glyphcache_unload(cache, inter) == GLYPHCACHE_STALE_FONT && *glyphcache_last_error(cache));
    EXPECT(glyphcache_load_bytes(cache, "no font at all", 14, NULL, &inter) == GLYPHCACHE_NOT_A_FONT);
}

static void text(glyphcache_cache* cache, glyphcache_font font) {
    const glyphcache_argument name = {"name", "<b>"};
    glyphcache_style style;
    glyphcache_default_style(&style, sizeof style);
    style.font = font, style.arguments = &name, style.argument_count = 1;
    OK(glyphcache_create_markup(cache, GLYPHCACHE_BRACKETS_BOTH, &style.markup));
    OK(glyphcache_define_style(cache, style.markup, "hero", "<color=#ff0000>"));
    OK(glyphcache_define_font(cache, style.markup, "pixel", font));
    const char* words = "<hero>{name}</hero>\n<font=pixel>ab";
    glyphcache_text_metrics metrics;
    OK(glyphcache_measure(cache, words, strlen(words), &style, &metrics));
    EXPECT(metrics.lines == 2 && metrics.width > 0 && !metrics.truncated);

    glyphcache_batch batch;
    OK(glyphcache_create_batch(cache, &batch));
    glyphcache_draw_options options;
    glyphcache_default_draw_options(&options, sizeof options);
    glyphcache_draw_report report;
    OK(glyphcache_draw(cache, batch, words, GLYPHCACHE_TERMINATED, 0, 0, &style, &options, &report));
    glyphcache_geometry geometry;
    OK(glyphcache_get_geometry(cache, batch, &geometry));
    EXPECT(report.quads == 5 && geometry.vertex_count == 20 && geometry.runs[0].index_count == 30);
    EXPECT(geometry.vertices[0].colour.r == 255 && geometry.vertices[0].colour.g == 0);
    OK(glyphcache_clear_batch(cache, batch));
    OK(glyphcache_destroy_batch(cache, batch));
    OK(glyphcache_destroy_markup(cache, style.markup));
}

int main(int argc, char** argv) {
    EXPECT(argc == 2);
    numbers();
    layouts();
    int blocks = 0;
    const glyphcache_allocator allocator = {allocate, release, &blocks};
    glyphcache_cache* const cache = glyphcache_create(&allocator);
    glyphcache_page_options page;
    glyphcache_default_page_options(&page, sizeof page);
    page.format = GLYPHCACHE_A8;
    OK(glyphcache_add_page(cache, 256, 256, &page, NULL));
    OK(glyphcache_set_scale(cache, 1));
    OK(glyphcache_set_frames_in_flight(cache, 2));
    OK(glyphcache_set_budget(cache, 100));
    glyphcache_font font;
    OK(glyphcache_load_builtin(cache, &font));

    glyphcache_glyph_options plain;
    glyphcache_default_glyph_options(&plain, sizeof plain);
    glyphcache_glyph glyph;
    OK(glyphcache_get_glyph(cache, font, 'g', 16, &plain, &glyph));
    glyphcache_statistics statistics;
    OK(glyphcache_get_statistics(cache, &statistics));
    EXPECT(glyph.rect.width > 0 && glyph.texture.format == GLYPHCACHE_A8 && statistics.glyphs == 1);
    fonts(cache, font, argv[1]);
    text(cache, font);

    int uploads = 0;
    const glyphcache_upload_fn upload = count_upload;
    glyphcache_flush_options flush;
    glyphcache_default_flush_options(&flush, sizeof flush);
    OK(glyphcache_invalidate(cache));
    OK(glyphcache_flush(cache, upload, &uploads, &flush));
    OK(glyphcache_end_frame(cache));
    const glyphcache_status status = glyphcache_destroy(cache);
    EXPECT(status == GLYPHCACHE_OK && uploads > 0 && blocks == 0);
    return 0;
}

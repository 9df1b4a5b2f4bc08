// The C interface, from C99. Usage: interface FONT_FOLDER
//
// The expected values are arithmetic on DejaVu Sans. It has 2048 units to the em, so at 64 px a pixel is 32 units.
#include <glyphcache/glyphcache.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { side = 512 };
static const float h_advance = 1540 / 32.0F, line = (1901 + 483) / 32.0F, ascent = 1901 / 32.0F;

static const char* font_folder;
static int failures;
static long live_blocks, allocations;

// Each case starts with these made anew, and with one A8 page.
static glyphcache_cache* cache;
static glyphcache_batch batch;
static glyphcache_style style;
static glyphcache_draw_options options;
static glyphcache_draw_report report;

static void check(int holds, const char* claim, int at) {
    if (holds) return;
    ++failures;
    fprintf(stderr, "interface.c:%d: %s\n  the last error: %s\n", at, claim, glyphcache_last_error(cache));
}
#define CHECK(claim) check((claim) != 0, #claim, __LINE__)
#define OK(call) CHECK((call) == GLYPHCACHE_OK)
#define NEAR(value, expected) CHECK(fabsf((float)(value) - (float)(expected)) < 0.01F)
#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(glyphcache_last_error(cache), words))
#define INVALID(call, words) REFUSED(call, GLYPHCACHE_INVALID_VALUE, words)

static void* allocate(void* context, size_t bytes) {
    ++*(long*)context;
    ++allocations;
    return malloc(bytes);
}
static void release(void* context, void* memory) {
    --*(long*)context;
    free(memory);
}

static const char* font_path(const char* name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/truetype/%s", font_folder, name);
    return path;
}

static glyphcache_font load(const char* name, const glyphcache_font_options* choices) {
    glyphcache_font font = {0};
    OK(glyphcache_load_file(cache, font_path(name), choices, &font));
    return font;
}

static void reset_style(void) {
    const glyphcache_font font = style.font;
    glyphcache_default_style(&style, sizeof style);
    glyphcache_default_draw_options(&options, sizeof options);
    style.font = font;
    style.size = 64;
}

static glyphcache_status try_drawing(const char* text) {
    return glyphcache_draw(cache, batch, text, GLYPHCACHE_TERMINATED, 0, 0, &style, &options, &report);
}

static glyphcache_geometry draw(const char* text) {
    glyphcache_geometry geometry = {0};
    OK(glyphcache_clear_batch(cache, batch));
    OK(try_drawing(text));
    OK(glyphcache_get_geometry(cache, batch, &geometry));
    return geometry;
}

static glyphcache_text_metrics measure(const char* text) {
    glyphcache_text_metrics metrics = {0};
    OK(glyphcache_measure(cache, text, strlen(text), &style, &metrics));
    return metrics;
}

static float quad_width(const glyphcache_vertex* corners) { return corners[2].position.x - corners[0].position.x; }

static int is_colour(glyphcache_colour colour, int r, int g, int b, int a) {
    return colour.r == r && colour.g == g && colour.b == b && colour.a == a;
}

typedef struct Sent {
    double ink;
    long partly_covered;
    glyphcache_upload last;
} Sent;

static int32_t add_up(void* context, const glyphcache_upload* upload) {
    Sent* sent = context;
    for (int y = 0; y < upload->rect.height; ++y) {
        for (int x = 0; x < upload->rect.width; ++x) {
            const uint8_t coverage = upload->pixels[(size_t)y * upload->pitch + (size_t)x];
            sent->ink += coverage / 255.0;
            sent->partly_covered += coverage != 0 && coverage != 255;
        }
    }
    sent->last = *upload;
    return 1;
}

static Sent flush(const glyphcache_flush_options* choices) {
    Sent sent = {0};
    OK(glyphcache_flush(cache, add_up, &sent, choices));
    return sent;
}

static glyphcache_statistics statistics(void) {
    glyphcache_statistics counts = {0};
    OK(glyphcache_get_statistics(cache, &counts));
    return counts;
}

static void a_word_has_the_ink_of_its_outlines(void) {
    const glyphcache_geometry word = draw("Hill");
    CHECK(report.quads == 4 && word.vertex_count == 16 && word.index_count == 24 && word.run_count == 1);
    CHECK(word.runs[0].index_count == 24 && word.runs[0].texture.width == side && word.indices[6] == 4);
    CHECK(word.runs[0].texture.format == GLYPHCACHE_A8 && is_colour(word.vertices[0].colour, 255, 255, 255, 255));
    NEAR((word.vertices[2].uv.x - word.vertices[0].uv.x) * side, quad_width(word.vertices));

    // The font draws H, i and l as rectangles.
    const double area = (2 * 202 * 1493 + 734 * 170 + 184 * (1120 + 233) + 184 * 1556) / (32.0 * 32.0);
    const Sent first = flush(NULL);
    CHECK(fabs(first.ink / area - 1) < 0.01 && flush(NULL).ink == 0);
    CHECK(statistics().rasterised == 3 && statistics().glyphs == 3 && statistics().pages == 1);

    glyphcache_flush_options choices;
    glyphcache_default_flush_options(&choices, sizeof choices);
    choices.row_alignment = 384;
    choices.whole_region = 1;
    OK(glyphcache_invalidate(cache));
    const Sent again = flush(&choices);
    CHECK(fabs(again.ink / area - 1) < 0.01 && again.last.generation != first.last.generation);
    CHECK(again.last.pitch == 768 && again.last.rect.height == side);
}

static void a_warm_frame_allocates_nothing(void) {
    OK(glyphcache_create_markup(cache, GLYPHCACHE_BRACKETS_BOTH, &style.markup));
    for (int frame = 0; frame < 3; ++frame) {
        const long before = allocations;
        draw("Warm <color=red>text</color>");
        flush(NULL);
        OK(glyphcache_end_frame(cache));
        if (frame != 1) CHECK((allocations == before) == (frame == 2));
    }
}

static void metrics_and_single_glyphs_are_the_fonts(void) {
    glyphcache_font_metrics metrics;
    OK(glyphcache_get_font_metrics(cache, style.font, 64, &metrics));
    NEAR(metrics.ascent, ascent);
    NEAR(metrics.descent, line - ascent);
    float kerning = 0;
    OK(glyphcache_get_kerning(cache, style.font, 'A', 'V', 64, &kerning));
    NEAR(kerning, -131 / 32.0);

    glyphcache_glyph glyph, other;
    OK(glyphcache_get_glyph(cache, style.font, 'H', 64, NULL, &glyph));
    NEAR(glyph.advance, h_advance);
    CHECK(glyph.box.left == 6 && glyph.box.top == -47 && glyph.box.right == 42 && glyph.rect.width == 36);
    NEAR(glyph.uv.left * side, glyph.rect.x);

    glyphcache_glyph_options choices;
    glyphcache_default_glyph_options(&choices, sizeof choices);
    choices.by_id = 1;
    choices.colour = (glyphcache_colour){1, 2, 3, 4};
    OK(glyphcache_get_glyph(cache, style.font, 'H' - 29, 64, &choices, &other)); // the space is glyph 3
    CHECK(other.rect.x == glyph.rect.x && other.rect.y == glyph.rect.y && is_colour(other.colour, 1, 2, 3, 4));
    choices.spread = 3;
    OK(glyphcache_get_glyph(cache, style.font, 'H' - 29, 64, &choices, &other));
    CHECK(other.rect.width >= 36 + 6 && other.rect.width <= 36 + 8);
    OK(glyphcache_get_glyph(cache, style.font, ' ', 64, NULL, &other));
    CHECK(other.rect.width == 0 && other.advance == 651 / 32.0F);
}

static void a_style_lays_text_out(void) {
    NEAR(measure("HH").width, 2 * h_advance);
    NEAR(measure("HH").baseline, ascent);
    NEAR(measure("AV").width, (2 * 1401 - 131) / 32.0);
    style.kerning = 0;
    NEAR(measure("AV").width, 2 * 1401 / 32.0);
    style.tab_width = 200;
    NEAR(measure("H\tH").width, 200 + h_advance);
    style.letter_spacing = 5;
    NEAR(measure("HHH").width - measure("HH").width, h_advance + 5);

    reset_style();
    style.wrap = 120;
    style.line_spacing = 2;
    style.paragraph_spacing = 7;
    CHECK(measure("HH HH\nH").lines == 3);
    NEAR(measure("HH HH\nH").height - measure("HH HH").height, 2 * line + 7);
    style.max_lines = 1;
    CHECK(measure("HH HH").truncated && draw("H\nH").vertex_count == 8);
    style.ellipsis = 0;
    CHECK(draw("H\nH").vertex_count == 4);

    reset_style();
    style.first_line_indent = 30;
    NEAR(draw("H").vertices[0].position.x, 36);
    reset_style();
    style.align = GLYPHCACHE_ALIGN_CENTRE;
    style.anchor = GLYPHCACHE_ANCHOR_BASELINE;
    NEAR(measure("HH").box.left, -h_advance);
    NEAR(measure("HH").box.top, -ascent);

    reset_style();
    style.sharp = 1;
    NEAR(measure("HH").width, 96);
    OK(glyphcache_set_scale(cache, 8));
    OK(glyphcache_end_frame(cache));
    NEAR(measure("HH").width, 2 * h_advance);
}

static void a_style_has_colours_and_effects(void) {
    const float plain = quad_width(draw("H").vertices);
    style.colour = (glyphcache_colour){10, 20, 30, 200};
    style.opacity = 0.5F;
    style.shadow_offset = (glyphcache_point){100, 0};
    style.shadow_colour = (glyphcache_colour){1, 0, 0, 200};
    style.glow_sigma = 4;
    style.glow_colour = (glyphcache_colour){2, 0, 0, 200};
    style.outline_width = 2;
    style.outline_colour = (glyphcache_colour){3, 0, 0, 200};
    const glyphcache_vertex* corners = draw("H").vertices;
    CHECK(report.quads == 4 && is_colour(corners[12].colour, 10, 20, 30, 100));
    for (int layer = 0; layer < 3; ++layer) CHECK(is_colour(corners[4 * layer].colour, layer + 1, 0, 0, 100));
    NEAR(corners[0].position.x - corners[8].position.x, 100);
    CHECK(quad_width(corners + 4) > plain + 16 && quad_width(corners + 8) >= plain + 4);

    float* const widening[] = {&style.blur, &style.shadow_blur, &style.shadow_spread};
    for (int i = 0; i < 3; ++i) {
        reset_style();
        *widening[i] = 3;
        CHECK(quad_width(draw("H").vertices) >= plain + 6);
    }
    int32_t* const bars[] = {&style.underline, &style.strike_through};
    for (int i = 0; i < 2; ++i) {
        reset_style();
        *bars[i] = 1;
        corners = draw(" ").vertices;
        CHECK(report.quads > 0 && (corners[0].position.y > ascent) == (i == 0));
    }

    reset_style();
    style.italic = 1;
    CHECK(quad_width(draw("H").vertices) > plain + 5);
    reset_style();
    flush(NULL);
    style.unsmoothed = 1;
    draw("O");
    CHECK(flush(NULL).partly_covered == 0);
}

static void a_style_chooses_how_crisp_text_is(void) {
    style.size = 20; // an l advances by 5.56 pixels
    draw("llll");
    CHECK(statistics().glyphs == 1);
    const double plain = flush(NULL).ink;
    style.gamma = 2;
    draw("l");
    CHECK(flush(NULL).ink > 1.05 * plain);
    style.gamma = 1;
    style.subpixel_phases = 2;
    draw("llll");
    CHECK(statistics().glyphs == 3);
    style.subpixel_phases = 1;
    style.snap = 0;
    const glyphcache_vertex* corners = draw("ll").vertices;
    NEAR(corners[4].position.x - corners[0].position.x, 569 * 20 / 2048.0);
}

static void options_clip_reveal_turn_and_tint(void) {
    options.reveal = 2;
    CHECK(draw("HHHH").vertex_count == 8);
    options.clipped = 1;
    options.clip = (glyphcache_box){0, 0, 20, 100};
    CHECK(draw("HHHH").vertices[2].position.x == 20 && report.quads == 1);

    reset_style();
    style.anchor = GLYPHCACHE_ANCHOR_BASELINE;
    options.x_axis = (glyphcache_point){0, 1};
    options.y_axis = (glyphcache_point){-1, 0};
    options.opacity = 0.2F;
    options.tint = (glyphcache_colour){255, 0, 255, 255};
    const glyphcache_vertex corner = draw("H").vertices[0];
    CHECK(fabsf(corner.position.x - 47) <= 1 && fabsf(corner.position.y - 6) <= 1);
    CHECK(is_colour(corner.colour, 255, 0, 255, 51));
}

static void markup_has_styles_fonts_and_arguments(void) {
    NEAR(measure("<H>").width, h_advance + 2 * 1716 / 32.0);
    OK(glyphcache_create_markup(cache, GLYPHCACHE_BRACKETS_SQUARE, &style.markup));
    OK(glyphcache_define_style(cache, style.markup, "loot", "[size=32][color=#102030]"));
    OK(glyphcache_define_font(cache, style.markup, "mono", load("dejavu/DejaVuSansMono.ttf", NULL)));
    NEAR(measure("H[loot]H[/loot][font=mono]H").width, 1.5 * h_advance + 1233 / 32.0);
    CHECK(is_colour(draw("[loot]H").vertices[0].colour, 0x10, 0x20, 0x30, 255));
    CHECK(draw("<b>").vertex_count == 12);

    const glyphcache_argument player = {"player", "[loot]"};
    style.arguments = &player;
    style.argument_count = 1;
    CHECK(draw("{player}").vertex_count == 24);
    style.arguments = NULL;
    INVALID(try_drawing("H"), "arguments");
    INVALID(glyphcache_define_style(cache, style.markup, "9", "[b]"), "9");
}

static void fonts_have_families_fallbacks_and_axes(void) {
    const glyphcache_font regular = style.font;
    OK(glyphcache_join_family(cache, regular, load("dejavu/DejaVuSans-Bold.ttf", NULL)));
    style.weight = 700;
    NEAR(measure("H").width, 1714 / 32.0);

    reset_style();
    OK(glyphcache_load_builtin(cache, &style.font));
    OK(glyphcache_add_fallback(cache, style.font, regular));
    NEAR(measure("\xD0\x9D").width, h_advance); // the Cyrillic En has the shape of H

    glyphcache_font_options choices;
    glyphcache_default_font_options(&choices, sizeof choices);
    style.font = load("inter-vf/Inter.var.ttf", &choices);
    const float thin = measure("nn").width;
    CHECK(measure("11").width < measure("00").width);
    style.equal_digits = 1;
    NEAR(measure("11").width, measure("00").width);
    choices.instance = "Black";
    style.font = load("inter-vf/Inter.var.ttf", &choices);
    const float black = measure("nn").width;
    glyphcache_axis axis = {"wght", 900};
    choices = (glyphcache_font_options){.struct_size = sizeof choices, .axes = &axis, .axis_count = 1};
    style.font = load("inter-vf/Inter.var.ttf", &choices);
    CHECK(black > thin + 2 && measure("nn").width == black);
    axis.tag = "w";
    INVALID(glyphcache_load_file(cache, font_path("inter-vf/Inter.var.ttf"), &choices, &style.font), "four letters");
}

static void bytes_are_copied_unless_borrowed(void) {
    static char bytes[1 << 20];
    FILE* file = fopen(font_path("dejavu/DejaVuSans.ttf"), "rb");
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    glyphcache_font_options choices;
    glyphcache_default_font_options(&choices, sizeof choices);
    choices.borrow = 1;
    OK(glyphcache_load_bytes(cache, bytes, size, &choices, &style.font));
    NEAR(measure("H").width, h_advance);
    OK(glyphcache_unload(cache, style.font));

    OK(glyphcache_load_bytes(cache, bytes, size, NULL, &style.font));
    const glyphcache_font good = style.font;
    CHECK(glyphcache_load_bytes(cache, bytes, 500, NULL, &style.font) == GLYPHCACHE_DAMAGED_FONT);
    memset(bytes, 'x', size);
    CHECK(glyphcache_load_bytes(cache, bytes, size, NULL, &style.font) == GLYPHCACHE_NOT_A_FONT);
    REFUSED(glyphcache_load_file(cache, "absent.ttf", NULL, &style.font), GLYPHCACHE_FILE_UNREADABLE, "absent.ttf");
    INVALID(glyphcache_load_bytes(cache, NULL, size, NULL, &style.font), "null");
    CHECK(style.font.id == good.id);
    NEAR(measure("H").width, h_advance);
}

static void pages_and_budgets_say_what_was_left_out(void) {
    OK(glyphcache_set_budget(cache, 1));
    draw("abc");
    CHECK(report.quads == 1 && report.deferred == 2);
    OK(glyphcache_set_budget(cache, 0));
    OK(glyphcache_set_frames_in_flight(cache, 2));
    style.size = 400;
    draw("ABCDEFGH");
    CHECK(report.dropped > 0 && report.quads + report.dropped == 8);

    glyphcache_page_options page;
    glyphcache_default_page_options(&page, sizeof page);
    page.region = (glyphcache_rect){100, 200, 64, 64};
    uint32_t number = 0;
    OK(glyphcache_add_page(cache, 300, 400, &page, &number));
    glyphcache_glyph_options baked;
    glyphcache_default_glyph_options(&baked, sizeof baked);
    baked.colour_mode = GLYPHCACHE_BAKED;
    baked.colour.g = 0;
    glyphcache_glyph glyph;
    OK(glyphcache_get_glyph(cache, style.font, 'H', 20, &baked, &glyph));
    CHECK(number == 1 && glyph.texture.page == 1 && glyph.texture.format == GLYPHCACHE_RGBA8);
    CHECK(glyph.texture.height == 400 && glyph.rect.x >= 100 && glyph.rect.y >= 200 && glyph.colour.g == 255);
    page.format = 256;
    INVALID(glyphcache_add_page(cache, 300, 400, &page, NULL), "format");
}

static void stale_and_foreign_handles_are_refused(void) {
    const glyphcache_font font = style.font;
    OK(glyphcache_unload(cache, font));
    const glyphcache_font next = load("dejavu/DejaVuSans.ttf", NULL); // in the same slot
    CHECK(try_drawing("H") == GLYPHCACHE_STALE_FONT && glyphcache_unload(cache, font) == GLYPHCACHE_STALE_FONT);
    style.font.id = 0;
    CHECK(try_drawing("H") == GLYPHCACHE_STALE_FONT);
    style.font = next;

    glyphcache_markup markup;
    OK(glyphcache_create_markup(cache, GLYPHCACHE_BRACKETS_BOTH, &style.markup));
    OK(glyphcache_destroy_markup(cache, style.markup));
    OK(glyphcache_create_markup(cache, GLYPHCACHE_BRACKETS_BOTH, &markup));
    INVALID(try_drawing("H"), "markup has been destroyed");
    CHECK(glyphcache_define_font(cache, markup, "gone", font) == GLYPHCACHE_STALE_FONT);
    style.markup.id = 0;

    const glyphcache_batch old = batch;
    OK(glyphcache_destroy_batch(cache, old));
    OK(glyphcache_create_batch(cache, &batch));
    INVALID(glyphcache_clear_batch(cache, old), "batch has been destroyed");
    INVALID(glyphcache_destroy_batch(cache, old), "batch has been destroyed");
    INVALID(glyphcache_clear_batch(cache, (glyphcache_batch){0}), "empty");

    glyphcache_cache* other = glyphcache_create(NULL);
    OK(glyphcache_load_builtin(other, &style.font));
    CHECK(try_drawing("H") == GLYPHCACHE_STALE_FONT);
    OK(glyphcache_create_batch(other, &batch));
    INVALID(try_drawing("H"), "another cache");
    OK(glyphcache_destroy(other));
}

static void null_pointers_and_bad_values_are_refused(void) {
    CHECK(*glyphcache_last_error(cache) == 0);
    INVALID(try_drawing(NULL), "the text is null");
    OK(glyphcache_draw(cache, batch, NULL, 0, 0, 0, &style, NULL, NULL));
    INVALID(glyphcache_draw(cache, batch, "H", 1, 0, 0, NULL, NULL, NULL), "the style is null");
    INVALID(glyphcache_measure(cache, "H", 1, &style, NULL), "null");
    INVALID(glyphcache_load_file(cache, NULL, NULL, &style.font), "the path is null");
    INVALID(glyphcache_load_builtin(cache, NULL), "null");
    INVALID(glyphcache_create_batch(cache, NULL), "null");
    INVALID(glyphcache_get_geometry(cache, batch, NULL), "null");
    INVALID(glyphcache_get_glyph(cache, style.font, 'H', 16, NULL, NULL), "null");
    INVALID(glyphcache_flush(cache, NULL, NULL, NULL), "null");
    CHECK(glyphcache_create(&(glyphcache_allocator){allocate, NULL, NULL}) == NULL);

    style.size = NAN;
    INVALID(try_drawing("H"), "size");
    reset_style();
    style.align = 256;
    INVALID(try_drawing("H"), "the alignment is 256");
    reset_style();
    options.x_axis.y = NAN;
    CHECK(try_drawing("H") == GLYPHCACHE_INVALID_VALUE);
    CHECK(strcmp(glyphcache_status_name(GLYPHCACHE_ATLAS_FULL), "atlas_full") == 0);
    CHECK(strcmp(glyphcache_status_name(257), "unknown") == 0);
}

static void a_program_with_an_older_header_gets_defaults_for_the_rest(void) {
    const size_t older = offsetof(glyphcache_style, markup);
    const glyphcache_font font = style.font;
    memset(&style, 0xFF, sizeof style);
    glyphcache_default_style(&style, older);
    CHECK(style.size == 16 && style.markup.id == UINT64_MAX);
    style.font = font;
    NEAR(measure("AV").width, (2 * 1401 - 131) / 128.0);
    CHECK(is_colour(draw("H").vertices[0].colour, 255, 255, 255, 255));

    style.struct_size = 0;
    INVALID(try_drawing("H"), "glyphcache_default_style");
    style.struct_size = sizeof style + 8;
    INVALID(try_drawing("H"), "no newer header");
}

static int32_t reenter_and_refuse(void* context, const glyphcache_upload* upload) {
    (void)context, (void)upload;
    CHECK(try_drawing("x") == GLYPHCACHE_REENTERED && glyphcache_destroy(cache) == GLYPHCACHE_REENTERED);
    return 0;
}

static void a_refused_upload_is_offered_again(void) {
    draw("H");
    REFUSED(glyphcache_flush(cache, reenter_and_refuse, NULL, NULL), GLYPHCACHE_BACKEND_FAILED, "refused");
    CHECK(flush(NULL).ink > 700);
}

static void run(void (*test)(void)) {
    cache = glyphcache_create(&(glyphcache_allocator){allocate, release, &live_blocks});
    glyphcache_page_options page;
    glyphcache_default_page_options(&page, sizeof page);
    page.format = GLYPHCACHE_A8;
    OK(glyphcache_add_page(cache, side, side, &page, NULL));
    OK(glyphcache_create_batch(cache, &batch));
    style.font = load("dejavu/DejaVuSans.ttf", NULL);
    reset_style();
    test();
    OK(glyphcache_destroy(cache));
    cache = NULL;
    CHECK(live_blocks == 0);
}

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    font_folder = argv[1];
    run(a_word_has_the_ink_of_its_outlines);
    run(a_warm_frame_allocates_nothing);
    run(metrics_and_single_glyphs_are_the_fonts);
    run(a_style_lays_text_out);
    run(a_style_has_colours_and_effects);
    run(a_style_chooses_how_crisp_text_is);
    run(options_clip_reveal_turn_and_tint);
    run(markup_has_styles_fonts_and_arguments);
    run(fonts_have_families_fallbacks_and_axes);
    run(bytes_are_copied_unless_borrowed);
    run(pages_and_budgets_say_what_was_left_out);
    run(stale_and_foreign_handles_are_refused);
    run(null_pointers_and_bad_values_are_refused);
    run(a_program_with_an_older_header_gets_defaults_for_the_rest);
    run(a_refused_upload_is_offered_again);
    return failures != 0;
}

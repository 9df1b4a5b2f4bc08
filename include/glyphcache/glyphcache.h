// The C99 interface to glyphcache, for C and for any language that calls C. Link to libglyphcache-c.
//
// Lengths are logical pixels, y points down, and text is UTF-8. An int32_t that is called a flag is on unless it is 0.
// One thread at a time may use a cache. Each frame: draw, flush, submit the batch, end the frame.
#ifndef GLYPHCACHE_H
#define GLYPHCACHE_H
// NOLINTBEGIN: this is C

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GLYPHCACHE_C_EXPORTS)
#define GLYPHCACHE_C __declspec(dllexport)
#elif defined(__GNUC__) && defined(GLYPHCACHE_C_EXPORTS)
#define GLYPHCACHE_C __attribute__((visibility("default")))
#else
#define GLYPHCACHE_C
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Handles ----

/// Owns fonts, pages, batches and markups.
typedef struct glyphcache_cache glyphcache_cache;

/// These three are values that never dangle. A call refuses one that is zero, was given up, or is of another cache.
typedef struct glyphcache_font {
    uint64_t id;
} glyphcache_font;
typedef struct glyphcache_batch {
    uint64_t id;
} glyphcache_batch;
typedef struct glyphcache_markup {
    uint64_t id;
} glyphcache_markup;

// ---- Errors ----

/// A call that fails writes none of its results, and leaves a message for glyphcache_last_error.
typedef int32_t glyphcache_status;
enum {
    GLYPHCACHE_OK = 0,
    GLYPHCACHE_INVALID_VALUE = 1, ///< also a null pointer, a bad batch or markup, or options that were not filled
    GLYPHCACHE_LIMIT_EXCEEDED = 2,
    GLYPHCACHE_FILE_UNREADABLE = 3,
    GLYPHCACHE_NOT_A_FONT = 4,
    GLYPHCACHE_UNSUPPORTED_FORMAT = 5,
    GLYPHCACHE_DAMAGED_FONT = 6,
    GLYPHCACHE_DAMAGED_GLYPH = 7,
    GLYPHCACHE_IMAGE_FAILED = 8,
    GLYPHCACHE_UNKNOWN_FONT = 9,
    GLYPHCACHE_STALE_FONT = 10,
    GLYPHCACHE_NO_PAGE = 11,
    GLYPHCACHE_ATLAS_FULL = 12,
    GLYPHCACHE_GLYPH_TOO_LARGE = 13,
    GLYPHCACHE_OVER_BUDGET = 14,
    GLYPHCACHE_REENTERED = 15,     ///< called from inside the cache's own upload function
    GLYPHCACHE_BACKEND_FAILED = 16 ///< the upload function refused
};

/// The name in lower case and without its prefix, such as "atlas_full".
GLYPHCACHE_C const char* glyphcache_status_name(glyphcache_status status);
/// Why the latest call that failed did so; empty if none has. Never null. It lasts until another call fails.
GLYPHCACHE_C const char* glyphcache_last_error(const glyphcache_cache* cache);
/// The library's, as "MAJOR.MINOR.PATCH".
GLYPHCACHE_C const char* glyphcache_version(void);

// ---- Values, whose layouts never change ----

/// Straight alpha, unless said otherwise.
typedef struct glyphcache_colour {
    uint8_t r, g, b, a;
} glyphcache_colour;

typedef struct glyphcache_point {
    float x, y;
} glyphcache_point;

typedef struct glyphcache_box {
    float left, top, right, bottom;
} glyphcache_box;

/// In whole texels.
typedef struct glyphcache_rect {
    int32_t x, y, width, height;
} glyphcache_rect;

/// Names give the order of the bytes in memory. An A8 texel stands for (1, 1, 1, a), and a premultiplied one for
/// (a, a, a, a).
enum {
    GLYPHCACHE_A8 = 0,
    GLYPHCACHE_A8_PREMULTIPLIED = 1,
    GLYPHCACHE_RGBA8 = 2,
    GLYPHCACHE_RGBA8_PREMULTIPLIED = 3,
    GLYPHCACHE_BGRA8 = 4,
    GLYPHCACHE_BGRA8_PREMULTIPLIED = 5
};

/// One of your textures. Pages count from 0 in the order in which they come to be.
typedef struct glyphcache_texture {
    uint32_t page;
    int32_t format;
    int32_t width, height;
} glyphcache_texture;

/// In place of a length, for a text that ends at a zero byte.
#define GLYPHCACHE_TERMINATED SIZE_MAX

// Each struct that begins with `struct_size` may gain members at its end. Fill it with its glyphcache_default_ call,
// passing its sizeof, and then set what you want. A program built with an older header gets the defaults for the
// members that it lacks. A null pointer in place of options means the defaults.

// ---- The cache ----

typedef struct glyphcache_allocator {
    /// Must return memory aligned as malloc's is. A null result aborts the program.
    void* (*allocate)(void* context, size_t bytes);
    void (*release)(void* context, void* memory);
    void* context;
} glyphcache_allocator;

/// A null `allocator` means malloc and free. It returns null only if the allocator lacks one of its functions.
GLYPHCACHE_C glyphcache_cache* glyphcache_create(const glyphcache_allocator* allocator);
/// All that it owns goes with it, and the pointer must not be used again.
GLYPHCACHE_C glyphcache_status glyphcache_destroy(glyphcache_cache* cache);

typedef struct glyphcache_page_options {
    uint32_t struct_size;
    int32_t format;         ///< GLYPHCACHE_RGBA8
    glyphcache_rect region; ///< the part that the cache may use; all zeros, the default, is the whole texture
    int32_t gutter;         ///< the cleared texels on each side of every glyph; 1
    int32_t max_pages;      ///< the cache adds pages like this one before it evicts, until there are so many; 1
} glyphcache_page_options;
GLYPHCACHE_C void glyphcache_default_page_options(glyphcache_page_options* options, size_t struct_size);

/// Declares a texture of yours, which you need not make until its first upload. `page` may be null.
GLYPHCACHE_C glyphcache_status glyphcache_add_page(glyphcache_cache* cache, int32_t width, int32_t height,
                                                   const glyphcache_page_options* options, uint32_t* page);

/// Device pixels to a logical pixel. It changes what is rasterised, never the layout.
GLYPHCACHE_C glyphcache_status glyphcache_set_scale(glyphcache_cache* cache, float scale);
/// How many frames end before the GPU has finished with one. The default of 0 suits OpenGL and SDL.
GLYPHCACHE_C glyphcache_status glyphcache_set_frames_in_flight(glyphcache_cache* cache, int32_t frames);
/// Caps the glyphs rasterised in one frame; the rest keep their places and arrive later. 0 is no cap.
GLYPHCACHE_C glyphcache_status glyphcache_set_budget(glyphcache_cache* cache, size_t glyphs);

/// Texels to copy into a texture. It and its pixels last only during the call.
typedef struct glyphcache_upload {
    glyphcache_texture texture;
    glyphcache_rect rect;
    const uint8_t* pixels; ///< the rectangle's first texel
    size_t pitch;          ///< the bytes from one row to the next
    /// Never 0. When it changes, the texture may need making, and all of the page's content follows.
    uint32_t generation;
} glyphcache_upload;

/// Returns 0 to refuse, and the next flush offers the texels again. It must not unwind, or leave by longjmp.
typedef int32_t (*glyphcache_upload_fn)(void* context, const glyphcache_upload* upload);

typedef struct glyphcache_flush_options {
    uint32_t struct_size;
    int32_t row_alignment; ///< makes the pitch a multiple of so many bytes; 1
    int32_t whole_region;  ///< a flag: sends a changed page's whole region in one piece
} glyphcache_flush_options;
GLYPHCACHE_C void glyphcache_default_flush_options(glyphcache_flush_options* options, size_t struct_size);

/// Hands every region changed since the last flush to `upload`. Call it after drawing and before submitting.
GLYPHCACHE_C glyphcache_status glyphcache_flush(glyphcache_cache* cache, glyphcache_upload_fn upload, void* context,
                                                const glyphcache_flush_options* options);
/// Ends the life of this frame's glyphs and quads, and lets those of old frames be evicted.
GLYPHCACHE_C glyphcache_status glyphcache_end_frame(glyphcache_cache* cache);
/// Queues every page's content again under a new generation, after a lost device. Nothing is rasterised again.
GLYPHCACHE_C glyphcache_status glyphcache_invalidate(glyphcache_cache* cache);

/// The first five count from the cache's making.
typedef struct glyphcache_statistics {
    uint64_t hits, misses, rasterised, evicted, dropped;
    uint64_t glyphs; ///< cached now
    uint32_t pages;
    float occupancy; ///< the part of the pages that glyphs and their gutters cover, from 0 to 1
} glyphcache_statistics;
GLYPHCACHE_C glyphcache_status glyphcache_get_statistics(glyphcache_cache* cache, glyphcache_statistics* statistics);

// ---- Fonts ----

/// One axis of a variable font, such as {"wght", 650}.
typedef struct glyphcache_axis {
    const char* tag;
    float value;
} glyphcache_axis;

/// Its pointers are borrowed until the font is loaded.
typedef struct glyphcache_font_options {
    uint32_t struct_size;
    int32_t face;         ///< of a collection
    int32_t palette;      ///< of a font with COLR glyphs
    int32_t borrow;       ///< a flag: the bytes are not copied, and must stay unchanged until the font is unloaded
    const char* instance; ///< of a variable font, such as "Bold"
    const glyphcache_axis* axes;
    size_t axis_count;
} glyphcache_font_options;
GLYPHCACHE_C void glyphcache_default_font_options(glyphcache_font_options* options, size_t struct_size);

/// Loads TrueType or CFF outlines. The path is UTF-8 on Windows too.
GLYPHCACHE_C glyphcache_status glyphcache_load_file(glyphcache_cache* cache, const char* path,
                                                    const glyphcache_font_options* options, glyphcache_font* font);
GLYPHCACHE_C glyphcache_status glyphcache_load_bytes(glyphcache_cache* cache, const void* bytes, size_t size,
                                                     const glyphcache_font_options* options, glyphcache_font* font);
/// A pixel font of printable ASCII, which is crisp at sizes 8, 16, 24 and so on.
GLYPHCACHE_C glyphcache_status glyphcache_load_builtin(glyphcache_cache* cache, glyphcache_font* font);
/// Quads that were handed out stay good.
GLYPHCACHE_C glyphcache_status glyphcache_unload(glyphcache_cache* cache, glyphcache_font font);

/// What `font` lacks is sought in its fallbacks, in the order added.
GLYPHCACHE_C glyphcache_status glyphcache_add_fallback(glyphcache_cache* cache, glyphcache_font font,
                                                       glyphcache_font fallback);
/// Makes one family of the two, among which a style's weight and slant choose.
GLYPHCACHE_C glyphcache_status glyphcache_join_family(glyphcache_cache* cache, glyphcache_font font,
                                                      glyphcache_font member);

/// Distances from the baseline, all positive; a line is as high as the first three together.
typedef struct glyphcache_font_metrics {
    float ascent, descent, line_gap, cap_height, x_height;
} glyphcache_font_metrics;
GLYPHCACHE_C glyphcache_status glyphcache_get_font_metrics(glyphcache_cache* cache, glyphcache_font font, float size,
                                                           glyphcache_font_metrics* metrics);
/// How much further apart two characters stand than the first one's advance; usually 0 or negative.
GLYPHCACHE_C glyphcache_status glyphcache_get_kerning(glyphcache_cache* cache, glyphcache_font font, uint32_t left,
                                                      uint32_t right, float size, float* kerning);

// ---- Single glyphs ----

enum {
    GLYPHCACHE_AUTOMATIC = 0, ///< tinted if there is an A8 page, and otherwise baked
    GLYPHCACHE_BAKED = 1,     ///< the texels hold the colour, for blitters that cannot tint
    GLYPHCACHE_TINTED = 2     ///< one white mask serves all colours, and the quad carries the colour
};

typedef struct glyphcache_glyph_options {
    uint32_t struct_size;
    glyphcache_colour colour; ///< white
    int32_t colour_mode;
    float blur;    ///< a Gaussian's sigma
    float spread;  ///< grows the shape on all sides before any blur, for an outline
    float gamma;   ///< 1; more thickens
    float phase;   ///< paints it this part of a device pixel to the right, from 0 up to 1
    int32_t by_id; ///< a flag: the number is a glyph's id in the font, as from a shaper, and not a codepoint
} glyphcache_glyph_options;
GLYPHCACHE_C void glyphcache_default_glyph_options(glyphcache_glyph_options* options, size_t struct_size);

/// A picture in the atlas, good until the frame ends. Draw it as texel times `colour`.
typedef struct glyphcache_glyph {
    glyphcache_texture texture;
    glyphcache_rect rect;     ///< 0 wide for a blank glyph such as a space, which has only its advance
    glyphcache_box box;       ///< for a pen on the baseline at (0, 0)
    glyphcache_box uv;        ///< from 0 to 1
    glyphcache_colour colour; ///< premultiplied if the texture is
    float advance;
} glyphcache_glyph;

/// One character, from `font` or its fallbacks, rasterised only if it isn't cached.
GLYPHCACHE_C glyphcache_status glyphcache_get_glyph(glyphcache_cache* cache, glyphcache_font font, uint32_t codepoint,
                                                    float size, const glyphcache_glyph_options* options,
                                                    glyphcache_glyph* glyph);

// ---- Markup ----

/// The brackets that make tags: `<b>` as in Unity, `[b]` as in BBCode, or either.
enum { GLYPHCACHE_BRACKETS_BOTH = 0, GLYPHCACHE_BRACKETS_ANGLE = 1, GLYPHCACHE_BRACKETS_SQUARE = 2 };

/// A markup holds the tags that texts may use: the built-in ones, and those that you define. Put it in a style.
GLYPHCACHE_C glyphcache_status glyphcache_create_markup(glyphcache_cache* cache, int32_t brackets,
                                                        glyphcache_markup* markup);
GLYPHCACHE_C glyphcache_status glyphcache_destroy_markup(glyphcache_cache* cache, glyphcache_markup markup);
/// Makes `<name>` stand for built-in opening tags, such as "<b><color=#ffc94d>".
GLYPHCACHE_C glyphcache_status glyphcache_define_style(glyphcache_cache* cache, glyphcache_markup markup,
                                                       const char* name, const char* tags);
/// For `<font=name>`.
GLYPHCACHE_C glyphcache_status glyphcache_define_font(glyphcache_cache* cache, glyphcache_markup markup,
                                                      const char* name, glyphcache_font font);

/// The text that stands for `{name}`, such as a player's. It is never read as markup.
typedef struct glyphcache_argument {
    const char* name;
    const char* text;
} glyphcache_argument;

// ---- Styles ----

enum {
    GLYPHCACHE_ALIGN_LEFT = 0,
    GLYPHCACHE_ALIGN_CENTRE = 1,
    GLYPHCACHE_ALIGN_RIGHT = 2,
    GLYPHCACHE_ALIGN_JUSTIFY = 3
};

/// The part of a text that lies at its origin's height.
enum {
    GLYPHCACHE_ANCHOR_TOP = 0,
    GLYPHCACHE_ANCHOR_MIDDLE = 1,
    GLYPHCACHE_ANCHOR_BASELINE = 2,
    GLYPHCACHE_ANCHOR_BOTTOM = 3
};

/// A member's default is 0, unless one is stated.
typedef struct glyphcache_style {
    uint32_t struct_size;
    float size; ///< the height of the em; 16
    glyphcache_font font;

    glyphcache_markup markup; ///< if it is set, texts are read as markup, whose tags start from this style
    const glyphcache_argument* arguments;
    size_t argument_count;

    glyphcache_colour colour; ///< white
    int32_t colour_mode;
    float opacity;                             ///< of the fill and every effect; 1
    float weight;                              ///< from 1 to 1000, where 700 is bold; 0 is the font's own
    int32_t italic, underline, strike_through; ///< flags

    int32_t kerning;      ///< a flag; 1
    int32_t equal_digits; ///< a flag: a changing number stands still
    float letter_spacing;

    float wrap; ///< the width of the lines; 0 breaks at line ends only
    int32_t align;
    int32_t anchor;
    float line_spacing; ///< a factor; 1
    int32_t max_lines;  ///< 0 is no limit
    int32_t ellipsis;   ///< a flag: marks where max_lines cut the text; 1
    float tab_width;    ///< 0 is four spaces
    float paragraph_spacing, first_line_indent;

    float blur; ///< a Gaussian's sigma, for the fill and every effect
    float outline_width;
    glyphcache_colour outline_colour; ///< black
    glyphcache_point shadow_offset;   ///< there is a shadow if this, its blur or its spread is set
    float shadow_blur, shadow_spread;
    glyphcache_colour shadow_colour; ///< black
    float glow_sigma;
    glyphcache_colour glow_colour; ///< white

    int32_t snap;            ///< a flag: quads lie on whole device pixels; 1
    int32_t subpixel_phases; ///< 1
    int32_t unsmoothed;      ///< a flag, for pixel fonts
    float gamma;             ///< 1
    int32_t sharp;           ///< a flag: fits small letters and their spacing to the pixels of the cache's scale
} glyphcache_style;
GLYPHCACHE_C void glyphcache_default_style(glyphcache_style* style, size_t struct_size);

// ---- Batches ----

typedef struct glyphcache_vertex {
    glyphcache_point position;
    glyphcache_point uv;
    glyphcache_colour colour; ///< premultiplied if its run's texture is
} glyphcache_vertex;

/// Triangles that share a texture: one draw call.
typedef struct glyphcache_run {
    glyphcache_texture texture;
    size_t first_index, index_count;
} glyphcache_run;

/// Four vertices a quad, clockwise from the top left, and six indices. Draw the runs in order.
typedef struct glyphcache_geometry {
    const glyphcache_vertex* vertices;
    size_t vertex_count;
    const uint32_t* indices;
    size_t index_count;
    const glyphcache_run* runs;
    size_t run_count;
} glyphcache_geometry;

/// A batch gathers quads in painter's order. Drawing appends to it, and clearing it keeps its memory.
GLYPHCACHE_C glyphcache_status glyphcache_create_batch(glyphcache_cache* cache, glyphcache_batch* batch);
GLYPHCACHE_C glyphcache_status glyphcache_destroy_batch(glyphcache_cache* cache, glyphcache_batch batch);
GLYPHCACHE_C glyphcache_status glyphcache_clear_batch(glyphcache_cache* cache, glyphcache_batch batch);
/// The arrays last until the batch is next drawn into, cleared or destroyed.
GLYPHCACHE_C glyphcache_status glyphcache_get_geometry(glyphcache_cache* cache, glyphcache_batch batch,
                                                       glyphcache_geometry* geometry);

// ---- Text ----

typedef struct glyphcache_draw_options {
    uint32_t struct_size;
    int32_t clipped;     ///< a flag: trims quads to `clip`, and rasterises nothing outside it
    glyphcache_box clip; ///< in the space of the origin, not from it
    int32_t reveal;      ///< shows only the first so many grapheme clusters; -1, the default, shows all
    /// After the clip, (x, y) from the origin goes to x times `x_axis`, plus y times `y_axis`; (1, 0) and (0, 1).
    glyphcache_point x_axis, y_axis;
    float opacity;          ///< multiplies every layer's alpha; 1
    glyphcache_colour tint; ///< multiplies every layer's colour; white
} glyphcache_draw_options;
GLYPHCACHE_C void glyphcache_default_draw_options(glyphcache_draw_options* options, size_t struct_size);

/// Glyphs that are left out keep their places, and are no failure.
typedef struct glyphcache_draw_report {
    size_t quads;
    size_t dropped;  ///< found no room in the atlas
    size_t deferred; ///< past the budget
    size_t damaged;  ///< drawn as the missing-glyph box
} glyphcache_draw_report;

/// Lays a text out and appends its quads to the batch. `x` and `y` are the top left of its first line, unless the
/// style aligns or anchors otherwise. `report` may be null.
GLYPHCACHE_C glyphcache_status glyphcache_draw(glyphcache_cache* cache, glyphcache_batch batch, const char* text,
                                               size_t length, float x, float y, const glyphcache_style* style,
                                               const glyphcache_draw_options* options, glyphcache_draw_report* report);

typedef struct glyphcache_text_metrics {
    float width, height;
    glyphcache_box box; ///< around the lines, from the origin
    float baseline;     ///< of the first line, from the origin
    uint32_t lines;
    int32_t truncated; ///< a flag: max_lines left text out
} glyphcache_text_metrics;

/// Agrees exactly with drawing, and needs no page.
GLYPHCACHE_C glyphcache_status glyphcache_measure(glyphcache_cache* cache, const char* text, size_t length,
                                                  const glyphcache_style* style, glyphcache_text_metrics* metrics);

#ifdef __cplusplus
}
#endif

// NOLINTEND
#endif

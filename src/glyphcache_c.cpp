// The functions of glyphcache.h, over the library that glyphcache.cpp compiles.
#ifndef GLYPHCACHE_SEPARATE
#define GLYPHCACHE_SEPARATE
#endif

#include "c/handles.hpp"
#include "c/options.hpp"

using namespace glyphcache;
using namespace glyphcache::c_detail;

namespace glyphcache::c_detail {

struct KeptBatch {
    explicit KeptBatch(const Allocator& allocator) : quads(allocator), runs(allocator) {}
    Batch quads;
    detail::Vector<glyphcache_run> runs;
};

} // namespace glyphcache::c_detail

struct glyphcache_cache { // NOLINT(readability-identifier-naming): C's name
    explicit glyphcache_cache(const Allocator& from)
        : allocator(from), cpp(from), batches("batch", from), markups("markup", from), parsed(from), arguments(from) {}

    Allocator allocator;
    Cache cpp;
    Handles<KeptBatch> batches;
    Handles<Markup> markups;
    StyledText parsed; // these two keep their memory from one text to the next
    detail::Vector<MarkupArgument> arguments;
    Result<void> last_failure;
    bool is_flushing = false;
};

namespace {

/// Runs `Result<void> work()` if the cache may be used, and keeps its error.
template <class WorkFn> glyphcache_status attempt(glyphcache_cache* cache, WorkFn work) {
    if (!cache) return GLYPHCACHE_INVALID_VALUE;
    const Result<void> done =
        cache->is_flushing ? Error(Errc::reentered, "the upload function called back into its cache") : work();
    if (done) return GLYPHCACHE_OK;
    cache->last_failure = done;
    return static_cast<glyphcache_status>(done.error().code());
}

/// Runs `Result<Font> load(const FontOptions&, bool borrow)`.
template <class LoadFn>
glyphcache_status load_font(glyphcache_cache* cache, const glyphcache_font_options* options, glyphcache_font* font,
                            LoadFn load) {
    return attempt(cache, [&]() -> Result<void> {
        GLYPHCACHE_TRY(require(font, "the place for the font"));
        const auto given = completed(options);
        GLYPHCACHE_TRY(given);
        const Result<FontOptions> converted = to_cpp(*given);
        GLYPHCACHE_TRY(converted);
        return deliver(load(*converted, given->borrow != 0), font);
    });
}

template <class T, class Handle> Result<void> add_handle(Handles<T>& handles, Owned<T> object, Handle* out) {
    GLYPHCACHE_TRY(require(out, "the place for the handle"));
    const Result<std::uint64_t> id = handles.add(std::move(object));
    GLYPHCACHE_TRY(id);
    out->id = *id;
    return {};
}

Result<void> parse(glyphcache_cache& cache, TextView text, const glyphcache_style& given, const Style& style) {
    const Result<Markup*> markup = cache.markups.find(given.markup.id);
    GLYPHCACHE_TRY(markup);
    if (given.argument_count != 0) GLYPHCACHE_TRY(require(given.arguments, "the array of arguments"));
    cache.arguments.clear();
    for (const auto& argument : View<const glyphcache_argument>(given.arguments, given.argument_count)) {
        GLYPHCACHE_TRY(require(argument.name, "an argument's name"));
        cache.arguments.push_back({argument.name, argument.text});
    }
    return (*markup)->parse(text, style, cache.parsed, cache.arguments);
}

/// Runs `Result<void> use(const RichText&, const Style&)`, after parsing the text if its style has a markup.
template <class UseFn>
Result<void> with_text(glyphcache_cache& cache, const char* text, std::size_t length, const glyphcache_style* style,
                       UseFn use) {
    if (length != 0) GLYPHCACHE_TRY(require(text, "the text"));
    GLYPHCACHE_TRY(require(style, "the style"));
    const auto given = completed(style);
    GLYPHCACHE_TRY(given);
    const Result<Style> converted = to_cpp(*given, cache.cpp.scale());
    GLYPHCACHE_TRY(converted);
    const TextView view = length == GLYPHCACHE_TERMINATED ? TextView(text) : TextView(text, length);
    if (given->markup.id == 0) return use(view, *converted);
    GLYPHCACHE_TRY(parse(cache, view, *given, *converted));
    return use(cache.parsed, *converted);
}

} // namespace

// ---- Errors ----

const char* glyphcache_status_name(glyphcache_status status) {
    if (status == GLYPHCACHE_OK) return "ok";
    return name_of(status > 0 && status < 256 ? static_cast<Errc>(status) : Errc{});
}

const char* glyphcache_last_error(const glyphcache_cache* cache) {
    if (!cache) return "the cache is null";
    return cache->last_failure ? "" : cache->last_failure.error().message();
}

const char* glyphcache_version() { return GLYPHCACHE_VERSION; }

// ---- Defaults ----

void glyphcache_default_page_options(glyphcache_page_options* options, size_t struct_size) {
    write_defaults(options, struct_size);
}
void glyphcache_default_flush_options(glyphcache_flush_options* options, size_t struct_size) {
    write_defaults(options, struct_size);
}
void glyphcache_default_font_options(glyphcache_font_options* options, size_t struct_size) {
    write_defaults(options, struct_size);
}
void glyphcache_default_glyph_options(glyphcache_glyph_options* options, size_t struct_size) {
    write_defaults(options, struct_size);
}
void glyphcache_default_draw_options(glyphcache_draw_options* options, size_t struct_size) {
    write_defaults(options, struct_size);
}
void glyphcache_default_style(glyphcache_style* style, size_t struct_size) { write_defaults(style, struct_size); }

// ---- The cache ----

glyphcache_cache* glyphcache_create(const glyphcache_allocator* allocator) {
    if (allocator && !(allocator->allocate && allocator->release)) return nullptr;
    const auto from = allocator ? Allocator(allocator->allocate, allocator->release, allocator->context) : Allocator();
    return new (from.allocate(sizeof(glyphcache_cache))) glyphcache_cache(from);
}

glyphcache_status glyphcache_destroy(glyphcache_cache* cache) {
    return attempt(cache, [&]() -> Result<void> {
        const Allocator allocator = cache->allocator;
        cache->~glyphcache_cache();
        allocator.release(cache);
        return {};
    });
}

glyphcache_status glyphcache_add_page(glyphcache_cache* cache, int32_t width, int32_t height,
                                      const glyphcache_page_options* options, uint32_t* page) {
    return attempt(cache, [&]() -> Result<void> {
        const auto given = completed(options);
        GLYPHCACHE_TRY(given);
        const Result<Page> converted = to_cpp(*given, {width, height});
        GLYPHCACHE_TRY(converted);
        return deliver(cache->cpp.add_page(*converted), page);
    });
}

glyphcache_status glyphcache_set_scale(glyphcache_cache* cache, float scale) {
    return attempt(cache, [&] { return cache->cpp.set_scale(scale); });
}

glyphcache_status glyphcache_set_frames_in_flight(glyphcache_cache* cache, int32_t frames) {
    return attempt(cache, [&] { return cache->cpp.set_frames_in_flight(frames); });
}

glyphcache_status glyphcache_set_budget(glyphcache_cache* cache, size_t glyphs) {
    return attempt(cache, [&]() -> Result<void> {
        cache->cpp.set_budget(glyphs);
        return {};
    });
}

glyphcache_status glyphcache_flush(glyphcache_cache* cache, glyphcache_upload_fn upload, void* context,
                                   const glyphcache_flush_options* options) {
    return attempt(cache, [&]() -> Result<void> {
        if (!upload) return Error(Errc::invalid_value, "the upload function is null");
        const auto given = completed(options);
        GLYPHCACHE_TRY(given);
        const auto send = [&](const Upload& region) {
            const glyphcache_upload converted = to_c(region);
            return upload(context, &converted) != 0;
        };
        cache->is_flushing = true;
        const FlushReport report = cache->cpp.flush(
            send, FlushOptions().row_alignment(given->row_alignment).whole_region(given->whole_region != 0));
        cache->is_flushing = false;
        if (report.complete()) return {};
        if (report.reason == Errc::backend_failed)
            return Error(report.reason, "the upload function refused %zu of the regions", report.failed);
        return Error(report.reason, "the row alignment is %d, and must be from 1 to %d", given->row_alignment,
                     limits::row_alignment);
    });
}

glyphcache_status glyphcache_end_frame(glyphcache_cache* cache) {
    return attempt(cache, [&]() -> Result<void> {
        cache->cpp.end_frame();
        return {};
    });
}

glyphcache_status glyphcache_invalidate(glyphcache_cache* cache) {
    return attempt(cache, [&]() -> Result<void> {
        cache->cpp.invalidate();
        return {};
    });
}

glyphcache_status glyphcache_get_statistics(glyphcache_cache* cache, glyphcache_statistics* statistics) {
    return attempt(cache, [&]() -> Result<void> {
        GLYPHCACHE_TRY(require(statistics, "the place for the statistics"));
        *statistics = to_c(cache->cpp.statistics());
        return {};
    });
}

// ---- Fonts ----

glyphcache_status glyphcache_load_file(glyphcache_cache* cache, const char* path,
                                       const glyphcache_font_options* options, glyphcache_font* font) {
    return load_font(cache, options, font, [&](const FontOptions& converted, bool) -> Result<Font> {
        GLYPHCACHE_TRY(require(path, "the path"));
        return cache->cpp.fonts().load_file({}, path, converted);
    });
}

glyphcache_status glyphcache_load_bytes(glyphcache_cache* cache, const void* bytes, size_t size,
                                        const glyphcache_font_options* options, glyphcache_font* font) {
    return load_font(cache, options, font, [&](const FontOptions& converted, bool borrow) -> Result<Font> {
        if (size != 0) GLYPHCACHE_TRY(require(bytes, "the pointer to the font's bytes"));
        const Bytes view(static_cast<const std::uint8_t*>(bytes), size);
        Fonts& fonts = cache->cpp.fonts();
        return borrow ? fonts.load_borrowed({}, view, converted) : fonts.load_copy({}, view, converted);
    });
}

glyphcache_status glyphcache_load_builtin(glyphcache_cache* cache, glyphcache_font* font) {
    return load_font(cache, nullptr, font, [&](const FontOptions&, bool) { return load_builtin(cache->cpp.fonts()); });
}

glyphcache_status glyphcache_unload(glyphcache_cache* cache, glyphcache_font font) {
    return attempt(cache, [&] { return cache->cpp.fonts().unload(to_cpp(font)); });
}

glyphcache_status glyphcache_add_fallback(glyphcache_cache* cache, glyphcache_font font, glyphcache_font fallback) {
    return attempt(cache, [&] { return cache->cpp.fonts().add_fallback(to_cpp(font), to_cpp(fallback)); });
}

glyphcache_status glyphcache_join_family(glyphcache_cache* cache, glyphcache_font font, glyphcache_font member) {
    return attempt(cache, [&] { return cache->cpp.fonts().join_family(to_cpp(font), to_cpp(member)); });
}

glyphcache_status glyphcache_get_font_metrics(glyphcache_cache* cache, glyphcache_font font, float size,
                                              glyphcache_font_metrics* metrics) {
    return attempt(cache, [&]() -> Result<void> {
        GLYPHCACHE_TRY(require(metrics, "the place for the metrics"));
        return deliver(cache->cpp.fonts().metrics(to_cpp(font), size), metrics);
    });
}

glyphcache_status glyphcache_get_kerning(glyphcache_cache* cache, glyphcache_font font, uint32_t left, uint32_t right,
                                         float size, float* kerning) {
    return attempt(cache, [&]() -> Result<void> {
        GLYPHCACHE_TRY(require(kerning, "the place for the kerning"));
        return deliver(cache->cpp.fonts().kerning(to_cpp(font), left, right, size), kerning);
    });
}

glyphcache_status glyphcache_get_glyph(glyphcache_cache* cache, glyphcache_font font, uint32_t codepoint, float size,
                                       const glyphcache_glyph_options* options, glyphcache_glyph* glyph) {
    return attempt(cache, [&]() -> Result<void> {
        GLYPHCACHE_TRY(require(glyph, "the place for the glyph"));
        if (!options) return deliver(cache->cpp.glyph(to_cpp(font), codepoint, size), glyph);
        const auto given = completed(options);
        GLYPHCACHE_TRY(given);
        const Result<GlyphOptions> converted = to_cpp(*given);
        GLYPHCACHE_TRY(converted);
        const Colour colour = to_cpp(given->colour);
        return deliver(given->by_id != 0 ? cache->cpp.glyph_by_id(to_cpp(font), codepoint, size, colour, *converted)
                                         : cache->cpp.glyph(to_cpp(font), codepoint, size, colour, *converted),
                       glyph);
    });
}

// ---- Markup ----

glyphcache_status glyphcache_create_markup(glyphcache_cache* cache, int32_t brackets, glyphcache_markup* markup) {
    return attempt(cache, [&]() -> Result<void> {
        GLYPHCACHE_TRY(validate_choice("the choice of brackets", brackets, GLYPHCACHE_BRACKETS_SQUARE));
        const Allocator& from = cache->allocator;
        return add_handle(cache->markups, make_owned<Markup>(from, static_cast<Brackets>(brackets), from), markup);
    });
}

glyphcache_status glyphcache_destroy_markup(glyphcache_cache* cache, glyphcache_markup markup) {
    return attempt(cache, [&] { return cache->markups.remove(markup.id); });
}

glyphcache_status glyphcache_define_style(glyphcache_cache* cache, glyphcache_markup markup, const char* name,
                                          const char* tags) {
    return attempt(cache, [&]() -> Result<void> {
        const Result<Markup*> found = cache->markups.find(markup.id);
        GLYPHCACHE_TRY(found);
        GLYPHCACHE_TRY(require(name, "the name"));
        GLYPHCACHE_TRY(require(tags, "the string of tags"));
        return (*found)->define_style(name, tags);
    });
}

glyphcache_status glyphcache_define_font(glyphcache_cache* cache, glyphcache_markup markup, const char* name,
                                         glyphcache_font font) {
    return attempt(cache, [&]() -> Result<void> {
        const Result<Markup*> found = cache->markups.find(markup.id);
        GLYPHCACHE_TRY(found);
        GLYPHCACHE_TRY(require(name, "the name"));
        GLYPHCACHE_TRY(cache->cpp.fonts().info(to_cpp(font))); // a Markup cannot tell that a font is stale
        return (*found)->define_font(name, to_cpp(font));
    });
}

// ---- Batches ----

glyphcache_status glyphcache_create_batch(glyphcache_cache* cache, glyphcache_batch* batch) {
    return attempt(cache, [&] {
        return add_handle(cache->batches, make_owned<KeptBatch>(cache->allocator, cache->allocator), batch);
    });
}

glyphcache_status glyphcache_destroy_batch(glyphcache_cache* cache, glyphcache_batch batch) {
    return attempt(cache, [&] { return cache->batches.remove(batch.id); });
}

glyphcache_status glyphcache_clear_batch(glyphcache_cache* cache, glyphcache_batch batch) {
    return attempt(cache, [&]() -> Result<void> {
        const Result<KeptBatch*> kept = cache->batches.find(batch.id);
        GLYPHCACHE_TRY(kept);
        (*kept)->quads.clear();
        return {};
    });
}

glyphcache_status glyphcache_get_geometry(glyphcache_cache* cache, glyphcache_batch batch,
                                          glyphcache_geometry* geometry) {
    return attempt(cache, [&]() -> Result<void> {
        GLYPHCACHE_TRY(require(geometry, "the place for the geometry"));
        const Result<KeptBatch*> kept = cache->batches.find(batch.id);
        GLYPHCACHE_TRY(kept);
        auto& [quads, runs] = **kept;
        runs.clear();
        for (const Run& run : quads.runs()) runs.push_back(to_c(run));
        const View<const Vertex> vertices = quads.vertices();
        const View<const std::uint32_t> indices = quads.indices();
        const auto* const c_vertices = reinterpret_cast<const glyphcache_vertex*>(vertices.data());
        *geometry = {c_vertices, vertices.size(), indices.data(), indices.size(), runs.data(), runs.size()};
        return {};
    });
}

// ---- Text ----

glyphcache_status glyphcache_draw(glyphcache_cache* cache, glyphcache_batch batch, const char* text, size_t length,
                                  float x, float y, const glyphcache_style* style,
                                  const glyphcache_draw_options* options, glyphcache_draw_report* report) {
    return attempt(cache, [&]() -> Result<void> {
        const Result<KeptBatch*> kept = cache->batches.find(batch.id);
        GLYPHCACHE_TRY(kept);
        const auto given = completed(options);
        GLYPHCACHE_TRY(given);
        return with_text(*cache, text, length, style, [&](const RichText& rich, const Style& converted) {
            return deliver(draw(cache->cpp, (*kept)->quads, rich, {x, y}, converted, to_cpp(*given)), report);
        });
    });
}

glyphcache_status glyphcache_measure(glyphcache_cache* cache, const char* text, size_t length,
                                     const glyphcache_style* style, glyphcache_text_metrics* metrics) {
    return attempt(cache, [&]() -> Result<void> {
        GLYPHCACHE_TRY(require(metrics, "the place for the metrics"));
        return with_text(*cache, text, length, style, [&](const RichText& rich, const Style& converted) {
            return deliver(measure(cache->cpp.fonts(), rich, converted), metrics);
        });
    });
}

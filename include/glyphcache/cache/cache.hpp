// The cache: fonts, pages, glyphs on request, uploads, and the frame.
#pragma once

#include "../font/fonts.hpp"
#include "store.hpp"

namespace glyphcache {
inline namespace v0 {

/// One thread at a time may use a cache. Each frame: draw, flush, submit the quads, end_frame.
///
/// While the cache runs code of yours (a flush callback, a sink, a source, a loader), only its const calls work: the
/// others change nothing, and give Errc::reentered or assert. A cache that was moved from can only be assigned to or
/// destroyed.
class Cache {
public:
    explicit Cache(const Allocator& allocator = {}) : fonts_(allocator), store_(allocator) {}

    [[nodiscard]] Fonts& fonts() { return fonts_; }
    [[nodiscard]] const Fonts& fonts() const { return fonts_; }

    /// Declares a texture of yours. You need not make it until its first upload, and never need to clear it.
    GLYPHCACHE_COLD Result<PageId> add_page(const Page& page) {
        const Visit visit(registry());
        GLYPHCACHE_TRY(visit);
        return store_.add_page(values_of(page));
    }

    [[nodiscard]] std::size_t page_count() const { return store_.page_count(); }

    /// The CPU copy, which holds every glyph as soon as it is drawn. `page` must be below page_count().
    [[nodiscard]] PageContents page(PageId page) const { return store_.contents(page); }

    /// One picture of a character, from `font` or its fallbacks, rasterised only if it isn't cached.
    /// The colour's alpha is an opacity, and makes no new picture.
    Result<Glyph> glyph(Font font, char32_t codepoint, float size, Colour colour = {},
                        const GlyphOptions& options = {}) {
        const Visit visit(registry());
        GLYPHCACHE_TRY(visit);
        GLYPHCACHE_TRY(registry().validate(font));
        const detail::Character character = registry().character(font, codepoint);
        const std::uint32_t face = registry().characters(font).link_of(character).index;
        if (!character.invisible()) return glyph_of(face, character.glyph, character.advance, size, colour, options);
        GLYPHCACHE_TRY(store_.target().validate(size, values_of(options).look));
        return Glyph();
    }

    /// The same by the glyph's id in `font` itself.
    Result<Glyph> glyph_by_id(Font font, GlyphId id, float size, Colour colour = {}, const GlyphOptions& options = {}) {
        const Visit visit(registry());
        GLYPHCACHE_TRY(visit);
        GLYPHCACHE_TRY(registry().validate(font));
        detail::Face& face = registry().face(font);
        GLYPHCACHE_TRY(face.validate_id(id));
        return glyph_of(detail::Registry::index_of(font), id, face.advance(id), size, colour, options);
    }

    /// Hands every region changed since the last flush to `bool upload(const Upload&)`.
    /// Call it after drawing and before submitting, as often as you like. With nothing new, `upload` is not called.
    /// A region for which it returns false, or throws, is offered again by the next flush.
    template <class UploadFn> [[nodiscard]] FlushReport flush(UploadFn&& upload, const FlushOptions& options = {}) {
        auto call = [&upload](const Upload& region) -> bool { return upload(region); };
        return flush_through(
            [](void* context, const Upload& region) { return (*static_cast<decltype(call)*>(context))(region); }, &call,
            options);
    }

    /// Ends the life of this frame's rectangles and quads, and lets the glyphs of old frames be evicted.
    void end_frame() {
        if (const Visit visit(registry()); allowed(visit)) store_.end_frame(registry());
    }

    /// Says that the GPU has finished with every quad so far, this frame's too, so any glyph may be evicted.
    /// It is for drawing on from a Cursor.
    void gpu_finished() {
        if (const Visit visit(registry()); allowed(visit)) store_.gpu_finished();
    }

    /// Queues every page's content again, under a new generation, after a lost device. Nothing is rasterised again.
    void invalidate() {
        if (const Visit visit(registry()); allowed(visit)) store_.invalidate();
    }

    /// How many end_frame calls pass before the GPU has finished with a frame, a render thread's queue included.
    /// The default of 0 suits OpenGL and SDL.
    Result<void> set_frames_in_flight(int frames) {
        const Visit visit(registry());
        GLYPHCACHE_TRY(visit);
        return store_.set_frames_in_flight(frames);
    }

    /// Device pixels to a logical pixel. It changes what is rasterised, never the layout. It applies from the next
    /// frame, which is this one if nothing has been drawn since end_frame.
    Result<void> set_scale(float scale) {
        const Visit visit(registry());
        GLYPHCACHE_TRY(visit);
        return store_.set_scale(scale);
    }
    /// The scale of this frame.
    [[nodiscard]] float scale() const { return store_.target().scale; }

    /// The mode of styles that name none.
    void set_colour_mode(ColourMode mode) {
        if (const Visit visit(registry()); allowed(visit)) store_.set_colour_mode(mode);
    }

    /// Caps the glyphs rasterised in one frame; the rest keep their places and arrive in later frames. 0 is no cap.
    void set_budget(std::size_t glyphs) {
        if (const Visit visit(registry()); allowed(visit)) store_.set_budget(glyphs);
    }

    [[nodiscard]] Statistics statistics() const { return store_.statistics(); }
    void reset_statistics() {
        if (const Visit visit(registry()); allowed(visit)) store_.reset_statistics();
    }

private:
    using Visit = detail::Registry::Visit;
    friend detail::Store& store_of(Cache& cache) { return cache.store_; }
    friend detail::Attachment& drawing_memory_of(Cache& cache) { return cache.drawing_memory_; }
    detail::Registry& registry() { return registry_of(fonts_); }

    static bool allowed(const Visit& visit) {
        const bool called_from_outside_any_callback = static_cast<bool>(visit);
        GLYPHCACHE_ASSERT(called_from_outside_any_callback);
        return called_from_outside_any_callback;
    }

    FlushReport flush_through(bool (*send)(void*, const Upload&), void* context, const FlushOptions& options) {
        const Visit visit(registry());
        if (!visit) return {0, 0, 0, Errc::reentered};
        return store_.flush(values_of(options), send, context);
    }

    Result<Glyph> glyph_of(std::uint32_t face, GlyphId id, detail::Em advance, float size, Colour colour,
                           const GlyphOptions& options) {
        const Result<detail::Request> any =
            store_.target().request(size, colour, values_of(options).look, values_of(options).code);
        GLYPHCACHE_TRY(any);
        const detail::Request request = any->of(face, id);
        GLYPHCACHE_TRY(store_.begin_drawing(registry()));
        const detail::Fetched fetched = store_.fetch(registry(), request);
        store_.count(fetched);
        if (fetched.entry == 0 && fetched.outcome != detail::Fetched::blank)
            return detail::left_out(fetched.outcome, 1);
        const auto pixels = static_cast<float>(advance * detail::pixels_per_em_unit(size));
        if (fetched.entry == 0) return Glyph{{}, {}, pixels, fetched.damaged};
        return Glyph{store_.quad_of(fetched.entry, request, 1 / scale()), store_.texture_rect(fetched.entry), pixels,
                     fetched.damaged};
    }

    Fonts fonts_;
    detail::Store store_;
    detail::Attachment drawing_memory_;
};

} // namespace v0
} // namespace glyphcache

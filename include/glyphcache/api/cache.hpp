// The cache: fonts, pages, glyphs on request, uploads, and the frame.
#pragma once

#include "draw_options.hpp"
#include "fonts.hpp"
#include "glyph.hpp"
#include "paint_job.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {
class CacheState;
} // namespace detail

/// One thread at a time may use a cache. Each frame: draw, flush, submit the quads, end_frame.
///
/// While the cache runs code of yours (a flush callback, a sink, a source, a loader), only its const calls work: the
/// others change nothing, and give Errc::reentered or assert.
class Cache {
public:
    explicit Cache(const Allocator& allocator = {});
    /// `other` is left as a new one is, with no fonts and no pages.
    Cache(Cache&& other) noexcept;
    Cache& operator=(Cache&& other) noexcept;
    ~Cache();

    [[nodiscard]] Fonts& fonts() { return fonts_; }
    [[nodiscard]] const Fonts& fonts() const { return fonts_; }

    /// Declares a texture of yours. You need not make it until its first upload, and never need to clear it.
    Result<PageId> add_page(const Page& page);

    [[nodiscard]] std::size_t page_count() const;

    /// The CPU copy, which holds every glyph as soon as it is drawn. `page` must be below page_count().
    [[nodiscard]] PageContents page(PageId page) const;

    /// One picture of a character, from `font` or its fallbacks, rasterised only if it isn't cached.
    /// The colour's alpha is an opacity, and makes no new picture.
    Result<Glyph> glyph(Font font, char32_t codepoint, float size, Colour colour = {},
                        const GlyphOptions& options = {});

    /// The same by the glyph's id in `font` itself.
    Result<Glyph> glyph_by_id(Font font, GlyphId id, float size, Colour colour = {}, const GlyphOptions& options = {});

    /// Hands every region changed since the last flush to `bool upload(const Upload&)`.
    /// Call it after drawing and before submitting, as often as you like. With nothing new, `upload` is not called.
    /// A region for which it returns false, or throws, is offered again by the next flush.
    template <class UploadFn> [[nodiscard]] FlushReport flush(UploadFn&& upload, const FlushOptions& options = {}) {
        return flush_through([&](const Upload& region) -> bool { return upload(region); }, options);
    }

    /// Ends the life of this frame's rectangles and quads, and lets the glyphs of old frames be evicted. In a page
    /// that has had to evict, it may move glyphs, which the next flush sends.
    void end_frame();

    /// Says that the GPU has finished with every quad so far, this frame's too, so any unpinned glyph may be evicted.
    /// It is for drawing on from a Cursor.
    void gpu_finished();

    /// Lets the pictures of a prewarmed set be evicted again, unless another pinned set has them too. The set is then
    /// empty, and its number can serve for another.
    Result<void> unpin(int set);

    /// Gives up every picture and every pin, as for a change of level. Fonts, pages and settings stay. Quads that were
    /// handed out last as usual, so their room comes back once the GPU has finished with them.
    void clear();

    /// Queues every page's content again, under a new generation, after a lost device. Nothing is rasterised again.
    void invalidate();

    /// How many end_frame calls pass before the GPU has finished with a frame, a render thread's queue included.
    /// The default of 0 suits OpenGL and SDL.
    Result<void> set_frames_in_flight(int frames);

    /// Device pixels to a logical pixel. It changes what is rasterised, never the layout. It applies from the next
    /// frame, which is this one if nothing has been drawn since end_frame.
    Result<void> set_scale(float scale);
    /// The scale of this frame.
    [[nodiscard]] float scale() const;

    /// The mode of styles that name none.
    void set_colour_mode(ColourMode mode);

    /// Caps the glyphs rasterised in one frame; the rest keep their places and arrive in later frames. 0 is no cap.
    /// Each layer of a letter with effects counts, and all arrive together. A frame's first letter is always painted.
    void set_budget(std::size_t glyphs);
    /// The same for the texels of the pictures that one frame paints, which is nearer to the time that they take.
    void set_texel_budget(std::size_t texels);

    /// Caps the bytes of one flush, with rows padded as its FlushOptions will pad them. 0 is no cap. A glyph is
    /// deferred until its texels fit into the next flush, so no quad shows any that have not been sent. A flush of a
    /// whole_region is refused meanwhile.
    Result<void> set_flush_budget(std::size_t bytes, int row_alignment = 1);

    /// While it is on, drawing and prewarming paint nothing. They order what is missing, and report it as deferred
    /// until you have taken, run and finished its job. Turning it off cancels nothing that is ordered.
    void use_jobs(bool on = true);
    /// A job of about so many ordered pictures, or an empty one if none waits. What is drawn comes before what is
    /// prewarmed. This reads the glyphs from their sources, so its time grows with `pictures`.
    [[nodiscard]] PaintJob take_job(std::size_t pictures = 16);
    /// Caches the job's pictures, and empties it. One that has not been run is run here. The report's `quads` counts
    /// the pictures. A job of another cache is refused, and left as it is.
    Result<DrawReport> finish_job(PaintJob&& job);

    [[nodiscard]] Statistics statistics() const;
    void reset_statistics();

private:
    friend detail::CacheState& state_of(Cache& cache) { return *cache.state_; }

    FlushReport flush_through(detail::Callback<bool(const Upload&)> upload, const FlushOptions& options);

    Fonts fonts_;
    Owned<detail::CacheState> state_;
};

} // namespace v0
} // namespace glyphcache

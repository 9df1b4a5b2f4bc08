// Draws with OpenGL 3.3 or later, OpenGL ES 2 or 3, or WebGL. It includes no GL header, and links to nothing.
#pragma once

#include "common/clip_space.hpp"
#include "opengl/formats.hpp"
#include "opengl/pipeline.hpp"

namespace glyphcache {
inline namespace v0 {

/// Draws one cache's batches into the current framebuffer, with logical (0, 0) at the viewport's top left. The scissor
/// and stencil tests and the colour mask apply as you have set them; all state that it changes is put back.
///
/// The context must be current in every call but the constructor, the destructor, the setters and forget(). It never
/// calls glGetError, so errors stay yours to read.
class OpenGlBackend {
public:
    /// Names the buffer in which one Text's vertices stay. Keep it beside the text. It survives a lost context.
    class TextBuffer {
        friend OpenGlBackend;
        std::size_t number_ = 0; // counts from 1
    };

    /// `loader` gives the address of a GL function from its name: SDL_GL_GetProcAddress, glfwGetProcAddress,
    /// eglGetProcAddress, emscripten_webgl_get_proc_address, or a lambda without captures.
    template <class LoaderFn>
    explicit OpenGlBackend(LoaderFn loader, const Allocator& allocator = {})
        : allocator_(allocator), loader_(+loader), pages_(allocator), formats_(allocator), texts_(allocator),
          repacked_(allocator), indexed_(allocator) {}

    /// Takes all that the cache has queued, making textures as pages are added or doubled. The first flush, and the
    /// first after adopt(), release() or forget(), invalidates the cache, so that the textures get all that it holds.
    FlushReport flush(Cache& cache, const FlushOptions& options = {}) {
        return pages_.flush(cache, options, [&](const Upload& region) { return upload(region); });
    }
    bool upload(const Upload& region) { return pages_.note(send(region)); }
    /// Why the latest flush refused an upload; success if it refused none.
    [[nodiscard]] const Result<void>& last_error() const { return pages_.last_error(); }

    /// Sends a page's glyphs to a GL_TEXTURE_2D of yours, of the page's size. It stays yours, with its own filter.
    /// It must be GL_RGBA for a colour page of either byte order; for an A8 page GL_R8, or GL_LUMINANCE on ES.
    Result<void> adopt(PageId page, unsigned texture, Size size) {
        GLYPHCACHE_TRY(load());
        if (gl_.is_texture(texture) == 0) return Error(Errc::invalid_value, "%u names no OpenGL texture", texture);
        GLYPHCACHE_TRY(pages_.adopt(page, texture, size, DeleteTexture{gl_}));
        formats_.grow(page + 1)[page] = {};
        return {};
    }

    /// 0 before the page's first upload. One that the back end made lasts until the page's next generation.
    [[nodiscard]] unsigned texture(PageId page) const { return pages_[page].texture; }

    /// The framebuffer's pixels to a logical pixel: the cache's display scale.
    void set_scale(float scale) { clip_space_.set_scale(scale); }
    /// How quads that are stretched, or lie between pixels, are sampled from textures made from now on.
    void set_filter(Filter filter) { filter_ = filter; }
    /// Sixteen floats, column by column, that take logical pixels to clip space in place of the viewport and the
    /// scale. They are copied. Null goes back to the default.
    void set_transform(const float* matrix) { clip_space_.set_transform(matrix); }

    /// One draw call for each run. On ES 2, a run takes one for every 16,383 quads.
    Result<void> draw(const Batch& batch) {
        return draw_runs(batch, Input::vertices, [&] { pipeline_.stream(gl_, batch.vertices()); });
    }
    /// Instanced where the context can; elsewhere it is copied to a Batch.
    Result<void> draw(const InstanceBatch& batch) {
        if (!gl_.instancing) return draw(static_cast<const AnyBatch&>(batch));
        return draw_runs(batch, Input::instances, [&] { pipeline_.stream(gl_, batch.instances()); });
    }
    /// On ES 2 and WebGL 1, it needs the extension OES_standard_derivatives.
    Result<void> draw(const FieldBatch& batch) {
        return draw_runs(batch, Input::field_vertices, [&] { pipeline_.stream(gl_, batch.vertices()); });
    }
    /// Any other form is copied to a Batch first.
    Result<void> draw(const AnyBatch& batch) {
        indexed_.clear();
        indexed_.append(batch);
        return draw(indexed_);
    }
    /// Draws a text, after its update() and a flush. Its vertices are sent only if its revision has changed.
    Result<void> draw(const Text& text, TextBuffer& buffer) {
        return text.field_batch().empty()
                   ? draw_kept(text.batch(), Input::vertices, text.revision(), buffer)
                   : draw_kept(text.field_batch(), Input::field_vertices, text.revision(), buffer);
    }

    /// Deletes one text's buffer. The handle can be used again.
    void release(TextBuffer& buffer) {
        if (holds(buffer)) {
            KeptText& kept = texts_[buffer.number_ - 1];
            if (kept.name != 0) gl_.delete_buffers(1, &kept.name);
            kept = {0, 0, false, std::exchange(first_free_, buffer.number_)};
        }
        buffer = {};
    }

    /// Deletes every object that it made, and lets go of adopted textures. The destructor deletes nothing.
    void release() {
        if (loaded_) {
            pages_.clear(DeleteTexture{gl_});
            for (const KeptText& kept : texts_) gl_.delete_buffers(1, &kept.name);
            pipeline_.release(gl_);
        }
        forget();
    }

    /// The same for a context that is lost, without calling OpenGL. In the next context, flush restores every page.
    void forget() {
        pages_.clear([](gl_detail::Name) {});
        for (KeptText& kept : texts_) kept = {0, 0, kept.taken, kept.next_free};
        pipeline_ = {};
        loaded_ = false;
    }

private:
    using Input = gl_detail::Input;

    struct KeptText {
        gl_detail::Name name = 0;
        std::uint64_t revision = 0;
        bool taken = false;
        std::size_t next_free = 0;
    };
    struct DeleteTexture {
        const gl_detail::Functions& gl;
        void operator()(gl_detail::Name texture) const { gl.delete_textures(1, &texture); }
    };

    Result<void> load() {
        GLYPHCACHE_TRY(gl_detail::require_usable_context());
        if (loaded_) return {};
        const Result<gl_detail::Functions> functions = gl_detail::Loading::run(loader_);
        GLYPHCACHE_TRY(functions);
        gl_ = *functions;
        loaded_ = true;
        return {};
    }

    [[nodiscard]] bool holds(TextBuffer buffer) const {
        return buffer.number_ != 0 && buffer.number_ <= texts_.size() && texts_[buffer.number_ - 1].taken;
    }

    KeptText& keep(TextBuffer& buffer) {
        if (holds(buffer)) return texts_[buffer.number_ - 1];
        buffer.number_ = first_free_ != 0 ? first_free_ : texts_.size() + 1;
        KeptText& kept = texts_.grow(buffer.number_)[buffer.number_ - 1];
        first_free_ = std::exchange(kept.next_free, 0);
        kept.taken = true;
        return kept;
    }

    Result<gl_detail::Name> make_texture(Size size, PixelFormat format, Filter filter) const {
        using namespace gl_detail;
        const int largest = gl_.integer(max_texture_size);
        if (largest <= 0) return Error(Errc::backend_failed, "OpenGL does not answer: the context may be lost");
        if (size.width > largest || size.height > largest) {
            return Error(Errc::limit_exceeded, "a page of %dx%d texels is past this context's limit of %d a side",
                         size.width, size.height, largest);
        }
        const UploadState state(gl_);
        Name texture = 0;
        gl_.gen_textures(1, &texture);
        gl_.bind_texture(texture_2d, texture);
        // ES 2 samples a texture whose sides are not powers of two only if it is clamped and has no mipmaps.
        for (const unsigned axis : {texture_wrap_s, texture_wrap_t})
            gl_.tex_parameteri(texture_2d, axis, clamp_to_edge);
        for (const unsigned way : {texture_min_filter, texture_mag_filter})
            gl_.tex_parameteri(texture_2d, way, static_cast<int>(filter == Filter::linear ? linear : nearest));
        const unsigned sized = is_mask(format) ? r8 : rgba8;
        const unsigned channels = usual_channels(gl_, format);
        gl_.tex_image_2d(texture_2d, 0, static_cast<int>(gl_.modern ? sized : channels), size.width, size.height, 0,
                         channels, unsigned_byte, nullptr);
        return texture;
    }

    /// An adopted texture is probed when it is first used, since it may have had no storage before.
    gl_detail::TextureFormat format_of(PageId page) {
        if (!pages_[page].adopted || !gl_.modern) return {};
        if (!formats_[page].is_probed) formats_[page] = gl_detail::probe(gl_, texture(page));
        return formats_[page];
    }

    Result<void> send(const Upload& region) {
        using namespace gl_detail;
        GLYPHCACHE_TRY(load());
        // Deleting a bound texture unbinds it, so the host's binding is read only after that.
        const Result<Name> texture = pages_.texture_for(
            region,
            [&] {
                return make_texture(region.texture_size, region.format, region.holds_fields ? Filter::linear : filter_);
            },
            DeleteTexture{gl_});
        GLYPHCACHE_TRY(texture);
        const TextureFormat format = format_of(region.page);
        const unsigned channels = format.channels(gl_, region.format);
        GLYPHCACHE_TRY((backend_detail::TexelLayout{channels != rgba, false, format.is_srgb}.validate(region)));
        const UploadState state(gl_);
        gl_.bind_texture(texture_2d, *texture);
        // ES 2 takes neither padded rows nor BGRA.
        const std::uint8_t* const texels = backend_detail::tight_texels(region.image(), false, repacked_);
        gl_.tex_sub_image_2d(texture_2d, 0, region.rect.x, region.rect.y, region.rect.width, region.rect.height,
                             channels, unsigned_byte, texels);
        return {};
    }

    template <class BatchType>
    Result<void> draw_kept(const BatchType& batch, Input input, std::uint64_t revision, TextBuffer& buffer) {
        return draw_runs(batch, input, [&] {
            KeptText& kept = keep(buffer);
            if (std::exchange(kept.revision, revision) == revision)
                gl_.bind_buffer(gl_detail::array_buffer, kept.name);
            else
                gl_detail::fill(gl_, gl_detail::array_buffer, kept.name, batch.vertices(), gl_detail::static_draw);
        });
    }

    /// A page has a texture only once the functions are loaded, so a valid batch needs no load().
    template <class BatchType, class BindFn>
    Result<void> draw_runs(const BatchType& batch, Input input, BindFn&& bind_quads) {
        GLYPHCACHE_TRY(pages_.validate(batch));
        if (batch.empty() || !gl_detail::require_usable_context()) return {};
        int view[4] = {};
        gl_.get_integerv(gl_detail::viewport, view);
        if (view[2] <= 0 || view[3] <= 0) return {};
        const bool is_flipped = gl_.clip_control && gl_.current(gl_detail::clip_origin) == gl_detail::upper_left;
        const backend_detail::Matrix matrix =
            clip_space_.matrix(static_cast<float>(view[2]), static_cast<float>(view[3]), is_flipped ? -1.0F : 1.0F);
        const bool is_srgb_target = gl_detail::is_srgb_target(gl_);

        const gl_detail::DrawState state(gl_, pipeline_.vertex_array(gl_));
        GLYPHCACHE_TRY(pipeline_.begin(gl_, input, matrix.values));
        bind_quads();
        for (const Run& run : batch.runs()) {
            backend_detail::Shading kind(run.format, format_of(run.page).is_srgb, is_srgb_target);
            if (!gl_.es) kind.decodes_result = 0; // the state has switched the encoding off
            gl_.bind_texture(gl_detail::texture_2d, texture(run.page));
            pipeline_.draw(gl_, run, kind, allocator_);
        }
        return {};
    }

    Allocator allocator_;
    gl_detail::Loader loader_;
    gl_detail::Functions gl_{};
    bool loaded_ = false;
    gl_detail::Pipeline pipeline_;
    backend_detail::PageTextures<gl_detail::Name> pages_;
    backend_detail::Array<gl_detail::TextureFormat> formats_; // of adopted textures
    backend_detail::Array<KeptText> texts_;
    std::size_t first_free_ = 0; // a TextBuffer's number
    backend_detail::Array<std::uint8_t> repacked_;
    Batch indexed_;

    backend_detail::ClipSpace clip_space_;
    Filter filter_ = Filter::linear;
};

} // namespace v0
} // namespace glyphcache

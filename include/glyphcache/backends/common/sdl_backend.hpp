// The back end for SDL's renderer, in the terms that SDL2 and SDL3 share. Include sdl2.hpp or sdl3.hpp.
#pragma once

#include "page_textures.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {

/// Draws one cache's batches with an SDL_Renderer. Logical pixels are the renderer's coordinates, so its target,
/// viewport, clip and scale all apply; give the cache the same scale. It changes none of the renderer's state.
///
/// Pages may be of any format, except that SDL2's software renderer takes no premultiplied ones. SDL has no texture of
/// one channel, so an A8 page takes four bytes a texel.
template <class Sdl> class SdlBackend {
public:
    using Renderer = typename Sdl::Renderer;
    using Texture = typename Sdl::Texture;

    /// Neither this nor the destructor calls SDL.
    explicit SdlBackend(Renderer* renderer, const Allocator& allocator = {})
        : renderer_(renderer), pages_(allocator), expanded_(allocator), converted_(allocator), colours_(allocator),
          indexed_(allocator) {}

    /// Takes all that the cache has queued, making textures as pages are added or doubled. The first flush, and the
    /// first after adopt() or release(), invalidates the cache, so that the textures get all that it holds.
    FlushReport flush(Cache& cache, const FlushOptions& options = {}) {
        return pages_.flush(cache, options, [&](const Upload& region) { return upload(region); });
    }
    bool upload(const Upload& region) { return pages_.note(send(region)); }
    /// Why the latest flush refused an upload; success if it refused none.
    [[nodiscard]] const Result<void>& last_error() const { return pages_.last_error(); }

    /// Sends a page's glyphs to a texture of yours, of the page's size and any format with alpha. It stays yours.
    Result<void> adopt(PageId page, Texture* texture) {
        if (!texture) return Error(Errc::invalid_value, "the texture to adopt is null");
        Size size;
        typename Sdl::Format format{};
        if (!Sdl::describe(texture, size, format)) return failure("describe the texture to adopt");
        if (!Sdl::has_alpha(format)) return Error(Errc::invalid_value, "the texture to adopt has no alpha channel");
        return pages_.adopt(page, texture, size, Sdl::destroy);
    }

    /// Null before the page's first upload. One that the back end made lasts until the page's next generation.
    [[nodiscard]] Texture* texture(PageId page) const { return pages_[page].texture; }

    /// How quads that are stretched, or lie between pixels, are sampled from textures made from now on.
    void set_filter(Filter filter) { filter_ = filter; }

    /// One SDL_RenderGeometryRaw for each run; on the software renderer, one blit for each upright quad.
    Result<void> draw(const Batch& batch) {
        GLYPHCACHE_TRY(pages_.validate(batch));
        if (batch.empty()) return {};
        const bool software = Sdl::is_software(renderer_);
        for (const Run& run : batch.runs()) {
            Texture* const page = texture(run.page);
            const typename Sdl::TextureState found = Sdl::state_of(page);
            GLYPHCACHE_TRY(set_blending(page, run.format, software));
            const bool drawn = software ? blit(batch, run) : draw_triangles(batch, run);
            Sdl::restore(page, found);
            if (!drawn) return failure("draw");
        }
        return {};
    }
    /// The other forms are copied to a Batch first.
    Result<void> draw(const AnyBatch& batch) {
        indexed_.clear();
        indexed_.append(batch);
        return draw(indexed_);
    }

    /// Destroys the textures that it made, and lets go of those adopted. Call it after SDL reports a device reset: the
    /// next flush then restores every page. Destroying the renderer frees the textures too, and needs no release.
    void release() { pages_.clear(Sdl::destroy); }

private:
    GLYPHCACHE_COLD static Error failure(const char* what) {
        return {Errc::backend_failed, "SDL could not %s: %s", what, Sdl::error()};
    }

    static Result<void> set_blending(Texture* texture, PixelFormat format, bool software) {
        if (software && is_premultiplied(format) && !Sdl::software_blends_premultiplied) {
            return Error(Errc::unsupported_format,
                         "SDL2's software renderer cannot blend premultiplied pages: use a straight format");
        }
        if (!Sdl::set_blending(texture, is_premultiplied(format))) return failure("set the blend mode");
        return {};
    }

    Result<Texture*> make_texture(const Upload& region) {
        // The software renderer run-length encodes a static texture, and does so again after every change.
        const bool software = Sdl::is_software(renderer_);
        Texture* const made = Sdl::create(renderer_, region.texture_size, format_of(region.format), software, filter_);
        if (!made) return failure("make a page's texture");
        const Result<void> blends = set_blending(made, region.format, software);
        if (blends) return made;
        Sdl::destroy(made);
        return blends.error();
    }

    static typename Sdl::Format format_of(PixelFormat format) {
        return is_mask(format) || is_bgra(format) ? Sdl::bgra : Sdl::rgba;
    }

    Result<void> send(const Upload& region) {
        if (region.holds_fields) {
            return Error(Errc::unsupported_format,
                         "page %u holds distance fields, which need a shader that SDL's renderers lack",
                         static_cast<unsigned>(region.page));
        }
        const Result<Texture*> page = pages_.texture_for(
            region, [&] { return make_texture(region); }, Sdl::destroy);
        GLYPHCACHE_TRY(page);
        Size size;
        typename Sdl::Format wanted{};
        if (!Sdl::describe(*page, size, wanted)) return failure("describe a page's texture");

        const ImageView texels = is_mask(region.format) ? expand(region.image()) : region.image();
        const void* pixels = texels.pixels;
        auto pitch = static_cast<int>(texels.pitch);
        if (wanted != format_of(region.format)) {
            pitch = texels.width * Sdl::bytes_per_texel(wanted);
            void* const out =
                converted_.grow(static_cast<std::size_t>(pitch) * static_cast<std::size_t>(texels.height));
            if (!Sdl::convert(texels, format_of(region.format), wanted, out, pitch)) return failure("convert texels");
            pixels = out;
        }
        if (!Sdl::update(*page, region.rect, pixels, pitch)) return failure("update a page's texture");
        return {};
    }

    ImageView expand(ImageView mask) {
        const bool premultiplied = is_premultiplied(mask.format);
        Colour* out = expanded_.grow(mask.row_bytes() * static_cast<std::size_t>(mask.height));
        for (int y = 0; y < mask.height; ++y) {
            for (const std::uint8_t a : Bytes(mask.row(y), mask.row_bytes()))
                *out++ = premultiplied ? Colour{a, a, a, a} : Colour().with_alpha(a);
        }
        return {&expanded_[0].r, mask.width, mask.height, sizeof(Colour) * mask.row_bytes(), PixelFormat::bgra8};
    }

    bool draw_triangles(const Batch& batch, const Run& run) {
        // Every quad's indices follow one pattern, so the first ones serve wherever the vertices start.
        return backend_detail::for_each_piece(
            run, backend_detail::quads_in_a_call, [&](std::size_t first, std::size_t count) {
                return Sdl::draw_triangles(renderer_, texture(run.page), batch.vertices().slice(4 * first, 4 * count),
                                           batch.indices().slice(0, 6 * count), colours_);
            });
    }

    /// The software renderer truncates UVs and positions, which costs a texel where the texture's size or the scale
    /// is no power of two. So it gets whole texels, and positions that come out whole.
    bool blit(const Batch& batch, const Run& run) {
        const auto page = pages_[run.page];
        const Point scale = Sdl::scale(renderer_);
        for (std::size_t index = run.first; index < run.first + run.count; ++index) {
            const View<const Vertex> at = batch.vertices().slice(4 * index, 4);
            const CornerQuad corners{run.page, run.format, page.size, {at[0], at[1], at[2], at[3]}};
            if (!corners.is_upright()) {
                if (!Sdl::draw_triangles(renderer_, page.texture, at, batch.indices().slice(0, 6), colours_))
                    return false;
                continue;
            }
            const Vertex& a = at[0];
            const Vertex& b = at[2];
            const Quad quad = corners.quad();
            const Box box = quad.destination();
            const Extent across(box.left, box.right, scale.x);
            const Extent down(box.top, box.bottom, scale.y);
            if (quad.source().empty() || !(across.length > 0 && down.length > 0)) continue;
            if (!Sdl::blit(renderer_, page.texture, quad.source(),
                           {across.start, down.start, across.length, down.length}, quad.colour, a.uv.x > b.uv.x,
                           a.uv.y > b.uv.y))
                return false;
        }
        return true;
    }

    /// The device pixels whose centres lie between two edges, in the renderer's coordinates.
    struct Extent {
        Extent(float from, float to, float scale)
            : start(unscaled(pixel(from * scale), scale)),
              length(unscaled(pixel(to * scale) - pixel(from * scale), scale)) {}

        static float pixel(float edge) { return std::ceil(edge - 0.5F); }
        static float unscaled(float whole, float scale) {
            const float value = whole / scale;
            return std::fabs(value * scale) < std::fabs(whole) ? std::nextafter(value, 2 * value) : value;
        }

        float start;
        float length;
    };

    Renderer* renderer_;
    backend_detail::PageTextures<Texture*> pages_;
    backend_detail::Array<Colour> expanded_;
    backend_detail::Array<std::uint8_t> converted_;
    backend_detail::Array<typename Sdl::VertexColour> colours_;
    Batch indexed_;
    Filter filter_ = Filter::linear;
};

} // namespace v0
} // namespace glyphcache

// Draws with Direct3D 11, from feature level 10.0, in a context of yours. Link to d3dcompiler.
#pragma once

#include "common/page_textures.hpp"
#include "direct3d11/pipeline.hpp"

namespace glyphcache {
inline namespace v0 {

/// Draws one cache's batches into the context's first render target, with logical (0, 0) at the first viewport's top
/// left. The scissor and stencil tests and the colour mask apply as you have set them; all state that it changes is put
/// back. The destructor lets go of every object, as release() does.
class Direct3d11Backend {
public:
    /// Both stay yours, and must live whenever it flushes, adopts or draws. The context may be a deferred one.
    Direct3d11Backend(ID3D11Device* device, ID3D11DeviceContext* context, const Allocator& allocator = {})
        : allocator_(allocator), device_(device), context_(context), pages_(allocator), repacked_(allocator),
          copied_(allocator) {}

    /// Takes all that the cache has queued, making textures as pages are added or doubled. The first flush, and the
    /// first after adopt() or release(), invalidates the cache, so that the textures get all that it holds.
    FlushReport flush(Cache& cache, const FlushOptions& options = {}) {
        return pages_.flush(cache, options, [&](const Upload& region) { return upload(region); });
    }
    bool upload(const Upload& region) { return pages_.note(send(region)); }
    /// Why the latest flush refused an upload; success if it refused none.
    [[nodiscard]] const Result<void>& last_error() const { return pages_.last_error(); }

    /// Sends a page's glyphs to a 2D texture of yours, of the page's size and with D3D11_USAGE_DEFAULT. It keeps a
    /// reference. The view's format is R8_UNORM for an A8 page, and otherwise R8G8B8A8 or B8G8R8A8, as UNORM or
    /// UNORM_SRGB.
    Result<void> adopt(PageId page, ID3D11ShaderResourceView* view) {
        GLYPHCACHE_TRY(validate_host());
        if (!view) return Error(Errc::invalid_value, "the view to adopt is null");
        const Result<Texture> texture = d3d_detail::wrap_texture(*device_, *view, filter_);
        GLYPHCACHE_TRY(texture);
        return pages_.adopt(page, *texture, texture->size, let_go);
    }

    /// Null before the page's first upload. It adds no reference: one that the back end made lasts until the page's
    /// next generation.
    [[nodiscard]] ID3D11ShaderResourceView* texture(PageId page) const { return pages_[page].texture.view.get(); }

    /// The target's pixels to a logical pixel: the cache's display scale.
    void set_scale(float scale) { clip_space_.set_scale(scale); }
    /// How quads that are stretched, or lie between pixels, are sampled from textures made or adopted from now on.
    void set_filter(Filter filter) { filter_ = filter; }
    /// Sixteen floats that take logical pixels to clip space in place of the viewport and the scale, with the
    /// translation in the last four, as in an XMFLOAT4X4. They are copied. Null goes back to the default.
    void set_transform(const float* matrix) { clip_space_.set_transform(matrix); }

    /// One draw call for each run. The first batch of each of these three forms compiles its shaders.
    Result<void> draw(const Batch& batch) { return draw_runs(QuadStream(batch)); }
    Result<void> draw(const InstanceBatch& batch) { return draw_runs(QuadStream(batch)); }
    Result<void> draw(const FieldBatch& batch) { return draw_runs(QuadStream(batch)); }
    /// Any other form is copied to a Batch first.
    Result<void> draw(const AnyBatch& batch) {
        copied_.clear();
        copied_.append(batch);
        return draw(copied_);
    }

    /// Lets go of every object that it made or adopted. It can then draw again.
    void release() {
        pages_.clear(let_go);
        pipeline_ = {};
    }

private:
    using QuadStream = backend_detail::QuadStream;
    using Texture = d3d_detail::Texture;

    /// A Texture drops its own references.
    static void let_go(const Texture&) {}

    Result<void> validate_host() const {
        if (!device_ || !context_) return Error(Errc::invalid_value, "the Direct3D device or its context is null");
        if (device_->GetFeatureLevel() < D3D_FEATURE_LEVEL_10_0)
            return Error(Errc::backend_failed, "the Direct3D device has a feature level below 10.0");
        return {};
    }

    Result<void> send(const Upload& region) {
        GLYPHCACHE_TRY(validate_host());
        const Result<Texture> texture = pages_.texture_for(
            region,
            [&] { return d3d_detail::make_texture(*device_, region.texture_size, is_mask(region.format), filter_); },
            let_go);
        GLYPHCACHE_TRY(texture);
        GLYPHCACHE_TRY(texture->layout.validate(region));
        if (region.rect.empty()) return {};
        return d3d_detail::copy_into(*device_, *context_, *texture, region.rect,
                                     backend_detail::tight_texels(region.image(), texture->layout.is_bgra, repacked_));
    }

    Result<bool> is_srgb_target() const {
        d3d_detail::Com<ID3D11RenderTargetView> target;
        context_->OMGetRenderTargets(1, target.out(), nullptr);
        if (!target) return Error(Errc::invalid_value, "the context has no render target: call OMSetRenderTargets");
        D3D11_RENDER_TARGET_VIEW_DESC shown{};
        target->GetDesc(&shown);
        return d3d_detail::is_srgb(shown.Format);
    }

    Result<void> draw_runs(const QuadStream& quads) {
        GLYPHCACHE_TRY(validate_host());
        GLYPHCACHE_TRY(pages_.validate(quads));
        if (quads.bytes().empty()) return {};
        const Result<bool> is_srgb = is_srgb_target();
        GLYPHCACHE_TRY(is_srgb);
        UINT count = 0;
        context_->RSGetViewports(&count, nullptr);
        if (count == 0) return Error(Errc::invalid_value, "the context has no viewport: call RSSetViewports");
        D3D11_VIEWPORT views[D3D11_VIEWPORT_AND_SCISSORRECT_OBJECT_COUNT_PER_PIPELINE] = {};
        context_->RSGetViewports(&count, views);
        const D3D11_VIEWPORT& view = views[0];
        if (view.Width <= 0 || view.Height <= 0) return {};
        const backend_detail::Matrix matrix = clip_space_.matrix(view.Width, view.Height, 1);

        const d3d_detail::HostState host(*context_);
        GLYPHCACHE_TRY(pipeline_.begin(*device_, *context_, host, quads, allocator_));
        for (const Run& run : quads.runs()) {
            const Texture page = pages_[run.page].texture;
            const d3d_detail::Constants constants{{matrix, run, page.layout.is_srgb, *is_srgb},
                                                  {view.Width / 2, view.Height / 2}};
            GLYPHCACHE_TRY(pipeline_.draw(*context_, run, page, pages_.filter_of(run.page), constants));
        }
        return {};
    }

    Allocator allocator_;
    ID3D11Device* device_;
    ID3D11DeviceContext* context_;
    d3d_detail::Pipeline pipeline_;
    backend_detail::PageTextures<Texture> pages_;
    backend_detail::Array<std::uint8_t> repacked_;
    Batch copied_;
    backend_detail::ClipSpace clip_space_;
    Filter filter_ = Filter::linear;
};

} // namespace v0
} // namespace glyphcache

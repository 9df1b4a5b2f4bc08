// Draws into a pixel buffer of yours, with no graphics API.
#pragma once

#include "common/array.hpp"
#include "software/fields.hpp"

#include <cstring>

namespace glyphcache {
inline namespace v0 {

/// Keeps a texture for each page, filled by uploads as a GPU's would be.
class SoftwareBackend {
public:
    explicit SoftwareBackend(const Allocator& allocator = {}) : allocator_(allocator), textures_(allocator) {}

    /// Takes all that the cache has queued. The first flush invalidates the cache, so that the textures get all that
    /// it holds.
    FlushReport flush(Cache& cache, const FlushOptions& options = {}) {
        if (std::exchange(lacks_old_uploads_, false)) cache.invalidate();
        return cache.flush([this](const Upload& region) { return upload(region); }, options);
    }

    bool upload(const Upload& region) {
        if (region.page >= limits::pages) return false;
        Image& texture = textures_.grow(region.page + 1, allocator_)[region.page];
        const bool fits = texture.size() == region.texture_size && texture.format() == region.format;
        if (!fits && !texture.reset(region.texture_size, region.format)) return false;
        const MutableImageView to = texture.view().part(region.rect);
        for (int y = 0; y < to.height; ++y) std::memcpy(to.row(y), region.image().row(y), to.row_bytes());
        return true;
    }

    /// A page's whole texture, in which you may put sprites around the region. Empty before its first upload.
    [[nodiscard]] MutableImageView texture(PageId page) {
        return page < textures_.size() ? textures_[page].view() : MutableImageView();
    }

    /// The target's pixels to a logical pixel: the cache's display scale.
    void set_scale(float scale) { scale_ = scale; }
    /// How quads that are stretched, or lie between pixels, are sampled.
    void set_filter(Filter filter) { filter_ = filter; }

    /// Blends over `target`, which may be of any format, within `clip` (in its pixels).
    GLYPHCACHE_INLINE void draw(const MutableImageView& target, const Quad& quad, const Rect& clip) const {
        if (quad.page >= textures_.size()) return;
        const ImageView texture = textures_[quad.page].view();
        const Box box = quad.box;
        const auto width = static_cast<float>(texture.width);
        const auto height = static_cast<float>(texture.height);
        composite(target, {box.left * scale_, box.top * scale_, box.right * scale_, box.bottom * scale_}, texture,
                  {quad.uv.left * width, quad.uv.top * height, quad.uv.right * width, quad.uv.bottom * height},
                  quad.colour, clip, filter_);
    }
    void draw(MutableImageView target, const AnyBatch& batch, Rect clip) const {
        if (batch.is_upright())
            batch.for_each_quad([&](const Quad& quad) { draw(target, quad, clip); });
        else
            batch.for_each_quad([&](const CornerQuad& quad) { draw_corners(target, quad, clip); });
    }
    void draw(MutableImageView target, const Quad& quad) const {
        draw(target, quad, {0, 0, target.width, target.height});
    }
    void draw(MutableImageView target, const AnyBatch& batch) const {
        draw(target, batch, {0, 0, target.width, target.height});
    }

    /// Its quads may have any four corners, and are always filtered linearly.
    void draw(MutableImageView target, const FieldBatch& batch, Rect clip) const {
        draw_fields(target, batch, backend_detail::Projection::of_scale(scale_), clip);
    }
    void draw(MutableImageView target, const FieldBatch& batch) const {
        draw(target, batch, {0, 0, target.width, target.height});
    }
    /// In perspective. `matrix` is as for OpenGlBackend::set_transform, and the whole target is the viewport.
    void draw_projected(MutableImageView target, const FieldBatch& batch, const float* matrix) const {
        draw_fields(target, batch, backend_detail::Projection::of_matrix(matrix, target.size()),
                    {0, 0, target.width, target.height});
    }

private:
    void draw_corners(const MutableImageView& target, CornerQuad quad, const Rect& clip) const {
        if (quad.is_upright()) return draw(target, quad.quad(), clip);
        if (quad.page >= textures_.size()) return;
        const ImageView texture = textures_[quad.page].view();
        for (Vertex& corner : quad.corners) {
            corner.position = {corner.position.x * scale_, corner.position.y * scale_};
            corner.uv = {corner.uv.x * static_cast<float>(texture.width),
                         corner.uv.y * static_cast<float>(texture.height)};
        }
        composite(target, quad.corners, texture, clip, filter_);
    }

    void draw_fields(MutableImageView target, const FieldBatch& batch, const backend_detail::Projection& projection,
                     Rect clip) const {
        clip = intersection(clip, {0, 0, target.width, target.height});
        for (const Run& run : batch.runs()) {
            const ImageView texture = run.page < textures_.size() ? textures_[run.page].view() : ImageView();
            for (std::size_t quad = run.first; !texture.empty() && quad < run.first + run.count; ++quad)
                backend_detail::draw_field_quad(target, &batch.vertices()[4 * quad], texture, projection, clip);
        }
    }

    Allocator allocator_;
    backend_detail::Array<Image> textures_;
    float scale_ = 1;
    Filter filter_ = Filter::linear;
    bool lacks_old_uploads_ = true; // the cache may have had another back end before this one
};

} // namespace v0
} // namespace glyphcache

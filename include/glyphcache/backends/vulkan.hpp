// Draws with Vulkan 1.0 or later, into command buffers of yours. It links to nothing.
#pragma once

#include "common/page_textures.hpp"
#include "vulkan/pipelines.hpp"
#include "vulkan/textures.hpp"

namespace glyphcache {
inline namespace v0 {

/// Records one cache's uploads and batches. It never submits or waits. Each frame: begin_frame, flush outside a render
/// pass, and draw inside one. Submit all that it records, in that order, to one graphics queue.
class VulkanBackend {
public:
    /// Neither this nor the destructor calls Vulkan.
    explicit VulkanBackend(const VulkanHost& host, const Allocator& allocator = {})
        : host_(host), frames_(allocator), pages_(allocator), copied_(allocator) {}

    /// `slot` says which of your frames in flight this is, from 0. The GPU must have finished the last frame that had
    /// the same slot, whose memory is now used again.
    Result<void> begin_frame(std::uint32_t slot) {
        if (slot > static_cast<std::uint32_t>(limits::frames_in_flight)) {
            return Error(Errc::limit_exceeded,
                         "a frame's slot is %u, but may be at most %d: pass its index, not its number",
                         static_cast<unsigned>(slot), static_cast<int>(limits::frames_in_flight));
        }
        GLYPHCACHE_TRY(load());
        frames_.begin(device_, slot);
        return {};
    }

    /// Records the copies of all that the cache has queued, with their barriers, making images as pages are added or
    /// doubled. The first flush, and the first after adopt() or release(), invalidates the cache.
    FlushReport flush(VkCommandBuffer commands, Cache& cache, const FlushOptions& options = {}) {
        return pages_.flush(cache, options, [&](const Upload& region) { return upload(commands, region); });
    }
    bool upload(VkCommandBuffer commands, const Upload& region) { return pages_.note(send(commands, region)); }
    /// Why the latest flush refused an upload; success if it refused none.
    [[nodiscard]] const Result<void>& last_error() const { return pages_.last_error(); }

    /// Sends a page's glyphs to an image of yours, of the page's size, which stays yours. It must have the usages
    /// SAMPLED and TRANSFER_DST, and be in SHADER_READ_ONLY_OPTIMAL, where it is left. `format` is the view's: R8_UNORM
    /// for an A8 page, and otherwise R8G8B8A8 or B8G8R8A8, as UNORM or SRGB.
    Result<void> adopt(PageId page, VkImage image, VkImageView view, VkFormat format, Size size) {
        if (!image || !view) return Error(Errc::invalid_value, "the image to adopt, or its view, is null");
        GLYPHCACHE_TRY(load());
        const Result<Texture> texture = maker_.wrap(device_, image, view, format, filter_);
        GLYPHCACHE_TRY(texture);
        const Result<void> adopted = pages_.adopt(page, *texture, size, Retire{frames_});
        if (!adopted) device_.destroy(texture->owned);
        return adopted;
    }

    /// Null before the page's first upload. One that the back end made lasts until the page's next generation.
    [[nodiscard]] VkImageView texture(PageId page) const { return pages_[page].texture.view; }

    /// The framebuffer's pixels to a logical pixel: the cache's display scale.
    void set_scale(float scale) { clip_space_.set_scale(scale); }
    /// How quads that are stretched, or lie between pixels, are sampled from images made or adopted from now on.
    void set_filter(Filter filter) { filter_ = filter; }
    /// Sixteen floats, column by column, that take logical pixels to Vulkan's clip space in place of the viewport and
    /// the scale. They are copied. Null goes back to the default.
    void set_transform(const float* matrix) { clip_space_.set_transform(matrix); }

    /// One draw call for each run. The quads are copied, so the batch may change at once. It leaves its own pipeline,
    /// viewport, scissor, vertex buffer 0, descriptor set 0 and push constants bound.
    Result<void> draw(VkCommandBuffer commands, const VulkanTarget& target, const Batch& batch) {
        return record(commands, target, QuadStream(batch));
    }
    Result<void> draw(VkCommandBuffer commands, const VulkanTarget& target, const InstanceBatch& batch) {
        return record(commands, target, QuadStream(batch));
    }
    Result<void> draw(VkCommandBuffer commands, const VulkanTarget& target, const FieldBatch& batch) {
        return record(commands, target, QuadStream(batch));
    }
    /// Any other form is copied to a Batch first.
    Result<void> draw(VkCommandBuffer commands, const VulkanTarget& target, const AnyBatch& batch) {
        copied_.clear();
        copied_.append(batch);
        return draw(commands, target, copied_);
    }

    /// Destroys every object that it made, and lets go of adopted images. Call it before you destroy the device, once
    /// that is idle or lost.
    void release() {
        if (!device_.handle) return;
        pages_.clear([&](const Texture& texture) { device_.destroy(texture.owned); });
        frames_.release(device_);
        pipelines_.release(device_);
        maker_.release(device_);
        device_ = {};
    }

private:
    using QuadStream = backend_detail::QuadStream;
    using Texture = vulkan_detail::Texture;

    struct Retire {
        vulkan_detail::Frames& frames;
        void operator()(const Texture& texture) const { frames.retire(texture.owned); }
    };

    Result<void> load() { return device_.handle ? Result<void>() : device_.load(host_); }

    Result<void> validate_recording(VkCommandBuffer commands) const {
        if (!commands) return Error(Errc::invalid_value, "the command buffer is null");
        if (!frames_.has_begun()) return Error(Errc::invalid_value, "call begin_frame before flushing or drawing");
        return {};
    }

    Result<void> send(VkCommandBuffer commands, const Upload& region) {
        GLYPHCACHE_TRY(validate_recording(commands));
        const Result<Texture> texture = pages_.texture_for(
            region,
            [&] { return maker_.make(device_, commands, region.texture_size, is_mask(region.format), filter_); },
            Retire{frames_});
        GLYPHCACHE_TRY(texture);
        GLYPHCACHE_TRY(texture->layout.validate(region));
        const ImageView texels = region.image();
        if (texels.empty()) return {};
        const Result<vulkan_detail::Space> space =
            frames_.take(device_, texels.row_bytes() * static_cast<std::size_t>(texels.height));
        GLYPHCACHE_TRY(space);
        backend_detail::copy_tightly(texels, texture->layout.is_bgra, space->bytes);
        vulkan_detail::record_copy(device_, commands, *space, *texture, region.rect);
        return {};
    }

    void record_viewport(VkCommandBuffer commands, Rect viewport, Rect shown) const {
        const Box box = to_box(viewport);
        const VkViewport view{box.left, box.top, box.width(), box.height(), 0, 1};
        const VkRect2D scissor{{shown.x, shown.y},
                               {static_cast<std::uint32_t>(shown.width), static_cast<std::uint32_t>(shown.height)}};
        device_.cmd_set_viewport(commands, 0, 1, &view);
        device_.cmd_set_scissor(commands, 0, 1, &scissor);
    }

    Result<void> record(VkCommandBuffer commands, const VulkanTarget& target, const QuadStream& quads) {
        using namespace vulkan_detail;
        GLYPHCACHE_TRY(validate_recording(commands));
        if (target.format == VK_FORMAT_UNDEFINED) return Error(Errc::invalid_value, "the VulkanTarget has no format");
        GLYPHCACHE_TRY(pages_.validate(quads));
        const Rect shown = intersection(intersection(target.viewport, target.scissor), VulkanTarget().scissor);
        if (quads.bytes().empty() || shown.empty()) return {};
        const Result<VkPipeline> pipeline =
            pipelines_.find(device_, frames_, maker_.set_layout(), quads.form(), target);
        GLYPHCACHE_TRY(pipeline);
        const Result<Space> space = frames_.take(device_, quads.bytes().size());
        GLYPHCACHE_TRY(space);
        std::memcpy(space->bytes, quads.bytes().data(), quads.bytes().size());

        device_.cmd_bind_pipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline);
        device_.cmd_bind_vertex_buffers(commands, 0, 1, &space->buffer, &space->offset);
        record_viewport(commands, target.viewport, shown);
        const Box view = to_box(target.viewport);
        const backend_detail::Matrix matrix = clip_space_.matrix(view.width(), view.height(), -1);
        for (const Run& run : quads.runs()) {
            const Texture texture = pages_[run.page].texture;
            const Constants constants(matrix, run, texture.layout.is_srgb, is_srgb(target.format));
            device_.cmd_bind_descriptor_sets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.layout(), 0, 1,
                                             &texture.sets[static_cast<int>(pages_.filter_of(run.page))], 0, nullptr);
            device_.cmd_push_constants(commands, pipelines_.layout(), both_stages, 0, sizeof constants, &constants);
            device_.cmd_draw(commands, 4, static_cast<std::uint32_t>(run.count), 0,
                             static_cast<std::uint32_t>(run.first));
        }
        return {};
    }

    VulkanHost host_;
    vulkan_detail::Device device_;
    vulkan_detail::Frames frames_;
    vulkan_detail::TextureMaker maker_;
    vulkan_detail::Pipelines pipelines_;
    backend_detail::PageTextures<Texture, backend_detail::Adopted::wrapped> pages_;
    Batch copied_;
    backend_detail::ClipSpace clip_space_;
    Filter filter_ = Filter::linear;
};

} // namespace v0
} // namespace glyphcache

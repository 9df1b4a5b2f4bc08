// A page's image, the descriptor sets that sample it, and the commands that fill it.
#pragma once

#include "../common/texels.hpp"
#include "frames.hpp"

namespace glyphcache {
inline namespace v0 {
namespace vulkan_detail {

inline bool is_srgb(VkFormat format) {
    return format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32 || format == VK_FORMAT_R8G8B8_SRGB ||
           format == VK_FORMAT_B8G8R8_SRGB;
}

inline Result<backend_detail::TexelLayout> layout_of(VkFormat format) {
    const bool is_bgra = format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_B8G8R8A8_SRGB;
    const bool is_rgba = format == VK_FORMAT_R8G8B8A8_UNORM || format == VK_FORMAT_R8G8B8A8_SRGB;
    if (is_bgra || is_rgba || format == VK_FORMAT_R8_UNORM)
        return backend_detail::TexelLayout{!is_bgra && !is_rgba, is_bgra, is_srgb(format)};
    return Error(Errc::unsupported_format, "VkFormat %d is not R8_UNORM, nor R8G8B8A8 or B8G8R8A8 as UNORM or SRGB",
                 static_cast<int>(format));
}

/// Between commands of ours, its image is in VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL.
struct Texture {
    Objects owned; ///< of an adopted one, only the pool
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkDescriptorSet sets[2] = {}; ///< for each Filter
    backend_detail::TexelLayout layout;
    Filter filter = Filter::linear;

    bool operator!=(const Texture& other) const { return owned.pool != other.owned.pool; }
};

/// How an image is used on one side of a barrier.
struct Use {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
};
inline constexpr Use unused{VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0};
inline constexpr Use written{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                             VK_ACCESS_TRANSFER_WRITE_BIT};
inline constexpr Use sampled_by_us{VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                   VK_ACCESS_SHADER_READ_BIT};
inline constexpr Use sampled_by_anyone{VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                       VK_ACCESS_SHADER_READ_BIT};
inline constexpr VkImageSubresourceRange first_level{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

inline void record_barrier(const Device& device, VkCommandBuffer commands, VkImage image, Use before, Use after) {
    auto barrier = info_of<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    barrier.srcAccessMask = before.access;
    barrier.dstAccessMask = after.access;
    barrier.oldLayout = before.layout;
    barrier.newLayout = after.layout;
    barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
    barrier.image = image;
    barrier.subresourceRange = first_level;
    device.cmd_pipeline_barrier(commands, before.stages, after.stages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

/// The first barrier waits for the draws of earlier frames too, so a copy never overwrites a glyph that one still
/// reads.
inline void record_copy(const Device& device, VkCommandBuffer commands, Space from, const Texture& to, Rect rect) {
    VkBufferImageCopy copy{};
    copy.bufferOffset = from.offset;
    copy.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    copy.imageOffset = {rect.x, rect.y, 0};
    copy.imageExtent = {static_cast<std::uint32_t>(rect.width), static_cast<std::uint32_t>(rect.height), 1};
    const Use sampled = to.owned.image ? sampled_by_us : sampled_by_anyone;
    record_barrier(device, commands, to.image, sampled, written);
    device.cmd_copy_buffer_to_image(commands, from.buffer, to.image, written.layout, 1, &copy);
    record_barrier(device, commands, to.image, written, sampled);
}

/// Holds what all textures share.
class TextureMaker {
public:
    /// Null until a texture has been made.
    [[nodiscard]] VkDescriptorSetLayout set_layout() const { return set_layout_; }

    Result<Texture> make(const Device& device, VkCommandBuffer commands, Size size, bool is_mask, Filter filter) {
        Texture texture;
        texture.layout.is_mask = is_mask;
        texture.filter = filter;
        Result<void> made = make_image(device, size, texture);
        if (made) made = make_sets(device, texture);
        if (made) record_barrier(device, commands, texture.image, unused, sampled_by_us);
        return whole_or_nothing(device, made, texture);
    }

    Result<Texture> wrap(const Device& device, VkImage image, VkImageView view, VkFormat format, Filter filter) {
        const Result<backend_detail::TexelLayout> layout = layout_of(format);
        GLYPHCACHE_TRY(layout);
        Texture texture{{}, image, view, {}, *layout, filter};
        const Result<void> made = make_sets(device, texture);
        return whole_or_nothing(device, made, texture);
    }

    void release(const Device& device) {
        for (const VkSampler sampler : samplers_) device.destroy_sampler(device.handle, sampler, device.callbacks);
        device.destroy_descriptor_set_layout(device.handle, set_layout_, device.callbacks);
        *this = {};
    }

private:
    static Result<Texture> whole_or_nothing(const Device& device, const Result<void>& made, const Texture& texture) {
        if (made) return texture;
        device.destroy(texture.owned);
        return made.error();
    }

    static Result<void> make_image(const Device& device, Size size, Texture& texture) {
        Objects& made = texture.owned;
        auto image = info_of<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
        image.imageType = VK_IMAGE_TYPE_2D;
        image.format = texture.layout.is_mask ? VK_FORMAT_R8_UNORM : VK_FORMAT_R8G8B8A8_UNORM;
        image.extent = {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1};
        image.mipLevels = image.arrayLayers = 1;
        image.samples = VK_SAMPLE_COUNT_1_BIT;
        image.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        if (image.extent.width > device.largest_side || image.extent.height > device.largest_side) {
            return Error(Errc::limit_exceeded, "a page of %dx%d texels is past this device's limit of %u a side",
                         size.width, size.height, static_cast<unsigned>(device.largest_side));
        }
        GLYPHCACHE_TRY(device.make(device.create_image, image, made.image, "make a page's image"));
        VkMemoryRequirements needs{};
        device.get_image_memory_requirements(device.handle, made.image, &needs);
        GLYPHCACHE_TRY(device.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, made.memory));
        GLYPHCACHE_TRY(succeeded(device.bind_image_memory(device.handle, made.image, made.memory, 0), "bind memory"));

        auto view = info_of<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
        view.image = made.image;
        view.viewType = VK_IMAGE_VIEW_TYPE_2D;
        view.format = image.format;
        view.subresourceRange = first_level;
        GLYPHCACHE_TRY(device.make(device.create_image_view, view, made.view, "make an image view"));
        texture.image = made.image;
        texture.view = made.view;
        return {};
    }

    Result<void> make_shared(const Device& device, Filter filter, VkSampler& sampler) {
        if (!set_layout_) {
            const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                                       VK_SHADER_STAGE_FRAGMENT_BIT, nullptr};
            auto info = info_of<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
            info.bindingCount = 1;
            info.pBindings = &binding;
            GLYPHCACHE_TRY(device.make(device.create_descriptor_set_layout, info, set_layout_, "make a set's layout"));
        }
        if (sampler) return {};
        auto info = info_of<VkSamplerCreateInfo>(VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO);
        info.magFilter = info.minFilter = filter == Filter::linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
        info.addressModeU = info.addressModeV = info.addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
        return device.make(device.create_sampler, info, sampler, "make a sampler");
    }

    /// Each texture has a pool of its own, so that none ever runs out.
    Result<void> make_sets(const Device& device, Texture& texture) {
        const VkDescriptorPoolSize two{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 2};
        auto pool = info_of<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
        pool.maxSets = 2;
        pool.poolSizeCount = 1;
        pool.pPoolSizes = &two;
        GLYPHCACHE_TRY(device.make(device.create_descriptor_pool, pool, texture.owned.pool, "make a descriptor pool"));
        GLYPHCACHE_TRY(make_set(device, Filter::linear, texture));
        return make_set(device, Filter::nearest, texture);
    }

    Result<void> make_set(const Device& device, Filter filter, Texture& texture) {
        VkSampler& sampler = samplers_[static_cast<int>(filter)];
        GLYPHCACHE_TRY(make_shared(device, filter, sampler));
        VkDescriptorSet& set = texture.sets[static_cast<int>(filter)];
        auto info = info_of<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
        info.descriptorPool = texture.owned.pool;
        info.descriptorSetCount = 1;
        info.pSetLayouts = &set_layout_;
        GLYPHCACHE_TRY(succeeded(device.allocate_descriptor_sets(device.handle, &info, &set), "make a descriptor set"));

        const VkDescriptorImageInfo image{sampler, texture.view, sampled_by_us.layout};
        auto update = info_of<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
        update.dstSet = set;
        update.descriptorCount = 1;
        update.descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        update.pImageInfo = &image;
        device.update_descriptor_sets(device.handle, 1, &update, 0, nullptr);
        return {};
    }

    VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
    VkSampler samplers_[2] = {};
};

} // namespace vulkan_detail
} // namespace v0
} // namespace glyphcache

// The host's device, with the functions that the back end calls, so that nothing need be linked.
#pragma once

#include "host.hpp"

// clang-format off
#define GLYPHCACHE_VULKAN_FUNCTIONS(X) \
    X(AllocateDescriptorSets, allocate_descriptor_sets) X(AllocateMemory, allocate_memory) \
    X(BindBufferMemory, bind_buffer_memory) X(BindImageMemory, bind_image_memory) \
    X(CmdBindDescriptorSets, cmd_bind_descriptor_sets) X(CmdBindPipeline, cmd_bind_pipeline) \
    X(CmdBindVertexBuffers, cmd_bind_vertex_buffers) X(CmdCopyBufferToImage, cmd_copy_buffer_to_image) \
    X(CmdDraw, cmd_draw) X(CmdPipelineBarrier, cmd_pipeline_barrier) X(CmdPushConstants, cmd_push_constants) \
    X(CmdSetScissor, cmd_set_scissor) X(CmdSetViewport, cmd_set_viewport) X(CreateBuffer, create_buffer) \
    X(CreateDescriptorPool, create_descriptor_pool) X(CreateDescriptorSetLayout, create_descriptor_set_layout) \
    X(CreateGraphicsPipelines, create_graphics_pipelines) X(CreateImage, create_image) \
    X(CreateImageView, create_image_view) X(CreatePipelineLayout, create_pipeline_layout) \
    X(CreateSampler, create_sampler) X(CreateShaderModule, create_shader_module) X(DestroyBuffer, destroy_buffer) \
    X(DestroyDescriptorPool, destroy_descriptor_pool) X(DestroyDescriptorSetLayout, destroy_descriptor_set_layout) \
    X(DestroyImage, destroy_image) X(DestroyImageView, destroy_image_view) X(DestroyPipeline, destroy_pipeline) \
    X(DestroyPipelineLayout, destroy_pipeline_layout) X(DestroySampler, destroy_sampler) \
    X(DestroyShaderModule, destroy_shader_module) X(FreeMemory, free_memory) \
    X(GetBufferMemoryRequirements, get_buffer_memory_requirements) \
    X(GetImageMemoryRequirements, get_image_memory_requirements) X(MapMemory, map_memory) \
    X(UpdateDescriptorSets, update_descriptor_sets)
// clang-format on

namespace glyphcache {
inline namespace v0 {
namespace vulkan_detail {

/// Zeroed but for its type.
template <class Info> Info info_of(VkStructureType type) {
    Info info{};
    info.sType = type;
    return info;
}

inline Result<void> succeeded(VkResult result, const char* what) {
    if (result == VK_SUCCESS) return {};
    const char* const cause = result == VK_ERROR_OUT_OF_HOST_MEMORY     ? "the host is out of memory"
                              : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? "the device is out of memory"
                              : result == VK_ERROR_DEVICE_LOST          ? "the device is lost"
                                                                        : "it refused";
    return Error(Errc::backend_failed, "Vulkan could not %s: %s (VkResult %d)", what, cause, static_cast<int>(result));
}

/// What is destroyed together. Any of them may be null.
struct Objects {
    VkPipeline pipeline = VK_NULL_HANDLE;
    VkDescriptorPool pool = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkImage image = VK_NULL_HANDLE;
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
};

class Device {
public:
    GLYPHCACHE_COLD Result<void> load(const VulkanHost& host) {
        if (!host.loader || !host.instance || !host.physical_device || !host.device)
            return Error(Errc::invalid_value,
                         "a VulkanHost needs a loader, an instance, a physical device and a device");
        const char* missing = nullptr;
        const auto fetch = [&](auto& pointer, auto loader, auto owner, const char* name) {
            pointer = reinterpret_cast<std::remove_reference_t<decltype(pointer)>>(loader(owner, name));
            if (!pointer) missing = name;
        };
        PFN_vkGetDeviceProcAddr device_loader = nullptr;
        PFN_vkGetPhysicalDeviceProperties get_properties = nullptr;
        PFN_vkGetPhysicalDeviceMemoryProperties get_memory = nullptr;
        fetch(device_loader, host.loader, host.instance, "vkGetDeviceProcAddr");
        fetch(get_properties, host.loader, host.instance, "vkGetPhysicalDeviceProperties");
        fetch(get_memory, host.loader, host.instance, "vkGetPhysicalDeviceMemoryProperties");
        if (device_loader) {
#define GLYPHCACHE_VULKAN_FETCH(Name, member) fetch(member, device_loader, host.device, "vk" #Name);
            GLYPHCACHE_VULKAN_FUNCTIONS(GLYPHCACHE_VULKAN_FETCH)
#undef GLYPHCACHE_VULKAN_FETCH
        }
        if (missing) return Error(Errc::backend_failed, "the Vulkan loader has no %s", missing);

        VkPhysicalDeviceProperties properties{};
        get_properties(host.physical_device, &properties);
        get_memory(host.physical_device, &memory_);
        largest_side = properties.limits.maxImageDimension2D;
        callbacks = host.callbacks;
        handle = host.device;
        return {};
    }

    /// Calls one of the create functions. After a failure `made` is null, which Vulkan does not promise.
    template <class Function, class Info, class Handle>
    Result<void> make(Function create, const Info& info, Handle& made, const char* what) const {
        const VkResult result = create(handle, &info, callbacks, &made);
        if (result != VK_SUCCESS) made = VK_NULL_HANDLE;
        return succeeded(result, what);
    }

    /// Vulkan lists its types best first, and always has one for an image on the device and for a coherent buffer.
    Result<void> allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags, VkDeviceMemory& made) const {
        auto info = info_of<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
        info.allocationSize = needs.size;
        for (std::uint32_t& type = info.memoryTypeIndex; type < memory_.memoryTypeCount; ++type) {
            if ((needs.memoryTypeBits >> type & 1) != 0 && (memory_.memoryTypes[type].propertyFlags & flags) == flags)
                return make(allocate_memory, info, made, "allocate memory");
        }
        return Error(Errc::backend_failed, "the Vulkan device has no memory with the properties 0x%X", flags);
    }

    void destroy(const Objects& objects) const {
        if (objects.pipeline) destroy_pipeline(handle, objects.pipeline, callbacks);
        if (objects.pool) destroy_descriptor_pool(handle, objects.pool, callbacks);
        if (objects.view) destroy_image_view(handle, objects.view, callbacks);
        if (objects.image) destroy_image(handle, objects.image, callbacks);
        if (objects.buffer) destroy_buffer(handle, objects.buffer, callbacks);
        if (objects.memory) free_memory(handle, objects.memory, callbacks);
    }

    VkDevice handle = VK_NULL_HANDLE; ///< null until it is loaded
    const VkAllocationCallbacks* callbacks = nullptr;
    std::uint32_t largest_side = 0;
#define GLYPHCACHE_VULKAN_DECLARE(Name, member) PFN_vk##Name member = nullptr; // NOLINT(bugprone-macro-parentheses)
    GLYPHCACHE_VULKAN_FUNCTIONS(GLYPHCACHE_VULKAN_DECLARE)
#undef GLYPHCACHE_VULKAN_DECLARE

private:
    VkPhysicalDeviceMemoryProperties memory_{};
};

} // namespace vulkan_detail
} // namespace v0
} // namespace glyphcache

#undef GLYPHCACHE_VULKAN_FUNCTIONS

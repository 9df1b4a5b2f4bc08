// How you describe your Vulkan device, and what you are drawing into.
#pragma once

#include "../../glyphcache.hpp"

#include <vulkan/vulkan.h>

#ifndef VK_VERSION_1_3
#error "glyphcache/backends/vulkan.hpp needs the headers of Vulkan 1.3 or later, though it runs on 1.0"
#endif

namespace glyphcache {
inline namespace v0 {

namespace limits {
/// The kinds of VulkanTarget whose pipelines a back end keeps. With more in use, pipelines are made again.
inline constexpr std::size_t vulkan_targets = 16;
} // namespace limits

/// All stays yours. The device needs no feature or extension.
struct VulkanHost {
    PFN_vkGetInstanceProcAddr loader = nullptr; ///< vkGetInstanceProcAddr, from wherever you got it
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    const VkAllocationCallbacks* callbacks = nullptr;
};

/// A subpass, or a dynamic rendering, with one colour attachment.
struct VulkanTarget {
    VkFormat format = VK_FORMAT_UNDEFINED;     ///< of the colour attachment's view
    Rect viewport;                             ///< logical (0, 0) is its top left
    VkRenderPass render_pass = VK_NULL_HANDLE; ///< null for dynamic rendering
    std::uint32_t subpass = 0;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkFormat depth_format = VK_FORMAT_UNDEFINED; ///< state these two if there are such attachments; neither is tested
    VkFormat stencil_format = VK_FORMAT_UNDEFINED;
    Rect scissor{0, 0, 1 << 30, 1 << 30}; ///< in the framebuffer's pixels; only its part within the viewport counts
};

} // namespace v0
} // namespace glyphcache

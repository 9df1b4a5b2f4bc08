// What an engine has already: a Vulkan 1.3 device, images, and frames with a command buffer each. It needs no display.
#pragma once

#include "or_throw.hpp"

#include <vulkan/vulkan.h>

#include <functional>
#include <string>
#include <vector>

inline void or_throw(VkResult result) {
    if (result < 0) throw std::runtime_error("Vulkan failed with VkResult " + std::to_string(result));
}

template <class Info> Info zeroed(VkStructureType type) {
    Info info{};
    info.sType = type;
    return info;
}

struct GpuImage {
    VkImage image;
    VkImageView view;
};

struct GpuBuffer {
    VkBuffer buffer;
    std::uint8_t* bytes;
};

/// Destroys all that it has made when it goes.
class Gpu {
public:
    explicit Gpu(
        VkInstanceCreateInfo instance_info = zeroed<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO)) {
        auto application = zeroed<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
        application.apiVersion = VK_API_VERSION_1_3;
        instance_info.pApplicationInfo = &application;
        or_throw(vkCreateInstance(&instance_info, nullptr, &instance));
        std::uint32_t count = 1;
        or_throw(vkEnumeratePhysicalDevices(instance, &count, &physical_device));
        if (count == 0) throw std::runtime_error("there is no Vulkan device");
        open_device();
    }
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu() {
        vkDeviceWaitIdle(device);
        for (; !endings_.empty(); endings_.pop_back()) endings_.back()();
        vkDestroyDevice(device, nullptr);
        if (listener_)
            function<PFN_vkDestroyDebugUtilsMessengerEXT>("vkDestroyDebugUtilsMessengerEXT")(instance, listener_,
                                                                                             nullptr);
        vkDestroyInstance(instance, nullptr);
    }

    /// For an instance with VK_EXT_debug_utils.
    void listen(const VkDebugUtilsMessengerCreateInfoEXT& info) {
        const auto create = function<PFN_vkCreateDebugUtilsMessengerEXT>("vkCreateDebugUtilsMessengerEXT");
        or_throw(create(instance, &info, nullptr, &listener_));
    }

    template <class Info, class Handle>
    Handle make(VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void(VKAPI_PTR* destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle made{};
        or_throw(create(device, &info, nullptr, &made));
        endings_.emplace_back([this, destroy, made] { destroy(device, made, nullptr); });
        return made;
    }

    GpuImage make_image(gc::Size size, VkFormat format, VkImageUsageFlags usage,
                        VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT) {
        auto info = zeroed<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
        info.imageType = VK_IMAGE_TYPE_2D;
        info.format = format;
        info.extent = {std::uint32_t(size.width), std::uint32_t(size.height), 1};
        info.mipLevels = info.arrayLayers = 1;
        info.samples = samples;
        info.usage = usage;
        const VkImage image = make(vkCreateImage, vkDestroyImage, info);
        VkMemoryRequirements needs{};
        vkGetImageMemoryRequirements(device, image, &needs);
        or_throw(vkBindImageMemory(device, image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));

        auto view = zeroed<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
        view.image = image;
        view.viewType = VK_IMAGE_VIEW_TYPE_2D;
        view.format = format;
        const bool is_depth = (usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
        view.subresourceRange = {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
        return {image, make(vkCreateImageView, vkDestroyImageView, view)};
    }

    /// For copies to and from an RGBA image.
    GpuBuffer make_buffer(gc::Size size) {
        auto info = zeroed<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
        info.size = 4 * VkDeviceSize(size.width) * VkDeviceSize(size.height);
        info.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
        const VkBuffer buffer = make(vkCreateBuffer, vkDestroyBuffer, info);
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(device, buffer, &needs);
        const VkDeviceMemory memory =
            allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        or_throw(vkBindBufferMemory(device, buffer, memory, 0));
        void* bytes = nullptr;
        or_throw(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &bytes));
        return {buffer, static_cast<std::uint8_t*>(bytes)};
    }

    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    std::uint32_t family = 0;
    VkQueue queue = VK_NULL_HANDLE;

private:
    template <class Pointer> Pointer function(const char* name) const {
        return reinterpret_cast<Pointer>(vkGetInstanceProcAddr(instance, name));
    }

    void open_device() {
        VkQueueFamilyProperties families[16];
        std::uint32_t count = 16;
        vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families);
        while (family + 1 < count && (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) ++family;
        const float priority = 1;
        auto queues = zeroed<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
        queues.queueFamilyIndex = family;
        queues.queueCount = 1;
        queues.pQueuePriorities = &priority;
        auto of_1_2 = zeroed<VkPhysicalDeviceVulkan12Features>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
        of_1_2.timelineSemaphore = VK_TRUE;
        auto of_1_3 = zeroed<VkPhysicalDeviceVulkan13Features>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
        of_1_3.pNext = &of_1_2;
        of_1_3.dynamicRendering = VK_TRUE;
        auto info = zeroed<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
        info.pNext = &of_1_3;
        info.queueCreateInfoCount = 1;
        info.pQueueCreateInfos = &queues;
        or_throw(vkCreateDevice(physical_device, &info, nullptr, &device));
        vkGetDeviceQueue(device, family, 0, &queue);
    }

    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
        VkPhysicalDeviceMemoryProperties memory{};
        vkGetPhysicalDeviceMemoryProperties(physical_device, &memory);
        auto info = zeroed<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
        info.allocationSize = needs.size;
        std::uint32_t& type = info.memoryTypeIndex;
        while ((needs.memoryTypeBits >> type & 1) == 0 || (memory.memoryTypes[type].propertyFlags & flags) != flags)
            ++type;
        return make(vkAllocateMemory, vkFreeMemory, info);
    }

    VkDebugUtilsMessengerEXT listener_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> endings_;
};

/// A command buffer, its fence, and an image that stands in for one of a swap chain's.
class GpuFrame {
public:
    GpuFrame(Gpu& gpu, gc::Size size, VkFormat format)
        : screen(gpu.make_image(size, format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT)),
          gpu_(gpu), size_(size), copy_(gpu.make_buffer(size)) {
        auto pool = zeroed<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
        pool.flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT;
        pool.queueFamilyIndex = gpu.family;
        auto buffer = zeroed<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
        buffer.commandPool = gpu.make(vkCreateCommandPool, vkDestroyCommandPool, pool);
        buffer.commandBufferCount = 1;
        or_throw(vkAllocateCommandBuffers(gpu.device, &buffer, &commands));
        fence = gpu.make(vkCreateFence, vkDestroyFence,
                         VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT});
    }

    /// Waits for the GPU to finish what was last submitted, and gives what that drew.
    gc::ImageView wait() const {
        or_throw(vkWaitForFences(gpu_.device, 1, &fence, VK_TRUE, UINT64_MAX));
        return {copy_.bytes, size_.width, size_.height, 4 * std::size_t(size_.width), gc::PixelFormat::rgba8};
    }

    void begin() const {
        wait();
        const auto info = zeroed<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
        or_throw(vkBeginCommandBuffer(commands, &info));
        change_layout(screen.image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                      VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT);
    }

    void begin_rendering(gc::Colour ground) const {
        auto colour = zeroed<VkRenderingAttachmentInfo>(VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO);
        colour.imageView = screen.view;
        colour.imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        colour.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
        colour.clearValue = clear_value(ground);
        auto info = zeroed<VkRenderingInfo>(VK_STRUCTURE_TYPE_RENDERING_INFO);
        info.renderArea.extent = {std::uint32_t(size_.width), std::uint32_t(size_.height)};
        info.layerCount = info.colorAttachmentCount = 1;
        info.pColorAttachments = &colour;
        vkCmdBeginRendering(commands, &info);
    }

    /// Copies the screen to memory, in place of presenting it.
    void submit(VkSubmitInfo info = zeroed<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO)) const {
        change_layout(screen.image, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                      VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT);
        const VkBufferImageCopy all = whole(size_);
        vkCmdCopyImageToBuffer(commands, screen.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, copy_.buffer, 1, &all);
        const VkMemoryBarrier copied{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &copied, 0,
                             nullptr, 0, nullptr);
        or_throw(vkEndCommandBuffer(commands));
        or_throw(vkResetFences(gpu_.device, 1, &fence));
        info.commandBufferCount = 1;
        info.pCommandBuffers = &commands;
        or_throw(vkQueueSubmit(gpu_.queue, 1, &info, fence));
    }

    void change_layout(VkImage image, VkImageLayout from, VkImageLayout to, VkPipelineStageFlags before,
                       VkPipelineStageFlags after) const {
        auto barrier = zeroed<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
        barrier.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
        barrier.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
        barrier.oldLayout = from;
        barrier.newLayout = to;
        barrier.image = image;
        barrier.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
        vkCmdPipelineBarrier(commands, before, after, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    }

    static VkBufferImageCopy whole(gc::Size size) {
        return {0,  0,
                0,  {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                {}, {std::uint32_t(size.width), std::uint32_t(size.height), 1}};
    }
    static VkClearValue clear_value(gc::Colour colour) {
        return {{{colour.r / 255.0F, colour.g / 255.0F, colour.b / 255.0F, colour.a / 255.0F}}};
    }

    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkFence fence = VK_NULL_HANDLE;
    GpuImage screen;

private:
    Gpu& gpu_;
    gc::Size size_;
    GpuBuffer copy_;
};

// The Vulkan back end under the validation layer, with its checks of synchronisation. Any message fails the case.
#include "../../examples/common/vulkan_gpu.hpp"
#include "support/shader_scenes.hpp"

#include <glyphcache/backends/vulkan.hpp>

#include <optional>

namespace {

using namespace test;

constexpr VkFormat unorm = VK_FORMAT_R8G8B8A8_UNORM;
constexpr gc::Rect whole_screen{0, 0, screen_size.width, screen_size.height};

/// What the layer has said, and what the back end has called.
struct Watch {
    std::string messages;
    std::size_t draws = 0;
    std::size_t creations = 0;
    std::size_t failing_creation = 0; ///< counts from 1
    std::string missing;              ///< a function that the loader lacks
} watch;

VKAPI_ATTR VkBool32 VKAPI_CALL note_message(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                                            const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
    watch.messages += std::string(data->pMessage) + "\n";
    return VK_FALSE;
}

VKAPI_ATTR void VKAPI_CALL counted_draw(VkCommandBuffer commands, std::uint32_t vertices, std::uint32_t instances,
                                        std::uint32_t first_vertex, std::uint32_t first_instance) {
    ++watch.draws;
    vkCmdDraw(commands, vertices, instances, first_vertex, first_instance);
}

template <auto Create> struct Fallible;
template <class... Arguments, VkResult(VKAPI_PTR* Create)(Arguments...)> struct Fallible<Create> {
    static VKAPI_ATTR VkResult VKAPI_CALL call(Arguments... arguments) {
        return ++watch.creations == watch.failing_creation ? VK_ERROR_OUT_OF_DEVICE_MEMORY : Create(arguments...);
    }
};

template <class Function> PFN_vkVoidFunction address(Function* function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_loader(VkDevice device, const char* name) {
    static const std::map<std::string, PFN_vkVoidFunction> watched{
        {"vkCmdDraw", address(counted_draw)},
        {"vkAllocateDescriptorSets", address(Fallible<vkAllocateDescriptorSets>::call)},
        {"vkAllocateMemory", address(Fallible<vkAllocateMemory>::call)},
        {"vkCreateBuffer", address(Fallible<vkCreateBuffer>::call)},
        {"vkCreateDescriptorPool", address(Fallible<vkCreateDescriptorPool>::call)},
        {"vkCreateGraphicsPipelines", address(Fallible<vkCreateGraphicsPipelines>::call)},
        {"vkCreateImage", address(Fallible<vkCreateImage>::call)},
        {"vkCreateImageView", address(Fallible<vkCreateImageView>::call)},
        {"vkCreatePipelineLayout", address(Fallible<vkCreatePipelineLayout>::call)},
        {"vkCreateSampler", address(Fallible<vkCreateSampler>::call)},
        {"vkCreateShaderModule", address(Fallible<vkCreateShaderModule>::call)},
        {"vkMapMemory", address(Fallible<vkMapMemory>::call)}};
    if (name == watch.missing) return nullptr;
    return watched.count(name) != 0 ? watched.at(name) : vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL loader(VkInstance instance, const char* name) {
    return std::strcmp(name, "vkGetDeviceProcAddr") == 0 ? address(device_loader)
                                                         : vkGetInstanceProcAddr(instance, name);
}

/// The layer reports what has not been destroyed when the device goes.
class ValidatedGpu {
public:
    ValidatedGpu() {
        // Without this, the layer of the 1.3.239 SDK looks for hazards only within each command buffer.
        setenv("VK_LAYER_ENABLES", "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT", 0);
        setenv("GALLIVM_PERF", "nopt", 0); // Mesa's software driver spends most of the time on compiling shaders
        watch = {};
        auto listener =
            zeroed<VkDebugUtilsMessengerCreateInfoEXT>(VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT);
        listener.messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
        listener.messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT;
        listener.pfnUserCallback = note_message;
        const auto synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
        const VkValidationFeaturesEXT features{
            VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &synchronisation, 0, nullptr};
        const char* const layer = "VK_LAYER_KHRONOS_validation";
        const char* const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
        gpu_.emplace(VkInstanceCreateInfo{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, &features, 0, nullptr, 1, &layer, 2,
                                          extensions});
        gpu_->listen(listener);
    }
    ValidatedGpu(const ValidatedGpu&) = delete;
    ValidatedGpu& operator=(const ValidatedGpu&) = delete;
    ~ValidatedGpu() {
        gpu_.reset();
        CHECK_MESSAGE(watch.messages.empty(), watch.messages);
    }

    Gpu& operator*() { return *gpu_; }
    Gpu* operator->() { return &*gpu_; }
    gc::VulkanHost host() { return {loader, gpu_->instance, gpu_->physical_device, gpu_->device}; }

private:
    std::optional<Gpu> gpu_;
};

/// A flush begins a frame, and showing ends it.
struct VulkanDevice final : ShaderDevice {
    explicit VulkanDevice(bool as_instances = false, const gc::Allocator& allocator = {})
        : backend(gpu.host(), allocator), instances(as_instances) {
        frame.emplace(*gpu, screen_size, target.format);
    }
    ~VulkanDevice() override { lose(); }

    VkCommandBuffer commands() {
        if (!std::exchange(is_recording, true)) {
            frame->begin();
            must(backend.begin_frame(0));
        }
        return frame->commands;
    }
    gc::Image finish() {
        frame->submit();
        is_recording = false;
        gc::Image screen;
        must(screen.assign(frame->wait()));
        return screen;
    }
    template <class BatchType> gc::Image show_any(const BatchType& batch) {
        commands();
        frame->begin_rendering(ground);
        watch.draws = 0;
        drawn = backend.draw(frame->commands, target, batch);
        draw_calls = watch.draws;
        vkCmdEndRendering(frame->commands);
        return finish();
    }

    gc::FlushReport flush(gc::Cache& cache) override { return backend.flush(commands(), cache); }
    gc::Result<void> last_error() override { return backend.last_error(); }
    void lose() override {
        if (is_recording) finish();
        backend.release();
    }
    void adopt(gc::ImageView texels) override { adopt_as(unorm, texels); }
    void adopt_srgb(gc::ImageView texels) override { adopt_as(VK_FORMAT_R8G8B8A8_SRGB, texels); }
    void use_srgb_screen() override { frame.emplace(*gpu, screen_size, target.format = VK_FORMAT_R8G8B8A8_SRGB); }

    gc::Image show(const gc::Batch& batch, float scale) override {
        gc::InstanceBatch compact;
        if (instances) compact.append(batch);
        backend.set_scale(scale);
        gc::Image screen = instances ? show_any(compact) : show_any(batch);
        must(drawn);
        return screen;
    }
    gc::Image show_fields(const gc::FieldBatch& batch, const float* matrix) override {
        float y_down[16] = {};
        for (int i = 0; matrix && i < 16; ++i) y_down[i] = i % 4 == 1 ? -matrix[i] : matrix[i];
        backend.set_transform(matrix ? y_down : nullptr);
        return show_any(batch);
    }

    void adopt_as(VkFormat format, gc::ImageView texels) {
        const GpuImage made =
            gpu->make_image(texels.size(), format, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
        const GpuBuffer staging = gpu->make_buffer(texels.size());
        std::memcpy(staging.bytes, texels.pixels, texels.pitch * static_cast<std::size_t>(texels.height));
        const VkBufferImageCopy all = GpuFrame::whole(texels.size());
        const VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        commands();
        frame->change_layout(made.image, VK_IMAGE_LAYOUT_UNDEFINED, written, VK_PIPELINE_STAGE_TRANSFER_BIT,
                             VK_PIPELINE_STAGE_TRANSFER_BIT);
        vkCmdCopyBufferToImage(frame->commands, staging.buffer, made.image, written, 1, &all);
        frame->change_layout(made.image, written, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                             VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT);
        must(backend.adopt(0, made.image, made.view, format, texels.size()));
    }

    ValidatedGpu gpu;
    gc::VulkanBackend backend;
    gc::VulkanTarget target{unorm, whole_screen};
    std::optional<GpuFrame> frame;
    gc::Result<void> drawn;
    bool instances;
    bool is_recording = false;
};

/// Four samples and a depth buffer, resolved into the frame's screen.
struct RenderPass {
    RenderPass(Gpu& gpu, const GpuFrame& frame) {
        const VkImageLayout colour = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        const VkImageLayout depth = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
        const auto attachment = [](VkFormat format, VkSampleCountFlagBits samples, VkImageLayout from,
                                   VkImageLayout to) {
            return VkAttachmentDescription{0,
                                           format,
                                           samples,
                                           VK_ATTACHMENT_LOAD_OP_CLEAR,
                                           VK_ATTACHMENT_STORE_OP_STORE,
                                           VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                           VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                           from,
                                           to};
        };
        const VkAttachmentDescription attachments[] = {
            attachment(unorm, target.samples, VK_IMAGE_LAYOUT_UNDEFINED, colour),
            attachment(target.depth_format, target.samples, VK_IMAGE_LAYOUT_UNDEFINED, depth),
            attachment(unorm, VK_SAMPLE_COUNT_1_BIT, colour, colour)};
        const VkAttachmentReference uses[] = {{0, colour}, {1, depth}, {2, colour}};
        const VkSubpassDescription subpass{
            0, VK_PIPELINE_BIND_POINT_GRAPHICS, 0, nullptr, 1, uses, uses + 2, uses + 1, 0, nullptr};
        target.render_pass = gpu.make(vkCreateRenderPass, vkDestroyRenderPass,
                                      VkRenderPassCreateInfo{VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 3,
                                                             attachments, 1, &subpass, 0, nullptr});
        const VkImageView views[] = {
            gpu.make_image(screen_size, unorm, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, target.samples).view,
            gpu.make_image(screen_size, target.depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                           target.samples)
                .view,
            frame.screen.view};
        framebuffer = gpu.make(vkCreateFramebuffer, vkDestroyFramebuffer,
                               VkFramebufferCreateInfo{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0,
                                                       target.render_pass, 3, views, 320, 160, 1});
    }

    /// The depth is cleared to 0, which a depth test would not pass.
    void begin(VkCommandBuffer commands) const {
        const VkClearValue clears[3] = {GpuFrame::clear_value(ground)};
        const VkRenderPassBeginInfo info{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         nullptr,
                                         target.render_pass,
                                         framebuffer,
                                         {{}, {320, 160}},
                                         3,
                                         clears};
        vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    }

    gc::VulkanTarget target{unorm, whole_screen, VK_NULL_HANDLE, 0, VK_SAMPLE_COUNT_4_BIT, VK_FORMAT_D16_UNORM};
    VkFramebuffer framebuffer;
};

/// Holds the GPU back: frame n, from 0, does not start until it is let through.
class Gate {
public:
    explicit Gate(Gpu& gpu) : device_(gpu.device) {
        const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                             VK_SEMAPHORE_TYPE_TIMELINE, 0};
        semaphore_ = gpu.make(vkCreateSemaphore, vkDestroySemaphore,
                              VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type, 0});
    }

    void submit(const GpuFrame& frame, std::uint64_t number) const {
        const std::uint64_t value = number + 1;
        const VkTimelineSemaphoreSubmitInfo values{
            VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, nullptr, 1, &value, 0, nullptr};
        const VkPipelineStageFlags everything = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        frame.submit({VK_STRUCTURE_TYPE_SUBMIT_INFO, &values, 1, &semaphore_, &everything, 0, nullptr, 0, nullptr});
    }
    void let_through(std::uint64_t number) const {
        const VkSemaphoreSignalInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, semaphore_, number + 1};
        or_throw(vkSignalSemaphore(device_, &info));
    }

private:
    VkDevice device_;
    VkSemaphore semaphore_;
};

} // namespace

TEST_CASE("Vulkan draws what the software back end does") {
    compare_all_scenes([] { return std::make_unique<VulkanDevice>(); });
}

TEST_CASE("Vulkan draws instances, motion, long runs, fields and sRGB") {
    compare_shader_scenes([] { return std::make_unique<VulkanDevice>(); });
    SUBCASE("instances") {
        VulkanDevice device(true);
        scenes::a_region_beside_sprites(device);
        device.lose();
        scenes::masks_and_colours_in_one_batch(device);
    }
    SUBCASE("square pixels") {
        VulkanDevice device;
        device.backend.set_filter(gc::Filter::nearest);
        check_nearest_filter(device);
        device.backend.set_scale(1);
        check_adopted_fields(device);
    }
    SUBCASE("an adopted image in the other byte order") {
        VulkanDevice device;
        Scene scene(gc::Page(256, 256));
        device.adopt_as(VK_FORMAT_B8G8R8A8_UNORM, sprite_sheet({256, 256}).view());
        draw_sampler(scene);
        present_and_compare(device, scene);
    }
}

TEST_CASE("the layer does notice a hazard between two submissions") {
    ValidatedGpu gpu;
    const GpuFrame frames[] = {{*gpu, screen_size, unorm}, {*gpu, screen_size, unorm}};
    const GpuBuffer shared = gpu->make_buffer({4, 4});
    for (const GpuFrame& frame : frames) {
        const auto info = zeroed<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
        or_throw(vkBeginCommandBuffer(frame.commands, &info));
        vkCmdFillBuffer(frame.commands, shared.buffer, 0, 64, 1);
        or_throw(vkEndCommandBuffer(frame.commands));
        const VkSubmitInfo submit{
            VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &frame.commands, 0, nullptr};
        or_throw(vkQueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE));
    }
    CHECK(std::exchange(watch.messages, "").find("WRITE_AFTER_WRITE") != std::string::npos);
}

TEST_CASE("three frames in flight each show their own text, while glyphs are evicted and images and buffers replaced") {
    constexpr std::uint32_t slots = 3;
    constexpr std::uint32_t count = 36;
    ValidatedGpu gpu;
    const Gate gate(*gpu);
    const GpuFrame frames[] = {{*gpu, screen_size, unorm}, {*gpu, screen_size, unorm}, {*gpu, screen_size, unorm}};
    gc::Image expected[slots];
    gc::VulkanBackend backend(gpu.host());
    Scene scene(gc::Page(160, 128));
    for (std::uint32_t number = 0; number < count + slots; ++number) {
        const std::uint32_t slot = number % slots;
        const GpuFrame& frame = frames[slot];
        if (number >= slots) {
            for (const GpuFrame& held : frames)
                CHECK((number > count || vkGetFenceStatus(gpu->device, held.fence) == VK_NOT_READY));
            gate.let_through(number - slots);
            CHECK(difference(frame.wait(), expected[slot].view()) <= 2);
        }
        if (number >= count) continue;
        frame.begin();
        must(backend.begin_frame(slot));
        if (number % 10 == 7) scene.cache.invalidate();
        const gc::Style style = gc::Style(scene.font, static_cast<float>(20 + number % 17)).colour(gold);
        CHECK(scene.draw("Waltz, nymph " + std::to_string(number), {4, 4}, style).complete());
        // Unseen quads make the batch outgrow its buffer, after the uploads have been written there.
        for (std::uint32_t i = 0; i < 100 * number; ++i) scene.batch.add(sprite(0, {160, 128}, {0, 0, 1, 1}, {-9, -9}));
        expected[slot] = expected_screen(scene.cache, scene.batch);
        CHECK(backend.flush(frame.commands, scene.cache).complete());
        frame.begin_rendering(ground);
        must(backend.draw(frame.commands, {unorm, whole_screen}, scene.batch));
        vkCmdEndRendering(frame.commands);
        gate.submit(frame, number);
        scene.batch.clear();
        scene.cache.end_frame();
    }
    CHECK(scene.cache.statistics().evicted > 300);
    backend.release();
}

TEST_CASE("a render pass may have samples and a depth buffer, and may be replaced again and again") {
    VulkanDevice device;
    Scene scene(gc::Page(256, 256));
    draw_sampler(scene);
    CHECK(device.flush(scene.cache).complete());
    // The first pass loses its pipeline before it is submitted. Only it and the last are run, to save time.
    const GpuFrame never_run(*device.gpu, screen_size, unorm);
    never_run.begin();
    const std::size_t last = gc::limits::vulkan_targets + 1;
    for (std::size_t round = 0; round <= last; ++round) {
        const bool is_run = round == 0 || round == last;
        const GpuFrame& frame = is_run ? *device.frame : never_run;
        const RenderPass pass(*device.gpu, frame);
        const VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
        frame.change_layout(frame.screen.image, drawn, drawn, stage, stage);
        pass.begin(frame.commands);
        must(device.backend.draw(frame.commands, pass.target, scene.batch));
        vkCmdEndRenderPass(frame.commands);
    }
    CHECK(difference(device.finish().view(), expected_screen(scene.cache, scene.batch).view()) <= 2);
}

TEST_CASE("text follows the target's viewport and scissor") {
    VulkanDevice device;
    Scene scene;
    const gc::Style style(scene.font, 30);
    scene.draw("Moved", {-10, 50}, style, gc::DrawOptions().clip({0, 0, 60, 160}));
    gc::TriangleBatch at_origin;
    must(gc::draw(scene.cache, at_origin, "Moved", {0, 0}, style));
    CHECK(device.backend.flush(device.commands(), scene.cache, gc::FlushOptions().row_alignment(256)).complete());
    device.target.viewport = {-10, 50, 200, 100};
    device.target.scissor = {-20, 0, 80, 999};
    CHECK(difference(device.show_any(at_origin).view(), expected_screen(scene.cache, scene.batch).view()) <= 2);
    device.target.viewport = {};
    CHECK(difference(device.show(scene.batch, 1).view(), empty_screen().view()) == 0);
}

TEST_CASE("a warm frame makes no object and allocates nothing, and all memory goes back to the allocator") {
    CountingHeap heap;
    {
        VulkanDevice device(false, heap.allocator());
        Scene scene(gc::Page(256, 256));
        for (int frame = 0; frame < 4; ++frame) {
            const std::size_t before = heap.allocations + watch.creations;
            draw_sampler(scene);
            present_and_compare(device, scene);
            CHECK((heap.allocations + watch.creations == before) == (frame > 0));
        }
    }
    CHECK(heap.bytes == 0);
}

TEST_CASE("whichever object Vulkan cannot make, the cause is given, nothing leaks, and the next frame is whole") {
    VulkanDevice device;
    Scene scene(gc::Page(256, 256));
    for (watch.failing_creation = 1;; ++watch.failing_creation) {
        device.lose();
        watch.creations = 0;
        draw_sampler(scene);
        const bool is_flushed = device.flush(scene.cache).complete();
        if (is_flushed) device.show_any(scene.batch);
        const gc::Result<void> result = is_flushed ? device.drawn : device.last_error();
        if (result) break;
        CHECK(std::string(result.error().message()).find("the device is out of memory") != std::string::npos);
        present_and_compare(device, scene);
    }
    CHECK(watch.failing_creation == watch.creations + 1);
}

TEST_CASE("misuse is refused by name, and no upload is lost") {
    VulkanDevice device;
    gc::VulkanBackend& backend = device.backend;
    Scene scene;
    draw_sampler(scene);
    const auto says = [](const gc::Result<void>& result, const char* words) {
        return !result && std::strstr(result.error().message(), words) != nullptr;
    };
    CHECK(says(gc::VulkanBackend({}).begin_frame(0), "needs a loader"));
    watch.missing = "vkCreateSampler";
    CHECK(says(backend.begin_frame(0), "has no vkCreateSampler"));
    watch.missing.clear();
    CHECK(says(backend.begin_frame(1000), "slot"));
    CHECK_FALSE(backend.flush(device.frame->commands, scene.cache).complete());
    CHECK(says(backend.last_error(), "begin_frame"));

    const VkCommandBuffer commands = device.commands();
    CHECK(says(backend.draw(VK_NULL_HANDLE, device.target, scene.batch), "null"));
    CHECK(says(backend.draw(commands, {}, scene.batch), "no format"));
    CHECK(outcome(backend.draw(commands, device.target, scene.batch)) == "no_page");
    const GpuImage image = device.gpu->make_image({8, 8}, unorm, VK_IMAGE_USAGE_SAMPLED_BIT);
    CHECK(says(backend.adopt(0, image.image, VK_NULL_HANDLE, unorm, {8, 8}), "null"));
    CHECK(outcome(backend.adopt(0, image.image, image.view, VK_FORMAT_R16_UNORM, {8, 8})) == "unsupported_format");
    CHECK(outcome(backend.adopt(~0U, image.image, image.view, unorm, {8, 8})) == "limit_exceeded");
    CHECK_FALSE(backend.upload(commands, {1, {}, nullptr, 0, gc::PixelFormat::a8, {1 << 20, 1}, 1}));
    CHECK(outcome(backend.last_error()) == "limit_exceeded");
    present_and_compare(device, scene);
}

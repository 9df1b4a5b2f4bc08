// Text with Vulkan, with two frames in flight and no window: vulkan [FONT [OUT.png]].
#include "common/picture.hpp"
#include "common/vulkan_gpu.hpp"

#include <glyphcache/backends/vulkan.hpp>

int main(int argc, char** argv) try {
    use_utf8(argc, argv);
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::a8)));
    const gc::Font font = or_throw(argc > 1 ? cache.fonts().load_file("ui", argv[1]) : gc::load_builtin(cache.fonts()));
    const gc::Style title = gc::Style(font, 48).outline(gc::Outline(3).colour(gc::Colour::rgb(0xD04060)));

    Gpu gpu;
    const gc::VulkanTarget target{VK_FORMAT_R8G8B8A8_UNORM, {0, 0, 640, 200}};
    const GpuFrame frames[] = {{gpu, {640, 200}, target.format}, {gpu, {640, 200}, target.format}};
    gc::VulkanBackend backend({vkGetInstanceProcAddr, gpu.instance, gpu.physical_device, gpu.device});

    gc::Batch batch;
    for (std::uint32_t number = 0; number < 10; ++number) {
        batch.clear();
        or_throw(gc::draw(cache, batch, "Hello, Vulkan", {32, 32}, title));
        or_throw(gc::draw(cache, batch, "Frame " + std::to_string(number), {32, 120}, gc::Style(font, 24)));

        const GpuFrame& frame = frames[number % 2];
        frame.begin(); // waits for its fence
        or_throw(backend.begin_frame(number % 2));
        if (!backend.flush(frame.commands, cache).complete()) or_throw(backend.last_error());
        frame.begin_rendering(gc::Colour::rgb(0x181C28));
        or_throw(backend.draw(frame.commands, target, batch));
        vkCmdEndRendering(frame.commands);
        frame.submit();
        cache.end_frame();
    }
    or_throw(vkDeviceWaitIdle(gpu.device));
    backend.release();

    const char* const out = argc > 2 ? argv[2] : "vulkan.png";
    save_png(out, frames[1].wait());
    std::printf("wrote %s\n", out);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

// The names that version 0.2 added for graphics APIs. Later versions must pass it as it is.
// What needs a device or a context is compiled and linked, but not run.
#include "expect_0_1.hpp"

#include <glyphcache/backends/opengl.hpp>

#ifdef GLYPHCACHE_HAS_VULKAN
#include <glyphcache/backends/vulkan.hpp>
#endif
#ifdef _WIN32
#include <glyphcache/backends/direct3d11.hpp>
#endif

void draw_fields(gc::OpenGlBackend& backend) { EXPECT(backend.draw(gc::FieldBatch())); }

/// `first` is what a back end takes before a cache or an upload.
template <class Backend, class... First> void send_pages(Backend& backend, gc::Cache& cache, First... first) {
    backend.set_filter(gc::Filter::nearest);
    backend.set_scale(2);
    backend.set_transform(nullptr);
    EXPECT(backend.flush(first..., cache).complete() && backend.flush(first..., cache, gc::FlushOptions()).complete());
    EXPECT(cache.flush([&](const gc::Upload& upload) { return backend.upload(first..., upload); }).complete());
}

template <class Backend, class... First> void draw_batches(Backend& backend, First... first) {
    EXPECT(backend.draw(first..., gc::Batch()) && backend.draw(first..., gc::TriangleBatch()));
    EXPECT(backend.draw(first..., gc::InstanceBatch()) && backend.draw(first..., gc::FieldBatch()));
    EXPECT(backend.last_error().ok());
    backend.release();
}

#ifdef GLYPHCACHE_HAS_VULKAN
void use_vulkan(gc::VulkanBackend& backend, gc::Cache& cache, VkCommandBuffer commands, VkImage image) {
    gc::VulkanTarget target{VK_FORMAT_B8G8R8A8_SRGB, {0, 0, 640, 360}};
    target.format = VK_FORMAT_R8G8B8A8_UNORM;
    target.viewport = target.scissor = {0, 0, 320, 200};
    target.render_pass = VK_NULL_HANDLE;
    target.subpass = 0;
    target.samples = VK_SAMPLE_COUNT_4_BIT;
    target.depth_format = target.stencil_format = VK_FORMAT_D24_UNORM_S8_UINT;
    EXPECT(backend.begin_frame(0));
    EXPECT(backend.adopt(0, image, backend.texture(0), VK_FORMAT_R8_UNORM, {256, 256}));
    send_pages(backend, cache, commands);
    draw_batches(backend, commands, target);
}
#endif

#ifdef _WIN32
void use_direct3d11(ID3D11Device* device, ID3D11DeviceContext* context, gc::Cache& cache) {
    gc::Direct3d11Backend backend(device, context);
    ID3D11ShaderResourceView* const view = gc::Direct3d11Backend(device, context, gc::Allocator()).texture(0);
    EXPECT(backend.adopt(0, view));
    send_pages(backend, cache);
    draw_batches(backend);
}
#endif

int main() {
    gc::OpenGlBackend without_functions([](const char*) -> void* { return nullptr; });
    EXPECT(without_functions.texture(0) == 0);
#ifdef GLYPHCACHE_HAS_VULKAN
    gc::VulkanHost host;
    host.loader = nullptr, host.callbacks = nullptr;
    host.instance = VK_NULL_HANDLE, host.physical_device = VK_NULL_HANDLE, host.device = VK_NULL_HANDLE;
    EXPECT(!gc::VulkanBackend(host).begin_frame(0) && !gc::VulkanBackend(host, gc::Allocator()).texture(0));
    EXPECT(gc::limits::vulkan_targets >= 16);
#endif
}

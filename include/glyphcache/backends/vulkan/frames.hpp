// What must last until the GPU has finished a frame: the bytes that it reads, and the objects that have been replaced.
#pragma once

#include "../common/array.hpp"
#include "device.hpp"

namespace glyphcache {
inline namespace v0 {
namespace vulkan_detail {

/// Part of a buffer that the host writes and the GPU reads.
struct Space {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    std::uint8_t* bytes = nullptr;
};

class Frames {
public:
    explicit Frames(const Allocator& allocator) : streams_(allocator), retired_(allocator) {}

    [[nodiscard]] bool has_begun() const { return has_begun_; }

    /// The GPU has finished the last frame of this slot, and so all that was submitted before it.
    void begin(const Device& device, std::size_t slot) {
        slot_ = slot;
        has_begun_ = true;
        for (std::size_t index = retired_count_; index-- > 0;) {
            if (retired_[index].slot != slot) continue;
            device.destroy(retired_[index].objects);
            retired_[index] = retired_[--retired_count_];
        }
        Stream& stream = streams_.grow(slot + 1)[slot];
        if (stream.size > kept_bytes && stream.used < stream.size / 8)
            device.destroy(std::exchange(stream, {}).objects);
        stream.used = 0;
    }

    /// Destroys them when this frame's slot comes round again.
    void retire(const Objects& objects) {
        retired_.grow(retired_count_ + 1)[retired_count_] = {objects, slot_};
        ++retired_count_;
    }

    /// A full buffer is replaced by one of at least twice its size, so the frames of a steady scene make none.
    Result<Space> take(const Device& device, std::size_t size) {
        Stream& stream = streams_[slot_];
        const VkDeviceSize aligned = (VkDeviceSize{size} + alignment - 1) / alignment * alignment;
        if (!stream.bytes || aligned > stream.size - stream.used) {
            Stream larger;
            larger.size = stream.bytes ? 2 * stream.size : first_bytes;
            if (larger.size < aligned) larger.size = aligned;
            if (const Result<void> made = make(device, larger); !made) {
                device.destroy(larger.objects);
                return made.error();
            }
            retire(std::exchange(stream, larger).objects);
        }
        const VkDeviceSize offset = std::exchange(stream.used, stream.used + aligned);
        return Space{stream.objects.buffer, offset, stream.bytes + offset};
    }

    void release(const Device& device) {
        for (Stream& stream : streams_) device.destroy(std::exchange(stream, {}).objects);
        while (retired_count_ != 0) device.destroy(retired_[--retired_count_].objects);
        has_begun_ = false;
    }

private:
    static constexpr VkDeviceSize alignment = 16;
    static constexpr VkDeviceSize first_bytes = 64 << 10;
    static constexpr VkDeviceSize kept_bytes = 4 << 20; // a larger buffer goes after a frame that hardly used it

    struct Stream {
        Objects objects;
        std::uint8_t* bytes = nullptr;
        VkDeviceSize size = 0;
        VkDeviceSize used = 0;
    };
    struct Retired {
        Objects objects;
        std::size_t slot = 0;
    };

    static Result<void> make(const Device& device, Stream& stream) {
        Objects& made = stream.objects;
        auto info = info_of<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
        info.size = stream.size;
        info.usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
        GLYPHCACHE_TRY(device.make(device.create_buffer, info, made.buffer, "make a buffer"));
        VkMemoryRequirements needs{};
        device.get_buffer_memory_requirements(device.handle, made.buffer, &needs);
        GLYPHCACHE_TRY(device.allocate(
            needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, made.memory));
        GLYPHCACHE_TRY(succeeded(device.bind_buffer_memory(device.handle, made.buffer, made.memory, 0), "bind memory"));
        void* mapped = nullptr;
        GLYPHCACHE_TRY(
            succeeded(device.map_memory(device.handle, made.memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map memory"));
        stream.bytes = static_cast<std::uint8_t*>(mapped);
        return {};
    }

    backend_detail::Array<Stream> streams_;
    backend_detail::Array<Retired> retired_;
    std::size_t retired_count_ = 0;
    std::size_t slot_ = 0;
    bool has_begun_ = false;
};

} // namespace vulkan_detail
} // namespace v0
} // namespace glyphcache

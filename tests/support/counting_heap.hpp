// An allocator that counts.
#pragma once

#include <glyphcache/api/allocator.hpp>

namespace test {

struct CountingHeap {
    std::size_t allocations = 0;
    std::size_t bytes = 0; // held now

    glyphcache::Allocator allocator() {
        return {[](void* context, std::size_t size) -> void* {
                    auto* block = static_cast<std::size_t*>(std::malloc(size + header));
                    ++static_cast<CountingHeap*>(context)->allocations;
                    static_cast<CountingHeap*>(context)->bytes += * block = size;
                    return reinterpret_cast<char*>(block) + header;
                },
                [](void* context, void* memory) {
                    void* block = static_cast<char*>(memory) - header;
                    static_cast<CountingHeap*>(context)->bytes -= *static_cast<std::size_t*>(block);
                    std::free(block);
                },
                this};
    }

    static constexpr std::size_t header = 16;
};

} // namespace test

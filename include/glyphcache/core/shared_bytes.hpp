// A file's bytes, kept for as long as any of the sources that read them.
#pragma once

#include "../api/detail/vector.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The count of owners is not atomic, so one thread at a time uses all the copies.
class SharedBytes {
public:
    GLYPHCACHE_COLD explicit SharedBytes(Vector<std::uint8_t> bytes) {
        if (bytes.empty()) return;
        void* const memory = bytes.allocator().allocate(sizeof(Block));
        block_ = new (memory) Block{std::move(bytes), 1};
    }
    SharedBytes(const SharedBytes& other) : block_(other.block_) {
        if (block_) ++block_->owners;
    }
    SharedBytes& operator=(const SharedBytes&) = delete;
    GLYPHCACHE_COLD ~SharedBytes() {
        if (!block_ || --block_->owners != 0) return;
        const Allocator allocator = block_->bytes.allocator();
        block_->~Block();
        allocator.release(block_);
    }

private:
    struct Block {
        Vector<std::uint8_t> bytes;
        std::size_t owners;
    };

    Block* block_ = nullptr;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Big-endian reads that cannot leave their bytes.
#pragma once

#include "../api/view.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A read past the end gives 0, and a part past the end is empty, so a parser may follow any offset. Where that
/// must be told from a real 0, ask has() first. Offsets are 64-bit so that sums of a font's 32-bit ones cannot wrap.
class Reader {
public:
    Reader() = default;
    explicit Reader(Bytes bytes) : data_(bytes.data()), size_(bytes.size()) {}

    [[nodiscard]] Bytes bytes() const { return {data_, size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool has(std::uint64_t offset, std::uint64_t length) const {
        return offset <= size_ && length <= size_ - offset;
    }

    [[nodiscard]] std::uint32_t u8(std::uint64_t offset) const { return offset < size_ ? data_[offset] : 0U; }
    [[nodiscard]] GLYPHCACHE_NOINLINE std::uint32_t u16(std::uint64_t offset) const {
        return has(offset, 2) ? std::uint32_t{data_[offset]} << 8 | data_[offset + 1] : 0U;
    }
    [[nodiscard]] std::uint32_t u24(std::uint64_t offset) const {
        return has(offset, 3) ? u8(offset) << 16 | u16(offset + 1) : 0U;
    }
    [[nodiscard]] GLYPHCACHE_NOINLINE std::uint32_t u32(std::uint64_t offset) const {
        if (!has(offset, 4)) return 0;
        const std::uint8_t* const at = data_ + offset;
        return std::uint32_t{at[0]} << 24 | std::uint32_t{at[1]} << 16 | std::uint32_t{at[2]} << 8 | at[3];
    }
    [[nodiscard]] std::int32_t i8(std::uint64_t offset) const {
        return static_cast<std::int32_t>(u8(offset) ^ 0x80U) - 0x80;
    }
    [[nodiscard]] std::int32_t i16(std::uint64_t offset) const { return static_cast<std::int16_t>(u16(offset)); }

    [[nodiscard]] GLYPHCACHE_NOINLINE Reader part(std::uint64_t offset, std::uint64_t length) const {
        return has(offset, length) ? Reader({data_ + offset, static_cast<std::size_t>(length)}) : Reader();
    }
    /// From `offset` to the end.
    [[nodiscard]] Reader from(std::uint64_t offset) const { return part(offset, size_ - offset); }

private:
    const std::uint8_t* data_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

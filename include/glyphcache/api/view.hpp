// A borrowed array: C++17's missing std::span.
#pragma once

#include "config.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace glyphcache {
inline namespace v0 {

template <class T> class View {
public:
    constexpr View() = default;
    constexpr View(T* data, std::size_t size) : data_(data), size_(size) {}
    template <std::size_t N> constexpr View(T (&array)[N]) : data_(array), size_(N) {}
    /// From anything with data() and size(), such as a std::vector or a std::array.
    template <class Container,
              class = std::enable_if_t<std::is_convertible_v<decltype(std::declval<Container&>().data()), T*>>>
    constexpr View(Container&& container)
        : data_(container.data()), size_(container.size()) {} // NOLINT(bugprone-forwarding-reference-overload)

    [[nodiscard]] constexpr T* data() const { return data_; }
    [[nodiscard]] constexpr std::size_t size() const { return size_; }
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr T* begin() const { return data_; }
    [[nodiscard]] constexpr T* end() const { return data_ + size_; }
    constexpr T& operator[](std::size_t index) const {
        GLYPHCACHE_ASSERT(index < size_);
        return data_[index];
    }
    [[nodiscard]] constexpr View slice(std::size_t first, std::size_t count) const {
        GLYPHCACHE_ASSERT(first <= size_ && count <= size_ - first);
        return {data_ + first, count};
    }

private:
    T* data_ = nullptr;
    std::size_t size_ = 0;
};

using Bytes = View<const std::uint8_t>;

} // namespace v0
} // namespace glyphcache

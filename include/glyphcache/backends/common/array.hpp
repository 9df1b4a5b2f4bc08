// An array that only grows, in the memory of an Allocator.
#pragma once

#include "../../glyphcache.hpp"

namespace glyphcache {
inline namespace v0 {
namespace backend_detail {

template <class T> class Array {
public:
    explicit Array(const Allocator& allocator) : allocator_(allocator) {}
    Array(Array&& other) noexcept { swap(other); }
    Array& operator=(Array&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Array() {
        for (T& item : *this) item.~T();
        allocator_.release(items_);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] T* begin() const { return items_; }
    [[nodiscard]] T* end() const { return items_ + size_; }
    T& operator[](std::size_t index) const { return View<T>(items_, size_)[index]; }

    /// Makes it at least `size` long, and gives the first item. New items are made from `arguments`.
    template <class... Arguments> T* grow(std::size_t size, const Arguments&... arguments) {
        if (size > capacity_) {
            Array larger(allocator_);
            larger.capacity_ = size > 2 * capacity_ ? size : 2 * capacity_;
            const bool overflows = larger.capacity_ > SIZE_MAX / sizeof(T);
            larger.items_ =
                static_cast<T*>(allocator_.allocate(overflows ? PTRDIFF_MAX : larger.capacity_ * sizeof(T)));
            for (T& item : *this) new (larger.items_ + larger.size_++) T(std::move(item));
            swap(larger);
        }
        while (size_ < size) new (items_ + size_++) T(arguments...);
        return items_;
    }

private:
    void swap(Array& other) noexcept {
        std::swap(allocator_, other.allocator_);
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    Allocator allocator_;
    T* items_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

} // namespace backend_detail
} // namespace v0
} // namespace glyphcache

// A growing array on an Allocator. Unlike std::vector it can grow without writing its elements, and all its
// instantiations share the code that reallocates, which keeps compile time down.
#pragma once

#include "../allocator.hpp"
#include "../view.hpp"

#include <cstring>

namespace glyphcache {
inline namespace v0 {
namespace detail {

class VectorStorage {
public:
    VectorStorage(const VectorStorage&) = delete;
    VectorStorage& operator=(const VectorStorage&) = delete;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const Allocator& allocator() const { return allocator_; }

protected:
    GLYPHCACHE_NOINLINE explicit VectorStorage(const Allocator& allocator) : allocator_(allocator) {}
    GLYPHCACHE_NOINLINE ~VectorStorage() { allocator_.release(data_); }

    GLYPHCACHE_NOINLINE void swap(VectorStorage& other) {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        std::swap(allocator_, other.allocator_);
    }

    /// Doubles while small, then grows by an eighth, so that a large table wastes little.
    GLYPHCACHE_NOINLINE void grow(std::size_t wanted, std::size_t element_bytes) {
        const bool is_small = capacity_ * element_bytes < 32768;
        std::size_t capacity = capacity_ + (is_small ? capacity_ + (element_bytes < 32 ? 4 : 1) : capacity_ / 8);
        if (capacity < wanted) capacity = wanted;
        if (capacity > ~std::size_t{0} / 2 / element_bytes) out_of_memory();
        void* data = allocator_.allocate(capacity * element_bytes);
        if (size_ != 0) std::memcpy(data, data_, size_ * element_bytes);
        allocator_.release(data_);
        data_ = data;
        capacity_ = capacity;
    }

    void* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    Allocator allocator_;
};

/// Elements move by memcpy when it grows, so T must hold no pointer into itself.
template <class T> class Vector : public VectorStorage {
public:
    Vector() : VectorStorage({}) {}
    explicit Vector(const Allocator& allocator) : VectorStorage(allocator) {}
    Vector(Vector&& other) noexcept : VectorStorage(other.allocator_) { swap(other); }
    /// Leaves `other` empty, as the move constructor does.
    Vector& operator=(Vector&& other) noexcept {
        Vector(std::move(other)).swap(*this);
        return *this;
    }
    ~Vector() {
        if constexpr (!std::is_trivially_destructible_v<T>) clear();
    }

    void swap(Vector& other) { VectorStorage::swap(other); }

    [[nodiscard]] T* data() { return static_cast<T*>(data_); }
    [[nodiscard]] const T* data() const { return static_cast<const T*>(data_); }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] T* end() { return data() + size_; }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + size_; }
    T& operator[](std::size_t index) {
        GLYPHCACHE_ASSERT(index < size_);
        return data()[index];
    }
    const T& operator[](std::size_t index) const {
        GLYPHCACHE_ASSERT(index < size_);
        return data()[index];
    }
    [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
    [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }

    void reserve(std::size_t count) {
        if (GLYPHCACHE_UNLIKELY(count > capacity_)) grow(count, sizeof(T));
    }
    T& push_back(T value) {
        reserve(size_ + 1);
        return *new (data() + size_++) T(std::move(value));
    }
    [[nodiscard]] std::size_t memory() const { return capacity_ * sizeof(T); }
    void pop_back() { truncate(size_ - 1); }
    void clear() { truncate(0); }
    void truncate(std::size_t count) {
        GLYPHCACHE_ASSERT(count <= size_);
        if constexpr (!std::is_trivially_destructible_v<T>) {
            for (std::size_t i = count; i < size_; ++i) data()[i].~T();
        }
        size_ = count;
    }

    /// Leaves new elements unwritten, for the caller to fill.
    void resize_unwritten(std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        reserve(count);
        size_ = count;
    }
    /// For elements that have been written into reserved room.
    void set_size(std::size_t count) {
        GLYPHCACHE_ASSERT(count <= capacity_);
        size_ = count;
    }
    /// Clears it, and gives its memory back.
    void release() { Vector(allocator()).swap(*this); }

    void resize(std::size_t count, T value = T()) {
        const std::size_t old_size = size_;
        resize_unwritten(count);
        T* elements = data();
        for (std::size_t i = old_size; i < count; ++i) elements[i] = value;
    }
    void assign(std::size_t count, T value) {
        clear();
        resize(count, value);
    }
    /// `values` must not lie in this vector.
    void append(View<const T> values) {
        const std::size_t old_size = size_;
        resize_unwritten(old_size + values.size());
        if (!values.empty()) std::memcpy(data() + old_size, values.data(), values.size() * sizeof(T));
    }
    void assign(View<const T> values) {
        clear();
        append(values);
    }
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

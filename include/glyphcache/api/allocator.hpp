// Where memory comes from, and a pointer that owns one object in it.
#pragma once

#include "config.hpp"

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <utility>

namespace glyphcache {
inline namespace v0 {

namespace detail {
[[noreturn]] GLYPHCACHE_COLD inline void out_of_memory() {
    std::fputs("glyphcache: out of memory\n", stderr);
    std::abort();
}
} // namespace detail

/// malloc and free, unless given two functions of yours. It is copied into everything that allocates, so only
/// `context` must outlive those. Running out of memory is fatal: a null result aborts the program.
class Allocator {
public:
    /// Must return memory aligned as malloc's is, and must not throw.
    using AllocateFn = void* (*)(void* context, std::size_t bytes);
    using ReleaseFn = void (*)(void* context, void* memory);

    constexpr Allocator() = default;
    constexpr Allocator(AllocateFn allocate_fn, ReleaseFn release_fn, void* context = nullptr)
        : allocate_(allocate_fn), release_(release_fn), context_(context) {}

    [[nodiscard]] GLYPHCACHE_NOINLINE void* allocate(std::size_t bytes) const noexcept {
        if (bytes == 0) bytes = 1;
        void* memory = allocate_ ? allocate_(context_, bytes) : std::malloc(bytes);
        if (!memory) detail::out_of_memory();
        return memory;
    }

    /// Null is ignored.
    GLYPHCACHE_NOINLINE void release(void* memory) const noexcept {
        if (!memory) return;
        if (release_)
            release_(context_, memory);
        else
            std::free(memory);
    }

private:
    AllocateFn allocate_ = nullptr;
    ReleaseFn release_ = nullptr;
    void* context_ = nullptr;
};

/// A std::unique_ptr for objects made by make_owned.
template <class T> class Owned {
public:
    Owned() = default;
    Owned(Owned&& other) noexcept { take(other); }
    /// From a derived class. T needs a virtual destructor.
    template <class Derived> Owned(Owned<Derived>&& other) noexcept { take(other); }
    Owned& operator=(Owned&& other) noexcept {
        Owned incoming(std::move(other)); // first, since `other` may be part of our object
        const Owned old(std::move(*this));
        take(incoming);
        return *this;
    }
    ~Owned() {
        if (object_) object_->~T();
        allocator_.release(memory_);
    }

    [[nodiscard]] T* get() const { return object_; }
    T& operator*() const { return *object_; }
    T* operator->() const { return object_; }
    explicit operator bool() const { return object_ != nullptr; }

private:
    template <class> friend class Owned;
    template <class U, class... Arguments> friend Owned<U> make_owned(const Allocator&, Arguments&&...);

    template <class U> void take(Owned<U>& other) {
        object_ = std::exchange(other.object_, nullptr);
        memory_ = std::exchange(other.memory_, nullptr);
        allocator_ = other.allocator_;
    }

    T* object_ = nullptr;
    void* memory_ = nullptr; // differs from object_ where T is not the first base class
    Allocator allocator_;
};

template <class T, class... Arguments> Owned<T> make_owned(const Allocator& allocator, Arguments&&... arguments) {
    static_assert(alignof(T) <= alignof(std::max_align_t));
    Owned<T> owned;
    owned.allocator_ = allocator;
    owned.memory_ = allocator.allocate(sizeof(T));
    owned.object_ = new (owned.memory_) T(std::forward<Arguments>(arguments)...);
    return owned;
}

} // namespace v0
} // namespace glyphcache

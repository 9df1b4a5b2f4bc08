// Lets a higher layer keep its working memory in an object of a lower one, which need not know the type.
#pragma once

#include "../api/allocator.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class Attachment {
public:
    struct Base {
        virtual ~Base() = default;
    };

    /// Made from the allocator on first use. Every call on one attachment must name the same type.
    template <class T> T& get(const Allocator& allocator) {
        if (GLYPHCACHE_UNLIKELY(!object_)) make<T>(allocator);
        return static_cast<T&>(*object_);
    }

private:
    template <class T> GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void make(const Allocator& allocator) {
        object_ = make_owned<T>(allocator, allocator);
    }

    Owned<Base> object_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

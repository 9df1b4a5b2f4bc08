// The library returns its errors. A small program is shorter if it throws them, and reports them in main.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <stdexcept>

namespace gc = glyphcache;

template <class T> T or_throw(gc::Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

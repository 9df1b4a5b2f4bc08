// Fitting to the pixel grid. Only a program that names Style::sharp compiles it.
#pragma once

#include "../api/style.hpp"
#include "../font/sharp/sharp_source.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_API Owned<Source> sharpened(Source& inner, Owned<Source> owned, const FontInfo& info,
                                       const Allocator& allocator) {
    return make_owned<SharpSource>(allocator, inner, std::move(owned), info, allocator);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

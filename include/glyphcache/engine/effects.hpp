// The effects that a program compiles only if it names them; see EffectCode.
#pragma once

#include "../raster/painter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_API void blur_picture(Painter& painter, const PaintInput& input) { Painter::blur(painter, input); }

GLYPHCACHE_API Result<void> spread_picture(Painter& painter, const PaintInput& input) {
    return Painter::spread(painter, input);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

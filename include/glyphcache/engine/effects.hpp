// The effects that a program compiles only if it names them; see EffectCode and StyleCode.
#pragma once

#include "../draw/decorations.hpp"
#include "../raster/painter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_API void blur_picture(Painter& painter, const PaintInput& input) { Painter::blur(painter, input); }

GLYPHCACHE_API Result<void> spread_picture(Painter& painter, const PaintInput& input) {
    return Painter::spread(painter, input);
}

GLYPHCACHE_API bool find_decorated_bar(const BarSite& site, bool under, Bar& bar) {
    return find_bar_with_decoration(site, under, bar);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

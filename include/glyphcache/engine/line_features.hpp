// The parts of layout that a program compiles only if it names them; see StyleCode.
#pragma once

#include "../layout/line_setter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_API LineEnd fit_line(LineSetter& setter) { return setter.fit(); }
GLYPHCACHE_API void end_with_ellipsis(LineSetter& setter, Line& line) { setter.add_ellipsis_to(line); }

} // namespace detail
} // namespace v0
} // namespace glyphcache

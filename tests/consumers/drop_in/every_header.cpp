// The back ends and extensions compile together after the host's macros, as C++ and as Objective-C++.
// Other libraries come first, since their names are not ours to choose.
#include <ft2build.h>
#include FT_FREETYPE_H
#include <fribidi.h>
#include <hb.h>
#ifdef GLYPHCACHE_HAS_SDL3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

#include "host_macros.hpp"

// A macro that is empty can swallow a name and leave code that compiles: emit(quad) becomes (quad).
#undef slots
#undef emit
#pragma GCC poison slots emit

// tools/dev writes this file, which includes each back end and extension.
#include <opt_in_headers.hpp>

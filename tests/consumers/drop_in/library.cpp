// The file that compiles the library for the others, itself after the host's macros and its stb_truetype.
#include "host_macros.hpp"
#include "host_stb.hpp"

#define GLYPHCACHE_IMPLEMENTATION
#include <glyphcache/glyphcache.hpp>

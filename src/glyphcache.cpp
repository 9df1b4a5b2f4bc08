// The library compiled once, for programs whose other files define GLYPHCACHE_SEPARATE.
#ifndef GLYPHCACHE_SEPARATE
#define GLYPHCACHE_SEPARATE
#endif
#define GLYPHCACHE_IMPLEMENTATION
#include <glyphcache/glyphcache.hpp>

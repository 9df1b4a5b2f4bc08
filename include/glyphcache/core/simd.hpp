// Chooses the vector instruction set. Define GLYPHCACHE_NO_SIMD to use the scalar kernels alone.
#pragma once

#if defined(GLYPHCACHE_NO_SIMD)
#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define GLYPHCACHE_SSE2 1
#include <emmintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define GLYPHCACHE_NEON 1
#include <arm_neon.h>
#endif

// Chooses the vector instruction set. Define GLYPHCACHE_NO_SIMD to use the scalar kernels alone.
//
// The files of one program may choose differently, and the linker keeps one copy of each inline function. So a type or
// function whose layout or meaning depends on the choice stands in `inline namespace GLYPHCACHE_ISA`, and nothing
// outside that namespace keeps such a type as a member.
#pragma once

#if defined(GLYPHCACHE_NO_SIMD)
#define GLYPHCACHE_ISA isa_scalar
#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define GLYPHCACHE_SSE2 1
#define GLYPHCACHE_ISA isa_sse2
#include <emmintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define GLYPHCACHE_NEON 1
#define GLYPHCACHE_ISA isa_neon
#include <arm_neon.h>
#else
#define GLYPHCACHE_ISA isa_scalar
#endif

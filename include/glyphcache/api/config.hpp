// The version, the language check, and the few macros that differ between compilers.
#pragma once

#define GLYPHCACHE_VERSION "0.2.0"

#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) < 201703L
#error "glyphcache needs C++17 or later: compile with -std=c++17 or /std:c++17"
#endif

/// Reports a caller's bug. Define it before including glyphcache to use your engine's assertion.
#ifndef GLYPHCACHE_ASSERT
#include <cassert>
#define GLYPHCACHE_ASSERT(condition) assert(condition)
#endif

// By default everything is inline. Define GLYPHCACHE_SEPARATE for all files, and GLYPHCACHE_IMPLEMENTATION too in
// one of them, to compile the library once. GLYPHCACHE_API marks the definition of what api/ only declares.
#if defined(GLYPHCACHE_IMPLEMENTATION) && !defined(GLYPHCACHE_SEPARATE)
#error "GLYPHCACHE_IMPLEMENTATION needs GLYPHCACHE_SEPARATE, defined for every file that includes glyphcache"
#endif
#ifdef GLYPHCACHE_SEPARATE
#define GLYPHCACHE_API
#define GLYPHCACHE_API_INLINE
#else
#define GLYPHCACHE_API inline
#define GLYPHCACHE_API_INLINE GLYPHCACHE_INLINE // for what a user calls once a quad
#endif

// GLYPHCACHE_COLD marks code that runs once a font or on an error: it is compiled for size, which is also quicker
// to compile. GLYPHCACHE_NOINLINE keeps a miss out of a warm loop, and GLYPHCACHE_INLINE keeps a kernel inside one.
#if defined(__GNUC__) || defined(__clang__)
#define GLYPHCACHE_COLD __attribute__((cold))
#define GLYPHCACHE_NOINLINE __attribute__((noinline))
#define GLYPHCACHE_INLINE __attribute__((always_inline)) inline
#define GLYPHCACHE_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define GLYPHCACHE_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#else
#define GLYPHCACHE_COLD
#define GLYPHCACHE_NOINLINE __declspec(noinline)
#define GLYPHCACHE_INLINE __forceinline
#define GLYPHCACHE_LIKELY(condition) (condition)
#define GLYPHCACHE_UNLIKELY(condition) (condition)
#endif

// GLYPHCACHE_OPT_IN marks a virtual function of a class that only some programs construct. Without it, g++ guesses that
// a virtual call goes there, and compiles the function into every program.
#if defined(__GNUC__) && !defined(__clang__)
#define GLYPHCACHE_OPT_IN __attribute__((noipa))
#else
#define GLYPHCACHE_OPT_IN
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define GLYPHCACHE_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__) || defined(__clang__)
#define GLYPHCACHE_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define GLYPHCACHE_PRINTF(format_at, first_at)
#endif

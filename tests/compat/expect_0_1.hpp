// What the programs of version 0.1 share. Like them, it is never edited.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

namespace gc = glyphcache;

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), __LINE__, #__VA_ARGS__)

inline void expect(bool holds, int line, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s\n", line, what);
    std::exit(1);
}

template <class T> T value_of(gc::Result<T> result) {
    if (!result) expect(false, 0, result.error().message());
    return *std::move(result);
}

template <class T> bool fails(const gc::Result<T>& result, gc::Errc code) {
    return !result.ok() && result.error().code() == code;
}

inline std::string font_file(const char* relative) {
    const char* const folder = std::getenv("GLYPHCACHE_FONT_DIR");
    return std::string(folder ? folder : "/usr/share/fonts") + "/" + relative;
}

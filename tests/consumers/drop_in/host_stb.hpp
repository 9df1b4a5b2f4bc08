// The host's own use of stb_truetype, with an allocator of its own that glyphcache must neither use nor undefine.
#pragma once

#include <cstdio>
#include <cstdlib>

inline int host_stb_allocations = 0;

#define STBTT_malloc(bytes, user) ((void)(user), ++host_stb_allocations, std::malloc(bytes))
#define STBTT_free(memory, user) ((void)(user), std::free(memory))

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#ifdef STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>
#endif
#include <stb_truetype.h>
#pragma GCC diagnostic pop

inline bool host_stb_draws(const char* font_path) {
    if (host_stb_allocations != 0) return false;
    static unsigned char bytes[1 << 20];
    std::FILE* file = std::fopen(font_path, "rb");
    if (!file) return false;
    const std::size_t size = std::fread(bytes, 1, sizeof bytes, file);
    std::fclose(file);

    stbtt_fontinfo font;
    if (size == 0 || !stbtt_InitFont(&font, bytes, 0)) return false;
    int width = 0;
    int height = 0;
    stbtt_FreeBitmap(stbtt_GetCodepointBitmap(&font, 0.0625F, 0.0625F, 'H', &width, &height, nullptr, nullptr),
                     nullptr);
    // DejaVu Sans has capitals of 1493 units.
    return height == 94 && host_stb_allocations > 0;
}

// The host compiles its own stb_truetype before glyphcache, and leaves its macros defined.
#define STB_RECT_PACK_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include "host_stb.hpp"

#include "../draws_word.hpp"

#if !defined(STBTT_malloc) || !defined(STB_TRUETYPE_IMPLEMENTATION) || defined(STBTT_STATIC)
#error "glyphcache changed the host's macros"
#endif

int main(int argc, char** argv) { return argc == 2 && draws_word(argv[1]) && host_stb_draws(argv[1]) ? 0 : 1; }

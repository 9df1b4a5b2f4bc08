// The host compiles its own stb_truetype after glyphcache.
#include "../draws_word.hpp"

#if defined(STBTT_malloc) || defined(STB_TRUETYPE_IMPLEMENTATION) || defined(STBTT_STATIC)
#error "glyphcache left stb_truetype's macros defined"
#endif

#define STB_TRUETYPE_IMPLEMENTATION
#include "host_stb.hpp"

int main(int argc, char** argv) { return argc == 2 && draws_word(argv[1]) && host_stb_draws(argv[1]) ? 0 : 1; }

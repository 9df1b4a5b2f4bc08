// The program that is built in each way of adopting glyphcache. Usage: consumer DejaVuSans.ttf
#include "draws_word.hpp"

#include <string_view>

#ifdef PACKAGE_VERSION
static_assert(std::string_view(PACKAGE_VERSION) == GLYPHCACHE_VERSION, "the build system read the wrong version");
#endif

// The linter reads every file with GLYPHCACHE_SEPARATE.
#if defined(EXPECTS_SEPARATE) != defined(GLYPHCACHE_SEPARATE) && !defined(__clang_analyzer__)
#error "the build system must define GLYPHCACHE_SEPARATE for the compiled library, and only for that"
#endif

int main(int argc, char** argv) { return argc == 2 && draws_word(argv[1]) ? 0 : 1; }

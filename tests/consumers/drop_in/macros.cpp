// glyphcache works after the macros that engines and window systems define.
#include "host_macros.hpp"

#include "../draws_word.hpp"

#include <glyphcache/backends/software.hpp>

int main(int argc, char** argv) { return argc == 2 && draws_word(argv[1]) ? 0 : 1; }

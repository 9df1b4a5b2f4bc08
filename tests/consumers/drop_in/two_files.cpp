// Two files that include glyphcache link together, and with a third that holds the host's own stb_truetype.
#include <glyphcache/fwd.hpp>

bool second_file_loads(glyphcache::Cache& cache, const char* font_path);
bool second_file_draws(const char* font_path);

#include "../draws_word.hpp"
#include "host_stb.hpp"

int main(int argc, char** argv) {
    glyphcache::Cache cache;
    if (argc != 2 || !second_file_loads(cache, argv[1]) || !cache.fonts().find("shared")) return 1;
    return draws_word(argv[1]) && second_file_draws(argv[1]) && host_stb_draws(argv[1]) ? 0 : 1;
}

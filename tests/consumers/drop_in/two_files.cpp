// Two files that include glyphcache link together, and with a third that holds the host's own stb_truetype.
#include <glyphcache/fwd.hpp>

bool second_file_loads(glyphcache::Cache& cache, const char* font_path);
bool second_file_draws(const char* font_path);
bool second_file_paints(glyphcache::Cache& cache, glyphcache::Batch& batch, float size);

#include "../draws_word.hpp"
#include "host_stb.hpp"
#include "paints_line.hpp"

int main(int argc, char** argv) {
    glyphcache::Cache cache;
    if (argc != 2 || !second_file_loads(cache, argv[1]) || !cache.fonts().find("shared")) return 1;

    // Each file draws what the other has cached. Each also has a form of batch to itself, so that whichever is
    // linked first, code from one file calls code from the other.
    glyphcache::Batch batch;
    glyphcache::TriangleBatch only_here;
    if (!cache.add_page(glyphcache::Page(256, 256)) || !paints_line(cache, batch, 20) ||
        !second_file_paints(cache, batch, 20) || !second_file_paints(cache, batch, 30) ||
        !paints_line(cache, only_here, 30))
        return 1;
    return draws_word(argv[1]) && second_file_draws(argv[1]) && host_stb_draws(argv[1]) ? 0 : 1;
}

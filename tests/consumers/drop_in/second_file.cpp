// Linked with two_files.cpp, and compiled both with and without GLYPHCACHE_NO_SIMD.
#include "../draws_word.hpp"
#include "paints_line.hpp"

bool second_file_loads(glyphcache::Cache& cache, const char* font_path) {
    return cache.fonts().load_file("shared", font_path).ok();
}

bool second_file_draws(const char* font_path) { return draws_word(font_path); }

bool second_file_paints(glyphcache::Cache& cache, glyphcache::Batch& batch, float size) {
    glyphcache::InstanceBatch only_here;
    return paints_line(cache, batch, size) && paints_line(cache, only_here, size);
}

// Linked with two_files.cpp.
#include "../draws_word.hpp"

bool second_file_loads(glyphcache::Cache& cache, const char* font_path) {
    return cache.fonts().load_file("shared", font_path).ok();
}

bool second_file_draws(const char* font_path) { return draws_word(font_path); }

// Under -ffast-math the compiler assumes that no number is NaN or infinite, but glyphcache must still refuse them.
#include "../draws_word.hpp"

#include <cstdlib>

int main(int argc, char** argv) {
    if (argc != 2 || !draws_word(argv[1])) return 1;
    glyphcache::Fonts fonts;
    const auto font = fonts.load_file("", argv[1]);
    if (!font || !fonts.metrics(*font, 16)) return 1;
    for (const char* size : {"nan", "inf", "-inf"}) {
        if (fonts.metrics(*font, std::strtof(size, nullptr))) {
            std::fprintf(stderr, "a size of %s was accepted\n", size);
            return 1;
        }
    }
}

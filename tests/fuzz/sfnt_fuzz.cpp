// Fuzzes the default font source, with the kerning reader, the PNG decoder and the painter behind it.
#include "support/source_exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const glyphcache::Bytes bytes(data, size);
    const glyphcache::Result<int> faces = glyphcache::count_faces(bytes);
    const test::Exercised result = test::exercise_font(bytes, faces ? *faces - 1 : 0, 12);
    if (result.broken_promise) {
        std::fprintf(stderr, "%s\n", result.broken_promise);
        std::abort();
    }
    return 0;
}

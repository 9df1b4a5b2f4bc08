// Every public name of the SDL and OpenGL back ends, as of version 0.1. Later versions must pass it as it is.
// What needs a renderer or a context is compiled and linked, but not run.
#include "expect_0_1.hpp"

#include <glyphcache/backends/opengl.hpp>

#if defined(GLYPHCACHE_HAS_SDL2)
#include <glyphcache/backends/sdl2.hpp>
#elif defined(GLYPHCACHE_HAS_SDL3)
#include <glyphcache/backends/sdl3.hpp>
#endif

template <class Backend> void draw_a_frame(Backend& backend, gc::Cache& cache) {
    backend.set_filter(gc::Filter::nearest);
    EXPECT(backend.flush(cache).complete() && backend.flush(cache, gc::FlushOptions()).complete());
    EXPECT(cache.flush([&](const gc::Upload& upload) { return backend.upload(upload); }).complete());
    EXPECT(backend.draw(gc::Batch()) && backend.draw(gc::TriangleBatch()) && backend.draw(gc::InstanceBatch()));
    EXPECT(backend.last_error().ok());
    backend.release();
}

void use_opengl(gc::OpenGlBackend& backend, gc::Cache& cache, const gc::Text& text, const float* matrix) {
    const unsigned texture = backend.texture(0);
    EXPECT(backend.adopt(0, texture, {256, 256}));
    backend.set_scale(2);
    backend.set_transform(matrix);
    gc::OpenGlBackend::TextBuffer buffer;
    EXPECT(backend.draw(text, buffer));
    backend.release(buffer);
    draw_a_frame(backend, cache);
}

template <class Sdl> void use_sdl(gc::SdlBackend<Sdl> backend, gc::Cache& cache) {
    typename gc::SdlBackend<Sdl>::Texture* const texture = backend.texture(0);
    EXPECT(backend.adopt(0, texture));
    draw_a_frame(backend, cache);
}

#if defined(GLYPHCACHE_HAS_SDL2)
void use_sdl2(gc::Sdl2Backend::Renderer* renderer, gc::Cache& cache) {
    use_sdl(gc::Sdl2Backend(renderer), cache);
    use_sdl(gc::Sdl2Backend(renderer, gc::Allocator()), cache);
}
#elif defined(GLYPHCACHE_HAS_SDL3)
void use_sdl3(gc::Sdl3Backend::Renderer* renderer, gc::Cache& cache) {
    use_sdl(gc::Sdl3Backend(renderer), cache);
    use_sdl(gc::Sdl3Backend(renderer, gc::Allocator()), cache);
}
#endif

int main() {
    gc::OpenGlBackend backend([](const char*) -> void* { return nullptr; }, gc::Allocator());
    backend.forget();
    EXPECT(backend.texture(0) == 0 && backend.last_error().ok());
}

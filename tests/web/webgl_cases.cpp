// What only a browser's WebGL does. These run beside the cases of backends/opengl_test.cpp.
#ifdef __EMSCRIPTEN__

#include "support/gl_context.hpp"
#include "support/shader_scenes.hpp"

#include <glyphcache/backends/opengl.hpp>

namespace {

using namespace test;

/// Through the browser's own loader, with no spy between.
template <class BatchType> void draw_and_compare(gc::OpenGlBackend& backend, Scene& scene) {
    draw_sampler(scene);
    BatchType batch;
    batch.append(scene.batch);
    CHECK(backend.flush(scene.cache).complete());
    must(backend.draw(batch));
    CHECK(difference(GlContext::take_screen().view(), expected_screen(scene.cache, scene.batch).view()) <= 2);
    scene.batch.clear();
    scene.cache.end_frame();
}

} // namespace

TEST_CASE("the contexts are WebGL 1 and 2") {
    for (const Api api : {Api::webgl1, Api::es3}) {
        const GlContext context(api);
        const std::string version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
        CHECK(version.find(api == Api::es3 ? "WebGL 2" : "WebGL 1") != std::string::npos);
    }
}

TEST_CASE("drawing in a lost context is harmless, and the restored one shows all without rasterising again") {
    for (const Api api : {Api::webgl1, Api::es3}) {
        GlContext context(api);
        gc::OpenGlBackend backend(emscripten_webgl_get_proc_address);
        Scene scene(gc::Page(256, 256).format(gc::PixelFormat::a8));
        draw_and_compare<gc::InstanceBatch>(backend, scene);

        // A page learns of the loss by an event, so it may draw a frame first.
        DriverContext::lose();
        scene.draw("Unseen", {}, gc::Style(scene.font, 12));
        REQUIRE_FALSE(backend.flush(scene.cache).complete());
        CHECK(std::string(backend.last_error().error().message()) == "the WebGL context is lost");
        must(backend.draw(scene.batch));

        context.lose_and_restore();
        backend.forget();
        scene.cache.reset_statistics();
        draw_and_compare<gc::InstanceBatch>(backend, scene);
        CHECK(scene.cache.statistics().rasterised == 0);
    }
}

TEST_CASE("on WebGL 1, a host's attribute whose buffer was deleted raises no error") {
    const GlContext context(Api::webgl1);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 16, reinterpret_cast<void*>(8));
    glDeleteBuffers(1, &buffer);
    gc::OpenGlBackend backend(emscripten_webgl_get_proc_address);
    Scene scene;
    draw_and_compare<gc::Batch>(backend, scene);
}

#endif

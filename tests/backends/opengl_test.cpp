// The OpenGL back end against Mesa. The cases with "ES 2" in their names also run on a context that is no more than
// that.
#include "support/field_scene.hpp"
#include "support/gl_context.hpp"

#include <glyphcache/backends/opengl.hpp>

#include <optional>

namespace {

using namespace test;

constexpr Api all_apis[] = {Api::core, Api::es3, Api::es2, Api::webgl1};

struct GlDevice final : Device {
    explicit GlDevice(Api its_api, bool as_instances = false) : api(its_api), instances(as_instances) {
        context.emplace(api);
    }

    gc::FlushReport flush(gc::Cache& cache) override { return backend.flush(cache); }
    gc::Result<void> last_error() override { return backend.last_error(); }
    void adopt(gc::ImageView texels) override { must(backend.adopt(0, make_gl_texture(texels), texels.size())); }
    void lose() override {
        context.reset();
        backend.forget();
        context.emplace(api);
    }

    gc::Image show(const gc::Batch& batch, float scale) override {
        gc::InstanceBatch compact;
        if (instances) compact.append(batch);
        spy.draws = spy.instanced_draws = 0;
        backend.set_scale(scale);
        must(instances ? backend.draw(compact) : backend.draw(batch));
        draw_calls = spy.draws;
        CHECK(spy.instanced_draws == (instances && api != Api::es2 ? draw_calls : 0));
        return GlContext::take_screen();
    }

    Api api;
    bool instances;
    gc::OpenGlBackend backend{spying_loader};
    std::optional<GlContext> context; // goes before the back end does
};

void compare_scenes(Api api, bool instances) {
    compare_all_scenes([&] { return std::make_unique<GlDevice>(api, instances); });
}

void check_screen(const gc::Image& expected) {
    CHECK(difference(GlContext::take_screen().view(), expected.view()) <= 2);
}

GLuint make_buffer(GLenum target) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, 256, nullptr, GL_STATIC_DRAW);
    return buffer;
}

GLuint make_program(bool es) {
    const GLuint program = glCreateProgram();
    for (const int stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const char* const parts[] = {es ? "#version 100\n" : "#version 330\n",
                                     stage == GL_VERTEX_SHADER ? "void main() { gl_Position = vec4(0); }"
                                                               : "void main() {}"};
        const GLuint shader = glCreateShader(static_cast<GLenum>(stage));
        glShaderSource(shader, 2, parts, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

/// Sets everything that the back end uses to something that would spoil its picture.
void disturb_state(Api api) {
    make_gl_texture(sprite_sheet({4, 4}).view());
    glActiveTexture(GL_TEXTURE3);
    make_gl_texture(sprite_sheet({4, 4}).view());
    glUseProgram(make_program(api != Api::core));
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_SRC_ALPHA, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    if (api == Api::core) glEnable(GL_PRIMITIVE_RESTART);
    if (api == Api::webgl1) spy.webgl_unpacking = {{0x9240, 1}, {0x9241, 1}};
    if (!spy.es2()) {
        GLuint name = 0;
        glGenVertexArrays(1, &name);
        glBindVertexArray(name);
        glGenSamplers(1, &name); // it asks for mipmaps, which no page has
        glBindSampler(0, name);
        make_buffer(GL_PIXEL_UNPACK_BUFFER);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 999);
        glPixelStorei(GL_UNPACK_SKIP_ROWS, 2);
        glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    }
    make_buffer(GL_ELEMENT_ARRAY_BUFFER);
    for (const GLuint index : {0U, 1U, 3U}) {
        make_buffer(GL_ARRAY_BUFFER);
        glVertexAttribPointer(index, 3, GL_SHORT, GL_TRUE, 12, reinterpret_cast<void*>(std::size_t{4} * index));
        if (index != 1) glEnableVertexAttribArray(index);
        if (api != Api::es2) glVertexAttribDivisor(index, 2);
    }
    make_buffer(GL_ARRAY_BUFFER);
}

std::vector<std::intptr_t> read_state(Api api) {
    std::vector<GLenum> names{GL_ACTIVE_TEXTURE,
                              GL_TEXTURE_BINDING_2D,
                              GL_CURRENT_PROGRAM,
                              GL_ARRAY_BUFFER_BINDING,
                              GL_ELEMENT_ARRAY_BUFFER_BINDING,
                              GL_UNPACK_ALIGNMENT,
                              GL_BLEND,
                              GL_BLEND_SRC_RGB,
                              GL_BLEND_DST_RGB,
                              GL_BLEND_SRC_ALPHA,
                              GL_BLEND_DST_ALPHA,
                              GL_BLEND_EQUATION_RGB,
                              GL_BLEND_EQUATION_ALPHA,
                              GL_DEPTH_TEST,
                              GL_CULL_FACE,
                              GL_SCISSOR_TEST,
                              GL_FRAMEBUFFER_BINDING};
    if (!spy.es2())
        names.insert(names.end(), {GL_VERTEX_ARRAY_BINDING, GL_SAMPLER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS});
    if (api == Api::core) names.push_back(GL_PRIMITIVE_RESTART);
    std::vector<GLenum> parts{GL_VERTEX_ATTRIB_ARRAY_ENABLED,    GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
                              GL_VERTEX_ATTRIB_ARRAY_SIZE,       GL_VERTEX_ATTRIB_ARRAY_TYPE,
                              GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_VERTEX_ATTRIB_ARRAY_STRIDE};
    if (api != Api::es2) parts.push_back(GL_VERTEX_ATTRIB_ARRAY_DIVISOR);

    std::vector<std::intptr_t> state;
    GLint value = 0;
    for (const int unit : {GL_TEXTURE0, GL_TEXTURE3}) {
        for (const GLenum name : names) {
            glGetIntegerv(name, &value);
            state.push_back(value);
        }
        glActiveTexture(static_cast<GLenum>(unit));
    }
    for (GLuint index = 0; index < 5; ++index) {
        for (const GLenum part : parts) {
            glGetVertexAttribiv(index, part, &value);
            state.push_back(value);
        }
        void* pointer = nullptr;
        glGetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
        state.push_back(reinterpret_cast<std::intptr_t>(pointer));
    }
    for (const auto& setting : spy.webgl_unpacking) state.push_back(setting.second);
    return state;
}

void check_host_state(Api api) {
    for (const bool instances : {false, true}) {
        GlDevice device(api, instances);
        Scene scene(gc::Page(255, 255).format(gc::PixelFormat::a8));
        disturb_state(api);
        const std::vector<std::intptr_t> before = read_state(api);
        draw_sampler(scene);
        present_and_compare(device, scene);
        CHECK(read_state(api) == before);
        device.backend.release();
        CHECK(read_state(api) == before);
    }
}

/// One sprite of a pixel for each of 40,000 places, so that a quad lost or drawn twice shows.
void check_long_run(Api api, std::size_t calls) {
    GlDevice device(api);
    const gc::Image sprites = sprite_sheet(screen_size);
    Scene scene(gc::Page(screen_size.width, screen_size.height).region({0, 150, 8, 8}));
    device.adopt(sprites.view());
    for (int i = 0; i < 40000; ++i) {
        const int row = i / screen_size.width;
        const gc::Point at{static_cast<float>(i % screen_size.width), static_cast<float>(row)};
        gc::Quad quad = sprite(0, screen_size, {at.x, at.y, at.x + 1, at.y + 1}, at);
        quad.colour.a = 128;
        scene.batch.add(quad);
    }
    CHECK(difference(device.show(scene.batch, 1).view(),
                     expected_screen(scene.cache, scene.batch, sprites.view()).view()) <= 2);
    CHECK(device.draw_calls == calls);
}

} // namespace

TEST_CASE("OpenGL 3.3 core draws what the software back end does") { compare_scenes(Api::core, false); }
TEST_CASE("OpenGL ES 3 draws what the software back end does") { compare_scenes(Api::es3, false); }
TEST_CASE("OpenGL ES 2 draws what the software back end does") { compare_scenes(Api::es2, false); }
TEST_CASE("OpenGL 3.3 core draws instances as they are") { compare_scenes(Api::core, true); }
TEST_CASE("OpenGL ES 3 draws instances as they are") { compare_scenes(Api::es3, true); }
TEST_CASE("WebGL 1 draws instances through its extension") { compare_scenes(Api::webgl1, true); }
TEST_CASE("OpenGL ES 2 draws instances as vertices") { compare_scenes(Api::es2, true); }

TEST_CASE("the host's state neither spoils the picture nor is changed") {
    for (const Api api : {Api::core, Api::es3, Api::webgl1}) check_host_state(api);
}
TEST_CASE("on ES 2 the host's vertex attributes are put back too") { check_host_state(Api::es2); }

TEST_CASE("a run of 160,000 vertices is one call with 32-bit indices") {
    for (const Api api : {Api::core, Api::es3}) check_long_run(api, 1);
}
TEST_CASE("on ES 2 a run of 160,000 vertices takes three calls") { check_long_run(Api::es2, 3); }

TEST_CASE("a retained text's vertices are sent only when its revision changes or the context is lost") {
    for (const Api api : all_apis) {
        GlDevice device(api);
        Scene scene(gc::Page(128, 128));
        gc::Text texts[] = {{"First", gc::Style(scene.font, 20).colour(gold)}, {"Second", gc::Style(scene.font, 14)}};
        gc::OpenGlBackend::TextBuffer buffers[2];
        const auto uploads_in_a_frame = [&] {
            spy.vertex_uploads = 0;
            for (int i = 0; i < 2; ++i) {
                must(texts[i].update(scene.cache, {4, 30.0F * static_cast<float>(i)}));
                CHECK(device.flush(scene.cache).complete());
                must(device.backend.draw(texts[i], buffers[i]));
                scene.batch.append(texts[i].batch());
            }
            check_screen(expected_screen(scene.cache, scene.batch));
            scene.batch.clear();
            scene.cache.end_frame();
            return spy.vertex_uploads;
        };
        CHECK(uploads_in_a_frame() == 2);
        CHECK(uploads_in_a_frame() == 0);
        texts[1].set_text("Changed");
        CHECK(uploads_in_a_frame() == 1);
        device.lose();
        CHECK(uploads_in_a_frame() == 2);

        const std::size_t objects = spy.objects();
        gc::OpenGlBackend::TextBuffer copy = buffers[0];
        device.backend.release(buffers[0]);
        device.backend.release(copy);
        CHECK(spy.objects() == objects - 1);
        CHECK(uploads_in_a_frame() == 1);
        CHECK(uploads_in_a_frame() == 0);
        CHECK(spy.objects() == objects);
    }
}

TEST_CASE("release deletes all that the back end made and nothing else, and it can then draw again") {
    for (const Api api : all_apis) {
        GlDevice device(api, true);
        Scene scene(gc::Page(64, 64).max_pages(16));
        device.adopt(sprite_sheet({64, 64}).view());
        const GLuint adopted = device.backend.texture(0);
        gc::Text text("Kept", gc::Style(scene.font, 12));
        gc::OpenGlBackend::TextBuffer buffer;
        for (int round = 0; round < 2; ++round) {
            must(text.update(scene.cache, {}));
            draw_sampler(scene);
            present_and_compare(device, scene);
            must(device.backend.draw(text, buffer));
            GlContext::take_screen();
            CHECK(spy.objects() > 5);
            device.backend.release();
            CHECK(spy.objects() == 0);
            CHECK(glIsTexture(adopted) == GL_TRUE);
        }
    }
}

TEST_CASE("text follows the viewport and the scissor, or a transform") {
    const GlContext context(Api::core);
    gc::OpenGlBackend backend(eglGetProcAddress);
    Scene scene;
    const gc::Style style(scene.font, 30);
    scene.draw("Moved", {30, 50}, style, gc::DrawOptions().clip({0, 0, 90, 160}));
    const gc::Image expected = expected_screen(scene.cache, scene.batch);
    gc::TriangleBatch at_origin;
    must(gc::draw(scene.cache, at_origin, "Moved", {0, 0}, style));
    CHECK(backend.flush(scene.cache, gc::FlushOptions().row_alignment(256)).complete());
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 90, 160);

    const float moved[] = {2 / 320.0F,       0, 0, 0, 0, -2 / 160.0F, 0, 0, 0, 0, 1, 0, -1 + 60 / 320.0F,
                           1 - 100 / 160.0F, 0, 1};
    backend.set_transform(moved);
    must(backend.draw(at_origin));
    check_screen(expected);

    backend.set_transform(nullptr);
    glViewport(30, 10, 200, 100);
    must(backend.draw(at_origin));
    check_screen(expected);
}

TEST_CASE("on a transparent framebuffer, straight and premultiplied pages both leave premultiplied pixels") {
    for (const gc::PixelFormat format : all_formats) {
        GlDevice device(Api::core);
        Scene scene(gc::Page(256, 256).format(format));
        draw_sampler(scene);
        CHECK(device.flush(scene.cache).complete());
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        const gc::Image screen = device.show(scene.batch, 1);
        gc::Image expected = blank_image(screen_size, gc::PixelFormat::rgba8_premultiplied);
        scene.cache.invalidate();
        scene.paint(expected);
        CHECK(difference(screen.view(), expected.view()) <= 2);
    }
}

TEST_CASE("OpenGL draws text in motion as the software back end does") {
    for (const Api api : {Api::core, Api::es2}) {
        GlDevice device(api);
        check_motion(device);
    }
}

TEST_CASE("OpenGL magnifies with square pixels if asked to") {
    GlDevice device(Api::core);
    device.backend.set_filter(gc::Filter::nearest);
    check_nearest_filter(device);
}

TEST_CASE("shaders that the driver refuses are reported with its log, and tried again") {
    GlDevice device(Api::core);
    Scene scene;
    draw_sampler(scene);
    spy.spoils_shaders = true;
    device.flush(scene.cache);
    const gc::Result<void> drawn = device.backend.draw(scene.batch);
    REQUIRE(outcome(drawn) == "backend_failed");
    CHECK(std::string(drawn.error().message()).find("syntax error") != std::string::npos);
    CHECK(spy.programs.empty());
    spy.spoils_shaders = false;
    present_and_compare(device, scene);
}

TEST_CASE("a context that cannot serve is refused with the cause, and no upload is lost") {
    GlDevice device(Api::core);
    Scene scene;
    draw_sampler(scene);
    const auto refusal = [&] {
        CHECK_FALSE(device.flush(scene.cache).complete());
        return std::string(device.last_error().error().message());
    };
    device.context.reset();
    CHECK(refusal() == "no OpenGL context is current");
    device.lose();
    for (const char* version : {"3.2 Mesa", "2.1", "OpenGL ES-CM 1.1", ""}) {
        spy.version = version;
        CHECK(refusal().find("OpenGL 3.3 or OpenGL ES 2 is needed") != std::string::npos);
    }
    spy.version = nullptr;
    spy.missing = "glBindSampler";
    CHECK(refusal() == "the OpenGL loader has no glBindSampler");
    spy.missing.clear();
    CHECK(outcome(device.backend.draw(scene.batch)) == "no_page");
    CHECK(outcome(device.backend.adopt(0, 12345, {1024, 1024})) == "invalid_value");
    CHECK_FALSE(device.backend.upload({1, {}, nullptr, 0, gc::PixelFormat::a8, {1 << 20, 1}, 1}));
    CHECK(outcome(device.last_error()) == "limit_exceeded");
    present_and_compare(device, scene);
}

TEST_CASE("a warm frame allocates nothing, and all memory goes back to the allocator") {
    CountingHeap heap;
    {
        const GlContext context(Api::es2);
        gc::OpenGlBackend backend([](const char* name) { return spying_loader(name); }, heap.allocator());
        Scene scene(gc::Page(256, 256).format(gc::PixelFormat::bgra8));
        gc::InstanceBatch batch;
        must(gc::draw(scene.cache, batch, "Warm", {}, gc::Style(scene.font, 20)));
        for (const bool warm : {false, true}) {
            const std::size_t before = heap.allocations;
            CHECK(backend.flush(scene.cache).complete());
            must(backend.draw(batch));
            CHECK((heap.allocations == before) == warm);
        }
    }
    CHECK(heap.bytes == 0);
}

TEST_CASE("fields are drawn as the software back end draws them, flat and in perspective, on ES 2 too") {
    for (const Api api : all_apis) {
        for (const gc::FieldKind kind : {gc::FieldKind::sdf, gc::FieldKind::mtsdf}) {
            if (api == (kind == gc::FieldKind::sdf ? Api::es3 : Api::webgl1)) continue; // as its neighbour in the list
            CAPTURE(static_cast<int>(api));
            GlDevice device(api);
            device.backend.set_filter(gc::Filter::nearest); // which a field page does not take
            FieldScene scene(field_page(kind));
            must(scene.cache.add_page(gc::Page(64, 64).format(gc::PixelFormat::a8)));
            gc::Text text("Sign 42", scene.style(40).outline(gc::Outline(2).hollow()).glow(gc::Glow(1)).opacity(0.8F));
            must(text.update(scene.cache, {4, 2}));
            scene.batch.append(text.field_batch());
            scene.draw("Small print", {4, 46}, scene.style(12).colour(gc::Colour::rgb(0xFFC040)));
            REQUIRE(device.flush(scene.cache).complete());
            scene.cache.invalidate();
            scene.backend.flush(scene.cache);
            // A GPU takes slopes from blocks of four pixels, so single pixels differ where the field bends.
            const auto check_close_to = [](const gc::Image& expected) {
                const gc::Image screen = GlContext::take_screen();
                const gc::Image blank = empty_screen();
                double error = 0;
                double change = 0;
                for (int i = 0; i < 4 * screen_size.width * screen_size.height; ++i) {
                    error += std::abs(screen.view().pixels[i] - expected.view().pixels[i]);
                    change += std::abs(blank.view().pixels[i] - expected.view().pixels[i]);
                }
                CHECK(error < 0.015 * change);
            };

            gc::Image expected = empty_screen();
            scene.backend.draw_projected(expected.view(), scene.batch, sign_matrix);
            device.backend.set_transform(sign_matrix);
            spy.draws = 0;
            must(device.backend.draw(scene.batch));
            CHECK(spy.draws == 1);
            check_close_to(expected);

            scene.batch.clear();
            scene.draw("plain", {200, 100}, gc::Style(scene.font, 20).colour({200, 90, 0, 200}));
            REQUIRE(device.flush(scene.cache).complete());
            scene.cache.invalidate();
            expected = empty_screen();
            scene.backend.flush(scene.cache);
            scene.backend.draw(expected.view(), scene.batch);
            scene.backend.draw(expected.view(), text.field_batch());
            device.backend.set_transform(nullptr);
            gc::OpenGlBackend::TextBuffer buffer;
            must(device.backend.draw(scene.batch));
            must(device.backend.draw(text, buffer));
            check_close_to(expected);
        }
    }
}

// The OpenGL back end against Mesa. The cases with "ES 2" in their names also run on a context that is no more than
// that.
#include "support/gl_context.hpp"
#include "support/shader_scenes.hpp"

#include <glyphcache/backends/opengl.hpp>

#include <optional>

namespace {

using namespace test;

GLuint make_texture_as(GLint internal, GLenum channels, gc::ImageView texels) {
    const GLuint texture = make_gl_texture(sprite_sheet({1, 1}).view());
    glTexImage2D(GL_TEXTURE_2D, 0, internal, texels.width, texels.height, 0, channels, GL_UNSIGNED_BYTE, texels.pixels);
    return texture;
}

struct GlDevice final : ShaderDevice {
    explicit GlDevice(Api its_api, bool as_instances = false) : api(its_api), instances(as_instances) {
        context.emplace(api);
        glGetIntegerv(GL_SUBPIXEL_BITS, &subpixel_bits);
    }

    gc::FlushReport flush(gc::Cache& cache) override { return backend.flush(cache); }
    gc::Result<void> last_error() override { return backend.last_error(); }
    void adopt(gc::ImageView texels) override { must(backend.adopt(0, make_gl_texture(texels), texels.size())); }
    void lose() override {
        if (context)
            context->lose_and_restore();
        else
            context.emplace(api);
        backend.forget();
    }

    void adopt_srgb(gc::ImageView texels) override {
        must(backend.adopt(0, make_texture_as(GL_SRGB8_ALPHA8, GL_RGBA, texels), texels.size()));
    }
    void use_srgb_screen() override {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               make_texture_as(GL_SRGB8_ALPHA8, GL_RGBA, empty_screen().view()), 0);
        if (api == Api::core) glEnable(GL_FRAMEBUFFER_SRGB);
        blends_in_linear_light = api != Api::core;
    }

    gc::Image show_fields(const gc::FieldBatch& batch, const float* matrix) override {
        spy.draws = 0;
        backend.set_transform(matrix);
        must(backend.draw(batch));
        draw_calls = spy.draws;
        return GlContext::take_screen();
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

void compare_fields(Api api, gc::FieldKind kind) {
    GlDevice device(api);
    device.backend.set_filter(gc::Filter::nearest); // which a field page does not take
    check_fields(device, kind);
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

constexpr GLenum desktop_switches[] = {GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_CLIP_DISTANCE7,
                                       GL_FRAMEBUFFER_SRGB};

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
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
#ifndef __EMSCRIPTEN__
    if (api == Api::core) {
        for (const GLenum name : desktop_switches) glEnable(name);
        glLogicOp(GL_XOR);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    }
#endif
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
                              GL_SAMPLE_ALPHA_TO_COVERAGE,
                              GL_FRAMEBUFFER_BINDING};
    if (!spy.es2())
        names.insert(names.end(), {GL_VERTEX_ARRAY_BINDING, GL_SAMPLER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS});
    if (api == Api::core) {
        names.insert(names.end(), std::begin(desktop_switches), std::end(desktop_switches));
        names.insert(names.end(), {GL_POLYGON_MODE, GL_CLIP_ORIGIN});
    }
    std::vector<GLenum> parts{GL_VERTEX_ATTRIB_ARRAY_ENABLED,    GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
                              GL_VERTEX_ATTRIB_ARRAY_SIZE,       GL_VERTEX_ATTRIB_ARRAY_TYPE,
                              GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_VERTEX_ATTRIB_ARRAY_STRIDE};
    if (api != Api::es2) parts.push_back(GL_VERTEX_ATTRIB_ARRAY_DIVISOR);

    std::vector<std::intptr_t> state;
    GLint value = 0;
    for (const int unit : {GL_TEXTURE0, GL_TEXTURE3}) {
        for (const GLenum name : names) {
            GLint values[2] = {}; // the polygon mode has two
            glGetIntegerv(name, values);
            state.push_back(values[0]);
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

} // namespace

TEST_CASE("OpenGL ES 3 draws what the software back end does") { compare_scenes(Api::es3, false); }
TEST_CASE("OpenGL ES 2 draws what the software back end does") { compare_scenes(Api::es2, false); }
TEST_CASE("OpenGL ES 3 draws instances as they are") { compare_scenes(Api::es3, true); }
TEST_CASE("WebGL 1 draws instances through its extension") { compare_scenes(Api::webgl1, true); }
TEST_CASE("OpenGL ES 2 draws instances as vertices") { compare_scenes(Api::es2, true); }

TEST_CASE("the host's state neither spoils the picture nor is changed") {
    for (const Api api : {widest_api, Api::es3, Api::webgl1}) check_host_state(api);
}
TEST_CASE("on ES 2 the host's vertex attributes are put back too") { check_host_state(Api::es2); }

TEST_CASE("a run of 160,000 vertices is one call with 32-bit indices") {
    for (const Api api : {widest_api, Api::es3}) {
        GlDevice device(api);
        check_long_run(device, 1);
    }
}
TEST_CASE("on ES 2 a run of 160,000 vertices takes three calls") {
    GlDevice device(Api::es2);
    check_long_run(device, 3);
}

TEST_CASE("a retained text's vertices are sent only when its revision changes or the context is lost") {
    for (const Api api : offered_apis) {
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
    for (const Api api : offered_apis) {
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
    const GlContext context(widest_api);
    gc::OpenGlBackend backend(driver_loader);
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
        GlDevice device(widest_api);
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
    for (const Api api : {widest_api, Api::es2}) {
        GlDevice device(api);
        check_motion(device);
    }
}

TEST_CASE("OpenGL magnifies with square pixels if asked to") {
    GlDevice device(widest_api);
    device.backend.set_filter(gc::Filter::nearest);
    check_nearest_filter(device);
}

TEST_CASE("shaders that the driver refuses are reported with its log, and tried again") {
    GlDevice device(widest_api);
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
    GlDevice device(widest_api);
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

TEST_CASE("fields are drawn as the software back end draws them, flat and in perspective") {
    for (const Api api : {widest_api, Api::webgl1}) compare_fields(api, gc::FieldKind::sdf);
    for (const Api api : {widest_api, Api::es3}) compare_fields(api, gc::FieldKind::mtsdf);
}
TEST_CASE("ES 2 draws fields too") {
    for (const gc::FieldKind kind : {gc::FieldKind::sdf, gc::FieldKind::mtsdf}) compare_fields(Api::es2, kind);
}

TEST_CASE("a retained text keeps the vertices of its fields too") {
    GlDevice device(widest_api);
    FieldScene scene;
    gc::Text text("Sign", scene.style(40));
    must(text.update(scene.cache, {4, 2}));
    scene.batch.append(text.field_batch());
    const gc::Image streamed = present_fields(device, scene, nullptr).first;
    gc::OpenGlBackend::TextBuffer buffer;
    must(device.backend.draw(text, buffer));
    check_screen(streamed);
}

TEST_CASE("colours come out as they were given in an sRGB framebuffer") {
    for (const Api api : {widest_api, Api::es3}) {
        GlDevice device(api);
        check_srgb(device);
    }
}

TEST_CASE("ES 3 takes an adopted mask of luminance or of red, and refuses one of four channels") {
    constexpr GLenum luminance = 0x1909;
    GlDevice device(Api::es3);
    const gc::Image blank = blank_image({256, 256}, gc::PixelFormat::a8);
    Scene scene(gc::Page(256, 256).format(gc::PixelFormat::a8));
    for (const GLuint texture :
         {make_texture_as(luminance, luminance, blank.view()), make_texture_as(GL_R8, GL_RED, blank.view())}) {
        must(device.backend.adopt(0, texture, {256, 256}));
        draw_sampler(scene);
        present_and_compare(device, scene);
    }
    check_wrong_adoption(device);
}

#ifndef __EMSCRIPTEN__

TEST_CASE("OpenGL 3.3 core draws what the software back end does") { compare_scenes(Api::core, false); }
TEST_CASE("OpenGL 3.3 core draws instances as they are") { compare_scenes(Api::core, true); }

TEST_CASE("each draw buffer keeps its own blend state") {
    for (const Api api : {Api::core, Api::es3}) {
        GlDevice device(api);
        glEnablei(GL_BLEND, 1);
        glBlendFuncSeparatei(1, GL_DST_COLOR, GL_ZERO, GL_SRC_ALPHA, GL_DST_ALPHA);
        glBlendEquationSeparatei(1, GL_MAX, GL_MIN);
        Scene scene;
        draw_sampler(scene);
        present_and_compare(device, scene);
        const auto setting = [](GLenum name, GLuint buffer) {
            GLint value = 0;
            glGetIntegeri_v(name, buffer, &value);
            return value;
        };
        CHECK(glIsEnabledi(GL_BLEND, 0) == GL_FALSE);
        CHECK(glIsEnabledi(GL_BLEND, 1) == GL_TRUE);
        CHECK(setting(GL_BLEND_SRC_RGB, 0) == GL_ONE);
        CHECK(setting(GL_BLEND_SRC_RGB, 1) == GL_DST_COLOR);
        CHECK(setting(GL_BLEND_EQUATION_ALPHA, 1) == GL_MIN);
    }
}

TEST_CASE("a program that was deleted while in use raises no error") {
    GlDevice device(Api::core);
    const GLuint program = make_program(false);
    glUseProgram(program);
    glDeleteProgram(program);
    Scene scene;
    draw_sampler(scene);
    present_and_compare(device, scene);
}

TEST_CASE("with EXT_sRGB, an sRGB framebuffer is noticed before ES 3 too") {
    GlDevice device(Api::es2);
    spy.extensions = "GL_EXT_sRGB";
    device.use_srgb_screen();
    Scene scene;
    scene.draw(U"\u2588", {}, gc::Style(scene.font, 40).colour({200, 100, 50, 255}));
    CHECK(device.flush(scene.cache).complete());
    CHECK(std::abs(device.show(scene.batch, 1).view().at(12, 24)[1] - 100) <= 1);
}

#endif

// Contexts from the browser, for support/gl_driver.hpp.
#pragma once

#include <emscripten.h>
#include <emscripten/html5.h>

namespace test {

inline constexpr Api offered_apis[] = {Api::es3, Api::es2, Api::webgl1};
inline constexpr Api widest_api = Api::es3;

inline void* driver_loader(const char* name) { return emscripten_webgl_get_proc_address(name); }

/// Current from its making, on a canvas of its own. For Api::webgl1, every extension is off until it is asked for.
class DriverContext {
public:
    explicit DriverContext(Api api) : api_(api) {
        // Emscripten remembers one version string for all contexts.
        emscripten_run_script("document.body.innerHTML = '<canvas></canvas>'; GL.stringCache = {}");
        EmscriptenWebGLContextAttributes attributes;
        emscripten_webgl_init_context_attributes(&attributes);
        attributes.majorVersion = api == Api::es3 ? 2 : 1;
        attributes.enableExtensionsByDefault = attributes.antialias = EM_FALSE;
        context_ = emscripten_webgl_create_context("canvas", &attributes);
        REQUIRE(context_ > 0);
        emscripten_webgl_make_context_current(context_);
        // A test that sets a divisor stands for a host that has switched the extension on itself.
        emscripten_run_script(R"(
            Module.loser = GLctx.getExtension("WEBGL_lose_context");
            GLctx.vertexAttribDivisor ??= (index, divisor) =>
                GLctx.getExtension("ANGLE_instanced_arrays").vertexAttribDivisorANGLE(index, divisor);
        )");
        imitate_es2();
    }
    DriverContext(const DriverContext&) = delete;
    DriverContext& operator=(const DriverContext&) = delete;
    ~DriverContext() {
        emscripten_run_script("Module.loser.loseContext()"); // a browser keeps only a few alive
        emscripten_webgl_make_context_current(0);
        emscripten_webgl_destroy_context(context_);
    }

    static void lose() {
        emscripten_run_script(R"(
            Module.isLost = false;
            GLctx.canvas.addEventListener("webglcontextlost", (event) => {
                event.preventDefault();
                Module.isLost = true;
            });
            Module.loser.loseContext();
        )");
        while (emscripten_run_script_int("Module.isLost") == 0) emscripten_sleep(1);
    }

    void lose_and_restore() {
        if (emscripten_is_webgl_context_lost(context_) == EM_FALSE) lose();
        emscripten_run_script("Module.loser.restoreContext()");
        while (emscripten_is_webgl_context_lost(context_) == EM_TRUE) emscripten_sleep(1);
        imitate_es2();
    }

private:
    /// In ES 2 itself, nothing needs switching on.
    void imitate_es2() const {
        if (api_ == Api::es2) emscripten_webgl_enable_extension(context_, "OES_standard_derivatives");
    }

    Api api_;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_ = 0;
};

} // namespace test

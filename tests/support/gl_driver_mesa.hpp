// Headless contexts from Mesa, for gl_driver.hpp.
#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace test {

inline constexpr Api offered_apis[] = {Api::core, Api::es3, Api::es2, Api::webgl1};
/// For a case that any API will serve.
inline constexpr Api widest_api = Api::core;

inline void* driver_loader(const char* name) { return reinterpret_cast<void*>(eglGetProcAddress(name)); }

/// Current from its making, with no framebuffer.
class DriverContext {
public:
    explicit DriverContext(Api api) : api_(api) { open(); }
    DriverContext(const DriverContext&) = delete;
    DriverContext& operator=(const DriverContext&) = delete;
    ~DriverContext() { close(); }

    void lose_and_restore() {
        close();
        open();
    }

private:
    void open() {
        REQUIRE(eglInitialize(display_, nullptr, nullptr));
        REQUIRE(eglBindAPI(api_ == Api::core ? EGL_OPENGL_API : EGL_OPENGL_ES_API));
        const EGLint core[] = {
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, api_ == Api::es2 ? 2 : 3, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, api_ == Api::core ? core : es);
        REQUIRE(context_ != EGL_NO_CONTEXT);
        REQUIRE(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_));
    }
    void close() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    Api api_;
    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    EGLContext context_ = EGL_NO_CONTEXT;
};

} // namespace test

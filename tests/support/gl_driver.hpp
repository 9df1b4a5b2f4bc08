// Where the OpenGL tests get a context: from Mesa with no display, or from the browser.
#pragma once

#include <doctest/doctest.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

namespace test {
/// Mesa gives ES 3 to whoever asks for ES 2, so for the last two the loader claims less, and holds the caller to it.
/// In a browser, `es3` is WebGL 2, and the last two are WebGL 1.
enum class Api { core, es3, es2, webgl1 };
} // namespace test

#ifdef __EMSCRIPTEN__
#include "web/gl_driver_webgl.hpp"
#else
#include "gl_driver_mesa.hpp"
#endif

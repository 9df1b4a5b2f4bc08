// tools/generate_spirv.py compiles this into spirv.hpp, and fills each #include from a string in ../common/.
layout(push_constant) uniform Constants {
    mat4 transform;
};

layout(location = 0) in vec4 a0;
layout(location = 1) in vec4 a1;
layout(location = 2) in vec4 a2;
#ifndef BOX
layout(location = 3) in vec4 a3;
layout(location = 4) in vec4 a4;
layout(location = 5) in vec4 a5;
layout(location = 6) in vec4 a6;
layout(location = 7) in vec4 a7;
#endif
layout(location = 0) out vec2 at;
layout(location = 1) out vec4 tint;
#ifdef FIELDS
layout(location = 8) in vec4 a8;
layout(location = 2) flat out vec4 field;
#endif

void main() {
    float index = float(gl_VertexIndex);
#include <corner_source>
    at = corner.zw;
    tint = colour;
#ifdef FIELDS
    field = a8;
#endif
    gl_Position = transform * vec4(corner.xy, 0.0, 1.0);
}

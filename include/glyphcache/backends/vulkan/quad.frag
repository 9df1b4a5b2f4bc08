// tools/generate_spirv.py compiles this into spirv.hpp, and fills each #include from a string in ../common/.
layout(push_constant) uniform Constants {
    layout(offset = 64) vec4 kind;
    vec2 page_size;
};
layout(set = 0, binding = 0) uniform sampler2D page;
#define SAMPLE(uv) textureLod(page, uv, 0.0)

layout(location = 0) in vec2 at;
layout(location = 1) in vec4 tint;
#ifdef FIELDS
layout(location = 2) flat in vec4 field;
#endif
layout(location = 0) out vec4 pixel;

void main() {
#ifdef FIELDS
    vec2 dx = dFdx(at);
    vec2 dy = dFdy(at);
#endif
#include <shading_source>
    pixel = result;
}

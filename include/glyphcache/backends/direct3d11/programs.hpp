// The shaders for each form of quad, which D3DCompile makes when they are first needed.
#pragma once

#include "../common/array.hpp"
#include "../common/quad_stream.hpp"
#include "com.hpp"

#include <d3dcompiler.h>

#ifdef _MSC_VER
#pragma comment(lib, "d3dcompiler")
#endif

namespace glyphcache {
inline namespace v0 {
namespace d3d_detail {

struct Constants {
    backend_detail::RunConstants run;
    Point half_viewport;
};
static_assert(sizeof(Constants) % 16 == 0, "a constant buffer holds whole registers");

// Wine's compiler has no ddx or ddy, so the change in `at` from one pixel to the next is worked out from the quad's
// diagonals and the transform. That is exact, since UVs are linear across a quad.
inline constexpr char hlsl_start[] = R"(
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define mix lerp
#define step(edge, x) (1.0 * ((x) >= (edge)))
#define SAMPLE(uv) page.Sample(page_sampler, uv)

cbuffer Constants : register(b0) {
    float4 x_axis;
    float4 y_axis;
    float4 z_axis;
    float4 origin;
    float4 kind;
    float2 page_size;
    float2 half_viewport;
};
Texture2D page : register(t0);
SamplerState page_sampler : register(s0);

struct Varyings {
    float4 position : SV_Position;
    float4 tint : COLOR0;
    float2 at : TEXCOORD0;
#ifdef FIELDS
    float4 field : TEXCOORD1;
    float4 clipped : TEXCOORD2;
    float4 diagonal_a : TEXCOORD3;
    float4 diagonal_b : TEXCOORD4;
#endif
};

Varyings vertex_main(float4 a0 : A0, float4 a1 : A1, float4 a2 : A2,
#ifndef BOX
                     float4 a3 : A3, float4 a4 : A4, float4 a5 : A5, float4 a6 : A6, float4 a7 : A7,
#endif
#ifdef FIELDS
                     float4 a8 : A8,
#endif
                     uint id : SV_VertexID) {
    float index = (float)id;
)";
inline constexpr char hlsl_middle[] = R"(
    Varyings o;
    o.position = x_axis * corner.x + y_axis * corner.y + origin;
    o.tint = colour;
    o.at = corner.zw;
#ifdef FIELDS
    o.field = a8;
    o.clipped = o.position;
    o.diagonal_a = a2 - a0;
    o.diagonal_b = a3 - a1;
#endif
    return o;
}

float4 pixel_main(Varyings v) : SV_Target {
    float2 at = v.at;
    float4 tint = v.tint;
#ifdef FIELDS
    float4 field = v.field;
    float4 clip_a = x_axis * v.diagonal_a.x + y_axis * v.diagonal_a.y;
    float4 clip_b = x_axis * v.diagonal_b.x + y_axis * v.diagonal_b.y;
    float2 here = v.clipped.xy / v.clipped.w;
    float2 pixels_a = (clip_a.xy - here * clip_a.w) * half_viewport / v.clipped.w;
    float2 pixels_b = (clip_b.xy - here * clip_b.w) * half_viewport / v.clipped.w;
    float area = max(abs(pixels_a.x * pixels_b.y - pixels_a.y * pixels_b.x), 0.000001);
    float2 dx = (v.diagonal_a.zw * pixels_b.y - v.diagonal_b.zw * pixels_a.y) / area;
    float2 dy = (v.diagonal_b.zw * pixels_a.x - v.diagonal_a.zw * pixels_b.x) / area;
#endif
)";
inline constexpr char hlsl_end[] = "return result;\n}\n";

struct Program {
    Com<ID3D11VertexShader> vertex;
    Com<ID3D11PixelShader> pixel;
    Com<ID3D11InputLayout> input;
};

inline Result<Com<ID3DBlob>> compile(backend_detail::QuadForm form, const char* entry, const char* profile,
                                     const Allocator& allocator) {
    const char* const variants[] = {"", "#define FIELDS\n", "#define BOX\n"};
    backend_detail::Array<char> text(allocator);
    for (const char* part : {variants[static_cast<int>(form)], hlsl_start, backend_detail::corner_source, hlsl_middle,
                             backend_detail::shading_source, hlsl_end}) {
        const std::size_t start = text.size();
        std::memcpy(text.grow(start + std::strlen(part)) + start, part, std::strlen(part));
    }
    Com<ID3DBlob> code;
    Com<ID3DBlob> log;
    const HRESULT result = D3DCompile(text.begin(), text.size(), "glyphcache", nullptr, nullptr, entry, profile, 0, 0,
                                      code.out(), log.out());
    if (result < 0 && log) {
        return Error(Errc::backend_failed, "D3DCompile refused the shaders: %.*s",
                     static_cast<int>(log->GetBufferSize()), static_cast<const char*>(log->GetBufferPointer()));
    }
    GLYPHCACHE_TRY(succeeded(result, "compile the shaders"));
    return code;
}

inline Result<void> make_input(ID3D11Device& device, const backend_detail::QuadLayout& layout, ID3DBlob& shader,
                               Com<ID3D11InputLayout>& made) {
    constexpr DXGI_FORMAT formats[] = {DXGI_FORMAT_R32G32B32A32_FLOAT, DXGI_FORMAT_R8G8B8A8_UNORM,
                                       DXGI_FORMAT_R16G16B16A16_UNORM};
    D3D11_INPUT_ELEMENT_DESC elements[backend_detail::QuadLayout::most_attributes] = {};
    for (UINT i = 0; i < layout.count; ++i) {
        elements[i].SemanticName = "A";
        elements[i].SemanticIndex = i;
        elements[i].Format = formats[static_cast<int>(layout.attributes[i].type)];
        elements[i].AlignedByteOffset = layout.attributes[i].offset;
        elements[i].InputSlotClass = D3D11_INPUT_PER_INSTANCE_DATA;
        elements[i].InstanceDataStepRate = 1;
    }
    return succeeded(
        device.CreateInputLayout(elements, layout.count, shader.GetBufferPointer(), shader.GetBufferSize(), made.out()),
        "make an input layout");
}

GLYPHCACHE_COLD inline Result<Program> make_program(ID3D11Device& device, backend_detail::QuadForm form,
                                                    const Allocator& allocator) {
    const Result<Com<ID3DBlob>> vertex = compile(form, "vertex_main", "vs_4_0", allocator);
    GLYPHCACHE_TRY(vertex);
    const Result<Com<ID3DBlob>> pixel = compile(form, "pixel_main", "ps_4_0", allocator);
    GLYPHCACHE_TRY(pixel);
    Program made;
    GLYPHCACHE_TRY(succeeded(device.CreateVertexShader((*vertex)->GetBufferPointer(), (*vertex)->GetBufferSize(),
                                                       nullptr, made.vertex.out()),
                             "make a vertex shader"));
    GLYPHCACHE_TRY(succeeded(
        device.CreatePixelShader((*pixel)->GetBufferPointer(), (*pixel)->GetBufferSize(), nullptr, made.pixel.out()),
        "make a pixel shader"));
    GLYPHCACHE_TRY(make_input(device, backend_detail::QuadLayout(form), *vertex->get(), made.input));
    return made;
}

} // namespace d3d_detail
} // namespace v0
} // namespace glyphcache

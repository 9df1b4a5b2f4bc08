// The buffers and state objects with which quads are drawn.
#pragma once

#include "programs.hpp"
#include "state.hpp"
#include "textures.hpp"

namespace glyphcache {
inline namespace v0 {
namespace d3d_detail {

inline Result<void> make_buffer(ID3D11Device& device, UINT size, UINT use, Com<ID3D11Buffer>& made) {
    const D3D11_BUFFER_DESC whole{size, D3D11_USAGE_DYNAMIC, use, D3D11_CPU_ACCESS_WRITE, 0, 0};
    return succeeded(device.CreateBuffer(&whole, nullptr, made.out()), "make a buffer");
}

/// Writing at offset 0 discards what the buffer held.
inline Result<void> write(ID3D11DeviceContext& context, ID3D11Buffer* buffer, UINT offset, const void* bytes,
                          std::size_t size) {
    D3D11_MAPPED_SUBRESOURCE mapped{};
    const D3D11_MAP way = offset == 0 ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE_NO_OVERWRITE;
    GLYPHCACHE_TRY(succeeded(context.Map(buffer, 0, way, 0, &mapped), "map a buffer"));
    std::memcpy(static_cast<std::uint8_t*>(mapped.pData) + offset, bytes, size);
    context.Unmap(buffer, 0);
    return {};
}

/// Makes each object when it is first needed.
class Pipeline {
public:
    /// Sends the quads, and binds all but what changes from run to run.
    Result<void> begin(ID3D11Device& device, ID3D11DeviceContext& context, const HostState& host,
                       const backend_detail::QuadStream& quads, const Allocator& allocator) {
        Program& program = programs_[static_cast<int>(quads.form())];
        if (!program.input) {
            const Result<Program> made = make_program(device, quads.form(), allocator);
            GLYPHCACHE_TRY(made);
            program = *made;
        }
        if (!constants_) GLYPHCACHE_TRY(make_buffer(device, sizeof(Constants), D3D11_BIND_CONSTANT_BUFFER, constants_));
        GLYPHCACHE_TRY(make_samplers(device));
        GLYPHCACHE_TRY(follow(device, host));
        GLYPHCACHE_TRY(stream(device, context, quads));

        context.IASetInputLayout(program.input.get());
        context.IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
        context.VSSetShader(program.vertex.get(), nullptr, 0);
        context.PSSetShader(program.pixel.get(), nullptr, 0);
        context.VSSetConstantBuffers(0, 1, constants_.list());
        context.PSSetConstantBuffers(0, 1, constants_.list());
        context.RSSetState(rasteriser_.get());
        context.OMSetBlendState(blend_.get(), nullptr, host.sample_mask);
        context.OMSetDepthStencilState(depth_stencil_.get(), host.stencil_reference);
        return {};
    }

    Result<void> draw(ID3D11DeviceContext& context, const Run& run, const Texture& texture, Filter filter,
                      const Constants& constants) const {
        GLYPHCACHE_TRY(write(context, constants_.get(), 0, &constants, sizeof constants));
        context.PSSetShaderResources(0, 1, texture.view.list());
        context.PSSetSamplers(0, 1, samplers_[static_cast<int>(filter)].list());
        context.DrawInstanced(4, static_cast<UINT>(run.count), 0, static_cast<UINT>(run.first));
        return {};
    }

private:
    static constexpr UINT first_bytes = 64 << 10;
    static constexpr UINT most_bytes = 1 << 30;

    Result<void> make_samplers(ID3D11Device& device) {
        for (const Filter filter : {Filter::linear, Filter::nearest}) {
            Com<ID3D11SamplerState>& sampler = samplers_[static_cast<int>(filter)];
            if (sampler) continue;
            D3D11_SAMPLER_DESC first_level{};
            first_level.Filter =
                filter == Filter::linear ? D3D11_FILTER_MIN_MAG_LINEAR_MIP_POINT : D3D11_FILTER_MIN_MAG_MIP_POINT;
            first_level.AddressU = first_level.AddressV = first_level.AddressW = D3D11_TEXTURE_ADDRESS_CLAMP;
            first_level.ComparisonFunc = D3D11_COMPARISON_NEVER;
            GLYPHCACHE_TRY(succeeded(device.CreateSamplerState(&first_level, sampler.out()), "make a sampler"));
        }
        return {};
    }

    /// Our states take their scissor test, colour mask and stencil test from the host's. Direct3D gives back the same
    /// object for the same description while that is held, so the old one is let go only afterwards.
    Result<void> follow(ID3D11Device& device, const HostState& host) {
        D3D11_RASTERIZER_DESC theirs{};
        if (host.rasteriser) host.rasteriser->GetDesc(&theirs);
        D3D11_RASTERIZER_DESC filled{};
        filled.FillMode = D3D11_FILL_SOLID;
        filled.CullMode = D3D11_CULL_NONE;
        filled.DepthClipEnable = TRUE;
        filled.ScissorEnable = theirs.ScissorEnable;
        filled.MultisampleEnable = theirs.MultisampleEnable;
        const auto held_rasteriser = rasteriser_;
        GLYPHCACHE_TRY(succeeded(device.CreateRasterizerState(&filled, rasteriser_.out()), "make a rasteriser state"));

        D3D11_BLEND_DESC over{};
        over.RenderTarget[0].RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL;
        if (host.blend) host.blend->GetDesc(&over);
        over.AlphaToCoverageEnable = over.IndependentBlendEnable = FALSE;
        D3D11_RENDER_TARGET_BLEND_DESC& first = over.RenderTarget[0];
        first.BlendEnable = TRUE;
        first.SrcBlend = first.SrcBlendAlpha = D3D11_BLEND_ONE;
        first.DestBlend = first.DestBlendAlpha = D3D11_BLEND_INV_SRC_ALPHA;
        first.BlendOp = first.BlendOpAlpha = D3D11_BLEND_OP_ADD;
        const auto held_blend = blend_;
        GLYPHCACHE_TRY(succeeded(device.CreateBlendState(&over, blend_.out()), "make a blend state"));

        D3D11_DEPTH_STENCIL_DESC tests{};
        if (host.depth_stencil) host.depth_stencil->GetDesc(&tests);
        tests.DepthEnable = FALSE;
        tests.DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ZERO;
        tests.DepthFunc = D3D11_COMPARISON_ALWAYS;
        if (!tests.StencilEnable) {
            tests.FrontFace = {D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP,
                               D3D11_COMPARISON_ALWAYS};
        }
        tests.BackFace = tests.FrontFace; // mirrored text is still text
        const auto held_tests = depth_stencil_;
        return succeeded(device.CreateDepthStencilState(&tests, depth_stencil_.out()), "make a stencil state");
    }

    /// Batches follow each other in the buffer until it is full. A command list must begin by discarding, and we
    /// cannot see where one begins, so on a deferred context every batch does.
    Result<void> stream(ID3D11Device& device, ID3D11DeviceContext& context, const backend_detail::QuadStream& quads) {
        if (quads.bytes().size() > most_bytes) {
            return Error(Errc::limit_exceeded, "a batch's quads take more than %u bytes, which is the most in one draw",
                         most_bytes);
        }
        const auto size = static_cast<UINT>(quads.bytes().size());
        if (!vertices_ || size > capacity_) {
            for (capacity_ = first_bytes; capacity_ < size;) capacity_ *= 2;
            used_ = 0;
            GLYPHCACHE_TRY(make_buffer(device, capacity_, D3D11_BIND_VERTEX_BUFFER, vertices_));
        }
        const UINT offset = size > capacity_ - used_ || is_deferred(context) ? 0 : used_;
        GLYPHCACHE_TRY(write(context, vertices_.get(), offset, quads.bytes().data(), size));
        used_ = offset + size;
        const UINT stride = backend_detail::QuadLayout(quads.form()).stride;
        context.IASetVertexBuffers(0, 1, vertices_.list(), &stride, &offset);
        return {};
    }

    Program programs_[backend_detail::quad_forms];
    Com<ID3D11SamplerState> samplers_[2];
    Com<ID3D11RasterizerState> rasteriser_;
    Com<ID3D11BlendState> blend_;
    Com<ID3D11DepthStencilState> depth_stencil_;
    Com<ID3D11Buffer> constants_;
    Com<ID3D11Buffer> vertices_;
    UINT capacity_ = 0;
    UINT used_ = 0;
};

} // namespace d3d_detail
} // namespace v0
} // namespace glyphcache

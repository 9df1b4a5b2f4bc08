// Keeps the state that drawing changes, and puts the host's back.
#pragma once

#include "com.hpp"

namespace glyphcache {
inline namespace v0 {
namespace d3d_detail {

/// One stage's shader, with its class instances.
template <class Shader> class StageState {
public:
    using Getter = void (STDMETHODCALLTYPE ID3D11DeviceContext::*)(Shader**, ID3D11ClassInstance**, UINT*);
    using Setter = void (STDMETHODCALLTYPE ID3D11DeviceContext::*)(Shader*, ID3D11ClassInstance* const*, UINT);

    /// Leaves the stage with no shader.
    StageState(ID3D11DeviceContext& context, Getter get, Setter set) : context_(context), set_(set) {
        (context.*get)(shader_.out(), instances_, &count_);
        if (shader_) (context.*set)(nullptr, nullptr, 0);
    }
    StageState(const StageState&) = delete;
    StageState& operator=(const StageState&) = delete;
    ~StageState() {
        (context_.*set_)(shader_.get(), count_ != 0 ? instances_ : nullptr, count_);
        for (UINT i = 0; i < count_; ++i) {
            if (instances_[i]) instances_[i]->Release();
        }
    }

private:
    ID3D11DeviceContext& context_;
    Setter set_;
    Com<Shader> shader_;
    ID3D11ClassInstance* instances_[D3D11_SHADER_MAX_INTERFACES] = {};
    UINT count_ = D3D11_SHADER_MAX_INTERFACES;
};

/// A constant buffer, of which Direct3D 11.1 can bind a part.
struct BoundConstants {
    static constexpr UINT all = D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT;

    [[nodiscard]] bool is_part() const { return buffer && (first != 0 || count != all); }

    Com<ID3D11Buffer> buffer;
    UINT first = 0;
    UINT count = all;
};

class HostState {
public:
    explicit HostState(ID3D11DeviceContext& context) : context_(context) {
        context.IAGetInputLayout(input_.out());
        context.IAGetPrimitiveTopology(&topology_);
        context.IAGetVertexBuffers(0, 1, vertices_.out(), &stride_, &offset_);
        if (newer_) {
            newer_->VSGetConstantBuffers1(0, 1, of_vertex_.buffer.out(), &of_vertex_.first, &of_vertex_.count);
            newer_->PSGetConstantBuffers1(0, 1, of_pixel_.buffer.out(), &of_pixel_.first, &of_pixel_.count);
        } else {
            context.VSGetConstantBuffers(0, 1, of_vertex_.buffer.out());
            context.PSGetConstantBuffers(0, 1, of_pixel_.buffer.out());
        }
        context.PSGetShaderResources(0, 1, view_.out());
        context.PSGetSamplers(0, 1, sampler_.out());
        context.RSGetState(rasteriser.out());
        context.OMGetBlendState(blend.out(), blend_factor_, &sample_mask);
        context.OMGetDepthStencilState(depth_stencil.out(), &stencil_reference);
    }
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;
    ~HostState() {
        context_.IASetInputLayout(input_.get());
        context_.IASetPrimitiveTopology(topology_);
        context_.IASetVertexBuffers(0, 1, vertices_.list(), &stride_, &offset_);
        if (of_vertex_.is_part())
            newer_->VSSetConstantBuffers1(0, 1, of_vertex_.buffer.list(), &of_vertex_.first, &of_vertex_.count);
        else
            context_.VSSetConstantBuffers(0, 1, of_vertex_.buffer.list());
        if (of_pixel_.is_part())
            newer_->PSSetConstantBuffers1(0, 1, of_pixel_.buffer.list(), &of_pixel_.first, &of_pixel_.count);
        else
            context_.PSSetConstantBuffers(0, 1, of_pixel_.buffer.list());
        context_.PSSetShaderResources(0, 1, view_.list());
        context_.PSSetSamplers(0, 1, sampler_.list());
        context_.RSSetState(rasteriser.get());
        context_.OMSetBlendState(blend.get(), blend_factor_, sample_mask);
        context_.OMSetDepthStencilState(depth_stencil.get(), stencil_reference);
    }

    // Null stands for Direct3D's default.
    Com<ID3D11RasterizerState> rasteriser;
    Com<ID3D11BlendState> blend;
    Com<ID3D11DepthStencilState> depth_stencil;
    UINT sample_mask = 0;
    UINT stencil_reference = 0;

private:
    using Context = ID3D11DeviceContext;

    Context& context_;
    Com<ID3D11DeviceContext1> newer_ = Com<ID3D11DeviceContext1>::from(context_);
    StageState<ID3D11VertexShader> vertex_{context_, &Context::VSGetShader, &Context::VSSetShader};
    StageState<ID3D11HullShader> hull_{context_, &Context::HSGetShader, &Context::HSSetShader};
    StageState<ID3D11DomainShader> domain_{context_, &Context::DSGetShader, &Context::DSSetShader};
    StageState<ID3D11GeometryShader> geometry_{context_, &Context::GSGetShader, &Context::GSSetShader};
    StageState<ID3D11PixelShader> pixel_{context_, &Context::PSGetShader, &Context::PSSetShader};
    Com<ID3D11InputLayout> input_;
    D3D11_PRIMITIVE_TOPOLOGY topology_{};
    Com<ID3D11Buffer> vertices_;
    UINT stride_ = 0;
    UINT offset_ = 0;
    BoundConstants of_vertex_;
    BoundConstants of_pixel_;
    Com<ID3D11ShaderResourceView> view_;
    Com<ID3D11SamplerState> sampler_;
    float blend_factor_[4] = {};
};

} // namespace d3d_detail
} // namespace v0
} // namespace glyphcache

// What an engine has already: a Direct3D 11 device, and ways to make, bind and read a texture.
#pragma once

#include "or_throw.hpp"

#include <d3d11.h>
#include <wrl/client.h>

#include <string>

using Microsoft::WRL::ComPtr;

inline void or_throw(HRESULT result) {
    if (FAILED(result)) throw std::runtime_error("Direct3D failed with HRESULT " + std::to_string(result));
}

struct D3dGpu {
    /// By default it takes the highest feature level that there is.
    explicit D3dGpu(const D3D_FEATURE_LEVEL* level = nullptr) {
        const auto open = [&](D3D_DRIVER_TYPE driver) {
            return D3D11CreateDevice(nullptr, driver, nullptr, 0, level, level ? 1 : 0, D3D11_SDK_VERSION, &device,
                                     nullptr, &context);
        };
        if (FAILED(open(D3D_DRIVER_TYPE_HARDWARE))) or_throw(open(D3D_DRIVER_TYPE_WARP));
    }

    /// With no `use`, it is for the CPU to read. `texels` have four bytes each.
    ComPtr<ID3D11Texture2D> make_texture(gc::Size size, DXGI_FORMAT format, UINT use,
                                         const void* texels = nullptr) const {
        D3D11_TEXTURE2D_DESC whole{UINT(size.width), UINT(size.height), 1, 1, format, {1, 0}, {}, use, 0, 0};
        if (use == 0) {
            whole.Usage = D3D11_USAGE_STAGING;
            whole.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
        }
        const D3D11_SUBRESOURCE_DATA content{texels, 4 * whole.Width, 0};
        ComPtr<ID3D11Texture2D> made;
        or_throw(device->CreateTexture2D(&whole, texels ? &content : nullptr, &made));
        return made;
    }

    /// Makes all of a texture the render target of a context, and clears it.
    void begin(ID3D11DeviceContext* in, ID3D11Texture2D* screen, gc::Colour ground) const {
        ComPtr<ID3D11RenderTargetView> target;
        or_throw(device->CreateRenderTargetView(screen, nullptr, &target));
        const float clear[] = {ground.r / 255.0F, ground.g / 255.0F, ground.b / 255.0F, ground.a / 255.0F};
        in->ClearRenderTargetView(target.Get(), clear);
        in->OMSetRenderTargets(1, target.GetAddressOf(), nullptr);
        D3D11_TEXTURE2D_DESC whole{};
        screen->GetDesc(&whole);
        const D3D11_VIEWPORT view{0, 0, float(whole.Width), float(whole.Height), 0, 1};
        in->RSSetViewports(1, &view);
    }

    /// Of an RGBA texture.
    gc::Image read(ID3D11Texture2D* texture) const {
        D3D11_TEXTURE2D_DESC whole{};
        texture->GetDesc(&whole);
        const gc::Size size{int(whole.Width), int(whole.Height)};
        const ComPtr<ID3D11Texture2D> copy = make_texture(size, whole.Format, 0);
        context->CopyResource(copy.Get(), texture);
        D3D11_MAPPED_SUBRESOURCE mapped{};
        or_throw(context->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped));
        gc::Image image;
        const gc::Result<void> copied = image.assign({static_cast<const std::uint8_t*>(mapped.pData), size.width,
                                                      size.height, mapped.RowPitch, gc::PixelFormat::rgba8});
        context->Unmap(copy.Get(), 0);
        or_throw(copied);
        return image;
    }

    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> context;
};

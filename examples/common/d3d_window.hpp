// A window of a fixed size with a Direct3D 11 swap chain.
#pragma once

#include "d3d_gpu.hpp"
#include "picture.hpp"

class D3dWindow : public D3dGpu {
public:
    D3dWindow(const wchar_t* title, gc::Size size) {
        WNDCLASSW kind{};
        kind.lpfnWndProc = handle;
        kind.hCursor = LoadCursor(nullptr, IDC_ARROW);
        kind.lpszClassName = title;
        RegisterClassW(&kind);
        const DWORD style = WS_CAPTION | WS_SYSMENU | WS_VISIBLE;
        RECT outer{0, 0, size.width, size.height};
        AdjustWindowRect(&outer, style, FALSE);

        DXGI_SWAP_CHAIN_DESC chain{};
        chain.OutputWindow = CreateWindowExW(0, title, title, style, CW_USEDEFAULT, SW_SHOW, outer.right - outer.left,
                                             outer.bottom - outer.top, nullptr, nullptr, nullptr, nullptr);
        if (!chain.OutputWindow) throw std::runtime_error("cannot open a window");
        chain.BufferDesc = {UINT(size.width), UINT(size.height), {}, DXGI_FORMAT_R8G8B8A8_UNORM, {}, {}};
        chain.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
        chain.BufferCount = chain.SampleDesc.Count = 1;
        chain.Windowed = TRUE;
        or_throw(factory()->CreateSwapChain(device.Get(), &chain, &chain_));
        or_throw(chain_->GetBuffer(0, IID_PPV_ARGS(&screen_)));
    }

    /// False once the window has been closed.
    bool begin_frame() {
        for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE); DispatchMessageW(&message)) {
            if (message.message == WM_QUIT) return false;
        }
        begin(context.Get(), screen_.Get(), gc::Colour::rgb(0x181C28));
        return true;
    }
    void show() { or_throw(chain_->Present(1, 0)); }
    void save(const char* path) { save_png(path, read(screen_.Get()).view()); }

private:
    static LRESULT CALLBACK handle(HWND window, UINT message, WPARAM first, LPARAM second) {
        if (message == WM_DESTROY) PostQuitMessage(0);
        return DefWindowProcW(window, message, first, second);
    }

    ComPtr<IDXGIFactory> factory() const {
        ComPtr<IDXGIDevice> as_dxgi;
        ComPtr<IDXGIAdapter> adapter;
        ComPtr<IDXGIFactory> found;
        or_throw(device.As(&as_dxgi));
        or_throw(as_dxgi->GetAdapter(&adapter));
        or_throw(adapter->GetParent(IID_PPV_ARGS(&found)));
        return found;
    }

    ComPtr<IDXGISwapChain> chain_;
    ComPtr<ID3D11Texture2D> screen_;
};

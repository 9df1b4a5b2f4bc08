// A page's texture, and the copy that fills it.
#pragma once

#include "../common/texels.hpp"
#include "com.hpp"

namespace glyphcache {
inline namespace v0 {
namespace d3d_detail {

inline bool is_srgb(DXGI_FORMAT format) {
    return format == DXGI_FORMAT_R8G8B8A8_UNORM_SRGB || format == DXGI_FORMAT_B8G8R8A8_UNORM_SRGB ||
           format == DXGI_FORMAT_B8G8R8X8_UNORM_SRGB;
}

inline Result<backend_detail::TexelLayout> layout_of(DXGI_FORMAT format) {
    const bool is_bgra = format == DXGI_FORMAT_B8G8R8A8_UNORM || format == DXGI_FORMAT_B8G8R8A8_UNORM_SRGB;
    const bool is_rgba = format == DXGI_FORMAT_R8G8B8A8_UNORM || format == DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;
    if (is_bgra || is_rgba || format == DXGI_FORMAT_R8_UNORM)
        return backend_detail::TexelLayout{!is_bgra && !is_rgba, is_bgra, is_srgb(format)};
    return Error(Errc::unsupported_format,
                 "DXGI_FORMAT %d is not R8_UNORM, nor R8G8B8A8 or B8G8R8A8 as UNORM or UNORM_SRGB",
                 static_cast<int>(format));
}

struct Texture {
    Com<ID3D11ShaderResourceView> view;
    Com<ID3D11Texture2D> texels;
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN; ///< of the view
    backend_detail::TexelLayout layout;
    Size size;
    Filter filter = Filter::linear;

    bool operator!=(const Texture& other) const { return view.get() != other.view.get(); }
};

/// Checks that uploads can go to what a view shows.
inline Result<Texture> wrap_texture(ID3D11Device& device, ID3D11ShaderResourceView& view, Filter filter) {
    Com<ID3D11Device> owner;
    view.GetDevice(owner.out());
    if (owner.get() != &device) return Error(Errc::invalid_value, "the texture to adopt belongs to another device");
    D3D11_SHADER_RESOURCE_VIEW_DESC shown{};
    view.GetDesc(&shown);
    if (shown.ViewDimension != D3D11_SRV_DIMENSION_TEXTURE2D || shown.Texture2D.MostDetailedMip != 0)
        return Error(Errc::invalid_value, "the view to adopt must show a plain 2D texture, from its first level");
    const Result<backend_detail::TexelLayout> layout = layout_of(shown.Format);
    GLYPHCACHE_TRY(layout);

    Com<ID3D11Resource> resource;
    view.GetResource(resource.out());
    const auto texels = Com<ID3D11Texture2D>::from(*resource.get());
    D3D11_TEXTURE2D_DESC whole{};
    texels->GetDesc(&whole);
    if (whole.Usage != D3D11_USAGE_DEFAULT)
        return Error(Errc::invalid_value, "the texture to adopt must have D3D11_USAGE_DEFAULT, to take uploads");
    const Size size{static_cast<int>(whole.Width), static_cast<int>(whole.Height)};
    return Texture{Com<ID3D11ShaderResourceView>::from(view), texels, shown.Format, *layout, size, filter};
}

inline Result<void> make_texels(ID3D11Device& device, Size size, DXGI_FORMAT format,
                                const D3D11_SUBRESOURCE_DATA* content, Com<ID3D11Texture2D>& made) {
    D3D11_TEXTURE2D_DESC whole{};
    whole.Width = static_cast<UINT>(size.width);
    whole.Height = static_cast<UINT>(size.height);
    whole.MipLevels = whole.ArraySize = whole.SampleDesc.Count = 1;
    whole.Format = format;
    whole.BindFlags = D3D11_BIND_SHADER_RESOURCE;
    return succeeded(device.CreateTexture2D(&whole, content, made.out()), "make a texture");
}

inline Result<Texture> make_texture(ID3D11Device& device, Size size, bool is_mask, Filter filter) {
    const int largest = device.GetFeatureLevel() >= D3D_FEATURE_LEVEL_11_0 ? 16384 : 8192;
    if (size.width > largest || size.height > largest) {
        return Error(Errc::limit_exceeded, "a page of %dx%d texels is past this device's limit of %d a side",
                     size.width, size.height, largest);
    }
    Texture made{{}, {}, is_mask ? DXGI_FORMAT_R8_UNORM : DXGI_FORMAT_R8G8B8A8_UNORM, {is_mask}, size, filter};
    GLYPHCACHE_TRY(make_texels(device, size, made.format, nullptr, made.texels));
    GLYPHCACHE_TRY(succeeded(device.CreateShaderResourceView(made.texels.get(), nullptr, made.view.out()),
                             "make a texture's view"));
    return made;
}

/// `rows` are tight, and in the texture's byte order.
inline Result<void> copy_into(ID3D11Device& device, ID3D11DeviceContext& context, const Texture& texture, Rect rect,
                              const std::uint8_t* rows) {
    const auto left = static_cast<UINT>(rect.x);
    const auto top = static_cast<UINT>(rect.y);
    const auto width = static_cast<UINT>(rect.width);
    const D3D11_SUBRESOURCE_DATA content{rows, texture.layout.is_mask ? width : 4 * width, 0};
    if (!is_deferred(context)) {
        const D3D11_BOX box{left, top, 0, left + width, top + static_cast<UINT>(rect.height), 1};
        context.UpdateSubresource(texture.texels.get(), 0, &box, rows, content.SysMemPitch, 0);
        return {};
    }
    // On a deferred context, with a driver that has no command lists, UpdateSubresource also applies the box to the
    // source.
    Com<ID3D11Texture2D> source;
    GLYPHCACHE_TRY(make_texels(device, {rect.width, rect.height}, texture.format, &content, source));
    context.CopySubresourceRegion(texture.texels.get(), 0, left, top, 0, source.get(), 0, nullptr);
    return {};
}

} // namespace d3d_detail
} // namespace v0
} // namespace glyphcache

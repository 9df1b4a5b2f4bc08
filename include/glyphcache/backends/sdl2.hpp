// Draws with SDL2's renderer. It needs SDL 2.0.20 or later.
#pragma once

#include "common/sdl_backend.hpp"

#if __has_include(<SDL_render.h>)
#include <SDL_render.h>
#include <SDL_version.h>
#else
#include <SDL2/SDL_render.h>
#include <SDL2/SDL_version.h>
#endif

#if SDL_MAJOR_VERSION != 2 || !SDL_VERSION_ATLEAST(2, 0, 20)
#error "glyphcache/backends/sdl2.hpp needs SDL 2.0.20 or a later SDL2; for SDL3 there is sdl3.hpp"
#endif

namespace glyphcache {
inline namespace v0 {
namespace backend_detail {

/// How SDL2 spells what SdlBackend needs.
struct Sdl2 {
    using Renderer = SDL_Renderer;
    using Texture = SDL_Texture;
    using Format = Uint32;
    using VertexColour = SDL_Color;
    static constexpr Format rgba = SDL_PIXELFORMAT_RGBA32;
    static constexpr Format bgra = SDL_PIXELFORMAT_BGRA32;
    static constexpr bool software_blends_premultiplied = false;

    /// What drawing changes in a texture.
    struct TextureState {
        SDL_BlendMode blending;
        Colour tint;
    };
    static TextureState state_of(Texture* texture) {
        TextureState found{};
        SDL_GetTextureBlendMode(texture, &found.blending);
        SDL_GetTextureColorMod(texture, &found.tint.r, &found.tint.g, &found.tint.b);
        SDL_GetTextureAlphaMod(texture, &found.tint.a);
        return found;
    }
    static void restore(Texture* texture, const TextureState& found) {
        SDL_SetTextureBlendMode(texture, found.blending);
        set_tint(texture, found.tint);
    }

    static const char* error() { return SDL_GetError(); }
    static bool has_alpha(Format format) { return SDL_ISPIXELFORMAT_ALPHA(format); }
    static int bytes_per_texel(Format format) { return static_cast<int>(SDL_BYTESPERPIXEL(format)); }

    static bool is_software(Renderer* renderer) {
        SDL_RendererInfo info;
        return SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
    }
    static Point scale(Renderer* renderer) {
        Point factors{1, 1};
        SDL_RenderGetScale(renderer, &factors.x, &factors.y);
        return factors;
    }

    static Texture* create(Renderer* renderer, Size size, Format format, bool streaming, Filter filter) {
        const SDL_TextureAccess access = streaming ? SDL_TEXTUREACCESS_STREAMING : SDL_TEXTUREACCESS_STATIC;
        Texture* const texture = SDL_CreateTexture(renderer, format, access, size.width, size.height);
        if (texture)
            SDL_SetTextureScaleMode(texture, filter == Filter::linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        return texture;
    }
    static void destroy(Texture* texture) { SDL_DestroyTexture(texture); }
    static bool describe(Texture* texture, Size& size, Format& format) {
        return SDL_QueryTexture(texture, &format, nullptr, &size.width, &size.height) == 0;
    }
    static bool convert(ImageView texels, Format from, Format to, void* out, int pitch) {
        return SDL_ConvertPixels(texels.width, texels.height, from, texels.pixels, static_cast<int>(texels.pitch), to,
                                 out, pitch) == 0;
    }
    static bool update(Texture* texture, Rect rect, const void* pixels, int pitch) {
        const SDL_Rect area{rect.x, rect.y, rect.width, rect.height};
        return SDL_UpdateTexture(texture, &area, pixels, pitch) == 0;
    }

    static bool set_blending(Texture* texture, bool premultiplied) {
        const SDL_BlendFactor one = SDL_BLENDFACTOR_ONE;
        const SDL_BlendFactor rest = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
        const SDL_BlendOperation add = SDL_BLENDOPERATION_ADD;
        const SDL_BlendMode mode =
            premultiplied ? SDL_ComposeCustomBlendMode(one, rest, add, one, rest, add) : SDL_BLENDMODE_BLEND;
        return SDL_SetTextureBlendMode(texture, mode) == 0;
    }
    static void set_tint(Texture* texture, Colour tint) {
        SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
        SDL_SetTextureAlphaMod(texture, tint.a);
    }

    /// A Colour has the bytes of an SDL_Color, so the vertices go as they are.
    static bool draw_triangles(Renderer* renderer, Texture* texture, View<const Vertex> vertices,
                               View<const std::uint32_t> indices, Array<VertexColour>&) {
        const Vertex& first = vertices[0];
        return SDL_RenderGeometryRaw(renderer, texture, &first.position.x, sizeof first,
                                     reinterpret_cast<const SDL_Color*>(&first.colour), sizeof first, &first.uv.x,
                                     sizeof first, static_cast<int>(vertices.size()), indices.data(),
                                     static_cast<int>(indices.size()), sizeof indices[0]) == 0;
    }

    static bool blit(Renderer* renderer, Texture* texture, Rect texels, SDL_FRect to, Colour tint, bool flip_x,
                     bool flip_y) {
        set_tint(texture, tint);
        const SDL_Rect from{texels.x, texels.y, texels.width, texels.height};
        const int flips = (flip_x ? SDL_FLIP_HORIZONTAL : 0) | (flip_y ? SDL_FLIP_VERTICAL : 0);
        return SDL_RenderCopyExF(renderer, texture, &from, &to, 0, nullptr, static_cast<SDL_RendererFlip>(flips)) == 0;
    }
};

} // namespace backend_detail

using Sdl2Backend = SdlBackend<backend_detail::Sdl2>;

} // namespace v0
} // namespace glyphcache

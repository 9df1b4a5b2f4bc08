// Draws with SDL3's renderer.
#pragma once

#include "common/sdl_backend.hpp"

#include <SDL3/SDL_render.h>

namespace glyphcache {
inline namespace v0 {
namespace backend_detail {

/// How SDL3 spells what SdlBackend needs.
struct Sdl3 {
    using Renderer = SDL_Renderer;
    using Texture = SDL_Texture;
    using Format = SDL_PixelFormat;
    using VertexColour = SDL_FColor;
    static constexpr Format rgba = SDL_PIXELFORMAT_RGBA32;
    static constexpr Format bgra = SDL_PIXELFORMAT_BGRA32;
    static constexpr bool software_blends_premultiplied = true;

    /// What drawing changes in a texture.
    struct TextureState {
        SDL_BlendMode blending;
        SDL_FColor tint;
    };
    static TextureState state_of(Texture* texture) {
        TextureState found{};
        SDL_GetTextureBlendMode(texture, &found.blending);
        SDL_GetTextureColorModFloat(texture, &found.tint.r, &found.tint.g, &found.tint.b);
        SDL_GetTextureAlphaModFloat(texture, &found.tint.a);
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
        const char* const name = SDL_GetRendererName(renderer);
        return name && SDL_strcmp(name, SDL_SOFTWARE_RENDERER) == 0;
    }
    static Point scale(Renderer* renderer) {
        Point factors{1, 1};
        SDL_GetRenderScale(renderer, &factors.x, &factors.y);

        // Logical presentation scales too, and SDL_GetRenderScale leaves that out.
        Size logical;
        SDL_RendererLogicalPresentation mode = SDL_LOGICAL_PRESENTATION_DISABLED;
        SDL_FRect shown{};
        SDL_GetRenderLogicalPresentation(renderer, &logical.width, &logical.height, &mode);
        if (mode == SDL_LOGICAL_PRESENTATION_DISABLED || logical.width <= 0 || logical.height <= 0 ||
            !SDL_GetRenderLogicalPresentationRect(renderer, &shown))
            return factors;
        return {factors.x * (shown.w / static_cast<float>(logical.width)),
                factors.y * (shown.h / static_cast<float>(logical.height))};
    }

    static Texture* create(Renderer* renderer, Size size, Format format, bool streaming, Filter filter) {
        const SDL_TextureAccess access = streaming ? SDL_TEXTUREACCESS_STREAMING : SDL_TEXTUREACCESS_STATIC;
        Texture* const texture = SDL_CreateTexture(renderer, format, access, size.width, size.height);
        if (texture)
            SDL_SetTextureScaleMode(texture, filter == Filter::linear ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST);
        return texture;
    }
    static void destroy(Texture* texture) { SDL_DestroyTexture(texture); }
    static bool describe(Texture* texture, Size& size, Format& format) {
        if (!SDL_GetRendererFromTexture(texture)) return false;
        size = {texture->w, texture->h};
        format = texture->format;
        return true;
    }
    static bool convert(ImageView texels, Format from, Format to, void* out, int pitch) {
        return SDL_ConvertPixels(texels.width, texels.height, from, texels.pixels, static_cast<int>(texels.pitch), to,
                                 out, pitch);
    }
    static bool update(Texture* texture, Rect rect, const void* pixels, int pitch) {
        const SDL_Rect area{rect.x, rect.y, rect.width, rect.height};
        return SDL_UpdateTexture(texture, &area, pixels, pitch);
    }

    static bool set_blending(Texture* texture, bool premultiplied) {
        return SDL_SetTextureBlendMode(texture,
                                       premultiplied ? SDL_BLENDMODE_BLEND_PREMULTIPLIED : SDL_BLENDMODE_BLEND);
    }
    static void set_tint(Texture* texture, SDL_FColor tint) {
        SDL_SetTextureColorModFloat(texture, tint.r, tint.g, tint.b);
        SDL_SetTextureAlphaModFloat(texture, tint.a);
    }
    static SDL_FColor to_floats(Colour colour) {
        const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
        return {unit(colour.r), unit(colour.g), unit(colour.b), unit(colour.a)};
    }

    static bool draw_triangles(Renderer* renderer, Texture* texture, View<const Vertex> vertices,
                               View<const std::uint32_t> indices, Array<VertexColour>& scratch) {
        SDL_FColor* const colours = scratch.grow(vertices.size());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const bool repeats = i != 0 && vertices[i].colour == vertices[i - 1].colour;
            colours[i] = repeats ? colours[i - 1] : to_floats(vertices[i].colour);
        }
        const Vertex& first = vertices[0];
        return SDL_RenderGeometryRaw(renderer, texture, &first.position.x, sizeof first, colours, sizeof *colours,
                                     &first.uv.x, sizeof first, static_cast<int>(vertices.size()), indices.data(),
                                     static_cast<int>(indices.size()), sizeof indices[0]);
    }

    static bool blit(Renderer* renderer, Texture* texture, Rect texels, SDL_FRect to, Colour tint, bool flip_x,
                     bool flip_y) {
        set_tint(texture, to_floats(tint));
        const SDL_Rect whole{texels.x, texels.y, texels.width, texels.height};
        SDL_FRect from;
        SDL_RectToFRect(&whole, &from);
        const int flips = (flip_x ? SDL_FLIP_HORIZONTAL : 0) | (flip_y ? SDL_FLIP_VERTICAL : 0);
        return SDL_RenderTextureRotated(renderer, texture, &from, &to, 0, nullptr, static_cast<SDL_FlipMode>(flips));
    }
};

} // namespace backend_detail

using Sdl3Backend = SdlBackend<backend_detail::Sdl3>;

} // namespace v0
} // namespace glyphcache

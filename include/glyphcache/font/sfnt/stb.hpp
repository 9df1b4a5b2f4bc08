// A private stb_truetype, and every call to it. The host may include its own before or after, configured as it likes.
#pragma once

#include "../../api/detail/vector.hpp"

// stb includes these itself, which must not happen first inside our namespace.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <math.h>
#include <stdlib.h>
#include <string.h>
// NOLINTEND(modernize-deprecated-headers)

// NOLINTBEGIN
#pragma push_macro("__STB_INCLUDE_STB_TRUETYPE_H__")
#undef __STB_INCLUDE_STB_TRUETYPE_H__
#pragma push_macro("STB_TRUETYPE_IMPLEMENTATION")
#undef STB_TRUETYPE_IMPLEMENTATION
#pragma push_macro("STB_RECT_PACK_VERSION")
#undef STB_RECT_PACK_VERSION
#pragma push_macro("STBTT_STATIC")
#undef STBTT_STATIC
#pragma push_macro("STBTT_DEF")
#undef STBTT_DEF
#pragma push_macro("STBTT_MAX_OVERSAMPLE")
#undef STBTT_MAX_OVERSAMPLE
#pragma push_macro("STBTT_RASTERIZER_VERSION")
#undef STBTT_RASTERIZER_VERSION
#pragma push_macro("STBTT_ifloor")
#undef STBTT_ifloor
#pragma push_macro("STBTT_iceil")
#undef STBTT_iceil
#pragma push_macro("STBTT_sqrt")
#undef STBTT_sqrt
#pragma push_macro("STBTT_pow")
#undef STBTT_pow
#pragma push_macro("STBTT_fmod")
#undef STBTT_fmod
#pragma push_macro("STBTT_cos")
#undef STBTT_cos
#pragma push_macro("STBTT_acos")
#undef STBTT_acos
#pragma push_macro("STBTT_fabs")
#undef STBTT_fabs
#pragma push_macro("STBTT_malloc")
#undef STBTT_malloc
#pragma push_macro("STBTT_free")
#undef STBTT_free
#pragma push_macro("STBTT_assert")
#undef STBTT_assert
#pragma push_macro("STBTT_strlen")
#undef STBTT_strlen
#pragma push_macro("STBTT_memcpy")
#undef STBTT_memcpy
#pragma push_macro("STBTT_memset")
#undef STBTT_memset
#pragma push_macro("STBTT_vmove")
#undef STBTT_vmove
#pragma push_macro("STBTT_vline")
#undef STBTT_vline
#pragma push_macro("STBTT_vcurve")
#undef STBTT_vcurve
#pragma push_macro("STBTT_vcubic")
#undef STBTT_vcubic
#pragma push_macro("stbtt_vertex")
#undef stbtt_vertex
#pragma push_macro("stbtt_vertex_type")
#undef stbtt_vertex_type
#pragma push_macro("stbtt_uint8")
#undef stbtt_uint8
#pragma push_macro("stbtt_int8")
#undef stbtt_int8
#pragma push_macro("stbtt_uint16")
#undef stbtt_uint16
#pragma push_macro("stbtt_int16")
#undef stbtt_int16
#pragma push_macro("stbtt_uint32")
#undef stbtt_uint32
#pragma push_macro("stbtt_int32")
#undef stbtt_int32

// stb declares its functions extern "C", so a namespace alone would not keep them apart from the host's.
#define stbtt_BakeFontBitmap glyphcache_stbtt_BakeFontBitmap
#define stbtt_CompareUTF8toUTF16_bigendian glyphcache_stbtt_CompareUTF8toUTF16_bigendian
#define stbtt_FindGlyphIndex glyphcache_stbtt_FindGlyphIndex
#define stbtt_FindMatchingFont glyphcache_stbtt_FindMatchingFont
#define stbtt_FindSVGDoc glyphcache_stbtt_FindSVGDoc
#define stbtt_FreeBitmap glyphcache_stbtt_FreeBitmap
#define stbtt_FreeSDF glyphcache_stbtt_FreeSDF
#define stbtt_FreeShape glyphcache_stbtt_FreeShape
#define stbtt_GetBakedQuad glyphcache_stbtt_GetBakedQuad
#define stbtt_GetCodepointBitmap glyphcache_stbtt_GetCodepointBitmap
#define stbtt_GetCodepointBitmapBox glyphcache_stbtt_GetCodepointBitmapBox
#define stbtt_GetCodepointBitmapBoxSubpixel glyphcache_stbtt_GetCodepointBitmapBoxSubpixel
#define stbtt_GetCodepointBitmapSubpixel glyphcache_stbtt_GetCodepointBitmapSubpixel
#define stbtt_GetCodepointBox glyphcache_stbtt_GetCodepointBox
#define stbtt_GetCodepointHMetrics glyphcache_stbtt_GetCodepointHMetrics
#define stbtt_GetCodepointKernAdvance glyphcache_stbtt_GetCodepointKernAdvance
#define stbtt_GetCodepointSDF glyphcache_stbtt_GetCodepointSDF
#define stbtt_GetCodepointSVG glyphcache_stbtt_GetCodepointSVG
#define stbtt_GetCodepointShape glyphcache_stbtt_GetCodepointShape
#define stbtt_GetFontBoundingBox glyphcache_stbtt_GetFontBoundingBox
#define stbtt_GetFontNameString glyphcache_stbtt_GetFontNameString
#define stbtt_GetFontOffsetForIndex glyphcache_stbtt_GetFontOffsetForIndex
#define stbtt_GetFontVMetrics glyphcache_stbtt_GetFontVMetrics
#define stbtt_GetFontVMetricsOS2 glyphcache_stbtt_GetFontVMetricsOS2
#define stbtt_GetGlyphBitmap glyphcache_stbtt_GetGlyphBitmap
#define stbtt_GetGlyphBitmapBox glyphcache_stbtt_GetGlyphBitmapBox
#define stbtt_GetGlyphBitmapBoxSubpixel glyphcache_stbtt_GetGlyphBitmapBoxSubpixel
#define stbtt_GetGlyphBitmapSubpixel glyphcache_stbtt_GetGlyphBitmapSubpixel
#define stbtt_GetGlyphBox glyphcache_stbtt_GetGlyphBox
#define stbtt_GetGlyphHMetrics glyphcache_stbtt_GetGlyphHMetrics
#define stbtt_GetGlyphKernAdvance glyphcache_stbtt_GetGlyphKernAdvance
#define stbtt_GetGlyphSDF glyphcache_stbtt_GetGlyphSDF
#define stbtt_GetGlyphSVG glyphcache_stbtt_GetGlyphSVG
#define stbtt_GetGlyphShape glyphcache_stbtt_GetGlyphShape
#define stbtt_GetKerningTable glyphcache_stbtt_GetKerningTable
#define stbtt_GetKerningTableLength glyphcache_stbtt_GetKerningTableLength
#define stbtt_GetNumberOfFonts glyphcache_stbtt_GetNumberOfFonts
#define stbtt_GetPackedQuad glyphcache_stbtt_GetPackedQuad
#define stbtt_GetScaledFontVMetrics glyphcache_stbtt_GetScaledFontVMetrics
#define stbtt_InitFont glyphcache_stbtt_InitFont
#define stbtt_IsGlyphEmpty glyphcache_stbtt_IsGlyphEmpty
#define stbtt_MakeCodepointBitmap glyphcache_stbtt_MakeCodepointBitmap
#define stbtt_MakeCodepointBitmapSubpixel glyphcache_stbtt_MakeCodepointBitmapSubpixel
#define stbtt_MakeCodepointBitmapSubpixelPrefilter glyphcache_stbtt_MakeCodepointBitmapSubpixelPrefilter
#define stbtt_MakeGlyphBitmap glyphcache_stbtt_MakeGlyphBitmap
#define stbtt_MakeGlyphBitmapSubpixel glyphcache_stbtt_MakeGlyphBitmapSubpixel
#define stbtt_MakeGlyphBitmapSubpixelPrefilter glyphcache_stbtt_MakeGlyphBitmapSubpixelPrefilter
#define stbtt_PackBegin glyphcache_stbtt_PackBegin
#define stbtt_PackEnd glyphcache_stbtt_PackEnd
#define stbtt_PackFontRange glyphcache_stbtt_PackFontRange
#define stbtt_PackFontRanges glyphcache_stbtt_PackFontRanges
#define stbtt_PackFontRangesGatherRects glyphcache_stbtt_PackFontRangesGatherRects
#define stbtt_PackFontRangesPackRects glyphcache_stbtt_PackFontRangesPackRects
#define stbtt_PackFontRangesRenderIntoRects glyphcache_stbtt_PackFontRangesRenderIntoRects
#define stbtt_PackSetOversampling glyphcache_stbtt_PackSetOversampling
#define stbtt_PackSetSkipMissingCodepoints glyphcache_stbtt_PackSetSkipMissingCodepoints
#define stbtt_Rasterize glyphcache_stbtt_Rasterize
#define stbtt_ScaleForMappingEmToPixels glyphcache_stbtt_ScaleForMappingEmToPixels
#define stbtt_ScaleForPixelHeight glyphcache_stbtt_ScaleForPixelHeight

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_assert(condition) ((void)0)
#define STBTT_malloc(bytes, decoder) lend_vertices(bytes, decoder)
#define STBTT_free(memory, decoder) ((void)0)

#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
#elif defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wcast-align"
#pragma GCC diagnostic ignored "-Wcast-qual"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#pragma GCC diagnostic ignored "-Wduplicated-branches"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wfloat-equal"
#pragma GCC diagnostic ignored "-Wimplicit-fallthrough"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wnull-dereference"
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wswitch-default"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-value"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wuseless-cast"
#pragma GCC diagnostic ignored "-Wzero-as-null-pointer-constant"
#elif defined(_MSC_VER)
#pragma warning(push, 0)
#pragma warning(disable : 4505 4701 4702 4703)
#endif

namespace glyphcache {
inline namespace v0 {
namespace detail::stb {

struct stbtt_pack_context;
struct stbtt_fontinfo;
struct stbrp_rect;
inline void* lend_vertices(std::size_t bytes, void* decoder);

#include "stb_truetype.h"

// Named here, because the host's macros may stand for stb's own names once they are restored.
using Vertex = stbtt_vertex;
inline constexpr int move_vertex = STBTT_vmove;
inline constexpr int line_vertex = STBTT_vline;

} // namespace detail::stb
} // namespace v0
} // namespace glyphcache

#if defined(__clang__)
#pragma clang diagnostic pop
#elif defined(__GNUC__)
#pragma GCC diagnostic pop
#elif defined(_MSC_VER)
#pragma warning(pop)
#endif

#undef stbtt_BakeFontBitmap
#undef stbtt_CompareUTF8toUTF16_bigendian
#undef stbtt_FindGlyphIndex
#undef stbtt_FindMatchingFont
#undef stbtt_FindSVGDoc
#undef stbtt_FreeBitmap
#undef stbtt_FreeSDF
#undef stbtt_FreeShape
#undef stbtt_GetBakedQuad
#undef stbtt_GetCodepointBitmap
#undef stbtt_GetCodepointBitmapBox
#undef stbtt_GetCodepointBitmapBoxSubpixel
#undef stbtt_GetCodepointBitmapSubpixel
#undef stbtt_GetCodepointBox
#undef stbtt_GetCodepointHMetrics
#undef stbtt_GetCodepointKernAdvance
#undef stbtt_GetCodepointSDF
#undef stbtt_GetCodepointSVG
#undef stbtt_GetCodepointShape
#undef stbtt_GetFontBoundingBox
#undef stbtt_GetFontNameString
#undef stbtt_GetFontOffsetForIndex
#undef stbtt_GetFontVMetrics
#undef stbtt_GetFontVMetricsOS2
#undef stbtt_GetGlyphBitmap
#undef stbtt_GetGlyphBitmapBox
#undef stbtt_GetGlyphBitmapBoxSubpixel
#undef stbtt_GetGlyphBitmapSubpixel
#undef stbtt_GetGlyphBox
#undef stbtt_GetGlyphHMetrics
#undef stbtt_GetGlyphKernAdvance
#undef stbtt_GetGlyphSDF
#undef stbtt_GetGlyphSVG
#undef stbtt_GetGlyphShape
#undef stbtt_GetKerningTable
#undef stbtt_GetKerningTableLength
#undef stbtt_GetNumberOfFonts
#undef stbtt_GetPackedQuad
#undef stbtt_GetScaledFontVMetrics
#undef stbtt_InitFont
#undef stbtt_IsGlyphEmpty
#undef stbtt_MakeCodepointBitmap
#undef stbtt_MakeCodepointBitmapSubpixel
#undef stbtt_MakeCodepointBitmapSubpixelPrefilter
#undef stbtt_MakeGlyphBitmap
#undef stbtt_MakeGlyphBitmapSubpixel
#undef stbtt_MakeGlyphBitmapSubpixelPrefilter
#undef stbtt_PackBegin
#undef stbtt_PackEnd
#undef stbtt_PackFontRange
#undef stbtt_PackFontRanges
#undef stbtt_PackFontRangesGatherRects
#undef stbtt_PackFontRangesPackRects
#undef stbtt_PackFontRangesRenderIntoRects
#undef stbtt_PackSetOversampling
#undef stbtt_PackSetSkipMissingCodepoints
#undef stbtt_Rasterize
#undef stbtt_ScaleForMappingEmToPixels
#undef stbtt_ScaleForPixelHeight
#undef ttBYTE
#undef ttCHAR
#undef ttFixed
#undef stbtt_tag
#undef stbtt_tag4
#pragma pop_macro("__STB_INCLUDE_STB_TRUETYPE_H__")
#pragma pop_macro("STB_TRUETYPE_IMPLEMENTATION")
#pragma pop_macro("STB_RECT_PACK_VERSION")
#pragma pop_macro("STBTT_STATIC")
#pragma pop_macro("STBTT_DEF")
#pragma pop_macro("STBTT_MAX_OVERSAMPLE")
#pragma pop_macro("STBTT_RASTERIZER_VERSION")
#pragma pop_macro("STBTT_ifloor")
#pragma pop_macro("STBTT_iceil")
#pragma pop_macro("STBTT_sqrt")
#pragma pop_macro("STBTT_pow")
#pragma pop_macro("STBTT_fmod")
#pragma pop_macro("STBTT_cos")
#pragma pop_macro("STBTT_acos")
#pragma pop_macro("STBTT_fabs")
#pragma pop_macro("STBTT_malloc")
#pragma pop_macro("STBTT_free")
#pragma pop_macro("STBTT_assert")
#pragma pop_macro("STBTT_strlen")
#pragma pop_macro("STBTT_memcpy")
#pragma pop_macro("STBTT_memset")
#pragma pop_macro("STBTT_vmove")
#pragma pop_macro("STBTT_vline")
#pragma pop_macro("STBTT_vcurve")
#pragma pop_macro("STBTT_vcubic")
#pragma pop_macro("stbtt_vertex")
#pragma pop_macro("stbtt_vertex_type")
#pragma pop_macro("stbtt_uint8")
#pragma pop_macro("stbtt_int8")
#pragma pop_macro("stbtt_uint16")
#pragma pop_macro("stbtt_int16")
#pragma pop_macro("stbtt_uint32")
#pragma pop_macro("stbtt_int32")
// NOLINTEND

namespace glyphcache {
inline namespace v0 {
namespace detail::stb {

/// Decodes outlines. stb checks no bounds, so it never sees a font's own bytes: the caller writes one checked glyph
/// into input(), and stb reads that as a font of one glyph. Vertices last until the next call.
class Decoder {
public:
    explicit Decoder(const Allocator& allocator) : font_(allocator), vertices_(allocator) {}

    /// Room for `bytes` of input. What was written before is kept, but may have moved.
    std::uint8_t* input(std::size_t bytes) {
        if (font_.size() < header_bytes + bytes) font_.resize_unwritten(header_bytes + bytes);
        return font_.data() + header_bytes;
    }

    /// The input is one flag for each of `count` TrueType points, all on the curve, and then their coordinates.
    const Vertex* unpack_points(std::uint32_t count) {
        // A short `loca`, then a glyph of one contour and no instructions.
        const std::uint8_t header[header_bytes] = {
            0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, byte(count - 1, 1), byte(count - 1, 0), 0, 0};
        std::memcpy(font_.data(), header, sizeof header);
        info_.data = font_.data();
        info_.userdata = this;
        info_.numGlyphs = 1;
        info_.glyf = 4;
        Vertex* vertices = nullptr;
        stbtt__GetGlyphShapeTT(&info_, 0, &vertices);
        return vertices;
    }

    /// The input is a Type 2 charstring that begins with a move and calls nothing. Empty if stb finds it malformed.
    /// stbtt_GetGlyphShape would run it twice, first to count, but no charstring has more vertices than bytes.
    View<const Vertex> run_charstring(std::size_t bytes) {
        const std::uint8_t index[] = {0, 1, 3, 0, 0, 1, byte(bytes + 1, 2), byte(bytes + 1, 1), byte(bytes + 1, 0)};
        info_.charstrings = {input(0) - sizeof index, 0, static_cast<int>(sizeof index + bytes)};
        std::memcpy(info_.charstrings.data, index, sizeof index);
        stbtt__csctx pen = {};
        pen.pvertices = reserve_vertices(bytes + 1);
        // stb cuts the fraction off each coordinate and keeps 16 bits. From this origin, that rounds to the nearest.
        pen.x = pen.y = pen.first_x = pen.first_y = 65536.5F;
        if (!stbtt__run_charstring(&info_, 0, &pen)) return {};
        return {pen.pvertices, static_cast<std::size_t>(pen.num_vertices)};
    }

    Vertex* reserve_vertices(std::size_t count) {
        vertices_.reserve(count);
        return vertices_.data();
    }

private:
    static constexpr std::size_t header_bytes = 18;
    static std::uint8_t byte(std::size_t value, int place) { return static_cast<std::uint8_t>(value >> 8 * place); }

    stbtt_fontinfo info_ = {};
    Vector<std::uint8_t> font_;
    Vector<Vertex> vertices_;
};

/// stb's malloc. Given no composite glyph, it holds only one block at a time.
inline void* lend_vertices(std::size_t bytes, void* decoder) {
    return static_cast<Decoder*>(decoder)->reserve_vertices(bytes / sizeof(Vertex) + 1);
}

} // namespace detail::stb
} // namespace v0
} // namespace glyphcache

// Colour glyphs as HarfBuzz 14 paints them. $GLYPHCACHE_HB_RASTER names its libharfbuzz-raster, which is loaded apart
// from all other libraries, since the system's older HarfBuzz has the same name as the one that it needs.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <cstdlib>
#include <dlfcn.h>
#include <vector>

namespace test {

class HbRaster {
public:
    static bool is_present() { return library() != nullptr; }

    /// The bytes must outlive it.
    HbRaster(glyphcache::Bytes bytes, int em_px, glyphcache::Colour text, int palette = 0,
             glyphcache::View<const glyphcache::Variation> variations = {}) {
        constexpr int read_only = 1;
        void* const blob = call<void*>("hb_blob_create", bytes.data(), static_cast<unsigned>(bytes.size()), read_only,
                                       nullptr, nullptr);
        void* const face = call<void*>("hb_face_create", blob, 0U);
        font_ = call<void*>("hb_font_create", face);
        call("hb_face_destroy", face);
        call("hb_blob_destroy", blob);
        call("hb_font_set_scale", font_, em_px * subpixels, em_px * subpixels);
        call("hb_font_set_variations", font_, variations.data(), static_cast<unsigned>(variations.size()));
        call("hb_raster_paint_set_scale_factor", painter_, float{subpixels}, float{subpixels});
        call("hb_raster_paint_set_palette", painter_, palette);
        call("hb_raster_paint_set_foreground", painter_,
             unsigned{text.b} << 24 | unsigned{text.g} << 16 | unsigned{text.r} << 8 | 255U);
    }
    HbRaster(const HbRaster&) = delete;
    HbRaster& operator=(const HbRaster&) = delete;
    ~HbRaster() {
        if (image_) call("hb_raster_image_destroy", image_);
        call("hb_raster_paint_destroy", painter_);
        call("hb_font_destroy", font_);
    }

    [[nodiscard]] std::vector<glyphcache::GlyphId> colour_glyphs() const {
        void* const face = call<void*>("hb_font_get_face", font_);
        std::vector<glyphcache::GlyphId> glyphs;
        for (unsigned glyph = call<unsigned>("hb_face_get_glyph_count", face); glyph-- > 0;) {
            if (call<int>("hb_ot_color_glyph_has_paint", face, glyph) != 0) glyphs.push_back(glyph);
        }
        return glyphs;
    }

    /// Paints the pixels of `rect`, from the pen with y down. They are premultiplied BGRA, with the bottom row first,
    /// and last until the next call. Null if there is no picture.
    const std::uint8_t* paint(glyphcache::GlyphId glyph, glyphcache::Rect rect) {
        const int extents[] = {rect.x, -rect.bottom(), rect.width, rect.height, 4 * rect.width};
        if (image_) recycle_(painter_, image_);
        set_extents_(painter_, extents);
        paint_glyph_(painter_, font_, glyph);
        image_ = render_(painter_);
        return image_ ? buffer_(image_) : nullptr;
    }

private:
    static constexpr int subpixels = 1024;

    static void* library() {
#ifdef LM_ID_NEWLM
        static const char* const path = std::getenv("GLYPHCACHE_HB_RASTER");
        static void* const opened = path ? dlmopen(LM_ID_NEWLM, path, RTLD_NOW) : nullptr;
        return opened;
#else
        return nullptr;
#endif
    }
    template <class Signature> static Signature* find(const char* name) {
        void* const address = dlsym(library(), name);
        if (!address) std::abort();
        return reinterpret_cast<Signature*>(address);
    }
    template <class Returned = void, class... Arguments>
    static Returned call(const char* name, Arguments... arguments) {
        return find<Returned(Arguments...)>(name)(arguments...);
    }

    void (*recycle_)(void*, void*) = find<void(void*, void*)>("hb_raster_paint_recycle_image");
    void (*set_extents_)(void*, const int*) = find<void(void*, const int*)>("hb_raster_paint_set_extents");
    void (*paint_glyph_)(void*, void*, unsigned) = find<void(void*, void*, unsigned)>("hb_raster_paint_glyph");
    void* (*render_)(void*) = find<void*(void*)>("hb_raster_paint_render");
    const std::uint8_t* (*buffer_)(void*) = find<const std::uint8_t*(void*)>("hb_raster_image_get_buffer");
    void* painter_ = call<void*>("hb_raster_paint_create_or_fail");
    void* font_ = nullptr;
    void* image_ = nullptr;
};

} // namespace test

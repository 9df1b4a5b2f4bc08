// Outlines, and reference pictures of them, from FreeType.
#pragma once

#include "pictures.hpp"
#include "support/give_up.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

namespace test {

class OutlineFont {
public:
    explicit OutlineFont(const std::string& path, long index = 0) {
        if (FT_Init_FreeType(&library_) != 0 || FT_New_Face(library_, path.c_str(), index, &face_) != 0)
            test::give_up("cannot open " + path);
    }
    OutlineFont(const OutlineFont&) = delete;
    OutlineFont& operator=(const OutlineFont&) = delete;
    ~OutlineFont() { FT_Done_FreeType(library_); }

    [[nodiscard]] gc::detail::Recipe recipe(float size_px) const {
        gc::detail::Recipe result;
        result.scale = size_px / static_cast<float>(face_->units_per_EM);
        return result;
    }

    gc::Artwork artwork(char32_t codepoint) {
        // Doubled, so that the points halfway between two controls are whole.
        FT_Outline* outline = load(codepoint, 2, {});
        const FT_Outline_Funcs funcs{add<&gc::Path::move_to>,
                                     add<&gc::Path::line_to>,
                                     add<&gc::Path::quadratic_to>,
                                     add<&gc::Path::cubic_to>,
                                     0,
                                     0};
        gc::Artwork result;
        FT_Outline_Decompose(outline, &funcs, &result.path());
        return result;
    }

    /// FreeType's unhinted picture of the pixels in `rect`, drawn 16 times as large and scaled down.
    Picture reference(char32_t codepoint, const gc::detail::Recipe& recipe, gc::Rect rect) {
        constexpr int times = 16;
        constexpr float unit = 64 * times;
        const gc::Point offset{(recipe.shift_x - static_cast<float>(rect.x)) * unit,
                               static_cast<float>(rect.bottom()) * unit};
        Picture large({rect.width * times, rect.height * times}, gc::PixelFormat::a8);
        FT_Bitmap bitmap{};
        bitmap.width = static_cast<unsigned>(large.width);
        bitmap.rows = static_cast<unsigned>(large.height);
        bitmap.pitch = large.width;
        bitmap.buffer = large.bytes.data();
        bitmap.num_grays = 256;
        bitmap.pixel_mode = FT_PIXEL_MODE_GRAY;
        FT_Outline_Get_Bitmap(library_, load(codepoint, recipe.scale * unit, offset), &bitmap);

        Picture result(rect.size(), gc::PixelFormat::a8);
        const std::uint8_t* from = large.bytes.data();
        for (int y = 0; y < rect.height; ++y) {
            for (int x = 0; x < rect.width; ++x) {
                int sum = 0;
                for (int i = 0; i < times * times; ++i)
                    sum += from[(y * times + i / times) * large.width + x * times + i % times];
                *result.view().at(x, y) = static_cast<std::uint8_t>((sum + times * times / 2) / (times * times));
            }
        }
        return result;
    }

private:
    template <auto Member, class... Vectors> static int add_points(void* path, Vectors... points) {
        (static_cast<gc::Path*>(path)->*Member)(
            gc::Point{static_cast<float>(points->x) / 2, static_cast<float>(-points->y) / 2}...);
        return 0;
    }
    template <auto Member> static int add(const FT_Vector* a, void* path) { return add_points<Member>(path, a); }
    template <auto Member> static int add(const FT_Vector* a, const FT_Vector* b, void* path) {
        return add_points<Member>(path, a, b);
    }
    template <auto Member> static int add(const FT_Vector* a, const FT_Vector* b, const FT_Vector* c, void* path) {
        return add_points<Member>(path, a, b, c);
    }

    FT_Outline* load(char32_t codepoint, float scale, gc::Point offset) {
        if (FT_Load_Char(face_, codepoint, FT_LOAD_NO_SCALE) != 0) test::give_up("FreeType cannot load a glyph");
        FT_Outline* outline = &face_->glyph->outline;
        for (int i = 0; i < outline->n_points; ++i) {
            FT_Vector& point = outline->points[i];
            point = {std::lround(static_cast<float>(point.x) * scale + offset.x),
                     std::lround(static_cast<float>(point.y) * scale + offset.y)};
        }
        return outline;
    }

    FT_Library library_ = nullptr;
    FT_Face face_ = nullptr;
};

} // namespace test

// A pixel font of printable ASCII, so that a first program needs no font file.
#pragma once

#include "base_source.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// From the space to the tilde, sixteen cells of 6x9 to a strip. The last two rows lie below the baseline.
inline constexpr char builtin_drawing[] =
    "      #     # #    # #    #   ##  #  ##   #       #   #       #                              #  "
    "      #     # #    # #   #### ##  # #  #  #      #     #    # # #   #                        #  "
    "      #           ##### # #      #  #  #        #       #    ###    #                       #   "
    "      #            # #   ###    #    ##         #       #   # # # #####       ####          #   "
    "      #           #####   # #  #    #  ##       #       #     #     #                      #    "
    "                   # #  ####  #  ## #  #        #       #           #                      #    "
    "      #            # #    #   #  ##  ## #        #     #                 #          #     #     "
    "                                                  #   #                  #                #     "
    "                                                                        #                       "

    " ###    #    ###   ###     #  #####  ###  #####  ###   ###                                 ###  "
    "#   # ###   #   # #   #   ##  #     #         # #   # #   #               #         #     #   # "
    "#   #   #       #     #  # #  ####  ####     #  #   # #   # #      #     #    ####   #        # "
    "# # #   #     ##    ##  #  #      # #   #    #   ###  #   #             #             #     ##  "
    "#   #   #    #        # #####     # #   #   #   #   #  ####              #    ####   #      #   "
    "#   #   #   #     #   #    #  #   # #   #   #   #   #     #               #         #           "
    " ###  ##### #####  ###     #   ###   ###    #    ###   ###  #      #                        #   "
    "                                                                   #                            "
    "                                                                  #                             "

    " ###   ###  ####   ###  ####  ##### #####  ###  #   # ###     ##  #   # #     #   # #   #  ###  "
    "#   # #   # #   # #   # #   # #     #     #   # #   #  #       #  #  #  #     ## ## ##  # #   # "
    "#  ## #   # #   # #     #   # #     #     #     #   #  #       #  # #   #     # # # ##  # #   # "
    "# # # #   # ####  #     #   # ####  ####  #  ## #####  #       #  ###   #     # # # # # # #   # "
    "# # # ##### #   # #     #   # #     #     #   # #   #  #       #  #  #  #     #   # #  ## #   # "
    "#  ## #   # #   # #   # #   # #     #     #   # #   #  #    #  #  #   # #     #   # #  ## #   # "
    "#     #   # ####   ###  ####  ##### #      #### #   # ###    ##   #   # ####  #   # #   #  ###  "
    " ####                                                                                           "
    "                                                                                                "

    "####   ###  ####   ###  ##### #   # #   # #   # #   # #   # ##### ##    #     ##      #         "
    "#   # #   # #   # #   #   #   #   # #   # #   # #   # #   #     # #     #      #     # #        "
    "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  #      #     #    #   #       "
    "#   # #   # #   #  ###    #   #   # #   # # # #   #     #     #   #      #     #                "
    "####  #   # ####      #   #   #   #  # #  # # #  # #    #    #    #       #    #                "
    "#     # # # #  #  #   #   #   #   #  # #  ## ## #   #   #   #     #       #    #                "
    "#      ###  #   #  ###    #    ###    #   #   # #   #   #   ##### #        #   #                "
    "         ##                                                       ##       #  ##          ##### "
    "                                                                                                "

    "#           #              #         ##         #     #      #    #     #                       "
    " #          #              #        #           #                 #     #                       "
    "       ##   ###    ###   ###   ##   ###    ###  ###   #      #    #  #  #     ####  ###    ##   "
    "         #  #  #  #     #  #  #  #  #     #  #  #  #  #      #    # #   #     # # # #  #  #  #  "
    "       ###  #  #  #     #  #  ####  #     #  #  #  #  #      #    ##    #     # # # #  #  #  #  "
    "      #  #  #  #  #     #  #  #     #     #  #  #  #  #      #    # #   #     # # # #  #  #  #  "
    "       ###  ###    ###   ###   ###  #      ###  #  #  #      #    #  #   #    # # # #  #   ##   "
    "                                             #               #                                  "
    "                                           ##               #                                   "

    "                                                                   ##   #     ##                "
    "                         #                                         #    #      #                "
    "###    ###  # #    ###  ###   #  #  #   # #   # #   # #  #  ####   #    #      #     #          "
    "#  #  #  #  ##    #      #    #  #  #   # # # #  # #  #  #     #  #     #       #   # # #       "
    "#  #  #  #  #      ##    #    #  #   # #  # # #   #   #  #   ##    #    #      #       #        "
    "#  #  #  #  #        #   #    #  #   # #  # # #  # #  #  #  #      #    #      #                "
    "###    ###  #     ###     #    ###    #    # #  #   #  ###  ####   #    #      #                "
    "#        #                                               #         ##   #     ##                "
    "#        #                                             ##                                       ";

/// The drawing at a bit a pixel, which is all of it that reaches a program: column x begins at bit 9x.
struct BuiltinGlyphs {
    static constexpr unsigned count = 95;
    static constexpr unsigned rows = 9;
    std::uint64_t bits[count] = {};

    constexpr BuiltinGlyphs() {
        for (unsigned i = 0; i < count * rows; ++i) {
            const unsigned glyph = i / rows;
            const char* row = builtin_drawing + (glyph / 16 * rows + i % rows) * 96 + glyph % 16 * 6;
            // Written out, because a loop or a call here is slow to compile.
            const std::uint64_t ink = (row[0] == '#' ? 1ULL : 0) | (row[1] == '#' ? 1ULL << 9 : 0) |
                                      (row[2] == '#' ? 1ULL << 18 : 0) | (row[3] == '#' ? 1ULL << 27 : 0) |
                                      (row[4] == '#' ? 1ULL << 36 : 0);
            bits[glyph] |= ink << i % rows;
        }
    }
};
inline constexpr BuiltinGlyphs builtin_glyphs;

class BuiltinSource final : public PictureFontSource {
public:
    GLYPHCACHE_COLD BuiltinSource() {
        info_.glyph_count = BuiltinGlyphs::count + 1;
        info_.family = "glyphcache";
        info_.bounds = {0, -7, 5, 2};
        set_metrics(8, 8, 2, 6);
    }

    GlyphId glyph_id(char32_t codepoint) override { return codepoint >= ' ' && codepoint <= '~' ? codepoint - 31 : 0; }

    float advance(GlyphId glyph) override {
        if (!is_picture(glyph)) return PictureFontSource::advance(glyph);
        return static_cast<float>(glyph == 1 ? 3 : width_of(glyph) + 1);
    }

    GLYPHCACHE_COLD Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        if (!is_picture(glyph)) return PictureFontSource::describe(glyph, size_px, artwork);
        const int width = width_of(glyph);
        if (width != 0) artwork.set_image({to_box({0, -7, width, rows}), {width, rows}, false, true});
        return {};
    }

    GLYPHCACHE_COLD Result<ImageView> image(GlyphId glyph, float /*size_px*/) override {
        if (!is_picture(glyph)) return no_such_glyph(glyph);
        for (int i = 0; i < columns * rows; ++i) {
            pixels_[i % rows * columns + i / rows] = (builtin_glyphs.bits[glyph - 1] >> i & 1U) != 0 ? 255 : 0;
        }
        return ImageView{pixels_, width_of(glyph), rows, columns, PixelFormat::a8};
    }

private:
    static constexpr int columns = 5;
    static constexpr int rows = BuiltinGlyphs::rows;

    static int width_of(GlyphId glyph) {
        int width = 0;
        while (builtin_glyphs.bits[glyph - 1] >> (rows * width) != 0) ++width;
        return width;
    }

    std::uint8_t pixels_[columns * rows] = {};
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

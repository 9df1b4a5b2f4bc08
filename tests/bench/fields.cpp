// Making distance fields at an em of 48 and a range of 8, against msdfgen, stb_truetype and FreeType.
// Every time includes decoding the glyph. Then drawing warm labels from them, against Dear ImGui's plain ones.
#include "imgui_peer.hpp"
#include "stb_peer.hpp"
#include "support/exact_fields.hpp"
#include "timing.hpp"

#include <cstdio>
#include <memory>

#ifdef GLYPHCACHE_HAS_FREETYPE
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MODULE_H
#endif
#ifdef GLYPHCACHE_HAS_MSDFGEN
#define MSDFGEN_PUBLIC
#include <msdfgen/msdfgen.h>

#include <msdfgen/core/ShapeDistanceFinder.h>
#endif

namespace bench {
namespace {

constexpr int field_em = 48;
constexpr int range = 8;

struct Letters {
    Letters(const std::string& path, bool is_cjk) : file(path) {
        for (char32_t i = 0; i < 94; ++i) codepoints.push_back(is_cjk ? 0x4E00 + 211 * i : '!' + i);
    }
    test::FieldSubject subject(char32_t codepoint) {
        return {*file.outline_of(codepoint), field_em / file.units_per_em, field_em, range};
    }
    template <class WorkFn> Sample each(WorkFn work) {
        return timed(codepoints.size(), [this, work] {
            for (const char32_t codepoint : codepoints) work(codepoint);
        });
    }
    gc::ImageView ours(const test::FieldSubject& letter, bool is_mtsdf) {
        gc::detail::FieldMaker maker({}); // anew for each glyph, as in the cache
        return *letter.make(maker, canvas, is_mtsdf);
    }
    Sample ours(bool is_mtsdf) {
        return each([this, is_mtsdf](char32_t codepoint) { consume(ours(subject(codepoint), is_mtsdf).pixels); });
    }

    test::OutlineFile file;
    std::vector<char32_t> codepoints;
    gc::detail::Canvas canvas{{}};
};

#ifdef GLYPHCACHE_HAS_MSDFGEN
msdfgen::Shape shape_of(const test::FieldSubject& letter) {
    msdfgen::Shape shape;
    const gc::Point* point = letter.path->points().data();
    msdfgen::Point2 p[4];
    msdfgen::Point2 start;
    const auto close = [&] {
        if (p[0] != start) shape.contours.back().addEdge({p[0], start});
    };
    for (const gc::Path::Verb verb : letter.path->verbs()) {
        const int degree = std::max(static_cast<int>(verb), 1);
        for (int i = 1; i <= degree; ++i, ++point)
            p[i] = {point->x * letter.scale + letter.offset().x, point->y * letter.scale + letter.offset().y};
        if (verb == gc::Path::Verb::move) {
            close();
            shape.addContour();
            start = p[1];
        } else if (p[degree] != p[0] || degree > 1) {
            shape.contours.back().addEdge(degree == 1   ? msdfgen::EdgeHolder(p[0], p[1])
                                          : degree == 2 ? msdfgen::EdgeHolder(p[0], p[1], p[2])
                                                        : msdfgen::EdgeHolder(p[0], p[1], p[2], p[3]));
        }
        p[0] = p[degree];
    }
    close();
    return shape;
}

/// With the scanline pass, the steps are those of msdfgen's own program. Without it, they are the library's defaults.
gc::ImageView msdfgen_field(const test::FieldSubject& letter, bool has_scanline_pass, gc::detail::Canvas& canvas) {
    msdfgen::Shape shape = shape_of(letter);
    shape.normalize();
    // It takes contours to run as TrueType's do with y up.
    const msdfgen::Shape::Bounds bounds = shape.getBounds();
    if (msdfgen::SimpleTrueShapeDistanceFinder::oneShotDistance(shape, {bounds.l - 100, bounds.b - 100}) > 0) {
        for (msdfgen::Contour& contour : shape.contours) contour.reverse();
    }
    msdfgen::edgeColoringSimple(shape, 3);
    msdfgen::Bitmap<float, 4> field(letter.rect.width, letter.rect.height);
    const msdfgen::SDFTransformation transformation{msdfgen::Projection(), msdfgen::Range(range)};
    msdfgen::MSDFGeneratorConfig config;
    if (has_scanline_pass) config.errorCorrection.mode = msdfgen::ErrorCorrectionConfig::DISABLED;
    msdfgen::generateMTSDF(field, shape, transformation, config);
    if (has_scanline_pass) {
        msdfgen::distanceSignCorrection(field, shape, transformation);
        config.errorCorrection.mode = msdfgen::ErrorCorrectionConfig::EDGE_PRIORITY;
        config.errorCorrection.distanceCheckMode = msdfgen::ErrorCorrectionConfig::DO_NOT_CHECK_DISTANCE;
        msdfgen::msdfErrorCorrection(field, shape, transformation, config);
    }
    const gc::MutableImageView bytes = canvas.reset(letter.rect.size(), gc::PixelFormat::rgba8);
    std::transform(field(0, 0), field(0, 0) + 4 * gc::detail::area(bytes.size()), bytes.pixels,
                   msdfgen::pixelFloatToByte);
    return bytes;
}
constexpr bool has_msdfgen = true;
#else
gc::ImageView msdfgen_field(const test::FieldSubject& /*letter*/, bool /*has_scanline_pass*/,
                            gc::detail::Canvas& /*canvas*/) {
    return {};
}
constexpr bool has_msdfgen = false;
#endif

Timing mtsdf(const std::string& path, bool is_cjk) {
    Letters letters(path, is_cjk);
    const Sample peer = letters.each(
        [&](char32_t codepoint) { consume(msdfgen_field(letters.subject(codepoint), false, letters.canvas).pixels); });
    return Timing({letters.ours(true), has_msdfgen ? peer : Sample()});
}

Timing sdf_latin() {
    Letters letters(test::dejavu_sans(), false);
    stbtt_fontinfo font;
    if (stbtt_InitFont(&font, letters.file.bytes.data(), 0) == 0) std::abort();
    return Timing({letters.ours(false), letters.each([&](char32_t codepoint) {
                       int box[4];
                       stbtt_FreeSDF(stbtt_GetCodepointSDF(&font, field_em / letters.file.units_per_em,
                                                           static_cast<int>(codepoint), range / 2, 128, 255.0F / range,
                                                           &box[0], &box[1], &box[2], &box[3]),
                                     nullptr);
                   })});
}

Timing sdf_cjk() {
    Letters letters(test::noto_cjk(), true);
    Sample peer;
#ifdef GLYPHCACHE_HAS_FREETYPE
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    const FT_Int spread = range / 2;
    const std::vector<std::uint8_t>& bytes = letters.file.bytes;
    if (FT_Init_FreeType(&library) != 0 || FT_Property_Set(library, "bsdf", "spread", &spread) != 0 ||
        FT_New_Memory_Face(library, bytes.data(), static_cast<FT_Long>(bytes.size()), 0, &face) != 0 ||
        FT_Set_Pixel_Sizes(face, 0, field_em) != 0)
        std::abort();
    const std::shared_ptr<FT_LibraryRec_> closer(library, FT_Done_FreeType);
    // Asking for a field of a glyph that is a bitmap already is what chooses bsdf.
    peer = letters.each([face](char32_t codepoint) {
        if (FT_Load_Char(face, codepoint, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_RENDER) != 0 ||
            FT_Render_Glyph(face->glyph, FT_RENDER_MODE_SDF) != 0)
            std::abort();
    });
#endif
    return Timing({letters.ours(false), peer});
}

Timing warm_labels(const std::string& path) {
    Stage stage(path);
    must(stage.cache.add_page(gc::Page(1024, 1024).field()));
    ImGuiPeer peer(stage, path);
    const Job job(Writer(english).labels());
    gc::FieldBatch batch;
    return Timing({drawing(stage, job, batch, style_of(stage).field()), peer.drawing(job)});
}

void report_wrong_pixels() {
    constexpr double target = 1.15;
    std::printf("%-24s %10s %10s %10s %7s %7s\n", "wrong pixels at 8 times", "SDF", "MTSDF", "msdfgen", "ratio",
                "at most");
    const std::pair<const char*, std::string> fonts[] = {{"DejaVu Sans", test::dejavu_sans()},
                                                         {"Inter variable", test::inter_variable()},
                                                         {"Noto CJK", test::noto_cjk()}};
    for (const auto& [name, path] : fonts) {
        Letters letters(path, path == test::noto_cjk());
        test::ExactShape::Tally tallies[3];
        for (const char32_t codepoint : letters.codepoints) {
            const test::FieldSubject letter = letters.subject(codepoint);
            const test::ExactShape exact(letter);
            exact.count_wrong(letters.ours(letter, false), tallies[0]);
            exact.count_wrong(letters.ours(letter, true), tallies[1]);
            if (has_msdfgen) exact.count_wrong(msdfgen_field(letter, true, letters.canvas), tallies[2]);
        }
        std::printf("%-24s %9.3f%% %9.3f%%", name, 100 * tallies[0].share(), 100 * tallies[1].share());
        if (has_msdfgen) {
            const double ratio = tallies[1].share() / tallies[2].share();
            std::printf(" %9.3f%% %7.2f %7.2f%s\n", 100 * tallies[2].share(), ratio, target,
                        ratio > target ? " (MISSED)" : "");
        } else {
            std::printf("   (absent)\n");
        }
    }
}

const bool added =
    add_section(
        45, {"fields",
             {{"mtsdf.latin", "glyph", "msdfgen", 50, [] { return mtsdf(test::dejavu_sans(), false); }},
              {"mtsdf.inter", "glyph", "msdfgen", 50, [] { return mtsdf(test::inter_variable(), false); }},
              {"mtsdf.cjk", "glyph", "msdfgen", 50, [] { return mtsdf(test::noto_cjk(), true); }},
              {"sdf.latin", "glyph", "stb_truetype", 25, sdf_latin},
              {"sdf.cjk", "glyph", "FreeType's bsdf", 25, sdf_cjk},
              {"field_labels.dejavu", "character", "Dear ImGui", 1, [] { return warm_labels(test::dejavu_sans()); }},
              {"field_labels.noto", "character", "Dear ImGui", 1, [] { return warm_labels(test::noto("Sans")); }}}}) &&
    add_section(46, {"field_errors", {}, report_wrong_pixels});

} // namespace
} // namespace bench

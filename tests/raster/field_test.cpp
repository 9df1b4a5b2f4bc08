// Distance fields against exact distances. GLYPHCACHE_FIELD_FONTS=N also tries the letters of every Nth installed font.
#include "support/exact_fields.hpp"

#include <doctest/doctest.h>
#include <glyphcache/raster/field/field_painter.hpp>

#include <filesystem>
#include <random>
#include <set>

namespace {

namespace gc = glyphcache;
using test::ExactShape;
using test::FieldSubject;

/// Half a level at a range of 8 is 0.016 texels, and flattening adds as much.
constexpr double allowed_error = 0.04;

struct Bench {
    gc::ImageView make(const FieldSubject& subject, bool is_mtsdf) {
        const gc::Result<gc::ImageView> field = subject.make(maker, canvas, is_mtsdf);
        REQUIRE(field.ok());
        return *field;
    }
    double worst_error(const FieldSubject& subject) {
        const ExactShape exact(subject);
        const double of_sdf = exact.worst_error(make(subject, false), subject.range);
        return std::max(of_sdf, exact.worst_error(make(subject, true), subject.range));
    }

    gc::detail::FieldMaker maker{{}};
    gc::detail::Canvas canvas{{}};
};

gc::Path polygons(const std::vector<std::vector<gc::Point>>& contours) {
    gc::Path path;
    for (const std::vector<gc::Point>& contour : contours) {
        path.move_to(contour[0]);
        for (std::size_t i = 1; i < contour.size(); ++i) path.line_to(contour[i]);
    }
    return path;
}

std::vector<gc::Point> clockwise(float left, float top, float right, float bottom) {
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}
std::vector<gc::Point> anticlockwise(float left, float top, float right, float bottom) {
    return clockwise(right, top, left, bottom);
}

/// Draws every character as a square frame whose strokes have this share of the em.
struct FrameFont : gc::Source {
    explicit FrameFont(float stroke_ems) : stroke(1000 * stroke_ems) {}
    gc::FontInfo info() override {
        gc::FontInfo info;
        info.units_per_em = 1000;
        info.glyph_count = 2;
        return info;
    }
    gc::GlyphId glyph_id(char32_t /*codepoint*/) override { return 1; }
    float advance(gc::GlyphId /*glyph*/) override { return 700; }
    gc::Result<void> describe(gc::GlyphId /*glyph*/, float /*size_px*/, gc::Artwork& artwork) override {
        artwork.path() =
            polygons({clockwise(0, 0, 600, 600), anticlockwise(stroke, stroke, 600 - stroke, 600 - stroke)});
        return {};
    }
    float stroke;
};

int em_for(gc::Source& source) { return gc::detail::StrokeGauge({}).em_for(source, source.info()); }

} // namespace

TEST_CASE("a rectangle's field has the levels that arithmetic gives") {
    const gc::Path path = polygons({clockwise(0, 0, 20, 10)});
    Bench bench;
    const gc::ImageView field = bench.make({path, 1, 48, 8}, false);
    REQUIRE(field.size() == gc::Size{28, 18});
    for (int y = 0; y < 8; ++y) CHECK(*field.at(14, y) == std::lround(255 * (0.5 + (y + 0.5 - 4) / 8)));
    CHECK(*field.at(2, 2) == std::lround(255 * (0.5 - std::hypot(1.5, 1.5) / 8)));
    CHECK(*field.at(0, 0) == 0);
    CHECK(*field.at(14, 8) == 255);
}

TEST_CASE("contours that overlap, touch or repeat leave no seam") {
    const std::vector<std::vector<gc::Point>> shapes[] = {
        {clockwise(0, 8, 30, 16), clockwise(11, 0, 19, 30)},                                   // a cross
        {clockwise(0, 0, 30, 8), clockwise(0, 0, 8, 30)},                                      // sharing a corner
        {clockwise(0, 0, 15, 12), clockwise(15, 0, 30, 12)},                                   // side by side
        {clockwise(0, 0, 15, 12), anticlockwise(15, 3, 30, 20)},                               // and each way round
        {clockwise(0, 0, 20, 12), clockwise(0, 0, 20, 12), clockwise(0, 0, 20, 12)},           // three times
        {clockwise(0, 0, 30, 30), clockwise(9, 9, 21, 21)},                                    // an island inside
        {clockwise(0, 0, 20, 20), anticlockwise(10, 10, 30, 30)},                              // cancelling
        {{{0, 0}, {30, 20}, {30, 0}, {0, 20}}},                                                // a bow tie
        {{{15, 0}, {24, 28}, {0, 10}, {30, 10}, {6, 28}}},                                     // a pentagram
        {{{0, 0}, {20, 0}, {20, 10}, {32, 10}, {20, 10}, {20, 20}, {0, 20}}, {{5, 5}, {9, 9}}} // lines with no area
    };
    Bench bench;
    for (const auto& shape : shapes) {
        CAPTURE(&shape - shapes);
        const gc::Path path = polygons(shape);
        CHECK(bench.worst_error({path, 1.03F, 48, 8}) < 0.025);
    }
}

TEST_CASE("random polygons on a coarse grid, which touch themselves in every way, have exact distances") {
    std::mt19937 random(14);
    Bench bench;
    for (int round = 0; round < 25; ++round) {
        std::vector<std::vector<gc::Point>> contours(1 + random() % 3);
        for (std::vector<gc::Point>& contour : contours) {
            for (auto count = 3 + random() % 4; count > 0; --count)
                contour.push_back({static_cast<float>(random() % 5), static_cast<float>(random() % 5)});
        }
        CAPTURE(round);
        const gc::Path path = polygons(contours);
        CHECK(bench.worst_error({path, 5.3F, 48, 8}) < allowed_error);
    }
}

TEST_CASE("real letters have exact distances, and an MTSDF keeps their corners") {
    const std::pair<std::string, std::u32string> samples[] = {{test::dejavu_serif(), U"Wg&"},
                                                              {test::inter_variable(), U"AB#$\u00E6"},
                                                              {test::cantarell(), U"k@"},
                                                              {test::noto_cjk(), U"\u8A9E"}};
    Bench bench;
    ExactShape::Tally rounded;
    ExactShape::Tally sharp;
    for (const auto& [path, letters] : samples) {
        test::OutlineFile file(path);
        for (const char32_t letter : letters) {
            const FieldSubject subject(*file.outline_of(letter), 48 / file.units_per_em, 48, 8);
            CHECK(bench.worst_error(subject) < allowed_error);
            if (letter != letters[0]) continue;
            const ExactShape exact(subject);
            exact.count_wrong(bench.make(subject, false), rounded);
            exact.count_wrong(bench.make(subject, true), sharp);
        }
    }
    CHECK(sharp.share() < 0.006);
    CHECK(sharp.share() < rounded.share() / 2);
}

TEST_CASE("the vector path and its scalar twin make the same field") {
    test::OutlineFile file(test::inter_variable());
    Bench bench;
    gc::detail::Canvas plain_canvas({});
    for (const char32_t letter : std::u32string(U"Rg%\u00DF")) {
        const FieldSubject subject(*file.outline_of(letter), 37 / file.units_per_em, 37, 5);
        for (const bool is_mtsdf : {false, true}) {
            const gc::ImageView plain = *subject.make<gc::detail::PlainFloats>(bench.maker, plain_canvas, is_mtsdf);
            const gc::ImageView vector = bench.make(subject, is_mtsdf);
            // Compilers may fuse the one's products and sums, and not the other's.
            CHECK(std::equal(plain.pixels, plain.row(plain.height), vector.pixels,
                             [](int a, int b) { return std::abs(a - b) <= 1; }));
        }
    }
}

TEST_CASE("an outline too tangled to resolve still has the right inside, and one past the limits is refused") {
    const auto scribble = [](int points) {
        std::mt19937 random(6);
        std::vector<gc::Point> contour(static_cast<std::size_t>(points));
        for (gc::Point& point : contour)
            point = {static_cast<float>(random() % 997) / 25, static_cast<float>(random() % 997) / 25};
        return polygons({contour, clockwise(50, 0, 60, 40)});
    };
    Bench bench;
    const gc::Path tangled = scribble(1000);
    const FieldSubject subject(tangled, 1, 48, 8);
    const gc::ImageView field = bench.make(subject, true);
    for (int channel = 0; channel < 4; ++channel) {
        CHECK(field.at(52 - subject.rect.x, 20)[channel] == std::lround(255 * (0.5 + 2.5 / 8)));
        CHECK(field.at(47 - subject.rect.x, 20)[channel] == std::lround(255 * (0.5 - 2.5 / 8)));
    }

    const gc::Path endless = scribble(5000);
    const auto refused = FieldSubject(endless, 1, 48, 8).make(bench.maker, bench.canvas, true);
    REQUIRE_FALSE(refused.ok());
    CHECK(refused.error().code() == gc::Errc::limit_exceeded);
}

TEST_CASE("a font's fields are large enough for its thinnest strokes") {
    for (const float stroke : {0.1F, 0.04F, 0.03F, 0.02F, 0.01F}) {
        FrameFont font(stroke);
        const int em = em_for(font);
        CHECK(static_cast<float>(em) * stroke >= 1.55F);
        CHECK((em == 48 || static_cast<float>(em - 24) * stroke < 1.65F));
    }
    FrameFont hairline(0.001F);
    CHECK(em_for(hairline) == 192);
    CHECK(em_for(*test::OutlineFile(test::dejavu_sans()).source) == 48);
}

TEST_CASE("the letters of the installed fonts have exact distances" *
          doctest::skip(std::getenv("GLYPHCACHE_FIELD_FONTS") == nullptr)) {
    std::set<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::font_path(""))) {
        const std::string kind = entry.path().extension().string();
        if (kind == ".ttf" || kind == ".otf" || kind == ".ttc") paths.insert(entry.path().string());
    }
    const long stride = std::max(std::atol(std::getenv("GLYPHCACHE_FIELD_FONTS")), 1L);
    Bench bench;
    long fonts = 0;
    long letters = 0;
    long inexact = 0;
    for (const std::string& path : paths) {
        if (fonts++ % stride != 0) continue;
        test::OutlineFile file(path);
        std::vector<char32_t> mapped;
        for (char32_t letter = '!'; file.source && letter < 0x20000; ++letter) {
            if (file.source->glyph_id(letter) != 0) mapped.push_back(letter);
        }
        // The first hundred, which as a rule are ASCII, and a hundred from all the rest.
        for (std::size_t i = 0; i < mapped.size(); i += i < 100 ? 1 : 1 + mapped.size() / 100) {
            const gc::Path* outline = file.outline_of(mapped[i]);
            if (!outline) continue;
            const double error = bench.worst_error({*outline, 48 / file.units_per_em, 48, 8});
            ++letters;
            if (error < 0.1) continue;
            ++inexact;
            MESSAGE(path, ", character ", static_cast<unsigned>(mapped[i]), ": ", error, " texels off");
        }
    }
    MESSAGE(inexact, " of ", letters, " letters in ", (fonts + stride - 1) / stride,
            " fonts are a tenth of a texel off");
    // Whether a crack as narrow as the flattening's error is open is a matter of chance.
    CHECK(inexact * 1000 < letters);
}

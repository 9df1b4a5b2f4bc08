// Outlines to coverage, against FreeType and stb_truetype.
#include "outline_font.hpp"
#include "support/fonts.hpp"

#include <doctest/doctest.h>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <limits>

using namespace test;
using gc::detail::picture_rect;
using gc::detail::Polygon;
using gc::detail::Recipe;

namespace {

std::u32string characters(char32_t first, int count, char32_t step = 1) {
    std::u32string result;
    for (; count > 0; --count, first += step) result += first;
    return result;
}

const std::u32string ascii = characters(U'!', 94);

void compare_with_freetype(const std::string& path, long face, const std::u32string& text,
                           std::initializer_list<float> sizes) {
    OutlineFont font(path, face);
    for (const char32_t codepoint : text) {
        const gc::Artwork artwork = font.artwork(codepoint);
        for (const float size : sizes) {
            Recipe recipe = font.recipe(size);
            recipe.shift_x = static_cast<float>(codepoint % 4) / 4;
            INFO(path << " face " << face << ", character " << static_cast<unsigned>(codepoint) << " at " << size);
            REQUIRE(difference(paint(artwork, recipe),
                               font.reference(codepoint, recipe, picture_rect(artwork.bounds(), recipe))) <= 20);
        }
    }
}

bool needs_scanlines(const gc::Artwork& artwork, const Recipe& recipe) {
    const gc::Rect rect = picture_rect(artwork.bounds(), recipe);
    gc::detail::Rasteriser rasteriser({});
    gc::detail::Canvas canvas({});
    const gc::Point offset{static_cast<float>(-rect.x), static_cast<float>(-rect.y)};
    gc::detail::PaintBudget budget(recipe, rect.size());
    REQUIRE(rasteriser.fill({artwork.path().verbs(), artwork.path().points(), recipe.scale, offset}, rect.size(), false,
                            budget, canvas));
    return rasteriser.used_scanlines();
}

using Contours = std::vector<std::vector<gc::Point>>;

/// In a picture of 8 by 8 pixels.
bool may_meet(const gc::Path& path) {
    gc::detail::Flattener flattener({});
    Polygon polygon({});
    REQUIRE(
        flattener.flatten({path.verbs(), path.points(), 1, {}}, {8, 8}, gc::detail::EdgeLength::any, 1e6F, polygon));
    return gc::detail::CrossingFinder({}).may_meet(flattener.curves(), polygon.corner());
}

bool may_meet(const Contours& contours) {
    gc::Path path;
    for (const std::vector<gc::Point>& contour : contours) {
        path.move_to(contour[0]);
        for (std::size_t i = 1; i < contour.size(); ++i) path.line_to(contour[i]);
    }
    return may_meet(path);
}

/// 0 if the lines from `a` to `b` and from `c` to `d` cross, and otherwise the distance between them.
float distance_between(gc::Point a, gc::Point b, gc::Point c, gc::Point d) {
    const auto side = [](gc::Point from, gc::Point to, gc::Point p) {
        return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
    };
    if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 0;
    const auto distance = [](gc::Point from, gc::Point to, gc::Point p) {
        const gc::Point along{to.x - from.x, to.y - from.y};
        const float t =
            std::clamp(((p.x - from.x) * along.x + (p.y - from.y) * along.y) / (along.x * along.x + along.y * along.y),
                       0.0F, 1.0F);
        return std::hypot(from.x + t * along.x - p.x, from.y + t * along.y - p.y);
    };
    return std::min({distance(a, b, c), distance(a, b, d), distance(c, d, a), distance(c, d, b)});
}

/// Between any two edges that are not neighbours.
float least_distance(const Contours& contours) {
    float least = 8;
    for (const auto& a : contours) {
        for (const auto& b : contours) {
            for (std::size_t i = 0; i < a.size() && &a <= &b; ++i) {
                const std::size_t end = &a == &b && i == 0 ? b.size() - 1 : b.size();
                for (std::size_t j = &a == &b ? i + 2 : 0; j < end; ++j)
                    least = std::min(least, distance_between(a[i], a[(i + 1) % a.size()], b[j], b[(j + 1) % b.size()]));
            }
        }
    }
    return least;
}

gc::Artwork boxes(std::initializer_list<gc::Box> list) {
    gc::Artwork artwork;
    for (const gc::Box box : list) add_box(artwork, box);
    return artwork;
}

} // namespace

TEST_CASE("TrueType and CFF glyphs are within 20 levels of FreeType's picture at 16 times the size") {
    for (const std::string& path : {dejavu_serif(), roboto(), cantarell()})
        compare_with_freetype(path, 0, ascii + U"ËßæÅ", {7, 12.5F, 32});
    compare_with_freetype(dejavu_sans(), 0, U"@g", {150});
    compare_with_freetype(noto_cjk(), 0, characters(0x4E00, 40, 499), {11, 32});
}

TEST_CASE("overlapping contours show no seam or heavy edge") {
    compare_with_freetype(inter_variable(), 0, ascii + U"¶Ð¬", {9, 16, 24});
    for (const long weight : {1L, 17L})
        compare_with_freetype(inter_variable(), weight << 16, U"#$+4AEHKRefktx", {8, 14, 40});
    compare_with_freetype(dejavu_sans(), 0, U"Çç", {16, 32});
}

TEST_CASE("only glyphs with overlaps take the slow way") {
    OutlineFont plain(dejavu_sans());
    OutlineFont variable(inter_variable());
    for (const float size : {10.0F, 32.0F}) {
        for (const char32_t codepoint : ascii)
            REQUIRE_FALSE(needs_scanlines(plain.artwork(codepoint), plain.recipe(size)));
        CHECK(needs_scanlines(variable.artwork(U'#'), variable.recipe(size)));
    }
}

TEST_CASE("two edges meet if they cross or touch, and not if they only lie on one line") {
    CHECK(may_meet(Contours{{{0, 0}, {8, 8}}, {{0, 8}, {8, 0}}}));
    CHECK(may_meet(Contours{{{0, 0}, {8, 8}}, {{4, 4}, {8, 0}}}));
    CHECK(may_meet(Contours{{{0, 0}, {7, 7}}, {{6, 6}, {8, 8}}}));
    CHECK_FALSE(may_meet(Contours{{{0, 0}, {8, 8}}, {{4.1F, 4}, {8, 0}}}));
    CHECK_FALSE(may_meet(Contours{{{0, 0}, {4, 4}}, {{4.1F, 4.1F}, {8, 8}}}));
    CHECK_FALSE(may_meet(Contours{{{0, 0}, {0, 4}}, {{0, 4.1F}, {0, 8}}}));
}

TEST_CASE("a curve meets what its bulge reaches, and not all that lies among its controls") {
    // The arch peaks at y = 2, halfway to its control.
    for (const auto& [y, meets] : {std::pair{2.1F, true}, {1.7F, false}}) {
        gc::Path path;
        path.move_to({0, 4});
        path.quadratic_to({4, 0}, {8, 4});
        path.add_rectangle({3, 0.5F, 5, y});
        CHECK(may_meet(path) == meets);
    }
}

TEST_CASE("the search for edges that meet finds what trying every pair does") {
    Dice dice(21);
    const auto pixels = [&](int low, int high) { return static_cast<float>(dice.whole(low, high)) / 1000; };
    int apart = 0;
    int crossing = 0;
    for (int round = 0; round < 150; ++round) {
        // A ring of two wavering circles, of which one vertex may stray.
        Contours contours(2);
        for (std::size_t side = 0; side < 2; ++side) {
            const int count = dice.whole(12, 90);
            for (int i = 0; i < count; ++i) {
                const float angle = 6.2831853F * static_cast<float>(i) / static_cast<float>(count);
                const float radius = (side == 0 ? 3.4F : 2.7F) + pixels(-100, 100);
                contours[side].push_back({4 + radius * std::cos(angle), 4 + radius * std::sin(angle)});
            }
        }
        std::vector<gc::Point>& one = contours[static_cast<std::size_t>(round % 2)];
        gc::Point& stray = one[static_cast<std::size_t>(round) % one.size()];
        if (round % 3 == 0) stray.x += pixels(-450, 450);
        if (round % 3 == 1) stray = {pixels(0, 8000), 8};
        const float least = least_distance(contours);
        if (least > 0 && least < 0.01F) continue;
        REQUIRE(may_meet(contours) == (least == 0));
        ++(least == 0 ? crossing : apart);
    }
    CHECK((apart > 25 && crossing > 25));
}

TEST_CASE("glyphs agree with stb_truetype's rasteriser") {
    const std::vector<std::uint8_t> bytes = read_bytes(dejavu_sans());
    stbtt_fontinfo info{};
    REQUIRE(stbtt_InitFont(&info, bytes.data(), 0));
    OutlineFont font(dejavu_sans());
    const Recipe recipe = font.recipe(27);
    for (const char32_t codepoint : ascii) {
        const gc::Artwork artwork = font.artwork(codepoint);
        const gc::Rect rect = picture_rect(artwork.bounds(), recipe);
        Picture theirs(rect.size(), gc::PixelFormat::a8);
        stbtt__bitmap bitmap{rect.width, rect.height, rect.width, theirs.bytes.data()};
        stbtt_vertex* vertices = nullptr;
        const int count = stbtt_GetCodepointShape(&info, static_cast<int>(codepoint), &vertices);
        stbtt_Rasterize(&bitmap, 0.005F, vertices, count, recipe.scale, recipe.scale, 0, 0, rect.x, rect.y, 1, nullptr);
        stbtt_FreeShape(&info, vertices);

        const auto verbs = artwork.path().verbs();
        const bool curved = std::count(verbs.begin(), verbs.end(), gc::Path::Verb::quadratic) != 0;
        INFO("character " << static_cast<unsigned>(codepoint));
        CHECK(difference(paint(artwork, recipe), theirs) <= (curved ? 12 : 1));
    }
}

TEST_CASE("a box covers each pixel by its area, whichever way it runs") {
    const std::vector<std::uint8_t> expected{96, 128, 64, 191, 255, 128, 191, 255, 128, 48, 64, 32};
    CHECK(paint(boxes({{0.25F, 0.5F, 2.5F, 3.25F}}), {}).bytes == expected);
    CHECK(paint(boxes({{2.5F, 0.5F, 0.25F, 3.25F}}), {}).bytes == expected);
}

TEST_CASE("a curve that runs straight up fills as a line does") {
    gc::Artwork artwork;
    artwork.path().move_to({0.5F, 0});
    artwork.path().cubic_to({0.5F, 30}, {0.5F, 2}, {0.5F, 40});
    artwork.path().quadratic_to({1, 40}, {9, 40});
    artwork.path().quadratic_to({9, 39}, {9, 0});
    CHECK(difference(paint(artwork, {}), paint(boxes({{0.5F, 0, 9, 40}}), {})) == 0);
}

TEST_CASE("contours fill by the non-zero rule") {
    const gc::Box box{0.5F, 0.5F, 6.5F, 5.5F};
    const Picture single = paint(boxes({box}), {});
    gc::Artwork copies;
    for (int count = 1; count <= 33; ++count) {
        add_box(copies, box);
        CHECK(difference(paint(copies, {}), single) <= 1);
    }
    SUBCASE("a mirrored half does not cancel its neighbour") {
        CHECK(difference(paint(boxes({{0.5F, 0.5F, 3.5F, 5.5F}, {6.5F, 0.5F, 3.5F, 5.5F}}), {}), single) <= 1);
    }
    SUBCASE("hairlines that cross cover no pixel fully, and still count once") {
        const Picture cross = paint(boxes({{0, 2, 5, 2.5F}, {2, 0, 2.5F, 5}}), {});
        CHECK(cross.alpha(2, 2) == 191);
    }
}

TEST_CASE("unsmoothed, a pixel is on if its centre is inside") {
    Recipe recipe;
    recipe.unsmoothed = true;
    CHECK(paint(boxes({{0.6F, 0.4F, 2.6F, 1.4F}}), recipe).bytes == std::vector<std::uint8_t>{0, 255, 255, 0, 0, 0});
    CHECK(paint(boxes({{0.5F, 0.5F, 1.5F, 1.5F}}), recipe).bytes == std::vector<std::uint8_t>{255, 0, 0, 0});
}

TEST_CASE("a picture's rectangle is tight, padded for effects, and safe for any numbers") {
    Recipe recipe;
    recipe.scale = 0.5F;
    recipe.shift_x = 0.25F;
    CHECK(picture_rect({2, -21, 15, 4}, recipe) == gc::Rect{1, -11, 7, 13});
    recipe.spread = 0.5F;
    recipe.sigma = 1.5F;
    CHECK(picture_rect({2, -21, 15, 4}, recipe) == gc::Rect{-5, -16, 19, 24});
    CHECK(picture_rect({2, 1, 2, 4}, recipe).empty());
    CHECK(paint({}, recipe).bytes.empty());
    for (const float huge : {1e9F, 3e38F, std::numeric_limits<float>::infinity()})
        CHECK(picture_rect({0, 0, huge, 1}, recipe).width > gc::limits::image_side);
}

TEST_CASE("the painter refuses bad numbers and too much work, and goes on") {
    gc::detail::Painter painter({});
    const gc::Artwork square = boxes({{0, 0, 1, 1}});
    const auto refusal = [&](const gc::Artwork& artwork, const Recipe& recipe) {
        const auto painted = painter.paint(artwork, {}, recipe);
        REQUIRE_FALSE(painted);
        return painted.error().code();
    };
    for (float Recipe::*member : {&Recipe::scale, &Recipe::shift_x, &Recipe::sigma, &Recipe::spread, &Recipe::gamma}) {
        for (const float bad :
             {-1.0F, std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
            Recipe recipe;
            recipe.*member = bad;
            CHECK(refusal(square, recipe) == gc::Errc::invalid_value);
        }
    }
    CHECK(refusal(boxes({{0, 0, 16385, 1}}), {}) == gc::Errc::limit_exceeded);
    CHECK(refusal(boxes({{0, 0, 9000, 9000}}), {}) == gc::Errc::limit_exceeded);
    gc::Artwork scribble;
    for (int i = 0; i < 2000; ++i) add_box(scribble, {0, 0, 1, 2000});
    CHECK(refusal(scribble, {}) == gc::Errc::limit_exceeded);
    CHECK(painter.paint(square, {}, {})->pixels[0] == 255);
}

TEST_CASE("a very long, slanted edge leaves no streak") {
    for (const bool wide : {false, true}) {
        const auto turned = [&](float along, float across) {
            return wide ? gc::Point{along, across} : gc::Point{across, along};
        };
        gc::Artwork artwork;
        artwork.path().move_to(turned(0, 0));
        artwork.path().cubic_to(turned(16384, 1), turned(0, 0), turned(16384, 1));
        artwork.path().line_to(turned(16384, 4));
        artwork.path().line_to(turned(0, 5));
        const Picture picture = paint(artwork, {});
        int faintest = 255;
        for (int i = 0; i < 16384; ++i) faintest = std::min(faintest, wide ? picture.alpha(i, 2) : picture.alpha(2, i));
        CHECK(faintest == 255);
    }
}

TEST_CASE("any path is painted within its picture, or refused") {
    Dice dice(1);
    const float odd[] = {0, 1e-30F, -1e-7F, 1, 8, 1e7F, -3e38F, std::numeric_limits<float>::quiet_NaN()};
    int painted_count = 0;
    for (int round = 0; round < 1500; ++round) {
        const float origin = round % 10 == 0 ? 4e6F : 0;
        const auto coordinate = [&] {
            return dice.whole(0, 9) == 0 ? odd[dice.whole(0, round % 8)] + origin
                                         : origin + dice.real(0, static_cast<float>(round % 13));
        };
        const auto point = [&] { return gc::Point{coordinate(), coordinate()}; };
        gc::Artwork artwork;
        artwork.path().move_to(point());
        for (int verbs = dice.whole(0, 12); verbs > 0; --verbs) {
            const gc::Point points[] = {point(), point(), point()};
            switch (dice.whole(0, 3)) {
            case 0:
                if (round % 7 == 0) artwork.end_layer(dice.colour(false));
                artwork.path().move_to(points[0]);
                break;
            case 1: artwork.path().line_to(points[0]); break;
            case 2: artwork.path().quadratic_to(points[0], points[1]); break;
            default: artwork.path().cubic_to(points[0], points[1], points[2]);
            }
        }
        Recipe recipe;
        recipe.spread = round % 3 == 0 ? dice.real(0, 3) : 0;
        recipe.sigma = round % 5 == 0 ? dice.real(0, 1) : 0;
        recipe.unsmoothed = round % 11 == 0;
        gc::detail::Painter painter({}); // new, so that its memory is no larger than this picture needs
        const auto painted = painter.paint(artwork, {}, recipe);
        if (painted) {
            REQUIRE(Picture(*painted).view().size() == picture_rect(artwork.bounds(), recipe).size());
            ++painted_count;
        } else {
            REQUIRE(painted.error().code() == gc::Errc::limit_exceeded);
        }
    }
    CHECK(painted_count > 1000);
}

TEST_CASE("a spread glyph covers what lies within the distance of FreeType's picture") {
    OutlineFont font(inter_variable());
    for (const char32_t codepoint : std::u32string(U"e#")) {
        Recipe recipe = font.recipe(14);
        recipe.spread = 1.25F;
        const gc::Artwork artwork = font.artwork(codepoint);
        const gc::Rect rect = picture_rect(artwork.bounds(), recipe);

        // Discs around the ink's pixels, at 12 times the size.
        constexpr int times = 12;
        constexpr int radius = 15;
        const Picture ink = font.reference(codepoint, font.recipe(14 * times),
                                           {rect.x * times, rect.y * times, rect.width * times, rect.height * times});
        Picture spread = ink;
        for (int y = 0; y < ink.height; ++y) {
            for (int x = 0; x < ink.width; ++x) {
                for (int dy = -radius; dy <= radius && ink.alpha(x, y) >= 128; ++dy) {
                    const auto half = static_cast<int>(std::sqrt((radius + 0.3) * (radius + 0.3) - dy * dy));
                    const int left = std::max(x - half, 0);
                    if (y + dy >= 0 && y + dy < ink.height)
                        std::fill_n(spread.view().at(left, y + dy), std::min(x + half + 1, ink.width) - left, 255);
                }
            }
        }
        const Picture ours = paint(artwork, recipe);
        for (int y = 0; y < rect.height; ++y) {
            for (int x = 0; x < rect.width; ++x) {
                int sum = 0;
                for (int i = 0; i < times * times; ++i)
                    sum += spread.alpha(x * times + i % times, y * times + i / times);
                REQUIRE(std::abs(ours.alpha(x, y) - sum / (times * times)) <= 24);
            }
        }
    }
}

// Blur, spread, gamma, layers and scaled pictures, against arithmetic.
#include "pictures.hpp"

#include <doctest/doctest.h>

#include <numeric>

using namespace test;
using gc::PixelFormat;
using gc::detail::picture_rect;
using gc::detail::Recipe;

namespace {

gc::Artwork image_artwork(const Picture& picture, bool pixel_art = false) {
    gc::Artwork artwork;
    artwork.set_image(
        {gc::to_box({0, -picture.height, picture.width, picture.height}), picture.view().size(), true, pixel_art});
    return artwork;
}

Picture paint_image(const Picture& picture, const Recipe& recipe, bool pixel_art = false) {
    return paint(image_artwork(picture, pixel_art), recipe, picture.view());
}

Recipe with(float Recipe::*member, float value) {
    Recipe recipe;
    recipe.*member = value;
    return recipe;
}

Picture filled(gc::Size size, PixelFormat format, gc::Colour colour) {
    Picture picture(size, format);
    for (int i = 0; i < size.width * size.height; ++i) picture.set(i % size.width, i / size.width, colour);
    return picture;
}

/// The greatest difference from an untruncated Gaussian in doubles, also in a ring of pixels outside `blurred`.
double gaussian_error(const Picture& source, const Picture& blurred, double sigma) {
    const int padding = (blurred.width - source.width) / 2;
    const int reach = padding + 1 + std::max(source.width, source.height) + static_cast<int>(5 * sigma);
    std::vector<double> weights;
    for (int i = -reach; i <= reach; ++i) weights.push_back(std::exp(-i * i / (2 * sigma * sigma)));
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const double* const centre = weights.data() + reach;

    const int channels = gc::bytes_per_pixel(source.format);
    const int stride = 1 + padding / 16;
    double worst = 0;
    std::vector<double> column(static_cast<std::size_t>(source.height));
    for (int channel = 0; channel < channels; ++channel) {
        for (int x = -1; x <= blurred.width; x += stride) {
            for (int row = 0; row < source.height; ++row) {
                double sum = 0;
                for (int i = 0; i < source.width; ++i)
                    sum += centre[i + padding - x] * source.view().at(i, row)[channel];
                column[static_cast<std::size_t>(row)] = sum / total;
            }
            for (int y = -1; y <= blurred.height; y += stride) {
                double sum = 0;
                for (int i = 0; i < source.height; ++i)
                    sum += centre[i + padding - y] * column[static_cast<std::size_t>(i)];
                const bool inside = x >= 0 && y >= 0 && x < blurred.width && y < blurred.height;
                worst = std::max(worst, std::abs(sum / total - (inside ? blurred.view().at(x, y)[channel] : 0)));
            }
        }
    }
    return worst;
}

/// The greatest difference of `spread` from the area within `distance` of the boxes, sampled 32 times each way.
int spread_error(const Picture& spread, gc::Rect rect, const std::vector<gc::Box>& boxes, float distance) {
    const auto distance_of = [&](float x, float y) {
        float least = 1e9F;
        for (const gc::Box box : boxes) {
            const float across = std::max({std::min(box.left, box.right) - x, x - std::max(box.left, box.right), 0.0F});
            const float down = std::max({box.top - y, y - box.bottom, 0.0F});
            least = std::min(least, std::sqrt(across * across + down * down));
        }
        return least;
    };
    int worst = 0;
    const int stride = 1 + rect.height / 24;
    for (int y = -1; y <= rect.height; y += stride) {
        for (int x = -1; x <= rect.width; ++x) {
            const gc::Point corner{static_cast<float>(rect.x + x), static_cast<float>(rect.y + y)};
            const float from_centre = distance_of(corner.x + 0.5F, corner.y + 0.5F);
            int inside = from_centre < distance ? 1024 : 0;
            if (std::abs(from_centre - distance) < 0.75F) {
                inside = 0;
                for (int i = 0; i < 1024; ++i)
                    inside += distance_of(corner.x + (static_cast<float>(i & 31) + 0.5F) / 32,
                                          corner.y + (static_cast<float>(i >> 5) + 0.5F) / 32) <= distance;
            }
            worst = std::max(worst, std::abs(spread.alpha(x, y) - inside * 255 / 1024));
        }
    }
    return worst;
}

} // namespace

TEST_CASE("a blur is within one level of a true Gaussian, in place and unclipped") {
    Dice dice(2);
    const Picture sources[] = {dice.picture({19, 23}, PixelFormat::a8), dice.picture({1, 1}, PixelFormat::a8),
                               filled({64, 64}, PixelFormat::a8, {}),
                               dice.picture({7, 4}, PixelFormat::rgba8_premultiplied)};
    for (const float sigma :
         {0.1F, 0.24F, 0.25F, 0.4F, 0.66F, 1.0F, 1.6F, 2.5F, 5.3F, 10.0F, 31.7F, gc::limits::sigma}) {
        for (const Picture& source : sources) {
            INFO("sigma " << sigma << ", width " << source.width);
            if (sigma > 100 && source.width != 64) continue;
            CHECK(gaussian_error(source, paint_image(source, with(&Recipe::sigma, sigma)),
                                 static_cast<double>(sigma)) <= 1);
        }
    }
}

TEST_CASE("a blur's weights are symmetric and sum to exactly one") {
    gc::detail::GaussianKernel kernel({});
    for (int step = 0; step < 65; ++step) {
        kernel.set_sigma(0.25F * std::pow(1.1F, static_cast<float>(step)));
        std::uint32_t sum = 0;
        bool symmetric = true;
        for (int i = -kernel.radius(); i <= kernel.radius(); ++i) {
            sum += *kernel.pairs_from(i) & 0xFFFFU;
            symmetric = symmetric && (*kernel.pairs_from(i) & 0xFFFFU) == *kernel.pairs_from(-i - 1) >> 16;
        }
        CHECK(symmetric);
        CHECK(sum == 1U << gc::detail::blur_weight_bits);
    }
}

TEST_CASE("the colour of transparent texels shows neither in a blur nor in a scaled picture") {
    Picture source = filled({9, 9}, PixelFormat::bgra8, {0, 255, 0, 0});
    for (int i = 0; i < 9; ++i) source.set(i, 4, {255, 0, 0, 255});
    for (const Recipe& recipe : {with(&Recipe::sigma, 1.5F), with(&Recipe::scale, 0.4F), with(&Recipe::scale, 2.3F)}) {
        const Picture result = paint_image(source, recipe);
        REQUIRE(result.alpha(result.width / 2, result.height / 2) > 20);
        for (int i = 0; i < result.width * result.height; ++i) {
            const gc::Colour texel = result.colour(i % result.width, i / result.width);
            if (texel.a != 0)
                REQUIRE(texel ==
                        gc::Colour{gc::is_premultiplied(result.format) ? texel.a : std::uint8_t{255}, 0, 0, texel.a});
        }
    }
}

TEST_CASE("a spread outline is round, for any width and either direction of contour") {
    // A cross with its overlap, a dot beyond a gap that closes, and the same with the dot running the other way round.
    for (const gc::Box dot : {gc::Box{9.25F, 2, 10.5F, 3.5F}, gc::Box{10.5F, 2, 9.25F, 3.5F}}) {
        const std::vector<gc::Box> boxes{{0.25F, 2.5F, 7, 4}, {3, 0.125F, 4.5F, 7}, dot};
        gc::Artwork artwork;
        for (const gc::Box box : boxes) add_box(artwork, box);
        for (const float distance : {0.1F, 0.5F, 1.0F, 1.3F, 4.7F, 20.0F, gc::limits::outline_width}) {
            const Recipe recipe = with(&Recipe::spread, distance);
            INFO("spread " << distance << ", dot from " << dot.left);
            CHECK(spread_error(paint(artwork, recipe), picture_rect(artwork.bounds(), recipe), boxes, distance) <= 12);
        }
    }
}

TEST_CASE("a disc has its area, and spreads into a larger disc") {
    constexpr float radius = 6;
    constexpr float handle = 0.5523F * radius;
    gc::Artwork disc;
    disc.path().move_to({radius, 0});
    for (const float sign : {1.0F, -1.0F}) {
        const float r = sign * radius;
        const float h = sign * handle;
        disc.path().cubic_to({r, h}, {h, r}, {0, r});
        disc.path().cubic_to({-h, r}, {-r, h}, {-r, 0});
    }
    for (const float distance : {0.0F, 0.4F, 3.3F, 25.0F}) {
        const Recipe recipe = with(&Recipe::spread, distance);
        CHECK(spread_error(paint(disc, recipe), picture_rect(disc.bounds(), recipe), {gc::Box{}}, radius + distance) <=
              16);
    }
}

TEST_CASE("a spread narrows a hole until it closes") {
    gc::Artwork ring;
    add_box(ring, {0, 0, 9, 9});
    add_box(ring, {7, 2, 2, 7});
    CHECK(paint(ring, with(&Recipe::spread, 2.25F)).alpha(7, 7) == 191);
    for (const float distance : {2.5F, 3.0F, 6.0F, 30.0F}) {
        const Picture picture = paint(ring, with(&Recipe::spread, distance));
        CHECK(picture.alpha(picture.width / 2, picture.height / 2) == 255);
    }
}

TEST_CASE("a picture's alpha spreads as its pixels' squares would") {
    Picture source({6, 5}, PixelFormat::rgba8);
    for (int i = 0; i < 6; ++i) source.set(i, 4, {9, 9, 9, 255});
    for (int i = 0; i < 4; ++i) source.set(0, i, {9, 9, 9, 255});
    for (const float distance : {0.3F, 1.0F, 2.0F, 5.5F, 40.0F}) {
        const Recipe recipe = with(&Recipe::spread, distance);
        const Picture spread = paint_image(source, recipe);
        INFO("spread " << distance);
        CHECK(spread.format == PixelFormat::a8);
        // An inner corner's pixel is reached from two sides, of which a distance knows only one.
        const int tolerance = distance == std::floor(distance) ? 24 : 64;
        CHECK(spread_error(spread, picture_rect({0, -5, 6, 0}, recipe), {{0, -1, 6, 0}, {0, -5, 1, 0}}, distance) <=
              tolerance);
    }
}

TEST_CASE("a hollow outline is empty under its glyph, and leaves no visible gap against it") {
    gc::Artwork wedge;
    wedge.path().move_to({0, 0});
    wedge.path().line_to({40, 0});
    wedge.path().line_to({40, 8});
    wedge.path().line_to({0, 7});
    Recipe recipe = with(&Recipe::spread, 2);
    const Picture solid = paint(wedge, recipe);
    recipe.hollow = true;
    const Picture ring = paint(wedge, recipe);
    const Picture fill = paint(wedge, {});
    for (int y = 0; y < ring.height; ++y) {
        for (int x = 0; x < ring.width; ++x) {
            const int own = fill.alpha(x - 2, y - 2);
            if (own == 255) REQUIRE(ring.alpha(x, y) == 0);
            if (own == 0) REQUIRE(ring.alpha(x, y) == solid.alpha(x, y));
            REQUIRE(own + ring.alpha(x, y) * (255 - own) / 255 >= solid.alpha(x, y) - 18);
        }
    }
}

TEST_CASE("gamma raises coverage to its inverse, before the blur") {
    gc::Artwork quarter;
    add_box(quarter, {0, 0, 2.25F, 1});
    Recipe recipe = with(&Recipe::gamma, 2);
    const Picture lifted = paint(quarter, recipe);
    CHECK(lifted.bytes == std::vector<std::uint8_t>{255, 255, 128});
    CHECK(paint(quarter, with(&Recipe::gamma, 0.5F)).bytes == std::vector<std::uint8_t>{255, 255, 16});
    recipe.sigma = 0.8F;
    CHECK(gaussian_error(lifted, paint(quarter, recipe), 0.8) <= 1);
}

TEST_CASE("layers are painted over one another in their colours, with no fringe") {
    gc::Artwork artwork;
    add_box(artwork, {0.5F, 0, 4.5F, 4});
    artwork.end_layer({255, 0, 0, 255});
    add_box(artwork, {8, 0, 4.5F, 4});
    artwork.end_text_colour_layer();
    add_box(artwork, {0.5F, 2, 8, 4});
    artwork.end_layer({0, 0, 255, 51});
    Recipe recipe;
    recipe.text_colour = {0, 200, 0, 10};

    const Picture picture = paint(artwork, recipe);
    REQUIRE(picture.format == PixelFormat::rgba8_premultiplied);
    CHECK(picture.colour(0, 0) == gc::Colour{128, 0, 0, 128});
    CHECK(picture.colour(2, 0) == gc::Colour{255, 0, 0, 255});
    CHECK(picture.colour(4, 0) == gc::Colour{128, 100, 0, 255}); // where two layers meet, no ground shows
    CHECK(picture.colour(6, 0) == gc::Colour{0, 200, 0, 255});
    CHECK(picture.colour(2, 3) == gc::Colour{204, 0, 51, 255});

    recipe.silhouette = true;
    const Picture mask = paint(artwork, recipe);
    CHECK(mask.format == PixelFormat::a8);
    CHECK(std::vector<int>{mask.alpha(0, 0), mask.alpha(4, 0), mask.alpha(7, 3)} == std::vector<int>{128, 255, 255});
}

TEST_CASE("a picture at its own size keeps every visible texel, in every format") {
    Dice dice(3);
    for (const PixelFormat format : all_formats) {
        const Picture source = dice.picture({13, 11}, format);
        const Picture result = paint_image(source, {});
        CHECK(gc::is_mask(result.format) == gc::is_mask(format));
        for (int i = 0; i < 13 * 11; ++i) {
            REQUIRE(result.alpha(i % 13, i / 13) == source.alpha(i % 13, i / 13));
            if (!gc::is_mask(format) && source.alpha(i % 13, i / 13) != 0)
                REQUIRE(result.colour(i % 13, i / 13) == source.colour(i % 13, i / 13));
        }
    }
}

TEST_CASE("a shrunk picture is the mean of the area under each pixel") {
    const Picture source = Dice(4).picture({136, 136}, PixelFormat::rgba8_premultiplied);
    const Picture result = paint_image(source, with(&Recipe::scale, 16.0F / 136));
    REQUIRE(result.view().size() == gc::Size{16, 16});
    for (int i = 0; i < 16 * 16 * 4; ++i) {
        const int x = i / 4 % 16;
        const int y = i / 64;
        int sum = 0;
        for (int half = 0; half < 17 * 17; ++half)
            sum += source.view().at((x * 17 + half % 17) / 2, (y * 17 + half / 17) / 2)[i % 4];
        REQUIRE(std::abs(result.view().at(x, y)[i % 4] - sum / (17.0 * 17)) < 0.51);
    }
}

TEST_CASE("an enlarged picture is smooth, unless it is pixel art or unsmoothed") {
    Picture step({2, 1}, PixelFormat::a8);
    step.bytes = {0, 240};
    const auto first_row = [&](const Recipe& recipe, bool pixel_art) {
        const Picture result = paint_image(step, recipe, pixel_art);
        const std::uint8_t* const row = result.view().row(result.height - 1);
        return std::vector<int>(row, row + result.width);
    };
    CHECK(first_row(with(&Recipe::scale, 4), false) == std::vector<int>{0, 0, 30, 90, 150, 210, 240, 240});
    CHECK(first_row(with(&Recipe::scale, 2.5F), true) == std::vector<int>{0, 0, 120, 240, 240});
    Recipe unsmoothed = with(&Recipe::scale, 2.4F);
    unsmoothed.unsmoothed = true;
    CHECK(first_row(unsmoothed, false) == std::vector<int>{0, 0, 240, 240, 240});
}

TEST_CASE("pixel art is crisp at whole multiples, whatever the rounding of its scale") {
    const Picture source = Dice(5).picture({40, 9}, PixelFormat::a8);
    for (const float scale : {3.0F, 3.0000002F, 2.9999998F}) {
        const Picture result = paint_image(source, with(&Recipe::scale, scale), true);
        REQUIRE(result.view().size() == gc::Size{120, 27});
        for (int i = 0; i < 120 * 27; ++i)
            REQUIRE(result.alpha(i % 120, i / 120) == source.alpha(i % 120 / 3, i / 120 / 3));
    }
}

TEST_CASE("a picture without pixels is an error") {
    gc::detail::Painter painter({});
    const auto painted = painter.paint(image_artwork(Picture({2, 2}, PixelFormat::a8)), {}, {});
    REQUIRE_FALSE(painted);
    CHECK(painted.error().code() == gc::Errc::image_failed);
}

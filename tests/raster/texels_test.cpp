// Storing pictures in slots, compositing quads, and each vector kernel against its scalar twin.
#include "pictures.hpp"

#include <glyphcache/glyphcache.hpp>
#include <glyphcache/raster/colouring.hpp>
#include <glyphcache/raster/composite.hpp>

#include <doctest/doctest.h>

#include <array>
#include <climits>
#include <limits>

using namespace test;
using gc::Colour;
using gc::PixelFormat;
using gc::to_box;

namespace {

constexpr gc::Rect everywhere{0, 0, INT_MAX, INT_MAX};

using Real = std::array<double, 4>;

/// Premultiplied, from 0 to 1.
Real real(Colour colour, PixelFormat format) {
    const double alpha = colour.a / 255.0;
    const double factor = (gc::is_premultiplied(format) ? 1 : alpha) / 255;
    return {colour.r * factor, colour.g * factor, colour.b * factor, alpha};
}

/// The greatest difference, in levels, that would be seen on any ground.
double visible_difference(const Real& a, const Real& b, bool alpha_only) {
    double worst = 0;
    for (std::size_t i = alpha_only ? 3 : 0; i < 4; ++i) worst = std::max(worst, 255 * std::abs(a[i] - b[i]));
    return worst;
}

void draw_whole(Picture& target, const Picture& texture, Colour colour = {}) {
    const gc::Box box = to_box({0, 0, texture.width, texture.height});
    gc::composite(target.view(), box, texture.view(), box, colour, everywhere);
}

Picture stored(const Picture& picture, Colour tint, PixelFormat format, int gutter = 0, bool repeat_edge = false,
               unsigned seed = 0) {
    Picture slot = Dice(seed).picture({picture.width + 2 * gutter, picture.height + 2 * gutter}, format);
    gc::detail::store_picture(picture.view(), tint, slot.view(), gutter, repeat_edge);
    return slot;
}

Picture all_levels() {
    Picture mask({16, 16}, PixelFormat::a8);
    for (std::size_t i = 0; i < 256; ++i) mask.bytes[i] = static_cast<std::uint8_t>(i);
    return mask;
}

} // namespace

TEST_CASE("a slot holds the picture times the tint inside a clear gutter, whatever was there before") {
    Dice dice(6);
    const Colour tint{250, 120, 30, 255};
    for (const PixelFormat from : all_formats) {
        for (const PixelFormat to : all_formats) {
            const Picture picture = dice.picture({dice.whole(1, 21), 3}, from);
            const int gutter = dice.whole(0, 3);
            const Picture slot = stored(picture, tint, to, gutter);
            REQUIRE(slot.bytes == stored(picture, tint, to, gutter, false, 1).bytes);
            Picture coverage(slot.view().size(), PixelFormat::a8);
            gc::detail::extract_coverage(slot.view(), coverage.view());
            for (int i = 0; i < slot.width * slot.height; ++i) {
                const int x = i % slot.width;
                const int y = i / slot.width;
                REQUIRE(slot.alpha(x, y) == picture.alpha(x - gutter, y - gutter));
                REQUIRE(coverage.alpha(x, y) == slot.alpha(x, y));
                Real expected = slot.alpha(x, y) == 0 ? Real{} : real(picture.colour(x - gutter, y - gutter), from);
                for (std::size_t c = 0; c < 3; ++c) expected[c] *= real(tint, to)[c];
                REQUIRE(visible_difference(real(slot.colour(x, y), to), expected, gc::is_mask(to)) <= 1);
            }
        }
    }
}

TEST_CASE("a mask of any width is stored in its slot, and no texel around the slot changes") {
    Dice dice(17);
    for (int round = 0; round < 26 * 6; ++round) {
        const Picture mask = dice.picture({1 + round / 6, 2}, PixelFormat::a8);
        const int gutter = round % 6;
        const gc::Rect slot{3, 1, mask.width + 2 * gutter, 2 + 2 * gutter};
        Picture page = dice.picture({42, 14}, PixelFormat::a8);
        Picture expected = page;
        for (int y = 0; y < slot.height; ++y) {
            for (int x = 0; x < slot.width; ++x)
                *expected.view().at(slot.x + x, slot.y + y) =
                    static_cast<std::uint8_t>(mask.alpha(x - gutter, y - gutter));
        }
        gc::detail::store_picture(mask.view(), {}, page.view().part(slot), gutter, false);
        REQUIRE(page.bytes == expected.bytes);
    }
}

TEST_CASE("transparent texels of a straight slot carry the colour of the ink") {
    const Colour gold{255, 200, 0, 255};
    const Picture glyph = stored(all_levels(), gold, PixelFormat::bgra8, 2);
    for (int i = 0; i < 20 * 20; ++i) REQUIRE(glyph.colour(i % 20, i / 20).with_alpha(255) == gold);

    Picture emoji({4, 1}, PixelFormat::rgba8_premultiplied);
    emoji.set(0, 0, {255, 0, 0, 255});
    emoji.set(3, 0, {0, 0, 128, 128});
    const Picture slot = stored(emoji, {}, PixelFormat::rgba8, 1);
    for (int i = 0; i < 6 * 3; ++i)
        REQUIRE(slot.colour(i % 6, i / 6).with_alpha(255) == Colour::rgb(i % 6 < 3 ? 0xFF0000 : 0x0000FF));
}

TEST_CASE("a tile's gutter repeats its edge") {
    for (const PixelFormat format : all_formats) {
        const Picture slot = stored(Dice(7).picture({5, 4}, PixelFormat::rgba8), {}, format, 2, true);
        for (int i = 0; i < 9 * 8; ++i)
            REQUIRE(slot.colour(i % 9, i / 9) == slot.colour(std::clamp(i % 9, 2, 6), std::clamp(i / 9, 2, 5)));
    }
}

TEST_CASE("a quad is texel times colour over the ground, for every pair of formats") {
    Dice dice(8);
    for (int round = 0; round < 36 * 6; ++round) {
        const PixelFormat from = all_formats[round % 6];
        const PixelFormat to = all_formats[round / 6 % 6];
        const Picture texture = dice.picture({dice.whole(1, 14), 3}, from);
        const Picture ground = dice.picture(texture.view().size(), to);
        const Colour colour = round < 36 ? Colour{} : dice.colour(gc::is_premultiplied(from));
        Picture target = ground;
        draw_whole(target, texture, colour);
        for (int i = 0; i < target.width * 3; ++i) {
            const int x = i / 3;
            const int y = i % 3;
            Real source = real(texture.colour(x, y), from);
            Real expected = real(ground.colour(x, y), to);
            for (std::size_t c = 0; c < 4; ++c) source[c] *= real(colour, from)[c];
            for (std::size_t c = 0; c < 4; ++c) expected[c] = source[c] + expected[c] * (1 - source[3]);
            REQUIRE(visible_difference(real(target.colour(x, y), to), expected, gc::is_mask(to)) <= 2);
            if (source[3] == 0) REQUIRE(target.colour(x, y) == ground.colour(x, y));
        }
    }
}

TEST_CASE("on a transparent straight ground, even the faintest texel has the exact colour") {
    const Colour colour{201, 77, 13, 255};
    for (const PixelFormat format : all_formats) {
        Picture target({16, 16}, PixelFormat::rgba8);
        draw_whole(target, stored(all_levels(), {}, format), colour);
        for (int i = 1; i < 256; ++i)
            REQUIRE(target.colour(i % 16, i / 16) == colour.with_alpha(static_cast<std::uint8_t>(i)));
    }
}

TEST_CASE("baked and tinted masks draw the same picture") {
    Dice dice(9);
    for (int round = 0; round < 100; ++round) {
        const bool premultiplied = round % 2 != 0;
        const Colour colour = dice.colour(false);
        const auto of_quad = [&](Colour straight) { return premultiplied ? straight.premultiplied() : straight; };
        Picture baked = dice.picture({16, 16}, premultiplied ? PixelFormat::bgra8_premultiplied : PixelFormat::bgra8);
        Picture tinted = baked;
        draw_whole(baked, stored(all_levels(), colour, baked.format), of_quad(Colour{}.with_alpha(colour.a)));
        draw_whole(tinted, stored(all_levels(), {}, all_formats[round % 2]), of_quad(colour));
        REQUIRE(difference(baked, tinted) <= (premultiplied ? 1 : 0));
    }
}

TEST_CASE("a quad is trimmed to the clip and the target, and may be flipped") {
    const Picture texture = all_levels();
    for (int flips = 0; flips < 4; ++flips) {
        Picture target({9, 9}, PixelFormat::rgba8);
        gc::Box source{1, 2, 13, 14};
        if (flips % 2 != 0) std::swap(source.left, source.right);
        if (flips / 2 != 0) std::swap(source.top, source.bottom);
        gc::composite(target.view(), {-2, -1, 10, 11}, texture.view(), source, {}, {-5, 3, 11, 100});
        for (int i = 0; i < 81; ++i) {
            const int x = i % 9;
            const int y = i / 9;
            const int expected = texture.alpha(flips % 2 != 0 ? 10 - x : x + 3, flips / 2 != 0 ? 12 - y : y + 3);
            REQUIRE(target.alpha(x, y) == (x < 6 && y >= 3 ? expected : 0));
        }
    }
}

TEST_CASE("a scaled quad samples at pixel centres") {
    Picture step({2, 1}, PixelFormat::a8);
    step.bytes = {40, 200};
    const auto draw = [&](gc::Box destination, gc::Filter filter) {
        Picture target({8, 1}, PixelFormat::a8);
        gc::composite(target.view(), destination, step.view(), {0, 0, 2, 1}, {}, everywhere, filter);
        return target.bytes;
    };
    CHECK(draw({0, 0, 8, 1}, gc::Filter::linear) == std::vector<std::uint8_t>{40, 40, 60, 100, 140, 180, 200, 200});
    CHECK(draw({0, 0, 8, 1}, gc::Filter::nearest) == std::vector<std::uint8_t>{40, 40, 40, 40, 200, 200, 200, 200});
    CHECK(draw({1.25F, 0, 3.25F, 1}, gc::Filter::linear) == std::vector<std::uint8_t>{0, 40, 160, 0, 0, 0, 0, 0});
}

TEST_CASE("neighbouring tiles cover each pixel exactly once, at any scroll and zoom") {
    Picture tile({4, 4}, PixelFormat::rgba8);
    tile.bytes.assign(tile.bytes.size(), 100);
    Dice dice(10);
    for (int round = 0; round < 30; ++round) {
        const float side = round == 0 ? 4.0F : dice.real(3, 90);
        const float scroll = round == 0 ? 0.5F : dice.real(0, side);
        const auto edge = [&](int index) { return static_cast<float>(index) * side - scroll; };
        Picture target({70, 5}, PixelFormat::rgba8);
        for (int row = 0; edge(row) < 5; ++row) {
            for (int column = 0; edge(column) < 70; ++column)
                gc::composite(target.view(), {edge(column), edge(row), edge(column + 1), edge(row + 1)}, tile.view(),
                              {0, 0, 4, 4}, {}, everywhere);
        }
        REQUIRE(target.bytes == std::vector<std::uint8_t>(target.bytes.size(), 100));
    }
}

TEST_CASE("no numbers make a quad draw outside its clip") {
    const float numbers[] = {0,
                             1,
                             3,
                             6,
                             2.5F,
                             -2,
                             1e-38F,
                             3e9F,
                             -3e38F,
                             3e38F,
                             std::numeric_limits<float>::infinity(),
                             std::numeric_limits<float>::quiet_NaN()};
    const int sides[] = {0, 1, 4, -1, INT_MAX, INT_MIN};
    Dice dice(11);
    const Picture texture = dice.picture({6, 6}, PixelFormat::rgba8);
    for (int round = 0; round < 4000; ++round) {
        const auto number = [&] { return numbers[dice.whole(0, round % 12)]; };
        const auto side = [&] { return sides[dice.whole(0, 5)]; };
        const gc::Rect clip = round % 2 == 0 ? gc::Rect{1, 1, 4, 4} : gc::Rect{side(), side(), side(), side()};
        Picture target({6, 6}, PixelFormat::rgba8);
        gc::composite(target.view(), {number(), number(), number(), number()}, texture.view(),
                      {number(), number(), number(), number()}, {}, clip, static_cast<gc::Filter>(dice.whole(0, 1)));
        int outside = 0;
        for (int i = 0; i < 36; ++i) {
            const std::int64_t x = std::int64_t{i % 6} - clip.x;
            const std::int64_t y = std::int64_t{i / 6} - clip.y;
            if (x < 0 || y < 0 || x >= clip.width || y >= clip.height) outside += target.alpha(i % 6, i / 6);
        }
        REQUIRE(outside == 0);
    }
}

TEST_CASE("blending equals its scalar twin") {
    Dice dice(12);
    for (int round = 0; round < 36 * 24; ++round) {
        const PixelFormat from = all_formats[round % 6];
        // Bytes that are not validly premultiplied too.
        Picture texture = dice.picture({dice.whole(1, 19), 4}, all_formats[round % 6 / 2 * 2]);
        texture.format = from;
        Picture vector = dice.picture(texture.view().size(), all_formats[round / 6 % 6]);
        for (int x = 0; x < vector.width; ++x) vector.set(x, 0, vector.colour(x, 0).with_alpha(255));
        Picture scalar = vector;
        const Colour colour = dice.whole(0, 2) == 0 ? Colour{} : dice.colour(false);
        gc::detail::blend(vector.view(), texture.view(), colour);
        gc::detail::blend_scalar(scalar.view(), texture.view(), colour);
        REQUIRE(vector.bytes == scalar.bytes);
    }
}

TEST_CASE("blending a mask equals its scalar twin, at any size and with any gaps") {
    Dice dice(13);
    for (int round = 0; round < 600; ++round) {
        Picture mask = dice.picture({dice.whole(1, 14), dice.whole(1, 7)}, PixelFormat::a8);
        for (std::uint8_t& level : mask.bytes) {
            if (dice.whole(0, 7) < round % 8) level = 0;
        }
        Picture vector = dice.picture(mask.view().size(), all_formats[round % 6]);
        for (int y = 0; y < vector.height; ++y) {
            for (int x = 0; x < vector.width; ++x) {
                if (dice.whole(0, 15) != 0) vector.set(x, y, vector.colour(x, y).with_alpha(255));
            }
        }
        Picture scalar = vector;
        const Colour colour = dice.colour(false).with_alpha(round % 5 < 3 ? 255 : dice.colour(false).a);
        gc::detail::blend(vector.view(), mask.view(), colour);
        gc::detail::blend_scalar(scalar.view(), mask.view(), colour);
        REQUIRE(vector.bytes == scalar.bytes);
    }
}

TEST_CASE("tinting equals its scalar twin") {
    Dice dice(13);
    const Picture levels = all_levels();
    for (std::size_t count = 0; count <= 256; ++count) {
        const Colour tint = dice.colour(false).with_alpha(255);
        std::vector<std::uint8_t> vector(4 * count);
        std::vector<std::uint8_t> scalar(4 * count);
        gc::detail::tint_coverage(levels.bytes.data(), count, tint, count % 3 == 1, vector.data());
        gc::detail::tint_coverage_scalar(levels.bytes.data(), count, tint, count % 3 == 1, scalar.data());
        REQUIRE(vector == scalar);
    }
}

TEST_CASE("the areas of edges, and their sums, equal their scalar twins") {
    Dice dice(14);
    constexpr int side = 8;
    constexpr int pixel = gc::detail::subpixels;
    for (int round = 0; round < 200; ++round) {
        std::vector<int> xs{0};
        std::vector<int> ys{0};
        const auto count = static_cast<std::size_t>(dice.whole(1, 300));
        while (xs.size() <= count) {
            // Short edges, some of them on pixels' borders, and long level and upright ones.
            const int kind = dice.whole(0, 7);
            const auto next = [&](int last, bool stays, bool leaps) {
                const int moved = last + (kind == 2 ? dice.whole(-1, 1) * pixel / 2 : dice.whole(1 - pixel, pixel - 1));
                return stays ? last : std::clamp(leaps ? dice.whole(0, side * pixel) : moved, 0, side * pixel);
            };
            xs.push_back(next(xs.back(), kind == 0, kind == 1));
            ys.push_back(next(ys.back(), kind == 1, kind == 0));
        }
        xs.insert(xs.end(), 3, int{xs.back()});
        ys.insert(ys.end(), 3, int{ys.back()});
        std::array<std::uint16_t, 80> vector{};
        std::array<std::uint16_t, 80> scalar{};
        gc::detail::add_edge_areas({xs.data(), ys.data(), count}, vector.data() + 1, side);
        gc::detail::add_edge_areas_scalar({xs.data(), ys.data(), count}, scalar.data() + 1, side);
        REQUIRE(vector == scalar);

        if (round == 0) scalar = {0x8000, 0xFFFF, 0x8001};
        std::array<std::uint8_t, 80> vector_levels{};
        std::array<std::uint8_t, 80> scalar_levels{};
        const auto a = gc::detail::sum_cells(scalar.data(), 80, vector_levels.data());
        const auto b = gc::detail::sum_cells_scalar(scalar.data(), 80, scalar_levels.data());
        REQUIRE(vector_levels == scalar_levels);
        REQUIRE((a.lowest == b.lowest && a.highest == b.highest && a.levels == b.levels));
    }
}

TEST_CASE("pairing levels equals its scalar twin") {
    const Picture levels = all_levels();
    const std::uint8_t* const firsts = levels.bytes.data();
    for (std::size_t count = 0; count <= 128; ++count) {
        std::vector<std::uint32_t> vector(count);
        std::vector<std::uint32_t> scalar(count);
        gc::detail::pair_levels(firsts, firsts + 128, count, vector.data());
        gc::detail::pair_levels_scalar(firsts, firsts + 128, count, scalar.data());
        REQUIRE(vector == scalar);
    }
}

TEST_CASE("blurring equals its scalar twin") {
    Dice dice(15);
    gc::detail::GaussianKernel kernel({});
    for (int round = 0; round < 40; ++round) {
        kernel.set_sigma(dice.real(0.25F, 6));
        const bool first_pass = round % 2 == 0;
        const auto sample = [&] { return static_cast<std::uint32_t>(dice.whole(0, first_pass ? 255 : 255 * 128)); };
        std::vector<std::uint32_t> samples(160);
        for (std::uint32_t& pair : samples) pair = sample() << 16;
        for (std::uint32_t& pair : samples) pair |= sample();
        const gc::detail::PairedTaps taps{samples.data(), 3, kernel.pairs_from(-kernel.radius()),
                                          static_cast<std::size_t>(kernel.radius()) + 1};
        if (first_pass) {
            std::vector<std::uint32_t> vector = samples;
            std::vector<std::uint32_t> scalar = samples;
            gc::detail::blur_into_pairs(taps, 41, vector.data());
            gc::detail::blur_into_pairs_scalar(taps, 41, scalar.data());
            REQUIRE(vector == scalar);
        } else {
            std::array<std::uint8_t, 48> vector{};
            std::array<std::uint8_t, 48> scalar{};
            gc::detail::blur_into_levels(taps, 48, vector.data());
            gc::detail::blur_into_levels_scalar(taps, 48, scalar.data());
            REQUIRE(vector == scalar);
        }
    }
}

TEST_CASE("each operation on four floats equals its plain twin") {
    Dice dice(16);
    for (int round = 0; round < 100; ++round) {
        float in[8];
        for (float& value : in) value = dice.real(-1000, 1000);
        const auto results = [&](auto a) {
            using Four = decltype(a);
            const Four b = Four::of(gc::Point{in[4], in[5]}, gc::Point{in[6], in[7]});
            const Four odd =
                Four::of(in[0], std::numeric_limits<float>::infinity(), std::numeric_limits<float>::quiet_NaN(), 0);
            std::vector<float> out;
            for (const Four result : {a + b, a - b, a * b, a / b, a.at_least(b), a.at_most(b), a.magnitude().root(),
                                      odd.finite_or_zero(), a.template pick<3, 0, 2, 1>(b), Four::all(b.first())}) {
                out.resize(out.size() + 4);
                result.store(&out[out.size() - 4]);
            }
            int whole[4];
            a.store_whole(whole);
            for (const int value : whole) out.push_back(static_cast<float>(value));
            return out;
        };
        REQUIRE(results(gc::detail::Floats::load(in)) == results(gc::detail::PlainFloats::load(in)));
    }
}

// A sheet of grey tiles, and an endless island world that tints them.
#pragma once

#include "picture.hpp"

#include <algorithm>
#include <cmath>

namespace world {

enum Tile : std::uint8_t { water, sand, grass, tree, pine, peak, flowers, tower, hero, tile_count };

/// A space is transparent, and the digits run from dark to white.
inline gc::Font load_tiles(gc::Fonts& fonts) {
    constexpr int side = 8;
    // clang-format off
    constexpr const char* rows[side][tile_count] = {
        {"77777777", "88888888", "88888888", "  7997  ", "   9    ", "   99   ", "        ", " 9 97 7 ", "  9999  "},
        {"79977777", "88788888", "88888888", " 799975 ", "  997   ", "  9997  ", " 9      ", " 999775 ", " 999999 "},
        {"77799777", "88888898", "89898888", "79997754", "  975   ", "  9675  ", "979     ", "  9775  ", "  81818 "},
        {"77777777", "88888888", "88788888", "77977554", " 99775  ", " 666544 ", " 9   9  ", "  9175  ", "  8888  "},
        {"77777777", "89888888", "88888888", "57755543", "  755   ", " 665544 ", "    979 ", "  9775  ", " 755557 "},
        {"77777977", "88888888", "88888989", " 455443 ", "9977554 ", "66565443", "     9  ", "  9775  ", " 855558 "},
        {"77777777", "88888788", "88888878", "   22   ", "   2    ", "65555433", "        ", " 991155 ", "  3  3  "},
        {"77777777", "88888888", "88888888", "  1221  ", "  121   ", "        ", "        ", " 771144 ", "  2  2  "},
    };
    // clang-format on
    Picture sheet({side * tile_count, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side * tile_count; ++x) {
            const char digit = rows[y][x / side][x % side];
            if (digit == ' ') continue;
            const auto grey = static_cast<std::uint8_t>(30 + 25 * (digit - '0'));
            sheet.at(x, y) = {grey, grey, grey, 255};
        }
    }
    return or_throw(gc::load_grid(fonts, "tiles", gc::GridFont({side, side}).pixels(sheet.view())));
}

inline gc::Colour mix(gc::Colour from, gc::Colour to, double part) {
    const auto channel = [t = std::clamp(part, 0.0, 1.0)](int a, int b) {
        return static_cast<std::uint8_t>(std::lround(a + (b - a) * t));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

/// The sea lies below 0.
inline double height(int x, int y) {
    return 0.3 + 0.6 * std::sin(x * 0.17 + std::sin(y * 0.23)) + 0.4 * std::sin(y * 0.21 + 1.5 * std::sin(x * 0.11)) +
           0.12 * std::sin(x * 0.7 + y * 0.9);
}

/// From 0 to 99, the same each time.
inline unsigned chance(int x, int y) {
    const unsigned mixed = (static_cast<unsigned>(x) * 73856093U) ^ (static_cast<unsigned>(y) * 19349663U);
    return ((mixed ^ mixed >> 13) * 2654435761U >> 16) % 100;
}

inline gc::Cell ground(int x, int y) {
    using gc::Colour;
    const double level = height(x, y);
    const auto flip = static_cast<gc::Flip>(chance(x, y) % 2);
    if (level < 0) return gc::Cell::tile(water, mix(Colour::rgb(0x58C4F0), Colour::rgb(0x2460B8), -2 * level), flip);
    if (level < 0.17) return gc::Cell::tile(sand, Colour::rgb(0xFFE3A3), flip);
    return gc::Cell::tile(grass, mix(Colour::rgb(0x9AD86A), Colour::rgb(0x3F9463), level), flip);
}

inline gc::Cell scenery(int x, int y) {
    using gc::Colour;
    const double level = height(x, y);
    const unsigned roll = chance(y, x);
    if (level < 0.25) return {};
    if (level > 1.1) return gc::Cell::tile(peak, Colour::rgb(0xE6ECFF));
    if (level > 0.8 && roll < 60) return gc::Cell::tile(pine, Colour::rgb(0x2A8060));
    if (roll < 14) return gc::Cell::tile(tree, Colour::rgb(roll < 4 ? 0xFFA648 : 0x48B050));
    if (roll > 93) return gc::Cell::tile(flowers, Colour::rgb(roll % 2 != 0 ? 0xFFF4C0 : 0xFFB0D0));
    return roll == 70 ? gc::Cell::tile(tower, Colour::rgb(0xF0E0D0)) : gc::Cell();
}

} // namespace world

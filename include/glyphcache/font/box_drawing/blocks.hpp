// Characters that divide a cell into parts: blocks, sextants and braille.
#pragma once

#include "stencil.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The parts are two to a row, and have a bit each, from the top left.
inline void paint_mosaic(const Stencil& cell, unsigned parts, int rows) {
    for (int part = 0; part < 2 * rows; ++part) {
        if ((parts >> part & 1U) == 0) continue;
        cell.fill(PixelRange::of_parts(cell.width(), part % 2, part % 2 + 1, 2),
                  PixelRange::of_parts(cell.height(), part / 2, part / 2 + 1, rows));
    }
}

/// Block Elements, U+2580 to U+259F. Shades are flat, since a pattern would break in cells of an odd size.
inline void paint_block(const Stencil& cell, char32_t codepoint) {
    const auto eighths = [&](int left, int top, int right, int bottom, int level = 255) {
        cell.fill(PixelRange::of_parts(cell.width(), left, right, 8),
                  PixelRange::of_parts(cell.height(), top, bottom, 8), static_cast<std::uint8_t>(level));
    };
    const auto index = static_cast<int>(codepoint - 0x2580);
    if (index == 0x00) return eighths(0, 0, 8, 4);
    if (index <= 0x08) return eighths(0, 8 - index, 8, 8);
    if (index <= 0x0F) return eighths(0, 0, 0x10 - index, 8);
    if (index == 0x10) return eighths(4, 0, 8, 8);
    if (index <= 0x13) return eighths(0, 0, 8, 8, 64 * (index - 0x10));
    if (index == 0x14) return eighths(0, 0, 8, 1);
    if (index == 0x15) return eighths(7, 0, 8, 8);
    static constexpr std::uint8_t quadrants[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    paint_mosaic(cell, quadrants[index - 0x16], 2);
}

/// U+1FB00 to U+1FB3B count through the patterns, but for those that are block elements.
inline void paint_sextant(const Stencil& cell, char32_t codepoint) {
    const unsigned index = codepoint - 0x1FB00;
    paint_mosaic(cell, index + index / 20 + 1, 3);
}

/// U+2800 to U+28FF, whose low bits are the dots 1 to 8. The dots are all alike, and spread over the whole cell.
inline void paint_braille(const Stencil& cell, char32_t codepoint) {
    static constexpr std::uint8_t places[] = {0, 2, 4, 1, 3, 5, 6, 7}; // as in a mosaic
    const int size = greater((lesser(cell.width() / 2, cell.height() / 4) * 3 + 1) / 5, 1);
    const auto range = [&](int side, int index, int parts) {
        const int begin = (side * (2 * index + 1) - size * parts + parts) / (2 * parts);
        return PixelRange{begin, begin + size};
    };
    for (unsigned dot = 0; dot < 8; ++dot) {
        if ((codepoint >> dot & 1U) == 0) continue;
        const PixelRange across = range(cell.width(), places[dot] % 2, 2);
        const PixelRange down = range(cell.height(), places[dot] / 2, 4);
        if (size < 4) {
            cell.fill(across, down);
            continue;
        }
        cell.cover([&](Point pixel) {
            return std::hypot(pixel.x - across.middle(), pixel.y - down.middle()) - static_cast<float>(size) / 2;
        });
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The demo's own pictures: icons, and the sheet of an arcade font.
#pragma once

#include "../common/world.hpp"

namespace art {

constexpr int icon_side = 64;

/// Paints where `distance(x, y)` is negative. Both run from -1 to 1 across the icon.
template <class DistanceFn> void paint(Picture& icon, std::uint32_t top, std::uint32_t bottom, DistanceFn distance) {
    constexpr double half = icon_side / 2.0;
    for (int row = 0; row < icon_side; ++row) {
        const gc::Colour ink = world::mix(gc::Colour::rgb(top), gc::Colour::rgb(bottom), row / (2 * half));
        for (int column = 0; column < icon_side; ++column) {
            gc::Colour& pixel = icon.at(column, row);
            const double coverage = 0.5 - half * distance((column + 0.5) / half - 1, (row + 0.5) / half - 1);
            pixel = world::mix(pixel.a == 0 ? ink.with_alpha(0) : pixel, ink, coverage);
        }
    }
}

inline auto disc(double radius) {
    return [=](double x, double y) { return std::hypot(x, y) - radius; };
}

/// A line with round ends, and its mirror image.
inline auto strokes(double x0, double y0, double x1, double y1, double radius) {
    return [=](double x, double y) {
        const double dx = x1 - x0;
        const double dy = y1 - y0;
        const double along = std::clamp(((std::abs(x) - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
        return std::hypot(std::abs(x) - x0 - along * dx, y - y0 - along * dy) - radius;
    };
}

/// U+E000 is a gamepad's button, U+E001 a heart and U+E002 a coin.
inline gc::Font load_icons(gc::Fonts& fonts) {
    const gc::Size size{icon_side, icon_side};
    const gc::Icon icons[] = {gc::Icon(0xE000, size).height(1.15F).descent(0.22F),
                              gc::Icon(0xE001, size).advance(1.15F), gc::Icon(0xE002, size)};
    return or_throw(gc::load_icons(fonts, "icons", icons, [=](char32_t codepoint, gc::Image& out) {
        Picture icon(size);
        if (codepoint == 0xE000) {
            paint(icon, 0x5BD98A, 0x1E9150, disc(0.97));
            paint(icon, 0xFFFFFF, 0xFFFFFF, strokes(0, -0.52, 0.38, 0.44, 0.11));
            paint(icon, 0xFFFFFF, 0xFFFFFF, strokes(0, 0.17, 0.25, 0.17, 0.09));
        } else if (codepoint == 0xE001) {
            paint(icon, 0xFF7A8A, 0xE0203F, [](double x, double y) {
                const double diamond = (std::abs(x) + std::abs(y - 0.1) - 0.8) * std::sqrt(0.5);
                return std::min(diamond, std::hypot(std::abs(x) - 0.4, y + 0.3) - 0.566);
            });
        } else {
            paint(icon, 0xFFE680, 0xE89A1C, disc(0.95));
            paint(icon, 0xE09A20, 0xFFD24A, disc(0.68));
            paint(icon, 0xFFF6C8, 0xFFF0A8, strokes(0, -0.32, 0, 0.32, 0.12));
        }
        return out.assign(icon.view());
    }));
}

/// A grid font whose sheet is the built-in font, made bold and shaded from yellow to pink.
inline gc::Font load_arcade_font(gc::Fonts& fonts) {
    constexpr gc::Size tile{8, 10};
    constexpr int count = 'Z' - ' ' + 1;
    const gc::Style builtin = gc::Style(or_throw(gc::load_builtin(fonts)), 8).anchor(gc::Anchor::baseline);
    Picture sheet({tile.width * count, tile.height});
    for (int index = 0; index < count; ++index) {
        const gc::TextBitmap letter =
            or_throw(gc::render_bitmap(fonts, std::string(1, static_cast<char>(' ' + index)), builtin));
        const gc::ImageView ink = letter.image.view();
        for (int y = 0; y < ink.height; ++y) {
            const int row = 7 + y - static_cast<int>(letter.origin.y);
            for (int x = 0; x < ink.width; ++x) {
                if (ink.at(x, y)[3] == 0) continue;
                const int column = index * tile.width + x;
                sheet.at(column, row) = sheet.at(column + 1, row) =
                    world::mix(gc::Colour::rgb(0xFFF07A), gc::Colour::rgb(0xFF4F8B), row / 6.5);
            }
        }
    }
    return or_throw(
        gc::load_grid(fonts, "arcade", gc::GridFont(tile).pixels(sheet.view()).baseline(8).measure_widths()));
}

} // namespace art

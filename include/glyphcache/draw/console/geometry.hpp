// The size of a console's cells, and where its baseline and its lines lie in them.
#pragma once

#include "../../api/console.hpp"
#include "../../cache/bar_shape.hpp"
#include "../../layout/styles.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Lengths are whole device pixels, from a cell's top left corner.
struct CellGeometry {
    struct Stripe {
        int top;
        int thickness;
    };

    /// Needs a Visit.
    static Result<CellGeometry> of(Registry& fonts, const ConsoleGridValues& grid, float scale) {
        const StyleValues& style = values_of(grid.style);
        GLYPHCACHE_TRY(validate_style(fonts, style));
        const ResolvedStyle resolved(fonts, style);
        if (resolved.layers != 1U << fill_layer || style.blur != 0 || style.opacity != 1)
            return Error(Errc::invalid_value, "a console's style may have no effect, blur, opacity or field, and "
                                              "backgrounds and underlines are its cells'");
        GLYPHCACHE_TRY(validate_numbers({{"a cell's width", grid.cell_size.x, 0, limits::coordinate},
                                         {"a cell's height", grid.cell_size.y, 0, limits::coordinate}}));

        const auto side = [&](float given, double natural) {
            return greater<std::int64_t>(snapped((given > 0 ? double{given} : natural) * double{scale}), 1);
        };
        const double zero = resolved.spacing.pixels(resolved.characters->find('0').advance);
        const std::int64_t width = side(grid.cell_size.x, zero + double{style.letter_spacing});
        const std::int64_t height = side(grid.cell_size.y, resolved.box.height() * double{style.line_spacing});
        if (greater(width, height) > limits::console_cell_side) {
            return Error(Errc::limit_exceeded, "a cell is %.0fx%.0f device pixels, and the limit is %d a side",
                         static_cast<double>(width), static_cast<double>(height), limits::console_cell_side);
        }
        return CellGeometry({static_cast<int>(width), static_cast<int>(height)},
                            fonts.face(resolved.values.font).metrics(style.size * scale));
    }

    Size size;
    int baseline;
    Stripe underline;
    Stripe strike_through;
    Stripe wave; ///< the thickness is its stroke's

private:
    CellGeometry(Size cell, const FontMetrics& font)
        : size(cell), baseline(whole((static_cast<float>(cell.height) + font.ascent - font.descent) / 2)),
          underline(stripe(font.underline_offset, font.underline_thickness)),
          strike_through(stripe(font.strike_offset, font.strike_thickness)), wave(wave_stripe()) {}

    static int whole(float length) { return round_to_int(clamped(length, -1e6F, 1e6F)); }

    /// It stays inside the cell.
    [[nodiscard]] Stripe stripe(float offset, float thickness) const {
        const int thick = clamped(whole(thickness), 1, size.height);
        return {clamped(baseline + whole(offset), 0, size.height - thick), thick};
    }

    [[nodiscard]] Stripe wave_stripe() const {
        const int stroke = greater(clamped(underline.thickness, size.height / 20, size.height / 12), 1);
        const int lowest = greater(size.height - BarShape::wave_height * stroke, 0);
        return {clamped(greater(underline.top, baseline + stroke), 0, lowest), stroke};
    }
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

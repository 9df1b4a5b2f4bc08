// Colour glyphs of `COLR`: the layers of version 0, and the paints of version 1.
#pragma once

#include "colr_paints.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class ColourTable {
public:
    GLYPHCACHE_COLD Result<void> open(Reader colr, Reader cpal, int palette) {
        if (!colr.empty() && !colr.has(0, 14)) return damaged_table("COLR", "is cut short");
        // FreeType too draws the plain outlines of a font that has no palette.
        const bool has_glyphs = !cpal.empty() && (colr.u16(2) != 0 || PaintReader::glyph_list(colr).u32(0) != 0);
        palette_count_ = has_glyphs ? greater(static_cast<int>(cpal.u16(4)), 1) : 0;
        if (palette < 0 || palette >= greater(palette_count_, 1))
            return Error(Errc::invalid_value, "there is no palette %d: the font has %d", palette, palette_count_);
        if (!has_glyphs) return {};
        glyphs_ = colr.part(colr.u32(4), 6 * std::uint64_t{colr.u16(2)});
        layers_ = colr.part(colr.u32(8), std::uint64_t{layer_bytes} * colr.u16(12));
        if (colr.u16(2) != 0 && (glyphs_.empty() || (layers_.empty() && colr.u16(12) != 0)))
            return damaged_table("COLR", "is cut short");
        colr_ = colr;
        return palette_.open(cpal, static_cast<std::uint32_t>(palette));
    }
    [[nodiscard]] bool is_open() const { return !colr_.empty(); }
    [[nodiscard]] int palette_count() const { return palette_count_; }

    /// Leaves `artwork` blank if the glyph is a plain one. `deltas` is null at the default instance.
    GLYPHCACHE_COLD Fault describe(GlyphId glyph, AppendOutline append_outline, const PaintDeltas* deltas,
                                   Budget budget, Artwork& artwork) const {
        Fault fault = PaintReader(colr_, palette_, deltas, append_outline, budget, artwork).read(glyph);
        if (fault || !artwork.layers().empty()) return fault;

        const Reader record = record_of(glyph, glyphs_, ~0U, 6);
        const std::size_t count = record.u16(4);
        if (count > limits::glyph_layers) return "it has more layers than limits::glyph_layers allows";
        const Reader layers = layers_.part(layer_bytes * record.u16(2), layer_bytes * count);
        if (layers.empty() && count != 0) return "its layers lie outside 'COLR'";
        for (std::size_t at = 0; !fault && at < layers.size(); at += layer_bytes) {
            if (!budget.spend_steps(steps_per_layer)) return Budget::no_steps;
            ColourStop fill;
            fault = append_outline(layers.u16(at), true, artwork.path(), budget);
            if (!fault) fault = palette_.look_up(layers.u16(at + 2), fill);
            if (fill.takes_text_colour)
                artwork.end_text_colour_layer();
            else
                artwork.end_layer(fill.colour);
        }
        return fault;
    }

private:
    static constexpr std::size_t layer_bytes = 4; // a glyph, and an entry of the palette

    Reader colr_;
    Reader glyphs_;
    Reader layers_;
    Palette palette_;
    int palette_count_ = 0;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

// Colour glyphs made of layers: version 0 of `COLR`, in the first palette of `CPAL`.
#pragma once

#include "directory.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class ColourLayers {
public:
    static constexpr std::size_t layer_bytes = 4; ///< a glyph, and an entry of the palette

    GLYPHCACHE_COLD Result<void> open(Reader colr, Reader cpal) {
        if (colr.empty()) return {};
        if (!colr.has(0, 14)) return damaged_table("COLR", "is cut short");
        // FreeType too draws the plain outlines of a font that has no palette.
        if (colr.u16(2) == 0 || cpal.empty()) return {};
        glyphs_ = colr.part(colr.u32(4), 6 * std::uint64_t{colr.u16(2)});
        layers_ = colr.part(colr.u32(8), std::uint64_t{layer_bytes} * colr.u16(12));
        if (glyphs_.empty() || (layers_.empty() && colr.u16(12) != 0)) return damaged_table("COLR", "is cut short");
        palette_ = cpal.from(cpal.u32(8)).part(4 * std::uint64_t{cpal.u16(12)}, 4 * std::uint64_t{cpal.u16(2)});
        if (!cpal.has(0, 12) || (palette_.empty() && cpal.u16(2) != 0)) return damaged_table("CPAL", "is cut short");
        return {};
    }
    [[nodiscard]] bool is_open() const { return !glyphs_.empty(); }

    /// The glyph's layers from the bottom up; none if it is a plain glyph.
    Fault find(GlyphId glyph, Reader& layers) const {
        const Reader record = record_of(glyph, glyphs_, ~0U, 6);
        const std::size_t count = record.u16(4);
        if (count > limits::glyph_layers) return "it has more layers than limits::glyph_layers allows";
        layers = layers_.part(layer_bytes * record.u16(2), layer_bytes * count);
        return layers.empty() && count != 0 ? "its layers lie outside 'COLR'" : nullptr;
    }

    Fault end_layer(std::uint32_t palette_entry, Artwork& artwork) const {
        if (palette_entry == 0xFFFF) {
            artwork.end_text_colour_layer();
            return nullptr;
        }
        const Bytes bgra = palette_.part(4 * std::uint64_t{palette_entry}, 4).bytes();
        if (bgra.empty()) return "a layer has a colour that 'CPAL' lacks";
        artwork.end_layer({bgra[2], bgra[1], bgra[0], bgra[3]});
        return nullptr;
    }

private:
    Reader glyphs_;
    Reader layers_;
    Reader palette_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

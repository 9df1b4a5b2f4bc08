// Copies an upload into the form that a texture takes.
#pragma once

#include "array.hpp"

#include <cstring>

namespace glyphcache {
inline namespace v0 {
namespace backend_detail {

/// What a back end must know of a texture's format.
struct TexelLayout {
    bool is_mask = false;
    bool is_bgra = false;
    bool is_srgb = false;

    /// Whether an adopted texture can take this upload.
    [[nodiscard]] Result<void> validate(const Upload& region) const {
        const auto page = static_cast<unsigned>(region.page);
        if (is_mask != glyphcache::is_mask(region.format)) {
            return Error(Errc::unsupported_format, "page %u has %s, but the texture adopted for it has %s", page,
                         is_mask ? "four channels" : "one channel", is_mask ? "one" : "four");
        }
        if (is_srgb && region.holds_fields)
            return Error(Errc::unsupported_format, "page %u holds fields, so its texture may not be sRGB", page);
        return {};
    }
};

/// Writes tight rows, with the bytes of a colour in the order asked for.
inline void copy_tightly(ImageView texels, bool as_bgra, std::uint8_t* out) {
    const std::size_t row = texels.row_bytes();
    const bool swaps = !is_mask(texels.format) && is_bgra(texels.format) != as_bgra;
    for (int y = 0; y < texels.height; ++y, out += row) {
        // `out` may be a GPU's memory, which is slow to read.
        const std::uint8_t* const in = texels.row(y);
        if (!swaps) std::memcpy(out, in, row);
        for (std::size_t x = 0; swaps && x < row; x += 4) {
            const std::uint8_t swapped[] = {in[x + 2], in[x + 1], in[x], in[x + 3]};
            std::memcpy(out + x, swapped, sizeof swapped);
        }
    }
}

/// The same, but with no copy if the texels already are as asked.
inline const std::uint8_t* tight_texels(ImageView texels, bool as_bgra, Array<std::uint8_t>& scratch) {
    if (texels.pitch == texels.row_bytes() && is_bgra(texels.format) == as_bgra) return texels.pixels;
    copy_tightly(texels, as_bgra, scratch.grow(texels.row_bytes() * static_cast<std::size_t>(texels.height)));
    return scratch.begin();
}

} // namespace backend_detail
} // namespace v0
} // namespace glyphcache

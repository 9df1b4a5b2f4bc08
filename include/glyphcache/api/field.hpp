// Signed distance fields: one picture of a glyph that a shader draws at every size, with any outline, glow or shadow.
#pragma once

#include "detail/options.hpp"

#include <cstdint>

namespace glyphcache {
inline namespace v0 {

enum class FieldKind : std::uint8_t {
    none,
    automatic, ///< `mtsdf` if the cache has a page for it, and otherwise `sdf`
    sdf,       ///< one byte, which rounds corners a little
    mtsdf,     ///< three bytes whose median keeps corners sharp, and the true distance in alpha
};

namespace detail {
struct FieldValues {
    int em = 0;
    int range = 0;
    FieldKind kind = FieldKind::none;
    std::uint8_t unused[7] = {};
};
} // namespace detail

/// The fields that a style draws from. Lengths are their texels.
class Field : public detail::Options<Field, detail::FieldValues> {
public:
    /// `FieldKind::none` goes back to ordinary pictures.
    Field(FieldKind kind = FieldKind::automatic) { values_.kind = kind; }

    /// With 0, the default, each font gets 48, or up to 192 if its thinnest strokes need more.
    Field& em(int texels) { return set(values_.em, texels); }
    /// The span of the distances, half of it outside the glyph. With 0, the default, it is a quarter of the em.
    /// Unless the em is set, this is for an em of 48 and grows with it. A span that is smaller than its text, and has
    /// the same Field, gets a wider range if its effects need one.
    Field& range(int texels) { return set(values_.range, texels); }
};

/// What turns a field's texels into coverage. A shader reads the four as numbers from 0 to 1. A *level* is what a
/// texel holds: 0.5 on the glyph's outline, and more inside.
struct FieldShading {
    std::uint16_t edge = 0;     ///< the level at which coverage is a half
    std::uint16_t softness = 0; ///< how far to each side of that it fades, before antialiasing
    std::uint16_t range = 0;    ///< in 256ths of a texel, so times 256 once read; 0 for an ordinary picture
    std::uint16_t hollow = 0;   ///< all or nothing: whether the glyph itself is cut out
};

} // namespace v0
} // namespace glyphcache

// The measure by which limits::glyph_square_ems keeps a glyph's picture in proportion to the text.
#pragma once

#include "../api/geometry.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A side counts as one em at least, since effects widen the thinnest box.
inline float square_ems(Box box, float units_per_em) {
    return greater(box.width() / units_per_em, 1.0F) * greater(box.height() / units_per_em, 1.0F);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

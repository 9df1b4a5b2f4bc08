// The seam through which an instance of a variable font changes what the default source says.
#pragma once

#include "parsing.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class PaintDeltas;
class TrueTypeOutlines;

/// Where a TrueType glyph's pen stands among its points, and how far it then moves.
struct Pens {
    float origin = 0;
    float advance = 0; ///< only a Variator fills this in
};

/// It is abstract so that only a program that makes instances compiles it; see instance.hpp.
class Variator {
public:
    virtual ~Variator() = default;

    /// Moves the points of a simple glyph, or only the pens of an empty one. The contours' ends have been checked.
    virtual Fault move_points(GlyphId glyph, View<Point> points, Reader contour_ends, Pens& pens, Budget& budget) = 0;
    /// Points `moves` at one delta for each component in `data`. They last until the next call at the same depth.
    virtual Fault move_components(GlyphId glyph, Reader data, int depth, const Point*& moves, Pens& pens,
                                  Budget& budget) = 0;

    virtual float advance(GlyphId glyph, TrueTypeOutlines& outlines, Budget budget) = 0;
    /// Changes the default instance's description to this one's.
    virtual void adjust(FontInfo& info) = 0;
    virtual View<const Variation> variations() = 0;
    virtual const PaintDeltas* paint_deltas() = 0;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache

// A colour glyph as a tree of fills, clips and composites: fonts build it, and the rasteriser paints it.
#pragma once

#include "../colour.hpp"
#include "../geometry.hpp"
#include "vector.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// These two have the numbers that `COLR` gives them.
enum class Extend : std::uint8_t { pad, repeat, reflect };
enum class CompositeMode : std::uint8_t {
    clear,
    source,
    backdrop,
    source_over,
    backdrop_over,
    source_in,
    backdrop_in,
    source_out,
    backdrop_out,
    source_atop,
    backdrop_atop,
    exclusive_or,
    plus,
    screen,
    overlay,
    darken,
    lighten,
    colour_dodge,
    colour_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    multiply,
    hue,
    saturation,
    colour,
    luminosity,
};

struct ColourStop {
    float offset = 0;
    Colour colour;
    bool takes_text_colour = false; ///< then only the alpha of `colour` counts
};

/// From `first` up to `end`.
struct IndexRange {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

/// A gradient's own plane has its first point or centre at the origin.
struct Gradient {
    Point origin; ///< where the pen lies in that plane
    Point across; ///< where one font unit to the right leads in it
    Point down;
    /// Linear: the offset is the dot product with this. Radial: the second centre. Sweep: unused.
    Point toward;
    float start = 0; ///< the radius at offset 0, or the angle in turns
    float span = 0;  ///< what is added to that at offset 1
};

/// One node. Those under it follow it in the list, and are painted each over the one before.
struct Paint {
    enum Kind : std::uint8_t { layers, clip, composite, solid, linear, radial, sweep };

    Kind kind = layers;
    Extend extend = Extend::pad;
    CompositeMode mode = CompositeMode::clear;
    std::uint32_t end = 0;          ///< the first node that is not under it
    std::uint32_t first_source = 0; ///< of a composite; the nodes before are its backdrop
    Box ink;                        ///< it paints nothing outside this
    Box outline_bounds;             ///< these three are a clip's part of the artwork's path
    IndexRange verbs;
    IndexRange points;
    IndexRange stops; ///< of a fill, in the order of their offsets; at least one
    Gradient gradient;

    [[nodiscard]] bool is_fill() const { return kind >= solid; }
};

/// Lengths are font units with y down, and every transform has been applied. The first node holds all the others.
struct PaintTree {
    PaintTree() = default;
    explicit PaintTree(const Allocator& allocator) : nodes(allocator), stops(allocator) {}

    Vector<Paint> nodes;
    Vector<ColourStop> stops;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

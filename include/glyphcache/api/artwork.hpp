// What a glyph looks like, short of its pixels: fonts fill it in, and the rasteriser paints it.
#pragma once

#include "colour.hpp"
#include "detail/paints.hpp"
#include "path.hpp"

namespace glyphcache {
inline namespace v0 {

/// Where a glyph that is a picture lies, known before its pixels are loaded.
struct ImagePlacement {
    Box box;                  ///< in font units from the pen; the picture is stretched over it
    Size size;                ///< the picture's own size, in its pixels
    bool own_colours = false; ///< as an emoji; otherwise the text's colour multiplies the picture
    bool pixel_art = false;   ///< enlarge with square pixels instead of smoothly
    /// If not 0, the picture is a distance field with this range in its pixels: an `a8` SDF, or an `rgba8` MTSDF.
    float field_range = 0;
};

/// One layer of a colour glyph: the path's verbs from the end of the layer before up to `verb_end`.
struct ColourLayer {
    std::size_t verb_end = 0;
    Colour colour;
    bool takes_text_colour = false; ///< then only the alpha of `colour` counts
};

/// An outline, an outline in coloured layers, or the place of a picture; blank until one is set.
/// Coordinates are font units from the pen on the baseline, with y down.
/// A COLRv1 glyph shows here as one layer that holds all its shapes. Its paints are kept beside it.
class Artwork {
public:
    Artwork() = default;
    explicit Artwork(const Allocator& allocator) : path_(allocator), layers_(allocator), paints_(allocator) {}

    [[nodiscard]] Path& path() { return path_; }
    [[nodiscard]] const Path& path() const { return path_; }

    /// Makes the contours added since the last call a layer, painted over those before.
    void end_layer(Colour colour) { layers_.push_back({path_.verbs().size(), colour, false}); }
    /// The same, for a layer in the colour of the text.
    void end_text_colour_layer() { layers_.push_back({path_.verbs().size(), Colour{}, true}); }
    [[nodiscard]] View<const ColourLayer> layers() const { return layers_; }

    /// Makes it a picture, whose pixels Source::image gives when they are needed.
    void set_image(const ImagePlacement& placement) {
        image_ = placement;
        is_image_ = true;
    }
    [[nodiscard]] bool is_image() const { return is_image_; }
    [[nodiscard]] const ImagePlacement& image() const { return image_; }

    [[nodiscard]] Box bounds() const {
        if (is_image_) return image_.box;
        return paints_.nodes.empty() ? path_.bounds() : paints_.nodes[0].ink;
    }

    void clear() {
        path_.clear();
        layers_.clear();
        paints_.nodes.clear();
        paints_.stops.clear();
        image_ = {};
        is_image_ = false;
    }

private:
    friend detail::PaintTree& paints_of(Artwork& artwork) { return artwork.paints_; }
    friend const detail::PaintTree& paints_of(const Artwork& artwork) { return artwork.paints_; }

    Path path_;
    detail::Vector<ColourLayer> layers_;
    detail::PaintTree paints_;
    ImagePlacement image_;
    bool is_image_ = false;
};

} // namespace v0
} // namespace glyphcache

// Artwork to pixels: the shape, then its spread, its gamma and its blur.
#pragma once

#include "blur.hpp"
#include "dilate.hpp"
#include "layers.hpp"
#include "resample.hpp"
#include "tone.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class Painter {
public:
    GLYPHCACHE_COLD explicit Painter(const Allocator& allocator)
        : rasteriser_(allocator), resampler_(allocator), dilator_(allocator), blur_(allocator), shape_(allocator),
          other_(allocator) {}

    /// The picture that covers picture_rect(artwork.bounds(), recipe), valid until the next call. It is an `a8` mask
    /// for an outline, a mask picture, a silhouette or a spread, and otherwise RGBA, straight or premultiplied.
    /// `image` holds the pixels of artwork that is a picture.
    Result<ImageView> paint(const Artwork& artwork, ImageView image, const Recipe& recipe) {
        return paint(artwork, artwork.bounds(), image, recipe);
    }

    /// The same, for a caller that has the artwork's bounds already.
    GLYPHCACHE_NOINLINE Result<ImageView> paint(const Artwork& artwork, Box ink, ImageView image,
                                                const Recipe& recipe) {
        if (!is_valid(recipe)) return invalid_recipe(recipe);
        const Rect padded = picture_rect(ink, recipe);
        if (padded.empty()) return ImageView{nullptr, 0, 0, 0, PixelFormat::a8};
        GLYPHCACHE_TRY(validate_image_size(padded.size()));

        const Rect rect = grown(padded, -blur_padding(recipe.sigma));
        const Point offset{recipe.shift_x - static_cast<float>(rect.x), -static_cast<float>(rect.y)};
        const PlacedOutline outline{artwork.path().verbs(), artwork.path().points(), recipe.scale, offset};
        const bool is_outline = !artwork.is_image() && artwork.layers().empty();
        GLYPHCACHE_TRY(is_outline ? rasteriser_.fill(outline, rect.size(), recipe.unsmoothed, shape_)
                                  : paint_picture(artwork, image, outline, rect.size(), recipe));
        const bool spreads = recipe.spread >= pixel_tolerance;
        if (spreads) GLYPHCACHE_TRY(spread(is_outline ? &outline : nullptr, recipe));
        const MutableImageView& picture = spreads ? other_.view() : shape_.view();
        if (recipe.gamma != 1 && is_mask(picture.format)) {
            gamma_.apply(picture, recipe.gamma);
            if (spreads && recipe.hollow) gamma_.apply(shape_.view(), recipe.gamma);
        }
        if (spreads && recipe.hollow) cut_out(shape_.view(), picture);
        return padded == rect ? ImageView(picture) : blur_.apply(picture, recipe.sigma);
    }

private:
    static bool is_valid(const Recipe& recipe) {
        return is_finite(recipe.scale) && recipe.scale > 0 && within(recipe.shift_x, 0, 1) &&
               within(recipe.sigma, 0, limits::sigma) && within(recipe.spread, 0, limits::outline_width) &&
               within(recipe.gamma, limits::smallest_gamma, limits::largest_gamma);
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE static Error invalid_recipe(const Recipe& recipe) {
        return {
            Errc::invalid_value,  "a glyph cannot be painted with scale %g, phase %g, sigma %g, spread %g and gamma %g",
            double{recipe.scale}, double{recipe.shift_x},
            double{recipe.sigma}, double{recipe.spread},
            double{recipe.gamma}};
    }

    /// Spreads shape_ into other_: from its outline if it has one, which is exact.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Result<void> spread(const PlacedOutline* outline, const Recipe& recipe) {
        if (outline)
            return rasteriser_.fill_spread(*outline, shape_.view().size(), recipe.spread, recipe.unsmoothed, other_);
        dilator_.dilate(shape_.view(), recipe.spread, recipe.unsmoothed,
                        other_.reset(shape_.view().size(), PixelFormat::a8));
        return {};
    }

    /// Paints an image or layers into shape_.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Result<void> paint_picture(const Artwork& artwork, ImageView image,
                                                                   const PlacedOutline& outline, Size size,
                                                                   const Recipe& recipe) {
        Box box = to_box({0, 0, size.width, size.height});
        Sampling sampling = recipe.unsmoothed ? Sampling::nearest : Sampling::smooth;
        if (artwork.is_image()) {
            if (image.empty() || !image.pixels || image.pitch < image.row_bytes())
                return Error(Errc::image_failed, "a glyph's picture has no pixels, or a pitch shorter than its rows");
            GLYPHCACHE_TRY(validate_image_size(image.size()));
            box = moved(scaled(artwork.image().box, recipe.scale), outline.offset);
            if (artwork.image().pixel_art && !recipe.unsmoothed) sampling = Sampling::squares;
        } else {
            const int times = recipe.unsmoothed ? 1 : layer_oversampling(size);
            const MutableImageView layered =
                other_.reset({size.width * times, size.height * times}, PixelFormat::rgba8_premultiplied);
            GLYPHCACHE_TRY(
                paint_layers(outline.enlarged(times), artwork.layers(), recipe, rasteriser_, shape_, layered));
            image = layered;
        }

        // A straight picture stays straight unless it is blurred, since premultiplying loses the colour of faint
        // texels.
        const bool premultiply = is_premultiplied(image.format) || blur_padding(recipe.sigma) != 0;
        const PixelFormat colour_format = premultiply ? PixelFormat::rgba8_premultiplied : PixelFormat::rgba8;
        const bool as_mask = is_mask(image.format) || recipe.silhouette || recipe.spread > 0;
        resampler_.stretch(image, box, sampling, shape_.reset(size, as_mask ? PixelFormat::a8 : colour_format));
        return {};
    }

    Rasteriser rasteriser_;
    Resampler resampler_;
    Dilator dilator_;
    GammaCurve gamma_;
    Blur blur_;
    Canvas shape_;
    Canvas other_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

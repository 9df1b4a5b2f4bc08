// Artwork to pixels: the shape, then its spread, its gamma and its blur.
#pragma once

#include "../api/glyph.hpp"
#include "blur.hpp"
#include "dilate.hpp"
#include "dilate_square.hpp"
#include "field/texels.hpp"
#include "layers.hpp"
#include "resample.hpp"
#include "tone.hpp"
#include "tree_painter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// All that painting one picture reads. Painting touches nothing else but the painter, so it can run on any thread.
struct PaintInput {
    const Artwork* artwork = nullptr;
    Box ink;         ///< the artwork's bounds
    ImageView image; ///< the pixels of artwork that is a picture
    Recipe recipe;
    EffectCode code; ///< must have the effects that the recipe asks for
};

/// Holds the working memory of painting, and no state that one picture passes to the next.
class Painter {
public:
    GLYPHCACHE_COLD explicit Painter(const Allocator& allocator)
        : rasteriser_(allocator), resampler_(allocator), dilator_(allocator), square_dilator_(allocator),
          blur_(allocator), tree_memory_(allocator), shape_(allocator), other_(allocator) {}

    /// The picture that covers picture_rect(ink, recipe), valid until the next call. It is an `a8` mask for an
    /// outline, a mask picture, a silhouette or a spread, and otherwise RGBA, straight or premultiplied.
    GLYPHCACHE_NOINLINE Result<ImageView> paint(const PaintInput& input) {
        const Recipe& recipe = input.recipe;
        if (!is_valid(recipe)) return invalid_recipe(recipe);
        const Rect padded = picture_rect(input.ink, recipe);
        if (padded.empty()) return ImageView{nullptr, 0, 0, 0, PixelFormat::a8};
        GLYPHCACHE_TRY(validate_image_size(padded.size()));

        const Rect rect = grown(padded, -blur_padding(recipe.sigma));
        budget_ = PaintBudget(recipe, rect.size());
        if (GLYPHCACHE_UNLIKELY(recipe.field != FieldKind::none)) {
            GLYPHCACHE_TRY(input.code.field(*this, input));
            return ImageView(shape_.view());
        }
        const PlacedOutline outline = placed(input, rect);
        GLYPHCACHE_TRY(is_outline(*input.artwork)
                           ? rasteriser_.fill(outline, rect.size(), recipe.unsmoothed, budget_, shape_)
                           : paint_picture(*input.artwork, input.image, outline, rect.size(), recipe));
        const bool spreads = recipe.spread >= pixel_tolerance;
        const bool blurs = padded != rect;
        GLYPHCACHE_ASSERT((!spreads || input.code.spread) && (!blurs || input.code.blur));
        picture_ = shape_.view();
        if (spreads)
            GLYPHCACHE_TRY(input.code.spread(*this, input));
        else if (recipe.gamma != 1 && is_mask(picture_.format))
            gamma_.apply(shape_.view(), recipe.gamma);
        if (blurs) input.code.blur(*this, input);
        return picture_;
    }

    /// The same with every effect, for callers that don't mind compiling them all.
    Result<ImageView> paint(const Artwork& artwork, ImageView image, const Recipe& recipe) {
        return paint({&artwork, artwork.bounds(), image, recipe, {&blur, &spread}});
    }

    /// A step of paint(), reached through EffectCode. It grows the shape: from its outline if it has one and the budget
    /// allows, which is exact. Gamma comes between growing and hollowing, so both are done here too.
    static Result<void> spread(Painter& painter, const PaintInput& input) {
        const Recipe& recipe = input.recipe;
        const MutableImageView shape = painter.shape_.view();
        Canvas& grown_shape = painter.other_;
        const Rect rect = grown(picture_rect(input.ink, recipe), -blur_padding(recipe.sigma));
        if (recipe.square) {
            painter.square_dilator_.dilate(shape, recipe.spread, recipe.unsmoothed,
                                           grown_shape.reset(shape.size(), PixelFormat::a8));
        } else if (!is_outline(*input.artwork) ||
                   !painter.rasteriser_.fill_spread(placed(input, rect), shape.size(), recipe.spread, recipe.unsmoothed,
                                                    painter.budget_, grown_shape)) {
            painter.dilator_.dilate(shape, recipe.spread, recipe.unsmoothed,
                                    grown_shape.reset(shape.size(), PixelFormat::a8));
        }
        if (recipe.gamma != 1) {
            painter.gamma_.apply(grown_shape.view(), recipe.gamma);
            if (recipe.hollow) painter.gamma_.apply(shape, recipe.gamma);
        }
        if (recipe.hollow) cut_out(shape, grown_shape.view());
        painter.picture_ = grown_shape.view();
        return {};
    }

    /// A step of paint(), reached through EffectCode.
    static void blur(Painter& painter, const PaintInput& input) {
        painter.picture_ = painter.blur_.apply(painter.picture_, input.recipe.sigma);
    }

    /// What paint() does for a field, reached through EffectCode. It is defined in field/field_painter.hpp.
    static Result<void> field(Painter& painter, const PaintInput& input);

    static bool is_outline(const Artwork& artwork) { return !artwork.is_image() && artwork.layers().empty(); }

private:
    /// The outline in the pixels of a picture that covers `rect`.
    static PlacedOutline placed(const PaintInput& input, Rect rect) {
        const Point offset{input.recipe.shift_x - static_cast<float>(rect.x), -static_cast<float>(rect.y)};
        return {input.artwork->path().verbs(), input.artwork->path().points(), input.recipe.scale, offset};
    }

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

    /// Paints an image, layers or a tree of paints into shape_.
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
            if (artwork.image().field_range > 0) {
                cover_by_field(image, artwork.image().field_range, box, recipe.unsmoothed,
                               shape_.reset(size, PixelFormat::a8));
                return {};
            }
            if (artwork.image().pixel_art && !recipe.unsmoothed) sampling = Sampling::squares;
        } else if (const PaintTree& tree = paints_of(artwork); !tree.nodes.empty()) {
            const bool keeps_colours = !recipe.silhouette && recipe.spread <= 0;
            const MutableImageView painted =
                (keeps_colours ? shape_ : other_).reset(size, PixelFormat::rgba8_premultiplied);
            GLYPHCACHE_TRY(TreePainter(tree, outline, recipe, budget_, rasteriser_, tree_memory_).paint(painted));
            if (keeps_colours) return {};
            image = painted;
        } else {
            const Result<int> oversampling = layer_oversampling(outline, artwork.layers(), size, budget_);
            GLYPHCACHE_TRY(oversampling);
            const int times = recipe.unsmoothed ? 1 : *oversampling;
            budget_.enlarge(times);
            const MutableImageView layered =
                other_.reset({size.width * times, size.height * times}, PixelFormat::rgba8_premultiplied);
            GLYPHCACHE_TRY(
                paint_layers(outline.enlarged(times), artwork.layers(), recipe, budget_, rasteriser_, shape_, layered));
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
    SquareDilator square_dilator_;
    GammaCurve gamma_;
    Blur blur_;
    TreePainter::Memory tree_memory_;
    Canvas shape_;
    Canvas other_;
    PaintBudget budget_;
    ImageView picture_; // as far as it has been painted
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

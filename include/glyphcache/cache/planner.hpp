// The first step of a picture's life: asks the font for a glyph, finds its box, and gathers what painting it needs.
#pragma once

#include "../font/registry.hpp"
#include "../raster/painter.hpp"
#include "bar_shape.hpp"
#include "request.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Plan {
    Key key;   ///< the request's, changed for a colour glyph or a damaged one
    Rect rect; ///< device pixels from the pen; empty for a blank glyph
    bool damaged = false;
    bool takes_text_colour = false; ///< a colour glyph with a layer in the colour of the text
};

/// Paints what Planner::load has gathered. The result lasts as long as the input, and until the painter's next call.
inline Result<ImageView> paint(Painter& painter, const Key& key, const PaintInput& input) {
    if (key.shows(Subject::tile)) return input.image;
    return painter.paint(input);
}

/// Roughly the working memory that planning and painting a picture take.
inline std::size_t working_memory(const PaintInput& input, Size size) {
    return 8 * static_cast<std::size_t>(area(size)) + 32 * input.artwork->path().points().size();
}

/// The only part of the cache that calls a Source. It holds the artwork of one glyph at a time.
class Planner {
public:
    explicit Planner(const Allocator& allocator) : artwork_(allocator) {}

    /// Whether the face is to remember an ordinary glyph's box. One that is about to be cached needs no remembering,
    /// since its entry will answer for it. Any other does, or its source would be asked in every frame.
    enum class Remember : bool { no, yes };

    /// A glyph that fails to load becomes the missing glyph, which may fail too, and is then blank.
    static constexpr int most_attempts = 3;

    /// Whether plan() can answer without the source.
    static bool remembers(const Registry& fonts, const Key& key) {
        return key.shows(Subject::bar) || face_of(fonts, key).known_traits(key.get(Key::glyph), key.get(Key::size));
    }

    /// Asks the source only if the face remembers nothing of the glyph.
    GLYPHCACHE_NOINLINE Plan plan(Registry& fonts, const Request& request, Remember remember) {
        Plan plan{request.key(), {}, false, false};
        const bool is_tile = plan.key.shows(Subject::tile);
        GlyphTraits traits = traits_of(fonts, plan.key, remember);
        if (traits.kind == GlyphTraits::damaged) {
            plan.damaged = true;
            plan.key.set(Key::glyph, 0);
            if (is_tile) return plan; // the grid draws the missing glyph itself
            traits = traits_of(fonts, plan.key, Remember::yes);
        }
        if (traits.kind != GlyphTraits::one_colour && plan.key.get(Key::silhouette) == 0) {
            plan.takes_text_colour = traits.kind == GlyphTraits::own_and_text_colours;
            plan.key.set(Key::own_colours, 1);
            plan.key.set(Key::page_kind, PageKind::colour);
            plan.key.set(Key::colour, rgb_of(plan.takes_text_colour ? request.colour : Colour()));
        }
        if (!is_tile)
            plan.rect = picture_rect(traits.ink, recipe(fonts, plan.key, request.look()));
        else if (describe(fonts, plan.key) && artwork_.is_image())
            plan.rect = {0, 0, artwork_.image().size.width, artwork_.image().size.height};
        return plan;
    }

    /// Gathers the input for painting a planned glyph, loading its pixels if it is a picture. The input borrows from
    /// this planner and from the source, until the next call to either. If it fails, the glyph is damaged from now on.
    bool load(Registry& fonts, const Request& request, const Key& planned, PaintInput& input) {
        if (!describe(fonts, planned)) return false;
        input = {&artwork_, ink_, {}, recipe(fonts, planned, request.look()), request.code()};
        return !artwork_.is_image() || load_image(fonts, planned, input.image);
    }

    /// Null if the glyph is damaged. It lasts until the next call.
    const Artwork* artwork_of(Registry& fonts, const Key& key) {
        const bool is_damaged = traits_of(fonts, key, Remember::no).kind == GlyphTraits::damaged;
        return !is_damaged && describe(fonts, key) ? &artwork_ : nullptr;
    }

    /// After load(): gives the glyph's artwork away, for a job to keep.
    void hand_over(Artwork& to) {
        std::swap(artwork_, to);
        described_face_ = 0;
    }

    GLYPHCACHE_NOINLINE static Recipe recipe(const Registry& fonts, const Key& key, const Look& look) {
        Recipe recipe;
        if (!key.shows(Subject::bar)) recipe.scale = size_px(key) / face_of(fonts, key).info().units_per_em;
        recipe.em = size_px(key);
        recipe.shift_x = static_cast<float>(key.get(Key::phase)) / phase_steps;
        recipe.sigma = static_cast<float>(look.sigma) / sigma_steps;
        recipe.spread = static_cast<float>(look.spread) / spread_steps;
        if (look.gamma != 0) recipe.gamma = std::exp2(static_cast<float>(look.gamma) / gamma_steps);
        recipe.hollow = look.form.is(SpreadForm::hollow);
        recipe.square = look.form.is(SpreadForm::square);
        recipe.unsmoothed = look.unsmoothed;
        recipe.silhouette = key.get(Key::silhouette) != 0;
        if (const auto kind = static_cast<PageKind>(key.get(Key::page_kind)); is_field(kind))
            recipe.field = kind == PageKind::sdf ? FieldKind::sdf : FieldKind::mtsdf;
        recipe.text_colour = Colour::rgb(key.get(Key::colour));
        return recipe;
    }

    /// Whether the picture will be coverage alone, with no colours of its own.
    static bool is_coverage(const PaintInput& input) {
        if (input.recipe.field != FieldKind::none) return input.recipe.field == FieldKind::sdf;
        return input.recipe.silhouette || input.artwork->image().field_range > 0 ||
               (input.artwork->is_image() ? is_mask(input.image.format) : input.artwork->layers().empty());
    }

    /// Painting went past a limit. Work grows with the size, so the glyph stays usable at smaller ones.
    GLYPHCACHE_COLD void mark_unpaintable(Registry& fonts, const Key& key, const Error& error) {
        if (key.shows(Subject::bar)) return;
        fonts.last_damage = error;
        GlyphTraits traits = traits_of(fonts, key, Remember::no);
        traits.unpaintable_from = key.get(Key::size);
        face_of(fonts, key).remember_traits(key.get(Key::glyph), key.get(Key::size), traits);
    }

private:
    static Face& face_of(const Registry& fonts, const Key& key) { return *fonts.face_at(key.get(Key::face)); }
    static float size_px(const Key& key) { return static_cast<float>(key.get(Key::size)) / size_steps; }
    static Box box_of_bar(const Key& key) { return BarShape(key.get(Key::glyph)).box(size_px(key)); }

    GLYPHCACHE_NOINLINE GlyphTraits traits_of(Registry& fonts, const Key& key, Remember remember) {
        if (key.shows(Subject::bar)) return {box_of_bar(key)};
        Face& face = face_of(fonts, key);
        if (const GlyphTraits* known = face.known_traits(key.get(Key::glyph), key.get(Key::size)))
            return key.get(Key::size) < known->unpaintable_from ? *known : GlyphTraits{{}, GlyphTraits::damaged};
        if (!describe(fonts, key)) return {{}, GlyphTraits::damaged};
        GlyphTraits traits{ink_};
        if (!artwork_.layers().empty() || (artwork_.is_image() && artwork_.image().own_colours))
            traits.kind = GlyphTraits::own_colours;
        for (const ColourLayer& layer : artwork_.layers()) {
            if (layer.takes_text_colour) traits.kind = GlyphTraits::own_and_text_colours;
        }
        if (remember == Remember::yes || traits.ink.empty() || traits.kind != GlyphTraits::one_colour)
            face.remember_traits(key.get(Key::glyph), key.get(Key::size), traits);
        return traits;
    }

    /// Leaves the glyph in artwork_. Planning and then painting a glyph decodes it once.
    GLYPHCACHE_NOINLINE bool describe(Registry& fonts, const Key& key) {
        Face* const face = key.shows(Subject::bar) ? nullptr : &face_of(fonts, key);
        const std::uint64_t glyph_and_size = key.get(Key::glyph) | std::uint64_t{key.get(Key::size)} << 32;
        if (face && face->id() == described_face_ && glyph_and_size == described_glyph_) return true;
        described_face_ = 0;
        artwork_.clear();
        if (!face) {
            ink_ = box_of_bar(key);
            BarShape(key.get(Key::glyph)).add_to(artwork_.path(), size_px(key));
            return true;
        }
        const Result<void> described = face->source().describe(key.get(Key::glyph), size_px(key), artwork_);
        if (!described) return mark_damaged(fonts, key, described.error());
        ink_ = artwork_.bounds();
        if (!is_finite(ink_.width() + ink_.height())) {
            return mark_damaged(fonts, key,
                                Error(Errc::damaged_glyph, "glyph %u has a coordinate that is not finite",
                                      static_cast<unsigned>(key.get(Key::glyph))));
        }
        described_face_ = face->id();
        described_glyph_ = glyph_and_size;
        return true;
    }

    GLYPHCACHE_COLD bool load_image(Registry& fonts, const Key& key, ImageView& pixels) const {
        const Result<ImageView> image = face_of(fonts, key).source().image(key.get(Key::glyph), size_px(key));
        if (!image) return mark_damaged(fonts, key, image.error());
        const bool resized = key.shows(Subject::tile) && image->size() != artwork_.image().size;
        if (image->empty() || !image->pixels || image->pitch < image->row_bytes() || resized) {
            return mark_damaged(fonts, key,
                                Error(Errc::image_failed,
                                      "the picture of glyph %u is empty, or not as its source described it",
                                      static_cast<unsigned>(key.get(Key::glyph))));
        }
        pixels = *image;
        return true;
    }

    GLYPHCACHE_COLD static bool mark_damaged(Registry& fonts, const Key& key, const Error& error) {
        fonts.last_damage = error;
        face_of(fonts, key).remember_traits(key.get(Key::glyph), key.get(Key::size), {{}, GlyphTraits::damaged});
        return false;
    }

    Artwork artwork_;
    Box ink_; // of artwork_
    std::uint64_t described_face_ = 0;
    std::uint64_t described_glyph_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

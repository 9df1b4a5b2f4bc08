// Turns a request into a picture: first its exact box, without painting, and then its pixels.
#pragma once

#include "../font/registry.hpp"
#include "../raster/painter.hpp"
#include "key.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Plan {
    Key key;   ///< the request's, mended for a colour glyph or a damaged one
    Rect rect; ///< device pixels from the pen; empty for a blank glyph
    bool damaged = false;
};

/// It lives in the registry, so that painting a text without a cache can reuse its working memory too.
class Pictures : public Attachment::Base {
public:
    explicit Pictures(const Allocator& allocator) : artwork_(allocator), painter_(allocator) {}

    static Pictures& of(Registry& fonts) { return fonts.painting_memory.get<Pictures>(fonts.allocator()); }

    /// Asks the source only if the face remembers nothing. An ordinary glyph that is about to be cached needs no
    /// remembering, since its entry will answer for it; any other does, or its source would be asked every frame.
    Plan plan(Registry& fonts, const Request& request, bool remember) {
        Plan plan{request.key, {}, false};
        GlyphTraits traits = traits_of(fonts, plan.key, remember);
        if (traits.kind == GlyphTraits::damaged) {
            plan.damaged = true;
            plan.key.set(Key::glyph, 0);
            if (plan.key.get(Key::tile) != 0) return plan; // the grid draws the missing glyph itself
            traits = traits_of(fonts, plan.key, true);
        }
        if (traits.kind != GlyphTraits::one_colour && plan.key.get(Key::silhouette) == 0) {
            plan.key.set(Key::own_colours, 1);
            plan.key.set(Key::mask, 0);
            plan.key.set(Key::colour,
                         rgb_of(traits.kind == GlyphTraits::own_and_text_colours ? request.colour : Colour()));
        }
        if (plan.key.get(Key::tile) == 0)
            plan.rect = picture_rect(traits.ink, recipe(fonts, plan.key));
        else if (describe(fonts, plan.key) && artwork_.is_image())
            plan.rect = {0, 0, artwork_.image().size.width, artwork_.image().size.height};
        return plan;
    }

    bool takes_text_colour(Registry& fonts, const Key& key) {
        return traits_of(fonts, key, true).kind == GlyphTraits::own_and_text_colours;
    }

    /// Readies a planned glyph for paint(), loading its pixels if it is a picture. If that fails, the glyph counts as
    /// damaged from now on.
    bool load(Registry& fonts, const Key& key) {
        image_ = {};
        if (!describe(fonts, key)) return false;
        if (!artwork_.is_image()) return true;
        const Result<ImageView> image =
            fonts.face_at(key.get(Key::face))->source().image(key.get(Key::glyph), size_px(key));
        if (!image) return mark_damaged(fonts, key, image.error());
        const bool resized = key.get(Key::tile) != 0 && image->size() != artwork_.image().size;
        if (image->empty() || !image->pixels || image->pitch < image->row_bytes() || resized) {
            return mark_damaged(fonts, key,
                                Error(Errc::image_failed,
                                      "the picture of glyph %u is empty, or not as its source described it",
                                      static_cast<unsigned>(key.get(Key::glyph))));
        }
        image_ = *image;
        return true;
    }

    /// Whether the loaded glyph is coverage alone, with no colours of its own.
    [[nodiscard]] bool is_coverage(const Key& key) const {
        return key.get(Key::silhouette) != 0 ||
               (artwork_.is_image() ? is_mask(image_.format) : artwork_.layers().empty());
    }

    /// The loaded glyph's pixels, valid until the next call. Empty if it turns out damaged.
    ImageView paint(Registry& fonts, const Key& key) {
        if (key.get(Key::tile) != 0) return image_;
        const Result<ImageView> picture = painter_.paint(artwork_, ink_, image_, recipe(fonts, key));
        if (picture) return *picture;
        if (key.get(Key::face) != bar_face) mark_unpaintable(fonts, key, picture.error());
        return {};
    }

    /// What multiplies the painted pixels on their way into a texture.
    static Colour tint(const Key& key) {
        return key.get(Key::own_colours) != 0 ? Colour() : Colour::rgb(key.get(Key::colour));
    }

private:
    static float size_px(const Key& key) { return static_cast<float>(key.get(Key::size)) / size_steps; }

    GLYPHCACHE_NOINLINE static Recipe recipe(const Registry& fonts, const Key& key) {
        Recipe recipe;
        const std::uint32_t face = key.get(Key::face);
        if (face != bar_face) recipe.scale = size_px(key) / fonts.face_at(face)->info().units_per_em;
        recipe.shift_x = static_cast<float>(key.get(Key::phase)) / phase_steps;
        recipe.sigma = static_cast<float>(key.get(Key::sigma)) / sigma_steps;
        recipe.spread = static_cast<float>(key.get(Key::spread)) / spread_steps;
        if (key.get(Key::gamma) != 128)
            recipe.gamma = std::exp2((static_cast<float>(key.get(Key::gamma)) - 128) / gamma_steps);
        recipe.hollow = key.get(Key::hollow) != 0;
        recipe.unsmoothed = key.get(Key::unsmoothed) != 0;
        recipe.silhouette = key.get(Key::silhouette) != 0;
        recipe.text_colour = Colour::rgb(key.get(Key::colour));
        return recipe;
    }

    GLYPHCACHE_NOINLINE GlyphTraits traits_of(Registry& fonts, const Key& key, bool remember) {
        if (key.get(Key::face) == bar_face) return {{0, 0, static_cast<float>(key.get(Key::glyph)), size_px(key)}};
        Face& face = *fonts.face_at(key.get(Key::face));
        if (const GlyphTraits* known = face.known_traits(key.get(Key::glyph), key.get(Key::size)))
            return key.get(Key::size) < known->unpaintable_from ? *known : GlyphTraits{{}, GlyphTraits::damaged};
        if (!describe(fonts, key)) return {{}, GlyphTraits::damaged};
        GlyphTraits traits{ink_};
        if (!artwork_.layers().empty() || (artwork_.is_image() && artwork_.image().own_colours))
            traits.kind = GlyphTraits::own_colours;
        for (const ColourLayer& layer : artwork_.layers()) {
            if (layer.takes_text_colour) traits.kind = GlyphTraits::own_and_text_colours;
        }
        if (remember || traits.ink.empty() || traits.kind != GlyphTraits::one_colour)
            face.remember_traits(key.get(Key::glyph), key.get(Key::size), traits);
        return traits;
    }

    /// Leaves the glyph in artwork_. Planning and then painting a glyph decodes it once.
    GLYPHCACHE_NOINLINE bool describe(Registry& fonts, const Key& key) {
        const bool is_bar = key.get(Key::face) == bar_face;
        Face* face = is_bar ? nullptr : fonts.face_at(key.get(Key::face));
        const std::uint64_t glyph_and_size = key.get(Key::glyph) | std::uint64_t{key.get(Key::size)} << 32;
        if (face && face->id() == described_face_ && glyph_and_size == described_glyph_) return true;
        described_face_ = 0;
        artwork_.clear();
        if (is_bar) {
            ink_ = {0, 0, static_cast<float>(key.get(Key::glyph)), size_px(key)};
            artwork_.path().add_rectangle(ink_);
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

    GLYPHCACHE_COLD static bool mark_damaged(Registry& fonts, const Key& key, const Error& error) {
        fonts.last_damage = error;
        fonts.face_at(key.get(Key::face))
            ->remember_traits(key.get(Key::glyph), key.get(Key::size), {{}, GlyphTraits::damaged});
        return false;
    }

    /// Work grows with the size, so the glyph stays usable at smaller ones.
    GLYPHCACHE_COLD void mark_unpaintable(Registry& fonts, const Key& key, const Error& error) {
        fonts.last_damage = error;
        GlyphTraits traits = traits_of(fonts, key, false);
        traits.unpaintable_from = key.get(Key::size);
        fonts.face_at(key.get(Key::face))->remember_traits(key.get(Key::glyph), key.get(Key::size), traits);
    }

    Artwork artwork_;
    Box ink_; // of artwork_
    ImageView image_;
    Painter painter_;
    std::uint64_t described_face_ = 0;
    std::uint64_t described_glyph_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Pictures that stand in text, such as button prompts.
#pragma once

#include "base_source.hpp"
#include "lazy_images.hpp"
#include "sorted_map.hpp"

#include <initializer_list>

namespace glyphcache {
inline namespace v0 {
namespace detail {

class IconSource final : public PictureFontSource {
public:
    IconSource(const Allocator& allocator, Owned<ImageLoader> loader)
        : images_(allocator, std::move(loader)), icons_(allocator), glyphs_(allocator) {}

    GLYPHCACHE_COLD Result<void> open(View<const Icon> icons) {
        if (icons.size() >= limits::glyphs_in_font) {
            return Error(Errc::limit_exceeded, "%zu icons are past the limit of %zu glyphs", icons.size(),
                         limits::glyphs_in_font);
        }
        for (const Icon& icon : icons) GLYPHCACHE_TRY(add(values_of(icon)));
        glyphs_.sort();
        for (std::size_t i = 0; i < icons.size(); ++i) {
            const IconValues& icon = values_of(icons[i]);
            if (glyphs_.find(icon.codepoint) != i + 1) return refusal(icon, "is given twice");
        }
        info_.glyph_count = static_cast<std::uint32_t>(icons.size() + 1);
        const Box ink = icons.empty() ? Box{0, -em, em, 0} : info_.bounds;
        set_metrics(em, greater(-ink.top, 0.0F), greater(ink.bottom, 0.0F), em / 2);
        return {};
    }

    GlyphId glyph_id(char32_t codepoint) override { return glyphs_.find(codepoint); }

    float advance(GlyphId glyph) override {
        return is_picture(glyph) ? icons_[glyph - 1].advance : PictureFontSource::advance(glyph);
    }

    GLYPHCACHE_COLD Result<void> describe(GlyphId glyph, float size_px, Artwork& artwork) override {
        if (!is_picture(glyph)) return PictureFontSource::describe(glyph, size_px, artwork);
        artwork.set_image(icons_[glyph - 1].placement);
        return {};
    }

    GLYPHCACHE_COLD Result<ImageView> image(GlyphId glyph, float /*size_px*/) override {
        if (!is_picture(glyph)) return no_such_glyph(glyph);
        const Placed& icon = icons_[glyph - 1];
        char title[32];
        std::snprintf(title, sizeof title, "the icon U+%04X", static_cast<unsigned>(icon.codepoint));
        ImageRequest request;
        request.number = icon.codepoint;
        request.title = title;
        request.size = icon.placement.size;
        request.as_loaded = icon.placement.own_colours;
        return images_.get(glyph - 1, request);
    }

private:
    static constexpr float em = 1024;

    struct Placed {
        char32_t codepoint;
        float advance;
        ImagePlacement placement;
    };

    GLYPHCACHE_COLD static Error refusal(const IconValues& icon, const char* fault) {
        return {Errc::invalid_value, "the icon U+%04X %s", static_cast<unsigned>(icon.codepoint), fault};
    }

    GLYPHCACHE_COLD Result<void> add(const IconValues& icon) {
        if (icon.codepoint > last_codepoint || is_surrogate(icon.codepoint)) return refusal(icon, "is not a character");
        if (icon.size.width <= 0 || icon.size.height <= 0) return refusal(icon, "needs the size of its picture");
        GLYPHCACHE_TRY(validate_image_size(icon.size));
        const float most = 1e30F;
        if (!within(icon.height, 1 / em, most) || !within(icon.width, 0, most) || !within(icon.advance, 0, most) ||
            !within(icon.descent, -most, most)) {
            return refusal(icon, "needs a positive height, a width and an advance of 0 or more, and a finite descent");
        }
        const float shape = static_cast<float>(icon.size.width) / static_cast<float>(icon.size.height);
        const float width = icon.width > 0 ? icon.width : icon.height * shape;
        const float advance = icon.advance > 0 ? icon.advance : width;
        for (const float length : {icon.height, width, advance, icon.descent, -icon.descent}) {
            if (length <= limits::icon_ems) continue;
            return Error(Errc::limit_exceeded, "the icon U+%04X has a length past the limit of %g em",
                         static_cast<unsigned>(icon.codepoint), static_cast<double>(limits::icon_ems));
        }
        const Box box =
            scaled({(advance - width) / 2, icon.descent - icon.height, (advance + width) / 2, icon.descent}, em);
        icons_.push_back({icon.codepoint, advance * em, {box, icon.size, !icon.tinted, icon.pixel_art}});
        glyphs_.add(icon.codepoint, icons_.size());
        info_.bounds = enclosing(info_.bounds, box);
        info_.has_colour = info_.has_colour || !icon.tinted;
        return {};
    }

    LazyImages images_;
    Vector<Placed> icons_;
    SortedMap glyphs_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

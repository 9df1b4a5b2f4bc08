// The one layout routine, which serves measuring, drawing and retained text.
#pragma once

#include "../plain_lines.hpp"
#include "line_setter.hpp"
#include "shaped.hpp"
#include "unshaped.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// It lives in the registry, so that its working memory is reused.
class Typesetter : public Attachment::Base {
public:
    explicit Typesetter(const Allocator& allocator)
        : scratch(allocator), plain(allocator), paragraph_(allocator), shaped_(allocator), orderer_(allocator) {}

    static Typesetter& of(Registry& fonts) { return fonts.layout_memory.get<Typesetter>(fonts.allocator()); }

    /// Needs a Visit. Bad input leaves `layout` as it was.
    GLYPHCACHE_NOINLINE Result<void> lay_out(Registry& fonts, const RichText& rich, const StyleValues& style,
                                             Layout& layout) {
        GLYPHCACHE_TRY(validate(fonts, rich, style));
        layout.items.clear();
        layout.lines.clear();
        layout.styles.clear();
        layout.fonts.clear();
        layout.metrics = {};
        layout.clusters = 0;
        layout.reach = 0;
        layout.layers = 1U << fill_layer;
        layout.registry_identity = 0; // until it is whole
        Shaper* shaper = add_style(fonts, style, layout);
        for (const Span& span : rich.spans) {
            Shaper* own = add_style(fonts, values_of(span.style), layout);
            if (!shaper) shaper = own;
        }

        LineSetter lines(fonts, layout, rich.text, shaper, orderer_);
        paragraph_.begin_text();
        for (bool more = true; more;) {
            paragraph_.read(fonts, rich, layout);
            const std::size_t first = layout.items.size();
            Result<std::uint8_t> level = std::uint8_t{0};
            if (shaper)
                level = shaped_.add(fonts, *shaper, paragraph_, layout);
            else
                add_unshaped_items(fonts, paragraph_, layout);
            GLYPHCACHE_TRY(level);
            more = lines.add_paragraph(paragraph_, first, *level) && !paragraph_.is_last;
        }
        lines.finish();
        layout.registry_identity = fonts.identity();
        layout.registry_revision = fonts.revision();
        return {};
    }

    /// For a layout that lasts only as long as the call that makes it.
    Layout scratch;
    PlainLines plain;

private:
    static Result<void> validate(const Registry& fonts, const StyleValues& style) {
        GLYPHCACHE_TRY(fonts.validate(style.font));
        if (style.shaper != ShaperId::none && !fonts.shaper(style.shaper))
            return Error(Errc::invalid_value, "the style names a shaper that was not added to these fonts");
        return validate_style(style);
    }

    static Result<void> validate(const Registry& fonts, const RichText& rich, const StyleValues& style) {
        GLYPHCACHE_TRY(validate_text(rich));
        GLYPHCACHE_TRY(validate(fonts, style));
        std::size_t reached = 0;
        for (const Span& span : rich.spans) {
            if (span.begin < std::exchange(reached, span.end) || span.end < span.begin || span.end > rich.text.size()) {
                return Error(Errc::invalid_value,
                             "the span from %zu to %zu is backwards, overlaps the one before, or leaves the text",
                             span.begin, span.end);
            }
            GLYPHCACHE_TRY(validate(fonts, values_of(span.style)));
        }
        return {};
    }

    /// Returns the style's shaper.
    GLYPHCACHE_NOINLINE static Shaper* add_style(Registry& fonts, const StyleValues& style, Layout& layout) {
        layout.styles.push_back(style);
        std::size_t known = 0;
        while (known < layout.fonts.size() && layout.fonts[known] != style.font) ++known;
        if (known == layout.fonts.size()) fonts.renew_if_full(layout.fonts.push_back(style.font));

        float ems = 0;
        for (const CharacterTable::Link& link : fonts.characters(style.font).chain())
            ems = greater(ems, link.face->reach());
        float effects = 5 * style.blur;
        for (unsigned layer = 0; layer < fill_layer; ++layer) {
            const EffectValues& effect = effect_of(style, layer);
            if (effect.colour.a == 0) continue;
            layout.layers |= 1U << layer;
            effects += std::fabs(effect.offset.x) + std::fabs(effect.offset.y) + effect.spread + 5 * effect.sigma;
        }
        layout.reach = greater(layout.reach, static_cast<double>(ems) * static_cast<double>(style.size) +
                                                 static_cast<double>(effects));
        return fonts.shaper(style.shaper);
    }

    Paragraph paragraph_;
    ShapedItems shaped_;
    LineOrderer orderer_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

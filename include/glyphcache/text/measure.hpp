// Measuring a text, which needs fonts but no page.
#pragma once

#include "../font/fonts.hpp"
#include "layout/typesetter.hpp"
#include "plain_text.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct PlainMeasure {
    static bool glyph(std::size_t, std::int64_t) { return true; }
    static bool ascii_glyph(std::size_t, std::int64_t) { return true; }
    void end(std::int64_t width) { new_line(width); }
    void new_line(std::int64_t width) {
        widest = greater(widest, width);
        height += line_height;
        ++lines;
    }

    double line_height;
    double height = 0;
    std::int64_t widest = 0;
    std::size_t lines = 0;
};

} // namespace detail

/// Agrees exactly with drawing. The empty text is 0 wide and one line high.
inline Result<TextMetrics> measure(Fonts& fonts, const RichText& text, const Style& style) {
    using namespace detail;
    Registry& registry = registry_of(fonts);
    const StyleValues& values = values_of(style);
    const Registry::Visit visit(registry);
    GLYPHCACHE_TRY(visit);
    const bool plain_text = may_be_plain(text, values);
    if (plain_text && values.unusual == 0 && registry.holds(values.font) && validate_style(values)) {
        registry.renew_if_full(values.font);
        const LineBox box = LineBox::of(registry.face(values.font), values.size);
        PlainMeasure plain{box.height()};
        if (walk_plain_text(registry.characters(values.font), text.text, plain)) {
            const auto width = static_cast<float>(static_cast<double>(plain.widest) * pixels_per_em_unit(values.size));
            const auto height = static_cast<float>(plain.height);
            return TextMetrics{width, height, plain.lines, {0, 0, width, height}, static_cast<float>(box.above), false};
        }
    }
    Typesetter& typesetter = Typesetter::of(registry);
    if (plain_text && values.unusual != 0 && typesetter.plain.lay_out(registry, text.text, values))
        return typesetter.plain.metrics;
    GLYPHCACHE_TRY(typesetter.lay_out(registry, text, values, typesetter.scratch));
    return typesetter.scratch.metrics;
}

} // namespace v0
} // namespace glyphcache

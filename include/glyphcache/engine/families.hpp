// Bold, italic, and fallbacks that fit. Only a program that names one of them compiles these.
#pragma once

#include "../font/families.hpp"
#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

GLYPHCACHE_API Font font_with_emphasis(Registry& fonts, const StyleValues& style) {
    const bool is_fitted = style.emphasis.sharp && style.field.kind == FieldKind::none;
    return emphasised(fonts, style.font, style.emphasis, is_fitted ? style.code.sharpened : nullptr);
}

/// The short cut knows no emphasis, so it is given the style with the font that has it. It doesn't round
/// lines to pixels, so sharp text is laid out.
GLYPHCACHE_API Result<DrawReport> add_emphasised(const TextAdder& text, const Easel& easel, QuadBuffer& out) {
    const StyleValues& named = text.style;
    if (!text.text.spans.empty() || named.emphasis.sharp || !easel.fonts.holds(named.font) ||
        !is_up_to(named.emphasis.weight, limits::weight))
        return lay_out_and_add(text.fonts, easel, out, text.text, text.origin, named, text.options);
    StyleValues style = named;
    style.font = emphasised(easel.fonts, named.font, named.emphasis);
    style.unusual &= ~bits_of(Option::emphasis);
    return TextAdder{text.fonts, text.text, text.origin, style, text.options}(easel, out);
}

GLYPHCACHE_COLD inline Result<void> validate_fit(const FallbackValues& fit) {
    GLYPHCACHE_TRY(
        validate_numbers({{"the fallback's scale", fit.scale, 1 / limits::fallback_scale, limits::fallback_scale},
                          {"the fallback's x shift", fit.shift.x, -limits::fallback_shift, limits::fallback_shift},
                          {"the fallback's y shift", fit.shift.y, -limits::fallback_shift, limits::fallback_shift}}));
    if (fit.range_count > limits::fallback_ranges)
        return Error(Errc::limit_exceeded, "the fallback has more than %zu ranges", limits::fallback_ranges);
    for (std::size_t at = 0; at < fit.range_count; ++at) GLYPHCACHE_TRY(validate_range(fit.ranges[at]));
    return {};
}

} // namespace detail

GLYPHCACHE_COLD GLYPHCACHE_API Result<void> Fonts::add_fallback(Font font, Font fallback,
                                                                const FallbackOptions& options) {
    detail::Registry& registry = state_->registry();
    const detail::Visit visit(registry);
    GLYPHCACHE_TRY(validate_call(visit, registry, font));
    GLYPHCACHE_TRY(registry.validate(fallback));
    GLYPHCACHE_TRY(validate_fit(values_of(options)));
    detail::DerivedFonts::of(registry);
    return registry.add_fallback(
        font, fallback,
        make_owned<detail::Fit>(allocator(), detail::Fit{values_of(options), detail::Registry::index_of(font)}));
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<void> Fonts::join_family(Font font, Font member) {
    detail::Registry& registry = state_->registry();
    const detail::Visit visit(registry);
    GLYPHCACHE_TRY(validate_call(visit, registry, font));
    GLYPHCACHE_TRY(registry.validate(member));
    registry.join_family(font, member);
    return {};
}

} // namespace v0
} // namespace glyphcache

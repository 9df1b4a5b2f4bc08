// The flags that say how to draw, as the library's types.
#pragma once

#include "../common/or_throw.hpp"
#include "arguments.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

inline bool is_hexadecimal(const std::string& text) {
    return !text.empty() && text.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
}

inline gc::Colour colour_of(const Value& value) {
    const std::string digits = value.text.substr(value.text.rfind('#', 0) == 0 ? 1 : 0);
    if (!is_hexadecimal(digits) || (digits.size() != 6 && digits.size() != 8))
        value.refuse("a colour of the form RRGGBB or RRGGBBAA");
    const auto hex = static_cast<std::uint32_t>(std::stoul(digits, nullptr, 16));
    return digits.size() == 6 ? gc::Colour::rgb(hex) : gc::Colour::rgba(hex);
}

inline gc::Size size_of(const Value& value, int least) {
    const auto [width, height] = value.split('x', "WxH");
    return {width.whole_number(least, gc::limits::image_side), height.whole_number(least, gc::limits::image_side)};
}

/// The names are in the order of the enumerators.
template <class Enum> Enum choice_of(const Value& value, const std::vector<std::string>& names) {
    return static_cast<Enum>(value.one_of(names));
}

inline gc::FieldKind field_kind_of(const Value& value) {
    return value.one_of({"sdf", "mtsdf"}) == 0 ? gc::FieldKind::sdf : gc::FieldKind::mtsdf;
}

class Settings {
public:
    explicit Settings(const Arguments& flags) {
        read_style(flags);
        read_layout(flags);
        read_effects(flags);
        read_crispness(flags);
        read_transform(flags);
        read_page(flags);
        read_field(flags);
    }

    gc::Style style;
    float size = 32;
    float scale = 1;
    float zoom = 1;
    std::optional<gc::Transform> transform; ///< none unless it changes something
    float aligned_width = 0;                ///< the wrap width, unless lines are left-aligned within it
    float effect_reach = 0;                 ///< no effect spreads further from its glyph
    std::optional<gc::FitOptions> fit;
    gc::Colour background{0, 0, 0, 0};
    std::optional<gc::Size> page_size;
    gc::PixelFormat page_format = gc::PixelFormat::rgba8;
    unsigned threads = 1;
    gc::FieldKind field = gc::FieldKind::none;
    int field_em = 0;

    [[nodiscard]] gc::DrawOptions draw_options() const {
        return transform ? gc::DrawOptions().transform(*transform) : gc::DrawOptions();
    }

private:
    void read_style(const Arguments& flags) {
        if (const auto v = flags.last("size")) size = v->number(gc::limits::smallest_text_size, gc::limits::text_size);
        if (const auto v = flags.last("colour")) style.colour(colour_of(*v));
        if (const auto v = flags.last("opacity")) style.opacity(v->number(0, 1));
        if (const auto v = flags.last("background")) background = colour_of(*v);
        style.bold(flags.has("bold")).italic(flags.has("italic"));
        if (const auto v = flags.last("weight")) style.weight(v->number(1, gc::limits::weight));
        style.size(size).underline(flags.has("underline")).strike_through(flags.has("strike-through"));
    }

    void read_layout(const Arguments& flags) {
        using namespace gc::limits;
        const auto wrap = flags.last("wrap");
        float width = wrap ? wrap->number(0, coordinate) : 0;
        if (const auto box = flags.last("fit")) {
            if (wrap) throw std::runtime_error("give --fit or --wrap, not both");
            const auto [across, down] = box->split('x', "WxH");
            width = across.number(1, coordinate);
            fit.emplace(width, down.number(1, coordinate));
        }
        if (const auto v = flags.last("align")) {
            const auto align = choice_of<gc::Align>(*v, {"left", "centre", "right", "justify", "start", "end"});
            style.align(align);
            if (align != gc::Align::left) aligned_width = width;
        }
        if (const auto v = flags.last("breaks"))
            style.breaks(choice_of<gc::Breaks>(*v, {"normal", "keep-korean", "whole-words", "none"}));
        if (const auto v = flags.last("paragraph-spacing")) style.paragraph_spacing(v->number(0, coordinate));
        if (const auto v = flags.last("indent")) style.first_line_indent(v->number(0, coordinate));
        if (const auto v = flags.last("hanging-indent")) style.hanging_indent(v->number(0, coordinate));
        if (const auto v = flags.last("anchor"))
            style.anchor(choice_of<gc::Anchor>(*v, {"top", "middle", "baseline", "bottom"}));
        if (const auto v = flags.last("line-spacing")) style.line_spacing(v->number(0, line_spacing));
        if (const auto v = flags.last("letter-spacing")) style.letter_spacing(v->number(-text_size, text_size));
        if (const auto v = flags.last("tab-width")) style.tab_width(v->number(0, tab_width));
        if (const auto v = flags.last("max-lines"))
            style.max_lines(v->whole_number(0, std::numeric_limits<int>::max()));
        style.wrap(width).ellipsis(!flags.has("no-ellipsis"));
        style.kerning(!flags.has("no-kerning")).equal_digits(flags.has("equal-digits"));
    }

    void read_effects(const Arguments& flags) {
        if (const auto v = flags.last("blur")) style.blur(sigma_of(*v));
        if (const auto width = flags.last("outline")) {
            gc::Outline outline(spread_of(*width));
            if (const auto v = flags.last("outline-colour")) outline.colour(colour_of(*v));
            style.outline(outline.hollow(flags.has("hollow")).square(flags.has("square-corners")));
        }
        if (const auto offset = flags.last("shadow")) {
            const auto [x, y] = offset->split(',', "X,Y");
            const float most = gc::limits::coordinate;
            gc::Shadow shadow({x.number(-most, most), y.number(-most, most)});
            if (const auto v = flags.last("shadow-colour")) shadow.colour(colour_of(*v));
            if (const auto v = flags.last("shadow-blur")) shadow.blur(sigma_of(*v));
            if (const auto v = flags.last("shadow-spread")) shadow.spread(spread_of(*v));
            style.shadow(shadow);
        }
        if (const auto sigma = flags.last("glow")) {
            gc::Glow glow(sigma_of(*sigma));
            if (const auto v = flags.last("glow-colour")) glow.colour(colour_of(*v));
            if (const auto v = flags.last("glow-spread")) glow.spread(spread_of(*v));
            style.glow(glow);
        }
    }

    void read_crispness(const Arguments& flags) {
        using namespace gc::limits;
        if (const auto v = flags.last("scale")) scale = v->number(smallest_scale, largest_scale);
        if (const auto v = flags.last("look")) v->one_of({"even", "sharp"}) == 0 ? style.even() : style.sharp(scale);
        if (const auto v = flags.last("subpixel")) style.subpixel_phases(v->whole_number(1, subpixel_phases));
        if (const auto v = flags.last("advance-grid")) style.advance_grid(v->number(0, text_size));
        if (const auto v = flags.last("gamma")) style.gamma(v->number(smallest_gamma, largest_gamma));
        style.unsmoothed(flags.has("unsmoothed"));
    }

    void read_transform(const Arguments& flags) {
        float degrees = 0;
        if (const auto v = flags.last("rotate")) degrees = std::fmod(v->number(-1e6F, 1e6F), 360.0F);
        if (const auto v = flags.last("zoom")) zoom = v->number(0, gc::limits::zoom);
        if (degrees != 0 || zoom != 1)
            transform = gc::Transform::rotation(degrees * 3.14159265F / 180) * gc::Transform::scaling(zoom);
    }

    void read_page(const Arguments& flags) {
        if (const auto v = flags.last("atlas")) {
            page_size = size_of(*v, 1);
            if (page_size->width * page_size->height > static_cast<int>(gc::limits::image_pixels))
                v->refuse("within the limit of " + std::to_string(gc::limits::image_pixels) + " texels");
        }
        if (const auto v = flags.last("page-format")) {
            page_format = choice_of<gc::PixelFormat>(
                *v, {"a8", "a8-premultiplied", "rgba8", "rgba8-premultiplied", "bgra8", "bgra8-premultiplied"});
        }
        if (const auto v = flags.last("colour-mode"))
            style.colour_mode(choice_of<gc::ColourMode>(*v, {"automatic", "baked", "tinted"}));
        if (const auto v = flags.last("threads")) threads = static_cast<unsigned>(v->whole_number(1, 256));
    }

    void read_field(const Arguments& flags) {
        using namespace gc::limits;
        const auto kind = flags.last("field");
        if (!kind) return;
        field = field_kind_of(*kind);
        if (const auto v = flags.last("field-size"))
            field_em = v->whole_number(smallest_field_em, gc::limits::field_em);
        const int em = field_em != 0 ? field_em : 48;
        const float wanted = std::ceil(2 * field_reach_ / size * static_cast<float>(em) + 1);
        int range = static_cast<int>(std::min(wanted, static_cast<float>(std::min(em, field_range))));
        if (4 * range <= em) range = 0;
        if (const auto v = flags.last("field-range")) range = v->whole_number(smallest_field_range, field_range);
        style.field(gc::Field(field).em(field_em).range(range)).snap(false);
    }

    /// Five sigmas hold a blur's tail, and a glow's default spread too.
    float sigma_of(const Value& value) {
        const float sigma = value.number(0, gc::limits::sigma);
        effect_reach += 5 * sigma;
        field_reach_ += 2.5F * sigma;
        return sigma;
    }
    float spread_of(const Value& value) {
        const float spread = value.number(0, gc::limits::outline_width);
        effect_reach += spread;
        field_reach_ += spread;
        return spread;
    }

    float field_reach_ = 0; // a field fades a blur out over two sigmas
};

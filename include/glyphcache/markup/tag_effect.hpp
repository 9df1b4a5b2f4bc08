// What one tag does to the style around it.
#pragma once

#include "../api/limits.hpp"
#include "built_in_tags.hpp"
#include "tag_syntax.hpp"
#include "values.hpp"
#include "vocabulary.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The style inside some tags.
struct Inherited {
    Style style;
    float shrinking = 1; ///< by sub, sup and rt, which also shrink the sizes that are named inside them
};

inline float valid_text_size(float size) { return clamped(size, limits::smallest_text_size, limits::text_size); }

/// Makes the style of a ruby's reading from that of its base.
inline void make_reading(Style& style) {
    style.ruby(Ruby::reading).size(valid_text_size(style.size() / 2));
    style.background({0, 0, 0, 0}).underline(false).strike_through(false);
}

/// A tag whose value has been read. It is applied again when a tag around it closes first.
class TagEffect {
public:
    explicit TagEffect(TagAction action, const StyleChanger* changer = nullptr) : action_(action), changer_(changer) {}

    [[nodiscard]] TagAction action() const { return action_; }
    [[nodiscard]] const StyleChanger* changer() const { return changer_; }

    /// False if some of it cannot be used. That part then changes nothing, or is brought within its range.
    bool read_value(std::string_view value, const Vocabulary* vocabulary) {
        switch (action_) {
        case TagAction::colour: return read_colour(value);
        case TagAction::background: return value.empty() || read_colour(value);
        case TagAction::outline: return read_outline(value);
        case TagAction::alpha: return read_alpha(value);
        case TagAction::size: return read_length(value) && is_sensible_size();
        case TagAction::weight:
            return read_length(value) && !length_.in_ems && within(length_.number, 1, limits::weight);
        case TagAction::letter_spacing:
        case TagAction::baseline_shift: return read_length(value);
        case TagAction::font:
        case TagAction::named_style: return read_name(find_definition(vocabulary, value));
        default: return value.empty();
        }
    }

    /// For those that follow the value: an outline's parts, and a font's size and colour.
    bool read_attribute(TagAttribute attribute) {
        if (action_ != TagAction::outline && action_ != TagAction::font) return false;
        if (same_name(attribute.name, "color") || same_name(attribute.name, "colour"))
            return read_colour(attribute.value);
        return (same_name(attribute.name, "size") || same_name(attribute.name, "width")) &&
               read_length(attribute.value);
    }

    /// `base` is the whole text's style. Sizes and alphas count from it, as in TextMeshPro, so they don't pile up.
    void apply(Inherited& inside, const Style& base) const {
        Style& style = inside.style;
        switch (action_) {
        case TagAction::bold: style.weight(greater(values_of(style).emphasis.weight, 700.0F)); break;
        case TagAction::italic: style.italic(); break;
        case TagAction::underline: style.underline(); break;
        case TagAction::strike_through: style.strike_through(); break;
        case TagAction::subscript: set_off(inside, subscript_ems); break;
        case TagAction::superscript: set_off(inside, superscript_ems); break;
        case TagAction::no_breaks: style.breaks(Breaks::none); break;
        case TagAction::background: style.background(has_colour_ ? colour_ : highlighter); break;
        case TagAction::outline: style.outline(outline_in(style)); break;
        case TagAction::font:
        case TagAction::colour:
        case TagAction::size: set_font_size_and_colour(inside, base); break;
        case TagAction::ruby: style.ruby(Ruby::base); break;
        case TagAction::reading:
            make_reading(style);
            inside.shrinking /= 2;
            break;
        default:
            if (changer_) changer_->change(style);
            if (has_length_) set_number(style, base);
        }
    }

private:
    // What most fonts' OS/2 tables ask for.
    static constexpr float script_scale = 0.65F;
    static constexpr float superscript_ems = 0.35F;
    static constexpr float subscript_ems = -0.15F;
    static constexpr Colour highlighter = Colour::rgba(0xFFFF0040);

    bool read_colour(std::string_view value) { return has_colour_ = take_colour(value, colour_) && value.empty(); }
    bool read_length(std::string_view value) { return has_length_ = take_length(value, length_) && value.empty(); }

    bool read_name(const Definition* definition) {
        if (definition && action_ == TagAction::font) font_ = definition->font;
        if (definition && action_ == TagAction::named_style) changer_ = definition->style.get();
        return font_ != Font() || changer_;
    }

    /// A width, a colour, both in either order, or neither.
    bool read_outline(std::string_view value) {
        while (!value.empty()) {
            if (!has_colour_ && take_colour(value, colour_))
                has_colour_ = true;
            else if (!has_length_ && take_length(value, length_))
                has_length_ = true;
            else
                return false;
            take_sign(value, ',');
        }
        return within(length_.number, 0, limits::outline_width);
    }

    bool read_alpha(std::string_view value) {
        if (!take_sign(value, '#')) return read_length(value) && within(length_.number, 0, 1);
        std::uint32_t byte = 0;
        has_length_ = value.size() == 2 && read_hexadecimal(value, byte);
        length_.number = static_cast<float>(byte) / 255;
        return has_length_;
    }

    [[nodiscard]] bool is_sensible_size() const {
        return (length_.has_sign || length_.number > 0) && magnitude(length_.number) <= limits::text_size;
    }

    static void shift(Style& style, float pixels) {
        style.baseline_shift(
            clamped(values_of(style).decoration.baseline_shift + pixels, -limits::text_size, limits::text_size));
    }

    static void set_off(Inherited& inside, float ems) {
        shift(inside.style, ems * inside.style.size());
        inside.style.size(valid_text_size(inside.style.size() * script_scale));
        inside.shrinking *= script_scale;
    }

    void set_font_size_and_colour(Inherited& inside, const Style& base) const {
        if (font_ != Font()) inside.style.font(font_);
        if (has_colour_) inside.style.colour(colour_.with_alpha(multiply_bytes(colour_.a, base.colour().a)));
        if (!has_length_) return;
        const float size = length_.pixels(base.size()) + (length_.has_sign ? base.size() : 0);
        inside.style.size(valid_text_size(size * inside.shrinking));
    }

    void set_number(Style& style, const Style& base) const {
        const float pixels = clamped(length_.pixels(style.size()), -limits::text_size, limits::text_size);
        if (action_ == TagAction::alpha) style.opacity(values_of(base).opacity * clamped(length_.number, 0.0F, 1.0F));
        if (action_ == TagAction::weight) style.weight(clamped(length_.number, 1.0F, limits::weight));
        if (action_ == TagAction::letter_spacing) style.letter_spacing(pixels);
        if (action_ == TagAction::baseline_shift) shift(style, pixels);
    }

    /// What the tag leaves out is as in the outline around it, or else black and a sixteenth of the em.
    [[nodiscard]] Outline outline_in(const Style& style) const {
        const EffectValues& around = values_of(style).outline;
        const bool has_one = around.colour.a != 0;
        const float width = has_length_ ? length_.pixels(style.size())
                            : has_one   ? around.spread
                                        : greater(style.size() / 16, 1.0F);
        return Outline(clamped(width, 0.0F, limits::outline_width))
            .colour(has_colour_ ? colour_
                    : has_one   ? around.colour
                                : Colour::rgb(0))
            .hollow(around.form.is(SpreadForm::hollow))
            .square(around.form.is(SpreadForm::square));
    }

    TagAction action_;
    bool has_colour_ = false;
    bool has_length_ = false;
    Colour colour_;
    TagLength length_;
    Font font_;
    const StyleChanger* changer_;
};

/// Unity and HTML give some values as attributes: `<sprite name=coin>`, `<a href=shop>`.
inline bool names_value(TagAttribute attribute) {
    return same_name(attribute.name, "name") || same_name(attribute.name, "index") || same_name(attribute.name, "href");
}

/// A named style that was given as tags. Its sizes and alphas count from the style around it.
class StyleFromTags final : public StyleChanger {
public:
    explicit StyleFromTags(const Allocator& allocator) : effects_(allocator) {}

    Result<void> read(std::string_view tags, const Vocabulary* vocabulary) {
        for (skip_spaces(tags); !tags.empty(); skip_spaces(tags)) {
            if (take_tag(tags, vocabulary)) continue;
            return Error(Errc::invalid_value,
                         "\"%.*s\" does not begin with a valid built-in tag that changes the style",
                         static_cast<int>(lesser<std::size_t>(tags.size(), 80)), tags.data());
        }
        return {};
    }

    GLYPHCACHE_OPT_IN void change(Style& style) const override {
        Inherited inside{style};
        for (const TagEffect& effect : effects_) effect.apply(inside, style);
        style = inside.style;
    }

private:
    bool take_tag(std::string_view& tags, const Vocabulary* vocabulary) {
        if (tags[0] != '<' && tags[0] != '[') return false;
        WrittenTag tag(tags);
        const BuiltInTag* known = find_built_in_tag(tag.is_bare_colour() ? "color" : tag.name);
        if (!known || !only_changes_style(known->action) || tag.closes || !tag.read_rest()) return false;
        TagEffect& effect = effects_.push_back(TagEffect(known->action));
        if ((!tag.value.empty() || tag.attributes.empty()) && !effect.read_value(tag.value, vocabulary)) return false;
        while (!tag.attributes.empty()) {
            if (!effect.read_attribute(take_attribute(tag.attributes))) return false;
        }
        tags.remove_prefix(tag.size);
        return true;
    }

    Vector<TagEffect> effects_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

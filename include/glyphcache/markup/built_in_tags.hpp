// The names of the tags that every Markup knows.
#pragma once

#include "words.hpp"

#include <initializer_list>

namespace glyphcache {
inline namespace v0 {
namespace detail {

enum class TagAction : std::uint8_t {
    // These only change the style.
    bold,
    italic,
    underline,
    strike_through,
    subscript,
    superscript,
    no_breaks,
    background,
    outline,
    // These too, and they need a value.
    colour,
    alpha,
    size,
    weight,
    font,
    letter_spacing,
    baseline_shift,
    // These need a value, and do more.
    named_style,
    icon,
    codepoint,
    // These need none.
    link,
    ruby,
    reading,
    reading_bracket,
    no_parsing,
    icon_by_content,
    character,
    defined, ///< by the game
};

constexpr bool only_changes_style(TagAction action) { return action <= TagAction::baseline_shift; }
constexpr bool needs_value(TagAction action) { return action >= TagAction::colour && action <= TagAction::codepoint; }

struct BuiltInTag {
    std::string_view name;
    TagAction action;
    char32_t character = 0;
};

/// Null if there is none. The most used come first.
inline const BuiltInTag* find_built_in_tag(std::string_view name) {
    using Action = TagAction;
    static constexpr BuiltInTag tags[] = {
        {"color", Action::colour},
        {"b", Action::bold},
        {"i", Action::italic},
        {"size", Action::size},
        {"u", Action::underline},
        {"link", Action::link},
        {"url", Action::link},
        {"br", Action::character, '\n'},
        {"icon", Action::icon},
        {"style", Action::named_style},
        {"font", Action::font},
        {"ruby", Action::ruby},
        {"rt", Action::reading},
        {"rp", Action::reading_bracket},
        {"s", Action::strike_through},
        {"alpha", Action::alpha},
        {"sub", Action::subscript},
        {"sup", Action::superscript},
        {"mark", Action::background},
        {"outline", Action::outline},
        {"nobr", Action::no_breaks},
        {"noparse", Action::no_parsing},
        {"weight", Action::weight},
        {"cspace", Action::letter_spacing},
        {"voffset", Action::baseline_shift},
        {"char", Action::codepoint},
        {"colour", Action::colour},
        {"strong", Action::bold},
        {"em", Action::italic},
        {"a", Action::link},
        {"sprite", Action::icon},
        {"img", Action::icon_by_content},
        {"font_size", Action::size},
        {"font-weight", Action::weight},
        {"bgcolor", Action::background},
        {"outline_size", Action::outline},
        {"outline_color", Action::outline},
        {"lt", Action::character, '<'},
        {"gt", Action::character, '>'},
        {"lb", Action::character, '['},
        {"rb", Action::character, ']'},
        {"nbsp", Action::character, 0xA0},
        {"shy", Action::character, 0xAD},
        {"zwsp", Action::character, 0x200B},
        {"zwnj", Action::character, 0x200C},
        {"zwj", Action::character, 0x200D},
        {"lrm", Action::character, 0x200E},
        {"rlm", Action::character, 0x200F},
        {"wj", Action::character, 0x2060},
    };
    return find_named(tags, name);
}

/// The keys and gamepad buttons that look like tags.
inline bool is_button_label(std::string_view written) {
    if (written[0] != '[' || lower_case(written[1]) == written[1]) return false;
    for (const std::string_view label : {"[B]", "[I]", "[S]", "[U]", "[LB]", "[RB]", "[LT]", "[RT]"}) {
        if (written == label) return true;
    }
    return false;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

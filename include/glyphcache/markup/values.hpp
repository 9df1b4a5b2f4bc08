// Reads the numbers, lengths and colours in tags, whatever the locale.
#pragma once

#include "../api/colour.hpp"
#include "words.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A comma may stand for the point. The number is finite: it stops growing at a thousand million.
inline bool take_number(std::string_view& rest, float& number) {
    std::string_view text = rest;
    const bool is_negative = take_sign(text, '-');
    if (!is_negative) take_sign(text, '+');
    const auto has_digit_at = [&](std::size_t at) { return at < text.size() && is_decimal_digit(text[at]); };
    std::size_t at = 0;
    double value = 0;
    for (; has_digit_at(at); ++at) value = lesser(value * 10 + (text[at] - '0'), 1e9);
    if (has_digit_at(at + 1) && (text[at] == '.' || text[at] == ',')) {
        double place = 1;
        for (++at; has_digit_at(at); ++at) value += (text[at] - '0') * (place /= 10);
    }
    if (at == 0) return false;
    number = static_cast<float>(is_negative ? 0 - value : value);
    rest = text.substr(at);
    skip_spaces(rest);
    return true;
}

struct TagLength {
    float number = 0;
    bool in_ems = false; ///< a percentage has been divided by 100
    bool has_sign = false;

    [[nodiscard]] float pixels(float em) const { return in_ems ? number * em : number; }
};

inline bool take_length(std::string_view& rest, TagLength& length) {
    length.has_sign = !rest.empty() && (rest[0] == '+' || rest[0] == '-');
    if (!take_number(rest, length.number)) return false;
    const bool is_percentage = take_sign(rest, '%');
    if (is_percentage) length.number /= 100;
    std::string_view after = rest;
    const std::string_view unit = take_name(after);
    length.in_ems = is_percentage || same_name(unit, "em");
    if (!is_percentage && (length.in_ems || same_name(unit, "px"))) rest = after;
    return true;
}

/// From one to eight digits.
inline bool read_hexadecimal(std::string_view digits, std::uint32_t& number) {
    number = 0;
    for (const char written : digits) {
        if (!byte_roles.has(written, ByteRoles::hex_digit)) return false;
        number = number << 4 | static_cast<std::uint32_t>((written & 15) + (written > '9' ? 9 : 0));
    }
    return !digits.empty() && digits.size() <= 8;
}

/// RGB, RGBA, RRGGBB or RRGGBBAA.
inline bool read_hex_colour(std::string_view digits, Colour& colour) {
    std::uint32_t number = 0;
    const std::size_t count = digits.size();
    if ((count != 3 && count != 4 && count != 6 && count != 8) || !read_hexadecimal(digits, number)) return false;
    if (count <= 4)
        number = ((number & 0xF000) << 12 | (number & 0xF00) << 8 | (number & 0xF0) << 4 | (number & 0xF)) * 0x11;
    colour = count % 3 == 0 ? Colour::rgb(number) : Colour::rgba(number);
    return true;
}

/// The sixteen basic names of CSS, and a few more of CSS's that games use.
inline bool read_named_colour(std::string_view name, Colour& colour) {
    static constexpr struct {
        std::string_view name;
        std::uint32_t rgba;
    } names[] = {
        {"red", 0xFF0000FF},      {"green", 0x008000FF},      {"blue", 0x0000FFFF},    {"yellow", 0xFFFF00FF},
        {"white", 0xFFFFFFFF},    {"black", 0x000000FF},      {"gray", 0x808080FF},    {"silver", 0xC0C0C0FF},
        {"maroon", 0x800000FF},   {"purple", 0x800080FF},     {"fuchsia", 0xFF00FFFF}, {"lime", 0x00FF00FF},
        {"olive", 0x808000FF},    {"navy", 0x000080FF},       {"teal", 0x008080FF},    {"aqua", 0x00FFFFFF},
        {"orange", 0xFFA500FF},   {"grey", 0x808080FF},       {"cyan", 0x00FFFFFF},    {"magenta", 0xFF00FFFF},
        {"gold", 0xFFD700FF},     {"pink", 0xFFC0CBFF},       {"brown", 0xA52A2AFF},   {"lightblue", 0xADD8E6FF},
        {"darkblue", 0x00008BFF}, {"transparent", 0x00000000}};
    const auto* known = find_named(names, name);
    if (known) colour = Colour::rgba(known->rgba);
    return known != nullptr;
}

/// Six or eight digits need no `#`.
inline bool take_colour(std::string_view& rest, Colour& colour) {
    std::string_view after = rest;
    const bool has_hash = take_sign(after, '#');
    const std::string_view word = take_name(after);
    const bool is_hex = (has_hash || word.size() >= 6) && read_hex_colour(word, colour);
    if (!is_hex && (has_hash || !read_named_colour(word, colour))) return false;
    rest = after;
    return true;
}

/// Hexadecimal, with or without "U+".
inline bool read_codepoint(std::string_view text, char32_t& codepoint) {
    if (same_name(text.substr(0, 2), "u+")) text.remove_prefix(2);
    std::uint32_t number = 0;
    if (!read_hexadecimal(text, number) || valid_codepoint(number) != number) return false;
    codepoint = number;
    return true;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

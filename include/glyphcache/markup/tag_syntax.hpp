// Finds where a tag ends, and parts it into its name, value and attributes.
#pragma once

#include "words.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The brackets of one spelling.
struct BracketPair {
    char opening = '\0';
    char closing = '\0';

    static constexpr BracketPair of(char first) { return {first, first == '<' ? '>' : ']'}; }
    /// No tag holds a line end or its own opening bracket, even in quotes. So no byte is scanned for two tags of one
    /// spelling, which keeps the time linear.
    [[nodiscard]] constexpr bool stops_tag(char byte) const { return byte == opening || byte == '\n' || byte == '\r'; }
};

/// Takes a value in quotes, if a space, a slash or the tag's end follows the closing one.
inline bool take_quoted(std::string_view& rest, std::string_view& value, BracketPair brackets = {}) {
    const Decoded first = first_character(rest);
    const QuoteKind kind = quote_kind(first.codepoint);
    if (kind == QuoteKind::none) return false;
    for (std::size_t at = first.length; at < rest.size() && !brackets.stops_tag(rest[at]);) {
        const Decoded next = first_character(rest.substr(at));
        at += next.length;
        if (quote_kind(next.codepoint) != kind) continue;
        const std::string_view after = rest.substr(at);
        const bool ends = after.empty() || after[0] == brackets.closing || after[0] == '/' ||
                          is_tag_space(first_character(after).codepoint);
        if (!ends) return false;
        value = trimmed(rest.substr(first.length, at - next.length - first.length));
        rest = after;
        return true;
    }
    return false;
}

/// Takes `name =`, or nothing.
inline std::string_view take_attribute_name(std::string_view& rest) {
    std::string_view after = rest;
    const std::string_view name = take_name(after);
    if (name.empty() || !take_sign(after, '=')) return {};
    rest = after;
    return name;
}

/// A value without quotes may hold spaces: it ends where the next attribute begins.
inline std::string_view take_value(std::string_view& rest) {
    std::string_view value;
    if (take_quoted(rest, value)) {
        skip_spaces(rest);
        return value;
    }
    value = rest;
    while (!rest.empty()) {
        const Decoded next = first_character(rest);
        rest.remove_prefix(next.length);
        if (!is_tag_space(next.codepoint)) continue;
        skip_spaces(rest);
        if (std::string_view ahead = rest; !take_attribute_name(ahead).empty()) break;
    }
    value.remove_suffix(rest.size());
    if (quote_kind(first_character(value).codepoint) == QuoteKind::none && (value.empty() || value.back() != '"'))
        return trimmed(value);
    return trimmed(value, [](char32_t c) { return is_tag_space(c) || quote_kind(c) != QuoteKind::none; });
}

struct TagAttribute {
    std::string_view name; ///< empty if there is none
    std::string_view value;
};

inline TagAttribute take_attribute(std::string_view& rest) {
    const std::string_view name = take_attribute_name(rest);
    return {name, name.empty() ? std::string_view() : take_value(rest)};
}

inline std::string_view find_attribute(std::string_view attributes, std::string_view name) {
    skip_spaces(attributes);
    for (TagAttribute next = take_attribute(attributes); !next.name.empty(); next = take_attribute(attributes)) {
        if (same_name(next.name, name)) return next.value;
    }
    return {};
}

/// One tag, read in two steps, since what its name is decides whether the rest is worth reading.
class WrittenTag {
public:
    /// `text` begins with an opening bracket, and may go on past the tag.
    GLYPHCACHE_INLINE explicit WrittenTag(std::string_view text) : text_(text), brackets_(BracketPair::of(text[0])) {
        take_sign(text, brackets_.opening);
        closes = take_sign(text, '/');
        name = take_name(text);
        rest_ = text;
    }

    /// Unity's `<#ffc94d>`.
    [[nodiscard]] bool is_bare_colour() const {
        return name.empty() && !closes && brackets_.opening == '<' && !rest_.empty() && rest_[0] == '#';
    }
    /// Whether no space parts the name from the bracket, as one does in "a < b".
    [[nodiscard]] bool hugs_name() const { return closes || name.data() == text_.data() + 1; }
    /// From the bracket to the end of the name.
    [[nodiscard]] std::size_t head_size() const {
        return static_cast<std::size_t>(name.data() - text_.data()) + name.size();
    }

    /// False if this is no tag. `keeps_slash` is for an address, whose last slash doesn't close the tag.
    bool read_rest(bool keeps_slash = false) { return read_plain_rest() || read_any_rest(keeps_slash); }

    /// Most tags end after their name, or after a value with no spaces or quotes. For any other it reads nothing.
    bool read_plain_rest() {
        std::string_view rest = rest_;
        const std::size_t length = take_sign(rest, '=') ? byte_roles.count_leading(rest, ByteRoles::in_plain_value) : 0;
        if (length == rest.size() || rest[length] != brackets_.closing) return false;
        value = {rest.data(), length};
        size = text_.size() - rest.size() + length + 1;
        return is_plain = true;
    }

    GLYPHCACHE_NOINLINE bool read_any_rest(bool keeps_slash) {
        std::string_view inside = rest_;
        const bool is_colour = is_bare_colour();
        if (!skip_to_closing_bracket()) return false;
        size = text_.size() - rest_.size() + 1;
        inside.remove_suffix(rest_.size());
        inside = trimmed(inside);
        if (!inside.empty() && inside.back() == '/' && !(keeps_slash && ends_in_bare_value(inside))) {
            stands_alone = true;
            inside = trimmed(inside.substr(0, inside.size() - 1));
        }
        if (is_colour || take_sign(inside, '=')) value = take_value(inside);
        attributes = inside;
        while (!inside.empty()) {
            if (take_attribute(inside).name.empty()) return false;
        }
        return true;
    }

    std::string_view name;
    std::string_view value;
    std::string_view attributes;
    std::size_t size = 0; ///< with its brackets
    bool closes = false;
    bool stands_alone = false; ///< as <br/>
    bool is_plain = false;     ///< read_plain_rest read it, so it holds no argument

private:
    bool skip_to_closing_bracket() {
        while (!rest_.empty() && rest_[0] != brackets_.closing) {
            if (brackets_.stops_tag(rest_[0])) return false;
            std::string_view quoted;
            if (take_sign(rest_, '='))
                take_quoted(rest_, quoted, brackets_);
            else
                rest_.remove_prefix(1);
        }
        return !rest_.empty();
    }

    static bool ends_in_bare_value(std::string_view inside) {
        const char before = inside.size() > 1 ? inside[inside.size() - 2] : ' ';
        return before != ' ' && before != '"' && before != '\'';
    }

    std::string_view text_;
    std::string_view rest_;
    BracketPair brackets_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// The members of Markup.
#pragma once

#include "../core/sort.hpp"
#include "../markup/parser.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

GLYPHCACHE_COLD inline Error bad_name(std::string_view name, const char* rule) {
    return {Errc::invalid_value, "\"%.*s\" cannot be written in a tag: %s",
            static_cast<int>(lesser<std::size_t>(name.size(), 80)), name.empty() ? "" : name.data(), rule};
}

inline Result<void> validate_tag_name(std::string_view name) {
    std::string_view rest = name;
    if (begins_with_letter(name) && take_name(rest).size() == name.size()) return {};
    return bad_name(name, "a tag's name begins with a letter, and has only letters, digits, _ and -");
}

inline Result<void> validate_value_name(std::string_view name) {
    if (!name.empty() && trimmed(name).size() == name.size()) return {};
    return bad_name(name, "a name is not empty, and has no space at either end");
}

} // namespace detail

GLYPHCACHE_API const char* MarkupDoubt::message() const {
    switch (kind) {
    case Kind::unknown_tag: return "there is no such tag, so it shows as text";
    case Kind::malformed_tag: return "this tag lacks its value, its equals sign or its end, so it shows as text";
    case Kind::bad_value: return "this tag's value or attribute is unknown or out of range";
    case Kind::unclosed: return "this tag is never closed";
    case Kind::unopened: return "this tag has no opening tag to go with";
    case Kind::crossed: return "this closes a tag while another inside it is still open";
    case Kind::too_deep: return "too many tags are open here";
    case Kind::unknown_argument: return "there is no such argument, so it stays as it is written";
    }
    return "";
}

GLYPHCACHE_API Markup::Markup(Brackets brackets, const Allocator& allocator)
    : allocator_(allocator), brackets_(brackets) {}
GLYPHCACHE_API Markup::Markup(Markup&& other) noexcept = default;
GLYPHCACHE_API Markup& Markup::operator=(Markup&& other) noexcept = default;
GLYPHCACHE_API Markup::~Markup() = default;

GLYPHCACHE_API detail::Vocabulary& Markup::vocabulary() {
    if (!vocabulary_) vocabulary_ = make_owned<detail::Vocabulary>(allocator_, allocator_);
    return *vocabulary_;
}

GLYPHCACHE_API Result<void> Markup::add_style(std::string_view name, Owned<detail::StyleChanger> changer) {
    GLYPHCACHE_TRY(detail::validate_tag_name(name));
    vocabulary().at(name).style = std::move(changer);
    return {};
}

GLYPHCACHE_API Result<void> Markup::define_style(std::string_view name, std::string_view tags) {
    auto changer = make_owned<detail::StyleFromTags>(allocator_, allocator_);
    GLYPHCACHE_TRY(changer->read(tags, vocabulary_.get()));
    return add_style(name, std::move(changer));
}

GLYPHCACHE_API Result<void> Markup::define_tag(std::string_view name) {
    GLYPHCACHE_TRY(detail::validate_tag_name(name));
    vocabulary().at(name).range = detail::Definition::Range::enclosed;
    return {};
}

GLYPHCACHE_API Result<void> Markup::define_event(std::string_view name) {
    GLYPHCACHE_TRY(detail::validate_tag_name(name));
    vocabulary().at(name).range = detail::Definition::Range::empty;
    return {};
}

GLYPHCACHE_API Result<void> Markup::define_font(std::string_view name, Font font) {
    GLYPHCACHE_TRY(detail::validate_value_name(name));
    if (font == Font()) return Error(Errc::stale_font, "the font's handle is empty");
    vocabulary().at(name).font = font;
    return {};
}

GLYPHCACHE_API Result<void> Markup::define_icon(std::string_view name, char32_t codepoint) {
    GLYPHCACHE_TRY(detail::validate_value_name(name));
    if (codepoint == 0 || detail::valid_codepoint(codepoint) != codepoint)
        return Error(Errc::invalid_value, "U+%04X cannot be an icon's character", static_cast<unsigned>(codepoint));
    vocabulary().at(name).icon = codepoint;
    return {};
}

GLYPHCACHE_API Result<void> Markup::parse(TextView source, const Style& base, StyledText& out,
                                          View<const MarkupArgument> arguments) const {
    detail::StyledState& state = out.state();
    bool reads_output = state.holds(source);
    for (const MarkupArgument& argument : arguments) reads_output |= state.holds(argument.text);
    if (reads_output)
        return Error(Errc::invalid_value,
                     "the markup or an argument lies in the text that it would replace: copy it first");
    out.clear(base);
    return detail::MarkupParser(brackets_, vocabulary_.get(), arguments, state, nullptr).parse(source);
}

GLYPHCACHE_API Result<std::size_t> Markup::find_doubts(TextView source, View<const MarkupArgument> arguments,
                                                       detail::Callback<void(const MarkupDoubt&)> found) const {
    detail::StyledState state(allocator_);
    detail::Vector<MarkupDoubt> doubts(allocator_);
    GLYPHCACHE_TRY(detail::MarkupParser(brackets_, vocabulary_.get(), arguments, state, &doubts).parse(source));
    detail::Vector<detail::Ranked> order(allocator_);
    detail::Vector<detail::Ranked> spare(allocator_);
    for (const MarkupDoubt& doubt : doubts)
        order.push_back({static_cast<std::uint32_t>(doubt.begin), static_cast<std::uint32_t>(order.size())});
    sort_by_rank(order, spare);
    for (const detail::Ranked each : order) found(doubts[each.index]);
    return doubts.size();
}

// Closing brackets are escaped too, so that they cannot end a tag that the text before them began.
GLYPHCACHE_API void Markup::write_escaped(TextView text, detail::Callback<void(std::string_view)> write) const {
    for (std::size_t at = 0; at < text.size();) {
        const char32_t c = text.next(at);
        char encoded[4];
        if (c == '{' || c == '}')
            write(c == '{' ? "{{" : "}}");
        else if ((c == '<' || c == '>') && brackets_ != Brackets::square)
            write(c == '<' ? "<lt>" : "<gt>");
        else if ((c == '[' || c == ']') && brackets_ != Brackets::angle)
            write(c == '[' ? "[lb]" : "[rb]");
        else
            write({encoded, detail::encode_utf8(c, encoded)});
    }
}

} // namespace v0
} // namespace glyphcache

// Splits BMFont's text and XML forms into tags with attributes, forgiving what exporters are known to write.
#pragma once

#include "../../api/detail/maths.hpp"
#include "../../api/text_view.hpp"

#include <string_view>

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_NOINLINE inline bool equals_ignoring_case(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if ((a[i] | 0x20) != (b[i] | 0x20)) return false;
    }
    return true;
}

class BmFontScanner {
public:
    explicit BmFontScanner(std::string_view text) : text_(text) {
        while (is_blank(peek()) || is_line_end(peek())) ++at_;
        is_xml_ = peek() == '<';
    }

    [[nodiscard]] bool is_xml() const { return is_xml_; }

    /// Moves to the next line of the text form, or the next XML tag. False at the end.
    GLYPHCACHE_COLD bool next_tag() {
        if (is_xml_) {
            while (skip_past("<") && text_.substr(at_, 3) == "!--") skip_past("-->");
        } else {
            while (is_blank(peek()) || is_line_end(peek())) ++at_;
        }
        if (at_end()) return false;
        tag_start_ = at_++;
        word(false);
        name_ = text_.substr(tag_start_, at_ - tag_start_);
        count_ = 0;
        for (skip_blanks(); !at_tag_end(); skip_blanks()) read_attribute();
        return true;
    }

    /// An XML closing tag's name begins with its slash.
    [[nodiscard]] bool tag_is(std::string_view name) const { return equals_ignoring_case(name_, name); }

    /// Without its quotes; empty if the tag has none.
    [[nodiscard]] GLYPHCACHE_NOINLINE std::string_view attribute(std::string_view key) const {
        for (std::size_t i = 0; i < count_; ++i) {
            if (equals_ignoring_case(attributes_[i].key, key)) return attributes_[i].value;
        }
        return {};
    }

    /// Counts from the start, so it is for messages only.
    [[nodiscard]] GLYPHCACHE_COLD std::size_t line() const {
        std::size_t number = 1;
        for (std::size_t i = 0; i < tag_start_; ++i)
            number += text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n');
        return number;
    }

private:
    struct Attribute {
        std::string_view key;
        std::string_view value;
    };

    static bool is_blank(char c) { return c == ' ' || c == '\t'; }
    static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

    [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    [[nodiscard]] bool at_tag_end() const { return at_end() || (is_xml_ ? peek() == '>' : is_line_end(peek())); }
    [[nodiscard]] GLYPHCACHE_NOINLINE bool at_word_end() const {
        return at_tag_end() || is_blank(peek()) || is_line_end(peek()) || (is_xml_ && peek() == '/');
    }

    GLYPHCACHE_NOINLINE void skip_blanks() {
        while (is_blank(peek()) || (is_xml_ && is_line_end(peek()))) ++at_;
    }

    GLYPHCACHE_NOINLINE bool skip_past(std::string_view end) {
        const std::size_t found = text_.find(end, at_);
        at_ = found == std::string_view::npos ? text_.size() : found + end.size();
        return !at_end();
    }

    GLYPHCACHE_NOINLINE std::string_view word(bool stop_at_equals) {
        const std::size_t start = at_;
        while (!at_word_end() && !(stop_at_equals && peek() == '=')) ++at_;
        return {text_.data() + start, at_ - start};
    }

    void read_attribute() {
        const std::string_view key = word(true);
        if (key.empty()) {
            ++at_;
            return;
        }
        skip_blanks();
        if (peek() != '=') return;
        const std::size_t after_equals = ++at_;
        skip_blanks();
        const std::size_t start = at_;
        const bool is_quoted = peek() == '"' || peek() == '\'';
        std::string_view value = is_quoted ? quoted() : word(false);
        if (!is_quoted && start != after_equals && value.find('=') != std::string_view::npos) {
            // As in `charset= unicode=1`: that word is the next attribute.
            value = {};
            at_ = start;
        }
        if (count_ < sizeof attributes_ / sizeof(Attribute)) attributes_[count_++] = {key, value};
    }

    /// Exporters escape nothing, and write letter=""" or a line feed in quotes. So only a quote that ends a word
    /// closes the value, and the line's end does so only after its first character.
    std::string_view quoted() {
        const char quote = text_[at_++];
        const std::size_t start = at_;
        if (is_line_end(peek()) && peek(1) == quote) ++at_;
        while (!at_end() && !is_line_end(peek())) {
            if (text_[at_++] == quote && at_word_end()) return text_.substr(start, at_ - 1 - start);
        }
        return text_.substr(start, at_ - start);
    }

    std::string_view text_;
    std::size_t at_ = 0;
    bool is_xml_ = false;
    std::size_t tag_start_ = 0;
    std::string_view name_;
    Attribute attributes_[32]; // twice what any tag of the format has
    std::size_t count_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

// Reads markup into a styled text, in one pass.
#pragma once

#include "styled_state.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// `{name}`, at the start of a text.
struct Placeholder {
    explicit Placeholder(std::string_view text) {
        std::string_view rest = text;
        if (!take_sign(rest, '{')) return;
        name = take_name(rest);
        if (!name.empty() && !rest.empty() && rest[0] == '}') size = text.size() - rest.size() + 1;
    }

    [[nodiscard]] const MarkupArgument* among(View<const MarkupArgument> arguments) const {
        for (const MarkupArgument& argument : arguments) {
            if (same_name(argument.name, name)) return &argument;
        }
        return nullptr;
    }

    std::string_view name;
    std::size_t size = 0; ///< with its braces; 0 if this is none
};

class MarkupParser {
public:
    /// `doubts` may be null. They are added in no order.
    MarkupParser(Brackets brackets, const Vocabulary* vocabulary, View<const MarkupArgument> arguments,
                 StyledState& state, Vector<MarkupDoubt>* doubts)
        : openers_(openers_of(brackets)), vocabulary_(vocabulary), arguments_(arguments), state_(state),
          doubts_(doubts) {}

    /// The state is clear, and has its base style. After an error it is clear again.
    Result<void> parse(TextView markup) {
        if (markup.size() > limits::text_units) return too_long();
        begin(markup);
        for (std::size_t at = next_sign(0); at < source_.size() && is_within_limits(); at = next_sign(at))
            at += read_sign(at);
        consume(source_.size(), 0);
        while (!state_.open.empty()) close_unclosed(state_.open.size() - 1);
        if (is_within_limits()) return {};
        const bool has_too_many = greater(state_.out.spans.size(), state_.ranges.size()) > limits::spans;
        state_.clear();
        if (!has_too_many) return too_long();
        return Error(Errc::limit_exceeded, "the markup makes more than %zu spans or tagged ranges", limits::spans);
    }

private:
    using Doubt = MarkupDoubt::Kind;
    static constexpr std::size_t nowhere = ~std::size_t{0};

    /// What a tag's name stands for.
    struct Meaning {
        TagAction action = TagAction::defined;
        const Definition* definition = nullptr;
        char32_t character = 0;

        [[nodiscard]] bool is_known() const { return action != TagAction::defined || definition; }
    };

    // The source.

    void begin(TextView markup) {
        state_.offsets.reset(markup);
        unit_bytes_ = markup.unit_bytes();
        source_ = {static_cast<const char*>(markup.data()), markup.size()};
        if (unit_bytes_ == 1) return;
        state_.converted.clear();
        append_as_utf8(state_.converted, markup);
        source_ = {state_.converted.data(), state_.converted.size()};
    }

    static unsigned openers_of(Brackets brackets) {
        return (brackets != Brackets::square ? unsigned{ByteRoles::angle_bracket} : 0U) |
               (brackets != Brackets::angle ? unsigned{ByteRoles::square_bracket} : 0U);
    }

    [[nodiscard]] bool opens_tag(char byte) const { return byte_roles.has(byte, openers_); }

    [[nodiscard]] std::size_t next_sign(std::size_t at) const {
        return byte_roles.find(source_, at, openers_ | ByteRoles::brace);
    }

    /// Returns how many bytes it has dealt with, as the other functions named `read` do.
    std::size_t read_sign(std::size_t at) {
        if (!opens_tag(source_[at])) return read_brace(at);
        const std::size_t size = read_usual_closing_tag(at);
        return size != 0 ? size : read_tag(at);
    }

    /// From bytes of the source to the markup's own units. `at` never decreases.
    MarkupPlace place_of(std::size_t at, std::size_t size) {
        if (unit_bytes_ == 1) return {at, at + size};
        counted_units_ += units_in(source_.substr(counted_bytes_, at - counted_bytes_), unit_bytes_);
        counted_bytes_ = at;
        return {counted_units_, counted_units_ + units_in(source_.substr(at, size), unit_bytes_)};
    }

    /// Copies the plain text before `at`, and makes the `size` bytes there the current place.
    void consume(std::size_t at, std::size_t size) {
        const std::size_t markup_begin = place_.end;
        place_ = place_of(at, size);
        if (at != copied_ && !is_skipping_) {
            const std::size_t text_begin = written();
            state_.out.bytes.append(source_.substr(copied_, at - copied_));
            state_.style_from(text_begin);
            state_.offsets.add({markup_begin, place_.begin, text_begin, written(), true});
        }
        copied_ = at + size;
    }

    void doubt(Doubt kind, MarkupPlace place) {
        if (doubts_) doubts_->push_back({kind, place.begin, place.end});
    }

    /// Reports what looks like markup but stays text, and returns how far to go on.
    std::size_t leave_as_text(Doubt kind, std::size_t at, std::size_t size) {
        if (doubts_) doubt(kind, place_of(at, size));
        return 1;
    }

    // The output.

    [[nodiscard]] std::size_t written() const { return state_.out.bytes.size(); }

    [[nodiscard]] bool is_within_limits() const {
        return written() <= limits::text_units && value_bytes_ <= limits::text_units &&
               state_.out.spans.size() <= limits::spans && state_.ranges.size() <= limits::spans;
    }

    GLYPHCACHE_COLD static Error too_long() {
        return {Errc::limit_exceeded, "the markup, with its arguments, is longer than the limit of %zu code units",
                limits::text_units};
    }

    /// Finishes what was written from `text_begin` on in place of the current tag or argument.
    void finish_insertion(std::size_t text_begin) {
        if (is_skipping_) state_.out.bytes.truncate(text_begin);
        if (written() == text_begin) return;
        state_.style_from(text_begin);
        state_.offsets.add({place_.begin, place_.end, text_begin, written(), false});
    }

    void insert(char32_t character) {
        const std::size_t text_begin = written();
        append_codepoint(state_.out.bytes, character);
        finish_insertion(text_begin);
    }

    // Arguments.

    std::size_t read_brace(std::size_t at) {
        if (at + 1 < source_.size() && source_[at + 1] == source_[at]) {
            consume(at, 2);
            insert(static_cast<char32_t>(source_[at]));
            return 2;
        }
        const Placeholder placeholder(source_.substr(at));
        if (placeholder.size == 0) return 1;
        const MarkupArgument* argument = placeholder.among(arguments_);
        if (!argument) return leave_as_text(Doubt::unknown_argument, at, placeholder.size);
        consume(at, placeholder.size);
        const std::size_t text_begin = written();
        append_isolated(state_.out.bytes, argument->text);
        finish_insertion(text_begin);
        return placeholder.size;
    }

    /// A tag's value with its arguments put in. It lasts until the next call.
    std::string_view filled(std::string_view value, MarkupPlace place, bool is_shown = false) {
        if (value.find('{') == std::string_view::npos) return value;
        Vector<char>& out = state_.value;
        out.clear();
        while (!value.empty() && is_within_limits()) {
            const Placeholder placeholder(value);
            const MarkupArgument* argument = placeholder.size != 0 ? placeholder.among(arguments_) : nullptr;
            if (placeholder.size != 0 && !argument) doubt(Doubt::unknown_argument, place);
            if (argument)
                (is_shown ? append_isolated : append_as_utf8)(out, argument->text);
            else
                out.push_back(value[0]);
            if (argument) value_bytes_ += argument->text.size();
            const bool is_doubled = value.substr(0, 2) == "{{" || value.substr(0, 2) == "}}";
            value.remove_prefix(argument ? placeholder.size : is_doubled ? 2 : 1);
        }
        return {out.data(), out.size()};
    }

    // Tags.

    [[nodiscard]] GLYPHCACHE_INLINE Meaning meaning_of(const WrittenTag& tag) const {
        if (tag.is_bare_colour()) return {TagAction::colour};
        const Definition* own = find_definition(vocabulary_, tag.name);
        if (own && own->is_tag() && !same_name(tag.name, "link")) return {TagAction::defined, own};
        const BuiltInTag* known = find_built_in_tag(tag.name);
        return known ? Meaning{known->action, nullptr, known->character} : Meaning();
    }

    std::size_t read_tag(std::size_t at) {
        WrittenTag tag(source_.substr(at));
        const Meaning meaning = meaning_of(tag);
        if (!meaning.is_known()) return read_unknown_tag(tag, at);
        if (!tag.read_rest(meaning.action == TagAction::link))
            return tag.hugs_name() ? leave_as_text(Doubt::malformed_tag, at, tag.head_size()) : 1;
        if (tag.closes) {
            read_closing_tag(tag, meaning, at);
            return tag.size;
        }
        if (std::string_view rest = tag.attributes; tag.value.empty() && !meaning.definition) {
            if (const TagAttribute first = take_attribute(rest); names_value(first)) {
                tag.value = first.value;
                tag.attributes = rest;
            }
        }
        if (lacks_value(tag, meaning.action) || (tag.size <= 4 && names_button(tag, meaning, at)))
            return leave_as_text(Doubt::malformed_tag, at, tag.size);
        switch (meaning.action) {
        case TagAction::no_parsing: return read_unparsed(tag, at);
        case TagAction::icon_by_content: return read_icon_by_content(tag, at);
        case TagAction::icon:
        case TagAction::codepoint: return read_icon(tag, meaning.action, at);
        default: break;
        }
        consume(at, tag.size);
        if (meaning.character == ']' && source_[at] == '<' && is_in_ruby())
            close_parts_of_ruby(); // HTML's <rb> begins a base
        else if (meaning.action == TagAction::character)
            insert(meaning.character);
        else
            open_tag(tag, meaning);
        return tag.size;
    }

    /// Then it is more likely a word in brackets, as in "press [A]" or "issue <#12>".
    static bool lacks_value(const WrittenTag& tag, TagAction action) {
        std::string_view digits = tag.value;
        Colour colour;
        if (tag.name.empty()) return !take_colour(digits, colour) || !digits.empty();
        if (!tag.value.empty() || (action == TagAction::font && !tag.attributes.empty())) return false;
        return needs_value(action) || (action == TagAction::link && tag.name.size() == 1);
    }

    /// As in "press [B] or [LT]": it is in capitals, no word is joined to it, and it is not closed.
    [[nodiscard]] bool names_button(const WrittenTag& tag, const Meaning& meaning, std::size_t at) const {
        if (meaning.definition || !is_button_label(source_.substr(at, tag.size))) return false;
        if (tag.name.size() == 2) return meaning.action != TagAction::reading || !is_in_ruby();
        at += tag.size;
        if (at < source_.size() && byte_roles.has(source_[at], ByteRoles::in_name)) return false;
        // It stops at the next tag of its kind, which keeps the time linear.
        for (at = next_sign(at); at < source_.size(); at = next_sign(at + 1)) {
            if (!opens_tag(source_[at])) continue;
            WrittenTag later(source_.substr(at));
            const bool is_same = same_name(later.name, tag.name) || (later.closes && later.name.empty());
            if (is_same && later.read_rest()) return !later.closes;
        }
        return true;
    }

    std::size_t read_unknown_tag(WrittenTag& tag, std::size_t at) {
        const bool closes_innermost = tag.closes && tag.name.empty() && !state_.open.empty();
        if (closes_innermost && tag.read_rest() && tag.value.empty()) {
            consume(at, tag.size);
            close_tag(state_.open.size() - 1);
            return tag.size;
        }
        const bool looks_like_tag = doubts_ && begins_with_letter(tag.name) && tag.read_rest();
        return looks_like_tag ? leave_as_text(Doubt::unknown_tag, at, tag.size) : 1;
    }

    /// The size of the closing tag for `action` at `at`, or 0.
    [[nodiscard]] std::size_t closing_tag_at(std::size_t at, TagAction action) const {
        if (at >= source_.size() || !opens_tag(source_[at])) return 0;
        WrittenTag tag(source_.substr(at));
        return tag.closes && meaning_of(tag).action == action && tag.read_rest() ? tag.size : 0;
    }

    std::size_t read_unparsed(const WrittenTag& tag, std::size_t at) {
        consume(at, tag.size);
        if (tag.stands_alone) return tag.size;
        for (std::size_t end = next_sign(copied_); end < source_.size(); end = next_sign(end + 1)) {
            if (const std::size_t size = closing_tag_at(end, TagAction::no_parsing)) {
                consume(end, size);
                return copied_ - at;
            }
        }
        doubt(Doubt::unclosed, place_);
        return source_.size() - at;
    }

    /// Godot's `[img]name[/img]`.
    std::size_t read_icon_by_content(WrittenTag& tag, std::size_t at) {
        const std::size_t begin = at + tag.size;
        std::size_t end = begin;
        while (end < source_.size() && !opens_tag(source_[end])) ++end;
        const std::size_t closing_size = closing_tag_at(end, TagAction::icon_by_content);
        if (closing_size == 0) return leave_as_text(Doubt::malformed_tag, at, tag.size);
        tag.value = trimmed(source_.substr(begin, end - begin));
        tag.attributes = {};
        tag.size = end + closing_size - at;
        return read_icon(tag, TagAction::icon, at);
    }

    /// One that is not known stays text, so that the player can still guess what is meant.
    std::size_t read_icon(const WrittenTag& tag, TagAction action, std::size_t at) {
        const MarkupPlace place = place_of(at, tag.size);
        const std::string_view name = filled(tag.value, place);
        const Definition* definition = action == TagAction::icon ? find_definition(vocabulary_, name) : nullptr;
        char32_t character = definition ? definition->icon : 0;
        const bool may_be_number = action == TagAction::codepoint || same_name(name.substr(0, 2), "u+");
        const bool is_found = character != 0 || (may_be_number && read_codepoint(name, character));
        if (!is_found || !tag.attributes.empty()) doubt(Doubt::bad_value, place);
        if (!is_found) return tag.size;
        consume(at, tag.size);
        insert(character);
        return tag.size;
    }

    // Nesting.

    /// The depth of the innermost open tag of a kind, or `nowhere`.
    [[nodiscard]] std::size_t depth_of(TagAction action, const Definition* definition = nullptr) const {
        for (std::size_t depth = state_.open.size(); depth-- > 0;) {
            const OpenTag& tag = state_.open[depth];
            if (tag.effect.action() == action && tag.definition == definition) return depth;
        }
        return nowhere;
    }

    /// Closes what cannot hold the new tag. False if there is no place for it.
    bool make_way_for(const Meaning& meaning) {
        const TagAction action = meaning.action;
        const bool is_part_of_ruby = action == TagAction::reading || action == TagAction::reading_bracket;
        if (is_part_of_ruby && !is_in_ruby()) {
            doubt(Doubt::unopened, place_);
            return false;
        }
        if (is_part_of_ruby) close_parts_of_ruby();
        if (action == TagAction::link || action == TagAction::ruby) {
            if (const std::size_t depth = depth_of(action); depth != nowhere) close_unclosed(depth);
        }
        if (state_.open.size() < limits::markup_nesting) return true;
        doubt(Doubt::too_deep, place_);
        const std::size_t depth = depth_of(action, meaning.definition);
        if (depth != nowhere) close_tag(depth);
        return depth != nowhere;
    }

    void open_tag(const WrittenTag& tag, const Meaning& meaning) {
        const Definition* own = meaning.definition;
        if (own && own->range == Definition::Range::empty)
            return state_.ranges.close(open_range(own->name(), tag.value, tag.attributes), written());
        const bool has_way = only_changes_style(meaning.action) && state_.open.size() < limits::markup_nesting;
        if (!has_way && !make_way_for(meaning)) return;
        if (meaning.action == TagAction::no_breaks && follows_unbroken_stretch()) insert(0x200B);

        const Definition* style = meaning.action == TagAction::link ? find_definition(vocabulary_, "link") : own;
        OpenTag opened{TagEffect(meaning.action, style ? style->style.get() : nullptr), own, TaggedRanges::none, place_,
                       tag.name};
        if (meaning.action == TagAction::link) {
            opened.range = open_range("link", tag.value.empty() ? text_ahead() : tag.value, tag.attributes);
        } else if (own && own->range == Definition::Range::enclosed) {
            opened.range = open_range(own->name(), tag.value, tag.attributes);
        } else if (meaning.action == TagAction::ruby) {
            ruby_ = {tag.value, state_.out.spans.size()};
        } else if (!read_effect(tag, opened.effect)) {
            doubt(Doubt::bad_value, place_);
        }
        is_skipping_ |= meaning.action == TagAction::reading_bracket;
        Inherited& inside = state_.push(opened);
        opened.effect.apply(inside, state_.base());
        if (tag.stands_alone) close_tag(state_.open.size() - 1);
    }

    /// Two that touch would be one span. A zero width space lets a line break between them, as their writer meant.
    [[nodiscard]] bool follows_unbroken_stretch() const {
        const auto is_unbroken = [](const Style& style) { return values_of(style).flow.breaks == Breaks::none; };
        const Vector<Span>& spans = state_.out.spans;
        return !spans.empty() && spans.back().end == written() && is_unbroken(spans.back().style) &&
               !is_unbroken(state_.styles.back().style);
    }

    bool read_effect(const WrittenTag& tag, TagEffect& effect) {
        bool is_good =
            tag.value.empty() || effect.read_value(tag.is_plain ? tag.value : filled(tag.value, place_), vocabulary_);
        for (std::string_view rest = tag.attributes; !rest.empty();)
            is_good &= effect.read_attribute(take_attribute(rest));
        return is_good;
    }

    std::size_t open_range(std::string_view name, std::string_view value, std::string_view attributes) {
        return state_.ranges.open(written(), name, filled(value, place_), attributes);
    }

    /// Up to the next known tag: the target of `[url]address[/url]`.
    [[nodiscard]] std::string_view text_ahead() const {
        std::size_t end = next_sign(copied_);
        for (; end < source_.size(); end = next_sign(end + 1)) {
            if (!opens_tag(source_[end])) continue;
            WrittenTag tag(source_.substr(end));
            if ((meaning_of(tag).is_known() || (tag.closes && tag.name.empty())) && tag.read_rest()) break;
        }
        return trimmed(source_.substr(copied_, end - copied_));
    }

    /// A short cut for one that repeats the innermost tag's name, and holds nothing else. Gives its size, or 0.
    std::size_t read_usual_closing_tag(std::size_t at) {
        if (state_.open.empty()) return 0;
        const std::string_view name = state_.open.back().name;
        const std::size_t size = name.size() + 3;
        if (source_.size() - at < size || source_[at + 1] != '/') return 0;
        if (source_[at + size - 1] != BracketPair::of(source_[at]).closing) return 0;
        if (!same_name(name, {source_.data() + at + 2, name.size()})) return 0;
        consume(at, size);
        close_tag(state_.open.size() - 1);
        return size;
    }

    void read_closing_tag(const WrittenTag& tag, const Meaning& meaning, std::size_t at) {
        const bool follows_break = at == copied_ && written() != 0 && state_.out.bytes.back() == '\n';
        consume(at, tag.size);
        // As in HTML, </br> alone is taken for <br>.
        if (meaning.character == '\n' && !follows_break) insert('\n');
        const bool is_event = meaning.definition && meaning.definition->range == Definition::Range::empty;
        if (is_event || meaning.action == TagAction::character || meaning.action == TagAction::icon) return;
        if (meaning.action == TagAction::ruby) close_parts_of_ruby();
        std::size_t depth = depth_of(meaning.action, meaning.definition);
        if (depth == nowhere && meaning.definition) depth = depth_of_style(meaning.definition->style.get());
        if (depth == nowhere) return doubt(Doubt::unopened, place_);
        if (depth + 1 != state_.open.size()) doubt(Doubt::crossed, place_);
        close_tag(depth);
    }

    /// `</quest>` also closes `<style=quest>`.
    [[nodiscard]] std::size_t depth_of_style(const StyleChanger* changer) const {
        const std::size_t depth = depth_of(TagAction::named_style);
        return depth != nowhere && changer && state_.open[depth].effect.changer() == changer ? depth : nowhere;
    }

    void close_unclosed(std::size_t depth) {
        const TagAction action = state_.open[depth].effect.action();
        if (action != TagAction::reading) doubt(Doubt::unclosed, state_.open[depth].place);
        // What a ruby puts in as it closes must not map to the tag that comes after it.
        const MarkupPlace current = std::exchange(place_, {place_.begin, place_.begin});
        close_tag(depth);
        place_ = current;
    }

    void close_tag(std::size_t depth) {
        const TagAction action = state_.open[depth].effect.action();
        if (action == TagAction::reading_bracket) is_skipping_ = false;
        if (action == TagAction::ruby) finish_ruby(depth);
        state_.close(depth);
    }

    // Ruby.

    [[nodiscard]] bool is_in_ruby() const { return depth_of(TagAction::ruby) != nowhere; }

    /// As in HTML, `rt` and `rp` need no closing tags.
    void close_parts_of_ruby() {
        for (const TagAction part : {TagAction::reading, TagAction::reading_bracket}) {
            if (const std::size_t depth = depth_of(part); depth != nowhere) state_.close(depth);
        }
        is_skipping_ = false;
    }

    /// Adds the reading that was the tag's value. A base that is left with none is ordinary text.
    void finish_ruby(std::size_t depth) {
        close_parts_of_ruby();
        Vector<Span>& spans = state_.out.spans;
        const auto is_base = [&](std::size_t span) { return values_of(spans[span].style).flow.ruby == Ruby::base; };
        if (spans.size() > ruby_.first_span && is_base(spans.size() - 1)) {
            const std::size_t text_begin = written();
            state_.out.bytes.append(filled(ruby_.reading, state_.open[depth].place, true));
            Style style = state_.styles[depth + 1].style;
            make_reading(style);
            state_.out.style_from(text_begin, style);
            if (written() != text_begin) state_.offsets.add({place_.begin, place_.end, text_begin, written(), false});
        }
        for (std::size_t span = spans.size(); span > ruby_.first_span && is_base(span - 1); --span)
            spans[span - 1].style.ruby(Ruby::none);
    }

    unsigned openers_; // the roles of the brackets that make tags
    const Vocabulary* vocabulary_;
    View<const MarkupArgument> arguments_;
    StyledState& state_;
    Vector<MarkupDoubt>* doubts_;

    std::string_view source_; // the markup in UTF-8
    std::size_t unit_bytes_ = 1;
    std::size_t copied_ = 0; // bytes of the source that have been dealt with
    MarkupPlace place_;      // of the latest tag or argument
    std::size_t counted_bytes_ = 0;
    std::size_t counted_units_ = 0;
    std::size_t value_bytes_ = 0; // that arguments have put into values
    bool is_skipping_ = false;    // inside <rp>
    struct {
        std::string_view reading;
        std::size_t first_span = 0;
    } ruby_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

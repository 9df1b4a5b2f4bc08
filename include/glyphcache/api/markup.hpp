// Text with tags in it, such as <b> or [color=red], as translators write it.
#pragma once

#include "rich_text.hpp"

#include <initializer_list>

namespace glyphcache {
inline namespace v0 {

namespace limits {
/// Tags that are open at once. One more takes the place of the innermost of its kind, or is ignored if there is none.
inline constexpr std::size_t markup_nesting = 64;
} // namespace limits

/// The brackets that make tags: `<b>` as in Unity, `[b]` as in BBCode, or either.
enum class Brackets : std::uint8_t { both, angle, square };

/// The text that stands for `{name}`. It is never read as markup.
struct MarkupArgument {
    std::string_view name;
    TextView text;
};

/// Something in a text's markup that its writer may not have meant.
struct MarkupDoubt {
    enum class Kind : std::uint8_t {
        unknown_tag,      ///< it shows as text
        malformed_tag,    ///< a known name, but no closing bracket or no value; it shows as text
        bad_value,        ///< no such colour, number, font, style, icon or attribute
        unclosed,         ///< it lasts to the end of the text, or to the next link or ruby
        unopened,         ///< a closing tag with nothing to close, or a reading outside ruby
        crossed,          ///< it closes a tag while one inside that is open
        too_deep,         ///< past limits::markup_nesting
        unknown_argument, ///< it shows as text
    };

    Kind kind = Kind::unknown_tag;
    std::size_t begin = 0; ///< offsets in the markup, in its code units
    std::size_t end = 0;

    /// A few words for the writer, such as "this tag is never closed".
    [[nodiscard]] const char* message() const;
};

namespace detail {
class Vocabulary;

class StyleChanger {
public:
    virtual ~StyleChanger() = default;
    virtual void change(Style& style) const = 0;
};

template <class ChangeFn> class StyleChangerOf final : public StyleChanger {
public:
    explicit StyleChangerOf(ChangeFn fn) : fn_(std::move(fn)) {}
    void change(Style& style) const override { fn_(style); }

private:
    ChangeFn fn_;
};
} // namespace detail

/// The tags that a game's texts may use: the built-in ones, and those that it defines. Names ignore the case of A to
/// Z, a later definition replaces an earlier one, and yours come before the built-in ones. Threads may share a const
/// one.
class Markup {
public:
    explicit Markup(Brackets brackets = Brackets::both, const Allocator& allocator = {});
    /// `other` is left with no definitions.
    Markup(Markup&& other) noexcept;
    Markup& operator=(Markup&& other) noexcept;
    ~Markup();

    /// `<name>` and `<style=name>` then call `change(Style&)` on a copy of the style around them, perhaps more than
    /// once. The style named "link" is that of links. The name of a style or a tag begins with a letter, and goes on
    /// with letters, digits, `_` and `-`.
    template <class ChangeFn, class = std::enable_if_t<std::is_invocable_v<const ChangeFn&, Style&>>>
    Result<void> define_style(std::string_view name, ChangeFn change) {
        return add_style(name, make_owned<detail::StyleChangerOf<ChangeFn>>(allocator_, std::move(change)));
    }
    /// The same from built-in opening tags that change a style, such as "<b><color=gold>".
    Result<void> define_style(std::string_view name, std::string_view tags);

    /// `<name=value>` up to `</name>` then makes a TaggedRange. A style may have the same name.
    Result<void> define_tag(std::string_view name);
    /// The same for a tag that stands alone, such as `<pause=0.5>`. Its range is empty.
    Result<void> define_event(std::string_view name);

    /// For `<font=name>`.
    Result<void> define_font(std::string_view name, Font font);
    /// `<icon=name>` then stands for this character, which is usually an Icon's.
    Result<void> define_icon(std::string_view name, char32_t codepoint);

    /// Replaces what `out` holds, and reuses its memory. Draw it with `base`, from which the tags inherit. Any markup
    /// gives a text: it fails only past limits::text_units or limits::spans, and leaves `out` empty then. Neither
    /// `source` nor an argument may lie in `out`, as a link's value does.
    Result<void> parse(TextView source, const Style& base, StyledText& out,
                       View<const MarkupArgument> arguments = {}) const;
    Result<void> parse(TextView source, const Style& base, StyledText& out,
                       std::initializer_list<MarkupArgument> arguments) const {
        return parse(source, base, out, View<const MarkupArgument>(arguments.begin(), arguments.size()));
    }

    /// Calls `found(const MarkupDoubt&)` for each doubt in the order of their offsets, and returns how many there are.
    template <class FoundFn>
    Result<std::size_t> list_doubts(TextView source, View<const MarkupArgument> arguments, FoundFn&& found) const {
        return find_doubts(source, arguments, [&](const MarkupDoubt& doubt) { found(doubt); });
    }

    /// Appends markup that parses to just `text`, in UTF-8, by `out.append(const char*, size)` as for a std::string.
    template <class String> void escape(TextView text, String& out) const {
        write_escaped(text, [&](std::string_view piece) { out.append(piece.data(), piece.size()); });
    }

private:
    detail::Vocabulary& vocabulary();
    Result<void> add_style(std::string_view name, Owned<detail::StyleChanger> changer);
    Result<std::size_t> find_doubts(TextView source, View<const MarkupArgument> arguments,
                                    detail::Callback<void(const MarkupDoubt&)> found) const;
    void write_escaped(TextView text, detail::Callback<void(std::string_view)> write) const;

    Allocator allocator_;
    Brackets brackets_;
    Owned<detail::Vocabulary> vocabulary_; // made by the first definition
};

} // namespace v0
} // namespace glyphcache

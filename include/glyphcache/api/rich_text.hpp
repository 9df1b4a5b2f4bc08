// A text in several styles.
#pragma once

#include "detail/callback.hpp"
#include "style.hpp"
#include "text_view.hpp"

namespace glyphcache {
inline namespace v0 {

class TextLayout;

namespace detail {
struct StyledState;
} // namespace detail

/// A style for the code units from `begin` up to `end`. It takes effect at whole grapheme clusters.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    Style style;
};

/// A borrowed text, with or without spans. Any string converts to one. Spans must be in order and not overlap.
class RichText {
public:
    template <class String, class = std::enable_if_t<std::is_convertible_v<const String&, TextView>>>
    RichText(const String& string) : text(string) {}
    RichText(TextView string, View<const Span> its_spans) : text(string), spans(its_spans) {}

    TextView text;
    View<const Span> spans;
};

/// The part of a StyledText that lies in a link, or in a tag of your own. Its strings last until the text changes.
struct TaggedRange {
    std::string_view name;       ///< as you defined it, or "link"
    std::string_view value;      ///< after the equals sign, without quotes
    std::string_view attributes; ///< what follows the value, as it was written
    std::size_t begin = 0;       ///< offsets in the plain text
    std::size_t end = 0;

    /// False if none was found.
    explicit operator bool() const { return !name.empty(); }

    /// Empty if it has none of that name.
    [[nodiscard]] std::string_view attribute(std::string_view key) const;
    /// The number with which its value, or an attribute's, begins.
    [[nodiscard]] float number(float otherwise) const;
    [[nodiscard]] float number(std::string_view key, float otherwise) const;
};

/// Builds a text with spans, piece by piece or by Markup::parse, so that nobody counts offsets. It owns its text, in
/// UTF-8, and converts to a RichText that lasts until the next change.
class StyledText {
public:
    explicit StyledText(const Allocator& allocator = {});
    /// `base` is the style that the whole text will be drawn with. What is pushed inherits from it.
    explicit StyledText(const Style& base, const Allocator& allocator = {});
    /// `other` is left as a new one is.
    StyledText(StyledText&& other) noexcept;
    StyledText& operator=(StyledText&& other) noexcept;
    ~StyledText();

    /// In the style that has been pushed, or else in the one that the whole text is drawn with.
    StyledText& add(TextView piece);
    /// In a style of its own, which inherits nothing.
    StyledText& add(TextView piece, const Style& style);
    /// For text that a player wrote. It is put between U+2068 and U+2069, so that its direction stays inside it.
    StyledText& add_isolated(TextView piece);
    /// With `reading` over it, at half its size. The reading must not lie in this text.
    StyledText& add_ruby(TextView piece, TextView reading);

    /// Calls `change(Style&)` on a copy of the current style, and uses that until the matching pop().
    template <class ChangeFn> StyledText& push(ChangeFn&& change) {
        return push_change([&](Style& style) { change(style); });
    }
    /// Begins a TaggedRange, which the matching pop() ends. One named "link" is a link. The strings are copied, and
    /// must not be those of one of this text's ranges.
    StyledText& push_tag(std::string_view name, std::string_view value = {}, std::string_view attributes = {});
    /// It does nothing if nothing is pushed.
    StyledText& pop();

    /// Both keep its memory. The first keeps its base style too.
    void clear();
    void clear(const Style& base);

    operator RichText() const;
    /// The plain text.
    [[nodiscard]] std::string_view text() const;

    /// Links and tags of your own, in the order in which they begin.
    [[nodiscard]] std::size_t tag_count() const;
    [[nodiscard]] TaggedRange tag(std::size_t index) const;
    /// The innermost of this name around an offset, such as a Letter's.
    [[nodiscard]] TaggedRange tag_at(std::size_t offset, std::string_view name) const;
    /// The link under a point, which counts from the origin of this text's layout. TextLayout::for_each_rectangle
    /// gives a link's rectangles.
    [[nodiscard]] TaggedRange link_at(const TextLayout& layout, Point point) const;

    /// Between offsets in the plain text and in the markup that it was parsed from, which counts its own code units.
    /// What a tag or an argument put in maps to the start of that, and a place in a tag to the text after it.
    [[nodiscard]] std::size_t markup_offset(std::size_t in_text) const;
    [[nodiscard]] std::size_t text_offset(std::size_t in_markup) const;

private:
    friend class Markup;
    detail::StyledState& state();
    StyledText& push_change(detail::Callback<void(Style&)> change);

    Allocator allocator_;
    Owned<detail::StyledState> state_; // made on first use
};

} // namespace v0
} // namespace glyphcache

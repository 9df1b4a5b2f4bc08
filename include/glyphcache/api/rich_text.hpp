// A text in several styles.
#pragma once

#include "style.hpp"
#include "text_view.hpp"

namespace glyphcache {
inline namespace v0 {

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

/// Builds a text with spans piece by piece, so that nobody counts offsets. It owns its text, in UTF-8, and converts
/// to a RichText that lasts until the next change.
class StyledText {
public:
    explicit StyledText(const Allocator& allocator = {}) : bytes_(allocator), spans_(allocator) {}

    /// In the style that the whole text is drawn with.
    StyledText& add(TextView piece);
    /// In a style of its own, which is usually a changed copy of the whole text's.
    StyledText& add(TextView piece, const Style& style);

    void clear() {
        bytes_.clear();
        spans_.clear();
    }

    operator RichText() const { return {TextView(bytes_.data(), bytes_.size()), spans_}; }

private:
    detail::Vector<char> bytes_;
    detail::Vector<Span> spans_;
};

} // namespace v0
} // namespace glyphcache

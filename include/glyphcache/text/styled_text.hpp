// Builds a text with spans piece by piece, so that nobody counts offsets.
#pragma once

#include "style.hpp"

namespace glyphcache {
inline namespace v0 {

/// Owns its text, in UTF-8, and converts to a RichText that lasts until the next change.
class StyledText {
public:
    explicit StyledText(const Allocator& allocator = {}) : bytes_(allocator), spans_(allocator) {}

    /// In the style that the whole text is drawn with.
    StyledText& add(TextView piece) {
        char encoded[4];
        for (std::size_t at = 0; at < piece.size();)
            bytes_.append({encoded, detail::encode_utf8(piece.next(at), encoded)});
        return *this;
    }

    /// In a style of its own, which is usually a changed copy of the whole text's.
    StyledText& add(TextView piece, const Style& style) {
        const std::size_t begin = bytes_.size();
        add(piece);
        spans_.push_back({begin, bytes_.size(), style});
        return *this;
    }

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

// Appends pieces to a text in UTF-8, and gives them their spans.
#pragma once

#include "../api/rich_text.hpp"
#include "words.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline void append_codepoint(Vector<char>& bytes, char32_t codepoint) {
    bytes.reserve(bytes.size() + 4);
    bytes.set_size(bytes.size() + encode_utf8(codepoint, bytes.end()));
}

/// An ill-formed piece becomes U+FFFD.
inline void append_as_utf8(Vector<char>& bytes, TextView text) {
    for (std::size_t at = 0; at < text.size();) append_codepoint(bytes, text.next(at));
}

/// Puts a text in a first-strong isolate (UAX #9), from which nothing in it can break out. Its own isolates are
/// balanced. Its embeddings and overrides are left out, and it is isolated anew after each line end.
inline void append_isolated(Vector<char>& bytes, TextView text) {
    constexpr char32_t first_strong_isolate = 0x2068;
    constexpr char32_t pop_isolate = 0x2069;
    constexpr std::size_t deepest = 16; // well within the 125 levels of the algorithm
    std::size_t depth = 0;
    const auto pop_all = [&] {
        for (; depth > 0; --depth) append_codepoint(bytes, pop_isolate);
    };
    for (std::size_t at = 0; at < text.size();) {
        const char32_t c = text.next(at);
        const bool pushes = c >= 0x2066 && c <= first_strong_isolate;
        if ((c >= 0x202A && c <= 0x202E) || (c == pop_isolate && depth <= 1) || (pushes && depth == deepest)) continue;
        if ((c >= '\n' && c <= '\r') || (c >= 0x1C && c <= 0x1E) || c == 0x85 || c == 0x2028 || c == 0x2029) {
            pop_all();
        } else if (depth == 0) {
            append_codepoint(bytes, first_strong_isolate);
            depth = 1;
        }
        if (pushes) ++depth;
        if (c == pop_isolate) --depth;
        append_codepoint(bytes, c);
    }
    pop_all();
}

/// GCC copies over 256 bytes with a string instruction, which takes longer to start than the halves take to move.
GLYPHCACHE_INLINE void copy_style(Style& to, const Style& from) {
    static_assert(std::is_trivially_copyable_v<Style>);
    constexpr std::size_t half = sizeof(Style) / 32 * 16;
    std::memcpy(static_cast<void*>(&to), &from, half);
    std::memcpy(reinterpret_cast<char*>(&to) + half, reinterpret_cast<const char*>(&from) + half, sizeof(Style) - half);
}

/// The colour is what differs most often, and needs no call to compare.
inline bool same_style(const Style& a, const Style& b) { return a.colour() == b.colour() && a == b; }

struct SpanWriter {
    explicit SpanWriter(const Allocator& allocator) : bytes(allocator), spans(allocator) {}

    /// Gives a style to the bytes from `begin` on. They join the span before them if that has the same.
    void style_from(std::size_t begin, const Style& style) {
        if (begin == bytes.size()) return;
        if (!spans.empty() && spans.back().end == begin && same_style(spans.back().style, style)) {
            spans.back().end = bytes.size();
        } else {
            spans.resize_unwritten(spans.size() + 1);
            Span& added = spans.back();
            added.begin = begin;
            added.end = bytes.size();
            copy_style(added.style, style);
        }
    }

    Vector<char> bytes;
    Vector<Span> spans;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

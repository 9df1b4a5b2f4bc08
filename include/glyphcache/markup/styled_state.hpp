// What a StyledText owns: its text and spans, and the tags that are open at its end.
#pragma once

#include "offset_map.hpp"
#include "span_writer.hpp"
#include "tag_effect.hpp"
#include "tagged_ranges.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Offsets in the markup, in its own code units.
struct MarkupPlace {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// A tag that has not been closed yet, or a push.
struct OpenTag {
    TagEffect effect;
    const Definition* definition = nullptr; ///< if it is the game's
    std::size_t range = TaggedRanges::none;
    MarkupPlace place = {};
    std::string_view name = {}; ///< as it is written
};

inline bool lies_in(const Vector<char>& bytes, TextView text) {
    const auto address = [](const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
    return !text.empty() && address(text.data()) - address(bytes.data()) < bytes.capacity();
}

struct StyledState {
    explicit StyledState(const Allocator& allocator)
        : out(allocator), ranges(allocator), offsets(allocator), open(allocator), styles(allocator),
          converted(allocator), value(allocator) {
        styles.push_back({});
    }

    [[nodiscard]] std::string_view text() const { return {out.bytes.data(), out.bytes.size()}; }
    [[nodiscard]] const Style& base() const { return styles[0].style; }

    /// Whether a text lies in memory that a change to this one may write over or free.
    [[nodiscard]] bool holds(TextView other) const {
        return lies_in(out.bytes, other) || lies_in(ranges.strings(), other);
    }

    /// The text itself, or a copy if it is part of this one. That lasts until the next call.
    TextView apart(TextView piece) {
        if (!lies_in(out.bytes, piece)) return piece;
        converted.assign({static_cast<const char*>(piece.data()), piece.size()});
        return {converted.data(), converted.size()};
    }

    void clear() {
        out.bytes.clear();
        out.spans.clear();
        ranges.clear();
        offsets.reset();
        open.clear();
        styles.truncate(1);
    }

    /// Gives the innermost style to the bytes from `begin` on. Those in the base style need no span.
    void style_from(std::size_t begin) {
        if (!open.empty() && !same_style(styles.back().style, base())) out.style_from(begin, styles.back().style);
    }

    /// Returns the style inside it, which is still the one around it.
    Inherited& push(const OpenTag& tag) {
        open.push_back(tag);
        styles.resize_unwritten(styles.size() + 1);
        const Inherited& around = styles[styles.size() - 2];
        Inherited& inside = styles.back();
        copy_style(inside.style, around.style);
        inside.shrinking = around.shrinking;
        return inside;
    }

    void pop() {
        if (open.back().range != TaggedRanges::none) ranges.close(open.back().range, out.bytes.size());
        open.pop_back();
        styles.pop_back();
    }

    /// Closes any of the open tags. Those inside it stay open, and inherit anew.
    void close(std::size_t depth) {
        for (; depth + 1 < open.size(); ++depth) {
            std::swap(open[depth], open[depth + 1]);
            styles[depth + 1] = styles[depth];
            open[depth].effect.apply(styles[depth + 1], base());
        }
        pop();
    }

    SpanWriter out;
    TaggedRanges ranges;
    OffsetMap offsets;
    Vector<OpenTag> open;
    Vector<Inherited> styles; ///< the base, and then the one inside each open tag

    // Working memory.
    Vector<char> converted; ///< markup that came in UTF-16 or UTF-32, or a piece of the text itself
    Vector<char> value;     ///< a tag's, with its arguments put in
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

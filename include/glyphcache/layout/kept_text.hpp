// A copy of a text and its spans, which can be changed in place.
#pragma once

#include "../api/rich_text.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// `begin` and `end` are inside the text.
inline TextView slice_of(TextView text, std::size_t begin, std::size_t end) {
    if (text.unit_bytes() == 2) return {static_cast<const char16_t*>(text.data()) + begin, end - begin};
    if (text.unit_bytes() == 4) return {static_cast<const char32_t*>(text.data()) + begin, end - begin};
    return {static_cast<const char*>(text.data()) + begin, end - begin};
}

/// How many elements at the start pass a test, which none passes after one that fails.
template <class T, class TestFn> std::size_t count_leading(View<const T> elements, TestFn passes) {
    std::size_t count = 0;
    for (std::size_t end = elements.size(); count < end;) {
        const std::size_t middle = count + (end - count) / 2;
        if (passes(elements[middle]))
            count = middle + 1;
        else
            end = middle;
    }
    return count;
}

class KeptText {
public:
    explicit KeptText(const Allocator& allocator) : units_(allocator), spans_(allocator) {}

    [[nodiscard]] std::size_t size() const { return units_.size() / unit_bytes_; }

    [[nodiscard]] RichText rich() const {
        if (unit_bytes_ == 2) return {TextView(reinterpret_cast<const char16_t*>(units_.data()), size()), spans_};
        if (unit_bytes_ == 4) return {TextView(reinterpret_cast<const char32_t*>(units_.data()), size()), spans_};
        return {TextView(units_.data(), size()), spans_};
    }

    [[nodiscard]] bool equals(const RichText& rich) const {
        bool same = rich.text.unit_bytes() == unit_bytes_ && rich.text.size() * unit_bytes_ == units_.size() &&
                    rich.spans.size() == spans_.size();
        for (std::size_t i = 0; same && i < spans_.size(); ++i)
            same = spans_[i].begin == rich.spans[i].begin && spans_[i].end == rich.spans[i].end &&
                   spans_[i].style == rich.spans[i].style;
        return same && (units_.empty() || std::memcmp(units_.data(), rich.text.data(), units_.size()) == 0);
    }

    /// `rich` may be part of this text.
    void assign(const RichText& rich) {
        unit_bytes_ = rich.text.unit_bytes();
        units_.resize_unwritten(rich.text.size() * unit_bytes_);
        if (!units_.empty()) std::memmove(units_.data(), rich.text.data(), units_.size());
        spans_.assign(rich.spans);
    }

    void clear() {
        units_.clear();
        spans_.clear();
    }

    /// Adds another text's units from `begin` up to `end`, and its spans cut to those. With `continues_span`, the first
    /// of them is the rest of our last.
    void append(const RichText& other, std::size_t begin, std::size_t end, bool continues_span) {
        const std::size_t shift = size() - begin;
        unit_bytes_ = other.text.unit_bytes();
        units_.append(bytes_of(slice_of(other.text, begin, end)));
        for (const Span& span : other.spans) {
            if (!std::exchange(continues_span, false))
                spans_.push_back(span).begin = greater(span.begin, begin) + shift;
            spans_.back().end = lesser(span.end, end) + shift;
        }
    }

    /// As Text::replace describes. The piece is no part of this text, and has its encoding unless either is empty.
    void replace(std::size_t begin, std::size_t end, const RichText& piece) {
        if (units_.empty() && !piece.text.empty()) unit_bytes_ = piece.text.unit_bytes();
        splice(units_, begin * unit_bytes_, end * unit_bytes_, bytes_of(piece.text));

        const std::size_t growth = piece.text.size() - (end - begin);
        std::size_t first = count_leading<Span>(spans_, [&](const Span& span) { return span.end <= begin; });
        std::size_t last =
            greater(first, count_leading<Span>(spans_, [&](const Span& span) { return span.begin < end; }));
        if (first != last && spans_[first].begin < begin) {
            if (spans_[first].end > end && piece.spans.empty()) {
                spans_[first++].end += growth;
            } else {
                const Span whole = spans_[first];
                spans_[first++].end = begin;
                if (whole.end > end) splice<Span>(spans_, first, last++, {&whole, 1});
            }
        }
        if (first != last && spans_[last - 1].end > end) spans_[--last].begin = end;
        splice(spans_, first, last, piece.spans);
        for (std::size_t index = first; index < spans_.size(); ++index) {
            const std::size_t shift = index < first + piece.spans.size() ? begin : growth;
            spans_[index].begin += shift;
            spans_[index].end += shift;
        }
    }

    [[nodiscard]] std::size_t memory() const { return units_.memory() + spans_.memory(); }

private:
    static View<const char> bytes_of(TextView text) {
        return {static_cast<const char*>(text.data()), text.size() * text.unit_bytes()};
    }

    template <class T> static void splice(Vector<T>& all, std::size_t begin, std::size_t end, View<const T> added) {
        const std::size_t later = all.size() - end;
        all.reserve(begin + added.size() + later);
        if (later != 0) std::memmove(all.data() + begin + added.size(), all.data() + end, later * sizeof(T));
        if (!added.empty()) std::memcpy(all.data() + begin, added.data(), added.size() * sizeof(T));
        all.set_size(begin + added.size() + later);
    }

    Vector<char> units_;
    Vector<Span> spans_;
    std::size_t unit_bytes_ = 1;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

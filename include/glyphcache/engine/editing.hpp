// Changing a part of a Text, reading a part of it, and finding words.
#pragma once

#include "../core/word_breaks.hpp"
#include "../layout/patchwork.hpp"
#include "text_state.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

// The three searches for words take a text in parts. No word reaches from one part into the next.

inline TextRange word_in(const TextPart& part, std::size_t offset) {
    const TextView text = part.text;
    const auto is_line_end = [&](std::size_t at) { return at == text.size() || ends_line(text.next(at)); };
    std::size_t at = lesser(offset - part.begin, text.size());
    if (at < text.size()) at = character_start(text, at);
    if (at != 0 && is_line_end(at) && !is_line_end(character_start(text, at - 1))) at = character_start(text, at - 1);
    if (at == text.size()) return {part.end(), part.end()};
    const WordBreaker words(text);
    return {part.begin + (words.is_boundary(at) ? at : words.boundary_before(at)),
            part.begin + words.boundary_after(at)};
}

inline std::size_t word_end_after(Callback<TextPart(std::size_t)> part_with, std::size_t size, std::size_t offset) {
    while (offset < size) {
        const TextPart part = part_with(offset);
        const WordBreaker words(part.text);
        std::size_t at = character_start(part.text, offset - part.begin);
        if (!words.is_boundary(at)) at = words.boundary_before(at);
        while (at < part.text.size()) {
            const bool is_word = words.begins_word(at);
            at = words.boundary_after(at);
            if (is_word) return part.begin + at;
        }
        offset = part.end();
    }
    return size;
}

inline std::size_t word_start_before(Callback<TextPart(std::size_t)> part_with, std::size_t size, std::size_t offset) {
    for (offset = lesser(offset, size); offset > 0;) {
        const TextPart part = part_with(offset - 1);
        const WordBreaker words(part.text);
        for (std::size_t at = offset - part.begin; at > 0;) {
            at = words.boundary_before(at);
            if (words.begins_word(at)) return part.begin + at;
        }
        offset = part.begin;
    }
    return 0;
}

inline Result<void> validate_edit(const TextState& kept, std::size_t span_count, TextRange range,
                                  const RichText& piece) {
    if (range.begin > range.end || range.end > kept.size()) {
        return Error(Errc::invalid_value,
                     "the range from %zu to %zu is backwards, or leaves the text of %zu code units", range.begin,
                     range.end, kept.size());
    }
    for (const std::size_t offset : {range.begin, range.end}) {
        const TextPart part = kept.part_with(offset);
        if (offset < part.end() && character_start(part.text, offset - part.begin) != offset - part.begin)
            return Error(Errc::invalid_value, "the offset %zu lies inside a character", offset);
        if (kept.size() != 0 && !piece.text.empty() && piece.text.unit_bytes() != part.text.unit_bytes()) {
            return Error(Errc::invalid_value, "the piece is in UTF-%zu, but the text is in UTF-%zu",
                         8 * piece.text.unit_bytes(), 8 * part.text.unit_bytes());
        }
    }
    std::size_t reached = 0;
    for (const Span& span : piece.spans) {
        if (span.begin < std::exchange(reached, span.end) || span.end < span.begin || span.end > piece.text.size()) {
            return Error(Errc::invalid_value,
                         "the span from %zu to %zu is backwards, overlaps the one before, or leaves the piece",
                         span.begin, span.end);
        }
    }
    if (piece.text.size() > limits::text_units - (kept.size() - (range.end - range.begin)))
        return Error(Errc::limit_exceeded, "the text would be longer than the limit of %zu code units",
                     limits::text_units);
    // The piece may split a span in two, and the patchwork may put one of its own first.
    if (!piece.spans.empty() && span_count + piece.spans.size() + 2 > limits::spans)
        return Error(Errc::limit_exceeded, "the text could have more than %zu spans", limits::spans);
    return {};
}

} // namespace detail

GLYPHCACHE_API TextRange word_at(TextView text, std::size_t offset) { return detail::word_in({text}, offset); }

GLYPHCACHE_API std::size_t next_word(TextView text, std::size_t offset) {
    return detail::word_end_after([&](std::size_t) { return detail::TextPart{text}; }, text.size(), offset);
}

GLYPHCACHE_API std::size_t previous_word(TextView text, std::size_t offset) {
    return detail::word_start_before([&](std::size_t) { return detail::TextPart{text}; }, text.size(), offset);
}

GLYPHCACHE_API TextRange Text::word_at(std::size_t offset) const {
    return state_ ? detail::word_in(state_->part_with(offset), offset) : TextRange();
}

GLYPHCACHE_API std::size_t Text::next_word(std::size_t offset) const {
    return detail::word_end_after([&](std::size_t at) { return state_->part_with(at); }, size(), offset);
}

GLYPHCACHE_API std::size_t Text::previous_word(std::size_t offset) const {
    return detail::word_start_before([&](std::size_t at) { return state_->part_with(at); }, size(), offset);
}

GLYPHCACHE_API std::size_t Text::size() const { return state_ ? state_->size() : 0; }

GLYPHCACHE_API TextView Text::slice(std::size_t begin, std::size_t end) const {
    if (!state_) return {};
    end = detail::lesser(end, size());
    begin = detail::lesser(begin, end);
    return state_->edited ? state_->edited->slice(begin, end) : detail::slice_of(text(), begin, end);
}

GLYPHCACHE_API Result<void> Text::replace(std::size_t begin, std::size_t end, const RichText& piece) {
    detail::TextState& kept = state();
    if (kept.refusal) return *kept.refusal;
    auto* patchwork = static_cast<detail::Patchwork*>(kept.edited);
    GLYPHCACHE_TRY(validate_edit(kept, patchwork ? patchwork->span_count() : kept.text().rich().spans.size(),
                                 {begin, end}, piece));
    if (begin == end && piece.text.empty()) return {};

    // With max_lines, all that is laid out costs less than finding which lines an edit brings into it.
    if (!patchwork && kept.is_laid_out && values_of(style_).max_lines == 0) {
        detail::KeptLayout& laid = *kept_of(layout_);
        Owned<detail::Patchwork> made =
            make_owned<detail::Patchwork>(allocator_, allocator_, kept.text(), laid.whole, style_);
        kept.edited = patchwork = made.get();
        laid.edited = std::move(made);
        laid.has_whole = false;
    }
    if (patchwork) {
        patchwork->replace(begin, end, piece);
        kept.note_edit();
    } else {
        detail::KeptText copy(allocator_); // the piece may be a part of this text
        copy.assign(piece);
        kept.text().replace(begin, end, copy.rich());
        kept.is_laid_out = false;
    }
    return {};
}

GLYPHCACHE_API Result<void> Text::append(const RichText& piece) { return replace(size(), size(), piece); }

} // namespace v0
} // namespace glyphcache

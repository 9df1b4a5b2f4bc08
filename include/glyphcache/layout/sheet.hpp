// Some whole paragraphs of an edited text with their layout, and the sums of a part of them.
#pragma once

#include "kept_layout.hpp"
#include "paragraphs.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The ways in which one span changes how the whole text is laid out or drawn.
struct TextTraits {
    static TextTraits of(const StyleValues& style) {
        return {style.field.kind != FieldKind::none ? style.code.field_kernels : nullptr, style.shaper,
                on_sharp_pixels(style, double{style.letter_spacing}) < 0};
    }

    TextTraits operator+(const TextTraits& later) const {
        return {field_kernels ? field_kernels : later.field_kernels, shaper != ShaperId::none ? shaper : later.shaper,
                steps_back || later.steps_back, ties_paragraphs || later.ties_paragraphs};
    }
    [[nodiscard]] bool lays_out_as(const TextTraits& other) const {
        return shaper == other.shaper && steps_back == other.steps_back;
    }
    [[nodiscard]] bool is_as(const TextTraits& other) const {
        return lays_out_as(other) && (field_kernels == nullptr) == (other.field_kernels == nullptr);
    }

    decltype(StyleCode::field_kernels) field_kernels = nullptr;
    ShaperId shaper = ShaperId::none; ///< the first that is named shapes all that names none
    bool steps_back = false;          ///< see LineSetter::steps_back
    bool ties_paragraphs = false;     ///< ruby holds a line end, so a reading's height may depend on another paragraph
};

/// Of some neighbouring lines: what says where the next one lies.
struct LineCounts {
    GLYPHCACHE_INLINE void add(const LineCounts& later) {
        units += later.units;
        lines += later.lines;
        clusters += later.clusters;
        spans += later.spans;
        text_units += later.text_units;
        text_spans += later.text_spans;
        texts += later.texts;
        drafts += later.drafts;
        advance += later.advance;
    }

    std::uint32_t units = 0;
    std::uint32_t lines = 0;
    std::uint32_t clusters = 0;
    std::uint32_t spans = 0; ///< that begin in them

    // These four are of the text that is there now, which edits may have changed since the lines were laid out.
    std::uint32_t text_units = 0;
    std::uint32_t text_spans = 0;
    std::uint32_t texts = 0;  ///< pieces that have not been replaced
    std::uint32_t drafts = 0; ///< pieces whose text waits to be laid out

    double advance = 0; ///< from the top of the first to the top of the next line
};

/// With what the text's metrics need.
struct LineSums : LineCounts {
    GLYPHCACHE_INLINE void add(const LineSums& later) {
        bottom = greater(bottom, advance + later.bottom);
        widest = greater(widest, later.widest);
        across = {lesser(across.left, later.across.left), greater(across.right, later.across.right)};
        word_broken |= later.word_broken;
        if (GLYPHCACHE_UNLIKELY(later.has_traits)) traits = traits + later.traits;
        has_traits |= later.has_traits;
        LineCounts::add(later);
    }

    double bottom = -1e300; ///< from the top of the first
    double widest = 0;
    Extent across;
    TextTraits traits;       ///< of their spans
    bool has_traits = false; ///< they may have some
    bool word_broken = false;
};

/// Once it is laid out it never changes. An edit makes a new one for the paragraphs that it touches.
struct Sheet {
    explicit Sheet(const Allocator& allocator) : text(allocator), laid(allocator) {}

    [[nodiscard]] const Vector<Line>& lines() const { return laid.layout.lines; }
    [[nodiscard]] std::size_t memory() const { return text.memory() + laid.memory(); }

    /// Where a line begins, or after the last, where the text ends.
    [[nodiscard]] std::size_t offset_of(std::size_t line) const {
        return line < lines().size() ? lines()[line].text_begin : text.size();
    }

    /// Whether the layout from this line on owes nothing to the text before it.
    [[nodiscard]] bool is_fresh_start(std::size_t line) const {
        if (line == 0 || line == lines().size()) return true;
        const Line& before = lines()[line - 1];
        return !before.wrapped && !runs_on(text.rich().text, {before.text_begin, before.text_end, offset_of(line)});
    }

    /// Those that have a part of some lines. An empty one between two lines goes with the later.
    [[nodiscard]] View<const Span> spans_of(std::size_t first, std::size_t end) const {
        const View<const Span> all = text.rich().spans;
        const std::size_t from = offset_of(first);
        const std::size_t to = offset_of(end) + (end == lines().size() ? 1 : 0);
        const std::size_t before =
            count_leading(all, [&](const Span& span) { return span.end <= from && span.begin < from; });
        return all.slice(before, count_leading(all, [&](const Span& span) { return span.begin < to; }) - before);
    }
    [[nodiscard]] bool has_span_across(std::size_t line) const {
        const View<const Span> spans = spans_of(line, line + 1);
        return !spans.empty() && spans[0].begin < offset_of(line);
    }

    [[nodiscard]] LineSums sums_of(std::size_t first, std::size_t end, bool continues_span) const {
        const auto narrow = [](std::size_t count) { return static_cast<std::uint32_t>(count); };
        const bool is_last = end == lines().size();
        const View<const Span> spans = spans_of(first, end);
        const double top = lines()[first].top;
        LineSums sums;
        sums.units = narrow(offset_of(end) - offset_of(first));
        sums.lines = narrow(end - first);
        sums.clusters =
            (is_last ? narrow(laid.layout.clusters) : lines()[end].first_cluster) - lines()[first].first_cluster;
        sums.spans = narrow(spans.size() - (continues_span ? 1 : 0));
        sums.advance = is_last ? 0 : lines()[end].top - top;
        for (const Line& line : View<const Line>(lines()).slice(first, end - first)) {
            sums.bottom = greater(sums.bottom, line.top - top + line.box.height());
            sums.widest = greater(sums.widest, line.outer_width());
            sums.across.add(line.outer_left(), line.outer_left() + line.outer_width());
            sums.word_broken |= line.breaks_word;
        }
        sums.has_traits = spans_have_traits;
        for (std::size_t index = 0; spans_have_traits && index < spans.size(); ++index)
            sums.traits = sums.traits + traits_of(spans[index]);
        return sums;
    }

    [[nodiscard]] TextTraits traits_of(const Span& span) const {
        TextTraits traits = TextTraits::of(values_of(span.style));
        if (values_of(span.style).flow.ruby == Ruby::none) return traits;
        for (std::size_t at = span.begin; at < span.end && !traits.ties_paragraphs;)
            traits.ties_paragraphs = ends_line(text.rich().text.next(at));
        return traits;
    }

    KeptText text;
    IndexedLayout laid;
    std::size_t users = 0;          ///< the pieces that show its lines
    std::size_t extra_spans = 0;    ///< that it was laid out with, before its own
    bool spans_have_traits = false; ///< which the text's style lacks
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

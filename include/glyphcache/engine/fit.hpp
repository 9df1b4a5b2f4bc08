// The members of FittedText.
#pragma once

#include "../layout/kept_text.hpp"
#include "../layout/size_search.hpp"
#include "text_layout.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

struct FitState {
    explicit FitState(const Allocator& allocator) : text(allocator), trial_spans(allocator) {}

    KeptText text;
    Vector<Span> trial_spans;
};

/// A text at one size after another.
class FitTrial {
public:
    FitTrial(Fonts& fonts, const RichText& text, const Style& largest, float width, Vector<Span>& spans)
        : fonts_(fonts), given_(text), given_style_(largest), width_(width), spans_(spans) {}

    void resize(float size) {
        const float factor = size / given_style_.size();
        style = scaled_style(given_style_, factor).size(size).wrap(width_);
        spans_.assign(given_.spans);
        for (Span& span : spans_) {
            // Rounding must not part a span's size from the text's, with which it shares pictures.
            const float own = span.style.size() == given_style_.size() ? size : span.style.size() * factor;
            span.style = scaled_style(span.style, factor)
                             .size(greater(own, lesser(span.style.size(), limits::smallest_text_size)));
        }
    }

    /// Until the next resize(), a long word overflows, so that the metrics have its width.
    void keep_words_whole() {
        style.breaks(Breaks::whole_words);
        for (Span& span : spans_) {
            if (values_of(span.style).flow.breaks != Breaks::none) span.style.breaks(Breaks::whole_words);
        }
    }

    Result<TextMetrics> measure_lines(int max_lines) {
        ++measurings;
        return measure(fonts_, text(), Style(style).max_lines(max_lines));
    }

    [[nodiscard]] RichText text() const { return {given_.text, spans_}; }

    Style style;
    int measurings = 0;

private:
    Fonts& fonts_;
    const RichText& given_;
    const Style& given_style_;
    float width_;
    Vector<Span>& spans_;
};

inline bool scales_in_proportion(const RichText& text, const Style& style) {
    std::uint32_t options = values_of(style).unusual;
    for (const Span& span : text.spans) options |= values_of(span.style).unusual;
    return (options & bits_of(Option::advance_grid)) == 0;
}

inline Result<void> validate_fit(const FitValues& box, const RichText& text, const Style& style) {
    GLYPHCACHE_TRY(validate_text(text));
    GLYPHCACHE_TRY(validate_count("max_lines", values_of(style).max_lines, 0, 0x7FFFFFFF));
    return validate_numbers({as_size(style.size()),
                             {"the box's width", box.width, limits::smallest_text_size, limits::coordinate},
                             {"the box's height", box.height, 0, limits::coordinate},
                             {"the smallest size", box.smallest, limits::smallest_text_size, limits::text_size},
                             {"the step between sizes", box.step, limits::smallest_text_size, limits::text_size}});
}

} // namespace detail

GLYPHCACHE_API FittedText::FittedText(const Allocator& allocator) : allocator_(allocator) {}
GLYPHCACHE_API FittedText::FittedText(FittedText&& other) noexcept
    : allocator_(other.allocator_), found_(std::exchange(other.found_, {})), state_(std::move(other.state_)) {}
GLYPHCACHE_API FittedText& FittedText::operator=(FittedText&& other) noexcept {
    allocator_ = other.allocator_;
    found_ = std::exchange(other.found_, {});
    state_ = std::move(other.state_);
    return *this;
}
GLYPHCACHE_API FittedText::~FittedText() = default;

GLYPHCACHE_API Result<void> FittedText::fit(Fonts& fonts, const RichText& text, const Style& style,
                                            const FitOptions& options) {
    const detail::FitValues& box = values_of(options);
    GLYPHCACHE_TRY(validate_fit(box, text, style));
    if (!state_) state_ = make_owned<detail::FitState>(allocator_, allocator_);
    const int max_lines = values_of(style).max_lines;
    detail::FitTrial trial(fonts, text, style, box.width, state_->trial_spans);
    detail::SizeSearch search(box, style.size(), max_lines, detail::scales_in_proportion(text, style));

    float best_size = 0;
    Result<TextMetrics> best = TextMetrics();
    for (float size = search.next(); size > 0; size = search.next()) {
        trial.resize(size);
        const Result<TextMetrics> metrics = trial.measure_lines(0);
        GLYPHCACHE_TRY(metrics);
        if (search.fits(*metrics)) {
            best_size = size;
            best = metrics;
        }
        const bool needs_hint = metrics->word_broken && size == style.size();
        if (needs_hint) trial.keep_words_whole();
        const Result<TextMetrics> hint = needs_hint ? trial.measure_lines(0) : metrics;
        GLYPHCACHE_TRY(hint);
        search.note(*metrics, *hint);
    }

    const bool overflows = best_size == 0;
    trial.resize(overflows ? search.smallest() : best_size);
    if (overflows) best = trial.measure_lines(max_lines);
    GLYPHCACHE_TRY(best);
    state_->text.assign(trial.text());
    found_ = {trial.style, *best, overflows, trial.measurings};
    return {};
}

GLYPHCACHE_API FittedText::operator RichText() const { return state_ ? state_->text.rich() : RichText(TextView()); }

} // namespace v0
} // namespace glyphcache

// Adds paragraph options, rules for breaks, ruby and decorations to a random text.
#pragma once

#include "text_cases.hpp"

namespace test {

inline void decorate(gc::Style& style, const Choose& choose) {
    if (choose(4) == 0) style.background(gc::Colour::rgb(choose(2)));
    if (choose(4) == 0) style.underline(gc::Underline().wavy(choose(2) == 0).colour(gc::Colour::rgb(0xFF0000)));
    if (choose(6) == 0) style.baseline_shift(static_cast<float>(choose(61)) - 30);
    if (choose(4) == 0) style.breaks(static_cast<gc::Breaks>(choose(4)));
}

/// Spans take any part in ruby, in any order.
inline void add_flow(TextCase& sample, const Choose& choose, gc::ShaperId shaper) {
    const auto length = [&] { return choose(2) == 0 ? 0 : static_cast<float>(choose(100)) / 3; };
    sample.style.align(static_cast<gc::Align>(choose(6))).shaper(shaper);
    sample.style.first_line_indent(length()).hanging_indent(length()).paragraph_spacing(length());
    decorate(sample.style, choose);
    std::vector<gc::Span> spans;
    for (gc::Span span : sample.spans) {
        decorate(span.style, choose);
        const std::size_t middle = (span.begin + span.end) / 2;
        if (choose(2) == 0) {
            spans.push_back({span.begin, middle, gc::Style(span.style).ruby(gc::Ruby::base)});
            spans.push_back({middle, span.end, span.style.size(8).ruby(gc::Ruby::reading)});
        } else {
            spans.push_back({span.begin, span.end, span.style.ruby(static_cast<gc::Ruby>(choose(3)))});
        }
    }
    sample.spans = spans;
    sample.has_bars = true;
}

} // namespace test

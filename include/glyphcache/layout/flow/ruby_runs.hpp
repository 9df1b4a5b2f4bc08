// Which runs make a pair of base and reading, and how high a reading stands.
#pragma once

#include "../composition.hpp"
#include "../runs.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Whether two runs, in order, belong to one pair: some runs of base, and then some of reading.
inline bool are_paired(const Layout& layout, std::size_t earlier, std::size_t later) {
    for (; earlier < later; ++earlier) {
        if (layout.ruby_of(earlier) == Ruby::none || layout.ruby_of(earlier + 1) < layout.ruby_of(earlier))
            return false;
    }
    return layout.ruby_of(later) != Ruby::none;
}

/// The first run from this one on that doesn't play the part.
inline std::size_t end_of_part(const Layout& layout, std::size_t run, Ruby part) {
    while (layout.ruby_of(run) == part) ++run;
    return run;
}

/// The ascent and descent of a run's letters. Ideographs, kana and Hangul keep within an em, which is far less than
/// their fonts ask of a line.
inline LineBox box_of_letters(const Composition& work, std::size_t run) {
    const Layout& layout = work.layout;
    const StyleValues& style = layout.styles[layout.runs[run].style].values;
    for (std::size_t at = run == 0 ? 0 : layout.runs[run - 1].text_end; at < layout.runs[run].text_end;) {
        const CharProperties character = work.base().characters->properties(work.text.next(at));
        if ((character.east_asian() && !character.emoji_presentation()) || character.space() || character.ignorable())
            continue;
        const FontMetrics metrics = work.fonts.face(style.font).metrics(style.size);
        return {double{metrics.ascent}, double{metrics.descent}};
    }
    return {0.9 * double{style.size}, 0.15 * double{style.size}};
}

/// Gives a reading's run a style that stands `height` above the baseline shift of its base, or above its own. It loses
/// the bars that its base draws, which ends in the run `base` if there is any.
inline void raise_reading(Composition& work, StyleRun& run, double height, double base_rise, const StyleRun* base) {
    const ResolvedStyle& given = work.layout.styles[run.style];
    StyleValues raised = given.values;
    raised.font = given.named_font;
    raised.decoration.baseline_shift = static_cast<float>(height + greater(base_rise, given.rise()));
    raised.unusual |= bits_of(Option::decoration);
    raised.underline = raised.strike_through = false;
    if (base && given.has_background_of(work.layout.styles[base->style]))
        raised.decoration.background = Decoration().background;
    run.style = resolve_span_style(work.fonts, raised, work.layout);
}

/// Raises every reading over its base. False if the text has no ruby.
inline bool raise_readings(Composition& work) {
    Layout& layout = work.layout;
    bool has_ruby = false;
    for (std::size_t run = 0; run < layout.runs.size();) {
        if (layout.ruby_of(run) == Ruby::none) {
            ++run;
            continue;
        }
        has_ruby = true;
        const std::size_t reading = end_of_part(layout, run, Ruby::base);
        const std::size_t end = end_of_part(layout, reading, Ruby::reading);
        const StyleRun* const base = run == reading ? nullptr : &layout.runs[reading - 1];
        double top = base ? 0 : work.base().box.above;
        double base_rise = base ? -double{limits::text_size} : 0;
        for (; run < reading; ++run) {
            top = greater(top, box_of_letters(work, run).above);
            base_rise = greater(base_rise, layout.styles[layout.runs[run].style].rise());
        }
        double depth = 0;
        for (std::size_t part = reading; part < end; ++part) depth = greater(depth, box_of_letters(work, part).below);
        for (; run < end; ++run) raise_reading(work, layout.runs[run], top + depth, base_rise, base);
    }
    return has_ruby;
}

/// While glyphs are placed, a reading begins where its base does, so that a line fitter sees the wider of the two.
class RubyPen {
public:
    void start() { *this = {}; }

    void enter(Composition& work, std::size_t run) {
        if (run == run_) return;
        const Layout& layout = work.layout;
        const double spacing = work.after_glyph ? work.style().spacing.letter_spacing : 0;
        if (run_ == none || !are_paired(layout, run_, run)) {
            work.pen = greater(work.pen, std::exchange(base_end_, nowhere));
            left_ = work.pen + spacing;
        } else if (layout.ruby_of(run_) != layout.ruby_of(run)) {
            base_end_ = std::exchange(work.pen, left_ - spacing);
        }
        run_ = run;
    }

private:
    static constexpr std::size_t none = ~std::size_t{0};
    static constexpr double nowhere = -1e300;

    std::size_t run_ = none;
    double left_ = 0; // these two are of the pair
    double base_end_ = nowhere;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

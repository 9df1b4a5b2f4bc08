// Chooses the sizes at which to measure a text that is to fit a box.
#pragma once

#include "../api/fit.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

/// Narrows the sizes between one that fits and one that doesn't. Lengths grow in proportion while the lines break in
/// the same places, so each measuring says a good deal about other sizes.
class SizeSearch {
public:
    /// The values are valid, and `max_lines` may be 0. Lengths are not `proportional` if they are rounded to a grid.
    SizeSearch(const FitValues& box, float largest, int max_lines, bool proportional)
        : width_(box.width), height_(box.height), step_(box.step), smallest_(lesser(box.smallest, largest)),
          max_lines_(max_lines != 0 ? max_lines : 1e18), ceiling_(largest), next_(largest),
          proportional_(proportional) {}

    /// The size to measure, or 0 once the answer is known.
    [[nodiscard]] float next() const { return static_cast<float>(next_); }
    [[nodiscard]] float smallest() const { return static_cast<float>(smallest_); }

    /// Whether metrics that were measured without max_lines are within the box.
    [[nodiscard]] bool fits(const TextMetrics& metrics) const {
        return !metrics.word_broken && double{metrics.width} <= width_ * (1 + slack) &&
               double{metrics.height} <= height_ * (1 + slack) && static_cast<double>(metrics.lines) <= max_lines_;
    }

    /// Takes the metrics at next(). If a word was broken there, `hint` has those with whole words, and else the same.
    void note(const TextMetrics& metrics, const TextMetrics& hint) {
        const double size = next_;
        narrow(size, metrics);
        if (ceiling_ <= floor_) {
            next_ = ceiling_ > fitting_ ? ceiling_ : 0;
            return;
        }
        const double least = floor_ > 0 ? lesser(above(floor_), ceiling_) : smallest_;
        if (double{hint.width} > width_) by_longest_word_ = size * ratio(width_, hint.width);
        double guess = size * likely_scale(hint);
        if (by_longest_word_ > 0 && by_longest_word_ + step_ > floor_) guess = lesser(guess, by_longest_word_);
        const bool is_refuted = guess >= (metrics.word_broken ? ceiling_ : failing_ + step_);
        if (++guesses_ > most_guesses || is_refuted) guess = (least + ceiling_ + step_) / 2;
        next_ = guess >= ceiling_ ? ceiling_ : greater(at_most(guess), least);
    }

private:
    static constexpr double slack = 1.0 / (1 << 22); // for the rounding of floats
    static constexpr int most_guesses = 6;           // then it halves what is left

    static double ratio(double room, float used) { return used > 0 ? room / double{used} : 1e9; }

    [[nodiscard]] double at_most(double size) const {
        return greater(static_cast<double>(floor_to_int64(size * (1 + slack) / step_)) * step_, smallest_);
    }
    [[nodiscard]] double above(double size) const {
        return static_cast<double>(floor_to_int64(size * (1 + slack) / step_) + 1) * step_;
    }

    void narrow(double size, const TextMetrics& metrics) {
        const double by_height = size * ratio(height_, metrics.height);
        if (fits(metrics)) {
            fitting_ = floor_ = size;
            // A larger size never has fewer lines.
            if (proportional_ && by_height * (1 + slack) < ceiling_) ceiling_ = at_most(by_height);
        } else {
            failing_ = size;
            ceiling_ = size > smallest_ ? at_most(size * (1 - 4 * slack)) : 0;
            if (size <= floor_) {
                proportional_ = false;
                floor_ = fitting_;
            }
        }
        if (!proportional_ || metrics.word_broken || static_cast<double>(metrics.lines) > max_lines_) return;
        // These same lines fit at any size at which they are within the box.
        const double by_both = lesser(by_height, size * ratio(width_, metrics.width));
        if (by_both >= smallest_) floor_ = greater(floor_, by_both >= ceiling_ ? ceiling_ : at_most(by_both));
    }

    /// Takes the text for a ribbon whose last line is half full, and finds the best count of lines to cut it into.
    [[nodiscard]] double likely_scale(const TextMetrics& metrics) const {
        const auto lines = static_cast<double>(metrics.lines);
        const double by_width = ratio(width_, metrics.width);
        const double lines_that_fit = lines * ratio(height_, metrics.height);
        const double ribbon = lines > 1 ? lines - 0.5 : 1 / by_width;
        double best = lines <= max_lines_ ? lesser(by_width, lines_that_fit / lines) : 0;
        for (double count = 1; count <= lesser(max_lines_, 2 * lines) && lines_that_fit / count > best; ++count)
            best = greater(best, lesser(count / ribbon, lines_that_fit / count));
        return best;
    }

    double width_;
    double height_;
    double step_;
    double smallest_;
    double max_lines_;
    double fitting_ = 0; // the largest size that has been seen to fit
    double floor_ = 0;   // the largest that should, by proportion
    double ceiling_;     // the largest that may
    double failing_ = 0; // the smallest that has been seen not to; the first size is such, or is the answer
    double next_;
    double by_longest_word_ = 0; // the size at which it just fits, if it has been seen to overflow
    int guesses_ = 0;
    bool proportional_;
};

} // namespace detail

} // namespace v0
} // namespace glyphcache

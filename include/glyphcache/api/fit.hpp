// The largest size at which a text fits a box.
#pragma once

#include "text_layout.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {
struct FitState;

struct FitValues {
    float width = 0;
    float height = 0;
    float smallest = 1;
    float step = 0.25F;
};

struct FitFindings {
    Style style;
    TextMetrics metrics;
    bool overflows = false;
    int measurings = 0;
};
} // namespace detail

/// A box in logical pixels, and the sizes to try. The largest is the style's own.
class FitOptions : public detail::Options<FitOptions, detail::FitValues> {
public:
    FitOptions(float width, float height) { set(values_.width, width).set(values_.height, height); }

    /// The default is 1. If the style's size is less, only that is tried.
    FitOptions& smallest(float size) { return set(values_.smallest, size); }
    /// The sizes between the two ends are multiples of this; 0.25 by default. Each size has pictures of its own, so a
    /// larger step saves room in the atlas. Give a pixel font its em.
    FitOptions& step(float size) { return set(values_.step, size); }
};

/// A copy of a text, scaled to fit a box. It converts to a RichText, which is to be drawn with style().
class FittedText {
public:
    explicit FittedText(const Allocator& allocator = {});
    /// `other` is left as a new one is.
    FittedText(FittedText&& other) noexcept;
    FittedText& operator=(FittedText&& other) noexcept;
    ~FittedText();

    /// Finds the largest size at which the text, wrapped at the box's width, has no word broken and is within the box
    /// and the style's max_lines. All lengths of the style and the spans scale together, and offsets stay the same.
    /// It only measures, and reuses its memory. Bad input leaves it as it was.
    Result<void> fit(Fonts& fonts, const RichText& text, const Style& style, const FitOptions& options);

    operator RichText() const;
    /// With the size that was found, and the box's width to wrap at.
    [[nodiscard]] const Style& style() const { return found_.style; }
    [[nodiscard]] const TextMetrics& metrics() const { return found_.metrics; }
    /// Even the smallest size does not fit. The text then has that size.
    [[nodiscard]] bool overflows() const { return found_.overflows; }
    /// How often the last fit() measured the text.
    [[nodiscard]] int measurings() const { return found_.measurings; }

private:
    Allocator allocator_;
    detail::FitFindings found_;
    Owned<detail::FitState> state_; // made on first use
};

} // namespace v0
} // namespace glyphcache

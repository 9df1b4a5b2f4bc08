// Plans and paints pictures for callers that have no page to keep them in.
#pragma once

#include "planner.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct PaintedPicture {
    Rect rect;        ///< device pixels from the pen; empty if there is nothing to draw
    ImageView pixels; ///< valid until the next call to the maker or the source
    bool own_colours = false;
};

/// The requests must not bake their colour: draw the pixels times `request.quad_colour(own_colours, pixels.format)`.
class PictureMaker {
public:
    explicit PictureMaker(const Allocator& allocator) : planner_(allocator), painter_(allocator) {}

    /// Where the picture lies, in device pixels from the pen, without painting it.
    Rect rect_of(Registry& fonts, const Request& request) {
        return planner_.plan(fonts, request, Planner::Remember::yes).rect;
    }

    /// A glyph that turns out damaged is painted as the missing glyph.
    PaintedPicture paint(Registry& fonts, const Request& request) {
        for (int attempt = 0; attempt < Planner::most_attempts; ++attempt) {
            const Plan plan = planner_.plan(fonts, request, Planner::Remember::yes);
            if (plan.rect.empty()) break;
            PaintInput input;
            if (!planner_.load(fonts, request, plan.key, input)) continue;
            memory_ = greater(memory_, working_memory(input, plan.rect.size()));
            const Result<ImageView> pixels = detail::paint(painter_, plan.key, input);
            if (pixels) return {plan.rect, *pixels, plan.key.get(Key::own_colours) != 0};
            planner_.mark_unpaintable(fonts, plan.key, pixels.error());
        }
        return {};
    }

    /// Roughly what it holds.
    [[nodiscard]] std::size_t memory() const { return memory_; }

private:
    Planner planner_;
    Painter painter_;
    std::size_t memory_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

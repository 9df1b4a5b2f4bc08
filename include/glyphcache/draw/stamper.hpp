// Names each picture that a layout shows, for callers that want no quads.
#pragma once

#include "../api/detail/callback.hpp"
#include "layer_walk.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A visitor of LayerWalk.
class Stamper {
public:
    enum class Phases : bool { as_placed, all };

    Stamper(Registry& fonts, const Target& target, Phases phases, Callback<void(const Stamp&)> found)
        : fonts_(fonts), target_(target), phases_(phases), found_(found) {}

    /// Calls `found` for each picture of a current layout, in painter's order.
    static Result<void> walk(Registry& fonts, const Layout& layout, const Target& target, Phases phases,
                             Callback<void(const Stamp&)> found, Point origin = {}, const DrawValues& options = {}) {
        Stamper stamper(fonts, target, phases, found);
        GLYPHCACHE_TRY(LayerWalk<Stamper>(fonts, layout, target.scale, origin, options, stamper).run());
        return {};
    }

    static void begin_layer() {}

    Result<void> choose(const Brush& brush) {
        const Result<Request> request = brush.request(target_);
        GLYPHCACHE_TRY(request);
        request_ = *request;
        characters_ = &fonts_.characters(brush.font);
        snapping_ = brush.snapping;
        return {};
    }

    std::size_t add_glyphs(const Layout& layout, const GlyphStretch& stretch) {
        const double scale = double{target_.scale};
        for (std::size_t index = stretch.first; index < stretch.end; ++index) {
            const Item& item = layout.items[index];
            if (!item.visible() || (*characters_)[item.character()].is_bare_space()) continue;
            const Point shift = layout.shift_of(index);
            const DevicePen pen = snapping_.pen((item.x() + double{shift.x}) * scale + stretch.x);
            const Point at{pen.x, snapping_.whole(stretch.baseline + double{shift.y} * scale)};
            for (std::uint32_t phase = 0; phase < snapping_.pictures(); ++phase) {
                if (phase == pen.phase || phases_ == Phases::all)
                    found_({request_for(request_, *characters_, item.character(), phase, snapping_.pictures()), at, 0,
                            index});
            }
        }
        return stretch.end;
    }

    bool add_bar(const Bar& bar) {
        found_(stamp_for(request_, snapping_, bar));
        return true;
    }

private:
    Registry& fonts_;
    const Target target_;
    Phases phases_;
    Callback<void(const Stamp&)> found_;
    Request request_; // these three are of the brush
    const CharacterTable* characters_ = nullptr;
    Snapping snapping_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

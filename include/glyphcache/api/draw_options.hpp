// What a drawing call can be told beyond the style, and what it reports.
#pragma once

#include "detail/options.hpp"
#include "motion.hpp"
#include "result.hpp"
#include "view.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

struct Position {
    enum Part : std::uint8_t { glyph, underline, strike_through };
    std::uint32_t item = 0;
    std::uint8_t layer = 0;
    std::uint8_t part = glyph;
    bool done = false;
};

inline constexpr Position all_drawn{0, 0, Position::glyph, true};

struct DrawValues {
    static constexpr std::size_t everything = ~std::size_t{0};
    Box clip;
    View<const Box> occluders;
    std::size_t reveal = everything;
    Position start;
    bool clipped = false;
    bool stops_when_full = false;
    bool counts_or_moves = false;            ///< counts(), or has a `motion_code`: one test for the short cut
    const MotionCode* motion_code = nullptr; ///< null until motion is named

    /// Its bytes are written only when motion is named, since most calls make their options anew and name none.
    union MotionIfNamed {
        MotionIfNamed() {} // NOLINT(modernize-use-equals-default): that would delete it
        Motion named;
    } motion_if_named;

    /// Only if there is a `motion_code`.
    [[nodiscard]] const Motion& motion() const { return motion_if_named.named; }

    [[nodiscard]] bool culls() const { return clipped || !occluders.empty(); }
    /// Whether what is drawn depends on counting from the text's start.
    [[nodiscard]] bool counts() const { return stops_when_full || reveal != everything; }
};

} // namespace detail

/// How far a text has been drawn. A new one stands at the start.
class Cursor {
public:
    Cursor() = default;
    explicit Cursor(detail::Position position) : position_(position) {}
    [[nodiscard]] bool done() const { return position_.done; }

private:
    friend detail::Position position_of(Cursor cursor) { return cursor.position_; }
    detail::Position position_;
};

/// Rectangles are in logical pixels, in the space of the origin and not from it.
class DrawOptions : public detail::Options<DrawOptions, detail::DrawValues> {
public:
    DrawOptions() {} // NOLINT(modernize-use-equals-default): `{}` would then fill all of it with zeros first

    /// Trims quads and UVs to {left, top, right, bottom}. Glyphs outside it are neither rasterised nor emitted.
    DrawOptions& clip(Box box) {
        values_.clipped = true;
        return set(values_.clip, box);
    }
    /// Opaque rectangles that you will draw over the text. Glyphs that they wholly cover, alone or together, are
    /// neither rasterised nor emitted. The array must last until the drawing call.
    DrawOptions& occluders(View<const Box> boxes) { return set(values_.occluders, boxes); }
    /// Shows only the first so many grapheme clusters, each where it stands in the whole text.
    DrawOptions& reveal(std::size_t clusters) {
        values_.reveal = clusters;
        return set(values_.counts_or_moves, values_.counts() || values_.motion_code);
    }
    /// Starts at the cursor, and stops at the first quad that finds no room instead of leaving it out. Then flush,
    /// submit, call Cache::gpu_finished, and draw the same text from the report's cursor, until that is done().
    DrawOptions& from(Cursor cursor) {
        values_.stops_when_full = values_.counts_or_moves = true;
        return set(values_.start, position_of(cursor));
    }

    /// Applies about the origin, after the clip and the occluders. One that leaves no area draws nothing. One that
    /// turns or slants needs a sink that takes four corners.
    DrawOptions& transform(const Transform& value) { return set(motion().values.transform, value); }
    /// Multiplies the alpha of every span and layer. It is clamped from 0 to 1, so a tween may overshoot.
    DrawOptions& opacity(float value) { return set(motion().values.opacity, value); }
    /// Multiplies the colour of every span and layer.
    DrawOptions& tint(Colour value) { return set(motion().values.tint, value); }
    /// Multiplies the colour of the fill, but for emoji and icons with colours of their own. It needs a sink that takes
    /// four corners.
    DrawOptions& gradient(const CornerColours& colours, Across across = Across::letter) {
        motion().values.has_gradient = true;
        motion().values.across = across;
        return set(motion().values.gradient, colours);
    }
    /// Calls `hook(Letter&)` once for each letter that is revealed, in the text's order. It applies before the clip. A
    /// temporary is copied; a variable is borrowed, and must last until the drawing call. It must not use the cache.
    template <class HookFn> DrawOptions& each_letter(HookFn&& hook) {
        if constexpr (std::is_lvalue_reference_v<HookFn>)
            motion().hook.assign([borrowed = &hook](Letter& letter) { (*borrowed)(letter); });
        else
            motion().hook.assign(hook);
        return set(motion().values.has_hook, true);
    }

private:
    detail::Motion& motion() {
        if (!values_.motion_code) new (&values_.motion_if_named.named) detail::Motion;
        values_.motion_code = detail::motion_code();
        values_.counts_or_moves = true;
        return values_.motion_if_named.named;
    }
};

/// Glyphs that are left out keep their places. One with effects counts once for each layer.
struct DrawReport {
    std::size_t quads = 0;
    std::size_t dropped = 0;   ///< found no room
    std::size_t too_large = 0; ///< those of the dropped that no page could ever hold
    std::size_t deferred = 0;  ///< past a budget, or waiting for a paint job
    std::size_t damaged = 0;   ///< drawn as the missing glyph, for the reason in Fonts::last_damage
    Cursor cursor{detail::all_drawn};
    bool full_of_colours = false; ///< glyphs were dropped for baked colours of others: ColourMode::tinted would help
    /// From prewarming and its jobs alone: the pictures of its set that were evicted during this call or since the one
    /// before. If it isn't 0, the set may no longer be all cached, however complete() each call was.
    std::size_t evicted = 0;

    [[nodiscard]] bool complete() const { return dropped == 0 && deferred == 0 && cursor.done(); }

    /// Success if complete(), and otherwise how many glyphs are missing and why.
    [[nodiscard]] Result<void> status() const;
};

/// For callers to whom a missing glyph is a failure too: the call's own error, or else the report's status().
Result<void> require_complete(const Result<DrawReport>& drawn);

} // namespace v0
} // namespace glyphcache

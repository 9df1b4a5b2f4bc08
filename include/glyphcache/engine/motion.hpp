// The code of transforms, tints, gradients and hooks, which only the options that name them reach.
#pragma once

#include "../draw/mover.hpp"
#include "../draw/posing.hpp"
#include "../draw/turned_label.hpp"
#include "../draw/whole_letters.hpp"
#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

GLYPHCACHE_INLINE bool is_valid_motion(const MotionValues& motion) {
    const Transform& transform = motion.transform;
    const auto is_zoom = [](float value) {
        return bit_cast<std::uint32_t>(value) << 1 <= bit_cast<std::uint32_t>(limits::zoom) << 1;
    };
    return is_zoom(transform.x_axis.x) && is_zoom(transform.x_axis.y) && is_zoom(transform.y_axis.x) &&
           is_zoom(transform.y_axis.y) && are_coordinates(transform.shift) && is_finite(motion.opacity);
}

GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline Result<void> invalid_motion(const MotionValues& motion) {
    const Transform& transform = motion.transform;
    for (const float value : {transform.x_axis.x, transform.x_axis.y, transform.y_axis.x, transform.y_axis.y})
        GLYPHCACHE_TRY(validate_numbers({{"a part of an axis of the transform", value, -limits::zoom, limits::zoom}}));
    return validate_numbers({as_coordinate("the transform's x shift", transform.shift.x),
                             as_coordinate("the transform's y shift", transform.shift.y),
                             {"the options' opacity", motion.opacity, 0, 1}});
}

/// Whether the quads are those of the still text, in other colours.
inline bool is_only_tinted(const MotionValues& motion) {
    return Placement{motion.transform, {}}.is_shift() && motion.transform.shift == Point() && !motion.has_gradient &&
           !motion.has_hook;
}

/// Has `add_still(options)` draw the text with no motion, and then tints its quads where they lie.
template <class AddFn> Result<DrawReport> add_tinted(QuadBuffer& out, const DrawValues& options, AddFn add_still) {
    DrawValues still = options;
    still.motion_code = nullptr;
    still.counts_or_moves = still.counts();
    Result<DrawReport> report = add_still(still);
    const Colour tint = tint_of(options.motion().values);
    if (report && tint != Colour()) {
        out.recolour_last(report->quads,
                          [&](Colour colour, PixelFormat format) { return tinted(colour, tint, format); });
    }
    return report;
}

/// One text in motion, on its way into a batch.
struct MovingText {
    [[nodiscard]] Mover mover(Pass pass = {}) const { return {easel, out, layout, origin, options, poses, used, pass}; }

    Result<DrawReport> add(Pass pass = {}) const {
        Mover visitor = mover(pass);
        return visitor.add_layout(visitor);
    }

    /// Where a budget or jobs can put pictures off. A letter then shows all its layers or none, and while a zoom waits
    /// for the pictures of a new rung, those of the rung before stand in.
    Result<DrawReport> add_deferring() const {
        Store& store = easel.store;
        Store::RequestCounts counts = store.request_counts();
        Result<DrawReport> report = add({When::if_ready});
        if (!report || report->cursor.done()) return report;
        take_back(counts);

        PutOffLetters put_off(easel);
        const auto note = [&](const Stamp& stamp) { put_off.note(stamp); };
        const Callback<void(const Stamp&)> found(note);
        GLYPHCACHE_TRY(add({When::now, 0, &found}));
        put_off.fetch();
        counts = store.request_counts();
        for (const int rungs_off : {-1, 1}) {
            if (put_off.deferred() == 0 || Placement{options.motion().values.transform, {}}.is_shift()) break;
            report = add({When::if_ready, rungs_off});
            if (!report || report->cursor.done()) return put_off.counted(report, counts);
            take_back(counts);
        }
        Mover visitor = mover();
        WholeLetters<Mover> letters(put_off, visitor);
        return put_off.counted(visitor.add_layout(letters), counts);
    }

    void take_back(Store::RequestCounts counts) const {
        out.truncate(first);
        if (used) used->truncate(first_used);
        easel.store.set_request_counts(counts);
    }

    const Easel& easel;
    QuadBuffer& out;
    const Layout& layout;
    Point origin;
    const DrawValues& options;
    View<const Pose> poses;
    Vector<EntryId>* used;
    std::size_t first = out.size();
    std::size_t first_used = used ? used->size() : 0;
};

inline Result<DrawReport> add_moving_layout(const Easel& easel, QuadBuffer& out, const Layout& layout, Point origin,
                                            const DrawValues& options, Vector<EntryId>* used) {
    const MotionValues& motion = options.motion().values;
    if (!is_valid_motion(motion)) return invalid_motion(motion).error();
    if (tint_of(motion).a == 0 || Placement{motion.transform, {}}.is_flat()) return DrawReport();
    if (is_only_tinted(motion)) {
        return add_tinted(out, options,
                          [&](const DrawValues& still) { return add_layout(easel, out, layout, origin, still, used); });
    }
    Vector<Pose>& poses = easel.memory.poses;
    poses.clear();
    if (motion.has_hook) GLYPHCACHE_TRY(Posing(layout, origin, options).pose_all(poses));
    const MovingText text{easel, out, layout, origin, options, poses, used};
    Result<DrawReport> report =
        easel.add_effects && !options.stops_when_full && !layout.has_fields() ? text.add_deferring() : text.add();
    if (poses.memory() > SpikeWatch::huge) poses.release();
    return report;
}

GLYPHCACHE_NOINLINE inline Result<DrawReport> lay_out_and_move(const TextAdder& text, const Easel& easel,
                                                               QuadBuffer& out) {
    const MotionValues& motion = text.options.motion().values;
    if (is_only_tinted(motion) && is_valid_motion(motion) && tint_of(motion).a != 0) {
        return add_tinted(out, text.options, [&](const DrawValues& still) {
            return TextAdder{text.fonts, text.text, text.origin, text.style, still}(easel, out);
        });
    }
    return lay_out_and_add(text.fonts, easel, out, text.text, text.origin, text.style, text.options);
}

inline Result<DrawReport> add_moving_text(const TextAdder& text, const Easel& easel, QuadBuffer& out) {
    const MotionValues& motion = text.options.motion().values;
    const std::size_t first = out.size();
    if (is_valid_motion(motion) && are_coordinates(text.origin) &&
        is_turned_label(text.text, text.style, text.options)) {
        const auto write = [&](auto form) {
            return write_turned_label<decltype(form)::value>(easel, out, text.text.text, text.origin, text.style,
                                                             text.options);
        };
        if (out.form() == Form::indexed
                ? write(std::integral_constant<Form, Form::indexed>())
                : out.form() == Form::triangles && write(std::integral_constant<Form, Form::triangles>()))
            return report_of(out.size() - first);
    }
    return lay_out_and_move(text, easel, out);
}

GLYPHCACHE_API const MotionCode* motion_code() {
    static constexpr MotionCode code{add_moving_layout, add_moving_text};
    return &code;
}

} // namespace detail

GLYPHCACHE_API Transform Transform::rotation(float radians) {
    const float cosine = std::cos(radians);
    const float sine = std::sin(radians);
    return {{cosine, sine}, {-sine, cosine}, {}};
}

} // namespace v0
} // namespace glyphcache

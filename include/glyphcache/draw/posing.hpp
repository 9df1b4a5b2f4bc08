// Asks the hook how each letter of a layout is to stand.
#pragma once

#include "../api/draw_options.hpp"
#include "../layout/layout.hpp"
#include "pose.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_INLINE bool are_coordinates(Point point) { return is_coordinate(point.x) && is_coordinate(point.y); }

/// The hook is called once for each letter, before any is drawn, so that all layers agree even if it is random.
class Posing {
public:
    Posing(const Layout& layout, Point origin, const DrawValues& options)
        : layout_(layout), origin_(origin), reveal_(options.reveal), hook_(options.motion().hook) {}

    /// Gives a pose to each item that is revealed.
    Result<void> pose_all(Vector<Pose>& poses) {
        poses.clear();
        poses.reserve(layout_.items.size());
        for (std::size_t number = 0; number < layout_.lines.size(); ++number) {
            const Line& line = layout_.lines[number];
            std::size_t index = line.first_cluster;
            for (std::size_t first = line.first_item; first < line.end_item; ++index) {
                if (index >= reveal_) return {};
                std::size_t end = first + 1;
                while (end < line.end_item && layout_.items[end].is(Item::continues_cluster)) ++end;
                glyphcache::Letter told = describe(line, first, end);
                told.index = index;
                told.line = number;
                glyphcache::Letter changed = told;
                hook_(changed);
                if (!changed.hidden && !is_valid(changed)) return invalid(changed, index);
                const Pose pose = pose_of(told, changed);
                while (poses.size() < end) poses.push_back(pose);
                first = end;
            }
        }
        return {};
    }

private:
    glyphcache::Letter describe(const Line& line, std::size_t first, std::size_t end) {
        while (layout_.runs[run_].end_item <= first) ++run_;
        const StyleRun& run = layout_.runs[run_];
        const Spacing& spacing = layout_.styles[run.style].spacing;
        Extent extent;
        for (std::size_t index = first; index < end; ++index) {
            const Item& item = layout_.items[index];
            if (index == first || item.advance != 0) extent.add(item.x(), item.x() + item.width(spacing));
        }
        glyphcache::Letter letter;
        letter.offset = layout_.items[first].offset();
        if (run.span != 0) letter.span = run.span - 1;
        // A glyph of the user's own run may stand off the line.
        const float raised = layout_.is_placed_run() ? layout_.shift_of(first).y : 0;
        letter.pen = {static_cast<float>(line.origin + extent.left),
                      static_cast<float>(line.baseline() - layout_.styles[run.style].rise()) + raised};
        letter.advance = static_cast<float>(extent.right - extent.left);
        letter.pivot = {letter.advance / 2, 0};
        letter.colour = run.colour;
        return letter;
    }

    static bool is_valid(const glyphcache::Letter& letter) {
        return are_coordinates(letter.shift) && are_coordinates(letter.pivot) && is_coordinate(letter.angle) &&
               within(letter.scale.x, -limits::zoom, limits::zoom) &&
               within(letter.scale.y, -limits::zoom, limits::zoom) && is_finite(letter.opacity);
    }

    GLYPHCACHE_COLD static Error invalid(const glyphcache::Letter& letter, std::size_t index) {
        const Result<void> checked = validate_numbers({as_coordinate("its x shift", letter.shift.x),
                                                       as_coordinate("its y shift", letter.shift.y),
                                                       as_coordinate("its pivot's x", letter.pivot.x),
                                                       as_coordinate("its pivot's y", letter.pivot.y),
                                                       as_coordinate("its angle", letter.angle),
                                                       {"its x scale", letter.scale.x, -limits::zoom, limits::zoom},
                                                       {"its y scale", letter.scale.y, -limits::zoom, limits::zoom},
                                                       {"its opacity", letter.opacity, 0, 1}});
        return {checked.error().code(), "after the hook for letter %zu, %s", index, checked.error().message()};
    }

    [[nodiscard]] Pose pose_of(const glyphcache::Letter& told, const glyphcache::Letter& changed) const {
        Pose pose;
        pose.left = origin_.x + told.pen.x;
        pose.right = pose.left + told.advance;
        pose.opacity = 0;
        if (changed.hidden) return pose;
        Transform transform = Transform::scaling(changed.scale.x, changed.scale.y);
        if (changed.angle != 0) transform = Transform::rotation(changed.angle) * transform;
        transform.shift = changed.shift;
        pose.placement = {transform, {pose.left + changed.pivot.x, origin_.y + told.pen.y + changed.pivot.y}};
        if (!pose.placement.is_flat()) pose.opacity = clamped(changed.opacity, 0.0F, 1.0F);
        pose.colour = changed.colour;
        pose.is_recoloured = changed.colour != told.colour;
        return pose;
    }

    const Layout& layout_;
    Point origin_;
    std::size_t reveal_;
    LetterHook hook_;
    std::size_t run_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

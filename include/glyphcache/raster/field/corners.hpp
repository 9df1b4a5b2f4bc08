// Sharp corners, by three channels whose median is the shape (Chlumský, "Shape Decomposition for Multi-channel
// Distance Fields", 2015). Here the channels differ only where the true distance would round something off.
#pragma once

#include "distances.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Gives the edges of a loop their planes, so that the two sides of each corner differ.
inline void assign_loop_planes(FieldEdge* loop, std::size_t count) {
    const auto starts_at_corner = [&](std::size_t i) {
        return loop[(i == 0 ? count : i) - 1].agreement(loop[i]) < 0.93F;
    };
    std::size_t corners = 0;
    std::size_t start = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (starts_at_corner(i) && corners++ == 0) start = i;
    }
    std::size_t side = 0;
    for (std::size_t done = 0, i = start; corners != 0 && done < count; ++done, i = i + 1 == count ? 0 : i + 1) {
        side += done != 0 && starts_at_corner(i);
        // The last side must differ from the first too. A teardrop has only one, which is cut into three.
        const std::size_t plane = corners == 1 ? 3 * done / count : side + 1 == corners && side % 3 == 0 ? 1 : side % 3;
        loop[i].plane = static_cast<std::uint8_t>(plane);
    }
}

inline void assign_planes(View<FieldEdge> boundary) {
    for (std::size_t first = 0, i = 0; i < boundary.size(); ++i) {
        if (!boundary[i].closes) continue;
        assign_loop_planes(&boundary[first], i + 1 - first);
        first = i + 1;
    }
}

/// In each texel that is near two sides, two channels get the distance to the line of the nearest edge, and the third
/// that to the line of the other side's.
inline void sharpen_corners(const Distances& distances, View<const FieldEdge> boundary, FieldLevels levels,
                            MutableImageView field) {
    const float tie_ratio = distances.tie_ratio();
    for (const Distances::Texel texel : distances.near_two()) {
        const float a = distances.squared(texel, 0);
        const float b = distances.squared(texel, 1);
        const float c = distances.squared(texel, 2);
        const float least = lesser(lesser(a, b), c);
        const float second = middle_of(a, b, c);
        const Point centre{static_cast<float>(texel.x) + 0.5F, static_cast<float>(texel.y) + 0.5F};
        const FieldEdge* const edges[] = {&boundary[distances.edge_of(least)], &boundary[distances.edge_of(second)]};
        const float across[] = {edges[0]->across(centre), edges[1]->across(centre)};
        // Beyond a corner both sides are as near as the corner itself, and the one that faces the texel counts.
        const int nearest = static_cast<int>(second < least * tie_ratio) &
                            static_cast<int>(std::fabs(across[1]) > std::fabs(across[0]));
        std::uint8_t* const channels = field.row(texel.y) + std::ptrdiff_t{4} * texel.x;
        const std::uint8_t level = levels.of(across[nearest]);
        if ((level ^ channels[3]) >= 128) continue; // on the wrong side of the outline
        channels[0] = channels[1] = channels[2] = level;
        channels[edges[nearest]->plane] = levels.of(across[1 - nearest]);
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache

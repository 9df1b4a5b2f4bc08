// Hooks that animate a text letter by letter. Give one to DrawOptions::each_letter. Times are in seconds.
#pragma once

#include "or_throw.hpp"

#include <algorithm>
#include <cmath>

namespace animations {

inline auto wave(float time, float height) {
    return [=](gc::Letter& letter) { letter.shift.y = height * std::sin(6 * time - letter.pen.x / 24); };
}

/// Only the letters of one span tremble.
inline auto shake(float time, std::size_t span) {
    return [=](gc::Letter& letter) {
        if (letter.span != span) return;
        const float seed = 12.9F * static_cast<float>(letter.index) + 78.2F * std::floor(20 * time);
        letter.shift = {2 * std::sin(seed), 2 * std::sin(1.7F * seed)};
        letter.angle = 0.15F * std::sin(2.3F * seed);
    };
}

/// Each letter grows from nothing, a little past its size, and settles.
inline auto pop_in(float time) {
    return [=](gc::Letter& letter) {
        const float rest = 1 - std::clamp(3 * time - 0.15F * static_cast<float>(letter.index), 0.0F, 1.0F);
        const float size = 1 - rest * rest * (3 * rest - 2);
        letter.scale = {size, size};
        letter.opacity = 3 * (1 - rest);
    };
}

/// Bends a centred line around a circle whose top is at the origin.
inline auto arch(float radius) {
    return [=](gc::Letter& letter) {
        const float along = letter.pen.x + letter.pivot.x;
        letter.angle = along / radius;
        letter.shift = {radius * std::sin(letter.angle) - along, radius * (1 - std::cos(letter.angle))};
    };
}

} // namespace animations

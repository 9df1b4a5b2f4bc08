// The parts of a page that await upload, as a few rectangles.
#pragma once

#include "../api/geometry.hpp"

#include <cstddef>

namespace glyphcache {
inline namespace v0 {
namespace detail {

class DirtyRects {
public:
    [[nodiscard]] std::size_t size() const { return count_; }
    Rect operator[](std::size_t index) const { return rects_[index]; }
    void remove(std::size_t index) { rects_[index] = rects_[--count_]; }
    void clear() { count_ = 0; }
    [[nodiscard]] bool meets(Rect rect) const {
        for (std::size_t index = 0; index < count_; ++index) {
            if (!intersection(rects_[index], rect).empty()) return true;
        }
        return false;
    }

    /// Merges it with the rectangle that wastes least, if that costs less than a call would or the list is full.
    void add(Rect rect) {
        while (count_ != 0) {
            std::size_t best = 0;
            std::int64_t least = waste(rect, rects_[0]);
            for (std::size_t i = 1; i < count_; ++i) {
                const std::int64_t wasted = waste(rect, rects_[i]);
                if (wasted < least) best = i;
                least = lesser(least, wasted);
            }
            if (least > texels_worth_a_call && count_ < capacity) break;
            const Rect merged = enclosing(rect, rects_[best]);
            if (merged == rects_[best]) return;
            rect = merged;
            remove(best);
        }
        rects_[count_++] = rect;
    }

private:
    static constexpr std::size_t capacity = 16;
    static constexpr std::int64_t texels_worth_a_call = 4096;

    static std::int64_t waste(const Rect& a, const Rect& b) {
        const Size around{greater(a.right(), b.right()) - lesser(a.x, b.x),
                          greater(a.bottom(), b.bottom()) - lesser(a.y, b.y)};
        return area(around) - area(a.size()) - area(b.size());
    }

    Rect rects_[capacity];
    std::size_t count_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache

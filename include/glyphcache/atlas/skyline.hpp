// Where the next rectangle goes, as an area fills from the top down.
#pragma once

#include "../api/detail/vector.hpp"
#include "../api/geometry.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The skyline method (Jylänki, "A Thousand Ways to Pack the Bin", 2010), with a depth for each column. Finding the
/// very highest position would read every column for every rectangle. So it takes the next position to the right of
/// the last that is nearly as high as any, and one pass over the columns serves a whole row of rectangles.
class Skyline {
public:
    explicit Skyline(const Allocator& allocator) : depths_(allocator), least_depths_(allocator) {}

    /// Starts again at the top of an area of this size.
    GLYPHCACHE_NOINLINE void reset(Size size) {
        depths_.assign(static_cast<std::size_t>(size.width), 0);
        size_ = size;
        forget_searches();
    }

    /// Adds room to the right and below.
    GLYPHCACHE_COLD void enlarge(Size size) {
        depths_.resize(static_cast<std::size_t>(size.width));
        size_ = size;
        forget_searches();
    }

    void assign(const Skyline& other) {
        depths_.assign(other.depths_);
        least_depths_.assign(other.least_depths_);
        size_ = other.size_;
        next_x_ = other.next_x_;
    }

    [[nodiscard]] Size size() const { return size_; }
    /// The first row of this column that has not been passed.
    [[nodiscard]] int depth(int x) const { return depths_[static_cast<std::size_t>(x)]; }

    /// A rectangle that rests against the skyline, at most `slack` rows below the highest that does. It is empty if
    /// none fits above the bottom edge.
    GLYPHCACHE_NOINLINE Rect find(Size size, int slack) {
        if (!fits(size, size_)) return {};
        std::uint16_t* least = least_depths_.data() + size.width;
        least[0] = greater(least[0], least[-1]);
        const int last_x = size_.width - size.width;
        const int last_y = size_.height - size.height;
        while (*least <= last_y) {
            const int level = lesser(*least + slack, last_y);
            int obstacle = size_.height;
            Rect found = first_between(next_x_, last_x, size, level, obstacle);
            if (found.empty()) found = first_between(0, lesser(next_x_ - 1, last_x), size, level, obstacle);
            if (!found.empty()) {
                next_x_ = found.right();
                return found;
            }
            *least = static_cast<std::uint16_t>(obstacle);
        }
        return {};
    }

    /// Moves the rectangle's columns down to its bottom edge, unless they are past it already.
    void pass(Rect rect) {
        std::uint16_t* columns = depths_.data() + rect.x;
        const auto bottom = static_cast<std::uint16_t>(rect.bottom());
        for (int x = 0; x < rect.width; ++x) columns[x] = greater(columns[x], bottom);
    }

private:
    void forget_searches() {
        least_depths_.assign(depths_.size() + 1, 0);
        next_x_ = 0;
    }

    /// The first position from `x` to `last_x` that is no deeper than `level`. Each is read from its right end, so a
    /// column that is too deep rules out all positions that hold it. `obstacle` gets the least depth of those columns.
    Rect first_between(int x, int last_x, Size size, int level, int& obstacle) const {
        const std::uint16_t* columns = depths_.data();
        while (x <= last_x) {
            int y = 0;
            int column = x + size.width - 1;
            for (; column >= x && columns[column] <= level; --column) y = greater<int>(y, columns[column]);
            if (column < x) return {x, y, size.width, size.height};
            obstacle = lesser<int>(obstacle, columns[column]);
            x = column + 1;
        }
        return {};
    }

    Vector<std::uint16_t> depths_;
    Vector<std::uint16_t> least_depths_; // by width: no position so wide is above this row
    Size size_;
    int next_x_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
